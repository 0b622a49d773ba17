use std::io;
use std::ops::ControlFlow;
use std::str::FromStr;

use kifuforge_othello::Othello;

use super::game::TimedGame;
use super::thinking::Thinker;
use crate::line::{excerpt, first_word};
use crate::serving::{Command, Replies, Server, Session};

const COMMANDS: [&str; 8] = ["nboard", "set", "move", "hint", "go", "ping", "learn", "analyze"];

/// Whether `line` is a command of the NBoard protocol.
pub(crate) fn knows(line: &str) -> bool {
    COMMANDS.contains(&first_word(line).0)
}

/// Our engine's end of the NBoard protocol.
pub(crate) struct NBoardSession {
    server: Server<Othello>,
    game: TimedGame,
    /// The number of turns that the last `set game` had.
    set_turns: Option<usize>,
}

/// Why a command was not carried out.
enum Failure {
    Refused(String),
    Output(io::Error),
}

impl From<String> for Failure {
    fn from(reason: String) -> Failure {
        Failure::Refused(reason)
    }
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Failure {
        Failure::Output(cause)
    }
}

impl Session for NBoardSession {
    fn handle(&mut self, command: &Command, out: &mut Replies) -> io::Result<ControlFlow<()>> {
        match self.execute(command, out) {
            Ok(()) => {}
            // The protocol has no errors, but a GUI shows the status.
            Err(Failure::Refused(reason)) => {
                out.say(format!("status error: {}", excerpt(&reason)))?
            }
            Err(Failure::Output(cause)) => return Err(cause),
        }
        Ok(ControlFlow::Continue(()))
    }
}

impl NBoardSession {
    pub(crate) fn new(server: Server<Othello>) -> Self {
        NBoardSession { server, game: TimedGame::default(), set_turns: None }
    }

    fn execute(&mut self, command: &Command, out: &mut Replies) -> Result<(), Failure> {
        let (name, rest) = first_word(&command.line.text);
        let mut thinker = Thinker { server: &mut self.server, command, out };
        match name {
            _ if !COMMANDS.contains(&name) => {}
            _ if command.line.is_cut => return Err(format!("{name}: the line is too long").into()),
            "nboard" => out.say(format_args!("set myname {}", excerpt(&self.server.name)))?,
            "set" => self.set(first_word(rest))?,
            "move" => self.game.play(rest)?,
            "go" => thinker.go(self.game.history().game(), self.game.clock())?,
            "hint" => {
                let lines = if rest.is_empty() { 1 } else { number::<usize>(name, rest)? };
                thinker.hint(self.game.history().game(), lines.max(1))?;
            }
            "analyze" => thinker.analyze(self.game.history())?,
            "learn" => {
                let learned = self.server.learn(&self.game.history().clone().finish(None));
                out.say("learned")?;
                learned?;
            }
            _ => out.say(format!("pong {}", excerpt(rest)).trim_end())?,
        }
        Ok(())
    }

    fn set(&mut self, (name, value): (&str, &str)) -> Result<(), String> {
        match name {
            "depth" => self.server.limits.depth = Some(number::<u32>(name, value)?.max(1)),
            // It is about draws in a book that is solved to the end, and ours holds estimates.
            "contempt" => number::<f32>(name, value).map(drop)?,
            "game" => self.set_game(TimedGame::parse(value)?),
            _ => {}
        }
        Ok(())
    }

    /// Nothing announces a new game, and some controllers set the game anew for every move.
    fn set_game(&mut self, game: TimedGame) {
        let turns = game.history().turns().len();
        if self.set_turns.is_none_or(|before| turns <= before) || !game.continues(&self.game) {
            self.server.new_game();
        }
        (self.game, self.set_turns) = (game, Some(turns));
    }
}

fn number<N: FromStr>(name: &str, text: &str) -> Result<N, String> {
    text.parse().map_err(|_| format!("{name}: {text:?} is no number that fits here"))
}
