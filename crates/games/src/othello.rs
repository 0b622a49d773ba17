use std::sync::Arc;

use kifuforge_endgame::Endgame;
use kifuforge_game::Solver;
use kifuforge_othello::{Classic, Othello, PatternEvaluator, Patterns, SquareValues};
use kifuforge_protocol::OutsideEngine;
use kifuforge_records::Formats;

use crate::kit::{Baseline, Connector, FormerDefaults, Judging, Kit, SelfPlayDefaults};
use crate::stages::Stages;

impl Kit for Othello {
    type Features = Patterns;

    const RECIPES: &'static [(&'static str, &'static str)] = &[
        ("default", include_str!("../recipes/othello/default.toml")),
        ("edax", include_str!("../recipes/othello/edax.toml")),
        ("small", include_str!("../recipes/othello/small.toml")),
        ("edge", include_str!("../recipes/othello/edge.toml")),
        ("classic", include_str!("../recipes/othello/classic.toml")),
        ("imitate", include_str!("../recipes/othello/imitate.toml")),
        ("selfplay", include_str!("../recipes/othello/selfplay.toml")),
        ("network", include_str!("../recipes/othello/network.toml")),
        ("network-selfplay", include_str!("../recipes/othello/network-selfplay.toml")),
        ("network-imitate", include_str!("../recipes/othello/network-imitate.toml")),
    ];

    const FORMER: FormerDefaults = FormerDefaults {
        recipes: &[(
            "default",
            "comparison = { depths = [0, 1], sampling-from-best = 0.0 }
             optimiser = { rate = 1.0, decay = 0.1, batch = 512 }",
        )],
        quick_depth: None,
    };

    const DEMO_GAMES: &'static [u8] = include_bytes!("../data/othello/demo.kfd");

    const JUDGING: Judging =
        Judging { depth: 14, quick_depth: 8, even: 2.0, mistake: 4.0, decisive: 64.0 };

    const SELF_PLAY: SelfPlayDefaults = SelfPlayDefaults {
        depth: 4,
        quick_depth: 2,
        first_games: 2000,
        match_depth: 4,
        random: (2, 14),
        explore: 0.04,
    };

    const OPENINGS: Option<&'static str> = Some(include_str!("../data/othello/openings.txt"));

    const OPENING_NAMES: &'static str = include_str!("../data/othello/opening-names.txt");

    const PROTOCOLS: &'static [Connector<Self>] =
        &[("nboard", OutsideEngine::nboard), ("gtp", OutsideEngine::gtp)];

    #[inline(never)]
    fn stages() -> Stages<Patterns> {
        Stages::new()
    }

    fn shipped_model() -> Option<&'static [u8]> {
        Some(kifuforge_othello_model::MODEL)
    }

    fn baselines() -> Vec<Baseline<Self>> {
        vec![Baseline::new("squares", SquareValues), Baseline::new("classic", Classic)]
    }

    fn formats() -> Formats<Self> {
        kifuforge_records::othello::formats()
    }

    fn solver(
        evaluator: Option<Arc<PatternEvaluator>>,
        threads: usize,
    ) -> Option<Box<dyn Solver<Self>>> {
        let solver = Endgame::new().threads(threads);
        Some(Box::new(evaluator.into_iter().fold(solver, Endgame::ordered_by)))
    }
}
