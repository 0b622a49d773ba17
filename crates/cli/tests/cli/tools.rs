use crate::support::Sandbox;

#[test]
fn perft_prints_the_count_for_any_game() {
    let sandbox = Sandbox::new();
    sandbox.run("perft 6").success().stdout_eq("8200\n");
    assert_eq!(sandbox.json("perft 9 --game tictactoe")["nodes"], 255_168);
}

#[test]
fn perft_refuses_an_impossible_board_with_the_reason() {
    let refusal = Sandbox::new().failure(&format!("perft 1 --position {}X", "-".repeat(64)));
    assert!(refusal.contains("impossible board: d4 is empty"), "{refusal}");
}

#[test]
fn wrong_usage_exits_with_2() {
    Sandbox::new().run("perft").code(2);
    Sandbox::new().run("perft 1 --threads 0").code(2);
}
