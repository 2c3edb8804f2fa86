//! A command in a worker, seen from the page and from the worker.

use super::{disk, page};
use crate::app::arguments::Arguments;
use crate::app::reporter;
use anyhow::{Result, anyhow};
use clap::Parser;
use std::io::{self, BufWriter, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// The name of a download that holds several files.
const BUNDLE: &str = "isolario-export.zip";

pub struct Runner {
    worker: page::ExportJob,
    pub fraction: f32,
}

/// The download that a worker is putting together, outside the program's own memory.
struct Download;

impl Runner {
    /// Runs the program with `words` on a save.
    pub fn start(words: &str, save: &[u8]) -> Result<Self> {
        Ok(Self {
            worker: page::ExportJob::new(words, save),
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

impl Write for Download {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        page::append(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// In the worker. One file is delivered as it is, and several as a zip.
pub fn perform(words: &str) -> Result<()> {
    let words = ["isolario"]
        .into_iter()
        .chain(words.split(' '))
        .chain(["--load", "the world"]);
    crate::app::perform(Arguments::try_parse_from(words)?)?;
    let files = disk::WRITTEN.take();
    if let [(path, bytes)] = &files[..] {
        page::append(bytes);
        page::deliver(&path.to_string_lossy());
        return Ok(());
    }
    let mut zip = ZipWriter::new_stream(BufWriter::new(Download));
    for (path, bytes) in files {
        zip.start_file_from_path(path, SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    zip.finish()?.flush()?;
    page::deliver(BUNDLE);
    Ok(())
}
