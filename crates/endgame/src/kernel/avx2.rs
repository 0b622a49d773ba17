use kifuforge_othello::{Board, Square};

use super::interface::Kernel;
use super::lanes::{Lanes, NO_WRAP, STEPS};
use super::vector::{Avx2, Vector};
use crate::lines::THROUGH;

#[repr(align(64))]
struct Halves([[[u64; 4]; 2]; 64]);

/// The lines through each square, cut into their halves above and below it.
static HALVES: Halves = {
    let mut halves = [[[0; 4]; 2]; 64];
    let mut at = 0;
    while at < 64 * 4 {
        let (square, line) = (at / 4, at % 4);
        halves[square][0][line] = THROUGH[square][line] & u64::MAX << square << 1;
        halves[square][1][line] = THROUGH[square][line] & !(u64::MAX << square);
        at += 1;
    }
    Halves(halves)
};

impl Avx2 {
    /// The flips along each of the four lines through `square`, in a lane each.
    #[inline(always)]
    fn flips_by_line(self, board: Board, square: Square) -> Vector {
        let step = self.lanes(STEPS);
        let (own, other) = (step.all(board.mover()), step.all(board.opponent()));
        let [above, below] = HALVES.0[square.index()];
        let (above, below) = (self.lanes(above), self.lanes(below));

        // Subtracting one clears the nearest square that ends a run, and sets all before it.
        let borrowed = (above & !other) - step.all(1);
        let up = (borrowed & above & other) & !(own & above & !borrowed).is_zero();

        // What lies before the nearest own disc is flipped, unless an empty square is nearer.
        let anchors = below & own;
        let mut behind = anchors | anchors >> step;
        behind = behind | behind >> (step + step);
        behind = behind | behind >> (step + step + step + step);
        let down = below & !behind & anchors.exceeds(below & !other & !own);

        up | down
    }
}

impl Kernel for Avx2 {
    type Lanes = Vector;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn compiled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that the processor has all these features.
        unsafe { compiled(work) }
    }

    #[inline(always)]
    fn lanes(self, values: [u64; 4]) -> Vector {
        Vector::new(self, values)
    }

    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        let step = self.lanes(STEPS);
        let inner = step.all(board.opponent()) & self.lanes(NO_WRAP);
        step.all(board.mover()).beyond_runs(inner, step).union() & board.empty()
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> u64 {
        self.flips_by_line(board, square).union()
    }

    #[inline(always)]
    fn four_flips(self, board: Board, [a, b, c, d]: [Square; 4]) -> Vector {
        Vector::unions([
            self.flips_by_line(board, a),
            self.flips_by_line(board, b),
            self.flips_by_line(board, c),
            self.flips_by_line(board, d),
        ])
    }
}

#[cfg(test)]
mod tests {
    use kifuforge_othello::{Squares, neighbours};
    use proptest::prelude::*;

    use super::*;
    use crate::kernel::portable::Portable;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(3000))]

        #[test]
        fn the_vector_kernel_equals_its_portable_twin(random: [u64; 4]) {
            let Some(avx2) = Avx2::detect() else { return Ok(()) };
            let (discs, few) = (random[0] | random[1], random[2] & random[3]);
            let board = Board::new(discs & few, discs & !few);
            prop_assert_eq!(avx2.moves(board), Portable.moves(board));
            for square in Squares::of(!discs) {
                prop_assert_eq!(avx2.flips(board, square), Portable.flips(board, square));
            }
            let empty: Vec<Square> = Squares::of(!discs).collect();
            for &four in empty.array_windows() {
                let twin = Portable.four_flips(board, four);
                prop_assert_eq!(avx2.four_flips(board, four).to_array(), twin.to_array());
            }
        }

        #[test]
        fn both_kinds_of_lanes_equal_single_boards(own: [u64; 4], other: [u64; 4]) {
            fn facts<L: Lanes>(own: L, other: L) -> [[u64; 4]; 3] {
                [own.moves_against(other & !own), own.neighbours(), own.count(31)].map(L::to_array)
            }
            let moves = std::array::from_fn(|at| Board::new(own[at], other[at] & !own[at]).moves());
            let counts = own.map(|discs| u64::from(discs.count_ones()) * 31);
            let expected = [moves, own.map(neighbours), counts];
            prop_assert_eq!(facts(Portable.lanes(own), Portable.lanes(other)), expected);
            if let Some(avx2) = Avx2::detect() {
                prop_assert_eq!(facts(avx2.lanes(own), avx2.lanes(other)), expected);
            }
        }
    }
}
