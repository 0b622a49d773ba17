//! Reads what a command is given as `INPUT...`: records, datasets, folders, archives and `-`.

mod clues;
mod reader;
mod teachers;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Result;
use kifuforge_dataset::{Dataset, Ingester, is_dataset};
use kifuforge_game::Record;
use kifuforge_records::Place;

pub(crate) use clues::{game_of, game_of_records};
use reader::{Consumer, read};
pub(crate) use reader::{Rejects, each};
pub(crate) use teachers::TeacherFlags;

use crate::games::Kit;
use crate::output::{self, count};

/// So many bytes tell what kind of file they begin.
pub(crate) const MAGIC_LEN: u64 = 64;

/// The distinct games of some inputs, and what was left out.
pub(crate) struct Ingested<K> {
    pub(crate) dataset: Dataset<K>,
    pub(crate) duplicates: usize,
    pub(crate) rejects: Rejects,
}

/// The games of `paths`, with bad ones skipped and listed.
pub(crate) fn load<K: Kit>(paths: &[PathBuf]) -> Result<Dataset<K>> {
    load_with(paths, false)
}

/// Like [`load`], but if `strict` a bad game is an error. A lone dataset is taken as it is, and
/// anything else loses its duplicates.
pub(crate) fn load_with<K: Kit>(paths: &[PathBuf], strict: bool) -> Result<Dataset<K>> {
    if let Some(path) = lone_dataset(paths) {
        let dataset = Dataset::load(path)?;
        return if dataset.is_empty() { Err(reader::no_games::<K>(paths, 0)) } else { Ok(dataset) };
    }
    let Ingested { dataset, duplicates, .. } = ingest(paths, strict)?;
    if duplicates > 0 {
        output::note(format_args!("duplicate games left out: {}", count(duplicates)));
    }
    Ok(dataset)
}

/// The games of `paths` without their duplicates.
pub(crate) fn ingest<K: Kit>(paths: &[PathBuf], strict: bool) -> Result<Ingested<K>> {
    let mut ingester = Ingester::new();
    let rejects = read(paths, strict, &mut ingester)?;
    Ok(Ingested { duplicates: ingester.duplicates(), dataset: ingester.finish(), rejects })
}

/// The only one of `paths`, if that is a dataset's file.
pub(crate) fn lone_dataset(paths: &[PathBuf]) -> Option<&Path> {
    match paths {
        [path] if is_dataset(&magic(path)) => Some(path),
        _ => None,
    }
}

/// The first bytes of a file. A pipe has none, as looking would use them up.
pub(crate) fn magic(path: &Path) -> Vec<u8> {
    let mut magic = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(MAGIC_LEN).read_to_end(&mut magic));
    }
    magic
}

impl<K: Kit> Consumer<K> for Ingester<K> {
    fn begin(&mut self, source: &str) {
        self.set_source(source);
    }

    fn game(&mut self, record: Record<K>, _place: &Place) -> Result<()> {
        self.add(record);
        Ok(())
    }

    fn dataset(&mut self, dataset: Dataset<K>, _place: &Place) -> Result<()> {
        self.add_dataset(dataset);
        Ok(())
    }
}
