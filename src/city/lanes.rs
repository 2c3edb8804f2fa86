//! What traffic runs on: lanes, turns, their conflicts, signal plans and crossings.

use super::streets::JunctionId;
use crate::base::id::typed_index;
use crate::base::path::Path;
use glam::Vec3;
use serde::Serialize;
use std::ops::Range;

typed_index!(LaneId => Lane);
typed_index!(TurnId => Turn);
typed_index!(CrossingId => Crossing);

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
    /// The turns that cannot be used at the same time.
    pub conflicts: u64,
    /// The conflicting turns that share its green and go first.
    pub yields_to: u64,
    /// The crossings that it passes over, on its way in and out.
    pub crossings: Option<[CrossingId; 2]>,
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

impl Lane {
    pub fn turn_ids(&self) -> impl Iterator<Item = TurnId> + Clone + use<> {
        self.turns.clone().map(TurnId)
    }
}

impl Network {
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
            path: line(0.0, length_m - JOIN_M),
            length_m: length_m - JOIN_M,
            speed_limit_mps,
            junction: JunctionId(0),
            phase: 0,
            turns: 0..1,
            appeal: 1.0,
        };
        let join = Turn {
            from: LaneId(0),
            to: LaneId(0),
            bend: Bend::Straight,
            path: line(length_m - JOIN_M, length_m),
            length_m: JOIN_M,
            speed_limit_mps,
            bit: 1,
            conflicts: 0,
            yields_to: 0,
            crossings: None,
        };
        Self { lanes: vec![lane], turns: vec![join], signals: vec![None], ..Self::default() }
    }
}
