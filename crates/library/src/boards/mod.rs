//! Positions of any game, for a program that learns the game only when it runs.

mod analyser;
mod features;
mod positions;
mod rows;
mod state;

pub use analyser::{Analysed, AnalysedLine, Analyser};
pub use features::{NetworkRows, SparseFeatures};
pub use positions::{PositionFacts, Positions};
pub(crate) use rows::each_row;
pub use state::GameState;
