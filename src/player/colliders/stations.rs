//! The colliders of the railway's stations: the stairs, the way from them, and the platforms.

use super::shapes::{quad_mesh, upright_box};
use crate::city::{
    City, LANDING_M, PLATFORM_INNER_EDGE_M, PLATFORM_LEVEL_M, PLATFORM_OUTER_EDGE_M, Prop, Road,
    Span,
};
use glam::Vec3;
use rapier3d::prelude::ColliderBuilder;

/// No walker jumps over this.
const GUARD_HEIGHT_M: f32 = 2.2;

fn guard([from, to]: [Vec3; 2]) -> [Vec3; 4] {
    let up = Vec3::Z * GUARD_HEIGHT_M;
    [from, to, to + up, from + up]
}

/// A ramp between two guards.
pub fn stair_colliders(stairs: &Prop) -> Vec<ColliderBuilder> {
    const HALF_WIDTH_M: f32 = 0.6;
    let [foot, head] = stairs.stair_ends();
    let left = (stairs.facing.perp() * HALF_WIDTH_M).extend(0.0);
    let ramp = [foot - left, head - left, head + left, foot + left];
    Vec::from_iter(quad_mesh([
        ramp,
        guard([foot - left, head - left]),
        guard([foot + left, head + left]),
    ]))
}

/// A platform and the footbridge to its stairs, guarded on every edge. A passenger is led over the
/// one by the track.
pub fn platform_colliders(city: &City, road: &Road, side: f32) -> Vec<ColliderBuilder> {
    const THICKNESS_M: f32 = 0.5;
    let at = |along_m: f32, out_m: f32| {
        road.point_at(along_m, side * out_m)
            .extend(PLATFORM_LEVEL_M)
    };
    let floor = |span: Span, [near_m, far_m]: [f32; 2]| {
        let base = at(span.middle_m(), near_m.midpoint(far_m)) - Vec3::Z * THICKNESS_M;
        upright_box(
            base,
            road.heading(),
            Vec3::new(span.length_m(), far_m - near_m, THICKNESS_M),
        )
    };
    let along = |span: Span, out_m: f32| guard(span.ends_m().map(|along_m| at(along_m, out_m)));
    let across = |along_m: f32, outs_m: [f32; 2]| guard(outs_m.map(|out_m| at(along_m, out_m)));

    let platform = road.platform_span();
    let edges_m = [PLATFORM_INNER_EDGE_M - 0.1, PLATFORM_OUTER_EDGE_M];
    let mut colliders = vec![floor(platform, edges_m)];
    let mut guards = vec![along(platform, edges_m[0])];
    guards.extend(platform.ends_m().map(|end_m| across(end_m, edges_m)));
    guards.extend(
        city.platform_railings(road, side)
            .into_iter()
            .map(|span| along(span, PLATFORM_OUTER_EDGE_M)),
    );
    if let Some((span, far_m)) = city.station_footbridge(road, side) {
        colliders.push(floor(span, [PLATFORM_OUTER_EDGE_M, far_m]));
        guards.push(along(span, far_m));
        guards.push(across(span.end_m, [PLATFORM_OUTER_EDGE_M, far_m]));
        guards.push(across(
            span.start_m,
            [
                PLATFORM_OUTER_EDGE_M,
                (far_m - LANDING_M).max(PLATFORM_OUTER_EDGE_M),
            ],
        ));
    }
    colliders.extend(quad_mesh(guards));
    colliders
}
