use crate::measuring_shipping::with_models;
use crate::support::{Sandbox, data};

/// The position after f5, with made-up scores.
const SUITE: &str = "---------------------------OX------XXX-------------------------- O; \
                     D6:+0; F6:+0; F4:+0;";

#[test]
fn a_player_agrees_with_its_own_games_and_another_does_not() {
    let sandbox = with_models();
    sandbox
        .run("match strong.kfm strong.kfm --depth 1 --solve 0 --games 20 --save own.kfd")
        .success();
    let own = sandbox.json("eval strong.kfm own.kfd");
    assert_eq!((own["top1"].as_f64(), own["top3"].as_f64()), (Some(1.0), Some(1.0)));
    assert_eq!(own["phases"][0]["plies"], serde_json::json!([10, 19]));
    assert!(own["result_error"].is_f64());

    let other = sandbox.json("eval squares own.kfd");
    let figure = |key: &str| other[key].as_f64().unwrap();
    assert!(figure("top1_low") < figure("top1") && figure("top1_high") < figure("top3"));
    assert!(other["positions"] == own["positions"] && other.get("result_error").is_none());
}

#[test]
fn flags_choose_the_positions_and_training_data_is_recognised() {
    let sandbox = Sandbox::new();
    sandbox.write("test.txt", "f5d6c3d3c4f4\n");
    sandbox.write("train.txt", "e6f4c3c4\n");
    let positions =
        |flags: &str| sandbox.json(&format!("eval classic test.txt {flags}"))["positions"].clone();
    assert_eq!(["", "--from-ply 4", "--plies 2-4"].map(positions), [5, 2, 3]);
    assert_eq!(sandbox.json("eval classic test.txt --trained-on train.txt")["trained_on"], 3);
    assert!(sandbox.failure("eval classic test.txt --from-ply 9").contains("no position to ask"));
    assert!(sandbox.failure("eval classic test.txt --player nobody").contains("leaves none"));
}

#[test]
fn a_suite_is_asked_at_its_start() {
    let sandbox = Sandbox::new();
    sandbox.write("suite.obf", SUITE);
    let result = sandbox.json("eval random suite.obf");
    assert_eq!(
        ["positions", "top1", "lost"].map(|key| result[key].as_f64().unwrap()),
        [1.0, 1.0, 0.0]
    );
}

#[test]
fn openings_are_balanced_distinct_and_fit_for_a_match() {
    let sandbox = with_models();
    let make = "openings --model strong.kfm --depth 2 --count 30 --plies 6";
    assert_eq!(sandbox.json(&format!("{make} -o wide.txt --threads 1"))["openings"], 30);
    sandbox.run(&format!("{make} --threads 3")).success().stdout_eq(sandbox.read("wide.txt"));
    assert_eq!(sandbox.read("wide.txt").len(), 30 * 13);
    let contest = "match classic squares --depth 1 --games 60 --openings wide.txt";
    sandbox.run(contest).success().stderr_eq("");

    let drawn = "openings --game tictactoe --model minimax --depth 9 --plies 2 --margin 0";
    assert_eq!(sandbox.json(&format!("{drawn} -o drawn.txt"))["openings"], 5);
    sandbox.run("openings --model random").code(2);
}

#[test]
fn openings_from_records_come_most_played_first() {
    let sandbox = with_models();
    sandbox.write("games.txt", "f5f6e6\nf5d6c3\nf5d6c4\n");
    let run = sandbox.run("openings games.txt --model fair.kfm --depth 1 --plies 2").success();
    run.stdout_eq("f5d6\nf5f6\n").stderr_eq("warning: found only 2 balanced [..]\n...");
    sandbox.run("openings games.txt --model fair.kfm -o games.txt").code(2);
}

#[test]
#[ignore = "needs KIFUFORGE_DATA"]
fn data_the_built_in_players_agree_with_tournament_games_as_is_known() {
    for (player, known) in [("classic", 0.37), ("squares", 0.27)] {
        let games = data("othello/wthor-test");
        let result = Sandbox::new().json(&format!("eval {player} {games} --exact 0"));
        assert!((result["top1"].as_f64().unwrap() - known).abs() < 0.02, "{}", result["top1"]);
    }
}

#[test]
#[ignore = "needs KIFUFORGE_DATA"]
fn data_perfect_play_loses_nothing_in_the_ffo_suite() {
    let suite = data("othello/ffo/fforum-1-19.obf");
    let result = Sandbox::new().json(&format!("eval classic {suite} --solve 20"));
    assert_eq!(
        ["positions", "top1", "lost"].map(|key| result[key].as_f64().unwrap()),
        [19.0, 1.0, 0.0]
    );
}
