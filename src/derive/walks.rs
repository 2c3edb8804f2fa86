//! The sidewalk graph: nodes round every corner, joined along the kerbs and over the crossings.

use super::{CityContext, Stale};
use crate::base::math::pow;
use crate::base::polyline::nearest_on_segment;
use crate::city::{
    Arm, CROSSING_FAR_EDGE_M, CROSSING_NEAR_EDGE_M, City, Corner, CrossingId, Junction,
    KERB_HEIGHT_M, KerbSide, OwnedParts, Road, RoadClass, WalkNetwork, WalkNodeId,
};
use glam::{Vec2, Vec3};

/// A crossing further than this from its corner gets a node of its own.
const OWN_NODE_BEYOND_M: f32 = 3.5;
/// These scale the appeal of a side street's sidewalks, and of any crossing.
const SIDE_STREET_APPEAL: f32 = 0.14;
const CROSSING_APPEAL: f32 = 0.8;
/// People draw more people, so a sidewalk's appeal grows faster than the demand for its place.
const APPEAL_EXPONENT: f32 = 1.6;
/// At this demand a sidewalk is full, and draws no more.
const FULL_DEMAND: f32 = 0.72;
/// A gate this near to a road's walking line gets a node on it.
pub const GATE_REACH_M: f32 = 5.0;

/// Derives the walks of the stale junctions and roads.
pub fn derive_sidewalks(city: &mut City, stale: &Stale) {
    let mut walks = std::mem::take(&mut city.walks);
    let mut ownership = std::mem::take(&mut city.ownership);
    for &id in &stale.junctions {
        let owned = &mut ownership.junctions[id.index()];
        let first_crossing = CrossingId(owned.crossings.start);
        replace_walks(&mut walks, owned, |walks| {
            if let Some(junction) = city.streets.junctions.get(id.index()) {
                let arm_nodes = add_junction_walks(city, junction, first_crossing, walks);
                for (arm, nodes) in junction.arms.iter().zip(arm_nodes) {
                    ownership.sidewalk_ends[arm.road.index()][arm.end] = nodes;
                }
            }
        });
    }
    for &id in &stale.roads {
        let [at_start, at_end] = ownership.sidewalk_ends[id.index()];
        replace_walks(&mut walks, &mut ownership.roads[id.index()], |walks| {
            if let Some(road) = city.streets.roads.get(id.index()) {
                for side in KerbSide::BOTH {
                    // The arm at the far end points backwards, so its sides are swapped.
                    let ends = [at_start[side.index()], at_end[side.opposite().index()]];
                    add_sidewalk(city, road, side, ends, walks);
                }
            }
        });
    }
    city.walks = walks;
    city.ownership = ownership;
}

/// Removes the nodes and the walks that something owns, and gives it those that `add` makes.
fn replace_walks(
    walks: &mut WalkNetwork,
    owned: &mut OwnedParts,
    add: impl FnOnce(&mut WalkNetwork),
) {
    walks.disconnect(owned.walks.clone());
    walks.nodes.remove_range(owned.nodes.clone());
    let first_node = walks.nodes.slot_count() as u32;
    let first_walk = walks.walks.slot_count() as u32;
    add(walks);
    owned.nodes = first_node..walks.nodes.slot_count() as u32;
    owned.walks = first_walk..walks.walks.slot_count() as u32;
}

/// Returns how strongly a sidewalk at a point attracts people.
fn appeal_at(city: &City, class: RoadClass, point: Vec2) -> f32 {
    // In a town of lanes, the lanes are where people go.
    let is_backwater = class.is_side_street() && class != RoadClass::Lane;
    let class_factor = if is_backwater {
        SIDE_STREET_APPEAL
    } else {
        1.0
    };
    let demand = CityContext::of(city).foot_traffic_demand(point);
    pow(demand.min(FULL_DEMAND), APPEAL_EXPONENT) * class_factor
}

/// Moves a point of a corner's walking line back from the kerb, where the kerb's rounding takes
/// most of a narrow sidewalk. Returns it with the room that is left there.
fn clear_of_kerb(corner: &Corner, point: Vec2, room_m: f32) -> (Vec2, f32) {
    /// Half a person, and how far a van's side passes over the kerb in a tight turn.
    const KERB_MARGIN_M: f32 = 0.6;
    const MIN_ROOM_M: f32 = 0.1;
    let nearest_of = |line: &[Vec2]| {
        let on_segments = line
            .windows(2)
            .map(|ends| nearest_on_segment(point, ends[0], ends[1]));
        on_segments.fold(line[0], |best, other| {
            if other.distance(point) < best.distance(point) {
                other
            } else {
                best
            }
        })
    };
    let on_kerb = nearest_of(&corner.kerb);
    let (inwards, from_kerb_m) = (point - on_kerb).normalize_and_length();
    if from_kerb_m >= room_m + KERB_MARGIN_M {
        return (point, room_m);
    }
    let half_way_m = (from_kerb_m + nearest_of(&corner.building_line).distance(point)) / 2.0;
    let moved_m = half_way_m.min(room_m + KERB_MARGIN_M).max(from_kerb_m);
    (
        on_kerb + inwards * moved_m,
        (moved_m - KERB_MARGIN_M).max(MIN_ROOM_M),
    )
}

