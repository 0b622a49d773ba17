//! Each option of USI changes the search or the play.

use std::io::{self, Cursor};
use std::sync::Arc;
use std::time::Duration;

use kifuforge_game::Recorder;
use kifuforge_protocol::Connection;
use kifuforge_search::{BookBuilder, BookOptions, Searcher};
use kifuforge_shogi::{Material, Shogi};

use crate::Spy;
use crate::usi::{MATE_IN_ONE, answers};

fn set(name: &str, value: &str) -> String {
    format!("setoption name {name} value {value}\n")
}

fn best_move(script: String) -> String {
    let said = answers(script);
    assert!(!said.contains("error"), "{said}");
    said.lines().last().unwrap().split(' ').nth(1).unwrap().to_owned()
}

#[test]
fn every_default_that_is_offered_can_be_sent_back() {
    let offers = answers("usi\n");
    let mut script = String::new();
    for words in offers
        .lines()
        .filter(|line| line.starts_with("option"))
        .map(|line| Vec::from_iter(line.split(' ')))
    {
        script += &set(words[2], words[6]);
    }
    assert_eq!(script.lines().count(), 12);
    assert_eq!(best_move(format!("{script}isready\n{MATE_IN_ONE}go\n")), "G*5b");
}

#[test]
fn a_bad_value_is_named_and_the_engine_goes_on() {
    for (name, value, cause) in [
        ("USI_Hash", "0", "USI_Hash is from 1 to 1048576, not \"0\""),
        ("Threads", "two", "Threads is from 1 to 1024"),
        ("MultiPV", "", "MultiPV is from 1 to 600"),
        ("USI_OwnBook", "yes", "USI_OwnBook is true or false"),
        ("BookFile", "no such.kfb", "no such.kfb"),
        ("EvalFile", "none.kfm", "there is no none.kfm"),
        ("NetworkDelay", "-1", "NetworkDelay is from 0 to 10000"),
        ("EnteringKingRule", "27", "one of CSARule27, "),
        ("MaxMovesToDraw", "1e3", "MaxMovesToDraw is from 0"),
        ("ResignValue", "-5", "ResignValue is from 0"),
    ] {
        let said = answers(format!("{}{MATE_IN_ONE}go\n", set(name, value)));
        let first = said.lines().next().unwrap();
        assert!(first.starts_with("info string error: ") && first.contains(cause), "{said}");
        assert!(said.ends_with("bestmove G*5b\n"), "{said}");
    }
}

#[test]
fn hash_threads_and_delay_reach_every_kind_of_search() {
    let spy = Spy::<Shogi>::default();
    let options = set("USI_Hash", "8") + &set("Threads", "3") + &set("NetworkDelay", "700");
    let input = Cursor::new(options + "go byoyomi 1000\ngo depth 3\ngo\ngo infinite\nstop\n");
    spy.server().serve_usi(Connection::new(input, io::sink()).unwrap()).unwrap();
    let limits = spy.notes().limits;
    assert_eq!(
        Vec::from_iter(limits.iter().map(|of| (of.table_bytes, of.threads))),
        [(Some(8 << 20), Some(3)); 4]
    );
    assert!(limits[0].overhead >= Some(Duration::from_millis(700)));
    assert_eq!(limits[2].depth, Some(10));
}

#[test]
fn the_rule_for_entering_kings_decides_the_move() {
    let best = |rule, sfen| {
        best_move(format!("{}position sfen {sfen} 1\ngo depth 3\n", set("EnteringKingRule", rule)))
    };
    let with_28_points = "RRBBK4/GGGGSS3/9/9/9/9/9/9/4k4 b 2P";
    assert_eq!(best("CSARule27", with_28_points), "win");
    assert_ne!(best("CSARule24", with_28_points), "win");
    assert_ne!(best("NoEnteringKing", with_28_points), "win");
    let beside_the_goal = "9/4K4/4r4/9/9/9/9/9/k8 b -";
    assert_eq!(best("CSARule27", beside_the_goal), "5b5c");
    assert_eq!(best("TryRule", "9/5K3/4g4/9/9/9/9/9/k8 b -"), "4b5a");
}

#[test]
fn a_mate_beyond_the_limit_on_moves_is_a_draw() {
    let score = |limit| {
        let said = answers(
            set("MaxMovesToDraw", limit)
                + "position sfen 4k4/9/9/4P4/9/9/9/9/K8 b 2G 101\ngo depth 6\n",
        );
        said.rsplit_once(" score ").unwrap().1.split(" nodes").next().unwrap().to_owned()
    };
    assert_eq!(["103", "102", "0", "50"].map(score), ["mate 3", "cp 0", "mate 3", "mate 3"]);
}

#[test]
fn it_resigns_at_the_resign_value() {
    let best = |value| {
        best_move(set("ResignValue", value) + "position sfen 4k4/9/9/9/9/9/9/9/4K4 b r 1\ngo\n")
    };
    assert_eq!(best("850"), "resign");
    assert_ne!(best("851"), "resign");
}

#[test]
fn the_book_is_loaded_and_switched_off() {
    let (folder, mut game) = (tempfile::tempdir().unwrap(), Recorder::<Shogi>::default());
    for mv in ["9g9f", "3c3d"] {
        game.play(mv.parse().unwrap()).unwrap();
    }
    let (mut builder, record) = (BookBuilder::new(BookOptions::default()), game.finish(None));
    (0..10).for_each(|_| builder.add(&record));
    let file = folder.path().join("my book.kfb");
    builder.build(|| Box::new(Searcher::new(Arc::new(Material))), |_, _| {}).save(&file).unwrap();

    let is_from_book = |more: String| {
        answers(set("BookFile", file.to_str().unwrap()) + &more + "go\n").contains(" nodes 0 ")
    };
    assert!(is_from_book(String::new()) && is_from_book(set("BookFile", "<empty>")));
    assert!(
        !is_from_book(set("USI_OwnBook", "false")) && !is_from_book(set("BookFile", "no_book"))
    );
}
