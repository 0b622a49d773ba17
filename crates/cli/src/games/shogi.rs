use kifuforge_protocol::OutsideEngine;
use kifuforge_records::Formats;
use kifuforge_shogi::{Material, Pairs, Shogi};

use super::{Judging, Kit, SelfPlayHabits};
use crate::outside::Connector;
use crate::players::{Baseline, Brain};

impl Kit for Shogi {
    type Features = Pairs;

    const RECIPES: &'static [(&'static str, &'static str)] = &[
        ("default", include_str!("../../../../recipes/shogi/default.toml")),
        ("bonanza", include_str!("../../../../recipes/shogi/bonanza.toml")),
        ("selfplay", include_str!("../../../../recipes/shogi/selfplay.toml")),
    ];

    const DEMO_GAMES: &'static [u8] = include_bytes!("../../../../data/shogi/demo.kfd");

    const TRIAL: (u64, u32) = (100, 2);

    // A lower bar for mistakes marks ten moves of each professional game, mostly by noise.
    const JUDGING: Judging = Judging { depth: 10, even: 1.0, mistake: 4.0, decisive: 20.0 };

    const SELF_PLAY: SelfPlayHabits =
        SelfPlayHabits { depth: 4, quick_depth: 3, match_depth: 4, random: (2, 8), explore: 0.01 };

    const OPENINGS: Option<&'static str> =
        Some(include_str!("../../../../data/shogi/openings.txt"));

    const BASELINES: &'static [Baseline<Self>] =
        &[("material", |name| Brain::searching(name, Material))];

    const PROTOCOLS: &'static [Connector<Self>] = &[("usi", OutsideEngine::usi)];

    fn formats() -> Formats<Self> {
        kifuforge_records::shogi::formats()
    }
}
