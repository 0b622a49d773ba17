//! How a model does on games and scored positions that it was not trained on.

use std::sync::Arc;

use kifuforge_game::{Evaluator, Record, Score, ScoredPosition, Tactics};
use kifuforge_search::Searcher;

use crate::labels::carry_back;
use crate::objective::Objective;
use crate::parallel;
use crate::recipe::Recipe;
use crate::sampler::{evidence_of, is_valued, label_of, outcome_of};
use crate::training::SolverMaker;
use crate::{Measures, PhaseMeasures, Point};

/// The least window of the validation, in the game's unit. A narrower one would hide ties and
/// better alternatives, and so flatter the model.
const LEAST_WINDOW: f32 = 8.0;

/// Comparing all moves by quiescence searches takes a hundred times as long as learning a value. So
/// a training of values alone does that in about this many positions.
const FEW_CHOICES: usize = 1000;

/// How many scored positions one thread measures at a time.
const BATCH: usize = 1024;

/// And how many games, if their board fills up. The weights of a phase then stay in the cache.
const ABREAST: usize = 64;

#[derive(Clone, Copy, Default)]
struct Sums {
    /// The positions that are measured without comparing their moves.
    labels_alone: u64,
    choices: u64,
    agreed: u64,
    loss: f64,
    labels: u64,
    squared_error: f64,
}

impl Sums {
    fn plus(self, other: &Sums) -> Sums {
        Sums {
            labels_alone: self.labels_alone + other.labels_alone,
            choices: self.choices + other.choices,
            agreed: self.agreed + other.agreed,
            loss: self.loss + other.loss,
            labels: self.labels + other.labels,
            squared_error: self.squared_error + other.squared_error,
        }
    }

    fn means(&self) -> Measures {
        let mean = |sum: f64, count: u64| (count > 0).then(|| sum / count as f64);
        Measures {
            positions: self.choices + self.labels_alone,
            agreement: mean(self.agreed as f64, self.choices),
            loss: mean(self.loss, self.choices),
            value_error: mean(self.squared_error, self.labels).map(f64::sqrt),
        }
    }
}

/// The means over all phases and for each phase, from the sums of each game by phase.
fn means_by_phase(games: &[Vec<Sums>], plies_per_phase: usize) -> (Measures, Vec<PhaseMeasures>) {
    let of_phase =
        |phase| games.iter().filter_map(|game| game.get(phase)).fold(Sums::default(), Sums::plus);
    let phases: Vec<Sums> =
        (0..games.iter().map(Vec::len).max().unwrap_or(0)).map(of_phase).collect();
    let named = phases.iter().enumerate().map(|(phase, sums)| PhaseMeasures {
        first_ply: phase * plies_per_phase,
        last_ply: (phase + 1) * plies_per_phase - 1,
        measures: sums.means(),
    });
    (phases.iter().fold(Sums::default(), Sums::plus).means(), named.collect())
}

/// The sums of the phase that has this `ply`. More `phases` are added as they are needed.
fn phase_of<G: Tactics>(phases: &mut Vec<Sums>, ply: usize) -> &mut Sums {
    let phase = ply / G::PLIES_PER_PHASE;
    phases.resize(phases.len().max(phase + 1), Sums::default());
    &mut phases[phase]
}

type LabelledGame<G> = (Record<G>, Vec<Option<f32>>);
type Labelled<G> = (ScoredPosition<G>, Option<f32>);

/// The validation set, with labels that do not come from the weights in training.
pub(crate) struct Validation<G: Tactics> {
    games: Vec<LabelledGame<G>>,
    scored: Vec<Vec<Labelled<G>>>,
    objective: Objective,
    /// As in training, alternatives this far below the teacher's move are left out.
    window: Score,
    /// Moves are compared in one of this many positions.
    stride: u64,
}

impl<G: Tactics> Validation<G> {
    pub(crate) fn new<L: Sync>(
        records: Vec<Record<G>>,
        scored: &[ScoredPosition<G>],
        recipe: &Recipe<L>,
        solver: SolverMaker<G>,
    ) -> Self {
        let positions = scored.len() + records.iter().map(|it| it.turns().len()).sum::<usize>();
        let compares_few = G::QUIESCENCE && recipe.comparison.weight == 0.0;
        let stride = if compares_few { (positions / FEW_CHOICES).max(1) as u64 } else { 1 };
        let games = parallel::map_init(records.into_iter(), solver, |solver, record| {
            let (mut evidence, mut valued) = (Vec::new(), Vec::new());
            let end = record.replay(|game, turn| {
                evidence.push(evidence_of(game, turn, solver.as_deref_mut(), recipe));
                // Only the value term gives scores the scale of the labels.
                valued.push(recipe.value.weight > 0.0 && is_valued(game, turn.taught(), recipe));
            });
            // Without a final margin, the last search before a mate would label the whole game.
            let outcome = outcome_of(&end);
            let labels = carry_back(&evidence, outcome, outcome.map_or(0.0, |_| 1.0));
            let labels = labels.into_iter().zip(valued);
            let labels = labels.map(|(label, is_valued)| label.filter(|_| is_valued)).collect();
            (recipe.teachers.mark_untaught(record), labels)
        });
        let scored = parallel::map_init(scored.chunks(BATCH), solver, |solver, batch| {
            let labelled = |&scored: &ScoredPosition<G>| {
                let game = scored.game();
                let label = label_of(&scored, &game, solver.as_deref_mut(), recipe);
                (scored, label.filter(|_| is_valued(&game, scored.taught, recipe)))
            };
            batch.iter().map(labelled).collect()
        });
        let window = recipe.comparison.window(G::UNIT).max(G::UNIT.score(LEAST_WINDOW));
        Validation { games, scored, objective: Objective::of(recipe), window, stride }
    }

