//! A suspension bridge's towers, cables and anchorages.

use super::steelwork::{FESTOON_LAMP, LatticeGirders, PLANES_Y, panel_joints};
use super::{BridgeDeck, STONE, add_stone_pier};
use crate::base::math::{lerp, square};
use crate::base::polygon::Rect;
use crate::city::{BRIDGE_FRAME_OFFSET_M, Span};
use crate::mesh::{BeamSection, Finish, Mesh, Paint, Sides};
use glam::{Vec2, Vec3};
use std::ops::Range;

/// The depth of the trusses between the legs of a tower.
const PORTAL_DEPTH_M: f32 = 6.0;

/// Adds two towers, the cables that run over them to an anchorage at each end, and the girders that
/// stiffen the deck.
pub fn add_suspension_structure(mesh: &mut Mesh, deck: BridgeDeck) {
    let Span {
        start_m: west_tower_x,
        end_m: east_tower_x,
    } = deck.bridge.main_piers_m(deck.road);
    let Span {
        start_m: west_anchor_x,
        end_m: east_anchor_x,
    } = deck.bridge.superstructure_ends_m(deck.road);
    let top_z = deck.bridge.top_level_m(deck.road);
    add_tower(mesh, deck, west_tower_x, top_z);
    add_tower(mesh, deck, east_tower_x, top_z);

    // Between the towers the cables hang in a parabola, from their saddles to just over the road.
    let saddle_z = top_z - 2.0;
    let middle_x = (west_tower_x + east_tower_x) / 2.0;
    let main_cable_z = |x: f32| {
        let off_middle = (x - middle_x) / (east_tower_x - middle_x);
        lerp(deck.asphalt_z(middle_x) + 4.0, saddle_z, square(off_middle))
    };
    add_cables(mesh, deck, west_tower_x..east_tower_x, &main_cable_z);

    for (tower_x, anchor_x) in [(west_tower_x, west_anchor_x), (east_tower_x, east_anchor_x)] {
        let backstay_z = |x: f32| {
            let share = (x - anchor_x) / (tower_x - anchor_x);
            let share_of_rise = 0.45 * share + 0.55 * square(share);
            lerp(deck.asphalt_z(anchor_x) + 1.0, saddle_z, share_of_rise)
        };
        let side_span_x = tower_x.min(anchor_x)..tower_x.max(anchor_x);
        add_cables(mesh, deck, side_span_x, &backstay_z);
        add_anchorage(mesh, deck, anchor_x);
    }
    add_stiffening_girders(mesh, deck, west_anchor_x..east_anchor_x);
}

/// Adds a stone pier with a block on each side of the road, in which the cables end.
fn add_anchorage(mesh: &mut Mesh, deck: BridgeDeck, x: f32) {
    const HALF_LENGTH_M: f32 = 6.0;
    let pier_top_z = deck.asphalt_z(x) - 1.0;
    let block_top_z = deck.asphalt_z(x) + 3.4;
    let pier_half_size_m = Vec2::new(HALF_LENGTH_M, BRIDGE_FRAME_OFFSET_M + 1.5);
    add_stone_pier(mesh, x, pier_half_size_m, pier_top_z);
    for y in PLANES_Y {
        mesh.add_box(
            [x - HALF_LENGTH_M, y - 1.1, pier_top_z],
            [x + HALF_LENGTH_M, y + 1.1, block_top_z],
            STONE,
        );
    }
}

/// Adds lattice girders under the deck, which get shallower where they would near the ground.
fn add_stiffening_girders(mesh: &mut Mesh, deck: BridgeDeck, stretch_x: Range<f32>) {
    const MAX_DEPTH_M: f32 = 4.6;
    const MIN_DEPTH_M: f32 = 1.6;
    const CLEAR_OF_GROUND_Z: f32 = 4.0;
    let lower_chord_z = |x: f32| {
        let asphalt_z = deck.asphalt_z(x);
        (asphalt_z - MAX_DEPTH_M)
            .max(CLEAR_OF_GROUND_Z)
            .min(asphalt_z - MIN_DEPTH_M)
    };
    let girders = LatticeGirders {
        joints_x: &panel_joints(stretch_x, 7.0 * deck.coarseness),
        lower_chord_z: &lower_chord_z,
        upper_chord_z: &|x| deck.asphalt_z(x) - 0.4,
        chord_thickness_m: 0.6,
    };
    girders.add_to(mesh, deck.steel);
}

/// Adds a tower on a stone pier: two legs in three diminishing tiers, braced with a cross below the
/// road, and with a beacon on each.
fn add_tower(mesh: &mut Mesh, deck: BridgeDeck, x: f32, top_z: f32) {
    const PIER_TOP_Z: f32 = 7.0;
    const CROSS_BRACE: BeamSection = BeamSection::new(2.0, 1.4);
    let asphalt_z = deck.asphalt_z(x);
    add_stone_pier(
        mesh,
        x,
        Vec2::new(5.5, BRIDGE_FRAME_OFFSET_M + 4.5),
        PIER_TOP_Z,
    );
    let tier_edges_z = [
        PIER_TOP_Z,
        lerp(asphalt_z, top_z, 0.36),
        lerp(asphalt_z, top_z, 0.7),
        top_z,
    ];
    for (tier, edges_z) in tier_edges_z.windows(2).enumerate() {
        let half_length_m = 2.9 - 0.5 * tier as f32;
        let floodlit = Finish::FloodlitSteel.colored(deck.steel.color);
        add_tower_tier(mesh, x, half_length_m, edges_z[0]..edges_z[1], floodlit);
    }
    let cross_top_z = (asphalt_z - 3.0).max(8.0);
    for y in PLANES_Y {
        mesh.add_beam(
            [x, y, PIER_TOP_Z],
            [x, -y, cross_top_z],
            CROSS_BRACE,
            deck.steel,
        );
        mesh.add_sphere([x, y, top_z + 1.4], 0.7, Sides(4), Paint::BEACON);
    }
}

