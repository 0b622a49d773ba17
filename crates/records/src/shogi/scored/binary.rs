//! Tells the binary formats apart. They have no magic, and their files share extensions.

use std::io::Read;

use super::layout::{CONVINCING, LONGEST_RECORD, Layout};
use super::{fixed, hcpe3};
use crate::error::{Halt, Reading};
use crate::shogi::section::Sink;
use crate::walk::HEAD;
use crate::window::Window;

enum Format {
    Fixed(Layout),
    Hcpe3,
}

pub(super) fn recognises(head: &[u8]) -> bool {
    format_of(head).is_some()
}

pub(super) fn read(content: &mut dyn Read, sink: &mut Sink) -> Reading {
    let mut window = Window::new(content);
    match format_of(window.ahead(HEAD)).ok_or(Halt::Unknown(None))? {
        Format::Fixed(layout) => fixed::read(layout, window, sink),
        Format::Hcpe3 => hcpe3::read(window, sink),
    }
}

/// One position often reads in either code, so the distance between positions decides.
fn format_of(head: &[u8]) -> Option<Format> {
    let fixed = |fits: &dyn Fn(Layout) -> bool| {
        [Layout::Psv, Layout::Hcpe].into_iter().find(|&layout| fits(layout)).map(Format::Fixed)
    };
    let plausible = |layout: Layout| {
        head.chunks(layout.len()).filter(|record| layout.is_plausible(record)).count()
    };
    let is_mostly_plausible = |layout: Layout| {
        let count = plausible(layout);
        count >= 2 && 2 * count >= head.len() / layout.len() && count >= plausible(layout.other())
    };
    // A piece of a larger file may begin within a record.
    let begins_late = |layout: Layout| {
        let mut rests = (1..layout.len()).filter_map(|shift| head.get(shift..));
        rests.any(|rest| rest.len() >= CONVINCING * layout.len() && layout.begins(rest))
    };
    // The reader can then say what is wrong with the results.
    let has_only_positions = |layout: Layout| {
        let mut records = head.chunks_exact(layout.len());
        records.len() >= 2 * CONVINCING && records.all(|record| layout.setup(record).is_some())
    };
    let is_tiny = |layout: Layout| {
        head.len() < CONVINCING * LONGEST_RECORD
            && head.chunks(layout.len()).any(|record| layout.is_sound(record))
    };
    fixed(&is_mostly_plausible)
        .or_else(|| fixed(&begins_late))
        .or_else(|| fixed(&has_only_positions))
        .or_else(|| hcpe3::begins(head).then_some(Format::Hcpe3))
        .or_else(|| fixed(&is_tiny))
}
