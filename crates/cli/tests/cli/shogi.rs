//! The same commands, for shogi.

use crate::support::{Sandbox, data};

const FAIRY: &str = "usi:/usr/games/fairy-stockfish";

#[test]
fn games_of_self_play_train_a_model_that_the_other_game_refuses_by_name() {
    let sandbox = Sandbox::new();
    sandbox.run("selfplay --game shogi --depth 1 --games 4 -o own.kfd").success();
    sandbox.write("kings.toml", "extends = 'bonanza'\n[features]\nrelations = ['king-piece']\n");
    let trained = sandbox.json("train own.kfd --recipe kings.toml -o own.kfm");
    assert!(trained["positions"].as_u64().unwrap() > 100, "{trained}");
    assert_eq!(sandbox.json("inspect own.kfm")["game"], "shogi");
    let refusal = sandbox.failure("engine --protocol nboard --model own.kfm");
    assert!(refusal.contains("shogi") && refusal.contains("othello"), "{refusal}");
}

#[test]
fn the_shipped_model_beats_material_from_the_embedded_openings() {
    let result = Sandbox::new().json("match default material --game shogi --depth 1 --games 10");
    assert!(result["score"].as_f64().unwrap() >= 0.9, "{result}");
}

#[test]
fn an_engine_without_arguments_speaks_usi_when_spoken_to_and_finds_a_mate() {
    let commands = "usi\nisready\nposition sfen 4k4/9/4P4/9/9/9/9/9/K8 b G 1\ngo nodes 1000\n";
    let answers = Sandbox::new().printed("engine", commands);
    assert!(answers.contains("usiok") && answers.contains("bestmove G*5b"), "{answers}");
}

#[test]
fn play_draws_the_board_and_the_hands() {
    let command = "play --game shogi --depth 1 --moves '7g7f 3c3d'";
    let screen = Sandbox::new().printed(command, "8h2b+\nquit\n");
    assert!(screen.contains("玉") && screen.contains("White plays"), "{screen}");
}

#[test]
fn play_says_how_the_rules_ended_the_game() {
    let shuffle = "5i5h 5a5b 5h5i 5b5a ".repeat(3);
    let checks = "1b1a 5a5b 1a1b 5b5a ".repeat(3);
    for (start, moves, ending) in [
        ("4k4/9/9/9/9/9/9/9/4K4 b -", &*shuffle, "drawn by repetition."),
        ("4k4/8R/9/9/9/9/9/9/K8 b -", &*checks, "White wins as the other side gave perpetual"),
        ("4k4/9/4P4/9/9/9/9/9/K8 b G", "G*5b", "Black wins by mate."),
    ] {
        let command = format!("play --game shogi --position '{start}' --moves '{moves}'");
        let screen = Sandbox::new().printed(&command, "");
        assert!(screen.contains(ending), "{screen}");
    }
}

#[test]
fn a_resigned_game_is_saved_as_kif_under_kifu() {
    let sandbox = Sandbox::new();
    sandbox.feed("play --game shogi --depth 1 --save lost.kifu", "7g7f\nresign\n").success();
    let saved = std::fs::read_to_string(sandbox.path("lost.kifu")).unwrap();
    assert!(saved.contains("７六歩(77)") && saved.contains("3 投了"), "{saved}");
}

#[test]
fn a_record_whose_only_game_is_bad_is_still_known_as_shogi() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.csa", "PI\n+\n+7776FU\n-3334FU\n+2725FU\n%TORYO\n");
    let refusal = sandbox.failure("convert bad.csa --to usi");
    assert!(refusal.contains("move 3, 2g2e"), "{refusal}");
}

#[test]
#[ignore = "needs Debian's fairy-stockfish"]
fn peer_fairy_stockfish_plays_whole_games_without_a_forfeit() {
    let sandbox = Sandbox::new();
    let command = format!("match default {FAIRY} --nodes 500 --games 4 --save games.csa");
    let result = sandbox.json(&command);
    assert!(result["games"] == 4 && result["forfeits"] == 0, "{result}");
    assert!(result["score"].as_f64().unwrap() >= 0.5, "{result}");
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
