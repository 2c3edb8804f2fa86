//! The tracing of a queue to what holds it up, and the log of the delays that buses suffer from it.

use super::Simulation;
use super::causes::{Bottleneck, Event, EventRecord};
use super::street_control::signals::Aspect;
use super::traffic::Vehicle;
use super::utilities::{Cut, Utility};
use crate::base::id::ThingId;
use crate::city::{City, LaneId, RoadId, TICKS_PER_SECOND, VehicleKind};

/// A queue is traced through at most this many full lanes.
const MAX_TRACED_LANES: usize = 12;
/// Buses are looked at once in this many ticks.
const BUS_CHECK_TICKS: u64 = 5 * TICKS_PER_SECOND as u64;
/// A bus counts as delayed only by what a lane takes beyond its free-flow time and this.
const USUAL_DELAY_S: f32 = 35.0;
const MIN_LOGGED_DELAY_S: f32 = 1.0;

/// A bus that is being held up.
struct BusDelay {
    bus: ThingId,
    lane: LaneId,
    delay_s: f32,
}

impl Simulation {
    /// The first vehicle in a lane that has not crossed the stop line, if it is queueing.
    fn head_of_queue(&self, city: &City, lane: LaneId) -> Option<&Vehicle> {
        let stop_line_m = city.network.lanes[lane].length_m;
        let first = self
            .traffic
            .vehicles_in(lane)
            .iter()
            .find(|vehicle| vehicle.front_m <= stop_line_m)?;
        first.is_queueing().then_some(first)
    }

    /// The full lane that the head of a lane's queue is waiting to get into.
    pub fn spillback_source(&self, city: &City, lane: LaneId) -> Option<LaneId> {
        let head = self.head_of_queue(city, lane)?;
        self.traffic
            .is_lane_full(&city.network, head.next_lane, head)
            .then_some(head.next_lane)
    }

    /// What holds up a lane's own queue, leaving aside any spillback from the lane beyond.
    pub fn bottleneck(&self, city: &City, lane_id: LaneId) -> Bottleneck {
        let lane = &city.network.lanes[lane_id];
        let road = city.network.road_of(lane_id);
        let aspect = self
            .signals
            .aspect(&city.network, lane.junction, lane.phase, self.raw_tick);
        if self
            .traffic
            .vehicles_in(lane_id)
            .iter()
            .any(Vehicle::is_at_work)
        {
            Bottleneck::Crew(road)
        } else if aspect == Aspect::Dark {
            Bottleneck::DarkSignal(lane.junction)
        } else if let Some(closed_road) = self.closures.diverted_on_to(road) {
            Bottleneck::Detour {
                along: road,
                round: closed_road,
            }
        } else if self.signals.runs_new_plan(lane.junction, self.raw_tick) {
            Bottleneck::NewTiming(lane.junction)
        } else if aspect == Aspect::Green {
            Bottleneck::Junction(lane.junction)
        } else {
            Bottleneck::RedLight(lane.junction)
        }
    }

    /// The player's intervention behind a bottleneck, if there is one and it is still on record.
    pub fn intervention_behind(&self, city: &City, bottleneck: Bottleneck) -> Option<&EventRecord> {
        let event = match bottleneck {
            Bottleneck::DarkSignal(junction) => {
                let main = self.utilities.mains.main_feeding_signal(city, junction)?;
                let cut_road = self.utilities.cut_upstream_of_road(Utility::Power, main)?;
                Event::Cut(Utility::Power, cut_road)
            }
            Bottleneck::Crew(road) => {
                let cut = self.cut_whose_crew_is_on(city, road)?;
                Event::CrewCalled(cut.utility, cut.road)
            }
            Bottleneck::Detour { round, .. } => Event::Closed(round),
            Bottleneck::NewTiming(junction) => Event::Retimed(junction),
            Bottleneck::RedLight(_) | Bottleneck::Junction(_) => return None,
        };
        self.causes.latest(event)
    }

    /// The first cut whose crew's van is on a road, which need not be the road that was cut.
    fn cut_whose_crew_is_on(&self, city: &City, road: RoadId) -> Option<&Cut> {
        self.utilities.cuts().iter().find(|cut| {
            let van = cut.crew.van().and_then(|id| self.traffic.find(id));
            van.is_some_and(|van| city.network.road_of(van.lane) == road)
        })
    }

    /// A lane, and then the lanes downstream that spill back into it, as far as the first whose
    /// bottleneck the player had a hand in.
    pub fn trace_queue(&self, city: &City, lane: LaneId) -> Vec<LaneId> {
        let mut lanes = vec![lane];
        let mut last = lane;
        while lanes.len() < MAX_TRACED_LANES {
            let is_ordinary = matches!(
                self.bottleneck(city, last),
                Bottleneck::RedLight(_) | Bottleneck::Junction(_)
            );
            if !is_ordinary {
                break;
            }
            match self.spillback_source(city, last) {
                Some(next) if !lanes.contains(&next) => {
                    lanes.push(next);
                    last = next;
                }
                _ => break,
            }
        }
        lanes
    }

    /// Once in [`BUS_CHECK_TICKS`], logs each bus that is being held up, and by what.
    pub(super) fn log_bus_delays(&mut self, city: &City) {
        if !self.raw_tick.is_multiple_of(BUS_CHECK_TICKS) {
            return;
        }
        let delays: Vec<BusDelay> = self
            .traffic
            .vehicles()
            .filter_map(|vehicle| self.bus_delay(city, vehicle))
            .collect();
        for delay in delays {
            self.log_bus_delay(city, delay);
        }
    }

    /// The delay of a vehicle in its lane, if it is a bus that has queued for unusually long.
    fn bus_delay(&self, city: &City, vehicle: &Vehicle) -> Option<BusDelay> {
        if vehicle.body.kind != VehicleKind::Bus || !vehicle.is_queueing() {
            return None;
        }
        let lane = &city.network.lanes[vehicle.lane];
        let in_lane_s = f32::from(vehicle.ticks_in_lane(self.raw_tick)) / TICKS_PER_SECOND as f32;
        let free_flow_s = lane.length_m / lane.speed_limit_mps;
        let delay_s = in_lane_s - free_flow_s - USUAL_DELAY_S;
        (delay_s >= MIN_LOGGED_DELAY_S).then_some(BusDelay {
            bus: vehicle.id,
            lane: vehicle.lane,
            delay_s,
        })
    }

    /// Lengthens the bus's latest delay if that is still going on, and otherwise records a new one
    /// together with the bottleneck at the head of its queue.
    fn log_bus_delay(&mut self, city: &City, delay: BusDelay) {
        let BusDelay { bus, lane, delay_s } = delay;
        let road = city.network.road_of(lane);
        if self.causes.extend_bus_delay(bus, road, delay_s) {
            return;
        }
        let head_lane = self.trace_queue(city, lane).pop().unwrap_or(lane);
        let bottleneck = self.bottleneck(city, head_lane);
        let intervention_record = self
            .intervention_behind(city, bottleneck)
            .map(|record| record.number);
        let queue_record = self.log_event(Event::QueueFormed(bottleneck), intervention_record);
        self.log_event(
            Event::BusDelayed {
                bus,
                road,
                seconds: delay_s as u16,
            },
            Some(queue_record),
        );
    }
}
