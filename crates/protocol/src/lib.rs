//! NBoard, GTP and USI, from both ends.
//!
//! A [`Server`] lets a GUI or a match program use one of our engines. An [`OutsideEngine`] seats
//! another program as a player.

mod dispatch;
mod gtp;
mod line;
mod nboard;
mod outside;
mod serving;
mod usi;

pub use dispatch::Protocol;
pub use outside::{CommandError, Launch, OutsideEngine};
pub use serving::{Connection, Server};
