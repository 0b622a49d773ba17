use std::process::Stdio;

use kifuforge::stages::arena::MatchLog;
use serde_json::{Value, json};

use crate::support::Sandbox;

/// The result without what differs from run to run.
fn figures(mut result: Value) -> Value {
    result.as_object_mut().unwrap().remove("players");
    result
}

#[test]
fn a_match_gives_its_figures_for_the_first_player() {
    let result = Sandbox::new().json("match classic random --depth 2 --games 100");
    let figure = |key: &str| result[key].as_f64().unwrap();
    assert_eq!((figure("games"), figure("forfeits")), (100.0, 0.0));
    assert!(figure("score") > 0.7 && figure("elo_low") < figure("elo"));
    assert!(figure("elo") <= figure("elo_high"));
    let pairs = result["pairs"].as_array().unwrap();
    assert_eq!((pairs.len(), pairs.iter().filter_map(Value::as_u64).sum()), (5, 50_u64));
}

#[test]
fn a_perfect_score_prints_a_bound() {
    let (sandbox, rout) = (Sandbox::new(), "match classic random --depth 5 --games 6");
    let result = sandbox.json(rout);
    assert!(result["score"] == 1.0 && !result.to_string().contains("null"));
    sandbox.run(rout).success().stdout_eq("...\nElo          at least [..]\n...");
}

#[test]
fn each_player_can_have_limits_of_its_own() {
    let limits = "--depth a=3 --nodes b=50 --solve 0 --solve a=6 --clock a=100+1";
    let result = Sandbox::new().json(&format!("match classic classic --games 2 {limits}"));
    assert_eq!(result["players"][0]["limits"]["solve"], 6);
    assert_eq!(result["players"][1]["limits"], json!({ "nodes": 50, "solve": 0 }));
}

#[test]
fn a_test_stops_the_match_and_three_players_get_ratings() {
    let sandbox = Sandbox::new();
    let tested = sandbox.json("match random classic --depth 1 --sprt -10,40");
    assert!(tested["sprt"]["decision"] == "failed" && tested["games"].as_u64().unwrap() < 200);
    let table = sandbox.run("match random squares classic --depth 2 --games 60").success();
    table
        .stdout_eq("...\nplayer[..]\nC  classic[..]\nB  squares[..]\nA  random[..]the anchor\n...");
}

#[test]
fn repeated_openings_are_no_new_evidence() {
    let sandbox = Sandbox::new();
    sandbox.write("few.txt", "f5d6c3d3c4\nf5d6c4d3c3\nf5f6\ne6f6\n");
    let run = sandbox.run("match classic squares --depth 1 --openings few.txt --games 100");
    let warnings =
        "warning: few.txt: openings left out [..]: 2\nwarning: with only 2 distinct [..]\n...";
    run.success().stdout_eq("...\ngames        4: [..]\n...").stderr_eq(warnings);
    let with_chance = sandbox.json("match classic random --depth 1 --openings few.txt --games 100");
    assert_eq!(with_chance["games"], 100);
}

#[test]
fn games_are_saved_in_the_format_of_the_extension() {
    let sandbox = Sandbox::new();
    for (file, mark) in [("a.ggf", "PB[classic]PW[random]"), ("a.pgn", "[White \"classic\"]")] {
        sandbox.run(&format!("match classic random --depth 1 --games 4 --save {file}")).success();
        assert!(String::from_utf8(sandbox.read(file)).unwrap().contains(mark), "{file}");
    }
    assert!(sandbox.failure("match classic random --openings a.ggf").contains("only finished"));
}

#[test]
fn a_book_counts_as_chance_only_if_the_user_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("start.txt", "f5");
    sandbox.write("games.txt", "f5f4e3f6d3\n");
    sandbox.run("book games.txt -o my.kfb --depth 1 --model squares").success();
    let contest = "match classic classic --depth 1 --openings start.txt --games 10 --book a=my.kfb";
    let result = sandbox.json(contest);
    assert!(result["games"] == 2 && result["players"][0]["name"] == "classic with a book");
    assert_eq!(sandbox.json(&format!("{contest} --uses-chance a"))["games"], 10);
}

#[test]
fn any_game_can_be_played_from_random_openings() {
    let result = Sandbox::new().json("match minimax random --game tictactoe --depth 9 --games 200");
    assert!(result["games"] == 200 && result["elo_low"].as_f64().unwrap() > 0.0);
}

#[test]
fn a_killed_match_resumes_to_the_same_log_but_not_with_other_settings() {
    let (sandbox, contest) = (Sandbox::new(), "match classic random --depth 1 --games 600");
    let unbroken = sandbox.json(&format!("{contest} --log whole.jsonl --threads 1"));

    let resumable = format!("{contest} --log killed.jsonl --threads 3");
    let mut run = sandbox.command(&resumable).stdout(Stdio::null()).spawn().unwrap();
    let has_begun =
        || MatchLog::load(&sandbox.path("killed.jsonl")).is_ok_and(|log| log.games() > 0);
    while !has_begun() && run.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    run.kill().and_then(|()| run.wait()).unwrap();

    for other in ["--seed 1", "--solve 4", "--sprt 0,5"] {
        assert!(sandbox.failure(&format!("{resumable} {other}")).contains("log of another match"));
    }
    assert!(sandbox.failure(&resumable.replace("classic", "squares")).contains("not \"squares\""));
    assert_eq!(figures(sandbox.json(&resumable)), figures(unbroken));
    assert_eq!(sandbox.read("killed.jsonl"), sandbox.read("whole.jsonl"));
}

#[test]
fn shards_add_up_to_the_whole_match() {
    let (sandbox, contest) = (Sandbox::new(), "match classic random --depth 1 --games 30");
    sandbox.run(&format!("{contest} --log whole")).success();
    let shards = [0, 1].map(|index| {
        let result = sandbox.json(&format!("{contest} --shard {index}/2 --log part{index}"));
        assert_eq!(result["games"], 16 - 2 * index);
        sandbox.path(&format!("part{index}"))
    });
    MatchLog::merge(&shards).unwrap().save(&sandbox.path("merged")).unwrap();
    assert_eq!(sandbox.read("merged"), sandbox.read("whole"));
}

#[test]
fn wrong_usage_of_match_exits_with_2() {
    for misuse in [
        "--games 0",
        "--depth 0",
        "--depth c=2",
        "--time -1",
        "--sprt 5",
        "--sprt 0,5 --error-rate 1",
        "--sprt 0,5 squares",
        "--logistic",
        "--folder .",
        "--uses-chance a",
        "--log x --save x",
        "--shard 0/2",
        "--shard 2/2 --log x",
        "--shard 0/2 --log x --sprt 0,5",
    ] {
        Sandbox::new().run(&format!("match classic random {misuse}")).code(2);
    }
}
