//! Outside engines as players: mocks that crash, hang, flood and cheat, and a real one.
#![allow(clippy::unwrap_used, reason = "helpers of tests may panic as tests do")]

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, mpsc};
use std::time::Duration;

use kifuforge_arena::{Choice, Entrant, Fault, Match, MatchOptions, Openings, Player};
use kifuforge_game::{Game, Recorder, Score, Side};
use kifuforge_othello::{Move, Othello};
use kifuforge_protocol::{Launch, OutsideEngine};
use kifuforge_search::{Clock, Limits};
use tempfile::TempDir;

type Connect = fn(Launch) -> OutsideEngine<Othello>;
const BOTH: [Connect; 2] = [OutsideEngine::nboard, OutsideEngine::gtp];
const BEFORE_A_PASS: &str = "f5d6c5f4d3e3f2c6g5b5a5b4b3c4c3a6a7a3f3e6c7b6d7d8b8e7f7e8c8a8a4f8a2b7";

/// Compiled here because Cargo would install a binary target along with the product.
static MOCK: LazyLock<PathBuf> = LazyLock::new(|| {
    let built = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let name = format!("mock-engine{}", std::env::consts::EXE_SUFFIX);
    let mut rustc = Command::new(Path::new(env!("CARGO")).with_file_name("rustc"));
    rustc.args(["--edition=2024", "tests/mock/engine.rs", "-o"]).arg(built.path().join(&name));
    assert!(rustc.status().unwrap().success());
    // Renamed, so that a test run beside this one never sees half a program.
    let mock = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&name);
    fs::rename(built.path().join(name), &mock).unwrap();
    mock
});

/// A mock engine with a working folder of its own.
struct Mock {
    launch: Launch,
    folder: TempDir,
}

impl Mock {
    fn new(script: &[&str]) -> Mock {
        let folder = tempfile::tempdir().unwrap();
        let mut launch = Launch::new(MOCK.to_str().unwrap(), script.iter().copied());
        launch.folder = Some(folder.path().into());
        Mock { launch, folder }
    }

    fn ready(&self, connect: Connect) -> OutsideEngine<Othello> {
        let mut engine = connect(self.launch.clone());
        engine.new_game(0).unwrap();
        engine
    }

    fn fault(&self, connect: Connect) -> Fault {
        opening_move(&mut self.ready(connect)).unwrap_err()
    }

    fn last_words(&self, connect: Connect) -> String {
        match connect(self.launch.clone()).new_game(0) {
            Err(Fault::NeverStarted(words)) => words,
            other => panic!("{other:?}"),
        }
    }

    fn heard(&self) -> String {
        fs::read_to_string(self.folder.path().join("heard.txt")).unwrap()
    }

    /// Whether the process that the mock started ends, and so gives up its lock.
    fn offspring_ends(&self) -> bool {
        let alive = File::open(self.folder.path().join("alive")).unwrap();
        let (sender, locked) = mpsc::channel();
        std::thread::spawn(move || sender.send(alive.lock().is_ok()));
        locked.recv_timeout(Duration::from_secs(60)) == Ok(true)
    }
}

fn mv(text: &str) -> Move {
    text.parse().unwrap()
}

fn history(moves: &str) -> Recorder<Othello> {
    let mut history = Recorder::default();
    for text in moves.as_bytes().chunks(2) {
        history.play(mv(str::from_utf8(text).unwrap())).unwrap();
    }
    history
}

fn opening_move(engine: &mut OutsideEngine<Othello>) -> Result<Choice<Move>, Fault> {
    engine.choose(&history(""), &Limits::depth(1))
}

#[test]
fn nboard_answers_are_read_in_the_spellings_of_real_engines() {
    let mock = Mock::new(&["F5/-1.50/0.02", "f5 2.00 0.0", "F5//0", "F5/nan", "f5-as-error"]);
    let mut engine = mock.ready(OutsideEngine::nboard);
    for score in [Some(-192), Some(256), None, None, None] {
        assert_eq!(opening_move(&mut engine), Ok(Choice::Move(mv("f5"), score.map(Score::new))));
    }
}

#[test]
fn an_nboard_engine_is_told_its_options_the_depth_and_the_clock() {
    let mut mock = Mock::new(&["d6"]);
    mock.launch.options.push("set contempt 2".into());
    let mut limits = Limits::depth(7);
    limits.clock = Some(Clock::new(Duration::from_millis(61_500), Duration::from_secs(2)));
    mock.ready(OutsideEngine::nboard).choose(&history("f5"), &limits).unwrap();
    let heard = mock.heard();
    assert!(heard.starts_with("nboard 2\nset contempt 2\n") && heard.ends_with("go\nquit\n"));
    assert!(heard.contains("set depth 7\n") && heard.contains("TI[1:01/0:02]"), "{heard}");
}

