//! A bridge's deck, ramps and piers. Everything is drawn in the frame of its road: x along it from
//! the western junction, y to the left, z from the sea.

mod structures;

use super::builder::Mesh;
use super::ground::PAVING;
use super::paint::{Finish, Paint};
use super::patches::{Detail, Material, Patch};
use crate::base::polygon::Rect;
use crate::city::{
    BRIDGE_FRAME_M, Bridge, BridgeKind, DECK_DEPTH_M, KERB_M, RAILING_M, Road, STOP_LINE_M,
    STREET_LEVEL_M,
};
use glam::{Vec2, Vec3};

const STONE: Paint = Finish::Masonry.of([176, 166, 148]);

/// A bridge with its road.
#[derive(Clone, Copy)]
struct Span<'a> {
    bridge: &'a Bridge,
    road: &'a Road,
    steel: Paint,
    /// How many times longer than life its panels are drawn.
    coarseness: f32,
}

impl<'a> Span<'a> {
    fn new(bridge: &'a Bridge, road: &'a Road) -> Self {
        Self {
            bridge,
            road,
            steel: Finish::Matte.of(bridge.color),
            coarseness: 1.0,
        }
    }

    /// A point `up_m` above the asphalt.
    fn at(&self, along_m: f32, left_m: f32, up_m: f32) -> Vec3 {
        Vec3::new(along_m, left_m, self.road.level(along_m) + up_m)
    }

    /// Runs a profile of [distance from the centre line, height above the asphalt] along both
    /// sides of the deck. Seen from behind, the left side's faces look to the profile's left.
    fn sweep(&self, mesh: &mut Mesh, stations: &[f32], profile: &[[f32; 2]], paint: Paint) {
        for (pair, piece) in stations
            .windows(2)
            .flat_map(|pair| profile.windows(2).map(move |piece| (pair, piece)))
        {
            for (side, [first, second]) in
                [(1.0, [piece[0], piece[1]]), (-1.0, [piece[1], piece[0]])]
            {
                let corners = [
                    (pair[0], first),
                    (pair[1], first),
                    (pair[1], second),
                    (pair[0], second),
                ];
                mesh.face(
                    &corners.map(|(along_m, [out_m, up_m])| self.at(along_m, side * out_m, up_m)),
                    paint,
                );
            }
        }
    }

    /// A stone block under the deck's full width, that tapers as it rises.
    fn pier(&self, mesh: &mut Mesh, along_m: f32, half: Vec2, top: f32) {
        let head = Rect::around(Vec2::X * along_m, half).polygon();
        mesh.moulding(
            &head,
            &[[1.6, -2.0], [1.6, 2.2], [0.7, 2.6], [0.0, top.max(3.0)]],
            STONE,
        );
        mesh.lid(&head, top.max(3.0), STONE);
    }
}

pub fn massing(patch: &mut Patch, bridge: &Bridge, road: &Road, detail: Detail) {
    let span = Span {
        coarseness: match detail {
            Detail::Merged => 4.0,
            Detail::Outline => 2.0,
            _ => 1.0,
        },
        ..Span::new(bridge, road)
    };
    let stations = road.stations(STOP_LINE_M);
    let kerb = road.class.half_width_m();
    let edge = road.class.building_line_m();
    let sidewalks = &mut patch[Material::Ground];
    sidewalks.stand_at(road.start.extend(0.0), road.direction);
    span.sweep(
        sidewalks,
        &stations,
        &[[kerb, KERB_M], [edge, KERB_M]],
        PAVING,
    );

    let mesh = &mut patch[Material::Solid];
    mesh.stand_at(road.start.extend(0.0), road.direction);
    span.sweep(
        mesh,
        &stations,
        &[[kerb, 0.0], [kerb, KERB_M]],
        Paint::GRANITE,
    );
    let fascia = [
        [edge, KERB_M],
        [edge, 0.4],
        [edge + 0.3, 0.4],
        [edge + 0.3, -DECK_DEPTH_M],
        [0.0, -DECK_DEPTH_M],
    ];
    span.sweep(mesh, &stations, &fascia, span.steel);
    for (end_m, abutment_m) in road.span(STOP_LINE_M).into_iter().zip(bridge.abutments()) {
        ramp(mesh, span, [end_m.min(abutment_m), end_m.max(abutment_m)]);
    }
    for along_m in bridge.approach_piers(road) {
        span.pier(
            mesh,
            along_m,
            Vec2::new(1.1, edge - 3.0),
            road.level(along_m) - DECK_DEPTH_M + 0.1,
        );
    }
    match bridge.kind {
        BridgeKind::Suspension => structures::suspension(mesh, span),
        BridgeKind::Arch => structures::arch(mesh, span),
        BridgeKind::Truss => structures::truss(mesh, span),
    }
}

/// The masonry under the deck, where there is no room to pass.
fn ramp(mesh: &mut Mesh, span: Span, [from_m, to_m]: [f32; 2]) {
    const PIECES: u32 = 8;
    let edge = span.road.class.building_line_m() + 0.4;
    let along = |piece: u32| from_m + (to_m - from_m) * piece as f32 / PIECES as f32;
    let south = (0..=PIECES).map(|piece| span.at(along(piece), -edge, 0.0));
    let rim: Vec<Vec3> = south
        .chain(
            (0..=PIECES)
                .rev()
                .map(|piece| span.at(along(piece), edge, 0.0)),
        )
        .collect();
    for (a, b) in rim.iter().zip(rim.iter().cycle().skip(1)) {
        let [a, b] = [a, b].map(|top| *top - Vec3::Z * 0.05);
        mesh.face(
            &[
                a.with_z(STREET_LEVEL_M - 0.2),
                b.with_z(STREET_LEVEL_M - 0.2),
                b,
                a,
            ],
            STONE,
        );
    }
}

/// The railings.
pub fn parts(mesh: &mut Mesh, bridge: &Bridge, road: &Road) {
    const BAR_PITCH_M: f32 = 0.45;
    let span = Span::new(bridge, road);
    let stations = road.stations(STOP_LINE_M);
    let edge = road.class.building_line_m();
    let top = KERB_M + RAILING_M;
    mesh.stand_at(road.start.extend(0.0), road.direction);
    span.sweep(
        mesh,
        &stations,
        &[
            [edge + 0.08, top - 0.08],
            [edge + 0.08, top],
            [edge + 0.22, top],
            [edge + 0.22, top - 0.08],
        ],
        span.steel,
    );
    let [from_m, to_m] = road.span(STOP_LINE_M);
    for bar in 0..((to_m - from_m) / BAR_PITCH_M) as u32 {
        let along_m = from_m + bar as f32 * BAR_PITCH_M;
        let is_post = bar.is_multiple_of(6);
        let half_m = if is_post { 0.07 } else { 0.025 };
        span.sweep(
            mesh,
            &[along_m - half_m, along_m + half_m],
            &[[edge + 0.15, 0.4], [edge + 0.15, top], [edge + 0.15, 0.4]],
            span.steel,
        );
    }
    // Floor beams carry the deck out to the hangers.
    let [west, east] = bridge.carried(road);
    for along_m in stations
        .into_iter()
        .filter(|along_m| (west..east).contains(along_m))
    {
        mesh.beam(
            span.at(along_m, -BRIDGE_FRAME_M, -1.5),
            span.at(along_m, BRIDGE_FRAME_M, -1.5),
            [0.5, 0.8],
            span.steel.shaded(0.8),
        );
    }
    mesh.stand_at_origin();
}
