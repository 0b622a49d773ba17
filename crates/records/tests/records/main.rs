//! Tests of the readers and writers, as one binary.
#![allow(clippy::unwrap_used, reason = "helpers of tests may panic as tests do")]

mod archives;
mod boards;
mod losses;
mod packing;
mod real_data;
mod round_trips;
mod scored;
mod shogi;
mod shogi_dialects;
mod shogi_scored;
mod shogi_scores;
mod structured;
mod transcripts;

use kifuforge_game::conformance::random_game;
use kifuforge_othello::Othello;
use kifuforge_records::{Collected, Input, othello};

/// The header of a WTHOR file that holds one name.
const ONE_NAME: [u8; 16] = [20, 24, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0];

fn read(bytes: impl AsRef<[u8]>) -> Collected<Othello> {
    othello::formats().read_all(Input::bytes("in", bytes.as_ref())).unwrap()
}

fn lines(read: &Collected<Othello>) -> Vec<String> {
    read.games.iter().map(othello::transcript).collect()
}

/// The transcripts of an input that has no bad game.
fn clean(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let read = read(&bytes);
    assert_eq!(read.rejects, [], "{}", String::from_utf8_lossy(bytes.as_ref()));
    lines(&read)
}

fn rejects(read: &Collected<Othello>) -> Vec<String> {
    read.rejects.iter().map(ToString::to_string).collect()
}

fn warnings(bytes: impl AsRef<[u8]>) -> String {
    read(bytes).warnings.iter().map(ToString::to_string).collect()
}

/// Finished random games in `format`.
fn written(format: &str, games: u64) -> Vec<u8> {
    let mut writer = othello::formats().writer(format, Vec::new()).unwrap();
    (0..games).for_each(|seed| writer.write(&random_game(seed)).unwrap());
    writer.finish().unwrap()
}
