use std::sync::Arc;
use std::time::Duration;

use kifuforge_game::{Game, Record, Score};
use kifuforge_othello::{Classic, Othello};
use kifuforge_protocol::{Protocol, Server};
use kifuforge_search::{Book, BookBuilder, BookOptions, Clock, Engine, Limits, Searcher};

use crate::{BEFORE_A_PASS, Spy, WIPE_OUT, answers, history, is_legal, searching};

const START: &str = "---------------------------O*------*O--------------------------- *";

fn set_game(board: &str, tags: &str) -> String {
    format!("set game (;GM[Othello]PC[NBoard]PB[A]PW[B]RE[?]TY[8]BO[8 {board}]{tags};)\n")
}

fn tags(transcript: &str) -> String {
    let turns = transcript.as_bytes().chunks(2).zip(["B", "W"].iter().cycle());
    turns
        .map(|(mv, side)| format!("{side}[{}]", str::from_utf8(mv).unwrap().to_uppercase()))
        .collect()
}

fn run(server: Server<Othello>, script: &str) -> String {
    answers(server, Protocol::NBoard, script)
}

/// The words after `kind` on each line that begins with it.
fn lines<'a>(output: &'a str, kind: &str) -> Vec<Vec<&'a str>> {
    let found = output.lines().filter_map(|line| line.strip_prefix(kind)?.strip_prefix(' '));
    found.map(|rest| rest.split([' ', '/']).collect()).collect()
}

fn book_of(record: &Record<Othello>) -> Book<Othello> {
    let mut options = BookOptions::default();
    options.depth = 2;
    let mut builder = BookBuilder::new(options);
    builder.add(record);
    builder.build(|| Box::new(Searcher::new(Arc::new(Classic))), |_, _| {})
}

#[test]
fn go_in_a_script_is_searched_to_its_full_depth_and_its_move_is_not_played() {
    let script =
        format!("nboard 2\nset depth 7\n{}move d6/-1.5/2.25\ngo\ngo", set_game(START, "B[F5]"));
    let output = run(searching(), &script);
    let best = Searcher::new(Arc::new(Classic)).analyse(history("f5d6").game(), &Limits::depth(7));
    let (mv, discs) = (best.lines[0].first().to_string(), Othello::UNIT.of(best.lines[0].score()));

    assert!(output.starts_with("set myname test\n"));
    assert_eq!(lines(&output, "===").len(), 2);
    for answer in lines(&output, "===") {
        assert_eq!(answer[..2], [mv.to_uppercase(), format!("{discs:.2}")]);
    }
    assert_eq!(lines(&output, "search").last().unwrap()[2..], ["0", "7"]);
    assert!(lines(&output, "nodestats").last().unwrap()[0].parse::<u64>().unwrap() > 0);
}

#[test]
fn a_ping_behind_a_go_gets_a_legal_move_first_and_spares_the_next_search() {
    let output = run(searching(), "set depth 30\ngo\nping 1\nset depth 6\ngo");
    let (before, after) = output.split_once("pong 1\n").unwrap();
    assert!(is_legal(&Othello::start(), lines(before, "===")[0][0]));
    assert_eq!(lines(after, "search").last().unwrap()[3], "6");
}

#[test]
fn after_a_pass_the_other_side_moves() {
    let game = *history(&format!("{BEFORE_A_PASS}pa")).game();
    let before = set_game(START, &tags(BEFORE_A_PASS));
    assert_eq!(lines(&run(searching(), &format!("{before}go")), "===")[0][0], "PA");
    let within = set_game(START, &format!("{}B[PA//3.107]", tags(BEFORE_A_PASS)));
    for script in [within, format!("{before}move PA//3.107\n")] {
        assert!(is_legal(&game, lines(&run(searching(), &format!("{script}go")), "===")[0][0]));
    }
}

#[test]
fn a_set_up_position_with_white_to_move_is_searched() {
    let board = "--XO-O----XOOO--OOXXOOX--OOOXOO---OXOXXX-XXXXX----OXX-----X----- O";
    let output =
        run(searching(), &format!("{}set depth 6\ngo", set_game(&board.replace('X', "*"), "")));
    assert!(is_legal(&board.parse().unwrap(), lines(&output, "===")[0][0]));
}

