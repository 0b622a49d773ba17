//! The formats of scored positions.

pub(super) mod board;
pub(super) mod lines;
pub(super) mod neural_reversi;
