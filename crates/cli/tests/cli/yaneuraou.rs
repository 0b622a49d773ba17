//! Shogi's networks, to and from YaneuraOu's `nn.bin`.

use std::process::Command;

use crate::support::Sandbox;

/// It has `games.kfd`, and a model of `recipe` as `my.kfm` and as `eval/nn.bin`.
fn with_network(recipe: &str, games: u32) -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("eval")).unwrap();
    let games = format!("selfplay --game shogi --depth 1 --games {games} -o games.kfd");
    sandbox.run(&games).success();
    sandbox.write("my.toml", recipe);
    sandbox.run("train games.kfd --recipe my.toml -o my.kfm").success();
    sandbox.run("export my.kfm --to yaneuraou -o eval/nn.bin").success();
    sandbox
}

fn scores(sandbox: &Sandbox, model: &str) -> Vec<(String, i32)> {
    let row =
        |line: &str| line.split_once(',').map(|(sfen, it)| (sfen.into(), it.parse().unwrap()));
    sandbox.printed(&format!("score {model} games.kfd"), "").lines().skip(1).flat_map(row).collect()
}

#[test]
fn a_kp_network_has_the_usual_header_and_comes_back_unchanged() {
    let sandbox = with_network("extends = 'kp'\n[optimiser]\nepochs = 5", 4);
    let file = sandbox.read("eval/nn.bin");
    let word = |at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap());
    let (transformer, layers) = (12 + word(8) as usize, 16 + word(8) as usize + 1711 * 512);
    assert_eq!(
        [0, 4, transformer, layers].map(word),
        [0x7AF32F16, 0x5C6464A9, 0x3F5715FF, 0x63337156]
    );
    assert_eq!(file.len(), 893_917);

    sandbox.run("import eval -o imported.kfm").success();
    sandbox.run("export imported.kfm --to yaneuraou -o again.bin").success();
    assert!(sandbox.read("again.bin") == file);
    let own = scores(&sandbox, "my.kfm");
    assert!(own.iter().any(|(_, points)| *points != own[0].1));
    // An nn.bin and its folder are models as they are.
    for other in ["imported.kfm", "eval/nn.bin", "eval"] {
        assert_eq!(scores(&sandbox, other), own, "{other}");
    }

    // At a rate too low to move a weight, fine-tuning gives the same network.
    sandbox.write("still.toml", "extends = 'selfplay'\n[optimiser]\nrate = 1e-9");
    sandbox.run("train games.kfd --recipe still.toml --init imported.kfm -o tuned.kfm").success();
    sandbox.run("export tuned.kfm --to yaneuraou -o tuned.bin").success();
    assert!(sandbox.read("tuned.bin") == file);

    let said = |recipe: &str| {
        let command = format!("train games.kfd --recipe {recipe} --init imported.kfm -o tuned.kfm");
        String::from_utf8_lossy(&sandbox.run(&command).success().get_output().stderr).into_owned()
    };
    assert!(!said("kp").contains("keeps its network"));
    assert!(said("halfkp").contains("in place of the recipe's (half-kp → 256 × 2"));
}

#[test]
fn another_shape_and_another_fv_scale_come_back_too() {
    let sandbox = with_network("extends = 'halfkp'\n[network]\nwidth = 32\nhead = [8, 16]", 2);
    sandbox.run("import eval/nn.bin --fv-scale 32 -o half.kfm").success();
    let halved = scores(&sandbox, "my.kfm").into_iter().map(|(sfen, points)| (sfen, points / 2));
    assert_eq!(scores(&sandbox, "half.kfm"), Vec::from_iter(halved));

    let run = sandbox.run("export half.kfm --to yaneuraou -o again.bin").success();
    let advice = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
    assert!(advice.contains("32 × 2 → 8 → 16 → 1, with the option FV_SCALE at 32"), "{advice}");
    assert!(sandbox.read("again.bin") == sandbox.read("eval/nn.bin"));
}

