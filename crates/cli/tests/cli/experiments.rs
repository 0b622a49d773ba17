//! `--set`, recipes that extend files, sweeps, tournaments that grow, and cards that remake a model.

use std::fs;

use serde_json::{Value, json};

use crate::support::Sandbox;

const SWEEP: &str = "sweep games.kfd --recipe edge --depth 1 --games 40 --out run";

fn with_games() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("selfplay --model classic --depth 1 --games 200 -o games.kfd").success();
    sandbox
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

fn complaint(sandbox: &Sandbox, arguments: &str, status: i32) -> String {
    String::from_utf8_lossy(&sandbox.run(arguments).code(status).get_output().stderr).into_owned()
}

#[test]
fn a_setting_changes_its_key_alone_however_it_is_typed() {
    let sandbox = Sandbox::new();
    for (recipe, setting, pointer, value) in [
        ("default", "optimiser.rate=0.5", "/optimiser/rate", json!(0.5)),
        ("default", "' Optimiser.Fine_Tuning = .5'", "/optimiser/fine-tuning", json!(0.5)),
        ("default", "optimiser.rate=2", "/optimiser/rate", json!(2.0)),
        ("default", "phases.parity=False", "/phases/parity", json!(false)),
        ("default", "comparison.loss=sigmoid", "/comparison/loss", json!("sigmoid")),
        ("default", "comparison.depths=2", "/comparison/depths", json!([2])),
        ("default", "comparison.depths=1,2", "/comparison/depths", json!([1, 2])),
        ("default", "phases.knots=", "/phases/knots", json!([])),
        ("default", "'features.terms=[moves, bias]'", "/features/terms", json!(["moves", "bias"])),
        ("default", "'teachers.players=[\"A, B\"]'", "/teachers/players", json!(["A, B"])),
        ("default", "teachers.weights.Club.pgn=2", "/teachers/weights", json!({ "Club.pgn": 2.0 })),
        ("small", "add-features.terms=bias", "/features/terms", json!(["move-counts", "bias"])),
        ("network", "network.width=128", "/network/width", json!(128)),
        (
            "kp --game shogi",
            "value.win-probability.scale=5",
            "/value/win-probability/scale",
            json!(5.0),
        ),
    ] {
        let mut expected = sandbox.json(&format!("recipe {recipe}"));
        *expected.pointer_mut(pointer).unwrap() = value;
        assert_eq!(
            sandbox.json(&format!("recipe {recipe} --set {setting}")),
            expected,
            "{setting}"
        );
    }
}

#[test]
fn a_bad_setting_is_named_with_its_cause() {
    let sandbox = Sandbox::new();
    for (setting, cause) in [
        ("optimiser.rat=1", "expected one of"),
        ("optimiser.rate=-1", "above 0"),
        ("optimiser.rate=fast", "fast"),
        ("optimiser.rate.x=1", "`rate` has no keys"),
        ("rate=1", "unknown field `rate`"),
        ("network.width=32", "--recipe network"),
        ("extends=edge", "--recipe"),
        (".=1", "no key"),
    ] {
        let said = complaint(&sandbox, &format!("recipe --set value.solve=2 --set {setting}"), 2);
        assert!(said.contains(&format!("--set {setting}: ")) && said.contains(cause), "{said}");
    }
    assert!(complaint(&sandbox, "recipe --set optimiser.rate", 2).contains("optimiser.rate=0.5"));
}

#[test]
fn a_recipe_extends_files_that_are_named_from_its_own_folder() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("a/b")).unwrap();
    sandbox.write("a/base.toml", "extends = 'edge'\n[optimiser]\nrate = 0.3\nepochs = 2");
    sandbox.write("a/b/base.toml", "extends = '../base.toml'\n[optimiser]\nepochs = 5");
    sandbox.write("a/b/own.toml", "extends = 'base.toml'\n[add-features]\nterms = ['bias']");
    let settings = "--set optimiser.rate=0.3 --set optimiser.epochs=5 --set features.terms=bias";
    assert_eq!(
        sandbox.json("recipe a/b/own.toml"),
        sandbox.json(&format!("recipe edge {settings}"))
    );

    for (base, fault) in [
        ("\n[optimiser]\nrat = 1", "base.toml, line 3: unknown field"),
        ("\nextends = 'b/own.toml'", "base.toml, line 2: `extends` leads back to b/own.toml"),
        ("extends = 'gone.toml'", "gone.toml is no file and no built-in recipe"),
    ] {
        sandbox.write("a/base.toml", base);
        let said = sandbox.failure("recipe a/b/own.toml");
        assert!(said.contains(fault), "{said}");
    }
}

