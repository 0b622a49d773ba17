use clap::Args;
use kifuforge_library::{Span, Teachers};

/// The flags that choose whose moves count. Each overrides its key of a recipe's `[teachers]`.
#[derive(Args)]
#[command(next_help_heading = "Choosing teachers", about = None, long_about = None)]
pub(crate) struct TeacherFlags {
    /// Only the moves of this player; some words of the name will do [repeatable]
    #[arg(long = "player", value_name = "NAME")]
    only_players: Vec<String>,
    /// No moves of this player [repeatable]
    #[arg(long = "exclude-player", value_name = "NAME")]
    exclude_players: Vec<String>,
    /// Only the games of this event [repeatable]
    #[arg(long = "event", value_name = "NAME")]
    only_events: Vec<String>,
    /// No games of this event [repeatable]
    #[arg(long = "exclude-event", value_name = "NAME")]
    exclude_events: Vec<String>,
    /// Only the games of these years: 2005, 2000-2010, 2000- or -2010
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    years: Option<Span>,
    /// Only the moves of players rated at least this
    #[arg(long, value_name = "RATING")]
    min_rating: Option<f32>,
    /// Only the positions at these plies, such as 10-49
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    plies: Option<Span>,
    /// Only the winner's moves
    #[arg(long)]
    winner_only: bool,
    /// How much the games of an input count, by its name without folders [repeatable]
    #[arg(long = "weight", value_name = "SOURCE=WEIGHT", value_parser = source_weight)]
    source_weights: Vec<(String, f32)>,
}

impl TeacherFlags {
    pub(crate) fn teachers(self) -> Teachers {
        let mut teachers = Teachers::default();
        (teachers.players, teachers.exclude_players) = (self.only_players, self.exclude_players);
        (teachers.events, teachers.exclude_events) = (self.only_events, self.exclude_events);
        (teachers.years, teachers.plies) = (self.years, self.plies);
        (teachers.min_rating, teachers.winner_only) = (self.min_rating, self.winner_only);
        teachers.weights.extend(self.source_weights);
        teachers
    }
}

fn source_weight(text: &str) -> Result<(String, f32), &'static str> {
    let (source, weight) = text.rsplit_once('=').ok_or("write it as club.pgn=2")?;
    let weight = weight.parse().ok().filter(|weight| (0.0..=f32::MAX).contains(weight));
    Ok((source.to_owned(), weight.ok_or("the weight must be a number from 0 up")?))
}
