//! A job that gets a slice of each frame, since a page has no threads.

use crate::base::job::{Job, Progress};
use web_time::{Duration, Instant};

/// It gets this share of the time since it was last looked at, within these bounds.
const FRAME_SHARE: f32 = 0.4;
const SLICE: [Duration; 2] = [Duration::from_millis(6), Duration::from_millis(200)];

pub struct Background<T>(Option<(Job<'static, T>, Instant)>);

impl<T> Default for Background<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Background<T> {
    pub fn start<F: Future<Output = T> + Send + 'static>(work: impl FnOnce(Progress) -> F) -> Self {
        Self(Some((Job::new(work), Instant::now())))
    }

    /// None unless it is under way.
    pub fn fraction(&self) -> Option<f32> {
        self.0.as_ref().map(|(job, _)| job.progress().fraction())
    }

    /// Works for a while. Gives the result, once, if it is ready.
    pub fn collect(&mut self) -> Option<T> {
        let (mut job, last) = self.0.take()?;
        let start = Instant::now();
        let deadline = start
            + (start - last)
                .mul_f32(FRAME_SHARE)
                .clamp(SLICE[0], SLICE[1]);
        loop {
            match job.advance() {
                None if Instant::now() < deadline => {}
                None => break self.0 = Some((job, start)),
                result => return result,
            }
        }
        None
    }

    /// Only for work that awaits nothing of the browser, which cannot answer meanwhile.
    pub fn wait(&mut self) -> Option<T> {
        self.0.take().map(|(job, _)| job.finish())
    }
}
