use std::io;
use std::time::Instant;

use kifuforge_game::{Game, Side};
use kifuforge_records::shogi::usi;
use kifuforge_search::{Analysis, Certainty, Engine, Limits, MateResult};
use kifuforge_shogi::{Move, Shogi};

use super::go::Go;
use super::options::Options;
use super::{info, worker};
use crate::line::{excerpt, first_word};
use crate::serving::{Command, Connection, Server};

/// Whether `line` is a command that only USI has.
pub(crate) fn knows(line: &str) -> bool {
    ["usi", "isready", "usinewgame", "setoption", "position"].contains(&first_word(line).0)
}

impl Server<Shogi> {
    /// Answers commands of USI until the input ends or says `quit`. A bad line is no error:
    /// it fails only if the output does.
    pub fn serve_usi(mut self, connection: Connection) -> io::Result<()> {
        self.new_game();
        let mut session = UsiSession {
            server: self,
            connection,
            options: Options::new(),
            game: Some(Shogi::start()),
            plies_before: 0,
            held: None,
            answered: Instant::now(),
        };
        while let Some(command) = session.connection.next() {
            session.handle(&command)?;
        }
        Ok(())
    }
}

struct UsiSession<'a> {
    server: Server<Shogi>,
    connection: Connection<'a>,
    options: Options,
    /// Absent after a refused `position`, so that no answer is about an earlier one.
    game: Option<Shogi>,
    /// The plies that were played before the game's first position.
    plies_before: usize,
    held: Option<Held>,
    /// When the last `bestmove` was sent.
    answered: Instant,
}

/// The answer to a `go` that must wait for `stop` or `ponderhit`.
struct Held {
    answer: Answer,
    /// What was asked, for the search that follows a `ponderhit`.
    go: Go,
}

enum Answer {
    Searched(Analysis<Move>),
    Resign,
    Declare,
}

