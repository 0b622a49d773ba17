//! Any change in what the search visits changes one of these counts.

use kifuforge_game::{Evaluator, Indifferent, Margins, Tactics};
use kifuforge_othello::{Classic, Othello, Patterns, edax};
use kifuforge_search::{Engine, Limits, Searcher};
use kifuforge_shogi::{Layout, Material, Pairs, Relation, Shogi};
use kifuforge_tictactoe::TicTacToe;

use crate::support::{full_width, noisy, random_position, searcher, selective};
use crate::variant::{Adapted, Variant};

/// The nodes at full width, in a selective search, for three lines, and under limits on nodes.
/// Each search is followed by one of the next position, which finds the tables filled.
fn counts<G: Tactics, E: Evaluator<G>>(searcher: Searcher<G, E>, depths: [u32; 2]) -> [u64; 4] {
    let mut searcher = searcher.with_margins(Margins::new(vec![vec![60]]));
    let mut three_lines = Limits::depth(depths[0]);
    three_lines.lines = Some(3);
    let mut counts = [0; 4];
    for seed in 0..12 {
        let by_nodes = Limits::nodes(500 + 900 * seed);
        let all = [full_width(depths[0]), selective(depths[1]), three_lines.clone(), by_nodes];
        for (count, limits) in counts.iter_mut().zip(all) {
            let mut game = random_position::<G>(seed, 5 * seed as usize);
            searcher.new_game(0);
            for _ in 0..2 {
                let analysis = searcher.analyse(&game, &limits);
                *count += analysis.nodes;
                analysis.best().map(|line| game.play(line.first()));
            }
        }
    }
    counts
}

const OTHELLO: [u64; 4] = [123_156, 266_995, 242_664, 99_603];
const SHOGI: [u64; 4] = [35_486, 108_288, 8_972, 130_802];

#[test]
fn othello_keeps_its_node_counts() {
    let patterns = searcher(noisy::<Patterns>(&edax::layout()));
    assert_eq!(counts(patterns, [5, 8]), [84_096, 3_320_325, 137_609, 111_606]);
    assert_eq!(counts(searcher(Classic), [6, 9]), OTHELLO);
}

#[test]
fn shogi_keeps_its_node_counts() {
    let mut layout = Layout::default();
    layout.relations.push(Relation::KingPiece);
    let pairs = searcher(noisy::<Pairs>(&layout));
    assert_eq!(counts(pairs, [3, 7]), [36_209, 70_606, 10_797, 130_802]);
    assert_eq!(counts(searcher(Material), [3, 8]), SHOGI);
}

#[test]
fn tic_tac_toe_keeps_its_node_counts() {
    let minimax = searcher::<TicTacToe, _>(Indifferent);
    assert_eq!(counts(minimax, [9, 9]), [14_986, 20_161, 20_708, 1_216]);
}

#[test]
fn a_game_that_implements_the_deprecated_methods_is_searched_alike() {
    assert_eq!(counts::<Variant<Othello, 0>, _>(searcher(Adapted(Classic)), [6, 9]), OTHELLO);
    assert_eq!(counts::<Variant<Shogi, 0>, _>(searcher(Adapted(Material)), [3, 8]), SHOGI);
}
