//! A position that comes without its game.

use std::ops::Neg;

use crate::{Game, IllegalMove, Label, Record, Recorder, Score, Verdict};

/// A position without its game, as other trainers keep their data. All that is known of it is for
/// the side to move.
#[derive(Debug)]
#[non_exhaustive]
#[doc(alias("training position", "labelled position"))]
pub struct ScoredPosition<G: Game> {
    /// The position.
    pub position: G::Position,
    /// Its score.
    pub label: Option<Label>,
    /// The teacher's move, which must be legal.
    #[doc(alias("best move", "policy target"))]
    pub taught: Option<G::Move>,
    /// How its game ended: the final margin, or [`Score::MATE`] for a win without one.
    pub result: Option<Score>,
    /// How many plies of its game came before it, if its source says so.
    pub ply: Option<u16>,
}

impl<G: Game> ScoredPosition<G> {
    /// A position of which nothing is known yet.
    pub fn new(position: G::Position) -> Self {
        ScoredPosition { position, label: None, taught: None, result: None, ply: None }
    }

    /// The position at which `game` stands, with its ply and the result that `verdict` gives.
    pub fn of_game(game: &G, verdict: Option<Verdict>) -> Self {
        let result = verdict.map(|verdict| match verdict {
            Verdict::Margin(margin) => margin,
            Verdict::Win(winner) => Score::MATE.for_side(winner),
        });
        ScoredPosition {
            result: result.map(|for_black| for_black.for_side(game.side())),
            ply: game.ply().try_into().ok(),
            ..ScoredPosition::new(game.position())
        }
    }

    /// The position before each move of `record` that is no pass. A record without moves gives its
    /// start, with the best of its solutions.
    pub fn all_of(record: &Record<G>) -> Vec<Self> {
        let mut all = Vec::with_capacity(record.turns().len());
        let end = record.replay(|game, turn| {
            if Some(turn.played()) != G::PASS {
                let scored = all.push_mut(ScoredPosition::of_game(game, record.verdict()));
                (scored.taught, scored.label) = (turn.taught(), turn.label);
            }
        });
        if record.turns().is_empty() {
            let best = record.solutions.iter().min_by_key(|&&(_, score)| -score);
            let scored = all.push_mut(ScoredPosition::of_game(&end, record.verdict()));
            (scored.taught, scored.label) = best.map(|&(mv, s)| (mv, Label::Exact(s))).unzip();
        }
        all
    }

    /// Its ply as its source gives it, or else as its board shows it. Some boards always show 0.
    pub fn ply(&self) -> usize {
        self.ply.map_or_else(|| self.game().ply(), usize::from)
    }

    /// A game that begins at the position.
    pub fn game(&self) -> G {
        G::from_position(self.position)
    }

    /// The final margin of its game, if the result has one.
    pub fn margin(&self) -> Option<Score> {
        self.result.filter(|result| !result.is_mate())
    }

    /// Says why the teacher's move cannot be played, if it cannot.
    pub fn check(&self) -> Result<(), IllegalMove> {
        self.taught.map_or(Ok(()), |mv| self.game().check(mv))
    }

    /// Whether one move, and any forced pass, leads here from `earlier`, as within one game.
    fn follows(&self, earlier: &Self) -> bool {
        let (wanted, mut game) = (self.game().key(), earlier.game());
        // The teacher's move is nearly always the one.
        earlier.taught.into_iter().chain(game.moves()).any(|mv| {
            let played = game.play(mv);
            let pass = G::PASS.filter(|&pass| game.key() != wanted && game.check(pass).is_ok());
            let passed = pass.map(|pass| game.play(pass));
            let is_reached = game.key() == wanted;
            passed.into_iter().chain([played]).for_each(|undo| game.undo(undo));
            is_reached
        })
    }

    /// Whether it seems to be of one game with `other`, its neighbour in a file.
    ///
    /// Some programs write a game backwards, and some leave positions out. So it is enough that
    /// either follows the other, or that their plies are close and fit their sides and results.
    pub fn shares_game_with(&self, other: &Self) -> bool {
        const LONGEST_GAP: u16 = 8;
        let is_close = |(own, others): (u16, u16)| {
            let (gap, has_same_side) =
                (own.abs_diff(others), self.game().side() == other.game().side());
            let result = if has_same_side { other.result } else { other.result.map(Neg::neg) };
            (1..=LONGEST_GAP).contains(&gap)
                && (gap % 2 == 0) == has_same_side
                && self.result == result
        };
        self.ply.zip(other.ply).is_some_and(is_close) || self.follows(other) || other.follows(self)
    }

    /// The position alone, as a game without moves.
    pub fn to_record(&self) -> Record<G> {
        Recorder::new(self.position).finish(None)
    }
}

impl<G: Game> Clone for ScoredPosition<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for ScoredPosition<G> {}

impl<G: Game> PartialEq for ScoredPosition<G> {
    fn eq(&self, other: &Self) -> bool {
        (self.position, self.label, self.taught, self.result, self.ply)
            == (other.position, other.label, other.taught, other.result, other.ply)
    }
}
