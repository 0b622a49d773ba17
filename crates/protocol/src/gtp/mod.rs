//! The Go Text Protocol, version 2, as Othello programs use it.

mod controller;
mod request;
mod session;
mod timer;

pub(crate) use request::{knows, refuse};
pub(crate) use session::GtpSession;
