//! The asphalt of roads and junctions, with what the shader needs to paint it, and the medians.

use super::ground::{KERB_FACE, add_skirt};
use super::painted_details::{
    END_FLAG_BITS, END_GIVES_WAY, END_HAS_CROSSING, END_HAS_PRIORITY, LAYOUT_BUS_LANES,
    LAYOUT_CYCLE_LANES, LAYOUT_KEEPS_LEFT, LAYOUT_SETTS,
};
use super::vertex_data::RoadVertex;
use super::{LAWN, Mesh, Paint};
use crate::city::{
    BandUse, City, EntryRule, Flow, Junction, JunctionId, KERB_HEIGHT_M, LaneId, PlacedBand, Road,
    RoadClass, RoadId,
};
use crate::recipe::TrafficSide;
use glam::Vec3;

/// Asphalt with no lanes, and so no markings.
pub const UNMARKED: Paint = Paint {
    color: [0; 3],
    style: 0,
};

/// The lanes of a road that lie side by side, which is all of them unless a median parts them.
struct Carriageway {
    /// Its right and its left edge, as distances to the left of the road's centre line.
    edges_m: [f32; 2],
    /// The middle of its lanes, and the distance from there to the kerb.
    middle_m: f32,
    half_width_m: f32,
    paint: Paint,
}

/// Splits a road at its medians. Each part takes half of the median beside it.
fn carriageways(road: &Road, side: TrafficSide) -> Vec<Carriageway> {
    let bands: Vec<PlacedBand> = road.section.placed_bands().collect();
    let median_m = road
        .section
        .band(BandUse::Median)
        .map_or(0.0, |median| median.width_m);
    let part = |bands: &[PlacedBand]| {
        let lanes = || {
            bands
                .iter()
                .filter(|band| band.usage.motor_flow().is_some())
        };
        let count = |flow: Flow| {
            lanes()
                .filter(|band| band.usage.motor_flow() == Some(flow))
                .count() as u8
        };
        let flag_if = |flag: u8, is_it: fn(BandUse) -> bool| {
            flag * u8::from(bands.iter().any(|band| is_it(band.usage)))
        };
        let layout = flag_if(LAYOUT_BUS_LANES, |usage| matches!(usage, BandUse::Bus(_)))
            | flag_if(LAYOUT_CYCLE_LANES, |usage| {
                matches!(usage, BandUse::Cycle(_))
            })
            | (LAYOUT_KEEPS_LEFT * u8::from(side == TrafficSide::Left))
            | (LAYOUT_SETTS * u8::from(road.class == RoadClass::Lane));
        let middle_m = lanes().map(|band| band.left_m).sum::<f32>() / lanes().count() as f32;
        let [first, last] = [bands[0], bands[bands.len() - 1]];
        let kerb_m = road.half_width_m();
        Carriageway {
            edges_m: [
                (first.left_m - (first.width_m + median_m) / 2.0).max(-kerb_m),
                (last.left_m + (last.width_m + median_m) / 2.0).min(kerb_m),
            ],
            middle_m,
            half_width_m: kerb_m - middle_m.abs(),
            paint: Paint {
                color: [count(Flow::Along), count(Flow::Against), layout],
                style: 0,
            },
        }
    };
    bands
        .split(|band| band.usage == BandUse::Median)
        .map(part)
        .collect()
}

/// Returns the flags that say what is painted across a road at each of its ends.
fn end_flags(city: &City, id: RoadId) -> u8 {
    let flags_at = |junction: JunctionId| {
        let mut lanes = city
            .network
            .road_lanes
            .get(id.index())
            .cloned()
            .unwrap_or_default()
            .map(|lane| &city.network.lanes[LaneId(lane)]);
        let line = match lanes
            .find(|lane| lane.junction == junction)
            .map(|lane| lane.entry)
        {
            Some(EntryRule::GiveWay | EntryRule::Roundabout) => END_GIVES_WAY,
            Some(EntryRule::Priority) => END_HAS_PRIORITY,
            Some(EntryRule::Signal | EntryRule::Stop) | None => 0,
        };
        if city.streets.junctions[junction].has_crossings() {
            END_HAS_CROSSING | line
        } else {
            0
        }
    };
    let [at_start, at_end] = city.streets.roads[id].ends.map(flags_at);
    at_start | (at_end << END_FLAG_BITS)
}

