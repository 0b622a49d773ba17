//! Takes the layers of compression and archives off one file.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use super::archive::{Archive, ArchiveKind, Seekable};
use super::companions::{self, Companions};
use super::compression::Compression;
use super::meter::Meter;
use super::visitor::Visitor;
use crate::error::{Halt, Reading, damage};
use crate::peeked::Peeked;
use crate::{Cause, Fault, limits};

/// How much of a file the binary formats and archives are told by.
pub(crate) const HEAD: usize = 512;

/// An archive's members are not read in the order in which they are stored, so one that comes as
/// a stream is copied first: to a temporary file if it is larger than this.
const ARCHIVE_IN_MEMORY: usize = 8 << 20;

/// Ways of packing that are not read, by their magic and its offset.
const FOREIGN_PACKINGS: [(&str, usize, &[u8]); 3] =
    [("7z", 0, b"7z\xbc\xaf"), ("rar", 0, b"Rar!\x1a"), ("bzip2", 4, b"1AY&SY")];

/// What a file has from the folders and archives around it.
#[derive(Clone, Copy)]
struct Scope<'a> {
    name: &'a str,
    companions: Companions<'a>,
    /// Shared by all that comes out of one file on disk.
    meter: &'a Meter,
    layers: usize,
}

/// Reads the file at `path`, whose companions may be up to `levels` folders above it.
pub(super) fn file(path: &Path, levels: usize, visitor: &mut dyn Visitor) -> Reading {
    if companions::name_among(visitor.companion_names(), path).is_some() {
        return Ok(());
    }
    let mut file = File::open(path)?;
    let meter = &Meter::new(file.metadata()?.len());
    let companions = &|name| companions::on_disk(path, levels, name);
    let scope = Scope { name: &path.to_string_lossy(), companions, meter, layers: 0 };
    let kind = ArchiveKind::of(Peeked::new(&file, HEAD).head());
    file.rewind()?;
    match kind {
        Some(kind) => scope.archive(kind, &mut meter.packed(BufReader::new(file)), Ok(()), visitor),
        None => scope.read(&mut meter.packed(file), visitor),
    }
}

pub(super) fn stream(name: &str, content: &mut dyn Read, visitor: &mut dyn Visitor) -> Reading {
    let meter = &Meter::new(u64::MAX);
    let scope = Scope { name, companions: &|_| Ok(None), meter, layers: 0 };
    scope.read(&mut meter.packed(content), visitor)
}

impl Scope<'_> {
    /// Reads one file. If it breaks off, the games before that place stand.
    fn read(self, content: &mut dyn Read, visitor: &mut dyn Visitor) -> Reading {
        let mut content = Peeked::new(content, HEAD);
        let read = match self.by_content(&mut content, visitor) {
            Err(unknown @ Halt::Unknown(_)) => {
                content.check().map_err(Halt::from).and(Err(unknown))
            }
            read => read,
        };
        match read {
            Err(Halt::Io(error)) => {
                // A decompressor may have passed the meter's refusal on as an error of its own.
                self.meter.check().map_err(Halt::Refused)?;
                visitor.reject(self.name, damage(&error))
            }
            read => read,
        }
    }

    fn by_content(self, content: &mut Peeked<&mut dyn Read>, visitor: &mut dyn Visitor) -> Reading {
        let head = content.head();
        if let Some(kind) = ArchiveKind::of(head) {
            let mut copy =
                tempfile::spooled_tempfile_in(ARCHIVE_IN_MEMORY, visitor.scratch_folder());
            let copied = io::copy(content, &mut copy).map(drop);
            self.meter.check().map_err(Halt::Refused)?;
            self.archive(kind, &mut BufReader::new(copy), copied, visitor)
        } else if let Some(compression) = Compression::of(head) {
            self.deeper()?.read(&mut self.meter.expanded(compression.decoder(content)), visitor)
        } else if let Some(packing) = foreign_packing(head) {
            Err(Halt::Unknown(Some(packing)))
        } else {
            visitor.file(self.name, content, self.companions)
        }
    }

    /// Reads the members of an archive. `arrival` is an error if `source` is only a part of it.
    fn archive(
        self,
        kind: ArchiveKind,
        source: &mut dyn Seekable,
        arrival: io::Result<()>,
        visitor: &mut dyn Visitor,
    ) -> Reading {
        let inside = self.deeper()?;
        let (mut archive, mut members) = Archive::open(kind, source)?;
        let names = visitor.companion_names();
        let is_companion = |path: &Path| companions::name_among(names, path);
        let full_name = |path: &Path| format!("{}/{}", self.name, path.display());
        members.retain(|member| !member.path.starts_with("__MACOSX"));

        let mut loaded = HashMap::new();
        for member in &members {
            if let Some(name) = is_companion(&member.path) {
                let content = archive.read(member, self.meter);
                match content.and_then(|mut content| companions::load(&mut content)) {
                    Ok(bytes) => _ = loaded.insert((member.path.parent(), name), bytes),
                    Err(error) => {
                        self.meter.check().map_err(Halt::Refused)?;
                        let message = format!("skipped: {}", damage(&error));
                        visitor.warn(&full_name(&member.path), &message)?;
                    }
                }
            }
        }
        for member in members.iter().filter(|member| is_companion(&member.path).is_none()) {
            let name = &full_name(&member.path);
            let companions = &|name| {
                let own = member.path.ancestors().find_map(|up| loaded.get(&(Some(up), name)));
                own.map_or_else(|| (self.companions)(name), |bytes| Ok(Some(bytes.clone())))
            };
            let read = match archive.read(member, self.meter) {
                _ if member.is_special => visitor.skip_special(name),
                Ok(mut content) => Scope { name, companions, ..inside }.read(&mut content, visitor),
                Err(error) => Err(error.into()),
            };
            self.meter.check().map_err(Halt::Refused)?;
            visitor.carry_on(name, read)?;
        }
        arrival?;
        if archive.is_cut {
            let fault = Fault::new(Cause::Cut, "the archive is cut short or damaged");
            visitor.reject(self.name, fault)?;
        }
        Ok(())
    }

    fn deeper(self) -> Reading<Self> {
        if self.layers == limits::ARCHIVE_DEPTH {
            return Err(Halt::Refused(Fault::too_deep("archives", limits::ARCHIVE_DEPTH)));
        }
        Ok(Scope { layers: self.layers + 1, ..self })
    }
}

fn foreign_packing(head: &[u8]) -> Option<&'static str> {
    let has = |offset: usize, magic| head.get(offset..).is_some_and(|rest| rest.starts_with(magic));
    FOREIGN_PACKINGS.iter().find(|&&(_, offset, magic)| has(offset, magic)).map(|found| found.0)
}
