//! Matches, logs and statistics, through the public interface.
#![cfg(test)]

mod logs;
mod matches;
mod players;
mod statistics;
