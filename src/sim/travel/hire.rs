//! The taxi that the player has hailed: it comes, waits, carries them, and waits until they are out.

use super::{Journeys, TravelContext};
use crate::base::id::ThingId;
use crate::city::{City, LaneId, TICKS_PER_SECOND};
use crate::sim::traffic::{Traffic, Vehicle, can_stop_in};
use glam::Vec2;
use serde::Serialize;

/// A taxi stops no further than this from where it is wanted.
const MAX_KERB_DISTANCE_M: f32 = 400.0;
/// The driver gives up after this long on the way to the fare, or on the way with them.
const MAX_COMING_S: u64 = 600;
const MAX_CARRYING_S: u64 = 3600;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Hire {
    pub taxi: ThingId,
    pub pickup: LaneId,
    pub set_down: LaneId,
    pub stage: HireStage,
    /// The raw tick at which the stage began.
    pub since_tick: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum HireStage {
    Coming,
    Waiting,
    Carrying,
    Arrived,
}

/// The lanes in which a taxi would stop for a trip between two points, or why it cannot be made.
pub fn taxi_lanes(
    city: &City,
    traffic: &Traffic,
    ends: [Vec2; 2],
) -> Result<[LaneId; 2], &'static str> {
    let network = &city.network;
    let [pickup, set_down] = ends.map(|point| {
        let lanes = city.lanes_near(point, MAX_KERB_DISTANCE_M).into_iter();
        let by_sidewalk = |&lane: &LaneId| {
            can_stop_in(network, lane)
                && traffic.is_open_to_cars(network, lane)
                && city.streets.roads[network.road_of(lane)]
                    .structures
                    .is_empty()
        };
        lanes.filter(by_sidewalk).min_by_key(|&id| {
            let lane = &network.lanes[id];
            lane.path
                .point_at(lane.length_m / 2.0)
                .truncate()
                .distance(point)
                .to_bits()
        })
    });
    match (pickup, set_down) {
        (None, _) => Err("no taxi can stop near here"),
        (_, None) => Err("no taxi can stop near there"),
        (Some(from), Some(to)) if network.road_of(from) == network.road_of(to) => {
            Err("it is too near for a taxi")
        }
        (Some(from), Some(to)) => Ok([from, to]),
    }
}

impl Journeys {
    /// Calls a taxi for a trip between two points, in place of any that is on its way. One that is
    /// carrying the player only changes its goal.
    pub fn hail_taxi(&mut self, context: &mut TravelContext, ends: [Vec2; 2]) {
        let Ok([pickup, set_down]) = taxi_lanes(context.streets.city, context.traffic, ends) else {
            return;
        };
        if let Some(hire) = self
            .hire
            .as_mut()
            .filter(|hire| hire.stage == HireStage::Carrying)
        {
            hire.set_down = set_down;
            return context
                .traffic
                .redirect_taxi(context.roads, hire.taxi, Some(set_down));
        }
        self.end_hire(context);
        let taxi = context
            .traffic
            .hail_taxi(context.roads, context.crosswalks, pickup);
        let since_tick = context.roads.raw_tick;
        self.hire = taxi.map(|taxi| Hire {
            taxi,
            pickup,
            set_down,
            stage: HireStage::Coming,
            since_tick,
        });
    }

    /// Moves any hire on by one tick.
    pub fn follow_hire(&mut self, context: &mut TravelContext) {
        let Some(hire) = &mut self.hire else {
            return;
        };
        let aboard = context.streets.player.and_then(|player| player.aboard);
        let has_fare = aboard.is_some_and(|aboard| aboard.vehicle == hire.taxi);
        let elapsed_s =
            context.roads.raw_tick.saturating_sub(hire.since_tick) / u64::from(TICKS_PER_SECOND);
        let is_goal_open = context
            .traffic
            .is_open_to_cars(context.roads.network, hire.set_down);
        let taxi = context
            .traffic
            .find(hire.taxi)
            .filter(|taxi| taxi.callout_lane.is_some() && is_goal_open);
        let stage = taxi
            .map(Vehicle::is_at_halt)
            .and_then(|is_at_halt| match hire.stage {
                HireStage::Coming if is_at_halt => Some(HireStage::Waiting),
                HireStage::Coming => (elapsed_s < MAX_COMING_S).then_some(hire.stage),
                HireStage::Waiting if has_fare => Some(HireStage::Carrying),
                HireStage::Waiting => is_at_halt.then_some(hire.stage),
                HireStage::Carrying if is_at_halt => Some(HireStage::Arrived),
                HireStage::Carrying => {
                    (has_fare && elapsed_s < MAX_CARRYING_S).then_some(hire.stage)
                }
                HireStage::Arrived => has_fare.then_some(hire.stage),
            });
        match stage {
            None => self.end_hire(context),
            Some(stage) if stage != hire.stage => {
                hire.stage = stage;
                hire.since_tick = context.roads.raw_tick;
                if stage == HireStage::Carrying {
                    context
                        .traffic
                        .redirect_taxi(context.roads, hire.taxi, Some(hire.set_down));
                }
            }
            Some(_) => {}
        }
    }

    fn end_hire(&mut self, context: &mut TravelContext) {
        if let Some(hire) = self.hire.take() {
            context
                .traffic
                .redirect_taxi(context.roads, hire.taxi, None);
            context.traffic.prune_callout_routes();
        }
    }
}
