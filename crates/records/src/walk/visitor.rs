use std::io::Read;
use std::path::PathBuf;

use super::companions::Companions;
use crate::Fault;
use crate::error::{Halt, Reading, damage};
use crate::peeked::Peeked;

/// Takes what a walk finds.
pub(crate) trait Visitor {
    /// The names of files that hold no games, but that the files beside them need.
    fn companion_names(&self) -> &'static [&'static str];

    /// Where an archive that comes as a stream is copied to.
    fn scratch_folder(&self) -> PathBuf;

    /// Reads a file that is neither compressed nor an archive.
    fn file(
        &mut self,
        name: &str,
        content: &mut Peeked<&mut dyn Read>,
        companions: Companions,
    ) -> Reading;

    fn reject(&mut self, name: &str, fault: Fault) -> Reading;

    fn warn(&mut self, name: &str, message: &str) -> Reading;
}

impl dyn Visitor + '_ {
    /// Reports what ended one file of a folder or an archive, so that the others are still read.
    pub(super) fn carry_on(&mut self, name: &str, read: Reading) -> Reading {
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

    pub(super) fn skip_special(&mut self, name: &str) -> Reading {
        self.warn(name, "skipped: it is neither a file nor a folder")
    }
}
