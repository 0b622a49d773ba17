use kifuforge_game::Indifferent;
use kifuforge_tictactoe::{Patterns, TicTacToe};

use crate::kit::{Baseline, Judging, Kit, SelfPlayDefaults};
use crate::stages::Stages;

impl Kit for TicTacToe {
    type Features = Patterns;

    const RECIPES: &'static [(&'static str, &'static str)] = &[
        ("default", include_str!("../recipes/tictactoe/default.toml")),
        ("selfplay", include_str!("../recipes/tictactoe/selfplay.toml")),
        ("network", include_str!("../recipes/tictactoe/network.toml")),
    ];

    const DEMO_GAMES: &'static [u8] = include_bytes!("../data/tictactoe/demo.kfd");

    const JUDGING: Judging =
        Judging { depth: 9, quick_depth: 9, even: 0.25, mistake: 0.5, decisive: 1.0 };

    const SELF_PLAY: SelfPlayDefaults = SelfPlayDefaults {
        depth: 9,
        quick_depth: 2,
        first_games: 2000,
        match_depth: 1,
        random: (0, 0),
        explore: 0.6,
    };

    #[inline(never)]
    fn stages() -> Stages<Patterns> {
        Stages::new()
    }

    fn shipped_model() -> Option<&'static [u8]> {
        Some(kifuforge_tictactoe_model::MODEL)
    }

    fn baselines() -> Vec<Baseline<Self>> {
        vec![Baseline::new("minimax", Indifferent)]
    }
}
