//! The protocol of the NBoard GUI, version 2.

mod clock;
mod controller;
mod game;
mod notation;
mod session;
mod thinking;

pub(crate) use session::{NBoardSession, knows};
