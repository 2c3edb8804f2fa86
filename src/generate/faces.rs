//! The faces of the road graph: the rings of roads around each piece of ground.

use crate::base::polygon::Polygon;
use crate::city::{Arm, JunctionId, RoadClass, RoadId, Streets};
use glam::Vec2;
use std::f32::consts::TAU;

/// A road as it is travelled away from one of its ends, with a face on its left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct HalfEdge {
    pub road: RoadId,
    pub end: usize,
}

impl HalfEdge {
    pub fn junction(self, streets: &Streets) -> JunctionId {
        streets.roads[self.road].ends[self.end]
    }

    /// The half-edge that follows it round its face. A great bridge counts as a dead end.
    fn next(self, streets: &Streets) -> Self {
        let road = &streets.roads[self.road];
        let far_end = if road.class == RoadClass::Bridge {
            self.end
        } else {
            1 - self.end
        };
        let arms = &streets.junctions[road.ends[far_end]].arms;
        let back = arms
            .iter()
            .find(|arm| arm.road == self.road)
            .expect("each end of a road is an arm");
        let clockwise_rad = |arm: &Arm| {
            if arm.road == self.road {
                TAU
            } else {
                arm.direction.angle_to(back.direction).rem_euclid(TAU)
            }
        };
        let next = arms
            .iter()
            .min_by(|a, b| clockwise_rad(a).total_cmp(&clockwise_rad(b)))
            .unwrap_or(back);
        Self {
            road: next.road,
            end: next.end,
        }
    }

    /// The whole ring of its face, from itself on.
    pub fn face(self, streets: &Streets) -> Vec<Self> {
        let next = |edge: &Self| Some(edge.next(streets)).filter(|&next| next != self);
        std::iter::successors(Some(self), next).collect()
    }
}

/// Returns every face, in the order of its first junction and arm.
pub fn all_faces(streets: &Streets) -> Vec<Vec<HalfEdge>> {
    let mut is_visited = vec![[false; 2]; streets.roads.slot_count()];
    let mut faces = Vec::new();
    for arm in streets.junctions.iter().flat_map(|junction| &junction.arms) {
        if !is_visited[arm.road.index()][arm.end] {
            let face = HalfEdge {
                road: arm.road,
                end: arm.end,
            }
            .face(streets);
            for edge in &face {
                is_visited[edge.road.index()][edge.end] = true;
            }
            faces.push(face);
        }
    }
    faces
}

/// The courses of a face's roads as one ring. It runs anticlockwise round a block, and clockwise
/// round the outside of all the streets.
pub fn face_ring(streets: &Streets, face: &[HalfEdge]) -> Polygon {
    let mut vertices = Vec::new();
    for edge in face {
        let road = &streets.roads[edge.road];
        if road.class == RoadClass::Bridge {
            continue;
        }
        let mut points: Vec<Vec2> = road.course.points().collect();
        if edge.end == 1 {
            points.reverse();
        }
        points.pop();
        vertices.extend(points);
    }
    Polygon { vertices }
}
