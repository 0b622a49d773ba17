use serde_json::{Value, json};

use crate::support::Sandbox;

const BEFORE_A_PASS: &str = "f5d6c5f4d3e3f2c6g5b5a5b4b3c4c3a6a7a3f3e6c7b6d7d8b8e7f7e8c8a8a4f8a2b7";
const PEOPLE: &str = "--black human --white human";

fn screen(sandbox: &Sandbox, flags: &str, typed: impl AsRef<[u8]>) -> String {
    let run = sandbox.feed(&format!("play --model classic --depth 2 {flags}"), typed).success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn summary(sandbox: &Sandbox, flags: &str, typed: &str) -> Value {
    serde_json::from_str(&screen(sandbox, &format!("{flags} --json"), typed)).unwrap()
}

#[test]
fn the_board_marks_the_legal_moves_and_has_no_colour_in_a_pipe() {
    let shown = screen(&Sandbox::new(), "", "quit\n");
    assert!(shown.contains("    a  b  c  d  e  f  g  h\n"), "{shown}");
    assert!(shown.contains(" 4  .  .  *  O  X  .  .  .\n 5  .  .  .  X  O  *  .  .\n"));
    assert!(shown.contains("Black  X  2") && !shown.contains('\x1b'));
}

#[test]
fn symbols_and_colours_are_options() {
    let sandbox = Sandbox::new();
    let shown = screen(&sandbox, "--color always --symbols b,w --colors '#ff0080,blue,240'", "");
    assert!(shown.contains("\x1b[38;2;255;0;128m\x1b[48;5;240m b "), "{shown:?}");
    sandbox.run("play --colors pink,blue").code(2);
    sandbox.run("play --symbols abc").code(2);
}

#[test]
fn no_color_is_honoured_even_where_colour_is_forced() {
    let sandbox = Sandbox::new();
    let is_coloured = |no_color| {
        let mut play = sandbox.command("play --model classic");
        play.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color);
        play.output().unwrap().stdout.contains(&0x1b)
    };
    assert_eq!(["", "1"].map(is_coloured), [true, false]);
}

#[test]
fn a_bad_move_gets_its_reason_and_changes_nothing() {
    let typed = [&b"a1\nd4\nz9\n\xff\nundo\n"[..], &[b'x'; 100_000], b"\nF5\n"].concat();
    let shown = screen(&Sandbox::new(), PEOPLE, typed);
    for said in ["a1 flips no disc", "occupied", "no square", "one of d3 c4 f5 e6", "take back"] {
        assert!(shown.contains(said), "{said}: {shown}");
    }
    assert_eq!([shown.matches("error:").count(), shown.matches("White to move").count()], [6, 1]);
}

#[test]
fn undo_goes_back_to_a_persons_last_choice() {
    let sandbox = Sandbox::new();
    assert_eq!(summary(&sandbox, "", "f5\nundo\n")["moves"], json!([]));
    assert_eq!(summary(&sandbox, PEOPLE, "f5\nd6\nundo\n")["moves"], json!(["f5"]));
    let past_a_pass = summary(&sandbox, &format!("{PEOPLE} --moves {BEFORE_A_PASS}"), "undo\n");
    assert_eq!(past_a_pass["moves"].as_array().unwrap().len(), BEFORE_A_PASS.len() / 2 - 1);
}

#[test]
fn a_pass_is_made_without_asking() {
    let shown = screen(&Sandbox::new(), &format!("{PEOPLE} --moves {BEFORE_A_PASS}"), "");
    assert!(shown.contains("Black has no move and passes.") && shown.contains("White to move>"));
}

#[test]
fn hint_shows_one_move_and_scores_all() {
    let rows = |typed| {
        let shown = screen(&Sandbox::new(), "--moves f5d6", typed);
        let advice = shown.split_once("For Black, at depth 2:\n").unwrap().1;
        advice.lines().take_while(|line| line.starts_with("  ")).count()
    };
    assert_eq!(["hint\n", "scores\n"].map(rows), [1, 5]);
}

#[test]
fn a_saved_game_can_be_taken_up_again() {
    let sandbox = Sandbox::new();
    let flags = format!("{PEOPLE} --save kept.txt");
    let shown = screen(&sandbox, &flags, "f5\nd6\nsave absent/game.txt\nsave my game.ggf\nc3\n");
    assert!(shown.contains("there is no folder absent"), "{shown}");
    assert_eq!(sandbox.read("kept.txt"), b"f5d6c3\n");
    assert!(sandbox.read("my game.ggf").starts_with(b"(;GM[Othello]"));
    assert_eq!(summary(&sandbox, "--load 'my game.ggf'", "")["moves"], json!(["f5", "d6"]));
}

#[test]
fn two_computers_play_any_game_to_its_end() {
    let sandbox = Sandbox::new();
    assert!(screen(&sandbox, "--black classic --white random", "").contains("Black wins by"));
    let game = sandbox.json("play --game tictactoe --black minimax --white minimax");
    assert_eq!([&game["finished"], &game["winner"]], [&json!(true), &Value::Null]);
}

#[test]
fn an_outside_engine_plays_as_the_same_search_would_inside() {
    let sandbox = Sandbox::new();
    let game = |white: &str| {
        summary(
            &sandbox,
            &format!("--black squares --white {}", shlex::try_quote(white).unwrap()),
            "",
        )
    };
    let program = shlex::try_quote(env!("CARGO_BIN_EXE_kifuforge")).unwrap();
    for protocol in ["nboard", "gtp"] {
        let outside = format!("{protocol}:{program} engine --model classic --depth 2");
        assert_eq!(game(&outside), game("classic"));
    }
}

#[test]
fn an_outside_engine_that_cannot_play_is_an_error() {
    let sandbox = Sandbox::new();
    let refusal = sandbox.failure("play --model classic --white gtp:./absent");
    assert!(refusal.contains("cannot run ./absent"), "{refusal}");
    sandbox.run("play --white nboard:").code(2);
    sandbox.run("play --game tictactoe --white gtp:engine").code(2);
}

#[test]
fn a_loaded_game_keeps_its_names_and_comments_when_it_is_saved() {
    let sandbox = Sandbox::new();
    sandbox.write("game.pgn", "[Black \"first\"]\n[Event \"club night\"]\n\nf5 {solid} d6 *\n");
    sandbox.feed("play --depth 1 --load game.pgn --save game.pgn", "c3\nquit\n").success();
    let saved = String::from_utf8(sandbox.read("game.pgn")).unwrap().to_lowercase();
    assert!(
        ["first", "club night", "solid", "c3"].iter().all(|kept| saved.contains(kept)),
        "{saved}"
    );
}

#[test]
fn a_model_after_play_is_the_opponent() {
    let sandbox = crate::learning::with_games();
    sandbox.run("train games.kfd --recipe classic -o my.kfm").success();
    let screen = sandbox.printed("play my.kfm --depth 1", "f5\nquit\n");
    assert!(screen.starts_with("Black: human, White: my.kfm") && screen.contains("White plays"));
}
