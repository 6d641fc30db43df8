//! A board that is divided into named regions.

use std::fmt;
use std::str::FromStr;

use rustc_hash::FxHashMap;

use super::file::{self, PuzzleFile};
use crate::error::quote;
use crate::input::grid::Grid;
use crate::input::json;
use crate::input::number::number;
use crate::input::text::{Text, lines};
use crate::plural::counted;
use crate::{Board, Error, Result, Square};

/// The most stars in a region: a whole row of the largest square puzzle.
const MOST_STARS: u64 = 32;

/// A board that is divided into regions, each of which takes exactly one piece, or its number of [stars](Self::stars).
///
/// Its text is a drawn board with a letter, a number or a coloured square for each square's region, and `#` for a hole.
/// A line such as `2 stars` gives its stars, and so does a size line such as `10 10 2` for two or more.
///
/// ```
/// let regions: wazir::puzzles::Regions = "AAB\n#BB".parse()?;
/// assert_eq!(regions.to_string(), "A A B\n# B B");
/// assert_eq!((regions.iter().len(), regions.get("b1".parse()?)), (2, Some("B")));
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regions {
    board: Board,
    /// The name and the squares of each region. Both are in the order in which they are met from the top left.
    regions: Vec<(String, Vec<Square>)>,
    /// Where the region of each square is in `regions`.
    index_of: FxHashMap<Square, usize>,
    stars: Option<u64>,
    /// The third number of its size line. There a 1 asks only for one piece in each region.
    stars_of_size_line: Option<u64>,
    note: Option<String>,
}

impl Regions {
    /// `squares` come with the names of their regions, from the top left.
    pub(crate) fn new(board: Board, squares: impl IntoIterator<Item = (Square, String)>) -> Self {
        let mut regions: Vec<(String, Vec<Square>)> = Vec::new();
        let mut index_of = FxHashMap::default();
        for (square, name) in squares {
            let index = regions.iter().position(|(known, _)| *known == name).unwrap_or(regions.len());
            if index == regions.len() {
                regions.push((name, Vec::new()));
            }
            regions[index].1.push(square);
            index_of.insert(square, index);
        }
        Self { board, regions, index_of, stars: None, stars_of_size_line: None, note: None }
    }

    /// Reads a puzzle in which the characters of `holes`, if given, mark the holes.
    ///
    /// # Errors
    /// If the text is no drawn board, a cell names no region, or it states two numbers of stars.
    pub fn read(text: &str, holes: Option<&str>) -> Result<Self> {
        let text = &Text::new(text);
        let mut file = PuzzleFile::new(text, is_region, holes);
        file.is_read_apart = |line| stars_in_title(line).is_some();
        let read = file.read(|grid, further_numbers| interpret(&file, grid, further_numbers))?;
        let mut regions = Self { note: file.note_on(&read.titles), ..read.value };
        for line in lines(text.all()) {
            if let Some(stars) = stars_in_title(line) {
                regions = regions.with_stars(stars).map_err(|error| text.locate(error, line))?;
            }
        }
        match stars_in_json(text.all())? {
            Some(stars) => regions.with_stars(stars),
            None => Ok(regions),
        }
    }

    /// The same regions, with so many `stars` in each region, row and column.
    ///
    /// # Errors
    /// If that is 0 or past the limit, or the puzzle has another number.
    pub fn with_stars(self, stars: u64) -> Result<Self> {
        require_stars(stars)?;
        match self.stars.or(self.stars_of_size_line) {
            Some(own) if own != stars => {
                Err(Error::input(format!("the puzzle gives its number of stars as {own}, not {stars}")))
            }
            _ => Ok(Self { stars: Some(stars), ..self }),
        }
    }

    /// How many pieces each region, row and column takes. `None` if only each region takes one.
    pub fn stars(&self) -> Option<u64> {
        self.stars
    }

    /// The board that it is drawn on, with its holes.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The name and the squares of each region, in the order in which they are met from the top left.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &[Square])> {
        self.regions.iter().map(|(name, squares)| (name.as_str(), squares.as_slice()))
    }

    /// The name of the region that `square` is in.
    pub fn get(&self, square: Square) -> Option<&str> {
        self.index(square).map(|index| self.regions[index].0.as_str())
    }

    /// Which lines of its text were ignored as titles.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    /// Where the region of `square` comes in [`iter`](Self::iter).
    pub(crate) fn index(&self, square: Square) -> Option<usize> {
        self.index_of.get(&square).copied()
    }
}

