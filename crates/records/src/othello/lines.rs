//! Files of transcripts: a game to a line, one that runs on over several, or a diagram.

use kifuforge_game::{Game, Record, Side};
use kifuforge_othello::{Move, Othello};

use super::aliases::{Draft, Sink};
use super::aside::CONVINCING;
use super::diagram::{self, Diagram, Part};
use super::scored;
use super::transcript::Transcript;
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
    controls <= 2 && (head.lines().any(is_game) || diagram::is_in(head))
}

pub(super) fn read(text: &mut Text, sink: &mut Sink) -> Reading {
    let mut reader = Reader {
        sink,
        open: None,
        diagram: Diagram::default(),
        reached: None,
        idle: None,
        in_remark: false,
    };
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
    /// The diagram that is being drawn. It comes after the open game.
    diagram: Diagram,
    /// The discs that the latest moves led to. A diagram of them only illustrates the game.
    reached: Option<Discs>,
    /// The first line of text without a game, and how many there are.
    idle: Option<(usize, usize)>,
    /// Whether an earlier line left a brace open. A game ends that too, as the brace may be lost.
    in_remark: bool,
}

type Discs = [u64; 2];

/// The latest game, which the next line may continue.
struct OpenGame {
    line: usize,
    game: Result<Draft, Fault>,
    spans_lines: bool,
    ends_the_file: bool,
    is_diagram: bool,
}

impl Reader<'_, '_> {
    fn line(&mut self, line: Line) -> Reading {
        let Line { number, text, is_open } = line;
        let mut text = match text {
            Ok(text) => text,
            Err(fault) => return self.bad_game(number, fault),
        };
        let is_remark = self.follow_remark(&mut text);
        if !is_remark && let Some(scored) = scored::lines::parse(&text) {
            self.close_diagram()?;
            self.close()?;
            return self.sink.scored(Some(number), scored);
        }
        if !is_remark && let Some(part) = Part::squares(&text) {
            return self.draw(part, number);
        }
        match Transcript::find(&text) {
            Ok(Some(transcript)) if is_remark && transcript.has_prose => {
                // The brace may be lost, and this a game.
                self.count_idle(number, usize::from(transcript.moves.len() >= CONVINCING));
                Ok(())
            }
            Ok(Some(transcript)) => {
                self.in_remark &= !is_remark;
                self.diagram.note_side(&text);
                self.close_diagram()?;
                self.game(&transcript, number, is_open)
            }
            Ok(None) if is_remark => Ok(()),
            Ok(None) => self.words(&text, number),
            Err(fault) => self.bad_game(number, fault),
        }
    }

    fn game(&mut self, transcript: &Transcript, line: usize, ends_the_file: bool) -> Reading {
        let game = transcript.replay(None);
        let is_continued = |open: &mut OpenGame| open.take_continuation(transcript, game.is_ok());
        if !self.open.as_mut().is_some_and(is_continued) {
            let end = discs(&game).filter(|_| !transcript.moves.is_empty());
            self.open.take_if(|open| open.is_diagram && end.is_some() && discs(&open.game) == end);
            self.begin(line, game)?.ends_the_file = ends_the_file;
        }
        let open = self.open.as_ref().filter(|_| !transcript.moves.is_empty());
        self.reached = open.and_then(|open| discs(&open.game));
        Ok(())
    }

    fn bad_game(&mut self, line: usize, fault: Fault) -> Reading {
        self.close_diagram()?;
        self.begin(line, Err(fault)).map(drop)
    }

    /// A line without moves or squares.
    fn words(&mut self, text: &str, line: usize) -> Reading {
        if let Some(part) = Part::caption(text) {
            return self.draw(part, line);
        }
        if !says_something(text) {
            return Ok(());
        }
        if self.diagram.is_partial() {
            self.close_diagram()?;
        }
        self.count_idle(line, 1);
        self.close()
    }

    fn draw(&mut self, part: Part, line: usize) -> Reading {
        if !self.diagram.accepts(&part) {
            self.close_diagram()?;
        }
        self.diagram.add(part, line);
        Ok(())
    }

    fn close_diagram(&mut self) -> Reading {
        let diagram = std::mem::take(&mut self.diagram);
        let (line, captions) = (diagram.line, diagram.captions);
        match diagram.finish() {
            Some(game) if self.reached.is_some() && discs(&game) == self.reached => {}
            Some(game) => self.begin(line, game)?.is_diagram = true,
            None => self.count_idle(line, captions),
        }
        Ok(())
    }

    fn begin(&mut self, line: usize, game: Result<Draft, Fault>) -> Reading<&mut OpenGame> {
        self.close()?;
        let (spans_lines, ends_the_file, is_diagram) = (false, false, false);
        Ok(self.open.insert(OpenGame { line, game, spans_lines, ends_the_file, is_diagram }))
    }

    fn count_idle(&mut self, line: usize, lines: usize) {
        if lines > 0 {
            let (first, count) = self.idle.unwrap_or((line, 0));
            self.idle = Some((first.min(line), count + lines));
        }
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
        self.close_diagram()?;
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
        let is_query = next.is_query && draft.recorder.turns().len() >= 3;
        if (is_a_game_itself || is_query) && !is_expected {
            return false;
        }
        let longer = next.play_on(draft.clone());
        let belongs = longer.is_ok() || (is_numbered_pair && !is_a_game_itself);
        if belongs {
            (self.game, self.spans_lines, self.is_diagram) = (longer, true, false);
        }
        belongs
    }
}

fn discs(game: &Result<Draft, Fault>) -> Option<Discs> {
    game.as_ref().ok().map(|draft| Side::BOTH.map(|side| draft.recorder.game().discs(side)))
}

/// Whether a line is more than white space, a rule or a comment.
fn says_something(line: &str) -> bool {
    line.contains(char::is_alphanumeric)
        && !line.trim_start().starts_with(['#', '%', ';', '{', '/'])
}
