use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, bail};
use clap::Args;
use kifuforge_game::Game;
use kifuforge_search::{Book, BookBuilder, BookOptions};
use serde_json::json;

use crate::champion::only_model_file;
use crate::commands::playing::flags::game_of_book_file;
use crate::destination;
use crate::exit::Usage;
use crate::games::{GameName, Kit};
use crate::inputs;
use crate::kinds::Kind;
use crate::numbers::from_one;
use crate::options::Options;
use crate::output::{self, count, counted};
use crate::players::{Brain, game_of};
use crate::progress::Progress;

#[derive(Args)]
#[command(next_help_heading = "Building")]
#[group(requires = "output")]
pub(super) struct BuildFlags {
    /// Moves to take of each game [default: 30, or as in the book to extend]
    #[arg(long, value_name = "N", value_parser = from_one::<u32>)]
    plies: Option<u32>,
    /// Games that must have reached a position [default: 1]
    #[arg(long, value_name = "N", value_parser = from_one::<u32>)]
    min_games: Option<u32>,
    /// The most positions to add; --min-games rises until they fit [default: 20000]
    #[arg(long, value_name = "N", value_parser = from_one::<u32>)]
    max_positions: Option<u32>,
    /// The depth of the searches [default: 8, or as in the book to extend]
    #[arg(long, value_name = "N", value_parser = from_one::<u32>)]
    depth: Option<u32>,
    /// Whose searches give the values
    #[arg(long, value_name = "PLAYER", default_value = "default")]
    model: String,
    /// Add the games to this book, and search only what is new
    #[arg(long, value_name = "F.kfb")]
    extend: Option<PathBuf>,
    /// Make a bad game an error
    #[arg(long)]
    strict: bool,
}

impl BuildFlags {
    pub(super) fn clue(&self) -> Option<GameName> {
        game_of(&self.model).or_else(|| game_of_book_file(self.extend.as_ref()?))
    }

    pub(super) fn run<K: Kit>(
        &self,
        inputs: &[PathBuf],
        file: &Path,
        options: &Options,
    ) -> Result<()> {
        destination::check(file, Kind::Book, inputs.iter().chain(&only_model_file(&self.model)))?;
        let brain = Brain::<K>::open(&self.model)?;
        if !brain.is_deterministic {
            bail!(Usage(format!("{} gives no scores to build a book with", brain.name)));
        }
        let (mut builder, mut games) = (self.builder::<K>()?, 0);
        let rejects = inputs::each(inputs, self.strict, |record, _| {
            builder.add(&record);
            games += 1;
            Ok(())
        })?;
        let (rejected, min_games) = (rejects.rejected, builder.min_games());

        let progress = OnceLock::new();
        let book = builder.build(
            || brain.engine(1),
            |done, all| {
                progress
                    .get_or_init(|| Progress::new("searching", all as u64))
                    .show(done as u64, "");
            },
        );
        drop(progress);
        if book.positions() == 0 {
            bail!(
                "no position was reached by {min_games} games\n  hint: lower --min-games, or raise --max-positions"
            );
        }
        book.save(file)?;

        let (positions, plies, depth) = (book.positions(), book.plies(), book.depth());
        let json = json!({
            "games": games, "rejected": rejected, "positions": positions,
            "min_games": min_games, "plies": plies, "depth": depth,
        });
        let text = format!(
            "{}: {}, searched to depth {depth}\n\
             games read: {}, moves taken of each: {plies}, games needed for a position: {min_games}",
            file.display(),
            counted(positions, "position"),
            count(games),
        );
        output::result(options, &json, text)
    }

    fn builder<G: Game>(&self) -> Result<BookBuilder<G>> {
        let base = self.extend.as_deref().map(Book::load).transpose()?.unwrap_or_default();
        let mut settings = BookOptions::default();
        settings.plies = self.plies.unwrap_or(base.plies());
        settings.depth = self.depth.unwrap_or(base.depth());
        settings.min_games = self.min_games.unwrap_or(settings.min_games);
        settings.max_positions =
            self.max_positions.map_or(settings.max_positions, |most| most as usize);
        Ok(BookBuilder::extending(base, settings))
    }
}
