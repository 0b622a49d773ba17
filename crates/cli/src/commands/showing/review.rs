use std::path::PathBuf;
use std::slice;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result};
use clap::Args;
use kifuforge_game::{Record, Side};
use kifuforge_report::{Review, Standard};
use kifuforge_search::Limits;
use kifuforge_store::write_atomically;
use serde_json::json;

use super::page::check_extension;
use crate::champion::only_model_file;
use crate::destination;
use crate::games::{Kit, with_game};
use crate::inputs;
use crate::kinds::Kind;
use crate::numbers::{above_zero, from_one, from_two};
use crate::options::Options;
use crate::output::{self, counted, note};
use crate::players::{Brain, game_of};
use crate::progress::Progress;

const AFTER_HELP: &str = "\
Examples:
  kifuforge review game.sgf -o game.html
  kifuforge review tournament.pgn --number 14 --depth 16 -o game.html
  echo f5d6c3d3c4f4f6f3e6e7 | kifuforge review - -o game.html";

/// Judge every move of a game, on a page that replays it
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct ReviewGame {
    /// A record file, a dataset, a folder, an archive, or - for standard input
    #[arg(value_name = "RECORD")]
    record: PathBuf,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    /// Which of its readable games, from 1 [default: the first]
    #[arg(long, value_name = "N", value_parser = from_one::<usize>)]
    number: Option<usize>,
    /// Who judges: a model, a folder that `ship` wrote, `default`, or in shogi `material`
    #[arg(long, value_name = "PLAYER", default_value = "default")]
    model: String,
    /// Plies to look ahead, at least 2 [default: 14 in Othello, 10 in shogi]
    #[arg(long, value_name = "N", value_parser = from_two)]
    depth: Option<u32>,
    /// Judge exactly when E or fewer squares are empty [default: the depth plus 8]
    #[arg(long, value_name = "E")]
    solve: Option<u32>,
    /// The smallest loss that counts as a mistake [default: 4 discs in Othello, 4 pawns in shogi]
    #[arg(long, value_name = "SCORE", value_parser = above_zero)]
    mistake: Option<f32>,
}

impl ReviewGame {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        let clues = [inputs::game_of(slice::from_ref(&self.record)), game_of(&self.model)];
        with_game!(options.game_from(clues), K => self.review::<K>(options))
    }

    fn review<K: Kit>(self, options: &Options) -> Result<()> {
        destination::check(
            &self.output,
            Kind::Review,
            only_model_file(&self.model).iter().chain([&self.record]),
        )?;
        check_extension(&self.output)?;
        let brain = Brain::<K>::judge(&self.model)?;
        let record = self.chosen::<K>()?;
        let depth = self.depth.unwrap_or(K::JUDGING.depth);
        let mut limits = Limits::depth(depth);
        limits.solve = K::start().empties().map(|_| self.solve.unwrap_or(depth.saturating_add(8)));
        let mistake = self.mistake.unwrap_or(K::JUDGING.mistake);
        let standard = Standard::new(limits, mistake, K::JUDGING.decisive);

        let progress = Progress::new("judging", record.turns().len() as u64 + 1);
        let done = AtomicU64::new(0);
        let on_move = || progress.show(done.fetch_add(1, Ordering::Relaxed) + 1, "");
        let review = Review::new(record, standard, &|| brain.engine(1), &on_move);
        drop(progress);

        // A page is for sharing, so it gives no path away.
        let judge =
            brain.model().map_or(self.model, |m| format!("the model {}", m.digest().short()));
        let page = review.html(&judge, brain.model());
        write_atomically(&self.output, |out| out.write_all(page.as_bytes()))?;

        let [black, white] = Side::BOTH.map(|side| review.mistakes(side));
        let tally = |side| match review.judged_moves(side) {
            0 => format!("unknown for {side} (not judged)"),
            _ => format!("{} by {side}", review.mistakes(side).len()),
        };
        let text = format!(
            "wrote {}; mistakes in {}: {} and {}",
            self.output.display(),
            counted(review.moves(), "move"),
            tally(Side::Black),
            tally(Side::White)
        );
        let json =
            json!({ "moves": review.moves(), "mistakes": { "black": black, "white": white } });
        output::result(options, &json, text)
    }

    fn chosen<K: Kit>(&self) -> Result<Record<K>> {
        let wanted = self.number.unwrap_or(1);
        let (mut games, mut found) = (0, None);
        inputs::each(slice::from_ref(&self.record), false, |record, _| {
            games += 1;
            if games == wanted {
                found = Some(record);
            }
            Ok(())
        })?;
        let (file, has) = (self.record.display(), counted(games, "game"));
        if games > 1 && self.number.is_none() {
            note(format!("{file} has {has}: this is the first, and --number picks another"));
        }
        found.with_context(|| format!("{file} has no game {wanted}: it has {has}"))
    }
}
