use kifuforge_game::cpu;

/// The sums of 32 bits in a vector.
pub(crate) const SUMS: usize = 16;

/// The numbers of one vector, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Line<T>(pub(crate) T);

/// Any bytes are a valid one of these.
pub(crate) trait Integer: Copy {}

impl Integer for u8 {}
impl Integer for i8 {}
impl Integer for i16 {}
impl Integer for i32 {}

/// 64 *bytes*, 32 *words* or 16 *sums*. Only a [`Kernel`] gets to name a kind of vector, and only on
/// a processor that has its instructions.
pub(crate) trait Vector: Copy {
    /// The first 64 bytes of `numbers`.
    #[inline(always)]
    fn load<T: Integer>(numbers: &[T]) -> Self {
        const { assert!(size_of::<Self>() == 64) };
        assert!(size_of_val(numbers) >= 64);
        // SAFETY: there are that many bytes, and any bytes are a vector.
        unsafe { numbers.as_ptr().cast::<Self>().read_unaligned() }
    }

    /// Writes it to the first 64 bytes of `numbers`.
    #[inline(always)]
    fn store<T: Integer>(self, numbers: &mut [T]) {
        const { assert!(size_of::<Self>() == 64) };
        assert!(size_of_val(numbers) >= 64);
        // SAFETY: there are that many bytes, and any bytes are integers.
        unsafe { numbers.as_mut_ptr().cast::<Self>().write_unaligned(self) }
    }

    #[inline(always)]
    fn zero() -> Self {
        Self::load(&[0; SUMS])
    }

    /// All sums are this one.
    fn all(sum: i32) -> Self;

    /// It saturates.
    fn add_bytes(self, other: Self) -> Self;
    fn add_words(self, other: Self) -> Self;
    fn subtract_words(self, other: Self) -> Self;
    fn add_sums(self, other: Self) -> Self;

    /// Adds to each sum four products of bytes. The `values` must not be negative.
    fn add_byte_products(self, values: Self, weights: Self) -> Self;

    /// Adds to each sum two products of words.
    fn add_word_products(self, values: Self, weights: Self) -> Self;

    /// The square of each byte that is above 0, shifted right, as words in the order of the bytes.
    fn squares<const SHIFT: i32>(self) -> [Self; 2];

    /// The words of both as bytes from 0 to 127.
    fn clipped(pair: [Self; 2]) -> Self;

    /// A bit for each sum that is above 0.
    fn positive_sums(self) -> u16;
}

/// Work that can be done with any kind of vector.
pub(crate) trait Kernel: Sized {
    type Output;

    /// It must be inlined always, as must all that it calls.
    fn run<V: Vector>(self) -> Self::Output;

    /// The same result, in plain code.
    fn portable(self) -> Self::Output;

    /// Runs it with the best instructions that this processor has.
    #[inline(always)]
    fn run_best(self) -> Self::Output {
        #[cfg(target_arch = "x86_64")]
        if cpu::has_avx512() {
            // SAFETY: the processor has these instructions.
            return unsafe { super::avx512::run(self) };
        }
        run_narrow(self)
    }
}

#[inline(always)]
fn run_narrow<K: Kernel>(kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    if cpu::has_avx2() {
        // SAFETY: the processor has these instructions.
        return unsafe { super::avx2::run(kernel) };
    }
    #[cfg(target_arch = "aarch64")]
    if cpu::has_neon() {
        return super::neon::run(kernel);
    }
    kernel.portable()
}

/// What `work` gives if the kernels that it passes on run in AVX-512, in AVX2 or NEON, and in
/// portable code. A set that the processor lacks gives way to the next.
#[cfg(test)]
pub(crate) fn results_of_all<R>(work: impl Fn(Runner) -> R) -> [R; 3] {
    [0, 1, 2].map(|set| work(Runner(set)))
}

#[cfg(test)]
pub(crate) struct Runner(u8);

#[cfg(test)]
impl Runner {
    pub(crate) fn run<K: Kernel>(&self, kernel: K) -> K::Output {
        [K::run_best, run_narrow, K::portable][usize::from(self.0)](kernel)
    }
}
