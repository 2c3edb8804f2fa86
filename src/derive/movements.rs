//! Which lane of a junction leads to which.

use super::traffic::{ArmLane, JunctionSite};
use crate::city::{Control, RoadClass, TurnDirection};
use crate::recipe::TrafficSide;
use std::f32::consts::PI;

/// Sharper turns than this are banned where there is any other way.
const MAX_TURN_RAD: f32 = 2.0;
/// An exit within this angle of dead ahead may count as straight on.
const MAX_STRAIGHT_RAD: f32 = 0.75;
/// Each turn has a bit of a 64-bit mask, and the last bit stands for any turn.
pub const MAX_TURNS: usize = 63;

/// A turn that has no path yet.
#[derive(Clone, Copy)]
pub struct Movement<'a> {
    pub from: ArmLane<'a>,
    pub to: ArmLane<'a>,
    /// The indices of the arms by which it enters and leaves.
    pub arms: [usize; 2],
    pub direction: TurnDirection,
}

/// A way out of the junction, seen from one way in.
struct Exit<'a, 's> {
    arms: [usize; 2],
    /// It is positive to the left.
    angle_rad: f32,
    /// From the kerb inwards.
    lanes: &'s [ArmLane<'a>],
}

impl<'a> Exit<'a, '_> {
    fn left_or_right(&self) -> TurnDirection {
        if self.angle_rad < 0.0 {
            TurnDirection::Right
        } else {
            TurnDirection::Left
        }
    }

    /// Returns the lane at a place counted from the kerb, or the innermost if there are too few.
    fn lane_at(&self, from_kerb: usize) -> ArmLane<'a> {
        self.lanes[from_kerb.min(self.lanes.len() - 1)]
    }

    fn movement(
        &self,
        from: ArmLane<'a>,
        to: ArmLane<'a>,
        direction: TurnDirection,
    ) -> Movement<'a> {
        Movement {
            from,
            to,
            arms: self.arms,
            direction,
        }
    }
}

