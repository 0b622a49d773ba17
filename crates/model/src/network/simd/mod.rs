//! Vectors of 64 bytes in each set of instructions, so that a network's kernels are written once.
//!
//! Tests hold each kernel to the portable code, in every set that the processor has.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod interface;
#[cfg(target_arch = "aarch64")]
mod neon;

#[cfg(test)]
pub(super) use interface::results_of_all;
pub(super) use interface::{Kernel, Line, SUMS, Vector};
