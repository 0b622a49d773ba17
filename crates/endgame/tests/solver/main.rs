//! The solver, through its public interface.

mod budget;
mod exactness;
mod ffo;
mod node_counts;
mod support;
