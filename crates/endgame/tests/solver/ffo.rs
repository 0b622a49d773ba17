use std::path::PathBuf;

use kifuforge_endgame::Endgame;
use kifuforge_game::Solver;
use kifuforge_othello::Othello;

/// Solves each line of a file, whose moves are listed as `G8:+18` with the best first.
fn solves_all(mut solver: Endgame, file: &str, problems: usize) {
    let data = std::env::var_os("KIFUFORGE_DATA").expect("KIFUFORGE_DATA names the data folder");
    let path = PathBuf::from(data).join("othello/ffo").join(file);
    let text = std::fs::read_to_string(path).expect("the FFO files are in the data folder");
    let lines: Vec<_> = text.lines().filter_map(|line| line.split_once(';')).collect();
    assert_eq!(lines.len(), problems);
    for (position, moves) in lines {
        let solution = solver.solve_exactly(&position.parse().expect("the position is valid"));
        let discs = solution.score.points() / Othello::score(1).points();
        let found = format!("{}:{discs:+};", solution.best.expect("the game is not over"));
        let (_, best_score) = moves.split_once(':').expect("a move is listed");
        assert!(best_score.starts_with(&format!("{discs:+};")), "{position}: {found}");
        assert!(moves.to_lowercase().contains(&found), "{position}: {found}");
    }
}

#[test]
#[ignore = "needs KIFUFORGE_DATA"]
fn data_ffo_1_to_19_are_solved_exactly() {
    solves_all(Endgame::new(), "fforum-1-19.obf", 19);
}
