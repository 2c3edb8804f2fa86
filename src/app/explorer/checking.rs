//! The checks of the city on show, which come in one by one.

use crate::app::platform::Background;
use crate::checks::{self, Check};
use crate::city::City;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

#[derive(Default)]
pub struct Checking {
    pub ended: Vec<Check>,
    work: Background<()>,
    results: Option<Receiver<Check>>,
}

impl Checking {
    /// Runs those that need no pixels.
    pub fn start(city: Arc<City>) -> Self {
        let (sender, results) = channel();
        let work = Background::start(|progress| async move {
            // Nobody listens once the explorer has moved to another city.
            checks::of_the_models(&city, progress, |check| _ = sender.send(check)).await
        });
        Self {
            ended: Vec::new(),
            work,
            results: Some(results),
        }
    }

    /// None unless they are under way.
    pub fn fraction(&self) -> Option<f32> {
        self.work.fraction()
    }

    /// Takes in those that have ended. Returns true once, after the last.
    pub fn collect(&mut self) -> bool {
        let is_done = self.work.collect().is_some();
        self.ended
            .extend(self.results.iter().flat_map(Receiver::try_iter));
        is_done
    }
}
