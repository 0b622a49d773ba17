use std::sync::Arc;

use kifuforge_arena::{Choice, Entrant, Evaluation, EvaluationOptions, EvaluationResult, Fault};
use kifuforge_game::conformance::random_game;
use kifuforge_game::{Budget, Game, Label, Record, Recorder, Score, Side, Solution, Solver};
use kifuforge_othello::{Classic, Move, Othello};
use kifuforge_search::{Limits, Searcher};

use crate::players::{first_move, opening, scripted};

fn games(count: u64) -> impl Iterator<Item = Record<Othello>> + Send {
    (0..count).map(random_game)
}

fn run(player: Entrant<Othello>, records: Vec<Record<Othello>>) -> EvaluationResult {
    Evaluation::new(player, EvaluationOptions::default()).run(records.into_iter(), |_| {}).unwrap()
}

fn classic(depth: u32) -> Entrant<Othello> {
    let searcher = || Box::new(Searcher::new(Arc::new(Classic))) as _;
    Entrant::engine("classic", searcher).with_limits(Limits::depth(depth))
}

/// Plays the first legal move, and always expects to win by two discs.
fn optimist() -> Entrant<Othello> {
    let rule =
        |game: &Othello| Ok(Choice::Move(game.moves().next().unwrap(), Some(Othello::score(2))));
    scripted("optimist", rule)
}

struct Minimax;

impl Solver<Othello> for Minimax {
    fn solve(&mut self, game: &Othello, _: Score, _: Score, _: &Budget) -> Option<Solution<Move>> {
        let scored = |mv| {
            let mut next = *game;
            next.play(mv);
            Solution::new(-self.solve_exactly(&next).score, Some(mv), 0)
        };
        let best = game.moves().map(scored).max_by_key(|solution| solution.score);
        best.or_else(|| Some(Solution::new(game.outcome()?, None, 0)))
    }

    fn forget(&mut self) {}
}

#[test]
fn agreement_leaves_out_first_forced_and_dealt_moves() {
    let (mut asked, mut hits) = (0, 0);
    let mut records = Vec::from_iter(games(30));
    for record in &mut records {
        record.turns_mut().skip(1).take(3).for_each(|turn| turn.dealt = true);
        record.replay(|game, turn| {
            if game.ply() >= 4 && game.moves().len() >= 2 {
                asked += 1;
                hits += u32::from(game.moves().next() == Some(turn.played()));
            }
        });
    }
    let card = run(scripted("first", first_move), records);
    let top1 = card.overall.top1;
    assert_eq!((card.games, top1.count, top1.mean), (30, asked, f64::from(hits) / asked as f64));
    assert_eq!(card.phases.iter().map(|phase| phase.marks.top1.count).sum::<u64>(), asked);
    assert_eq!((card.phases[1].plies, card.overall.top3), ([10, 19], None));
}

#[test]
fn chance_agrees_as_often_as_the_number_of_moves_says() {
    let mut choices = Vec::new();
    for record in games(100) {
        record
            .replay(|game, _| choices.extend((game.ply() > 0).then(|| game.moves().len() as f64)));
    }
    choices.retain(|&moves| moves >= 2.0);
    let expected = |top: f64| {
        choices.iter().map(|moves| (top / moves).min(1.0)).sum::<f64>() / choices.len() as f64
    };
    let accuracy = run(Entrant::random(), games(100).collect()).overall;
    assert!((accuracy.top1.mean - expected(1.0)).abs() < 0.015);
    assert!((accuracy.top3.unwrap().mean - expected(3.0)).abs() < 0.015);
    assert_eq!((accuracy.score_error, accuracy.result_error), (None, None));
}

#[test]
fn the_results_are_the_same_on_any_number_of_threads() {
    for player in [Entrant::random(), classic(2)] {
        let on = |threads| {
            let mut options = EvaluationOptions::default();
            options.threads = threads;
            Evaluation::new(player.clone(), options).run(games(40), |_| {}).unwrap()
        };
        assert_eq!(on(1), on(5));
    }
}

#[test]
fn only_the_wanted_plies_and_sides_are_asked() {
    let mut options = EvaluationOptions::default();
    options.from_ply = 3;
    let evaluation = Evaluation::new(classic(1), options).only(|_, _, side| side == Side::White);
    let plies =
        evaluation.positions(&opening("f5 d6 c3 d3 c4 f4 f6")).into_iter().map(|at| at.ply());
    assert_eq!(Vec::from_iter(plies), [3, 5]);
    let error = evaluation.run([opening("f5 d6")].into_iter(), |_| {}).unwrap_err();
    assert!(error.to_string().contains("no position to ask about"));
}

#[test]
fn scores_are_held_against_labels_and_results_for_the_mover() {
    // Black wins this game 64-0.
    let mut record = opening("e6 f4 e3 f6 g5 d6 e7 f5 c5");
    record.turns_mut().nth(1).unwrap().label = Some(Label::Estimate(Othello::score(-3)));
    let evaluation = Evaluation::new(optimist(), EvaluationOptions::default())
        .only(|_, _, side| side == Side::White);
    let accuracy = evaluation.run([record].into_iter(), |_| {}).unwrap().overall;
    let error = accuracy.score_error.unwrap();
    assert_eq!((error.mean, error.count, accuracy.result_error.unwrap().mean), (5.0, 1, 66.0));
}

#[test]
fn a_suite_gives_the_loss_only_if_it_scores_every_move() {
    let suite = |solutions: &[(&str, i32)]| {
        let mut record = Recorder::new(opening("f5").end()).finish(None);
        let solution = |&(mv, discs): &(&str, i32)| (mv.parse().unwrap(), Othello::score(discs));
        record.solutions = solutions.iter().map(solution).collect();
        run(optimist(), vec![record]).overall
    };
    let missed = suite(&[("d6", 0), ("f6", 0), ("f4", -6)]);
    assert_eq!((missed.top1.mean, missed.lost.unwrap().mean), (0.0, 6.0));
    assert_eq!(missed.score_error.unwrap().mean, 2.0);
    let tied = suite(&[("d6", 0), ("f4", 0)]);
    assert_eq!((tied.top1.mean, tied.lost), (1.0, None));
}

#[test]
fn perfect_play_loses_nothing_against_a_solver_and_shallow_play_does() {
    let lost = |player| {
        let mut options = EvaluationOptions::default();
        (options.from_ply, options.exact_empties) = (50, 6);
        let evaluation = Evaluation::new(player, options).with_solver(|| Some(Box::new(Minimax)));
        let accuracy = evaluation.run(games(20), |_| {}).unwrap().overall;
        assert!(accuracy.lost.unwrap().count < accuracy.top1.count);
        accuracy.lost.unwrap().mean
    };
    assert_eq!(lost(classic(6)), 0.0);
    assert!(lost(optimist()) > 1.0);
}

#[test]
fn faults_are_counted_apart_until_there_is_no_hope() {
    let flaky = scripted("flaky", |game: &Othello| match game.ply() {
        1 => Err(Fault::Crashed("oh".into())),
        2 => Ok(Choice::Move(Move::PASS, None)),
        _ => first_move(game),
    });
    let card = run(flaky, games(5).collect());
    assert_eq!((card.faults, card.first_fault.as_deref()), (10, Some("crashed: oh")));

    let broken = scripted("broken", |_| Err(Fault::Hung("oh".into())));
    let error =
        Evaluation::new(broken, EvaluationOptions::default()).run(games(5), |_| {}).unwrap_err();
    assert_eq!(error.to_string(), "broken hung: oh");
}
