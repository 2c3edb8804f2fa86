//! Long work that advances in slices and reports its progress.
//!
//! The work is an `async` function that awaits [`Progress::reach`] between slices, so it reads
//! from top to bottom and needs no thread.

use std::future::{Future, poll_fn};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::task::{Context, Poll, Waker};

/// How far a job, or one part of it, has come.
#[derive(Clone)]
pub struct Progress {
    fraction_bits: Arc<AtomicU32>,
    from: f32,
    to: f32,
}

impl Progress {
    /// Ends a slice, with `fraction` (0 to 1) of this part done.
    pub async fn reach(&self, fraction: f32) {
        self.fraction_bits
            .store(self.overall(fraction).to_bits(), Ordering::Relaxed);
        let mut paused = false;
        poll_fn(|_| {
            if std::mem::replace(&mut paused, true) {
                Poll::Ready(())
            } else {
                Poll::Pending
            }
        })
        .await;
    }

    /// The share of the work between two fractions, to hand to a sub-task.
    pub fn part(&self, from: f32, to: f32) -> Self {
        Self {
            from: self.overall(from),
            to: self.overall(to),
            ..self.clone()
        }
    }

    /// The fraction of the whole job that is done.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.fraction_bits.load(Ordering::Relaxed))
    }

    fn overall(&self, fraction: f32) -> f32 {
        self.from + (self.to - self.from) * fraction
    }
}

/// Resumable work that ends in a `T`.
pub struct Job<'a, T> {
    work: Pin<Box<dyn Future<Output = T> + Send + 'a>>,
    progress: Progress,
}

impl<'a, T> Job<'a, T> {
    pub fn new<F: Future<Output = T> + Send + 'a>(start: impl FnOnce(Progress) -> F) -> Self {
        let progress = Progress {
            fraction_bits: Arc::default(),
            from: 0.0,
            to: 1.0,
        };
        Self {
            work: Box::pin(start(progress.clone())),
            progress,
        }
    }

    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// Runs one slice. Must not be called again once it has returned the result.
    pub fn advance(&mut self) -> Option<T> {
        match self
            .work
            .as_mut()
            .poll(&mut Context::from_waker(Waker::noop()))
        {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }

    pub fn finish(mut self) -> T {
        loop {
            if let Some(result) = self.advance() {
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
            progress.reach(0.5).await;
            progress.part(0.5, 1.0).reach(0.5).await;
            7
        });
        assert_eq!((job.advance(), job.progress().fraction()), (None, 0.5));
        assert_eq!((job.advance(), job.progress().fraction()), (None, 0.75));
        assert_eq!(job.advance(), Some(7));
    }
}
