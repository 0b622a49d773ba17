//! A file in the wrong place is named for what it is, and is never lost.

use crate::learning::with_games;
use crate::support::Sandbox;

const OTHELLO: &str = "f5d6c3d3c4f4f6f3e6e7\n";

#[test]
fn no_command_writes_over_its_own_input() {
    let sandbox = with_games();
    sandbox.run("train games.kfd --recipe classic -o my.kfm").success();
    let before = ["games.kfd", "my.kfm"].map(|name| sandbox.read(name));
    for command in
        ["train", "label", "merge", "book", "import", "openings", "selfplay --games 1 --openings"]
    {
        sandbox.run(&format!("{command} games.kfd -o ./games.kfd")).code(2);
    }
    sandbox.run("export my.kfm --to npz -o my.kfm").code(2);
    assert!(sandbox.failure("play --save games.kfd").contains("exists already"));
    sandbox.feed("play", "save my.kfm\nquit\n").success();
    assert!(before == ["games.kfd", "my.kfm"].map(|name| sandbox.read(name)));
}

#[test]
fn no_command_replaces_games_by_another_kind_of_file() {
    let sandbox = Sandbox::new();
    sandbox.write("line.txt", OTHELLO);
    sandbox.write("club.txt", OTHELLO);
    for command in
        ["ingest line.txt", "review line.txt", "train line.txt", "book line.txt", "report default"]
    {
        let run = sandbox.run(&format!("{command} -o club.txt"));
        run.code(2).stderr_eq("error: club.txt is a file of othello records\n...");
    }
    let run = sandbox.run("match classic squares --games 2 --save club.txt");
    run.code(2).stderr_eq("error: club.txt has games already\n...");
    assert_eq!(sandbox.read("club.txt"), OTHELLO.as_bytes());
}

#[test]
fn a_file_in_an_input_folder_is_an_input_only_if_it_has_games() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("club")).unwrap();
    sandbox.write("club/a.txt", OTHELLO);
    let run = sandbox.run("convert club --to ggf -o club/a.txt");
    run.code(2).stderr_eq("error: club/a.txt is an input too, with its folder\n...");
    sandbox.run("convert club --to ggf -o club/a.ggf").success().stderr_eq("");
    for _ in 0..2 {
        sandbox.run("book club --depth 1 -o club/own.kfb").success();
        sandbox.run("ingest club -o club/all.kfd").success();
    }
    let run = sandbox.run("ingest club -o club/all.kfd").success();
    run.stderr_eq("warning: club/all.kfd keeps its games, as it lies in an input folder\n...");
}

#[test]
fn convert_replaces_games_only_in_the_format_that_their_file_is_named_for() {
    let sandbox = Sandbox::new();
    sandbox.write("line.txt", OTHELLO);
    for _ in 0..2 {
        sandbox.run("convert line.txt --to pgn -o all.pgn").success();
    }
    let run = sandbox.run("convert line.txt --to sgf -o all.pgn");
    run.code(2).stderr_eq("error: all.pgn has games, and is named for pgn, not sgf\n...");
}

#[test]
#[cfg(unix)]
fn a_file_on_standard_output_has_nothing_else_in_it() {
    let sandbox = Sandbox::new();
    sandbox.write("line.txt", OTHELLO);
    sandbox.run("convert line.txt --to transcript -o /dev/stdout").success().stdout_eq(OTHELLO);
    for command in ["train line.txt", "label line.txt", "selfplay --games 1"] {
        let run = sandbox.run(&format!("{command} -o /dev/stdout"));
        run.code(2).stderr_eq("error: /dev/stdout is not a plain file\n...");
    }
}

#[test]
fn logs_and_pages_in_an_input_folder_are_not_taken_for_records() {
    let sandbox = Sandbox::new();
    sandbox.write("line.txt", OTHELLO);
    sandbox.run("match classic squares --depth 1 --games 2 --log m.jsonl").success();
    sandbox.run("review line.txt --depth 2 -o line.html").success();
    let run = sandbox.run("convert . --strict --to transcript").success().stdout_eq(OTHELLO);
    run.stderr_eq(
        "[..]line.html: skipped: it is the review [..]\n[..]m.jsonl: skipped: it is [..]\n",
    );
}

