//! Turns games and scored positions into samples, by searching with the weights as they were when
//! the round began.

use kifuforge_dataset::Drawn;
use kifuforge_game::cpu::prefetch;
use kifuforge_game::{
    Evaluator, Label, Record, Score, ScoredPosition, Side, Solver, Tactics, Turn,
};
use kifuforge_search::Searcher;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::labels::{Evidence, carry_back};
use crate::loss::Loss;
use crate::recipe::{Comparison, Recipe};
use crate::repeats::Chances;
use crate::sample::{Leaf, Sample};

/// Makes the samples of one group of games.
///
/// On a board that fills up, the games advance together, a turn at a time, so that the weights of
/// one phase stay in the processor's cache. Otherwise the next turn of the same game needs those.
pub(crate) struct Group<'a, G: Tactics, E, L> {
    sampler: Sampler<'a, G, E, L>,
    replays: Vec<Replay<'a, G>>,
    samples: Vec<Sample<G::Position>>,
    /// For each sample that is to have a label, its replay and its turn.
    sources: Vec<Option<(usize, usize)>>,
}

/// Makes the sample of one turn.
pub(crate) struct Sampler<'a, G: Tactics, E, L> {
    pub(crate) recipe: &'a Recipe<L>,
    /// The model that the weights are a correction to, if they are one.
    pub(crate) base: Option<&'a E>,
    pub(crate) searcher: Searcher<G, E>,
    pub(crate) solver: Option<Box<dyn Solver<G>>>,
    pub(crate) scratch: Scratch<G>,
}

/// Lists that are kept from turn to turn, to reuse their memory.
pub(crate) struct Scratch<G: Tactics> {
    /// Each alternative, with its preview and its luck.
    alternatives: Vec<(G::Move, Option<Score>, Option<Score>)>,
    leaves: Vec<Leaf<G::Position>>,
}

impl<G: Tactics> Default for Scratch<G> {
    fn default() -> Self {
        Scratch { alternatives: Vec::new(), leaves: Vec::new() }
    }
}

/// A game that is being replayed.
pub(crate) struct Replay<'a, G: Tactics> {
    record: Record<G>,
    weight: f32,
    random: ChaCha8Rng,
    game: G,
    chances: Chances<'a>,
    /// One for each turn that has been played.
    evidence: Vec<Evidence>,
}

impl<'a, G: Tactics> Replay<'a, G> {
    pub(crate) fn new(
        record: Record<G>,
        weight: f32,
        random: ChaCha8Rng,
        chances: Chances<'a>,
    ) -> Self {
        let (game, evidence) =
            (G::from_position(record.start()), Vec::with_capacity(record.turns().len()));
        Replay { record, weight, random, game, chances, evidence }
    }

    fn next_turn(&self) -> Option<&Turn<G::Move>> {
        self.record.turns().get(self.evidence.len())
    }
}

impl<'a, G: Tactics, E: Evaluator<G>, L> Group<'a, G, E, L> {
    pub(crate) fn new(sampler: Sampler<'a, G, E, L>, replays: Vec<Replay<'a, G>>) -> Self {
        let turns = replays.iter().map(|replay| replay.record.turns().len()).sum();
        Group {
            sampler,
            replays,
            samples: Vec::with_capacity(turns),
            sources: Vec::with_capacity(turns),
        }
    }

    /// Samples the next turn of each game, or else the whole of the next game. It says whether
    /// all turns are played.
    pub(crate) fn advance(&mut self) -> bool {
        let is_unfinished = |replay: &Replay<G>| replay.next_turn().is_some();
        if G::start().empties().is_some() {
            (0..self.replays.len()).for_each(|number| self.sample_next(number));
        } else if let Some(number) = self.replays.iter().position(is_unfinished) {
            while is_unfinished(&self.replays[number]) {
                self.sample_next(number);
            }
        }
        !self.replays.iter().any(is_unfinished)
    }

    fn sample_next(&mut self, number: usize) {
        if let [_, next, later, ..] = &self.replays[number..] {
            next.next_turn().inspect(|turn| prefetch(*turn));
            next.evidence.last().inspect(|known| prefetch(*known));
            prefetch(&later.record);
            prefetch(&later.evidence);
        }
        let replay = &mut self.replays[number];
        let turn = replay.evidence.len();
        if let Some((sample, is_valued)) = self.sampler.step(replay) {
            self.samples.push(sample);
            self.sources.push(is_valued.then_some((number, turn)));
        }
    }

