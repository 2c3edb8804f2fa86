//! The elevated railway's viaduct and stations. Its trestles and stairs are props.
//!
//! Everything is drawn in the frame of the road below: x along it, y to the left, z from the sea.
//! A `side` is 1 for the left track and -1 for the right.

use super::builder::Mesh;
use super::paint::{Finish, Paint};
use super::parts::add_fine_railing;
use super::{BeamSection, Sides};
use crate::city::{
    City, LANDING_M, OverheadRailway, PLATFORM_INNER_EDGE_M, PLATFORM_LEVEL_M,
    PLATFORM_OUTER_EDGE_M, Road, VIADUCT_DECK_LEVEL_M, VIADUCT_HALF_WIDTH_M,
    VIADUCT_UNDERSIDE_LEVEL_M,
};
use glam::Vec3;

pub const GIRDER: Paint = Finish::Metal.colored([58, 88, 74]);
pub const CANOPY: Paint = Finish::Slates.colored([128, 60, 46]);
const BALLAST: Paint = Finish::Roofing.colored([84, 76, 68]);
pub const UNDERSIDE_Z: f32 = VIADUCT_UNDERSIDE_LEVEL_M;
const DECK_Z: f32 = VIADUCT_DECK_LEVEL_M;
const GIRDER_TOP_Z: f32 = DECK_Z + 0.5;
pub const CANOPY_EAVES_Z: f32 = DECK_Z + 4.3;
const PLATFORM: Paint = Finish::Masonry.colored([158, 154, 146]);

/// Adds the deck above a road, the girder on each side of it, and a station's platforms.
pub fn add_viaduct_massing(mesh: &mut Mesh, road: &Road) {
    let outer_y = VIADUCT_HALF_WIDTH_M;
    let inner_y = outer_y - 0.3;
    mesh.set_frame(road.start().extend(0.0), road.heading());
    mesh.add_box(
        [0.0, -inner_y, DECK_Z - 0.35],
        [road.length_m, inner_y, DECK_Z],
        BALLAST,
    );
    for side in [-1.0, 1.0] {
        mesh.add_box(
            [0.0, side * outer_y, UNDERSIDE_Z],
            [road.length_m, side * inner_y, GIRDER_TOP_Z],
            GIRDER,
        );
        if road.overhead == OverheadRailway::Station {
            add_platform_and_canopy(mesh, road, side);
        }
    }
    mesh.reset_frame();
}

/// Adds the platform on one side of a station, and the roof that slopes outwards over it.
fn add_platform_and_canopy(mesh: &mut Mesh, road: &Road, side: f32) {
    let span = road.platform_span();
    let trackside_y = side * VIADUCT_HALF_WIDTH_M;
    mesh.add_box(
        [span.start_m, trackside_y, DECK_Z],
        [
            span.end_m,
            side * PLATFORM_OUTER_EDGE_M,
            PLATFORM_LEVEL_M - 0.14,
        ],
        GIRDER,
    );
    mesh.add_box(
        [
            span.start_m,
            side * PLATFORM_INNER_EDGE_M,
            PLATFORM_LEVEL_M - 0.14,
        ],
        [span.end_m, side * PLATFORM_OUTER_EDGE_M, PLATFORM_LEVEL_M],
        PLATFORM,
    );
    let middle_x = span.middle_m();
    let eaves = [
        middle_x,
        side * (PLATFORM_OUTER_EDGE_M + 0.3),
        CANOPY_EAVES_Z,
    ];
    let ridge = [middle_x, trackside_y, CANOPY_EAVES_Z + 0.7];
    let length_m = span.length_m() - 6.0;
    mesh.add_beam(eaves, ridge, BeamSection::new(length_m, 0.14), CANOPY);
}

/// Adds the ribs under the deck, the tracks, the girders' top flanges and a station's fittings.
pub fn add_viaduct_parts(mesh: &mut Mesh, city: &City, road: &Road) {
    const RIB_SPACING_M: f32 = 2.5;
    let outer_y = VIADUCT_HALF_WIDTH_M;
    mesh.set_frame(road.start().extend(0.0), road.heading());
    for rib_x in spaced_along(road, RIB_SPACING_M) {
        mesh.add_box(
            [rib_x - 0.08, -outer_y - 0.12, UNDERSIDE_Z + 0.05],
            [rib_x + 0.08, outer_y + 0.12, DECK_Z - 0.36],
            GIRDER.shaded(0.8),
        );
    }
    for side in [-1.0, 1.0] {
        add_track(mesh, road, side);
        // The flange along the top of the girder.
        mesh.add_box(
            [0.0, side * (outer_y - 0.35), GIRDER_TOP_Z],
            [road.length_m, side * (outer_y + 0.15), DECK_Z + 0.58],
            GIRDER,
        );
        if road.overhead == OverheadRailway::Station {
            add_platform_fittings(mesh, city, road, side);
            add_footbridge(mesh, city, road, side);
        }
    }
    mesh.reset_frame();
}

