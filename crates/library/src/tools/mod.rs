//! Jobs that solve endgames, and that check and time the engine.

mod bench;
mod perft;
mod solving;
mod workload;

pub use bench::{Bench, BenchResult};
pub use perft::perft;
pub use solving::{Solution, Solving};
pub use workload::Speed;
