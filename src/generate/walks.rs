//! The sidewalk graph: a node at every corner, joined along the kerbs and over the crossings.

use crate::city::{
    CROSSING_M, CrossingId, KERB_M, RoadClass, SIDEWALK_LEVEL_M, STOP_LINE_M, Streets, WalkNodeId,
    Walks,
};
use glam::{Vec2, Vec3};

/// A crossing further than this from its corner gets a node of its own.
const OWN_NODE_BEYOND_M: f32 = 3.5;

/// `draw` says how strongly a place draws people. Also returns the corners on the far side of a shore drive
/// from where a street ends on it.
pub fn sidewalks(streets: &Streets, draw: impl Fn(Vec2) -> f32) -> (Walks, Vec<WalkNodeId>) {
    let appeal = |class: RoadClass, point: Vec2| {
        draw(point) * if class.is_side_street() { 0.55 } else { 1.0 }
    };
    let mut walks = Walks::default();
    let mut shore_corners = Vec::new();
    // For each end of each road, the nodes on its arm's right and left.
    let mut road_ends = vec![[[WalkNodeId(0); 2]; 2]; streets.roads.len()];
    // Crossings are numbered in this same order of junctions and arms.
    let mut crossing_ids = (0..).map(CrossingId);
    for junction in &streets.junctions {
        let corner = |index: usize| {
            let room = [index, junction.next_arm(index)]
                .map(|arm| junction.arms[arm].class.walking_room_m());
            walks.add_node(
                junction
                    .meeting_point(index, RoadClass::walking_line_m)
                    .extend(SIDEWALK_LEVEL_M),
                room[0].min(room[1]),
            )
        };
        let corners: Vec<WalkNodeId> = (0..junction.arms.len()).map(corner).collect();
        for (index, arm) in junction.arms.iter().enumerate() {
            let next = junction.arms[junction.next_arm(index)];
            if junction.is_signalled()
                && [arm, &next]
                    .iter()
                    .all(|arm| arm.class == RoadClass::Shore && arm.direction.y != 0.0)
            {
                shore_corners.push(corners[index]);
            }
            let along = arm.mouth_m + (CROSSING_M[0] + CROSSING_M[1]) / 2.0;
            let appeal = appeal(arm.class, junction.position);
            let crossing_end = |(corner, side): (WalkNodeId, f32)| {
                let beside_crossing =
                    junction.position + arm.offset(along, side * arm.class.walking_line_m());
                let from_corner_m =
                    (beside_crossing - walks.nodes[corner].position.truncate()).dot(arm.direction);
                if from_corner_m < OWN_NODE_BEYOND_M {
                    return corner;
                }
                let node = walks.add_node(
                    beside_crossing.extend(SIDEWALK_LEVEL_M),
                    arm.class.walking_room_m(),
                );
                walks.connect(corner, node, None, appeal);
                node
            };
            let [right, left] = [
                (corners[junction.previous_arm(index)], -1.0),
                (corners[index], 1.0),
            ]
            .map(crossing_end);
            if junction.is_signalled() {
                walks.connect(right, left, crossing_ids.next(), appeal * 0.8);
            }
            road_ends[arm.road.index()][arm.end] = [right, left];
        }
    }
    for (road, [start, end]) in streets.roads.iter().zip(road_ends) {
        for (side, sign) in [-1.0, 1.0].into_iter().enumerate() {
            let appeal = appeal(road.class, road.middle());
            let mut last = start[side];
            for along_m in road
                .stations(STOP_LINE_M)
                .into_iter()
                .filter(|_| road.class == RoadClass::Bridge)
            {
                let position =
                    road.surface(along_m, sign * road.class.walking_line_m()) + Vec3::Z * KERB_M;
                let next = walks.add_node(position, road.class.walking_room_m());
                walks.connect(std::mem::replace(&mut last, next), next, None, appeal);
            }
            walks.connect(last, end[1 - side], None, appeal);
        }
    }
    (walks, shore_corners)
}
