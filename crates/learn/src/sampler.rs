//! Turns games into lessons, by searching with the weights as they were when the round began.

use kifuforge_game::{Evaluator, Label, Record, Score, Side, Solver, Tactics, Turn};
use kifuforge_search::Searcher;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::labels::{Evidence, carry_back};
use crate::lesson::{Leaf, Lesson};
use crate::loss::Loss;
use crate::recipe::{Comparison, Recipe};
use crate::repeats::Chances;

/// Prepares the lessons of one group of games.
///
/// The games advance together, a turn at a time, so that the weights of one phase stay in the
/// processor's cache while they are needed.
pub(crate) struct Class<'a, G: Tactics, E, L> {
    tutor: Tutor<'a, G, E, L>,
    walks: Vec<Walk<'a, G>>,
    lessons: Vec<Lesson<G::Position>>,
    /// For each lesson, its walk and its turn.
    sources: Vec<(usize, usize)>,
}

/// The means to make the lesson of one turn.
pub(crate) struct Tutor<'a, G: Tactics, E, L> {
    pub(crate) recipe: &'a Recipe<L>,
    /// The model that the weights are a correction to, if they are one.
    pub(crate) base: Option<&'a E>,
    pub(crate) searcher: Searcher<G, E>,
    pub(crate) solver: Option<Box<dyn Solver<G>>>,
}

/// A game that is being gone through.
pub(crate) struct Walk<'a, G: Tactics> {
    record: Record<G>,
    weight: f32,
    random: ChaCha8Rng,
    game: G,
    chances: Chances<'a>,
    /// One for each turn that has been played.
    evidence: Vec<Evidence>,
}

impl<'a, G: Tactics> Walk<'a, G> {
    pub(crate) fn new(
        record: Record<G>,
        weight: f32,
        random: ChaCha8Rng,
        chances: Chances<'a>,
    ) -> Self {
        let (game, evidence) =
            (G::from_position(record.start()), Vec::with_capacity(record.turns().len()));
        Walk { record, weight, random, game, chances, evidence }
    }
}

impl<'a, G: Tactics, E: Evaluator<G>, L> Class<'a, G, E, L> {
    pub(crate) fn new(tutor: Tutor<'a, G, E, L>, walks: Vec<Walk<'a, G>>) -> Self {
        let turns = walks.iter().map(|walk| walk.record.turns().len()).sum();
        Class {
            tutor,
            walks,
            lessons: Vec::with_capacity(turns),
            sources: Vec::with_capacity(turns),
        }
    }

    /// The turns of its longest game.
    pub(crate) fn turns(&self) -> usize {
        self.walks.iter().map(|walk| walk.record.turns().len()).max().unwrap_or(0)
    }

    /// Goes through the next turn of each game.
    pub(crate) fn advance(&mut self) {
        for (number, walk) in self.walks.iter_mut().enumerate() {
            if let Some(lesson) = self.tutor.step(walk) {
                self.lessons.push(lesson);
                self.sources.push((number, walk.evidence.len() - 1));
            }
        }
    }

    /// The lessons with their labels, once all turns are gone through.
    pub(crate) fn finish(mut self) -> Vec<Lesson<G::Position>> {
        let Tutor { recipe, base, .. } = self.tutor;
        if recipe.value.weight > 0.0 {
            let lambda = recipe.value.lambda as f32;
            let labels_of =
                |walk: &Walk<G>| carry_back(&walk.evidence, outcome_of(&walk.game), lambda);
            let labels: Vec<_> = self.walks.iter().map(labels_of).collect();
            for (lesson, (number, turn)) in self.lessons.iter_mut().zip(self.sources) {
                lesson.label = labels[number][turn].map(|l| l - base_score(base, lesson.position));
            }
        }
        self.lessons.retain(|lesson| lesson.label.is_some() || !lesson.leaves.is_empty());
        self.lessons
    }
}

impl<G: Tactics, E: Evaluator<G>, L> Tutor<'_, G, E, L> {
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
            let leaves = teacher.map(|mv| self.leaves(game, mv, &mut known, random));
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
        if taught.score.is_conclusive() {
            return Vec::new();
        }

        // The softmax learns most from alternatives far above the teacher's, the sigmoid nothing.
        let reach = comparison.reach(G::UNIT);
        let alpha = (taught.score - reach).max(-Score::MAX_ESTIMATE);
        let beta = match comparison.loss {
            Loss::Softmax => Score::MAX_ESTIMATE,
            Loss::Sigmoid => (taught.score + reach).min(Score::MAX_ESTIMATE),
        };
        let mut best = taught.score;
        let mut leaves = Vec::with_capacity(alternatives.len() + 1);
        leaves.push(leaf_of(self.base, &taught));
        for mv in alternatives {
            let (bar, worth) = draw_bar::<G>(comparison, taught.score, random);
            let found = probe.leaf(mv, depth, alpha.max(bar), beta);
            if alpha.max(bar) < found.score && found.score < beta {
                best = best.max(found.score);
                let mut leaf = leaf_of(self.base, &found);
                leaf.fixed += G::UNIT.of(worth - found.score).max(0.0);
                leaves.push(leaf);
            }
        }
        if evidence.searched.is_none() {
            evidence.searched = Some(G::UNIT.of(best));
        }
        if leaves.len() > 1 { leaves } else { Vec::new() }
    }
}

/// The score that an alternative must beat to be kept, and the least that it then counts for.
///
/// Poor alternatives cost as much time as good ones, and teach little. So one that adds half as
/// much to the softmax as a move at the `sampling` distance is kept half of the time, and then
/// counts as such a move. On average the sum is unchanged.
fn draw_bar<G: Tactics>(
    comparison: &Comparison,
    teacher: Score,
    random: &mut ChaCha8Rng,
) -> (Score, Score) {
    if comparison.sampling == 0.0 || comparison.loss != Loss::Softmax {
        return (-Score::INFINITE, -Score::INFINITE);
    }
    let worth = teacher - G::UNIT.score(comparison.sampling as f32);
    (worth + G::UNIT.score(comparison.temperature as f32 * libm::logf(random.random())), worth)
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
    let (exact, searched) = match turn.label.filter(|label| !label.score().is_conclusive()) {
        Some(Label::Exact(score)) => (Some(score), None),
        other => (solver.map(|solver| solver.solve_exactly(game).score), other.map(Label::score)),
    };
    Evidence {
        exact: exact.map(|score| G::UNIT.of(score)),
        searched: searched.map(|score| G::UNIT.of(score)),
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
