//! Training and self-play, from outside the crate.
#![allow(clippy::unwrap_used, reason = "helpers of tests may panic as tests do")]

mod generate;
mod golden;
mod improve;
mod network;
mod recipes;
mod scored;
mod shogi;
mod support;
mod training;
