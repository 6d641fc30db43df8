//! One question of a batch, and the columns of a record that hold it.

use crate::error::quote;
use crate::input::header::{COLUMN, Header, ROW};
use crate::input::number::{number, read_amount, rounded_coordinate};
use crate::{Board, Error, Geometry, Notation, Result, Square};

/// What each line of a batch holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fields {
    /// A square: `c2`.
    Start,
    /// Two squares: `a1,h8`.
    StartAndTo,
    /// A square, rows and columns: `2b,3,2`.
    Shift,
}

impl Fields {
    /// Their names, in the order of a file without a header.
    pub const fn names(self) -> &'static [&'static str] {
        match self {
            Self::Start => &["start"],
            Self::StartAndTo => &["start", "to"],
            Self::Shift => &["start", "rows", "columns"],
        }
    }

    /// The columns of a file without a header.
    #[inline]
    pub(super) fn roles(self) -> &'static [Role] {
        match self {
            Self::Start => &[Role::Start],
            Self::StartAndTo => &[Role::Start, Role::To],
            Self::Shift => &[Role::Start, Role::Rows, Role::Columns],
        }
    }
}

/// One question of a batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case {
    /// Its first square.
    pub start: Square,
    /// Its second square, or a1 if it has none.
    pub to: Square,
    /// The rows of a shift, or 0.
    pub rows: i64,
    /// The columns of a shift, or 0.
    pub columns: i64,
    /// The notation of its first square.
    pub notation: Notation,
}

impl Case {
    /// 0, 1 or 2, for a first square that is written as `c2`, `2c` or `3,2`. The notations of one batch's cases differ
    /// in nothing else.
    #[doc(hidden)]
    #[inline(always)]
    pub fn style_index(&self) -> usize {
        self.notation.style as usize
    }

    #[inline(always)]
    pub(super) fn new(notation: Notation) -> Self {
        Self { start: Square::new(1, 1), to: Square::new(1, 1), rows: 0, columns: 0, notation }
    }
}

/// What a column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Role {
    Start,
    To,
    Rows,
    Columns,
    /// One of the two numbers of the start square, under a header that names `column` and `row`.
    Coordinate {
        /// Whether it comes first in a pair of the board's notation.
        is_first: bool,
    },
    /// A column that is ignored, such as a name.
    Other,
}

impl Role {
    /// The names that a header may give it.
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Start | Self::Coordinate { .. } => &["start", "startposition", "square", "cell", "from"],
            Self::To => &["to"],
            Self::Rows => &["rows"],
            Self::Columns => &["columns"],
            Self::Other => &[""],
        }
    }
}

/// Reads a [`Case`] from the fields of a record.
#[derive(Clone)]
pub(super) struct Columns<'a> {
    pub(super) board: &'a Board,
    pub(super) notation: Notation,
    pub(super) fields: Fields,
    /// What each column holds, from the left.
    pub(super) roles: Vec<Role>,
    pub(super) has_header: bool,
}

impl<'a> Columns<'a> {
    /// The columns of a file without a header.
    pub(super) fn new(board: &'a Board, notation: Notation, fields: Fields) -> Self {
        Self { board, notation, fields, roles: fields.roles().to_vec(), has_header: false }
    }

    /// The columns under `header`, if it names every field.
    pub(super) fn under(&self, header: &Header) -> Result<Option<Self>> {
        let mut roles = vec![Role::Other; header.names.len()];
        let mut repeated_name = None;
        for &role in self.fields.roles() {
            let mut found = header.find_all(role.names());
            if let Some(index) = found.next() {
                roles[index] = role;
            } else if let (Role::Start, Some((column, row))) = (role, coordinate_columns(header)) {
                let row_is_first = self.notation.puts_row_first();
                roles[column] = Role::Coordinate { is_first: !row_is_first };
                roles[row] = Role::Coordinate { is_first: row_is_first };
            } else {
                return Ok(None);
            }
            if found.next().is_some() {
                repeated_name.get_or_insert(role.names()[0]);
            }
        }
        match repeated_name {
            // With spaces, a name that comes twice is a sentence: "moves from each square".
            Some(_) if header.separator == b' ' => Ok(None),
            Some(name) => Err(Error::input(format!("the header has two columns for the {name}: rename one"))),
            None => Ok(Some(Self { roles, has_header: true, ..*self })),
        }
    }

    /// The same columns after one that numbers the rows.
    pub(super) fn numbered(&self) -> Self {
        Self { roles: [&[Role::Other], &self.roles[..]].concat(), ..*self }
    }

    /// Whether there are columns besides those of the question.
    pub(super) fn has_others(&self) -> bool {
        self.roles.contains(&Role::Other)
    }

    /// Whether `text` names a square of the board.
    pub(super) fn has_square(&self, text: &str) -> bool {
        self.notation.read(text, self.board).is_ok()
    }

