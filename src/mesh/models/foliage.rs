//! Cards of leaves, and the mask that cuts each to a spray.

use crate::base::random::{Rng, Seed};
use crate::mesh::vertex_data::LeafVertex;
use crate::mesh::{Finish, Mesh, Motion, Paint, SQUARE};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// It takes the instance's colour.
pub const LEAVES: Paint = Finish::Foliage.colored([255; 3]);
/// A spiral with this step spreads things evenly.
pub const GOLDEN_ANGLE_RAD: f32 = 2.4;

/// A square that the leaf mask cuts to a spray of leaves.
pub struct LeafCard {
    pub centre: Vec3,
    pub half_size_m: f32,
    /// From the middle of the canopy, scaled so that its length is about 1 on the surface.
    pub outward: Vec3,
}

/// Returns a unit vector that is equally likely to point in any direction.
pub fn random_direction(rng: &mut Rng) -> Vec3 {
    Vec3::new(rng.normal(), rng.normal(), rng.normal()).normalize_or(Vec3::Z)
}

impl LeafCard {
    /// Adds the card as a swaying quad, turned at random but tending to face outwards. Its normals
    /// light it as if it were the surface of the canopy.
    pub fn add_to(&self, mesh: &mut Mesh, paint: Paint, rng: &mut Rng) {
        let facing = (random_direction(rng) + self.outward.normalize() * 0.7).normalize();
        let (u_axis, v_axis) = facing.any_orthonormal_pair();
        let rotation = Vec2::from_angle(rng.between(0.0, TAU));
        // Leaves deep in the canopy see less of the sky.
        let openness = (0.42 + 0.55 * self.outward.length()).min(1.0);
        let paint = paint.shaded(openness * rng.between(0.86, 1.0));
        let fall_threshold = rng.fraction();
        mesh.pen.flags = Motion::Swaying as u8;
        let vertices = SQUARE.map(|corner| {
            let rotated = rotation.rotate(corner);
            let offset = (u_axis * rotated.x + v_axis * rotated.y) * self.half_size_m;
            let normal = (self.outward + offset * 0.25 + facing * 0.3 + Vec3::Z * 0.35).normalize();
            let data = LeafVertex {
                uv: corner / 2.0 + 0.5,
                fall_threshold,
            };
            mesh.add_vertex(self.centre + offset, normal, paint, data.pack())
        });
        mesh.add_quad(vertices);
    }
}

/// One leaf of the leaf mask, in coordinates that run from -1 to 1 across the mask.
struct MaskLeaf {
    centre: Vec2,
    /// The rotation that lays the leaf along x.
    to_local: Vec2,
    brightness: u8,
}

impl MaskLeaf {
    const COUNT: u32 = 62;

    /// Places a leaf on a spiral that fills the mask evenly. It points roughly outwards.
    fn new(index: u32, rng: &mut Rng) -> Self {
        let angle = index as f32 * GOLDEN_ANGLE_RAD;
        let radius = ((index as f32 + 0.5) / Self::COUNT as f32).sqrt();
        Self {
            centre: Vec2::from_angle(angle) * radius * rng.between(0.72, 0.86),
            to_local: Vec2::from_angle(-angle + rng.between(-0.9, 0.9)),
            brightness: rng.between(130.0, 255.0) as u8,
        }
    }

    /// Whether a point lies within the leaf's outline, which is two parabolas.
    fn covers(&self, point: Vec2) -> bool {
        const HALF_LENGTH: f32 = 0.135;
        const WIDTH_PER_LENGTH: f32 = 0.55;
        let local = self.to_local.rotate(point - self.centre) / HALF_LENGTH;
        local.y.abs() < WIDTH_PER_LENGTH * (1.0 - local.x * local.x)
    }
}

/// Draws a square picture of a spray of leaves, `size` texels a side. Each texel is its coverage
/// and its leaf's brightness.
pub fn leaf_mask(size: u32) -> Vec<[u8; 2]> {
    const GAP: [u8; 2] = [0, 190];
    let rng = &mut Seed::from_text("tree").stream("leaves").rng(0);
    let leaves: Vec<MaskLeaf> = (0..MaskLeaf::COUNT)
        .map(|index| MaskLeaf::new(index, rng))
        .collect();
    let texel = |index: u32| {
        let texel_centre = Vec2::new((index % size) as f32, (index / size) as f32) + 0.5;
        let point = texel_centre / size as f32 * 2.0 - 1.0;
        let leaf = leaves.iter().find(|leaf| leaf.covers(point));
        leaf.map_or(GAP, |leaf| [255, leaf.brightness])
    };
    (0..size * size).map(texel).collect()
}
