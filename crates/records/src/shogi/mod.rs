//! The formats of shogi.
//!
//! ```
//! use kifuforge_records::{Input, shogi};
//!
//! let read = shogi::formats().read_all(Input::bytes("club.ki2", "▲７六歩 △３四歩".as_bytes()))?;
//! assert_eq!(shogi::transcript(&read.games[0]), "position startpos moves 7g7f 3c3d");
//! # Ok::<(), kifuforge_records::ReadError>(())
//! ```

mod codes;
mod csa;
mod ending;
mod evaluations;
mod handicap;
mod header;
mod japanese;
mod jkf;
mod kanji;
mod kif;
mod results;
mod row;
mod scored;
mod scoresheet;
mod section;
mod strays;
pub mod usi;

use kifuforge_game::Record;
use kifuforge_shogi::Shogi;

use crate::formats::TextFormat;
use crate::positions::{self, Positions};
use crate::writer::{Encoding, Lines};
use crate::{Formats, plain};

/// Reads CSA, KIF, KI2, JKF and lines of USI, and scored positions as CSV, PackedSfenValue, hcpe,
/// hcpe3 or YaneuraOu's plain text. The writers are `csa`, `kif`, `usi`, `final`, `positions`, `psv`
/// and `hcpe`, and `transcript` is another name for `usi`.
pub fn formats() -> Formats<Shogi> {
    let text = |name, recognises, read| TextFormat { name, recognises, read };
    Formats {
        binary: vec![scored::BINARY],
        text: vec![
            positions::format(),
            scored::PLAIN_TEXT,
            text("JKF", jkf::recognises, jkf::read),
            text("CSA", csa::recognises, csa::read),
            text("KIF, KI2", kif::recognises, kif::read),
            text("USI", usi::recognises, usi::read),
        ],
        companions: &[],
        encodings: vec![
            Encoding { name: "csa", encoder: || Box::new(csa::CsaEncoder::default()) },
            Encoding { name: "kif", encoder: || Box::new(kif::KifEncoder::default()) },
            Encoding { name: "usi", encoder: || Box::new(Lines(transcript)) },
            Encoding { name: "transcript", encoder: || Box::new(Lines(transcript)) },
            plain::final_position(),
            Encoding { name: "positions", encoder: || Box::new(Positions::new(plain::describe)) },
            scored::PSV,
            scored::HCPE,
        ],
    }
}

/// A game as one line: its `position` command, and then a result that the board does not show.
pub fn transcript(record: &Record<Shogi>) -> String {
    usi::write_record(record)
}
