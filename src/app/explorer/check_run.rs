//! A run of the checks on the explorer's city, whose results come in one by one.

use crate::app::platform::Background;
use crate::checks::{self, Check};
use crate::city::City;
use crate::game::Game;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

#[derive(Default)]
pub struct CheckRun {
    /// The checks that have finished so far.
    pub results: Vec<Check>,
    job: Background<()>,
    receiver: Option<Receiver<Check>>,
}

impl CheckRun {
    /// Starts the checks that need no renderer, in the background.
    pub fn start(city: Arc<City>, game: Option<Game>) -> Self {
        let (sender, receiver) = channel();
        let job = Background::start(|progress| async move {
            // Sending fails once the explorer has moved to another city, which does no harm.
            checks::run_model_checks(&city, game.as_ref(), progress, |check| {
                _ = sender.send(check)
            })
            .await
        });
        Self {
            results: Vec::new(),
            job,
            receiver: Some(receiver),
        }
    }

    /// None unless the checks are under way.
    pub fn fraction_done(&self) -> Option<f32> {
        self.job.fraction_done()
    }

    /// Takes in the results that have arrived. Returns true once, after the last of them.
    pub fn poll(&mut self) -> bool {
        let has_just_finished = self.job.poll().is_some();
        if let Some(receiver) = &self.receiver {
            self.results.extend(receiver.try_iter());
        }
        has_just_finished
    }
}
