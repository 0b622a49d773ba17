//! A thread for each of an engine's pipes, so that none of them can block the player.

use std::io::{self, BufReader, Read, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;

use crate::line::Line;

/// Lines that may wait to be read. An engine that writes more out of turn is held up.
const BACKLOG: usize = 256;

/// One of an engine's two outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stream {
    Output,
    Error,
}

/// What the engine wrote, or `None` when that stream has ended.
pub(super) type Received = (Stream, Option<Line>);

/// Takes over the pipes of `child`. Dropping the sender closes its input.
pub(super) fn attach(child: &mut Child) -> io::Result<(Sender<String>, Receiver<Received>)> {
    let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    let (Some(mut input), Some(output), Some(error)) = pipes else {
        return Err(io::Error::other("its standard streams are no pipes"));
    };
    let (commands, unsent) = mpsc::channel::<String>();
    thread::Builder::new()
        .spawn(move || unsent.iter().try_for_each(|text| input.write_all(text.as_bytes())))?;
    let (sender, received) = mpsc::sync_channel(BACKLOG);
    listen(output, Stream::Output, sender.clone())?;
    listen(error, Stream::Error, sender)?;
    Ok((commands, received))
}

fn listen(
    pipe: impl Read + Send + 'static,
    stream: Stream,
    sender: SyncSender<Received>,
) -> io::Result<()> {
    let mut pipe = BufReader::new(pipe);
    let relay = move || {
        while let Ok(Some(line)) = Line::read(&mut pipe) {
            sender.send((stream, Some(line)))?;
        }
        sender.send((stream, None))
    };
    thread::Builder::new().spawn(relay).map(drop)
}
