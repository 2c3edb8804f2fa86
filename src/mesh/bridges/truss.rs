//! A cantilever bridge's trusses and piers.

use super::steelwork::{LatticeGirders, PLANES_Y, panel_joints};
use super::{BridgeDeck, add_stone_pier};
use crate::base::math::{lerp, square};
use crate::city::{BRIDGE_FRAME_OFFSET_M, Span};
use crate::mesh::{Mesh, Sides};
use glam::Vec2;

/// Adds a cantilever truss that is deepest over its two main piers, where finials crown it, and
/// rests on a smaller pier at each end.
pub fn add_truss_structure(mesh: &mut Mesh, deck: BridgeDeck) {
    const FINIAL: [[f32; 2]; 3] = [[1.2, 0.0], [0.9, 2.0], [0.0, 8.0]];
    let Span {
        start_m: west_pier_x,
        end_m: east_pier_x,
    } = deck.bridge.main_piers_m(deck.road);
    let top_z = deck.bridge.top_level_m(deck.road);
    let cantilever_m = (east_pier_x - west_pier_x) / 2.0;
    // This is 1 over a main pier, and falls to 0 a cantilever's length away.
    let nearness_to_pier = |x: f32| {
        let distance_m = (x - west_pier_x).abs().min((x - east_pier_x).abs());
        square((1.0 - distance_m / cantilever_m).max(0.0))
    };
    let lower_chord_z = |x: f32| deck.asphalt_z(x) - 1.0 - 7.0 * square(nearness_to_pier(x));
    let upper_chord_z = |x: f32| lerp(deck.asphalt_z(x) + 10.0, top_z, nearness_to_pier(x));
    let trusses = LatticeGirders {
        joints_x: &truss_joints(deck),
        lower_chord_z: &lower_chord_z,
        upper_chord_z: &upper_chord_z,
        chord_thickness_m: 1.2,
    };
    trusses.add_to(mesh, deck.steel);
    trusses.add_wind_bracing(mesh, deck);

    let main_pier_half_size_m = Vec2::new(3.5, BRIDGE_FRAME_OFFSET_M + 2.5);
    for x in [west_pier_x, east_pier_x] {
        add_stone_pier(mesh, x, main_pier_half_size_m, lower_chord_z(x));
        for y in PLANES_Y {
            mesh.add_lathe([x, y, upper_chord_z(x)], &FINIAL, Sides(4), deck.steel);
        }
    }
    let end_pier_half_size_m = Vec2::new(2.0, BRIDGE_FRAME_OFFSET_M + 1.0);
    for x in deck.bridge.superstructure_ends_m(deck.road).ends_m() {
        add_stone_pier(mesh, x, end_pier_half_size_m, deck.asphalt_z(x) - 1.4);
    }
}

/// Returns the x of each joint of the truss. Its three spans are divided one by one, so that a
/// joint falls on each main pier.
fn truss_joints(deck: BridgeDeck) -> Vec<f32> {
    let Span {
        start_m: west_pier_x,
        end_m: east_pier_x,
    } = deck.bridge.main_piers_m(deck.road);
    let Span {
        start_m: west_end_x,
        end_m: east_end_x,
    } = deck.bridge.superstructure_ends_m(deck.road);
    let spans_x = [
        west_end_x..west_pier_x,
        west_pier_x..east_pier_x,
        east_pier_x..east_end_x,
    ];
    let mut joints_x = spans_x
        .map(|span_x| panel_joints(span_x, 12.0 * deck.coarseness))
        .concat();
    joints_x.dedup_by(|a, b| (*a - *b).abs() < 0.1);
    joints_x
}
