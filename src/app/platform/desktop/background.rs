//! A job on a thread of its own, so that it cannot stall the picture.

use crate::base::job::{Job, Progress};
use std::thread::JoinHandle;

/// A slot for one background job. It is empty by default, and again once the result is taken.
pub struct Background<T>(Option<JobThread<T>>);

struct JobThread<T> {
    handle: JoinHandle<T>,
    progress: Progress,
}

impl<T> JobThread<T> {
    /// Waits for the result. If the job has panicked, so does this thread.
    fn join(self) -> T {
        self.handle
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl<T> Default for Background<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Background<T> {
    pub fn start<F: Future<Output = T> + Send + 'static>(work: impl FnOnce(Progress) -> F) -> Self {
        let job = Job::new(work);
        let progress = job.progress();
        let handle = std::thread::spawn(|| job.run_to_end());
        Self(Some(JobThread { handle, progress }))
    }

    /// Whether there is a job whose result has not been taken.
    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// None unless a job is running.
    pub fn fraction_done(&self) -> Option<f32> {
        self.0.as_ref().map(|thread| thread.progress.fraction())
    }

    /// Takes the result, if the job has ended.
    pub fn poll(&mut self) -> Option<T> {
        let finished = self.0.take_if(|thread| thread.handle.is_finished());
        finished.map(JobThread::join)
    }

    /// Waits for the job, if there is one, and takes its result.
    pub fn wait(&mut self) -> Option<T> {
        self.0.take().map(JobThread::join)
    }
}
