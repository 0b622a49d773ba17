use kifuforge::stages::game::Game;
use kifuforge::stages::othello::Othello;
use serde_json::{Value, json};

use crate::support::{Sandbox, data};

/// A board that is Black's but for its last row.
fn ending_in(row: &str, side: char) -> String {
    format!("{}{row} {side}", "X".repeat(56))
}

/// The position with `empties` empty squares when both sides always play their first legal move.
fn dull_game(empties: u32) -> Othello {
    let mut game = Othello::start();
    while game.empties() > Some(empties) {
        game.play(game.moves().next().unwrap());
    }
    game
}

fn column(report: &Value, key: &str) -> Value {
    report["results"].as_array().unwrap().iter().map(|result| result[key].clone()).collect()
}

#[test]
fn solve_gives_a_move_a_pass_or_none_with_the_score_of_the_mover() {
    let sandbox = Sandbox::new();
    let lines = [("OXXXXOO-", 'X'), ("OXXXXOO-", 'O'), ("XXXXXXO-", 'X'), ("XXXXXXXO", 'O')];
    sandbox.write("ends.obf", lines.map(|(row, side)| ending_in(row, side) + ";\n").concat());
    let report = sandbox.json("solve ends.obf");
    assert_eq!(column(&report, "move"), json!(["h8", "pass", "h8", null]));
    assert_eq!(column(&report, "score"), json!([62, -62, 64, -62]));
    assert!(report["results"][0]["nodes"].as_u64().unwrap() > 0);
}

#[test]
fn no_option_changes_a_score() {
    let sandbox = Sandbox::new();
    sandbox.write("two.obf", format!("{};\n{};\n", dull_game(9), dull_game(18)));
    let scores = |flags| column(&sandbox.json(&format!("solve two.obf {flags}")), "score");
    let plain = scores("--no-model --threads 1");
    assert_eq!(scores("--threads 3 --table 1"), plain);
    let signs = |scores: Value| [0, 1].map(|at| scores[at].as_i64().unwrap().signum());
    assert_eq!(signs(scores("--wld")), signs(plain));
}

#[test]
fn the_table_shows_what_the_file_expects_and_flags_a_contradiction() {
    let board = ending_in("OXXXXOO-", 'X');
    let input = format!("{board}; H8:+62;\n{board}; H8:+10;\n{board};\n");
    Sandbox::new()
        .feed("solve -", input)
        .success()
        .stdout_eq(concat!(
            "   #  empties  move  score  expected            nodes   seconds       nodes/s\n",
            "   1        1    h8    +62       +62 [..]\n",
            "   2        1    h8    +62       +10 [..]  contradicts the file\n",
            "   3        1    h8    +62         - [..]\n",
            " all [..]\n",
        ))
        .stderr_eq("warning: [..] (line 2): the solution contradicts the file\n");
}

#[test]
fn under_wld_only_another_winner_contradicts_the_file() {
    let (sandbox, board) = (Sandbox::new(), ending_in("OXXXXOO-", 'X'));
    sandbox.write("a.obf", format!("{board}; h8:+10;\n{board}; h8:-2;\n"));
    let report = sandbox.json("solve a.obf --wld");
    assert_eq!(column(&report, "contradicts_file"), json!([false, true]));
    assert_eq!(report["contradictions"], 1);
    let table = "...\n   1 [..] win       win [..]\n   2 [..] win      loss [..]\n...\n";
    sandbox.run("solve a.obf --wld").success().stdout_eq(table);
}

#[test]
fn one_impossible_board_refuses_the_file_with_the_reason() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.obf", format!("{};\n{} X;\n", dull_game(4), "-".repeat(64)));
    let refusal = sandbox.failure("solve bad.obf");
    assert!(refusal.contains("(line 2): impossible board: d4 is empty"), "{refusal}");
    assert!(refusal.contains("nothing was solved, as 1 of the 2 positions"), "{refusal}");
}

#[test]
fn solve_refuses_what_it_cannot_use() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.obf", "");
    sandbox.write("one.obf", format!("{};\n", dull_game(4)));
    assert!(sandbox.failure("solve empty.obf").contains("no games in empty.obf"));
    assert!(sandbox.failure("solve absent.obf").contains("absent.obf"));
    assert!(sandbox.failure("solve one.obf --model absent.kfm").contains("absent.kfm"));
    sandbox.run("solve one.obf --game tictactoe").code(2);
    sandbox.run("solve one.obf --table 0").code(2);
}

#[test]
#[ignore = "needs KIFUFORGE_DATA"]
fn data_solve_agrees_with_ffo_1_to_39() {
    let files = ["1-19", "20-39"].map(|range| data(&format!("othello/ffo/fforum-{range}.obf")));
    let report = Sandbox::new().json(&format!("solve {}", files.join(" ")));
    assert_eq!(report["results"].as_array().unwrap().len(), 39);
    assert_eq!(column(&report, "score"), column(&report, "expected"));
    assert_eq!(report["contradictions"], 0);
}
