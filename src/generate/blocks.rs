//! Blocks, and each land's outer kerb: the faces of the road graph.

use super::Site;
use super::layout::Layout;
use crate::base::polygon::Polygon;
use crate::city::{
    Block, BlockUse, Junction, JunctionId, Land, RoadClass, SAG_M, STOP_LINE_M, Streets,
};
use glam::Vec2;

/// An interior smaller or thinner than this becomes a square.
const SMALLEST_BUILT_M2: f32 = 420.0;
const THINNEST_BUILT_M: f32 = 15.0;

/// A junction, and the arm by which a walk around a face leaves it.
type Turning<'a> = (&'a Junction, usize);

/// `lands` are in the order in which their roads were made.
pub fn trace(site: &Site, streets: &Streets, layout: &Layout, lands: &mut [Land]) -> Vec<Block> {
    let mut visited: Vec<Vec<bool>> = streets
        .junctions
        .iter()
        .map(|junction| vec![false; junction.arms.len()])
        .collect();
    let mut blocks = Vec::new();
    let mut lands = lands.iter_mut();
    for first_junction in 0..streets.junctions.len() {
        for first_arm in 0..streets.junctions[first_junction].arms.len() {
            // Walk with the face on the left: out along an arm, then round the corner at its far end.
            // A bridge counts as a dead end.
            let mut turnings: Vec<Turning> = Vec::new();
            let mut id = JunctionId::new(first_junction);
            let mut index = first_arm;
            while !std::mem::replace(&mut visited[id.index()][index], true) {
                let arm = streets.junctions[id].arms[index];
                turnings.push((&streets.junctions[id], index));
                if arm.class != RoadClass::Bridge {
                    id = streets.roads[arm.road].ends[1 - arm.end];
                }
                let far = &streets.junctions[id];
                index = far.previous_arm(
                    far.arms
                        .iter()
                        .position(|other| other.road == arm.road)
                        .expect("each end of a road is an arm"),
                );
            }
            let corner = |&(junction, index): &Turning| {
                junction.corners[index].kerb.iter().rev().copied().collect()
            };
            let mut kerb = ring(&turnings, corner, RoadClass::half_width_m, 0.0);
            if kerb.area() > 0.0 {
                blocks.push(block(site, kerb, &turnings, layout));
            } else if let Some(land) = turnings.first().and_then(|_| lands.next()) {
                let corner = |&(junction, index): &Turning| {
                    vec![junction.meeting_point(index, RoadClass::building_line_m)]
                };
                land.shore_sidewalk = ring(&turnings, corner, RoadClass::building_line_m, 1.0);
                land.shore_sidewalk.0.reverse();
                kerb.0.reverse();
                land.shore_kerb = kerb;
            }
        }
    }
    blocks
}

/// The corners of a face, with a notch around each bridge's ramp for as far as that is near the ground.
fn ring(
    turnings: &[Turning],
    corner: impl Fn(&Turning) -> Vec<Vec2>,
    offset: fn(RoadClass) -> f32,
    beyond_m: f32,
) -> Polygon {
    let mut points = Vec::new();
    for turning @ &(junction, index) in turnings {
        let arm = junction.arms[index];
        points.extend(corner(turning));
        if arm.class == RoadClass::Bridge {
            let along_m = arm.mouth_m + STOP_LINE_M + SAG_M + beyond_m;
            points.extend(
                [1.0, -1.0]
                    .map(|side| junction.position + arm.offset(along_m, side * offset(arm.class))),
            );
        }
    }
    Polygon::welded(points)
}

fn block(site: &Site, kerb: Polygon, turnings: &[Turning], layout: &Layout) -> Block {
    let interior = turnings
        .iter()
        .fold(kerb.bounds().polygon(), |rest, &(junction, index)| {
            let arm = junction.arms[index];
            rest.clipped(
                junction.position + arm.offset(0.0, arm.class.building_line_m()),
                arm.direction.perp(),
            )
        });
    let usage = if layout.in_park(kerb.centroid()) {
        BlockUse::Park
    } else if interior.area() < SMALLEST_BUILT_M2 || interior.thickness() < THINNEST_BUILT_M {
        BlockUse::Square
    } else {
        BlockUse::Lots
    };
    let roads = turnings
        .iter()
        .map(|&(junction, index)| junction.arms[index].road)
        .collect();
    Block {
        district: site.district_index(kerb.centroid()),
        kerb,
        interior,
        usage,
        roads,
    }
}
