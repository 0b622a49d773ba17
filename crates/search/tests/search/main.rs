//! The search, through its public interface.
#![allow(clippy::unwrap_used, reason = "helpers of tests may panic as tests do")]

mod hooks;
mod mates;
mod minimax;
mod node_counts;
mod othello;
mod shogi;
mod support;
mod threads;
mod variant;
