//! The results that game servers add to CSA.

use kifuforge_game::{Info, Side};

use crate::shogi::ending::{Ending, Word};
use crate::shogi::results::{Claim, reason};

/// Floodgate's comment after its `summary:`, such as `time up:A lose:B win`. Black comes first,
/// unless the names in `info` say otherwise.
pub(super) fn floodgate(text: &str, info: &Info) -> Option<Claim> {
    let (why, players) = text.trim().split_once(':')?;
    let (first, second) = players.split_once(':')?;
    let ((first, outcome), (second, _)) = (first.rsplit_once(' ')?, second.rsplit_once(' ')?);
    let names = Side::BOTH.map(|side| info.player(side).name.as_deref());
    let is_swapped = first != second && names == [Some(second), Some(first)];
    let side = if is_swapped { Side::White } else { Side::Black };
    let ending = match outcome {
        "win" => Ending::Won(side),
        "lose" => Ending::Won(!side),
        "draw" => Ending::Draw,
        _ => return None,
    };
    Some(Claim { ending, word: reason(why).or(Word::called(why)) })
}

/// Shogi Wars' `GOTE_WIN_TORYO`, or Shogi Quest's `LOSE:RESIGN`, which is for the side to move.
pub(super) fn status(text: &str) -> Option<Claim> {
    let prefixes = [
        ("SENTE_WIN_", Ending::Won(Side::Black)),
        ("GOTE_WIN_", Ending::Won(Side::White)),
        ("DRAW_", Ending::Draw),
        ("DRAW:", Ending::Draw),
        ("LOSE:", Ending::MoverLoses),
        // These two are said of the move that has just been made.
        ("WIN:MATE", Ending::MoverLoses),
        ("WIN:TRY", Ending::MoverLoses),
        ("WIN:", Ending::MoverWins),
    ];
    let (why, ending) = prefixes
        .into_iter()
        .find_map(|(prefix, ending)| Some((text.strip_prefix(prefix)?, ending)))?;
    let is_foul = ending == Ending::MoverLoses && why.starts_with("ILLEGAL");
    let ending = if is_foul { Ending::MoverFouls } else { ending };
    Some(Claim { ending, word: reason(why).or(Word::called(why)) })
}
