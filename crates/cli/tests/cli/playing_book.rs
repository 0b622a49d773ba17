use crate::support::{Sandbox, data};

const BUILD: &str = "--model classic --depth 2";

#[test]
fn a_book_built_from_lines_shows_its_moves_in_any_symmetry() {
    let sandbox = Sandbox::new();
    sandbox.write("lines.txt", "f5d6c3\nf5d6c5\nf5f6e6\nf5a1\n");
    let built = sandbox.json(&format!("book lines.txt -o b.kfb {BUILD}"));
    assert_eq!([&built["games"], &built["rejected"], &built["positions"]], [3, 1, 7]);

    let shown = sandbox.json("book b.kfb --moves d3");
    let games = |mv: &str| {
        let moves = shown["moves"].as_array().unwrap();
        moves.iter().find(|known| known["move"] == mv).unwrap()["games"].clone()
    };
    assert_eq!(["c5", "c3", "e3"].map(games), [2, 1, 0]);
    sandbox.run("book b.kfb --moves f5f4").success().stdout_eq(
        "othello book of 7 positions, searched to depth 2\nIt has no move in this position.\n",
    );
}

#[test]
fn a_book_of_another_game_has_results_and_perfect_values() {
    let sandbox = Sandbox::new();
    sandbox.write("games.txt", "b2 b1 a1 c3 a3 a2 c1\n");
    sandbox.run("book games.txt -o b.kfb --game tictactoe --model minimax").success();
    let shown = sandbox.json("book b.kfb --moves b2");
    let last = shown["moves"].as_array().unwrap().last().unwrap();
    assert_eq!([last["value"].as_f64(), last["losses"].as_f64()], [Some(-1.0), Some(1.0)]);
    assert!(sandbox.failure("book b.kfb --game othello").contains("it is for tictactoe"));
}

#[test]
fn extending_adds_games_and_threads_change_no_byte() {
    let sandbox = Sandbox::new();
    sandbox.write("old.txt", "f5d6c3d3c4\n");
    sandbox.write("new.txt", "f5d6c5f4\n");
    sandbox.run(&format!("book old.txt -o one.kfb --threads 1 {BUILD}")).success();
    sandbox.run(&format!("book old.txt -o two.kfb --threads 2 {BUILD}")).success();
    assert_eq!(sandbox.read("one.kfb"), sandbox.read("two.kfb"));
    let extended = sandbox.json("book new.txt --extend one.kfb -o one.kfb --model classic");
    assert_eq!([&extended["positions"], &extended["depth"]], [8, 2]);
    assert_eq!(sandbox.json("book one.kfb")["games"], 2);
}

#[test]
fn mistakes_are_explained_and_leave_no_file() {
    let sandbox = Sandbox::new();
    sandbox.write("lines.txt", "f5d6c3\n");
    assert!(sandbox.failure("book lines.txt").contains("add -o F.kfb"));
    let too_few = sandbox.failure(&format!("book lines.txt -o b.kfb --min-games 2 {BUILD}"));
    assert!(too_few.contains("lower --min-games"), "{too_few}");
    sandbox.run("book lines.txt -o b.kfb --model random").code(2);
    sandbox.run("book lines.txt --depth 3").code(2);
    assert!(!sandbox.path("b.kfb").exists());
}

#[test]
#[ignore = "needs KIFUFORGE_DATA"]
fn data_every_tournament_game_takes_one_of_the_three_replies_to_f5() {
    let (sandbox, games) = (Sandbox::new(), data("othello/wthor-test"));
    let built = sandbox.json(&format!("book {games} -o b.kfb --max-positions 500 {BUILD}"));
    assert!(built["positions"].as_u64() <= Some(500) && built["min_games"].as_u64() > Some(1));
    let shown = sandbox.json("book b.kfb --moves f5");
    let replies = shown["moves"].as_array().unwrap().iter().map(|known| known["games"].as_u64());
    assert_eq!(replies.sum::<Option<u64>>(), built["games"].as_u64());
}
