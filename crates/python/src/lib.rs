//! The module `kifuforge._native`. It carries values between Python and the library, and
//! `python/kifuforge` gives them their documented shape.

mod boards;
mod errors;
mod games;
mod jobs;
mod models;
mod runner;
mod settings;

use std::ffi::OsString;

use pyo3::prelude::*;

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: kifuforge::cli::allocator::HugePages = kifuforge::cli::allocator::HugePages;

/// Runs the command line, and gives its exit status.
#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| kifuforge::cli::main(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        boards::{Board, Positions},
        games::{Batches, Games},
        jobs::{
            convert, evaluate, label, play_match, recipe, report, selfplay, ship, sweep, train,
        },
        main,
        models::Model,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
