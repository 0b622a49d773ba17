use crate::{Game, Score};

/// What a game can tell the search beyond its rules. Every item has a sound default.
pub trait Tactics: Game {
    /// Whether the game has captures and checks, so that a position may be too sharp to estimate.
    ///
    /// Such a game gets a quiescence search, and its moves are ordered by their past success.
    /// In any other game they are ordered by shallow searches.
    const SHARP: bool = false;

    /// The score for the side to move, where it is plain without listing moves.
    ///
    /// The search asks at every node, so a game may overlook endings that are costly to see.
    /// It may also conclude early, as when a position comes round for the second time. The search
    /// began `height` plies ago.
    #[inline]
    fn decided(&self, _height: usize) -> Option<Score> {
        self.outcome()
    }

    /// How free the side to move is, in points. Moves that leave less freedom are tried first.
    #[inline]
    fn freedom(&self) -> Score {
        Score::ZERO
    }

    /// Whether the side to move must answer a threat, and so cannot stand on its estimate.
    #[inline]
    fn in_check(&self) -> bool {
        false
    }

    /// Whether the opponent is in check after the legal move `mv`.
    #[inline]
    fn gives_check(&self, _mv: Self::Move) -> bool {
        false
    }

    /// Calls `visit` with each legal move, or with all but some that another move always betters.
    #[inline]
    fn candidates(&self, visit: impl FnMut(Self::Move)) {
        self.moves().for_each(visit);
    }

    /// A move that mates at once, if one is quickly found. The game is left as it was.
    #[inline]
    fn mating_move(&mut self) -> Option<Self::Move> {
        None
    }

    /// A number for the legal move `mv`, which moves that tend to be good together share.
    #[inline]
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

    /// The material that `mv` wins or loses once all captures on its square are played out.
    #[inline]
    fn exchange(&self, _mv: Self::Move) -> Score {
        Score::ZERO
    }

    /// Hands the turn over against the rules, to learn whether a move is needed at all.
    /// Games in which moving can hurt return `None`.
    #[inline]
    fn skip_turn(&mut self) -> Option<Self::Undo> {
        None
    }
}
