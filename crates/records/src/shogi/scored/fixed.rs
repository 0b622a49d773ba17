//! Reads PackedSfenValue and hcpe, also where files were cut and joined.

use super::layout::{CONVINCING, LONGEST_RECORD, Layout};
use super::values::Values;
use crate::error::{Halt, Reading};
use crate::shogi::section::Sink;
use crate::window::Window;
use crate::{Fault, limits};

const LOOKAHEAD: usize = (CONVINCING + 1) * LONGEST_RECORD;

pub(super) fn read(mut layout: Layout, mut window: Window, sink: &mut Sink) -> Reading {
    let (mut values, mut next, mut foreign_bytes) = (Values::default(), None, 0);
    loop {
        let (bytes, length) = (window.ahead(LOOKAHEAD), layout.len());
        if bytes.len() < length {
            break;
        }
        let setup = next.or_else(|| layout.setup(bytes));
        next = layout.setup(&bytes[length..]);
        // A record is whole if the next one begins where it should. Otherwise another file may
        // have been joined on here, and its bytes would pass for this record's score or result.
        if setup.is_none() || next.is_none() || !layout.has_result(&bytes[length..]) {
            if layout.other().begins(bytes) && !layout.other().misreads(bytes) {
                (layout, next) = (layout.other(), None);
                continue;
            }
            let begins = |rest: &[u8]| layout.begins(rest) || layout.other().begins(rest);
            if let Some(shift) = (1..length).find(|&shift| begins(&bytes[shift..])) {
                sink.scored(None, Err(Fault::partial(shift, length)))?;
                window.advance(shift);
                next = None;
                continue;
            }
        }
        foreign_bytes = if setup.is_some() { 0 } else { foreign_bytes + length };
        if foreign_bytes > limits::FOREIGN_BYTES {
            return Err(Halt::Refused(Fault::foreign_rest()));
        }
        let setup = setup.ok_or_else(Fault::no_position);
        sink.scored(None, setup.and_then(|setup| layout.parse(setup, bytes, &mut values)))?;
        window.advance(length);
    }
    values.report(sink)?;
    window.check()?;
    if window.ahead(1).is_empty() { Ok(()) } else { sink.scored(None, Err(Fault::cut())) }
}
