//! What a review says of moves, in games whose truth is known.
#![allow(clippy::unwrap_used, reason = "helpers of tests may panic as tests do")]

use std::sync::Arc;

use kifuforge_game::{Diagram, Game, Indifferent, Insight, Record, Recorder};
use kifuforge_game::{Side, Stop, Verdict};
use kifuforge_othello::{Classic, Othello, Patterns};
use kifuforge_report::{Review, Standard};
use kifuforge_search::{Analysis, Certainty, Engine, Limits, Line, Searcher};
use kifuforge_shogi::{Material, Move, Pairs, Shogi};
use kifuforge_tictactoe::TicTacToe;

/// Black mates in 3 by 5d5c+ or by G*5c.
const MATE_IN_THREE: &str = "4k4/9/9/4P4/9/9/9/9/K8 b 2G";

const NONE: [[usize; 0]; 2] = [[], []];

/// A review's page without its markup.
struct Page {
    text: String,
    mistakes: [Vec<usize>; 2],
}

impl Page {
    fn of<F: Insight>(
        record: Record<F::Game>,
        standard: Standard,
        engine: &(dyn Fn() -> Box<dyn Engine<F::Game>> + Sync),
    ) -> Page {
        let review = Review::new(record, standard, engine, &|| {});
        let html = review.html::<F>("a test", None);
        let parts = html.split('<').filter_map(|part| Some(part.split_once('>')?.1));
        let text = parts.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
        Page { text, mistakes: Side::BOTH.map(|side| review.mistakes(side)) }
    }

    #[track_caller]
    fn says(&self, words: &str) {
        let body = &self.text[self.text.find("kifuforge review").unwrap()..];
        assert!(body.contains(words), "{words:?} is not in {body}");
    }
}

fn recorder<G: Diagram>(start: G::Position, moves: &str) -> Recorder<G> {
    let mut recorder = Recorder::new(start);
    for mv in moves.split_whitespace() {
        recorder.play(mv.parse().unwrap()).unwrap();
    }
    recorder
}

fn material() -> Box<dyn Engine<Shogi>> {
    Box::new(Searcher::new(Arc::new(Material)))
}

fn shogi_by(sfen: &str, moves: &str, engine: &(dyn Fn() -> Box<dyn Engine<Shogi>> + Sync)) -> Page {
    let record = recorder(sfen.parse().unwrap(), moves).finish(None);
    Page::of::<Pairs>(record, Standard::new(Limits::depth(6), 4.0, 20.0), engine)
}

fn shogi(sfen: &str, moves: &str) -> Page {
    shogi_by(sfen, moves, &material)
}

fn othello(record: Record<Othello>) -> Page {
    let standard = Standard::new(Limits::depth(2), 0.01, 64.0);
    Page::of::<Patterns>(record, standard, &|| Box::new(Searcher::new(Arc::new(Classic))))
}

fn opening(is_dealt: fn(usize) -> bool) -> Record<Othello> {
    let mut record = recorder(Othello::start(), "f5 f6 f7 g7 h7 h8 d3 f8").finish(None);
    record.turns_mut().enumerate().for_each(|(ply, turn)| turn.dealt = is_dealt(ply));
    record
}

/// Overlooks the mate after Black's first move, as a selective search may, and thinks that these
/// defences win.
struct Blind(&'static [&'static str]);

impl Engine<Shogi> for Blind {
    fn think(
        &mut self,
        game: &Shogi,
        limits: &Limits,
        _: &Stop,
        _: &mut dyn FnMut(&Analysis<Move>),
    ) -> Analysis<Move> {
        if game.ply() != 1 || limits.lines.unwrap_or(1) > self.0.len() {
            return material().analyse(game, limits);
        }
        let line = |mv: &&str| Line::new(mv.parse().unwrap(), [], Shogi::UNIT.score(28.0));
        Analysis::new(self.0.iter().map(line).collect(), Certainty::Estimate)
    }

    fn new_game(&mut self, _seed: u64) {}
}

#[test]
fn a_mate_that_one_search_overlooks_is_taken_from_its_neighbours() {
    for (first, name) in [("5d5c+", "▲５三歩成"), ("G*5c", "▲５三金")] {
        let moves = format!("{first} 5a4a G*4b");
        let page = shogi_by(MATE_IN_THREE, &moves, &|| Box::new(Blind(&["5a4a"])));
        assert_eq!(page.mistakes, NONE);
        page.says(&format!("1. Black {name} Black mates in 2"));
    }
}

