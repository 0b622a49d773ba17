//! A model as flat tables, and as an evaluator in another language.
//!
//! A [`Flat`] model has nothing left to work out: no mirror folding and no shared entries. JSON and
//! CSV list its tables, and the files in `templates` turn its description into source code.
//!
//! This crate serves `kifuforge-library` alone, and promises nothing to other users.

mod array;
mod flat;
mod folder;
mod language;
mod npz;
mod othello;
mod plain;
mod restore;
mod shogi;
mod vectors;

#[doc(hidden)]
pub use {
    flat::Flat,
    folder::{Portable, README_TITLE, folder},
    language::Language,
    npz::npz,
    plain::{csv, json},
    restore::{Arrays, with_arrays},
};
