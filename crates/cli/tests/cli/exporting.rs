//! Evaluators in other languages, and plain tables. The crate `export` tests their code.

use std::process::Command;

use kifuforge::GameName;
use serde_json::Value;

use crate::support::Sandbox;

fn with_small_model() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("selfplay --model classic --depth 1 --games 20 -o games.kfd").success();
    sandbox.run("train games.kfd --recipe small -o small.kfm").success();
    sandbox
}

#[test]
fn a_small_model_is_under_200_kb_in_every_language() {
    let sandbox = with_small_model();
    assert!(sandbox.read("small.kfm").len() < 200_000);
    for (language, source) in [
        ("c", "evaluator.c"),
        ("Python", "evaluator.py"),
        ("ruby", "evaluator.rb"),
        ("'C#'", "Evaluator.cs"),
        ("js", "evaluator.mjs"),
    ] {
        sandbox.run(&format!("export small.kfm --to {language} -o new/{source}")).success();
        assert!(sandbox.path(&format!("new/{source}/{source}")).is_file());
        assert!(sandbox.read(&format!("new/{source}/weights.bin")).len() < 200_000);
    }
}

#[test]
fn a_model_that_a_language_cannot_have_gets_the_way_out_and_no_folder() {
    let sandbox = Sandbox::new();
    for (game, way_out) in
        [("othello", "--recipe small"), ("shogi", "--to c"), ("tictactoe", "--to json")]
    {
        let refusal = sandbox.failure(&format!("export default --game {game} --to ruby -o out"));
        assert!(refusal.contains(way_out) && !sandbox.path("out").exists(), "{refusal}");
    }
    sandbox.run("export default --to json -o out --vectors 5").code(2);
    sandbox.run("export default --to c -o out --vectors 0").code(2);
}

#[test]
fn an_export_loses_no_file_of_the_user() {
    let sandbox = with_small_model();
    sandbox.write("README.md", "my engine");
    sandbox.run("export small.kfm --to python -o .").code(2);
    sandbox.run("export small.kfm --to python -o README.md").code(2);
    assert!(sandbox.read("README.md") == b"my engine" && !sandbox.path("weights.bin").exists());

    sandbox.run("export small.kfm --to python -o out").success();
    sandbox.write("out/evaluator.py", "my changes");
    sandbox.run("export small.kfm --to python -o out").success();
    assert_eq!(sandbox.read("out/evaluator.py.~1~"), b"my changes");
    assert!(!sandbox.path("out/weights.bin.~1~").exists());
}

#[test]
fn every_game_has_plain_tables() {
    let sandbox = with_small_model();
    for (model, table) in [("small.kfm", "edge-and-x"), ("default --game tictactoe", "a1_b1_c1")] {
        sandbox.run(&format!("export {model} --to json -o tables.json --overwrite")).success();
        sandbox.run(&format!("export {model} --to csv -o tables.csv --overwrite")).success();
        let json: Value = serde_json::from_slice(&sandbox.read("tables.json")).unwrap();
        assert_eq!(json["tables"][1]["name"], table);
        let rows = json["tables"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["rows"].as_array().unwrap().len());
        assert_eq!(
            sandbox.read("tables.csv").split(|&byte| byte == b'\n').count(),
            rows.sum::<usize>() + 2
        );
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn language_c_takes_the_shipped_models_and_those_of_every_recipe() {
    for game in [GameName::Othello, GameName::Shogi] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("selfplay --game {game} --depth 1 --games 4 -o games.kfd")).success();
        for recipe in game.recipes().into_iter().map(Some).chain([None]) {
            let (model, vectors) = recipe.map_or(("default", 100_000), |_| ("own.kfm", 300));
            if let Some(recipe) = recipe {
                let quick = "--set selectivity.depth=0 --set optimiser.epochs=1 --overwrite";
                sandbox
                    .run(&format!("train games.kfd --recipe {recipe} {quick} -o own.kfm"))
                    .success();
            }
            let export = format!("export {model} --game {game} --to c -o c --vectors {vectors}");
            sandbox.run(&format!("{export} --overwrite")).success();
            let check = "cc -std=c99 -O1 -Wall -Wextra -Werror check.c evaluator.c && ./a.out";
            let run =
                Command::new("sh").args(["-c", check]).current_dir(sandbox.path("c")).output();
            let printed = String::from_utf8(run.unwrap().stdout).unwrap();
            assert!(
                printed.starts_with(&format!("{vectors} of {vectors} ")),
                "{recipe:?}: {printed}"
            );
        }
    }
}
