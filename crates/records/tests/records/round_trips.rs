use kifuforge_game::conformance::random_game;
use kifuforge_game::{Date, Game, Record, Recorder, Side, Verdict};
use kifuforge_othello::Othello;
use kifuforge_records::{Formats, Input, WriteError, othello};
use kifuforge_tictactoe::TicTacToe;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{read, written};

/// A random game without its first `skipped` turns, and no longer than `length`.
fn part<G: Game>(seed: u64, skipped: usize, length: usize) -> Record<G> {
    let whole = random_game::<G>(seed);
    let mut before = Recorder::after(&whole);
    before.rewind(skipped);
    let mut recorder = Recorder::new(before.game().position());
    for mv in whole.moves().skip(skipped).take(length) {
        recorder.play(mv).unwrap();
    }
    recorder.finish(Some(Verdict::Win(Side::White)))
}

fn write<G: Game>(formats: &Formats<G>, format: &str, games: &[Record<G>]) -> Vec<u8> {
    let mut writer = formats.writer(format, Vec::new()).unwrap();
    games.iter().for_each(|game| writer.write(game).unwrap());
    writer.finish().unwrap()
}

/// A game with all that GGF, PGN and SGF keep, and with names made to break them.
fn described(skipped: usize) -> impl Strategy<Value = Record<Othello>> {
    let name = r#"(A1|é|\(;GM\[2\])(["\\\[\](){};,: ]|d3|先)*[\\\]"x]"#;
    (any::<u64>(), 2..70_usize, name, 0..12_usize).prop_map(move |(seed, length, name, dealt)| {
        let mut game = part::<Othello>(seed, skipped, length);
        let moves = game.turns_mut().filter(|turn| turn.played().square().is_some());
        moves.take(dealt).for_each(|turn| turn.dealt = true);
        game.info.event = Some(name.clone());
        game.info.black.name = Some(name);
        game.info.white.rating = Some(1234.5);
        game.info.date = Date::new(1999, Some(12), None);
        game
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn ggf_pgn_and_sgf_give_back_all_that_was_written(games in [described(0), described(5)]) {
        for format in ["ggf", "pgn", "sgf"] {
            prop_assert_eq!(&read(write(&othello::formats(), format, &games)).games, &games);
        }
    }

    #[test]
    fn transcripts_and_wthor_give_back_the_moves(games in [described(0), described(0)]) {
        for format in ["transcript", "wthor"] {
            let again = crate::clean(write(&othello::formats(), format, &games));
            prop_assert_eq!(again, games.each_ref().map(othello::transcript));
        }
    }

    #[test]
    fn a_final_position_is_read_as_a_start(game in described(3)) {
        let file = write(&othello::formats(), "final", std::slice::from_ref(&game));
        prop_assert_eq!(read(file).games[0].start(), game.end());
    }

    #[test]
    fn plain_transcripts_give_back_any_game(seed: u64, skipped in 0..4_usize) {
        let (formats, games) = (Formats::plain(), [part::<TicTacToe>(seed, skipped, 9)]);
        let file = write(&formats, "transcript", &games);
        prop_assert_eq!(formats.read_all(Input::bytes("in", &file)).unwrap().games, games);
    }

    #[test]
    fn no_damage_panics_a_reader_or_multiplies_games(
        format in prop::sample::select(othello::formats().writable()),
        place: prop::sample::Index,
        noise: Vec<u8>,
    ) {
        let mut file = written(format, 2);
        let place = place.index(file.len());
        file.splice(place..=place, noise);
        let read = othello::formats().read_all(Input::bytes("in", &file));
        // A table of positions has a row for each move.
        let most = if format == "positions" { 122 } else { 4 };
        prop_assert!(read.is_err() || read.is_ok_and(|read| read.games.len() <= most));
    }
}

#[test]
fn wthor_reports_a_game_from_another_start() {
    let mut writer = othello::formats().writer("wthor", Vec::new()).unwrap();
    assert!(matches!(writer.write(&part(1, 3, 9)), Err(WriteError::Unfit(_))));
    assert_eq!(writer.finish().unwrap().len(), 16);
}

#[test]
fn positions_are_labelled_for_their_mover() {
    let games = read("f5d6 40-24").games;
    let table = String::from_utf8(write(&othello::formats(), "positions", &games)).unwrap();
    let rows: Vec<&str> = table.lines().map(|row| row.split_once(',').unwrap().1).collect();
    assert_eq!(rows, ["side,move,label", "X,f5,16", "O,d6,-16"]);
}

#[test]
fn wthor_keeps_a_year_only_if_all_games_share_it() {
    for (years, kept) in [([1999, 1999, 1999], Some(1999)), ([1999, 2000, 2000], None)] {
        let games = years.map(|year| {
            let mut game = random_game::<Othello>(1);
            game.info.date = Date::new(year, None, None);
            game
        });
        let again = read(write(&othello::formats(), "wthor", &games)).games;
        assert_eq!(again[0].info.date.map(Date::year), kept);
    }
}
