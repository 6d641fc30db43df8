//! The board, its notation and the other pieces.

use std::path::PathBuf;

use wazir::input::Encoding;
use wazir::{Setup, Side, Wrap};

use crate::failure::Result;
use crate::files::{list_text, read_graph, read_text, set_encoding};

#[derive(clap::Args)]
#[command(next_help_heading = "Board")]
pub struct BoardArgs {
    /// Columns x rows, such as 10x8; 12 for 12x12; infinite; hexagon:6 or triangle:5; or a box such as 5x5x5 [default: 8x8]
    #[arg(long, value_name = "SIZE", allow_hyphen_values = true)]
    board: Option<String>,
    /// The cells are hexagons: each also touches those up to the right and down to the left
    #[arg(long)]
    hex: bool,
    /// A graph in place of the board and the PIECE: an edge list, DIMACS, PACE, HCP or graph6
    #[arg(long, value_name = "FILE", conflicts_with = "board")]
    pub graph: Option<PathBuf>,
    /// Each edge of the edge list leads only from its first name to its second
    #[arg(long, requires = "graph")]
    directed: bool,
    /// Join edges: none, cylinder, horizontal-cylinder, torus, mobius or klein
    #[arg(long)]
    wrap: Option<Wrap>,
    /// Squares that do not exist, such as "a1 c1", or @FILE
    #[arg(long, value_name = "SQUARES", allow_hyphen_values = true)]
    holes: Vec<String>,
    /// A drawn board, top row first: . is a square; #, X, * or @ a hole
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// The characters that are holes in the map, or else in the clues or regions. In a map all others are squares, and one that comes once, such as S, names its square
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    map_holes: Option<String>,
    /// The mark that is a piece on a drawn board, in an answer to check or a list such as --holes @FILE
    #[arg(long, value_name = "CHAR", allow_hyphen_values = true)]
    piece_mark: Option<String>,
    /// Pairs are row,column from the top left, and the size is rows x columns
    #[arg(long)]
    matrix: bool,
    /// Pairs count from 0
    #[arg(long)]
    zero_based: bool,
    /// The encoding of the files that are read, such as windows-1252 [default: UTF-8, or what a byte-order mark says]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,

    /// Pieces that block, or @FILE
    #[arg(long, value_name = "SQUARES", allow_hyphen_values = true, help_heading = "Other pieces")]
    friends: Vec<String>,
    /// Pieces that block and can be captured, or @FILE
    #[arg(long, value_name = "SQUARES", allow_hyphen_values = true, help_heading = "Other pieces")]
    enemies: Vec<String>,
    /// A position of any size, as a FEN or its first field
    #[arg(long, help_heading = "Other pieces")]
    pub fen: Option<String>,
    /// The moves of a FEN letter other than KQRBNP, such as g=gQ
    #[arg(long, value_name = "LETTER=PIECE", help_heading = "Other pieces")]
    define: Vec<String>,
    /// white or black [default: that of the piece on the start square, else the side to move]
    #[arg(long, help_heading = "Other pieces")]
    side: Option<Side>,
    /// Never land where an enemy of the FEN attacks
    #[arg(long, help_heading = "Other pieces")]
    avoid_attacked: bool,
}

impl BoardArgs {
    /// The options with their files read. The command's other files are then read in the same encoding.
    pub fn setup(&self) -> Result<Setup> {
        set_encoding(self.encoding);
        let mut setup = Setup::default();
        setup.board.clone_from(&self.board);
        setup.hex = self.hex;
        setup.graph = self.graph.as_deref().map(|path| read_graph(path, self.directed)).transpose()?;
        setup.wrap = self.wrap;
        setup.holes = list_text(&self.holes)?;
        setup.map = self.map.as_deref().map(read_text).transpose()?;
        setup.map_holes.clone_from(&self.map_holes);
        setup.piece_mark.clone_from(&self.piece_mark);
        setup.friends = list_text(&self.friends)?;
        setup.enemies = list_text(&self.enemies)?;
        setup.fen.clone_from(&self.fen);
        setup.define.clone_from(&self.define);
        setup.side = self.side;
        setup.avoid_attacked = self.avoid_attacked;
        setup.matrix = self.matrix;
        setup.zero_based = self.zero_based;
        Ok(setup)
    }
}
