//! One of this program's commands, run in a worker, as the page sees it.

use super::page;
use crate::app::platform::reporter::parse_progress_line;
use anyhow::{Result, anyhow};

pub struct CommandRunner {
    worker: page::ExportJob,
    pub fraction_done: f32,
}

impl CommandRunner {
    /// Runs the program with `arguments` on a save.
    pub fn start(arguments: &[String], save: &[u8]) -> Result<Self> {
        Ok(Self {
            worker: page::ExportJob::new(&serde_json::to_string(arguments)?, save),
            fraction_done: 0.0,
        })
    }

    /// Reads what the command has printed. Once it has ended, stops the worker and returns the
    /// notice for the user or the error.
    pub fn poll(&mut self) -> Option<Result<String>> {
        while let Some(line) = self.worker.next_line() {
            if let Some(fraction) = parse_progress_line(&line) {
                self.fraction_done = fraction;
            }
            if let Some(outcome) = parse_final_line(&line) {
                self.worker.stop();
                return Some(outcome);
            }
        }
        None
    }

    pub fn cancel(self) {
        self.worker.stop();
    }
}

/// The notice or the error in a worker's last line. None for any other line.
fn parse_final_line(line: &str) -> Option<Result<String>> {
    match line.split_once(": ")? {
        ("done", file_name) => Some(Ok(format!("Downloaded {file_name}"))),
        ("error", message) => Some(Err(anyhow!("{message}"))),
        _ => None,
    }
}
