//! The pieces on their squares.

use crate::diagram::elements::{Figure, PieceShape};
use crate::diagram::theme::PieceColours;

use super::artwork::artwork;
use super::canvas::ID;
use super::glyphs;
use super::painter::Painter;
use super::path::{PathData, Point, Px};

/// More pieces of a kind than this are plain discs, unless their shape would show.
const CROWD: usize = 64;

impl Painter<'_> {
    pub(super) fn pieces(&mut self) {
        let layout = self.layout;
        if let Some((square, figure)) = self.diagram.ghost {
            self.canvas.add(r#"<g data-kind="ghost" opacity=".45">"#);
            if let Some(centre) = layout.centre(square) {
                self.piece(figure, centre);
            }
            self.canvas.close();
        }
        self.canvas.open("pieces");
        let mut figures = self.diagram.figures();
        if self.diagram.is_key() {
            // The first number stands where the piece would.
            for squares in figures.values_mut() {
                squares.retain(|square| self.diagram.occupants.contains_key(square));
            }
        }
        // In an animated tour, the piece is drawn last and with its animation.
        let traveller = self.journey().zip(self.diagram.pieces.first().copied());
        if let Some((_, (start, figure))) = &traveller {
            figures.entry(*figure).or_default().retain(|square| square != start);
        }
        for (figure, squares) in figures {
            let centres: Vec<_> = squares.iter().filter_map(|&square| layout.centre(square)).collect();
            let shapeless = layout.size < 16.0 || matches!(figure.shape, PieceShape::Counter { .. });
            if shapeless && centres.len() > CROWD {
                self.discs(figure.black, &centres);
            } else {
                for centre in centres {
                    self.piece(figure, centre);
                }
            }
        }
        if let Some((journey, (start, figure))) = traveller {
            self.canvas.add(format_args!("<g>{journey}"));
            if let Some(centre) = layout.centre(start) {
                self.piece(figure, centre);
            }
            self.canvas.close();
        }
        self.canvas.close();
    }

    fn colours(&self, black: bool) -> PieceColours {
        self.palette.pieces[usize::from(black)]
    }

    /// A small counter, for the legend.
    pub(super) fn counter(&mut self, black: bool, centre: Point, radius: f64) {
        let PieceColours { body, outline, .. } = self.colours(black);
        let style = format!(r#"fill="{body}" stroke="{outline}" stroke-width="1.4""#);
        self.canvas.path(PathData::default().circle(centre, radius), style);
    }

    /// A crowd of pieces in two paths, which a browser draws far sooner than a shape for each.
    fn discs(&mut self, black: bool, centres: &[Point]) {
        let mut dots = PathData::default();
        for &centre in centres {
            dots.dot(centre);
        }
        let PieceColours { body, outline, .. } = self.colours(black);
        let width = (self.layout.size * 0.64).max(7.0);
        self.canvas.stroke(&dots, outline, width);
        self.canvas.stroke(&dots, body, width - 3.0);
    }

    pub(super) fn piece(&mut self, figure: Figure, (x, y): Point) {
        let name = figure.to_string().replace(' ', "-");
        // A hexagon lacks the corners in which a piece's foot would stand.
        let scale =
            if self.diagram.board.has_hexagons() { (self.layout.size * 0.9).round() } else { self.layout.size } / 100.0;
        let PieceColours { body, outline, detail } = self.colours(figure.black || figure.shape == PieceShape::Star);
        self.canvas.define(&name, || {
            let art = artwork(figure.shape);
            let joints = if figure.black { art.joints } else { "" };
            // A small piece needs a heavier line to stay visible.
            let line = Px((0.9 / scale).clamp(3.0, 6.0));
            let mut markup = format!(
                r#"<g id="{ID}{name}" transform="scale({scale})translate(-50 -48.5)" fill="{body}" stroke="{outline}" stroke-width="{line}">"#
            );
            markup.extend(art.parts.iter().map(|part| format!(r#"<path d="{part}"/>"#)));
            let lines = [art.details, joints].concat();
            if !lines.is_empty() {
                markup += &format!(r#"<path d="{lines}" fill="none" stroke="{detail}" stroke-width="2.6"/>"#);
            }
            if let PieceShape::Lettered(letter) = figure.shape {
                let letter = glyphs::path(&letter.to_string(), (0.0, 0.0));
                markup += &format!(
                    r#"<path d="{letter}" transform="translate(50 39)scale(.92)" fill="none" stroke="{detail}" stroke-width="5"/>"#
                );
            }
            markup + "</g>"
        });
        self.canvas.add(format_args!(r##"<use href="#{ID}{name}" x="{}" y="{}"/>"##, Px(x), Px(y)));
    }
}
