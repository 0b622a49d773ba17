//! The training data of shogi engines, in every command that takes positions.

use crate::support::Sandbox;

const FLOODGATE: &str = "PI\n+\n+7776FU\n'** 30 -3334FU\n-3334FU\n'** 50\n+8822UM\n'** -120\n\
                         -3122GI\n'** -140\n+0045KA\n'** 100000\n%TORYO\n";

/// A sandbox with the game of floodgate as `data.bin`, which is PackedSfenValue.
fn with_data() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.csa", FLOODGATE);
    sandbox.run("convert game.csa --to psv -o data.bin").success().stderr_eq("");
    sandbox
}

#[test]
fn scores_and_results_of_floodgate_reach_every_format_that_holds_them() {
    let sandbox = with_data();
    let table = sandbox.printed("convert game.csa --to positions --results", "");
    let ends = Vec::from_iter(table.lines().map(|row| row.splitn(3, ',').last().unwrap()));
    let rows = ["7g7f,0.3,win,", "3c3d,-0.5,loss,", "8h2b+,-1.2,win,", "3a2b,1.4,loss,"];
    assert_eq!((&ends[1..5], ends[5]), (&rows[..], "B*4e,300,win,"));

    sandbox.run("ingest game.csa -o game.kfd").success();
    sandbox.run("convert game.kfd --to csa -o again.csa").success();
    sandbox.run("convert data.bin --to hcpe -o hcpe.bin").success();
    sandbox.run("ingest data.bin -o data.kfd").success();
    for input in ["again.csa", "data.bin", "hcpe.bin", "data.kfd"] {
        let again = sandbox.printed(&format!("convert {input} --to positions --results"), "");
        assert_eq!(again, table, "{input}");
    }
    sandbox.run("convert data.kfd --to psv -o again.bin").success();
    assert_eq!(sandbox.read("again.bin"), sandbox.read("data.bin"));
    sandbox.run("convert data.bin --to csa --results").code(2);
}

#[test]
fn the_random_moves_of_self_play_do_not_become_even_positions() {
    let sandbox = Sandbox::new();
    let played = "selfplay --game shogi --depth 1 --games 2 --random 6-6 --explore 0 -o games.kfd";
    sandbox.run(played).success();
    let run = sandbox.run("convert games.kfd --to psv -o games.bin").success();
    let said = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
    assert!(said.contains("random moves are left out") && !said.contains("score 0"), "{said}");
    let all = sandbox.json("inspect games.kfd")["positions"].as_u64().unwrap();
    assert_eq!(sandbox.read("games.bin").len() as u64, 40 * (all - 2 * 6));
}

#[test]
fn a_recipe_of_values_warns_of_games_that_have_none() {
    let sandbox = with_data();
    let bare = ["2g2f 8c8d", "5g5f 5c5d", "9g9f 9c9d"];
    sandbox
        .write("bare.usi", bare.map(|moves| format!("position startpos moves {moves}\n")).concat());
    let warned = |inputs: &str| {
        let run = sandbox.run(&format!("train {inputs} --recipe kp -o my.kfm")).success();
        String::from_utf8_lossy(&run.get_output().stderr).contains("75% of the games have neither")
    };
    assert!(warned("game.csa bare.usi") && !warned("game.csa"));
}

#[test]
fn every_command_finds_the_game_by_the_content_even_in_a_pipe() {
    let sandbox = with_data();
    sandbox.write("many.bin", sandbox.read("data.bin").repeat(20));
    let overview = sandbox.json("inspect many.bin");
    assert_eq!((&overview["game"], &overview["positions"]), (&"shogi".into(), &100.into()));
    assert_eq!(sandbox.json("ingest many.bin --plies 1-2 -o part.kfd")["positions"], 40);
    assert_eq!(sandbox.json("label data.bin --depth 1 -o labelled.kfd")["positions"], 5);
    assert_eq!(sandbox.json("eval default data.bin")["positions"], 5);
    assert_eq!(sandbox.json("score default many.bin")["positions"], 100);
    let piped = sandbox.feed("convert - --to psv", sandbox.read("many.bin")).success();
    assert_eq!(piped.get_output().stdout, sandbox.read("many.bin"));
}

#[test]
fn hcpe3_is_positions_to_a_dataset_and_games_to_a_format_of_games() {
    let sandbox = with_data();
    sandbox.run("convert data.bin --to hcpe -o data.hcpe").success();
    let hcpe = sandbox.read("data.hcpe");
    let mut game = [&hcpe[..32], &[5, 0, 1, 0]].concat();
    hcpe.chunks(38).for_each(|own| game.extend([&own[34..36], &own[32..34], &[0, 0]].concat()));
    sandbox.write("games.hcpe3", game.repeat(2));

    let ingested = sandbox.json("ingest games.hcpe3 -o games.kfd");
    assert_eq!([&ingested["games"], &ingested["scored_positions"]], [0, 10]);
    let line = "position startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e resign\n";
    assert_eq!(sandbox.printed("convert games.hcpe3 --to usi", ""), line.repeat(2));
    sandbox.run("convert games.kfd --to psv -o games.bin").success();
    assert_eq!(sandbox.read("games.bin"), sandbox.read("data.bin").repeat(2));
}

#[test]
fn a_cut_file_a_foreign_one_and_a_network_are_each_named() {
    let sandbox = with_data();
    sandbox.write("cut.bin", &sandbox.read("data.bin")[..150]);
    let cut = sandbox.failure("ingest cut.bin --strict -o cut.kfd");
    assert!(cut.contains("cut.bin, record 4: the file is cut short here"), "{cut}");

    sandbox.write("other.bin", Vec::from_iter((0..4000_u32).map(|n| (n * n / 7) as u8)));
    let other = sandbox.failure("ingest other.bin --game shogi -o other.kfd");
    assert!(other.contains("unknown format") && other.contains("PackedSfenValue"), "{other}");

    sandbox.write("nn.bin", [&0x7af3_2f16_u32.to_le_bytes()[..], &[0; 100]].concat());
    let piped = sandbox.feed("inspect -", sandbox.read("nn.bin")).code(1);
    let piped = String::from_utf8_lossy(&piped.get_output().stderr).into_owned();
    for said in [sandbox.failure("train nn.bin -o model.kfm"), piped] {
        assert!(said.contains("a network for YaneuraOu") && said.contains("import"), "{said}");
    }
}