impl<'a> JunctionSite<'a> {
    /// Returns every movement, with those of each lane together. Every lane that leads out is the
    /// end of one, if any lane can reach it.
    pub fn movements(&self) -> Vec<Movement<'a>> {
        let mut movements: Vec<Movement> = (0..self.lanes.len())
            .flat_map(|arm| self.movements_from_arm(arm))
            .collect();
        for (exit_arm, lanes) in self.lanes.iter().enumerate() {
            for &to in &lanes.outgoing {
                if !movements.iter().any(|movement| movement.to.id == to.id) {
                    movements.extend(self.gentlest_movement_into(exit_arm, to));
                }
            }
        }
        // A crowded junction loses the last of the movements that others can stand in for.
        while movements.len() > MAX_TURNS {
            let spare = movements
                .iter()
                .rposition(|movement| is_spare(movement, &movements));
            movements.remove(spare.unwrap_or(MAX_TURNS));
        }
        movements.sort_by_key(|movement| (movement.arms[0], movement.from.id));
        movements
    }

    /// Returns where each lane that enters by an arm may go. On the shore drive, a lane that has no
    /// turn may move over in a junction instead, or it would circle the island for ever.
    fn movements_from_arm(&self, arm_index: usize) -> Vec<Movement<'a>> {
        let incoming = &self.lanes[arm_index].incoming;
        let exits = self.allowed_exits(arm_index);
        let may_change_lane = self.junction.arms[arm_index].class == RoadClass::Shore
            && (self.junction.is_signalled() || self.lanes.len() > 2);
        let mut movements = Vec::new();
        let Some(straightest) = exits.first() else {
            return movements;
        };
        for (from_kerb, &from) in incoming.iter().enumerate() {
            let mut of_lane = self.movements_from_lane(incoming, from_kerb, &exits);
            let goes_only_straight = of_lane
                .iter()
                .all(|movement| movement.direction == TurnDirection::Straight);
            if may_change_lane && goes_only_straight && straightest.lanes.len() == 2 {
                let moves_left = (from_kerb == 0) == (self.side == TrafficSide::Right);
                let direction = if moves_left {
                    TurnDirection::Left
                } else {
                    TurnDirection::Right
                };
                of_lane.push(straightest.movement(
                    from,
                    straightest.lane_at(usize::from(from_kerb == 0)),
                    direction,
                ));
            }
            movements.append(&mut of_lane);
        }
        movements
    }

    /// The way from one arm to another, unless that has no lanes out or the turn is banned.
    fn exit(&self, arms: [usize; 2]) -> Option<Exit<'a, '_>> {
        let [entry, exit] = arms.map(|index| &self.junction.arms[index]);
        let lanes = &self.lanes[arms[1]].outgoing[..];
        let is_dead_end = self.lanes.len() == 1;
        let angle_rad = if is_dead_end {
            -self.side.kerb_sign() * PI
        } else {
            (-entry.direction).angle_to(exit.direction)
        };
        let is_allowed = (is_dead_end || arms[0] != arms[1])
            && !self
                .junction
                .banned_turns
                .contains(&[entry.road, exit.road]);
        (is_allowed && !lanes.is_empty()).then_some(Exit {
            arms,
            angle_rad,
            lanes,
        })
    }

    /// Returns the ways out for traffic that enters by an arm, the straightest first.
    fn allowed_exits(&self, entry_arm: usize) -> Vec<Exit<'a, '_>> {
        let mut exits: Vec<Exit> = (0..self.lanes.len())
            .filter_map(|exit_arm| self.exit([entry_arm, exit_arm]))
            .collect();
        exits.sort_by(|a, b| a.angle_rad.abs().total_cmp(&b.angle_rad.abs()));
        if self.junction.control != Control::Roundabout {
            let gentle_count = exits
                .iter()
                .filter(|exit| exit.angle_rad.abs() < MAX_TURN_RAD)
                .count();
            // At a fork, such as a street's end on the shore drive, both ways stay open.
            exits.truncate(gentle_count.max(2));
        }
        exits
    }

    /// Returns where one of the `incoming` lanes may go. Lanes keep their place going straight on,
    /// and the outermost lanes turn, into any lane. `exits` has the straightest first.
    fn movements_from_lane(
        &self,
        incoming: &[ArmLane<'a>],
        from_kerb: usize,
        exits: &[Exit<'a, '_>],
    ) -> Vec<Movement<'a>> {
        let from = incoming[from_kerb];
        if self.lanes.len() == 1 {
            let back = &exits[0];
            return back
                .lanes
                .iter()
                .map(|&to| back.movement(from, to, back.left_or_right()))
                .collect();
        }
        let has_straight_exit = exits.len() == 1 || exits[0].angle_rad.abs() < MAX_STRAIGHT_RAD;
        let mut movements = Vec::new();
        for (rank, exit) in exits.iter().enumerate() {
            let is_straight_on = rank == 0 && has_straight_exit;
            let fans_out_from_one_lane = incoming.len() == 1 && exit.lanes.len() > 1;
            let direction = exit.left_or_right();
            let turning_lane = if direction == TurnDirection::kerbside(self.side) {
                0
            } else {
                incoming.len() - 1
            };
            if is_straight_on && !fans_out_from_one_lane {
                movements.push(exit.movement(
                    from,
                    exit.lane_at(from_kerb),
                    TurnDirection::Straight,
                ));
            } else if from_kerb == turning_lane {
                movements.extend(
                    exit.lanes
                        .iter()
                        .map(|&to| exit.movement(from, to, direction)),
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

    /// The way into a lane that nothing else reaches, from the innermost lane of the arm that is
    /// most nearly in line with it.
    fn gentlest_movement_into(&self, exit_arm: usize, to: ArmLane<'a>) -> Option<Movement<'a>> {
        let entries = (0..self.lanes.len()).filter(|&arm| !self.lanes[arm].incoming.is_empty());
        let exit = entries
            .filter_map(|arm| self.exit([arm, exit_arm]))
            .min_by(|a, b| a.angle_rad.abs().total_cmp(&b.angle_rad.abs()))?;
        let &from = self.lanes[exit.arms[0]].incoming.last()?;
        Some(exit.movement(from, to, exit.left_or_right()))
    }
}

/// Whether a movement's lane has another way out, and the lane that it leads to another way in.
pub fn is_spare(movement: &Movement, all: &[Movement]) -> bool {
    let has_several = |is_alike: &dyn Fn(&Movement) -> bool| {
        all.iter().filter(|other| is_alike(other)).count() > 1
    };
    has_several(&|other| other.from.id == movement.from.id)
        && has_several(&|other| other.to.id == movement.to.id)
}
