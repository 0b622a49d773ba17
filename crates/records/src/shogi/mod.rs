//! The formats of shogi.
//!
//! ```
//! use kifuforge_records::{Input, shogi};
//!
//! let read = shogi::formats().read_all(Input::bytes("club.ki2", "▲７六歩 △３四歩".as_bytes()))?;
//! assert_eq!(shogi::transcript(&read.games[0]), "position startpos moves 7g7f 3c3d");
//! # Ok::<(), kifuforge_records::ReadError>(())
//! ```

mod csa;
mod ending;
mod kif;
mod scoresheet;
mod section;
pub mod usi;

use kifuforge_game::Record;
use kifuforge_shogi::Shogi;

use crate::formats::TextFormat;
use crate::positions::Positions;
use crate::writer::{Encoding, Lines};
use crate::{Formats, plain};

type Draft = crate::draft::Draft<Shogi>;
type Sink<'a> = crate::sink::Sink<'a, Shogi>;

/// Reads CSA, KIF, KI2 and lines of USI. The writers are `csa`, `kif`, `usi`, `final` and
/// `positions`, and `transcript` is another name for `usi`.
pub fn formats() -> Formats<Shogi> {
    let text = |name, recognises, read| TextFormat { name, recognises, read };
    Formats {
        binary: Vec::new(),
        text: vec![
            text("CSA", csa::recognises, csa::read),
            text("KIF, KI2", kif::recognises, kif::read),
            text("USI", usi::recognises, usi::read),
        ],
        companions: &[],
        encodings: vec![
            Encoding { name: "csa", encoder: || Box::new(csa::Scribe::default()) },
            Encoding { name: "kif", encoder: || Box::new(Lines(kif::write)) },
            Encoding { name: "usi", encoder: || Box::new(Lines(transcript)) },
            Encoding { name: "transcript", encoder: || Box::new(Lines(transcript)) },
            plain::final_position(),
            Encoding { name: "positions", encoder: || Box::new(Positions::new(plain::describe)) },
        ],
    }
}

/// Further facts of KIF's header, with the name that CSA has for each.
const FACTS: [(Option<&str>, &str); 7] = [
    (Some("END_TIME"), "終了日時"),
    (Some("SITE"), "場所"),
    (Some("OPENING"), "戦型"),
    (Some("NOTE"), "備考"),
    (None, "持ち時間"),
    (None, "表題"),
    (None, "出典"),
];

/// `text` on one line.
fn one_line(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || "\u{2028}\u{2029}".contains(letter), " ")
}

/// A game as one line: its `position` command, and then a result that the board does not show.
pub fn transcript(record: &Record<Shogi>) -> String {
    usi::write_record(record)
}
