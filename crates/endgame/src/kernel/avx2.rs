use kifuforge_othello::{Board, Square};

use super::interface::{Batch, Kernel, four_tails};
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
    #[inline(always)]
    fn lanes(self, values: [u64; 4]) -> Vector {
        Vector::new(self, values)
    }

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
    fn three_flips(self, board: Board, &[a, b, c]: &[Square; 3]) -> [u64; 3] {
        let last = self.flips_by_line(board, c);
        let by_line = [self.flips_by_line(board, a), self.flips_by_line(board, b), last, last];
        let [a, b, c, _] = Vector::unions(by_line).to_array();
        [a, b, c]
    }

    #[inline(always)]
    fn first_moves(self, board: Board, moves: u64) -> Batch<Vector> {
        let (tails @ [a, b, c, d], rest) = four_tails(moves);
        let flips = Vector::unions([
            self.flips_by_line(board, Square::first_of(a)),
            self.flips_by_line(board, Square::first_of(b)),
            self.flips_by_line(board, Square::first_of(c)),
            self.flips_by_line(board, Square::first_of(d)),
        ]);
        let tails = self.lanes(tails);
        Batch { placed: tails & (tails.all(0) - tails), flips, rest }
    }
}
