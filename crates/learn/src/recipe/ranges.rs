//! Checks of single values. They run while the TOML is read, so a refusal comes with its line.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// The most knots that a row of weights has room for.
pub(crate) const MAX_KNOTS: usize = 6;
const MAX_LEAF_DEPTH: u32 = 8;

fn checked<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    source: D,
    is_valid: impl FnOnce(&T) -> bool,
    expected: impl std::fmt::Display,
) -> Result<T, D::Error> {
    let value = T::deserialize(source)?;
    if is_valid(&value) { Ok(value) } else { Err(Error::custom(format!("expected {expected}"))) }
}

pub(super) fn positive<'de, D: Deserializer<'de>>(source: D) -> Result<f64, D::Error> {
    checked(source, |value| (1e-9..=1e9).contains(value), "a number above 0, up to 1e9")
}

pub(super) fn not_negative<'de, D: Deserializer<'de>>(source: D) -> Result<f64, D::Error> {
    checked(source, |value| (0.0..=1e9).contains(value), "a number from 0 to 1e9")
}

pub(super) fn fraction<'de, D: Deserializer<'de>>(source: D) -> Result<f64, D::Error> {
    checked(source, |value| (0.0..=1.0).contains(value), "a number from 0 to 1")
}

pub(super) fn gain<'de, D: Deserializer<'de>>(source: D) -> Result<Option<f64>, D::Error> {
    checked(source, |value| (0.01..=32.0).contains(value), "a number from 0.01 to 32").map(Some)
}

pub(super) fn at_most<'de, const MAX: u32, D: Deserializer<'de>>(
    source: D,
) -> Result<u32, D::Error> {
    checked(source, |&value| value <= MAX, format_args!("a whole number from 0 to {MAX}"))
}

pub(super) fn one_to<'de, const MAX: u32, D: Deserializer<'de>>(
    source: D,
) -> Result<u32, D::Error> {
    let is_valid = |value: &u32| (1..=MAX).contains(value);
    checked(source, is_valid, format_args!("a whole number from 1 to {MAX}"))
}

pub(super) fn listed_depths<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<u32>, D::Error> {
    let is_valid = |depths: &Vec<u32>| depths.iter().max().is_some_and(|&d| d <= MAX_LEAF_DEPTH);
    checked(source, is_valid, format_args!("one or more depths from 0 to {MAX_LEAF_DEPTH}"))
}

pub(super) fn rising_knots<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<usize>, D::Error> {
    let is_valid = |knots: &Vec<usize>| {
        knots.len() <= MAX_KNOTS && knots.is_sorted_by(|a, b| a < b) && knots.last() <= Some(&255)
    };
    checked(source, is_valid, format_args!("at most {MAX_KNOTS} phases up to 255, in rising order"))
}
