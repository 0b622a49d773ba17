use std::path::Path;

use anyhow::{Result, anyhow};
use clap::Args;
use kifuforge_game::Game;
use kifuforge_search::{Book, BookMove};
use kifuforge_store::{FileError, FormatError};
use serde_json::{Value, json};

use crate::commands::playing::notation::{score_text, set_up};
use crate::options::Options;
use crate::output::{self, count, counted};

#[derive(Args)]
#[command(next_help_heading = "Showing")]
#[group(conflicts_with = "output")]
pub(super) struct ShowFlags {
    /// Look up this position [default: the standard start]
    #[arg(long, allow_hyphen_values = true)]
    position: Option<String>,
    /// Look up the position after these moves, as in f5d6c3
    #[arg(long)]
    moves: Option<String>,
}

impl ShowFlags {
    pub(super) fn run<G: Game>(&self, file: &Path, options: &Options) -> Result<()> {
        let book = Book::<G>::load(file).map_err(|error| match error {
            FileError::Format { cause: FormatError::Magic(_), .. } => {
                anyhow!("{error}\n  hint: to build a book from it, add -o F.kfb")
            }
            _ => error.into(),
        })?;
        let history = set_up(self.position.as_deref(), self.moves.as_deref().unwrap_or_default())?;
        let (game, moves) = (history.game(), book.moves(history.game()));

        let mut lines = vec![format!(
            "{} book of {}, searched to depth {}",
            G::NAME,
            counted(book.positions(), "position"),
            book.depth()
        )];
        if moves.is_empty() {
            lines.push("It has no move in this position.".into());
        } else {
            lines.push(format!("{} to move; values in {}", game.side(), G::UNIT.name()));
            lines
                .push(row(["move", "value", "games", "wins", "draws", "losses", "score"]
                    .map(String::from)));
            lines.extend(moves.iter().map(|known| row(cells::<G>(known))));
        }
        let json = json!({
            "kind": "book", "game": G::NAME, "positions": book.positions(),
            "plies": book.plies(), "depth": book.depth(), "games": book.results(game).games,
            "moves": moves.iter().map(as_json::<G>).collect::<Vec<_>>(),
        });
        output::result(options, &json, lines.join("\n"))
    }
}

fn cells<G: Game>(BookMove { mv, value, results, .. }: &BookMove<G::Move>) -> [String; 7] {
    let counts = [results.games, results.wins, results.draws, results.losses];
    let [games, wins, draws, losses] = counts.map(|number| count(number).to_string());
    let share = results.share().map_or("-".into(), |share| format!("{:.1}%", 100.0 * share));
    [mv.to_string(), score_text::<G>(*value), games, wins, draws, losses, share]
}

fn row([first, rest @ ..]: [String; 7]) -> String {
    format!("{first:<5}{}", rest.map(|cell| format!(" {cell:>8}")).concat())
}

fn as_json<G: Game>(BookMove { mv, value, results, .. }: &BookMove<G::Move>) -> Value {
    json!({
        "move": mv.to_string(), "value": G::UNIT.of(*value), "games": results.games,
        "wins": results.wins, "draws": results.draws, "losses": results.losses,
    })
}
