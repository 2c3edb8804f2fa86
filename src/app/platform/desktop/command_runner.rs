//! One of this program's commands, run in a second process.

use super::disk;
use crate::app::platform::reporter::parse_progress_line;
use anyhow::{Context, Result, anyhow};
use std::fs::File;
use std::io::{BufRead, BufReader, Seek, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStderr, Command, Stdio};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

pub struct CommandRunner {
    process: Child,
    /// The folder that the command runs and writes in.
    folder: PathBuf,
    stderr_lines: Receiver<String>,
    /// What to report if the process fails.
    error_message: String,
    pub fraction_done: f32,
}

impl CommandRunner {
    /// Runs this program with `arguments` on a save, in a new folder.
    pub fn start(arguments: &[String], save: &[u8]) -> Result<Self> {
        let save_file = unnamed_file_with(save)?;
        let folder = make_numbered_folder()?;
        let mut process = Command::new(std::env::current_exe()?)
            .args(arguments)
            .args(["--load", disk::STANDARD_INPUT])
            .current_dir(&folder)
            .stdin(save_file)
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()?;
        let stderr = process.stderr.take().context("it has no standard error")?;
        Ok(Self {
            process,
            folder,
            stderr_lines: read_lines_in_background(stderr),
            error_message: "it was stopped".into(),
            fraction_done: 0.0,
        })
    }

    /// Reads what the command has printed. Once it has ended, returns the notice for the user or
    /// the error.
    pub fn poll(&mut self) -> Option<Result<String>> {
        loop {
            match self.stderr_lines.try_recv() {
                Ok(line) => self.take_line(&line),
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => return Some(self.wait_for_exit()),
            }
        }
    }

    /// Notes the progress or the error in a line of the command's standard error.
    fn take_line(&mut self, line: &str) {
        if let Some(fraction) = parse_progress_line(line) {
            self.fraction_done = fraction;
        }
        if let Some(message) = line.strip_prefix("error: ") {
            self.error_message = message.into();
        }
    }

    /// Waits for the process, and returns the notice for the user if it has succeeded.
    fn wait_for_exit(&mut self) -> Result<String> {
        if self.process.wait().is_ok_and(|status| status.success()) {
            return Ok(format!("Exported to {}", self.folder.display()));
        }
        self.remove_folder_if_empty();
        Err(anyhow!("{}", self.error_message))
    }

    /// Kills the process. What it has written so far is kept.
    pub fn cancel(mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
        self.remove_folder_if_empty();
    }

    fn remove_folder_if_empty(&self) {
        std::fs::remove_dir(&self.folder).ok();
    }
}

/// A file with these bytes, ready to be read. It has no name, so that it is gone however the two
/// processes end.
fn unnamed_file_with(bytes: &[u8]) -> Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(bytes)?;
    file.rewind()?;
    Ok(file)
}

/// Makes the first free folder such as `export-0001` among the user's exports.
fn make_numbered_folder() -> Result<PathBuf> {
    let parent = disk::make_exports_folder()?;
    let folder = (1..)
        .map(|number: u32| parent.join(format!("export-{number:04}")))
        .find(|folder| !folder.exists())
        .context("no name is free")?;
    std::fs::create_dir(&folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    Ok(folder)
}

/// Sends each line down a channel from another thread. The channel closes when the stream does.
fn read_lines_in_background(stderr: ChildStderr) -> Receiver<String> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        BufReader::new(stderr)
            .lines()
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(line))
    });
    receiver
}
