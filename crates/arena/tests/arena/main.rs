//! Matches, logs and statistics, through the public interface.
#![cfg(test)]

mod adjudication;
mod endless;
mod evaluation;
mod logs;
mod matches;
mod openings;
mod players;
mod shipping;
mod statistics;
mod threads;
