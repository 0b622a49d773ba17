//! Positions as bytes.

use kifuforge_game::Game;
use kifuforge_game::conformance::random_game;
use kifuforge_shogi::{HuffmanCode, Position, Shogi};
use proptest::prelude::*;

const CODES: [HuffmanCode; 2] = [HuffmanCode::PackedSfen, HuffmanCode::HuffmanCodedPos];

/// It has promoted pieces, pieces in both hands, and pieces that are out of play.
const MIXED: &str = "k6+Bl/1+P2g4/2n3+s2/9/4p4/9/1L2+N4/2S3G2/7K1 w RSN2Pgl3p";

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn each_huffman_code_has_its_known_bytes() {
    let bytes = |position| CODES.map(|code| hex(&code.encode(&position).unwrap()));
    assert_eq!(
        bytes(Position::start()),
        [
            "58a451220ceb67227e9653221caf447824c22b119e53221ceb6f223e9651220c",
            "58a449210cd757217e8e4d212caf427814c2ab109e4d212cd75f213e8e49210c"
        ]
    );
    assert_eq!(
        bytes(MIXED.parse().unwrap()),
        [
            "23c811e00bc00d0f005ed20600563828180000caf8908c57922449526a6bbf7e",
            "23c809e013c00e0f005eca09002e584818000046f9918c57922449525aad3f5e"
        ]
    );
}

#[test]
fn any_position_with_both_kings_survives_each_huffman_code() {
    let odd = [MIXED, "k8/9/9/9/9/9/9/9/K8 b -", "8k/9/9/9/9/9/9/9/K8 w 2R2B4G4S4N4L18P"];
    let mut positions = Vec::from_iter(odd.map(|sfen| sfen.parse::<Position>().unwrap()));
    for seed in 0..20 {
        random_game::<Shogi>(seed).replay(|game, _| positions.push(game.position()));
    }
    for (position, code) in positions.iter().flat_map(|one| CODES.map(|code| (one, code))) {
        assert_eq!(code.decode(&code.encode(position).unwrap()), Some(position.setup()));
    }
    let problem = "k8/9/9/9/9/9/9/9/9 b G".parse().unwrap();
    assert_eq!(CODES.map(|code| code.encode(&problem)), [None, None]);
}

proptest! {
    #[test]
    fn damaged_bytes_are_refused_or_are_a_position_that_can_be_written(
        changes in prop::collection::vec((0..32_usize, any::<u8>()), 1..32),
    ) {
        let position = MIXED.parse().unwrap();
        for code in CODES {
            let mut bytes = code.encode(&position).unwrap();
            changes.iter().for_each(|&(place, byte)| bytes[place] = byte);
            if let Some(Ok(other)) = code.decode(&bytes).map(|setup| setup.checked()) {
                prop_assert_eq!(code.decode(&code.encode(&other).unwrap()), Some(other.setup()));
            }
        }
        let mut bytes = [0; Shogi::PACKED_POSITION_LEN];
        Shogi::pack_position(position, &mut bytes);
        changes.iter().for_each(|&(place, byte)| bytes[place + 4] = byte);
        if let Ok(other) = Shogi::unpack_position(&bytes) {
            prop_assert_eq!(other.to_string().parse(), Ok(other));
        }
    }
}
