//! What each square shows on a terminal.

use rustc_hash::FxHashMap;

use crate::Square;
use crate::diagram::elements::{Figure, PieceShape};
use crate::diagram::theme::{Colour, region_colour};
use crate::diagram::tiling::Shade;
use crate::diagram::view::View;
use crate::diagram::{Diagram, Mark, RouteStyle};

use super::style::{Style, StyledLine, nearest};

// Colours are indices into the terminal's table of 256.
const LIGHT: u8 = 223;
const DARK: u8 = 180;
/// Where there are three shades, [`DARK`] is the middle one.
const DARKEST: u8 = 137;
const BLACK: u8 = 16;
const WHITE: u8 = 231;
const BLUE: u8 = 25;
const RED: u8 = 160;
const YELLOW: u8 = 221;
/// From the first square of a tour to its last: pale blue, through pink, to pale yellow.
const PROGRESS: [u8; 9] = [111, 147, 183, 219, 218, 217, 216, 222, 229];
const SHADES: usize = 32;

/// What one square shows: a body between two brackets, which may be spaces.
#[derive(Clone, Debug)]
pub(super) struct TextCell {
    /// Empty for a square with nothing on it.
    body: String,
    brackets: [char; 2],
    pub style: Style,
}

/// How a mark is shown. A space stands for no symbol, or no bracket.
struct MarkLook {
    ascii: char,
    unicode: char,
    brackets: [char; 2],
    ink: u8,
    ground: u8,
}

impl MarkLook {
    /// The look of `mark` on a square whose background is `ground`.
    fn of(mark: Mark, ground: u8) -> MarkLook {
        let symbol = |ascii, unicode, ink, ground| MarkLook { ascii, unicode, brackets: [' '; 2], ink, ground };
        let brackets = |brackets, ground| MarkLook { ascii: ' ', unicode: ' ', brackets, ink: BLACK, ground };
        match mark {
            Mark::Covered => symbol('x', '·', 240, ground),
            Mark::Attacked => symbol('x', '×', RED, 217),
            Mark::Safe => symbol('+', '+', 22, 151),
            Mark::Forbidden => symbol('/', '/', 238, 250),
            Mark::Given => brackets(['{', '}'], 153),
            Mark::Start => brackets(['(', ')'], YELLOW),
            Mark::End => brackets(['[', ']'], 115),
            Mark::Move | Mark::Chosen => symbol('*', '•', BLUE, 153),
            Mark::Capture => brackets(['>', '<'], 210),
            Mark::Fault => MarkLook { brackets: ['!', '!'], ..symbol('!', '!', BLACK, 203) },
        }
    }
}

impl TextCell {
    fn on(ground: u8) -> TextCell {
        let style = Style { ink: Some(BLACK), ground: Some(ground), bold: false };
        TextCell { body: String::new(), brackets: [' '; 2], style }
    }

    pub fn light() -> TextCell {
        TextCell::on(LIGHT)
    }

    pub fn hole() -> TextCell {
        TextCell { body: "#".to_owned(), brackets: [' '; 2], style: Style::ink(244) }
    }

    pub fn blank() -> TextCell {
        TextCell { body: "-".to_owned(), ..TextCell::on(250) }
    }

    fn off_the_board() -> TextCell {
        TextCell { body: " ".to_owned(), brackets: [' '; 2], style: Style::PLAIN }
    }

    fn number(number: u64, shade: Colour) -> TextCell {
        let mut cell = TextCell::on(nearest(shade));
        cell.style.ink = Some(if shade.is_dark() { WHITE } else { BLACK });
        TextCell { body: number.to_string(), ..cell }
    }

    /// Puts `symbol` on the square if nothing else is there.
    fn fill(&mut self, symbol: char, ink: u8) {
        let is_spaces = self.body == " " && self.brackets == [' '; 2];
        if self.body.is_empty() || is_spaces {
            self.body = symbol.to_string();
            self.style.ink = Some(ink);
        }
    }

    /// A mark is a symbol on an empty square, and brackets round anything else.
    pub fn mark(&mut self, mark: Mark, colour: bool) {
        let look = MarkLook::of(mark, self.style.ground.unwrap_or(LIGHT));
        let symbol = if colour { look.unicode } else { look.ascii };
        if look.brackets[0] != ' ' {
            self.brackets = look.brackets;
        } else if matches!(mark, Mark::Move | Mark::Chosen) && !self.body.is_empty() {
            self.brackets = [symbol; 2];
        }
        if self.style.ink == Some(WHITE) {
            self.style.ink = Some(BLACK);
        }
        self.style.ground = Some(look.ground);
        self.fill(symbol, look.ink);
    }

    pub fn piece(&mut self, figure: Figure, colour: bool) {
        // A hollow glyph in black reads as a white piece on any of our light grounds.
        let glyphs = match figure.shape {
            PieceShape::King => ['♔', '♚'],
            PieceShape::Queen => ['♕', '♛'],
            PieceShape::Rook => ['♖', '♜'],
            PieceShape::Bishop => ['♗', '♝'],
            PieceShape::Knight => ['♘', '♞'],
            PieceShape::Pawn => ['♙', '♟'],
            PieceShape::Star => ['★'; 2],
            PieceShape::Counter { .. } => ['○', '●'],
            PieceShape::Lettered(_) => [figure.letter(); 2],
        };
        let symbol = if colour { glyphs[usize::from(figure.black)] } else { figure.letter() };
        self.body = symbol.to_string();
        self.style.bold = true;
    }

    pub fn write(&self, width: usize, colour: bool, line: &mut StyledLine) {
        line.push(&self.text(width, colour), self.style);
    }

