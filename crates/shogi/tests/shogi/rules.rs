use std::collections::HashSet;

use kifuforge_game::conformance::{self, random_game};
use kifuforge_game::{Game, Score, Tactics, perft};
use kifuforge_shogi::{EnteringKingRule, Move, Position, Shogi};
use proptest::prelude::*;

fn after(sfen: &str, moves: &str) -> Shogi {
    let mut game = Shogi::from_position(sfen.parse().unwrap());
    for mv in moves.split_whitespace().map(|mv| mv.parse().unwrap()) {
        assert_eq!((game.outcome(), game.check(mv)), (None, Ok(())), "{mv}");
        game.play(mv);
    }
    game
}

fn refusal(sfen: &str, mv: &str) -> String {
    after(sfen, "").check(mv.parse().unwrap()).unwrap_err().to_string()
}

#[test]
fn shogi_conforms() {
    conformance::check::<Shogi>(3);
}

#[test]
fn perft_gives_the_published_counts() {
    let crowded = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";
    let widest = "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1";
    assert_eq!(perft(&Shogi::start(), 5), 19_861_490);
    assert_eq!(perft(&after(crowded, ""), 3), 4_809_015);
    assert_eq!(perft(&after(widest, ""), 3), 53_393_368);
}

#[test]
fn each_foul_is_refused_with_its_reason() {
    let board = "kn7/7P1/1G2r4/9/9/9/9/4S4/4K4 b NP";
    for (mv, reason) in [
        ("P*9b", "mates by dropping a pawn"),
        ("P*2e", "second pawn"),
        ("N*5b", "could never move"),
        ("G*5e", "not in hand"),
        ("2b2a", "must promote"),
        ("5h4g", "leaves the king in check"),
        ("5h5f", "no move of that piece"),
        ("2b1a", "no move of that piece"),
        ("5h5g+", "promotes"),
        ("5c5d", "no piece"),
    ] {
        assert!(refusal(board, mv).contains(reason), "{mv} {}", refusal(board, mv));
    }
}

#[test]
fn the_fourth_occurrence_draws_unless_one_side_gave_all_the_checks() {
    let shuffles = after("4k4/9/9/9/9/9/9/9/4K4 b -", &"5i5h 5a5b 5h5i 5b5a ".repeat(3));
    assert_eq!(shuffles.outcome(), Some(Score::ZERO));
    let checks = after("4k4/9/9/9/5R3/9/9/9/K8 b -", &"4e5e 5a4a 5e4e 4a5a ".repeat(3));
    assert_eq!(checks.outcome(), Some(-Score::MATE));
}

#[test]
fn an_entered_king_wins_with_28_points_for_black_and_27_for_white() {
    let outcome = |sfen| after(sfen, "").outcome();
    assert_eq!(outcome("RRBBK4/GGGGSS3/9/9/9/9/9/9/4k4 b 2P"), Some(Score::MATE));
    assert_eq!(outcome("RRBBK4/GGGGSS3/9/9/9/9/9/9/4k4 b P"), None);
    assert_eq!(outcome("4K4/9/9/9/9/9/9/3ssgggg/4kbbrr w p"), Some(Score::MATE));
    assert_eq!(outcome("RRBBK4/GGGGS4/9/9/9/9/9/9/4k4 b 9P"), None, "only nine have entered");
}

#[test]
fn each_rule_for_entering_kings_has_its_own_win() {
    use EnteringKingRule::*;
    let wins = |sfen| {
        let rules = [None, Points24, Points24Handicap, Points27, Points27Handicap, Try];
        let outcome = |&rule: &_| after(sfen, "").with_entering_king_rule(rule).outcome();
        Vec::from_iter(rules.into_iter().filter(|rule| outcome(rule).is_some()))
    };
    assert_eq!(wins("RRBBK4/GGGGSS3/9/9/9/9/9/9/k8 b 4P"), [Points27, Points27Handicap]);
    assert_eq!(wins("RRBBK4/GGGGSS3/9/9/9/9/9/9/k8 b 5P").len(), 4);
    assert_eq!(wins("K8/9/9/9/9/9/9/2sssgggg/4k1bbr w S4N4L18P"), [Points27Handicap]);
    assert_eq!(wins("4K4/9/9/9/9/9/9/9/k8 w -"), [Try]);
}

#[test]
fn a_game_is_drawn_at_its_ply_limit_unless_the_last_move_mates() {
    let at_limit = |mv| after("4k4/9/4P4/9/9/9/9/9/K8 b G", mv).with_ply_limit(1);
    assert_eq!([at_limit("").outcome(), at_limit("").decided(0)], [None; 2]);
    assert_eq!([at_limit("G*4b").outcome(), at_limit("G*4b").decided(1)], [Some(Score::ZERO); 2]);
    assert_eq!([at_limit("G*5b").outcome(), at_limit("G*5b").decided(1)], [Some(-Score::MATE); 2]);
    assert_eq!(Shogi::start().with_ply_limit(9).moves_to_go(), 5);
}

