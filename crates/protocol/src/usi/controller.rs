use kifuforge_arena::{Choice, Fault};
use kifuforge_game::{Game, Recorder, Score, Side};
use kifuforge_records::shogi::usi;
use kifuforge_search::Limits;
use kifuforge_shogi::{Move, Shogi};

use super::go;
use crate::line::first_word;
use crate::outside::{Controller, Launch, OutsideEngine, Process, Stream, legal_move};

impl OutsideEngine<Shogi> {
    /// An engine that speaks USI. All limits are told in `go`; not every engine obeys a depth,
    /// a number of nodes or a time for each move, but all know a clock.
    pub fn usi(launch: Launch) -> Self {
        OutsideEngine::new(launch, Usi)
    }
}

struct Usi;

impl Controller<Shogi> for Usi {
    fn handshake(&mut self, engine: &mut Process, options: &[String]) -> Result<(), Fault> {
        engine.send("usi");
        engine
            .expect(|stream, line| (stream == Stream::Output && line == "usiok").then_some(()))?;
        options.iter().for_each(|line| engine.send(line));
        Ok(())
    }

    fn new_game(&mut self, engine: &mut Process) -> Result<(), Fault> {
        engine.send("isready");
        engine
            .expect(|stream, line| (stream == Stream::Output && line == "readyok").then_some(()))?;
        engine.send("usinewgame");
        Ok(())
    }

    fn game_over(&mut self, engine: &Process, side: Side, winner: Option<Side>) {
        engine.send(match winner {
            None => "gameover draw",
            Some(winner) if winner == side => "gameover win",
            Some(_) => "gameover lose",
        });
    }

    fn choose(
        &mut self,
        engine: &mut Process,
        history: &Recorder<Shogi>,
        limits: &Limits,
    ) -> Result<Choice<Move>, Fault> {
        engine.send(&format!("{}\n{}", usi::write(history), go::command(limits)));
        let mut score = None;
        let answer = engine.expect(|stream, line| match first_word(line) {
            _ if stream != Stream::Output => None,
            ("bestmove", rest) => Some(first_word(rest).0.to_owned()),
            (name, rest) => {
                score = best_score(rest).filter(|_| name == "info").or(score);
                None
            }
        })?;
        match answer.as_str() {
            "resign" => Ok(Choice::Resign),
            // A game in which that is true has ended before the question.
            "win" => {
                Err(Fault::Illegal("a declaration that the 27-point rule does not allow".into()))
            }
            mv => Ok(Choice::Move(legal_move(history.game(), mv)?, score)),
        }
    }
}

/// The score in the arguments of an `info` line, if that is about the best move.
fn best_score(info: &str) -> Option<Score> {
    let words = || info.split_whitespace().take_while(|&word| word != "string");
    let after = |key| words().skip_while(move |&word| word != key).skip(1);
    if after("multipv").next().is_some_and(|rank| rank != "1") {
        return None;
    }
    let mut score = after("score");
    match (score.next()?, score.next()?) {
        ("cp", hundredths) => {
            Some(Shogi::UNIT.score(hundredths.parse::<i32>().ok()? as f32 / 100.0))
        }
        ("mate", plies) => {
            let mate = Score::MATE
                - Score::new(
                    plies.trim_start_matches(['+', '-']).parse::<u8>().unwrap_or(u8::MAX).into(),
                );
            Some(if plies.starts_with('-') { -mate } else { mate })
        }
        _ => None,
    }
}
