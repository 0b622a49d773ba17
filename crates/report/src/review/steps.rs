//! A game as the positions between its moves, each with the result of its search.

use kifuforge_game::{Diagram, Game, Record, Score, Side, Turn};
use kifuforge_search::{Certainty, Engine, Judgement, Limits, Line};
use rayon::prelude::*;

use crate::board::{Picture, ShownMove, printed};

/// A position in which a side has a move that is no pass, or the game's last one.
pub(super) struct Step {
    pub(super) picture: Picture,
    /// Whether the other side has just passed.
    pub(super) follows_pass: bool,
    pub(super) comments: Vec<String>,
    /// For the side to move.
    pub(super) score: Score,
    pub(super) is_exact: bool,
    /// The move that was played here.
    pub(super) next: Option<Played>,
}

impl Step {
    pub(super) fn side(&self) -> Side {
        self.picture.side
    }

    /// The score for `side`.
    pub(super) fn score_for(&self, side: Side) -> Score {
        if side == self.side() { self.score } else { -self.score }
    }
}

/// A move of the game beside the best one. Scores are for its mover.
pub(super) struct Played {
    pub(super) mv: ShownMove,
    pub(super) score: Score,
    pub(super) best: Variation,
    pub(super) is_dealt: bool,
    pub(super) is_forced: bool,
    /// Whether its player went on to mate against the defence that the search would have chosen.
    pub(super) led_to_mate: bool,
}

impl Played {
    pub(super) fn is_best(&self) -> bool {
        self.mv == self.best.first
    }
}

/// A principal variation, ready to show.
pub(super) struct Variation {
    pub(super) first: ShownMove,
    pub(super) rest: Vec<String>,
    pub(super) score: Score,
}

impl Variation {
    fn of<G: Diagram>(game: &G, line: &Line<G::Move>) -> Variation {
        let rest = printed(game, line.moves()).into_iter().skip(1).collect();
        Variation { first: ShownMove::of(game, line.first()), rest, score: line.score() }
    }
}

/// A step before it is searched.
pub(super) struct Stop<G: Game> {
    pub(super) game: G,
    /// The turns up to the move that led here, passes included.
    pub(super) after_turns: usize,
    follows_pass: bool,
    comments: Vec<String>,
    next: Option<Turn<G::Move>>,
}

impl<G: Diagram> Stop<G> {
    /// The start of `record`, and then one for each move that is no pass.
    pub(super) fn all(record: &Record<G>) -> Vec<Self> {
        let (mut stops, mut first, mut turns) = (Vec::new(), 0, 0);
        let mut visit = |game: &G, next: Option<Turn<G::Move>>| {
            if next.is_none_or(|turn| Some(turn.played()) != G::PASS) {
                let comments = (first..=turns).flat_map(|turns| record.comments_after(turns));
                let comments = comments.map(str::to_owned).collect();
                stops.push(Stop {
                    game: game.clone(),
                    after_turns: first,
                    follows_pass: first < turns,
                    comments,
                    next,
                });
                first = turns + 1;
            }
            turns += 1;
        };
        let end = record.replay(|game, turn| visit(game, Some(*turn)));
        visit(&end, None);
        stops
    }

    pub(super) fn search(&self, engine: &mut dyn Engine<G>, limits: &Limits) -> Step {
        let Stop { game, next, .. } = self;
        // In the last position of a game that is not over, any move serves to get the score.
        let any = || game.moves().next().filter(|_| game.outcome().is_none());
        let mv = next.map(|turn| turn.played()).or_else(any);
        let judgement = mv.and_then(|mv| Judgement::of(engine, game, mv, limits));
        let score = judgement.as_ref().map(|found| found.best.score()).or_else(|| game.outcome());
        Step {
            picture: Picture::of(game),
            follows_pass: self.follows_pass,
            comments: self.comments.clone(),
            score: score.unwrap_or_default(),
            is_exact: judgement.as_ref().is_none_or(|found| found.certainty == Certainty::Exact),
            next: next.zip(judgement).map(|(turn, found)| Played {
                mv: ShownMove::of(game, turn.played()),
                score: found.played,
                best: Variation::of(game, &found.best),
                is_dealt: turn.dealt,
                is_forced: game.moves().len() == 1,
                led_to_mate: false,
            }),
        }
    }

    /// The best line that does not begin with the move played.
    pub(super) fn alternative(
        &self,
        engine: &mut dyn Engine<G>,
        limits: &Limits,
    ) -> Option<Variation> {
        let (played, mut limits) = (self.next?.played(), limits.clone());
        limits.lines = Some(2);
        let analysis = engine.analyse(&self.game, &limits);
        let other = analysis.lines.iter().find(|line| line.first() != played)?;
        Some(Variation::of(&self.game, other))
    }
}

/// Searches the step of a number.
pub(super) type Worker<'a> = Box<dyn FnMut(usize) -> Step + 'a>;

/// The first `count` steps, searched on rayon's threads.
pub(super) fn search_all<'a>(count: usize, worker: &(dyn Fn() -> Worker<'a> + Sync)) -> Vec<Step> {
    (0..count).into_par_iter().map_init(worker, |search, number| search(number)).collect()
}
