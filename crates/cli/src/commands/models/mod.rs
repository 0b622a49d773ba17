//! Commands that carry models to and from other programs.

mod describe;

pub(crate) use describe::describe;
