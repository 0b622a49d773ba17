//! KIF and KI2, which have the same header and differ in how they write a move.

mod game;
mod read;
mod shape;
mod start;
mod write;

pub(super) use read::{read, recognises};
pub(super) use write::KifEncoder;
