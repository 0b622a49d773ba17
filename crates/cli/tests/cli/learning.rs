use kifuforge::stages::game::{Game, Side, Verdict};
use kifuforge::stages::model::Model;
use kifuforge::stages::search::{Engine, Limits, Searcher};
use kifuforge::stages::tictactoe::{Patterns, TicTacToe};

use crate::support::{Sandbox, data};

/// A sandbox with 200 quick games in `games.kfd`.
pub(crate) fn with_games() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("selfplay --model classic --depth 1 --games 200 -o games.kfd").success();
    sandbox
}

#[test]
fn the_demo_trains_a_model_that_beats_the_classic_player() {
    let sandbox = Sandbox::new();
    let demo = sandbox.json("demo --out first");
    assert!(demo["match"]["score_low"].as_f64().unwrap() > 0.6, "{demo}");
    let reply =
        sandbox.feed("engine --protocol nboard --model first", "set depth 2\nmove f5\ngo\n");
    assert!(String::from_utf8_lossy(&reply.success().get_output().stdout).contains("=== "));
}

/// Follows every line of the opponent, and counts the games.
fn never_loses(engine: &mut impl Engine<TicTacToe>, side: Side, game: TicTacToe) -> usize {
    if let Some(verdict) = Verdict::of(&game) {
        assert_ne!(verdict.winner(), Some(!side), "{side} lost: {game}");
        return 1;
    }
    let moves = if game.side() == side {
        vec![engine.analyse(&game, &Limits::depth(1)).lines[0].first()]
    } else {
        game.moves().collect()
    };
    let follow = |mv| {
        let mut next = game;
        next.play(mv);
        never_loses(engine, side, next)
    };
    moves.into_iter().map(follow).sum()
}

#[test]
fn a_tic_tac_toe_model_taught_by_minimax_never_loses_at_depth_1() {
    let sandbox = Sandbox::new();
    sandbox.run("selfplay --game tictactoe --model minimax --games 1500 -o games.kfd").success();
    sandbox.run("train games.kfd -o model.kfm").success();
    sandbox.run("export model.kfm --to npz -o model.npz").success();
    let shipped = concat!(env!("CARGO_MANIFEST_DIR"), "/../../models");
    let shipped =
        kifuforge::stages::arena::Champions::new(shipped.as_ref(), TicTacToe::NAME).current();
    for path in [sandbox.path("model.kfm"), shipped.unwrap().unwrap()] {
        let mut engine = Searcher::new(Model::<Patterns>::load(&path).unwrap().evaluator().into());
        for side in Side::BOTH {
            assert!(never_loses(&mut engine, side, TicTacToe::start()) > 50);
        }
    }
}

#[test]
fn every_built_in_recipe_trains_from_records_and_writes_its_metrics() {
    let sandbox = with_games();
    let transcripts = sandbox.run("convert games.kfd --to transcript").success();
    sandbox.write("games.txt", &transcripts.get_output().stdout);
    for recipe in ["edge", "classic", "edax", "imitate"] {
        let result = sandbox.json(&format!(
            "train games.txt --recipe {recipe} --set selectivity.depth=3 -o {recipe}.kfm"
        ));
        assert!(result["positions"].as_u64().unwrap() > 8000 && result["seconds"].is_f64());
        let metrics = sandbox.read(&format!("{recipe}.metrics.json"));
        let metrics: serde_json::Value = serde_json::from_slice(&metrics).unwrap();
        assert!(metrics["points"][0]["phases"][3]["agreement"].is_f64(), "{metrics}");
    }
    assert_eq!(sandbox.json("inspect edge.kfm")["entries"], 3321);
}

