//! The patches of shade and light that go with a model, blended over whatever is behind them.

use super::installations::{CHIMNEY_HEIGHT_M, COOLING_TOWER_HEIGHT_M};
use super::lod::ModelLod;
use super::vehicle_parts::HEADLIGHT;
use super::{BodyStyle, Model};
use crate::city::{FurnitureKind, Installation, LAMP_REACH_M, VehicleKind};
use crate::mesh::vertex_data::{DecalVertex, ParticleVertex};
use crate::mesh::{Finish, Mesh, Motion, SQUARE};
use glam::{Vec2, Vec3};

/// A horizontal rectangle, just above the local origin.
struct Decal {
    centre: Vec2,
    half_size_m: Vec2,
    /// Tells the shader what kind of decal it is.
    finish: Finish,
    opacity: f32,
}

impl Decal {
    /// The soft shade on the ground under a model.
    fn contact_shadow(half_size_m: Vec2, opacity: f32) -> Self {
        Self {
            centre: Vec2::ZERO,
            half_size_m,
            finish: Finish::Matte,
            opacity,
        }
    }

    /// The shadow that someone casts by the street lamps. The shader turns and stretches it.
    fn lamp_shadow() -> Self {
        Self {
            finish: Finish::Lamp,
            ..Self::contact_shadow(Vec2::ONE, 0.7)
        }
    }

    /// The pool of light on the road ahead of a vehicle.
    fn headlight_pool(kind: VehicleKind) -> Self {
        let half_size_m = Vec2::new(10.0, 4.0);
        Self {
            centre: Vec2::X * (kind.size().x / 2.0 + half_size_m.x),
            half_size_m,
            finish: Finish::Headlight,
            opacity: 0.0,
        }
    }

    /// The blur of a helicopter's turning rotor.
    fn rotor_blur() -> Self {
        Self {
            centre: Vec2::ZERO,
            half_size_m: Vec2::splat(4.7),
            finish: Finish::Metal,
            opacity: 0.2,
        }
    }

    /// Adds the quad, with the vertex data from which the shader fades it towards its edges.
    fn add_to(&self, mesh: &mut Mesh) {
        const LIFT_M: f32 = 0.025;
        let corners = SQUARE.map(|corner| (self.centre + corner * self.half_size_m).extend(LIFT_M));
        let paint = self.finish.colored(HEADLIGHT.color);
        mesh.add_face_with_data(&corners, paint, |index| {
            DecalVertex {
                corner: SQUARE[index],
                opacity: self.opacity,
            }
            .pack()
        });
    }
}

/// Adds `count` soft spots at a source. The shader moves each through its life and gives it its
/// size.
fn add_particles(mesh: &mut Mesh, motion: Motion, source: Vec3, count: u32) {
    add_colored_particles(mesh, motion, source, count, [255; 3]);
}

fn add_colored_particles(
    mesh: &mut Mesh,
    motion: Motion,
    source: Vec3,
    count: u32,
    color: [u8; 3],
) {
    const HALF_SIZE_M: f32 = 0.005;
    let corners = SQUARE.map(|corner| source + (corner * HALF_SIZE_M).extend(0.0));
    mesh.pen.flags = motion as u8;
    for index in 0..count {
        let rank = index as f32 / count as f32;
        mesh.add_face_with_data(&corners, Finish::Matte.colored(color), |corner| {
            ParticleVertex {
                corner: SQUARE[corner],
                rank,
            }
            .pack()
        });
    }
    mesh.pen.flags = Motion::Fixed as u8;
}

/// Adds a model's decals, if it has any at this level of detail.
pub fn add_decals(mesh: &mut Mesh, model: Model, lod: ModelLod) {
    const ROTOR_Z: f32 = 2.9;
    match model {
        Model::Vehicle(style) if !lod.is_far() && style != BodyStyle::Cyclist => {
            let kind = style.kind();
            Decal::contact_shadow(kind.size().truncate() / 2.0 + 0.55, 0.88).add_to(mesh);
            Decal::headlight_pool(kind).add_to(mesh);
            for side in [-1.0, 1.0] {
                let rear_tyre = Vec3::new(-0.36, 0.42 * side, 0.0) * kind.size();
                add_particles(mesh, Motion::Spraying, rear_tyre, 5);
            }
        }
        Model::Tree(_) | Model::Bin if lod.is_near() => {
            Decal::contact_shadow(Vec2::splat(0.6), 0.45).add_to(mesh)
        }
        Model::Furniture(FurnitureKind::SteamVent) => add_particles(
            mesh,
            Motion::Steaming,
            Vec3::Z * FurnitureKind::SteamVent.size().z,
            14,
        ),
        Model::Fountain if !lod.is_far() => {
            add_particles(mesh, Motion::Spouting, Vec3::Z * 3.9, 260)
        }
        Model::StreetLamp | Model::BannerLamp => {
            add_particles(mesh, Motion::Glowing, Vec3::new(LAMP_REACH_M, 0.0, 7.9), 1)
        }
        Model::ParkLamp => add_particles(mesh, Motion::Glowing, Vec3::Z * 3.85, 1),
        Model::Furniture(kind) if lod.is_near() => {
            Decal::contact_shadow(kind.size().truncate() / 2.0 + 0.25, 0.4).add_to(mesh)
        }
        Model::Garden(kind) if kind.is_plant() && !lod.is_far() => {
            Decal::contact_shadow(kind.size().truncate() / 2.0 + 0.55, 0.5).add_to(mesh)
        }
        Model::Bench if lod.is_near() => {
            Decal::contact_shadow(Vec2::new(0.6, 1.2), 0.45).add_to(mesh)
        }
        _ if model.is_on_foot() && !lod.is_far() => {
            Decal::contact_shadow(Vec2::new(0.42, 0.32), 0.34).add_to(mesh);
            Decal::lamp_shadow().add_to(mesh);
        }
        Model::Installation(Installation::Chimney) => add_colored_particles(
            mesh,
            Motion::Smoking,
            Vec3::Z * CHIMNEY_HEIGHT_M,
            26,
            [186, 182, 178],
        ),
        Model::Installation(Installation::CoolingTower) => {
            for corner in SQUARE {
                add_particles(
                    mesh,
                    Motion::Smoking,
                    (3.0 * corner).extend(COOLING_TOWER_HEIGHT_M),
                    11,
                );
            }
        }
        Model::Fire => {
            add_colored_particles(mesh, Motion::Smoking, Vec3::Z * 3.0, 40, [52, 48, 46]);
            add_particles(mesh, Motion::Flaming, Vec3::ZERO, 70);
        }
        Model::HoseJet => add_particles(mesh, Motion::Hosing, Vec3::ZERO, 240),
        Model::Helicopter => {
            mesh.set_frame(Vec3::Z * ROTOR_Z, Vec2::X);
            Decal::rotor_blur().add_to(mesh);
        }
        _ => {}
    }
}
