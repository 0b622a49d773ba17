//! CSA, versions 1 to 3.0: a statement to a line, told by its first character.

mod read;
mod servers;
mod start;
mod write;

pub(super) use read::{read, recognises};
pub(super) use write::CsaEncoder;
