//! What the page shows of one position of a line.

use kifuforge_game::{Side, Verdict};
use kifuforge_report::parts::{Scene, printed};
use serde::Serialize;

use super::sheet::Line;
use crate::error::Result;
use crate::games::Kit;
use crate::pages::OpeningNames;
use crate::playing::verdict_text;

#[derive(Serialize)]
pub(super) struct View {
    scene: Scene,
    /// The line as it is usually spelt.
    line: Line,
    /// In the game's notation.
    position: String,
    /// Those of all moves of the line, each with its mover.
    names: Vec<(String, Side)>,
    opening: Option<&'static str>,
    /// Whether the other side has just had to pass.
    passed: bool,
    /// How the game has ended, in a sentence, if it has.
    ending: Option<String>,
}

impl View {
    /// The position after the first `at` moves of `line`.
    pub(super) fn of<K: Kit>(
        line: &Line,
        at: usize,
        turned: bool,
        openings: &OpeningNames<K>,
    ) -> Result<View> {
        let (whole, history) = (line.end::<K>()?, line.after::<K>(at)?);
        let moves = Vec::from_iter(whole.turns().iter().map(|turn| turn.played()));
        let (start, game) = (K::from_position(whole.start()), history.game());
        let so_far = || history.turns().iter().map(|turn| turn.played());
        let sides = [start.side(), !start.side()].into_iter().cycle();
        let named = printed(&start, &moves).into_iter().zip(sides).zip(&moves);
        Ok(View {
            scene: Scene::of(game, so_far().rfind(|&mv| Some(mv) != K::PASS), turned),
            line: Line::of(&whole.clone().finish(None)),
            position: game.position().to_string(),
            names: named.filter(|&(_, &mv)| Some(mv) != K::PASS).map(|(name, _)| name).collect(),
            opening: openings.find(whole.start(), so_far()),
            passed: so_far().next_back().is_some_and(|last| Some(last) == K::PASS),
            ending: Verdict::of(game).map(|verdict| verdict_text(verdict, game)),
        })
    }
}