#[test]
fn a_match_saves_its_games_again_from_its_log() {
    let sandbox = Sandbox::new();
    for _ in 0..2 {
        sandbox
            .run("match classic squares --depth 1 --games 2 --log m.jsonl --save m.ggf")
            .success();
    }
}

#[test]
fn a_file_that_the_user_did_not_name_is_replaced_only_by_its_own_kind() {
    let sandbox = Sandbox::new();
    sandbox.run("demo --game tictactoe --out demo").success();
    sandbox.run("demo --game tictactoe --out demo").success();
    sandbox.run("train demo/test.kfd --init demo -o demo/model.kfm").code(2);
    sandbox.write("index.html", "<p>mine</p>");
    let run = sandbox.run("train demo/test.kfd -o index.kfm");
    run.code(2).stderr_eq("error: index.html would be replaced by a report\n...");

    sandbox.run("train demo/test.kfd -o model.kfm").success();
    let before = ["model.kfm", "model.metrics.json"].map(|name| sandbox.read(name));
    sandbox.run("demo --out .").code(2).stderr_eq("error: ./model.kfm is not from a demo\n...");
    sandbox.run("report model.kfm -o model.metrics.json").code(2);
    sandbox.run("ship demo --to model.kfm").code(2).stderr_eq("error: [..] not a folder\n...");
    assert!(before == ["model.kfm", "model.metrics.json"].map(|name| sandbox.read(name)));
}

#[test]
fn a_file_in_the_wrong_place_is_named_for_what_it_is() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("club")).unwrap();
    sandbox.write("club/a.txt", OTHELLO);
    sandbox.write("shogi.usi", "position startpos moves 7g7f 3c3d\n");
    sandbox.write("rival", "#!/bin/sh\n");
    sandbox.run("book club --depth 1 -o own.kfb").success();
    for (command, complaint) in [
        ("match default rival", "rival is a program, not a model"),
        ("match default own.kfb", "own.kfb is an opening book, not a model"),
        ("score club/a.txt default", "a.txt is a file of othello records, not a model"),
        ("eval club default", "it holds games, and a model belongs here"),
        ("inspect own.kfb", "`kifuforge book` shows it"),
        ("inspect club shogi.usi", "shogi.usi is a file of shogi records, not of othello"),
        ("report shogi.usi", "`review` one game"),
    ] {
        let refusal = sandbox.failure(command);
        assert!(refusal.contains(complaint), "{command}: {refusal}");
    }
}

#[test]
fn an_engine_without_its_protocol_gets_a_hint() {
    let sandbox = Sandbox::new();
    sandbox.write("rival.py", "import sys\n");
    for (command, hint) in [
        ("match default ./absent --game shogi", "write usi:./absent"),
        ("match default 'rival --fast'", "write nboard:rival --fast or gtp:rival --fast"),
        ("play --white rival.py", "write nboard:rival.py"),
    ] {
        let refusal = sandbox.failure(command);
        assert!(refusal.contains(hint), "{command}: {refusal}");
    }
}

#[test]
fn a_shogi_model_for_edax_is_pointed_to_what_works() {
    let refusal = Sandbox::new().failure("export default --game shogi --to edax -o eval.dat");
    assert!(refusal.contains("Edax plays only Othello\n  hint: --to npz"), "{refusal}");
}

#[test]
#[cfg(unix)]
fn an_escape_in_the_name_of_a_file_does_not_reach_the_terminal() {
    let sandbox = Sandbox::new();
    let name = "\u{1b}[2Jclub.txt";
    sandbox.write(name, format!("{OTHELLO}f5a1\n"));
    for command in [
        format!("ingest '{name}' -o '{name}.kfd'"),
        format!("inspect '{name}.kfd'"),
        format!("inspect 'absent{name}'"),
        format!("match '{name}' default"),
        format!("perft 1 '{name}'"),
    ] {
        let output = sandbox.command(&command).env("CLICOLOR_FORCE", "1").output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(printed.contains("club.txt") && !printed.contains("\u{1b}[2J"), "{printed:?}");
    }
}

#[test]
fn a_teacher_who_matches_nobody_is_named() {
    let sandbox = with_games();
    for command in
        ["ingest -o own.kfd", "train --recipe classic -o my.kfm", "eval classic --exact 0"]
    {
        let run = sandbox.run(&format!("{command} games.kfd --exclude-player Nobdy")).success();
        let said = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(said.contains("warning: ") && said.contains("Nobdy"), "{command}: {said}");
    }
}
