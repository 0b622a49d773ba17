//! The formats of Othello.

mod board;
mod brackets;
mod facts;
pub mod ggf;
mod lines;
mod pgn;
mod properties;
mod quest;
mod runs;
mod sgf;
mod strays;
mod table;
mod transcript;
mod words;
mod wthor;

use kifuforge_othello::Othello;

pub use lines::transcript;

use crate::formats::{BinaryFormat, TextFormat};
use crate::positions::Positions;
use crate::writer::{Encoding, Lines};
use crate::{Formats, plain};

type Draft = crate::draft::Draft<Othello>;
type Sink<'a> = crate::sink::Sink<'a, Othello>;

/// Reads WTHOR, PGN, Othello Quest's JSON, GGF, SGF, CSV, transcripts, Logistello's games and
/// OBF. The writers are `transcript`, `final`, `positions`, `ggf`, `pgn`, `sgf` and `wthor`.
pub fn formats() -> Formats<Othello> {
    let text = |name, recognises, read| TextFormat { name, recognises, read };
    Formats {
        binary: vec![BinaryFormat {
            name: "WTHOR",
            recognises: wthor::recognises,
            read: wthor::read,
        }],
        text: vec![
            text("PGN", pgn::recognises, pgn::read),
            text("Othello Quest JSON", quest::recognises, quest::read),
            text("GGF, SGF", brackets::recognises, brackets::read),
            text("CSV", table::recognises, table::read),
            text("transcripts, Logistello, OBF", lines::recognises, lines::read),
        ],
        companions: &[wthor::PLAYERS, wthor::EVENTS],
        encodings: vec![
            Encoding { name: "transcript", encoder: || Box::new(Lines(transcript)) },
            plain::final_position(),
            Encoding { name: "positions", encoder: || Box::new(Positions::new(board_and_side)) },
            Encoding { name: "ggf", encoder: || Box::new(Lines(ggf::write_record)) },
            Encoding { name: "pgn", encoder: || Box::new(Lines(pgn::write)) },
            Encoding { name: "sgf", encoder: || Box::new(Lines(sgf::write)) },
            Encoding { name: "wthor", encoder: || Box::new(wthor::Archivist::default()) },
        ],
    }
}

fn board_and_side(game: &Othello) -> String {
    game.to_string().replace(' ', ",")
}
