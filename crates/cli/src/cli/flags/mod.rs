//! Groups of flags that several commands share, and the parsers of their values.

pub(crate) mod limits;
pub(crate) mod numbers;
pub(crate) mod optional;
pub(crate) mod per_player;
pub(crate) mod search;
pub(crate) mod settings;
pub(crate) mod setup;
pub(crate) mod sprt;
pub(crate) mod teachers;
pub(crate) mod teaching;
