//! Turns games into lessons, by searching with the weights as they were when the round began.

use std::sync::Arc;

use kifuforge_game::{Evaluator, Label, Record, Score, Side, Solver, Tactics, Turn};
use kifuforge_search::Searcher;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::labels::{Evidence, carry_back};
use crate::lesson::{Leaf, Lesson};
use crate::loss::Loss;
use crate::recipe::Recipe;
use crate::repeats::{Chances, Repeats};

/// The means to prepare the lessons of one group of games.
pub(crate) struct Tutor<'a, G: Tactics, E, L> {
    pub(crate) recipe: &'a Recipe<L>,
    pub(crate) repeats: &'a Repeats,
    /// The model that the weights are a correction to, if they are one.
    pub(crate) base: Option<&'a E>,
    pub(crate) searcher: Searcher<G, E>,
    pub(crate) solver: Option<Box<dyn Solver<G>>>,
}

/// A game that is being gone through.
struct Walk<'a, G: Tactics> {
    record: Record<G>,
    weight: f32,
    random: ChaCha8Rng,
    game: G,
    chances: Chances<'a>,
    /// One for each turn that has been played.
    evidence: Vec<Evidence>,
}

impl<'a, G: Tactics, E: Evaluator<G>, L> Tutor<'a, G, E, L> {
    pub(crate) fn new(
        recipe: &'a Recipe<L>,
        repeats: &'a Repeats,
        evaluator: &Arc<E>,
        base: Option<&'a E>,
        solver: Option<Box<dyn Solver<G>>>,
    ) -> Self {
        Tutor { recipe, repeats, base, searcher: Searcher::new(evaluator.clone()), solver }
    }

    /// The lessons of some games, each given with its weight and its own random numbers.
    ///
    /// The games advance together, a turn at a time, so that the weights of one phase stay in
    /// the processor's cache while they are needed.
    pub(crate) fn lessons(
        &mut self,
        games: impl Iterator<Item = (Record<G>, f32, ChaCha8Rng)>,
    ) -> Vec<Lesson<G::Position>> {
        let begin = |(record, weight, random): (Record<G>, _, _)| Walk {
            game: G::from_position(record.start()),
            chances: self.repeats.chances(),
            evidence: Vec::with_capacity(record.turns().len()),
            record,
            weight,
            random,
        };
        let mut walks: Vec<Walk<G>> = games.map(begin).collect();
        let (mut lessons, mut sources) = (Vec::new(), Vec::new());
        for turn in 0..walks.iter().map(|walk| walk.record.turns().len()).max().unwrap_or(0) {
            for (number, walk) in walks.iter_mut().enumerate() {
                if let Some(lesson) = self.step(walk) {
                    lessons.push(lesson);
                    sources.push((number, turn));
                }
            }
        }

        if self.recipe.value.weight > 0.0 {
            let lambda = self.recipe.value.lambda as f32;
            let labels_of =
                |walk: &Walk<G>| carry_back(&walk.evidence, outcome_of(&walk.game), lambda);
            let labels: Vec<_> = walks.iter().map(labels_of).collect();
            for (lesson, (number, turn)) in lessons.iter_mut().zip(sources) {
                lesson.label =
                    labels[number][turn].map(|l| l - base_score(self.base, lesson.position));
            }
        }
        lessons.retain(|lesson| lesson.label.is_some() || !lesson.leaves.is_empty());
        lessons
    }

    /// Plays the next turn of `walk`, and gives its lesson without a label, if it is taught.
    fn step(&mut self, walk: &mut Walk<G>) -> Option<Lesson<G::Position>> {
        let Walk { record, game, random, .. } = walk;
        let turn = record.turns().get(walk.evidence.len())?;
        let mut known = evidence_of(game, turn, self.solver.as_deref_mut(), self.recipe);
        // Labels of one side's positions alone, such as the winner's, would be biased.
        let taught = Side::BOTH.map(|side| self.recipe.teachers.teaches(record, game.ply(), side));
        let chance = walk.chances.next(game);
        let is_kept = taught.contains(&true) && (chance == 1.0 || random.random::<f32>() < chance);
        let lesson = is_kept.then(|| {
            let teacher = turn.taught().filter(|_| taught[game.side().index()]);
            let leaves = teacher.map(|mv| self.leaves(game, mv, turn, &mut known, random));
            let (position, leaves) = (game.position(), leaves.unwrap_or_default());
            Lesson { position, label: None, leaves, weight: walk.weight }
        });
        walk.evidence.push(known);
        game.play(turn.played());
        lesson
    }

