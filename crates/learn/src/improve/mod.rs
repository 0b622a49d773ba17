//! The loop of self-play, training and the gate.
//!
//! Every step of a generation leaves a file, and is skipped or resumed if that file is there. So a
//! run that was killed goes on where it was.

mod error;
mod folder;
mod improvement;
mod journal;
mod session;
mod timer;

pub use error::ImproveError;
pub use improvement::{Improvement, TeacherMaker};
pub use journal::{Generation, Journal};
pub use timer::Activity;
