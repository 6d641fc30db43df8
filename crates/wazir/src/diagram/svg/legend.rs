//! The colour bar and the keys under the board.

use crate::diagram::legend::LegendKey;
use crate::diagram::theme::{SHADES, Scale};
use crate::diagram::view::View;
use crate::diagram::{Diagram, Mark, RouteStyle, Theme};

use super::glyphs;
use super::path::Point;

// Lengths are in pixels.
pub(super) const TEXT: f64 = 10.0;
/// The side of the sample square beside an entry's words.
pub(super) const SWATCH: f64 = 18.0;
const LINE_HEIGHT: f64 = 24.0;
/// The room between the board's labels and the legend.
pub(super) const ABOVE: f64 = 8.0;
const BAR_HEIGHT: f64 = 58.0;
/// The legend of a small board may be this wide.
const NARROWEST: f64 = 240.0;

#[derive(Clone, Debug)]
pub(super) struct Legend {
    pub bar: Option<Bar>,
    /// Each entry with the middle of its left end, from the legend's top left.
    pub entries: Vec<(LegendKey, String, Point)>,
    pub width: f64,
    pub height: f64,
}

/// The colour bar of a heat map or a tour: `steps` shades for the numbers from `least` to `most`.
#[derive(Clone, Debug)]
pub(super) struct Bar {
    pub title: String,
    pub scale: Scale,
    pub steps: usize,
    least: u64,
    most: u64,
    pub width: f64,
}

impl Bar {
    fn new(diagram: &Diagram, room: f64) -> Option<Bar> {
        let palette = diagram.theme.palette();
        let width = room.min(448.0);
        if let Some(heat) = &diagram.heat {
            let title = heat.title.clone();
            let steps = heat.levels(SHADES);
            let width = width.min(steps as f64 * 112.0);
            return Some(Bar { title, scale: palette.heat, steps, least: heat.least, most: heat.most, width });
        }
        let trail = diagram.trail.as_ref().filter(|trail| trail.kind != RouteStyle::Path && !diagram.is_key())?;
        let title = "order of visit".to_owned();
        let steps = trail.squares.len().min(SHADES);
        Some(Bar { title, scale: palette.progress, steps, least: trail.first_number, most: trail.last_number(), width })
    }

    /// The numbers to write under the bar, each with its distance from the left.
    pub fn ticks(&self) -> Vec<(String, f64)> {
        let values = (self.most - self.least) as f64 + 1.0;
        let widest = glyphs::width(&self.most.to_string(), TEXT);
        let place = |value: u64| {
            let half = glyphs::width(&value.to_string(), TEXT) / 2.0;
            let middle = ((value - self.least) as f64 + 0.5) / values * self.width;
            middle.min(self.width - half).max(half)
        };
        let mut ticks = vec![self.least];
        if self.width / values >= widest + 8.0 {
            ticks.extend(self.least + 1..self.most);
        } else {
            let apart = (widest + 30.0) * values / self.width;
            let mut strides = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
            let stride = strides.find(|&stride| stride as f64 >= apart).unwrap_or(u64::MAX);
            let clear = place(self.least) + widest + 10.0..place(self.most) - widest - 10.0;
            let round = (self.least / stride + 1..=self.most / stride).map(|times| times * stride);
            ticks.extend(round.filter(|&value| clear.contains(&place(value))));
        }
        if self.most > self.least {
            ticks.push(self.most);
        }
        ticks.into_iter().map(|value| (value.to_string(), place(value))).collect()
    }
}

/// Where the words of an entry start.
pub(super) fn indent(key: LegendKey) -> f64 {
    if key == LegendKey::Note { 0.0 } else { SWATCH + 7.0 }
}

impl Legend {
    /// Flows the entries into lines as wide as the board.
    pub fn new(diagram: &Diagram, view: &View, board_width: f64) -> Legend {
        let room = board_width.max(NARROWEST);
        let bar = Bar::new(diagram, room).filter(|_| diagram.has_legend);
        let mut width = bar.as_ref().map_or(0.0, |bar| bar.width.max(glyphs::width(&bar.title, TEXT)));
        let mut height = if bar.is_some() { ABOVE + BAR_HEIGHT } else { 0.0 };
        let mut entries: Vec<(LegendKey, String, Point)> = Vec::new();
        let mut left = 0.0;
        for (key, words) in diagram.shown_keys(view) {
            // In print, a key does not tint its clues.
            if key == LegendKey::Mark(Mark::Given) && diagram.theme == Theme::Print && diagram.is_key() {
                continue;
            }
            let entry_width = indent(key) + glyphs::width(&words, TEXT);
            let previous = entries.last().map(|entry| topic(entry.0));
            // Each note of a puzzle is a line of its rule.
            let is_rule = key == LegendKey::Note && diagram.is_puzzle();
            if is_rule || previous != Some(topic(key)) || left + entry_width > room {
                height += if height == 0.0 { ABOVE + LINE_HEIGHT } else { LINE_HEIGHT };
                left = 0.0;
            }
            entries.push((key, words, (left, height - LINE_HEIGHT / 2.0)));
            width = width.max(left + entry_width);
            left += entry_width + 20.0;
        }
        Legend { bar, entries, width, height }
    }
}

/// Entries on different topics do not share a line.
fn topic(key: LegendKey) -> u8 {
    match key {
        LegendKey::Mark(_) | LegendKey::Counter(_) | LegendKey::Hole | LegendKey::Blank => 0,
        LegendKey::Stage { .. } => 1,
        LegendKey::Sides | LegendKey::Ends => 2,
        LegendKey::Note => 3,
    }
}