/// Adds one tier of both legs of a tower, and the portal beam that joins them at its top.
fn add_tower_tier(mesh: &mut Mesh, x: f32, half_length_m: f32, heights: Range<f32>, steel: Paint) {
    const CELLS_PER_TIER: u8 = 5;
    let Range {
        start: bottom_z,
        end: top_z,
    } = heights;
    let west_x = x - half_length_m;
    let east_x = x + half_length_m;
    for y in PLANES_Y {
        let outward = y.signum();
        let inner_y = y - 1.05 * outward;
        let outer_y = y + (half_length_m - 0.4) * outward;
        let leg = Rect::from_corners(Vec2::new(west_x, inner_y), Vec2::new(east_x, outer_y));
        mesh.add_prism(&leg.to_polygon(), bottom_z..top_z, steel, steel);
        // The leg is built up of cells, with a splice plate round each joint.
        for joint in 1..=CELLS_PER_TIER {
            let z = lerp(
                bottom_z,
                top_z,
                f32::from(joint) / f32::from(CELLS_PER_TIER),
            );
            mesh.add_prism(
                &leg.grown(0.12).to_polygon(),
                z - 0.5..z - 0.05,
                steel.shaded(0.8),
                steel,
            );
        }

        // A darker rib stands out from both faces of the leg.
        mesh.add_box(
            [west_x - 0.25, y - 0.4, bottom_z],
            [east_x + 0.25, y + 0.7, top_z + 0.8],
            steel.shaded(0.88),
        );

        // A knee brace fills the corner between the leg and the portal beam.
        let corner = Vec3::new(x, y, top_z - 1.0 - PORTAL_DEPTH_M);
        let on_leg = corner - Vec3::Z * 5.0;
        let on_portal = corner - Vec3::Y * 5.5 * outward + Vec3::Z * 0.5;
        let knee = BeamSection::new(2.0 * half_length_m - 1.8, 1.6);
        mesh.add_beam(on_leg, on_portal, knee, steel);
    }
    add_portal_truss(mesh, [west_x + 0.9, east_x - 0.9], top_z - 0.8, steel);
}

/// Adds two chords between a tower's legs, with a row of crosses between them in each of two
/// planes.
fn add_portal_truss(mesh: &mut Mesh, [west_x, east_x]: [f32; 2], top_z: f32, steel: Paint) {
    const CROSSES: u8 = 4;
    let [right_y, left_y] = PLANES_Y;
    let bottom_z = top_z - PORTAL_DEPTH_M;
    for chord_z in [bottom_z, top_z - 1.0] {
        mesh.add_box(
            [west_x, right_y, chord_z],
            [east_x, left_y, chord_z + 1.0],
            steel,
        );
    }
    for cross in 0..CROSSES {
        let [from_y, to_y] = [cross, cross + 1]
            .map(|edge| lerp(right_y, left_y, f32::from(edge) / f32::from(CROSSES)));
        for x in [west_x + 0.4, east_x - 0.4] {
            for [foot_y, head_y] in [[from_y, to_y], [to_y, from_y]] {
                mesh.add_beam(
                    [x, foot_y, bottom_z + 0.5],
                    [x, head_y, top_z - 0.5],
                    BeamSection::square(0.55),
                    steel,
                );
            }
        }
    }
}

/// Adds a cable on each side of the road over one span, with a hanger and a lamp at each joint.
/// `cable_z` gives its height at a distance along the road.
fn add_cables(mesh: &mut Mesh, deck: BridgeDeck, span_x: Range<f32>, cable_z: &dyn Fn(f32) -> f32) {
    const HANGER_SPACING_M: f32 = 11.0;
    const CABLE_RADIUS_M: f32 = 0.45;
    const HANGER_RADIUS_M: f32 = 0.08;
    let joints_x = panel_joints(span_x, HANGER_SPACING_M * deck.coarseness);
    let hanger_paint = deck.steel.shaded(0.8);
    for y in PLANES_Y {
        let joints: Vec<Vec3> = joints_x
            .iter()
            .map(|&x| Vec3::new(x, y, cable_z(x)))
            .collect();
        for segment in joints.windows(2) {
            mesh.add_tube(segment[0], segment[1], CABLE_RADIUS_M, Sides(6), deck.steel);
        }
        for &joint in &joints[1..joints.len() - 1] {
            let hanger_foot = deck.above_asphalt(joint.x, y, -0.6);
            mesh.add_tube(hanger_foot, joint, HANGER_RADIUS_M, Sides(3), hanger_paint);
            let lamp = joint + Vec3::Z * 0.7;
            mesh.add_sphere(lamp, 0.3 * deck.coarseness, Sides(4), FESTOON_LAMP);
        }
    }
}
