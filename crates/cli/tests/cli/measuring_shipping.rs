use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use kifuforge::stages::model::{Model, Phases, Weights};
use kifuforge::stages::othello::{Layout, Patterns, Term};
use serde_json::Value;

use crate::support::Sandbox;

const GATE: &str = "--to shelf --depth 1 --sprt 0,50 --games 400";

/// A folder with three models that like mobility and stable discs less, not at all, and more.
pub(crate) fn with_models() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, liking) in [("weak.kfm", -1), ("fair.kfm", 0), ("strong.kfm", 1)] {
        let mut layout = Layout::default();
        layout.terms = vec![Term::Moves, Term::Stable];
        let phases = Phases::interpolated(61, &[], false);
        let weights = Weights::new(phases, vec![60 * liking, 400 * liking]).unwrap();
        sandbox.write(name, Model::<Patterns>::new(layout, weights).unwrap().to_bytes());
    }
    sandbox
}

/// Which model the folder plays with, once it has shown that it can play.
fn champion(sandbox: &Sandbox) -> &'static str {
    let result = sandbox.json("match shelf weak.kfm fair.kfm strong.kfm --depth 1 --games 2");
    let identity = |player: usize| &result["players"][player]["identity"];
    ["weak", "fair", "strong"][(1..4).position(|player| identity(player) == identity(0)).unwrap()]
}

fn start(sandbox: &Sandbox, model: &str) -> Child {
    let mut command = sandbox.command(&format!("ship {model} {GATE}"));
    command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

#[test]
fn a_weaker_model_is_refused_and_a_stronger_one_shipped() {
    let sandbox = with_models();
    assert_eq!(sandbox.json(&format!("ship fair.kfm {GATE}"))["shipped"], true);

    let refused = sandbox.run(&format!("ship weak.kfm {GATE} --json")).code(1);
    let refused: Value = serde_json::from_slice(&refused.get_output().stdout).unwrap();
    assert_eq!((&refused["shipped"], &refused["ruling"]), (&false.into(), &"failed".into()));
    assert!(sandbox.failure(&format!("ship fair.kfm {GATE}")).contains("champion already"));
    assert_eq!(champion(&sandbox), "fair");

    let shipped = sandbox.json(&format!("ship strong.kfm {GATE} --note 'Free to use.'"));
    assert_eq!((&shipped["shipped"], champion(&sandbox)), (&true.into(), "strong"));
    let card = sandbox.read(&shipped["champion"].as_str().unwrap().replace(".kfm", ".md"));
    assert!(String::from_utf8(card).unwrap().contains("Free to use."));
    sandbox.run("report shelf").success();
    assert!(String::from_utf8_lossy(&sandbox.read("shelf/report.html")).contains("SPRT: passed"));

    sandbox.run("ship --rollback --to shelf").success();
    assert_eq!(champion(&sandbox), "fair");
    assert!(sandbox.failure("ship --rollback --to shelf").contains("no earlier champion"));
}

#[test]
fn a_damaged_model_or_wrong_usage_leaves_no_trace() {
    let sandbox = with_models();
    sandbox.write("cut.kfm", &sandbox.read("fair.kfm")[..100]);
    assert!(sandbox.failure("ship cut.kfm --to shelf").contains("cut.kfm: the file is cut short"));
    let refusal = sandbox.run("ship cut.kfm --to shelf --json").code(1);
    refusal.stdout_eq("[..]\"shipped\":false[..]\n");
    assert!(sandbox.failure("ship fair.kfm --to shelf --game tictactoe").contains("for othello"));
    assert!(sandbox.failure("ship --rollback --to shelf").contains("no earlier champion"));
    assert!(sandbox.failure("match . random").contains("has no champion for othello"));
    for misuse in ["", "fair.kfm --rollback", "fair.kfm --depth a=2", "fair.kfm --sprt 5,0"] {
        sandbox.run(&format!("ship --to shelf {misuse}")).code(2);
    }
    assert!(!sandbox.path("shelf").exists());
}

#[test]
fn a_damaged_champion_can_be_rolled_back() {
    let sandbox = with_models();
    sandbox.run(&format!("ship weak.kfm {GATE}")).success();
    let shipped = sandbox.json(&format!("ship strong.kfm {GATE}"));
    sandbox.write(shipped["champion"].as_str().unwrap(), "");
    assert!(sandbox.failure(&format!("ship fair.kfm {GATE}")).contains("roll back"));
    sandbox.run("ship --rollback --to shelf").success();
    assert_eq!(champion(&sandbox), "weak");
}

#[test]
fn of_models_shipped_at_once_the_strongest_is_left() {
    let sandbox = with_models();
    let runs = ["strong.kfm", "fair.kfm", "weak.kfm"].map(|model| start(&sandbox, model));
    let [strong, ..] = runs.map(|mut run| run.wait().unwrap().success());
    assert_eq!((strong, champion(&sandbox)), (true, "strong"));
}

#[test]
fn a_ship_killed_at_any_point_leaves_a_working_champion() {
    let sandbox = with_models();
    let started = Instant::now();
    for model in ["weak.kfm", "strong.kfm"] {
        assert!(start(&sandbox, model).wait().unwrap().success());
    }
    let step: Duration = started.elapsed() / 24;
    for steps in 0..24 {
        if champion(&sandbox) == "strong" {
            sandbox.run("ship --rollback --to shelf").success();
        }
        assert_eq!(champion(&sandbox), "weak");
        let mut run = start(&sandbox, "strong.kfm");
        std::thread::sleep(step * steps);
        run.kill().and_then(|()| run.wait()).unwrap();
    }
    start(&sandbox, "strong.kfm").wait().unwrap();
    assert_eq!(champion(&sandbox), "strong");
}

#[test]
fn a_damaged_champion_still_gives_json() {
    let sandbox = Sandbox::new();
    let first = sandbox.json("ship default --game tictactoe --to models");
    sandbox.write(first["champion"].as_str().unwrap(), "KIFUMODL");
    let run = sandbox.run("ship default --game tictactoe --to models --json").code(1);
    let json: serde_json::Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    assert_eq!(json["shipped"], false);
    assert!(json["error"].as_str().unwrap().contains("the champion is unusable"), "{json}");
}
