//! The Universal Shogi Interface.

mod controller;
mod go;
mod session;

pub(crate) use session::knows;
