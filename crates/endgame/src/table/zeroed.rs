//! Vacant buckets that cost no time until they are used.
#![allow(unsafe_code)]

use std::ops::Deref;
use std::sync::atomic::AtomicU64;

use super::bucket::Bucket;

const WORDS: usize = size_of::<Bucket>() / size_of::<AtomicU64>();

/// Buckets in memory that the system zeroes page by page, when each is first touched.
///
/// The allocator does that only for ordinary alignments, so the buckets are cut out of words.
#[derive(Default)]
pub(super) struct Zeroed(Box<[AtomicU64]>);

impl Zeroed {
    pub(super) fn new(buckets: usize) -> Zeroed {
        let words = Box::new_zeroed_slice((buckets + 1) * WORDS - 1);
        // SAFETY: zero is a valid atomic integer.
        Zeroed(unsafe { words.assume_init() })
    }
}

impl Deref for Zeroed {
    type Target = [Bucket];

    #[inline(always)]
    fn deref(&self) -> &[Bucket] {
        // SAFETY: a bucket is atomic integers without padding, so any words make a valid one, and
        // the words are never reached in another way.
        unsafe { self.0.align_to().1 }
    }
}
