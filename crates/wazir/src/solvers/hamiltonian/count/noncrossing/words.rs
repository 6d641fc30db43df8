//! The words that say how the ends of the frontier are joined, their ranks, and the ways in which a step changes them.

use std::sync::OnceLock;

/// What the path from one end leads to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Symbol {
    /// A later end: the matching `Close`.
    Open,
    /// An earlier end: the matching `Open`.
    Close,
    /// A terminal.
    Tail,
}

type Word = Vec<Symbol>;

/// A change to a word at some position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edit {
    /// A new path puts its two ends there.
    InsertPair,
    /// A new path from a terminal puts its end there.
    InsertTail,
    /// The end there is joined to the next one.
    Join,
    /// The path that ends there gets a terminal.
    Terminate,
}

impl Edit {
    /// The number of variants.
    const KINDS: usize = 4;

    /// The length and the number of tails that a word has after the edit.
    fn shape_after(self, len: usize, tails: usize) -> (usize, usize) {
        match self {
            Self::InsertPair => (len + 2, tails),
            Self::InsertTail => (len + 1, tails + 1),
            Self::Join => (len - 2, tails),
            Self::Terminate => (len - 1, tails + 1),
        }
    }

    /// The `word` after the edit at `position`, unless the edit completes a loop or a route.
    fn apply(self, word: &[Symbol], position: usize) -> Option<Word> {
        let mut edited = word.to_vec();
        match self {
            Self::InsertPair => drop(edited.splice(position..position, [Symbol::Open, Symbol::Close])),
            Self::InsertTail => edited.insert(position, Symbol::Tail),
            Self::Join => {
                match (partner(word, position), partner(word, position + 1)) {
                    (None, None) => return None,
                    (Some(far), _) if far == position + 1 => return None,
                    (Some(far), None) | (None, Some(far)) => edited[far] = Symbol::Tail,
                    (Some(one), Some(other)) => {
                        edited[one.min(other)] = Symbol::Open;
                        edited[one.max(other)] = Symbol::Close;
                    }
                }
                edited.drain(position..position + 2);
            }
            Self::Terminate => {
                edited[partner(word, position)?] = Symbol::Tail;
                edited.remove(position);
            }
        }
        Some(edited)
    }
}

/// The position of the bracket that matches the one at `position`. A tail has none.
fn partner(word: &[Symbol], position: usize) -> Option<usize> {
    let mut depth = 0;
    let is_balanced = |&index: &usize| {
        depth += i32::from(word[index] == Symbol::Open) - i32::from(word[index] == Symbol::Close);
        depth == 0
    };
    match word[position] {
        Symbol::Open => (position..word.len()).find(is_balanced),
        Symbol::Close => (0..=position).rev().find(is_balanced),
        Symbol::Tail => None,
    }
}

/// The rank of a word before an edit, and its rank after.
pub(super) struct Ranks {
    pub before: u32,
    pub after: u32,
}

/// For 0, 1 and 2 tails: how many of them may lie inside a pair of brackets. The tail of a terminal on the rim of the
/// graph never does, which leaves far fewer words.
pub(super) type Enclosed = [usize; 3];

/// All the words, by their length and their number of tails. Each table is made when it is first needed.
pub(super) struct Dictionary {
    enclosed: Enclosed,
    /// At `[length][tails]`.
    sections: Vec<[Section; 3]>,
}

/// The words with one length and one number of tails.
struct Section {
    /// In ascending order. The index of a word is its *rank*.
    words: OnceLock<Vec<Word>>,
    /// At `[position][edit]`.
    edits: Vec<[OnceLock<Vec<Ranks>>; Edit::KINDS]>,
}

impl Dictionary {
    /// The dictionary of the words with up to `longest` symbols.
    pub fn new(longest: usize, enclosed: Enclosed) -> Self {
        let section = |len| Section { words: OnceLock::new(), edits: (0..=len).map(|_| Default::default()).collect() };
        Self { enclosed, sections: (0..=longest).map(|len| std::array::from_fn(|_| section(len))).collect() }
    }

    /// The most memory that the tables take for one word of `len` symbols.
    pub fn bytes_per_word(len: usize) -> usize {
        2 * size_of::<Word>() + len + Edit::KINDS * (len + 1) * size_of::<Ranks>()
    }

    /// The number of words with `len` symbols, of which `tails` are tails.
    pub fn count(&self, len: usize, tails: usize) -> usize {
        self.words(len, tails).len()
    }

    /// What `edit` at `position` does to each of those words, except where it completes a loop or a route.
    pub fn ranks(&self, len: usize, tails: usize, edit: Edit, position: usize) -> &[Ranks] {
        self.sections[len][tails].edits[position][edit as usize].get_or_init(|| {
            let (len_after, tails_after) = edit.shape_after(len, tails);
            let words = self.words(len, tails);
            let words_after = self.words(len_after, tails_after);
            let mut ranks = Vec::with_capacity(words.len());
            for (before, word) in (0..).zip(words) {
                // A word that would enclose the tail of a terminal on the rim stands for no route, so it is left out.
                if let Some(edited) = edit.apply(word, position)
                    && let Ok(after) = words_after.binary_search(&edited)
                {
                    ranks.push(Ranks { before, after: after as u32 });
                }
            }
            ranks
        })
    }

    fn words(&self, len: usize, tails: usize) -> &[Word] {
        self.sections[len][tails].words.get_or_init(|| {
            let mut words = Vec::new();
            let rest = Rest { len, depth: 0, tails, enclosed: self.enclosed[tails] };
            complete(&mut Vec::new(), rest, &mut words);
            words
        })
    }
}

/// What the rest of a word must hold.
#[derive(Clone, Copy)]
struct Rest {
    len: usize,
    /// The brackets that it must close.
    depth: usize,
    tails: usize,
    /// The most of its tails that may lie inside brackets.
    enclosed: usize,
}

/// Appends to `words` each way to complete `prefix`, in ascending order.
fn complete(prefix: &mut Word, rest: Rest, words: &mut Vec<Word>) {
    if rest.len < rest.depth + rest.tails {
        return;
    }
    if rest.len == 0 {
        words.push(prefix.clone());
        return;
    }
    let mut go_on = |symbol, after: Rest| {
        prefix.push(symbol);
        complete(prefix, Rest { len: rest.len - 1, ..after }, words);
        prefix.pop();
    };
    go_on(Symbol::Open, Rest { depth: rest.depth + 1, ..rest });
    if rest.depth > 0 {
        go_on(Symbol::Close, Rest { depth: rest.depth - 1, ..rest });
    }
    if rest.tails > 0
        && let Some(enclosed) = rest.enclosed.checked_sub(usize::from(rest.depth > 0))
    {
        go_on(Symbol::Tail, Rest { tails: rest.tails - 1, enclosed, ..rest });
    }
}

/// At least [`Dictionary::count`], and close to it, without listing the words.
///
/// Each tail that may be `enclosed` can stand anywhere. Each other tail is like a bracket whose partner lies beyond
/// the word, so the rest are counted by a Catalan number.
pub(super) fn estimated_count(len: usize, tails: usize, enclosed: usize) -> f64 {
    if len < tails || !(len - tails).is_multiple_of(2) {
        return 0.0;
    }
    let places: f64 = (0..enclosed).map(|placed| (len - placed) as f64 / (placed + 1) as f64).product();
    let pairs = (len + tails) / 2 - enclosed;
    let catalan: f64 = (0..pairs).map(|n| (4 * n + 2) as f64 / (n + 2) as f64).product();
    places * catalan
}
