//! Bakes ambient occlusion: how much of the sky the rest of the figure hides from each vertex.
//!
//! Each vertex stands for a small disc, and hides the share of the sky that its form factor gives.

use crate::surface::{MATERIALS, MeshesByMaterial};
use glam::Vec3;
use std::f32::consts::PI;

/// Limbs move, so what is further off than this casts no shade.
const REACH_M: f32 = 0.12;
const STRENGTH: f32 = 1.25;
const MIN_OPENNESS: f32 = 0.3;

struct Disc {
    centre: Vec3,
    normal: Vec3,
    area_m2: f32,
}

impl Disc {
    /// The share of the sky that it hides from another, if it faces that.
    fn form_factor_from(&self, receiver: &Disc) -> f32 {
        let (direction, distance_m) = (self.centre - receiver.centre).normalize_and_length();
        if !(1e-4..REACH_M).contains(&distance_m) {
            return 0.0;
        }
        let facing =
            direction.dot(receiver.normal).max(0.0) * (-direction.dot(self.normal)).max(0.0);
        let share = self.area_m2 / (PI * distance_m * distance_m + self.area_m2);
        facing * share * (1.0 - distance_m / REACH_M)
    }
}

/// Fills in each mesh's openness. An accessory shades only itself, since it may not be worn.
pub fn bake(meshes: &mut MeshesByMaterial) {
    let discs = meshes.each_ref().map(|mesh| {
        let vertices = mesh.vertices.iter().zip(mesh.area_normals());
        Vec::from_iter(vertices.map(|(vertex, area_normal)| Disc {
            centre: vertex.position,
            normal: area_normal.normalize_or(Vec3::Z),
            area_m2: area_normal.length(),
        }))
    });
    for (own, mesh) in meshes.iter_mut().enumerate() {
        let is_always_there = |&other: &usize| other == own || !MATERIALS[other].name.contains(' ');
        let others = (0..MATERIALS.len()).filter(is_always_there);
        let occluders: Vec<&Disc> = others.flat_map(|other| &discs[other]).collect();
        let openness = |receiver: &Disc| {
            let hidden = occluders.iter().map(|disc| disc.form_factor_from(receiver));
            (1.0 - STRENGTH * hidden.sum::<f32>()).max(MIN_OPENNESS)
        };
        mesh.openness = discs[own].iter().map(openness).collect();
    }
}
