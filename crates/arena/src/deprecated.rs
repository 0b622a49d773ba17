//! Earlier names, kept so that programs written against them still compile.

use kifuforge_game::{Game, Record};

use crate::{Accuracy, ArenaError, Evaluation, EvaluationOptions, EvaluationResult, PhaseAccuracy};

/// The earlier name of [`Evaluation`].
#[deprecated(note = "renamed to `Evaluation`")]
pub type Exam<'a, G> = Evaluation<'a, G>;

/// The earlier name of [`EvaluationOptions`].
#[deprecated(note = "renamed to `EvaluationOptions`")]
pub type ExamOptions = EvaluationOptions;

/// The earlier name of [`EvaluationResult`].
#[deprecated(note = "renamed to `EvaluationResult`")]
pub type Scorecard = EvaluationResult;

/// The earlier name of [`Accuracy`].
#[deprecated(note = "renamed to `Accuracy`")]
pub type Marks = Accuracy;

/// The earlier name of [`PhaseAccuracy`].
#[deprecated(note = "renamed to `PhaseAccuracy`")]
pub type PhaseMarks = PhaseAccuracy;

impl<G: Game> Evaluation<'_, G> {
    /// The earlier name of [`Evaluation::run`].
    #[deprecated(note = "renamed to `run`")]
    pub fn sit(
        &self,
        records: impl Iterator<Item = Record<G>> + Send,
        progress: impl FnMut(u64),
    ) -> Result<EvaluationResult, ArenaError> {
        self.run(records, progress)
    }
}
