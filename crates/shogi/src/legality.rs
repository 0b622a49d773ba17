//! Whether a move is legal in a position, without setting up a game.

use kifuforge_game::{Game, IllegalMove};

use crate::{Kind, Move, Piece, Position, Shogi, Square};

impl Position {
    /// Says why `mv` cannot be played here, if it cannot. It answers as [`Game::check`] does for a
    /// game that begins here, and is faster than setting one up.
    ///
    /// ```
    /// let start = kifuforge_shogi::Position::start();
    /// assert!(start.check("7g7f".parse()?).is_ok() && start.check("7g7e".parse()?).is_err());
    /// # Ok::<(), kifuforge_game::NotationError>(())
    /// ```
    pub fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        if self.is_plainly_legal(mv) { Ok(()) } else { Shogi::from_position(*self).check(mv) }
    }

    /// True of all legal moves but a pawn's drop that gives check, which may be mate.
    fn is_plainly_legal(&self, mv: Move) -> bool {
        let (mut after, side, to) = (self.0, self.0.side, mv.to());
        let piece = match mv.from() {
            Some(from) => after.put(from, None).filter(|piece| self.may_step(*piece, from, mv)),
            None => {
                mv.dropped().filter(|&kind| self.may_drop(kind, to)).map(|k| Piece::new(side, k))
            }
        };
        let Some(piece) = piece else { return false };
        after.put(to, Some(piece));
        (mv.promotes() || to.rank_for(side) > piece.kind().dead_ranks())
            && !after.is_in_check(side)
            && !(mv.dropped() == Some(Kind::Pawn) && after.is_in_check(!side))
    }

    fn may_step(&self, piece: Piece, from: Square, mv: Move) -> bool {
        let (side, to) = (self.0.side, mv.to());
        let is_in_zone = from.rank_for(side).min(to.rank_for(side)) <= 3;
        self.0.attackers(to, side) >> from.index() & 1 == 1
            && self.0.on(to).is_none_or(|other| other.side() != side)
            && (!mv.promotes() || is_in_zone && piece.kind().promoted().is_some())
    }

    fn may_drop(&self, kind: Kind, to: Square) -> bool {
        let file = &self.0.board[to.index() / 9 * 9..][..9];
        self.0.in_hand(self.0.side, kind) > 0
            && self.0.on(to).is_none()
            && !(kind == Kind::Pawn && file.contains(&Some(Piece::new(self.0.side, kind))))
    }
}

#[cfg(test)]
mod tests {
    use kifuforge_game::conformance::random_game;

    use super::*;

    #[test]
    fn the_board_alone_allows_the_moves_that_the_generator_does() {
        let all = Vec::from_iter((0..=u16::MAX).filter_map(|code| Move::try_from(code).ok()));
        for seed in 0..3 {
            random_game::<Shogi>(seed).replay(|game, _| {
                let (position, legal) = (game.position(), Vec::from_iter(game.moves()));
                for &mv in all.iter().filter(|&&mv| position.is_plainly_legal(mv)) {
                    assert!(legal.contains(&mv), "{mv} in {position}");
                }
                for mv in legal.into_iter().filter(|&mv| !position.is_plainly_legal(mv)) {
                    assert_eq!(mv.dropped(), Some(Kind::Pawn), "{mv} in {position}");
                    assert_eq!(position.check(mv), Ok(()), "{mv} in {position}");
                }
            });
        }
    }

    #[test]
    fn a_pawn_may_not_be_dropped_to_mate() {
        let position: Position = "kn7/7P1/1G2r4/9/9/9/9/4S4/4K4 b NP".parse().unwrap();
        let refusal = position.check("P*9b".parse().unwrap()).unwrap_err();
        assert_eq!(refusal.to_string(), "mates by dropping a pawn");
    }
}
