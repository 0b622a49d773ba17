use std::io::{self, BufRead, BufReader, Cursor, Write};
use std::sync::Arc;
use std::thread;

use kifuforge_game::Recorder;
use kifuforge_protocol::{Connection, Server};
use kifuforge_records::shogi::usi;
use kifuforge_search::{Engine, Limits, RandomMover, Searcher};
use kifuforge_shogi::{Material, Shogi};
use proptest::prelude::*;

use crate::Spy;

pub(crate) const MATE_IN_ONE: &str = "position sfen 4k4/9/4P4/9/9/9/9/9/K8 b G 1\n";

pub(crate) fn server() -> Server<Shogi> {
    let load = |name: &str| match name {
        "my dice" => Ok(Box::new(RandomMover::new(0)) as _),
        _ => Err(format!("there is no {name}")),
    };
    Server::new("test", Box::new(Searcher::new(Arc::new(Material))))
        .with_limits(Limits::depth(1))
        .with_models("first", load)
}

pub(crate) fn answers(script: impl Into<Vec<u8>>) -> String {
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
        said.starts_with("id name test\n")
            && said.contains("default first\n")
            && said.contains("\nusiok\nreadyok\n"),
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
        writeln!(gui, "isready").unwrap();
        assert!(
            lines
                .by_ref()
                .take_while(|line| line != "readyok")
                .all(|line| line.starts_with("info"))
        );
        writeln!(gui, "{word}").unwrap();
        drop(gui);
        assert_eq!(lines.filter(|line| line.starts_with("bestmove")).count(), 1, "{go}");
        engine.join().unwrap().unwrap();
    }
}

#[test]
fn isready_is_answered_during_a_search_which_then_goes_on() {
    for go in ["infinite", "movetime 3600000", "mate infinite"] {
        let ((input, mut gui), (heard, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
        let engine = thread::spawn(move || {
            server().serve_usi(Connection::new(BufReader::new(input), output)?)
        });
        let mut lines = BufReader::new(heard).lines().map(Result::unwrap);
        writeln!(
            gui,
            "position sfen 4k4/9/9/9/9/9/9/9/9 b B4G2S9P2rb2s4n4l9p 1\ngo {go}\nisready\nisready"
        )
        .unwrap();
        for _ in 0..2 {
            assert_eq!(lines.find(|line| !line.starts_with("info")).unwrap(), "readyok", "{go}");
        }
        writeln!(gui, "stop\nisready").unwrap();
        drop(gui);
        let last = Vec::from_iter(lines.filter(|line| !line.starts_with("info")));
        assert!(last[0].starts_with("bestmove") || last[0] == "checkmate timeout", "{last:?}");
        assert_eq!(last[1..], ["readyok"]);
        engine.join().unwrap().unwrap();
    }
}

#[test]
fn go_mate_gives_the_line_or_says_why_not() {
    let answer = |sfen, time| {
        let said = answers(format!("position sfen {sfen} 1\ngo mate {time}\n"));
        assert!(!said.contains("bestmove"), "{said}");
        said.lines().last().unwrap().to_owned()
    };
    assert_eq!(answer("3sks3/9/4S4/9/9/B8/9/9/9 b S2rb4g4n4l18p", "60000").split(' ').count(), 4);
    assert_eq!(answer("4k4/9/4P4/9/9/9/9/9/9 b G", "infinite"), "checkmate G*5b");
    assert_eq!(answer("4k4/9/4P4/9/9/9/9/9/9 b G", "soon"), "checkmate G*5b");
    assert_eq!(answer("4k4/9/9/9/9/9/9/9/9 b R", "infinite"), "checkmate nomate");
    assert_eq!(answer("4k4/9/9/9/9/9/9/9/9 b B4G2S9P2rb2s4n4l9p", "1"), "checkmate timeout");
    assert_eq!(
        answers("setoption name Model value my dice\ngo mate 9\n"),
        "checkmate notimplemented\n"
    );
}

#[test]
fn searchmoves_limits_the_choice_to_its_legal_moves() {
    let said = answers(format!("{MATE_IN_ONE}go searchmoves 9i9h 1a1b depth 2\n"));
    assert!(said.starts_with("info string error: go: searchmoves: 1a1b starts where"), "{said}");
    assert!(said.contains("info depth 2 ") && said.contains("\nbestmove 9i9h"), "{said}");
    assert!(answers(format!("{MATE_IN_ONE}go searchmoves 1a1b\n")).ends_with("bestmove G*5b\n"));
}

#[test]
fn an_increment_is_spent_at_once_only_if_there_is_nothing_else() {
    let remaining = |go: &str| {
        let spy = Spy::<Shogi>::default();
        let input = Cursor::new(format!("go {go}\n"));
        spy.server().serve_usi(Connection::new(input, io::sink()).unwrap()).unwrap();
        spy.notes().limits[0].clock.unwrap().remaining.as_secs()
    };
    assert_eq!(remaining("btime 0 wtime 0 binc 5000 winc 5000"), 5);
    assert_eq!(remaining("btime 2000 wtime 0 binc 5000 winc 5000"), 2);
}

#[test]
fn behind_usi_an_engine_searches_exactly_as_in_its_own_process() {
    let (mut direct, mut game) = (Searcher::new(Arc::new(Material)), Recorder::<Shogi>::default());
    let (mut script, mut expected) = ("usinewgame\n".to_owned(), Vec::new());
    for _ in 0..12 {
        script += &format!("{}\ngo nodes 3000\n", usi::write(&game));
        let analysis = direct.analyse(game.game(), &Limits::nodes(3000));
        expected.push(format!("{} {}", analysis.depth, analysis.lines[0].first()));
        game.play(analysis.lines[0].first()).unwrap();
    }
    let said = answers(script.repeat(2));
    let lines = Vec::from_iter(said.lines().map(|line| Vec::from_iter(line.split(' '))));
    let found = lines
        .windows(2)
        .filter(|two| two[1][0] == "bestmove")
        .map(|two| format!("{} {}", two[0][2], two[1][1]));
    assert_eq!(Vec::from_iter(found), [expected.clone(), expected].concat());
}

proptest! {
    #[test]
    fn the_engine_survives_any_lines(
        lines in prop::collection::vec("(position|go nodes 9|setoption|stop|ponderhit|gameover)( (startpos|sfen|moves|7g7f|P\\*5e|name|value|MultiPV|Threads|USI_Hash|searchmoves|btime|-1|9/9|歩)){0,5}", 0..8),
    ) {
        let script = lines.join("\n") + "\nisready";
        prop_assert!(answers(script).ends_with("readyok\n"));
    }
}
