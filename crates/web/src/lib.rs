//! The files of the local page, and a server that gives them to this machine alone.
//!
//! The page keeps all its state, and makes [`Call`]s for the rules and the searches. This crate
//! carries those calls and knows nothing of what they mean. `kifuforge::LocalPage` answers them.

mod assets;
mod call;
mod guard;
mod listener;

pub use call::{Answer, Call, UPLOAD_BYTES};
pub use listener::Listener;
