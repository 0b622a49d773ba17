//! Writes a table of positions.

use std::io::Write;

use kifuforge_game::{Game, Label, Record, Score, ScoredPosition, Verdict};

use crate::WriteError;
use crate::writer::Encoder;

pub(crate) struct Positions<G> {
    /// The cells `board,side` of a position.
    describe: fn(&G) -> String,
    has_header: bool,
    /// Whether results have columns of their own. Otherwise a margin stands in for a label.
    has_results: bool,
    has_lost_results: bool,
    /// Whether rows end with their game and their ply.
    has_numbers: bool,
    games: u64,
}

impl<G: Game> Positions<G> {
    pub(crate) fn new(describe: fn(&G) -> String) -> Self {
        let (has_header, has_results, has_lost_results, has_numbers, games) = Default::default();
        Positions { describe, has_header, has_results, has_lost_results, has_numbers, games }
    }

    /// The row of `scored`, which may be from a `game`, after the header if it is the first.
    fn row(&mut self, scored: &ScoredPosition<G>, game: Option<u64>) -> String {
        let mut header = String::new();
        if !std::mem::replace(&mut self.has_header, true) {
            let results = if self.has_results { ",result,margin" } else { "" };
            let numbers = if self.has_numbers { ",game,ply" } else { "" };
            header = format!("board,side,move,label{results}{numbers}\n");
        }
        let number =
            |score: Option<Score>| score.map(|s| G::UNIT.of(s).to_string()).unwrap_or_default();
        let (label, margin) = (scored.label.map(Label::score), scored.margin());
        let mut scores = if self.has_results {
            let result = scored.result.map_or("", |result| match result.points() {
                0 => "draw",
                1.. => "win",
                _ => "loss",
            });
            format!("{},{result},{}", number(label), number(margin))
        } else {
            number(label.or(margin))
        };
        if self.has_numbers {
            let game = game.map(|game| game.to_string()).unwrap_or_default();
            scores += &format!(",{game},{}", scored.ply());
        }
        let taught = scored.taught.map(|mv| mv.to_string()).unwrap_or_default();
        format!("{header}{},{taught},{scores}\n", (self.describe)(&scored.game()))
    }
}

impl<G: Game> Encoder<G> for Positions<G> {
    fn game(&mut self, record: &Record<G>, out: &mut dyn Write) -> Result<(), WriteError> {
        self.has_lost_results |= matches!(record.verdict(), Some(Verdict::Win(_)));
        let mut all = ScoredPosition::all_of(record);
        // A problem's label is its solution, and never the result of a game without moves.
        if record.turns().is_empty() && !self.has_results {
            all[0].result = None;
        }
        self.games += 1;
        let game = Some(self.games);
        Ok(out.write_all(String::from_iter(all.iter().map(|it| self.row(it, game))).as_bytes())?)
    }

    fn scored(
        &mut self,
        scored: &ScoredPosition<G>,
        out: &mut dyn Write,
    ) -> Option<Result<(), WriteError>> {
        let label = scored.label.map(Label::score).or(scored.margin());
        self.has_lost_results |= scored.result.is_some() && scored.result != label;
        Some(out.write_all(self.row(scored, None).as_bytes()).map_err(WriteError::Io))
    }

    fn add_results(&mut self) {
        self.has_results = true;
    }

    fn add_numbers(&mut self) {
        self.has_numbers = true;
    }

    fn remarks(&self) -> Vec<&'static str> {
        let lost = "the results of the positions' games are left out\n  \
                    hint: --results adds columns for them";
        Vec::from_iter((self.has_lost_results && !self.has_results).then_some(lost))
    }
}
