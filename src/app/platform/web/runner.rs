//! A command in a worker, as the page sees it.

use super::page;
use crate::app::platform::reporter;
use anyhow::{Result, anyhow};

pub struct Runner {
    worker: page::ExportJob,
    pub fraction: f32,
}

impl Runner {
    /// Runs the program with `arguments` on a save.
    pub fn start(arguments: &[String], save: &[u8]) -> Result<Self> {
        Ok(Self {
            worker: page::ExportJob::new(&serde_json::to_string(arguments)?, save),
            fraction: 0.0,
        })
    }

    /// What to tell the user, once it has ended.
    pub fn outcome(&mut self) -> Option<Result<String>> {
        loop {
            let line = self.worker.next_line()?;
            self.fraction = reporter::read(&line).unwrap_or(self.fraction);
            let outcome = match line.split_once(": ") {
                Some(("error", complaint)) => Err(anyhow!("{complaint}")),
                Some(("done", name)) => Ok(format!("Downloaded {name}")),
                _ => continue,
            };
            self.worker.stop();
            return Some(outcome);
        }
    }

    pub fn cancel(self) {
        self.worker.stop();
    }
}
