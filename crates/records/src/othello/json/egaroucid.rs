//! A game as Egaroucid saves it: each position under its number of discs, beside the facts.

use kifuforge_game::Side;
use kifuforge_othello::{Othello, Squares};
use serde_json::Value;

use crate::Fault;
use crate::othello::aliases::Draft;
use crate::othello::leftover::with_commented_result;
use crate::othello::results;

pub(super) fn is_game(value: &Value) -> bool {
    entries(value).any(|(_, entry)| entry.get("board_player").is_some())
}

pub(super) fn game(game: &Value) -> Result<Draft, Fault> {
    let mut positions = entries(game).map(|(discs, entry)| {
        position(entry)
            .ok_or_else(|| Fault::malformed(format!("its entry \"{discs}\" is no position")))
    });
    let mut draft = Draft::new(positions.next().transpose()?);
    for next in positions {
        step(&mut draft, next?)?;
    }
    let text = |key: &str| game[key].as_str().unwrap_or_default();
    draft.set_name(Side::Black, text("black_player"));
    draft.set_name(Side::White, text("white_player"));
    draft.set_date(text("date"));
    draft.comment(text("memo"));
    // Both counts are -1 if there is no result.
    let count = |key: &str| whole(&game[key]).filter(|&count| count <= 64);
    if let Some((black, white)) = count("black_discs").zip(count("white_discs")) {
        results::set(&mut draft, &format!("{black}-{white}"));
    }
    Ok(with_commented_result(draft))
}

fn entries(game: &Value) -> impl Iterator<Item = (u8, &Value)> {
    (4..=64_u8).filter_map(|discs| Some((discs, game.get(discs.to_string())?)))
}

/// The bitboards are the mover's and the opponent's, with a1 as the highest bit.
fn position(entry: &Value) -> Option<Othello> {
    let discs = |key: &str| whole(&entry[key]).map(u64::reverse_bits);
    let (mover, opponent) = (discs("board_player")?, discs("board_opponent")?);
    match whole(&entry["player"])? {
        0 => Othello::new(mover, opponent, Side::Black).ok(),
        1 => Othello::new(opponent, mover, Side::White).ok(),
        _ => None,
    }
}

/// The bits of a whole number, which other programs may have saved again as text or with a sign.
fn whole(value: &Value) -> Option<u64> {
    let number: i128 = value.to_string().trim_matches('"').trim_end_matches(".0").parse().ok()?;
    Some(number as u64)
}

/// Plays the move that leads to `next`.
fn step(draft: &mut Draft, next: Othello) -> Result<(), Fault> {
    let number = draft.next_number();
    let filled = draft.recorder.game().board().empty() & !next.board().empty();
    if let Some(square) = Squares::of(filled).next() {
        draft.play(square.into())?;
    }
    if Side::BOTH.iter().any(|&side| draft.recorder.game().discs(side) != next.discs(side)) {
        let detail = format!("move {number} does not lead to the position that is stored after it");
        return Err(Fault::malformed(detail));
    }
    Ok(())
}