#[test]
fn an_nboard_engine_hears_only_the_tags_that_ntest_knows() {
    let (mock, mut history) = (Mock::new(&["d6"]), history("f5"));
    let turn = history.last_turn_mut().unwrap();
    (turn.dealt, turn.time) = (true, Some(Duration::from_millis(1500)));
    let limits = Limits::time(Duration::from_millis(250));
    mock.ready(OutsideEngine::nboard).choose(&history, &limits).unwrap();
    let heard = mock.heard();
    let game = heard.split_once("set game (;").unwrap().1.split_once("];)").unwrap().0;
    let tags = game.split(']').map(|tag| tag.split_once('[').unwrap().0);
    assert_eq!(Vec::from_iter(tags), ["GM", "PC", "PB", "PW", "RE", "TI", "TY", "BO", "B"]);
    assert!(game.contains("TI[0:07]") && game.ends_with("B[F5"), "{game}");
}

#[test]
fn a_usi_engine_is_told_how_each_game_ended() {
    let mock = Mock::new(&[]);
    let mut engine = OutsideEngine::usi(mock.launch.clone());
    for winner in [Some(Side::White), Some(Side::Black), None] {
        engine.new_game(0).unwrap();
        engine.game_over(Side::White, winner);
    }
    engine.new_game(0).unwrap();
    let heard = mock.heard();
    let told = heard.lines().filter_map(|line| line.strip_prefix("gameover "));
    assert_eq!(Vec::from_iter(told), ["win", "lose", "draw"]);
}

#[test]
fn a_usi_engine_is_asked_whether_it_is_ready_only_after_its_start_and_after_a_result() {
    let mock = Mock::new(&[]);
    let mut engine = OutsideEngine::usi(mock.launch.clone());
    (0..3).for_each(|seed| engine.new_game(seed).unwrap());
    engine.game_over(Side::White, None);
    engine.new_game(0).unwrap();
    let expected = "isready\nusinewgame\nusinewgame\nusinewgame\ngameover draw\nisready\n";
    assert!(mock.heard().contains(expected), "{}", mock.heard());
}

#[test]
fn gps_shogi_hears_only_a_main_time_and_a_byoyomi() {
    let heard = |name: &str, limits: Limits| {
        let mut mock = Mock::new(&[name, "7g7f"]);
        mock.launch.threads = Some(2);
        let choice = OutsideEngine::usi(mock.launch.clone()).choose(&Recorder::default(), &limits);
        let heard = mock.heard();
        assert!(heard.contains("setoption name Thread value 2\nisready\n"), "{heard}");
        choice.map(|_| heard.lines().find(|line| line.starts_with("go")).unwrap().to_owned())
    };
    let (time, mut fischer) = (Limits::time(Duration::from_millis(100)), Limits::default());
    fischer.clock = Some(Clock::new(Duration::from_secs(9), Duration::from_secs(1)));
    assert_eq!(heard("name:other", time.clone()).unwrap(), "go movetime 100");
    assert_eq!(heard("name:gpsshogi", time).unwrap(), "go btime 0 wtime 0 byoyomi 100");
    assert_eq!(heard("name:gpsshogi", fischer).unwrap(), "go btime 9000 wtime 9000 byoyomi 0");
    assert!(matches!(heard("name:gpsshogi", Limits::nodes(9)), Err(Fault::NeverStarted(_))));
}

#[test]
fn a_match_tells_both_usi_engines_the_result_of_every_game() {
    let mocks = [Mock::new(&["resign"; 2]), Mock::new(&["7g7f", "7g7f"])];
    let entrants = ["resigner", "mover"].into_iter().zip(&mocks).map(|(name, mock)| {
        let launch = mock.launch.clone();
        Entrant::new(name, move || Ok(Box::new(OutsideEngine::usi(launch.clone()))))
            .with_limits(Limits::depth(1))
    });
    let openings = Openings::new([Recorder::default().finish(None)]);
    Match::new(entrants.collect(), &openings, MatchOptions::games(2))
        .unwrap()
        .play(|_| {})
        .unwrap();
    assert_eq!(mocks[0].heard().matches("gameover lose\n").count(), 2);
    assert_eq!(mocks[1].heard().matches("gameover win\n").count(), 2);
}

