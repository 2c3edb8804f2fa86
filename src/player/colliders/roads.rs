//! The colliders of roads, the elevated railway and bridges.

use super::shapes::{quad_mesh, upright_box};
use super::stations::platform_colliders;
use crate::city::{
    BRIDGE_FRAME_OFFSET_M, Bridge, City, DECK_DEPTH_M, Junction, KERB_HEIGHT_M, OverheadRailway,
    RAILING_HEIGHT_M, Road, STREET_LEVEL_M, VIADUCT_DECK_LEVEL_M, VIADUCT_HALF_WIDTH_M,
    VIADUCT_UNDERSIDE_LEVEL_M,
};
use glam::{Vec2, Vec3};
use rapier3d::prelude::ColliderBuilder;

const SLAB_THICKNESS_M: f32 = 2.0;
/// The signs of offsets to a road's right and left.
const SIDE_SIGNS: [f32; 2] = [-1.0, 1.0];

/// Returns the asphalt of a road with its median and its structures, and the railway's deck if that
/// runs over it.
pub fn road_colliders(city: &City, road: &Road) -> Vec<ColliderBuilder> {
    let mut colliders = asphalt_slabs(road);
    let median = road.median_sections();
    for pair in median.windows(2) {
        colliders.extend(slab_under(&[pair[0], pair[1]].concat()));
    }
    for &structure in &road.structures {
        colliders.extend(quad_mesh(
            city.structure_faces(road, structure)
                .into_iter()
                .map(|face| face.corners),
        ));
    }
    if road.overhead != OverheadRailway::Absent {
        let underside_m = VIADUCT_UNDERSIDE_LEVEL_M;
        let top_m = VIADUCT_DECK_LEVEL_M;
        let deck_size = Vec3::new(
            road.length_m,
            2.0 * VIADUCT_HALF_WIDTH_M,
            top_m - underside_m,
        );
        colliders.push(upright_box(
            road.midpoint().extend(underside_m),
            road.heading(),
            deck_size,
        ));
    }
    if road.overhead == OverheadRailway::Station {
        colliders.extend(
            SIDE_SIGNS
                .into_iter()
                .flat_map(|side| platform_colliders(city, road, side)),
        );
    }
    colliders
}

/// Returns a slab under each even stretch of a road that lies on the ground. A level, straight road
/// has one, which runs on under its junctions.
fn asphalt_slabs(road: &Road) -> Vec<ColliderBuilder> {
    /// It reaches this far under the sidewalks.
    const MARGIN_M: f32 = 0.5;
    let half_width_m = road.half_width_m() + MARGIN_M;
    if road.is_level() && road.line.is_straight() && road.structures.is_empty() {
        let base = road
            .midpoint()
            .extend(road.level_at(0.0) - SLAB_THICKNESS_M);
        return vec![upright_box(
            base,
            road.heading(),
            Vec3::new(road.length_m, 2.0 * half_width_m, SLAB_THICKNESS_M),
        )];
    }
    let mut quads = Vec::new();
    for span in road.ground_spans() {
        for stretch in road.stations_m(span).windows(2) {
            let corners = [(0, -1.0), (1, -1.0), (1, 1.0), (0, 1.0)];
            quads.push(
                corners.map(|(end, side)| road.surface_at(stretch[end], side * half_width_m)),
            );
        }
    }
    Vec::from_iter(quad_mesh(quads))
}

/// Returns the asphalt of a junction.
pub fn junction_collider(junction: &Junction) -> Option<ColliderBuilder> {
    let cover = junction.outline(0.0).mitred_offset(-0.3).triangulate(&[]);
    let vertices = cover
        .vertices
        .iter()
        .map(|point| point.extend(junction.level_m))
        .collect();
    ColliderBuilder::trimesh(vertices, cover.triangles).ok()
}

/// Returns the convex solid that reaches half a metre down from some points.
fn slab_under(top: &[Vec3]) -> Option<ColliderBuilder> {
    let origin = top[0];
    let points = top
        .iter()
        .flat_map(|&point| [point - origin, point - origin - Vec3::Z * 0.5]);
    Some(ColliderBuilder::convex_hull(&Vec::from_iter(points))?.translation(origin))
}

/// Returns a bridge's deck, a level slab from each junction's centre to where the deck begins, and
/// the legs of the main piers up to the bridge's top.
pub fn bridge_colliders(bridge: &Bridge, road: &Road) -> Vec<ColliderBuilder> {
    const LEG_PLAN_M: Vec2 = Vec2::new(5.0, 3.0);
    const LEG_OFFSET_M: f32 = BRIDGE_FRAME_OFFSET_M + 0.7;
    let mut colliders = Vec::from_iter(deck_mesh(bridge, road));
    let span = road.deck_span();
    for [from_m, to_m] in [[0.0, span.start_m], [span.end_m, road.length_m]] {
        let base = road
            .point_at(from_m.midpoint(to_m), 0.0)
            .extend(STREET_LEVEL_M - SLAB_THICKNESS_M);
        let size = Vec3::new(
            to_m - from_m,
            2.0 * road.building_line_m(),
            SLAB_THICKNESS_M,
        );
        colliders.push(upright_box(base, road.heading(), size));
    }
    for along_m in bridge.main_piers_m(road).ends_m() {
        for side_sign in SIDE_SIGNS {
            let at_sea_level = road.point_at(along_m, side_sign * LEG_OFFSET_M).extend(0.0);
            colliders.push(upright_box(
                at_sea_level,
                road.heading(),
                LEG_PLAN_M.extend(bridge.top_level_m(road)),
            ));
        }
    }
    colliders
}

/// Returns a bridge's deck with its kerbs and railings, and the walls of its ramps.
fn deck_mesh(bridge: &Bridge, road: &Road) -> Option<ColliderBuilder> {
    let mut quads = Vec::new();
    for span_m in road.stations_m(road.deck_span()).windows(2) {
        for side_sign in SIDE_SIGNS {
            let near = deck_half_section(bridge, road, span_m[0], side_sign);
            let far = deck_half_section(bridge, road, span_m[1], side_sign);
            quads.extend(
                (1..near.len())
                    .map(|index| [near[index - 1], far[index - 1], far[index], near[index]]),
            );
        }
    }
    quad_mesh(quads)
}

/// Returns one side of a deck's cross-section: from the centre line over the kerb and the railing,
/// and back along the underside. A ramp is solid down to sea level.
fn deck_half_section(bridge: &Bridge, road: &Road, along_m: f32, side_sign: f32) -> [Vec3; 7] {
    const ABUTMENT_MARGIN_M: f32 = 8.0;
    let abutments = bridge.abutments_m();
    let is_open_below = (abutments.start_m - ABUTMENT_MARGIN_M
        ..abutments.end_m + ABUTMENT_MARGIN_M)
        .contains(&along_m);
    let depth_m = if is_open_below {
        DECK_DEPTH_M
    } else {
        road.level_at(along_m)
    };
    let kerb_m = road.half_width_m();
    let edge_m = road.building_line_m();
    let point =
        |out_m: f32, up_m: f32| road.surface_at(along_m, side_sign * out_m) + Vec3::Z * up_m;
    [
        point(0.0, 0.0),
        point(kerb_m, 0.0),
        point(kerb_m, KERB_HEIGHT_M),
        point(edge_m, KERB_HEIGHT_M),
        point(edge_m, KERB_HEIGHT_M + RAILING_HEIGHT_M),
        point(edge_m + 0.3, -depth_m),
        point(0.0, -depth_m),
    ]
}
