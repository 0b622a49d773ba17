//! The same commands, for shogi.

use crate::support::{Sandbox, data};

const FAIRY: &str = "usi:/usr/games/fairy-stockfish";

#[test]
fn games_of_self_play_train_a_model_that_the_other_game_refuses_by_name() {
    let sandbox = Sandbox::new();
    sandbox.run("selfplay --game shogi --model material --depth 1 --games 4 -o own.kfd").success();
    sandbox.write("kings.toml", "extends = 'bonanza'\n[features]\nrelations = ['king-piece']\n");
    let trained = sandbox.json("train own.kfd --recipe kings.toml -o own.kfm");
    assert!(trained["positions"].as_u64().unwrap() > 100, "{trained}");
    assert_eq!(sandbox.json("inspect own.kfm")["game"], "shogi");
    let refusal = sandbox.failure("engine --protocol nboard --model own.kfm");
    assert!(refusal.contains("shogi") && refusal.contains("othello"), "{refusal}");
}

#[test]
fn the_engine_speaks_usi_and_finds_a_mate() {
    let commands = "usi\nisready\nposition sfen 4k4/9/4P4/9/9/9/9/9/K8 b G 1\ngo nodes 1000\n";
    let run = Sandbox::new().feed("engine --model material", commands).success();
    let answers = String::from_utf8_lossy(&run.get_output().stdout);
    assert!(answers.contains("usiok") && answers.contains("bestmove G*5b"), "{answers}");
}

#[test]
fn play_draws_the_board_and_the_hands() {
    let command = "play --game shogi --model material --depth 1 --moves '7g7f 3c3d'";
    let run = Sandbox::new().feed(command, "8h2b+\nquit\n").success();
    let screen = String::from_utf8_lossy(&run.get_output().stdout);
    assert!(screen.contains("玉") && screen.contains("White plays"), "{screen}");
}

#[test]
#[ignore = "needs Debian's fairy-stockfish"]
fn peer_fairy_stockfish_plays_whole_games_without_a_forfeit() {
    let sandbox = Sandbox::new();
    let command =
        format!("match material {FAIRY} --game shogi --nodes 500 --games 4 --save games.csa");
    let result = sandbox.json(&command);
    assert!(result["games"] == 4 && result["forfeits"] == 0, "{result}");
    let asked = sandbox.json(&format!("eval {FAIRY} games.csa --nodes 100 --from-ply 60"));
    assert!(asked["top1"].as_f64().unwrap() > 0.05, "{asked}");
}

#[test]
#[ignore = "needs KIFUFORGE_DATA"]
fn data_every_professional_game_is_read() {
    let sandbox = Sandbox::new();
    let ingested = sandbox.json(&format!("ingest {} -o pro.kfd", data("shogi/pro-train")));
    assert!(ingested["games"] == 17_299 && ingested["rejected"] == 0, "{ingested}");
}
