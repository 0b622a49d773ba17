//! Opening books: what they hold, how they are looked up and how they are played.
#![allow(clippy::unwrap_used, reason = "helpers of tests may panic as tests do")]

use std::collections::BTreeSet;
use std::sync::Arc;

use kifuforge_game::{Game, Indifferent, Record, Recorder, Score, Side, Verdict};
use kifuforge_othello::{Classic, Move, Othello};
use kifuforge_search::{Book, BookBuilder, BookEngine, BookOptions, Results};
use kifuforge_search::{Certainty, Engine, Limits, Searcher};
use kifuforge_store::FormatError;
use kifuforge_tictactoe::TicTacToe;

const BEFORE_A_PASS: &str = "f5d6c5f4d3e3f2c6g5b5a5b4b3c4c3a6a7a3f3e6c7b6d7d8b8e7f7e8c8a8a4f8a2b7";
const GOLDEN: &[u8] = include_bytes!("fixtures/version-1.kfb");

fn record<G: Game>(moves: &str, winner: Option<Side>) -> Record<G> {
    let mut game = Recorder::<G>::default();
    for mv in moves.as_bytes().chunks(2) {
        game.play(str::from_utf8(mv).unwrap().parse().unwrap()).unwrap();
    }
    game.finish(winner.map(Verdict::Win))
}

fn after<G: Game>(moves: &str) -> G {
    record::<G>(moves, None).end()
}

fn options(plies: u32, depth: u32) -> BookOptions {
    let mut options = BookOptions::default();
    (options.plies, options.depth) = (plies, depth);
    options
}

fn classic() -> Box<dyn Engine<Othello>> {
    Box::new(Searcher::new(Arc::new(Classic)))
}

fn minimax() -> Box<dyn Engine<TicTacToe>> {
    Box::new(Searcher::new(Arc::new(Indifferent)))
}

fn fill<G: Game>(mut builder: BookBuilder<G>, games: &[&str]) -> BookBuilder<G> {
    games.iter().for_each(|moves| builder.add(&record(moves, None)));
    builder
}

fn othello_book(games: &[&str]) -> Book<Othello> {
    fill(BookBuilder::new(options(60, 2)), games).build(classic, |_, _| {})
}

fn perfect_book(games: &[&str]) -> Book<TicTacToe> {
    fill(BookBuilder::new(options(9, 9)), games).build(minimax, |_, _| {})
}

/// The moves of the book that games have played, in alphabetical order.
fn played<G: Game>(book: &Book<G>, game: &G) -> Vec<String> {
    let moves = book.moves(game).into_iter().filter(|known| known.results.games > 0);
    BTreeSet::from_iter(moves.map(|known| known.mv.to_string())).into_iter().collect()
}

fn counts(results: Results) -> [u32; 4] {
    [results.games, results.wins, results.draws, results.losses]
}

#[test]
fn a_line_is_found_in_all_eight_symmetries() {
    let book = othello_book(&["f5d6c3d3c4"]);
    for symmetry in 0..Othello::SYMMETRIES {
        let image = Othello::mirror_position(after("f5d6c3"), symmetry);
        let reply = Othello::mirror_move("d3".parse().unwrap(), symmetry);
        assert_eq!(played(&book, &image), [reply.to_string()]);
    }
    assert_eq!(played(&book, &Othello::start()), ["c4", "d3", "e6", "f5"]);
}

#[test]
fn transposed_games_share_their_positions() {
    assert_eq!(after::<Othello>("f5d6c3d3c4"), after("f5d6c4d3c3"));
    let book = othello_book(&["f5d6c3d3c4f4", "f5d6c4d3"]);
    assert_eq!(played(&book, &after("f5d6c4d3")), ["c3"]);
    assert_eq!(played(&book, &after("f5d6c4d3c3")), ["f4"]);
}

#[test]
fn a_line_goes_on_through_a_pass() {
    let mut game: Othello = after(BEFORE_A_PASS);
    let before_the_pass = game;
    game.play(Move::PASS);
    let reply = game.moves().next().unwrap().to_string();

    let book = othello_book(&[&format!("{BEFORE_A_PASS}{reply}")]);

    assert_eq!(played(&book, &before_the_pass), ["pass"]);
    assert_eq!(played(&book, &game), [reply]);
    assert_eq!(book.moves(&before_the_pass)[0].value, -book.moves(&game)[0].value);
}

#[test]
fn results_are_counted_for_the_side_that_plays_the_move() {
    let mut builder = BookBuilder::<Othello>::new(options(10, 1));
    builder.add(&record("f5d6", Some(Side::White)));
    builder.add(&record("e6f4", Some(Side::White)));
    builder.add(&record("d3c5", Some(Side::Black)));
    builder.add(&record("c4e3", None));
    let book = builder.build(classic, |_, _| {});

    let d6 = book.moves(&after("f5")).into_iter().find(|known| known.results.games > 0).unwrap();
    assert_eq!((d6.mv.to_string(), counts(d6.results)), ("d6".into(), [4, 2, 0, 1]));
    assert_eq!(d6.results.share(), Some(2.0 / 3.0));
    assert_eq!(counts(book.results(&Othello::start())), [4, 1, 0, 2]);
}

