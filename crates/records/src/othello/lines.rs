//! Files of transcripts: a game to a line, or one that runs on over several.

use kifuforge_game::{Game, Record};
use kifuforge_othello::{Move, Othello};

use super::transcript::Transcript;
use super::{Draft, Sink};
use crate::Fault;
use crate::error::Reading;
use crate::text::{Line, Text};

/// A game on one line, in lower case and without passes. Another start than the standard one
/// comes first.
pub fn transcript(record: &Record<Othello>) -> String {
    let start = Some(record.start()).filter(|&start| start != Othello::start());
    let mut line = start.map(|start| format!("{start} ")).unwrap_or_default();
    line.extend(record.moves().filter_map(Move::square).map(|square| square.to_string()));
    line
}

pub(super) fn recognises(head: &str) -> bool {
    let is_game = |line: &str| match Transcript::find(line) {
        Ok(Some(game)) => !game.has_prose || game.replay(None).is_ok(),
        Ok(None) => false,
        Err(_) => true,
    };
    let controls = head.bytes().take(256).filter(|&byte| byte < b'\t').count();
    controls <= 2 && head.lines().any(is_game)
}

pub(super) fn read(text: &mut Text, sink: &mut Sink) -> Reading {
    let mut reader = Reader { sink, open: None, idle: None, in_remark: false };
    loop {
        match text.line() {
            Ok(Some(line)) if line.text.as_deref().is_ok_and(|text| text.trim().is_empty()) => {}
            Ok(Some(line)) => reader.line(line)?,
            Ok(None) => return reader.finish(),
            // The lines before the damage are whole.
            Err(halt) => return reader.finish().and(Err(halt)),
        }
    }
}

struct Reader<'s, 'a> {
    sink: &'s mut Sink<'a>,
    open: Option<OpenGame>,
    /// The first line of text without a game, and how many there are.
    idle: Option<(usize, usize)>,
    /// Whether an earlier line left a brace open. A game ends that too, as the brace may be lost.
    in_remark: bool,
}

/// The latest game, which the next line may continue.
struct OpenGame {
    line: usize,
    game: Result<Draft, Fault>,
    spans_lines: bool,
    ends_the_file: bool,
}

impl Reader<'_, '_> {
    fn line(&mut self, mut line: Line) -> Reading {
        let is_remark = line.text.as_mut().is_ok_and(|text| self.follow_remark(text));
        let says_something = line.text.as_deref().is_ok_and(says_something);
        let game = match line.text.and_then(|text| Transcript::find(&text)) {
            Ok(Some(transcript)) if is_remark && transcript.has_prose => return Ok(()),
            Ok(Some(transcript)) => {
                self.in_remark &= !is_remark;
                let game = transcript.replay(None);
                if let Some(open) = &mut self.open
                    && open.take_continuation(&transcript, game.is_ok())
                {
                    return Ok(());
                }
                game
            }
            Ok(None) if says_something && !is_remark => {
                self.idle.get_or_insert((line.number, 0)).1 += 1;
                return self.close();
            }
            Ok(None) => return Ok(()),
            Err(fault) => Err(fault),
        };
        self.close()?;
        let (line, ends_the_file) = (line.number, line.is_open);
        self.open = Some(OpenGame { line, game, spans_lines: false, ends_the_file });
        Ok(())
    }

    /// Drops the end of a remark from an earlier line, or says that all of `text` is within it.
    fn follow_remark(&mut self, text: &mut String) -> bool {
        let first_brace = text.find(['{', '}']);
        let is_within = self.in_remark && first_brace.is_none();
        if let Some(end) = first_brace.filter(|&at| self.in_remark && text[at..].starts_with('}')) {
            text.drain(..=end);
        }
        self.in_remark = is_within || text.rfind('{') > text.rfind('}');
        is_within
    }

    fn close(&mut self) -> Reading {
        match self.open.take() {
            Some(open) if open.ends_the_file => self.sink.open_ended_game(open.line, open.game),
            Some(open) => self.sink.game(Some(open.line), open.game),
            None => Ok(()),
        }
    }

    fn finish(&mut self) -> Reading {
        self.close()?;
        match self.idle {
            Some((line, 1)) => self.sink.warn(Some(line), "skipped: this line holds no game"),
            Some((line, count)) => {
                let message = format!("skipped: {count} lines hold no game, from this one on");
                self.sink.warn(Some(line), message)
            }
            None => Ok(()),
        }
    }
}

impl OpenGame {
    /// Adds the moves of `next` if they belong to this game, and says whether they did.
    fn take_continuation(&mut self, next: &Transcript, is_a_game_itself: bool) -> bool {
        if next.start.is_some() || next.has_prose {
            return false;
        }
        let is_numbered_pair = next.is_numbered_on && next.moves.len() <= 2;
        let draft = match &self.game {
            Ok(draft) if !draft.is_over() && draft.solutions.is_empty() => draft,
            Ok(_) => return false,
            Err(_) => return is_numbered_pair && self.spans_lines,
        };
        let is_expected = self.spans_lines || is_numbered_pair || draft.recorder.turns().is_empty();
        if is_a_game_itself && !is_expected {
            return false;
        }
        let longer = next.play_on(draft.clone());
        let belongs = longer.is_ok() || (is_numbered_pair && !is_a_game_itself);
        if belongs {
            (self.game, self.spans_lines) = (longer, true);
        }
        belongs
    }
}

/// Whether a line is more than white space, a rule or a comment.
fn says_something(line: &str) -> bool {
    line.contains(char::is_alphanumeric)
        && !line.trim_start().starts_with(['#', '%', ';', '{', '/'])
}
