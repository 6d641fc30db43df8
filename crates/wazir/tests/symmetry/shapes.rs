//! Rectangles, hexagons and boxes with their turns and flips, worked out apart from the library's.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use wazir::{Board, Geometry, Square, Symmetry, Wrap};

/// Where an isometry takes each cell of a board.
pub type Isometry = BTreeMap<Square, Square>;

/// Every symmetry that has a name.
pub const SYMMETRIES: [Symmetry; 7] = [
    Symmetry::Mirror,
    Symmetry::Flip,
    Symmetry::HalfTurn,
    Symmetry::Diagonal,
    Symmetry::QuarterTurn,
    Symmetry::ThirdTurn,
    Symmetry::SixthTurn,
];

/// A board with no holes or wrap, of a random small size.
pub type RandomBoard = fn(&mut Rng) -> Board;

pub fn rectangle(random: &mut Rng) -> Board {
    let columns = random.i64(1..=6);
    Board::new(columns, if random.bool() { columns } else { random.i64(1..=6) }).unwrap()
}

/// A hexagon, a triangle or a rhombus, anywhere in a larger frame.
pub fn hexagons(random: &mut Rng) -> Board {
    let side = random.i64(2..=4);
    let is_inside: &dyn Fn(i64, i64) -> bool = match random.u8(..6) {
        0 => &|x, y| x < side && y < side,
        1 | 2 => &|x, y| x <= y && y < side + 2,
        _ => &|x, y| x.max(y) < 2 * side - 1 && (x - y).abs() < side,
    };
    let left = random.i64(1..=2);
    let bottom = random.i64(1..=2);
    let is_hole = |square: &Square| {
        let x = square.column() - left;
        let y = square.row() - bottom;
        x < 0 || y < 0 || !is_inside(x, y)
    };
    let holes = cells(&Board::new(8, 8).unwrap()).into_iter().filter(is_hole);
    Board::builder(8, 8).hexagons().holes(holes).build().unwrap()
}

pub fn cuboid(random: &mut Rng) -> Board {
    let sides: [&[i64]; 9] =
        [&[2, 2, 2], &[3, 2, 2], &[2, 3, 2], &[2, 3, 3], &[3, 3, 3], &[3, 3, 3], &[4, 4, 4], &[2, 2, 2, 2], &[1, 3, 3]];
    Board::new_box(random.choice(sides).unwrap()).unwrap()
}

/// The cells of `board`, in ascending order.
pub fn cells(board: &Board) -> Vec<Square> {
    let (columns, rows) = board.size().unwrap();
    let frame = (1..=columns).flat_map(|column| (1..=rows).map(move |row| Square::new(column, row)));
    frame.filter(|&square| board.contains(square)).collect()
}

/// `board` with holes, so that it has at most `most` cells, and perhaps a wrap. The holes are kept by some of its
/// isometries, so that it mostly has symmetries. `None` if no cell is left.
pub fn thinned(random: &mut Rng, board: &Board, most: usize) -> Option<Board> {
    let all = isometries(board);
    let generators: Vec<&Isometry> = (0..random.usize(..5)).map(|_| random.choice(&all).unwrap()).collect();
    let mut left = cells(board);
    let mut holes: Vec<Square> = board.holes().collect();
    while left.len() > most || !left.is_empty() && random.u8(..4) == 0 {
        let mut orbit = vec![*random.choice(&left).unwrap()];
        while let Some(hole) = orbit.pop() {
            if let Ok(index) = left.binary_search(&hole) {
                holes.push(left.remove(index));
                orbit.extend(generators.iter().map(|isometry| isometry[&hole]));
            }
        }
    }
    let wraps = match board.geometry() {
        Geometry::Squares => Wrap::ALL,
        Geometry::Box(_) => &[Wrap::Torus],
        _ => &[Wrap::None],
    };
    let wrap = if random.u8(..3) > 0 { Wrap::None } else { *random.choice(wraps).unwrap() };
    board.to_builder().wrap(wrap).holes(holes).build().ok().filter(|_| !left.is_empty())
}

