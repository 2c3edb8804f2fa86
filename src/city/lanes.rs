//! What traffic runs on: lanes, turns, their conflicts, signal plans and crossings.

use super::berths::{Berth, BerthId};
use super::{BySide, BySize, JunctionId, LaneSide, RoadId, RoadOffset, Span};
use crate::base::id::typed_index;
use crate::base::polyline::Polyline;
use crate::base::slots::Slots;
use crate::recipe::TrafficSide;
use glam::{Vec2, Vec3};
use serde::Serialize;
use std::ops::Range;

typed_index!(LaneId => Lane);
typed_index!(TurnId => Turn);
typed_index!(CrossingId => Crossing);
typed_index!(StripId => Strip);

/// How often traffic, the crowd and the signals are updated.
pub const TICKS_PER_SECOND: u32 = 10;

/// The lane graph, with its signals, crossings and berths.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Network {
    pub side: TrafficSide,
    pub lanes: Slots<Lane>,
    /// Those that leave one lane stand together.
    pub turns: Slots<Turn>,
    /// For each junction, its plan if it has signals.
    pub signals: Vec<Option<SignalPlan>>,
    pub crossings: Slots<Crossing>,
    /// One for each crossing and each driveway.
    pub strips: Slots<Strip>,
    pub berths: Slots<Berth>,
    /// For each road, the range of its lanes' indices.
    pub road_lanes: Vec<Range<u32>>,
}

/// One file of traffic, from stop line to stop line.
#[derive(Clone, Debug, Serialize)]
pub struct Lane {
    pub road: RoadId,
    pub path: Polyline,
    pub length_m: f32,
    pub speed_limit_mps: f32,
    /// The junction that it leads to.
    pub junction: JunctionId,
    /// The signal phase that serves it there.
    pub phase: u8,
    pub entry: EntryRule,
    /// The range of the indices of the turns that leave it.
    pub turns: Range<u32>,
    /// How strongly it draws traffic, relative to other lanes.
    pub attractiveness: f32,
    /// The lane to its right and the lane to its left, if they run the same way.
    pub neighbours: BySide<Option<LaneId>>,
    /// The oncoming lane, on a street that has one each way.
    pub opposite: Option<LaneId>,
    pub is_side_street: bool,
    pub is_bus_lane: bool,
    /// How far towards the kerb the middle of a cycle lane lies, or 0 if none runs beside it.
    pub cycle_lane_m: f32,
    /// Whether lorries and buses can reach it and leave it.
    pub admits_long_vehicles: bool,
    pub berth: Option<BerthId>,
    /// Where the front of a bus stands at its stop.
    pub bus_stop_m: Option<f32>,
}

/// How a lane's drivers get into the junction at its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum EntryRule {
    /// They obey a signal, if there is one at all.
    Signal,
    /// They are on the main road.
    Priority,
    GiveWay,
    Stop,
    Roundabout,
}

/// The part of a turn that circles a roundabout. Distances round the ring grow the way that traffic
/// runs.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct RingRun {
    /// How far along the turn it joins the ring, and how far along it leaves.
    pub span: Span,
    /// How far round the ring it joins.
    pub joins_at_m: f32,
    pub circumference_m: f32,
}

/// A turn lets its rivals go in this many stages.
pub const TURN_STAGES: usize = 4;

/// Which way a turn goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum TurnDirection {
    Straight,
    Right,
    Left,
}

impl TurnDirection {
    /// The way towards the drivers' own kerb, which crosses no oncoming traffic.
    pub fn kerbside(side: TrafficSide) -> Self {
        match side {
            TrafficSide::Right => Self::Right,
            TrafficSide::Left => Self::Left,
        }
    }

    /// Of two turns that are otherwise equal, the one with the higher precedence goes first.
    pub fn precedence(self, side: TrafficSide) -> u8 {
        match self {
            Self::Straight => 2,
            _ => u8::from(self == Self::kerbside(side)),
        }
    }
}