#[test]
fn with_perfect_searches_every_value_is_that_of_minimax() {
    let games = ["b2b1a1c3a3", "b2a1c3a3a2", "a1b1b2c1c3", "a1b2c3a3c1"];
    let book = perfect_book(&games);
    let mut all = Limits::depth(9);
    all.lines = Some(9);
    for moves in games.iter().flat_map(|game| (0..5).map(|plies| &game[..2 * plies])) {
        let game = after(moves);
        let (known, truth) = (book.moves(&game), minimax().analyse(&game, &all).lines);
        assert_eq!(known[0].value, truth[0].score(), "after {moves}");
        for known in known {
            let line = truth.iter().find(|line| line.first() == known.mv).unwrap();
            assert_eq!(known.value, line.score(), "{} after {moves}", known.mv);
        }
    }
}

#[test]
fn the_engine_varies_among_sound_moves_by_seed_and_shuns_a_popular_blunder() {
    let book = perfect_book(&["b2b1", "b2b1", "b2b1", "b2a1"]);
    let mut engine = BookEngine::new(Arc::new(book), minimax());
    let mut reply = |seed| {
        engine.new_game(seed);
        let analysis = engine.analyse(&after("b2"), &Limits::depth(1));
        assert_eq!(analysis.certainty, Certainty::Book);
        analysis.lines[0].first().to_string()
    };
    let replies: Vec<_> = (0..40).map(&mut reply).collect();
    assert_eq!(replies, (0..40).map(reply).collect::<Vec<_>>());
    assert!(BTreeSet::from_iter(replies).iter().eq(["a1", "a3", "c1", "c3"]));
}

#[test]
fn where_every_played_move_is_bad_the_engine_deviates_and_beyond_the_book_it_searches() {
    let mut engine = BookEngine::new(Arc::new(perfect_book(&["b2b1"])), minimax());
    let deviation = engine.analyse(&after("b2"), &Limits::depth(1));
    assert_eq!((deviation.certainty, deviation.lines[0].score()), (Certainty::Book, Score::ZERO));
    for moves in ["b2b1", "a1"] {
        assert_ne!(engine.analyse(&after(moves), &Limits::depth(1)).certainty, Certainty::Book);
    }
}

#[test]
fn rare_and_late_positions_are_left_out() {
    let games = ["f5d6c3d3", "f5d6c3g5", "f5f6e6"];
    let positions = |change: fn(&mut BookOptions)| {
        let mut options = options(60, 1);
        change(&mut options);
        fill(BookBuilder::new(options), &games).build(classic, |_, _| {}).positions()
    };
    assert_eq!(positions(|_| {}), 8);
    assert_eq!(positions(|options| options.plies = 2), 4);
    assert_eq!(positions(|options| options.min_games = 3), 2);
    assert_eq!(positions(|options| options.max_positions = 7), 4);
}

#[test]
fn the_bytes_depend_neither_on_the_threads_nor_on_the_order_of_the_games() {
    let bytes = |threads, games: &[&str]| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| othello_book(games).to_bytes())
    };
    assert_eq!(bytes(1, &["f5d6c3d3c4", "d3c3c4e3"]), bytes(3, &["d3c3c4e3", "f5d6c3d3c4"]));
}

#[test]
fn an_extended_book_answers_as_one_built_at_once() {
    let games = ["b2b1a1c3", "b2a1c3a3", "a1b2c3"];
    let stored = Book::from_bytes(&perfect_book(&games[..1]).to_bytes()).unwrap();
    let builder = BookBuilder::extending(stored, options(9, 9));
    let (extended, whole) =
        (fill(builder, &games[1..]).build(minimax, |_, _| {}), perfect_book(&games));
    assert_eq!(extended.positions(), whole.positions());
    for game in ["", "b2", "b2b1", "b2a1c3", "a1"].map(after) {
        assert_eq!(extended.moves(&game)[0], whole.moves(&game)[0]);
        assert_eq!(extended.results(&game), whole.results(&game));
    }
}

#[test]
fn engines_that_learn_into_one_file_keep_all_their_games() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shared.kfb");
    perfect_book(&["b2"]).save(&path).unwrap();
    std::thread::scope(|scope| {
        for moves in ["b2a1c3", "a1b2c3"] {
            let (path, game) = (&path, record(moves, None));
            scope.spawn(move || {
                (0..20).for_each(|_| _ = Book::learn(path, &game, minimax).unwrap())
            });
        }
    });
    assert_eq!(Book::load(&path).unwrap().results(&TicTacToe::start()).games, 41);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_book_of_format_version_1_still_opens() {
    let book = Book::<Othello>::from_bytes(GOLDEN).unwrap();
    assert_eq!((book.positions(), book.plies(), book.depth()), (8, 60, 2));
    assert_eq!(played(&book, &after("f5")), ["d6", "f6"]);
    assert_eq!(book.to_bytes(), GOLDEN);
}

#[test]
fn a_damaged_book_or_one_for_another_game_is_refused() {
    let refusal = |bytes: &[u8]| Book::<Othello>::from_bytes(bytes).unwrap_err().to_string();
    const BOOK_FORMAT: kifuforge_store::Format =
        kifuforge_store::Format::new("book", *b"KIFUBOOK", 1);
    let payload = BOOK_FORMAT.open(GOLDEN).unwrap().payload;
    assert!(refusal(&GOLDEN[..100]).contains("cut short"));
    assert!(refusal(&BOOK_FORMAT.seal(&[payload, &[0; 5]])).contains("incomplete"));
    assert!(refusal(&BOOK_FORMAT.seal(&[payload, &[0; 56]])).contains("twice"));
    assert!(refusal(&BOOK_FORMAT.seal(&[payload, &[0x7f; 28]])).contains("out of range"));
    let other = Book::<TicTacToe>::from_bytes(GOLDEN).unwrap_err();
    assert_eq!(other, FormatError::OtherGame { found: "othello".into(), expected: "tictactoe" });
}
