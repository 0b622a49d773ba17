use std::fs;
use std::path::{Path, PathBuf};

use kifuforge_othello::Othello;
use kifuforge_records::{Collected, Input, othello};

fn data(path: &str) -> PathBuf {
    let root = std::env::var_os("KIFUFORGE_DATA").expect("KIFUFORGE_DATA names the data folder");
    Path::new(&root).join("othello").join(path)
}

fn read(path: &Path) -> Collected<Othello> {
    othello::formats().read_all(Input::open(path).unwrap()).unwrap()
}

#[test]
#[ignore = "needs KIFUFORGE_DATA"]
fn data_every_sample_converts_to_its_twin() {
    let samples: Vec<_> = fs::read_dir(data("samples")).unwrap().map(Result::unwrap).collect();
    assert!(!samples.is_empty());
    for sample in samples {
        let twin = data(&format!("samples-expected/{}.txt", sample.file_name().display()));
        let games = read(&sample.path()).games;
        let lines: String = games.iter().map(|game| othello::transcript(game) + "\n").collect();
        assert_eq!(lines, fs::read_to_string(twin).unwrap(), "{sample:?}");
    }
}

#[test]
#[ignore = "needs KIFUFORGE_DATA"]
fn data_logistello_has_all_its_games() {
    let read = read(&data("logistello.gam.gz"));
    assert_eq!((read.games.len(), read.rejects, read.warnings), (121_123, vec![], vec![]));
}

#[test]
#[ignore = "needs KIFUFORGE_DATA"]
fn data_wthor_has_all_its_games_with_their_names() {
    let read = read(&data("wthor-train"));
    assert_eq!((read.games.len(), read.rejects, read.warnings), (131_737, vec![], vec![]));
    assert_eq!(read.games[0].info.event.as_deref(), Some("World Championship"));
    assert!(read.games.iter().any(|game| game.turns()[7].dealt && !game.turns()[8].dealt));
}

#[test]
#[ignore = "needs KIFUFORGE_DATA"]
fn data_the_test_suites_and_openings_are_read_whole() {
    let suites = read(&data("ffo")).games;
    assert_eq!(suites.iter().filter(|position| !position.solutions.is_empty()).count(), 79);
    let openings = read(&data("xot-small.txt")).games;
    assert_eq!(openings.iter().filter(|opening| opening.turns().len() == 8).count(), 3623);
}
