use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use kifuforge_records::{WriteError, Writer};
use kifuforge_store::FileError;
use serde::Serialize;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::files::{Destination, Kind, lies_in, saving};
use crate::games::{GameName, Kit, with_game};
use crate::inputs::{Entry, Inputs, LISTED_REJECTS, Rejects, entries};
use crate::setters::setters;
use crate::text::count;

type WriteEntry<'a, K> = &'a mut dyn FnMut(&Entry<K>) -> Result<Result<(), WriteError>>;

/// Writes every readable game and scored position, in order, in another format.
#[derive(Clone)]
pub struct Conversion {
    inputs: Inputs,
    format: String,
    results: bool,
    numbered: bool,
    context: Context,
}

/// What a [`Conversion`] wrote, and what it left out.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Converted {
    /// The games that were written.
    pub games: usize,
    /// The scored positions that were written.
    pub scored_positions: u64,
    /// How many of both the format cannot hold. With strict inputs, one is an error.
    pub unfit: usize,
    /// The games that could not be read.
    #[serde(flatten)]
    pub rejects: Rejects,
}

impl Conversion {
    /// A conversion of `inputs` to one of the game's [formats](GameName::formats).
    pub fn new(inputs: impl Into<Inputs>, format: &str) -> Conversion {
        let (inputs, format) = (inputs.into().keeping_games(), format.to_lowercase());
        Conversion { inputs, format, results: false, numbered: false, context: Context::new() }
    }

    setters! {
        /// Whether the format `positions` gets the columns `result` and `margin`.
        results: bool,
        /// Whether it gets the columns `game` and `ply`.
        numbered: bool,
        /// The common settings.
        context: impl Into<Context>,
    }

    /// Streams the games to `out`.
    pub fn write(&self, out: &mut dyn Write) -> Result<Converted> {
        with_game!(self.game(), K => self.convert::<K>(out))
    }

    /// Writes the games to a file, all at once or not at all. If `path` is a folder or ends in a
    /// slash, each game gets a numbered file in it.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Converted> {
        self.save_to(path.as_ref())
    }

    fn game(&self) -> GameName {
        let has_format = GameName::find(|game| game.formats().contains(&&*self.format));
        self.context.game_from([self.inputs.game(), has_format])
    }

    fn save_to(&self, path: &Path) -> Result<Converted> {
        let (game, format) = (self.game(), &self.format);
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return with_game!(game, K => self.split::<K>(path));
        }
        let own = Some(Kind::Records(game));
        let destination = Destination::claim(path, own, self.inputs.paths(), &self.context)?;
        let named = saving::named_format(path, game).filter(|_| Kind::at(path).is_some());
        if let Some(other) = named.filter(|named| named != format) {
            let path = path.display();
            return Err(Error::usage(format!(
                "{path} has games, and is named for {other}, not {format}"
            ))
            .hint("write to another file, or delete it"));
        }
        let mut converted = None;
        let saved = destination.write(&mut |out| match converted.insert(self.write(out)) {
            Ok(_) => Ok(()),
            Err(_) => Err(io::Error::other("the conversion failed")),
        });
        let converted = converted.transpose()?;
        saved.map(|()| converted.expect("what is saved was converted"))
    }

    fn convert<K: Kit>(&self, out: &mut dyn Write) -> Result<Converted> {
        let mut writer = self.writer::<K>(out)?;
        let converted = self.each::<K>(&mut |entry| {
            Ok(match entry {
                Entry::Game(record) => writer.write(record),
                Entry::Scored(scored) => writer.write_scored(scored),
            })
        })?;
        writer.remarks().into_iter().for_each(|remark| self.context.warn(remark));
        writer.finish()?;
        Ok(converted)
    }

    /// Many programs read only the first game of a file.
    fn split<K: Kit>(&self, folder: &Path) -> Result<Converted> {
        if let Some(input) = self.inputs.paths().iter().find(|input| lies_in(input, folder)) {
            let refusal = Error::usage(format!("{} would be an input too", folder.display()));
            return Err(refusal.hint(format!("write outside of {}", input.display())));
        }
        let (own, extension) =
            (Some(Kind::Records(GameName::of::<K>())), saving::extension_of(&self.format));
        let (mut number, mut remarks) = (0, BTreeSet::new());
        let converted = self.each::<K>(&mut |entry| {
            let Entry::Game(record) = entry else {
                return Err(Error::usage(
                    "a folder gets a file for each game, not for each scored position",
                )
                .hint("name one file to write"));
            };
            let mut bytes = Vec::new();
            let mut writer = self.writer::<K>(&mut bytes)?;
            if let Err(unfit) = writer.write(record) {
                return Ok(Err(unfit));
            }
            remarks.extend(writer.remarks());
            writer.finish()?;
            number += 1;
            fs::create_dir_all(folder).map_err(FileError::writing(folder))?;
            let path = folder.join(format!("{number:06}.{extension}"));
            let destination = Destination::claim(&path, own, self.inputs.paths(), &self.context)?;
            destination.write(&mut |out| out.write_all(&bytes)).map(Ok)
        })?;
        remarks.into_iter().for_each(|remark| self.context.warn(remark));
        Ok(converted)
    }

    fn writer<'a, K: Kit>(&self, out: &'a mut dyn Write) -> Result<Writer<K, &'a mut dyn Write>> {
        if (self.results || self.numbered) && self.format != "positions" {
            return Err(Error::usage("--results and --numbered are for --to positions"));
        }
        let formats = K::formats();
        let writer = formats.writer(&self.format, out);
        let writer = writer.map(|plain| if self.numbered { plain.numbered() } else { plain });
        writer.map(|plain| if self.results { plain.with_results() } else { plain }).ok_or_else(
            || {
                Error::usage(format!("--to {} is no format of {}", self.format, K::NAME))
                    .hint(format!("it has {}", formats.writable().join(", ")))
            },
        )
    }

    /// Gives each entry to `write`, and counts those that the format cannot hold.
    fn each<K: Kit>(&self, write: WriteEntry<K>) -> Result<Converted> {
        let (mut games, mut scored_positions, mut unfit) = (0, 0, 0);
        let rejects = self.inputs.each_entry::<K>(&self.context, &mut |entry, place| {
            match (write(&entry)?, entry) {
                (Ok(()), Entry::Game(_)) => games += 1,
                (Ok(()), Entry::Scored(_)) => scored_positions += 1,
                (Err(WriteError::Io(error)), _) => return Err(error.into()),
                (Err(cause), _) if self.inputs.is_strict() => {
                    return Err(Error::new(cause).at(place));
                }
                (Err(cause), _) => {
                    unfit += 1;
                    if unfit <= LISTED_REJECTS {
                        self.context.warn(format_args!("skipped {place}: {cause}"));
                    }
                }
            }
            Ok(())
        })?;
        if let more @ 1.. = unfit.saturating_sub(LISTED_REJECTS) {
            self.context.warn(format_args!("further records that do not fit: {}", count(more)));
        }
        match (games, scored_positions) {
            (0, 0) => Err(Error::new(format!(
                "no games were written: {} can hold none of them",
                self.format
            ))),
            _ => Ok(Converted { games, scored_positions, unfit, rejects }),
        }
    }
}

impl Display for Converted {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&entries(self.games as u64, self.scored_positions))
    }
}
