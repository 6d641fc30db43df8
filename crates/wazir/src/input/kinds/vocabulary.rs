//! The labels that an answer may use, and what each stands for.

use crate::Piece;
use crate::input::number::number;

/// The symbols of the chessmen, white and then black, and their letters.
pub(super) const SYMBOLS: &str = "♔♕♖♗♘♙♚♛♜♝♞♟";
const SYMBOL_LETTERS: [&str; 12] = ["K", "Q", "R", "B", "N", "P", "k", "q", "r", "b", "n", "p"];

/// The labels that an answer may use.
pub(crate) enum Vocabulary {
    /// The name and the mark of each kind. A label is read as the index of its kind.
    Kinds(Vec<(String, String)>),
    /// Any number, which is read as itself.
    Numbers,
}

impl Vocabulary {
    /// What `label` stands for. Its case counts only where that tells two kinds apart.
    pub(super) fn find(&self, label: &str) -> Option<u32> {
        let Self::Kinds(kinds) = self else { return number(label)?.try_into().ok() };
        let symbol = SYMBOLS.chars().position(|symbol| label.parse() == Ok(symbol));
        let label = symbol.map_or(label, |index| SYMBOL_LETTERS[index]);
        let only = |fits: &dyn Fn(&str, &str) -> bool| {
            let mut fitting = (0..).zip(kinds).filter(|(_, (name, mark))| fits(name, mark));
            let (index, _) = fitting.next()?;
            fitting.next().is_none().then_some(index)
        };
        let singular = label.strip_suffix('s').unwrap_or(label);
        only(&|name, _| name == label)
            .or_else(|| only(&|_, mark| mark == label))
            .or_else(|| only(&|name, mark| name.eq_ignore_ascii_case(singular) || mark.eq_ignore_ascii_case(label)))
            .or_else(|| {
                // A piece has many spellings, such as `fR` for the lance. One letter is only ever a mark.
                let piece: Piece = label.parse().ok().filter(|_| label.len() > 1)?;
                only(&|name, _| name == piece.to_string())
            })
    }

    /// What a cell of a drawn board stands for. A piece whose name is one letter is still drawn by its mark.
    pub(super) fn find_mark(&self, cell: &str) -> Option<u32> {
        let Self::Kinds(kinds) = self else { return self.find(cell) };
        (0..).zip(kinds).find(|(_, (_, mark))| mark == cell).map(|(index, _)| index).or_else(|| self.find(cell))
    }

    /// The words that follow an unknown label in a message.
    pub(super) fn refusal(&self) -> String {
        let Self::Kinds(kinds) = self else { return "is not a colour: write its number".to_owned() };
        let known: Vec<String> = kinds.iter().map(|(name, mark)| format!("{name} ({mark})")).collect();
        format!("is none of the kinds that are asked for: {}", known.join(", "))
    }

    pub(super) fn example(&self) -> String {
        match self {
            Self::Kinds(kinds) => format!("{}: a1 c2", kinds.first().map_or("king", |(name, _)| name)),
            Self::Numbers => "1: a1 c2; 2: b1".to_owned(),
        }
    }
}