/// Refuses a number of stars that no puzzle can have.
pub(crate) fn require_stars(stars: u64) -> Result<()> {
    if (1..=MOST_STARS).contains(&stars) {
        return Ok(());
    }
    Err(Error::input(format!("{stars} is not a number of stars: write one from 1 to {MOST_STARS}")))
}

/// The number of a line such as `2 stars`, which a spreadsheet may have given empty cells.
pub(crate) fn stars_in_title(line: &str) -> Option<u64> {
    let title = line.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c)).to_lowercase();
    let number = title.strip_suffix("stars").or_else(|| title.strip_suffix("star"))?;
    number.trim_end().parse().ok()
}

/// The member `stars`, if `text` is a JSON object that has one.
fn stars_in_json(text: &str) -> Result<Option<u64>> {
    let members = json::members(text.trim()).unwrap_or_default();
    let Some((_, value)) = members.iter().find(|(name, _)| name == "stars") else { return Ok(None) };
    let stars = value.trim_matches('"').parse();
    stars.map(Some).map_err(|_| Error::input(format!("the member \"stars\" is {}, which is no number", quote(value))))
}

/// Whether `cell` names a region: by a number, one or two letters, or a symbol such as a coloured square.
pub(in crate::input) fn is_region(cell: &str) -> bool {
    let is_symbol = |c: char| c >= '\u{2190}' && !c.is_numeric() && c != char::REPLACEMENT_CHARACTER;
    let mut characters = cell.chars();
    let is_name = match (characters.next(), characters.next(), characters.next()) {
        (Some(only), None, _) => only.is_alphabetic() || is_symbol(only),
        (Some(first), Some(second), None) => first.is_alphabetic() && second.is_alphabetic(),
        _ => false,
    };
    is_name || number(cell).is_some_and(|number| (0..1_000_000).contains(&number))
}

fn interpret<'a>(file: &PuzzleFile<'a>, grid: &mut Grid<'a>, further_numbers: &[&str]) -> Result<Regions> {
    let text = file.text;
    grid.drop_empty_rows();
    let stated = match *further_numbers {
        [] => None,
        [stars] => match stars.parse() {
            Ok(number @ 1..=MOST_STARS) => Some(number),
            _ => return Err(text.error(stars, &format!("is not a number of stars: write one from 1 to {MOST_STARS}"))),
        },
        [_, extra, ..] => return Err(text.error(extra, "follows the size and the number of stars: leave it out")),
    };
    let (board, cells) = file.squares(grid)?;
    match grid.first_stray() {
        Some(cell) if cell.is_empty() => {
            return Err(text.locate(Error::input("this cell is empty: write its region, or # for a hole"), cell));
        }
        Some(cell) => {
            let advice = "write a letter, a number or a coloured square, and name holes with --map-holes";
            return Err(text.error(cell, &format!("names no region: {advice}")));
        }
        None => {}
    }
    // `3` and `3.0` are one region.
    let name = |cell: &str| number(cell).map_or_else(|| cell.to_owned(), |number| number.to_string());
    let regions = Regions::new(board, cells.iter().map(|&(square, cell)| (square, name(cell))));

    // Only where the alphabet is used up is the case of a letter sure to be meant.
    let is_also_in_capitals = |cell: &&str| {
        let capitals = cell.to_uppercase();
        capitals != *cell && regions.iter().any(|(name, _)| name == capitals)
    };
    if regions.iter().len() <= 26
        && let Some(cell) = cells.iter().map(|&(_, cell)| cell).find(is_also_in_capitals)
    {
        return Err(text.error(cell, "is also there in capitals: write each region one way, and no two alike"));
    }
    Ok(Regions { stars: stated.filter(|&stars| stars > 1), stars_of_size_line: stated, ..regions })
}

impl FromStr for Regions {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text, None)
    }
}

impl fmt::Display for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(stars) = self.stars {
            writeln!(f, "{}", counted(stars, "star"))?;
        }
        file::write(f, &self.board, |square| self.get(square).unwrap_or_default().to_owned())
    }
}
