use kifuforge_game::Stop;

use crate::workers::cores;

/// The settings of an [`crate::Evaluation`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EvaluationOptions {
    /// Positions before this ply are left out.
    pub from_ply: usize,
    /// Positions with this many empty squares or fewer are solved, if the evaluation has a solver.
    pub exact_empties: u32,
    /// Whether the player's scores are in the game's unit, so that their error means something.
    pub scores_are_in_units: bool,
    /// The seed of a player that uses chance.
    pub seed: u64,
    /// How many games are evaluated at once. No result depends on it.
    pub threads: usize,
    /// Ends the evaluation without a result.
    pub stop: Stop,
}

impl Default for EvaluationOptions {
    fn default() -> Self {
        EvaluationOptions {
            from_ply: 0,
            exact_empties: 0,
            scores_are_in_units: true,
            seed: 0,
            threads: cores(),
            stop: Stop::default(),
        }
    }
}
