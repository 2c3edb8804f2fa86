//! What traffic runs on: lanes, turns, their conflicts, signal plans and crossings.

use super::berths::{Berth, BerthId};
use super::streets::{JunctionId, RoadId};
use crate::base::id::typed_index;
use crate::base::path::Path;
use glam::{Vec2, Vec3};
use serde::Serialize;
use std::ops::Range;

typed_index!(LaneId => Lane);
typed_index!(TurnId => Turn);
typed_index!(CrossingId => Crossing);
typed_index!(StripId => Strip);

/// The rate of traffic, crowd and signals.
pub const TICKS_PER_SECOND: u32 = 10;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Network {
    pub lanes: Vec<Lane>,
    /// Ordered by the lane that they leave.
    pub turns: Vec<Turn>,
    /// By junction.
    pub signals: Vec<Option<SignalPlan>>,
    pub crossings: Vec<Crossing>,
    /// One for each crossing, in their order, and then one for each driveway.
    pub strips: Vec<Strip>,
    pub berths: Vec<Berth>,
    /// By road.
    pub road_lanes: Vec<Range<u32>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Lane {
    pub path: Path,
    pub length_m: f32,
    pub speed_limit_mps: f32,
    /// The junction that it leads to, and the signal phase that serves it there.
    pub junction: JunctionId,
    pub phase: u8,
    pub turns: Range<u32>,
    /// How strongly it draws traffic, relative to other lanes.
    pub appeal: f32,
    /// The lanes to its right and left that run the same way.
    pub beside: [Option<LaneId>; 2],
    /// The oncoming lane, on a street that has one each way.
    pub opposite: Option<LaneId>,
    pub is_side_street: bool,
    /// Whether lorries and buses can reach it and leave it.
    pub takes_long: bool,
    pub berth: Option<BerthId>,
    /// Where the front of a bus stands at its stop.
    pub bus_stop_m: Option<f32>,
}

/// In order of priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Bend {
    Straight,
    Right,
    Left,
}

#[derive(Clone, Debug, Serialize)]
pub struct Turn {
    pub from: LaneId,
    pub to: LaneId,
    pub bend: Bend,
    pub path: Path,
    pub length_m: f32,
    /// The fastest that its tightest curve is taken.
    pub speed_limit_mps: f32,
    /// This turn's own bit in its junction's masks.
    pub bit: u64,
    /// The turns that cannot be used at the same time: by two short vehicles, and if either is long.
    pub conflicts: [u64; 2],
    /// The turns that share its green and go first.
    pub yields_to: u64,
    /// Whether a lorry or a bus keeps off the kerbs and the lanes beside it.
    pub takes_long: bool,
    /// The crossings that it passes over, on its way in and out.
    pub crossings: Option<[Passing; 2]>,
}

/// The cells of a strip that a short and that a long vehicle sweeps.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Passing {
    pub strip: StripId,
    pub cells: [u32; 2],
}

/// Where people walk across the way of vehicles, cut into 32 cells along their own way.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Strip {
    pub middle: Vec2,
    /// The unit vector along which the cells are numbered.
    pub axis: Vec2,
}

/// A fixed-time signal. Each phase is green, then amber, then all red; times are in ticks.
#[derive(Clone, Debug, Serialize)]
pub struct SignalPlan {
    /// When each phase ends; the last is the cycle's length.
    pub phase_ends: Vec<u32>,
    /// A tick at which the first phase turns green.
    pub offset: u32,
    pub amber: u32,
    pub all_red: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Crossing {
    pub junction: JunctionId,
    /// The phase during which people walk.
    pub phase: u8,
    /// The stretch of each kerb that people use, from left to right as seen from the first kerb.
    pub kerbs: [[Vec3; 2]; 2],
}

impl Strip {
    const CELL_M: f32 = 0.6;

    pub fn along(&self, point: Vec2) -> f32 {
        self.axis.dot(point - self.middle)
    }

    /// A bit for each cell that the stretch between two distances touches.
    pub fn cells(one_m: f32, other_m: f32) -> u32 {
        let below = |metres: f32, extra: f32| {
            (1_u64 << (metres / Self::CELL_M + 16.0 + extra).clamp(0.0, 32.0) as u32) - 1
        };
        (below(one_m.max(other_m), 1.0) & !below(one_m.min(other_m), 0.0)) as u32
    }
}

impl CrossingId {
    pub fn strip(self) -> StripId {
        StripId(self.0)
    }
}

impl Lane {
    /// With no turns, no neighbours and nowhere to stop.
    pub fn new(path: Path, speed_limit_mps: f32, junction: JunctionId) -> Self {
        Self {
            length_m: path.length(),
            path,
            speed_limit_mps,
            junction,
            phase: 0,
            turns: 0..0,
            appeal: 1.0,
            beside: [None; 2],
            opposite: None,
            is_side_street: false,
            takes_long: false,
            berth: None,
            bus_stop_m: None,
        }
    }

    /// Seen from above, every lane is straight.
    pub fn direction(&self) -> Vec2 {
        self.path.direction(0.0)
    }

    /// How far along the lane a point lies, and how far to its left.
    pub fn locate(&self, point: Vec2) -> Vec2 {
        let offset = point - self.path.at(0.0).truncate();
        let direction = self.direction();
        Vec2::new(direction.dot(offset), direction.perp_dot(offset))
    }

    pub fn turn_ids(&self) -> impl Iterator<Item = TurnId> + Clone + use<> {
        self.turns.clone().map(TurnId)
    }
}

impl Network {
    pub fn road_of(&self, lane: LaneId) -> RoadId {
        RoadId::new(self.road_lanes.partition_point(|lanes| lanes.end <= lane.0))
    }

    pub fn lanes_of(&self, road: RoadId) -> impl Iterator<Item = LaneId> + Clone + use<> {
        self.road_lanes[road.index()].clone().map(LaneId)
    }

    /// The rightmost of the lanes that run beside one.
    pub fn kerb_lane(&self, lane: LaneId) -> LaneId {
        self.lanes[lane].beside[0].map_or(lane, |right| self.kerb_lane(right))
    }

    /// The point `along_m` from the start of a turn's lane, which may lie in or beyond the turn.
    pub fn route_point(&self, turn: TurnId, along_m: f32) -> Vec3 {
        let turn = &self.turns[turn];
        let lane = &self.lanes[turn.from];
        let past_line = along_m - lane.length_m;
        if past_line <= 0.0 {
            lane.path.at(along_m)
        } else if past_line <= turn.length_m {
            turn.path.at(past_line)
        } else {
            self.lanes[turn.to].path.at(past_line - turn.length_m)
        }
    }

    /// One lane that leads back to its own start with no bend and no signal: the ring road of
    /// traffic theory, unrolled.
    pub fn ring(length_m: f32, speed_limit_mps: f32) -> Self {
        const JOIN_M: f32 = 10.0;
        let line = |from: f32, to: f32| Path::new([Vec3::X * from, Vec3::X * to]);
        let lane = Lane {
            turns: 0..1,
            ..Lane::new(line(0.0, length_m - JOIN_M), speed_limit_mps, JunctionId(0))
        };
        let join = Turn {
            from: LaneId(0),
            to: LaneId(0),
            bend: Bend::Straight,
            path: line(length_m - JOIN_M, length_m),
            length_m: JOIN_M,
            speed_limit_mps,
            bit: 1,
            conflicts: [0; 2],
            takes_long: false,
            yields_to: 0,
            crossings: None,
        };
        Self {
            lanes: vec![lane],
            turns: vec![join],
            signals: vec![None],
            ..Self::default()
        }
    }
}
