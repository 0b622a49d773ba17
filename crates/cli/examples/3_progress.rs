//! Watches a training, cancels it halfway, and resumes it from its checkpoint.

use kifuforge::{Context, Dataset, ErrorKind, Event, GameName, Trainer};

fn main() -> kifuforge::Result<()> {
    let games = Dataset::demo(GameName::Othello)?;
    // With an output, a training keeps a checkpoint beside it.
    let trainer = Trainer::default().output("resumed.kfm");

    // Clones of a context share its switch, so any thread can cancel.
    let switch = Context::new();
    let context = switch.clone().on_event(move |event| {
        if let Event::Progress(progress) = event {
            println!("{} {}/{} {}", progress.task, progress.done, progress.total, progress.status);
            if 2 * progress.done > progress.total {
                switch.cancel();
            }
        }
    });
    match trainer.clone().context(context).train(&games) {
        Err(error) if error.kind() == ErrorKind::Cancelled => println!("{error}"),
        outcome => println!("{}", outcome?),
    }

    println!("{}", trainer.train(&games)?);
    Ok(())
}