#[test]
fn a_refused_command_gives_the_reason_and_leaves_the_game_as_it_was() {
    for (command, reason) in [
        ("move A1".into(), "flips no disc"),
        ("move PA".into(), "not allowed"),
        ("move Z9".into(), "no square"),
        ("move".into(), "no square"),
        ("move D6/0/soon".into(), "no time"),
        ("set depth deep".into(), "no number"),
        ("hint -1".into(), "no number"),
        ("set game chess".into(), "set game"),
        (set_game(START, "B[F5]W[A1]"), "flips no disc"),
        (set_game(&format!("{} *", "-".repeat(64)), ""), "impossible board: d4 is empty"),
        (set_game(&START[1..], ""), "64 squares"),
    ] {
        let spy = Spy::default();
        let output = run(spy.server(), &format!("move F5\n{command}\ngo"));
        let error = output.lines().next().unwrap();
        assert!(
            error.starts_with("status error: ") && error.contains(reason),
            "{command}: {error}"
        );
        assert_eq!(spy.notes().positions, [*history("f5").game()]);
    }
}

#[test]
fn unknown_lines_are_ignored() {
    assert_eq!(run(searching(), "fly\nset colour red\nset contempt -2\n\nping 3"), "pong 3\n");
}

#[test]
fn hint_scores_as_many_moves_as_are_asked_for_and_exist() {
    for (asked, given) in [(1, 1), (2, 2), (99, 3)] {
        let output = run(searching(), &format!("move F5\nhint {asked}"));
        assert_eq!(lines(&output, "search").len(), given);
        assert!(output.starts_with("status thinking\n") && output.ends_with("status\n"));
    }
}

#[test]
fn a_finished_game_gets_a_pass_and_no_hint() {
    let output = run(searching(), &format!("{}hint 1\ngo", set_game(START, &tags(WIPE_OUT))));
    assert!(output.starts_with("status the game is over\n") && lines(&output, "search").is_empty());
    assert!(output.ends_with("=== PA\nstatus the game is over\n"));
}

#[test]
fn analyze_scores_every_position_for_black_and_carries_the_end_back() {
    let output = run(searching(), &format!("{}analyze", set_game(START, &tags(WIPE_OUT))));
    let analysis = lines(&output, "analysis");
    assert!(analysis.iter().map(|line| line[0].parse::<usize>().unwrap()).eq((0..=9).rev()));
    assert_eq!([analysis[0][1], analysis[1][1]], ["64.00", "64.00"]);
}

#[test]
fn go_has_what_is_left_of_the_movers_clock_and_hint_has_none() {
    let spy = Spy::default();
    let game = set_game(START, "TI[1:00/0:02]B[F5//10]W[D6//1]");
    run(spy.server(), &format!("{game}go\nmove C3//5\nmove D3\ngo\nhint 1"));
    let clock = |seconds| Some(Clock::new(Duration::from_secs(seconds), Duration::from_secs(2)));
    assert!(spy.notes().limits.iter().map(|limits| limits.clock).eq([clock(52), clock(49), None]));
}

#[test]
fn solving_begins_at_twice_the_depth_while_that_is_affordable() {
    let spy = Spy::default();
    run(spy.server(), &[4, 13, 16, 24].map(|depth| format!("set depth {depth}\ngo\n")).concat());
    assert!(spy.notes().limits.iter().map(|limits| limits.solve).eq([8, 26, 26, 32].map(Some)));
}

#[test]
fn a_game_is_new_unless_it_goes_on_from_the_last() {
    let games_begun = |transcripts: &[&str]| {
        let spy = Spy::default();
        let script = transcripts.iter().map(|transcript| set_game(START, &tags(transcript)));
        run(spy.server().with_seed(7), &String::from_iter(script));
        spy.notes().seeds
    };
    assert_eq!(games_begun(&["f5", "f5d6c3", "f5d6c3d3c4"]), [7, 8]);
    assert_eq!(games_begun(&["f5d6", "f5d6", "f5", "d3c3c4"]), [7, 8, 9, 10, 11]);
}

#[test]
fn a_learned_game_is_quoted_from_the_book() {
    let server = searching().learning(|game| Ok(book_of(game)));
    let output = run(
        server,
        &format!("{}learn\n{}hint 3", set_game(START, &tags("f5f6")), set_game(START, "B[F5]")),
    );
    assert!(output.starts_with("learned\n"));
    assert!(lines(&output, "book").iter().any(|line| line[0] == "F6" && line[2..] == ["1", "2"]));
    assert_eq!([lines(&output, "book").len(), lines(&output, "search").len()], [2, 1]);
}

#[test]
fn learn_is_answered_also_without_a_learner_or_when_it_fails() {
    assert_eq!(run(searching(), "learn"), "learned\n");
    let failing = searching().learning(|_| Err("the disk is full".into()));
    assert_eq!(run(failing, "learn"), "learned\nstatus error: the disk is full\n");
}

#[test]
fn go_plays_from_the_book() {
    let book = Arc::new(book_of(&history("f5f4").finish(None)));
    let output = run(searching().with_book(book, Score::MAX_ESTIMATE), "move F5\ngo");
    assert_eq!([lines(&output, "book")[0][0], lines(&output, "===")[0][0]], ["F4", "F4"]);
}
