use serde_json::json;

use crate::support::{Sandbox, data};

const CLUB: &str = "[Black \"Player A1\"]\n[Date \"2020\"]\n1. f5 d6 2. c3 1-0\n\n\
                    [Black \"Player B2\"]\n1. e6 f4 2. c3 *\n\n\
                    [Black \"Player B2\"]\n1. f5 d6 2. a1 *\n\n\
                    [Black \"Player B2\"]\n1. f5 f6 *\n";

fn club() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("club.pgn", CLUB);
    sandbox
}

#[test]
fn ingest_counts_what_it_keeps_and_lists_what_it_rejects() {
    let sandbox = club();
    sandbox
        .run("ingest club.pgn -o club.kfd")
        .success()
        .stdout_eq("club.kfd: 2 games, 5 positions; 1 duplicate, 1 rejected\n")
        .stderr_eq("warning: skipped club.pgn, game 3 (line 8): move 3, a1, flips no disc\n");
    let report = sandbox.json("ingest club.kfd club.pgn -o both.kfd");
    let counts = ["games", "positions", "duplicates", "rejected"].map(|key| &report[key]);
    assert_eq!(counts, [2, 5, 3, 1]);
    assert_eq!(sandbox.read("both.kfd"), sandbox.read("club.kfd"));
}

#[test]
fn a_failed_ingest_says_why_and_harms_no_file() {
    let sandbox = club();
    sandbox.write("old.kfd", "old");
    sandbox.write("notes.txt", "Player A1 was late");
    sandbox.write("empty.txt", "");
    for (inputs, cause) in [
        ("club.pgn --strict", "error: club.pgn, game 3 (line 8): move 3, a1, flips no disc"),
        ("club.pgn notes.txt", "error: notes.txt: unknown format"),
        ("club.pgn absent.pgn", "error: cannot read absent.pgn"),
        ("empty.txt", "error: no games in empty.txt"),
        ("club.pgn --years 1999", "leaves none of the 2 games"),
    ] {
        let said = sandbox.failure(&format!("ingest {inputs} -o old.kfd"));
        assert!(said.contains(cause), "{said}");
    }
    sandbox.run("ingest club.pgn -o club.pgn").code(2);
    assert_eq!((sandbox.read("old.kfd"), sandbox.read("club.pgn")), ("old".into(), CLUB.into()));
}

#[test]
fn ingest_stores_a_choice_of_teachers() {
    let sandbox = club();
    assert_eq!(sandbox.json("ingest club.pgn --player a1 -o a1.kfd")["left_out"], 1);
    let rows = "board,side,move,label\n[..],X,f5,\n[..],O,,\n[..],X,c3,\n";
    sandbox.run("convert a1.kfd --to positions").success().stdout_eq(rows);
}

#[test]
fn convert_keeps_duplicates_and_reports_what_the_target_cannot_hold() {
    let sandbox = club();
    sandbox.feed("convert - --to transcript", CLUB).success().stdout_eq("f5d6c3\ne6f4c3\nf5f6\n");
    sandbox.run("convert club.pgn --to final -o ends.txt").success();
    assert_eq!(sandbox.json("convert ends.txt club.pgn --to wthor -o club.wtb")["unfit"], 3);
    assert!(sandbox.failure("convert ends.txt --to wthor").contains("standard start"));
    sandbox.run("convert club.pgn --to kifu").code(2);
}

#[test]
fn the_game_is_told_from_records_and_datasets_even_on_standard_input() {
    let sandbox = Sandbox::new();
    sandbox.feed("ingest - -o noughts.kfd", "b2 a1 c3\n").success();
    let dataset = sandbox.read("noughts.kfd");
    sandbox.feed("convert - --to transcript", dataset).success().stdout_eq("b2 a1 c3\n");
    assert!(sandbox.failure("inspect noughts.kfd --game othello").contains("it is for tictactoe"));
}

#[test]
fn inspect_describes_records() {
    let overview = club().json("inspect club.pgn");
    assert_eq!(overview["rejected_by_cause"], json!({ "illegal_move": 1 }));
    assert_eq!(overview["players"][0], json!({ "name": "Player A1", "games": 1 }));
    assert_eq!(overview["years"], json!({ "2020": 1 }));
    assert_eq!([&overview["phases"][0]["positions"], &overview["results"]["black"]], [5, 1]);
}

#[cfg(target_os = "linux")]
#[test]
fn input_past_the_limits_is_refused_under_a_memory_cap() {
    let endless = |beginning, filler| format!("(echo '{beginning}'; yes '{filler}' | tr -d '\\n')");
    for (input, refusal) in [
        (endless("f5d6", "c3c3c3c3"), "no game ends within the limit"),
        (endless("(;GM[2]", "(((((((("), "no game ends within the limit"),
        (endless("f5d6", "c3c3c3c3") + " | head -c 50000000 | gzip", "expands past the limit"),
    ] {
        let sandbox = Sandbox::new();
        let script = format!("ulimit -v 200000; {input} | \"$0\" ingest - -o x.kfd --threads 1");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_kifuforge")]).current_dir(sandbox.path(""));
        let output = shell.output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && said.contains(refusal), "{said}");
    }
}

#[test]
#[ignore = "needs KIFUFORGE_DATA"]
fn data_wthor_is_ingested_without_a_reject() {
    let report = Sandbox::new().json(&format!("ingest {} -o w.kfd", data("othello/wthor-train")));
    assert_eq!(["games", "duplicates", "rejected"].map(|key| &report[key]), [131_698, 39, 0]);
}

#[test]
fn convert_writes_a_file_a_game_into_a_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("games.usi", "position startpos moves 7g7f\nposition startpos moves 2g2f 3c3d\n");
    sandbox.run("convert games.usi --to kif -o kifu/").success().stdout_eq("kifu/: 2 games\n");
    sandbox.run("convert kifu/000002.kifu --to usi").stdout_eq("[..]startpos moves 2g2f 3c3d\n");
    sandbox.run("convert . --to kif -o kifu").code(2);
}