#[test]
fn what_yaneuraou_cannot_use_or_did_not_write_is_refused() {
    let sandbox = with_network("extends = 'kp'", 2);
    let mut file = sandbox.read("eval/nn.bin");
    let refusal = |bytes: &[u8]| {
        sandbox.write("bad.bin", bytes);
        sandbox.failure("import bad.bin -o bad.kfm")
    };
    assert!(refusal(&file[..100]).contains("bad.bin: this nn.bin is cut off within its header"));
    assert!(refusal(&file[..500_000]).contains("K+P and 256 × 2 → 32 → 32 → 1 has 893,740"));
    assert!(refusal(&file[4..]).contains("or an nn.bin of YaneuraOu"));
    file[4] ^= 1;
    assert!(refusal(&file[..500_000]).contains("an architecture that cannot be read"));
    sandbox.write("odd-hash.bin", file);
    assert_eq!(scores(&sandbox, "odd-hash.bin"), scores(&sandbox, "my.kfm"));

    assert!(sandbox.failure("export default --to yaneuraou -o nn.bin").contains("only shogi"));
    sandbox.run("train games.kfd -o linear.kfm").success();
    assert!(sandbox.failure("export linear.kfm --to yaneuraou -o nn.bin").contains("--recipe kp"));
    sandbox.run("train games.kfd --recipe kp --init linear.kfm -o both.kfm").success();
    assert!(sandbox.failure("export both.kfm --to yaneuraou -o nn.bin").contains("linear model"));
}

/// Holds the scores of the network in `folder` to those of the YaneuraOu that `variable` names.
fn agrees(sandbox: &Sandbox, variable: &str, folder: &str) {
    let ours = &scores(sandbox, folder)[..10_000];
    let mut commands = format!(
        "usi\nsetoption name EvalDir value {}\nsetoption name BookFile value no_book\n\
         setoption name Threads value 1\nsetoption name USI_Hash value 16\nisready\n",
        sandbox.path(folder).display()
    );
    commands.extend(ours.iter().map(|(sfen, _)| format!("position sfen {sfen} 1\ne\n")));
    let mut engine = Command::new(std::env::var_os(variable).expect("it names YaneuraOu"));
    engine.current_dir(sandbox.path(""));
    let run = snapbox::cmd::Command::from_std(engine).stdin(commands + "quit\n").assert();
    let answers = String::from_utf8_lossy(&run.get_output().stdout).into_owned();
    assert!(!answers.to_lowercase().contains("warning"), "{}", &answers[..2000]);
    let theirs = answers.lines().filter_map(|line| line.strip_prefix("eval = ")?.parse().ok());
    assert!(ours.iter().any(|(_, points)| points.abs() > 300));
    assert_eq!(Vec::<i32>::from_iter(theirs), Vec::from_iter(ours.iter().map(|it| it.1)));
}

#[test]
#[ignore = "needs the binary that KIFUFORGE_YANEURAOU_KP names"]
fn yaneuraou_scores_10000_positions_alike_with_our_kp_network() {
    agrees(&with_network("extends = 'kp'", 150), "KIFUFORGE_YANEURAOU_KP", "eval");
}

#[test]
#[ignore = "needs the binary that KIFUFORGE_YANEURAOU_HALFKP names"]
fn yaneuraou_scores_10000_positions_alike_with_our_halfkp_network() {
    agrees(&with_network("extends = 'halfkp'", 150), "KIFUFORGE_YANEURAOU_HALFKP", "eval");
}

#[test]
#[ignore = "needs KIFUFORGE_YANEURAOU_KP, and the K-P network that KIFUFORGE_NN_BIN names"]
fn yaneuraou_scores_10000_positions_alike_with_anothers_network() {
    let sandbox = with_network("extends = 'kp'", 150);
    let network = std::env::var_os("KIFUFORGE_NN_BIN").expect("KIFUFORGE_NN_BIN names a network");
    std::fs::copy(network, sandbox.path("eval/nn.bin")).unwrap();
    agrees(&sandbox, "KIFUFORGE_YANEURAOU_KP", "eval");
}
