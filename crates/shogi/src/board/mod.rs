//! The pieces as bitboards, and what they attack.

mod attacks;
mod bitboard;
mod pieces;

pub(crate) use attacks::{attacks, between, ray_through, reach};
pub(crate) use bitboard::Bitboard;
pub(crate) use pieces::Board;
