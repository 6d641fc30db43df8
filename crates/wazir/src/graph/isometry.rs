//! The turns and flips of a box of up to eight dimensions, which are the signed permutations of its axes.
//!
//! A rectangle is a box of two dimensions. The turns and flips of hexagons permute their three cube coordinates.

/// The most axes that an isometry moves.
pub(crate) const AXES: usize = 8;

/// A turn or a flip. It permutes the axes, and then reverses some of them.
///
/// The order of isometries decides which subgroups are counted, so stored work folders depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Isometry {
    /// For each axis, the one whose coordinate it takes.
    sources: [u8; AXES],
    /// Bit `axis` is set if that axis is then reversed.
    reversed: u8,
}

impl Isometry {
    pub const IDENTITY: Self = Self::new(&[], 0);
    /// Reverses x.
    pub const MIRROR: Self = Self::new(&[], 0b01);
    /// Reverses y.
    pub const FLIP: Self = Self::new(&[], 0b10);
    pub const HALF_TURN: Self = Self::new(&[], 0b11);
    /// Swaps x and y.
    pub const DIAGONAL: Self = Self::new(&[1, 0], 0);
    pub const QUARTER_TURN: Self = Self::new(&[1, 0], 0b01);

    /// Axis `i` takes the coordinate of axis `sources[i]`, and is then reversed if `reversed` has bit `i`. The axes
    /// after `sources` keep their own coordinates.
    pub const fn new(sources: &[u8], reversed: u8) -> Self {
        let mut all = [0, 1, 2, 3, 4, 5, 6, 7];
        all.split_at_mut(sources.len()).0.copy_from_slice(sources);
        Self { sources: all, reversed }
    }

    /// The eight isometries of a square, in ascending order. The first four do not swap the axes.
    pub fn of_square() -> impl Iterator<Item = Self> + Clone {
        [[0, 1], [1, 0]].into_iter().flat_map(|sources| (0..4).map(move |reversed| Self::new(&sources, reversed)))
    }

    /// The isometries of a box with these `sides`, which exchange only axes of equal length.
    pub fn of_box(sides: &[u32]) -> Vec<Self> {
        let mut permutations: Vec<Vec<u8>> = vec![Vec::new()];
        for side in sides {
            let mut longer = Vec::new();
            for sources in &permutations {
                let fits = |source: &u8| sides[usize::from(*source)] == *side && !sources.contains(source);
                longer.extend((0..sides.len() as u8).filter(fits).map(|source| [sources, &[source][..]].concat()));
            }
            permutations = longer;
        }
        let every_axis = u8::MAX >> (AXES - sides.len());
        let with_reversals = |sources| (0..=every_axis).map(move |reversed| Self::new(sources, reversed));
        permutations.iter().map(Vec::as_slice).flat_map(with_reversals).collect()
    }

    /// The coordinates of `point`, permuted as the axes are. The isometry must move only the first `N` axes.
    #[inline]
    pub fn axes<const N: usize>(self, point: [u32; N]) -> [u32; N] {
        std::array::from_fn(|axis| point[usize::from(self.sources[axis])])
    }

    /// Where `point` goes in a box that has `size` after the isometry.
    #[inline]
    pub fn apply<const N: usize>(self, point: [u32; N], size: [u32; N]) -> [u32; N] {
        let point = self.axes(point);
        std::array::from_fn(|axis| if self.reverses(axis) { size[axis] - 1 - point[axis] } else { point[axis] })
    }

    #[inline]
    fn reverses(self, axis: usize) -> bool {
        self.reversed >> axis & 1 == 1
    }

    /// The composition: this isometry, followed by `next`.
    pub fn then(self, next: Self) -> Self {
        let mut both = next;
        for axis in 0..AXES {
            let between = usize::from(next.sources[axis]);
            both.sources[axis] = self.sources[between];
            both.reversed ^= u8::from(self.reverses(between)) << axis;
        }
        both
    }

    pub fn inverse(self) -> Self {
        let mut inverse = Self::IDENTITY;
        for (axis, &source) in self.sources.iter().enumerate() {
            inverse.sources[usize::from(source)] = axis as u8;
            inverse.reversed |= u8::from(self.reverses(axis)) << source;
        }
        inverse
    }

    /// The conjugate `by⁻¹ · self · by`: the same turn or flip, about the axis to which `by` takes this one's.
    pub fn conjugate(self, by: Self) -> Self {
        by.inverse().then(self).then(by)
    }
}
