//! A junction: the arms that meet there, and the kerbs between them.

use super::roads::{RoadClass, RoadId};
use crate::base::id::typed_index;
use crate::base::polygon::Polygon;
use glam::{IVec2, Vec2};
use serde::Serialize;

typed_index!(JunctionId => Junction);

#[derive(Clone, Debug, Serialize)]
pub struct Junction {
    pub position: Vec2,
    /// The avenue's and the street's number, if it is where two of them cross.
    pub grid_cell: Option<IVec2>,
    /// In anticlockwise order.
    pub arms: Vec<Arm>,
    /// `corners[i]` lies between `arms[i]` and the next arm.
    pub corners: Vec<Corner>,
}

/// One end of a road, seen from its junction.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Arm {
    pub road: RoadId,
    /// Which end of the road this is: 0 or 1.
    pub end: usize,
    pub class: RoadClass,
    /// The unit vector away from the junction.
    pub direction: Vec2,
    /// The distance from the junction's centre to the mouth, where the arm leaves its asphalt.
    pub mouth_m: f32,
}

/// A street corner, between two neighbouring arms.
#[derive(Clone, Debug, Serialize)]
pub struct Corner {
    /// Where the two kerbs would meet if the corner were not rounded.
    pub apex: Vec2,
    /// The rounded kerb, from the corner's own arm to the next.
    pub kerb: Vec<Vec2>,
}

impl Arm {
    /// The offset from the junction's centre of the point so far out along this arm, and so far to
    /// the left of its centre line.
    pub fn offset_at(&self, along_m: f32, left_m: f32) -> Vec2 {
        self.direction * along_m + self.direction.perp() * left_m
    }
}

impl Junction {
    /// Triangles that cover the asphalt between the mouths, and the slivers that rounding takes off
    /// each corner.
    pub fn asphalt_triangles(&self) -> Vec<Polygon> {
        const MIN_AREA_M2: f32 = 1e-3;
        let mut triangles = Vec::new();
        for (start, end) in self.unrounded_outline().edges() {
            triangles.push(Polygon {
                vertices: vec![self.position, start, end],
            });
        }
        for corner in &self.corners {
            for segment in corner.kerb.windows(2) {
                triangles.push(Polygon {
                    vertices: vec![corner.apex, segment[0], segment[1]],
                });
            }
        }
        triangles.retain(|triangle| triangle.area() > MIN_AREA_M2);
        triangles
    }

    /// The outline of the asphalt between the mouths, as it would be with sharp corners.
    fn unrounded_outline(&self) -> Polygon {
        let mut vertices = Vec::new();
        for (arm, corner) in self.arms.iter().zip(&self.corners) {
            vertices.extend(self.kerb_points(arm, arm.mouth_m));
            vertices.push(corner.apex);
        }
        Polygon::welded(vertices)
    }

    /// The outline of the asphalt with its rounded corners, out to `margin_m` beyond each mouth.
    /// That must be further than the rounding reaches.
    pub fn outline(&self, margin_m: f32) -> Polygon {
        let mut vertices = Vec::new();
        for (arm, corner) in self.arms.iter().zip(&self.corners) {
            vertices.extend(self.kerb_points(arm, arm.mouth_m + margin_m));
            vertices.extend(&corner.kerb);
        }
        Polygon::welded(vertices)
    }

    /// The points of an arm's right and left kerb at a distance from the junction's centre.
    fn kerb_points(&self, arm: &Arm, along_m: f32) -> [Vec2; 2] {
        let half_width_m = arm.class.half_width_m();
        [-half_width_m, half_width_m].map(|left_m| self.position + arm.offset_at(along_m, left_m))
    }

    /// The index of the next arm anticlockwise.
    pub fn next_arm(&self, index: usize) -> usize {
        (index + 1) % self.arms.len()
    }

    /// The index of the next arm clockwise.
    pub fn previous_arm(&self, index: usize) -> usize {
        (index + self.arms.len() - 1) % self.arms.len()
    }

    /// Whether it has signals and crossings. A mere bend in a road has neither.
    pub fn is_signalled(&self) -> bool {
        self.arms.len() > 2
    }

    /// Where two lines meet in the corner between arm `index` and the next arm. Each runs beside
    /// its arm, at the distance from the centre line that `offset_m` gives for the arm's class.
    pub fn corner_point(&self, index: usize, offset_m: fn(RoadClass) -> f32) -> Vec2 {
        /// Arms whose angle has a smaller sine than this count as parallel.
        const MIN_SINE: f32 = 0.05;
        let arm = self.arms[index];
        let next_arm = self.arms[self.next_arm(index)];
        let on_line = arm.offset_at(0.0, offset_m(arm.class));
        let on_next_line = next_arm.offset_at(0.0, -offset_m(next_arm.class));
        let sine = arm.direction.perp_dot(next_arm.direction);
        if sine.abs() < MIN_SINE {
            return self.position + (on_line + on_next_line) / 2.0;
        }
        let along_m = (on_next_line - on_line).perp_dot(next_arm.direction) / sine;
        self.position + on_line + arm.direction * along_m
    }
}