    /// The samples with their labels, once all turns are played.
    pub(crate) fn finish(mut self) -> Vec<Sample<G::Position>> {
        let Sampler { recipe, base, .. } = self.sampler;
        if recipe.value.weight > 0.0 {
            let lambda = recipe.value.lambda as f32;
            let labels_of =
                |replay: &Replay<G>| carry_back(&replay.evidence, outcome_of(&replay.game), lambda);
            let labels: Vec<_> = self.replays.iter().map(labels_of).collect();
            for (sample, source) in self.samples.iter_mut().zip(self.sources) {
                let label = source.and_then(|(number, turn)| labels[number][turn]);
                sample.set_label(label, |&position| base_score(base, position));
            }
        }
        self.samples.retain(teaches);
        self.samples
    }
}

impl<G: Tactics, E: Evaluator<G>, L> Sampler<'_, G, E, L> {
    /// The sample of a scored position, if it teaches anything.
    pub(crate) fn scored(
        &mut self,
        Drawn { scored, weight, .. }: &Drawn<G>,
        random: &mut ChaCha8Rng,
    ) -> Option<Sample<G::Position>> {
        let (mut game, position) = (scored.game(), scored.position);
        let is_valued = is_valued(&game, scored.taught, self.recipe);
        let label = label_of(scored, &game, self.solver.as_deref_mut(), self.recipe);
        let leaves =
            scored.taught.map(|mv| self.leaves(&mut game, mv, &mut Evidence::default(), random));
        let result = scored.result.filter(|_| is_valued && self.recipe.value.uses_results());
        let mut sample = Sample {
            position,
            label: None,
            result: result.map(|result| 0.5 + 0.5 * result.points().signum() as f32),
            fixed: 0.0,
            leaves: leaves.unwrap_or_default(),
            weight: *weight,
        };
        sample.set_label(label.filter(|_| is_valued), |&position| base_score(self.base, position));
        teaches(&sample).then(|| self.mirrored(sample, random))
    }

    /// Plays the next turn of `replay`, and gives its sample without a label, if it is taught.
    /// It also says whether the sample is to have one.
    fn step(&mut self, replay: &mut Replay<G>) -> Option<(Sample<G::Position>, bool)> {
        let Replay { record, game, random, .. } = replay;
        let turn = record.turns().get(replay.evidence.len())?;
        let mut known = evidence_of(game, turn, self.solver.as_deref_mut(), self.recipe);
        // Labels of one side's positions alone, such as the winner's, would be biased.
        let taught = Side::BOTH.map(|side| self.recipe.teachers.teaches(record, game.ply(), side));
        let chance = replay.chances.next(game);
        let is_kept = taught.contains(&true) && (chance == 1.0 || random.random::<f32>() < chance);
        let sample = is_kept.then(|| {
            let teacher = turn.taught().filter(|_| taught[game.side().index()]);
            let leaves = teacher.map(|mv| self.leaves(game, mv, &mut known, random));
            let (position, leaves) = (game.position(), leaves.unwrap_or_default());
            let is_valued = is_valued(game, turn.taught(), self.recipe);
            let verdict =
                record.verdict().filter(|_| is_valued && self.recipe.value.uses_results());
            let result = verdict.map(|verdict| match verdict.winner() {
                Some(winner) => f32::from(winner == game.side()),
                None => 0.5,
            });
            let sample =
                Sample { position, label: None, result, fixed: 0.0, leaves, weight: replay.weight };
            (self.mirrored(sample, random), is_valued)
        });
        replay.evidence.push(known);
        game.play(turn.played());
        sample
    }

    /// `sample` in a random symmetry, if the recipe asks for that.
    fn mirrored(
        &self,
        mut sample: Sample<G::Position>,
        random: &mut ChaCha8Rng,
    ) -> Sample<G::Position> {
        if self.recipe.network.as_ref().is_some_and(|network| network.mirror) {
            let symmetry = random.random_range(0..G::SYMMETRIES);
            let leaves = sample.leaves.iter_mut().flat_map(|leaf| &mut leaf.position);
            for position in leaves.chain([&mut sample.position]) {
                *position = G::mirror_position(*position, symmetry);
            }
        }
        sample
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
        let Scratch { alternatives, leaves } = &mut self.scratch;
        alternatives.clear();
        alternatives.extend(game.moves().filter(|&mv| mv != teacher).map(|mv| (mv, None, None)));
        let mut alternatives = &mut alternatives[..];
        if (1..alternatives.len()).contains(&comparison.alternatives) {
            alternatives = alternatives.partial_shuffle(random, comparison.alternatives).0;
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
        let window = comparison.window(G::UNIT);
        let alpha = (taught.score - window).max(-Score::MAX_ESTIMATE);
        let beta = match comparison.loss {
            Loss::Softmax => Score::MAX_ESTIMATE,
            Loss::Sigmoid => (taught.score + window).min(Score::MAX_ESTIMATE),
        };
        let sampling = comparison.sampling(G::UNIT);
        for (_, _, luck) in &mut *alternatives {
            *luck = sampling.map(|_| draw_luck::<G>(comparison, random));
        }
        probe.preview(alternatives.iter_mut().map(|(mv, preview, _)| (*mv, preview)));
        if comparison.samples_from_best() {
            // The sooner the best move comes, the fewer others are kept.
            alternatives.sort_by_key(|&(_, preview, _)| preview.map(|score: Score| -score));
        }

        let mut best = taught.score;
        leaves.clear();
        leaves.push(leaf_of(self.base, &taught));
        for &(mv, preview, luck) in &*alternatives {
            let top = if comparison.samples_from_best() { best } else { taught.score };
            let floor = sampling.map(|sampling| top - sampling);
            let alpha = floor.zip(luck).map_or(alpha, |(floor, luck)| alpha.max(floor - luck));
            if preview.is_some_and(|preview| probe.is_hopeless(mv, preview, depth, alpha)) {
                continue;
            }
            let found = probe.leaf(mv, depth, alpha, beta);
            if alpha < found.score && found.score < beta {
                best = best.max(found.score);
                let mut leaf = leaf_of(self.base, &found);
                leaf.fixed += floor.map_or(0.0, |floor| G::UNIT.of(floor - found.score).max(0.0));
                leaves.push(leaf);
            }
        }
        if evidence.searched.is_none() {
            evidence.searched = Some(G::UNIT.of(best));
        }
        if leaves.len() > 1 { leaves.clone() } else { Vec::new() }
    }
}

