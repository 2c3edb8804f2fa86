//! How far a long command has come, on standard error.

use super::disk;
use crate::base::job::{Job, Progress};
use std::io::IsTerminal;

/// Its lines begin with a percentage, which is how the explorer follows an export.
#[derive(Default)]
pub struct ProgressReporter {
    is_silent: bool,
    percent: u32,
}

impl ProgressReporter {
    pub fn silent() -> Self {
        Self {
            is_silent: true,
            percent: 0,
        }
    }

    /// A terminal has one line that is rewritten, and a log has one for each change.
    pub fn say(&self, fraction: f32, doing: &str) {
        let end = if std::io::stderr().is_terminal() && fraction < 1.0 {
            '\r'
        } else {
            '\n'
        };
        if !self.is_silent {
            disk::remark(&format!("{:3.0}% {doing:28}{end}", 100.0 * fraction));
        }
    }

    /// Speaks in steps of 5%.
    pub fn show(&mut self, fraction: f32, doing: &str) {
        let percent = (20.0 * fraction) as u32 * 5;
        if std::mem::replace(&mut self.percent, percent) != percent {
            self.say(fraction, doing);
        }
    }

    /// Does a job that takes the first `share` of the whole.
    pub fn follow<'a, F: Future + Send + 'a>(
        &mut self,
        share: f32,
        doing: &str,
        work: impl FnOnce(Progress) -> F,
    ) -> F::Output {
        let mut job = Job::new(work);
        loop {
            match job.advance() {
                Some(result) => return result,
                None => self.show(share * job.progress().fraction().min(0.99), doing),
            }
        }
    }
}

/// The fraction that a line of a reporter tells of.
pub fn read(line: &str) -> Option<f32> {
    line.split_once('%')?
        .0
        .trim()
        .parse::<u8>()
        .ok()
        .map(|percent| f32::from(percent) / 100.0)
}
