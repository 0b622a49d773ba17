//! The innermost operations, as a type that the search is compiled for.
//!
//! `Board`'s own methods ask which processor they run on at every call. That is cheap, but it
//! keeps the compiler from interleaving the several flips of a node and sharing their setup.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "x86_64")]
mod extract;
mod interface;
mod lanes;
mod portable;
#[cfg(target_arch = "x86_64")]
mod rays;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod vector;
#[cfg(target_arch = "x86_64")]
mod wide;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx512::Avx512;
pub(crate) use interface::{Batch, Kernel};
pub(crate) use lanes::Lanes;
pub(crate) use portable::Portable;
#[cfg(target_arch = "x86_64")]
pub(crate) use vector::Avx2;