#[test]
fn a_move_that_mates_against_the_searchs_own_defence_is_no_mistake_but_proves_no_mate() {
    let engine = || Box::new(Blind(&["5a4a", "5a6a"])) as _;
    let pages = ["5d5c+", "G*5c"].map(|first| {
        let page = shogi_by(MATE_IN_THREE, &format!("{first} 5a4a G*4b"), &engine);
        assert_eq!(page.mistakes, NONE);
        page.text
    });
    let doubted = pages.iter().find(|text| text.contains("The search prefers")).unwrap();
    assert!(doubted.contains("White +28.0") && doubted.contains("saw only afterwards"));
}

#[test]
fn a_move_that_the_next_search_refutes_is_not_called_the_best() {
    let page = shogi_by("4k4/9/9/9/9/9/9/9/K8 b -", "9i9h 5a4a", &|| Box::new(Blind(&["5a4a"])));
    page.says("2. White △４一玉 even The search's own choice, but the score falls after it.");
}

#[test]
fn a_missed_mate_in_one_is_a_mistake_however_large_the_lead() {
    let page = shogi("4k4/9/4P4/9/9/9/9/9/K8 b 2R2BG", "9i9h");
    assert_eq!(page.mistakes, [vec![1], vec![]]);
    page.says("A mistake that misses a mate in 1. Better was ▲５二金");
}

#[test]
fn a_slower_mate_is_no_mistake_and_not_as_good() {
    let page = shogi("4k4/9/9/4P4/9/9/9/9/K8 b 3G", "9i9h");
    assert_eq!(page.mistakes, NONE);
    page.says("It misses a");
}

#[test]
fn a_move_that_allows_a_mate_loses_no_number_of_pawns() {
    let page = shogi("4k4/9/4P4/9/9/9/9/9/K8 w G2r", "R*1e");
    page.says("A blunder that allows a mate in 1.");
}

#[test]
fn the_mistakes_are_ranked_and_the_worst_is_named() {
    let page = othello(opening(|_| false));
    let ranking =
        page.text.split_once("the worst first").unwrap().1.split_once("All moves").unwrap().0;
    let losses = ranking
        .split("loses ")
        .skip(1)
        .map(|rest| rest.split(' ').next().unwrap().parse().unwrap());
    let losses: Vec<f32> = losses.collect();
    assert!(losses.len() > 1 && losses.is_sorted_by(|a, b| a >= b), "{ranking}");
    page.says(&format!("The worst mistake is {}", ranking.split_whitespace().next().unwrap()));
}

#[test]
fn dealt_moves_are_neither_marked_nor_criticised() {
    assert!(!othello(opening(|_| false)).mistakes[0].is_empty());
    let page = othello(opening(|_| true));
    assert_eq!(page.mistakes, NONE);
    assert_eq!(page.text.matches("Not judged").count(), 8);
    assert!(!page.text.contains("discs better") && !page.text.contains("made no mistake"));
}

#[test]
fn the_tally_says_which_moves_were_judged() {
    let page = othello(opening(|ply| ply > 0));
    page.says("Black lost 0.0 discs in all, and made no mistake, with 1 of 4 moves judged.");
    page.says("White was not judged.");
}

#[test]
fn a_result_is_told_as_the_rules_or_the_record_give_it() {
    let resigned = recorder::<Shogi>(Shogi::start().position(), "7g7f");
    let resigned = resigned.finish(Some(Verdict::Win(Side::Black)));
    let page = Page::of::<Pairs>(resigned, Standard::new(Limits::depth(2), 4.0, 20.0), &material);
    page.says("Black won");
    assert!(!page.text.contains("unfinished") && !page.text.contains("by mate"));

    let stated = Some(Verdict::Margin(Othello::UNIT.score(-1.0)));
    othello(recorder(Othello::start(), "f5").finish(stated))
        .says("White won by 1 disc, as the record states");

    let mut limits = Limits::depth(9);
    limits.solve = Some(17);
    let page = Page::of::<kifuforge_tictactoe::Patterns>(
        recorder(TicTacToe::start(), "b2 a1 c3 b1 c1 a3 c2").finish(None),
        Standard::new(limits, 0.5, 1.0),
        &|| Box::new(Searcher::new(Arc::new(Indifferent))),
    );
    page.says("Black won with three in a row");
    page.says("The start even");
    page.says("at depth 9. A mistake");
}
