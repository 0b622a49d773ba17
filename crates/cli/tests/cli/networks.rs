use std::sync::LazyLock;

use crate::learning::with_games;
use crate::support::Sandbox;

const SMALL: &str = r#"
[network]
width = 32
inputs = [
    { name = "edge", kind = "discs", squares = "a1 b1 c1 d1 e1 f1 g1 h1" },
    { name = "near", kind = "discs", squares = "a1 b2 c2 c3 d3" },
    { kind = "quadrant" },
]
[comparison]
depths = [0]
[selectivity]
depth = 3
games = 4
"#;

/// The files of one training, which the tests share.
static TRAINED: LazyLock<[(&str, Vec<u8>); 4]> = LazyLock::new(|| {
    let sandbox = with_games();
    sandbox.write("small.toml", SMALL);
    sandbox.run("train games.kfd --recipe small.toml -o net.kfm").success();
    ["games.kfd", "small.toml", "net.kfm", "net.html"].map(|name| (name, sandbox.read(name)))
});

fn with_network() -> Sandbox {
    let sandbox = Sandbox::new();
    TRAINED.iter().for_each(|(name, bytes)| sandbox.write(name, bytes));
    sandbox
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8_lossy(&sandbox.read(name)).into_owned()
}

#[test]
fn a_network_plays_teaches_and_ships() {
    let sandbox = with_network();
    let number = |command: &str, key: &str| sandbox.json(command)[key].as_f64().unwrap();
    assert!(number("match net.kfm random --depth 2 --games 40", "score") > 0.8);
    assert!(number("eval net.kfm games.kfd --depth 1", "top1") > 0.35);
    let replies = sandbox.printed("engine --protocol nboard --model net.kfm", "set depth 2\ngo\n");
    assert!(replies.contains("=== "), "{replies}");

    assert_eq!(number("selfplay --model net.kfm --depth 1 --games 20 -o own.kfd", "games"), 20.0);
    assert_eq!(number("label own.kfd --model net.kfm --depth 2 -o again.kfd", "games"), 20.0);
    sandbox.run("train again.kfd --init net.kfm --recipe small.toml -o tuned.kfm").success();
    assert_ne!(
        sandbox.json("inspect tuned.kfm")["digest"],
        sandbox.json("inspect net.kfm")["digest"]
    );

    assert_eq!(sandbox.json("ship net.kfm --to champions")["shipped"], true);
    let name = text(&sandbox, "champions/othello/champion");
    let card = text(&sandbox, &format!("champions/othello/{}", name.trim().replace("kfm", "md")));
    assert!(card.contains("with a network of 7892 rows → 32 → 16 → 1, with 9 heads."), "{card}");
}

#[test]
fn a_network_is_shown_and_exported() {
    let sandbox = with_network();
    let network = &sandbox.json("inspect net.kfm")["network"];
    assert_eq!((&network["width"], &network["tables"][1]["entries"]), (&32.into(), &243.into()));
    assert!(text(&sandbox, "net.html").contains("The best and the worst entries of edge"));

    sandbox.feed("review - --model net.kfm --depth 2 -o game.html", "f5d6c3d3c4").success();
    let review = text(&sandbox, "game.html");
    assert!(review.contains("<span>quadrant</span>") && review.contains("do not add up"));

    sandbox.run("export net.kfm --to npz -o net.npz").success();
    assert!(text(&sandbox, "net.npz").contains("network/rows/near.npy"));
    assert!(sandbox.failure("export net.kfm --to edax -o eval.dat").contains("has a network"));
}

#[test]
fn the_portable_code_trains_and_scores_a_network_alike() {
    let sandbox = with_network();
    let portable = |arguments: &str| {
        let output = sandbox.command(arguments).env("KIFUFORGE_PORTABLE", "1").output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    portable("train games.kfd --recipe small.toml -o portable.kfm");
    assert!(sandbox.read("portable.kfm") == sandbox.read("net.kfm"));
    assert!(portable("score net.kfm games.kfd") == sandbox.printed("score net.kfm games.kfd", ""));
}

#[test]
fn a_network_that_has_learned_nothing_gets_a_warning() {
    let sandbox = with_games();
    let warns = |recipe: &str| {
        sandbox.write("mine.toml", recipe);
        let run = sandbox.run("train games.kfd --recipe mine.toml -o net.kfm").success();
        String::from_utf8_lossy(&run.get_output().stderr).contains("has learned nothing")
    };
    assert!(!warns(SMALL) && warns(&SMALL.replace("width", "row-rate = 0.0\nwidth")));
    assert!(sandbox.failure("recipe net.kfm").contains("is a model, not a recipe"));
}

#[test]
fn a_network_grows_from_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("small.toml", SMALL);
    let run = sandbox.json(
        "improve --recipe small.toml --to run --generations 1 --depth 1 --solve 4 --games 300 \
         --match-games 40 --sprt 0,100",
    );
    assert_eq!(run["generations"][0]["shipped"], true, "{run}");
    assert_eq!(sandbox.json("inspect run")["network"]["width"], 32);
}

#[test]
fn a_network_learns_tic_tac_toe() {
    let sandbox = Sandbox::new();
    sandbox.run("selfplay --game tictactoe --games 500 -o games.kfd").success();
    sandbox.run("train games.kfd --recipe network -o net.kfm").success();
    let top1 = sandbox.json("eval net.kfm games.kfd --depth 1")["top1"].as_f64().unwrap();
    assert!(top1 > 0.9, "{top1}");
}
