use kifuforge_dataset::{Dataset, Split, SplitError, Summary, Teachers};
use kifuforge_game::conformance::random_game;
use kifuforge_game::{Date, Recorder, Side, Verdict};
use kifuforge_othello::Othello;

use crate::game;

/// Twelve games, four each of 2000 to 2002. Black is `Player A0`, `Player A1` and so on.
fn games() -> Dataset<Othello> {
    let mut dataset = Dataset::new();
    for number in 0..12_u16 {
        let mut record = random_game(number.into());
        record.info.black.name = Some(format!("Player A{number}"));
        record.info.white.rating = Some(1000.0 + f32::from(number));
        record.info.event = (number < 3).then(|| "Club Cup".to_owned());
        record.info.date = Date::new(2000 + number / 4, None, None);
        dataset.set_source(if number < 10 { "old" } else { "new" });
        dataset.push(&record);
    }
    dataset
}

fn teachers(table: &str) -> Teachers {
    toml::from_str(table).unwrap()
}

fn chosen(table: &str) -> Vec<usize> {
    let weights = teachers(table).weigh(&games()).unwrap();
    (0..12).filter(|&index| weights[index] > 0.0).collect()
}

fn split(table: &str) -> Split {
    toml::from_str(table).unwrap()
}

#[test]
fn each_condition_chooses_its_games() {
    assert_eq!(chosen("").len(), 12);
    assert_eq!(chosen("players = ['a1']"), [1]);
    assert_eq!(chosen("events = ['cup']"), [0, 1, 2]);
    assert_eq!(chosen("years = 2000\nexclude-events = ['cup']"), [3]);
    assert_eq!(chosen("years = '2001-'\nmin-rating = 1010"), [10, 11]);
    assert_eq!(chosen("weights = { old = 0 }"), [10, 11]);
}

#[test]
fn only_the_chosen_side_and_plies_are_taught() {
    let selected = teachers("players = ['A1']\nplies = '2-5'").select(games()).unwrap().record(0);
    let taught = (0..selected.turns().len()).filter(|&turn| !selected.turns()[turn].dealt);
    assert_eq!(taught.collect::<Vec<_>>(), [2, 4]);

    let winner = selected.verdict().unwrap().winner();
    for side in Side::BOTH {
        assert_eq!(
            teachers("winner-only = true").teaches(&selected, 9, side),
            Some(side) == winner
        );
    }
}

#[test]
fn a_choice_that_makes_no_sense_is_refused() {
    let refusal = |table| teachers(table).weigh(&games()).unwrap_err().to_string();
    assert!(refusal("weights = { older = 2 }").contains("the sources are [\"old\", \"new\"]"));
    assert!(refusal("weights = { old = -1 }").contains("from 0 up"));
    assert!(refusal("years = 1990").contains("leaves none of the 12 games"));
    assert!(toml::from_str::<Teachers>("years = '2010-2000'").is_err());
    assert!(toml::from_str::<Teachers>("player = ['A1']").is_err());
}

#[test]
fn names_that_match_nothing_are_listed() {
    let table = "players = ['a1', 'Playr']\nexclude-players = ['cup']\nevents = ['cup', 'Open']";
    let unmatched = teachers(table).unmatched(&games());
    assert_eq!(
        Vec::from_iter(unmatched.iter().map(ToString::to_string)),
        [
            r#"no player in these games matches "Playr""#,
            r#"no player in these games matches "cup""#,
            r#"no event in these games matches "Open""#,
        ]
    );
}

#[test]
fn duplicates_and_their_transpositions_stay_on_one_side_and_are_validated_once() {
    let lines = ["f5 f6 e6 f4", "f5 d6 c3", "e6 f6 f5 f4", "e6 f4 c3", "d3 e3 f4", "f5 f6 e6 f4"];
    let games = Dataset::from_iter(lines.map(game));
    let mut outcomes = std::collections::BTreeSet::new();
    for seed in 0..20 {
        let parts = Split::default().divide(&games, (0..6).collect(), seed).unwrap();
        assert_eq!(parts.repeated, 3);
        assert_eq!(parts.training.len() + parts.validation.len(), 6);
        outcomes.insert((parts.distinct_validation, parts.validation));
    }
    let expected = [(vec![0], vec![0, 2, 5]), (vec![1], vec![1, 3]), (vec![4], vec![4])];
    assert_eq!(outcomes, expected.into());
}

