//! The names of a graph's vertices.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::spelling::push_number;

/// A distinct name for each vertex.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum VertexNames {
    /// `count` numbers in a row, from `first`.
    Numbers { first: u32, count: u32 },
    /// Any text.
    Listed(NameList),
}

impl VertexNames {
    /// The vertex called `name`.
    pub(super) fn find(&'static self, name: &str) -> Option<u32> {
        match self {
            Self::Numbers { first, count } => {
                let is_plain = name == "0" || !name.starts_with(['0', '+']);
                let vertex = name.parse::<u32>().ok()?.checked_sub(*first)?;
                (is_plain && vertex < *count).then_some(vertex)
            }
            Self::Listed(list) => {
                let vertices = list.vertices.get_or_init(|| list.names.iter().map(AsRef::as_ref).zip(0..).collect());
                vertices.get(name).copied()
            }
        }
    }

    /// Appends the name of `vertex` to `text`, or `?` if there is no such vertex.
    pub(super) fn write_to(&self, vertex: u32, text: &mut Vec<u8>) {
        match self {
            Self::Numbers { first, .. } => push_number(i64::from(*first) + i64::from(vertex), text),
            Self::Listed(list) => {
                let name = list.names.get(vertex as usize).map_or("?", AsRef::as_ref);
                text.extend_from_slice(name.as_bytes());
            }
        }
    }
}

/// Names in the order of their vertices.
#[derive(Debug)]
pub(crate) struct NameList {
    names: Vec<Box<str>>,
    /// The vertex of each name, made when a name is first read.
    vertices: OnceLock<FxHashMap<&'static str, u32>>,
}

impl<'a> FromIterator<&'a str> for NameList {
    fn from_iter<I: IntoIterator<Item = &'a str>>(names: I) -> Self {
        Self { names: names.into_iter().map(Box::from).collect(), vertices: OnceLock::new() }
    }
}

impl PartialEq for NameList {
    fn eq(&self, other: &Self) -> bool {
        self.names == other.names
    }
}

impl Eq for NameList {}

impl Hash for NameList {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.names.hash(state);
    }
}
