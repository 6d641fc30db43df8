//! The laws of chess, by way of cozy-chess.

use cozy_chess::{BoardBuilder, BoardBuilderError, Color, File, Rank};

use super::{Occupant, Position, Side};
use crate::error::{Message, quote};
use crate::{Board, Error, Outcome, Result, Square, SquareSet};

impl Position {
    /// Where the FEN's piece on `from` can go by the laws of chess: pins, checks, en passant, and
    /// castling as the king's destination. It needs an 8x8 FEN with its side and castling fields.
    ///
    /// ```
    /// let position = wazir::Position::from_fen("4k3/4r3/8/8/8/8/4N3/4K3 w - - 0 1")?;
    /// assert_eq!(position.legal_moves("e2".parse()?)?.found(), None);
    /// # Ok::<(), wazir::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The position is not one of a game of chess, or has no piece on `from`.
    pub fn legal_moves(&self, from: Square) -> Result<Outcome<SquareSet>> {
        self.board.require_squares("a game of chess")?;
        let game = self.game()?;
        self.board.require(from)?;
        self.piece_on(from)?;
        let start = chess_square(from);
        if game.color_on(start) != Some(game.side_to_move()) {
            let message = format!("it is {}'s turn, so the piece on {{}} cannot move", self.side());
            return Ok(Outcome::impossible(Message::with_squares(&message, &[from])));
        }
        let mut squares = Vec::new();
        game.generate_moves_for(start.bitboard(), |moves| {
            squares.extend(moves.to.into_iter().map(|to| {
                // cozy-chess writes castling as the king taking its own rook.
                let castles = game.color_on(to) == Some(game.side_to_move());
                let file = if !castles {
                    to.file()
                } else if to.file() > start.file() {
                    File::G
                } else {
                    File::C
                };
                Square::new(file as i64 + 1, to.rank() as i64 + 1)
            }));
            false
        });
        Ok(if squares.is_empty() {
            Outcome::impossible(Message::with_squares("the piece on {} has no legal move", &[from]))
        } else {
            Outcome::Found(squares.into())
        })
    }

    /// This position as cozy-chess holds it, or why it is not one of a game of chess.
    fn game(&self) -> Result<cozy_chess::Board> {
        let Some(castling) = self.contents.castling.as_deref() else {
            return Err(laws_need("a full FEN, such as \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\""));
        };
        if self.board != Board::default() {
            return Err(laws_need("a flat 8x8 board without holes"));
        }
        if !self.contents.definitions.is_empty() || self.avoids_attacked() {
            return Err(laws_need("the ordinary moves: define no letters and do not avoid attacked squares"));
        }
        let mut game = BoardBuilder::empty();
        self.place_pieces(&mut game)?;
        game.side_to_move = colour(self.side());
        if self.side() == self.contents.to_move {
            game.en_passant = self.contents.en_passant.map(chess_square);
        }
        self.grant_castling(castling, &mut game)?;
        let error = match game.build() {
            // cozy-chess does not count a king as giving check.
            Ok(built) if kings_touch(&built) => BoardBuilderError::InvalidBoard,
            Ok(built) => return Ok(built),
            Err(error) => error,
        };
        Err(match error {
            BoardBuilderError::InvalidCastlingRights => not_at_home(castling),
            BoardBuilderError::InvalidEnPassant if has_just_passed(&game) => laws_need(
                "a check that the last move can have given, and by the en-passant square that was a pawn's double step",
            ),
            BoardBuilderError::InvalidEnPassant => laws_need("an en-passant square that a pawn has just passed"),
            _ => laws_need(
                "a position of a game: one king and at most 16 pieces a side, at most 8 of them pawns, \
                 no pawn on the first or last row, and no check on the side that has just moved",
            ),
        })
    }

    fn place_pieces(&self, game: &mut BoardBuilder) -> Result<()> {
        for (square, occupant) in self.occupants() {
            let Occupant::Letter(letter) = occupant else {
                return Err(laws_need("every piece in the FEN, with no further friends or enemies"));
            };
            if self.is_promoted(square) {
                return Err(laws_need(&format!("the pieces KQRBNP, but the FEN has \"+{letter}\"")));
            }
            let Ok(piece) = letter.to_ascii_lowercase().try_into() else {
                return Err(laws_need(&format!("the pieces KQRBNP, but the FEN has \"{letter}\"")));
            };
            *game.square_mut(chess_square(square)) = Some((piece, colour(occupant.side(Side::White))));
        }
        Ok(())
    }

    /// Gives `game` the rights in `castling`, the FEN's castling field.
    fn grant_castling(&self, castling: &str, game: &mut BoardBuilder) -> Result<()> {
        for letter in castling.chars().filter(|&letter| letter != '-') {
            let rights = game.castle_rights_mut(colour(Occupant::Letter(letter).side(Side::White)));
            match letter.to_ascii_lowercase() {
                'k' => rights.short = Some(File::H),
                'q' => rights.long = Some(File::A),
                _ => return Err(laws_need(&format!("castling rights from KQkq, but the FEN has {}", quote(castling)))),
            }
        }
        // cozy-chess also plays Chess960, where a king may castle from any square of its first row.
        for (side, king, row) in [(Color::White, 'K', 1), (Color::Black, 'k', 8)] {
            let rights = game.castle_rights(side);
            let may_castle = rights.short.is_some() || rights.long.is_some();
            let is_at_home = self.occupant(Square::new(5, row)) == Some(Occupant::Letter(king));
            if may_castle && !is_at_home {
                return Err(not_at_home(castling));
            }
        }
        Ok(())
    }
}

fn laws_need(what: &str) -> Error {
    Error::input(format!("the laws of chess need {what}"))
}

fn not_at_home(castling: &str) -> Error {
    laws_need(&format!("a king and rook at home for the castling rights {}", quote(castling)))
}

fn kings_touch(game: &cozy_chess::Board) -> bool {
    cozy_chess::get_king_moves(game.king(Color::White)).has(game.king(Color::Black))
}

/// Whether a pawn of the side that has just moved can have come over the en-passant square.
fn has_just_passed(game: &BoardBuilder) -> bool {
    let Some(passed) = game.en_passant else { return false };
    let side = !game.side_to_move;
    let on = |rank: Rank| game.square(cozy_chess::Square::new(passed.file(), rank.relative_to(side)));
    passed.rank() == Rank::Third.relative_to(side)
        && [Rank::Second, Rank::Third, Rank::Fourth].map(on) == [None, None, Some((cozy_chess::Piece::Pawn, side))]
}

fn chess_square(square: Square) -> cozy_chess::Square {
    cozy_chess::Square::new(File::index(square.column as usize - 1), Rank::index(square.row as usize - 1))
}

fn colour(side: Side) -> Color {
    if side == Side::White { Color::White } else { Color::Black }
}
