//! Graph files, as they are really saved and as they go wrong.

use wazir::{Board, ErrorKind, Geometry, NamedGraph, Notation, Square};

fn graph(board: &Board) -> &NamedGraph {
    let Geometry::Graph(graph) = board.geometry() else { panic!("{board:?} is no graph") };
    graph
}

/// The edges of the graph in `text`, as `a-b` with spaces between them.
fn edges(text: &str, is_directed: bool) -> String {
    let board = Board::from_graph(text, is_directed).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    let vertices: Vec<Square> = graph(&board).vertices().collect();
    let name = |vertex: u32| Notation::for_board(&board).write(vertices[vertex as usize]);
    graph(&board).edge_list().map(|(from, to)| format!("{}-{}", name(from), name(to))).collect::<Vec<_>>().join(" ")
}

#[test]
fn one_path_reads_alike_in_every_form() {
    for text in [
        "1 2\n2 3\n",
        "\u{feff}# a path\r\n\r\n  2\t3  # the last\r\n1 2",
        "% a path\n1 -- 2\n// more\n2 - 3\n",
        "source,target\n1,2\n2,3\n,\n",
        "sep=;\n\"From\";\"To\";\n\"1\";\"2\";\n2;3;\n",
        "Id,Target,Source,Type,Weight\n7,2,1,Undirected,1.0\n8,3,2,Undirected,1\n",
        "from,note,to\n1,checked,2\n2,,3\n",
        "town road\n1 2\n2 3\n",
        "1|2\r2|3\r",
        "1 2 {}\n2 3 {}\n",
        "1 2 1\n2 3 1.0\n",
        "c a path\np edge 3 2\ne 1 2\nc between\ne 3 2\n",
        "p col 3 2\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n",
        "p tw 3 2\n1 2\n2 3\n",
        "NAME : path\nTYPE : HCP\nDIMENSION: 3\nEDGE_DATA_FORMAT : EDGE_LIST\nEDGE_DATA_SECTION\n 1 2\n 2 3\n-1\nEOF\n",
        "TYPE: HCP\nDIMENSION: 3\nEDGE_DATA_FORMAT: ADJ_LIST\nEDGE_DATA_SECTION\n2 1\n3 -1\n-1\n",
    ] {
        assert_eq!(edges(text, false), "1-2 2-3", "{text:?}");
    }
}

#[test]
fn names_are_kept_as_they_are_written() {
    for (text, expected) in [
        ("New York,Boston\nBoston,\"Rome, NY\"\n", "New York-Boston Boston-Rome, NY"),
        ("\"a b\" \"say \"\"c\"\"\"\n", "a b-say \"c\""),
        ("1,1 2,3\n2,3 3,1\n", "1,1-2,3 2,3-3,1"),
        ("(0, 0) (0, 1) {}\n", "(0, 0)-(0, 1)"),
        ("007 7\n", "007-7"),
        ("30 4\n4 100\n", "4-30 4-100"),
        ("source target\ntarget sink\n", "source-target target-sink"),
        ("node1 node2\nnode3 node4\n", "node1-node2 node3-node4"),
        ("c d\np q\n", "c-d p-q"),
        // The example in the description of the format.
        ("DQc\n", "0-2 0-4 1-3 3-4"),
        (">>graph6<<A_", "0-1"),
    ] {
        assert_eq!(edges(text, false), expected);
    }
    assert_eq!(edges("b -> a\na -> c\n", true), "b-a a-c");
    assert_eq!(edges("target,source\na,b\n", true), "b-a");
    assert_eq!(edges("p sp 2 1\na 2 1 1\n", false), "2-1");
}

#[test]
fn loops_and_repeats_get_a_note() {
    let board = Board::from_graph("a b\nb a\nc c\na b\n", false).unwrap();
    assert_eq!([graph(&board).vertex_count(), graph(&board).edge_count()], [3, 1]);
    let notes: Vec<&str> = graph(&board).notes().collect();
    assert!(notes[0].contains("1 edge from a vertex to itself") && notes[1].contains("2 repeated edges"), "{notes:?}");
    assert_eq!(graph(&Board::from_graph("a b\nb a\n", true).unwrap()).notes().count(), 0);
}

