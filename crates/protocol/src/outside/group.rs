//! Ties an engine, and every process that it starts, to the life of this process.

use std::io;
use std::process::{Child, Command};

/// Kills its members when it is dropped, or when this process ends in any way.
///
/// On Unix it is a process group, led by a shell that waits for the end of a pipe and then kills
/// the group. Unlike a signal handler, that works after `kill -9` too. A group of its own also
/// keeps the terminal's Ctrl-C from the engine, which would look like a crash.
#[cfg(unix)]
pub(super) struct ProcessGroup(Child);

#[cfg(unix)]
impl ProcessGroup {
    /// Starts `command` as the first member of a new group.
    pub(super) fn spawn(command: &mut Command) -> io::Result<(ProcessGroup, Child)> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        const WATCH: &str = "trap '' HUP INT TERM TSTP TTIN TTOU; read -r line; kill -s KILL 0";
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", WATCH]).process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let no_shell = |cause| io::Error::other(format!("/bin/sh must watch over it: {cause}"));
        let group = ProcessGroup(shell.spawn().map_err(no_shell)?);
        let child = command.process_group(group.0.id().cast_signed()).spawn()?;
        Ok((group, child))
    }
}

#[cfg(unix)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.0.wait();
    }
}

/// Kills its members when it is dropped, or when this process ends in any way.
///
/// On Windows it is a job object.
#[cfg(windows)]
pub(super) struct ProcessGroup {
    _job: win32job::Job,
}

#[cfg(windows)]
impl ProcessGroup {
    /// Starts `command` as the first member of a new group.
    pub(super) fn spawn(command: &mut Command) -> io::Result<(ProcessGroup, Child)> {
        use std::os::windows::io::AsRawHandle;
        use std::os::windows::process::CommandExt;

        // Keeps the console's Ctrl-C from the engine, which would look like a crash.
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        let mut limits = win32job::ExtendedLimitInfo::new();
        limits.limit_kill_on_job_close();
        let job = win32job::Job::create_with_limit_info(&limits).map_err(io::Error::other)?;
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // A child that has ended already cannot join, and is still reported with its last lines.
        let _ = job.assign_process(child.as_raw_handle() as isize);
        Ok((ProcessGroup { _job: job }, child))
    }
}
