use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use kifuforge_records::WriteError;
use serde::Serialize;

use crate::destination;
use crate::exit::Usage;
use crate::games::{GameName, Kit, with_game};
use crate::inputs::{self, Rejects};
use crate::kinds::Kind;
use crate::options::Options;
use crate::output::{self, counted};
use crate::saving;

/// Write every readable game, in order, in another format
#[derive(Args)]
#[command(after_help = "Examples:\n  kifuforge convert club.pgn --to transcript\n  \
                        kifuforge convert games.kfd --to positions -o positions.csv")]
pub(crate) struct Convert {
    /// Record files, datasets, folders, zip or gzip archives, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// transcript, final, positions, or the game's own: ggf, pgn, sgf or wthor for Othello, and
    /// csa, kif or usi for shogi
    #[arg(long, value_name = "FORMAT")]
    to: String,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Fail at a game that is bad or that the format cannot hold, instead of skipping it
    #[arg(long)]
    strict: bool,
}

#[derive(Serialize)]
struct Report {
    games: usize,
    /// The games that the format cannot hold.
    unfit: usize,
    #[serde(flatten)]
    rejects: Rejects,
}

impl Convert {
    pub(crate) fn run(self, options: &Options) -> Result<()> {
        output::keep_json_apart(options, self.output.as_deref(), "games")?;
        let clues = [inputs::game_of(&self.inputs), game_that_writes(&self.to.to_lowercase())];
        with_game!(options.game_from(clues), K => match &self.output {
            Some(path) => self.write_file::<K>(path, options),
            None => self.write::<K>(&mut BufWriter::new(io::stdout().lock())).map(drop),
        })
    }

    fn write_file<K: Kit>(&self, path: &Path, options: &Options) -> Result<()> {
        destination::check(path, Kind::records::<K>(), &self.inputs)?;
        let named = saving::named_format::<K>(path).filter(|_| Kind::at(path).is_some());
        if let Some(other) = named.filter(|named| !named.eq_ignore_ascii_case(&self.to)) {
            let hint = "write to another file, or delete it";
            let (path, to) = (path.display(), &self.to);
            bail!(Usage(format!(
                "{path} has games, and is named for {other}, not {to}\n  hint: {hint}"
            )));
        }
        let mut converted = None;
        let saved = kifuforge_store::write_atomically(path, |out| {
            match converted.insert(self.write::<K>(out)) {
                Ok(_) => Ok(()),
                Err(_) => Err(io::Error::other("the conversion failed")),
            }
        });
        let report = converted.transpose()?;
        saved?;
        let games = report.as_ref().map_or(0, |report| report.games);
        output::result(
            options,
            &report,
            format_args!("{}: {}", path.display(), counted(games, "game")),
        )
    }

    fn write<K: Kit>(&self, out: &mut dyn Write) -> Result<Report> {
        let formats = K::formats();
        let Some(mut writer) = formats.writer(&self.to.to_lowercase(), out) else {
            let (format, known) = (&self.to, formats.writable().join(", "));
            bail!(Usage(format!(
                "--to {format} is no format of {}\n  hint: it has {known}",
                K::NAME
            )));
        };
        let (mut games, mut unfit) = (0, 0);
        let rejects = inputs::each::<K>(&self.inputs, self.strict, |record, place| {
            match writer.write(&record) {
                Ok(()) => games += 1,
                Err(WriteError::Io(error)) => return Err(error.into()),
                Err(cause) if self.strict => bail!("{place}: {cause}"),
                Err(cause) => {
                    unfit += 1;
                    output::warn(format_args!("skipped {place}: {cause}"));
                }
            }
            Ok(())
        })?;
        if games == 0 {
            bail!("no games were written: {} can hold none of them", self.to);
        }
        writer.remark().into_iter().for_each(output::warn);
        writer.finish()?;
        Ok(Report { games, unfit, rejects })
    }
}

fn game_that_writes(format: &str) -> Option<GameName> {
    let has_it = |game: &GameName| with_game!(game, K => K::formats().writable().contains(&format));
    GameName::value_variants().iter().copied().find(has_it)
}
