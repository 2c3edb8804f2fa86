//! Where every vehicle and person is, as rows of CSV. No field is a user's text, so none is quoted.

use crate::city::TICKS_PER_SECOND;
use crate::world::{Mover, World};
use anyhow::Result;
use std::io::Write;

const HEADER: &str =
    "time_s,id,kind,east_m,north_m,up_m,heading_deg,speed_mps,length_m,width_m,road_id,lane";

pub struct TrajectoryWriter<'a> {
    writer: &'a mut dyn Write,
}

impl<'a> TrajectoryWriter<'a> {
    /// Starts a table by writing its header.
    pub fn new(writer: &'a mut dyn Write) -> Result<Self> {
        writeln!(writer, "{HEADER}")?;
        Ok(Self { writer })
    }

    /// Writes a row for each vehicle and person at this moment, in the order of their ids.
    pub fn record(&mut self, world: &World) -> Result<()> {
        let time_s = world.tick() as f64 / f64::from(TICKS_PER_SECOND);
        for mover in world.movers() {
            self.write_row(time_s, mover)?;
        }
        Ok(())
    }

    fn write_row(&mut self, time_s: f64, mover: Mover) -> std::io::Result<()> {
        let Mover {
            id,
            kind,
            position_m: [east, north, up],
            heading_deg,
            speed_mps,
            size_m: [length, width],
            road_id,
            lane,
        } = mover;
        let [road_id, lane] =
            [road_id, lane].map(|number| number.map_or(String::new(), |number| number.to_string()));
        // It is rounded first, so that 359.999 is written as 0.
        let heading_deg = (heading_deg * 100.0).round() / 100.0 % 360.0;
        writeln!(
            self.writer,
            "{time_s:.1},{id},{kind},{east:.3},{north:.3},{up:.3},\
             {heading_deg:.2},{speed_mps:.3},{length:.2},{width:.2},{road_id},{lane}"
        )
    }
}
