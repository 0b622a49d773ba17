use std::time::Instant;

use kifuforge_endgame::Endgame;
use kifuforge_game::{Budget, Game, Score, Solution, Solver};
use kifuforge_othello::{Move, Othello};

use crate::support::{random_model, random_position};

fn solvers() -> [Endgame; 4] {
    let ordered = || Endgame::new().ordered_by(random_model(1));
    [Endgame::new(), Endgame::new().threads(4), ordered(), ordered().threads(4)]
}

fn solve(solver: &mut Endgame, game: Othello, budget: &Budget) -> Option<Solution<Move>> {
    solver.solve(&game, -Score::INFINITE, Score::INFINITE, budget)
}

fn of_nodes(nodes: u64) -> Budget {
    let mut budget = Budget::default();
    budget.nodes = Some(nodes);
    budget
}

#[test]
fn a_node_limit_ends_a_hopeless_search() {
    let tricky = "--XO-O----XOOO--OOXXOOX--OOOXOO---OXOXXX-XXXXX----OXX-----X----- O";
    for mut solver in solvers() {
        for game in [Othello::start(), tricky.parse().unwrap()] {
            assert_eq!(solve(&mut solver, game, &of_nodes(50_000)), None);
        }
    }
}

#[test]
fn a_past_deadline_gives_no_solution() {
    let mut budget = Budget::default();
    budget.deadline = Some(Instant::now());
    assert_eq!(solve(&mut Endgame::new(), random_position(1, 8), &budget), None);
}

#[test]
fn another_thread_can_stop_a_search() {
    for mut solver in solvers() {
        let budget = Budget::default();
        std::thread::scope(|scope| {
            let search = scope.spawn(|| solve(&mut solver, Othello::start(), &budget));
            std::thread::sleep(std::time::Duration::from_millis(10));
            budget.stop.request();
            assert_eq!(search.join().unwrap(), None);
        });
    }
}

#[test]
fn interrupted_searches_leave_nothing_wrong_behind() {
    for (seed, mut solver) in (0..).zip(solvers()) {
        let game = random_position(seed, 16);
        let mut limits = (1..).map(|attempt| of_nodes(attempt * 3000));
        let solution = limits.find_map(|budget| solve(&mut solver, game, &budget)).unwrap();
        assert_eq!(solution.score, Endgame::new().solve_exactly(&game).score);
    }
}
