//! The turns through one junction: which lane leads to which, and which turns conflict.

use super::swept_path::{self, SweptPath};
use super::turn_paths::{are_within, cornering_speed_mps, widest_clear_curve};
use crate::base::polyline::Polyline;
use crate::city::{
    Arm, BySize, CrossingId, Junction, LaneId, Network, RoadClass, SizeClass, Turn, TurnDirection,
};
use glam::Vec2;

/// Paths closer than this cannot be used at once. It is a van's width and its overhang in a curve.
const CLEARANCE_M: f32 = 3.05;
/// Sharper turns than this are banned where there is any other way.
const MAX_TURN_RAD: f32 = 2.0;
/// An exit within this angle of dead ahead may count as straight on.
const MAX_STRAIGHT_RAD: f32 = 0.75;

/// A way out of the junction, seen from one way in.
struct Exit {
    arm_index: usize,
    /// It is positive to the left.
    angle_rad: f32,
    /// From the kerb inwards.
    lanes: Vec<LaneId>,
}

impl Exit {
    fn left_or_right(&self) -> TurnDirection {
        if self.angle_rad < 0.0 {
            TurnDirection::Right
        } else {
            TurnDirection::Left
        }
    }

    /// Returns the lane at a place counted from the kerb, or the innermost if there are too few.
    fn lane_at(&self, from_kerb: usize) -> LaneId {
        self.lanes[from_kerb.min(self.lanes.len() - 1)]
    }

    /// Returns a movement that leaves the junction by this exit.
    fn movement(&self, from: LaneId, to: LaneId, turn_direction: TurnDirection) -> LaneMovement {
        LaneMovement {
            from,
            to,
            exit_arm_index: self.arm_index,
            turn_direction,
        }
    }
}

/// A turn that has no path yet.
struct LaneMovement {
    from: LaneId,
    to: LaneId,
    exit_arm_index: usize,
    turn_direction: TurnDirection,
}

/// The lanes of one arm, each way from the kerb inwards.
struct ArmLanes {
    outgoing: Vec<LaneId>,
    incoming: Vec<LaneId>,
}

/// Returns the lanes that leave and that enter a junction by an arm.
fn arm_lanes(network: &Network, arm: &Arm) -> ArmLanes {
    let all = &network.road_lanes[arm.road.index()];
    let count_along = arm.class.lane_counts().along;
    let first_against = all.start + count_along as u32;
    let along = (all.start..first_against).map(LaneId).collect();
    let against = (first_against..all.end).map(LaneId).collect();
    let is_road_start = arm.end == 0;
    if is_road_start {
        ArmLanes {
            outgoing: along,
            incoming: against,
        }
    } else {
        ArmLanes {
            outgoing: against,
            incoming: along,
        }
    }
}

/// Returns every turn through a junction, with its path and its conflicts. `first_crossing` is the
/// crossing over the first arm, if the junction has crossings.
pub fn junction_turns(
    junction: &Junction,
    network: &Network,
    first_crossing: Option<CrossingId>,
) -> Vec<Turn> {
    let mut turns = Vec::new();
    let mut swept_half_widths_m = Vec::new();
    let kerb = junction.outline(swept_path::KERB_REACH_M);
    for entry_arm_index in 0..junction.arms.len() {
        for movement in movements_from_arm(junction, network, entry_arm_index) {
            let from_lane = &network.lanes[movement.from];
            let to_lane = &network.lanes[movement.to];
            let path = widest_clear_curve(from_lane, to_lane, &kerb);
            let swept = SweptPath::of_bus(from_lane, &path, to_lane, &kerb);
            let crossings = first_crossing.map(|first| {
                [entry_arm_index, movement.exit_arm_index].map(|arm_index| {
                    let crossing = CrossingId::new(first.index() + arm_index);
                    swept.cells_on_strip(crossing.strip(), &network.strips)
                })
            });
            let bit = 1_u64
                .checked_shl(turns.len() as u32)
                .expect("no junction of the grid has over 64 turns");
            swept_half_widths_m.push(swept.half_width_m);
            turns.push(Turn {
                from: movement.from,
                to: movement.to,
                direction: movement.turn_direction,
                length_m: path.length_m(),
                speed_limit_mps: cornering_speed_mps(&path).min(to_lane.speed_limit_mps),
                mask_bit: bit,
                conflicts: BySize::splat(0),
                admits_long_vehicles: swept.bus_fits,
                yields_to: 0,
                crossings,
                path,
            });
        }
    }
    mark_conflicts(&mut turns, &swept_half_widths_m, network);
    turns
}

/// Returns where each lane that enters by an arm may go. On the shore drive, a lane that has no
/// turn may move over at a signal instead, or it would circle the island for ever.
fn movements_from_arm(
    junction: &Junction,
    network: &Network,
    arm_index: usize,
) -> Vec<LaneMovement> {
    let arm = &junction.arms[arm_index];
    let incoming = arm_lanes(network, arm).incoming;
    let exits = allowed_exits(junction, network, arm_index);
    let may_change_lane = arm.class == RoadClass::Shore && junction.is_signalled();
    let mut movements = Vec::new();
    for (from_kerb, &from) in incoming.iter().enumerate() {
        let mut of_lane = movements_from_lane(&incoming, from_kerb, &exits);
        let goes_only_straight = of_lane
            .iter()
            .all(|movement| movement.turn_direction == TurnDirection::Straight);
        let straightest = &exits[0];
        if may_change_lane && goes_only_straight && straightest.lanes.len() == 2 {
            let turn_direction = if from_kerb == 0 {
                TurnDirection::Left
            } else {
                TurnDirection::Right
            };
            of_lane.push(straightest.movement(
                from,
                straightest.lanes[1 - from_kerb],
                turn_direction,
            ));
        }
        movements.append(&mut of_lane);
    }
    movements
}

