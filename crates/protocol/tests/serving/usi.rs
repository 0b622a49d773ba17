use std::io::{self, BufRead, BufReader, Cursor, Write};
use std::sync::Arc;
use std::thread;

use kifuforge_protocol::{Connection, Server};
use kifuforge_search::{Limits, RandomMover, Searcher};
use kifuforge_shogi::{Material, Shogi};
use proptest::prelude::*;

use crate::Spy;

const MATE_IN_ONE: &str = "position sfen 4k4/9/4P4/9/9/9/9/9/K8 b G 1\n";

fn server() -> Server<Shogi> {
    let load = |name: &str| match name {
        "my dice" => Ok(Box::new(RandomMover::new(0)) as _),
        _ => Err(format!("there is no {name}")),
    };
    Server::new("test", Box::new(Searcher::new(Arc::new(Material))))
        .with_limits(Limits::depth(1))
        .with_models("first", load)
}

fn answers(script: impl Into<Vec<u8>>) -> String {
    let mut output = Vec::new();
    server().serve_usi(Connection::new(Cursor::new(script.into()), &mut output).unwrap()).unwrap();
    String::from_utf8(output).unwrap()
}

#[test]
fn a_game_begins_with_the_handshake_and_ends_with_a_mate_or_a_declaration() {
    let said = answers(format!(
        "usi\nisready\nusinewgame\n{MATE_IN_ONE}go btime 900 wtime 0 byoyomi 200\n"
    ));
    assert!(
        said.starts_with("id name test\n") && said.contains("default first\nusiok\nreadyok\n"),
        "{said}"
    );
    assert!(
        said.contains(" score mate 1 ") && said.ends_with("pv G*5b\nbestmove G*5b\n"),
        "{said}"
    );
    assert_eq!(answers(MATE_IN_ONE.replace('\n', " moves G*5b\ngo\n")), "bestmove resign\n");
    assert_eq!(
        answers("position sfen RRBBK4/GGGGSS3/9/9/9/9/9/9/4k4 b 2P 1\ngo\n"),
        "bestmove win\n"
    );
}

#[test]
fn options_set_the_lines_and_the_model() {
    let said = answers("setoption name MultiPV value 3\ngo depth 2\n");
    assert_eq!(said.lines().filter(|line| line.starts_with("info depth 2 multipv")).count(), 3);
    assert!(answers("setoption name Model value my dice\ngo\n").starts_with("info depth 0 "));
    let said = answers("setoption name Model value other\nsetoption name USI_Hash value 9\ngo\n");
    assert!(said.starts_with("info string error: there is no other\ninfo depth 1 "), "{said}");
}

#[test]
fn go_after_a_refused_position_resigns_and_says_why_until_a_good_one_is_set() {
    let endless = format!("startpos moves {}", "x".repeat(1 << 18));
    for (bad, cause) in [
        ("startpos moves 7g7f 3c3e", "position: move 2, 3c3e, is no move of that piece"),
        ("startpos moves 7g7f 3c3e win", "position: move 2, 3c3e, is no move of that piece"),
        (&endless, "the line is too long"),
    ] {
        let said = answers(format!("{MATE_IN_ONE}position {bad}\ngo\n{MATE_IN_ONE}go depth 2\n"));
        let (refusal, later) = said.split_once("bestmove resign\n").unwrap();
        assert!(refusal.starts_with(&format!("info string error: {cause}")), "{said}");
        assert!(refusal.ends_with("the last one was refused\n"), "{said}");
        assert!(later.ends_with("bestmove G*5b\n"), "{said}");
    }
}

#[test]
fn the_times_of_ponderhit_replace_those_of_go() {
    let limits_after = |script: &str| {
        let spy = Spy::<Shogi>::default();
        let input = Cursor::new(format!("position startpos moves 7g7f\n{script}\n"));
        spy.server().serve_usi(Connection::new(input, io::sink()).unwrap()).unwrap();
        let limits = spy.notes().limits.pop().unwrap();
        let clock = limits.clock.unwrap();
        (clock.remaining.as_secs(), clock.byoyomi.as_secs(), limits.depth)
    };
    let go = "go ponder btime 9000 wtime 8000 byoyomi 1000";
    assert_eq!(limits_after(&format!("{go}\nponderhit")), (8, 1, None));
    assert_eq!(limits_after(&format!("{go}\nponderhit btime 5000 wtime 4000")), (4, 1, None));
    assert_eq!(limits_after(&format!("{go}\nponderhit wtime soon")), (8, 1, None));
    assert_eq!(limits_after("go ponder\nponderhit wtime 4000 byoyomi 2000"), (4, 2, None));
}

#[test]
fn an_open_search_answers_once_and_only_when_it_is_told_to() {
    for (position, go, word) in [
        (MATE_IN_ONE, "infinite", "stop"),
        ("", "infinite", "stop"),
        ("", "ponder nodes 500", "ponderhit"),
        (MATE_IN_ONE, "ponder byoyomi 100", "stop"),
    ] {
        let ((input, mut gui), (heard, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
        let engine = thread::spawn(move || {
            server().serve_usi(Connection::new(BufReader::new(input), output)?)
        });
        let mut lines = BufReader::new(heard).lines().map(Result::unwrap);
        writeln!(gui, "{position}go {go}").unwrap();
        assert!(lines.by_ref().take(3).all(|line| line.starts_with("info depth")));
        if position == MATE_IN_ONE {
            writeln!(gui, "isready").unwrap();
            assert!(
                lines
                    .by_ref()
                    .take_while(|line| line != "readyok")
                    .all(|line| line.starts_with("info"))
            );
        }
        writeln!(gui, "{word}").unwrap();
        drop(gui);
        assert_eq!(lines.filter(|line| line.starts_with("bestmove")).count(), 1, "{go}");
        engine.join().unwrap().unwrap();
    }
}

proptest! {
    #[test]
    fn the_engine_survives_any_lines(
        lines in prop::collection::vec("(position|go nodes 9|setoption|stop|ponderhit|gameover)( (startpos|sfen|moves|7g7f|P\\*5e|name|value|MultiPV|btime|-1|9/9|歩)){0,5}", 0..8),
    ) {
        let script = lines.join("\n") + "\nisready";
        prop_assert!(answers(script).ends_with("readyok\n"));
    }
}
