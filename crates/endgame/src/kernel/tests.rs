//! Every kernel that this processor can run, against the methods of a single board.

use kifuforge_othello::{Board, Square, Squares, neighbours};
use proptest::prelude::*;

use super::{Batch, Kernel, Lanes, Portable};

fn check(kernel: impl Kernel, board: Board) {
    assert_eq!(kernel.moves(board), board.moves());
    let empty: Vec<Square> = Squares::of(board.empty()).collect();
    for &square in &empty {
        assert_eq!(kernel.flips(board, square), board.flips(square));
    }
    for three in empty.array_windows() {
        assert_eq!(kernel.three_flips(board, three), three.map(|square| board.flips(square)));
    }
    let mut moves = board.moves();
    while moves != 0 {
        let batch = kernel.first_moves(board, moves);
        check_batch(&batch, board, moves);
        moves = batch.rest;
    }
}

fn check_batch<L: Lanes>(&Batch { placed, flips, rest }: &Batch<L>, board: Board, moves: u64) {
    let own = placed.all(board.mover()) | flips | placed;
    let replies = (placed.all(board.opponent()) ^ flips).moves_against(own);
    let facts = [placed, flips, replies, own.neighbours(), own.count(31)];
    let mut squares = Squares::of(moves);
    for lane in 0..L::COUNT {
        let found = facts.map(|fact| L::flattened(&[fact])[lane]);
        let Some(square) = squares.next() else {
            assert_eq!(found[0], 0);
            continue;
        };
        let (flips, next) = (board.flips(square), board.after(square, board.flips(square)));
        let count = 31 * u64::from(next.opponent().count_ones());
        assert_eq!(found, [square.bit(), flips, next.moves(), neighbours(next.opponent()), count]);
    }
    assert!(squares.eq(Squares::of(rest)));
    let several = [own, !own, own + own.numbers()];
    assert_eq!(Some(L::least(&several)), L::flattened(&several).iter().map(|&it| it as u16).min());
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(3000))]

    #[test]
    fn every_kernel_equals_a_single_board(random: [u64; 4]) {
        let (discs, few) = (random[0] | random[1], random[2] & random[3]);
        let board = Board::new(discs & few, discs & !few);
        check(Portable, board);
        #[cfg(target_arch = "x86_64")]
        {
            super::Avx2::detect().into_iter().for_each(|kernel| check(kernel, board));
            super::Avx512::detect().into_iter().for_each(|kernel| check(kernel, board));
        }
    }
}
