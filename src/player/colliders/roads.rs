//! The colliders of roads, the elevated railway and bridges.

use super::shapes::{quad_mesh, upright_box};
use crate::city::{
    BRIDGE_FRAME_OFFSET_M, Bridge, DECK_DEPTH_M, KERB_HEIGHT_M, OverheadRailway, RAILING_HEIGHT_M,
    Road, STOP_LINE_SETBACK_M, STREET_LEVEL_M, VIADUCT_DECK_LEVEL_M, VIADUCT_HALF_WIDTH_M,
    VIADUCT_UNDERSIDE_LEVEL_M,
};
use glam::{Vec2, Vec3};
use rapier3d::prelude::ColliderBuilder;

const SLAB_THICKNESS_M: f32 = 2.0;
/// The signs of offsets to a road's right and left.
const SIDE_SIGNS: [f32; 2] = [-1.0, 1.0];

/// Returns a slab under a level road, and the railway's deck if that runs over it.
pub fn road_colliders(road: &Road) -> Vec<ColliderBuilder> {
    // The slab runs on under both junctions, whose corners its extra width covers.
    let width_m = 2.0 * road.class.building_line_m();
    let slab_size = Vec3::new(road.length_m + width_m, width_m, SLAB_THICKNESS_M);
    let slab_base = road.midpoint().extend(STREET_LEVEL_M - SLAB_THICKNESS_M);
    let mut colliders = vec![upright_box(slab_base, road.direction, slab_size)];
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
            road.direction,
            deck_size,
        ));
    }
    colliders
}

/// Returns a bridge's deck, a level slab from each junction's centre to where the deck begins, and
/// the legs of the main piers up to the bridge's top.
pub fn bridge_colliders(bridge: &Bridge, road: &Road) -> Vec<ColliderBuilder> {
    const LEG_PLAN_M: Vec2 = Vec2::new(5.0, 3.0);
    const LEG_OFFSET_M: f32 = BRIDGE_FRAME_OFFSET_M + 0.7;
    let mut colliders = Vec::from_iter(deck_mesh(bridge, road));
    let span = road.span_m(STOP_LINE_SETBACK_M);
    for [from_m, to_m] in [[0.0, span.start_m], [span.end_m, road.length_m]] {
        let base = road
            .point_at(from_m.midpoint(to_m), 0.0)
            .extend(STREET_LEVEL_M - SLAB_THICKNESS_M);
        let size = Vec3::new(
            to_m - from_m,
            2.0 * road.class.building_line_m(),
            SLAB_THICKNESS_M,
        );
        colliders.push(upright_box(base, road.direction, size));
    }
    for along_m in bridge.main_piers_m(road).ends_m() {
        for side_sign in SIDE_SIGNS {
            let at_sea_level = road.point_at(along_m, side_sign * LEG_OFFSET_M).extend(0.0);
            colliders.push(upright_box(
                at_sea_level,
                road.direction,
                LEG_PLAN_M.extend(bridge.top_level_m(road)),
            ));
        }
    }
    colliders
}

/// Returns a bridge's deck with its kerbs and railings, and the walls of its ramps.
fn deck_mesh(bridge: &Bridge, road: &Road) -> Option<ColliderBuilder> {
    let mut quads = Vec::new();
    for span_m in road.profile_samples_m(STOP_LINE_SETBACK_M).windows(2) {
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
    let kerb_m = road.class.half_width_m();
    let edge_m = road.class.building_line_m();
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
