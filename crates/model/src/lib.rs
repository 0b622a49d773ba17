//! A trained model: its `.kfm` file, and the evaluator that an engine gets from it.
//!
//! ```no_run
//! use kifuforge_game::{Evaluator, Game};
//! use kifuforge_model::Model;
//! use kifuforge_othello::{Othello, Patterns};
//!
//! let evaluator = Model::<Patterns>::load("my.kfm".as_ref())?.evaluator();
//! let discs = Othello::UNIT.of(evaluator.evaluate(&Othello::start()));
//! # Ok::<(), kifuforge_model::FileError>(())
//! ```

mod file;
mod model;
mod network;
mod phases;
mod provenance;
mod weights;

pub use file::{game_of, is_model};
pub use kifuforge_store::{Digest, FileError, FormatError};
pub use model::Model;
pub use network::{Design, Head, Layer, Network, Nnue, Shape, SymmetricNetwork};
pub use phases::Phases;
pub use provenance::{Input, Provenance, TrainingFiles};
pub use weights::Weights;
