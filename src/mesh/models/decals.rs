//! The patches of shade and light that go with a model, blended over whatever is behind them.

use super::Model;
use super::lod::ModelLod;
use super::vehicle_parts::HEADLIGHT;
use crate::city::VehicleKind;
use crate::mesh::vertex_data::DecalVertex;
use crate::mesh::{Finish, Mesh, SQUARE};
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

/// Adds a model's decals, if it has any at this level of detail.
pub fn add_decals(mesh: &mut Mesh, model: Model, lod: ModelLod) {
    const ROTOR_Z: f32 = 2.9;
    match model {
        Model::Vehicle(kind) if !lod.is_far() && kind != VehicleKind::Cyclist => {
            Decal::contact_shadow(kind.size().truncate() / 2.0 + 0.55, 0.88).add_to(mesh);
            Decal::headlight_pool(kind).add_to(mesh);
        }
        Model::Tree(_) | Model::Bin if lod.is_near() => {
            Decal::contact_shadow(Vec2::splat(0.6), 0.45).add_to(mesh)
        }
        Model::Bench if lod.is_near() => {
            Decal::contact_shadow(Vec2::new(0.6, 1.2), 0.45).add_to(mesh)
        }
        Model::Person | Model::Jogger if !lod.is_far() => {
            Decal::contact_shadow(Vec2::new(0.42, 0.34), 0.3).add_to(mesh)
        }
        Model::Helicopter => {
            mesh.set_frame(Vec3::Z * ROTOR_Z, Vec2::X);
            Decal::rotor_blur().add_to(mesh);
        }
        _ => {}
    }
}
