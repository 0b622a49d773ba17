use std::io;
use std::ops::ControlFlow;

use kifuforge_game::{Game, Score, Side};
use kifuforge_records::shogi::usi;
use kifuforge_search::{Analysis, Limits};
use kifuforge_shogi::{Move, Shogi};

use super::go::Go;
use crate::line::{excerpt, first_word};
use crate::serving::{Command, Connection, Replies, Server, Session};

/// No position has more moves than this.
const MAX_LINES: usize = 600;

/// Whether `line` is a command that only USI has.
pub(crate) fn knows(line: &str) -> bool {
    ["usi", "isready", "usinewgame", "setoption", "position"].contains(&first_word(line).0)
}

impl Server<Shogi> {
    /// Answers commands of USI until the input ends or says `quit`. A bad line is no error:
    /// it fails only if the output does.
    pub fn serve_usi(mut self, connection: Connection) -> io::Result<()> {
        self.new_game();
        connection.serve(UsiSession {
            server: self,
            game: Some(Shogi::start()),
            lines: 1,
            held: None,
        })
    }
}

struct UsiSession {
    server: Server<Shogi>,
    /// Absent after a refused `position`, so that no answer is about an earlier one.
    game: Option<Shogi>,
    lines: usize,
    held: Option<Held>,
}

/// The answer to a `go` that must wait for `stop` or `ponderhit`.
struct Held {
    answer: String,
    /// What was asked, for the search that follows a `ponderhit`.
    go: Go,
}

impl Session for UsiSession {
    fn handle(&mut self, command: &Command, out: &mut Replies) -> io::Result<ControlFlow<()>> {
        let (name, rest) = first_word(&command.line.text);
        if name == "position" {
            self.game = None;
        }
        match name {
            _ if command.line.is_cut => complain("the line is too long", out)?,
            "usi" => self.introduce(out)?,
            "isready" => out.say("readyok")?,
            "usinewgame" => self.server.new_game(),
            "setoption" => self.set_option(rest).or_else(|reason| complain(&reason, out))?,
            "position" => match usi::parse(rest) {
                Ok(history) => self.game = Some(history.game().clone()),
                Err(cause) => complain(&format!("position: {cause}"), out)?,
            },
            "go" => {
                let go = self.arguments(Go::default(), command, out)?;
                self.go(go, command, out)?;
            }
            "ponderhit" => {
                if let Some(Held { go, .. }) = self.held.take() {
                    let go = self.arguments(go, command, out)?;
                    let answer = self.search(self.limits(&go), command, out)?;
                    out.say(answer)?;
                }
            }
            "stop" | "gameover" | "quit" => self.release(out)?,
            _ => {}
        }
        Ok(ControlFlow::Continue(()))
    }
}

impl UsiSession {
    fn introduce(&self, out: &mut Replies) -> io::Result<()> {
        let name = excerpt(&self.server.name);
        out.say(format_args!("id name {name}\nid author the {name} project"))?;
        out.say("option name USI_Ponder type check default false")?;
        out.say(format_args!("option name MultiPV type spin default 1 min 1 max {MAX_LINES}"))?;
        if let Some((model, _)) = &self.server.loader {
            out.say(format_args!("option name Model type filename default {}", excerpt(model)))?;
        }
        out.say("usiok")
    }

    /// Controllers send options that an engine never offered, so an unknown one is no error.
    fn set_option(&mut self, text: &str) -> Result<(), String> {
        let ("name", rest) = first_word(text) else {
            return Err("setoption: name must come first".into());
        };
        let (name, rest) = first_word(rest);
        let value = first_word(rest).1;
        match name.to_ascii_lowercase().as_str() {
            "multipv" | "usi_multipv" => {
                let lines = value.parse().ok().filter(|lines| (1..=MAX_LINES).contains(lines));
                self.lines = lines.ok_or_else(|| format!("MultiPV is from 1 to {MAX_LINES}"))?;
            }
            // This is how USI writes a field that was left blank.
            "model" | "evalfile" if ["", "<empty>"].contains(&value) => {}
            "model" | "evalfile" => self.server.load_model(value)?,
            _ => {}
        }
        Ok(())
    }

    /// `go` with the arguments of `command`. Faulty ones are reported and ignored, as the GUI
    /// waits for a move all the same.
    fn arguments(&self, go: Go, command: &Command, out: &mut Replies) -> io::Result<Go> {
        let (name, text) = first_word(&command.line.text);
        go.with(text, self.game.as_ref().map_or(Side::Black, Shogi::side))
            .or_else(|cause| complain(&format!("{name}: {cause}"), out).map(|()| go))
    }

    /// A clock is combined with the server's own limits, and any other limit replaces them.
    fn limits(&self, go: &Go) -> Limits {
        let mut others = go.limits.clone();
        let clock = others.clock.take();
        if others == Limits::default() {
            self.server.limits_for(1, clock)
        } else {
            go.limits.clone()
        }
    }

    fn go(&mut self, go: Go, command: &Command, out: &mut Replies) -> io::Result<()> {
        self.release(out)?;
        if go.wants_mate {
            return out.say("checkmate notimplemented");
        }
        let is_open = go.is_infinite || go.ponders;
        let limits = if is_open { Limits::default() } else { self.limits(&go) };
        let answer = self.search(limits, command, out)?;
        let waits = go.ponders || (go.is_infinite && !command.stop.is_requested());
        self.held = Some(Held { answer, go });
        if waits { Ok(()) } else { self.release(out) }
    }

    fn release(&mut self, out: &mut Replies) -> io::Result<()> {
        self.held.take().map_or(Ok(()), |held| out.say(held.answer))
    }

    /// Shows each result on the way, and gives the `bestmove` line.
    fn search(
        &mut self,
        mut limits: Limits,
        command: &Command,
        out: &mut Replies,
    ) -> io::Result<String> {
        let Some(game) = &self.game else {
            complain("there is no position to search: the last one was refused", out)?;
            return Ok("bestmove resign".into());
        };
        if game.can_declare() {
            return Ok("bestmove win".into());
        }
        limits.lines = Some(self.lines);
        let mut shown = Vec::new();
        let analysis = self.server.think_within(game, &limits, command, |analysis| {
            shown.clone_from(&analysis.lines);
            show(analysis, out)
        })?;
        if shown != analysis.lines {
            show(&analysis, out)?;
        }
        Ok(match analysis.best().map(|line| line.moves()) {
            Some([best, reply, ..]) => format!("bestmove {best} ponder {reply}"),
            Some([best]) => format!("bestmove {best}"),
            _ => "bestmove resign".into(),
        })
    }
}

fn complain(reason: &str, out: &mut Replies) -> io::Result<()> {
    out.say(format_args!("info string error: {}", excerpt(reason)))
}

fn show(analysis: &Analysis<Move>, out: &mut Replies) -> io::Result<()> {
    let Analysis { depth, nodes, elapsed, .. } = analysis;
    let (time, speed) =
        (elapsed.as_millis(), u128::from(*nodes) * 1_000_000 / elapsed.as_micros().max(1));
    for (rank, line) in (1..).zip(&analysis.lines) {
        let (score, moves) =
            (score(line.score()), Vec::from_iter(line.moves().iter().map(Move::to_string)));
        out.say(format_args!(
            "info depth {depth} multipv {rank} score {score} nodes {nodes} nps {speed} time {time} pv {}",
            moves.join(" ")
        ))?;
    }
    Ok(())
}

fn score(score: Score) -> String {
    match score.plies_to_mate() {
        Some(plies) => format!("mate {plies}"),
        None => format!("cp {}", score.points() * 100 / Shogi::UNIT.points()),
    }
}
