//! What the search asks of shogi beyond its rules.

use kifuforge_game::{Game, Score, Side, Tactics};

use crate::exchange::worth;
use crate::generation::Declining;
use crate::history::Recurrence;
use crate::rules::hand_of;
use crate::values::value;
use crate::{Move, Played, Shogi, Square};

/// The same board with more in hand is better than any estimate, but no mate.
const SUPERIOR: Score = Score::MAX_ESTIMATE;

/// A clock is spread over this many moves, or over those that are left to the limit.
const MOVES_TO_GO: usize = 40;

impl Tactics for Shogi {
    const SHARP: bool = true;

    fn moves_to_go(&self) -> u32 {
        self.ply_limit.saturating_sub(self.ply()).div_ceil(2).clamp(1, MOVES_TO_GO) as u32
    }

    #[inline(always)]
    fn decided(&self, height: usize) -> Option<Score> {
        if self.ply() >= self.ply_limit {
            return self.outcome();
        }
        match self.history.recurrence() {
            // Only the fourth time ends the game, so no mate may be claimed yet.
            Some(Recurrence::Same(result)) => Some(result.clamp(-SUPERIOR, SUPERIOR)),
            // A board from before the search says nothing of who is ahead.
            Some(Recurrence::Superior { plies }) if plies <= height => Some(SUPERIOR),
            Some(Recurrence::Inferior { plies }) if plies <= height => Some(-SUPERIOR),
            _ => self.result_of_entering(),
        }
    }

    #[inline]
    fn in_check(&self) -> bool {
        !self.checkers().is_empty()
    }

    #[inline(always)]
    fn gives_check(&self, mv: Move) -> bool {
        self.is_check(mv)
    }

    #[inline]
    fn candidates(&self, visit: impl FnMut(Move)) {
        self.visit_moves(Declining::Useful, visit);
    }

    #[inline]
    fn forcing_moves(&self, visit: impl FnMut(Move)) {
        self.visit_checks(true, Declining::Useful, visit);
    }

    #[inline]
    fn captures(&self, visit: impl FnMut(Move)) {
        if !self.in_check() {
            self.visit_captures(visit);
        }
    }

    #[inline]
    fn checks(&self, visit: impl FnMut(Move)) {
        self.visit_checks(false, Declining::All, visit);
    }

    #[inline]
    fn mating_move(&mut self) -> Option<Move> {
        self.mate_in_one()
    }

    #[inline(always)]
    fn key_after(&self, mv: Move) -> Option<u64> {
        let (board_key, hands_key) = self.keys_after(self.step(mv));
        Some(board_key ^ hands_key)
    }

    #[inline]
    fn board_key(&self) -> u64 {
        self.history.now().board_key
    }

    #[inline]
    fn hand(&self, side: Side) -> [u8; 8] {
        hand_of(&self.setup, side)
    }

    #[inline]
    fn drop_target(&self, mv: Move) -> Option<u16> {
        mv.from().is_none().then_some(mv.to().0.into())
    }

    #[inline]
    fn recaptures(&self, mv: Move) -> bool {
        self.history.now().target == Some(mv.to())
    }

    #[inline(always)]
    fn gain(&self, mv: Move) -> Score {
        let taken = worth(self.on(mv.to()));
        if !mv.promotes() {
            return Score::new(taken);
        }
        let kind = self.mover_of(mv).kind();
        Score::new(taken + kind.promoted().map_or(0, |promoted| value(promoted) - value(kind)))
    }

    #[inline]
    fn see(&self, mv: Move) -> Score {
        self.exchange_of(mv)
    }

    /// The kind of piece that arrives, whether it is dropped, and where.
    #[inline(always)]
    fn signature(&self, mv: Move) -> u16 {
        let kind = self.mover_of(mv).kind().index() + 8 * usize::from(mv.promotes());
        ((usize::from(mv.from().is_none()) * 16 + kind) * Square::COUNT + mv.to().index()) as u16
    }

    #[inline]
    fn null_move(&mut self) -> Option<Played> {
        (!self.in_check()).then(|| self.pass())
    }

    // The deprecated names give the same answers.
    fn exchange(&self, mv: Move) -> Score {
        self.see(mv)
    }

    fn skip_turn(&mut self) -> Option<Played> {
        self.null_move()
    }
}