/// Returns distances along a road that are `spacing_m` apart, starting half a space in.
fn spaced_along(road: &Road, spacing_m: f32) -> impl Iterator<Item = f32> + use<> {
    let count = (road.length_m / spacing_m) as u32;
    (0..count).map(move |step| (step as f32 + 0.5) * spacing_m)
}

/// Adds two rails and their sleepers.
fn add_track(mesh: &mut Mesh, road: &Road, side: f32) {
    const SLEEPER_SPACING_M: f32 = 1.25;
    for rail_y in [side * 1.1, side * 2.54] {
        mesh.add_box(
            [0.0, rail_y - 0.04, DECK_Z],
            [road.length_m, rail_y + 0.04, DECK_Z + 0.2],
            Paint::STEEL,
        );
    }
    mesh.add_fine_detail(|mesh| {
        for sleeper_x in spaced_along(road, SLEEPER_SPACING_M) {
            mesh.add_box(
                [sleeper_x - 0.13, side * 0.6, DECK_Z],
                [sleeper_x + 0.13, side * 3.05, DECK_Z + 0.08],
                Paint::TIMBER.shaded(0.5),
            );
        }
    });
}

/// Adds a platform's railings and its yellow line, and the posts and lamps of its canopy.
fn add_platform_fittings(mesh: &mut Mesh, city: &City, road: &Road, side: f32) {
    const POST_SPACING_M: f32 = 5.0;
    let span = road.platform_span();
    let edge_y = side * (PLATFORM_OUTER_EDGE_M - 0.1);
    let on_edge = |x: f32| Vec3::new(x, edge_y, PLATFORM_LEVEL_M);
    for railing in city.platform_railings(road, side) {
        add_fine_railing(mesh, &railing.ends_m().map(on_edge));
    }
    for end in span.ends_m().map(on_edge) {
        add_fine_railing(mesh, &[end, end.with_y(side * PLATFORM_INNER_EDGE_M)]);
    }
    mesh.add_box(
        [
            span.start_m,
            side * (PLATFORM_INNER_EDGE_M + 0.4),
            PLATFORM_LEVEL_M,
        ],
        [
            span.end_m,
            side * (PLATFORM_INNER_EDGE_M + 0.55),
            PLATFORM_LEVEL_M + 0.006,
        ],
        Finish::Matte.colored([226, 182, 40]),
    );
    let way_on = city
        .station_footbridge(road, side)
        .map(|(way_on, _)| way_on.start_m - 0.1..way_on.end_m + 0.1);
    let under_canopy = span.start_m + 3.0..span.end_m - 3.0;
    for x in spaced_along(road, POST_SPACING_M).filter(|x| {
        under_canopy.contains(x) && !way_on.as_ref().is_some_and(|way_on| way_on.contains(x))
    }) {
        let post_foot = on_edge(x);
        mesh.add_tube(
            post_foot,
            post_foot.with_z(CANOPY_EAVES_Z),
            0.09,
            Sides(5),
            GIRDER,
        );
        let lamp = [x, edge_y - side * 1.4, CANOPY_EAVES_Z];
        mesh.add_sphere(lamp, 0.16, Sides(5), Paint::LANTERN);
    }
}

/// Adds the way from a platform to the landing of its stairs, and the railings of both.
fn add_footbridge(mesh: &mut Mesh, city: &City, road: &Road, side: f32) {
    let Some((span, far_m)) = city.station_footbridge(road, side) else {
        return;
    };
    let at = |x: f32, out_m: f32| Vec3::new(x, side * out_m, PLATFORM_LEVEL_M);
    let near_m = PLATFORM_OUTER_EDGE_M - 0.1;
    let landing_m = (far_m - LANDING_M).max(PLATFORM_OUTER_EDGE_M);
    mesh.add_box(
        at(span.start_m, PLATFORM_OUTER_EDGE_M) - Vec3::Z * 0.2,
        at(span.end_m, landing_m),
        GIRDER,
    );
    add_fine_railing(
        mesh,
        &[at(span.start_m, near_m), at(span.start_m, landing_m)],
    );
    add_fine_railing(
        mesh,
        &[
            at(span.end_m, near_m),
            at(span.end_m, far_m),
            at(span.start_m, far_m),
        ],
    );
}
