//! Splits a file of GGF or SGF into its games, each from `(;` to the matching `)`.

use super::aliases::{Draft, Sink};
use super::leftover::with_commented_result;
use super::strays::Skipped;
use super::{ggf, properties, sgf};
use crate::error::Reading;
use crate::text::Text;
use crate::{Cause, Fault, limits};

/// These begin a game even in the middle of another, so a broken game spares the next.
const BEGINNINGS: [&str; 2] = ["(;GM[", "(;FF["];

pub(super) fn recognises(head: &str) -> bool {
    let mut roots =
        head.split('(').skip(1).filter_map(|after| after.trim_start().strip_prefix(';'));
    roots.any(properties::begins_property)
}

pub(super) fn read(text: &mut Text, sink: &mut Sink) -> Reading {
    let mut next = find_game(text, sink)?;
    while let Some(mut game) = next {
        let ending = game.gather(text)?;
        text.mark_end();
        let read = match (game.fault.take(), &ending) {
            (Some(fault), _) => Err(fault),
            (None, Ending::Closed) => parse(&game.text),
            (None, Ending::EndOfFile) => Err(Fault::cut()),
            (None, Ending::Interrupted(_)) => Err(Fault::new(Cause::Cut, "it breaks off")),
        };
        sink.game(Some(game.line), read)?;
        next = match ending {
            Ending::Interrupted(beginning) => Some(Gathered::new(beginning, text.line_number())),
            Ending::Closed => find_game(text, sink)?,
            Ending::EndOfFile => None,
        };
    }
    Ok(())
}

fn parse(game: &str) -> Result<Draft, Fault> {
    let properties = properties::main_line(game)?;
    let read = if sgf::is_sgf(&properties) { sgf::read } else { ggf::read };
    read(&properties).map(with_commented_result)
}

/// Skips to just after the next `(;`. Moves on the way belong to a game that lost its beginning.
fn find_game(text: &mut Text, sink: &mut Sink) -> Reading<Option<Gathered>> {
    let (mut previous, mut stray_line, mut skipped) = (' ', None, Skipped::default());
    let found = loop {
        let Some(letter) = text.next()? else { break None };
        match letter {
            ';' if previous == '(' => break Some(Gathered::new("(;", text.line_number())),
            '[' if "BW".contains(previous) => _ = stray_line.get_or_insert(text.line_number()),
            _ if !letter.is_whitespace() => previous = letter,
            _ => {}
        }
        if stray_line.is_none() {
            skipped.push(letter, text.line_number(), sink)?;
        }
    };
    match stray_line {
        Some(_) => sink.game(stray_line, Err(Fault::malformed("it does not begin with (;")))?,
        None => skipped.finish(text.line_number(), sink)?,
    }
    Ok(found)
}

enum Ending {
    Closed,
    Interrupted(&'static str),
    EndOfFile,
}

/// The text of one game so far.
struct Gathered {
    text: String,
    line: usize,
    depth: usize,
    in_value: bool,
    is_escaped: bool,
    fault: Option<Fault>,
}

impl Gathered {
    fn new(beginning: &str, line: usize) -> Gathered {
        let (text, in_value) = (beginning.to_owned(), beginning.ends_with('['));
        Gathered { text, line, depth: 1, in_value, is_escaped: false, fault: None }
    }

    fn gather(&mut self, text: &mut Text) -> Reading<Ending> {
        while let Some(letter) = text.next()? {
            self.push(letter);
            if self.depth == 0 {
                return Ok(Ending::Closed);
            }
            if letter == '['
                && let Some(beginning) = self.interruption()
            {
                return Ok(Ending::Interrupted(beginning));
            }
        }
        Ok(Ending::EndOfFile)
    }

    fn push(&mut self, letter: char) {
        if self.text.len() >= limits::GAME_BYTES {
            self.fault.get_or_insert_with(Fault::too_large);
            // Enough stays to see the beginning of the next game.
            self.text.drain(..self.text.floor_char_boundary(limits::GAME_BYTES - 16));
        }
        self.text.push(letter);
        match letter {
            '[' => self.in_value = true,
            ']' if !self.is_escaped => self.in_value = false,
            '(' if !self.in_value => self.depth += 1,
            ')' if !self.in_value => self.depth -= 1,
            _ => {}
        }
        self.is_escaped = letter == '\\' && !self.is_escaped;
        if self.depth > limits::VARIATION_DEPTH {
            self.fault
                .get_or_insert_with(|| Fault::too_deep("variations", limits::VARIATION_DEPTH));
        }
    }

    fn interruption(&self) -> Option<&'static str> {
        let is_new =
            |beginning: &&str| self.text.len() > beginning.len() && self.text.ends_with(beginning);
        BEGINNINGS.into_iter().find(is_new)
    }
}
