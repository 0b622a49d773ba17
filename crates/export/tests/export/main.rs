//! Exports of models with random weights, in which every index counts.
#![allow(clippy::unwrap_used, reason = "helpers of tests may panic as tests do")]

mod languages;
mod models;
mod tables;
