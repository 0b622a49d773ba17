use std::time::Duration;

use kifuforge_dataset::{Dataset, Ingester, Teachers};
use kifuforge_game::conformance::random_game;
use kifuforge_game::{Comment, Date, Label, Record, Recorder, Score, Side, Verdict};
use kifuforge_othello::Othello;

use crate::game;

/// What is left of `copies`, which must be the same whether they come as records or as a dataset.
fn merged<const N: usize>(copies: [&Record<Othello>; N]) -> Record<Othello> {
    let (mut one_by_one, mut at_once) = (Ingester::new(), Ingester::new());
    copies.iter().for_each(|&copy| _ = one_by_one.add(copy.clone()));
    at_once.add_dataset(copies.into_iter().cloned().collect());
    let bytes = one_by_one.finish().to_bytes();
    assert_eq!(bytes, at_once.finish().to_bytes());
    let dataset = Dataset::from_bytes(bytes).unwrap();
    assert_eq!(dataset.len(), 1);
    dataset.record(0)
}

/// A game of three moves that knows all that a game can, with this advice at its second turn.
fn annotated(moves: &str, advice: &str, solution: &str) -> Record<Othello> {
    let mut record = Recorder::after(&game(moves)).finish(Some(Verdict::Win(Side::White)));
    let [first, second, third] = Vec::from_iter(record.turns_mut()).try_into().unwrap();
    first.dealt = true;
    (second.advice, second.label) = (advice.parse().ok(), Some(Label::Estimate(Score::new(-77))));
    (third.label, third.time) = (Some(Label::Exact(Score::ZERO)), Some(Duration::from_secs(2)));
    record.solutions.push((solution.parse().unwrap(), Score::ZERO));
    (record.info.black.name, record.info.white.rating) = (Some("A".into()), Some(1500.0));
    (record.info.event, record.info.date) = (Some("Club".into()), Date::new(2001, Some(2), None));
    record.info.comments.push(Comment::new(1, "bold"));
    record.info.tags.push(("Round".into(), "3".into()));
    record
}

fn labelled(label: Label, advice: &str) -> Record<Othello> {
    let mut record = game("f5 d6");
    let turn = record.turns_mut().last().unwrap();
    (turn.label, turn.advice) = (Some(label), advice.parse().ok());
    record
}

#[test]
fn a_bare_copy_loses_nothing_in_either_order_or_any_symmetry() {
    let known = annotated("f5 d6 c3", "f4", "f5");
    assert_eq!(merged([&known, &game("e6 f4 c3")]), known);
    assert_eq!(merged([&game("f5 d6 c3"), &known]), known);
    assert_eq!(merged([&game("e6 f4 c3"), &known]), annotated("e6 f4 c3", "d6", "e6"));
    assert_eq!(merged([&known, &known]), known);
}

#[test]
fn the_first_search_is_believed_unless_the_second_is_exact() {
    let agrees = labelled(Label::Estimate(Score::new(1)), "");
    let disagrees = labelled(Label::Estimate(Score::new(2)), "f6");
    let exact = labelled(Label::Exact(Score::ZERO), "f4");
    assert_eq!(merged([&agrees, &disagrees]), agrees);
    assert_eq!(merged([&disagrees, &agrees]), disagrees);
    assert_eq!(merged([&disagrees, &exact]), exact);
    assert_eq!(merged([&exact, &disagrees]), exact);
}

#[test]
fn a_score_from_a_record_does_not_silence_advice() {
    let scored = labelled(Label::Exact(Score::ZERO), "");
    let advised = labelled(Label::Estimate(Score::new(2)), "f6");
    let both = labelled(Label::Exact(Score::ZERO), "f6");
    assert_eq!([merged([&scored, &advised]), merged([&advised, &scored])], [both.clone(), both]);
}

#[test]
fn choices_of_teachers_add_up_in_any_order() {
    let whole = random_game::<Othello>(1);
    let [early, late] = ["plies = '-9'", "plies = '10-'"]
        .map(|table| toml::from_str::<Teachers>(table).unwrap().mark_untaught(whole.clone()));
    assert_eq!(merged([&early, &late]), whole);
    assert_eq!(merged([&late, &early, &late]), whole);
    assert_eq!(merged([&whole, &late, &whole]), late);
}

#[test]
fn the_more_exact_result_and_date_win_and_a_rating_stays_with_its_player() {
    let mut rough = Recorder::after(&game("f5")).finish(Some(Verdict::Win(Side::Black)));
    (rough.info.date, rough.info.black.name) = (Date::new(2001, None, None), Some("A".into()));
    let mut exact = Recorder::after(&rough).finish(Some(Verdict::Margin(Othello::score(8))));
    exact.info.date = Date::new(2001, Some(2), Some(3));
    (exact.info.black.name, exact.info.black.rating) = (Some("B".into()), Some(2000.0));

    assert_eq!(merged([&exact, &rough]), exact);
    let both = merged([&rough, &exact]);
    assert_eq!((both.verdict(), both.info.date), (exact.verdict(), exact.info.date));
    assert_eq!(both.info.black, rough.info.black);
}

#[test]
fn a_merged_game_keeps_its_place_among_the_others() {
    let known = annotated("f5 d6 c3", "f4", "f5");
    let mut ingester = Ingester::new();
    ingester.add_dataset([random_game(1), game("f5 d6 c3")].into_iter().collect());
    ingester.add_dataset([random_game(2), known.clone()].into_iter().collect());
    ingester.add(random_game(3));
    let expected = Dataset::from_iter([random_game(1), known, random_game(2), random_game(3)]);
    assert_eq!(ingester.finish().to_bytes(), expected.to_bytes());
}
