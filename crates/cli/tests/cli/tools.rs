use crate::support::Sandbox;

#[test]
fn perft_prints_the_count_for_any_game() {
    let sandbox = Sandbox::new();
    sandbox.run("perft 6").success().stdout_eq("8200\n");
    assert_eq!(sandbox.json("perft 9 --game tictactoe")["nodes"], 255_168);
}

#[test]
fn perft_refuses_an_impossible_board_with_the_reason() {
    let refusal = Sandbox::new().failure(&format!("perft 1 --position {}X", "-".repeat(64)));
    assert!(refusal.contains("impossible board: d4 is empty"), "{refusal}");
}

#[test]
fn wrong_usage_exits_with_2() {
    Sandbox::new().run("perft").code(2);
    Sandbox::new().run("perft 1 --threads 0").code(2);
}

/// A change that is meant to alter the search, the solver or the default model updates this count.
#[test]
fn the_benchmark_visits_the_same_nodes_everywhere() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("bench")["nodes"], 17_718_655);

    sandbox.write("line.txt", "f5d6c3d3c4f4f6f3e6e7\n");
    let search = |portable| {
        let mut command = sandbox.command("bench --positions line.txt --json");
        let printed = command.env("KIFUFORGE_PORTABLE", portable).output().unwrap().stdout;
        serde_json::from_slice::<serde_json::Value>(&printed).unwrap()["nodes"].as_u64().unwrap()
    };
    assert_eq!(search("1"), search("0"));
}

/// The arguments of each command under the heading `Example`, without a shell's pipes.
fn examples(help: &str) -> Vec<&str> {
    let lines = help.lines().skip_while(|line| !line.starts_with("Example")).skip(1);
    let commands = lines.map_while(|line| line.split_once("kifuforge "));
    commands.filter_map(|(_, arguments)| arguments.split(['>', '|']).next()).collect()
}

#[test]
fn every_command_has_examples_that_parse_and_is_completed() {
    let sandbox = Sandbox::new();
    let printed = |arguments: &str| sandbox.printed(arguments, "");
    let (help, completions) = (printed("--help"), printed("completions fish"));
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names: Vec<_> = names.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(names.len() > 20, "{help}");
    for name in names.into_iter().filter(|&name| name != "help") {
        let help = printed(&format!("{name} --help"));
        let examples = examples(&help);
        assert!(examples.iter().any(|example| example.starts_with(name)), "{help}");
        for example in examples {
            // The parser stops at the first word that it does not know, and otherwise at --help.
            sandbox.run(&format!("{example} --help")).success();
        }
        assert!(completions.contains(&format!("-a \"{name}\"")), "{name}");
    }
}
