//! A job on a thread of its own, so that it cannot stall the picture.

use crate::base::job::{Job, Progress};
use std::thread::JoinHandle;

pub struct Background<T>(Option<(JoinHandle<T>, Progress)>);

impl<T> Default for Background<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Background<T> {
    pub fn start<F: Future<Output = T> + Send + 'static>(work: impl FnOnce(Progress) -> F) -> Self {
        let job = Job::new(work);
        let progress = job.progress();
        Self(Some((std::thread::spawn(|| job.finish()), progress)))
    }

    /// None unless it is under way.
    pub fn fraction(&self) -> Option<f32> {
        self.0.as_ref().map(|(_, progress)| progress.fraction())
    }

    /// The result, once, if it is ready.
    pub fn collect(&mut self) -> Option<T> {
        Self(self.0.take_if(|(thread, _)| thread.is_finished())).wait()
    }

    pub fn wait(&mut self) -> Option<T> {
        self.0.take().map(|(thread, _)| {
            thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}
