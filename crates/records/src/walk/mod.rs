//! Finds the files of an input, however they are packed, and gives each to its reader.

mod archive;
mod companions;
mod folder;
mod meter;

use std::io::Read;
use std::path::Path;

use kifuforge_game::Game;

pub(crate) use companions::Companions;
use meter::Meter;

use crate::error::{Halt, Reading, damage};
use crate::input::Content;
use crate::peeked::Peeked;
use crate::sink::Sink;
use crate::text::Text;
use crate::{Collector, Fault, Formats, Place, Reject, Warning};

/// How much of a file the binary formats and archives are told by.
const HEAD: usize = 512;

/// Ways of packing that are not read, by their magic and its offset.
const FOREIGN_PACKINGS: [(&str, usize, &[u8]); 6] = [
    ("tar", 257, b"ustar"),
    ("7z", 0, b"7z\xbc\xaf"),
    ("rar", 0, b"Rar!\x1a"),
    ("xz", 0, b"\xfd7zXZ"),
    ("bzip2", 4, b"1AY&SY"),
    ("zstd", 0, b"\x28\xb5\x2f\xfd"),
];

pub(crate) struct Walk<'a, G: Game> {
    formats: &'a Formats<G>,
    collector: &'a mut dyn Collector<G>,
}

/// What a file has from the folders and archives around it.
#[derive(Clone, Copy)]
struct Scope<'a> {
    companions: &'a Companions,
    /// Shared by all that comes out of one file on disk.
    meter: &'a Meter,
    archives: usize,
}

impl<'a, G: Game> Walk<'a, G> {
    pub(crate) fn new(formats: &'a Formats<G>, collector: &'a mut dyn Collector<G>) -> Self {
        Walk { formats, collector }
    }

    pub(crate) fn input(&mut self, name: &str, content: Content) -> Reading {
        match content {
            Content::Path(path) => self.path(&path),
            Content::Stream(stream) => {
                let (companions, meter) = (&Companions::default(), &Meter::new(u64::MAX));
                self.stream(
                    name,
                    &mut meter.packed(stream),
                    Scope { companions, meter, archives: 0 },
                )
            }
        }
    }

    /// Reads one file. If it breaks off, the games before that place stand.
    fn stream(&mut self, name: &str, content: &mut dyn Read, scope: Scope) -> Reading {
        let mut content = Peeked::new(content, HEAD);
        let read = match self.by_content(name, &mut content, scope) {
            Err(unknown @ Halt::Unknown(_)) => {
                content.check().map_err(Halt::from).and(Err(unknown))
            }
            read => read,
        };
        match read {
            Err(Halt::Io(error)) => self.reject(name, damage(&error)),
            read => read,
        }
    }

    fn by_content(
        &mut self,
        name: &str,
        content: &mut Peeked<&mut dyn Read>,
        scope: Scope,
    ) -> Reading {
        let head = content.head();
        if archive::is_gzip(head) {
            return self.gzip(name, content, scope);
        }
        if archive::is_zip(head) {
            return self.streamed_zip(name, content, scope);
        }
        if self.collector.claims(head) {
            return Halt::unless_continued(self.collector.take(content, &Place::file(name)));
        }
        if let Some(packing) = foreign_packing(head) {
            return Err(Halt::Unknown(Some(packing)));
        }
        let mut sink = Sink::new(name, self.collector, scope.companions);
        if let Some(format) = self.formats.binary.iter().find(|format| (format.recognises)(head)) {
            return (format.read)(content, &mut sink);
        }
        let mut text = Text::new(content)?;
        match self.formats.text.iter().find(|format| (format.recognises)(text.head())) {
            Some(format) => (format.read)(&mut text, &mut sink),
            None if text.is_blank()? => sink.warn(None, "it is empty"),
            None => Err(Halt::Unknown(None)),
        }
    }

    /// Makes sure that what ended one file of a folder does not end the others.
    fn carry_on(&mut self, name: &str, read: Reading) -> Reading {
        match read {
            Ok(()) | Err(Halt::Stopped) => read,
            Err(Halt::Refused(fault)) => self.reject(name, fault),
            Err(Halt::Io(error)) => self.reject(name, damage(&error)),
            Err(Halt::Unknown(None)) => self.warn(name, "skipped: unknown format"),
            Err(Halt::Unknown(Some(packing))) => {
                self.warn(name, &format!("skipped: {packing} files must be unpacked first"))
            }
        }
    }

    /// Whether the file at `path` is one that serves the readers of others.
    fn is_companion(&self, path: &Path) -> bool {
        Companions::role(self.formats.companions, path).is_some()
    }

    fn reject(&mut self, name: &str, fault: Fault) -> Reading {
        Halt::unless_continued(self.collector.reject(Reject { place: Place::file(name), fault }))
    }

    fn warn(&mut self, name: &str, message: &str) -> Reading {
        let warning = Warning { place: Place::file(name), message: message.to_owned() };
        Halt::unless_continued(self.collector.warn(warning))
    }
}

fn foreign_packing(head: &[u8]) -> Option<&'static str> {
    let has = |offset: usize, magic| head.get(offset..).is_some_and(|rest| rest.starts_with(magic));
    FOREIGN_PACKINGS.iter().find(|&&(_, offset, magic)| has(offset, magic)).map(|found| found.0)
}
