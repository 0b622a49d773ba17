//! The rules, against published counts and the tests that all games share.

use kifuforge_game::{Game, Recorder, Side, Verdict, conformance, perft};
use kifuforge_othello::{Move, Othello};

fn replay(transcript: &str) -> Result<Recorder<Othello>, Box<dyn std::error::Error>> {
    let mut recorder = Recorder::default();
    for at in (0..transcript.len()).step_by(2) {
        recorder.play(transcript[at..at + 2].parse()?)?;
    }
    Ok(recorder)
}

#[test]
fn othello_conforms() {
    conformance::check::<Othello>(40);
}

#[test]
fn perft_gives_the_published_counts() {
    let counts: Vec<u64> = (1..=10).map(|depth| perft(&Othello::start(), depth)).collect();
    assert_eq!(counts, [4, 12, 56, 244, 1396, 8200, 55092, 390_216, 3_005_288, 24_571_284]);
}

#[test]
fn a_wipe_out_wins_the_empty_squares_too() {
    let record = replay("f5d6c5f4e7f6g5e6e3").unwrap().finish(Some(Verdict::Win(Side::White)));
    assert_eq!(record.verdict(), Some(Verdict::Margin(Othello::score(64))));
}

#[test]
fn a_pass_that_a_record_leaves_out_is_put_in() {
    let recorder = replay("d3c3b3b2f5a3a1c1e3").unwrap();
    assert_eq!(recorder.turns()[8].played(), Move::PASS);
    assert_eq!(recorder.turns().len(), 10);
}

#[test]
fn an_illegal_move_is_refused_with_its_number_and_cause() {
    let refusal = |transcript| replay(transcript).unwrap_err().to_string();
    assert_eq!(refusal("f5d6g7"), "move 3, g7, flips no disc");
    assert_eq!(refusal("f5f5"), "move 2, f5, is on an occupied square");
    assert_eq!(refusal("f5--"), "move 2, pass, is not allowed while there is a legal move");
    assert_eq!(refusal("f5d6c5f4e7f6g5e6e3a1"), "move 10, a1, comes after the end of the game");
}

#[test]
fn an_impossible_board_is_refused_with_the_reason() {
    let refusal = |text: String| text.parse::<Othello>().unwrap_err().to_string();
    assert!(refusal(format!("{} X", "-".repeat(64))).contains("d4 is empty"));
    assert!(refusal(format!("{} X", "X".repeat(63))).contains("has 64 symbols"));
    assert!(refusal(format!("{} -", "X".repeat(64))).contains("side to move"));
}