/// A path through a junction from one lane to another, straight on included.
#[derive(Clone, Debug, Serialize)]
pub struct Turn {
    pub from: LaneId,
    pub to: LaneId,
    pub direction: TurnDirection,
    pub path: Polyline,
    pub length_m: f32,
    /// The fastest that its tightest curve is taken.
    pub speed_limit_mps: f32,
    /// This turn's own bit in its junction's masks.
    pub mask_bit: u64,
    /// Masks of the turns that cannot be used at the same time as this one: `short` when both
    /// vehicles are short, and `long` when either is long.
    pub conflicts: BySize<u64>,
    /// For each equal part of its length, a mask of the turns that it may still conflict with once
    /// a vehicle's tail is in that part.
    pub conflicts_ahead: [u64; TURN_STAGES],
    /// A mask of the turns that may go at the same time, and go first.
    pub yields_to: u64,
    /// Whether a lorry or a bus can take it and keep off the kerbs and the lanes beside it.
    pub fits_long_vehicles: bool,
    /// Whether it fits them, and both its lanes admit them.
    pub admits_long_vehicles: bool,
    pub ring: Option<RingRun>,
    /// The crossings that it passes over, on its way in and out.
    pub crossings: Option<[StripSweep; 2]>,
}

/// Where a vehicle drives over a strip.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct StripSweep {
    pub strip: StripId,
    /// Masks of the cells that it sweeps, for each size of vehicle.
    pub cell_masks: BySize<u32>,
}

/// Where people walk across the way of vehicles: a crossing, or a sidewalk over a driveway. It is
/// cut into 32 cells along the way that people walk.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Strip {
    pub centre: Vec2,
    /// The unit vector along which the cells are numbered.
    pub axis: Vec2,
}

/// No signal has more phases than this.
pub const MAX_SIGNAL_PHASES: usize = 3;

/// A fixed-time signal plan. Each phase is green, then amber, then all red.
#[derive(Clone, Debug, Serialize)]
pub struct SignalPlan {
    /// How far into the cycle each phase ends. The last is the cycle's length.
    pub phase_end_ticks: Vec<u32>,
    /// A tick at which the first phase turns green.
    pub offset_ticks: u32,
    pub amber_ticks: u32,
    pub all_red_ticks: u32,
}

/// A pedestrian crossing over one arm of a junction.
#[derive(Clone, Debug, Serialize)]
pub struct Crossing {
    pub junction: JunctionId,
    pub strip: StripId,
    /// The phase during which people walk.
    pub phase: u8,
    /// The stretch of each kerb that people use, from left to right as seen from the first kerb.
    pub kerbs: [[Vec3; 2]; 2],
}

impl Strip {
    const CELL_M: f32 = 0.6;
    const CELL_COUNT: f32 = 32.0;

    /// How far along the strip's axis a point lies from its centre.
    pub fn distance_along_m(&self, point: Vec2) -> f32 {
        self.axis.dot(point - self.centre)
    }

    /// A mask of the cells that a stretch of the strip touches. Its ends, in either order, are
    /// distances from the strip's centre. The end cells take in all that lies beyond them, since a
    /// crossing of a wide road at a sharp corner may be longer than the strip.
    #[inline]
    pub fn cell_mask(one_end_m: f32, other_end_m: f32) -> u32 {
        let cell_at = |along_m: f32| {
            (along_m / Self::CELL_M + Self::CELL_COUNT / 2.0).clamp(0.0, Self::CELL_COUNT - 1.0)
                as u32
        };
        let first_cell = cell_at(one_end_m.min(other_end_m));
        let last_cell = cell_at(one_end_m.max(other_end_m));
        (u32::MAX << first_cell) & (u32::MAX >> (u32::BITS - 1 - last_cell))
    }
}

impl Lane {
    /// A lane with no turns, no neighbours and nowhere to stop.
    pub fn new(path: Polyline, speed_limit_mps: f32, junction: JunctionId) -> Self {
        Self {
            road: RoadId(0),
            length_m: path.length_m(),
            path,
            speed_limit_mps,
            junction,
            phase: 0,
            entry: EntryRule::Signal,
            is_bus_lane: false,
            cycle_lane_m: 0.0,
            turns: 0..0,
            attractiveness: 1.0,
            neighbours: BySide::default(),
            opposite: None,
            is_side_street: false,
            admits_long_vehicles: false,
            berth: None,
            bus_stop_m: None,
        }
    }

