//! Tests of what the pictures contain. They build scenes directly, so they need no search.

mod answers;
mod boards;
mod lines;
#[cfg(feature = "pdf")]
mod pages;
#[cfg(feature = "png")]
mod pixels;
mod print;
mod text;
mod windows;

use roxmltree::{Document, Node};

use super::{Diagram, SvgLayout};
use crate::{Mover, Notation, Setup, Square, SquareSet, Wrap};

type Point = (f64, f64);

const CAPTIONS: [&str; 6] = [
    "Wohin zieht der Springer? Größe, Übung",
    "Zażółć gęślą jaźń; příliš žluťoučký kůň; őű șț ħġ ėų ģķ þð ı",
    "Πού πηγαίνει ο ίππος;",
    "Куда пойдёт конь? Ґ ї ђ ћ ў",
    "Ո՞ւր է գնում ձին, სად მიდის მხედარი",
    "« Où va le cavalier ? » <b>&amp; 5 €",
];

fn setup(board: &str, wrap: Wrap) -> Setup {
    Setup { board: Some(board.into()), wrap: Some(wrap), ..Setup::default() }
}

fn mover(piece: &str, setup: &Setup) -> (Mover, Notation) {
    let (position, notation) = setup.build().unwrap();
    (Mover::new(piece.parse().unwrap(), position).unwrap(), notation)
}

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

fn route(names: &str) -> Vec<Square> {
    names.split_whitespace().map(square).collect()
}

fn squares(names: &str) -> SquareSet {
    route(names).into()
}

fn moves(piece: &str, from: &str, setup: &Setup) -> Diagram {
    let (mover, notation) = mover(piece, setup);
    let notation = notation.like(from);
    let from = notation.read(from, mover.board()).unwrap();
    Diagram::moves(&mover, from, &mover.moves(from).unwrap(), &notation)
}

fn mobility(piece: &str, setup: &Setup) -> Diagram {
    let (mover, notation) = mover(piece, setup);
    Diagram::mobility(&mover, &mover.mobility(&crate::Budget::default()).unwrap(), &notation)
}

/// A wazir's tour of a square board, row by row.
fn snake(side: i64) -> (Diagram, Mover, Vec<Square>) {
    let (wazir, notation) = mover("wazir", &setup(&side.to_string(), Wrap::None));
    let row =
        |row: i64| (1..=side).map(move |step| Square::new(if row % 2 == 1 { step } else { side + 1 - step }, row));
    let squares: Vec<_> = (1..=side).flat_map(row).collect();
    (Diagram::new(wazir.position(), &notation).route(&wazir, squares.clone(), super::RouteStyle::Tour), wazir, squares)
}

/// An SVG read back, as a viewer would see it.
struct Picture {
    svg: String,
    layout: SvgLayout,
}

impl Picture {
    fn of(diagram: &Diagram) -> Picture {
        Picture { svg: diagram.svg().unwrap(), layout: diagram.layout().unwrap() }
    }

    /// What `read` finds in the elements of the layers of one kind.
    fn find<T>(&self, kind: &str, read: impl Fn(Node) -> Option<T>) -> Vec<T> {
        let document = Document::parse(&self.svg).unwrap();
        let layers = document.descendants().filter(|node| node.attribute("data-kind") == Some(kind));
        layers.flat_map(|layer| layer.descendants()).filter_map(read).collect()
    }

    fn under(&self, (x, y): Point) -> Square {
        self.layout.square_at(x, y).unwrap()
    }

    /// Each shape that a layer puts on a square, as `name@square`.
    fn shapes(&self, kind: &str) -> Vec<String> {
        self.find(kind, |node| {
            let number = |name| node.attribute(name)?.parse().ok();
            let (_, name) = node.attribute("href")?.split_once('-')?;
            Some(format!("{name}@{}", self.under((number("x")?, number("y")?))))
        })
    }

    /// The numbers of a heat map, as `number@square`, a row at a time from the bottom.
    fn heat_numbers(&self) -> Vec<String> {
        let scale =
            self.find("numbers", |node| node.attribute("transform")?[6..].trim_end_matches(')').parse::<f64>().ok())[0];
        let paths = self
            .find("numbers", |node| Some((node.attribute("data-number")?.to_owned(), node.attribute("d")?.to_owned())));
        let mut found = std::collections::BTreeSet::new();
        for (number, data) in paths {
            let glyphs = data.split('M').skip(1).map(numbers).map(|(x, y)| self.under((x * scale, y * scale)));
            found.extend(glyphs.map(|square| (square.row, square.column, format!("{number}@{square}"))));
        }
        found.into_iter().map(|(.., entry)| entry).collect()
    }

    /// The lettering of a layer, with its middle.
    fn words(&self, kind: &str) -> Vec<(String, Point)> {
        self.find(kind, |node| Some((node.attribute("data-text")?.to_owned(), numbers(node.attribute("transform")?))))
    }

    fn legend(&self) -> Vec<String> {
        self.words("legend").into_iter().map(|(words, _)| words).collect()
    }

    /// The points of each unbroken stroke in a layer.
    fn strokes(&self, kind: &str) -> Vec<Vec<Point>> {
        let paths = self.find(kind, |node| {
            let plain = node.has_attribute("stroke") && !node.has_attribute("data-text");
            node.attribute("d").filter(|_| plain).map(str::to_owned)
        });
        paths
            .iter()
            .flat_map(|data| data.split('M').skip(1))
            .map(|stroke| stroke.split('L').map(numbers).collect())
            .collect()
    }

    /// The squares on which a layer starts a stroke.
    fn marked(&self, kind: &str) -> SquareSet {
        self.strokes(kind).iter().map(|stroke| self.under(stroke[0])).collect()
    }

    /// The squares that a layer fills with rectangles.
    fn filled(&self, kind: &str) -> SquareSet {
        let paths =
            self.find(kind, |node| node.attribute("d").filter(|_| node.has_attribute("fill")).map(str::to_owned));
        let size = self.layout.square_size();
        let rectangles = paths.iter().flat_map(|data| data.split('M')).filter_map(|data| data.split_once('h'));
        let centres = rectangles.flat_map(|(corner, rest)| {
            let (x, y) = numbers(corner);
            let (width, _) = numbers(rest);
            (0..(width / size) as u32).map(move |step| (x + (f64::from(step) + 0.5) * size, y + size / 2.0))
        });
        centres.map(|centre| self.under(centre)).collect()
    }
}

/// The first two numbers in `text`.
fn numbers(text: &str) -> Point {
    let mut numbers =
        text.split(|c: char| !c.is_ascii_digit() && !".-".contains(c)).filter_map(|part| part.parse().ok());
    (numbers.next().unwrap(), numbers.next().unwrap())
}
