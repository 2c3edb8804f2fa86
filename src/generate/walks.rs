//! The sidewalk graph: a node at every corner, joined along the kerbs and over the crossings.

use super::junctions::corner_beside_arm;
use super::sides::KerbSide;
use crate::city::{
    Arm, CROSSING_FAR_EDGE_M, CROSSING_NEAR_EDGE_M, CrossingId, Junction, KERB_HEIGHT_M, Road,
    RoadClass, SIDEWALK_LEVEL_M, STOP_LINE_SETBACK_M, Streets, WalkNetwork, WalkNodeId,
};
use glam::{Vec2, Vec3};

/// A crossing further than this from its corner gets a node of its own.
const OWN_NODE_BEYOND_M: f32 = 3.5;
/// These scale the appeal of a side street's sidewalks, and of any crossing.
const SIDE_STREET_APPEAL: f32 = 0.55;
const CROSSING_APPEAL: f32 = 0.8;

pub struct Sidewalks {
    pub walks: WalkNetwork,
    /// The corners on the far side of a shore drive from where a street ends on it.
    pub shore_corners: Vec<WalkNodeId>,
}

/// Returns the sidewalks and crossings of shaped streets. `demand_at` says how strongly a place
/// attracts people.
pub fn build_sidewalks(streets: &Streets, demand_at: impl Fn(Vec2) -> f32) -> Sidewalks {
    let appeal_at = |class: RoadClass, point: Vec2| {
        demand_at(point)
            * if class.is_side_street() {
                SIDE_STREET_APPEAL
            } else {
                1.0
            }
    };
    let mut walks = WalkNetwork::default();
    let mut shore_corners = Vec::new();
    // By road, by end, and then by the side of that end's arm.
    let mut road_end_nodes = vec![[[WalkNodeId(0); 2]; 2]; streets.roads.len()];
    // Crossings are numbered in this same order of junctions and arms.
    let mut crossing_ids = (0..).map(CrossingId);
    for junction in &streets.junctions {
        let corners: Vec<WalkNodeId> = (0..junction.arms.len())
            .map(|index| add_corner_node(&mut walks, junction, index))
            .collect();
        for (index, arm) in junction.arms.iter().enumerate() {
            if is_opposite_street_end(junction, index) {
                shore_corners.push(corners[index]);
            }
            let attractiveness = appeal_at(arm.class, junction.position);
            let [right, left] = KerbSide::BOTH.map(|side| {
                let corner = corners[corner_beside_arm(junction, index, side)];
                find_or_add_crossing_node(&mut walks, junction, arm, side, corner, attractiveness)
            });
            if junction.is_signalled() {
                walks.connect(
                    right,
                    left,
                    crossing_ids.next(),
                    attractiveness * CROSSING_APPEAL,
                );
            }
            road_end_nodes[arm.road.index()][arm.end] = [right, left];
        }
    }
    for (road, [at_start, at_end]) in streets.roads.iter().zip(road_end_nodes) {
        let attractiveness = appeal_at(road.class, road.midpoint());
        for side in KerbSide::BOTH {
            // The arm at the far end points backwards, so its sides are swapped.
            let ends = [at_start[side.index()], at_end[side.opposite().index()]];
            add_sidewalk(&mut walks, road, side, ends, attractiveness);
        }
    }
    Sidewalks {
        walks,
        shore_corners,
    }
}

/// Adds a node where the walking lines of an arm and the next meet.
fn add_corner_node(walks: &mut WalkNetwork, junction: &Junction, arm_index: usize) -> WalkNodeId {
    let room_m = |index: usize| junction.arms[index].class.walking_room_m();
    let position = junction.corner_point(arm_index, RoadClass::walking_line_m);
    walks.add_node(
        position.extend(SIDEWALK_LEVEL_M),
        room_m(arm_index).min(room_m(junction.next_arm(arm_index))),
    )
}

/// Whether the corner after an arm lies on the far side of a shore drive from a street's end.
fn is_opposite_street_end(junction: &Junction, arm_index: usize) -> bool {
    let is_shore_drive = |index: usize| {
        let arm = &junction.arms[index];
        arm.class == RoadClass::Shore && arm.direction.y != 0.0
    };
    junction.is_signalled()
        && is_shore_drive(arm_index)
        && is_shore_drive(junction.next_arm(arm_index))
}

/// Returns the node from which people cross an arm on one side. That is the `corner` if it is close
/// to the crossing, and otherwise a new node that is joined to the corner.
fn find_or_add_crossing_node(
    walks: &mut WalkNetwork,
    junction: &Junction,
    arm: &Arm,
    side: KerbSide,
    corner: WalkNodeId,
    attractiveness: f32,
) -> WalkNodeId {
    let along_m = arm.mouth_m + (CROSSING_NEAR_EDGE_M + CROSSING_FAR_EDGE_M) / 2.0;
    let position =
        junction.position + arm.offset_at(along_m, side.sign() * arm.class.walking_line_m());
    let from_corner_m = (position - walks.nodes[corner].position.truncate()).dot(arm.direction);
    if from_corner_m < OWN_NODE_BEYOND_M {
        return corner;
    }
    let node = walks.add_node(
        position.extend(SIDEWALK_LEVEL_M),
        arm.class.walking_room_m(),
    );
    walks.connect(corner, node, None, attractiveness);
    node
}

/// Joins the nodes at both ends of one side of a road. A bridge gets nodes in between, so that the
/// walk follows its deck.
fn add_sidewalk(
    walks: &mut WalkNetwork,
    road: &Road,
    side: KerbSide,
    [start, end]: [WalkNodeId; 2],
    attractiveness: f32,
) {
    let mut previous = start;
    if road.class == RoadClass::Bridge {
        let left_m = side.sign() * road.class.walking_line_m();
        for along_m in road.profile_samples_m(STOP_LINE_SETBACK_M) {
            let position = road.surface_at(along_m, left_m) + Vec3::Z * KERB_HEIGHT_M;
            let node = walks.add_node(position, road.class.walking_room_m());
            walks.connect(previous, node, None, attractiveness);
            previous = node;
        }
    }
    walks.connect(previous, end, None, attractiveness);
}