    pub(crate) fn measure<E: Evaluator<G>>(
        &self,
        evaluator: &Arc<E>,
        positions: u64,
        training_loss: f64,
    ) -> Point {
        let of_games =
            |searcher: &mut _, games: &[_]| self.measure_games(searcher, &**evaluator, games);
        let of_batch =
            |searcher: &mut _, batch: &Vec<_>| self.measure_scored(searcher, &**evaluator, batch);
        let searcher = || Searcher::new(evaluator.clone());
        let abreast = if G::start().empties().is_some() { ABREAST } else { 1 };
        let mut games = parallel::map_init(self.games.chunks(abreast), searcher, of_games).concat();
        games.extend(parallel::map_init(self.scored.iter(), searcher, of_batch));
        let (validation, phases) = means_by_phase(&games, G::PLIES_PER_PHASE);
        Point { positions, training_loss, validation, phases }
    }

    /// The sums of each of the `games`, which advance together.
    fn measure_games<E: Evaluator<G>>(
        &self,
        searcher: &mut Searcher<G, E>,
        evaluator: &E,
        games: &[LabelledGame<G>],
    ) -> Vec<Vec<Sums>> {
        let mut replays =
            Vec::from_iter(games.iter().map(|it| (G::from_position(it.0.start()), Vec::new())));
        for number in 0..games.iter().map(|(_, labels)| labels.len()).max().unwrap_or(0) {
            for ((game, phases), (record, labels)) in replays.iter_mut().zip(games) {
                let Some((turn, label)) = record.turns().get(number).zip(labels.get(number)) else {
                    continue;
                };
                let is_drawn = game.key().is_multiple_of(self.stride);
                let teacher = turn.taught().filter(|_| game.ply() > 0 && is_drawn);
                let sums = phase_of::<G>(phases, game.ply());
                sums.labels_alone += u64::from(label.is_some() && !is_drawn);
                self.add(sums, searcher, evaluator, game, *label, teacher);
                game.play(turn.played());
            }
        }
        replays.into_iter().map(|(_, phases)| phases).collect()
    }

    fn measure_scored<E: Evaluator<G>>(
        &self,
        searcher: &mut Searcher<G, E>,
        evaluator: &E,
        batch: &[Labelled<G>],
    ) -> Vec<Sums> {
        let mut phases: Vec<Sums> = Vec::new();
        for &(scored, label) in batch {
            let sums = phase_of::<G>(&mut phases, scored.ply().min(G::PLY_LIMIT));
            let mut game = scored.game();
            let teacher = scored.taught.filter(|_| game.key().is_multiple_of(self.stride));
            let is_compared = self.add(sums, searcher, evaluator, &mut game, label, teacher);
            sums.labels_alone += u64::from(label.is_some() && !is_compared);
        }
        phases
    }

    /// Adds one position to the `sums` of its phase, and says whether it had moves to compare.
    fn add<E: Evaluator<G>>(
        &self,
        sums: &mut Sums,
        searcher: &mut Searcher<G, E>,
        evaluator: &E,
        game: &mut G,
        label: Option<f32>,
        teacher: Option<G::Move>,
    ) -> bool {
        if let Some(label) = label {
            sums.labels += 1;
            sums.squared_error += f64::from(G::UNIT.of(evaluator.evaluate(game)) - label).powi(2);
        }
        let Some(teacher) = teacher.filter(|_| game.moves().len() > 1) else { return false };
        let (agreed, loss) = self.compare(searcher, game, teacher);
        sums.choices += 1;
        sums.agreed += u64::from(agreed);
        sums.loss += f64::from(loss);
        true
    }

    /// Whether the teacher's move is the first of the best, and the loss of the comparison.
    fn compare(
        &self,
        searcher: &mut Searcher<G, impl Evaluator<G>>,
        game: &mut G,
        teacher: G::Move,
    ) -> (bool, f32) {
        let moves = game.moves();
        let mut probe = searcher.probe(game, 0);
        let mut score = |mv, floor| probe.leaf(mv, 0, floor, Score::INFINITE).score;
        let taught = score(teacher, -Score::INFINITE);
        let floor = (taught - self.window).max(-Score::INFINITE);
        let (mut agreed, mut wins_ties, mut leads) = (true, true, Vec::new());
        for mv in moves {
            if mv == teacher {
                wins_ties = false;
                continue;
            }
            let found = score(mv, floor);
            if found <= floor {
                continue;
            }
            let lead = found - taught;
            agreed &= lead < Score::ZERO || lead == Score::ZERO && !wins_ties;
            // One overlooked mate would outweigh hundreds of other positions.
            if !found.is_conclusive() && !taught.is_conclusive() {
                leads.push(G::UNIT.of(lead) / self.objective.temperature);
            }
        }
        (agreed, self.objective.loss.slopes(&mut leads))
    }
}
