use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufReader, Seek};
use std::path::{Path, PathBuf};

use kifuforge_game::Game;

use super::{Companions, HEAD, Meter, Scope, Walk, archive};
use crate::error::{Halt, Reading};
use crate::peeked::Peeked;
use crate::{Fault, limits};

impl<G: Game> Walk<'_, G> {
    pub(super) fn path(&mut self, path: &Path) -> Reading {
        if path.is_dir() {
            return self.folder(path, &Companions::default(), 1, &mut HashSet::new());
        }
        let folder = path.parent().filter(|folder| *folder != Path::new(""));
        // A file can be readable in a folder that cannot be listed.
        let beside = sorted_entries(folder.unwrap_or(Path::new("."))).unwrap_or_default();
        let companions = self.companions_among(&beside, &Companions::default())?;
        self.file(path, &companions)
    }

    fn folder(
        &mut self,
        path: &Path,
        inherited: &Companions,
        depth: usize,
        visited: &mut HashSet<PathBuf>,
    ) -> Reading {
        if depth > limits::FOLDER_DEPTH {
            return Err(Halt::Refused(Fault::too_deep("folders", limits::FOLDER_DEPTH)));
        }
        if !visited.insert(path.canonicalize()?) {
            return self.warn(&name_of(path), "skipped: it leads to a folder that was read before");
        }
        let entries = sorted_entries(path)?;
        let companions = self.companions_among(&entries, inherited)?;
        for entry in &entries {
            let name = name_of(entry);
            let read = match fs::metadata(entry) {
                // Such as the file that is being written from this very folder.
                _ if begins_with(entry, ".kifuforge-") => continue,
                _ if begins_with(entry, ".") => self.warn(&name, "skipped: it is hidden"),
                Ok(found) if found.is_dir() => self.folder(entry, &companions, depth + 1, visited),
                Ok(found) if found.is_file() => self.file(entry, &companions),
                _ => self.warn(&name, "skipped: it is neither a file nor a folder"),
            };
            self.carry_on(&name, read)?;
        }
        Ok(())
    }

    fn file(&mut self, path: &Path, companions: &Companions) -> Reading {
        if self.is_companion(path) {
            return Ok(());
        }
        let mut file = File::open(path)?;
        let meter = &Meter::new(file.metadata()?.len());
        let scope = Scope { companions, meter, archives: 0 };
        let is_zip = archive::is_zip(Peeked::new(&file, HEAD).head());
        file.rewind()?;
        if is_zip {
            self.zip(&name_of(path), meter.packed(BufReader::new(file)), scope)
        } else {
            self.stream(&name_of(path), &mut meter.packed(file), scope)
        }
    }

    fn companions_among(&mut self, paths: &[PathBuf], outer: &Companions) -> Reading<Companions> {
        let mut companions = outer.clone();
        for path in paths {
            if let Some(role) = Companions::role(self.formats.companions, path)
                && path.is_file()
                && let Err(error) = File::open(path).and_then(|file| companions.load(role, file))
            {
                self.warn(&name_of(path), &format!("skipped: {error}"))?;
            }
        }
        Ok(companions)
    }
}

fn sorted_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn begins_with(path: &Path, prefix: &str) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(prefix.as_bytes()))
}

fn name_of(path: &Path) -> String {
    path.display().to_string()
}
