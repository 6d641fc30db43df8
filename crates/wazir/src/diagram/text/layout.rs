//! Lays out the squares, their frame and their labels.

use std::ops::{Range, RangeInclusive};

use crate::Square;
use crate::diagram::Diagram;
use crate::diagram::axis::Axis;
use crate::diagram::legs::{Endpoint, Tip};
use crate::diagram::view::View;

use super::cells::TextCells;
use super::style::{Style, StyledLine};

pub(super) const LABEL: Style = Style::ink(244);
/// The left and right edges when they are joined, then the top and bottom.
pub(super) const SEAMS: [Style; 2] = [Style::ink(37), Style::ink(134)];
pub(super) const CROSSING: Style = Style { ink: Some(33), ground: None, bold: true };
const WALL_HIT: Style = Style { ink: Some(196), ground: None, bold: true };
/// Squares widen to hold a column label of up to this many characters.
const LONGEST_LABEL: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Edge {
    Left,
    Right,
    Top,
    Bottom,
}

/// The layout of a picture on a terminal, in characters.
pub(super) struct TextLayout<'a> {
    pub diagram: &'a Diagram,
    pub view: &'a View,
    pub colour: bool,
    /// The width of a square.
    pub cell: usize,
    /// The width of the row labels, with the space after them.
    margin: usize,
    framed: bool,
    /// The shown columns from the left, with `None` where some are left out.
    columns: Vec<Option<i64>>,
    /// Which of those are within the frame. The others are a margin beyond the board.
    inside: Range<usize>,
}

/// The lines of an axis in rising order, with `None` between bands.
fn slots(axis: &Axis) -> Vec<Option<i64>> {
    let bands = axis.bands.iter().flat_map(|band| [None].into_iter().chain((band.first..=band.last).map(Some)));
    bands.skip(1).collect()
}

/// The places among `slots` that are not beyond the board's `lines`.
fn inside(slots: &[Option<i64>], lines: RangeInclusive<i64>) -> Range<usize> {
    let is_beyond = |slot: &&Option<i64>| slot.is_some_and(|line| !lines.contains(&line));
    let before = slots.iter().take_while(is_beyond).count();
    let after = slots.iter().rev().take_while(is_beyond).count();
    before..slots.len() - after
}

/// The arrow that shows a stage's direction.
pub(super) fn pointer(vertical: bool, forward: bool, colour: bool) -> &'static str {
    let arrows = if colour { ["←", "→", "↓", "↑"] } else { ["<", ">", "v", "^"] };
    arrows[2 * usize::from(vertical) + usize::from(forward)]
}

