//! A game on one line, as the USI protocol sets a position.

use kifuforge_game::{Info, Record, Recorder};
use kifuforge_shogi::{Move, Position, Shogi};

use super::ending::{Ending, Word};
use super::results::{self, Claim};
use super::scoresheet::{Draft, Scoresheet, Source};
use super::section::Sink;
use crate::Fault;
use crate::error::Reading;
use crate::text::{Text, narrow};

/// The game that a `position` command sets. The word `position` may be left out.
pub fn parse(line: &str) -> Result<Recorder<Shogi>, Fault> {
    let sheet = scoresheet(line)?;
    sheet.foul.map_or(Ok(sheet.draft.recorder), Err)
}

/// The `position` command for a game as it stands.
pub fn write(game: &Recorder<Shogi>) -> String {
    line(game.start(), game.turns().iter().map(|turn| turn.played()))
}

pub(super) fn write_record(record: &Record<Shogi>) -> String {
    let ending = match Ending::of(record.verdict(), &record.end()) {
        _ if record.is_finished() => "",
        Ending::MoverLoses => " resign",
        Ending::Draw => " draw",
        Ending::Open => "",
        _ => " win",
    };
    line(record.start(), record.moves()) + ending
}

fn line(start: Position, moves: impl Iterator<Item = Move>) -> String {
    let start =
        if start == Position::start() { "startpos".into() } else { format!("sfen {start} 1") };
    let moves = String::from_iter(moves.map(|mv| format!(" {mv}")));
    format!("position {start}{}{moves}", if moves.is_empty() { "" } else { " moves" })
}

pub(super) fn recognises(head: &str) -> bool {
    head.lines().any(is_game)
}

/// Whether a line is meant as a game, rather than as a title or a remark.
fn is_game(line: &str) -> bool {
    let line = plain(line);
    let mut words =
        words(&line).skip_while(|word| is_key(word, "moves") || is_key(word, "position"));
    let begins = |word: &str| is_key(word, "startpos") || is_key(word, "sfen");
    words.next().is_some_and(|first| {
        begins(first) || first.parse::<Move>().is_ok() || first.matches('/').count() == 8
    }) || words.next().is_some_and(begins)
}

pub(super) fn read(text: &mut Text, sink: &mut Sink) -> Reading {
    while let Some(line) = text.line()? {
        match line.text {
            Ok(game) if words(&game).next().is_none() => {}
            Ok(game) if !is_game(&game) => {
                sink.warn(Some(line.number), "skipped: this line holds no game")?
            }
            mut game => {
                // The moves may stand below their position.
                if let Ok(start) = &mut game
                    && !start.contains("moves")
                    && !start.contains('#')
                    && (start.contains("startpos") || start.contains('/'))
                    && text.goes_on_with("moves ")?
                    && let Some(moves) = text.line()?
                {
                    game = moves.text.map(|moves| format!("{start} {moves}"));
                }
                sink.game(Some(line.number), game.and_then(|game| draft(&game)))?
            }
        }
    }
    Ok(())
}

fn is_key(word: &str, key: &str) -> bool {
    word.trim_end_matches(':').eq_ignore_ascii_case(key)
}

/// `line` in ASCII. Of a web address only the position that it ends with is left.
fn plain(line: &str) -> String {
    let mut line = narrow(line).replace('\0', "");
    for (code, sign) in [("%20", " "), ("%2B", "+"), ("%2F", "/"), ("%2A", "*")] {
        line = line.replace(code, sign);
    }
    let first = line.split([' ', '_']).next().unwrap_or_default();
    let value = first.rfind('=').filter(|_| first.contains('/'));
    let path = first.rmatch_indices('/').nth(8).map(|(at, _)| at).filter(|_| first.contains("://"));
    line.split_off(value.max(path).map_or(0, |at| at + 1))
}

/// The words before any remark, without move numbers. A web address has `_` for each space.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split([' ', '\t', ',', ';', '"']).take_while(|word| !word.starts_with('#'));
    let is_number = |word: &str| word.strip_suffix('.').is_some_and(|n| n.parse::<u32>().is_ok());
    words
        .flat_map(|word| {
            let is_joined = word.contains('/') || word.contains("moves_");
            word.split(move |sign: char| sign.is_whitespace() || (is_joined && sign == '_'))
        })
        .filter(move |word| !word.is_empty() && !is_number(word))
}

fn draft(line: &str) -> Result<Draft, Fault> {
    let mut sheet = scoresheet(line)?;
    line.split_once('#').into_iter().for_each(|(_, remark)| sheet.comment(remark));
    sheet.finish(None)
}

fn scoresheet(line: &str) -> Result<Scoresheet, Fault> {
    let line = plain(line);
    let mut words = words(&line).peekable();
    let mut skip = |key: &str| words.next_if(|word| is_key(word, key)).is_some();
    skip("position");
    let (is_standard, is_set) = (skip("startpos"), skip("sfen"));
    let start = if is_set || (!is_standard && words.peek().is_some_and(|word| word.contains('/'))) {
        let sfen = Vec::from_iter(words.by_ref().take(3)).join(" ");
        words.next_if(|word| word.parse::<u32>().is_ok());
        sfen.parse()?
    } else if is_standard || words.peek().is_some() {
        Position::start()
    } else {
        return Err(Fault::malformed("it has neither startpos nor sfen"));
    };
    words.next_if(|word| is_key(word, "moves"));

    let mut sheet = Scoresheet::new();
    sheet.begin(|| Ok(start))?;
    for word in words {
        match word.parse() {
            Ok(mv) => sheet.play(None, Ok(mv))?,
            Err(_) => match ending(word) {
                None => return Err(sheet.foul.unwrap_or_else(|| sheet.draft.no_move(word))),
                claim => sheet.end(Source::LastWord, claim, word),
            },
        }
    }
    Ok(sheet)
}

/// The endings of USI, and those of the other formats.
fn ending(word: &str) -> Option<Claim> {
    let ending = match word.to_ascii_lowercase().as_str() {
        "win" | "rep_win" => Ending::MoverWins,
        "lose" | "rep_lose" => Ending::MoverLoses,
        "rep_draw" => Ending::Draw,
        "break" => Ending::Open,
        _ => {
            let word = word.trim_start_matches('%');
            return Word::called(word).map(Claim::from).or(results::parse(word, &Info::default()));
        }
    };
    Some(ending.into())
}
