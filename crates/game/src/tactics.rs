use crate::{Game, Score, Side};

/// What a game can tell the search beyond its rules. Every item has a sound default.
///
/// Each constant switches or tunes one technique, and any combination of them works.
pub trait Tactics: Game {
    /// Whether the game has captures and checks. This is a preset: it picks the defaults of the
    /// other constants, and the search reads only those.
    const SHARP: bool = false;

    /// Whether a quiescence search plays out [`Tactics::captures`] at the horizon.
    const QUIESCENCE: bool = Self::SHARP;

    /// Whether the game is won by mate: a side without a move has lost, and the search scores a
    /// mate by its distance.
    const ENDS_IN_MATE: bool = Self::SHARP;

    /// Whether moves are ordered by [`Tactics::see`], killer moves and the history heuristic.
    /// Otherwise they are ordered by shallow searches and [`Tactics::mobility`].
    const HISTORY_ORDERING: bool = Self::SHARP;

    /// Whether a selective search uses null-move pruning, futility pruning, late move reductions
    /// (LMR) and their relatives.
    const HEURISTIC_PRUNING: bool = Self::SHARP;

    /// Whether a selective search uses ProbCut, if its evaluator has [`crate::Margins`].
    const PROBCUT: bool = !Self::SHARP;

    /// A search to a fixed depth up to this is not selective, unless its limits ask for that.
    const FULL_WIDTH_DEPTH: u32 = if Self::SHARP { 0 } else { 10 };

    /// The plies that iterative deepening adds at a time, if depth is the only limit. 2 suits a
    /// game whose scores swing between odd and even depths.
    const DEPTH_STEP: u32 = if Self::SHARP { 1 } else { 2 };

    /// How far the aspiration window reaches to each side of the last score, in [`Game::UNIT`]s.
    const ASPIRATION_WINDOW: f32 = if Self::SHARP { 0.6 } else { 2.0 };

    /// The size of the transposition table under a limit on nodes, in bytes for each node.
    const TABLE_BYTES_PER_NODE: u64 = if Self::SHARP { 128 } else { 4 };

    /// The size of the transposition table under a limit on time, in bytes for each microsecond.
    const TABLE_BYTES_PER_MICROSECOND: u64 = if Self::SHARP { 64 } else { 16 };

    /// The number of moves over which the side to move spreads the time on its clock.
    fn moves_to_go(&self) -> u32 {
        self.empties().map_or(40, |plies| plies / 2 + 2)
    }

    /// The final score for the side to move, if that is clear without generating moves.
    ///
    /// The search asks at every node, so a game may overlook endings that are costly to see.
    /// It may also conclude early, as when a position occurs for the second time. The search
    /// began `height` plies ago.
    #[inline]
    fn decided(&self, _height: usize) -> Option<Score> {
        self.outcome()
    }

    /// The mobility of the side to move, in points. Moves that leave less of it are tried first.
    #[inline]
    #[allow(deprecated)]
    fn mobility(&self) -> Score {
        self.freedom()
    }

    /// Whether the side to move must answer a threat, and so cannot stand pat.
    #[inline]
    fn in_check(&self) -> bool {
        false
    }

    /// Whether the opponent is in check after the legal move `mv`.
    #[inline]
    fn gives_check(&self, _mv: Self::Move) -> bool {
        false
    }

    /// Calls `visit` with each legal move. It may leave out one that is always worse than another.
    #[inline]
    fn candidates(&self, visit: impl FnMut(Self::Move)) {
        self.moves().for_each(visit);
    }

    /// Calls `visit` with those of [`Tactics::candidates`] that gain material or give check.
    #[inline]
    fn forcing_moves(&self, mut visit: impl FnMut(Self::Move)) {
        self.candidates(|mv| {
            if self.gain(mv) > Score::ZERO || self.gives_check(mv) {
                visit(mv);
            }
        });
    }

    /// Calls `visit` with every legal move that gives check, for a mate search.
    #[inline]
    fn checks(&self, visit: impl FnMut(Self::Move)) {
        self.moves().filter(|&mv| self.gives_check(mv)).for_each(visit);
    }

    /// The key after the legal move `mv`, if that is cheap to know. With [`Tactics::QUIESCENCE`], the
    /// search then starts to fetch the position's entry in its table before it plays the move.
    #[inline]
    fn key_after(&self, _mv: Self::Move) -> Option<u64> {
        None
    }

    /// A hash of the position without the pieces in hand.
    #[inline]
    fn board_key(&self) -> u64 {
        self.key()
    }

    /// How many pieces of each kind `side` has in hand, each count below 128. A mate search takes
    /// it that on the same board, what one hand lacks the other holds, and that more never hurts.
    #[inline]
    fn hand(&self, _side: Side) -> [u8; 8] {
        [0; 8]
    }

    /// A number for the square that `mv` drops a piece on, if it does. A mate search tries the
    /// defender's drops on one square in turn, as they tend to fail alike.
    #[inline]
    fn drop_target(&self, _mv: Self::Move) -> Option<u16> {
        None
    }

    /// A mate in one, if it is quickly found. The game is left as it was.
    #[inline]
    fn mating_move(&mut self) -> Option<Self::Move> {
        None
    }

    /// The index of the legal move `mv` in the history heuristic, such as its piece and target.
    /// Moves that tend to be good together share one.
    #[inline]
    #[doc(alias = "history_index")]
    fn signature(&self, mv: Self::Move) -> u16 {
        mv.into()
    }

    /// Calls `visit` with each legal capture and promotion that a quiescence search should try.
    #[inline]
    fn captures(&self, _visit: impl FnMut(Self::Move)) {}

    /// Whether the legal move `mv` takes the piece that has just moved.
    #[inline]
    fn recaptures(&self, _mv: Self::Move) -> bool {
        false
    }

    /// The material that `mv` takes or gains at once. A quiet move gains nothing.
    #[inline]
    fn gain(&self, _mv: Self::Move) -> Score {
        Score::ZERO
    }

    /// Static exchange evaluation (SEE): the material that `mv` wins or loses once all captures
    /// on its square are played out.
    #[inline]
    #[allow(deprecated)]
    fn see(&self, mv: Self::Move) -> Score {
        self.exchange(mv)
    }

    /// Plays a null move: passes the turn against the rules, for null-move pruning. A game with
    /// zugzwang returns `None`.
    #[inline]
    #[allow(deprecated)]
    fn null_move(&mut self) -> Option<Self::Undo> {
        self.skip_turn()
    }

    /// The former name of [`Tactics::mobility`], whose default calls it.
    #[deprecated(note = "renamed to `mobility`")]
    fn freedom(&self) -> Score {
        Score::ZERO
    }

    /// The former name of [`Tactics::see`], whose default calls it.
    #[deprecated(note = "renamed to `see`")]
    fn exchange(&self, _mv: Self::Move) -> Score {
        Score::ZERO
    }

    /// The former name of [`Tactics::null_move`], whose default calls it.
    #[deprecated(note = "renamed to `null_move`")]
    fn skip_turn(&mut self) -> Option<Self::Undo> {
        None
    }
}
