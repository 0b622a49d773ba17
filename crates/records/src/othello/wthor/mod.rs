//! WTHOR, the binary format of the French federation's database.

mod layout;
mod write;

use std::borrow::Cow;
use std::io::{BufReader, Read};
use std::rc::Rc;

use encoding_rs::WINDOWS_1252;
use kifuforge_game::{Date, Game, Label, Score, Side, Verdict};
use kifuforge_othello::{Move, Othello, Square};

pub(super) use write::WthorEncoder;

use layout::{FACTS_LEN, GAME_LEN, HEADER_LEN, LARGE_BOARD_GAME_LEN};

use super::aliases::{Draft, Sink};
use super::facts;
use crate::error::{Halt, Reading};
use crate::peeked::Peeked;
use crate::{Cause, Fault};

pub(super) const PLAYERS: &str = "WTHOR.JOU";
pub(super) const EVENTS: &str = "WTHOR.TRN";

struct Header {
    games: u32,
    year: u16,
    size: u8,
    holds_puzzles: bool,
    /// At how many empty squares the theoretical score was solved.
    solved_empties: u32,
}

impl Header {
    /// There is no magic, so every field has to be plausible.
    fn parse(head: &[u8]) -> Option<Header> {
        let [century, _, month, day, games @ .., _, _, low, high, size, puzzles, depth, _] =
            *head.first_chunk::<HEADER_LEN>()?;
        let games = u32::from_le_bytes(games);
        let opens_well = matches!(head.get(HEADER_LEN + FACTS_LEN), Some(34 | 43 | 56 | 65));
        let is_plausible = (matches!(century, 19 | 20) || opens_well)
            && (month <= 12 && day <= 31 && puzzles <= 1 && depth <= 60)
            && matches!(size, 0 | 8 | 10)
            && (games > 0 || opens_well || head.len() == HEADER_LEN);
        is_plausible.then_some(Header {
            games,
            year: u16::from_le_bytes([low, high]),
            size,
            holds_puzzles: puzzles == 1,
            solved_empties: if depth == 0 { 22 } else { depth.into() },
        })
    }
}

pub(super) fn recognises(head: &[u8]) -> bool {
    Header::parse(head).is_some()
}

pub(super) fn read(content: &mut dyn Read, sink: &mut Sink) -> Reading {
    let mut content = Peeked::new(BufReader::new(content), GAME_LEN);
    let header = Header::parse(content.head()).ok_or(Halt::Unknown(None))?;
    if header.holds_puzzles {
        let fault = Fault::new(Cause::OtherVariant, "it is a WTHOR file of puzzles, not of games");
        return Err(Halt::Refused(fault));
    }
    content.read_exact(&mut [0; HEADER_LEN])?;
    let (players, events) = (Names::beside(sink, PLAYERS, 20)?, Names::beside(sink, EVENTS, 26)?);
    let length = if header.size == 10 { LARGE_BOARD_GAME_LEN } else { GAME_LEN };
    let (mut bytes, mut games) = (Vec::with_capacity(length), 0_u64);
    while content.by_ref().take(length as u64).read_to_end(&mut bytes)? == length {
        sink.game(None, game(&bytes, &header, &players, &events))?;
        bytes.clear();
        games += 1;
    }
    let announced = u64::from(header.games);
    if games < announced {
        let detail =
            format!("the file is cut short: it has {games} of its {}", games_of(announced));
        sink.game(None, Err(Fault::new(Cause::Cut, detail)))
    } else if games > announced || !bytes.is_empty() {
        sink.warn(
            None,
            format!("it is longer than its header says, which counts {}", games_of(announced)),
        )
    } else {
        Ok(())
    }
}

fn games_of(count: u64) -> String {
    format!("{count} game{}", if count == 1 { "" } else { "s" })
}

fn game(bytes: &[u8], header: &Header, players: &Names, events: &Names) -> Result<Draft, Fault> {
    if header.size == 10 {
        facts::check_size("10")?;
    }
    let (known, codes) = bytes.split_at(FACTS_LEN);
    let index = |place: usize| u16::from_le_bytes([known[place], known[place + 1]]);
    let (actual, theoretical) = (known[6], known[7]);
    // Programs that solve nothing write 0, so a wipe-out is believed only if it happened.
    let perfect = margin(theoretical).filter(|_| theoretical != 0 || actual == 0);

    let mut draft = Draft::new(None);
    let played = codes.iter().rposition(|&code| code != 0).map_or(0, |last| last + 1);
    for (empties, &code) in (1..=60).rev().zip(&codes[..played]) {
        let mv = decode(code).ok_or_else(|| draft.no_move(&format!("code {code}")))?;
        let side = draft.recorder.game().side();
        let solved = perfect
            .filter(|_| empties == header.solved_empties)
            .map(|perfect| perfect.for_side(if draft.recorder.must_pass() { !side } else { side }));
        draft.recorder.play(mv)?.label = solved.map(Label::Exact);
    }
    draft.stated = margin(actual).map(Verdict::Margin);
    draft.info.date = Date::new(header.year, None, None);
    facts::set_event(&mut draft, &events.get(index(0)));
    draft.set_name(Side::Black, &players.get(index(2)));
    draft.set_name(Side::White, &players.get(index(4)));
    Ok(draft)
}

fn margin(black_discs: u8) -> Option<Score> {
    (black_discs <= 64).then(|| Othello::score(2 * i32::from(black_discs) - 64))
}

/// A move is ten times its row plus its column, both from 1.
fn decode(code: u8) -> Option<Move> {
    let (row, column) = (usize::from(code / 10), usize::from(code % 10));
    Square::at(column.checked_sub(1)?, row.checked_sub(1)?).map(Move::from)
}

/// A file of names, each in a field of a fixed width. A missing file has none.
struct Names {
    bytes: Rc<[u8]>,
    width: usize,
}

impl Names {
    fn beside(sink: &mut Sink, file: &'static str, width: usize) -> Reading<Names> {
        let cause = match (sink.companions)(file) {
            Ok(Some(bytes)) if !Names::is_whole(&bytes, width) => {
                "is no file of names: its length does not match its header".to_owned()
            }
            Ok(bytes) => return Ok(Names { bytes: bytes.unwrap_or_default(), width }),
            Err(error) => format!("cannot be read: {error}"),
        };
        sink.warn(None, format!("its names are left out, as {file} {cause}"))?;
        Ok(Names { bytes: Rc::default(), width })
    }

    /// Whether there are as many names as the header counts.
    fn is_whole(bytes: &[u8], width: usize) -> bool {
        bytes.split_at_checked(HEADER_LEN).is_some_and(|(header, names)| {
            names.len() / width == usize::from(u16::from_le_bytes([header[8], header[9]]))
        })
    }

    fn get(&self, index: u16) -> Cow<'_, str> {
        let start = HEADER_LEN + usize::from(index) * self.width;
        let field = self.bytes.get(start..start + self.width).unwrap_or_default();
        let name = field.split(|&byte| byte == 0).next().unwrap_or_default();
        WINDOWS_1252.decode_without_bom_handling(name).0
    }
}
