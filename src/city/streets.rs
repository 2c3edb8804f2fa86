//! Roads and junctions: the geometry that asphalt, paint, kerbs, lanes and sidewalks all follow.

use crate::base::id::typed_index;
use crate::base::polygon::{Polygon, Rect};
use crate::recipe::Parameters;
use glam::{IVec2, Vec2};
use serde::Serialize;

typed_index!(RoadId => Road);
typed_index!(JunctionId => Junction);

pub const LANE_WIDTH_M: f32 = 3.2;
pub const PARKING_WIDTH_M: f32 = 2.3;
const GUTTER_WIDTH_M: f32 = 0.4;
/// The near and far edge of a crossing, beyond the mouth.
pub const CROSSING_M: [f32; 2] = [0.8, 4.2];
/// Where lanes end, beyond the mouth.
pub const STOP_LINE_M: f32 = 5.3;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Streets {
    pub junctions: Vec<Junction>,
    pub roads: Vec<Road>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum RoadClass {
    /// One-way, so that it can carry a green wave.
    Avenue,
    Street,
    /// A wide cross street.
    Boulevard,
    Diagonal,
    /// The drive around the island, on which the streets end.
    Shore,
}

/// A straight road. Traffic keeps right; on a one-way road it runs from `ends[0]` to `ends[1]`.
#[derive(Clone, Debug, Serialize)]
pub struct Road {
    pub class: RoadClass,
    pub ends: [JunctionId; 2],
    pub start: Vec2,
    pub direction: Vec2,
    pub length_m: f32,
    /// From each end's junction centre to the mouth.
    pub mouths_m: [f32; 2],
}

#[derive(Clone, Debug, Serialize)]
pub struct Junction {
    pub position: Vec2,
    /// The avenue's and the street's number, where the two cross.
    pub cell: Option<IVec2>,
    /// Anticlockwise.
    pub arms: Vec<Arm>,
    /// `corners[i]` lies between `arms[i]` and the next arm.
    pub corners: Vec<Corner>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Arm {
    pub road: RoadId,
    /// Which end of the road this is: 0 or 1.
    pub end: usize,
    pub class: RoadClass,
    /// Away from the junction.
    pub direction: Vec2,
    pub mouth_m: f32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Corner {
    /// Where the two kerbs would meet if the corner were not rounded.
    pub apex: Vec2,
    /// The kerb, from the corner's own arm to the next.
    pub kerb: Vec<Vec2>,
}

impl RoadClass {
    /// The number of lanes along and against the road's direction.
    pub fn lanes(self) -> [usize; 2] {
        match self {
            Self::Avenue => [3, 0],
            Self::Street => [1, 1],
            Self::Boulevard | Self::Diagonal | Self::Shore => [2, 2],
        }
    }

    pub fn has_parking(self) -> bool {
        matches!(self, Self::Avenue | Self::Street)
    }

    /// Half the width of the moving lanes.
    pub fn half_carriageway_m(self) -> f32 {
        self.lanes().iter().sum::<usize>() as f32 * LANE_WIDTH_M / 2.0
    }

    /// From the centre line to the kerb.
    pub fn half_width_m(self) -> f32 {
        self.half_carriageway_m() + if self.has_parking() { PARKING_WIDTH_M } else { GUTTER_WIDTH_M }
    }

    pub fn sidewalk_m(self) -> f32 {
        match self {
            Self::Avenue => 5.6,
            Self::Street => 4.0,
            Self::Boulevard | Self::Diagonal | Self::Shore => 5.0,
        }
    }

    /// From the centre line to the building line.
    pub fn building_line_m(self) -> f32 {
        self.half_width_m() + self.sidewalk_m()
    }

    /// From the centre line to the middle of the part of the sidewalk that is free of furniture.
    pub fn walking_line_m(self) -> f32 {
        self.building_line_m() - self.walking_room_m() - 0.45
    }

    /// How far a person's centre may stray to either side of the walking line.
    pub fn walking_room_m(self) -> f32 {
        (self.sidewalk_m() - 2.0) / 2.0
    }

    pub fn speed_limit_mps(self, parameters: &Parameters) -> f32 {
        let kmh = match self {
            Self::Avenue | Self::Shore => parameters.avenue_speed_kmh,
            Self::Street | Self::Boulevard => parameters.street_speed_kmh,
            Self::Diagonal => parameters.diagonal_speed_kmh,
        };
        kmh / 3.6
    }
}

impl Road {
    pub fn point(&self, along_m: f32, left_m: f32) -> Vec2 {
        self.start + self.direction * along_m + self.direction.perp() * left_m
    }

    pub fn middle(&self) -> Vec2 {
        self.point(self.length_m / 2.0, 0.0)
    }

    /// The stretch that begins `margin_m` beyond each mouth, as distances along the road.
    pub fn span(&self, margin_m: f32) -> [f32; 2] {
        [self.mouths_m[0] + margin_m, self.length_m - self.mouths_m[1] - margin_m]
    }

    /// The asphalt from mouth to mouth.
    pub fn outline(&self) -> Polygon {
        let ([from, to], half) = (self.span(0.0), self.class.half_width_m());
        Polygon(vec![self.point(from, -half), self.point(to, -half), self.point(to, half), self.point(from, half)])
    }

    pub fn bounds(&self) -> Rect {
        Polygon(vec![self.start, self.point(self.length_m, 0.0)]).bounds().grown(self.class.half_width_m())
    }
}

impl Arm {
    /// The offset from the junction's centre of a point on this arm.
    pub fn offset(&self, along_m: f32, left_m: f32) -> Vec2 {
        self.direction * along_m + self.direction.perp() * left_m
    }
}

impl Junction {
    pub fn next_arm(&self, index: usize) -> usize {
        (index + 1) % self.arms.len()
    }

    pub fn previous_arm(&self, index: usize) -> usize {
        (index + self.arms.len() - 1) % self.arms.len()
    }

    /// A mere bend in a road has neither signals nor crossings.
    pub fn is_signalled(&self) -> bool {
        self.arms.len() > 2
    }

    /// Where lines that run beside arm `index` and the next arm, each at its class's `offset`
    /// from the centre line, meet.
    pub fn meeting_point(&self, index: usize, offset: fn(RoadClass) -> f32) -> Vec2 {
        let (a, b) = (self.arms[index], self.arms[self.next_arm(index)]);
        let (on_a, on_b) = (a.offset(0.0, offset(a.class)), b.offset(0.0, -offset(b.class)));
        let sine = a.direction.perp_dot(b.direction);
        if sine.abs() < 0.05 {
            return self.position + (on_a + on_b) / 2.0;
        }
        self.position + on_a + a.direction * ((on_b - on_a).perp_dot(b.direction) / sine)
    }
}
