use kifuforge_protocol::OutsideEngine;
use kifuforge_records::Formats;
use kifuforge_shogi::{Material, Pairs, Shogi};

use crate::kit::{Baseline, Connector, FormerDefaults, Judging, Kit, SelfPlayDefaults};
use crate::stages::Stages;

impl Kit for Shogi {
    type Features = Pairs;

    const RECIPES: &'static [(&'static str, &'static str)] = &[
        ("default", include_str!("../recipes/shogi/default.toml")),
        ("bonanza", include_str!("../recipes/shogi/bonanza.toml")),
        ("moves-and-scores", include_str!("../recipes/shogi/moves-and-scores.toml")),
        ("selfplay", include_str!("../recipes/shogi/selfplay.toml")),
        ("network", include_str!("../recipes/shogi/network.toml")),
        ("kp", include_str!("../recipes/shogi/kp.toml")),
        ("halfkp", include_str!("../recipes/shogi/halfkp.toml")),
    ];

    const FORMER: FormerDefaults = FormerDefaults {
        recipes: &[
            ("default", "comparison.sampling-from-best = 0.0"),
            ("selfplay", "extends = 'moves-and-scores'"),
        ],
        quick_depth: Some(3),
    };

    const DEMO_GAMES: &'static [u8] = include_bytes!("../data/shogi/demo.kfd");

    const TRIAL: (u64, u32) = (100, 2);

    // A lower bar for mistakes marks ten moves of each professional game, mostly by noise.
    const JUDGING: Judging =
        Judging { depth: 10, quick_depth: 6, even: 1.0, mistake: 4.0, decisive: 20.0 };

    const SELF_PLAY: SelfPlayDefaults = SelfPlayDefaults {
        depth: 4,
        quick_depth: 2,
        first_games: 20_000,
        match_depth: 4,
        random: (2, 8),
        explore: 0.01,
    };

    const OPENINGS: Option<&'static str> = Some(include_str!("../data/shogi/openings.txt"));

    const MARKS_LEGAL_MOVES: bool = false;

    const PROTOCOLS: &'static [Connector<Self>] = &[("usi", OutsideEngine::usi)];

    #[inline(never)]
    fn stages() -> Stages<Pairs> {
        Stages::new()
    }

    fn shipped_model() -> Option<&'static [u8]> {
        Some(kifuforge_shogi_model::MODEL)
    }

    fn baselines() -> Vec<Baseline<Self>> {
        vec![Baseline::new("material", Material)]
    }

    fn formats() -> Formats<Self> {
        kifuforge_records::shogi::formats()
    }
}
