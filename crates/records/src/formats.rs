use std::io::{Read, Write};

use kifuforge_game::Game;

use crate::error::{Halt, Reading};
use crate::sink::Sink;
use crate::text::Text;
use crate::walk::Walk;
use crate::writer::Encoding;
use crate::{Collected, Collector, Input, ReadError, Writer};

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
        match Walk::new(self, collector).input(&file, input.content) {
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
            return format!("it is a {packing} file: unpack it first, or use zip or gzip");
        }
        let binary = self.binary.iter().map(|format| format.name);
        let names: Vec<_> = binary.chain(self.text.iter().map(|format| format.name)).collect();
        format!("these formats are read: {}", names.join(", "))
    }
}