#[test]
fn a_recipe_of_ones_own_is_read_as_windows_saves_it_and_refused_by_line() {
    let sandbox = with_games();
    let recipe = "\u{feff}[features]\r\npatterns = [{ name = 'hook', squares = 'A1, B1, B2' }]\r\n";
    sandbox
        .write("mine.toml", recipe.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    sandbox.run("train games.kfd --recipe mine.toml -o mine.kfm").success();
    assert_eq!(sandbox.json("inspect mine.kfm")["tables"][0]["name"], "hook");

    sandbox.write("typo.toml", "[value]\nwieght = 1\n");
    let refusal = sandbox.failure("train games.kfd --recipe typo.toml -o mine.kfm");
    assert!(refusal.contains("typo.toml, line 2: unknown field `wieght`"), "{refusal}");
}

#[test]
fn a_failed_training_leaves_the_previous_model() {
    let sandbox = with_games();
    sandbox.write("my.kfm", "the previous model");
    sandbox.write("wild.toml", "extends = 'edge'\n[optimiser]\nrate = 5000\n");
    sandbox.write("none.txt", "f5f5\n");
    assert!(sandbox.failure("train games.kfd --recipe wild.toml -o my.kfm").contains("diverged"));
    assert!(sandbox.failure("train none.txt -o my.kfm").contains("move 2, f5"));
    assert!(sandbox.failure("train games.kfd -o absent/my.kfm").contains("no folder absent"));
    assert_eq!(sandbox.read("my.kfm"), b"the previous model");
}

#[test]
fn a_generated_dataset_says_how_it_was_made() {
    let described = with_games().printed("inspect games.kfd", "");
    let words = Vec::from_iter(described.split_whitespace()).join(" ");
    assert!(
        words.contains("job teacher identity classic job teacher limits depth 1"),
        "{described}"
    );
}

#[test]
fn a_damaged_model_or_one_for_another_game_is_refused_with_its_name() {
    let sandbox = with_games();
    sandbox.run("train games.kfd --recipe classic -o whole.kfm").success();
    sandbox.write("cut.kfm", &sandbox.read("whole.kfm")[..500]);
    assert!(
        sandbox
            .failure("engine --protocol nboard --model cut.kfm")
            .contains("cut.kfm: the file is cut short")
    );
    let refusal = sandbox.failure("match whole.kfm random --game tictactoe");
    assert!(refusal.contains("whole.kfm: it is for othello, not for tictactoe"), "{refusal}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_a_checkpoint_from_which_the_same_command_resumes() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let sandbox = with_games();
    sandbox.write("long.toml", "extends = 'edge'\n[optimiser]\nepochs = 12\nrefresh = 5000\n");
    sandbox.run("train games.kfd --recipe long.toml -o unbroken.kfm --threads 1").success();

    // Ctrl-C has its handler once the training has said that it begins.
    let command = "train games.kfd --recipe long.toml -o my.kfm";
    let mut child = sandbox.command(command).stderr(Stdio::piped()).spawn().unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(notes.any(|line| line.starts_with("training on")));
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    assert!(notes.any(|line| line.contains("resumes from my.kfc")));
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert!(!sandbox.path("my.kfm").exists());

    sandbox.run(command).success();
    assert!(sandbox.read("my.kfm") == sandbox.read("unbroken.kfm"));
    assert!(!sandbox.path("my.kfc").exists());
}

#[test]
fn shards_of_self_play_labels_and_matches_merge_into_one_whole_run() {
    let sandbox = with_games();
    for (job, flag) in [
        ("selfplay --model classic --depth 1 --games 9", "-o"),
        ("label games.kfd --model classic --depth 1 --from-ply 50", "-o"),
        ("match classic squares --depth 1 --games 12", "--log"),
    ] {
        for (name, shard) in [("whole", "0/1"), ("first", "0/2"), ("second", "1/2")] {
            let _ = std::fs::remove_file(sandbox.path(name));
            sandbox.run(&format!("{job} --shard {shard} {flag} {name}")).success();
        }
        sandbox.run("merge second first -o merged").success();
        assert!(sandbox.read("merged") == sandbox.read("whole"), "{job}");
        assert!(sandbox.failure("merge first -o merged").contains("missing"), "{job}");
        std::fs::remove_file(sandbox.path("merged")).unwrap();
    }
}

#[test]
#[ignore = "needs the games that KIFUFORGE_DATA names"]
fn data_the_default_model_and_the_baselines_agree_with_people_as_published() {
    let (sandbox, games) = (Sandbox::new(), data("othello/wthor-test"));
    for (player, expected) in
        [("default", 0.50..0.60), ("classic", 0.36..0.38), ("squares", 0.26..0.28)]
    {
        let top1 =
            sandbox.json(&format!("eval {player} {games} --depth 1"))["top1"].as_f64().unwrap();
        assert!(expected.contains(&top1), "{player}: {top1}");
    }
}

#[test]
fn a_few_games_played_again_and_again_do_not_flatter_validation() {
    let sandbox = Sandbox::new();
    sandbox.run("selfplay --games 300 --depth 1 --random 2 --explore 0 -o few.kfd").success();
    let agreement = sandbox.json("train few.kfd --set selectivity.depth=0 -o my.kfm")["validation"]
        ["agreement"]
        .as_f64();
    assert!(agreement.unwrap() < 0.7, "{agreement:?}");
}
