use std::fs;
use std::path::{Path, PathBuf};

use kifuforge_arena::{ArenaError, Entrant, MatchLog, MatchOptions};
use kifuforge_othello::Othello;
use kifuforge_search::Limits;
use kifuforge_tictactoe::TicTacToe;

use crate::players::{contest, cornering, play};

fn players() -> [Entrant<Othello>; 2] {
    [cornering(), Entrant::random()]
}

fn logged(path: &Path) -> MatchOptions {
    let mut options = MatchOptions::games(40);
    (options.log, options.threads) = (Some(path.to_owned()), 3);
    options
}

fn refusal(players: [Entrant<Othello>; 2], options: MatchOptions) -> String {
    contest(players, options).play(|_| {}).unwrap_err().to_string()
}

fn shard(folder: &Path, shard: &str, seed: u64) -> PathBuf {
    let path = folder.join(format!("{}-{seed}.jsonl", shard.replace('/', "of")));
    let mut options = logged(&path);
    (options.shard, options.seed) = (shard.parse().unwrap(), seed);
    play(players(), options);
    path
}

#[test]
fn a_match_resumed_from_a_log_cut_anywhere_equals_an_unbroken_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.jsonl");
    let standings = play(players(), logged(&path)).standings();
    let whole = fs::read(&path).unwrap();
    for cut in [0, 9, 100, 1000, whole.len() / 2, whole.len() - 1, whole.len()] {
        fs::write(&path, &whole[..cut]).unwrap();
        assert_eq!(play(players(), logged(&path)).standings(), standings);
        assert_eq!(fs::read(&path).unwrap(), whole, "cut at {cut}");
    }
}

#[test]
fn a_stopped_match_keeps_its_pairs_and_does_not_play_them_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.jsonl");
    let mut options = logged(&path);
    options.games = 1000;
    let mut stopping = options.clone();
    stopping.stop = Default::default();
    let stop = stopping.stop.clone();
    let watch = |log: &MatchLog| {
        if log.games() >= 10 {
            stop.request();
        }
    };
    let stopped = contest(players(), stopping).play(watch).unwrap().log;
    assert!(!stopped.is_complete());
    assert_eq!(MatchLog::load(&path).unwrap().standings(), stopped.standings());

    let mut seen = Vec::new();
    contest(players(), options).play(|log| seen.push(log.games())).unwrap();
    assert_eq!(seen, Vec::from_iter((stopped.games()..=1000).step_by(2)));
}

#[test]
fn resuming_with_other_players_or_settings_is_refused_and_harms_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.jsonl");
    play(players(), logged(&path));
    let before = fs::read(&path).unwrap();

    let other = [cornering().with_identity("other"), Entrant::random()];
    assert!(refusal(other, logged(&path)).contains(r#"player 1 "cornering", not "other""#));
    let deeper = [cornering(), Entrant::random().with_limits(Limits::depth(3))];
    assert!(refusal(deeper, logged(&path)).contains("player 2 depth null, not 3"));
    let mut reseeded = logged(&path);
    reseeded.seed = 5;
    assert!(refusal(players(), reseeded).contains("the seed 0, not 5"));
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn a_damaged_newer_or_foreign_log_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.jsonl");
    play(players(), logged(&path));
    let whole = fs::read_to_string(&path).unwrap();
    for (text, complaint) in [
        (whole.replace(r#"{"pair":3,"#, "?"), "line 5 is damaged"),
        (whole.replace(r#"{"pair":3,"#, r#"{"pair":2,"#), "line 5 repeats"),
        (whole.replace(r#"{"pair":3,"#, r#"{"pair":99,"#), "not on the schedule"),
        (whole.replace(r#""version":1"#, r#""version":2"#), "upgrade"),
        ("my notes".into(), "not a kifuforge match log"),
    ] {
        fs::write(&path, &text).unwrap();
        assert!(refusal(players(), logged(&path)).contains(complaint), "{complaint}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_log_serves_one_match_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let second = contest(players(), logged(&folder.path().join("match.jsonl")));
    let intrude =
        |_: &MatchLog| assert!(matches!(second.play(|_| {}), Err(ArenaError::LogInUse(_))));
    second.play(intrude).unwrap();
}

#[test]
fn the_log_of_a_running_match_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.jsonl");
    let other = play(players(), MatchOptions::games(2));
    let intrude = |_: &MatchLog| {
        assert!(other.save(&path).unwrap_err().to_string().contains("still running"));
    };
    contest(players(), logged(&path)).play(intrude).unwrap();
    assert_eq!(MatchLog::load(&path).unwrap().games(), 40);
    other.save(&path).unwrap();
}

#[test]
fn the_log_of_a_running_match_can_be_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.jsonl");
    let read = |log: &MatchLog| assert_eq!(MatchLog::load(&path).unwrap().games(), log.games());
    contest(players(), logged(&path)).play(read).unwrap();
}

#[test]
fn merged_shards_equal_one_whole_run() {
    let folder = tempfile::tempdir().unwrap();
    let shards = ["2/3", "0/3", "1/3"].map(|part| shard(folder.path(), part, 7));
    let merged = folder.path().join("merged.jsonl");
    MatchLog::merge(&shards).unwrap().save(&merged).unwrap();
    assert_eq!(fs::read(merged).unwrap(), fs::read(shard(folder.path(), "0/1", 7)).unwrap());
}

#[test]
fn missing_doubled_mismatched_and_unfinished_shards_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second, third] = ["0/2", "1/2", "1/3"].map(|part| shard(folder.path(), part, 0));
    let complaint = |paths: &[&PathBuf]| MatchLog::merge(paths).unwrap_err().to_string();
    assert!(complaint(&[&first]).contains("shard 1/2 is missing"));
    assert!(complaint(&[&first, &second, &first]).contains("both shard 0/2"));
    assert!(complaint(&[&first, &third]).contains(r#"the shard "1/3", not "1/2""#));
    assert!(complaint(&[&first, &shard(folder.path(), "1/2", 1)]).contains("the seed 1, not 0"));

    let whole = fs::read(&second).unwrap();
    fs::write(&second, &whole[..whole.len() - 1]).unwrap();
    assert!(complaint(&[&first, &second]).contains("is unfinished"));
}

#[test]
fn a_log_of_version_1_still_opens() {
    let log = MatchLog::load("tests/fixtures/match-v1.jsonl".as_ref()).unwrap();
    let result = &log.standings().pairings[0];
    assert_eq!((result.strength.pairs.counts(), result.forfeits), ([0, 0, 1, 1, 0], 1));
    let records = log.records::<TicTacToe>().unwrap();
    assert_eq!(Vec::from_iter(records.iter().map(|game| game.turns().len())), [5, 9, 2, 1]);
    assert!(log.records::<Othello>().unwrap_err().to_string().contains("it is for tictactoe"));
}
