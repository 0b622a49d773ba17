//! Scored positions, in every command that takes them.

use std::fs;

use crate::support::Sandbox;

const BOARD: &str = "---------------------------OX------XXX--------------------------";
const ENDING: &str = "XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXOOO-XXXXOO--";

/// A sandbox with some games in `own.kfd`, and their positions in `own.csv`, and how many.
fn with_table(game: &str, games: usize) -> (Sandbox, usize) {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("selfplay --game {game} --games {games} --depth 1 -o own.kfd")).success();
    let table = sandbox.printed("convert own.kfd --to positions", "");
    sandbox.write("own.csv", &table);
    (sandbox, table.lines().count() - 1)
}

#[test]
fn the_table_of_each_game_goes_through_every_stage() {
    for (game, games) in [("othello", 5), ("shogi", 1), ("tictactoe", 20)] {
        let (sandbox, rows) = with_table(game, games);
        let ingested = sandbox.json("ingest own.csv -o scored.kfd");
        assert_eq!(
            [&ingested["positions"], &ingested["games"], &ingested["rejected"]],
            [rows, 0, 0]
        );
        let table = sandbox.printed("convert scored.kfd --to positions", "");
        assert_eq!(table.as_bytes(), sandbox.read("own.csv"), "{game}");

        let overview = sandbox.json("inspect own.csv");
        assert_eq!(
            (overview["game"].as_str(), &overview["scored_positions"]),
            (Some(game), &rows.into())
        );
        assert_eq!(sandbox.json("score default scored.kfd")["positions"], rows);
        assert_eq!(sandbox.json("label own.csv --depth 1 -o labelled.kfd")["positions"], rows);
        let evaluation = sandbox.json("eval default labelled.kfd --exact 0");
        assert_eq!(evaluation["positions"], rows, "{game}");
        assert!(evaluation["top1"].as_f64().unwrap() > 0.8, "{evaluation}");
    }
}

#[test]
fn a_training_is_the_same_from_files_and_from_their_dataset_and_leaves_no_scratch_file() {
    let (sandbox, rows) = with_table("othello", 20);
    sandbox.write("more.txt", format!("{BOARD} 2\nnonsense\n{BOARD} 4\n"));
    let inputs = "own.csv own.kfd more.txt";
    sandbox
        .run(&format!("ingest {inputs} -o all.kfd"))
        .success()
        .stdout_eq(
            "all.kfd: 20 games, [..] positions ([..] without games); 0 duplicates, 1 rejected\n",
        )
        .stderr_eq("warning: skipped more.txt, line 2: \"nonsense\" is no board with a score\n");
    let direct = sandbox.json(&format!("train {inputs} --recipe edge -o a.kfm"));
    let stored = sandbox.json("train all.kfd --recipe edge --threads 1 -o b.kfm");
    assert_eq!(direct["digest"], stored["digest"]);
    assert_eq!([&direct["games"], &direct["scored_positions"]], [20, rows + 2]);
    let names = fs::read_dir(sandbox.path(".")).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(names.map(|name| name.into_string().unwrap()).all(|name| !name.starts_with('.')));
    assert!(sandbox.failure("train more.txt --strict -o c.kfm").contains("more.txt, line 2"));
}

#[test]
fn score_has_a_row_for_each_position_in_order_and_merges_only_games() {
    let sandbox = Sandbox::new();
    sandbox.write("games.txt", "f5\nf5\n");
    let input = format!("{BOARD} O; +3;\n{ENDING} 64\n{BOARD} O; +3;\n");
    let table = sandbox.printed("score default games.txt -", &input);
    let positions = Vec::from_iter(table.lines().skip(2).map(|row| &row[..66]));
    assert_eq!(positions, [format!("{BOARD} O"), format!("{ENDING} X"), format!("{BOARD} O")]);
}

#[test]
fn scores_alone_are_evaluated_and_checked_by_the_solver() {
    let sandbox = Sandbox::new();
    sandbox.write("ends.obf", format!("{ENDING} X; +64;\n{ENDING} X; +60;\n{ENDING} O; -64;\n"));
    let evaluation =
        sandbox.json("eval default ends.obf --exact 0 --solve 4 --trained-on ends.obf");
    assert_eq!([&evaluation["positions"], &evaluation["trained_on"]], [3, 3]);
    assert!(evaluation.get("top1").is_none());
    assert!((evaluation["score_error"].as_f64().unwrap() - 4.0 / 3.0).abs() < 1e-6);
    let solved = sandbox.json("solve ends.obf");
    assert_eq!([&solved["results"][1]["expected"], &solved["contradictions"]], [60, 1]);
}

#[test]
fn what_takes_only_games_says_what_it_drops() {
    let sandbox = Sandbox::new();
    sandbox.write("one.txt", format!("{BOARD} O; +3;\n"));
    sandbox
        .run("convert one.txt --to transcript")
        .success()
        .stdout_eq(format!("{BOARD} O \n"))
        .stderr_eq("warning: this format holds games, [..]\n  hint: --to positions keeps them\n");
    assert!(sandbox.failure("convert one.txt --to wthor -o a.wtb").contains("can hold none"));
    let run = sandbox.run("match random random --games 2 --openings one.txt").success();
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("1 scored position taken"));
    assert!(
        sandbox.failure("train one.txt --years 2000 -o a.kfm").contains("leaves no game and no")
    );
}

#[test]
fn a_flood_of_bad_records_is_counted_and_only_its_start_is_listed() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.txt", format!("{BOARD} 1\n{}", format!("{BOARD} 99\n").repeat(5000)));
    let run = sandbox.run("ingest bad.txt -o a.kfd").success();
    let said = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
    assert_eq!(said.lines().count(), 1001);
    assert!(said.ends_with("further records skipped: 4,000\n"));
}
