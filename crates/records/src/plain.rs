//! The formats that any game has, made from its notation alone.

use kifuforge_game::{Game, Record};

use crate::draft::Draft;
use crate::error::Reading;
use crate::formats::TextFormat;
use crate::positions::{self, Positions};
use crate::sink::Sink;
use crate::text::{Text, narrow};
use crate::writer::{Encoding, Lines};
use crate::{Fault, Formats};

/// No game writes a position in more words than this.
const POSITION_WORDS: usize = 8;

impl<G: Game> Formats<G> {
    /// A game to a line: its start unless that is the standard one, then its moves, with spaces
    /// between and perhaps commas and numbers. `#` begins a comment. The CSV of positions is read
    /// too. The writers are `transcript`, `final` and `positions`.
    ///
    /// ```
    /// use kifuforge_records::{Formats, Input};
    ///
    /// let formats = Formats::<kifuforge_tictactoe::TicTacToe>::plain();
    /// let read = formats.read_all(Input::bytes("games.txt", b"b2 a1 c3"))?;
    /// assert_eq!(read.games[0].turns().len(), 3);
    /// # Ok::<(), kifuforge_records::ReadError>(())
    /// ```
    pub fn plain() -> Self {
        Formats {
            binary: Vec::new(),
            text: vec![
                positions::format(),
                TextFormat { name: "a line of moves", recognises: recognises::<G>, read },
            ],
            companions: &[],
            encodings: vec![
                Encoding { name: "transcript", encoder: || Box::new(Lines(transcript)) },
                final_position(),
                Encoding { name: "positions", encoder: || Box::new(Positions::new(describe)) },
            ],
        }
    }
}

pub(crate) fn final_position<G: Game>() -> Encoding<G> {
    let encoder = || Box::new(Lines::<G>(|record| record.end().position().to_string())) as _;
    Encoding { name: "final", encoder }
}

fn recognises<G: Game>(head: &str) -> bool {
    head.lines().any(|line| {
        let line = narrow(line);
        let words = words::<G>(&line);
        let (start, moves) = split_start::<G>(&words);
        (start.is_some() || !moves.is_empty())
            && moves.iter().all(|word| word.parse::<G::Move>().is_ok())
    })
}

fn read<G: Game>(text: &mut Text, sink: &mut Sink<G>) -> Reading {
    while let Some(line) = text.line()? {
        if let Some(game) = line.text.and_then(|text| parse(&narrow(&text))).transpose() {
            sink.game(Some(line.number), game)?;
        }
    }
    Ok(())
}

fn parse<G: Game>(line: &str) -> Result<Option<Draft<G>>, Fault> {
    let words = words::<G>(line);
    if words.is_empty() {
        return Ok(None);
    }
    let (start, moves) = split_start::<G>(&words);
    let mut draft = Draft::new(start);
    for word in moves {
        let mv = word.parse().map_err(|_| draft.no_move(word))?;
        draft.play(mv)?;
    }
    Ok(Some(draft))
}

fn words<G: Game>(line: &str) -> Vec<&str> {
    let is_move = |word: &str| word.parse::<G::Move>().is_ok();
    let is_number = |word: &str| word.strip_suffix('.').is_some_and(|n| n.parse::<u16>().is_ok());
    let mut words = Vec::new();
    for word in line.split_whitespace().take_while(|word| !word.starts_with('#')) {
        let parts = word.split([',', ';']).filter(|part| !part.is_empty());
        // A game's own notation may have commas and points.
        if is_move(word) || !parts.clone().all(|part| is_move(part) || is_number(part)) {
            words.push(word);
        } else {
            words.extend(parts.filter(|part| is_move(part)));
        }
    }
    words
}

fn split_start<'a, G: Game>(words: &'a [&'a str]) -> (Option<G::Position>, &'a [&'a str]) {
    if words.first().is_some_and(|word| word.parse::<G::Move>().is_ok()) {
        return (None, words);
    }
    let split = |count| Some((Some(words[..count].join(" ").parse().ok()?), &words[count..]));
    (1..=POSITION_WORDS.min(words.len())).rev().find_map(split).unwrap_or((None, words))
}

fn transcript<G: Game>(record: &Record<G>) -> String {
    let start = Some(record.start()).filter(|&start| start != G::start().position());
    let moves = record.moves().filter(|&mv| Some(mv) != G::PASS).map(|mv| mv.to_string());
    start.map(|start| start.to_string()).into_iter().chain(moves).collect::<Vec<_>>().join(" ")
}

pub(crate) fn describe<G: Game>(game: &G) -> String {
    format!("{},{}", game.position(), game.side().to_string().to_lowercase())
}
