//! Files of every stored format, as the binary of release 0.1.0 wrote them. They are never
//! rewritten, and every expected figure is one that this binary printed.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use kifuforge_arena::{Champions, Entrant, MatchLog};
use kifuforge_dataset::{Dataset, Summary};
use kifuforge_game::{Evaluator, FeatureSet, Game, Side, Tactics, Verdict};
use kifuforge_learn::{GenerateError, JobOptions, Journal, Metrics, Recipe};
use kifuforge_learn::{SelfPlay, Teacher, Training, Variety};
use kifuforge_model::Model;
use kifuforge_othello::{Othello, Patterns};
use kifuforge_search::{Book, Limits, RandomMover};
use kifuforge_shogi::{Pairs, Shogi};

fn file<G: Game>(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release-0.1.0");
    folder.join(G::NAME).join(name)
}

fn labelled<G: Game>() -> Dataset<G> {
    Dataset::load(&file::<G>("labelled.kfd")).unwrap()
}

fn model<F: FeatureSet>(name: &str) -> Model<F> {
    Model::load(&file::<F::Game>(name)).unwrap()
}

/// The whole recipe that a model holds, and the user's short one that it came from.
fn recipes<F: FeatureSet>() -> [Recipe<F::Layout>; 2] {
    let whole = model::<F>("model.kfm").provenance.recipe.unwrap();
    let short = fs::read_to_string(file::<F::Game>("recipe.toml")).unwrap();
    [&whole, &short].map(|text| Recipe::parse::<F>(text, &[("default", &whole)]).unwrap())
}

#[test]
fn a_labelled_dataset_keeps_its_marks_labels_and_advice() {
    fn counts<G: Game>() -> [usize; 5] {
        let games = labelled::<G>();
        let repacked = games.records().collect::<Dataset<G>>();
        assert!(games.records().eq(repacked.records()));
        assert_eq!(games.to_bytes(), fs::read(file::<G>("labelled.kfd")).unwrap());
        // A search advised every move that was dealt.
        assert!(
            games.records().all(|game| game.turns().iter().all(|turn| turn.taught().is_some()))
        );
        let summary = Summary::of(&games);
        let sum = |count: fn(&_) -> usize| summary.phases.iter().map(count).sum();
        let labels = [sum(|phase| phase.exact), sum(|phase| phase.estimated)];
        [summary.positions, summary.results.black, sum(|phase| phase.dealt), labels[0], labels[1]]
    }
    assert_eq!(counts::<Othello>(), [479, 2, 82, 31, 448]);
    assert_eq!(counts::<Shogi>(), [761, 5, 51, 0, 761]);
}

#[test]
fn an_ingested_game_keeps_its_facts_even_a_date_that_no_calendar_has() {
    let othello = Dataset::<Othello>::load(&file::<Othello>("club.kfd")).unwrap().record(0);
    let shogi = Dataset::<Shogi>::load(&file::<Shogi>("club.kfd")).unwrap().record(0);
    for info in [&othello.info, &shogi.info] {
        let names = [&info.black.name, &info.white.name, &info.event].map(Option::as_deref);
        assert_eq!(names, ["Player A", "Player B", "Club"].map(Some));
        assert_eq!(info.date.unwrap().to_string(), "2001-02-31");
    }
    assert_eq!(othello.verdict(), Some(Verdict::Win(Side::White)));
    assert_eq!(shogi.verdict(), Some(Verdict::Win(Side::Black)));
    assert!(shogi.start().to_string().starts_with("lnsgkgsn1/"));
    assert!(shogi.moves().map(|mv| mv.to_string()).eq(["3c3d", "7g7f"]));
    assert!(shogi.comments_after(1).eq(["bold"]));
    assert_eq!(shogi.turns()[0].time, Some(Duration::from_secs(3)));
}

#[test]
fn a_model_gives_the_scores_that_it_gave() {
    /// The sum of each position's score times its number.
    fn checksum<F: FeatureSet>(name: &str) -> i64 {
        let (evaluator, mut scores) = (model::<F>(name).evaluator(), Vec::new());
        for record in labelled::<F::Game>().records() {
            record.replay(|game, _| scores.push(i64::from(evaluator.evaluate(game).points())));
        }
        (1..).zip(scores).map(|(number, score)| number * score).sum()
    }
    assert_eq!(checksum::<Patterns>("model.kfm"), 26_729_837);
    assert_eq!(checksum::<Pairs>("model.kfm"), -17_433_330);
    assert_eq!(checksum::<Pairs>("pairs.kfm"), -89_321_882);
}

#[test]
fn a_recipe_means_what_it_meant() {
    let [whole, short] = recipes::<Patterns>();
    assert_eq!(whole.to_toml(), short.to_toml());
    assert_eq!((short.features.patterns.len(), short.validation.share), (1, 0.25));
    let [whole, short] = recipes::<Pairs>();
    assert_eq!(whole.to_toml(), short.to_toml());
    assert_eq!((short.features.relations.len(), short.validation.share), (0, 0.25));
}

