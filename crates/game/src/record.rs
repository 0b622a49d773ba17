use std::cmp::Ordering;
use std::time::Duration;

use crate::{Comment, Game, Info, Score, Side};

/// One game, known to be legal: only a [`crate::Recorder`] makes one.
///
/// Every pass is a turn of its own, so the sides alternate.
#[derive(Clone, Debug)]
pub struct Record<G: Game> {
    pub(crate) start: G::Position,
    pub(crate) turns: Vec<Turn<G::Move>>,
    pub(crate) verdict: Option<Verdict>,
    pub(crate) finished: bool,
    /// Who played, where and when.
    pub info: Info,
    /// Exact scores of moves from the start position, for their mover. Test suites have them.
    pub solutions: Vec<(G::Move, Score)>,
}

impl<G: Game> Record<G> {
    /// The position before the first turn.
    pub fn start(&self) -> G::Position {
        self.start
    }

    /// The turns, passes included.
    pub fn turns(&self) -> &[Turn<G::Move>] {
        &self.turns
    }

    /// The turns, to annotate. Never put one in the place of another: its move may be illegal there.
    pub fn turns_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut Turn<G::Move>> {
        self.turns.iter_mut()
    }

    /// The moves, passes included.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = G::Move> + Clone {
        self.turns.iter().map(Turn::played)
    }

    /// How the game ended: from the board if it is finished, else as the record states.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// Whether the rules ended the game, rather than a player or a clock.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// Calls `visit` with each turn and the game just before it, and returns the game at its end.
    pub fn replay(&self, mut visit: impl FnMut(&G, &Turn<G::Move>)) -> G {
        let mut game = G::from_position(self.start);
        for turn in &self.turns {
            visit(&game, turn);
            game.play(turn.played);
        }
        game
    }

    /// The comments that follow the first `turns` turns. Any past the end follow the last turn.
    pub fn comments_after(&self, turns: usize) -> impl Iterator<Item = &str> {
        let is_here = move |comment: &&Comment| comment.after_turns.min(self.turns.len()) == turns;
        self.info.comments.iter().filter(is_here).map(|comment| comment.text.as_str())
    }

    /// The game after the last turn.
    pub fn end(&self) -> G {
        self.replay(|_, _| {})
    }
}

impl<G: Game> PartialEq for Record<G> {
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start
            && self.turns == other.turns
            && self.verdict == other.verdict
            && self.info == other.info
            && self.solutions == other.solutions
    }
}

/// A move, and what is known about the position in which it was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn<M> {
    played: M,
    /// Whether the move was dealt or drawn at random, and so teaches nothing.
    #[doc(alias("random move", "book move", "forced opening"))]
    pub dealt: bool,
    /// The move that a search preferred here. It is taught in place of the played one.
    #[doc(alias("best move", "teacher move", "policy target"))]
    pub advice: Option<M>,
    /// The score of the position before the move.
    pub label: Option<Label>,
    /// How long the player thought.
    pub time: Option<Duration>,
}

impl<M: Copy> Turn<M> {
    pub(crate) fn new(played: M) -> Self {
        Turn { played, dealt: false, advice: None, label: None, time: None }
    }

    /// The move that was played.
    pub fn played(&self) -> M {
        self.played
    }

    /// The move to learn from, if there is one.
    pub fn taught(&self) -> Option<M> {
        self.advice.or((!self.dealt).then_some(self.played))
    }
}

/// The score of a position for the side to move: the target of value learning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Label {
    /// The result of perfect play.
    Exact(Score),
    /// What a search expects.
    Estimate(Score),
}

impl Label {
    /// The score, whether exact or estimated.
    pub fn score(self) -> Score {
        match self {
            Label::Exact(score) | Label::Estimate(score) => score,
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias("result", "outcome"))]
pub enum Verdict {
    /// Black's final margin, which is zero in a draw.
    Margin(Score),
    /// A win without a margin, as by mate, resignation or time.
    Win(Side),
}

impl Verdict {
    /// A game that nobody won.
    pub const DRAW: Verdict = Verdict::Margin(Score::ZERO);

    /// The verdict that the rules give, if `game` is over.
    pub fn of<G: Game>(game: &G) -> Option<Verdict> {
        let for_black = game.outcome()?.for_side(game.side());
        Some(match Verdict::Margin(for_black).winner() {
            Some(winner) if for_black.is_mate() => Verdict::Win(winner),
            _ => Verdict::Margin(for_black),
        })
    }

    /// Who won, unless it was a draw.
    pub fn winner(self) -> Option<Side> {
        match self {
            Verdict::Win(side) => Some(side),
            Verdict::Margin(margin) => match margin.cmp(&Score::ZERO) {
                Ordering::Greater => Some(Side::Black),
                Ordering::Less => Some(Side::White),
                Ordering::Equal => None,
            },
        }
    }
}
