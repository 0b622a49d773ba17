use std::process::Stdio;

use serde_json::Value;

use crate::support::Sandbox;

const QUICK: &str =
    "improve --recipe quick.toml --depth 1 --solve 4 --games 300 --match-games 40 --sprt 0,100";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let recipe = "extends = 'edge'\n[comparison]\nweight = 0\n[value]\nsolve = 0\n[selectivity]\ndepth = 0\n";
    sandbox.write("quick.toml", recipe);
    sandbox
}

/// All that a run reports but its times.
fn results(run: &Value) -> Vec<[Value; 3]> {
    let of = |generation: &Value| ["model", "elo", "shipped"].map(|key| generation[key].clone());
    run["generations"].as_array().unwrap().iter().map(of).collect()
}

#[test]
fn a_model_grows_from_nothing_and_its_folder_plays() {
    let sandbox = sandbox();
    let run = sandbox.json(&format!("{QUICK} --to run --generations 1"));
    let first = &run["generations"][0];
    assert!(first["shipped"] == true && first["elo_low"].as_f64().unwrap() > 100.0, "{run}");
    assert!(sandbox.json("match run random --depth 2 --games 40")["score"].as_f64().unwrap() > 0.8);

    // The budget is spent, so there is nothing to do but to tell the same again.
    assert_eq!(
        results(&sandbox.json(&format!("{QUICK} --to run --minutes 0.0001"))),
        results(&run)
    );
    let refusal = sandbox.failure(&format!("{QUICK} --to run --init default"));
    assert!(refusal.contains("did not begin with this model"), "{refusal}");
    let refusal = sandbox.failure("improve --to run --game tictactoe");
    assert!(refusal.contains("for othello, not for tictactoe"), "{refusal}");
}

#[test]
fn a_run_that_is_killed_at_every_step_ends_as_an_unbroken_one() {
    let sandbox = sandbox();
    let unbroken = sandbox.json(&format!("{QUICK} --to unbroken --generations 2"));
    let command = format!("{QUICK} --to run --generations 2");
    for file in [
        "work/task.json",
        "work/games.kfd",
        "generation-1.kfm",
        "othello/history",
        "generation-2.kfm",
    ] {
        let mut child = sandbox.command(&command).stdout(Stdio::null()).spawn().unwrap();
        while !sandbox.path("run").join(file).exists() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert_eq!(results(&sandbox.json(&command)), results(&unbroken));
    assert_eq!(sandbox.read("run/othello/champion"), sandbox.read("unbroken/othello/champion"));
    assert!(!sandbox.path("run/work").exists());
}

#[test]
fn tic_tac_toe_grows_from_nothing_too() {
    let run = sandbox().json("improve --game tictactoe --generations 1 --games 300 --sprt 0,100");
    assert_eq!(run["generations"][0]["shipped"], true, "{run}");
}

#[test]
fn a_first_run_leaves_a_work_folder_of_the_users_alone() {
    let sandbox = sandbox();
    std::fs::create_dir(sandbox.path("work")).unwrap();
    sandbox.write("work/games.kfd", "mine");
    assert!(sandbox.failure(&format!("{QUICK} --to .")).contains("is not empty"));
    assert_eq!(sandbox.read("work/games.kfd"), b"mine");
}

#[test]
fn a_journal_of_version_1_is_read_and_a_newer_one_is_refused() {
    let (sandbox, golden) = (sandbox(), include_str!("../fixtures/improve-v1.json"));
    sandbox.write("improve.json", golden);
    let journal = kifuforge::stages::learn::Journal::load(&sandbox.path("")).unwrap().unwrap();
    assert!(journal.generations[0].shipped && journal.generations[0].games == 300);
    sandbox.write("improve.json", golden.replace(r#""version":1"#, r#""version":2"#));
    assert!(sandbox.failure("improve --to .").contains("its format version is 2"));
}
