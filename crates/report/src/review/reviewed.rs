//! A reviewed game as plain data, and the sentences that sum it up.

use kifuforge_game::{Info, Score, Side, Verdict};

use super::opinion::{Judged, Opinion};
use super::standard::Standard;
use super::steps::Step;
use crate::game::GameFacts;
use crate::numbers::{amount, signed};

pub(super) struct Reviewed {
    pub(super) game: GameFacts,
    pub(super) standard: Standard,
    pub(super) info: Info,
    pub(super) verdict: Option<Verdict>,
    /// Whether the rules ended the game.
    pub(super) is_finished: bool,
    pub(super) how_it_ended: Option<&'static str>,
    /// The start, and then one for each move that is no pass.
    pub(super) steps: Vec<Step>,
}

impl Reviewed {
    /// The move that leads to the step of this `number`, if there is one.
    pub(super) fn move_before(&self, number: usize) -> Option<Judged<'_>> {
        Judged::before(&self.steps, number, &self.standard, self.game.unit)
    }

    pub(super) fn moves(&self) -> impl Iterator<Item = Judged<'_>> {
        (1..self.steps.len()).filter_map(|number| self.move_before(number))
    }

    pub(super) fn mistakes(&self, side: Side) -> Vec<usize> {
        let mistakes = self.moves().filter(|mv| mv.side == side && mv.fault().is_some());
        mistakes.map(|mv| mv.number).collect()
    }

    pub(super) fn judged_moves(&self, side: Side) -> usize {
        self.moves().filter(|mv| mv.side == side && mv.is_judged()).count()
    }

    /// The mistakes of both sides, the worst first.
    pub(super) fn ranked_mistakes(&self) -> Vec<Judged<'_>> {
        let mut mistakes = Vec::from_iter(self.moves().filter(|mv| mv.fault().is_some()));
        mistakes.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        mistakes
    }

    /// What an annotated record says after the move of this `number`.
    pub(super) fn comment(&self, number: usize) -> String {
        let mut lead = self.lead(number);
        lead[..1].make_ascii_uppercase();
        match self.move_before(number) {
            Some(ref mv @ Judged { opinion: Opinion::Fault(fault, ref what), .. }) => {
                let (name, better, replies) =
                    (fault.name(), &mv.played.best.first.text, mv.replies());
                format!("{lead}. A {name} that {what}. Better was {better}{replies}.")
            }
            _ => format!("{lead}."),
        }
    }

    pub(super) fn name_of(&self, side: Side) -> String {
        self.info.player(side).name.clone().unwrap_or_else(|| side.to_string())
    }

    pub(super) fn result(&self) -> Option<String> {
        let verdict = self.verdict?;
        let who = verdict.winner().map_or("a draw".to_owned(), |winner| format!("{winner} won"));
        Some(match (self.how_it_ended, verdict) {
            (Some(how), _) => format!("{who} {how}"),
            (None, Verdict::Margin(margin)) if margin != Score::ZERO => {
                let source = if self.is_finished { "" } else { ", as the record states" };
                let unit = self.game.unit;
                format!("{who} by {}{source}", amount(unit.of(margin).abs(), unit))
            }
            _ => who,
        })
    }

    /// Who leads at the step of this `number`, and by how much.
    pub(super) fn lead(&self, number: usize) -> String {
        let step = &self.steps[number];
        let leader = if step.score < Score::ZERO { !step.side() } else { step.side() };
        let lead = self.game.unit.of(step.score).abs();
        match step.score.plies_to_mate().map(i32::abs) {
            Some(0) => format!("{leader} has won"),
            Some(plies) => format!("{leader} mates in {plies}"),
            None if step.score.is_conclusive() => format!("{leader} is winning"),
            None if step.is_exact && lead == 0.0 => "a draw, exactly".to_owned(),
            None if step.is_exact => format!("{leader} {}, exactly", signed(lead, 0)),
            None if lead < 0.05 => "even".to_owned(),
            None => format!("{leader} {}", signed(lead, 1)),
        }
    }
}
