//! The way that a bus takes from one lane to another. It changes lane only by turning.

use crate::city::{EntryRule, LaneId, Network, SizeClass, TurnDirection, TurnId};
use crate::sim::street_control::closures::ShutLanes;
use glam::Vec2;
use pathfinding::prelude::astar;

/// No diversion leads further from the goal than the start is, and this.
const MAX_DETOUR_M: f32 = 2500.0;
/// No bus is faster, so the search's estimate is never too high.
const TOP_SPEED_MPS: f32 = 12.5;
/// The timetable reckons on this share of the speed limit, and on this wait at each junction where
/// a bus may have to stop.
const PLANNED_SPEED_SHARE: f32 = 0.7;
const PLANNED_WAIT_S: f32 = 7.0;
const TURNING_S: f32 = 14.0;

pub(super) struct BusPath {
    /// Those after the one that it starts in.
    pub lanes: Vec<LaneId>,
    /// As the timetable reckons it.
    pub duration_s: f32,
}

fn end_of(network: &Network, lane: LaneId) -> Vec2 {
    let lane = &network.lanes[lane];
    lane.path.point_at(lane.length_m).truncate()
}

/// The planned time from one stop line, through a turn, to the next.
fn planned_time_s(network: &Network, turn: TurnId) -> f32 {
    let turn = &network.turns[turn];
    let onward = &network.lanes[turn.to];
    let speed_mps = (PLANNED_SPEED_SHARE * onward.speed_limit_mps).min(TOP_SPEED_MPS);
    let may_wait =
        turn.crossings.is_some() && network.lanes[turn.from].entry != EntryRule::Priority;
    (turn.length_m + onward.length_m) / speed_mps
        + PLANNED_WAIT_S * f32::from(may_wait)
        + TURNING_S * f32::from(turn.direction != TurnDirection::Straight)
}

pub(super) fn is_shut(shut_lanes: &ShutLanes, lane: LaneId) -> bool {
    shut_lanes
        .get(lane.index())
        .is_some_and(|is_shut| is_shut[SizeClass::Long])
}

/// The quickest open way, by A*. It has no lanes if `from` and `to` are the same.
pub(super) fn find_path(
    network: &Network,
    shut_lanes: &ShutLanes,
    from: LaneId,
    to: LaneId,
) -> Option<BusPath> {
    let tenths = |seconds: f32| (10.0 * seconds) as u32;
    let goal = end_of(network, to);
    let to_goal_m = |lane: LaneId| end_of(network, lane).distance(goal);
    let reach_m = to_goal_m(from) + MAX_DETOUR_M;
    let successors = |&lane: &LaneId| {
        // A bus that a closure has caught drives on out of it.
        let is_caught = is_shut(shut_lanes, lane);
        network.lanes[lane].turn_ids().filter_map(move |id| {
            let turn = &network.turns[id];
            let is_usable = turn.admits_long_vehicles
                && (is_caught || !is_shut(shut_lanes, turn.to))
                && to_goal_m(turn.to) < reach_m;
            is_usable.then(|| (turn.to, 1 + tenths(planned_time_s(network, id))))
        })
    };
    let estimate = |&lane: &LaneId| tenths(to_goal_m(lane) / TOP_SPEED_MPS);
    let (lanes, cost) = astar(&from, successors, estimate, |&lane| lane == to)?;
    Some(BusPath {
        lanes: lanes[1..].into(),
        duration_s: cost as f32 / 10.0,
    })
}
