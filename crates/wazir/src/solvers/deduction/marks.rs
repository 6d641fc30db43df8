//! What a kind of puzzle must tell, to be solved by deduction.

/// Something that every answer settles by exactly one choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    /// This place along a path needs a vertex.
    Place(u32),
    /// This vertex needs a place along a path.
    Vertex(u32),
    /// This class needs a vertex.
    Class(u32),
    /// The line through this vertex, in this family of lines, needs a vertex.
    Line { family: u32, through: u32 },
}

/// A vertex, with its place along a path or with its class.
pub(crate) type Choice = (u32, u32);

/// A medium deduction.
#[derive(Clone, Debug)]
pub(crate) enum Elimination {
    /// `vertex` loses these `places`, at which the path would have to leave it the way it came.
    DeadEnd { vertex: u32, places: Vec<u32> },
    /// The path can pass `vertex` only between its two `neighbours`, so their places are next to its own.
    Corridor { vertex: u32, neighbours: [u32; 2] },
    /// Each of the `lost` vertices conflicts with the `chosen` one.
    Conflict { chosen: u32, lost: Vec<u32> },
    /// `need` has all its stars, so its other vertices are `lost`.
    Full { need: Need, lost: Vec<u32> },
    /// To take any of the `lost` vertices would leave `need` no choice, or too little room for its stars.
    Blocking { need: Need, lost: Vec<u32> },
    /// The choices of the `inner` needs lie in as many `outer` ones, whose other vertices are `lost`.
    Group { inner: Vec<Need>, outer: Vec<Need>, lost: Vec<u32> },
}

impl Elimination {
    /// The vertices that it rules out altogether. A path visits every vertex, so its deductions have none.
    pub fn lost(&self) -> &[u32] {
        match self {
            Self::DeadEnd { .. } | Self::Corridor { .. } => &[],
            Self::Conflict { lost, .. }
            | Self::Full { lost, .. }
            | Self::Blocking { lost, .. }
            | Self::Group { lost, .. } => lost,
        }
    }
}

/// A puzzle that is partly solved, with the choices that are left.
pub(crate) trait PencilMarks: Clone {
    /// Rubs out the choices that plainly do not fit. It is called after any changes, before needs are looked at.
    fn tidy(&mut self) {}

    /// The needs that are not settled and have at most `most` choices, which is 1 or 2.
    fn scarce(&self, most: u32) -> Vec<Need>;

    /// The choices that `need` has left. A settled need has the one that was taken.
    fn choices(&self, need: Need) -> Vec<Choice>;

    /// Writes `choice` in. To take it again changes nothing.
    fn take(&mut self, choice: Choice);

    /// How many choices are still to be taken.
    fn left(&self) -> usize;

    /// How many spots there are at which to look for a medium deduction.
    fn spots(&self) -> usize;

    /// Makes a medium deduction at `spot`, if one rules anything out.
    fn eliminate(&mut self, spot: usize) -> Option<Elimination>;
}
