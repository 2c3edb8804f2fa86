//! An export from the explorer. It runs as a second process, with a graphics context and memory of its own, so
//! that it neither stalls the picture nor takes the explorer down with it.

use super::{meter, output};
use anyhow::{Context, Result};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

pub struct Errand {
    process: Child,
    folder: PathBuf,
    lines: Receiver<String>,
    complaint: String,
    pub fraction: f32,
}

impl Errand {
    /// Runs this program with `arguments`, in the first free folder such as `export-0001`.
    pub fn start(arguments: &[&str]) -> Result<Self> {
        let parent = std::path::absolute(output::own_folder())?;
        output::make_folder(&parent)?;
        let folders = (1..).map(|number: u32| parent.join(format!("export-{number:04}")));
        let folder = folders.into_iter().find(|folder| !folder.exists()).context("no name is free")?;
        std::fs::create_dir(&folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        let mut command = Command::new(std::env::current_exe()?);
        let mut process =
            command.args(arguments).current_dir(&folder).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
        let (errors, (sender, lines)) = (process.stderr.take().context("it has no standard error")?, channel());
        std::thread::spawn(move || {
            BufReader::new(errors).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Ok(Self { process, folder, lines, complaint: "it was stopped".into(), fraction: 0.0 })
    }

    /// What to tell the user, once it has ended.
    pub fn outcome(&mut self) -> Option<String> {
        loop {
            match self.lines.try_recv() {
                Ok(line) => {
                    self.fraction = meter::read(&line).unwrap_or(self.fraction);
                    line.strip_prefix("error: ").into_iter().for_each(|error| self.complaint = error.into());
                }
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => break,
            }
        }
        Some(if self.process.wait().is_ok_and(|status| status.success()) {
            format!("Exported to {}", self.folder.display())
        } else {
            std::fs::remove_dir(&self.folder).ok();
            format!("The export failed: {}.", self.complaint)
        })
    }

    /// Its folder is kept only if something is in it.
    pub fn cancel(mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
        std::fs::remove_dir(&self.folder).ok();
    }
}
