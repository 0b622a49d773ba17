//! The pages as files. `scripts/tests/test_pages.py` drives them in a browser.

use serde_json::json;

use crate::support::Sandbox;

/// A draw until White's b1, which allows a fork.
const TICTACTOE: &str = "b2 a1 c3 b1 c1 a3 c2\n";

fn text_of(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

fn with_demo() -> Sandbox {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.json("demo --game tictactoe --out demo")["report"],
        json!(std::path::Path::new("demo").join("report.html"))
    );
    sandbox
}

#[test]
fn a_report_is_made_again_with_the_same_bytes_and_compares_runs() {
    let sandbox = with_demo();
    sandbox.run("report demo -o again.html").success();
    assert_eq!(sandbox.read("again.html"), sandbox.read("demo/report.html"));

    sandbox.write("short.toml", "[optimiser]\nepochs = 2\n");
    let said = sandbox.json("train demo/train.kfd --recipe short.toml -o 'a&b.kfm'");
    assert_eq!(said["report"], "a&b.html");
    sandbox.run("match 'a&b.kfm' random --games 10 --log m.jsonl").success();
    sandbox.run("report demo 'a&b.kfm' m.jsonl").success();
    let page = text_of(&sandbox, "report.html");
    for part in [
        "Inside demo",
        "Inside a&amp;b.kfm",
        "against random",
        "against minimax",
        "<g class=\"series-1",
    ] {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn a_report_takes_no_files_of_another_model_or_game() {
    let sandbox = with_demo();
    sandbox.write("demo/model.kfm", another_model(&sandbox));
    let run = sandbox.run("report demo").success();
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("is of another model"));
    let page = text_of(&sandbox, "demo/report.html");
    assert!(!page.contains("Learning curves") && !page.contains("against minimax"));

    let refusal = sandbox.failure("report demo/model.match.jsonl --game othello");
    assert!(refusal.contains("for tictactoe, not for othello"), "{refusal}");
    sandbox.write("demo/model.metrics.json", "{");
    assert!(sandbox.failure("report demo").contains("model.metrics.json"));
    sandbox.run("report demo -o demo/model.kfm").code(2);
    sandbox.run("report default -o demo/train.kfd").code(2);
}

#[test]
fn a_match_is_credited_to_the_model_that_played_it_whatever_the_files_are_called() {
    let sandbox = with_demo();
    sandbox.write("my.kfm", sandbox.read("demo/model.kfm"));
    sandbox.run("match my.kfm random --games 10 --log m.jsonl").success();
    sandbox.write("my.kfm", another_model(&sandbox));

    sandbox.run("report my.kfm m.jsonl -o new.html").success();
    let page = text_of(&sandbox, "new.html");
    assert!(page.contains("then named my.kfm) against random"));
    assert!(!page.contains("my.kfm against"));
    sandbox.run("report my.kfm demo m.jsonl -o both.html").success();
    assert!(text_of(&sandbox, "both.html").contains("demo against random"));
}

#[test]
fn a_value_error_is_shown_only_for_a_model_that_was_fitted_to_values() {
    let sandbox = with_demo();
    let has_error = |page| {
        let page = text_of(&sandbox, page);
        ["error in wins", "Error of the score"].map(|words| page.contains(words))
    };
    assert_eq!(has_error("demo/report.html"), [true, true]);
    sandbox.write("moves.toml", "[value]\nweight = 0\n[optimiser]\nepochs = 1\n");
    sandbox.run("train demo/train.kfd --recipe moves.toml -o moves.kfm").success();
    assert_eq!(has_error("moves.html"), [false, false]);
}

#[test]
fn a_page_is_not_written_under_the_extension_of_another_format() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", TICTACTOE);
    for command in ["review game.txt --game tictactoe", "report default --game tictactoe"] {
        let run = sandbox.run(&format!("{command} -o game.sgf")).code(2);
        let said = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(said.contains("hint: write to game.html"), "{said}");
        assert!(!sandbox.path("game.sgf").exists());
    }
    sandbox.run("review game.txt --game tictactoe -o GAME.HTM").success();
    sandbox.run("review game.txt --game tictactoe -o page").success();
}

#[test]
#[ignore = "needs KIFUFORGE_DATA"]
fn data_no_move_of_a_published_mate_is_a_mistake() {
    let sandbox = Sandbox::new();
    let data = std::path::PathBuf::from(std::env::var_os("KIFUFORGE_DATA").unwrap());
    for name in ["skc__everyday_20211107", "skc__everyday_20220604", "jkf__taichitsume"] {
        let file = data.join(format!("shogi/samples/kif/{name}.kif"));
        sandbox.write("mate.kif", std::fs::read(file).unwrap());
        for depth in [6, 8, 10] {
            let said = sandbox.json(&format!("review mate.kif --depth {depth} -o mate.html"));
            assert_eq!(said["mistakes"], json!({ "black": [], "white": [] }), "{name} at {depth}");
        }
    }
}

/// A model that is not the demo's own.
fn another_model(sandbox: &Sandbox) -> Vec<u8> {
    sandbox.write("once.toml", "[optimiser]\nepochs = 1\n");
    sandbox.run("train demo/train.kfd --recipe once.toml -o other.kfm").success();
    sandbox.read("other.kfm")
}

#[test]
fn a_metrics_file_of_version_1_is_read_and_a_newer_one_is_refused() {
    let (sandbox, golden) = (Sandbox::new(), include_str!("../fixtures/metrics-v1.json"));
    let load = |text: &str| {
        sandbox.write("metrics.json", text);
        kifuforge::stages::learn::Metrics::load(&sandbox.path("metrics.json"))
    };
    let (metrics, _) = load(golden).unwrap();
    assert!(!metrics.points.is_empty() && !metrics.coverage.is_empty());
    assert!(!metrics.disagreements.is_empty());
    assert!(load(&golden.replace(r#""version":1"#, r#""version":2"#)).is_err());
}

#[test]
fn a_review_finds_just_the_moves_that_change_the_result() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", TICTACTOE);
    let said = sandbox.json("review game.txt --game tictactoe -o game.html");
    assert_eq!(said, json!({ "moves": 7, "mistakes": { "black": [], "white": [4] } }));
}

#[test]
fn a_review_counts_no_pass_and_keeps_markup_in_names_as_text() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "games.pgn",
        "[Black \"x\"]\n\nf5 d6 *\n\n[Black \"</script>\"]\n\nd3 c3 b3 b2 f5 a3 a1 c1 e3 *\n",
    );
    assert_eq!(sandbox.json("review games.pgn --number 2 --depth 2 -o game.html")["moves"], 9);
    let page = text_of(&sandbox, "game.html");
    assert!(page.contains("Black must pass") && page.contains("<h1>&lt;/script&gt;"));
    assert_eq!(page.matches("</script>").count(), 1);

    assert!(sandbox.failure("review games.pgn --number 3 -o game.html").contains("no game 3"));
    sandbox.run("review games.pgn --model classic -o game.html").code(2);
    sandbox.run("review games.pgn -o games.pgn").code(2);
}
