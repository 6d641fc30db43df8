//! A board and its pieces from options written as text, as every front end takes them.

use crate::board::{Legend, read_box_sides, read_size};
use crate::error::quote;
use crate::{Board, Error, Notation, Outline, Piece, Position, Result, Side, Wrap};

/// The command line's board options, as text. It makes a [`Position`] and the [`Notation`] that
/// goes with it, and checks that the options agree.
///
/// ```
/// let mut setup = wazir::Setup::default();
/// setup.board = Some("2x3".into());
/// setup.matrix = true;
/// setup.holes = Some("1,1".into());
/// let (position, notation) = setup.build()?;
/// assert_eq!(position.board().size(), Some((3, 2)));
/// assert!(notation.read("1,1", position.board()).is_err());
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setup {
    /// The size: `10x8`, `12`, `5x5x5`, `infinite`, `hexagon:6` or `triangle:5`.
    /// The default is that of the map, the puzzle or the FEN, else 8x8.
    pub board: Option<String>,
    /// The cells are [hexagons](crate::BoardBuilder::hexagons).
    pub hex: bool,
    /// A [graph](Board::from_graph) in place of the board.
    pub graph: Option<Board>,
    /// How the edges join. The default is not at all, except [for a shift](Board::shift_wrap).
    pub wrap: Option<Wrap>,
    /// A [list](Notation::read_list) of squares that do not exist.
    pub holes: Option<String>,
    /// A [drawn board](Board::from_map).
    #[cfg(feature = "maps")]
    pub map: Option<String>,
    /// The characters that are holes in the map, or without a map in the clues or regions.
    #[cfg(feature = "maps")]
    pub map_holes: Option<String>,
    /// The text of [`Clues`](crate::puzzles::Clues), which gives the board its size and holes.
    #[cfg(feature = "maps")]
    pub clues: Option<String>,
    /// The text of [`Regions`](crate::puzzles::Regions), which does the same.
    #[cfg(feature = "maps")]
    pub regions: Option<String>,
    /// The mark of a piece in a drawn answer, and of a square in a drawn list.
    pub piece_mark: Option<String>,
    /// A list of pieces that block.
    pub friends: Option<String>,
    /// A list of pieces that block and can be captured.
    pub enemies: Option<String>,
    /// A FEN or its first field.
    pub fen: Option<String>,
    /// Moves for FEN letters, each like `g=gQ`.
    pub define: Vec<String>,
    /// The side of the moving piece.
    pub side: Option<Side>,
    /// Never land where an enemy of the FEN attacks.
    pub avoid_attacked: bool,
    /// Pairs are `row,column` from the top left, and the size is rows by columns.
    pub matrix: bool,
    /// Pairs count from 0.
    pub zero_based: bool,
}

impl Setup {
    /// The position, and the notation for a question without squares.
    ///
    /// # Errors
    /// If an option cannot be read, is past a limit or contradicts another.
    pub fn build(&self) -> Result<(Position, Notation)> {
        let mut bare = self.bare_board()?.with_legend(self.legend()?);
        if self.hex {
            bare = bare.to_builder().hexagons().build()?;
        }
        let mut notation = Notation::for_board(&bare);
        if self.matrix {
            notation = notation.matrix(&bare)?;
        }
        if self.zero_based {
            notation = notation.zero_based();
        }
        let list = |name: &str, text: &Option<String>| {
            notation.read_list(text.as_deref().unwrap_or(""), &bare).map_err(|error| error.at(name))
        };
        let mut board = bare.to_builder();
        if let Some(wrap) = self.wrap {
            board = board.wrap(wrap);
        }
        let board = board.holes(list("holes", &self.holes)?).build()?;
        let mut position = Position::builder(board)
            .friends(list("friends", &self.friends)?)
            .enemies(list("enemies", &self.enemies)?)
            .avoid_attacked(self.avoid_attacked);
        if let Some(fen) = &self.fen {
            position = position.fen(fen);
        }
        if let Some(side) = self.side {
            position = position.side(side);
        }
        for definition in &self.define {
            let (letter, piece) = read_definition(definition)?;
            position = position.define(letter, piece);
        }
        let position = position.build().map_err(|error| self.in_notation_of_lists(&error, notation))?;
        Ok((position, notation))
    }

    /// `error` with its squares written as the lists of pieces have them, since the caller has no notation yet.
    fn in_notation_of_lists(&self, error: &Error, notation: Notation) -> Error {
        let lists = [&self.friends, &self.enemies].into_iter().flatten();
        let notation = match lists.flat_map(|list| list.split_whitespace()).next() {
            Some(first_square) => notation.like(first_square),
            None => notation,
        };
        Error::new(error.kind(), error.message(&notation))
    }