    /// The leaves of the `teacher`'s move and of its alternatives, or none if there is nothing to
    /// compare. What the search finds on the way is added to the `evidence`.
    fn leaves(
        &mut self,
        game: &mut G,
        teacher: G::Move,
        turn: &Turn<G::Move>,
        evidence: &mut Evidence,
        random: &mut ChaCha8Rng,
    ) -> Vec<Leaf<G::Position>> {
        let comparison = &self.recipe.comparison;
        if comparison.weight == 0.0 {
            return Vec::new();
        }
        let mut alternatives: Vec<G::Move> = game.moves().filter(|&mv| mv != teacher).collect();
        if (1..alternatives.len()).contains(&comparison.alternatives) {
            alternatives = alternatives.partial_shuffle(random, comparison.alternatives).0.to_vec();
        }
        if alternatives.is_empty() {
            return Vec::new();
        }
        let depth = comparison.depths.choose(random).copied().unwrap_or(0);
        let mut probe = self.searcher.probe(game, depth);
        let taught = probe.leaf(teacher, depth, -Score::INFINITE, Score::INFINITE);
        if taught.score.is_mate() {
            return Vec::new();
        }

        // The softmax learns most from alternatives far above the teacher's, the sigmoid nothing.
        let reach = if comparison.window > 0.0 {
            G::UNIT.score(comparison.window as f32)
        } else {
            Score::INFINITE
        };
        let alpha = (taught.score - reach).max(-Score::MAX_ESTIMATE);
        let beta = match comparison.loss {
            Loss::Softmax => Score::MAX_ESTIMATE,
            Loss::Sigmoid => (taught.score + reach).min(Score::MAX_ESTIMATE),
        };
        let mut best = taught.score;
        let mut leaves = Vec::with_capacity(alternatives.len() + 1);
        leaves.push(leaf_of(self.base, &taught));
        for mv in alternatives {
            let leaf = probe.leaf(mv, depth, alpha, beta);
            if alpha < leaf.score && leaf.score < beta {
                best = best.max(leaf.score);
                leaves.push(leaf_of(self.base, &leaf));
            }
        }
        if evidence.searched.is_none() && teacher == turn.played() {
            evidence.searched = Some(G::UNIT.of(best));
            evidence.regret = G::UNIT.of(best - taught.score) * self.recipe.value.regret as f32;
        }
        if leaves.len() > 1 { leaves } else { Vec::new() }
    }
}

/// What a record and the solver know of the position before `turn`.
pub(crate) fn evidence_of<G: Tactics, L>(
    game: &G,
    turn: &Turn<G::Move>,
    solver: Option<&mut (dyn Solver<G> + 'static)>,
    recipe: &Recipe<L>,
) -> Evidence {
    let is_near_end = game.empties().is_some_and(|empties| empties <= recipe.value.solve);
    let solver = solver.filter(|_| is_near_end && recipe.value.weight > 0.0);
    let (exact, searched) = match turn.label.filter(|label| !label.score().is_mate()) {
        Some(Label::Exact(score)) => (Some(score), None),
        other => (solver.map(|solver| solver.solve_exactly(game).score), other.map(Label::score)),
    };
    Evidence {
        exact: exact.map(|score| G::UNIT.of(score)),
        searched: searched.map(|score| G::UNIT.of(score)),
        regret: 0.0,
        is_earnest: turn.taught() == Some(turn.played()) || Some(turn.played()) == G::PASS,
    }
}

/// The final margin for the side to move, if the game is over and has one.
pub(crate) fn outcome_of<G: Tactics>(game: &G) -> Option<f32> {
    game.outcome().filter(|score| !score.is_mate()).map(|score| G::UNIT.of(score))
}

fn leaf_of<G: Tactics>(
    base: Option<&impl Evaluator<G>>,
    found: &kifuforge_search::Leaf<G>,
) -> Leaf<G::Position> {
    let sign = if found.same_side { 1.0 } else { -1.0 };
    let fixed = match found.position {
        Some(position) => sign * base_score(base, position),
        None => G::UNIT.of(found.score),
    };
    Leaf { position: found.position, fixed, sign }
}

fn base_score<G: Tactics>(base: Option<&impl Evaluator<G>>, position: G::Position) -> f32 {
    base.map_or(0.0, |base| G::UNIT.of(base.evaluate(&G::from_position(position))))
}
