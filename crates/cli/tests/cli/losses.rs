//! No slip and no second run costs a user anything that kifuforge cannot make again.

use std::io::Write;
use std::process::Stdio;

use kifuforge::stages::store::Lock;

use crate::learning::with_games;
use crate::support::Sandbox;

const ONE: &str = "f5d6c3d3c4f4f6f3e6e7\n";
const OTHER: &str = "f5f6e6f4e3c5c4e7c6e2\n";

fn files(sandbox: &Sandbox) -> Vec<String> {
    let entries = std::fs::read_dir(sandbox.path("")).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn the_first_file_of_a_shell_pattern_after_the_output_flag_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("one.txt", ONE);
    sandbox.write("other.txt", OTHER);
    for (command, first, second) in
        [("convert --to pgn", "a.pgn", "b.pgn"), ("ingest", "a.kfd", "b.kfd")]
    {
        sandbox.run(&format!("{command} one.txt -o {first}")).success();
        sandbox.run(&format!("{command} other.txt -o {second}")).success();
        let before = sandbox.read(first);
        let run = sandbox.run(&format!("{command} -o {first} {second}")).success();
        run.stderr_eq(format!("warning: replaced {first}; the old file is kept as {first}.~1~\n"));
        assert_eq!(sandbox.read(&format!("{first}.~1~")), before);
    }
    // A folder's backups are not read, and its duplicates are merged.
    assert_eq!(sandbox.json("inspect .")["duplicates"], 4);
}

#[test]
fn any_file_that_an_output_replaces_is_kept_beside_it() {
    let sandbox = with_games();
    for (number, command) in (1..).zip([
        "ingest games.kfd",
        "convert games.kfd --to positions",
        "train games.kfd --recipe classic",
        "selfplay --games 2 --depth 1",
        "label games.kfd --depth 1 --from-ply 58",
        "openings --count 2 --depth 1",
        "book games.kfd --plies 2 --depth 1",
        "export default --to npz",
        "review games.kfd --depth 2",
        "report default",
    ]) {
        let precious = format!("[optimiser]\n# try {number}\n");
        sandbox.write("mine", &precious);
        sandbox.run(&format!("{command} -o mine")).success();
        assert_eq!(sandbox.read(&format!("mine.~{number}~")), precious.as_bytes(), "{command}");
    }
}

#[test]
fn a_rewrite_that_loses_nothing_leaves_no_backup() {
    let sandbox = Sandbox::new();
    sandbox.write("one.txt", ONE);
    sandbox.write("other.txt", OTHER);
    for command in [
        "ingest one.txt -o all.kfd",
        "ingest one.txt -o all.kfd",
        "ingest all.kfd other.txt -o all.kfd",
        "ingest other.txt -o all.kfd --overwrite",
        "convert one.txt --to transcript -o all.txt",
        "convert one.txt other.txt --to transcript -o all.txt",
        "book one.txt --depth 1 -o all.kfb",
        "book other.txt --extend all.kfb -o all.kfb",
        "review one.txt --depth 2 -o all.html",
        "review other.txt --depth 2 -o all.html",
    ] {
        sandbox.run(command).success().stderr_eq("");
    }
    sandbox.run("convert absent.txt --to transcript -o all.txt").code(1);
    assert_eq!(
        files(&sandbox),
        ["all.html", "all.kfb", "all.kfd", "all.txt", "one.txt", "other.txt"]
    );
}

#[test]
fn a_duplicate_without_labels_erases_none() {
    let sandbox = Sandbox::new();
    sandbox.write("club.txt", ONE);
    sandbox.run("label club.txt --depth 2 -o labelled.kfd").success();
    let rows = || sandbox.printed("convert labelled.kfd --to positions", "");
    let before = rows();
    assert_ne!(before, sandbox.printed("convert club.txt --to positions", ""));
    assert_eq!(sandbox.json("ingest club.txt labelled.kfd -o labelled.kfd")["duplicates"], 1);
    assert_eq!(rows(), before);
}

#[test]
fn a_match_with_a_log_does_not_save_over_other_games() {
    let sandbox = Sandbox::new();
    let command = "match classic squares --depth 1 --games 2 --log m.jsonl";
    sandbox.run(command).success();
    sandbox.write("keep.txt", ONE);
    let run = sandbox.run(&format!("{command} --save keep.txt"));
    run.code(2).stderr_eq("error: keep.txt has games already\n...");
    assert_eq!(sandbox.read("keep.txt"), ONE.as_bytes());
}

#[test]
fn a_second_run_with_the_same_output_is_refused() {
    let sandbox = with_games();
    for command in ["train games.kfd", "selfplay --games 2", "label games.kfd", "ingest games.kfd"]
    {
        let _first = Lock::wait(&sandbox.path("out")).unwrap();
        let refusal = sandbox.failure(&format!("{command} -o out"));
        assert!(refusal.contains("another run is writing out"), "{command}: {refusal}");
    }
    assert_eq!(files(&sandbox), ["games.kfd"]);
}

#[test]
fn two_engines_that_learn_into_one_book_keep_every_game() {
    let sandbox = Sandbox::new();
    sandbox.write("one.txt", ONE);
    sandbox.run("book one.txt --model classic --depth 1 -o b.kfb").success();
    let games = sandbox.run("selfplay --model classic --depth 1 --games 20 -o games.kfd");
    games.success();
    let games = sandbox.printed("convert games.kfd --to ggf", "");
    let commands = String::from_iter(games.lines().map(|game| format!("set game {game}\nlearn\n")));

    let start = |_| {
        let mut engine =
            sandbox.command("engine --protocol nboard --model classic --book b.kfb --learn");
        engine.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap()
    };
    let mut engines = [0, 1].map(start);
    for engine in &mut engines {
        engine.stdin.take().unwrap().write_all(commands.as_bytes()).unwrap();
    }
    assert!(engines.iter_mut().all(|engine| engine.wait().unwrap().success()));
    assert_eq!(sandbox.json("book b.kfb")["games"], 41);
}

#[test]
fn a_dataset_whose_labels_are_overruled_by_a_duplicate_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("club.txt", ONE);
    sandbox.run("label club.txt --depth 1 -o quick.kfd").success();
    sandbox.run("label club.txt --depth 4 -o deep.kfd").success();
    let before = sandbox.read("deep.kfd");
    sandbox.run("ingest quick.kfd deep.kfd -o deep.kfd").success();
    assert_eq!(sandbox.read("deep.kfd.~1~"), before);
}

#[test]
fn a_file_of_names_in_an_input_folder_is_not_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("club.txt", ONE);
    sandbox.write("WTHOR.TRN", [0; 42]);
    let run = sandbox.run("ingest . -o WTHOR.TRN");
    run.code(2).stderr_eq("error: WTHOR.TRN is an input too, with its folder\n...");
}
