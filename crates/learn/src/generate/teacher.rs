use kifuforge_arena::{Choice, Entrant, Fault, Player};
use kifuforge_game::{Game, Label, Recorder};

/// A move to teach, and the label of its position.
pub(super) type Taught<M> = (M, Option<Label>);

/// A player whose moves are learned from, and how its scores may be used.
#[derive(Clone)]
#[non_exhaustive]
pub struct Teacher<G: Game> {
    /// Who it is, and how far it searches.
    pub entrant: Entrant<G>,
    /// Whether its estimates are in the game's unit, so that they can be labels.
    pub has_estimates: bool,
    /// Its scores are exact when this many squares or fewer are empty.
    pub exact_from: u32,
}

impl<G: Game> Teacher<G> {
    /// A teacher whose scores are all estimates in the game's unit.
    pub fn new(entrant: Entrant<G>) -> Self {
        Teacher { entrant, has_estimates: true, exact_from: 0 }
    }

    /// All that its answers depend on.
    pub(crate) fn description(&self) -> serde_json::Value {
        let profile = self.entrant.profile();
        serde_json::json!({ "identity": profile.identity, "limits": profile.limits, "has_estimates": self.has_estimates, "exact_from": self.exact_from })
    }

    /// What `player`, who is this teacher, would play in `history`, and the position's label.
    /// It starts afresh from `seed`. `None` if it resigns.
    pub(super) fn search(
        &self,
        player: &mut dyn Player<G>,
        history: &Recorder<G>,
        seed: u64,
    ) -> Result<Option<Taught<G::Move>>, Fault> {
        player.new_game(seed)?;
        let Choice::Move(mv, score) = player.choose(history, &self.entrant.profile().limits)?
        else {
            return Ok(None);
        };
        let game = history.game();
        game.check(mv).map_err(|cause| Fault::Illegal(format!("{mv} {cause}")))?;
        let label = if game.empties().is_some_and(|empties| empties <= self.exact_from) {
            score.map(Label::Exact)
        } else {
            score.filter(|_| self.has_estimates).map(Label::Estimate)
        };
        Ok(Some((mv, label)))
    }
}
