use kifuforge_game::Game;
use kifuforge_search::{Analysis, Certainty, Engine, Limits, Line};

use crate::commands::playing::notation::{moves_text, score_text};

/// So much of a line is worth showing.
const LINE_PLIES: usize = 10;

/// Gives hints and scores. It is no player's engine, so asking it changes no game.
pub(super) struct Adviser<G: Game>(pub(super) Box<dyn Engine<G>>);

impl<G: Game> Adviser<G> {
    /// The best move, with its score and line.
    pub(super) fn hint(&mut self, game: &G, limits: &Limits) -> String {
        self.best(game, limits, 1)
    }

    /// Every legal move, the best first.
    pub(super) fn scores(&mut self, game: &G, limits: &Limits) -> String {
        self.best(game, limits, game.moves().len())
    }

    fn best(&mut self, game: &G, limits: &Limits, lines: usize) -> String {
        if game.outcome().is_some() {
            return "The game is over.".into();
        }
        let mut limits = limits.clone();
        limits.lines = Some(lines);
        let analysis = self.0.analyse(game, &limits);
        let row = |line: &Line<G::Move>| {
            let rest = moves_text::<G>(line.moves().iter().copied().take(LINE_PLIES).skip(1));
            let row =
                format!("\n  {:<5} {:>7}  {rest}", line.first(), score_text::<G>(line.score()));
            row.trim_end().to_owned()
        };
        let rows = String::from_iter(analysis.lines.iter().map(row));
        format!("For {}, {}:{rows}", game.side(), basis(&analysis))
    }
}

fn basis<M>(analysis: &Analysis<M>) -> String {
    match analysis.certainty {
        Certainty::Exact => "with perfect play".into(),
        Certainty::WinDrawLoss => "solved for the winner".into(),
        Certainty::Unscored => "at random".into(),
        _ => format!("at depth {}", analysis.depth),
    }
}
