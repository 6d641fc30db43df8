//! Ferrers boards: two families of lines that nest, as those of rooks and bishops do.

use crate::graph::{Partition, Relation};
use crate::sorting::StableSort;

/// A Ferrers board: each row crosses every column that a shorter row does.
pub(crate) struct FerrersBoard {
    /// How many columns each row crosses, from the shortest.
    pub rows: Vec<usize>,
    /// The number of vertices at each crossing. It is 2 for a bishop on an even torus, and usually 1.
    pub depth: usize,
}

impl FerrersBoard {
    /// The connected parts of a relation, if all are Ferrers boards.
    pub fn parts(relation: &Relation) -> Option<Vec<Self>> {
        let (rows, columns) = relation.as_grid()?;
        let mut crossed = vec![None; columns.len()];
        relation.components().classes.lists().map(|part| Self::new(part, rows, columns, &mut crossed)).collect()
    }

    /// The connected `part` as a Ferrers board, if it is one. `crossed` is scratch space that holds, for each
    /// column, the last row that has crossed it.
    fn new(part: &[u32], rows: &Partition, columns: &Partition, crossed: &mut [Option<usize>]) -> Option<Self> {
        let column = |&vertex: &u32| columns.class_of[vertex as usize] as usize;
        let firsts = part.iter().filter(|&&vertex| rows.through(vertex)[0] == vertex);
        let mut lines: Vec<&[u32]> = firsts.map(|&vertex| rows.through(vertex)).collect();
        lines.stable_sort_by_key(|line| line.len());
        let depth = lines[0].iter().filter(|vertex| column(vertex) == column(&lines[0][0])).count();
        for (row, line) in lines.iter().enumerate() {
            let mut met: Vec<usize> = line.iter().map(column).collect();
            met.sort_unstable();
            for crossing in met.chunk_by(usize::eq) {
                // A column must be crossed by every row from its first on.
                let previous = crossed[crossing[0]].replace(row);
                let has_gap = previous.is_some_and(|previous| previous + 1 != row);
                if crossing.len() != depth || has_gap {
                    return None;
                }
            }
        }
        let nested = part.iter().all(|vertex| crossed[column(vertex)] == Some(lines.len() - 1));
        nested.then(|| Self { rows: lines.iter().map(|line| line.len() / depth).collect(), depth })
    }
}
