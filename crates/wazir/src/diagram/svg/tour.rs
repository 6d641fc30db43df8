//! A tour: one line whose colour shows how far it has got, still or animated.

use std::fmt::Write;

use crate::diagram::RouteStyle;
use crate::diagram::elements::DrawnRoute;

use super::layout::Curve;
use super::painter::Painter;
use super::path::{PathData, Px};
use crate::diagram::theme::SHADES;

/// The longest tour whose squares carry their numbers.
const MOST_NUMBERED: usize = 144;
/// The longest tour that an animation shows move by move, with its piece.
const MOST_PLAYED: usize = 1024;
/// The share of an animation that draws. For the rest, the whole tour stays in view.
const DRAWING_SHARE: f64 = 0.9;

/// A part of the line in one shade, drawn from the time `start` to the time `end`. Time is counted in
/// moves, and is a fraction where a move crosses an edge.
struct Stroke {
    path: PathData,
    shade: usize,
    start: f64,
    end: f64,
}

/// The timing of an animation that shows `moves` moves.
#[derive(Clone, Copy)]
struct Timeline {
    moves: f64,
}

impl Timeline {
    /// The share of the animation that has passed after `moves` moves.
    fn at(self, moves: f64) -> String {
        format!("{:.5}", moves / self.moves * DRAWING_SHARE)
    }

    fn repeat(self) -> String {
        let seconds = Px((self.moves * 0.3).clamp(3.0, 40.0));
        format!(r#"dur="{seconds}s" repeatCount="indefinite""#)
    }
}

impl<'a> Painter<'a> {
    fn toured(&self) -> Option<&'a DrawnRoute> {
        self.diagram.trail.as_ref().filter(|trail| trail.kind != RouteStyle::Path && !self.diagram.is_key())
    }

    fn timeline(&self, trail: &DrawnRoute) -> Option<Timeline> {
        (self.animated && trail.moves() > 0).then(|| Timeline { moves: trail.moves() as f64 })
    }

    /// The visible legs of a tour, each with the moves made when it starts and ends.
    fn timed_curves(&self, trail: &DrawnRoute) -> Vec<(Curve, f64, f64)> {
        let view = &self.layout.view;
        let mut timed = Vec::new();
        for number in 0..trail.moves() {
            let (from, to) = trail.ends(number);
            if !view.contains(from) && !view.contains(to) {
                continue;
            }
            let curves = self.bowed(trail.step(number));
            let total = curves.iter().map(Curve::length).sum::<f64>().max(1e-9);
            let mut start = number as f64;
            for curve in curves {
                let end = (start + curve.length() / total).min(number as f64 + 1.0);
                timed.push((curve, start, end));
                start = end;
            }
        }
        timed
    }

    pub(super) fn tour(&mut self) {
        let Some(trail) = self.toured() else { return };
        let count = trail.squares.len();
        let timeline = self.timeline(trail);
        let shades = count.min(SHADES);
        let mut strokes: Vec<Stroke> = Vec::new();
        let mut pen = None;
        for (curve, start, end) in self.timed_curves(trail) {
            let shade = (start.floor() * shades as f64 / count as f64) as usize;
            // A dash pattern starts again after each gap, so an animated stroke has none.
            let apart = timeline.is_some() && (count <= MOST_PLAYED || pen != Some(curve.from));
            if apart || strokes.last().is_none_or(|stroke| stroke.shade != shade) {
                strokes.push(Stroke { path: PathData::default(), shade, start, end });
            }
            if let Some(stroke) = strokes.last_mut() {
                curve.add_to(&mut stroke.path);
                stroke.end = end;
            }
            pen = Some(curve.to);
        }

        let width = Px((self.layout.size * 0.065).max(1.5));
        self.canvas.add(format_args!(r#"<g data-kind="tour" stroke-width="{width}">"#));
        for Stroke { path, shade, start, end } in strokes {
            let colour = self.palette.progress.at(shade, shades);
            match timeline {
                None => self.canvas.path(&path, format_args!(r#"stroke="{colour}""#)),
                // A viewer that does not animate shows the dash, which is the whole stroke.
                Some(timeline) => self.canvas.add(format_args!(
                    r#"<path d="{path}" stroke="{colour}" pathLength="1" stroke-dasharray="1 2"><animate attributeName="stroke-dashoffset" values="1.01;1.01;0;0" keyTimes="0;{};{};1" {}/></path>"#,
                    timeline.at(start),
                    timeline.at(end),
                    timeline.repeat(),
                )),
            }
        }
        self.canvas.close();
        self.stops(trail);
    }

    /// The squares of a tour: numbered discs where there is room, else dots.
    fn stops(&mut self, trail: &DrawnRoute) {
        let size = self.layout.size;
        let count = trail.squares.len();
        let timeline = self.timeline(trail);
        let is_puzzle = self.diagram.is_puzzle();
        let has_room = size >= 40.0 && (count <= MOST_NUMBERED || self.layout.view.cropped);
        let numbered = is_puzzle || has_room;
        if !numbered && (size < 20.0 || timeline.is_some()) {
            return;
        }
        let shades = count.min(SHADES);
        let mut dots = vec![PathData::default(); shades];
        self.canvas.open("numbers");
        // The piece stands on the first square, unless it travels.
        for (index, &square) in trail.squares.iter().enumerate().skip(usize::from(timeline.is_none())) {
            let Some(centre) = self.layout.centre(square) else { continue };
            let shade = (index as u64 * shades as u64 / count as u64) as usize;
            if !numbered {
                dots[shade].dot(centre);
                continue;
            }
            if let Some(timeline) = timeline {
                self.canvas.add(format_args!(
                    r#"<g><animate attributeName="opacity" calcMode="discrete" values="0;1" keyTimes="0;{}" {}/>"#,
                    timeline.at(index as f64),
                    timeline.repeat(),
                ));
            }
            let share = if is_puzzle {
                0.25
            } else if count > MOST_NUMBERED {
                0.15
            } else {
                0.2
            };
            let radius = size * share;
            self.badge(trail.first_number + index as u64, centre, radius, self.palette.progress.at(shade, shades));
            if timeline.is_some() {
                self.canvas.close();
            }
        }
        for (shade, dots) in dots.iter().enumerate() {
            self.canvas.stroke(dots, self.palette.progress.at(shade, shades), size * 0.22);
        }
        self.canvas.close();
    }

    /// The markup that makes the piece of an animated tour travel from its start.
    pub(super) fn journey(&self) -> Option<String> {
        let trail = self.toured().filter(|trail| trail.squares.len() <= MOST_PLAYED)?;
        let timeline = self.timeline(trail)?;
        let home = self.layout.centre(trail.squares[0])?;
        let mut places = String::from("0,0");
        let mut times = String::from("0");
        let mut last = home;
        let mut stop = |(x, y): (f64, f64), time: &str| {
            let _ = write!(places, ";{},{}", Px(x - home.0), Px(y - home.1));
            let _ = write!(times, ";{time}");
        };
        for (curve, start, end) in self.timed_curves(trail) {
            if curve.from != last {
                stop(curve.from, &timeline.at(start));
            }
            stop(curve.to, &timeline.at(end));
            last = curve.to;
        }
        stop(last, "1");
        Some(format!(
            r#"<animateTransform attributeName="transform" type="translate" values="{places}" keyTimes="{times}" {}/>"#,
            timeline.repeat()
        ))
    }
}
