//! Flips from tables, with the lines taken out of the board by BMI2's `pext`.
//!
//! That has half the latency of vectors, and near the end each move waits for the last.

use std::arch::x86_64::{_pdep_u64, _pext_u64};

use kifuforge_othello::{Board, Square};

use super::avx512::Avx512;
use crate::lines::{self, THROUGH};

/// What a move at one place of a line does.
#[repr(C, align(256))]
struct Place {
    /// By the opponent's discs, the squares that end its runs.
    ends: [u8; 256],
    /// By those of them that the mover has, the flips.
    flips: [u8; 256],
}

static PLACES: [Place; 8] = {
    let mut places = [const { Place { ends: [0; 256], flips: [0; 256] } }; 8];
    let mut at = 0;
    while at < 8 * 256 {
        let (place, discs) = (at / 256, at as u8);
        let runs = lines::flips(!discs, discs, place);
        places[place].ends[at % 256] = (runs << 1 | runs >> 1) & !runs & !(1 << place);
        places[place].flips[at % 256] = lines::flips(discs, !discs, place);
        at += 1;
    }
    places
};

#[repr(align(64))]
struct Lines([(u64, &'static Place); 4]);

static LINES: [Lines; 64] = {
    let mut all = [const { Lines([(0, &PLACES[0]); 4]) }; 64];
    let mut at = 0;
    while at < 64 * 4 {
        let line = THROUGH[at / 4][at % 4];
        all[at / 4].0[at % 4] =
            (line, &PLACES[(line & !(u64::MAX << (at / 4))).count_ones() as usize]);
        at += 1;
    }
    all
};

impl Avx512 {
    #[inline(always)]
    pub(super) fn extracted_flips(self, board: Board, square: Square) -> u64 {
        let mut flips = 0;
        for &(line, place) in &LINES[square.index()].0 {
            // SAFETY: `self` proves that the processor has BMI2, and a line has at most 8 squares.
            unsafe {
                let ends = place.ends.get_unchecked(_pext_u64(board.opponent(), line) as usize);
                let anchors = ends & _pext_u64(board.mover(), line) as u8;
                flips |= _pdep_u64(place.flips[usize::from(anchors)].into(), line);
            }
        }
        flips
    }
}