#[test]
fn a_sweep_ranks_its_models_and_plays_its_winner_again_on_other_openings() {
    let sandbox = with_games();
    let grid = "--set optimiser.rate=1e-7,1,1e8 --set 'comparison.depths=[0],[0,1]'";
    let swept = sandbox.json(&format!("{SWEEP} {grid}"));
    let (runs, number) = (swept["runs"].as_array().unwrap(), |it: &Value| it.as_f64().unwrap());
    assert_eq!((runs.len(), swept["failed"].as_array().unwrap().len()), (4, 2));
    assert!(runs.is_sorted_by(|a, b| number(&a["elo"]) >= number(&b["elo"])));
    assert!(runs.iter().map(|run| number(&run["elo"])).sum::<f64>().abs() < 1e-6);
    assert!(runs.iter().all(|run| number(&run["elo_low"]) < number(&run["elo_high"])));
    assert_eq!(runs[0]["settings"]["optimiser.rate"], 1);
    assert_eq!(swept["rematch"]["players"][1]["name"], runs[1]["model"]);

    let depths = runs[0]["settings"]["comparison.depths"].to_string();
    let same = format!("--set optimiser.rate=1 --set comparison.depths={depths}");
    sandbox.run(&format!("train games.kfd --recipe edge {same} -o alone.kfm")).success();
    assert_eq!(sandbox.read(runs[0]["model"].as_str().unwrap()), sandbox.read("alone.kfm"));

    let [ranking, rematch] =
        ["run/ranking.jsonl", "run/rematch.jsonl"].map(|log| text(&sandbox, log));
    for line in rematch.lines().skip(1) {
        assert!(
            !ranking.contains(&serde_json::from_str::<Value>(line).unwrap()["opening"].to_string())
        );
    }
    let report = text(&sandbox, "run/report.html");
    assert!(report.contains("<h3>Ratings</h3>") && report.contains("<code>optimiser.rate</code>"));
    assert!(!report.contains("<code>optimiser.epochs</code>"));
    assert_eq!(report.matches(": it scores").count(), 1);
    sandbox.run("report run/ranking.jsonl -o ranking.html").success();
    assert!(text(&sandbox, "ranking.html").contains("<code>optimiser.rate</code>"));
}

#[test]
fn a_sweep_does_only_what_is_new_and_keeps_the_log_of_another() {
    let sandbox = with_games();
    let said = |rates: &str| {
        let run = sandbox.run(&format!("{SWEEP} --set optimiser.rate={rates} --json")).success();
        String::from_utf8_lossy(&run.get_output().stderr).into_owned()
    };
    assert_eq!(said("0.1,1").matches("training on").count(), 2);
    let grown = said("0.1,0.5,1");
    assert!(grown.matches("training on").count() == 1 && grown.contains("resuming after 40 games"));
    let ranking = sandbox.read("run/ranking.jsonl");
    assert!(!said("0.1,0.5").contains("training on"));
    assert_eq!(sandbox.read("run/ranking.jsonl.~1~"), ranking);
}

#[test]
fn a_slip_in_a_sweep_is_refused_before_any_training() {
    let sandbox = with_games();
    for (grid, cause) in [
        ("optimiser.rate=1", "2 to 50 combinations, not 1"),
        ("optimiser.rate=1,1.0", "the same recipe"),
        ("optimiser.rate=1,2 --set optimiser.rate=3", "the same recipe"),
        ("optimiser.rate=1,2,-3", "--set optimiser.rate=-3"),
        ("optimiser.rate=1,2 --set value.solve=", "value.solve has no value"),
        ("optimiser.rate=1,2 --depth a=3", "the same limits"),
    ] {
        let said = complaint(&sandbox, &format!("{SWEEP} --set {grid}"), 2);
        assert!(said.contains(cause) && !sandbox.path("run").exists(), "{said}");
    }
}