/// The turns and flips that keep the cells of `board`, the identity first.
pub fn isometries(board: &Board) -> Vec<Isometry> {
    if board.has_hexagons() {
        let turns_and_flips = (0..6).flat_map(|turns| [(turns, false), (turns, true)]);
        return turns_and_flips.filter_map(|(turns, mirrors)| of_hexagons(board, turns, mirrors)).collect();
    }
    let axes = sides(board).len();
    let mut orders = vec![Vec::new()];
    for axis in 0..axes {
        let inserted = |order: &Vec<usize>, place: usize| [&order[..place], &[axis], &order[place..]].concat();
        orders = orders.iter().flat_map(|order| (0..=axis).rev().map(move |place| inserted(order, place))).collect();
    }
    orders.iter().flat_map(|order| (0..1 << axes).filter_map(move |reversed| of_box(board, order, reversed))).collect()
}

/// What `symmetry` does to the cells of `board`, unless it does not keep them or has no meaning there.
pub fn named(board: &Board, symmetry: Symmetry) -> Option<Isometry> {
    if board.has_hexagons() {
        return match symmetry {
            Symmetry::SixthTurn => of_hexagons(board, 1, false),
            Symmetry::ThirdTurn => of_hexagons(board, 2, false),
            Symmetry::HalfTurn => of_hexagons(board, 3, false),
            Symmetry::Mirror => of_hexagons(board, 0, true),
            Symmetry::Flip => of_hexagons(board, 3, true),
            Symmetry::Diagonal => of_hexagons(board, 4, true).inspect(|diagonal| {
                let stays_in_line =
                    |(from, to): (&Square, &Square)| from.column() + from.row() == to.column() + to.row();
                assert!(diagonal.iter().all(stays_in_line));
            }),
            _ => None,
        };
    }
    // The last two axes are the column and the row.
    let column = sides(board).len() - 2;
    let (swaps, reversed) = match symmetry {
        Symmetry::Mirror => (false, 0b01),
        Symmetry::Flip => (false, 0b10),
        Symmetry::HalfTurn => (false, 0b11),
        Symmetry::Diagonal => (true, 0b00),
        Symmetry::QuarterTurn => (true, 0b01),
        _ => return None,
    };
    let mut order = Vec::from_iter(0..column + 2);
    if swaps {
        order.swap(column, column + 1);
    }
    of_box(board, &order, reversed << column)
}

fn sides(board: &Board) -> Vec<i64> {
    match board.geometry() {
        Geometry::Box(shape) => shape.sides().iter().map(|&side| side.into()).collect(),
        _ => <[i64; 2]>::from(board.size().unwrap()).to_vec(),
    }
}

/// The isometry of a rectangle or a box that puts the axes in this `order`, and then turns round those that have
/// their bit in `reversed`.
fn of_box(board: &Board, order: &[usize], reversed: u32) -> Option<Isometry> {
    let sides = sides(board);
    if order.iter().zip(&sides).any(|(&axis, &side)| sides[axis] != side) {
        return None;
    }
    let moved = |coordinates: &[i64]| -> Vec<i64> {
        let along = |axis: usize| {
            let coordinate = coordinates[order[axis]];
            if reversed >> axis & 1 == 0 { coordinate } else { sides[axis] + 1 - coordinate }
        };
        (0..sides.len()).map(along).collect()
    };
    let image = |cell: Square| match board.geometry() {
        Geometry::Box(shape) => shape.square(&moved(&shape.coordinates(cell))).unwrap(),
        _ => {
            let image = moved(&[cell.column(), cell.row()]);
            Square::new(image[0], image[1])
        }
    };
    cells(board).into_iter().map(|cell| Some((cell, image(cell))).filter(|&(_, to)| board.contains(to))).collect()
}

/// The isometry that swaps left and right if it `mirrors`, makes so many `turns` of 60 degrees anticlockwise, and
/// slides the cells back onto the board.
fn of_hexagons(board: &Board, turns: usize, mirrors: bool) -> Option<Isometry> {
    let moved = |cell: &Square| {
        let mut point = [cell.column(), cell.row()];
        if mirrors {
            point = [-point[0], point[1] - point[0]];
        }
        for _ in 0..turns {
            point = [point[0] - point[1], point[0]];
        }
        point
    };
    let cells = cells(board);
    let [least_x, least_y] = cells.iter().map(moved).min()?;
    let slid = |[x, y]: [i64; 2]| Square::new(x - least_x + cells[0].column(), y - least_y + cells[0].row());
    let isometry: Isometry = cells.iter().map(|cell| (*cell, slid(moved(cell)))).collect();
    BTreeSet::from_iter(isometry.values()).into_iter().eq(&cells).then_some(isometry)
}
