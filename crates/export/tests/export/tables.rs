use std::collections::HashSet;

use kifuforge_export::{Language, Portable, csv, folder, json};
use kifuforge_game::Evaluator;
use kifuforge_game::conformance::random_game;
use kifuforge_othello::{Othello, Patterns};
use kifuforge_shogi::Pairs;
use serde::Deserialize;

use crate::models;

#[derive(Deserialize)]
struct Json {
    tables: Vec<Table>,
}

#[derive(Deserialize)]
struct Table {
    name: String,
    #[serde(default)]
    placements: Vec<Vec<u32>>,
    rows: Vec<Vec<i32>>,
}

fn tables_of(flat: &kifuforge_export::Flat) -> Vec<Table> {
    serde_json::from_slice::<Json>(&json(flat).unwrap()).unwrap().tables
}

#[test]
fn the_json_is_enough_to_score_with() {
    let model = models::othello(&models::PATTERNS, &[], None);
    let (tables, evaluator) = (tables_of(&Patterns::flatten(&model)), model.evaluator());
    random_game::<Othello>(1).replay(|game, _| {
        let (board, mut sum) = (game.board(), 0);
        let digit =
            |square: &u32| 1 + (board.mover() >> square & 1) - (board.opponent() >> square & 1);
        for Table { placements, rows, .. } in &tables[1..] {
            for squares in placements {
                let row = &rows[squares.iter().map(digit).fold(0, |sum, it| 3 * sum + it) as usize];
                let mixed: i32 =
                    row.iter().zip(&tables[0].rows[board.ply()]).map(|(a, b)| a * b).sum();
                sum += (mixed + 128) >> 8;
            }
        }
        assert_eq!(sum, evaluator.evaluate(game).points());
    });
}

#[test]
fn the_csv_has_the_rows_of_the_json_in_lines_of_one_length() {
    let othello =
        models::othello(&models::PATTERNS[1..], &["bias"], Some(models::OTHELLO_NETWORKS[1]));
    let shogi = models::shogi(Some(&[]), Some(models::SHOGI_NETWORKS[2]));
    for flat in [Patterns::flatten(&othello), Pairs::flatten(&shogi)] {
        let text = String::from_utf8(csv(&flat).unwrap()).unwrap();
        let mut lines = text.lines().map(|line| Vec::from_iter(line.split(',')));
        let width = lines.next().unwrap().len();
        for Table { name, rows, .. } in tables_of(&flat) {
            for (index, row) in rows.into_iter().enumerate() {
                let cells = lines.next().unwrap();
                assert_eq!((cells.len(), cells[0], cells[1].parse()), (width, &*name, Ok(index)));
                assert_eq!(Vec::<i32>::from_iter(cells[4..].iter().flat_map(|it| it.parse())), row);
            }
        }
        assert_eq!(lines.next(), None);
    }
}

#[test]
fn the_csv_shows_a_patterns_discs_and_has_no_formula() {
    let flat = Patterns::flatten(&models::othello(&models::PATTERNS[1..], &[], None));
    let text = String::from_utf8(csv(&flat).unwrap()).unwrap();
    assert!(text.contains("\ncentre,15,d4 e4 d5 e5,O.XO,") && text.contains("\n辺,0,a1 "));
    assert!(text.contains("\n__cmd___c_x__A1_") && !text.contains(['=', '"', '|']));
}

#[test]
fn the_parts_of_each_vector_add_up_to_its_score() {
    let model =
        models::othello(&models::PATTERNS, &models::TERMS, Some(models::OTHELLO_NETWORKS[0]));
    let (name, file) = folder(&model, Language::C, 300).unwrap().pop().unwrap();
    let (text, mut positions) = (String::from_utf8(file).unwrap(), HashSet::new());
    assert!(name == "vectors.csv" && text.starts_with("mover,opponent,score,corner-2x5,辺,"));
    for cells in text.lines().skip(1).map(|line| Vec::from_iter(line.split(','))) {
        let numbers = Vec::from_iter(cells[2..].iter().map(|cell| cell.parse::<i32>().unwrap()));
        assert_eq!(numbers.len(), 1 + models::PATTERNS.len() + models::TERMS.len() + 1);
        assert_eq!(numbers[0], numbers[1..].iter().sum::<i32>().clamp(-63 * 128, 63 * 128));
        positions.insert(cells[..2].concat());
    }
    assert_eq!(positions.len(), 300);
}

#[test]
fn a_language_names_what_it_cannot_have() {
    let refusal = |model| folder(&model, Language::Ruby, 1).unwrap_err();
    assert_eq!(
        refusal(models::othello(&[], &["bias", "wing", "quadrants"], None)),
        "it has wing, quadrants, and Ruby gets only Othello's patterns and the terms bias, moves, move-counts"
    );
    assert!(
        refusal(models::othello(&[], &[], Some(models::OTHELLO_NETWORKS[2])))
            .starts_with("it has a network")
    );
    assert!(
        folder(&models::shogi(Some(&[]), None), Language::Ruby, 1)
            .unwrap_err()
            .starts_with("it is for shogi")
    );
}