    /// The unit vector along it at a distance, seen from above.
    pub fn direction_at(&self, along_m: f32) -> Vec2 {
        self.path.smooth_direction_at(along_m)
    }

    /// How far along the lane a point lies, and how far to its left.
    pub fn offset_of(&self, point: Vec2) -> RoadOffset {
        let along_m = self.path.project(point);
        let offset = point - self.path.point_at(along_m).truncate();
        RoadOffset {
            along_m,
            left_m: offset
                .length()
                .copysign(self.path.direction_at(along_m).perp_dot(offset)),
        }
    }

    /// The turns that leave it.
    pub fn turn_ids(&self) -> impl Iterator<Item = TurnId> + Clone + use<> {
        self.turns.clone().map(TurnId)
    }
}

impl Network {
    /// The road that a lane belongs to.
    pub fn road_of(&self, lane: LaneId) -> RoadId {
        self.lanes[lane].road
    }

    pub fn lanes_of(&self, road: RoadId) -> impl Iterator<Item = LaneId> + Clone + use<> {
        self.road_lanes[road.index()].clone().map(LaneId)
    }

    /// Of the lanes that run the same way as `lane` on its road, the one at the kerb.
    pub fn kerb_lane(&self, lane: LaneId) -> LaneId {
        let nearer = self.lanes[lane].neighbours[LaneSide::kerbside(self.side)];
        nearer.map_or(lane, |nearer| self.kerb_lane(nearer))
    }

    /// How many lanes lie between a lane and its kerb.
    pub fn lanes_from_kerb(&self, lane: LaneId) -> u32 {
        lane.0 - self.kerb_lane(lane).0
    }

    /// The point `along_m` from the start of the lane that leads into a turn. It may lie in that
    /// lane, in the turn or in the lane beyond.
    pub fn point_through_turn(&self, turn: TurnId, along_m: f32) -> Vec3 {
        let turn = &self.turns[turn];
        let lane = &self.lanes[turn.from];
        let past_stop_line_m = along_m - lane.length_m;
        if past_stop_line_m <= 0.0 {
            lane.path.point_at(along_m)
        } else if past_stop_line_m <= turn.length_m {
            turn.path.point_at(past_stop_line_m)
        } else {
            self.lanes[turn.to]
                .path
                .point_at(past_stop_line_m - turn.length_m)
        }
    }

    /// One lane that leads back to its own start with no bend and no signal: the ring road of
    /// traffic theory, unrolled.
    pub fn ring_road(length_m: f32, speed_limit_mps: f32) -> Self {
        const TURN_LENGTH_M: f32 = 10.0;
        let line = |from: f32, to: f32| Polyline::new([Vec3::X * from, Vec3::X * to]);
        let lane = Lane {
            turns: 0..1,
            ..Lane::new(
                line(0.0, length_m - TURN_LENGTH_M),
                speed_limit_mps,
                JunctionId(0),
            )
        };
        let turn_back = Turn {
            from: LaneId(0),
            to: LaneId(0),
            direction: TurnDirection::Straight,
            path: line(length_m - TURN_LENGTH_M, length_m),
            length_m: TURN_LENGTH_M,
            speed_limit_mps,
            mask_bit: 1,
            conflicts: BySize::splat(0),
            conflicts_ahead: [0; TURN_STAGES],
            fits_long_vehicles: false,
            admits_long_vehicles: false,
            ring: None,
            yields_to: 0,
            crossings: None,
        };
        Self {
            lanes: vec![lane].into(),
            turns: vec![turn_back].into(),
            signals: vec![None],
            ..Self::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn whoever_is_beyond_the_end_of_a_strip_holds_its_end_cell() {
        assert_eq!(Strip::cell_mask(-12.0, -11.0), 1);
        assert_eq!(Strip::cell_mask(12.0, 11.0), 1 << 31);
        assert_eq!(Strip::cell_mask(-0.1, 0.7), 0b111 << 15);
    }
}
