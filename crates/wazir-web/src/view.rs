//! What the page shows: the answer in words, its picture, and where the squares lie in that.

use serde::Serialize;
use wazir::diagram::{Diagram, Theme};
use wazir::{Occupant, Piece, Square};

use crate::edit::List;
use crate::grid::Grid;
use crate::questions::{Answer, Words, empty_picture};
use crate::scene::{MOST_DRAWN, Scene, noun};
use crate::state::{Ask, parse, size};
use crate::words::{counted, sentence};

#[derive(Serialize)]
pub struct View {
    words: Words,
    /// The search has not finished: ask again with more effort.
    pending: bool,
    /// How many moves the tour has, if there is one to step through.
    moves: Option<usize>,
    /// A field that the search has settled, and its value, for the state to take on.
    settled: Option<(&'static str, String)>,
    /// The number that a click writes on a numbered puzzle.
    next: Option<usize>,
    dark: bool,
    svg: String,
    /// The best answer so far in the other theme. It is drawn now, since a search that is cancelled cannot draw it later.
    twin: Option<String>,
    grid: Grid,
    piece: PieceView,
    size: String,
    wrap: &'static str,
    command: String,
}

#[derive(Serialize)]
pub struct PieceView {
    name: Option<String>,
    notation: String,
    description: String,
}

impl PieceView {
    pub fn of(piece: &Piece) -> Self {
        let name = piece.name().map(str::to_owned);
        let notation = piece.notation().to_owned();
        Self { name, notation, description: piece.describe() }
    }
}

fn themed(diagram: Diagram, dark: bool) -> Diagram {
    diagram.theme(if dark { Theme::Dark } else { Theme::Light }).whole_board(true)
}

pub fn svg(diagram: Diagram, dark: bool) -> wazir::Result<String> {
    themed(diagram, dark).svg()
}

impl View {
    pub fn new(scene: &Scene, mut answer: Answer, dark: bool) -> Result<Self, String> {
        let is_best_so_far = answer.pending && !answer.words.squares.is_empty();
        let twin = is_best_so_far.then(|| svg(answer.diagram.clone(), !dark).ok()).flatten();
        let draw = |diagram: Diagram| {
            let diagram = themed(diagram, dark);
            Ok((diagram.layout()?, diagram.svg()?))
        };
        let drawn: wazir::Result<_> = draw(answer.diagram).or_else(|_| {
            answer.words = answer.words.clone().undrawn();
            answer.moves = None;
            draw(empty_picture(scene))
        });
        let (layout, svg) = drawn.map_err(|error| sentence(&error.message(&scene.notation)))?;
        Ok(Self {
            words: answer.words,
            pending: answer.pending,
            moves: answer.moves,
            settled: answer.settled,
            next: scene.sheet.as_ref().and_then(|sheet| sheet.next),
            dark,
            svg,
            twin,
            grid: Grid::new(scene, &layout),
            piece: PieceView::of(scene.mover.piece()),
            size: size(scene.board()),
            wrap: scene.wrap().name(),
            command: answer.command.map_or_else(|| scene.command(), Ok).map_err(|error| error.to_string())?,
        })
    }
}

/// A square in words, for a screen reader and for the painting tools.
#[derive(Serialize)]
pub struct Inspection {
    name: String,
    /// What is on it. Empty if nothing is.
    content: String,
    /// The list that it is painted on.
    list: Option<List>,
}

pub fn inspect(scene: &Scene, text: &str) -> Result<Inspection, String> {
    let square: Square = parse(text)?;
    scene.notation.read_list(text, scene.board()).map_err(|error| error.message(&scene.notation))?;
    let list = match scene.mover.position().occupant(square) {
        Some(Occupant::Friend) => Some(List::Friends),
        Some(_) => Some(List::Enemies),
        None if !scene.board().contains(square) => Some(List::Holes),
        None if scene.with.contains(&square) => Some(List::With),
        None => scene.forbid.contains(&square).then_some(List::Forbid),
    };
    Ok(Inspection { name: scene.name(square), content: content(scene, square).unwrap_or_default(), list })
}

/// What is on `square`, in words.
fn content(scene: &Scene, square: Square) -> Option<String> {
    let mover = &scene.mover;
    let reaches = |from| scene.is_within(MOST_DRAWN) && mover.moves(from).is_ok_and(|moves| moves.contains(square));
    if !scene.board().contains(square) {
        return Some("a hole".to_owned());
    }
    if let Some(occupant) = mover.position().occupant(square) {
        let captured = scene.state.ask == Ask::Moves && reaches(scene.square);
        return Some(format!("{}{}", noun(occupant), if captured { ", which it can capture" } else { "" }));
    }
    let words = match scene.state.ask {
        Ask::Mobility => return mover.count_moves(square).ok().map(|count| counted(count, "move")),
        Ask::Place | Ask::Cover if scene.with.contains(&square) => "given",
        Ask::Place | Ask::Cover => scene.forbid.contains(&square).then_some("forbidden")?,
        Ask::Clues => {
            let sheet = scene.sheet.as_ref()?;
            let whose = if sheet.clues.get(square).is_some() { "the clue" } else { "your" };
            return sheet.number_on(square).map(|number| format!("{whose} {number}"));
        }
        Ask::Regions => {
            let mark = if scene.forbid.contains(&square) { ", ruled out" } else { "" };
            let mark = if scene.with.contains(&square) { ", a piece" } else { mark };
            return Some(format!("region {}{mark}", scene.regions.as_ref()?.get(square)?));
        }
        Ask::Hand if scene.route.contains(&square) => "visited",
        Ask::Hand => reaches(*scene.route.last()?).then_some("a move")?,
        ask if ask.has_square() && square == scene.square => "the piece",
        Ask::Moves => reaches(scene.square).then_some("a move")?,
        _ => return None,
    };
    Some(words.to_owned())
}
