//! Packs four regions of eight squares into 16 bits each: for each square, a bit of two sets.

/// For each packed bit, the byte of the two sets that it comes from, and its bit there.
#[repr(align(32))]
pub(crate) struct Regions {
    bytes: [u8; 64],
    bits: [u8; 64],
}

impl Regions {
    /// From the numbers of each region's squares, and the `order` in which they are packed, the
    /// lowest bits first.
    pub(crate) const fn new(squares: [[u8; 8]; 4], order: [usize; 8]) -> Regions {
        let (mut regions, mut at) = (Regions { bytes: [0; 64], bits: [0; 64] }, 0);
        while at < 64 {
            let square = squares[at / 16][order[at / 2 % 8]];
            (regions.bytes[at], regions.bits[at]) =
                (at as u8 % 2 * 8 + square / 8, 1 << (square % 8));
            at += 1;
        }
        regions
    }

    /// The packed regions, each bit of `high` just above that of `low`, if the processor has AVX2.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub(crate) fn pack(&self, high: u64, low: u64) -> Option<[usize; 4]> {
        #[cfg(target_arch = "x86_64")]
        if kifuforge_game::cpu::has_avx2() {
            // SAFETY: the processor has AVX2.
            let [first, second] = unsafe { [self.half(0, high, low), self.half(32, high, low)] };
            return Some([first & 0xffff, first >> 16, second & 0xffff, second >> 16]);
        }
        None
    }

    #[cfg(target_arch = "x86_64")]
    #[inline]
    #[target_feature(enable = "avx2")]
    fn half(&self, first: usize, high: u64, low: u64) -> usize {
        use std::arch::x86_64::*;
        // SAFETY: each slice is as long as a vector.
        let (bytes, bits) = unsafe {
            let (bytes, bits) = (&self.bytes[first..][..32], &self.bits[first..][..32]);
            (_mm256_loadu_si256(bytes.as_ptr().cast()), _mm256_loadu_si256(bits.as_ptr().cast()))
        };
        let both = _mm256_broadcastsi128_si256(_mm_set_epi64x(high as i64, low as i64));
        let picked = _mm256_and_si256(_mm256_shuffle_epi8(both, bytes), bits);
        _mm256_movemask_epi8(_mm256_cmpeq_epi8(picked, bits)) as u32 as usize
    }
}