/// Returns the ways out for traffic that enters by an arm, the straightest first.
fn allowed_exits(junction: &Junction, network: &Network, entry_arm_index: usize) -> Vec<Exit> {
    let heading = -junction.arms[entry_arm_index].direction;
    let mut exits = Vec::new();
    for (arm_index, arm) in junction.arms.iter().enumerate() {
        let lanes = arm_lanes(network, arm).outgoing;
        if arm_index != entry_arm_index && !lanes.is_empty() {
            let relative = Vec2::new(heading.dot(arm.direction), heading.perp_dot(arm.direction));
            exits.push(Exit {
                arm_index,
                angle_rad: relative.to_angle(),
                lanes,
            });
        }
    }
    exits.sort_by(|a, b| a.angle_rad.abs().total_cmp(&b.angle_rad.abs()));
    let gentle_count = exits
        .iter()
        .filter(|exit| exit.angle_rad.abs() < MAX_TURN_RAD)
        .count();
    // At a fork, such as a street's end on the shore drive, both ways stay open.
    exits.truncate(gentle_count.max(2));
    exits
}

/// Returns where one of the `incoming` lanes may go. Lanes keep their place going straight on, and
/// the outermost lanes turn, into any lane. `exits` has the straightest first.
fn movements_from_lane(incoming: &[LaneId], from_kerb: usize, exits: &[Exit]) -> Vec<LaneMovement> {
    let from = incoming[from_kerb];
    let has_straight_exit = exits.len() == 1 || exits[0].angle_rad.abs() < MAX_STRAIGHT_RAD;
    let mut movements = Vec::new();
    for (rank, exit) in exits.iter().enumerate() {
        let is_straight_on = rank == 0 && has_straight_exit;
        let fans_out_from_one_lane = incoming.len() == 1 && exit.lanes.len() > 1;
        let turn_direction = exit.left_or_right();
        let turning_lane = if turn_direction == TurnDirection::Right {
            0
        } else {
            incoming.len() - 1
        };
        if is_straight_on && !fans_out_from_one_lane {
            movements.push(exit.movement(from, exit.lane_at(from_kerb), TurnDirection::Straight));
        } else if from_kerb == turning_lane {
            movements.extend(
                exit.lanes
                    .iter()
                    .map(|&to| exit.movement(from, to, turn_direction)),
            );
        }
    }
    // Where nothing leads straight on, a lane that is not outermost may turn either way.
    if movements.is_empty() {
        for exit in exits.iter().take(2) {
            movements.push(exit.movement(from, exit.lane_at(from_kerb), exit.left_or_right()));
        }
    }
    movements
}

/// Fills in which turns conflict and which yield. `swept_half_widths_m` is how far a long vehicle
/// reaches from each turn's path.
fn mark_conflicts(turns: &mut [Turn], swept_half_widths_m: &[f32], network: &Network) {
    const PASSING_GAP_M: f32 = 0.1;
    for index in 1..turns.len() {
        let (earlier, rest) = turns.split_at_mut(index);
        let turn = &mut rest[0];
        for (other, other_half_width_m) in earlier.iter_mut().zip(swept_half_widths_m) {
            // Turns from one lane share a queue, which keeps their vehicles apart.
            if other.from != turn.from {
                let long_clearance_m =
                    other_half_width_m + swept_half_widths_m[index] + PASSING_GAP_M;
                mark_pair(other, turn, long_clearance_m, network);
            }
        }
    }
}

/// Marks two turns as conflicting if their paths come too close: for any vehicles, or within
/// `long_clearance_m` for long ones. Of two that share a green, the lower priority yields.
fn mark_pair(a: &mut Turn, b: &mut Turn, long_clearance_m: f32, network: &Network) {
    let conflict_always = do_paths_come_within(&a.path, &b.path, CLEARANCE_M);
    let long_needs_more_room =
        (a.admits_long_vehicles || b.admits_long_vehicles) && long_clearance_m > CLEARANCE_M;
    let conflict_if_long = conflict_always
        || (long_needs_more_room && do_paths_come_within(&a.path, &b.path, long_clearance_m));
    for (sizes, conflict) in [
        (SizeClass::Short, conflict_always),
        (SizeClass::Long, conflict_if_long),
    ] {
        if conflict {
            a.conflicts[sizes] |= b.mask_bit;
            b.conflicts[sizes] |= a.mask_bit;
        }
    }
    let share_green = network.lanes[a.from].phase == network.lanes[b.from].phase;
    if conflict_always && share_green {
        // Bends are ordered by priority, the highest first.
        if b.direction < a.direction {
            a.yields_to |= b.mask_bit;
        } else if a.direction < b.direction {
            b.yields_to |= a.mask_bit;
        }
    }
}

fn do_paths_come_within(a: &Polyline, b: &Polyline, distance_m: f32) -> bool {
    a.segments()
        .any(|of_a| b.segments().any(|of_b| are_within(of_a, of_b, distance_m)))
}
