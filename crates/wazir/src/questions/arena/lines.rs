//! A rider's lines. The vertices of a free stretch of a line all reach each other, so they are kept as a clique, in
//! space that grows with the vertices and not with the length of the rides.

use crate::budget::Meter;
use crate::graph::Partition;
use crate::graph::bits::{Bits, Wide};
use crate::{Budget, Result};

/// What one leap along a line comes to.
pub(crate) enum Landing<L> {
    /// The line has ended.
    Blocked,
    /// The line ends on this vertex, which holds a piece to capture.
    Capture(u32),
    /// The line goes on from this vertex by this leap, which past a twisted seam is the mirror image of the last.
    Free(u32, L),
}

/// Follows every line, and calls `visit` with the vertices of each free stretch of it.
///
/// Each of the `directions` is a leap and its opposite. The vertices are those below `len` that are `free`, and
/// `leap_from(vertex, leap)` makes one leap. No two vertices may lead to one, so that each line is a path or a loop.
pub(crate) fn follow<L: Copy + PartialEq>(
    len: usize,
    directions: &[[L; 2]],
    free: impl Fn(u32) -> bool,
    leap_from: impl Fn(u32, L) -> Landing<L>,
    budget: &Budget,
    mut visit: impl FnMut(&[u32]),
) -> Result<()> {
    let mut meter = Meter::new(budget)?;
    // For each direction, the vertices whose stretch has been followed.
    let mut passed = vec![Wide::empty(len); directions.len()];
    let mut stretch = Vec::new();
    for (direction, leaps) in directions.iter().enumerate() {
        for start in 0..len as u32 {
            if passed[direction].has(start) || !free(start) {
                continue;
            }
            passed[direction].insert(start);
            stretch.clear();
            stretch.push(start);
            for &first_leap in leaps.iter().rev() {
                // Vertices in the order of the line are often in the order of their numbers, which spares a sort.
                stretch.reverse();
                let mut landing = leap_from(start, first_leap);
                while let Landing::Free(vertex, leap) = landing {
                    let has_turned = leap != first_leap;
                    let turned = has_turned.then(|| directions.iter().position(|leaps| leaps.contains(&leap)));
                    let passed = &mut passed[turned.flatten().unwrap_or(direction)];
                    if passed.has(vertex) {
                        break;
                    }
                    passed.insert(vertex);
                    stretch.push(vertex);
                    meter.step(1, 0, budget)?;
                    landing = leap_from(vertex, leap);
                }
                if let Landing::Capture(vertex) = landing {
                    stretch.push(vertex);
                }
            }
            meter.done(stretch.len() as u64);
            meter.step(1, 0, budget)?;
            visit(&stretch);
        }
    }
    Ok(())
}

/// The partition of the vertices below `len` into the lines along a leap and its opposite, which are `leaps`.
/// `leap_from(vertex, leap)` is the vertex to which a leap leads.
pub(crate) fn family<L: Copy + PartialEq>(
    len: usize,
    leaps: [L; 2],
    leap_from: impl Fn(u32, L) -> Option<u32>,
    budget: &Budget,
) -> Result<Partition> {
    let land = |vertex, leap| leap_from(vertex, leap).map_or(Landing::Blocked, |next| Landing::Free(next, leap));
    let mut line_of = vec![0; len];
    let mut lines = 0;
    let label = |line: &[u32]| {
        for &vertex in line {
            line_of[vertex as usize] = lines;
        }
        lines += 1;
    };
    follow(len, &[leaps], |_| true, land, budget, label)?;
    Ok(Partition::new(line_of))
}
