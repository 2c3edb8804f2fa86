//! Where every vehicle and person is, as rows of CSV. No field is a user's text, so none is quoted.

use crate::base::id::ThingId;
use crate::city::TICKS_PER_SECOND;
use crate::sim::TICK_S;
use crate::sim::crowd::Person;
use crate::world::World;
use anyhow::Result;
use glam::{Vec2, Vec3};
use std::io::Write;

pub struct Trajectories<'a>(&'a mut dyn Write);

struct Row {
    id: ThingId,
    kind: &'static str,
    centre: Vec3,
    heading: Vec2,
    speed: f32,
    size: Vec2,
}

impl<'a> Trajectories<'a> {
    pub fn new(writer: &'a mut dyn Write) -> Result<Self> {
        writeln!(writer, "time_s,id,kind,east_m,north_m,up_m,heading_deg,speed_mps,length_m,width_m")?;
        Ok(Self(writer))
    }

    /// One row for each, in the order of their ids.
    pub fn record(&mut self, world: &World) -> Result<()> {
        let (simulation, compass) = (world.simulation(), world.city().compass());
        let vehicles = simulation.traffic.vehicles().map(|vehicle| {
            let ((centre, heading), size) = (vehicle.pose(&world.city().network, 0.0), vehicle.body.size().truncate());
            Row { id: vehicle.id, kind: vehicle.body.kind.name(), centre, heading, speed: vehicle.speed, size }
        });
        let people = simulation.crowd.people().iter().map(|person| Row {
            id: person.id,
            kind: "person",
            centre: person.position,
            heading: person.facing,
            speed: person.stride.truncate().length() / TICK_S,
            size: Vec2::new(1.2, 2.0) * Person::RADIUS_M,
        });
        let mut rows: Vec<Row> = vehicles.chain(people).collect();
        rows.sort_unstable_by_key(|row| row.id);
        let time_s = world.tick() as f64 / f64::from(TICKS_PER_SECOND);
        for Row { id: ThingId(id), kind, centre, heading, speed, size } in rows {
            let ([east, north], up, [length, width]) =
                (compass.east_north(centre.truncate()).to_array(), centre.z, size.to_array());
            // Rounded first, so that 359.999 is written as 0.
            let degrees = (compass.heading_deg(heading.to_angle()) * 100.0).round() / 100.0 % 360.0;
            writeln!(
                self.0,
                "{time_s:.1},{id},{kind},{east:.3},{north:.3},{up:.3},{degrees:.2},{speed:.3},{length:.2},{width:.2}"
            )?;
        }
        Ok(())
    }
}
