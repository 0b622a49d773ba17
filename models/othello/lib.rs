//! The Othello model that kifuforge ships.
#![no_std]

/// The bytes of its `.kfm` file.
pub static MODEL: &[u8] = include_bytes!(env!("CHAMPION"));
