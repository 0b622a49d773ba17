//! Writes a table of positions.

use std::io::{self, Write};

use kifuforge_game::{Game, Label, Record, Score, ScoredPosition, Side, Verdict};

use crate::WriteError;
use crate::writer::Encoder;

pub(crate) struct Positions<G> {
    /// The cells `board,side` of a position.
    describe: fn(&G) -> String,
    has_header: bool,
    has_lost_results: bool,
}

impl<G: Game> Positions<G> {
    pub(crate) fn new(describe: fn(&G) -> String) -> Self {
        Positions { describe, has_header: false, has_lost_results: false }
    }

    /// The header, unless it was written already.
    fn header(&mut self) -> String {
        let is_first = !std::mem::replace(&mut self.has_header, true);
        String::from(if is_first { "board,side,move,label\n" } else { "" })
    }

    fn row(&self, game: &G, taught: Option<G::Move>, label: Option<Score>) -> String {
        let taught = taught.map(|mv| mv.to_string()).unwrap_or_default();
        let label = label.map(|score| G::UNIT.of(score).to_string()).unwrap_or_default();
        format!("{},{taught},{label}\n", (self.describe)(game))
    }
}

impl<G: Game> Encoder<G> for Positions<G> {
    fn game(&mut self, record: &Record<G>, out: &mut dyn Write) -> Result<(), WriteError> {
        let mut rows = self.header();
        let end = record.replay(|game, turn| {
            if Some(turn.played()) != G::PASS {
                let result = record.verdict().and_then(|verdict| margin(verdict, game.side()));
                rows += &self.row(game, turn.taught(), turn.label.map(Label::score).or(result));
            }
        });
        if record.turns().is_empty() {
            let best = record.solutions.iter().min_by_key(|&&(_, score)| -score);
            rows += &self.row(&end, best.map(|best| best.0), best.map(|best| best.1));
        }
        Ok(out.write_all(rows.as_bytes())?)
    }

    fn scored(
        &mut self,
        scored: &ScoredPosition<G>,
        out: &mut dyn Write,
    ) -> Option<io::Result<()>> {
        let label = scored.label.map(Label::score).or(scored.margin());
        self.has_lost_results |= scored.result.is_some() && scored.result != label;
        let row = self.header() + &self.row(&scored.game(), scored.taught, label);
        Some(out.write_all(row.as_bytes()))
    }

    fn remark(&self) -> Option<&'static str> {
        self.has_lost_results.then_some("the results of the positions' games are left out")
    }
}

fn margin(verdict: Verdict, side: Side) -> Option<Score> {
    match verdict {
        Verdict::Margin(margin) => Some(margin.for_side(side)),
        Verdict::Win(_) => None,
    }
}
