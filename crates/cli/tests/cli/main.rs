//! The command line, run as a user runs it. One binary holds all modules, to link once.
#![allow(clippy::unwrap_used, reason = "helpers of tests may panic as tests do")]

mod experiments;
mod exporting;
mod improving;
mod learning;
mod library;
mod losses;
mod measuring_endings;
mod measuring_eval;
mod measuring_matches;
mod measuring_outside;
mod measuring_shipping;
mod models;
mod networks;
mod playing_book;
mod playing_engine;
mod playing_terminal;
mod records;
mod scored;
mod serving;
mod shogi;
mod shogi_data;
mod showing;
mod slips;
mod solving;
mod studying;
mod support;
mod tools;
mod upgrading;
mod yaneuraou;
