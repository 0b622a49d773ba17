use std::io::{Read, Write};
use std::path::PathBuf;

use kifuforge_game::Game;

use crate::error::{Halt, Reading};
use crate::peeked::Peeked;
use crate::sink::Sink;
use crate::text::Text;
use crate::walk::{self, Companions, Visitor};
use crate::writer::Encoding;
use crate::{Collected, Collector, Fault, Input, Place, ReadError, Reject, Warning, Writer};

/// The formats in which the records of a game are read and written.
///
/// A game has its own, such as [`crate::othello::formats`], or else the [`Formats::plain`] ones.
pub struct Formats<G: Game> {
    /// Tried in order, and before all text formats.
    pub(crate) binary: Vec<BinaryFormat<G>>,
    /// Tried in order.
    pub(crate) text: Vec<TextFormat<G>>,
    /// Names of files that hold no games, but that readers of the files beside them need.
    pub(crate) companions: &'static [&'static str],
    pub(crate) encodings: Vec<Encoding<G>>,
}

pub(crate) struct BinaryFormat<G: Game> {
    pub(crate) name: &'static str,
    pub(crate) recognises: fn(head: &[u8]) -> bool,
    pub(crate) read: fn(&mut dyn Read, &mut Sink<G>) -> Reading,
}

pub(crate) struct TextFormat<G: Game> {
    pub(crate) name: &'static str,
    pub(crate) recognises: fn(head: &str) -> bool,
    pub(crate) read: fn(&mut Text, &mut Sink<G>) -> Reading,
}

impl<G: Game> Formats<G> {
    /// Hands all that `input` holds to `collector`, as a stream. It is no error if that stops it.
    ///
    /// What would be an error for `input` itself is only a warning or a reject for a file in it.
    pub fn read(&self, input: Input, collector: &mut dyn Collector<G>) -> Result<(), ReadError> {
        let file = input.name;
        match walk::input(&file, input.content, &mut Dispatcher { formats: self, collector }) {
            Ok(()) | Err(Halt::Stopped) => Ok(()),
            Err(Halt::Io(cause)) => Err(ReadError::Io { file, cause }),
            Err(Halt::Refused(fault)) => Err(ReadError::Refused { file, fault }),
            Err(Halt::Unknown(packing)) => {
                Err(ReadError::Unknown { file, game: G::NAME, hint: self.hint(packing) })
            }
        }
    }

    /// All that `input` holds, in memory.
    pub fn read_all(&self, input: Input) -> Result<Collected<G>, ReadError> {
        let mut collected = Collected::default();
        self.read(input, &mut collected).map(|()| collected)
    }

    /// The names that [`Formats::writer`] knows.
    pub fn writable(&self) -> Vec<&'static str> {
        self.encodings.iter().map(|encoding| encoding.name).collect()
    }

    /// A writer of games to `out`, if `format` is one of [`Formats::writable`].
    pub fn writer<W: Write>(&self, format: &str, out: W) -> Option<Writer<G, W>> {
        let encoding = self.encodings.iter().find(|encoding| encoding.name == format)?;
        Some(Writer::new(encoding, out))
    }

    fn hint(&self, packing: Option<&str>) -> String {
        if let Some(packing) = packing {
            return format!(
                "it is a {packing} file: unpack it first, or use zip, tar, gzip, xz or zstd"
            );
        }
        let binary = self.binary.iter().map(|format| format.name);
        let names: Vec<_> = binary.chain(self.text.iter().map(|format| format.name)).collect();
        format!("these formats are read: {}", names.join(", "))
    }
}

/// Gives each file of a walk to the reader of its format.
struct Dispatcher<'a, G: Game> {
    formats: &'a Formats<G>,
    collector: &'a mut dyn Collector<G>,
}

impl<G: Game> Visitor for Dispatcher<'_, G> {
    fn companion_names(&self) -> &'static [&'static str] {
        self.formats.companions
    }

    fn scratch_folder(&self) -> PathBuf {
        self.collector.scratch_folder()
    }

    fn file(
        &mut self,
        name: &str,
        content: &mut Peeked<&mut dyn Read>,
        companions: Companions,
    ) -> Reading {
        let head = content.head();
        if self.collector.claims(head) {
            return Halt::unless_continued(self.collector.take(content, &Place::file(name)));
        }
        let mut sink = Sink::new(name, self.collector, companions);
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

    fn reject(&mut self, name: &str, fault: Fault) -> Reading {
        Halt::unless_continued(self.collector.reject(Reject { place: Place::file(name), fault }))
    }

    fn warn(&mut self, name: &str, message: &str) -> Reading {
        let warning = Warning { place: Place::file(name), message: message.to_owned() };
        Halt::unless_continued(self.collector.warn(warning))
    }
}
