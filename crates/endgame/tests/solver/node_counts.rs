//! The node counts of version 0.1.0. Any change in what the solver visits changes one of them.

use kifuforge_endgame::Endgame;
use kifuforge_game::Solver;

use crate::support::{random_model, random_position};

#[test]
fn the_solver_keeps_its_node_counts_with_and_without_a_model() {
    let counts = [Endgame::new(), Endgame::new().ordered_by(random_model(1))].map(|mut solver| {
        [6, 11, 15, 18].map(|empties| solver.solve_exactly(&random_position(2, empties)).nodes)
    });
    assert_eq!(counts, [[151, 3_694, 66_110, 1_741_771], [152, 5_263, 74_087, 2_295_887]]);
}
