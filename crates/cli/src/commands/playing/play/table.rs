//! A game in the terminal, turn by turn.

use std::ops::ControlFlow::{self, Break, Continue};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use kifuforge_arena::{Choice, Player};
use kifuforge_game::{Record, Recorder, Side, Turn, Verdict};
use kifuforge_search::Limits;

use super::adviser::Adviser;
use super::saving::spare;
use super::screen::Screen;
use crate::commands::playing::notation::score_text;
use crate::games::Kit;
use crate::saving::{format_of, save};

const HELP: &str = "\
Type a move, or one of these:
  undo         take back your last move and all after it
  hint         the best move
  scores       the score of every legal move
  resign       give the game up
  board        draw the board again
  save [FILE]  write the game, in the format that the name ends in, or else as a line of moves
  quit";

/// Who plays a side.
pub(super) struct Seat<K: Kit> {
    pub(super) name: String,
    /// What picks the moves, unless a person does.
    pub(super) computer: Option<Box<dyn Player<K>>>,
}

pub(super) struct Table<K: Kit> {
    pub(super) seats: [Seat<K>; 2],
    pub(super) history: Recorder<K>,
    /// The record that the game was loaded from, whose facts are kept.
    pub(super) loaded: Option<Record<K>>,
    pub(super) limits: Limits,
    pub(super) adviser: Adviser<K>,
    pub(super) screen: Screen,
    /// Whether every candidate's score is shown before each move.
    pub(super) shows_scores: bool,
    /// The pause before each move that a computer makes.
    pub(super) delay: Duration,
    /// Where the game is kept up to date.
    pub(super) file: Option<PathBuf>,
    /// The files that this game came from or went to, and so may replace.
    pub(super) own_files: Vec<PathBuf>,
    pub(super) resigned: Option<Side>,
}

impl<K: Kit> Table<K> {
    /// Plays until a person quits, or computers have finished.
    pub(super) fn play(&mut self) -> Result<()> {
        let [black, white] = &self.seats;
        self.screen.say(format!("Black: {}, White: {}", black.name, white.name))?;
        if self.has_person() {
            let example = self.history.game().moves().next().filter(|&mv| Some(mv) != K::PASS);
            let example = example.map(|mv| format!(" such as {mv}")).unwrap_or_default();
            self.screen.say(format!("Type a move{example}, or help."))?;
        }
        while self.turn()?.is_continue() {}
        Ok(())
    }

    /// The game so far.
    pub(super) fn record(&self) -> Record<K> {
        let moves = || self.history.turns().iter().map(Turn::played);
        let mut record = match &self.loaded {
            Some(loaded) if self.resigned.is_none() && loaded.moves().eq(moves()) => loaded.clone(),
            _ => self.history.clone().finish(self.verdict()),
        };
        if let Some(loaded) = &self.loaded {
            record.info = loaded.info.clone();
        }
        for side in Side::BOTH {
            let seat = &self.seats[side.index()];
            record.info.player_mut(side).name.get_or_insert_with(|| seat.name.clone());
        }
        record
    }

    fn verdict(&self) -> Option<Verdict> {
        let is_too_long = self.history.game().ply() >= K::PLY_LIMIT;
        let given_up = self.resigned.map(|side| Verdict::Win(!side));
        Verdict::of(self.history.game()).or(given_up).or(is_too_long.then_some(Verdict::DRAW))
    }

    fn is_person(&self, side: Side) -> bool {
        self.seats[side.index()].computer.is_none()
    }

