//! A job that gets a slice of each frame, since a page has no threads.

use crate::base::job::{Job, Progress};
use web_time::{Duration, Instant};

/// A job gets this share of the time since it was last polled, within the limits below.
const FRAME_SHARE: f32 = 0.4;
const MIN_SLICE: Duration = Duration::from_millis(6);
const MAX_SLICE: Duration = Duration::from_millis(200);

/// A slot for one background job. It is empty by default, and again once the result is taken.
pub struct Background<T>(Option<SlicedJob<T>>);

struct SlicedJob<T> {
    job: Job<'static, T>,
    last_polled: Instant,
}

impl<T> Default for Background<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Background<T> {
    pub fn start<F: Future<Output = T> + Send + 'static>(work: impl FnOnce(Progress) -> F) -> Self {
        Self(Some(SlicedJob {
            job: Job::new(work),
            last_polled: Instant::now(),
        }))
    }

    /// Whether there is a job whose result has not been taken.
    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// None unless a job is running.
    pub fn fraction_done(&self) -> Option<f32> {
        let sliced = self.0.as_ref()?;
        Some(sliced.job.progress().fraction())
    }

    /// Works on the job for one slice of time, and takes the result if it then has ended.
    pub fn poll(&mut self) -> Option<T> {
        let mut sliced = self.0.take()?;
        let now = Instant::now();
        let slice = (now - sliced.last_polled).mul_f32(FRAME_SHARE);
        let deadline = now + slice.clamp(MIN_SLICE, MAX_SLICE);
        sliced.last_polled = now;
        loop {
            if let Some(result) = sliced.job.run_slice() {
                return Some(result);
            }
            if Instant::now() >= deadline {
                self.0 = Some(sliced);
                return None;
            }
        }
    }

    /// Runs the job to its end, if there is one, and takes its result. This is only for work that
    /// awaits nothing of the browser, which cannot answer meanwhile.
    pub fn wait(&mut self) -> Option<T> {
        self.0.take().map(|sliced| sliced.job.run_to_end())
    }
}
