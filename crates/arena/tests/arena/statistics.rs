use kifuforge_arena::{Decision, EloScale, Pentanomial, Sprt};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

/// A pair's half points for a player who expects `score`, from an opening that favours a colour.
fn random_pair(score: f64, rng: &mut ChaCha8Rng) -> usize {
    let bias = rng.random_range(-0.2..0.2);
    let mut game = |score: f64| {
        let luck: f64 = rng.random();
        usize::from(luck < score - 0.03) + usize::from(luck < score + 0.03)
    };
    game(score + bias) + game(score - bias)
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

#[test]
fn likelihood_ratios_equal_the_published_ones() {
    use EloScale::{Logistic, Normalised};
    for (counts, scale, low, high, llr, tolerance) in [
        ([365, 16618, 36229, 16974, 390], Normalised, 0.0, 2.0, 2.250, 0.001),
        ([127, 4883, 10712, 5150, 104], Normalised, -1.75, 0.25, 3.010, 0.001),
        ([0, 0, 0, 0, 5550], Normalised, 0.0, 5.0, 111.8, 0.05),
        ([223, 9863, 21279, 10037, 246], Logistic, 0.5, 2.5, -3.074, 0.001),
        ([871, 26175, 55983, 26678, 821], Logistic, 0.0, 2.0, -4.979, 0.001),
    ] {
        let state = Sprt::new(low, high).unwrap().on_scale(scale).judge(counts.into());
        assert_near(state.llr, llr, tolerance);
        assert_near(state.llr_to_pass, 2.944, 0.001);
        assert_near(state.llr_to_fail, -2.944, 0.001);
    }
}

#[test]
fn elo_and_its_interval_equal_the_published_ones() {
    let strength = Pentanomial::from([332, 433, 498, 333, 334]).strength();
    assert_near(strength.elo, -8.64, 0.01);
    assert_near(strength.elo_low, -18.98, 0.01);
    assert_near(strength.elo_high, 1.68, 0.01);
    assert_near(strength.normalised_elo, -9.17, 0.01);
    assert_near(strength.superiority, 0.0505, 0.0001);
}

#[test]
fn a_perfect_or_zero_score_gives_a_bound() {
    let perfect = Pentanomial::from([0, 0, 0, 0, 100]).strength();
    let zero = Pentanomial::from([100, 0, 0, 0, 0]).strength();
    assert_eq!((perfect.score, perfect.score_high, zero.score_low), (1.0, 1.0, 0.0));
    assert_near(perfect.elo_low, 570.0, 0.1);
    assert_near(zero.elo_high, -570.0, 0.1);
}

#[test]
fn no_counts_give_a_figure_that_is_not_finite() {
    let bounds = [(0.0, 5.0), (-190.0, 190.0), (100.0, 400.0), (-1000.0, 1000.0)];
    for code in 0..3_usize.pow(5) {
        let counts = [1, 3, 9, 27, 81].map(|place| [0, 1, 100_000][code / place % 3]);
        let strength = Pentanomial::from(counts).strength();
        assert!(!serde_json::to_string(&strength).unwrap().contains("null"), "{counts:?}");
        assert!(strength.elo_low <= strength.elo && strength.elo <= strength.elo_high);
        for (low, high) in bounds {
            for scale in [EloScale::Normalised, EloScale::Logistic] {
                let test = Sprt::new(low, high).unwrap().on_scale(scale);
                assert!(test.judge(counts.into()).llr.is_finite(), "{counts:?}, {test}");
            }
        }
    }
}

#[test]
fn senseless_tests_are_refused() {
    for (low, high) in [(5.0, 0.0), (1.0, 1.0), (f64::NAN, 1.0), (0.0, f64::INFINITY)] {
        assert!(Sprt::new(low, high).is_err());
    }
    assert!(Sprt::new(0.0, 5.0).unwrap().with_error_rates(0.0, 0.05).is_err());
}

#[test]
fn the_interval_covers_the_truth_about_95_times_in_100() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for elo in [0.0, 100.0] {
        let covers = |_: &u32| {
            let mut counts = [0; 5];
            (0..200).for_each(|_| counts[random_pair(score_of(elo), &mut rng)] += 1);
            let strength = Pentanomial::from(counts).strength();
            (strength.elo_low..strength.elo_high).contains(&elo)
        };
        let covered = (0..2000).filter(covers).count();
        println!("{elo} Elo: covered {covered} times in 2000");
        assert!((1870..=1930).contains(&covered), "{covered}");
    }
}

#[test]
fn the_error_rates_of_a_test_are_near_their_settings() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    // At this spread of results, 60 Elo are 64.1 normalised Elo.
    let normalised = Sprt::new(0.0, 64.1).unwrap();
    let logistic = Sprt::new(0.0, 60.0).unwrap().on_scale(EloScale::Logistic);
    for (test, runs) in [(normalised, 300), (logistic, 1000)] {
        for (elo, error) in [(0.0, Decision::Passed), (60.0, Decision::Failed)] {
            let errs = |_: &u32| {
                let mut counts = [0; 5];
                loop {
                    counts[random_pair(score_of(elo), &mut rng)] += 1;
                    if let Some(decision) = test.judge(counts.into()).decision {
                        return decision == error;
                    }
                }
            };
            let errors = (0..runs).filter(errs).count();
            println!("{test} at {elo} Elo: {errors} errors in {runs}");
            assert_near(errors as f64 / f64::from(runs), 0.05, 0.025);
        }
    }
}
