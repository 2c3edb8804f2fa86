//! Blocks: the faces of the road graph.

use super::layout::Layout;
use crate::base::polygon::Polygon;
use crate::city::{Block, BlockUse, Junction, JunctionId, RoadClass, Streets};

/// An interior smaller or thinner than this becomes a square.
const SMALLEST_BUILT_M2: f32 = 260.0;
const THINNEST_BUILT_M: f32 = 12.0;

/// The face outside all roads, anticlockwise.
#[derive(Default)]
pub struct Shore {
    pub kerb: Polygon,
    pub sidewalk: Polygon,
}

pub fn trace(streets: &Streets, layout: &Layout) -> (Vec<Block>, Shore) {
    let mut visited: Vec<Vec<bool>> =
        streets.junctions.iter().map(|junction| vec![false; junction.arms.len()]).collect();
    let (mut blocks, mut shore) = (Vec::new(), Shore::default());
    for first_junction in 0..streets.junctions.len() {
        for first_arm in 0..streets.junctions[first_junction].arms.len() {
            // Walk with the face on the left: out along an arm, then round the corner at its far end.
            let mut corners: Vec<(&Junction, usize)> = Vec::new();
            let (mut id, mut index) = (JunctionId::new(first_junction), first_arm);
            while !std::mem::replace(&mut visited[id.index()][index], true) {
                let arm = streets.junctions[id].arms[index];
                corners.push((&streets.junctions[id], index));
                id = streets.roads[arm.road].ends[1 - arm.end];
                let far = &streets.junctions[id];
                index = far.previous_arm(
                    far.arms.iter().position(|other| other.road == arm.road).expect("each end of a road is an arm"),
                );
            }
            if corners.is_empty() {
                continue;
            }
            let mut kerb = Polygon::welded(
                corners.iter().flat_map(|&(junction, i)| junction.corners[i].kerb.iter().rev().copied()).collect(),
            );
            if kerb.area() > 0.0 {
                blocks.push(block(kerb, &corners, layout));
            } else {
                kerb.0.reverse();
                let sidewalk =
                    corners.iter().rev().map(|&(junction, i)| junction.meeting_point(i, RoadClass::building_line_m));
                shore = Shore { kerb, sidewalk: Polygon(sidewalk.collect()) };
            }
        }
    }
    (blocks, shore)
}

fn block(kerb: Polygon, corners: &[(&Junction, usize)], layout: &Layout) -> Block {
    let interior = corners.iter().fold(kerb.bounds().polygon(), |rest, &(junction, index)| {
        let arm = junction.arms[index];
        rest.clipped(junction.position + arm.offset(0.0, arm.class.building_line_m()), arm.direction.perp())
    });
    let usage = if layout.in_park(kerb.centroid()) {
        BlockUse::Park
    } else if interior.area() < SMALLEST_BUILT_M2 || interior.thickness() < THINNEST_BUILT_M {
        BlockUse::Square
    } else {
        BlockUse::Lots
    };
    Block { kerb, interior, usage }
}