impl<'a> TextLayout<'a> {
    pub fn new(diagram: &'a Diagram, view: &'a View, colour: bool) -> TextLayout<'a> {
        let heat = diagram.heat.as_ref().map_or(0, |heat| heat.most);
        let moves = diagram.trail.as_ref().map_or(0, |trail| trail.last_number());
        let clue = diagram.clues.values().copied().max().unwrap_or(0);
        let widest_number = heat.max(moves).max(clue).to_string().len();
        let widest_label = diagram.labels.values().map(|label| label.chars().count()).max().unwrap_or(0);
        let body = widest_number.max(widest_label);
        let longest = view.columns.lines().map(|column| diagram.column_label(column).len()).max();
        let label = longest.filter(|&longest| longest <= LONGEST_LABEL).unwrap_or(0);
        let margin = view.rows.lines().map(|row| diagram.row_label(row).len() + 1).max();
        let surface = diagram.surface;
        TextLayout {
            diagram,
            view,
            colour,
            cell: (body + 2).max(label + 1),
            margin: margin.unwrap_or(0),
            framed: !colour || !view.is_whole() || surface.is_wrapped() || diagram.hits_a_wall(),
            columns: slots(&view.columns),
            inside: inside(&slots(&view.columns), surface.columns()),
        }
    }

    /// Where the first square starts.
    pub fn indent(&self) -> usize {
        self.margin + usize::from(self.framed)
    }

    pub fn width(&self) -> usize {
        let across = if self.view.layers.is_some() { self.view.size().0 as usize } else { self.columns.len() };
        self.indent() + across * self.cell + usize::from(self.framed)
    }

    pub fn lines(&self) -> Vec<StyledLine> {
        let cells = TextCells::new(self.diagram, self.view, self.colour);
        let mut lines = Vec::new();
        for words in self.diagram.caption.lines() {
            let mut line = StyledLine::default();
            line.push(words, Style::PLAIN);
            lines.push(line);
        }
        lines.extend(match &self.view.layers {
            Some(layers) => self.layer_lines(layers, &cells),
            None if self.diagram.board.has_hexagons() => self.hexagon_lines(&cells),
            None => self.grid_lines(&cells),
        });
        lines.extend(self.legend());
        lines
    }

    fn grid_lines(&self, cells: &TextCells) -> Vec<StyledLine> {
        let mut lines = Vec::new();
        let rows: Vec<_> = slots(&self.view.rows).into_iter().rev().collect();
        lines.extend(rows.iter().map(|&row| self.row(row, cells)));
        if self.framed {
            let inside = inside(&rows, self.diagram.surface.rows());
            lines.insert(inside.end, self.frame_line(Edge::Bottom));
            lines.insert(inside.start, self.frame_line(Edge::Top));
        }
        if self.diagram.is_matrix() {
            lines.splice(0..0, self.column_labels("v").into_iter().rev());
        } else {
            lines.extend(self.column_labels("^"));
        }
        lines
    }

    fn row(&self, row: Option<i64>, cells: &TextCells) -> StyledLine {
        let mut line = StyledLine::default();
        if let Some(row) = row {
            line.push(&format!("{:>1$}", self.diagram.row_label(row), self.margin - 1), LABEL);
        }
        line.pad(self.margin);
        for (slot, &column) in self.columns.iter().enumerate() {
            if slot == self.inside.start {
                self.side(Edge::Left, row, &mut line);
            }
            match column.zip(row).and_then(|(column, row)| cells.get(Square::new(column, row))) {
                Some(cell) => cell.write(self.cell, self.colour, &mut line),
                None if row.is_some() => line.push(&format!("{:^1$}", "...", self.cell), LABEL),
                None => line.push(&format!("{:>1$} ", if column.is_some() { ":" } else { "" }, self.cell - 1), LABEL),
            }
            if slot + 1 == self.inside.end {
                self.side(Edge::Right, row, &mut line);
            }
        }
        // Beyond a twisted edge stands the row that it leads to.
        let surface = self.diagram.surface;
        if let Some(row) = row
            && surface.twisted
            && !self.view.columns.open_high
        {
            let mirrored = self.diagram.row_label(surface.rows().end() + 1 - row);
            line.push(&format!(" {mirrored}"), SEAMS[0]);
        }
        line
    }

    fn side(&self, edge: Edge, row: Option<i64>, line: &mut StyledLine) {
        if self.framed {
            let (symbol, style) = self.crossing(edge, row).unwrap_or(self.stroke(edge));
            let is_beyond = row.is_some_and(|row| !self.diagram.surface.rows().contains(&row));
            line.push(if is_beyond { " " } else { symbol }, style);
        }
    }

    fn frame_line(&self, edge: Edge) -> StyledLine {
        let corners = match (self.colour, edge) {
            (false, _) => ["+", "+"],
            (true, Edge::Top) => ["┌", "┐"],
            (true, _) => ["└", "┘"],
        };
        let (stroke, style) = self.stroke(edge);
        let mut line = StyledLine::default();
        line.pad(self.margin + self.inside.start * self.cell);
        line.push(corners[0], LABEL);
        for &column in &self.columns[self.inside.clone()] {
            let (middle, middle_style) = self.crossing(edge, column).unwrap_or((stroke, style));
            line.push(&stroke.repeat(self.cell - 2), style);
            line.push(middle, middle_style);
            line.push(stroke, style);
        }
        line.push(corners[1], LABEL);
        line
    }

    /// What a side of the frame is made of: a wall, a join, or dots where the board goes on.
    fn stroke(&self, edge: Edge) -> (&'static str, Style) {
        let columns = &self.view.columns;
        let rows = &self.view.rows;
        let surface = self.diagram.surface;
        let goes_on = match edge {
            Edge::Left => columns.open_low,
            Edge::Right => columns.open_high,
            Edge::Top => rows.open_high,
            Edge::Bottom => rows.open_low,
        };
        let is_horizontal = matches!(edge, Edge::Top | Edge::Bottom);
        let is_joined = if is_horizontal { surface.ends_joined } else { surface.sides_joined };
        // Each list has the vertical and the horizontal symbol in ASCII, and then both in Unicode.
        let index = 2 * usize::from(self.colour) + usize::from(is_horizontal);
        if goes_on {
            ([":", ".", "┊", "┈"][index], LABEL)
        } else if is_joined {
            (["~", "~", "║", "═"][index], SEAMS[usize::from(is_horizontal)])
        } else {
            (["|", "-", "│", "─"][index], LABEL)
        }
    }

    /// The arrow in the frame where a shift goes through `edge` at `line`.
    fn crossing(&self, edge: Edge, line: Option<i64>) -> Option<(&'static str, Style)> {
        let vertical = matches!(edge, Edge::Top | Edge::Bottom);
        let stage = self.diagram.stages.iter().find(|stage| stage.vertical == vertical)?;
        let here = |spot: &Endpoint| {
            let own = if vertical { spot.square.column() } else { spot.square.row() };
            let outward = if vertical { spot.up } else { spot.right };
            matches!(spot.tip, Tip::Seam | Tip::Wall)
                && Some(own) == line
                && (outward > 0.0) == matches!(edge, Edge::Top | Edge::Right)
        };
        let spot = stage.legs.iter().flat_map(|leg| [leg.from, leg.to]).find(here)?;
        Some(match spot.tip {
            Tip::Wall => ("X", WALL_HIT),
            _ => (pointer(vertical, stage.by > 0, self.colour), CROSSING),
        })
    }

    /// A label for each column if they fit. Else the columns that matter get a
    /// `pointer` and a label, on as many lines as that takes.
    fn column_labels(&self, pointer: &str) -> Vec<StyledLine> {
        let shown = self.columns.iter().enumerate().filter_map(|(slot, column)| Some((slot, (*column)?)));
        let labels: Vec<_> = shown.map(|(slot, column)| (slot, column, self.diagram.column_label(column))).collect();
        let mut lines = vec![StyledLine::default()];
        if labels.iter().all(|(_, _, label)| label.len() < self.cell) {
            for (slot, _, label) in labels {
                lines[0].pad(self.indent() + (slot + 1) * self.cell - 1 - label.len());
                lines[0].push(&label, LABEL);
            }
            return lines;
        }
        let axis = &self.view.columns;
        let anchors: Vec<_> = self.diagram.anchors().iter().map(|square| square.column()).collect();
        let starts_band_without_anchor = |column: i64| {
            axis.bands.iter().any(|band| band.first == column)
                && anchors.iter().all(|&anchor| axis.band_of(anchor) != axis.band_of(column))
        };
        for (slot, column, label) in labels {
            if anchors.contains(&column) || starts_band_without_anchor(column) {
                let start = self.indent() + (slot + 1) * self.cell - 2;
                let free = lines.iter().position(|line| line.width < start).unwrap_or_else(|| {
                    lines.push(StyledLine::default());
                    lines.len() - 1
                });
                lines[free].pad(start);
                lines[free].push(&format!("{pointer} {label}"), LABEL);
            }
        }
        lines
    }
}
