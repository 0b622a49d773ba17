use std::collections::HashMap;
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use kifuforge_game::Game;
use zip::ZipArchive;
use zip::read::read_zipfile_from_stream;

use super::{Companions, Scope, Walk};
use crate::error::{Halt, Reading};
use crate::{Cause, Fault, limits};

/// A zip lists its files at its end, so a streamed one is stored: on disk if larger than this.
const ZIP_IN_MEMORY: usize = 8 << 20;

pub(super) fn is_gzip(head: &[u8]) -> bool {
    head.starts_with(b"\x1f\x8b")
}

pub(super) fn is_zip(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

impl Scope<'_> {
    fn inside_archive(self) -> Reading<Self> {
        if self.archives == limits::ARCHIVE_DEPTH {
            return Err(Halt::Refused(Fault::too_deep("archives", limits::ARCHIVE_DEPTH)));
        }
        Ok(Scope { archives: self.archives + 1, ..self })
    }
}

impl<G: Game> Walk<'_, G> {
    pub(super) fn gzip(&mut self, name: &str, packed: &mut dyn Read, scope: Scope) -> Reading {
        let scope = scope.inside_archive()?;
        self.stream(name, &mut scope.meter.expanded(MultiGzDecoder::new(packed)), scope)
    }

    pub(super) fn streamed_zip(&mut self, name: &str, zip: &mut dyn Read, scope: Scope) -> Reading {
        let mut stored = tempfile::spooled_tempfile(ZIP_IN_MEMORY);
        let copied = io::copy(zip, &mut stored);
        scope.meter.check().map_err(Halt::Refused)?;
        self.zip(name, BufReader::new(stored), scope)?;
        Ok(copied.map(drop)?)
    }

    pub(super) fn zip(&mut self, name: &str, mut zip: impl Read + Seek, scope: Scope) -> Reading {
        let scope = scope.inside_archive()?;
        let Ok(mut archive) = ZipArchive::new(&mut zip) else {
            zip.rewind()?;
            return self.cut_zip(name, &mut zip, scope);
        };
        let files = sorted_files(&archive);
        let nearest = self.companions_by_folder(name, &mut archive, &files, scope)?;
        for (path, index) in &files {
            let companions = path.ancestors().find_map(|folder| nearest.get(folder));
            let scope = Scope { companions: companions.unwrap_or(scope.companions), ..scope };
            let content = archive.by_index(*index).map_err(io::Error::from);
            self.member(name, path, content, scope)?;
        }
        Ok(())
    }

    /// Reads the files that a zip without its table of contents still has, as they are stored.
    fn cut_zip(&mut self, name: &str, zip: &mut impl Read, scope: Scope) -> Reading {
        while let Ok(Some(file)) = read_zipfile_from_stream(zip) {
            let path = PathBuf::from(file.name().unwrap_or_default().as_ref());
            if !file.is_dir() {
                let length = file.size();
                self.member(name, &path, Ok(Whole(file.take(length))), scope)?;
            }
        }
        self.reject(name, Fault::new(Cause::Cut, "the archive is cut short or damaged"))
    }

    fn member(
        &mut self,
        archive: &str,
        path: &Path,
        content: io::Result<impl Read>,
        scope: Scope,
    ) -> Reading {
        if self.is_companion(path) || path.starts_with("__MACOSX") {
            return Ok(());
        }
        let name = format!("{archive}/{}", path.display()).replace(char::is_control, "?");
        let read = content
            .map_err(Halt::from)
            .and_then(|content| self.stream(&name, &mut scope.meter.expanded(content), scope));
        scope.meter.check().map_err(Halt::Refused)?;
        self.carry_on(&name, read)
    }

    fn companions_by_folder<'f>(
        &mut self,
        name: &str,
        archive: &mut ZipArchive<impl Read + Seek>,
        files: &'f [(PathBuf, usize)],
        scope: Scope,
    ) -> Reading<HashMap<&'f Path, Companions>> {
        let mut folders = HashMap::new();
        for (path, index) in files {
            if let Some(role) = Companions::role(self.formats.companions, path)
                && let Some(folder) = path.parent()
            {
                let content = archive.by_index(*index).map_err(io::Error::from);
                let companions = folders.entry(folder).or_insert_with(|| scope.companions.clone());
                let loaded = content
                    .and_then(|content| companions.load(role, scope.meter.expanded(content)));
                scope.meter.check().map_err(Halt::Refused)?;
                if let Err(error) = loaded {
                    self.warn(name, &format!("skipped {path:?}: {error}"))?;
                }
            }
        }
        Ok(folders)
    }
}

/// The path and the index of each file, in the order in which a folder would give them.
fn sorted_files(archive: &ZipArchive<impl Read + Seek>) -> Vec<(PathBuf, usize)> {
    let names = archive.file_names().map(Result::unwrap_or_default).zip(0..);
    let files = names.filter(|(name, _)| !name.ends_with('/'));
    let mut files: Vec<_> = files.map(|(name, index)| (name.as_ref().into(), index)).collect();
    files.sort();
    files
}

/// Fails if it ends before its length, so that half a line is not taken for a game.
struct Whole<R>(io::Take<R>);

impl<R: Read> Read for Whole<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer)? {
            0 if self.0.limit() > 0 && !buffer.is_empty() => {
                Err(io::ErrorKind::UnexpectedEof.into())
            }
            count => Ok(count),
        }
    }
}
