//! What a click, a stroke or a changed field does to the state.
//!
//! An edit is made to all that the visitor has entered. What does not fit for now, such as holes off a smaller board
//! or a route that another piece cannot make, is kept, and is only left out of the state that is shown.

use serde::{Deserialize, Serialize};
use wazir::{Notation, Position, Square, SquareSet, Wrap};

use crate::names::Names;
use crate::scene::{Scene, empty_square, first_fault};
use crate::state::{Ask, State, build, given, parse};
use crate::words::counted;

const NO_PUZZLE: &str = "there is no puzzle yet";

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Edit {
    /// The page has changed a field.
    Settle,
    /// Moves the piece, and takes on the notation of its square.
    Put(String),
    /// Chooses where a route goes. Empty text chooses nowhere.
    Aim(String),
    /// Makes a move of a tour by hand, or on the piece's own square takes one back.
    Step(String),
    /// A click on a numbered puzzle.
    Number(String),
    /// Joins the edges: for a shift alone if that is asked, and else for every question.
    Wrap(String),
    Paint(Paint),
}

/// Adds squares to a list, or takes them off it.
#[derive(Deserialize)]
pub struct Paint {
    list: List,
    squares: String,
    /// Whether they are added.
    on: bool,
    /// Whether they are taken off the other lists, as by a click. A stroke leaves out the squares of other lists.
    replaces: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum List {
    Holes,
    Friends,
    Enemies,
    With,
    Forbid,
}

impl List {
    const ALL: [Self; 5] = [Self::Holes, Self::Friends, Self::Enemies, Self::With, Self::Forbid];
    /// The lists that are conditions on a placement.
    const OF_PLACEMENT: [Self; 2] = [Self::With, Self::Forbid];

    /// The lists that `ask` shows. The others are neither changed nor spoken of.
    fn shown_by(ask: Ask) -> &'static [Self] {
        match ask {
            Ask::Shift => &[Self::Holes],
            Ask::Clues | Ask::Regions => &Self::OF_PLACEMENT,
            _ => &Self::ALL,
        }
    }

    /// The field of `state` that holds this list.
    fn of(self, state: &mut State) -> &mut String {
        match self {
            Self::Holes => &mut state.holes,
            Self::Friends => &mut state.friends,
            Self::Enemies => &mut state.enemies,
            Self::With => &mut state.with,
            Self::Forbid => &mut state.forbid,
        }
    }
}

#[derive(Serialize)]
pub struct Edited {
    /// All that the visitor has entered.
    kept: State,
    /// The part of `kept` that is valid on this board for this piece, which is what the page shows.
    state: State,
    /// What `state` leaves out, in words.
    aside: String,
}

/// What `edit` makes of the `kept` state, of which `shown` was the part that fits, or why it cannot be made.
pub fn apply(mut kept: State, shown: State, edit: Edit) -> Result<Edited, String> {
    let read = |scene: &Scene, text: &str| scene.notation.read(text, scene.board()).map_err(|error| error.to_string());
    match edit {
        Edit::Settle => {}
        Edit::Put(text) => {
            let (mover, notation) = shown.mover(&shown.asked_setup()?)?;
            kept.square = notation.write(empty_square(&mover, &text, &notation.like(&text))?);
            if mover.board().size().is_some() {
                kept.notation = Notation::default().like(&text).write(Square::new(3, 2));
            }
        }
        Edit::Aim(text) => {
            let scene = Scene::read(shown)?;
            let target = given(&text).map(|text| read(&scene, text)).transpose()?;
            kept.to = Names::on(scene.board()).list(target.as_slice());
        }
        Edit::Step(text) => {
            let scene = Scene::read(shown)?;
            let square = read(&scene, &text)?;
            let mut route = scene.route.clone();
            if route.pop_if(|last| *last == square).is_none() {
                route.push(square);
            }
            if let Some((_, reason)) = first_fault(&scene.mover, &route, &scene.notation) {
                return Err(reason);
            }
            kept.route = Names::on(scene.board()).list(&route);
        }
        Edit::Number(text) => {
            let scene = Scene::read(shown)?;
            let mut sheet = scene.sheet.clone().ok_or(NO_PUZZLE)?;
            sheet.click(&scene.mover, read(&scene, &text)?)?;
            kept.numbers = sheet.numbers();
            kept.next = sheet.next.map(|next| next.to_string()).unwrap_or_default();
        }
        Edit::Wrap(wrap) if kept.ask == Ask::Shift => {
            let (bare, _) = build(&kept.bare_setup()?)?;
            let usual = bare.board().shift_wrap();
            kept.shift_wrap = if parse::<Wrap>(&wrap)? == usual { String::new() } else { wrap };
            // This refuses a wrap that the board cannot have.
            build(&State { shift_wrap: kept.shift_wrap.clone(), ..shown }.asked_setup()?)?;
        }
        Edit::Wrap(wrap) => {
            kept.wrap = wrap;
            kept.shift_wrap.clear();
        }
        Edit::Paint(stroke) => paint(&mut kept, shown, &stroke)?,
    }
    let mut state = Scene::read(valid_part(kept.clone())?)?.state;
    let aside = aside(&mut kept, &mut state);
    // The fields that `valid_part` may cut stay as they were entered. The others take their usual form.
    let State { square, shift_wrap, holes, friends, enemies, to, route, with, forbid, .. } = kept;
    let kept = State { square, shift_wrap, holes, friends, enemies, to, route, with, forbid, ..state.clone() };
    Ok(Edited { kept, state, aside })
}

