//! Ends a game early, once both players' scores agree on its result.

use std::fmt;

use kifuforge_game::{Game, Score, Side, Verdict};
use serde::{Deserialize, Serialize};

/// When a match ends a game by the players' scores. By default it never does.
///
/// ```
/// use kifuforge_arena::Adjudication;
/// let rules = Adjudication::default().win(20.0, 3).draw(0.1, 8, 160);
/// assert_eq!(rules.to_string(), "a win from 20 for 3 moves; a draw within 0.1 for 8 moves, from ply 160");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Adjudication {
    win: Option<Agreement>,
    draw: Option<Agreement>,
}

/// What the scores of both players must show.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Agreement {
    /// In the game's unit.
    margin: f32,
    /// The moves in a row of each player.
    moves: u32,
    from_ply: usize,
}

impl Adjudication {
    /// A side has won once both players have given it a lead of `margin` or more, in the game's
    /// unit, for `moves` moves each in a row.
    #[must_use]
    pub fn win(self, margin: f32, moves: u32) -> Adjudication {
        Adjudication { win: Some(Agreement { margin, moves, from_ply: 0 }), ..self }
    }

    /// A game is drawn once both players' scores have been within `margin` of zero for `moves`
    /// moves each in a row, but not before the ply `from_ply`.
    #[must_use]
    pub fn draw(self, margin: f32, moves: u32, from_ply: usize) -> Adjudication {
        Adjudication { draw: Some(Agreement { margin, moves, from_ply }), ..self }
    }

    /// Whether it ends no game.
    pub fn is_off(&self) -> bool {
        *self == Adjudication::default()
    }

    /// What is wrong with it, if anything is.
    pub(crate) fn fault(&self) -> Option<&'static str> {
        let rules = || self.win.iter().chain(&self.draw);
        if rules().any(|rule| rule.moves == 0 || !(0.0..f32::INFINITY).contains(&rule.margin)) {
            return Some("an adjudication needs a margin from 0 up, and at least one move");
        }
        let is_narrow = self.win?.margin <= self.draw.map_or(0.0, |draw| draw.margin);
        is_narrow
            .then_some("the margin of an adjudicated win must be above 0, and above that of a draw")
    }
}

/// In words, without the unit.
impl fmt::Display for Adjudication {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let span = |Agreement { margin, moves, from_ply }| {
            let start = if from_ply > 0 { format!(", from ply {from_ply}") } else { String::new() };
            format!("{margin} for {moves} {}{start}", if moves == 1 { "move" } else { "moves" })
        };
        let win = self.win.map(|win| format!("a win from {}", span(win)));
        let draw = self.draw.map(|draw| format!("a draw within {}", span(draw)));
        let rules = Vec::from_iter(win.into_iter().chain(draw)).join("; ");
        f.pad(if rules.is_empty() { "none" } else { &rules })
    }
}

/// Follows the scores of one game.
pub(crate) struct Adjudicator {
    rules: Adjudication,
    /// For each side, the result that its last scores point to, and how many of them do.
    streaks: [Option<(Verdict, u32)>; 2],
}

impl Adjudicator {
    pub(crate) fn new(rules: Adjudication) -> Adjudicator {
        Adjudicator { rules, streaks: [None; 2] }
    }

    /// Notes the `score` that `side` gave with its move. A move without one begins the count again.
    pub(crate) fn hear<G: Game>(&mut self, side: Side, score: Option<Score>) {
        let Adjudication { win, draw } = self.rules;
        let claim = score.and_then(|score| {
            let (lead, leader) =
                (score.max(-score), if score > Score::ZERO { side } else { !side });
            let win = win.filter(|win| lead >= G::UNIT.score(win.margin).max(Score::POINT));
            let draw = draw.filter(|draw| lead <= G::UNIT.score(draw.margin));
            win.map(|_| Verdict::Win(leader)).or(draw.map(|_| Verdict::DRAW))
        });
        let streak = &mut self.streaks[side.index()];
        let before = streak.filter(|&(last, _)| Some(last) == claim).map_or(0, |(_, moves)| moves);
        *streak = claim.map(|claim| (claim, before + 1));
    }

    /// The result, if the players agree on one. A win waits for the loser's turn, since records
    /// can call that a resignation, and have only fouls for a win of the side to move.
    pub(crate) fn verdict(&self, game: &impl Game) -> Option<Verdict> {
        let [(verdict, first), (other, second)] = [self.streaks[0]?, self.streaks[1]?];
        let rule = if verdict == Verdict::DRAW { self.rules.draw } else { self.rules.win }?;
        let is_agreed = verdict == other && first.min(second) >= rule.moves;
        let is_due = game.ply() >= rule.from_ply && verdict.winner() != Some(game.side());
        (is_agreed && is_due).then_some(verdict)
    }
}
