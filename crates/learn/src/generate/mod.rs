//! Makes training data: new games by self-play, and deeper labels for old ones.
//!
//! Each game follows from the job and its own index alone. So a job can be split into shards,
//! interrupted and resumed, and still gives the bytes of one whole run.

mod error;
mod labelling;
mod merge;
mod origin;
mod parts;
mod runner;
mod selfplay;
mod teacher;

pub use error::GenerateError;
pub use labelling::Labelling;
pub use merge::merge;
pub(crate) use parts::Parts;
pub use runner::JobOptions;
pub use selfplay::{SelfPlay, Variety};
pub use teacher::Teacher;
