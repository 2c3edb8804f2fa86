//! A junction: its control, the arms that meet there, and the kerbs between them.

use super::{KerbSide, Road, RoadClass, RoadId, RoadWidths, STOP_LINE_SETBACK_M};
use crate::base::id::typed_index;
use crate::base::polygon::{Polygon, Rect};
use crate::base::region::Region;
use glam::{IVec2, Vec2};
use serde::Serialize;

typed_index!(JunctionId => Junction);

/// The width of a roundabout's circling lane, with room for a bus to cut the curve.
pub const CIRCLING_WIDTH_M: f32 = 7.6;

/// What decides who goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    /// A road only continues, or ends.
    None,
    Signals,
    /// The minor arms give way to the main road.
    GiveWay,
    /// Everyone stops, and goes in turn.
    Stop,
    Roundabout,
}

impl Control {
    /// Its name in scripts and exports.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Signals => "signals",
            Self::GiveWay => "give_way",
            Self::Stop => "stop",
            Self::Roundabout => "roundabout",
        }
    }
}

/// Nodes that lie too near for a vehicle to stand between them are one junction, a *cluster*, whose
/// arms start from different points.
#[derive(Clone, Debug, Serialize)]
pub struct Junction {
    pub position: Vec2,
    /// The height of its asphalt above the sea. It is level as far as its arms' reaches.
    pub level_m: f32,
    pub control: Control,
    /// Nobody may turn from the first road of a pair into the second.
    pub banned_turns: Vec<[RoadId; 2]>,
    /// The avenue's and the street's number, if it is where two of them cross.
    pub grid_cell: Option<IVec2>,

    // The rest is derived.
    /// In anticlockwise order.
    pub arms: Vec<Arm>,
    /// `corners[i]` lies between `arms[i]` and the next arm.
    pub corners: Vec<Corner>,
    /// The radius of its kerb, if it is a roundabout or the turning circle of a dead end.
    pub circle_radius_m: Option<f32>,
}

/// One end of a road, seen from its junction.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Arm {
    pub road: RoadId,
    /// Which end of the road this is: 0 or 1.
    pub end: usize,
    pub class: RoadClass,
    pub widths: RoadWidths,
    /// The end of the road's line.
    pub origin: Vec2,
    /// The unit vector away from the junction.
    pub direction: Vec2,
    /// The distance from the origin to the mouth, where the arm leaves the junction's asphalt.
    pub mouth_m: f32,
    /// The distance to which it is straight and level: past its stop line and both its corners.
    pub reach_m: f32,
}

/// A street corner. Each of its lines runs from the corner's own arm to the next.
#[derive(Clone, Debug, Serialize)]
pub struct Corner {
    pub kerb: Vec<Vec2>,
    pub walking_line: Vec<Vec2>,
    pub building_line: Vec<Vec2>,
}

impl Arm {
    /// The arm at one end of a road, which points along its first segment and has no mouth yet.
    pub fn unshaped(id: RoadId, road: &Road, end: usize) -> Self {
        let direction = match end {
            0 => road.course.direction_at(0.0),
            _ => -road.course.direction_at(road.course.length_m()),
        };
        Self {
            road: id,
            end,
            class: road.class,
            widths: road.widths(),
            origin: road.course.end_point(end),
            direction,
            mouth_m: 0.0,
            reach_m: 0.0,
        }
    }

    /// The point so far out along this arm, and so far to the left of its centre line.
    pub fn point_at(&self, along_m: f32, left_m: f32) -> Vec2 {
        self.origin + (self.direction * along_m + self.direction.perp() * left_m)
    }

    /// How far out along this arm a point lies.
    pub fn along_m(&self, point: Vec2) -> f32 {
        self.direction.dot(point - self.origin)
    }
}

impl Junction {
    /// A junction with no control, which no road reaches yet.
    pub fn new(position: Vec2, level_m: f32) -> Self {
        Self {
            position,
            level_m,
            control: Control::None,
            banned_turns: Vec::new(),
            grid_cell: None,
            arms: Vec::new(),
            corners: Vec::new(),
            circle_radius_m: None,
        }
    }