#[test]
fn a_failed_restart_is_told_from_a_failed_start() {
    let mock = Mock::new(&["crash"]);
    let mut engine = mock.ready(OutsideEngine::nboard);
    opening_move(&mut engine).unwrap_err();
    fs::remove_dir_all(mock.folder.path()).unwrap();
    let again = engine.new_game(1).unwrap_err().to_string();
    assert!(again.contains("its restart failed: cannot run"), "{again}");
    assert!(mock.last_words(OutsideEngine::nboard).starts_with("cannot run"));
}

#[test]
fn a_pass_is_told_and_a_gtp_engine_may_refuse_to_hear_of_it() {
    let history = history(&format!("{BEFORE_A_PASS}pa"));
    let reply = history.game().moves().next().unwrap();
    for (connect, told) in BOTH.into_iter().zip(["B[PA];)", "play black pass\ngenmove white\n"]) {
        let mock = Mock::new(&[&reply.to_string()]);
        assert_eq!(mock.ready(connect).choose(&history, &Limits::depth(1)), Ok(reply.into()));
        assert!(mock.heard().contains(told), "{}", mock.heard());
    }
}

#[test]
fn a_gtp_engine_hears_only_new_moves_until_the_game_takes_another_course() {
    let mock = Mock::new(&["F5", "c3", "resign"]);
    let mut engine = mock.ready(OutsideEngine::gtp);
    let mut choose = |moves, limits| engine.choose(&history(moves), &limits).unwrap();
    assert_eq!(choose("", Limits::depth(1)), mv("f5").into());
    assert_eq!(choose("f5d6", Limits::depth(1)), mv("c3").into());
    assert_eq!(choose("d3", Limits::time(Duration::from_secs(3))), Choice::Resign);
    assert_eq!(
        mock.heard().replace('\n', "; "),
        "boardsize 8; clear_board; genmove black; play white d6; genmove black; clear_board; \
         play black d3; time_settings 0 3 1; time_left white 3 1; genmove white; "
    );
}

#[test]
fn a_set_up_position_reaches_an_nboard_engine_and_is_explained_for_gtp() {
    let history = Recorder::new(*history("f5").game());
    let choose = |mock: &Mock, connect| mock.ready(connect).choose(&history, &Limits::depth(1));
    let mock = Mock::new(&["d6"]);
    assert_eq!(choose(&mock, OutsideEngine::nboard), Ok(mv("d6").into()));
    assert!(mock.heard().replace(' ', "").contains("O*------***"), "{}", mock.heard());
    let refusal = choose(&mock, OutsideEngine::gtp).unwrap_err().to_string();
    assert!(refusal.contains("GTP cannot set up a position"), "{refusal}");
}

#[test]
fn a_limit_of_nodes_alone_cannot_be_told_over_nboard() {
    let mut mock = Mock::new(&["f5"]);
    let choose =
        |mock: &Mock| mock.ready(OutsideEngine::nboard).choose(&history(""), &Limits::nodes(9));
    assert!(choose(&mock).unwrap_err().to_string().contains("a depth or a time"));
    mock.launch.options.push("set depth 3".into());
    assert_eq!(choose(&mock), Ok(mv("f5").into()));
}

#[test]
fn a_crash_is_a_fault_with_last_words_and_the_next_game_has_a_new_process() {
    for connect in BOTH {
        let mock = Mock::new(&["f5", "crash"]);
        let mut player = mock.ready(connect);
        opening_move(&mut player).unwrap();
        let Err(Fault::Crashed(words)) = opening_move(&mut player) else { panic!() };
        assert!(words.contains("cannot open weights.bin") && words.contains('3'), "{words}");
        player.new_game(1).unwrap();
        assert_eq!(opening_move(&mut player), Ok(mv("f5").into()));
    }
}

#[test]
fn an_engine_that_leaves_between_games_is_started_again_without_a_fault() {
    let mock = Mock::new(&["f5-and-leave"]);
    for connect in BOTH {
        let mut engine = mock.ready(connect);
        for seed in 0..3 {
            assert_eq!(opening_move(&mut engine), Ok(mv("f5").into()));
            engine.new_game(seed).unwrap();
        }
    }
}

#[test]
fn silence_is_a_hang() {
    let mut mock = Mock::new(&["hang"]);
    mock.launch.move_timeout = Some(Duration::from_millis(50));
    for connect in BOTH {
        assert!(matches!(mock.fault(connect), Fault::Hung(why) if why.contains("within 50ms")));
    }
}

#[test]
fn endless_lines_and_an_endless_line_are_floods() {
    for (misdeed, connect) in
        ["flood", "flood-errors", "endless-line"].into_iter().zip(BOTH.repeat(2))
    {
        let mut mock = Mock::new(&[misdeed]);
        mock.launch.move_timeout = Some(Duration::from_secs(60));
        assert!(matches!(mock.fault(connect), Fault::Flooded(_)), "{misdeed}");
    }
}