#[test]
fn a_bad_file_is_refused_with_the_place() {
    for (text, message) in [
        ("", "no vertex"),
        ("a b\nc\n", "line 2, column 1: \"c\" is not an edge"),
        ("a b 2.5\n", "line 1, column 5: \"2.5\" is more than the two ends of an edge; every edge is one move"),
        ("from,to,cost\na,b,3\n", "line 2, column 5: \"3\" is more"),
        ("a b\nNew York Boston\n", "in quotes"),
        ("a \"b\n", "not closed"),
        ("a,b\n,c\n", "line 2, column 1: \"\" is an empty name"),
        ("a b\u{7}\n", "control character"),
        ("a -> b\n", "--directed"),
        ("3 2\n1 2\n2 3\n", "line 1, column 1: \"3 2\" may be an edge, or the numbers"),
        ("e 1 2\n", "needs a header"),
        ("p edge 3 3\ne 1 2\ne 2 3\n", "line 1, column 10: the header counts 3 edges, but the file lists 2"),
        ("p edge 3 1\ne 1 2\ne 2 3\n", "counts 1 edges, but the file lists 2"),
        ("p edge 3 1\ne 1 4\n", "line 2, column 5: \"4\" is not a vertex"),
        ("p edge 3 1\ne 0 1\n", "from 1 to 3"),
        ("p edge 3 1\nn 1 5\n", "is not an edge"),
        ("p edge 3\n", "is not a header"),
        ("p sp 2 1\na 1 2 7\n", "weights"),
        ("TYPE : TSP\n", "only HCP"),
        ("DIMENSION : 3\nEDGE_DATA_SECTION\n1 2\n2", "cut short"),
        ("DIMENSION : 2\nEDGE_DATA_SECTION\n1 3\n-1", "line 3, column 3"),
        ("DQ\n", "5 vertices need 2 more characters, not 1"),
        ("DQc\nDQc\n", "line 2, column 1: \"DQc\" is a second graph"),
        (":Fa@x^\n", "sparse6"),
        ("%%MatrixMarket matrix coordinate\n2 2 1\n", "Matrix Market"),
        ("graph G {\na -- b\n}\n", "DOT"),
    ] {
        let error = Board::from_graph(text, false).unwrap_err().to_string();
        assert!(error.contains(message), "{text:?}: {error}");
    }
}

#[test]
fn a_huge_header_is_past_the_limit() {
    for text in ["p edge 99999999999999999999 1\n", "p td 5 9999999999\n", "DIMENSION : 4000000000\n", "~~~~~~~~"] {
        assert_eq!(Board::from_graph(text, false).unwrap_err().kind(), ErrorKind::Limit, "{text}");
    }
}

#[test]
fn a_list_of_cells_reads_in_its_usual_forms() {
    let cube = Board::new_box(&[3, 3, 3]).unwrap();
    let towns = Board::from_graph("a-1,\"b, c\"\n\"b, c\",\"d\"\"\"\n", false).unwrap();
    for (board, texts) in [
        (&cube, &["1,1,1 1,2,3", "[(1, 1, 1), (1, 2, 3)]", "1 1 1\n1, 2, 3 # end", "1,1,1->1,2,3", "1,1,1, 1,2,3"][..]),
        (
            &towns,
            &[
                "a-1 \"b, c\"",
                "a-1\nb, c",
                "['a-1', 'b, c']",
                "move,square\n0,a-1\n1,\"b, c\"",
                "{\"path\":[\"a-1\",\"b, c\"]}",
            ],
        ),
    ] {
        let notation = Notation::for_board(board);
        let expected = if board == &cube { ["1,1,1", "1,2,3"] } else { ["a-1", "b, c"] };
        for text in texts {
            let squares = notation.read_list(text, board).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!(squares.iter().map(|&square| notation.write(square)).collect::<Vec<_>>(), expected, "{text}");
        }
    }
    for text in ["1,1 2,2 3,3", "1,1,1,2,2,2", "a1", "4,1,1", "Tour: 1,1,1"] {
        assert!(Notation::for_board(&cube).read_list(text, &cube).is_err(), "{text}");
    }
}
