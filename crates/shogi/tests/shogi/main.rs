//! Shogi through its public interface. One binary holds all modules, to link once.
#![allow(clippy::unwrap_used, reason = "helpers of tests may panic as tests do")]

mod features;
mod generation;
mod packing;
mod rules;
