use kifuforge_game::Verdict;

use crate::othello::aliases::Draft;
use crate::othello::leftover::Leftover;
use crate::othello::results;
use crate::othello::words::{Kind, Word, words};
use crate::text::narrow;
use crate::{Fault, limits};

/// How many characters after a game's closing mark are searched for words on its result.
const TAIL_LEN: usize = 200;

/// The text after a game's tags, from which games are taken one after another.
pub(super) struct Movetext<'a> {
    rest: &'a str,
    /// How many lines have been taken.
    lines: usize,
}

enum Token<'a> {
    Text(&'a str),
    Comment(&'a str),
    Open,
    Close,
    Fault(Fault),
}

impl<'a> Movetext<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Movetext { rest: text, lines: 0 }
    }

    /// Skips to the next line that opens with moves. Gives the words that were skipped, and how
    /// many lines come before that one.
    pub(super) fn skip_to_game(&mut self) -> (String, Option<usize>) {
        let (mut skipped, mut opens_line) = (String::new(), true);
        loop {
            let (rest, lines) = (self.rest, self.lines);
            let text = match self.token() {
                Some(Token::Text(text)) => narrow(text),
                Some(_) => "".into(),
                None => return (skipped, None),
            };
            let kind = words(&text).next().map(|word| (word.kind, word.squares()));
            opens_line |= self.lines > lines;
            match kind {
                Some((_, 1..)) if opens_line => {
                    let lines_before = self.lines;
                    (self.rest, self.lines) = (rest, lines);
                    return (skipped, Some(lines_before));
                }
                Some((Kind::Prose, _)) => opens_line = false,
                _ => {}
            }
            skipped.extend([&text, " "]);
        }
    }

    /// Plays the main line up to its result, and says whether there was one. The text of a bad
    /// game is used up all the same.
    pub(super) fn play(&mut self, game: Result<Draft, Fault>) -> (Result<Draft, Fault>, bool) {
        let (closing, leftover) = Default::default();
        let mut player = Player { game, prose: None, closing, leftover, depth: 0 };
        while let Some(token) = self.token() {
            if player.take(token) {
                let line = self.rest.chars().take(TAIL_LEN).take_while(|&sign| sign != '\n');
                player.leftover.note_result(&line.collect::<String>());
                return (player.finish(), true);
            }
            if player.game.as_ref().is_ok_and(Draft::is_over) && self.goes_on_with_a_transcript() {
                return (player.finish(), true);
            }
        }
        (player.finish(), false)
    }

    /// Whether the line ends here, and the next one opens with moves that have no spaces.
    fn goes_on_with_a_transcript(&self) -> bool {
        let next = self.rest.trim_start_matches([' ', '\t']).strip_prefix('\n');
        next.and_then(|next| words(next).next()).is_some_and(|word| word.squares() > 2)
    }

    fn token(&mut self) -> Option<Token<'a>> {
        let text = self.rest.trim_start();
        let first = text.chars().next()?;
        let after = &text[first.len_utf8()..];
        let (token, rest) = match first {
            '{' | '｛' => match after.split_once(['}', '｝']) {
                Some((comment, rest)) => (Token::Comment(comment), rest),
                None => (Token::Fault(Fault::malformed("a comment lacks its closing brace")), ""),
            },
            ';' | '%' | '#' | '←' | '<' if first != '<' || after.starts_with('-') => {
                let (comment, rest) = after.split_at(after.find('\n').unwrap_or(after.len()));
                (Token::Comment(comment), rest)
            }
            '(' | '（' => (Token::Open, after),
            ')' | '）' => (Token::Close, after),
            _ => {
                let ends_word = |sign: char| sign.is_whitespace() || "{｛(（)）;".contains(sign);
                let (word, rest) = text.split_at(text.find(ends_word).unwrap_or(text.len()));
                (Token::Text(word), rest)
            }
        };
        self.lines += self.rest[..self.rest.len() - rest.len()].matches('\n').count();
        self.rest = rest;
        Some(token)
    }
}

/// Follows the main line. After a fault it only looks for the result.
struct Player {
    game: Result<Draft, Fault>,
    /// The first word that was no move, and whether it looked like one. Words such as `resigns`
    /// may close a game, but no move may follow them.
    prose: Option<(String, bool)>,
    /// The text from that word on.
    closing: String,
    leftover: Leftover,
    /// How many variations are open.
    depth: usize,
}

impl Player {
    /// Says whether the game has ended.
    fn take(&mut self, token: Token) -> bool {
        match token {
            Token::Fault(fault) => self.fail(fault),
            Token::Open if self.depth == limits::VARIATION_DEPTH => {
                self.fail(Fault::too_deep("variations", limits::VARIATION_DEPTH));
            }
            Token::Open => self.depth += 1,
            Token::Close => self.depth = self.depth.saturating_sub(1),
            _ if self.depth > 0 => {}
            Token::Comment(text) => self.game.iter_mut().for_each(|draft| draft.comment(text)),
            Token::Text(text) => return words(&narrow(text)).any(|word| self.word(&word)),
        }
        false
    }

    fn word(&mut self, word: &Word) -> bool {
        let result = Some(word)
            .filter(|word| word.kind == Kind::Figures)
            .and_then(|word| results::figures(word.text));
        if let Ok(draft) = &mut self.game {
            match result {
                // Words beside a score may say whose it is.
                Some(Verdict::Margin(_)) if draft.stated.is_none() => {
                    self.leftover.after(word.text)
                }
                Some(_) => results::note(draft, word.text, result),
                None => {}
            }
            if let Err(fault) = play(draft, word, &mut self.prose) {
                self.fail(fault);
            }
        }
        if self.prose.is_some() && result.is_none() {
            self.closing.extend([word.text, " "]);
        }
        result.is_some() || word.text == "*"
    }

    fn fail(&mut self, fault: Fault) {
        if self.game.is_ok() {
            self.game = Err(fault);
        }
    }

    fn finish(self) -> Result<Draft, Fault> {
        let mut draft = self.game?;
        let mut leftover = self.leftover;
        leftover.note_comments(&mut draft);
        leftover.remark(&self.closing);
        leftover.apply(&mut draft);
        match self.prose {
            _ if self.depth > 0 => {
                Err(Fault::malformed("a variation lacks its closing parenthesis"))
            }
            Some((text, true)) if !draft.is_over() => Err(draft.no_move(&text)),
            _ => Ok(draft),
        }
    }
}

fn play(draft: &mut Draft, word: &Word, prose: &mut Option<(String, bool)>) -> Result<(), Fault> {
    match (word.kind, &prose) {
        (Kind::Figures, _) | (Kind::Prose, Some(_)) => {}
        (Kind::Prose, None) => *prose = Some((word.text.to_owned(), word.is_slip())),
        (_, Some(_)) if draft.is_over() => {}
        (_, Some((text, _))) => return Err(draft.no_move(text)),
        (kind, None) => {
            word.moves.iter().try_for_each(|&mv| draft.play(mv).map(drop))?;
            if kind == Kind::Broken {
                return Err(draft.no_move(word.rest));
            }
        }
    }
    Ok(())
}
