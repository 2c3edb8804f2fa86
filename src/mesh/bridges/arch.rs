//! A steel arch bridge's ribs, hangers and pylons.

use super::steelwork::{LatticeGirders, PLANES_Y, panel_joints};
use super::{BridgeDeck, STONE, add_stone_pier};
use crate::base::math::{lerp, square};
use crate::base::polygon::Rect;
use crate::city::{BRIDGE_FRAME_OFFSET_M, Span};
use crate::mesh::{BeamSection, Mesh};
use glam::{Vec2, Vec3};

/// Adds a braced arch that springs from the water, passes through the deck and ends between stone
/// pylons.
pub fn add_arch_structure(mesh: &mut Mesh, deck: BridgeDeck) {
    const DEPTH_AT_CROWN_M: f32 = 7.0;
    const SPRINGING_Z: f32 = 6.0;
    let Span {
        start_m: west_x,
        end_m: east_x,
    } = deck.bridge.main_piers_m(deck.road);
    let crown_z = deck.bridge.top_level_m(deck.road);
    // Both chords are parabolas: this is 0 at the crown and 1 at either end.
    let fall = |x: f32| square(2.0 * (x - west_x) / (east_x - west_x) - 1.0);
    let ribs = LatticeGirders {
        joints_x: &panel_joints(west_x..east_x, 13.0 * deck.coarseness),
        lower_chord_z: &|x| lerp(crown_z - DEPTH_AT_CROWN_M, SPRINGING_Z, fall(x)),
        upper_chord_z: &|x| lerp(crown_z, deck.asphalt_z(west_x) + 4.0, fall(x)),
        chord_thickness_m: 1.5,
    };
    ribs.add_to(mesh, deck.steel);
    ribs.add_wind_bracing(mesh, deck);
    add_hangers(mesh, deck, &ribs);
    for (end_x, outward) in [(west_x, -1.0), (east_x, 1.0)] {
        add_pylons(mesh, end_x + outward * 5.0, deck.asphalt_z(end_x));
    }
}

/// Hangs the deck from each joint of the ribs' lower chords that is above it.
fn add_hangers(mesh: &mut Mesh, deck: BridgeDeck, ribs: &LatticeGirders) {
    for &x in ribs.joints_x {
        let chord_z = (ribs.lower_chord_z)(x);
        if chord_z > deck.asphalt_z(x) + 1.0 {
            for y in PLANES_Y {
                let foot = deck.above_asphalt(x, y, -1.8);
                let head = Vec3::new(x, y, chord_z);
                mesh.add_beam(foot, head, BeamSection::square(0.35), deck.steel);
            }
        }
    }
}

/// Adds the pier at one end of the arch, and the stone tower that stands on it on each side of the
/// road.
fn add_pylons(mesh: &mut Mesh, x: f32, asphalt_z: f32) {
    const BELOW_ASPHALT_M: f32 = 1.4;
    const HEIGHT_M: f32 = 24.0;
    const TOP_INSET_M: f32 = 2.9;
    const HALF_SIZE_M: Vec2 = Vec2::new(5.0, 3.1);
    let pier_half_size_m = Vec2::new(6.0, BRIDGE_FRAME_OFFSET_M + 6.0);
    add_stone_pier(mesh, x, pier_half_size_m, asphalt_z - BELOW_ASPHALT_M);
    // A battered shaft, a cornice, and a set-back attic with a sloping cap.
    let profile = [
        [0.0, -BELOW_ASPHALT_M],
        [-0.5, 17.0],
        [0.0, 17.2],
        [0.0, 18.2],
        [-0.9, 18.4],
        [-1.0, 22.0],
        [-TOP_INSET_M, HEIGHT_M],
    ]
    .map(|[out_m, up_m]| [out_m, asphalt_z + up_m]);
    for y in PLANES_Y {
        let centre = Vec2::new(x, y + 2.4 * y.signum());
        let pylon = Rect::from_centre(centre, HALF_SIZE_M).to_polygon();
        mesh.add_moulding(&pylon, &profile, STONE);
        mesh.add_horizontal_face(
            &pylon.mitred_offset(TOP_INSET_M),
            asphalt_z + HEIGHT_M,
            STONE,
        );
    }
}