#[test]
fn a_few_duplicates_leave_the_training_games_as_they_are_and_are_not_validated_on() {
    let distinct = Dataset::<Othello>::from_iter((0..200).map(random_game));
    let repeating = Dataset::<Othello>::from_iter((0..200).map(|game| random_game(game % 180)));
    let [plain, parts] = [&distinct, &repeating]
        .map(|games| split("share = 0.2").divide(games, (0..200).collect(), 1).unwrap());
    assert_eq!(parts.training, plain.training);
    assert!(parts.validation.len() < plain.validation.len());
    let is_trained = |game: &usize| parts.training.iter().any(|other| other % 180 == game % 180);
    assert!(!parts.validation.iter().any(is_trained));
}

#[test]
fn copies_of_one_game_leave_nothing_to_validate_on() {
    let games = Dataset::from_iter(["f5 d6"; 100].map(game));
    let parts = Split::default().divide(&games, (0..100).collect(), 1).unwrap();
    assert_eq!((parts.training.len(), parts.validation.len(), parts.repeated), (100, 0, 99));
}

#[test]
fn a_split_by_game_follows_its_seed() {
    let held_out =
        |seed| split("share = 0.25").divide(&games(), (0..12).collect(), seed).unwrap().validation;
    assert_eq!((held_out(1).len(), held_out(1)), (3, held_out(1)));
    assert_ne!(held_out(1), held_out(2));
    assert_eq!(
        split("share = 0").divide(&games(), (0..12).collect(), 1).unwrap().training.len(),
        12
    );
}

#[test]
fn a_split_by_year_holds_out_the_latest_or_says_why_not() {
    let by_year = split("by = 'year'");
    assert_eq!(by_year.divide(&games(), (0..12).collect(), 1).unwrap().validation, [8, 9, 10, 11]);
    assert_eq!(by_year.divide(&games(), vec![0, 1], 1), Err(SplitError::OneYear(2000)));
    assert_eq!(
        by_year.divide(&Dataset::from_iter([game("f5")]), vec![0], 1),
        Err(SplitError::NoDates)
    );
}

#[test]
fn a_split_by_opening_keeps_mirrored_openings_together() {
    let games = Dataset::from_iter(["f5 d6 c3", "f5 f6 e6", "e6 f4 e3", "d3 c3 c4"].map(game));
    let parts =
        split("by = 'opening'\nopening-plies = 2").divide(&games, (0..4).collect(), 1).unwrap();
    assert!([[0, 2], [1, 3]].iter().any(|opening| parts.validation == opening));
    let too_short = split("by = 'opening'\nopening-plies = 1").divide(&games, (0..4).collect(), 1);
    assert_eq!(too_short, Err(SplitError::OneOpening(1)));
}

#[test]
fn shared_positions_are_counted_up_to_symmetry() {
    let positions = ["e6", "d3", "e6 f4", "e6 f6"].map(|moves| game(moves).end());
    assert_eq!(Dataset::from_iter([game("f5 d6 c3")]).count_shared(positions), 3);
}

#[test]
fn a_resignation_or_an_agreed_draw_ends_a_game() {
    let unfinished = |verdict| {
        let record = Recorder::after(&game("f5")).finish(verdict);
        Summary::of(&Dataset::from_iter([record])).results.unfinished
    };
    assert_eq!([Some(Verdict::Win(Side::Black)), Some(Verdict::DRAW)].map(unfinished), [0, 0]);
    assert_eq!([None, Some(Verdict::Margin(Othello::score(8)))].map(unfinished), [1, 1]);
}

#[test]
fn a_summary_adds_up() {
    let summary = Summary::of(&games());
    assert_eq!(
        summary.phases.iter().map(|phase| phase.positions).sum::<usize>(),
        summary.positions
    );
    assert_eq!(summary.results.black + summary.results.white + summary.results.draw, 12);
    assert_eq!(
        (summary.years[&2001], summary.events[0].games, summary.sources[0].games),
        (4, 3, 10)
    );
}
