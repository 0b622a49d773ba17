//! The loops of a backward pass, nearly all of which is sums of many long vectors.
//!
//! They add four vectors at a time, so that the sum is loaded and stored a quarter as often.

use super::vector::{Kernel, Packed, Vector};
use super::weights::VALUE_ONE;

/// A number of a long vector.
pub(super) trait Number: Sized {
    fn load<const N: usize, V: Vector<N>>(some: &[Self; N]) -> V;
}

impl Number for f32 {
    #[inline(always)]
    fn load<const N: usize, V: Vector<N>>(some: &[f32; N]) -> V {
        V::load(some)
    }
}

impl Number for u8 {
    #[inline(always)]
    fn load<const N: usize, V: Vector<N>>(some: &[u8; N]) -> V {
        V::of_bytes(some)
    }
}

/// Adds some vectors to a sum, each times its factor.
pub(super) struct AddScaled<'a, T>(pub(super) &'a mut [f32], pub(super) &'a [(&'a [T], f32)]);

impl<T: Number> Kernel for AddScaled<'_, T> {
    fn floats(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn run<const N: usize, V: Vector<N>>(self) {
        let (sum, (fours, rest)) = (self.0.as_chunks_mut().0, self.1.as_chunks());
        let len = sum.len();
        for &[(a, by_a), (b, by_b), (c, by_c), (d, by_d)] in fours {
            let (a, b, c, d) = (parts(a, len), parts(b, len), parts(c, len), parts(d, len));
            for at in 0..len {
                let (a, b): (V, V) = (T::load(&a[at]), T::load(&b[at]));
                let (c, d): (V, V) = (T::load(&c[at]), T::load(&d[at]));
                let first = a.times(by_a).plus(b.times(by_b));
                add(&mut sum[at], first.plus(c.times(by_c).plus(d.times(by_d))));
            }
        }
        for &(vector, factor) in rest {
            for (sum, part) in sum.iter_mut().zip(parts(vector, len)) {
                add(sum, T::load::<N, V>(part).times(factor));
            }
        }
    }
}

/// Adds some packed vectors to a sum.
pub(super) struct AddPacked<'a>(pub(super) &'a mut [f32], pub(super) &'a [&'a [Packed]]);

impl Kernel for AddPacked<'_> {
    fn floats(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn run<const N: usize, V: Vector<N>>(self) {
        let sum = self.0.as_chunks_mut().0.as_chunks_mut::<2>().0;
        let (len, (fours, rest)) = (sum.len(), self.1.as_chunks());
        for [a, b, c, d] in fours {
            let (a, b, c, d) = (parts(a, len), parts(b, len), parts(c, len), parts(d, len));
            for at in 0..len {
                let (a, b) = (V::unpack(&a[at]), V::unpack(&b[at]));
                let (c, d) = (V::unpack(&c[at]), V::unpack(&d[at]));
                for half in 0..2 {
                    add(&mut sum[at][half], a[half].plus(b[half]).plus(c[half].plus(d[half])));
                }
            }
        }
        for vector in rest {
            for ([low, high], words) in sum.iter_mut().zip(parts(vector, len)) {
                let pair = V::unpack(words);
                add(low, pair[0]);
                add(high, pair[1]);
            }
        }
    }
}

/// Makes the slope by each value 0 where that value is clipped.
pub(super) struct Clip<'a>(pub(super) &'a mut [f32], pub(super) &'a [u8]);

impl Kernel for Clip<'_> {
    fn floats(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn run<const N: usize, V: Vector<N>>(self) {
        for (slopes, values) in self.0.as_chunks_mut().0.iter_mut().zip(self.1.as_chunks().0) {
            *slopes = V::load(slopes).where_inside(V::of_bytes(values), VALUE_ONE).floats();
        }
    }
}

/// Writes floats in packed form. Their order there depends on the kind of vector, which is that of
/// [`AddPacked`] as long as a network's width is a multiple of 32.
pub(super) struct Pack<'a>(pub(super) &'a mut [Packed], pub(super) &'a [f32]);

impl Kernel for Pack<'_> {
    fn floats(&self) -> usize {
        self.1.len()
    }

    #[inline(always)]
    fn run<const N: usize, V: Vector<N>>(self) {
        let pairs = self.1.as_chunks().0.as_chunks().0;
        for (words, [low, high]) in self.0.as_chunks_mut().0.iter_mut().zip(pairs) {
            *words = V::pack([V::load(low), V::load(high)]);
        }
    }
}

/// The first `count` parts of a long vector.
#[inline(always)]
fn parts<const N: usize, T>(numbers: &[T], count: usize) -> &[[T; N]] {
    &numbers.as_chunks().0[..count]
}

#[inline(always)]
fn add<const N: usize, V: Vector<N>>(sum: &mut [f32; N], more: V) {
    *sum = V::load(sum).plus(more).floats();
}
