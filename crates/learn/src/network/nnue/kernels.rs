//! The loops of a backward pass, nearly all of which is sums of many long vectors.
//!
//! They add four vectors at a time, so that the sum is loaded and stored a quarter as often.

use super::vector::{Kernel, Packed, Vector};
use super::weights::VALUE_ONE;

/// Eight numbers of a long vector.
pub(super) trait Part {
    fn load<V: Vector>(&self) -> V;
}

impl Part for [f32; 8] {
    #[inline(always)]
    fn load<V: Vector>(&self) -> V {
        V::load(self)
    }
}

impl Part for [u8; 8] {
    #[inline(always)]
    fn load<V: Vector>(&self) -> V {
        V::of_bytes(self)
    }
}

/// Adds some vectors to a sum, each times its factor.
pub(super) struct AddScaled<'a, P>(pub(super) &'a mut [f32], pub(super) &'a [(&'a [P], f32)]);

impl<P: Part> Kernel for AddScaled<'_, P> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let (sum, (fours, rest)) = (self.0.as_chunks_mut().0, self.1.as_chunks());
        let len = sum.len();
        for &[(a, by_a), (b, by_b), (c, by_c), (d, by_d)] in fours {
            let (a, b, c, d) = (&a[..len], &b[..len], &c[..len], &d[..len]);
            for at in 0..len {
                let first = a[at].load::<V>().times(by_a).plus(b[at].load::<V>().times(by_b));
                let second = c[at].load::<V>().times(by_c).plus(d[at].load::<V>().times(by_d));
                add(&mut sum[at], first.plus(second));
            }
        }
        for &(vector, factor) in rest {
            for (sum, part) in sum.iter_mut().zip(vector) {
                add(sum, part.load::<V>().times(factor));
            }
        }
    }
}

/// Adds some packed vectors to a sum.
pub(super) struct AddPacked<'a>(pub(super) &'a mut [f32], pub(super) &'a [&'a [Packed]]);

impl Kernel for AddPacked<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let sum = self.0.as_chunks_mut().0.as_chunks_mut::<2>().0;
        let (len, (fours, rest)) = (sum.len(), self.1.as_chunks());
        for [a, b, c, d] in fours {
            let (a, b, c, d) = (&a[..len], &b[..len], &c[..len], &d[..len]);
            for at in 0..len {
                let (a, b) = (V::unpack(&a[at]), V::unpack(&b[at]));
                let (c, d) = (V::unpack(&c[at]), V::unpack(&d[at]));
                for half in 0..2 {
                    add(&mut sum[at][half], a[half].plus(b[half]).plus(c[half].plus(d[half])));
                }
            }
        }
        for vector in rest {
            for ([low, high], words) in sum.iter_mut().zip(*vector) {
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
    #[inline(always)]
    fn run<V: Vector>(self) {
        for (slopes, values) in self.0.as_chunks_mut().0.iter_mut().zip(self.1.as_chunks().0) {
            *slopes = V::load(slopes).where_inside(V::of_bytes(values), VALUE_ONE).floats();
        }
    }
}

/// Writes floats in packed form.
pub(super) struct Pack<'a>(pub(super) &'a mut [Packed], pub(super) &'a [f32]);

impl Kernel for Pack<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        for (words, [low, high]) in self.0.iter_mut().zip(self.1.as_chunks().0.as_chunks().0) {
            *words = V::pack([V::load(low), V::load(high)]);
        }
    }
}

#[inline(always)]
fn add<V: Vector>(sum: &mut [f32; 8], more: V) {
    *sum = V::load(sum).plus(more).floats();
}