    /// The question in the `fields` of `line`. The line and its `separator` serve only for messages.
    pub(super) fn read(&self, fields: &[&str], line: &str, separator: char) -> Result<Case> {
        // A spreadsheet pads its rows with empty cells. Under a header, those are columns like any other.
        let padding = if self.has_header { 0 } else { fields.iter().take_while(|field| field.is_empty()).count() };
        let fields = &fields[padding..];
        // A square takes two fields, as in `3,2`, only if the record has one to spare.
        let mut spare_fields = fields.len().saturating_sub(self.roles.len());
        let too_few = || self.wrong_count(line, "too few", separator);

        let mut case = Case::new(self.notation);
        let mut coordinates = [""; 2];
        let mut fields = fields.iter().copied();
        for &role in &self.roles {
            let text = fields.next().unwrap_or("");
            match role {
                Role::Other => {}
                _ if text.is_empty() && self.has_header => {
                    let name = role.names()[0];
                    return Err(Error::input(format!("{} has nothing in the column for the {name}", quote(line))));
                }
                _ if text.is_empty() => return Err(too_few()),
                Role::Rows => case.rows = read_amount(text, "rows")?,
                Role::Columns => case.columns = read_amount(text, "columns")?,
                Role::Coordinate { is_first } => coordinates[usize::from(!is_first)] = text,
                Role::Start | Role::To if !self.board.is_flat() => {
                    let mut name = text.replace("\"\"", "\"");
                    if let Geometry::Box(shape) = self.board.geometry()
                        && !self.notation.is_square(text)
                    {
                        // Each coordinate may be a field or a word of its own.
                        let more = if number(text).is_some() { shape.dimensions() - 1 } else { 0 };
                        spare_fields = spare_fields.checked_sub(more).ok_or_else(too_few)?;
                        name = text.split(' ').chain(fields.by_ref().take(more)).collect::<Vec<_>>().join(",");
                    }
                    self.set_square(&mut case, role, &name)?;
                }
                Role::Start | Role::To => {
                    let name = match text.split_once(' ') {
                        Some((first, second)) if self.is_coordinate(first) => square_name(first, second.trim()),
                        None if self.is_coordinate(text) => {
                            spare_fields = spare_fields.checked_sub(1).ok_or_else(too_few)?;
                            square_name(text, fields.next().unwrap_or(""))
                        }
                        _ => text.to_owned(),
                    };
                    self.set_square(&mut case, role, &name)?;
                }
            }
        }
        if !coordinates[0].is_empty() {
            self.set_square(&mut case, Role::Start, &square_name(coordinates[0], coordinates[1]))?;
        }
        if fields.all(str::is_empty) { Ok(case) } else { Err(self.wrong_count(line, "too many", separator)) }
    }

    /// Whether `text` is only the first half of a square: a number, or a letter that names no square of a map.
    fn is_coordinate(&self, text: &str) -> bool {
        let is_letter = matches!(text.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z']);
        number(text).is_some() || is_letter && !self.has_square(text)
    }

    /// Makes the square `name` the start of `case` or its goal, as `role` says.
    fn set_square(&self, case: &mut Case, role: Role, name: &str) -> Result<()> {
        let square = self.notation.read(name, self.board).map_err(|error| rounded_coordinate(name).unwrap_or(error))?;
        if role == Role::To {
            case.to = square;
        } else {
            case.start = square;
            case.notation = self.notation.like(name);
        }
        Ok(())
    }

    /// The error for a `line` with the wrong `amount` of fields, which shows a right one with the same separator.
    fn wrong_count(&self, line: &str, amount: &str, separator: char) -> Error {
        let advice = if self.has_header {
            format!(" for the header's {}", self.roles.len())
        } else {
            let separator = separator.to_string();
            let own = self.notation.write(Square::new(1, 1));
            let example: &[&str] = match self.fields {
                Fields::Start if !self.board.is_flat() => &[&own],
                Fields::StartAndTo if !self.board.is_flat() => &[&own, &own],
                Fields::Start => &["c2"],
                Fields::StartAndTo => &["c2", "d4"],
                Fields::Shift => &["c2", "3", "2"],
            };
            format!(": write {:?}, as in {:?}", self.fields.names().join(&separator), example.join(&separator))
        };
        Error::input(format!("{} has {amount} fields{advice}", quote(line)))
    }
}

/// The indices of the columns that `header` names `column` and `row`.
///
/// A line of words may have those in a sentence, so with spaces they must be the first two of at most four.
fn coordinate_columns(header: &Header) -> Option<(usize, usize)> {
    let column = header.find(COLUMN)?;
    let row = header.find(ROW)?;
    let may_be_sentence = header.separator == b' ' && (header.names.len() > 4 || column.max(row) >= 2);
    (!may_be_sentence).then_some((column, row))
}

/// The square of two numbers, as `3,2`, or of a letter and a number, as `c2`. A number such as `2.0` becomes `2`.
fn square_name(first: &str, second: &str) -> String {
    let plain = |text: &str| read_amount(text, "").map_or_else(|_| text.to_owned(), |number| number.to_string());
    let separator = if number(first).is_some() { "," } else { "" };
    format!("{}{separator}{}", plain(first), plain(second))
}
