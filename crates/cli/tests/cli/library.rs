//! The library, used as a Rust program uses it.

use std::sync::{Arc, Mutex};

use kifuforge::{
    Context, Dataset, ErrorKind, Evaluation, Event, Game, GameName, Ingest, Inputs, Limits, Match,
    MatchResult, Model, OpeningSuite, Othello, Play, Player, Recipe, Review, Seat, SelfPlay, Shogi,
    Side, Trainer,
};

use crate::learning::with_games;
use crate::support::Sandbox;

/// A context that is cancelled as soon as a job has done anything.
fn impatient() -> Context {
    let switch = Context::new();
    switch.clone().on_event(move |event| {
        if matches!(event, Event::Progress(progress) if progress.done > 0) {
            switch.cancel();
        }
    })
}

#[test]
fn the_library_trains_the_model_that_the_command_does() {
    let sandbox = with_games();
    sandbox.run("train games.kfd --seed 3 --set selectivity.depth=3 -o command.kfm").success();
    let games = Dataset::read(sandbox.path("games.kfd")).unwrap();
    for threads in [1, 3] {
        let recipe = Recipe::named("default").set("selectivity.depth", 3);
        let trainer = Trainer::new(recipe).context(Context::new().seed(3).threads(threads));
        trainer.train(&games).unwrap().model.save(sandbox.path("library.kfm")).unwrap();
        assert!(sandbox.read("library.kfm") == sandbox.read("command.kfm"));
    }
}

#[test]
fn a_result_serialises_to_what_its_command_prints() {
    let sandbox = with_games();
    let result = Evaluation::new("classic", sandbox.path("games.kfd")).exact(6).run().unwrap();
    assert_eq!(serde_json::json!(result), sandbox.json("eval classic games.kfd --exact 6"));
}

#[test]
fn an_engine_from_the_library_solves_endgames_unasked() {
    let games = Dataset::demo(GameName::Othello).unwrap().typed::<Othello>().unwrap();
    let mut game = Othello::start();
    games.record(0).moves().take(48).for_each(|mv| _ = game.play(mv));
    let mut engine = Player::named("default").engine::<Othello>(1).unwrap();
    let analysis = engine.analyse(&game, &Limits::depth(7));
    assert_eq!(analysis.certainty, kifuforge::stages::search::Certainty::Exact);
}

#[test]
fn a_model_scores_as_the_command_does_and_only_its_own_game() {
    let model = Model::shipped(GameName::Othello).unwrap();
    let points = model.scorer::<Othello>().unwrap()(&Othello::start()).points();
    let printed = Sandbox::new().printed("score default -", "f5\n");
    assert!(printed.ends_with(&format!(",{points}\n")), "{printed}");

    let refusal = model.scorer::<Shogi>().err().unwrap();
    assert_eq!(refusal.to_string(), "default: it is for othello, not for shogi");
    assert!(Match::new(&model, "material").play().is_err());
}

#[test]
fn every_long_job_is_cancelled_in_the_same_way() {
    let games = Dataset::demo(GameName::Othello).unwrap().filter(|game| game < 2000);
    let failures = [
        Trainer::default().context(impatient()).train(&games).err(),
        SelfPlay::new(100_000).context(impatient()).run().err(),
        Evaluation::new("classic", &games).context(impatient()).run().err(),
        OpeningSuite::new(100_000).context(impatient()).make().err(),
        Review::new(&games).judge(Player::default().depth(2)).context(impatient()).run().err(),
    ];
    assert_eq!(
        failures.map(|error| error.map(|error| error.kind())),
        [Some(ErrorKind::Cancelled); 5]
    );
}

#[test]
fn cancelling_ends_a_search_that_would_take_for_ever() {
    let context = || {
        let switch = Context::new();
        switch.clone().on_event(move |_| {
            let switch = switch.clone();
            std::thread::spawn(move || {
                std::thread::sleep(std::time::Duration::from_millis(50));
                switch.cancel();
            });
        })
    };
    let (deep, games) =
        (Player::named("classic").depth(40), Dataset::demo(GameName::Othello).unwrap());
    let failures = [
        SelfPlay::new(4).teacher(deep.clone()).context(context()).run().err(),
        Match::new(deep.clone(), deep).context(context()).play().err(),
        Evaluation::new("classic", games).exact(60).context(context()).run().err(),
    ];
    assert_eq!(
        failures.map(|error| error.map(|error| error.kind())),
        [Some(ErrorKind::Cancelled); 3]
    );
}

#[test]
fn a_job_without_games_is_refused_for_that_reason() {
    let none = Dataset::demo(GameName::TicTacToe).unwrap().filter(|_| false);
    let refusals = [
        Trainer::default().train(&none).err(),
        Match::new("minimax", "random").openings(&none).play().err(),
    ];
    assert!(
        refusals
            .iter()
            .all(|error| error.as_ref().unwrap().to_string() == "the dataset has no games")
    );
    assert_eq!(Dataset::read(Vec::<String>::new()).unwrap_err().kind(), ErrorKind::Usage);
}

#[test]
fn a_cancelled_match_has_its_finished_games() {
    let error =
        Match::new("classic", "squares").games(10_000).context(impatient()).play().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    let games = error.partial::<MatchResult>().unwrap().strength().games;
    assert!((2..10_000).contains(&games), "{games}");
}

#[test]
fn a_listener_hears_of_a_skipped_game_and_strict_inputs_fail_at_it() {
    let sandbox = Sandbox::new();
    sandbox.write("club.txt", "f5d6c3\nf5a1\n");
    let (inputs, heard) =
        (Inputs::from(sandbox.path("club.txt")), Arc::new(Mutex::new(Vec::new())));
    let listener = heard.clone();
    let context = Context::new().on_event(move |event| listener.lock().unwrap().push(event));

    let result = Ingest::new(inputs.clone()).context(&context).run().unwrap();
    assert_eq!((result.dataset.len(), result.rejects.rejected), (1, 1));
    assert!(
        matches!(&heard.lock().unwrap()[..], [Event::Warning(text)] if text.contains("game 2"))
    );
    assert!(Dataset::read(inputs.strict(true)).unwrap_err().to_string().contains("game 2"));
}

#[test]
fn a_fault_in_a_recipe_names_its_line() {
    let error = Recipe::from_toml("\nepochs = 'many'").fill_in(&Context::new()).unwrap_err();
    assert!(error.to_string().starts_with("the recipe, line 2: "), "{error}");
}

#[test]
fn a_live_game_takes_turns_and_takes_moves_back() {
    let computer = Seat::computer(Player::named("classic").depth(1));
    let mut game = Play::new(Seat::Human, computer).start().unwrap();
    assert_eq!(game.think().unwrap_err().kind(), ErrorKind::Usage);
    assert!(game.play("a1").is_err());
    game.play("f5").unwrap();
    assert!(game.think().unwrap().starts_with("White plays "));
    game.undo().unwrap();
    assert_eq!((game.side(), game.legal_moves().len()), (Side::Black, 4));
    game.resign();
    assert_eq!(game.summary().winner, Some(Side::White));
}
