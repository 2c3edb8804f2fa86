//! Where every vehicle and person is, as rows of CSV. No field is a user's text, so none is quoted.

use crate::city::TICKS_PER_SECOND;
use crate::world::{Mover, World};
use anyhow::Result;
use std::io::Write;

pub struct Trajectories<'a>(&'a mut dyn Write);

impl<'a> Trajectories<'a> {
    pub fn new(writer: &'a mut dyn Write) -> Result<Self> {
        writeln!(
            writer,
            "time_s,id,kind,east_m,north_m,up_m,heading_deg,speed_mps,length_m,width_m"
        )?;
        Ok(Self(writer))
    }

    /// One row for each, in the order of their ids.
    pub fn record(&mut self, world: &World) -> Result<()> {
        let time_s = world.tick() as f64 / f64::from(TICKS_PER_SECOND);
        for Mover {
            id,
            kind,
            position_m: [east, north, up],
            heading_deg,
            speed_mps: speed,
            size_m: [length, width],
        } in world.movers()
        {
            // Rounded first, so that 359.999 is written as 0.
            let degrees = (heading_deg * 100.0).round() / 100.0 % 360.0;
            writeln!(
                self.0,
                "{time_s:.1},{id},{kind},{east:.3},{north:.3},{up:.3},{degrees:.2},{speed:.3},{length:.2},{width:.2}"
            )?;
        }
        Ok(())
    }
}