#[test]
fn a_checkpoint_resumes_to_the_weights_of_the_unbroken_run() {
    fn resume<F: FeatureSet<Game: Tactics>>() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("checkpoint.kfc");
        fs::copy(file::<F::Game>("checkpoint.kfc"), &path).unwrap();
        let (games, unbroken) = (labelled(), model::<F>("unbroken.kfm"));
        let text = unbroken.provenance.recipe.as_deref().unwrap();
        let recipe = Recipe::parse::<F>(text, &[("default", text)]).unwrap();
        let mut training = Training::<F>::new(&games, &recipe);
        training.checkpoint = Some(&path);
        let resumed = training.run(&mut |_| {}).unwrap();
        assert_eq!(resumed.model.weights(), unbroken.weights());
    }
    resume::<Patterns>();
    resume::<Pairs>();
}

#[test]
fn metrics_keep_their_curve_and_name_their_model() {
    fn last_point<F: FeatureSet>() -> (usize, u64, Option<f64>) {
        let (metrics, digest) = Metrics::load(&file::<F::Game>("model.metrics.json")).unwrap();
        assert_eq!(digest, model::<F>("model.kfm").digest());
        assert_eq!(metrics.disagreements.len(), 1);
        let last = &metrics.points.last().unwrap().validation;
        (metrics.points.len(), last.positions, last.agreement)
    }
    assert_eq!(last_point::<Patterns>(), (8, 113, Some(47.0 / 113.0)));
    assert_eq!(last_point::<Pairs>(), (6, 205, Some(63.0 / 205.0)));
}

#[test]
fn a_book_finds_its_moves() {
    fn start<G: Game>() -> (usize, String, i32, [u32; 3]) {
        let book = Book::<G>::load(&file::<G>("book.kfb")).unwrap();
        let best = book.moves(&G::start())[0];
        let results = [best.results.games, best.results.wins, best.results.losses];
        (book.positions(), best.mv.to_string(), best.value.points(), results)
    }
    assert_eq!(start::<Othello>(), (36, "d3".into(), 387, [8, 2, 6]));
    assert_eq!(start::<Shogi>(), (48, "4i3h".into(), 0, [2, 1, 1]));
}

#[test]
fn a_match_log_keeps_its_games_and_its_score() {
    fn results<G: Game>() -> [u64; 3] {
        let log = MatchLog::load(&file::<G>("match.jsonl")).unwrap();
        assert!(log.is_complete());
        assert_eq!(log.records::<G>().unwrap().len(), 4);
        let pairing = &log.standings().pairings[0];
        [pairing.wins, pairing.draws, pairing.losses]
    }
    assert_eq!([results::<Othello>(), results::<Shogi>()], [[1, 0, 3], [2, 0, 2]]);
}

#[test]
fn a_journal_and_its_champion_agree() {
    fn check<F: FeatureSet>() {
        let folder = file::<F::Game>("run");
        let journal = Journal::load(&folder).unwrap().unwrap();
        let champion = Champions::new(&folder, F::Game::NAME).current().unwrap().unwrap();
        let champion = Model::<F>::load(&champion).unwrap().digest();
        let [generation] = &journal.generations[..] else { panic!("{journal:?}") };
        assert_eq!([journal.start, generation.teacher], [champion; 2]);
        assert_eq!((generation.games, generation.shipped), (8, false));
        assert_eq!(generation.strength.pairs.counts(), [0, 0, 2, 0, 0]);
    }
    check::<Patterns>();
    check::<Pairs>();
}

#[test]
fn an_interrupted_self_play_goes_on_after_its_parts() {
    /// The job is stopped before it plays, so only the teacher's description matters.
    fn games_done<G: Game>(name: &str, exact_from: u32, variety: Variety) -> u64 {
        let entrant = Entrant::<G>::engine(name, || Box::new(RandomMover::new(0)));
        let mut teacher = Teacher::new(entrant.with_limits(Limits::depth(3)));
        (teacher.has_estimates, teacher.exact_from) = (name == "material", exact_from);

        let (folder, part) = (tempfile::tempdir().unwrap(), "own.kfd.parts/0000000000.kfd");
        fs::create_dir(folder.path().join("own.kfd.parts")).unwrap();
        fs::copy(file::<G>(part), folder.path().join(part)).unwrap();
        let (output, mut options) = (folder.path().join("own.kfd"), JobOptions::default());
        options.output = Some(&output);
        options.stop.request();
        match SelfPlay::new(teacher, 60, variety).run(&options, &mut |_, _| {}) {
            Err(GenerateError::Interrupted { done, .. }) => done,
            other => panic!("{other:?}"),
        }
    }
    assert_eq!(games_done::<Othello>("classic", 6, Variety::new(2..=14, 0.04)), 7);
    assert_eq!(games_done::<Shogi>("material", 0, Variety::new(2..=8, 0.01)), 1);
}