#[test]
fn an_illegal_or_senseless_move_is_named() {
    for (answer, cause) in
        [("a1", "a1 flips no disc"), ("pass", "not allowed"), ("z9", "no move"), ("", "no move")]
    {
        for connect in BOTH {
            assert!(
                matches!(Mock::new(&[answer]).fault(connect), Fault::Illegal(why) if why.contains(cause))
            );
        }
    }
}

#[test]
fn an_engine_that_never_starts_is_an_error_with_the_reason() {
    let mut mute = Mock::new(&["at-start:hang"]);
    mute.launch.start_timeout = Duration::from_millis(50);
    let mut absent = Mock::new(&[]);
    absent.launch = Launch::parse("./absent --fast").unwrap();
    let mut homeless = Mock::new(&[]);
    homeless.launch.folder = Some("absent".into());
    for connect in BOTH {
        assert!(Mock::new(&["at-start:crash"]).last_words(connect).contains("cannot open weights"));
        assert!(mute.last_words(connect).contains("no answer"));
        assert!(absent.last_words(connect).contains("cannot run ./absent"));
        assert!(homeless.last_words(connect).contains("there is no folder absent"));
    }
}

#[test]
fn an_option_that_a_gtp_engine_refuses_is_an_error() {
    let mut mock = Mock::new(&[]);
    mock.launch.options.push("nonsense".into());
    assert!(mock.last_words(OutsideEngine::gtp).contains(r#"refused "nonsense": not understood"#));
}

#[test]
fn a_relative_program_is_found_from_the_working_folder() {
    for command in ["./mock-engine f5", "mock-engine f5"] {
        let mut launch = Launch::parse(command).unwrap();
        launch.folder = MOCK.parent().map(Path::to_owned);
        assert_eq!(opening_move(&mut OutsideEngine::gtp(launch)), Ok(mv("f5").into()));
    }
}

#[test]
fn no_grandchild_outlives_the_player() {
    let mock = Mock::new(&["breed-and-f5"]);
    opening_move(&mut mock.ready(OutsideEngine::nboard)).unwrap();
    assert!(mock.offspring_ends());
}

#[test]
fn a_crash_is_seen_though_a_grandchild_keeps_the_pipes_open() {
    let mock = Mock::new(&["breed-and-crash"]);
    assert!(matches!(mock.fault(OutsideEngine::gtp), Fault::Crashed(_)));
    assert!(mock.offspring_ends());
}

#[test]
#[ignore = "needs /usr/games/gtp-rhino, from Debian's grhino"]
fn peer_gtp_rhino_plays_whole_games_with_passes() {
    let mut rhino = OutsideEngine::gtp(Launch::parse("/usr/games/gtp-rhino -b 0 -l 2").unwrap());
    for opening in ["", BEFORE_A_PASS] {
        rhino.new_game(0).unwrap();
        let mut game = history(opening);
        while game.game().outcome().is_none() {
            let choice = match game.must_pass() {
                true => Move::PASS.into(),
                false => rhino.choose(&game, &Limits::depth(1)).unwrap(),
            };
            let Choice::Move(mv, _) = choice else { panic!("{choice:?}") };
            game.play(mv).unwrap();
        }
        assert!(game.turns().len() > opening.len() / 2 + 1);
    }
}

#[test]
#[ignore = "needs /usr/games/gpsusi, from Debian's gpsshogi"]
fn peer_gps_shogi_plays_under_a_time_a_depth_and_each_kind_of_clock() {
    let mut launch = Launch::parse("/usr/games/gpsusi -N 1").unwrap();
    launch.options.push("setoption name BookDepth value 0".into());
    let mut all = vec![
        Limits::time(Duration::from_millis(100)),
        Limits::depth(4),
        Limits::default(),
        Limits::default(),
    ];
    all[2].clock = Some(Clock::new(Duration::from_secs(10), Duration::from_millis(100)));
    all[3].clock.insert(Clock::default()).byoyomi = Duration::from_secs(1);
    let (mut gps, mut game) = (OutsideEngine::usi(launch), Recorder::default());
    for limits in &all {
        gps.new_game(0).unwrap();
        for _ in 0..2 {
            let choice = gps.choose(&game, limits).unwrap();
            let Choice::Move(mv, _) = choice else { panic!("{choice:?}") };
            game.play(mv).unwrap();
        }
        gps.game_over(Side::Black, None);
    }
    assert_eq!(game.turns().len(), 8);
}
