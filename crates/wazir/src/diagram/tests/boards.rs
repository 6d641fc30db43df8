//! Hexagons, boxes and graphs.

use std::collections::BTreeSet;

use super::{Picture, mobility, mover, moves, setup};
use crate::diagram::tiling::Across;
use crate::diagram::{Diagram, RouteStyle};
use crate::{Board, Mover, Notation, Piece, Setup, Square, Wrap};

fn board(size: &str) -> Setup {
    setup(size, Wrap::None)
}

#[test]
fn marks_lie_on_their_cells() {
    let infinite = Setup { hex: true, ..board("infinite") };
    for (from, setup) in
        [("f6", board("hexagon:6")), ("c2", board("triangle:6")), ("-7,90", infinite), ("2,2,1,2", board("3x3x3x3"))]
    {
        let (knight, notation) = mover("knight", &setup);
        let from_square = notation.read(from, knight.board()).unwrap();
        let picture = Picture::of(&moves("knight", from, &setup));
        assert_eq!(picture.marked("move"), knight.moves(from_square).unwrap());
        assert_eq!(picture.shapes("pieces"), [format!("white-knight@{from_square}")]);
        assert!(!picture.svg.contains("hole"));
    }
}

#[test]
fn a_point_is_on_the_nearest_hexagon() {
    let layout = moves("wazir", "a1", &board("hexagon:3")).layout().unwrap();
    let centres: Vec<_> = layout.squares().map(|cell| (cell, layout.centre(cell).unwrap())).collect();
    assert_eq!(centres.len(), 19);
    let size = layout.square_size();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let x = random.f64() * layout.width();
        let y = random.f64() * layout.height();
        let distances = centres.iter().map(|&(cell, centre)| ((centre.0 - x).hypot(centre.1 - y), cell));
        let (distance, nearest) = distances.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        match layout.square_at(x, y) {
            Some(cell) => assert!(cell == nearest && distance < 0.58 * size),
            None => assert!(distance >= size / 2.0),
        }
    }
}

#[test]
fn hexagons_that_touch_are_one_size_apart_and_differ_in_shade() {
    let diagram = moves("wazir", "a1", &board("hexagon:4"));
    let layout = diagram.layout().unwrap();
    let mut walls = 0;
    for cell in layout.squares() {
        for &step in diagram.steps() {
            let Across::Cell(next) = diagram.across(cell, step) else {
                walls += 1;
                continue;
            };
            let [here, there] = [cell, next].map(|square| layout.centre(square).unwrap());
            assert!(((here.0 - there.0).hypot(here.1 - there.1) - layout.square_size()).abs() < 1e-9);
            assert_ne!(diagram.shade(cell), diagram.shade(next));
        }
    }
    assert_eq!(walls, 6 * 7);
    let fills = Picture::of(&diagram).find("board", |node| node.attribute("fill").map(str::to_owned));
    assert_eq!(BTreeSet::from_iter(fills).len(), 3);
}

#[test]
fn a_terminal_outlines_each_hexagon() {
    let expected = r"
    3  ___  3
   ___/ . \___
2 / * \___/ . \ 2
  \___/ * \___/
1 / W \___/ . \ 1
  \___/ * \___/
    a \___/ c
        b
";
    assert_eq!(moves("wazir", "a1", &board("hexagon:2")).text(false).unwrap(), expected[1..]);
}

#[test]
fn a_box_is_its_layers() {
    let expected = "   layer 1    layer 2
2  3  3       3  3
1  3  3       3  3
   1  2       1  2
   moves from each square
   a cell is written layer,column,row
";
    assert_eq!(mobility("wazir", &board("2x2x2")).text(false).unwrap(), expected);
    let large = Picture::of(&moves("knight", "20,3,3", &board("40x9x9")));
    let titles = large.words("names").into_iter().map(|(words, _)| words).filter(|words| words.starts_with("layer"));
    assert_eq!(titles.collect::<Vec<_>>(), (18..=22).map(|layer| format!("layer {layer}")).collect::<Vec<_>>());
}

#[test]
fn a_graph_is_dot_with_the_answer_marked() {
    let graph = Board::from_graph("a\\N\tb&amp;\nb&amp;\tc\nc\ta\\N\n", false).unwrap();
    let notation = Notation::for_board(&graph);
    let mover = Mover::new(Piece::on_graph(), graph).unwrap();
    let route = [Square::new(2, 1), Square::new(1, 1)];
    let diagram = Diagram::new(mover.position(), &notation).route(&mover, route, RouteStyle::Path);
    let dot = diagram.dot().unwrap();
    let edges: Vec<_> = dot.lines().filter(|line| line.contains(" -- ")).collect();
    assert_eq!(edges.len(), 3, "{dot}");
    assert!(edges[2].starts_with(r#"  "b&amp;amp;" -- "a\\N" [class="route""#), "{dot}");
    assert!(diagram.svg().unwrap_err().to_string().contains("neato -Tsvg"));
    assert!(diagram.text(false).is_err() && !diagram.fits(80, 24));
    assert!(moves("wazir", "a1", &board("3")).dot().is_err());
}
