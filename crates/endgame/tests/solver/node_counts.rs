//! Any change in what the solver visits changes one of these counts, which every kernel must give.

use kifuforge_endgame::Endgame;
use kifuforge_game::Solver;

use crate::support::{random_model, random_position};

#[test]
fn the_solver_keeps_its_node_counts_with_and_without_a_model() {
    let counts = [Endgame::new(), Endgame::new().ordered_by(random_model(1))].map(|mut solver| {
        [6, 11, 15, 18].map(|empties| solver.solve_exactly(&random_position(2, empties)).nodes)
    });
    assert_eq!(counts, [[75, 3_654, 53_692, 1_889_705], [76, 4_902, 54_509, 3_679_379]]);
}