    /// Its body and brackets, at the right of `width` characters.
    pub fn text(&self, width: usize, colour: bool) -> String {
        let empty = if colour { " " } else { "." };
        let body = if self.body.is_empty() { empty } else { &self.body };
        let [open, close] = self.brackets;
        format!("{:>width$}", format!("{open}{body}{close}"))
    }
}

/// What `square` shows before any piece, mark or line is put on it.
fn ground(diagram: &Diagram, square: Square) -> TextCell {
    if diagram.is_hole(square) {
        return TextCell::hole();
    }
    if diagram.surface.size.is_some() && !diagram.board.spans(square) {
        return TextCell::off_the_board();
    }
    if let Some(heat) = &diagram.heat {
        let Some(value) = heat.get(square) else { return TextCell::blank() };
        let shade = diagram.theme.palette().heat.at(heat.level(value, SHADES), heat.levels(SHADES));
        return TextCell::number(value, shade);
    }
    TextCell::on(match diagram.shade(square) {
        Shade::Light => LIGHT,
        Shade::Dark if diagram.board.has_hexagons() => DARKEST,
        Shade::Middle | Shade::Dark => DARK,
    })
}

/// The squares in view.
pub(super) struct TextCells(FxHashMap<Square, TextCell>);

impl TextCells {
    pub fn new(diagram: &Diagram, view: &View, colour: bool) -> TextCells {
        let mut cells = TextCells(view.squares().map(|square| (square, ground(diagram, square))).collect());
        if diagram.is_puzzle() {
            cells.set_the_puzzle(diagram);
        }
        for (figure, squares) in diagram.figures() {
            for square in squares {
                cells.edit(square, |cell| cell.piece(figure, colour));
            }
        }
        if let [(square, _)] = diagram.pieces[..]
            && diagram.regions.is_none()
        {
            cells.edit(square, |cell| cell.style.ground = Some(YELLOW));
        }
        cells.number_the_route(diagram);
        for (&square, label) in &diagram.labels {
            cells.edit(square, |cell| cell.body.clone_from(label));
        }
        for (&mark, squares) in &diagram.marks {
            for &square in squares {
                cells.edit(square, |cell| cell.mark(mark, colour));
            }
        }
        if diagram.showcase.is_none() {
            let dot = if colour { '•' } else { '*' };
            for step in diagram.arrows.iter().chain(&diagram.links) {
                cells.edit(step.from, |cell| cell.fill(dot, BLUE));
                cells.edit(step.to, |cell| cell.fill(dot, BLUE));
            }
        }
        cells.trace_the_shift(diagram, view, colour);
        cells
    }

    fn edit(&mut self, square: Square, change: impl FnOnce(&mut TextCell)) {
        if let Some(cell) = self.0.get_mut(&square) {
            change(cell);
        }
    }

    /// A region shows as small letters, so that a piece stands out among them.
    fn set_the_puzzle(&mut self, diagram: &Diagram) {
        for (&square, number) in &diagram.clues {
            self.edit(square, |cell| cell.body = number.to_string());
        }
        let Some(regions) = &diagram.regions else { return };
        let is_plain = |name: &str| name.len() == 1 && !name.contains(char::is_lowercase);
        let are_plain = regions.iter().all(|(name, _)| is_plain(name));
        for (index, (name, squares)) in regions.iter().enumerate() {
            let is_named = are_plain || diagram.is_colouring;
            let body = if is_named { name.to_lowercase() } else { char::from(b'a' + (index % 26) as u8).to_string() };
            for &square in squares.iter().filter(|&&square| !diagram.is_hole(square)) {
                self.edit(square, |cell| {
                    *cell = TextCell { body: body.clone(), ..TextCell::on(nearest(region_colour(index, name))) }
                });
            }
        }
    }

    /// Numbers each square of the route. A path keeps the piece on its first.
    fn number_the_route(&mut self, diagram: &Diagram) {
        let Some(trail) = &diagram.trail else { return };
        for (index, &square) in trail.squares.iter().enumerate() {
            self.edit(square, |cell| match trail.kind {
                RouteStyle::Path if index == 0 => {}
                RouteStyle::Path => *cell = TextCell { body: index.to_string(), ..TextCell::on(153) },
                _ => {
                    let number = trail.first_number + index as u64;
                    let turn = index as u64 * PROGRESS.len() as u64 / trail.squares.len() as u64;
                    *cell = TextCell { body: number.to_string(), ..TextCell::on(PROGRESS[turn as usize]) };
                }
            });
        }
    }

    fn trace_the_shift(&mut self, diagram: &Diagram, view: &View, colour: bool) {
        let corner = if colour { '•' } else { '+' };
        let vertical = if colour { '│' } else { '|' };
        let horizontal = if colour { '─' } else { '-' };
        if let [_, second] = &diagram.stages[..] {
            self.edit(second.legs[0].from.square, |cell| cell.fill(corner, BLUE));
        }
        for stage in &diagram.stages {
            let symbol = if stage.vertical { vertical } else { horizontal };
            for leg in &stage.legs {
                let from = leg.from.square;
                let to = leg.to.square;
                let low = from.min(to);
                let high = from.max(to);
                let columns = low.column()..=high.column();
                let rows = low.row()..=high.row();
                for square in view.squares() {
                    if columns.contains(&square.column()) && rows.contains(&square.row()) {
                        self.edit(square, |cell| cell.fill(symbol, BLUE));
                    }
                }
            }
        }
    }

    pub fn get(&self, square: Square) -> Option<&TextCell> {
        self.0.get(&square)
    }
}
