//! A recipe holds all settings of a training. Its scores are in the game's unit.

mod inherit;
mod keys;
mod network;
mod parse;
mod ranges;

pub use keys::Recipe;
pub(crate) use keys::{Comparison, Knots, Optimiser, WinProbability};
pub(crate) use network::NetworkKeys;
pub use parse::RecipeError;
pub(crate) use ranges::MAX_KNOTS;
