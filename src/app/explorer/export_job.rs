//! An export from the explorer. It runs as a command on a save of the world, with a graphics context and memory of
//! its own, so that it neither stalls the picture nor takes the explorer down with it.

use crate::app::platform::{Background, Runner};
use crate::export::ExportOrder;
use crate::world::Save;
use anyhow::Result;

pub struct ExportJob {
    order: ExportOrder,
    packing: Background<Vec<u8>>,
    runner: Option<Runner>,
}

impl ExportJob {
    pub fn start(order: ExportOrder, save: Save) -> Self {
        Self {
            order,
            packing: Background::start(|progress| save.encode(progress)),
            runner: None,
        }
    }

    /// Whether it goes on without the explorer's frames.
    pub fn is_away(&self) -> bool {
        self.runner.is_some()
    }

    pub fn fraction(&self) -> f32 {
        self.runner.as_ref().map_or(0.0, |runner| runner.fraction)
    }

    /// What to tell the user, once it has ended.
    pub fn outcome(&mut self) -> Option<String> {
        let mut attend = || -> Result<Option<String>> {
            if let Some(save) = self.packing.collect() {
                self.runner = Some(Runner::start(&self.order.arguments(), &save)?);
            }
            self.runner.as_mut().and_then(Runner::outcome).transpose()
        };
        attend().unwrap_or_else(|error| Some(format!("The export failed: {error:#}.")))
    }

    pub fn cancel(self) {
        if let Some(runner) = self.runner {
            runner.cancel();
        }
    }
}
