use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use kifuforge_game::{Diagram, Game, Recorder, Side};
use kifuforge_othello::{Move, Othello};

use super::request::{Answer, COMMANDS, Request, colour, number};
use super::timer::Timer;
use crate::serving::{Command, Replies, Server, Session};

/// Our engine's end of GTP.
pub(crate) struct GtpSession {
    server: Server<Othello>,
    history: Recorder<Othello>,
    /// The number of turns before each move that `undo` can take back.
    marks: Vec<usize>,
    timer: Timer,
}

impl Session for GtpSession {
    fn handle(&mut self, command: &Command, out: &mut Replies) -> io::Result<ControlFlow<()>> {
        let Some(request) = Request::parse(&command.line.text) else {
            return Ok(ControlFlow::Continue(()));
        };
        let words = request.words();
        let answer = match command.line.is_cut {
            true => Err("the line is too long".into()),
            false => self.answer(&words, command),
        };
        request.answer(answer, out)?;
        Ok(if let ["quit", ..] = words[..] {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    }
}

impl GtpSession {
    pub(crate) fn new(server: Server<Othello>) -> Self {
        GtpSession {
            server,
            history: Recorder::default(),
            marks: Vec::new(),
            timer: Timer::default(),
        }
    }

    fn answer(&mut self, words: &[&str], command: &Command) -> Answer {
        match *words {
            ["protocol_version"] => Ok("2".into()),
            ["name"] => Ok(self.server.name.clone()),
            ["version"] => Ok(env!("CARGO_PKG_VERSION").into()),
            ["known_command", name] => Ok(COMMANDS.contains(&name).to_string()),
            ["list_commands"] => Ok(COMMANDS.join("\n")),
            ["list_games"] => Ok("Othello".into()),
            ["genmove", side] => self.generate(colour(side)?, command),
            ["reg_genmove", side] => Ok(self.choose(colour(side)?, command)?.to_string()),
            ["showboard"] => Ok(picture(self.history.game())),
            ["final_score"] => final_score(self.history.game()),
            _ => self.execute(words).map(|()| String::new()),
        }
    }

    /// The commands whose answer has no text.
    fn execute(&mut self, words: &[&str]) -> Result<(), String> {
        match *words {
            ["quit", ..] => {}
            ["set_game", game] if game.eq_ignore_ascii_case(Othello::NAME) => {}
            ["set_game", ..] => return Err("unsupported game".into()),
            ["boardsize", size] if number::<i64>(size)? != 8 => {
                return Err("unacceptable size".into());
            }
            ["boardsize", _] | ["clear_board"] => self.clear(),
            // A komi moves every final margin alike, so it changes no move.
            ["komi", komi] => number::<f32>(komi).map(drop)?,
            ["play", side, mv] => {
                let mv = mv.parse().map_err(|cause| format!("syntax error: {cause}"))?;
                self.play(colour(side)?, mv)?;
            }
            ["undo"] => self.history.rewind(self.marks.pop().ok_or("cannot undo")?),
            ["time_settings", main, period, stones] => {
                self.timer = Timer::new(seconds(main)?, seconds(period)?, number(stones)?);
            }
            ["time_left", side, left, stones] => {
                self.timer.set(colour(side)?, seconds(left)?, number(stones)?);
            }
            [name, ..] if COMMANDS.contains(&name) => {
                return Err(format!("syntax error: wrong number of arguments for {name}"));
            }
            _ => return Err("unknown command".into()),
        }
        Ok(())
    }

    fn clear(&mut self) {
        (self.history, self.marks) = Default::default();
        self.timer.reset();
        self.server.new_game();
    }

    /// The game with `side` to move, after the other's forced pass if that was left out.
    fn turn_of(&self, side: Side) -> Result<Othello, String> {
        let mut game = *self.history.game();
        if game.side() != side && game.outcome().is_none() {
            game.check(Move::PASS).map_err(|_| format!("it is {}'s turn", !side))?;
            game.play(Move::PASS);
        }
        Ok(game)
    }

    fn play(&mut self, side: Side, mv: Move) -> Result<(), String> {
        let game = self.turn_of(side).map_err(|cause| format!("illegal move: {cause}"))?;
        let turns = self.history.turns().len();
        // Controllers made for Go end a game with two passes.
        if mv != Move::PASS || game.outcome().is_none() {
            game.check(mv).map_err(|cause| format!("illegal move: {mv} {cause}"))?;
            self.history.play(mv).map_err(|cause| format!("illegal move: {cause}"))?;
        }
        self.marks.push(turns);
        Ok(())
    }

    fn choose(&mut self, side: Side, command: &Command) -> Result<Move, String> {
        let (game, clock) = (self.turn_of(side)?, self.timer.clock(side));
        let analysis = self.server.think(&game, 1, clock, command, |_| Ok(()));
        let analysis = analysis.map_err(|cause| cause.to_string())?;
        Ok(analysis.best().map_or(Move::PASS, |line| line.first()))
    }

    fn generate(&mut self, side: Side, command: &Command) -> Answer {
        let started = Instant::now();
        let mv = self.choose(side, command)?;
        self.timer.charge(side, started.elapsed());
        self.play(side, mv).map(|()| mv.to_string())
    }
}

/// Some controllers send fractions, or a negative time once it has run out.
fn seconds(word: &str) -> Result<Duration, String> {
    let time = Duration::try_from_secs_f64(number::<f64>(word)?.clamp(0.0, 1e9));
    time.map_err(|_| format!("syntax error: {word:?} is no time"))
}

fn final_score(game: &Othello) -> Answer {
    let outcome = game.outcome().ok_or("cannot score: the game is not over")?;
    Ok(match Othello::UNIT.of(outcome.for_side(game.side())) as i32 {
        0 => "0".into(),
        margin @ 1.. => format!("B+{margin}"),
        margin => format!("W+{}", -margin),
    })
}

fn picture(game: &Othello) -> String {
    let mut lines = vec![match game.outcome() {
        Some(_) => "The game is over".into(),
        None => format!("{} to move", game.side()),
    }];
    lines.push(format!("  {}", Othello::COLUMNS.join(" ")));
    for (label, row) in Othello::ROWS.iter().zip(game.grid().cells.chunks(8)) {
        let symbols =
            row.iter().map(|cell| cell.map_or(" -", |disc| [" X", " O"][disc.side.index()]));
        lines.push(format!("{label}{}", String::from_iter(symbols)));
    }
    lines.join("\n")
}
