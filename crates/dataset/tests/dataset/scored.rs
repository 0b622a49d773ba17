//! Scored positions: stored, chosen, split and shuffled.

use std::collections::HashSet;
use std::fs;
use std::ops::Range;

use kifuforge_dataset::{Dataset, Ingester, Shuffled, Summary, Teachers, TeachersError};
use kifuforge_game::conformance::random_game;
use kifuforge_game::{Game, Label, Score, ScoredPosition, Stop};
use kifuforge_othello::Othello;
use kifuforge_store::{Format, FormatError};
use kifuforge_tictactoe::TicTacToe;

/// The positions of some random games. The score of each is the seed of its game.
fn positions<G: Game>(seeds: Range<u64>) -> Vec<ScoredPosition<G>> {
    let mut all = Vec::new();
    for seed in seeds {
        random_game::<G>(seed).replay(|game, turn| {
            let (mut scored, score) =
                (ScoredPosition::new(game.position()), Score::new(seed as i32));
            let label = if game.ply() > 50 { Label::Exact } else { Label::Estimate };
            scored.label = Some(label(score));
            scored.taught = (game.ply() % 3 > 0).then_some(turn.played());
            scored.result = (seed % 2 == 1).then_some(Score::MATE.for_side(game.side()));
            scored.ply = (seed % 3 == 1).then_some(game.ply() as u16);
            all.push(scored);
        });
    }
    all
}

fn dataset<G: Game>(positions: &[ScoredPosition<G>], source: &str) -> Dataset<G> {
    let mut dataset = Dataset::new();
    positions.iter().for_each(|scored| dataset.scored.push(scored, source).unwrap());
    dataset
}

fn all<G: Game>(dataset: &Dataset<G>) -> Vec<ScoredPosition<G>> {
    dataset.scored.batches().flat_map(Result::unwrap).collect()
}

#[test]
fn games_and_scored_positions_survive_a_file_in_any_game() {
    fn check<G: Game>() {
        let mut mixed = dataset(&positions::<G>(0..3), "data.bin");
        mixed.push(&random_game(9));
        let loaded = Dataset::<G>::from_bytes(mixed.to_bytes()).unwrap();
        assert_eq!((all(&loaded), loaded.record(0)), (positions(0..3), random_game(9)));
        assert_eq!((loaded.sources(), loaded.digest()), (vec!["", "data.bin"], mixed.digest()));
    }
    check::<Othello>();
    check::<TicTacToe>();
}

#[test]
fn the_second_version_has_the_documented_bytes() {
    let mut scored = ScoredPosition::<Othello>::new(Othello::start());
    (scored.label, scored.result) = (Some(Label::Estimate(Score::new(-2))), Some(Score::new(256)));
    scored.taught = "f5".parse().ok();
    scored.ply = Some(258);
    let payload: [&[u8]; 7] = [
        b"\x07othello",
        &15_u64.to_le_bytes(),
        b"\x1a\x01\x01a\x01",
        b"\x07othello\0\0",
        &0x0000_0008_1000_0000_u64.to_le_bytes(),
        &0x0000_0010_0800_0000_u64.to_le_bytes(),
        &[0, 29, 0xfe, 0xff, 0, 1, 37, 0, 2, 1],
    ];
    let file = Format::new("dataset", *b"KIFUDATA", 2).seal(&payload);
    assert_eq!(dataset(&[scored], "a").to_bytes(), file);
}

#[test]
fn many_positions_are_the_same_from_a_scratch_file_a_saved_file_and_a_stream() {
    let (folder, positions) = (tempfile::tempdir().unwrap(), positions::<Othello>(0..4000));
    let (path, first) = (folder.path().join("many.kfd"), dataset(&positions, "a"));
    first.save(&path).unwrap();
    let mut ingester = Ingester::new();
    ingester.add_dataset(dataset(&positions[..5], "b"));
    ingester.add_dataset(Dataset::load(&path).unwrap());
    let stream = &mut fs::File::open(&path).unwrap();
    ingester.add_dataset(Dataset::read(stream, &path, folder.path()).unwrap());
    let joined = ingester.finish();
    assert!(all(&joined) == [&positions[..5], &positions, &positions].concat());
    assert_eq!([4, 5].map(|index| joined.scored.source(index)), ["b", "a"]);
}

#[test]
fn damage_among_the_positions_is_refused_even_under_a_right_checksum() {
    let file = dataset(&positions::<Othello>(0..1), "a").to_bytes();
    let error = |file: Vec<u8>| Dataset::<Othello>::from_bytes(file).unwrap_err();
    assert!(matches!(error(file[..file.len() - 100].to_vec()), FormatError::Cut { .. }));
    let mut altered = file.clone();
    altered[200] ^= 1;
    assert_eq!(error(altered), FormatError::Checksum);

    let payload = &file[Format::HEADER_LEN..file.len() - 32];
    let sealed = |payload: &[u8]| Format::new("dataset", *b"KIFUDATA", 2).seal(&[payload]);
    let mut illegal = payload.to_vec();
    illegal[31 + 26 + 22] = 0;
    assert!(error(sealed(&illegal)).to_string().contains("scored position 2: its move flips no"));
    for length in 0..payload.len() {
        assert!(matches!(error(sealed(&payload[..length])), FormatError::Content(_)), "{length}");
    }
}

