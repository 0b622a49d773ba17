//! The innermost operations, as a type that the search is compiled for.
//!
//! `Board`'s own methods ask which processor they run on at every call. That is cheap, but it
//! keeps the compiler from interleaving the several flips of a node and sharing their setup.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod interface;
mod lanes;
mod portable;
#[cfg(target_arch = "x86_64")]
mod vector;

pub(crate) use interface::Kernel;
pub(crate) use lanes::Lanes;
pub(crate) use portable::Portable;
#[cfg(target_arch = "x86_64")]
pub(crate) use vector::Avx2;
