//! The girders, bracing and lights that several kinds of bridge share.

use super::BridgeDeck;
use crate::base::math::lerp;
use crate::city::BRIDGE_FRAME_OFFSET_M;
use crate::mesh::{BeamSection, Finish, Mesh, Paint, Sides};
use glam::Vec3;
use std::ops::Range;

/// The two vertical planes, right and left of the road, in which towers, cables and girders stand.
pub const PLANES_Y: [f32; 2] = [-BRIDGE_FRAME_OFFSET_M, BRIDGE_FRAME_OFFSET_M];
/// The string of lamps along a cable or a top chord.
pub const FESTOON_LAMP: Paint = Finish::Lamp.colored([255, 236, 200]);

/// Divides a stretch into an even number of equal panels, each about `panel_m` long. Returns the x
/// of every joint, both ends included.
pub fn panel_joints(stretch_x: Range<f32>, panel_m: f32) -> Vec<f32> {
    let pairs = ((stretch_x.end - stretch_x.start) / panel_m / 2.0).round();
    let panels = 2.0 * pairs.max(1.0);
    (0..=panels as u32)
        .map(|joint| lerp(stretch_x.start, stretch_x.end, joint as f32 / panels))
        .collect()
}

/// A pair of lattice girders, one on each side of the road.
pub struct LatticeGirders<'a> {
    pub joints_x: &'a [f32],
    /// The height of the lower chord at a distance along the road.
    pub lower_chord_z: &'a dyn Fn(f32) -> f32,
    pub upper_chord_z: &'a dyn Fn(f32) -> f32,
    pub chord_thickness_m: f32,
}

impl LatticeGirders<'_> {
    /// Adds the two chords of each girder, a post at each joint, and a zigzag of diagonals.
    pub fn add_to(&self, mesh: &mut Mesh, steel: Paint) {
        let chord = BeamSection::square(self.chord_thickness_m);
        let post = BeamSection::square(self.chord_thickness_m * 0.55);
        let diagonal = BeamSection::square(self.chord_thickness_m * 0.5);
        for y in PLANES_Y {
            let lower = |x: f32| Vec3::new(x, y, (self.lower_chord_z)(x));
            let upper = |x: f32| Vec3::new(x, y, (self.upper_chord_z)(x));
            for (joint, &x) in self.joints_x.iter().enumerate() {
                mesh.add_beam(lower(x), upper(x), post, steel);
                if joint == 0 {
                    continue;
                }
                let previous_x = self.joints_x[joint - 1];
                mesh.add_beam(lower(previous_x), lower(x), chord, steel);
                mesh.add_beam(upper(previous_x), upper(x), chord, steel);
                if joint % 2 == 0 {
                    mesh.add_beam(lower(previous_x), upper(x), diagonal, steel);
                } else {
                    mesh.add_beam(upper(previous_x), lower(x), diagonal, steel);
                }
            }
        }
    }

    /// Joins the two upper chords with struts and crosses wherever they clear the road, and puts a
    /// lamp over each end of a strut.
    pub fn add_wind_bracing(&self, mesh: &mut Mesh, deck: BridgeDeck) {
        /// Nothing crosses the road lower than this.
        const HEADROOM_M: f32 = 7.5;
        const STRUT: BeamSection = BeamSection::new(0.6, 0.7);
        const CROSS: BeamSection = BeamSection::square(0.35);
        let on_chords = |x: f32| PLANES_Y.map(|y| Vec3::new(x, y, (self.upper_chord_z)(x)));
        let clears_road = |x: f32| (self.upper_chord_z)(x) > deck.asphalt_z(x) + HEADROOM_M;
        for &x in self.joints_x.iter().filter(|&&x| clears_road(x)) {
            let [right, left] = on_chords(x);
            mesh.add_beam(right, left, STRUT, deck.steel);
            for end in [right, left] {
                mesh.add_sphere(
                    end + Vec3::Z,
                    0.32 * deck.coarseness,
                    Sides(4),
                    FESTOON_LAMP,
                );
            }
        }
        for panel in self.joints_x.windows(2) {
            if panel.iter().all(|&x| clears_road(x)) {
                let [west_right, west_left] = on_chords(panel[0]);
                let [east_right, east_left] = on_chords(panel[1]);
                mesh.add_beam(west_right, east_left, CROSS, deck.steel);
                mesh.add_beam(west_left, east_right, CROSS, deck.steel);
            }
        }
    }
}
