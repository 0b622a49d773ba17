use std::io::{self, Write};

use kifuforge_game::{Game, Label, Record, Score, Side, Verdict};
use kifuforge_othello::{Move, Othello};

use super::layout::{FACTS_LEN, GAME_LEN};
use crate::WriteError;
use crate::othello::results;
use crate::writer::Encoder;

/// The empty squares at which the federation's files have their theoretical score.
const SOLVED_EMPTIES: u8 = 24;

/// No count of discs. The format has no way to say that a score is unknown, and any count
/// would be believed.
const UNKNOWN_SCORE: u8 = 255;

/// The last index, which no name file reaches, so that one beside the file names nobody wrongly.
const NOBODY: u8 = 255;

/// Gathers games, as the header counts them.
#[derive(Default)]
pub(crate) struct WthorEncoder {
    games: Vec<[u8; GAME_LEN]>,
    /// The year that all games have.
    year: Option<u16>,
    has_lost_facts: bool,
}

impl Encoder<Othello> for WthorEncoder {
    fn game(&mut self, record: &Record<Othello>, _out: &mut dyn Write) -> Result<(), WriteError> {
        if record.start() != Othello::start() {
            return Err(WriteError::Unfit("WTHOR holds only games from the standard start"));
        }
        let mut bytes = [0; GAME_LEN];
        let (known, codes) = bytes.split_at_mut(FACTS_LEN);
        known.fill(NOBODY);
        known[6] = record.verdict().map_or(UNKNOWN_SCORE, final_discs);
        known[7] = theoretical_margin(record).map_or(UNKNOWN_SCORE, black_discs);
        for (code, square) in codes.iter_mut().zip(record.moves().filter_map(Move::square)) {
            *code = (10 * square.row() + square.column() + 11) as u8;
        }
        self.games.push(bytes);

        let info = &record.info;
        let year = info.date.map(|date| date.year());
        let is_other_year = self.games.len() > 1 && year != self.year;
        self.year = year.filter(|_| !is_other_year);
        self.has_lost_facts |= is_other_year
            || [&info.black.name, &info.white.name, &info.event].iter().any(|name| name.is_some())
            || record.turns().iter().any(|turn| turn.dealt);
        Ok(())
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let games = u32::try_from(self.games.len()).map_err(io::Error::other)?;
        // The day of writing is always 1 January 2000, so that equal games give equal bytes.
        out.write_all(&[20, 0, 1, 1])?;
        out.write_all(&games.to_le_bytes())?;
        out.write_all(&[0, 0])?;
        out.write_all(&self.year.unwrap_or(0).to_le_bytes())?;
        out.write_all(&[8, 0, SOLVED_EMPTIES, 0])?;
        out.write_all(self.games.as_flattened())
    }

    fn remarks(&self) -> Vec<&'static str> {
        Vec::from_iter(self.has_lost_facts.then_some(
            "a WTHOR file holds no names, no marks on dealt moves and only one year, so these \
             were left out\n  hint: pgn, ggf and sgf keep them",
        ))
    }
}

fn final_discs(verdict: Verdict) -> u8 {
    match verdict {
        Verdict::Margin(margin) => black_discs(margin),
        Verdict::Win(Side::Black) => 64,
        Verdict::Win(Side::White) => 0,
    }
}

/// An odd margin is rounded away from a draw.
fn black_discs(margin: Score) -> u8 {
    let lead = results::discs(margin);
    (32 + (lead + lead.signum()) / 2) as u8
}

fn theoretical_margin(record: &Record<Othello>) -> Option<Score> {
    let mut margin = None;
    record.replay(|game, turn| {
        if let Some(Label::Exact(score)) = turn.label
            && game.empties() == Some(SOLVED_EMPTIES.into())
        {
            margin = Some(score.for_side(game.side()));
        }
    });
    margin
}
