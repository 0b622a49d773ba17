//! Where the verdicts on games go: to a page, or into their records as comments.

use std::path::{Path, PathBuf};

use kifuforge_game::{Comment, Record, Recorder};

use super::page;
use crate::context::Context;
use crate::error::Result;
use crate::files::{Destination, Kind, saving};
use crate::games::{GameName, Kit, with_game};

/// A file for verdicts. Its extension says which form they take.
pub(super) struct Output {
    destination: Destination,
    is_record: bool,
}

impl Output {
    pub(super) fn claim(
        path: &Path,
        game: GameName,
        read: &[PathBuf],
        context: &Context,
    ) -> Result<Output> {
        let formats = with_game!(game, K => commented_formats::<K>());
        let is_record = saving::named_format(path, game).is_some_and(|it| formats.contains(&it));
        let destination = match is_record {
            true => saving::claim(path, game, read, context)?,
            false => page::claim(path, Kind::Review, read, context, &formats)?,
        };
        Ok(Output { destination, is_record })
    }

    /// Writes the page or the `annotated` records.
    pub(super) fn write<K: Kit>(&self, html: &str, annotated: &[Record<K>]) -> Result<()> {
        match self.is_record {
            true => self.destination.replace(|path| saving::save(annotated, path)),
            false => self.destination.write(&mut |out| out.write_all(html.as_bytes())),
        }
    }
}

/// The formats in which a comment changes what is written.
fn commented_formats<K: Kit>() -> Vec<&'static str> {
    let plain = Recorder::<K>::default().finish(None);
    let mut commented = plain.clone();
    commented.info.comments.push(Comment::new(0, "a comment"));
    let written = |record: &Record<K>, format| {
        let mut bytes = Vec::new();
        saving::write(std::slice::from_ref(record), format, &mut bytes).map(|()| bytes).ok()
    };
    let mut formats = K::formats().writable();
    formats.retain(|format| written(&plain, format) != written(&commented, format));
    formats
}
