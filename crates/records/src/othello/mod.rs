//! The formats of Othello.

mod aliases;
mod aside;
mod board;
mod brackets;
mod diagram;
mod facts;
pub mod ggf;
mod json;
mod leftover;
mod lines;
mod obf;
mod pgn;
mod properties;
mod remarks;
mod results;
mod runs;
mod scored;
mod sgf;
mod strays;
mod table;
mod transcript;
mod words;
mod wthor;

use kifuforge_othello::Othello;

pub use lines::transcript;

use crate::formats::{BinaryFormat, TextFormat};
use crate::positions::{self, Positions};
use crate::writer::{Encoding, Lines};
use crate::{Formats, plain};
use scored::board::CELLS;
use scored::neural_reversi;

/// Reads WTHOR, PGN, the JSON of Othello Quest and Egaroucid, GGF, SGF, CSV, transcripts,
/// Logistello's games, OBF and board diagrams, and scored positions as CSV, OBF, Egaroucid's text
/// or neural-reversi's records. The writers are `transcript`, `final`, `positions`,
/// `ggf`, `pgn`, `sgf` and `wthor`.
pub fn formats() -> Formats<Othello> {
    let binary = |name, recognises, read| BinaryFormat { name, recognises, read };
    let text = |name, recognises, read| TextFormat { name, recognises, read };
    Formats {
        binary: vec![
            binary("neural-reversi's records", neural_reversi::recognises, neural_reversi::read),
            binary("WTHOR", wthor::recognises, wthor::read),
        ],
        text: vec![
            text(
                positions::NAME,
                |head| positions::recognises(head, &CELLS),
                |text, sink| positions::read(text, sink, &CELLS),
            ),
            text("Egaroucid's training text", scored::lines::recognises, scored::lines::read),
            text("PGN", pgn::recognises, pgn::read),
            text("JSON", json::recognises, json::read),
            text("GGF, SGF", brackets::recognises, brackets::read),
            text("CSV", table::recognises, table::read),
            text("transcripts, Logistello, OBF, diagrams", lines::recognises, lines::read),
        ],
        companions: &[wthor::PLAYERS, wthor::EVENTS],
        encodings: vec![
            Encoding { name: "transcript", encoder: || Box::new(Lines(transcript)) },
            plain::final_position(),
            Encoding { name: "positions", encoder: || Box::new(Positions::new(board_and_side)) },
            Encoding { name: "ggf", encoder: || Box::new(Lines(ggf::write_record)) },
            Encoding { name: "pgn", encoder: || Box::new(Lines(pgn::write)) },
            Encoding { name: "sgf", encoder: || Box::new(Lines(sgf::write)) },
            Encoding { name: "wthor", encoder: || Box::new(wthor::WthorEncoder::default()) },
        ],
    }
}

fn board_and_side(game: &Othello) -> String {
    game.to_string().replace(' ', ",")
}
