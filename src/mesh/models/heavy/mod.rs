//! Buses, lorries and railway carriages: boxes with rounded edges.
//!
//! A `side` is 1 for the left and -1 for the right, and an `end` 1 for the front and -1 for the
//! back.

mod bus;
mod carriage;
pub(super) mod fittings;
mod lorry;
mod open_bus;
mod open_carriage;
pub(super) mod open_sides;

pub use bus::{NUMERAL_PITCH_M, add_bus, add_numeral};
pub use carriage::add_carriage;
pub use lorry::add_lorry;
pub use open_bus::{add_bus_door_leaf, add_open_bus, bus_drivers_place};
pub use open_carriage::{add_carriage_door_leaf, add_open_carriage};

use super::lod::ModelLod;
use super::vehicle_parts::{HEADLIGHT, INDICATOR, RUBBER, TAILLIGHT, WHEEL_WELL, add_number_plate};
use super::wheels::{Wheel, add_wheel};
use crate::base::polygon::Polygon;
use crate::mesh::vertex_data::CabinVertex;
use crate::mesh::{Finish, Mesh, Motion, Paint, Sides};
use glam::{Vec2, Vec3};
use std::f32::consts::FRAC_PI_2;
use std::ops::Range;

pub const HEAVY_WHEEL_RADIUS_M: f32 = 0.48;
const CREAM: Paint = Finish::Metal.colored([232, 230, 220]);
const PLASTIC: Paint = Finish::Metal.colored([52, 54, 58]);
/// Windows with a lit cabin behind them.
const CABIN_WINDOWS: Paint = Finish::LitCabin.colored([255, 226, 170]);

/// A box with rounded upright corners, built in horizontal bands from its floor up.
struct RoundedShell<'a> {
    span_x: Range<f32>,
    half_width_m: f32,
    floor_z: f32,
    bands: &'a [ShellBand],
}

/// One band of a [`RoundedShell`], which starts where the one below it ends.
struct ShellBand {
    top_z: f32,
    /// How far its top edge is drawn in from the shell's full size.
    inset_m: f32,
    paint: Paint,
}

impl ShellBand {
    /// A band with upright sides, which ends at `top_z`.
    fn up_to(top_z: f32, paint: Paint) -> Self {
        Self {
            top_z,
            inset_m: 0.0,
            paint,
        }
    }

    fn inset_by(self, inset_m: f32) -> Self {
        Self { inset_m, ..self }
    }
}

impl RoundedShell<'_> {
    /// Adds each band, and a roof in the paint of the last.
    fn add_to(&self, mesh: &mut Mesh, lod: ModelLod) {
        let mut lower = self.outline(0.0, lod);
        let mut lower_z = self.floor_z;
        for band in self.bands {
            let upper = self.outline(band.inset_m, lod);
            mesh.add_band(&lower, &upper, lower_z..band.top_z, band.paint);
            lower = upper;
            lower_z = band.top_z;
        }
        mesh.add_horizontal_face(&lower, lower_z, self.bands[self.bands.len() - 1].paint);
    }

    /// Returns the shell's rounded rectangle, seen from above and drawn in by `inset_m`.
    fn outline(&self, inset_m: f32, lod: ModelLod) -> Polygon {
        const CORNER_RADIUS_M: f32 = 0.22;
        // How far round its quarter circle each point of a corner is.
        let corner_shares: &[f32] = match lod {
            ModelLod::Close => &[0.0, 0.12, 0.27, 0.42, 0.58, 0.73, 0.88, 1.0],
            ModelLod::Near => &[0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0],
            ModelLod::Middle => &[0.0, 1.0],
            ModelLod::Far => &[0.5],
        };
        let Range {
            start: back_x,
            end: front_x,
        } = self.span_x;
        let centre = Vec2::X * ((back_x + front_x) / 2.0);
        let half_size = Vec2::new((front_x - back_x) / 2.0, self.half_width_m) - inset_m;
        let mut points = Vec::new();
        for quadrant in 0..4 {
            let direction = |share: f32| Vec2::from_angle(FRAC_PI_2 * (quadrant as f32 + share));
            let arc_centre = centre + direction(0.5).signum() * (half_size - CORNER_RADIUS_M);
            for &share in corner_shares {
                points.push(arc_centre + direction(share) * CORNER_RADIUS_M);
            }
        }
        Polygon { vertices: points }
    }
}

/// Tells the shader where the driver's row is, behind all the glass that has been added.
fn place_cabin(mesh: &mut Mesh, glass: Paint, head_position: Vec3) {
    for vertex in 0..mesh.positions.len() {
        if mesh.paint(vertex) == glass {
            let from_head = Vec3::from(mesh.positions[vertex]) - head_position;
            mesh.data[vertex] = CabinVertex { from_head }.pack().into();
        }
    }
}

/// What a bus and a lorry both have under and round their bodies.
struct Chassis {
    half_size: Vec3,
    front_axle_x: f32,
    rear_axle_x: f32,
    underbody_top_z: f32,
}

impl Chassis {
    /// Adds a dark underbody and the lights. Nearer levels add wheels and bumpers, and the nearest
    /// mirrors.
    fn add_to(&self, mesh: &mut Mesh, lod: ModelLod) {
        const UNDERBODY: Paint = Finish::Matte.colored([10; 3]);
        let half = self.half_size;
        mesh.add_box(
            [0.3 - half.x, 0.35 - half.y, 0.28],
            [half.x - 0.3, half.y - 0.35, self.underbody_top_z],
            UNDERBODY,
        );
        for side in [-1.0, 1.0] {
            self.add_lights(mesh, side, lod);
            if !lod.is_far() {
                self.add_wheels(mesh, side, lod);
            }
            if lod.is_near() {
                self.add_mirror(mesh, side);
            }
        }
        if !lod.is_far() {
            for end in [-1.0, 1.0] {
                self.add_bumper_and_number_plate(mesh, end);
            }
        }
    }

