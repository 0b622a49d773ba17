//! PGN: tags in brackets, then numbered moves.

mod movetext;
mod tags;
mod write;

pub(super) use write::write;

use super::aliases::Sink;
use super::strays;
use crate::error::Reading;
use crate::text::{Line, Text};
use crate::{Fault, limits};
use movetext::Movetext;
use tags::Tag;

pub(super) fn recognises(head: &str) -> bool {
    head.lines().any(|line| Tag::split_quoted(line).is_some())
}

pub(super) fn read(text: &mut Text, sink: &mut Sink) -> Reading {
    let mut game = Section::default();
    let mut is_open = false;
    while let Some(line) = text.line()? {
        is_open = line.is_open;
        game.add_line(line, sink)?;
    }
    game.hand_over(sink, if is_open { FollowedBy::Nothing } else { FollowedBy::LineEnd })
}

/// What comes after a game's text.
#[derive(Clone, Copy, PartialEq)]
enum FollowedBy {
    Tags,
    LineEnd,
    Nothing,
}

/// Tags and the text after them, up to the next tags.
#[derive(Default)]
struct Section {
    line: Option<usize>,
    tags: Vec<Tag>,
    movetext: String,
    /// The line on which `movetext` begins.
    movetext_line: usize,
    in_comment: bool,
    bytes: usize,
    fault: Option<Fault>,
}

impl Section {
    fn add_line(&mut self, line: Line, sink: &mut Sink) -> Reading {
        let text = line.text.unwrap_or_else(|fault| {
            self.line.get_or_insert(line.number);
            self.fault = Some(fault);
            String::new()
        });
        let mut rest = text.as_str();
        if !self.in_comment && rest.trim_start().starts_with(['(', '{']) && strays::has_markup(rest)
        {
            std::mem::take(self).hand_over(sink, FollowedBy::Tags)?;
            return sink.game(Some(line.number), Err(strays::other_format()));
        }
        loop {
            // A proper tag ends even an open comment, so that a lost brace costs one game only.
            let loose = || Tag::split_loose(rest).filter(|_| !self.in_comment);
            if let Some((tag, after)) = Tag::split_quoted(rest).or_else(loose) {
                self.add_tag(tag, line.number, sink)?;
                rest = after;
                continue;
            }
            // Files that were joined without a line end have a result and a tag on one line.
            let joint = rest.find("[Event \"").filter(|&at| at > 0 && !rest[..at].contains('{'));
            let (movetext, after) = rest.split_at(joint.unwrap_or(rest.len()));
            self.add_movetext(movetext, line.number);
            if joint.is_none() {
                return Ok(());
            }
            rest = after;
        }
    }

    fn add_tag(&mut self, tag: Tag, line: usize, sink: &mut Sink) -> Reading {
        let is_second_event =
            tag.name == "event" && self.tags.iter().any(|own| own.name == "event");
        if !self.movetext.is_empty() || is_second_event {
            std::mem::take(self).hand_over(sink, FollowedBy::Tags)?;
        }
        if self.has_room(tag.name.len() + tag.value.len() + size_of::<Tag>(), line) {
            self.tags.push(tag);
        }
        Ok(())
    }

    fn add_movetext(&mut self, text: &str, line: usize) {
        if self.movetext.is_empty() {
            if text.trim().is_empty() {
                return;
            }
            self.movetext_line = line;
        }
        if let Some(brace) = text.rfind(['{', '}']) {
            self.in_comment = text[brace..].starts_with('{');
        }
        if self.has_room(text.len() + 1, line) {
            self.movetext += text;
        } else {
            self.movetext.clear();
        }
        self.movetext.push('\n');
    }

    fn has_room(&mut self, bytes: usize, line: usize) -> bool {
        self.line.get_or_insert(line);
        self.bytes += bytes;
        if self.bytes > limits::GAME_BYTES {
            self.fault.get_or_insert_with(Fault::too_large);
        }
        self.fault.is_none()
    }

    fn hand_over(self, sink: &mut Sink, followed: FollowedBy) -> Reading {
        let Some(mut line) = self.line else { return Ok(()) };
        if let Some(fault) = self.fault {
            return sink.game(Some(line), Err(fault));
        }
        let mut movetext = Movetext::new(&self.movetext);
        if !self.tags.is_empty() {
            game(&self.tags, &mut movetext, line, sink, followed)?;
        }
        // After a result, further games need no tags.
        loop {
            let (skipped, lines_before) = movetext.skip_to_game();
            strays::warn_of_moves(&skipped, line, sink)?;
            let Some(lines_before) = lines_before else { return Ok(()) };
            line = self.movetext_line + lines_before;
            game(&[], &mut movetext, line, sink, followed)?;
        }
    }
}

fn game(
    tags: &[Tag],
    movetext: &mut Movetext,
    line: usize,
    sink: &mut Sink,
    followed: FollowedBy,
) -> Reading {
    let game = tags::draft(tags);
    let promises_result = game.as_ref().is_ok_and(|draft| draft.stated.is_some());
    let (game, has_result) = movetext.play(game);
    if has_result || followed == FollowedBy::Tags {
        return sink.game(Some(line), game);
    }
    let game = game.and_then(|mut draft| {
        if draft.recorder.turns().is_empty() && draft.has_standard_start() {
            return Err(Fault::cut());
        }
        let may_be_cut = promises_result || (followed == FollowedBy::Nothing && sink.has_games());
        if may_be_cut && !draft.is_over() {
            let warning = "the file ends before this game does, and may be cut short";
            draft.warnings.push(warning.to_owned());
        }
        Ok(draft)
    });
    match followed {
        FollowedBy::Nothing => sink.open_ended_game(line, game),
        _ => sink.game(Some(line), game),
    }
}
