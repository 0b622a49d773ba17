//! Finds the positions in which a model disagrees most with the teacher.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use kifuforge_game::{Evaluator, Record, Score, Tactics};
use kifuforge_search::{Judgement, Limits, Searcher};
use serde::{Deserialize, Serialize};

use crate::parallel;

/// The worst move of each of these games is found at the first depth. The worst of those are
/// searched again at the second, which clears most moves that only looked bad.
const GAMES: usize = 120;
const CANDIDATES: usize = 30;
const DEPTHS: [u32; 2] = [2, 6];
const KEPT: usize = 6;

/// A position in which a model would not have played the teacher's move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Disagreement {
    /// The position, in the game's notation.
    pub position: String,
    /// The teacher's move.
    pub teacher: String,
    /// What the model scores it at, for the mover and in the game's unit.
    pub teacher_score: f32,
    /// The model's move.
    pub model: String,
    /// What the model scores that at.
    pub model_score: f32,
}

/// A move of the teacher, with the model's opinion of it.
struct Case<G: Tactics> {
    game: G,
    teacher: G::Move,
    judgement: Judgement<G::Move>,
}

impl<G: Tactics> Case<G> {
    /// Nothing if the model agrees, or if it sees a mate, which does not depend on its weights.
    fn of<E: Evaluator<G>>(
        searcher: &mut Searcher<G, E>,
        game: &G,
        teacher: G::Move,
        depth: u32,
    ) -> Option<Self> {
        let judgement = Judgement::of(searcher, game, teacher, &Limits::depth(depth))?;
        let scores = [judgement.played, judgement.best.score()];
        let is_open = scores.iter().all(|s| !s.is_conclusive());
        (is_open && scores[0] < scores[1]).then(|| Case { game: game.clone(), teacher, judgement })
    }

    fn gap(&self) -> Score {
        self.judgement.best.score() - self.judgement.played
    }

    fn written(&self) -> Disagreement {
        Disagreement {
            position: self.game.position().to_string(),
            teacher: self.teacher.to_string(),
            teacher_score: G::UNIT.of(self.judgement.played),
            model: self.judgement.best.first().to_string(),
            model_score: G::UNIT.of(self.judgement.best.score()),
        }
    }
}

impl Disagreement {
    /// The largest few in the first of the `games`, by a shallow search: at most one from each game,
    /// and no position twice.
    pub fn widest<G: Tactics, E: Evaluator<G>>(
        evaluator: &Arc<E>,
        games: impl Iterator<Item = Record<G>>,
    ) -> Vec<Disagreement> {
        let searcher = || Searcher::new(evaluator.clone());
        let worst_of = |searcher: &mut _, record: Record<G>| {
            let mut cases = Vec::new();
            record.replay(|game, turn| {
                cases.extend(turn.taught().and_then(|mv| Case::of(searcher, game, mv, DEPTHS[0])));
            });
            cases.into_iter().max_by_key(Case::gap)
        };
        let again = |searcher: &mut _, case: Case<G>| {
            Case::of(searcher, &case.game, case.teacher, DEPTHS[1])
        };
        let widest = |cases: Vec<Option<Case<G>>>, count| {
            let mut cases: Vec<_> = cases.into_iter().flatten().collect();
            cases.sort_by_cached_key(|case| Reverse(case.gap()));
            let mut seen = HashSet::new();
            cases.retain(|case| seen.insert(G::canonical(case.game.position()).0));
            cases.truncate(count);
            cases
        };
        let games: Vec<_> = games.take(GAMES).collect();
        let candidates =
            widest(parallel::map_init(games.into_iter(), searcher, worst_of), CANDIDATES);
        let cases = widest(parallel::map_init(candidates.into_iter(), searcher, again), KEPT);
        cases.iter().map(Case::written).collect()
    }
}
