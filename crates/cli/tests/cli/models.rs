use std::process::Command;

use kifuforge::stages::dataset::Dataset;
use kifuforge::stages::game::Game;
use kifuforge::stages::model::Model;
use kifuforge::stages::othello::{Move, Othello, Patterns};
use kifuforge::stages::search::{Engine, Limits, Searcher};

use crate::learning::with_games;
use crate::support::Sandbox;

fn with_exported_model() -> Sandbox {
    let sandbox = with_games();
    sandbox.run("train games.kfd --recipe edax -o my.kfm").success();
    sandbox.run("export my.kfm --to edax -o eval.dat").success();
    sandbox
}

#[test]
fn export_import_and_export_again_gives_the_same_bytes_and_the_same_play() {
    let sandbox = with_exported_model();
    sandbox.run("import eval.dat -o imported.kfm").success();
    sandbox.run("export imported.kfm --to edax -o again.dat").success();
    assert!(sandbox.read("again.dat") == sandbox.read("eval.dat"));
    let result = sandbox.json("match my.kfm imported.kfm --depth 2 --games 20");
    assert_eq!(result["pairs"], serde_json::json!([0, 0, 10, 0, 0]));
}

#[test]
fn what_edax_cannot_use_or_did_not_write_is_refused() {
    let sandbox = Sandbox::new();
    assert!(sandbox.failure("export default --to edax -o eval.dat").contains("--recipe edax"));
    sandbox.write("eval.dat", "XADELAVE and no more");
    assert!(sandbox.failure("import eval.dat -o my.kfm").contains("eval.dat: an eval.dat has"));
}

#[test]
#[ignore = "needs the Edax binary that KIFUFORGE_EDAX names"]
fn edax_loads_an_exported_file_and_scores_1000_positions_alike() {
    let edax = std::env::var_os("KIFUFORGE_EDAX").expect("KIFUFORGE_EDAX names Edax");
    let sandbox = with_exported_model();
    let mut positions = Vec::new();
    for record in Dataset::<Othello>::load(&sandbox.path("games.kfd")).unwrap().records() {
        // Edax has no weights of its own for the first plies and the last.
        record.replay(|game, turn| {
            positions.extend(
                (turn.played() != Move::PASS && (4..52).contains(&game.ply())).then_some(*game),
            );
        });
    }
    let positions: Vec<_> = positions.into_iter().step_by(7).take(1000).collect();
    sandbox.write(
        "positions.obf",
        String::from_iter(positions.iter().map(|game| format!("{game};\n"))),
    );

    let arguments =
        "-n 1 -l 1 -h 12 -book-usage off -eval-file eval.dat -solve positions.obf".split(' ');
    let table = Command::new(edax).args(arguments).current_dir(sandbox.path("")).output().unwrap();
    let score_in = |row: &str| {
        let (number, rest) = row.split_once('|')?;
        number.trim().parse::<usize>().ok()?;
        rest.split_whitespace().nth(1)?.parse::<i32>().ok()
    };
    let theirs: Vec<i32> =
        String::from_utf8_lossy(&table.stdout).lines().filter_map(score_in).collect();

    let model = Model::<Patterns>::load(&sandbox.path("my.kfm")).unwrap();
    let mut searcher = Searcher::new(model.evaluator().into());
    let score = |game| Othello::UNIT.of(searcher.analyse(game, &Limits::depth(1)).lines[0].score());
    let ours: Vec<i32> = positions.iter().map(score).map(|discs| discs.round() as i32).collect();
    assert_eq!((theirs.len(), theirs), (1000, ours));
}
