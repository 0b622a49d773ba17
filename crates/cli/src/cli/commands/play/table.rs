//! A game in the terminal, turn by turn.

use std::ops::ControlFlow::{self, Break, Continue};
use std::path::{Path, PathBuf};
use std::time::Duration;

use kifuforge_library::{LiveGame, Side};

use super::screen::Screen;
use crate::cli::failure::Result;

const HELP: &str = "\
Type a move, or one of these:
  undo         take back your last move and all after it
  hint         the best move
  scores       the score of every legal move
  resign       give the game up
  board        draw the board again
  save [FILE]  write the game, in the format that the name ends in, or else as a line of moves
  quit";

pub(super) struct Table {
    pub(super) game: Box<dyn LiveGame>,
    pub(super) screen: Screen,
    /// Whether every candidate's score is shown before each move.
    pub(super) shows_scores: bool,
    /// The pause before each move that a computer makes.
    pub(super) delay: Duration,
    /// Where the game is kept up to date.
    pub(super) file: Option<PathBuf>,
}

impl Table {
    /// Plays until a person quits, or computers have finished.
    pub(super) fn play(&mut self) -> Result {
        self.keep()?;
        let [black, white] = Side::BOTH.map(|side| self.game.name(side));
        self.screen.say(format!("Black: {black}, White: {white}"))?;
        if self.has_person() {
            let example = self.game.legal_moves().first().map(|mv| format!(" such as {mv}"));
            self.screen.say(format!("Type a move{}, or help.", example.unwrap_or_default()))?;
        }
        while self.turn()?.is_continue() {}
        Ok(())
    }

    fn has_person(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.game.is_human(side))
    }

    fn keep(&mut self) -> Result {
        Ok(self.file.iter().try_for_each(|file| self.game.save(file).map(drop))?)
    }

    fn turn(&mut self) -> Result<ControlFlow<()>> {
        let side = self.game.side();
        if self.game.pass_if_forced() {
            return self.screen.say(format!("{side} has no move and passes.")).map(Continue);
        }
        self.keep()?;
        self.screen.show(&self.game.board())?;
        if let Some(verdict) = self.game.verdict() {
            self.screen.say(verdict)?;
            return if self.has_person() {
                self.listen("undo, save or quit")
            } else {
                Ok(Break(()))
            };
        }
        if self.shows_scores {
            self.screen.say(self.game.analyse(usize::MAX))?;
        }
        if self.game.is_human(side) {
            return self.listen(&format!("{side} to move"));
        }
        std::thread::sleep(self.delay);
        self.screen.say(self.game.think()?).map(Continue)
    }

    /// Obeys a person until the game changes or is left.
    fn listen(&mut self, prompt: &str) -> Result<ControlFlow<()>> {
        while let Some(line) = self.screen.ask(prompt)? {
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            let answer = match (word.to_lowercase().as_str(), rest.trim()) {
                ("", _) => continue,
                ("quit" | "q" | "exit", "") => break,
                ("board", "") => return Ok(Continue(())),
                ("resign", "") if self.game.verdict().is_none() => {
                    self.game.resign();
                    return Ok(Continue(()));
                }
                ("help" | "?", "") => HELP.to_owned(),
                ("hint" | "h", "") => self.game.analyse(1),
                ("scores" | "s", "") => self.game.analyse(usize::MAX),
                ("save", file) => self.save_as(file),
                ("undo" | "u", "") => match self.game.undo() {
                    Ok(()) => return Ok(Continue(())),
                    Err(refusal) => format!("error: {refusal}"),
                },
                _ => match self.game.play(&line) {
                    Ok(()) => return Ok(Continue(())),
                    Err(refusal) => format!("error: {refusal}\n  hint: {}", self.choices()),
                },
            };
            self.screen.say(answer)?;
        }
        Ok(Break(()))
    }

    fn choices(&self) -> String {
        match self.game.verdict() {
            Some(_) => "type undo, save or quit".to_owned(),
            None => format!("type help, or one of {}", self.game.legal_moves().join(" ")),
        }
    }

    fn save_as(&mut self, name: &str) -> String {
        let file = Some(Path::new(name)).filter(|_| !name.is_empty()).or(self.file.as_deref());
        match file.map(|file| (file.display(), self.game.save(file))) {
            Some((file, Ok(format))) => format!("Saved to {file}, in the format {format}"),
            Some((_, Err(cause))) => format!("error: {cause}"),
            None => "error: save needs a file, as in: save game.txt".to_owned(),
        }
    }
}