/// How far below the *floor*, the least that a sampled alternative counts for, it may lie and still
/// be kept.
///
/// Poor alternatives cost as much time as good ones, and teach little. So one that adds half as
/// much to the softmax as a move at the floor is kept half of the time, and then counts as such
/// a move. On average the sum is unchanged.
fn draw_luck<G: Tactics>(comparison: &Comparison, random: &mut ChaCha8Rng) -> Score {
    -G::UNIT.score(comparison.temperature as f32 * libm::logf(random.random()))
}

/// What a record and the solver know of the position before `turn`.
pub(crate) fn evidence_of<G: Tactics, L>(
    game: &G,
    turn: &Turn<G::Move>,
    solver: Option<&mut (dyn Solver<G> + 'static)>,
    recipe: &Recipe<L>,
) -> Evidence {
    let is_on_policy = turn.taught() == Some(turn.played()) || Some(turn.played()) == G::PASS;
    Evidence { is_on_policy, ..scores_of(game, turn.label, solver, recipe) }
}

/// The label of a scored position, at which `game` stands: its exact score, or else its estimate,
/// or else the final margin of its game. Without the positions between, a margin is too noisy to
/// be mixed with an estimate.
pub(crate) fn label_of<G: Tactics, L>(
    scored: &ScoredPosition<G>,
    game: &G,
    solver: Option<&mut (dyn Solver<G> + 'static)>,
    recipe: &Recipe<L>,
) -> Option<f32> {
    let Evidence { exact, searched, .. } = scores_of(game, scored.label, solver, recipe);
    let margin = scored.margin().map(|margin| G::UNIT.of(margin));
    exact.or(searched).or(margin).filter(|_| recipe.value.weight > 0.0)
}

fn scores_of<G: Tactics, L>(
    game: &G,
    label: Option<Label>,
    solver: Option<&mut (dyn Solver<G> + 'static)>,
    recipe: &Recipe<L>,
) -> Evidence {
    let is_near_end = game.empties().is_some_and(|empties| empties <= recipe.value.solve);
    let solver = solver.filter(|_| is_near_end && recipe.value.weight > 0.0);
    let (exact, searched) = match label.filter(|label| !label.score().is_conclusive()) {
        Some(Label::Exact(score)) => (Some(score), None),
        other => (solver.map(|solver| solver.solve_exactly(game).score), other.map(Label::score)),
    };
    Evidence {
        exact: exact.map(|score| G::UNIT.of(score)),
        searched: searched.map(|score| G::UNIT.of(score)),
        is_on_policy: false,
    }
}

/// Whether the value term learns from `game`, in which the teacher made this move, if any. A static
/// score cannot foresee what a capture or a check leads to.
pub(crate) fn is_valued<G: Tactics, L>(
    game: &G,
    taught: Option<G::Move>,
    recipe: &Recipe<L>,
) -> bool {
    !recipe.value.quiet || !game.in_check() && taught.is_none_or(|mv| game.gain(mv) == Score::ZERO)
}

/// Whether any term of the objective learns from `sample`.
fn teaches<P>(sample: &Sample<P>) -> bool {
    sample.has_value() || !sample.leaves.is_empty()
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