    /// What the options say about the marks of drawn boards.
    fn legend(&self) -> Result<Legend> {
        let mut legend = Legend::default();
        if let Some(mark) = &self.piece_mark {
            // A symbol may come with the selector that draws it as an emoji, which readers drop from a text.
            let character = mark.trim_end_matches('\u{fe0f}').parse().ok().filter(|c: &char| !c.is_whitespace());
            let refusal = || Error::input(format!("the piece mark {} must be one character, such as Q", quote(mark)));
            legend.piece = Some(character.ok_or_else(refusal)?);
        }
        #[cfg(feature = "maps")]
        {
            legend.puzzle_holes = self.puzzle_holes().map(str::to_owned);
        }
        Ok(legend)
    }

    /// The marks that are named as the holes of the puzzle. Where there is a map, they are the map's alone.
    #[cfg(feature = "maps")]
    fn puzzle_holes(&self) -> Option<&str> {
        self.map_holes.as_deref().filter(|_| self.map.is_none())
    }

    /// The board of the size, map, puzzle or FEN, before it wraps or gains more holes.
    fn bare_board(&self) -> Result<Board> {
        let sized = match (&self.board, &self.graph) {
            (Some(_), Some(_)) => {
                return Err(Error::input("a graph is a board of its own: give it or a size, not both"));
            }
            (None, Some(_)) if self.zero_based => {
                return Err(Error::input("a graph's vertices keep their own names, so --zero-based has no meaning"));
            }
            (Some(size), None) => Some(self.board_of_size(size)?),
            (None, graph) => graph.clone(),
        };
        #[cfg(feature = "maps")]
        let sized = self.with_puzzle(self.with_map(sized)?)?;
        match (sized, &self.fen) {
            (Some(board), _) => Ok(board),
            (None, Some(fen)) => Position::board_of_fen(fen),
            (None, None) => Ok(Board::default()),
        }
    }

    /// Refuses what draws a board of its own, and so cannot lie on a hexagon or a triangle.
    fn require_no_drawing(&self, outline: Outline) -> Result<()> {
        let drawings = [
            ("a FEN", &self.fen),
            #[cfg(feature = "maps")]
            ("a map", &self.map),
        ];
        match drawings.iter().find(|(_, text)| text.is_some()) {
            Some((drawing, _)) => Err(Error::input(format!(
                "{drawing} draws a board of its own, so it cannot go with {outline}: give --hex to make its cells hexagons"
            ))),
            None => Ok(()),
        }
    }

    fn board_of_size(&self, size: &str) -> Result<Board> {
        if let Some(outline) = Outline::read(size)? {
            self.require_no_drawing(outline)?;
            return Board::of_outline(outline);
        }
        if let Some(sides) = read_box_sides(size)? {
            return Board::new_box(&sides);
        }
        match read_size(size)? {
            Some((rows, columns)) if self.matrix => Board::new(columns, rows),
            Some((columns, rows)) => Board::new(columns, rows),
            None if self.zero_based => Ok(Board::infinite_from_zero()),
            None => Ok(Board::infinite()),
        }
    }

    /// The map's board, which must agree with the `sized` one.
    #[cfg(feature = "maps")]
    fn with_map(&self, sized: Option<Board>) -> Result<Option<Board>> {
        let Some(map) = &self.map else { return Ok(sized) };
        let drawn = Board::from_map(map, self.map_holes.as_deref())?;
        if let Some(board) = sized {
            board.require_size_of(&drawn, "the map")?;
        }
        Ok(Some(drawn))
    }

    /// `board` with the puzzle's holes too, or else the puzzle's own board.
    #[cfg(feature = "maps")]
    fn with_puzzle(&self, board: Option<Board>) -> Result<Option<Board>> {
        use crate::input::puzzle::{Clues, Regions};

        let holes = self.puzzle_holes();
        let drawn = match (&self.clues, &self.regions) {
            (Some(clues), None) => Clues::read(clues, holes).map_err(|error| error.at("clues"))?.board().clone(),
            (None, Some(regions)) => {
                Regions::read(regions, holes).map_err(|error| error.at("regions"))?.board().clone()
            }
            (Some(_), Some(_)) => {
                return Err(Error::input("clues number a tour, but regions take pieces: give one puzzle"));
            }
            (None, None) => {
                let Some(holes) = holes else { return Ok(board) };
                let message = format!("the holes are named as {}, but there is no map or puzzle", quote(holes));
                return Err(Error::input(message));
            }
        };
        let Some(board) = board else { return Ok(Some(drawn)) };
        board.require_squares("a puzzle")?;
        board.require_size_of(&drawn, "the puzzle")?;
        board.to_builder().holes(drawn.holes()).build().map(Some)
    }
}

/// Reads a FEN letter and its moves, such as `g=gQ`.
fn read_definition(definition: &str) -> Result<(char, Piece)> {
    let refusal = || {
        Error::input(format!("{} is not a definition: write a letter, = and a piece, as in g=gQ", quote(definition)))
    };
    let (letter, piece) = definition.split_once('=').ok_or_else(refusal)?;
    let letter = letter.trim().parse().map_err(|_| refusal())?;
    Ok((letter, piece.parse()?))
}
