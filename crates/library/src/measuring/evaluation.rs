use std::sync::Arc;

use kifuforge_arena::EvaluationOptions;
use kifuforge_dataset::Teachers;

use super::accuracy::EvaluationResult;
use super::results::limits_text;
use crate::context::Context;
use crate::error::Result;
use crate::games::{Kit, with_game};
use crate::inputs::{Inputs, TypedDataset};
use crate::players::Player;
use crate::setters::setters;
use crate::teachers::warn_of_unmatched;
use crate::text::count;

const DEFAULT_DEPTH: u32 = 1;
const DEFAULT_EXACT: u32 = 12;

/// The training data are read once for each this many test positions, which bounds the memory.
const LOOKED_UP_AT_ONCE: usize = 1_500_000;

/// Compares a player's moves and scores with recorded games, scored positions and exact solutions,
/// by phase.
///
/// A position counts if it has two legal moves or more. A game's first move and dealt moves are
/// left out. A scored position also counts if it has a score alone. A player without limits
/// searches to depth 1, and solves nothing.
#[derive(Clone, Default)]
pub struct Evaluation {
    player: Player,
    inputs: Inputs,
    teachers: Teachers,
    from_ply: usize,
    exact: Option<u32>,
    trained_on: Option<Inputs>,
    context: Context,
}

impl Evaluation {
    /// An evaluation of `player` on the test set `inputs`.
    pub fn new(player: impl Into<Player>, inputs: impl Into<Inputs>) -> Evaluation {
        Evaluation { player: player.into(), inputs: inputs.into(), ..Evaluation::default() }
    }

    setters! {
        /// Whose moves count.
        teachers: Teachers,
        /// Leaves out the positions before this ply.
        from_ply: usize,
        /// Solves positions with this many empty squares or fewer, to see what each move loses.
        /// The default is 12.
        exact: u32,
        /// The training data, to count how many of the positions are in it too.
        trained_on: impl Into<Inputs>,
        /// The common settings.
        context: impl Into<Context>,
    }

    /// Asks the player in each position.
    pub fn run(&self) -> Result<EvaluationResult> {
        let game = self.context.game_from([self.inputs.game(), self.player.game()]);
        self.context.on_threads(|| with_game!(game, K => self.evaluate::<K>()))
    }

    fn evaluate<K: Kit>(&self) -> Result<EvaluationResult> {
        let (context, teachers) = (&self.context, &self.teachers);
        let mut limits = self.player.limits_or(DEFAULT_DEPTH);
        limits.solve.get_or_insert(0);
        let (entrant, factory) = self.player.entrant::<K>(limits, &context.stop)?;
        let heading = format!("{} ({})", entrant.profile().name, limits_text(entrant.profile()));

        let games = self.inputs.load_all::<K>(context)?;
        warn_of_unmatched(teachers, &games, context);
        let given = games.scored.len();
        let games = teachers.select(Arc::unwrap_or_clone(games))?;
        let training =
            self.trained_on.as_ref().map(|inputs| inputs.load_all::<K>(context)).transpose()?;

        let options = self.options(factory.as_ref().is_none_or(|own| own.scores_in_units));
        let evaluation = kifuforge_arena::Evaluation::new(entrant, options)
            .with_solver(|| factory.as_ref().map_or_else(|| K::solver(None, 1), |own| own.solver()))
            .only(|record, ply, side| teachers.teaches(record, ply, side));
        let mut show = |done| context.progress("evaluating", done, games.entries(), String::new());
        show(0);
        let mut failure = None;
        let batches = games
            .scored
            .batches()
            .map_while(|batch| batch.map_err(|error| failure = Some(error)).ok());
        let figures =
            evaluation.run_with_scored(&mut games.records(), &mut batches.flatten(), &mut show);
        failure.map_or(Ok(()), Err)?;
        let figures = figures?;
        if let unasked @ 1.. = given - figures.scored_positions {
            context.note(format_args!(
                "scored positions that are not chosen, are over, or have nothing to compare: {}",
                count(unasked)
            ));
        }
        let overall = &figures.overall;
        if overall.top1.count == 0 && overall.score_error.or(overall.result_error).is_none() {
            context.warn(format_args!(
                "the positions have scores and no moves, and the player gives no scores in {}",
                K::UNIT.name()
            ));
        }
        if let Some(first) = &figures.first_fault {
            let faults = count(figures.faults);
            context.warn(format_args!(
                "positions left out as the player failed in them: {faults}; first it {first}"
            ));
        }
        let trained_on =
            training.map(|training| shared(&evaluation, &games, &training)).transpose()?;
        Ok(EvaluationResult { heading, figures, trained_on })
    }

    fn options(&self, scores_are_in_units: bool) -> EvaluationOptions {
        let mut options = EvaluationOptions::default();
        (options.from_ply, options.exact_empties) =
            (self.from_ply, self.exact.unwrap_or(DEFAULT_EXACT));
        (options.seed, options.threads) = (
            self.context.seed,
            self.context.thread_count() / self.player.own_limits().thread_count(),
        );
        (options.scores_are_in_units, options.stop) =
            (scores_are_in_units, self.context.stop.clone());
        options
    }
}

/// How many of the positions that `evaluation` asks in `test` are in `training` too.
fn shared<K: Kit>(
    evaluation: &kifuforge_arena::Evaluation<K>,
    test: &TypedDataset<K>,
    training: &TypedDataset<K>,
) -> Result<usize> {
    let mut asked = Vec::from_iter(test.records().flat_map(|game| evaluation.positions(&game)));
    let mut shared = 0;
    for batch in test.scored.batches() {
        if asked.len() >= LOOKED_UP_AT_ONCE {
            shared += training.count_all_shared(asked.drain(..))?;
        }
        asked.extend(
            batch?.iter().filter(|scored| evaluation.asks(scored)).map(|scored| scored.position),
        );
    }
    Ok(shared + training.count_all_shared(asked)?)
}