impl UsiSession<'_> {
    fn handle(&mut self, command: &Command) -> io::Result<()> {
        let (name, rest) = first_word(&command.line.text);
        if name == "position" {
            self.game = None;
        }
        match name {
            _ if command.line.is_cut => self.complain("the line is too long"),
            "usi" => self.introduce(),
            "isready" => self.allocate().and_then(|()| self.say("readyok")),
            "usinewgame" => {
                self.server.new_game();
                self.allocate()
            }
            "setoption" => {
                self.options.set(&mut self.server, rest).or_else(|reason| self.complain(&reason))
            }
            "position" => self.set_position(rest),
            "go" => self.go(command),
            "ponderhit" => self.held.take().map_or(Ok(()), |held| self.ponder_hit(held, command)),
            "stop" | "gameover" | "quit" => self.release(),
            _ => Ok(()),
        }
    }

    fn introduce(&mut self) -> io::Result<()> {
        let name = excerpt(&self.server.name);
        let offers = Options::offers(&self.server).join("\n");
        self.say(&format!("id name {name}\nid author the {name} project\n{offers}\nusiok"))
    }

    fn allocate(&mut self) -> io::Result<()> {
        if self.server.engine.allocate(&self.server.limits).is_ok() {
            return Ok(());
        }
        self.server.limits.table_bytes = None;
        self.complain("USI_Hash: the system no longer has that much memory")
    }

    fn set_position(&mut self, text: &str) -> io::Result<()> {
        let history = match usi::parse(text) {
            Ok(history) => history,
            Err(cause) => return self.complain(&format!("position: {cause}")),
        };
        // The move number is the fourth word of the SFEN.
        let number = text.split_whitespace().skip_while(|word| !word.contains('/')).nth(3);
        self.plies_before =
            number.and_then(|number| number.parse::<usize>().ok()?.checked_sub(1)).unwrap_or(0);
        self.game = Some(history.game().clone());
        Ok(())
    }

    /// The game under the rules that are set. Past the limit on moves, it goes on without one.
    fn game_to_search(&mut self) -> io::Result<Option<Shogi>> {
        let Some(game) = self.game.clone() else {
            return self
                .complain("there is no position to search: the last one was refused")
                .map(|()| None);
        };
        let limit = self.options.max_moves.map(|plies| plies.saturating_sub(self.plies_before));
        let limit = limit.filter(|&limit| limit > game.ply()).unwrap_or(usize::MAX);
        Ok(Some(
            game.with_entering_king_rule(self.options.entering_king_rule).with_ply_limit(limit),
        ))
    }

    /// Adds the arguments of `command` to `go`. Faulty ones are reported and left out, as the GUI
    /// waits for an answer all the same.
    fn read_arguments(&mut self, go: &mut Go, command: &Command) -> io::Result<()> {
        let (name, text) = first_word(&command.line.text);
        let mut faults = go.read(text, self.game.as_ref().map_or(Side::Black, Shogi::side));
        go.moves.retain(|&mv| {
            let refusal = self.game.as_ref().and_then(|game| game.check(mv).err());
            refusal.map(|cause| faults.push(format!("searchmoves: {mv} {cause}"))).is_none()
        });
        faults.iter().try_for_each(|fault| self.complain(&format!("{name}: {fault}")))
    }

    fn go(&mut self, command: &Command) -> io::Result<()> {
        self.release()?;
        let mut go = Go::default();
        self.read_arguments(&mut go, command)?;
        if go.wants_mate {
            return self.solve(&go, command);
        }
        let answer = self.search(&go, command)?;
        let waits = go.ponders || (go.is_infinite && !command.stop.is_requested());
        self.held = Some(Held { answer, go });
        if waits { Ok(()) } else { self.release() }
    }

    /// Searches again within the limits. The table makes it quick to get as deep as before.
    fn ponder_hit(&mut self, Held { answer, mut go }: Held, command: &Command) -> io::Result<()> {
        self.read_arguments(&mut go, command)?;
        (go.ponders, go.is_infinite) = (false, false);
        let answer = match (answer, self.search(&go, command)?) {
            (Answer::Searched(pondered), Answer::Searched(again))
                if go.limits.is_timed() && pondered.depth > again.depth =>
            {
                self.show(&pondered)?;
                Answer::Searched(pondered)
            }
            (_, again) => again,
        };
        self.held = Some(Held { answer, go });
        self.release()
    }

    fn release(&mut self) -> io::Result<()> {
        let Some(Held { answer, go }) = self.held.take() else { return Ok(()) };
        let is_hopeless = |analysis: &Analysis<Move>| {
            let is_lost = |score| info::centipawns(score) <= -self.options.resign_value;
            let is_judged = analysis.certainty == Certainty::Estimate && !go.is_infinite;
            is_judged && analysis.best().is_some_and(|line| is_lost(line.score()))
        };
        let moves = match &answer {
            Answer::Searched(analysis) if !is_hopeless(analysis) => {
                analysis.best().map(|line| line.moves())
            }
            _ => None,
        };
        self.answered = Instant::now();
        self.say(&match (&answer, moves) {
            (Answer::Declare, _) => "bestmove win".into(),
            (_, Some([best, reply, ..])) => format!("bestmove {best} ponder {reply}"),
            (_, Some([best])) => format!("bestmove {best}"),
            _ => "bestmove resign".into(),
        })
    }

    /// A clock is combined with the server's own limits, and any other limit replaces them.
    fn limits(&self, go: &Go, command: &Command) -> Limits {
        let Limits { depth, nodes, time, clock, .. } = go.limits;
        let mut limits = if go.is_infinite || go.ponders {
            Limits::default()
        } else if (depth, nodes, time) == (None, None, None) {
            self.server.limits_for(1, clock)
        } else {
            go.limits.clone()
        };
        let own = &self.server.limits;
        (limits.threads, limits.table_bytes) = (own.threads, own.table_bytes);
        limits.lines = Some(self.options.lines);
        limits.root_moves = go.moves.iter().map(|&mv| mv.into()).collect();
        // The clock has run while the command waited, as for the table to be cleared.
        let waited = command.received.max(self.answered).elapsed();
        limits.overhead =
            limits.clock.map(|_| own.overhead.unwrap_or(Limits::DEFAULT_OVERHEAD) + waited);
        limits
    }

    /// Shows each result on the way.
    fn search(&mut self, go: &Go, command: &Command) -> io::Result<Answer> {
        let Some(game) = self.game_to_search()? else { return Ok(Answer::Resign) };
        if game.can_declare() && go.moves.is_empty() {
            return Ok(Answer::Declare);
        }
        let (limits, stop, with_book) =
            (self.limits(go, command), &command.stop, &mut self.server.engine);
        let engine: &mut dyn Engine<Shogi> =
            if self.options.uses_book { with_book } else { &mut *with_book.engine };
        let analysis =
            worker::run(&mut self.connection, stop, go.is_infinite || go.ponders, |say| {
                let mut shown = None;
                let analysis = engine.think(&game, &limits, stop, &mut |analysis| {
                    shown = Some((analysis.lines.clone(), analysis.nodes));
                    info::lines(analysis).for_each(say);
                });
                if shown != Some((analysis.lines.clone(), analysis.nodes)) {
                    info::lines(&analysis).for_each(say);
                }
                analysis
            })?;
        Ok(Answer::Searched(analysis))
    }

    /// Answers `go mate`.
    fn solve(&mut self, go: &Go, command: &Command) -> io::Result<()> {
        let Some(game) = self.game_to_search()? else { return self.say("checkmate timeout") };
        let (mut limits, engine, stop) =
            (go.limits.clone(), &mut self.server.engine, &command.stop);
        limits.table_bytes = self.server.limits.table_bytes;
        let found = worker::run(&mut self.connection, stop, false, |_| {
            engine.find_mate(&game, &limits, stop)
        })?;
        let Some((result, nodes)) = found else { return self.say("checkmate notimplemented") };
        let answer = match result {
            MateResult::Mate(line) => info::spelled(&line),
            MateResult::NoMate => "nomate".into(),
            _ => "timeout".into(),
        };
        self.say(&format!("info nodes {nodes}\ncheckmate {answer}"))
    }

    fn show(&mut self, analysis: &Analysis<Move>) -> io::Result<()> {
        info::lines(analysis).try_for_each(|line| self.say(&line))
    }

    fn complain(&mut self, reason: &str) -> io::Result<()> {
        self.say(&info::complaint(reason))
    }

    fn say(&mut self, line: &str) -> io::Result<()> {
        self.connection.replies.say(line)
    }
}
