//! A town bicycle. Its rider is a figure of the crowd.

use super::lod::ModelLod;
use super::vehicle_parts::{HEADLIGHT, TAILLIGHT};
use crate::city::WHEEL_RADIUS_M;
use crate::mesh::{Finish, Mesh, Motion, Paint, Sides};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

// The joints of the frame.
const REAR_HUB: Vec3 = Vec3::new(-0.55, 0.0, WHEEL_RADIUS_M);
const FRONT_HUB: Vec3 = Vec3::new(0.55, 0.0, WHEEL_RADIUS_M);
const CRANK: Vec3 = Vec3::new(-0.1, 0.0, 0.3);
const SEAT_CLAMP: Vec3 = Vec3::new(-0.25, 0.0, 0.8);
const HEADSET: Vec3 = Vec3::new(0.38, 0.0, 0.86);

/// How the tubes of the frame and the tyres are drawn at one level of detail.
#[derive(Clone, Copy)]
struct Tubing {
    radius_m: f32,
    sides: u32,
    segments_per_tyre: u32,
}

impl Tubing {
    /// Returns simpler and thicker tubing for a bicycle that is further away.
    fn for_lod(lod: ModelLod) -> Self {
        match lod {
            ModelLod::Close | ModelLod::Near => Self {
                radius_m: 0.02,
                sides: 5,
                segments_per_tyre: 16,
            },
            ModelLod::Middle => Self {
                radius_m: 0.03,
                sides: 3,
                segments_per_tyre: 8,
            },
            ModelLod::Far => Self {
                radius_m: 0.05,
                sides: 3,
                segments_per_tyre: 4,
            },
        }
    }
}

/// Adds two turning wheels and a frame in the instance's colour, and except from afar the
/// handlebars, saddle and lights.
pub fn add_bicycle(mesh: &mut Mesh, lod: ModelLod) {
    let tubing = Tubing::for_lod(lod);
    for hub in [REAR_HUB, FRONT_HUB] {
        mesh.add_moving_part(Motion::Rolling, hub, |mesh| {
            add_spoked_wheel(mesh, hub, lod)
        });
    }
    let frame = [
        (SEAT_CLAMP, HEADSET),
        (CRANK, HEADSET),
        (CRANK, SEAT_CLAMP),
        (REAR_HUB, SEAT_CLAMP),
        (REAR_HUB, CRANK),
        (FRONT_HUB, HEADSET),
    ];
    for (from, to) in frame {
        mesh.add_tube(from, to, tubing.radius_m, tubing.sides, Paint::BODYWORK);
    }
    if !lod.is_far() {
        add_handlebars_saddle_and_lights(mesh, tubing.sides);
    }
}

/// Adds a tyre as a ring of straight tubes, and from near a spoke to each joint of the ring.
fn add_spoked_wheel(mesh: &mut Mesh, hub: Vec3, lod: ModelLod) {
    const TYRE: Paint = Finish::Matte.colored([24; 3]);
    const SPOKE_RADIUS_M: f32 = 0.003;
    let tubing = Tubing::for_lod(lod);
    let on_rim = |joint: u32| {
        let angle = TAU * joint as f32 / tubing.segments_per_tyre as f32;
        let offset = Vec2::from_angle(angle) * (WHEEL_RADIUS_M - tubing.radius_m);
        hub + Vec3::new(offset.x, 0.0, offset.y)
    };
    for joint in 0..tubing.segments_per_tyre {
        let from = on_rim(joint);
        mesh.add_tube(from, on_rim(joint + 1), tubing.radius_m, tubing.sides, TYRE);
        if lod.is_near() {
            mesh.add_tube(hub, from, SPOKE_RADIUS_M, Sides(3), Paint::STEEL);
        }
    }
}

/// Adds the small parts of a bicycle. `sides` is the number of facets round their tubes.
fn add_handlebars_saddle_and_lights(mesh: &mut Mesh, sides: u32) {
    let stem_top = Vec3::new(0.33, 0.0, 1.05);
    let right_grip = stem_top.with_y(-0.28);
    let left_grip = stem_top.with_y(0.28);
    mesh.add_tube(HEADSET, stem_top, 0.015, sides, Paint::STEEL);
    mesh.add_tube(right_grip, left_grip, 0.016, sides, Paint::IRON);

    let saddle = Vec3::new(-0.27, 0.0, 0.89);
    mesh.add_tube(SEAT_CLAMP, saddle.with_z(0.88), 0.013, sides, Paint::STEEL);
    mesh.add_ellipsoid(saddle, [0.13, 0.07, 0.03], Sides(6), Paint::IRON);

    mesh.add_box([0.41, -0.03, 0.84], [0.46, 0.03, 0.9], HEADLIGHT);
    mesh.add_box([-0.36, -0.025, 0.72], [-0.32, 0.025, 0.78], TAILLIGHT);
}
