//! Watches traffic from outside. It judges by where the bodies are, not by the logic that put them there.

use crate::base::id::ThingId;
use crate::city::Network;
use crate::sim::TICK_S;
use crate::sim::signals::{Aspect, aspect};
use crate::sim::traffic::Vehicle;
use glam::Vec2;
use serde::Serialize;
use std::collections::BTreeMap;

/// No two vehicles whose centres are further apart than this can touch.
const LONGEST_BODY_M: f32 = 6.5;
/// A vehicle that has moved less than this is still in the same stop.
const CREEP_M: f32 = 0.5;

#[derive(Default, Serialize)]
pub struct Audit {
    /// One for each pair of bodies that overlap on each tick.
    pub overlaps: u64,
    pub red_light_runs: u64,
    pub longest_stop_s: f64,
    /// Where and when each vehicle last was more than a creep from where it is.
    #[serde(skip)]
    stops: BTreeMap<ThingId, (Vec2, u64)>,
}

/// A rectangle on the ground.
#[derive(Clone, Copy)]
pub struct Body {
    pub centre: Vec2,
    pub heading: Vec2,
    pub half_size: Vec2,
}

impl Body {
    fn of(vehicle: &Vehicle, network: &Network, lag: f32) -> Self {
        let (centre, heading) = vehicle.pose(network, lag);
        Self { centre: centre.truncate(), heading, half_size: vehicle.size().truncate() / 2.0 }
    }

    fn reach(&self, axis: Vec2) -> f32 {
        self.half_size.dot(Vec2::new(axis.dot(self.heading), axis.perp_dot(self.heading)).abs())
    }

    /// By separating axes.
    pub fn overlaps(&self, other: &Self) -> bool {
        let axes = [self.heading, self.heading.perp(), other.heading, other.heading.perp()];
        axes.into_iter().all(|axis| axis.dot(other.centre - self.centre).abs() < self.reach(axis) + other.reach(axis))
    }
}

impl Audit {
    /// To be called once after every tick; `beat` is what the signals count.
    pub fn watch(&mut self, network: &Network, vehicles: &[Vehicle], beat: u64) {
        let mut bodies: Vec<Body> = vehicles.iter().map(|vehicle| Body::of(vehicle, network, 0.0)).collect();
        for (vehicle, body) in vehicles.iter().zip(&bodies) {
            let lane = &network.lanes[vehicle.lane];
            let line = lane.path.at(lane.length_m).truncate();
            let onwards = lane.path.at(lane.length_m + 1.0).truncate() - line;
            let is_past = |body: &Body| (body.centre + body.heading * body.half_size.x - line).dot(onwards) > 0.0;
            if is_past(body) && !is_past(&Body::of(vehicle, network, 1.0)) {
                self.red_light_runs += u64::from(aspect(network, lane.junction, lane.phase, beat) == Aspect::Red);
            }
            let (spot, since) = self.stops.entry(vehicle.id).or_insert((body.centre, beat));
            if spot.distance(body.centre) > CREEP_M {
                (*spot, *since) = (body.centre, beat);
            }
            self.longest_stop_s = self.longest_stop_s.max((beat - *since) as f64 / f64::from(1.0 / TICK_S));
        }
        bodies.sort_unstable_by(|a, b| a.centre.y.total_cmp(&b.centre.y));
        for (index, body) in bodies.iter().enumerate() {
            let near = bodies[index + 1..].iter().take_while(|other| other.centre.y - body.centre.y < LONGEST_BODY_M);
            self.overlaps += near.filter(|other| body.overlaps(other)).count() as u64;
        }
    }
}