    fn has_person(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.is_person(side))
    }

    fn turn(&mut self) -> Result<ControlFlow<()>> {
        let side = self.history.game().side();
        if let Some(pass) = K::PASS.filter(|_| self.history.must_pass()) {
            self.history.play(pass)?;
            return self.screen.say(format!("{side} has no move and passes.")).map(Continue);
        }
        if let Some(file) = &self.file {
            save(&[self.record()], file)?;
        }
        self.screen.show(&self.history)?;
        if let Some(verdict) = self.verdict() {
            self.screen.say(verdict_text(verdict, self.history.game()))?;
            return if self.has_person() {
                self.listen("undo, save or quit")
            } else {
                Ok(Break(()))
            };
        }
        if self.shows_scores {
            self.screen.say(self.adviser.scores(self.history.game(), &self.limits))?;
        }
        let Seat { name, computer: Some(computer) } = &mut self.seats[side.index()] else {
            return self.listen(&format!("{side} to move"));
        };
        std::thread::sleep(self.delay);
        match computer.choose(&self.history, &self.limits).with_context(|| name.clone())? {
            Choice::Move(mv, score) => {
                self.history.play(mv)?;
                let score = score.map(|score| format!(" ({})", score_text::<K>(score)));
                self.screen.say(format!("{side} plays {mv}{}", score.unwrap_or_default()))?;
            }
            _ => {
                self.resigned = Some(side);
                self.screen.say(format!("{side} resigns."))?;
            }
        }
        Ok(Continue(()))
    }

    /// Obeys a person until the game changes or is left.
    fn listen(&mut self, prompt: &str) -> Result<ControlFlow<()>> {
        while let Some(line) = self.screen.ask(prompt)? {
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            let game = self.history.game();
            let answer = match (word.to_lowercase().as_str(), rest.trim()) {
                ("", _) => continue,
                ("quit" | "q" | "exit", "") => break,
                ("board", "") => return Ok(Continue(())),
                ("resign", "") if self.verdict().is_none() => {
                    self.resigned = Some(game.side());
                    return Ok(Continue(()));
                }
                ("help" | "?", "") => HELP.to_owned(),
                ("hint" | "h", "") => self.adviser.hint(game, &self.limits),
                ("scores" | "s", "") => self.adviser.scores(game, &self.limits),
                ("save", file) => {
                    self.save_as(file).unwrap_or_else(|cause| format!("error: {cause:#}"))
                }
                (word, rest) => {
                    let is_undo = matches!((word, rest), ("undo" | "u", ""));
                    match if is_undo { self.undo() } else { self.make(&line) } {
                        Ok(()) => return Ok(Continue(())),
                        Err(refusal) => format!("error: {refusal}"),
                    }
                }
            };
            self.screen.say(answer)?;
        }
        Ok(Break(()))
    }

    fn make(&mut self, text: &str) -> Result<(), String> {
        if self.verdict().is_some() {
            return Err("the game is over\n  hint: type undo, save or quit".into());
        }
        let legal: Vec<String> = self.history.game().moves().map(|mv| mv.to_string()).collect();
        let refusal = |cause| format!("{cause}\n  hint: type help, or one of {}", legal.join(" "));
        let mv: K::Move = text.parse().map_err(|cause| refusal(format!("{cause}")))?;
        self.history.play(mv).map(drop).map_err(|error| refusal(format!("{mv} {}", error.cause)))
    }

    /// Goes back to the last turn on which a person had a move to make.
    fn undo(&mut self) -> Result<(), String> {
        let first = K::from_position(self.history.start()).side();
        let mut turns = self.history.turns().iter().enumerate();
        let own = turns.rposition(|(index, turn)| {
            Some(turn.played()) != K::PASS
                && self.is_person(if index % 2 == 0 { first } else { !first })
        });
        self.history.rewind(own.ok_or("there is no move of yours to take back")?);
        self.resigned = None;
        Ok(())
    }

    fn save_as(&mut self, name: &str) -> Result<String> {
        let file = Some(Path::new(name)).filter(|_| !name.is_empty()).or(self.file.as_deref());
        let file = file.context("save needs a file, as in: save game.txt")?;
        spare(file, &self.own_files)?;
        save(&[self.record()], file)?;
        self.own_files.push(file.to_owned());
        Ok(format!("Saved to {}, in the format {}", file.display(), format_of::<K>(file)))
    }
}

fn verdict_text<K: Kit>(verdict: Verdict, game: &K) -> String {
    let how = game.how_it_ended().map(|how| format!(" {how}")).unwrap_or_default();
    match (verdict.winner(), verdict) {
        (None, _) if game.outcome().is_none() => {
            format!("The game is drawn after {} moves.", game.ply())
        }
        (None, _) => format!("The game is drawn{how}."),
        // Only where squares are counted does a margin say more than who won.
        (Some(winner), Verdict::Margin(margin)) if game.empties().is_some() => {
            format!("{winner} wins by {} {}.", K::UNIT.of(margin).abs(), K::UNIT.name())
        }
        (Some(winner), _) => format!("{winner} wins{how}."),
    }
}