/// Adds a road's asphalt between the mouths of its junctions, with what the shader needs to draw
/// the markings: the lanes in its paint, the ends in its flags, and distances in its data.
pub fn add_marked_road(mesh: &mut Mesh, city: &City, id: RoadId) {
    let road = &city.streets.roads[id];
    let span = road.span_m(0.0);
    let stations_m = road.stations_m(span);
    mesh.pen.flags = end_flags(city, id);
    for carriageway in carriageways(road, city.recipe.choices.traffic_side()) {
        let first = mesh.next_vertex();
        for &along_m in &stations_m {
            let normal = (-road.direction_at(along_m) * road.grade_at(along_m))
                .extend(1.0)
                .normalize();
            for left_m in carriageway.edges_m.into_iter().rev() {
                let data = RoadVertex {
                    along_m: along_m - span.start_m,
                    left_m: left_m - carriageway.middle_m,
                    length_m: span.length_m(),
                    half_width_m: carriageway.half_width_m,
                };
                mesh.add_vertex(
                    road.surface_at(along_m, left_m),
                    normal,
                    carriageway.paint,
                    data.pack(),
                );
            }
        }
        mesh.triangulate_grid(first, 2);
    }
}

/// Adds a road as it is seen from afar: plain asphalt from end to end, a metre wider on each side.
pub fn add_unmarked_road(mesh: &mut Mesh, road: &Road) {
    const TOLERANCE_M: f32 = 0.25;
    let half_width_m = road.half_width_m() + 1.0;
    let mut stations_m = road.stations_m(road.line.whole());
    // A station is kept only where leaving it out would show.
    let mut index = 1;
    while index + 1 < stations_m.len() {
        let [before, here, after] =
            [index - 1, index, index + 1].map(|index| road.surface_at(stations_m[index], 0.0));
        if (here - before).reject_from(after - before).length() < TOLERANCE_M / 2.0 {
            stations_m.remove(index);
        } else {
            index += 1;
        }
    }
    for stretch in stations_m.windows(2) {
        let corners = [(0, -1.0), (1, -1.0), (1, 1.0), (0, 1.0)];
        mesh.add_face(
            &corners.map(|(end, side)| road.surface_at(stretch[end], side * half_width_m)),
            UNMARKED,
        );
    }
}

/// Adds the asphalt of a junction, which is setts where only lanes meet.
pub fn add_junction(mesh: &mut Mesh, junction: &Junction) {
    let has_setts = junction.arms.iter().all(|arm| arm.class == RoadClass::Lane);
    let paint = Paint {
        color: [0, 0, LAYOUT_SETTS * u8::from(has_setts)],
        style: 0,
    };
    for piece in junction.asphalt().pieces() {
        mesh.add_horizontal_face_with_holes(&piece.outline, &[], junction.level_m, paint);
    }
}

/// Adds a road's raised median, if it has one.
pub fn add_median(mesh: &mut Mesh, road: &Road) {
    let sections = road.median_sections();
    for pair in sections.windows(2) {
        let [[from_right, from_left], [to_right, to_left]] = [pair[0], pair[1]];
        mesh.add_face(&[from_right, to_right, to_left, from_left], LAWN);
    }
    let mut edge: Vec<Vec3> = sections
        .iter()
        .map(|&[right, _]| right)
        .chain(sections.iter().rev().map(|&[_, left]| left))
        .collect();
    edge.extend(edge.first().copied());
    add_skirt(mesh, &edge, 2.0 * KERB_HEIGHT_M, KERB_FACE);
}