/// Adds the walks round a junction's corners and over its arms. Returns, for each arm, the nodes at
/// which its right and its left sidewalk end.
fn add_junction_walks(
    city: &City,
    junction: &Junction,
    first_crossing: CrossingId,
    walks: &mut WalkNetwork,
) -> Vec<[WalkNodeId; 2]> {
    let level_m = junction.level_m + KERB_HEIGHT_M;
    // Each corner's first and last node.
    let mut corner_ends: Vec<[WalkNodeId; 2]> = Vec::new();
    for (index, corner) in junction.corners.iter().enumerate() {
        let [arm, next] = [index, junction.next_arm(index)].map(|index| &junction.arms[index]);
        let room_m = arm
            .widths
            .walking_room_m()
            .min(next.widths.walking_room_m());
        let nodes: Vec<WalkNodeId> = corner
            .walking_line
            .iter()
            .map(|&point| clear_of_kerb(corner, point, room_m))
            .map(|(point, room_m)| walks.add_node(point.extend(level_m), room_m))
            .collect();
        for pair in nodes.windows(2) {
            walks.connect(
                pair[0],
                pair[1],
                None,
                appeal_at(city, arm.class, junction.position),
            );
        }
        corner_ends.push([nodes[0], nodes[nodes.len() - 1]]);
    }

    let mut arm_nodes = Vec::new();
    for (index, arm) in junction.arms.iter().enumerate() {
        let attractiveness = appeal_at(city, arm.class, junction.position);
        let [right, left] = KerbSide::BOTH.map(|side| {
            let [first, last] = corner_ends[junction.corner_beside(index, side)];
            let corner = if side == KerbSide::Left { first } else { last };
            find_or_add_crossing_node(walks, arm, side, corner, attractiveness)
        });
        if junction.has_crossings() {
            let crossing = CrossingId::new(first_crossing.index() + index);
            walks.connect(
                right,
                left,
                Some(crossing),
                attractiveness * CROSSING_APPEAL,
            );
        }
        arm_nodes.push([right, left]);
    }
    arm_nodes
}

/// Returns the node from which people cross an arm on one side. That is the `corner` if it is close
/// to the crossing, and otherwise a new node that is joined to the corner.
fn find_or_add_crossing_node(
    walks: &mut WalkNetwork,
    arm: &Arm,
    side: KerbSide,
    corner: WalkNodeId,
    attractiveness: f32,
) -> WalkNodeId {
    let along_m = arm.mouth_m + (CROSSING_NEAR_EDGE_M + CROSSING_FAR_EDGE_M) / 2.0;
    let at_corner = walks.nodes[corner].position;
    if along_m - arm.along_m(at_corner.truncate()) < OWN_NODE_BEYOND_M {
        return corner;
    }
    let position = arm.point_at(along_m, side.sign() * arm.widths.walking_line_m());
    let node = walks.add_node(position.extend(at_corner.z), arm.widths.walking_room_m());
    walks.connect(corner, node, None, attractiveness);
    node
}

/// Joins the nodes at both ends of one side of a road, through as many more as it needs to follow
/// the road's bends and grades and to meet the gates beside it.
fn add_sidewalk(
    city: &City,
    road: &Road,
    side: KerbSide,
    [start, end]: [WalkNodeId; 2],
    walks: &mut WalkNetwork,
) {
    let attractiveness = appeal_at(city, road.class, road.midpoint());
    let left_m = side.sign() * road.widths().walking_line_m();
    let free = road.free_span();
    let mut stations_m = Vec::new();
    if !free.is_empty() {
        let at = |along_m: f32| road.sidewalk_at(along_m, left_m);
        let candidates_m = road.stations_m(free);
        let mut line = vec![walks.nodes[start].position];
        line.extend(candidates_m.iter().copied().map(at));
        line.push(walks.nodes[end].position);
        let needed = needed_points(&line);
        stations_m.extend(needed.into_iter().map(|index| candidates_m[index - 1]));
        stations_m.extend(
            gates_beside_m(city, road, left_m)
                .into_iter()
                .filter(|&along_m| free.contains(along_m)),
        );
    }
    stations_m.sort_by(f32::total_cmp);
    stations_m.dedup_by(|later, earlier| *later - *earlier < 0.8);

    let mut previous = start;
    for along_m in stations_m {
        let position = road.sidewalk_at(along_m, left_m);
        if [previous, end]
            .iter()
            .all(|&other| walks.nodes[other].position.distance(position) > 0.5)
        {
            let node = walks.add_node(position, road.widths().walking_room_m());
            walks.connect(previous, node, None, attractiveness);
            previous = node;
        }
    }
    walks.connect(previous, end, None, attractiveness);
}

/// How far along a road the gates lie that open on to the line `left_m` from its middle.
fn gates_beside_m(city: &City, road: &Road, left_m: f32) -> Vec<f32> {
    let footways = city.footways_in(road.bounds().grown(GATE_REACH_M));
    let offsets = footways
        .flat_map(|id| city.footways[id].gate_points())
        .map(|gate| road.offset_of(gate));
    let beside = offsets.filter(|offset| (offset.left_m - left_m).abs() < GATE_REACH_M);
    beside.map(|offset| offset.along_m).collect()
}

/// The indices of the inner points that a line cannot do without, by the Douglas-Peucker algorithm.
/// Feet show a small error in height, so that counts for more than one to the side.
pub fn needed_points(line: &[Vec3]) -> Vec<usize> {
    const TOLERANCES_M: Vec3 = Vec3::new(0.12, 0.12, 0.04);
    let last = line.len() - 1;
    let error_at = |index: usize| {
        let chord = line[last] - line[0];
        let share = (line[index] - line[0]).truncate().dot(chord.truncate())
            / chord.truncate().length_squared();
        ((line[0] + chord * share - line[index]) / TOLERANCES_M).length()
    };
    let worst = (1..last).max_by(|&a, &b| error_at(a).total_cmp(&error_at(b)));
    let Some(worst) = worst.filter(|&index| error_at(index) > 1.0) else {
        return Vec::new();
    };
    let mut needed = needed_points(&line[..=worst]);
    needed.push(worst);
    needed.extend(
        needed_points(&line[worst..])
            .into_iter()
            .map(|index| worst + index),
    );
    needed
}
