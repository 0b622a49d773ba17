use clap::Args;
use kifuforge_dataset::{Span, Teachers};

/// The flags that choose whose moves count. Each overrides its key of a recipe's `[teachers]`.
#[derive(Args, Clone, Debug, Default)]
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
    /// Only the positions after so many plies, such as 10-49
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
    /// The teachers that these flags alone choose.
    pub(crate) fn teachers(&self) -> Teachers {
        let mut teachers = Teachers::default();
        self.apply(&mut teachers);
        teachers
    }

    /// Changes `teachers` where a flag was given.
    pub(crate) fn apply(&self, teachers: &mut Teachers) {
        let lists = [
            (&self.only_players, &mut teachers.players),
            (&self.exclude_players, &mut teachers.exclude_players),
            (&self.only_events, &mut teachers.events),
            (&self.exclude_events, &mut teachers.exclude_events),
        ];
        for (given, list) in lists.into_iter().filter(|(given, _)| !given.is_empty()) {
            list.clone_from(given);
        }
        teachers.years = self.years.or(teachers.years);
        teachers.min_rating = self.min_rating.or(teachers.min_rating);
        teachers.plies = self.plies.or(teachers.plies);
        teachers.winner_only |= self.winner_only;
        teachers.weights.extend(self.source_weights.iter().cloned());
    }
}

fn source_weight(text: &str) -> Result<(String, f32), &'static str> {
    let (source, weight) = text.rsplit_once('=').ok_or("write it as club.pgn=2")?;
    let weight = weight.parse().ok().filter(|weight| (0.0..=f32::MAX).contains(weight));
    Ok((source.to_owned(), weight.ok_or("the weight must be a number from 0 up")?))
}