#[test]
fn whole_games_are_held_out_and_nothing_that_is_trained_on_is_validated() {
    let positions = positions::<Othello>(0..1000);
    let scored = dataset(&positions, "a").scored;
    let mut shuffled = Shuffled::new(&scored, &Teachers::default(), 0.05, 3).unwrap();
    let trained =
        Vec::from_iter(shuffled.draw(0..shuffled.len()).unwrap().iter().map(|d| d.scored));
    assert!((2900..3100).contains(&(positions.len() - trained.len())));
    assert!(shuffled.held_out().len() > 2500);

    let game_of = |scored: &ScoredPosition<Othello>| scored.label.unwrap().score();
    let image_of = |scored: &ScoredPosition<Othello>| Othello::canonical(scored.position).0;
    let games: HashSet<_> = trained.iter().map(game_of).collect();
    let images: HashSet<_> = trained.iter().map(image_of).collect();
    for scored in shuffled.held_out() {
        assert!(!games.contains(&game_of(scored)) && !images.contains(&image_of(scored)));
    }
}

#[test]
fn games_that_are_written_backwards_or_with_gaps_are_held_out_whole() {
    let mut backwards = positions::<Othello>(0..300);
    backwards.reverse();
    // Each game ends before anyone passes, and lacks every third position.
    let mut gapped = positions::<Othello>(0..600);
    gapped.iter_mut().for_each(|scored| scored.ply = Some(scored.position.ply() as u16));
    gapped.retain(|scored| scored.ply() % 3 > 0 && scored.ply() < 20);
    gapped.retain(|scored| (scored.ply() % 2 == 0) == (scored.position.side().index() == 0));
    for positions in [backwards, gapped] {
        let scored = dataset(&positions, "a").scored;
        let mut shuffled = Shuffled::new(&scored, &Teachers::default(), 0.1, 3).unwrap();
        let trained = shuffled.draw(0..shuffled.len()).unwrap();
        let game_of = |scored: &ScoredPosition<Othello>| scored.label.unwrap().score();
        let games: HashSet<_> = trained.iter().map(|drawn| game_of(&drawn.scored)).collect();
        assert!(shuffled.held_out().len() > 300);
        assert!(shuffled.held_out().iter().all(|scored| !games.contains(&game_of(scored))));
    }
}

#[test]
fn a_shuffle_that_is_asked_to_stop_gives_nothing() {
    let (scored, stop) = (dataset(&positions::<Othello>(0..2), "a").scored, Stop::default());
    let shuffle = || Shuffled::unless_stopped(&scored, &Teachers::default(), 0.0, 0, &stop);
    assert_eq!(shuffle().unwrap().map(|shuffled| shuffled.len()), Some(scored.len()));
    stop.request();
    assert!(shuffle().unwrap().is_none());
}

#[test]
fn a_stated_ply_counts_before_that_of_the_board() {
    let mut late = ScoredPosition::<Othello>::new(Othello::start());
    late.ply = Some(25);
    let both = dataset(&[ScoredPosition::new(Othello::start()), late], "a");
    let phases = Summary::of_all(&both).unwrap().phases;
    assert_eq!(Vec::from_iter(phases.iter().map(|phase| phase.positions)), [1, 0, 1]);
    let teachers = toml::from_str::<Teachers>("plies = '20-'").unwrap();
    let mut shuffled = Shuffled::new(&both.scored, &teachers, 0.0, 0).unwrap();
    assert_eq!((shuffled.len(), shuffled.draw(0..1).unwrap()[0].scored), (1, late));
}

#[test]
fn an_input_sorted_by_phase_is_validated_in_every_phase() {
    let mut positions = positions::<Othello>(0..300);
    positions.sort_by_key(|scored| scored.position.ply());
    let scored = dataset(&positions, "a").scored;
    let shuffled = Shuffled::new(&scored, &Teachers::default(), 0.02, 0).unwrap();
    let phases: HashSet<_> = shuffled.held_out().iter().map(|s| s.position.ply() / 10).collect();
    assert_eq!(phases.len(), 6);
}

#[test]
fn teachers_choose_scored_positions_by_ply_result_and_source() {
    let mut both = dataset(&positions::<Othello>(0..2), "a");
    both.append(dataset(&positions(2..4), "b"));
    let teachers = |text| toml::from_str::<Teachers>(text).unwrap();
    let select = |text| teachers(text).select(both.clone()).map(|chosen| all(&chosen));

    assert_eq!(select("weights = { a = 0 }").unwrap(), positions(2..4));
    assert_eq!(select("plies = '0-9'").unwrap().len(), 40);
    let decided = select("winner-only = true").unwrap();
    assert_eq!(decided.len(), positions::<Othello>(1..2).len() + positions::<Othello>(3..4).len());
    assert!(decided.iter().all(|s| s.taught.is_none() || s.result == Some(Score::MATE)));
    assert_eq!(select("years = '2000-'").unwrap_err(), TeachersError::NoPositions);

    let mut shuffled =
        Shuffled::new(&both.scored, &teachers("weights = { b = 3 }"), 0.0, 0).unwrap();
    for drawn in shuffled.draw(0..shuffled.len()).unwrap() {
        let is_from_b = drawn.scored.label.unwrap().score().points() >= 2;
        assert_eq!(drawn.weight, if is_from_b { 3.0 } else { 1.0 });
    }
}

#[test]
fn a_summary_counts_scored_positions_with_those_of_games() {
    let mut mixed = dataset(&positions::<Othello>(0..1)[..12], "a");
    mixed.push(&super::game("f5 d6"));
    let summary = Summary::of_all(&mixed).unwrap();
    assert_eq!((summary.games, summary.positions, summary.scored_positions), (1, 14, 12));
    assert_eq!((summary.phases[0].estimated, summary.phases[0].dealt), (10, 4));
    assert_eq!(summary.sources[1].scored_positions, Some(12));
}
