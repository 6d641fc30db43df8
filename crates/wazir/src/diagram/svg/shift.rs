//! The arrows of a shift, each with its amount.

use crate::diagram::legs::Tip;
use crate::sorting::StableSort;

use super::arrows::{PIECE_GAP, stretch};
use super::layout::Curve;
use super::painter::Painter;
use super::path::{PathData, Point};

/// An upright box around a piece, a leg or a badge. Badges are placed so that theirs overlap no other.
#[derive(Clone, Copy)]
struct BoundingBox {
    centre: Point,
    half_width: f64,
    half_height: f64,
}

impl BoundingBox {
    fn along(leg: &Curve) -> BoundingBox {
        BoundingBox {
            centre: leg.point(leg.length() / 2.0, 0.0),
            half_width: (leg.to.0 - leg.from.0).abs() / 2.0 + 2.0,
            half_height: (leg.to.1 - leg.from.1).abs() / 2.0 + 2.0,
        }
    }

    fn overlaps(&self, other: &BoundingBox) -> bool {
        (self.centre.0 - other.centre.0).abs() < self.half_width + other.half_width
            && (self.centre.1 - other.centre.1).abs() < self.half_height + other.half_height
    }
}

impl Painter<'_> {
    pub(super) fn shift(&mut self) {
        for stage in &self.diagram.stages {
            let curves = self.curves(stage.legs.iter().copied());
            self.canvas.open("arrow");
            self.arrow(&curves, self.pen(self.palette.accent, PIECE_GAP, PIECE_GAP));
            self.canvas.close();
            for wall in curves.iter().filter(|curve| curve.to_tip == Tip::Wall) {
                let corner = |forward: f64, aside| wall.point(wall.length() + 8.0 + forward, aside);
                let mut cross = PathData::default();
                cross.line(corner(-5.0, -5.0), corner(5.0, 5.0)).line(corner(-5.0, 5.0), corner(5.0, -5.0));
                self.canvas.stroke(&cross, self.palette.warning, 3.0);
            }
        }
    }

    /// Writes the amount of each stage, on its longest leg if that has room, and else beside a leg.
    pub(super) fn amounts(&mut self) {
        let diagram = self.diagram;
        let layout = self.layout;
        if diagram.stages.is_empty() {
            return;
        }
        let radius = (layout.size * 0.2).max(8.0);
        let pieces = diagram.pieces.iter().chain(&diagram.ghost).filter_map(|&(square, _)| layout.centre(square));
        let mut taken: Vec<_> = pieces
            .map(|centre| BoundingBox { centre, half_width: layout.size * 0.28, half_height: layout.size * 0.4 })
            .collect();
        self.canvas.open("amounts");
        for stage in &diagram.stages {
            let amount = stage.by.unsigned_abs();
            let half_width = radius + stretch(amount, radius);
            let inside = |(x, y): Point| BoundingBox {
                centre: (x.min(layout.width() - half_width).max(half_width), y.max(layout.top).min(layout.bottom)),
                half_width,
                half_height: radius,
            };
            let mut legs = self.curves(stage.legs.iter().copied());
            legs.stable_sort_by(|a, b| b.length().total_cmp(&a.length()));
            let aside = 10.0 + if stage.vertical { half_width } else { radius };
            let places: Vec<_> = self.places(&legs, aside).into_iter().map(inside).collect();
            // On a leg of the other stage, it would seem to be that one's amount.
            let others = diagram.stages.iter().filter(|other| other.vertical != stage.vertical);
            let crossing = self.curves(others.flat_map(|other| other.legs.iter().copied()));
            let crossing: Vec<_> = crossing.iter().map(BoundingBox::along).collect();
            let free = places.iter().find(|place| !taken.iter().chain(&crossing).any(|other| place.overlaps(other)));
            if let Some(&place) = free.or(places.first()) {
                self.badge(amount, place.centre, radius, self.palette.accent);
                taken.push(place);
            }
        }
        self.canvas.close();
    }

    /// Where a badge could stand, best first: on a long leg, or `aside` from any and on the board.
    fn places(&self, legs: &[Curve], aside: f64) -> Vec<Point> {
        let layout = self.layout;
        let size = self.layout.size;
        let long = legs.iter().filter(|leg| leg.length() >= 1.5 * size);
        let short_of_head = |leg: &Curve| if leg.to_tip == Tip::Square { size * 0.25 } else { 0.0 };
        let on =
            long.flat_map(|leg| [0.5, 0.3, 0.7].map(|share| leg.point(leg.length() * share - short_of_head(leg), 0.0)));
        let mut beside = Vec::new();
        for away in [aside, aside + size * 0.3] {
            beside.extend(legs.iter().flat_map(|leg| [away, -away].map(|away| leg.point(leg.length() / 2.0, away))));
        }
        let (on_board, off_board): (Vec<_>, Vec<_>) =
            beside.into_iter().partition(|&(x, y)| layout.square_at(x, y).is_some());
        on.chain(on_board).chain(off_board).collect()
    }
}
