//! The search, in tiers: the fewer squares are empty, the less it pays to order moves.
//!
//! `root` picks the null windows, and `deep`, `middle`, `shallow` and `last` search them. Only
//! `deep` uses the model (`ordering`, `probcut`) and other threads (`parallel`).

mod deep;
mod last;
mod middle;
mod ordering;
mod parallel;
mod probcut;
mod root;
mod shallow;
mod state;

pub(crate) use state::{Caches, Search, Shared};
