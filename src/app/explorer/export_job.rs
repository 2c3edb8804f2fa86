//! An export from the explorer. It runs as a command on a save of the world, with a graphics
//! context and memory of its own, so that it neither stalls the picture nor takes the explorer down
//! with it.

use crate::app::platform::{Background, CommandRunner};
use crate::export::ExportOrder;
use crate::world::Save;
use anyhow::Result;

pub struct ExportJob {
    order: ExportOrder,
    /// Encodes the save that the command works on.
    encoding: Background<Vec<u8>>,
    /// None until the save is encoded.
    runner: Option<CommandRunner>,
}

/// What has become of the explorer's export since it was last polled.
#[derive(Clone, Copy, PartialEq)]
pub enum ExportActivity {
    NoExport,
    Unchanged,
    /// It has made progress, or has ended.
    Changed,
}

impl ExportJob {
    pub fn start(order: ExportOrder, save: Save) -> Self {
        Self {
            order,
            encoding: Background::start(|progress| save.encode(progress)),
            runner: None,
        }
    }

    /// Whether its command has yet to start. After that it goes on without the explorer's frames.
    pub fn is_preparing(&self) -> bool {
        self.runner.is_none()
    }

    pub fn fraction_done(&self) -> f32 {
        self.runner
            .as_ref()
            .map_or(0.0, |runner| runner.fraction_done)
    }

    /// Moves the export on. Once it has succeeded or failed, returns the notice for the user.
    pub fn poll(&mut self) -> Option<String> {
        self.try_poll()
            .unwrap_or_else(|error| Some(format!("The export failed: {error:#}.")))
    }

    /// Starts the command when the save is encoded, and returns its notice when it has ended.
    fn try_poll(&mut self) -> Result<Option<String>> {
        if let Some(save) = self.encoding.poll() {
            self.runner = Some(CommandRunner::start(&self.order.to_arguments(), &save)?);
        }
        match &mut self.runner {
            Some(runner) => runner.poll().transpose(),
            None => Ok(None),
        }
    }

    pub fn cancel(self) {
        if let Some(runner) = self.runner {
            runner.cancel();
        }
    }
}
