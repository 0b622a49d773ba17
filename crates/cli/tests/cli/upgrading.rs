//! Jobs that release 0.1.0 left unfinished, with defaults that have changed since.

use std::fs;
use std::path::Path;

use kifuforge::stages::learn::Journal;

use crate::support::Sandbox;

/// A folder with files that the release wrote for `game`, each under its second name.
fn left_by_the_release(game: &str, files: &[[&str; 2]]) -> Sandbox {
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/../learn/tests/fixtures/release-0.1.0");
    let sandbox = Sandbox::new();
    for [from, to] in files {
        fs::create_dir_all(sandbox.path(to).parent().unwrap()).unwrap();
        fs::copy(Path::new(fixtures).join(game).join(from), sandbox.path(to)).unwrap();
    }
    sandbox
}

#[test]
fn the_same_command_finishes_a_training_with_the_recipe_that_it_began_with() {
    for game in ["othello", "shogi"] {
        let [games, recipe, model] = ["labelled.kfd", "recipe.toml", "model.kfm"].map(|it| [it; 2]);
        let sandbox =
            left_by_the_release(game, &[games, recipe, model, ["unfinished/my.kfc", "my.kfc"]]);
        let recipe_of = |model: &str| {
            let described = sandbox.printed(&format!("inspect {model}"), "");
            described.split_once("# Its recipe").unwrap().1.to_owned()
        };
        let command = "train labelled.kfd --recipe recipe.toml -o my.kfm";
        assert!(sandbox.failure(&format!("{command} --seed 1")).contains("another recipe, seed"));
        sandbox.run(command).success();
        assert_eq!(recipe_of("my.kfm"), recipe_of("model.kfm"));

        sandbox.run(command).success();
        assert!(recipe_of("my.kfm").contains("sampling-from-best"));
    }
}

#[test]
fn the_same_command_finishes_a_generation_of_shogi() {
    let champion = "run/shogi/shogi-641568cffead.kfm";
    let files = [
        ["run/improve.json"; 2],
        ["run/shogi/champion"; 2],
        [champion; 2],
        [champion, "run/generation-1.kfm"],
        ["unfinished/task.json", "run/work/task.json"],
    ];
    let sandbox = left_by_the_release("shogi", &files);
    let command = "improve --to run --games 8 --match-games 4 --sprt 0,400 --generations 2";
    assert!(sandbox.failure(&format!("{command} --depth 1")).contains("settings"));
    sandbox.run(command).success();
    assert_eq!(Journal::load(&sandbox.path("run")).unwrap().unwrap().generations.len(), 2);
}
