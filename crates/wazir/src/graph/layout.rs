//! A drawing of a graph on a grid. It only suggests methods: whatever it suggests is tested.

use rustc_hash::FxHashMap;

use super::adjacency::NONE;
use super::partition::Partition;

/// A distinct point `[x, y]` for each vertex, within a frame of `size` that begins at `[0, 0]`.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// The width and the height of the frame.
    pub size: [u32; 2],
    /// The width and the height of the whole board, of which this may be a part. Edges may wrap round it.
    /// A box or a graph has [`NO_PERIOD`](Self::NO_PERIOD).
    pub period: [u32; 2],
    pub points: Vec<[u32; 2]>,
}

impl Layout {
    /// The period of points that are only places in a frame. No board is so large.
    pub const NO_PERIOD: [u32; 2] = [1 << 30; 2];

    /// Whether the points are where the vertices lie in a plane, so that near points are likely to be near vertices.
    pub fn is_plane(&self) -> bool {
        self.period != Self::NO_PERIOD
    }

    /// The drawing of the vertices `kept`, renumbered from 0, in the smallest frame.
    pub fn among(&self, kept: &[u32]) -> Self {
        let points = kept.iter().map(|&vertex| self.points[vertex as usize]);
        let low = [0, 1].map(|axis| points.clone().map(|point| point[axis]).min().unwrap_or(0));
        let points: Vec<[u32; 2]> = points.map(|[x, y]| [x - low[0], y - low[1]]).collect();
        let size = [0, 1].map(|axis| points.iter().map(|point| point[axis] + 1).max().unwrap_or(1));
        Self { size, points, ..*self }
    }

    /// The offset `[dx, dy]` from one vertex to another, modulo the period.
    pub fn step(&self, from: u32, to: u32) -> [u32; 2] {
        let from = self.points[from as usize];
        let to = self.points[to as usize];
        [0, 1].map(|axis| (to[axis] + self.period[axis] - from[axis]) % self.period[axis])
    }

    /// Whether vertices with the same `key` of their points are always in one class.
    pub fn follows(&self, partition: &Partition, key: impl Fn([u32; 2]) -> u32) -> bool {
        let mut classes = FxHashMap::default();
        let mut pairs = self.points.iter().zip(&partition.class_of);
        pairs.all(|(&point, &class)| *classes.entry(key(point)).or_insert(class) == class)
    }

    /// The image of each vertex under `map`, which takes points to points of the frame, unless one is no vertex.
    pub fn permutation(&self, map: impl Fn([u32; 2]) -> Option<[u32; 2]>) -> Option<Vec<u32>> {
        let vertex_at = self.vertices_by_cell();
        let image = |&point: &[u32; 2]| Some(vertex_at[self.cell(map(point)?)]).filter(|&vertex| vertex != NONE);
        self.points.iter().map(image).collect()
    }

    /// The index of `point` among the cells of the frame, row by row.
    pub(super) fn cell(&self, [x, y]: [u32; 2]) -> usize {
        y as usize * self.size[0] as usize + x as usize
    }

    /// For each [`cell`](Self::cell), the vertex that is drawn there, or [`NONE`].
    pub(super) fn vertices_by_cell(&self) -> Vec<u32> {
        let mut vertices = vec![NONE; self.area()];
        for (vertex, &point) in (0..).zip(&self.points) {
            vertices[self.cell(point)] = vertex;
        }
        vertices
    }

    /// The number of cells in the frame.
    pub fn area(&self) -> usize {
        self.size[0] as usize * self.size[1] as usize
    }
}