    /// The asphalt that is the junction's own, and no road's.
    pub fn asphalt(&self) -> Region {
        /// The two overlap by this, so that rounding opens no crack between them.
        const OVERLAP_M: f32 = 0.002;
        let own_asphalt = |arm: &Arm| {
            let half_width_m = arm.widths.half_width_m + OVERLAP_M;
            let [near_m, far_m] = [arm.mouth_m + OVERLAP_M, arm.reach_m + 1.0];
            let corners = [(near_m, -1.0), (far_m, -1.0), (far_m, 1.0), (near_m, 1.0)];
            Polygon {
                vertices: corners
                    .map(|(along_m, side)| arm.point_at(along_m, side * half_width_m))
                    .into(),
            }
        };
        let roads: Vec<Polygon> = self.arms.iter().map(own_asphalt).collect();
        Region::from(&self.outline(0.0)).minus(&Region::union_of(&roads))
    }

    /// The outline of the asphalt, out to `margin_m` beyond each arm's stop line.
    pub fn outline(&self, margin_m: f32) -> Polygon {
        let mut vertices = Vec::new();
        for (arm, corner) in self.arms.iter().zip(&self.corners) {
            let along_m = arm.mouth_m + STOP_LINE_SETBACK_M + margin_m;
            vertices.extend(
                [-1.0, 1.0].map(|side| arm.point_at(along_m, side * arm.widths.half_width_m)),
            );
            vertices.extend(&corner.kerb);
        }
        Polygon::welded(vertices)
    }

    /// The outline of what it takes of the ground, with its sidewalks, out to each arm's reach.
    pub fn corridor(&self) -> Polygon {
        let mut vertices = Vec::new();
        for (arm, corner) in self.arms.iter().zip(&self.corners) {
            vertices.extend(
                [-1.0, 1.0]
                    .map(|side| arm.point_at(arm.reach_m, side * arm.widths.building_line_m())),
            );
            vertices.extend(&corner.building_line);
        }
        Polygon::welded(vertices)
    }

    /// The raised island in the middle of a roundabout.
    pub fn island(&self) -> Option<Polygon> {
        const SIDES: u32 = 24;
        let radius_m = self
            .circle_radius_m
            .filter(|_| self.control == Control::Roundabout)?;
        Some(Polygon::regular(
            self.position,
            radius_m - CIRCLING_WIDTH_M,
            SIDES,
            Vec2::X,
        ))
    }

    pub fn bounds(&self) -> Rect {
        self.corridor().bounds()
    }

    /// The control that its arms call for: signals where main roads cross, and otherwise give way.
    pub fn usual_control(&self) -> Control {
        let main_arm_count = self
            .arms
            .iter()
            .filter(|arm| !arm.class.is_side_street())
            .count();
        match self.arms.len() {
            0..=2 => Control::None,
            _ if main_arm_count > 2 => Control::Signals,
            _ => Control::GiveWay,
        }
    }

    /// The index of the next arm anticlockwise.
    pub fn next_arm(&self, index: usize) -> usize {
        (index + 1) % self.arms.len()
    }

    /// The index of the next arm clockwise.
    pub fn previous_arm(&self, index: usize) -> usize {
        (index + self.arms.len() - 1) % self.arms.len()
    }

    /// The index of the arm by which a road meets it. No road has both ends at one junction.
    pub fn arm_index_of(&self, road: RoadId) -> usize {
        let found = self.arms.iter().position(|arm| arm.road == road);
        found.expect("each end of a road is an arm")
    }

    /// The index of the corner on one side of an arm, for someone who leaves by that arm.
    pub fn corner_beside(&self, arm_index: usize, side: KerbSide) -> usize {
        match side {
            KerbSide::Right => self.previous_arm(arm_index),
            KerbSide::Left => arm_index,
        }
    }

    pub fn is_signalled(&self) -> bool {
        self.control == Control::Signals
    }

    /// Whether people cross its arms. A mere bend and a dead end have no crossings.
    pub fn has_crossings(&self) -> bool {
        self.control != Control::None
    }
}
