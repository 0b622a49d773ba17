//! The commands, a file each.

mod bench;
mod book;
mod completions;
mod convert;
mod demo;
mod engine;
mod eval;
mod export;
mod import;
mod improve;
mod ingest;
mod inspect;
mod label;
mod matches;
mod merge;
mod openings;
mod perft;
mod play;
mod recipe;
mod report;
mod review;
mod score;
mod selfplay;
mod serve;
mod ship;
mod solve;
mod sweep;
mod train;

use clap::Subcommand;

use crate::cli::failure::Result;
use crate::cli::options::Options;

// In the order of the pipeline, which is how `--help` lists them.
#[derive(Subcommand)]
pub(crate) enum Command {
    Ingest(ingest::IngestArgs),
    Convert(convert::ConvertArgs),
    Inspect(inspect::InspectArgs),
    Demo(demo::DemoArgs),
    Train(train::TrainArgs),
    Recipe(recipe::RecipeArgs),
    Sweep(sweep::SweepArgs),
    Selfplay(selfplay::SelfplayArgs),
    Label(label::LabelArgs),
    Merge(merge::MergeArgs),
    Improve(improve::ImproveArgs),
    Eval(eval::EvalArgs),
    Match(matches::MatchArgs),
    Openings(openings::OpeningsArgs),
    Ship(ship::ShipArgs),
    Engine(engine::EngineArgs),
    Play(play::PlayArgs),
    Serve(serve::ServeArgs),
    Book(book::BookArgs),
    Report(report::ReportArgs),
    Review(review::ReviewArgs),
    Export(export::ExportArgs),
    Import(import::ImportArgs),
    Score(score::ScoreArgs),
    Solve(solve::SolveArgs),
    Perft(perft::PerftArgs),
    Bench(bench::BenchArgs),
    Completions(completions::CompletionsArgs),
}

impl Command {
    /// `program` describes the whole command line, for `completions`.
    pub(crate) fn run(self, options: &Options, program: fn() -> clap::Command) -> Result {
        match self {
            Command::Ingest(command) => command.run(options),
            Command::Convert(command) => command.run(options),
            Command::Inspect(command) => command.run(options),
            Command::Demo(command) => command.run(options),
            Command::Train(command) => command.run(options),
            Command::Recipe(command) => command.run(options),
            Command::Sweep(command) => command.run(options),
            Command::Selfplay(command) => command.run(options),
            Command::Label(command) => command.run(options),
            Command::Merge(command) => command.run(options),
            Command::Improve(command) => command.run(options),
            Command::Eval(command) => command.run(options),
            Command::Match(command) => command.run(options),
            Command::Openings(command) => command.run(options),
            Command::Ship(command) => command.run(options),
            Command::Engine(command) => command.run(options),
            Command::Play(command) => command.run(options),
            Command::Serve(command) => command.run(options),
            Command::Book(command) => command.run(options),
            Command::Report(command) => command.run(options),
            Command::Review(command) => command.run(options),
            Command::Export(command) => command.run(options),
            Command::Import(command) => command.run(options),
            Command::Score(command) => command.run(options),
            Command::Solve(command) => command.run(options),
            Command::Perft(command) => command.run(options),
            Command::Bench(command) => command.run(options),
            Command::Completions(command) => command.run(options, program()),
        }
    }
}
