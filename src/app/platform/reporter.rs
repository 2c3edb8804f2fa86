//! How far a long command has come, on standard error.

use super::disk;
use crate::base::job::{Job, Progress};
use std::io::IsTerminal;

/// A new line is printed for each step of this many percent.
const PERCENT_STEP: u32 = 5;
/// A job is not reported as complete while it is still running.
const MAX_RUNNING_FRACTION: f32 = 0.99;

/// Prints lines that begin with a percentage, which is how the explorer follows an export.
#[derive(Default)]
pub struct ProgressReporter {
    is_silent: bool,
    last_percent: u32,
}

impl ProgressReporter {
    pub fn silent() -> Self {
        Self {
            is_silent: true,
            last_percent: 0,
        }
    }

    /// Prints the fraction that is done, and what is being done. On a terminal, each line
    /// overwrites the one before.
    pub fn print(&self, fraction: f32, activity: &str) {
        if self.is_silent {
            return;
        }
        let is_overwritten = std::io::stderr().is_terminal() && fraction < 1.0;
        let ending = if is_overwritten { '\r' } else { '\n' };
        let percent = 100.0 * fraction;
        disk::write_stderr(&format!("{percent:3.0}% {activity:28}{ending}"));
    }

    /// Prints a line if the fraction has reached another [`PERCENT_STEP`].
    pub fn update(&mut self, fraction: f32, activity: &str) {
        let step_count = (100 / PERCENT_STEP) as f32;
        let percent = (step_count * fraction) as u32 * PERCENT_STEP;
        if percent != self.last_percent {
            self.last_percent = percent;
            self.print(fraction, activity);
        }
    }

    /// Runs a job to its end, and reports its progress as the first `share` of the whole command.
    pub fn run_job<'a, F: Future + Send + 'a>(
        &mut self,
        share: f32,
        activity: &str,
        work: impl FnOnce(Progress) -> F,
    ) -> F::Output {
        let mut job = Job::new(work);
        loop {
            if let Some(result) = job.run_slice() {
                return result;
            }
            let fraction = job.progress().fraction().min(MAX_RUNNING_FRACTION);
            self.update(share * fraction, activity);
        }
    }
}

/// The fraction in a line that a [`ProgressReporter`] has printed. None for any other line.
pub fn parse_progress_line(line: &str) -> Option<f32> {
    let (number, _activity) = line.split_once('%')?;
    let percent: u8 = number.trim().parse().ok()?;
    Some(f32::from(percent) / 100.0)
}
