//! The solver, through its public interface.

mod exactness;
mod ffo;
mod support;
