//! A command in a second process.

use super::disk;
use crate::app::platform::reporter;
use anyhow::{Context, Result, anyhow};
use std::io::{BufRead, BufReader, Seek, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

pub struct Runner {
    process: Child,
    folder: PathBuf,
    lines: Receiver<String>,
    complaint: String,
    pub fraction: f32,
}

impl Runner {
    /// Runs this program with `arguments` on a save, in the first free folder such as `export-0001`.
    pub fn start(arguments: &[String], save: &[u8]) -> Result<Self> {
        // With no name, so that it is gone however the two processes end.
        let mut file = tempfile::tempfile()?;
        file.write_all(save)?;
        file.rewind()?;
        let parent = disk::own_folder()?;
        let mut folders = (1..).map(|number: u32| parent.join(format!("export-{number:04}")));
        let folder = folders
            .find(|folder| !folder.exists())
            .context("no name is free")?;
        std::fs::create_dir(&folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        let mut command = Command::new(std::env::current_exe()?);
        command
            .args(arguments)
            .args(["--load", disk::STANDARD_INPUT])
            .stdin(file);
        let mut process = command
            .current_dir(&folder)
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()?;
        let errors = process.stderr.take().context("it has no standard error")?;
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(errors)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Ok(Self {
            process,
            folder,
            lines,
            complaint: "it was stopped".into(),
            fraction: 0.0,
        })
    }

    /// What to tell the user, once it has ended.
    pub fn outcome(&mut self) -> Option<Result<String>> {
        loop {
            match self.lines.try_recv() {
                Ok(line) => {
                    self.fraction = reporter::read(&line).unwrap_or(self.fraction);
                    if let Some(error) = line.strip_prefix("error: ") {
                        self.complaint = error.into();
                    }
                }
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => break,
            }
        }
        Some(
            if self.process.wait().is_ok_and(|status| status.success()) {
                Ok(format!("Exported to {}", self.folder.display()))
            } else {
                std::fs::remove_dir(&self.folder).ok();
                Err(anyhow!("{}", self.complaint))
            },
        )
    }

    /// Its folder is kept only if something is in it.
    pub fn cancel(mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
        std::fs::remove_dir(&self.folder).ok();
    }
}