/// Makes an [`Edit::Paint`].
fn paint(kept: &mut State, mut shown: State, stroke: &Paint) -> Result<(), String> {
    if kept.ask.is_puzzle() && given(&kept.text).is_none() {
        return Err(NO_PUZZLE.to_owned());
    }
    let names = if kept.ask.is_puzzle() {
        Names::on(build(&shown.asked_setup()?)?.0.board())
    } else {
        Names::on_bare_board(&shown)?
    };
    let mut squares = names.squares(&stroke.squares)?;
    // Where the piece is drawn, its square cannot be painted. Elsewhere `valid_part` moves it to an empty square.
    if matches!(kept.ask, Ask::Moves | Ask::Shift | Ask::Distance | Ask::Tour) {
        let piece = names.squares(&shown.square)?;
        if squares == piece {
            return Err(format!("the piece stands on {}: move it first", shown.square));
        }
        squares.retain(|square| !piece.contains(square));
        kept.square = names.list(&piece);
    }
    let lists = List::shown_by(kept.ask);
    if stroke.on && !stroke.replaces {
        for list in lists {
            let taken = SquareSet::from(names.squares(list.of(&mut shown))?);
            squares.retain(|&square| !taken.contains(square));
        }
    }
    let painted: SquareSet = squares.iter().copied().collect();
    for list in lists.iter().filter(|&&list| stroke.on || list == stroke.list) {
        names.retain(list.of(kept), &|square| square.is_none_or(|square| !painted.contains(square)))?;
    }
    if stroke.on {
        let list = stroke.list.of(kept);
        *list = format!("{list} {}", names.list(&squares));
    }
    Ok(())
}

/// `state` without the squares and moves that its board, pieces and piece do not allow.
fn valid_part(mut state: State) -> Result<State, String> {
    let names = Names::on_bare_board(&state)?;
    names.retain(&mut state.holes, &|square| square.is_some())?;
    // A shift hides friends and enemies, so there a hole or the piece may come onto one of them.
    let mut taken = names.squares(&state.holes)?;
    if state.ask == Ask::Shift {
        taken.extend(names.squares(&state.square)?);
    }
    let taken = SquareSet::from(taken);
    for list in [List::Friends, List::Enemies] {
        names.retain(list.of(&mut state), &|square| square.is_some_and(|square| !taken.contains(square)))?;
    }
    if names.board().size().is_none() || names.board().has_hexagons() {
        state.shift_wrap.clear();
    }
    let (mover, notation) = state.mover(&state.setup()?)?;
    let on_board = Names::on(mover.board());
    on_board.retain(&mut state.to, &|square| square.is_some())?;

    let asked = if state.ask.is_puzzle() { &build(&state.asked_setup()?)?.0 } else { mover.position() };
    let is_free = |square: Option<Square>| square.is_some_and(|square| is_empty(asked, square));
    for list in List::OF_PLACEMENT {
        Names::on(asked.board()).retain(list.of(&mut state), &is_free)?;
    }

    let wanted = names.square(&state.square)?.map_or_else(|| parse(&state.square), Ok)?;
    let home = nearest_empty(mover.position(), wanted);
    state.square = notation.write(home.ok_or("that would leave no empty square for the piece")?);

    let mut route = Vec::new();
    for name in state.route.split_whitespace() {
        let Some(square) = on_board.square(name)? else { break };
        route.push(square);
    }
    if let Some((legal_squares, _)) = first_fault(&mover, &route, &notation) {
        route.truncate(legal_squares);
    }
    state.route = names.list(&route);
    Ok(state)
}

fn is_empty(position: &Position, square: Square) -> bool {
    position.board().contains(square) && position.occupant(square).is_none()
}

/// `wanted` if it is empty, else the square within the edges that is nearest to it, else the first empty one.
fn nearest_empty(position: &Position, wanted: Square) -> Option<Square> {
    let (columns, rows) = position.board().size().unwrap_or((i64::MAX, 1));
    let nearest = Square::new(wanted.column().clamp(1, columns), wanted.row().clamp(1, rows));
    // This passes each hole and piece at most once, so it is short on any board.
    let all = (1..=rows).flat_map(|row| (1..=columns).map(move |column| Square::new(column, row)));
    [wanted, nearest].into_iter().chain(all).find(|&square| is_empty(position, square))
}

/// Says what `shown` leaves out of `kept`. They are mutable only for [`List::of`].
fn aside(kept: &mut State, shown: &mut State) -> String {
    let lacks =
        |kept: &str, shown: &str| kept.split_whitespace().count().saturating_sub(shown.split_whitespace().count());
    let painted: usize = List::shown_by(kept.ask).iter().map(|list| lacks(list.of(kept), list.of(shown))).sum();
    let visited = if kept.ask == Ask::Hand { lacks(&kept.route, &shown.route) } else { 0 };
    let squares = counted(painted, "painted square");
    let tour = counted(visited, "square") + " of your tour";
    match (painted, visited) {
        (0, 0) => String::new(),
        (_, 0) => format!("Set aside until there is room: {squares}."),
        (0, _) => format!("Set aside until the moves are legal again: {tour}."),
        _ => format!("Set aside until they fit again: {squares}, and {tour}."),
    }
}
