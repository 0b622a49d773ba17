//! Vectors of floats, in AVX-512, in AVX2 and in portable code with the same results.
//!
//! The compiler vectorises the loops that use these poorly by itself.

#[cfg(target_arch = "x86_64")]
mod x86;

/// Two floats with half their bits, as in bfloat16. A vector of these has one vector of floats in
/// its low halves, and the next in its high halves.
pub(super) type Packed = u32;

const HIGH_HALF: u32 = 0xffff_0000;
/// Adding this to a float's bits rounds its high half.
const ROUNDING: u32 = 0x8000;

pub(super) trait Vector<const N: usize>: Copy {
    fn load(floats: &[f32; N]) -> Self;
    fn of_bytes(bytes: &[u8; N]) -> Self;
    fn unpack(words: &[Packed; N]) -> [Self; 2];
    fn pack(pair: [Self; 2]) -> [Packed; N];
    fn floats(self) -> [f32; N];
    fn plus(self, other: Self) -> Self;
    fn times(self, factor: f32) -> Self;
    /// With 0 in each lane in which `values` is not strictly between 0 and `most`.
    fn where_inside(self, values: Self, most: f32) -> Self;
}

/// Work that can be done with any kind of vector.
pub(super) trait Kernel: Sized {
    /// How many floats it goes through, which is a multiple of 8.
    fn floats(&self) -> usize;

    /// It must be inlined always, as must all that it calls.
    fn run<const N: usize, V: Vector<N>>(self);

    /// Runs it with the best kind that this processor has.
    fn run_best(self) {
        #[cfg(target_arch = "x86_64")]
        if let Err(kernel) = x86::run(self) {
            kernel.run::<8, [f32; 8]>();
        }
        #[cfg(not(target_arch = "x86_64"))]
        self.run::<8, [f32; 8]>();
    }
}

impl Vector<8> for [f32; 8] {
    #[inline(always)]
    fn load(floats: &[f32; 8]) -> Self {
        *floats
    }

    #[inline(always)]
    fn of_bytes(bytes: &[u8; 8]) -> Self {
        bytes.map(f32::from)
    }

    #[inline(always)]
    fn unpack(words: &[Packed; 8]) -> [Self; 2] {
        [words.map(|it| f32::from_bits(it << 16)), words.map(|it| f32::from_bits(it & HIGH_HALF))]
    }

    #[inline(always)]
    fn pack([low, high]: [Self; 2]) -> [Packed; 8] {
        let rounded = |float: f32| float.to_bits().wrapping_add(ROUNDING);
        std::array::from_fn(|lane| rounded(low[lane]) >> 16 | rounded(high[lane]) & HIGH_HALF)
    }

    #[inline(always)]
    fn floats(self) -> [f32; 8] {
        self
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        std::array::from_fn(|lane| self[lane] + other[lane])
    }

    #[inline(always)]
    fn times(self, factor: f32) -> Self {
        self.map(|float| float * factor)
    }

    #[inline(always)]
    fn where_inside(self, values: Self, most: f32) -> Self {
        let is_inside = |lane: usize| 0.0 < values[lane] && values[lane] < most;
        std::array::from_fn(|lane| if is_inside(lane) { self[lane] } else { 0.0 })
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::super::kernels::{AddPacked, AddScaled, Clip, Pack};
    use super::*;

    /// Runs each kernel in turn on the result of the last.
    fn through_all(floats: &[f32], bytes: &[u8], factor: f32, is_portable: bool) -> Vec<f32> {
        fn run(kernel: impl Kernel, is_portable: bool) {
            if is_portable { kernel.run::<8, [f32; 8]>() } else { kernel.run_best() }
        }
        let (mut sum, mut packed) = (floats.to_vec(), vec![0; floats.len() / 2]);
        run(AddScaled(&mut sum, &[(floats, factor); 5]), is_portable);
        run(AddScaled(&mut sum, &[(bytes, factor); 5]), is_portable);
        run(Clip(&mut sum, bytes), is_portable);
        run(Pack(&mut packed, &sum), is_portable);
        run(AddPacked(&mut sum, &[&packed[..]; 5]), is_portable);
        sum
    }

    proptest! {
        #[test]
        fn the_vector_code_equals_its_portable_twin(
            floats in vec(-9.0..9.0_f32, 64), bytes in vec(0..=127_u8, 64), factor in -9.0..9.0_f32,
        ) {
            // With AVX-512, the shorter ones are still left to AVX2.
            for len in [48, 64] {
                let [best, portable] = [false, true]
                    .map(|is_portable| through_all(&floats[..len], &bytes[..len], factor, is_portable));
                prop_assert_eq!(best, portable);
            }
        }
    }
}