    /// Adds the headlight and the tail light of one side, each with an indicator outside it.
    fn add_lights(&self, mesh: &mut Mesh, side: f32, lod: ModelLod) {
        let half = self.half_size;
        for (end, light) in [(1.0, HEADLIGHT), (-1.0, TAILLIGHT)] {
            let has_round_lamps = lod.is_near() && light == HEADLIGHT;
            let mut add_lens = |from_side_m: Range<f32>, paint: Paint| {
                mesh.add_box(
                    [
                        end * (half.x - 0.1),
                        side * (half.y - from_side_m.end),
                        0.72,
                    ],
                    [
                        end * (half.x + 0.01),
                        side * (half.y - from_side_m.start),
                        0.92,
                    ],
                    paint,
                );
            };
            add_lens(0.38..0.72, if has_round_lamps { PLASTIC } else { light });
            if !lod.is_far() {
                add_lens(0.24..0.36, INDICATOR);
            }
            for from_side_m in [0.47, 0.63].into_iter().filter(|_| has_round_lamps) {
                let centre = Vec3::new(half.x + 0.012, side * (half.y - from_side_m), 0.82);
                mesh.add_lathe_about(
                    centre,
                    Vec3::X,
                    &[[0.07, 0.0], [0.0, 0.02]],
                    Sides(10),
                    light,
                );
            }
        }
    }

    /// Adds the two wheels of one side, each against a dark disc that passes for its arch.
    fn add_wheels(&self, mesh: &mut Mesh, side: f32, lod: ModelLod) {
        const ARCH_RADIUS_M: f32 = HEAVY_WHEEL_RADIUS_M + 0.09;
        const ARCH: [[f32; 2]; 3] = [[ARCH_RADIUS_M, 0.0], [ARCH_RADIUS_M, 0.295], [0.0, 0.295]];
        let arch_sides = if lod.is_near() { 22 } else { 7 };
        for (x, motion) in [
            (self.front_axle_x, Motion::RollingAndSteering),
            (self.rear_axle_x, Motion::Rolling),
        ] {
            let hub = Vec3::new(x, side * (self.half_size.y - 0.29), HEAVY_WHEEL_RADIUS_M);
            mesh.add_lathe_about(hub, Vec3::Y * side, &ARCH, arch_sides, WHEEL_WELL);
            add_wheel(mesh, hub, Wheel::Steel, motion, lod);
        }
    }

    /// Adds the tall mirror that stands out from one front corner.
    fn add_mirror(&self, mesh: &mut Mesh, side: f32) {
        let half = self.half_size;
        mesh.add_box(
            [half.x - 0.12, side * (half.y + 0.02), 1.95],
            [half.x - 0.04, side * (half.y + 0.2), 2.35],
            RUBBER,
        );
        let arm = [half.y - 0.1, half.y + 0.12].map(|y| Vec3::new(half.x - 0.08, side * y, 2.36));
        mesh.add_tube(arm[0], arm[1], 0.02, 4, RUBBER);
    }

    /// Adds a bumper with a number plate on it, at the front for an `end` of 1, and at the
    /// back for -1.
    fn add_bumper_and_number_plate(&self, mesh: &mut Mesh, end: f32) {
        let half = self.half_size;
        mesh.add_box(
            [end * (half.x - 0.2), 0.12 - half.y, 0.34],
            [end * (half.x + 0.03), half.y - 0.12, 0.62],
            PLASTIC,
        );
        add_number_plate(mesh, Vec3::new(end * (half.x + 0.036), 0.0, 0.48));
    }
}

/// The glazed sides of a bus or a carriage.
struct PassengerCabin {
    size: Vec3,
    door_sill_z: f32,
    window_sill_z: f32,
    window_head_z: f32,
    glass: Paint,
}

impl PassengerCabin {
    /// Adds the pillars between the windows. Each is a slab that shows on both sides.
    fn add_window_pillars(&self, mesh: &mut Mesh, paint: Paint) {
        const WINDOW_LENGTH_M: f32 = 1.45;
        let outer_y = self.size.y / 2.0 + 0.004;
        let windows = (self.size.x / WINDOW_LENGTH_M) as u32;
        for pillar in 0..=windows {
            let x = (self.size.x - 0.6) * (pillar as f32 / windows as f32 - 0.5);
            mesh.add_box(
                [x - 0.06, -outer_y, self.window_sill_z],
                [x + 0.06, outer_y, self.window_head_z],
                paint,
            );
        }
    }

    /// Adds a black double door with two lit panes, centred at `x` on one side.
    fn add_door(&self, mesh: &mut Mesh, x: f32, side: f32) {
        let half_width_m = self.size.y / 2.0;
        let inner_y = side * (half_width_m - 0.1);
        mesh.add_box(
            [x - 0.62, inner_y, self.door_sill_z],
            [x + 0.62, side * (half_width_m + 0.008), self.window_head_z],
            RUBBER,
        );
        let pane_y = side * (half_width_m + 0.014);
        for leaf in [-1.0, 1.0] {
            mesh.add_box(
                [x + leaf * 0.04, inner_y, self.door_sill_z + 0.35],
                [x + leaf * 0.55, pane_y, self.window_head_z - 0.1],
                self.glass,
            );
        }
    }
}
