//! Outside engines as players, and Ctrl-C. Both need a shell.
#![cfg(unix)]

use std::process::{Command, Stdio};

use kifuforge::stages::arena::MatchLog;

use crate::support::Sandbox;

/// An NBoard engine in `engine/` that notes what it is told, and runs `on_go` for each move.
fn with_engine(on_go: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("engine")).unwrap();
    let script = format!(
        "while read -r word rest; do echo \"$word $rest\" >> heard\n\
         case $word in ping) echo pong $rest;; go) {on_go};; esac; done"
    );
    sandbox.write("engine/mock.sh", script);
    sandbox
}

const CONTEST: &str = "match classic 'nboard:sh mock.sh' --folder b=engine --depth 1 --games 4";

#[test]
fn a_faulty_engine_forfeits_each_game_and_is_counted_apart() {
    for (on_go, cause) in [("exit 3", "crash"), ("echo === d4", "illegal_move"), (":", "hang")] {
        let flags = if cause == "hang" { "--move-timeout 0.1" } else { "" };
        let result = with_engine(on_go).json(&format!("{CONTEST} {flags}"));
        assert_eq!(
            ["games", "forfeits", "score"].map(|key| result[key].as_f64().unwrap()),
            [4.0, 4.0, 1.0]
        );
        let forfeits = &result["forfeits_by_cause"][0];
        assert!(forfeits["player"] == 1 && forfeits["cause"] == cause, "{forfeits}");
    }
}

#[test]
fn an_engine_gets_its_own_folder_options_and_depth() {
    let sandbox = with_engine("exit");
    sandbox.run(&format!("{CONTEST} --option 'b=set contempt 7' --depth b=5")).success();
    let heard = String::from_utf8(sandbox.read("engine/heard")).unwrap();
    assert!(heard.contains("set contempt 7") && heard.contains("set depth 5"), "{heard}");
}

#[test]
fn an_engine_that_never_starts_is_an_error_with_its_last_words() {
    let sandbox = with_engine("");
    sandbox.write("engine/mock.sh", "echo no weights found >&2");
    sandbox.write("game.txt", "f5d6c3");
    for command in [CONTEST, "eval 'nboard:sh mock.sh' game.txt --folder engine"] {
        assert!(sandbox.failure(command).contains("no weights found"));
    }
}

#[test]
fn ctrl_c_prints_the_result_so_far_and_keeps_the_log() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("match classic random --games 100000 --log log --json");
    let run = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let logged = || MatchLog::load(&sandbox.path("log")).map_or(0, |log| log.games());
    while logged() == 0 {
        std::thread::yield_now();
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", run.id())]).status().unwrap();
    let output = run.wait_with_output().unwrap();
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(result["complete"] == false && result["games"] == logged());
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn our_own_engine_measures_the_same_from_outside() {
    let sandbox = Sandbox::new();
    let program = shlex::try_quote(env!("CARGO_BIN_EXE_kifuforge")).unwrap();
    for protocol in ["nboard", "gtp"] {
        let engine = format!("{protocol}:{program} engine --model classic --depth 2 --solve 0");
        let engine = shlex::try_quote(&engine).unwrap();
        let contest =
            format!("match classic {engine} --depth 2 --solve 0 --games 6 --save {protocol}.kfd");
        assert_eq!(sandbox.json(&contest)["pairs"], serde_json::json!([0, 0, 3, 0, 0]));
        assert_eq!(sandbox.json(&format!("eval {engine} {protocol}.kfd --depth 2"))["top1"], 1.0);
    }
}

#[test]
#[ignore = "needs /usr/games/gtp-rhino"]
fn peer_gtp_rhino_plays_a_match_without_forfeits() {
    let result =
        Sandbox::new().json("match random 'gtp:/usr/games/gtp-rhino -b 0 -l 2' --games 20");
    assert!(result["forfeits"] == 0 && result["score"].as_f64().unwrap() < 0.2, "{result}");
}
