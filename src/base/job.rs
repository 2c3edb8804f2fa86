//! Long work that advances in slices and reports its progress.
//!
//! The work is an `async` function that awaits [`Progress::yield_at`] between slices, so it reads
//! from top to bottom and needs no thread.

use std::future::{Future, poll_fn};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::task::{Context, Poll, Waker};

/// How far a job, or one part of it, has come.
#[derive(Clone)]
pub struct Progress {
    /// The bits of an `f32`: the fraction of the whole job that is done.
    fraction_bits: Arc<AtomicU32>,
    /// The fractions of the whole job at which this part starts and ends.
    part_start: f32,
    part_end: f32,
}

impl Progress {
    /// Records that `fraction` (0 to 1) of this part is done, and ends the current slice.
    pub async fn yield_at(&self, fraction: f32) {
        let job_fraction = self.to_job_fraction(fraction);
        self.fraction_bits
            .store(job_fraction.to_bits(), Ordering::Relaxed);
        yield_once().await;
    }

    /// The share of this part between two fractions, to hand to a sub-task.
    pub fn subrange(&self, from: f32, to: f32) -> Self {
        Self {
            part_start: self.to_job_fraction(from),
            part_end: self.to_job_fraction(to),
            ..self.clone()
        }
    }

    /// The fraction of the whole job that is done.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.fraction_bits.load(Ordering::Relaxed))
    }

    /// Converts a fraction of this part to a fraction of the whole job.
    fn to_job_fraction(&self, part_fraction: f32) -> f32 {
        self.part_start + (self.part_end - self.part_start) * part_fraction
    }
}

/// Is pending the first time that it is polled, and ready the second.
async fn yield_once() {
    let mut has_yielded = false;
    poll_fn(|_| {
        if has_yielded {
            return Poll::Ready(());
        }
        has_yielded = true;
        Poll::Pending
    })
    .await;
}

/// Resumable work that ends in a `T`.
pub struct Job<'a, T> {
    work: Pin<Box<dyn Future<Output = T> + Send + 'a>>,
    progress: Progress,
}

impl<'a, T> Job<'a, T> {
    /// Wraps the future that `start` returns. Nothing of it runs until the first slice.
    pub fn new<F: Future<Output = T> + Send + 'a>(start: impl FnOnce(Progress) -> F) -> Self {
        let progress = Progress {
            fraction_bits: Arc::default(),
            part_start: 0.0,
            part_end: 1.0,
        };
        Self {
            work: Box::pin(start(progress.clone())),
            progress,
        }
    }

    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// Runs one slice, and returns the result if that was the last. It must not be called again
    /// after that.
    pub fn run_slice(&mut self) -> Option<T> {
        let mut context = Context::from_waker(Waker::noop());
        match self.work.as_mut().poll(&mut context) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }

    /// Runs one slice, and more for as long as `has_time` allows. Returns the result if it ended.
    pub fn run_while(&mut self, has_time: &dyn Fn() -> bool) -> Option<T> {
        loop {
            let result = self.run_slice();
            if result.is_some() || !has_time() {
                return result;
            }
        }
    }

    /// Runs all the remaining slices.
    pub fn run_to_end(mut self) -> T {
        loop {
            if let Some(result) = self.run_slice() {
                return result;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_pauses_at_each_slice_and_scales_its_parts() {
        let mut job = Job::new(|progress| async move {
            progress.yield_at(0.5).await;
            progress.subrange(0.5, 1.0).yield_at(0.5).await;
            7
        });
        assert_eq!((job.run_slice(), job.progress().fraction()), (None, 0.5));
        assert_eq!((job.run_slice(), job.progress().fraction()), (None, 0.75));
        assert_eq!(job.run_slice(), Some(7));
    }
}
