use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom};

use crate::limits::{EXPANSION_BYTES, EXPANSION_RATIO};
use crate::{Cause, Fault};

/// Compares what was read of a file with what came out of it, through all its layers.
pub(super) struct Meter {
    /// The size of the file. Entries of a zip can overlap, so more than that may be read.
    size: u64,
    packed: Cell<u64>,
    expanded: Cell<u64>,
}

/// A reader whose bytes are counted.
pub(super) struct Metered<'a, R> {
    reader: R,
    meter: &'a Meter,
    count: &'a Cell<u64>,
}

impl Meter {
    pub(super) fn new(size: u64) -> Meter {
        Meter { size, packed: Cell::new(0), expanded: Cell::new(0) }
    }

    /// Counts `reader` as the file itself.
    pub(super) fn packed<R>(&self, reader: R) -> Metered<'_, R> {
        Metered { reader, meter: self, count: &self.packed }
    }

    /// Counts `reader` as something unpacked from the file.
    pub(super) fn expanded<R>(&self, reader: R) -> Metered<'_, R> {
        Metered { reader, meter: self, count: &self.expanded }
    }

    pub(super) fn check(&self) -> Result<(), Fault> {
        let earned = self.packed.get().min(self.size).saturating_mul(EXPANSION_RATIO);
        if self.expanded.get().saturating_sub(earned) <= EXPANSION_BYTES {
            return Ok(());
        }
        let detail = format!(
            "the archive expands past the limit of {} MiB plus {EXPANSION_RATIO} times its size\n  \
             hint: if you trust it, unpack it first",
            EXPANSION_BYTES >> 20
        );
        Err(Fault::new(Cause::Limit, detail))
    }
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.meter.check().map_err(io::Error::other)?;
        let count = self.reader.read(buffer)?;
        self.count.update(|sum| sum + count as u64);
        Ok(count)
    }
}

impl<R: Seek> Seek for Metered<'_, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.reader.seek(to)
    }
}