#[test]
fn a_new_player_in_a_tournament_plays_only_its_own_games() {
    let sandbox = Sandbox::new();
    let play = |players: &str| format!("match {players} --depth 1 --games 20 --log all.jsonl");
    let first = sandbox.json(&play("squares classic"));
    let grown = sandbox.json(&play("classic random squares"));
    let (old, kept) = (first["score"].as_f64().unwrap(), &grown["pairings"][1]);
    assert_eq!((&grown["games"], &kept["between"]), (&json!(60), &json!([0, 2])));
    assert!((kept["score"].as_f64().unwrap() - (1.0 - old)).abs() < 1e-9);
    assert_eq!(kept["margin"]["mean"].as_f64(), first["margin"]["mean"].as_f64().map(|mean| -mean));
    let moves = |place: usize| grown["players"][place]["moves"].as_u64().unwrap();
    assert!(moves(0) + moves(2) < moves(1) * 3 / 2, "the old ones met only the new one");

    let log = sandbox.read("all.jsonl");
    sandbox.run(&play("classic squares")).code(1);
    sandbox.run(&format!("{} --seed 1", play("classic random squares default"))).code(1);
    assert_eq!(sandbox.read("all.jsonl"), log);
}

#[test]
fn a_models_checksum_does_not_depend_on_the_names_of_its_inputs() {
    let sandbox = with_games();
    sandbox.run("convert games.kfd --to ggf -o one/").success();
    sandbox.run("train one --recipe edge -o one.kfm").success();
    fs::rename(sandbox.path("one"), sandbox.path("two")).unwrap();
    sandbox.run("train two --recipe edge -o two.kfm").success();
    assert_eq!(sandbox.read("one.kfm"), sandbox.read("two.kfm"));
}

#[test]
#[cfg(unix)]
fn the_command_on_a_card_makes_the_same_model_again() {
    let sandbox = with_games();
    let odd = "it's $(touch x) `touch x`.kfd";
    fs::copy(sandbox.path("games.kfd"), sandbox.path(odd)).unwrap();
    let name = r#"name = "\nEND\ntouch x\n```\n""#;
    sandbox.write(
        "own.toml",
        format!("[features]\nterms = []\n[[features.patterns]]\n{name}\nsquares = 'a1 b1'"),
    );
    sandbox.run("train games.kfd --recipe own.toml -o first.kfm").success();
    let inputs = format!("{} games.kfd --init first.kfm", shlex::try_quote(odd).unwrap());
    let flags = "--recipe own.toml --set optimiser.rate=0.3 --seed 7 --plies 4-50";
    sandbox.run(&format!("train {inputs} {flags} -o my.kfm")).success();

    let champion = sandbox.json("ship my.kfm --to models")["champion"].as_str().unwrap().to_owned();
    let card = text(&sandbox, &champion.replace(".kfm", ".md"));
    let hash = kifuforge::stages::store::Digest::of(&sandbox.read("games.kfd"));
    assert!(
        card.contains(&format!("{hash}  games.kfd")) && card.contains(env!("CARGO_PKG_VERSION"))
    );
    let command = card.split("````sh\n").nth(1).unwrap().split("````").next().unwrap();
    let script = format!("kifuforge() {{ \"$0\" \"$@\"; }}\n{command}");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_kifuforge")]).current_dir(sandbox.path("."));
    assert!(shell.output().unwrap().status.success() && !sandbox.path("x").exists());
    assert_eq!(sandbox.read(champion.rsplit('/').next().unwrap()), sandbox.read("my.kfm"));
}

#[test]
fn tables_of_positions_gain_a_game_and_a_ply_on_request_and_are_still_read() {
    let (sandbox, games) = (Sandbox::new(), "f5d6c5f4e3f6g5e6e7\nf5f6\n");
    for command in
        ["score default -", "convert - --to positions", "convert - --to positions --results"]
    {
        let plain = sandbox.printed(command, games);
        let numbered = sandbox.printed(&format!("{command} --numbered"), games);
        let added = plain.lines().zip(numbered.lines()).map(|(old, new)| new.strip_prefix(old));
        let added = Vec::from_iter(added.flatten());
        assert_eq!(
            [added[0], added[1], added[9], added[11]],
            [",game,ply", ",1,0", ",1,8", ",2,1"]
        );
        if command.starts_with("convert") {
            for table in [&numbered, numbered.split_once('\n').unwrap().1] {
                assert_eq!(sandbox.printed(command, table), plain);
            }
        }
    }
}
