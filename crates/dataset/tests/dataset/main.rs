//! Tests of datasets, as one binary.
#![allow(clippy::unwrap_used, reason = "helpers of tests may panic as tests do")]

mod choosing;
mod merging;
mod scored;
mod storing;

use kifuforge_game::{Record, Recorder};
use kifuforge_othello::Othello;

fn game(moves: &str) -> Record<Othello> {
    let mut recorder = Recorder::default();
    for mv in moves.split_whitespace() {
        recorder.play(mv.parse().unwrap()).unwrap();
    }
    recorder.finish(None)
}
