use std::time::Duration;

use kifuforge_game::Game;
use kifuforge_protocol::Protocol;

use crate::{BEFORE_A_PASS, Spy, WIPE_OUT, answers, history, is_legal, moves, searching};

/// The answers to `script`, after those to the moves of `transcript`.
fn after(transcript: &str, script: &str) -> Vec<String> {
    let plays = moves(transcript).zip(["B", "white"].iter().cycle());
    let plays = String::from_iter(plays.map(|(mv, side)| format!("play {side} {mv}\n")));
    let all = answers(searching(), Protocol::Gtp, plays + script);
    let all = all.split_terminator("\n\n").map(|answer| answer.trim_end().to_owned());
    all.skip(transcript.len() / 2).collect()
}

#[test]
fn numbers_are_echoed_and_comments_and_blank_lines_get_no_answer() {
    let script =
        "1 protocol_version\r\n\n# remark\n2\tknown_command undo # why\nknown_command fly\n3 fly";
    assert_eq!(after("", script), ["=1 2", "=2 true", "= false", "?3 unknown command"]);
}

#[test]
fn every_listed_command_is_understood() {
    for name in after("", "list_commands")[0][2..].lines() {
        assert_ne!(after("", name), ["? unknown command"], "{name}");
    }
}

#[test]
fn a_refused_command_gives_the_reason_and_leaves_the_game_as_it_was() {
    for (command, reason) in [
        ("play white a1", "illegal move: a1 flips no disc"),
        ("play white f5", "illegal move: f5 is on an occupied square"),
        ("play white pass", "illegal move: pass is not allowed"),
        ("play black d6", "illegal move: it is White's turn"),
        ("genmove black", "it is White's turn"),
        ("play white z9", "syntax error"),
        ("play green d6", "syntax error"),
        ("play white", "syntax error"),
        ("boardsize 10", "unacceptable size"),
        ("set_game Go", "unsupported game"),
        ("final_score", "cannot score"),
    ] {
        let answers = after("f5", &format!("showboard\n{command}\nshowboard"));
        assert!(answers[1].starts_with(&format!("? {reason}")), "{command}: {}", answers[1]);
        assert_eq!(answers[0], answers[2]);
    }
}

#[test]
fn genmove_plays_its_move_and_reg_genmove_does_not() {
    let answers =
        after("f5", "showboard\nreg_genmove w\nshowboard\ngenmove w\nshowboard\nundo\nshowboard");
    assert!(is_legal(history("f5").game(), &answers[1][2..]));
    assert!(
        answers[0].starts_with("= White to move\n  a b c")
            && answers[0].contains("5 - - - X X X - -")
    );
    assert!(answers[4].starts_with("= Black to move"));
    assert_eq!([&answers[2], &answers[3], &answers[6]], [&answers[0], &answers[1], &answers[0]]);
    assert_eq!(after("f5", "undo\nundo"), ["=", "? cannot undo"]);
}

#[test]
fn a_pass_may_be_asked_for_told_or_left_out() {
    let game = *history(&format!("{BEFORE_A_PASS}pa")).game();
    assert_eq!(after(BEFORE_A_PASS, "genmove black"), ["= pass"]);
    for pass in ["genmove black\n", "play black PASS\n", ""] {
        let answers = after(BEFORE_A_PASS, &format!("{pass}genmove white"));
        assert!(is_legal(&game, &answers.last().unwrap()[2..]));
    }
    let mv = game.moves().next().unwrap();
    let answers =
        after(BEFORE_A_PASS, &format!("showboard\nplay b {mv}\nplay w {mv}\nundo\nshowboard"));
    assert!(answers[1].starts_with("? illegal move"));
    assert_eq!([&answers[2], &answers[4]], ["=", &answers[0]]);
}

#[test]
fn a_finished_game_has_only_passes_and_its_empty_squares_go_to_the_winner() {
    let answers = after(WIPE_OUT, "genmove w\nplay b pass\nfinal_score\nplay w a1");
    assert_eq!(answers[..3], ["= pass", "=", "= B+64"]);
    assert!(answers[3].contains("after the end of the game"));
}

#[test]
fn the_clock_follows_time_settings_and_time_left() {
    let spy = Spy::default();
    let steps = [
        "time_settings 60 30 10",
        "time_left b 20 0",
        "time_left b 12 2",
        "clear_board",
        "time_settings 0 1 0",
    ];
    answers(
        spy.server(),
        Protocol::Gtp,
        steps.map(|step| format!("{step}\nreg_genmove b\n")).concat(),
    );
    let limits = spy.notes().limits;
    let clocks =
        limits.iter().map(|limits| limits.clock.map(|clock| [clock.remaining, clock.byoyomi]));
    let expected = [Some([60, 3]), Some([20, 3]), Some([0, 6]), Some([60, 3]), None];
    assert!(clocks.eq(expected.map(|clock| clock.map(|times| times.map(Duration::from_secs)))));
    assert_eq!([limits[0].depth, limits[4].depth], [None, Some(10)]);
}

#[test]
fn a_successor_takes_over_when_the_board_is_cleared() {
    let (old, new) = (Spy::default(), Spy::default());
    let mut successors = [None, Some(new.clone())].into_iter();
    let server = old.server().between_games(move || Some(Box::new(successors.next()??)));
    answers(server, Protocol::Gtp, "genmove b\ngenmove w\nclear_board\ngenmove b");
    assert_eq!([old, new].map(|spy| spy.notes().positions.len()), [2, 1]);
}
