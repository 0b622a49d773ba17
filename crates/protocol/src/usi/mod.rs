//! The Universal Shogi Interface.

mod controller;
mod go;
mod info;
mod options;
mod session;
mod worker;

pub(crate) use session::knows;