#[test]
fn a_position_counts_as_repeated_even_if_the_hands_differed_in_between() {
    // Each side in turn gives the other a pawn, and the board is the same again.
    let cycle = "P*5b 5a5b 5i5h 5b4a 5h5i 4a5a 5i4i P*4h 4i4h 5a5b 4h5i 5b5a ";
    let game = after("4k4/9/9/9/9/9/9/9/4K4 b P", &cycle.repeat(3));
    assert_eq!(game.outcome(), Some(Score::ZERO));
}

#[test]
fn an_impossible_board_is_refused_with_the_reason() {
    for (sfen, reason) in [
        ("4k4/9/9/9/9/9/9/9/4K4 b 3R", "3 rooks"),
        ("4k4/4G4/9/9/9/9/9/9/4K4 b -", "White is in check"),
        ("4k4/9/9/9/9/9/9/9/3KK4 b -", "two kings"),
        ("4k4/9/9/9/9/9/9/9/4K5 b -", "rank 9 does not have 9 squares"),
        ("4k4/9/9/9/9/9/9/9/4K4 b K", "king cannot be in hand"),
    ] {
        let refusal = sfen.parse::<Position>().unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn a_piece_that_a_problem_puts_on_its_last_rank_has_no_move() {
    for side in ["b", "w"] {
        let game = after(&format!("PLN3NLP/N7N/9/9/9/9/9/9/p2l1l2p {side} -"), "");
        assert_eq!(Vec::from_iter(game.moves()), []);
    }
}

#[test]
fn an_exchange_counts_every_capture_that_pays() {
    let exchange = |sfen, mv: &str| after(sfen, "").see(mv.parse().unwrap()).points();
    assert_eq!(exchange("k8/9/9/9/4p4/9/9/4R4/K8 b -", "5h5e"), 200);
    assert_eq!(exchange("k8/9/9/4g4/4p4/9/9/4R4/K8 b -", "5h5e"), 200 - 1700);
    assert_eq!(exchange("k8/9/9/4g4/4p4/4P4/9/4R4/K8 b -", "5f5e"), 200, "the gold stays away");
    assert_eq!(exchange("4k4/9/4P4/9/9/9/9/9/K8 b G", "G*5b"), 0, "the king cannot take");
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn the_check_passes_exactly_the_listed_moves_also_without_a_king(seed: u64, turn in 0..200_usize, is_kingless: bool) {
        let mut game = Shogi::start();
        random_game::<Shogi>(seed).moves().take(turn).for_each(|mv| _ = game.play(mv));
        if is_kingless {
            game = after(&game.position().to_string().replacen('K', "1", 1), "");
        }
        let listed: HashSet<Move> = game.moves().collect();
        let codes = (0..=u16::MAX).filter_map(|code| Move::try_from(code).ok());
        prop_assert_eq!(&codes.filter(|&mv| game.check(mv).is_ok()).collect::<HashSet<_>>(), &listed);

        let mut candidates = HashSet::new();
        game.candidates(|mv| _ = candidates.insert(mv));
        prop_assert!(candidates.is_subset(&listed) && candidates.is_empty() == listed.is_empty());
        if let Some(mate) = game.mating_move() {
            game.play(mate);
            prop_assert_eq!(game.moves().len(), 0);
        }
    }

    #[test]
    fn no_text_panics_the_parsers(text in "([1-9KkPp+RN]{1,4}/){8}[1-9Kk]{1,3} [bw] [-0-9PpK歩]{1,4}|.{0,6}") {
        if let Ok(position) = text.parse::<Position>() {
            prop_assert_eq!(position.to_string().parse(), Ok(position));
        }
        if let Ok(mv) = text.parse::<Move>() {
            prop_assert!(mv.to_string().eq_ignore_ascii_case(&text));
        }
    }
}

#[test]
#[ignore = "needs the cases that KIFUFORGE_DATA names"]
fn data_pawn_drop_mates_are_told_from_legal_drops() {
    let folder = std::path::PathBuf::from(std::env::var_os("KIFUFORGE_DATA").unwrap());
    let table = std::fs::read_to_string(folder.join("shogi/pawn-drop-mate.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let [case, sfen, drop, is_legal, moves] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let game = after(sfen, "");
        assert_eq!(game.check(drop.parse().unwrap()).is_ok(), is_legal == "True", "{case}");
        assert_eq!(game.moves().len().to_string(), moves, "{case}");
    }
}

#[test]
fn the_keys_that_books_store_never_change() {
    let start = Shogi::start().position().to_string();
    let key =
        |moves| Shogi::from_position(Shogi::canonical(after(&start, moves).position()).0).key();
    let mut keys = ["", "7g7f", "7g7f 3c3d", "7g7f 3c3d 8h2b+"].map(key);
    keys.sort_unstable();
    assert_eq!(
        keys,
        [
            0x62c5_dddc_0a3d_7b77,
            0x7233_e012_24c8_02f2,
            0x8707_a860_7d8f_5a9d,
            0xd156_7403_3b1b_c926
        ]
    );
}
