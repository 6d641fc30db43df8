//! Names of cells that depend on the board, such as a box's `3,3,3` or a graph's own names.
//!
//! A [`Notation`](super::Notation) is one word that is copied freely and may outlive its board, so it cannot own
//! them. Each distinct [`Names`] is stored once until the program ends, and a notation holds its number.

use std::num::NonZeroU32;
use std::sync::{PoisonError, RwLock};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::digits::signed;
use super::spelling::push_number;
use super::vertex_names::VertexNames;
use crate::Square;
use crate::geometry::BoxShape;

/// What a name stands for when it has the right form, but the board has no such cell.
const OFF_THE_BOARD: Square = Square::new(0, 0);

/// How the cells of a board are named, where that is not by column and row.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum Names {
    /// A number for each axis, as in `3,3,3`.
    Box(BoxShape),
    /// The names of a graph's vertices.
    Vertices(VertexNames),
    /// The name of one cell, which is kept without its board.
    One(Square, String),
}

impl Names {
    /// The square that `text` names, which may be off the board. `text` has no surrounding spaces.
    /// `base` is 1 if coordinates count from 0, and else 0.
    pub(super) fn parse(&'static self, text: &[u8], base: i64) -> Option<Square> {
        match self {
            Self::Box(shape) => {
                let ([b'(', inner @ .., b')'] | [b'[', inner @ .., b']'] | inner) = text;
                let from_one = |number: &[u8]| Some(signed(number)? + base);
                let coordinates: Vec<i64> = inner.split(|&byte| byte == b',').map(from_one).collect::<Option<_>>()?;
                (coordinates.len() == shape.dimensions()).then(|| shape.square(&coordinates).unwrap_or(OFF_THE_BOARD))
            }
            Self::Vertices(names) => names.find(str::from_utf8(text).ok()?).map(Square::of_vertex),
            Self::One(square, name) => (name.as_bytes() == text).then_some(*square),
        }
    }

    /// Appends the name of `square` to `text`, as UTF-8.
    pub(super) fn write_to(&self, square: Square, base: i64, text: &mut Vec<u8>) {
        match self {
            Self::Box(shape) => {
                for (axis, place) in shape.point_of(square)[..shape.dimensions()].iter().enumerate() {
                    if axis > 0 {
                        text.push(b',');
                    }
                    push_number(place + 1 - base, text);
                }
            }
            Self::Vertices(names) => names.write_to(square.vertex(), text),
            Self::One(known, name) => text.extend_from_slice(if *known == square { name.as_bytes() } else { b"?" }),
        }
    }

    /// Stores these names, unless equal ones are stored already.
    pub(crate) fn store(self) -> NamesId {
        let mut store = STORE.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(&id) = store.ids.get(&self) {
            return id;
        }
        let names: &'static Self = Box::leak(Box::new(self));
        let id = NamesId(NonZeroU32::MIN.saturating_add(store.all.len() as u32));
        store.all.push(names);
        store.ids.insert(names, id);
        id
    }
}

/// The number of some stored [`Names`], from 1. Equal names have the same number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NamesId(pub(super) NonZeroU32);

impl NamesId {
    pub(crate) fn get(self) -> &'static Names {
        STORE.read().unwrap_or_else(PoisonError::into_inner).all[self.0.get() as usize - 1]
    }
}

struct Store {
    all: Vec<&'static Names>,
    ids: FxHashMap<&'static Names, NamesId>,
}

static STORE: RwLock<Store> = RwLock::new(Store { all: Vec::new(), ids: FxHashMap::with_hasher(FxBuildHasher) });
