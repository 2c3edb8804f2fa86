//! A distant tree: one card that faces the eye, cut to a picture of a real tree's crown.

use super::foliage::{LEAVES, leaf_mask};
use super::lod::ModelLod;
use super::trees::{Canopy, add_broadleaf_tree};
use crate::mesh::vertex_data::ImpostorVertex;
use crate::mesh::{Material, Mesh, Motion, Patch, SQUARE};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// The card is this much larger than the canopy, since some leaves stick out of that.
const MARGIN: f32 = 1.22;

/// Adds the card for one of the shapes of tree. The vertex shader turns it.
pub fn add_impostor(mesh: &mut Mesh, shape: u32) {
    let canopy = Canopy::of_shape(shape);
    mesh.pen.flags = Motion::Facing as u8;
    let vertices = SQUARE.map(|corner| {
        let offset = Vec3::new(0.0, corner.x, corner.y) * canopy.radii() * MARGIN;
        let data = ImpostorVertex {
            uv: corner / 2.0 + 0.5,
            centre_z: canopy.centre().z,
        };
        mesh.add_vertex(canopy.centre() + offset, Vec3::X, LEAVES, data.pack())
    });
    mesh.add_quad(vertices);
}

/// Draws the texture that all leaves are cut by, `size` texels a side. Each texel is the coverage
/// and the brightness of a spray of leaves, and then those of a whole crown.
pub fn foliage_texels(size: u32) -> Vec<[u8; 4]> {
    let spray = leaf_mask(size);
    let crown = draw_crown(&spray, size);
    let texels = spray.into_iter().zip(crown);
    texels.map(|([a, b], [c, d])| [a, b, c, d]).collect()
}

/// Draws the leaves of the first shape of tree from the side, with those behind darker.
fn draw_crown(spray: &[[u8; 2]], size: u32) -> Vec<[u8; 2]> {
    const GAP: [u8; 2] = [0, 190];
    /// Each card is sampled at every so many texels of the spray.
    const STRIDE: usize = 3;
    let canopy = Canopy::of_shape(0);
    let mut tree = Patch::default();
    add_broadleaf_tree(&mut tree, 0, ModelLod::Near);
    let points = tree[Material::Leaves].points();
    let corners: Vec<Vec3> = points
        .map(|point| (point - canopy.centre()) / (canopy.radii() * MARGIN))
        .collect();

    let side = size as usize;
    let mut nearest = vec![(f32::MIN, GAP); side * side];
    for card in corners.chunks_exact(4) {
        let rows = (0..side).step_by(STRIDE);
        for (row, column) in rows
            .clone()
            .flat_map(|row| rows.clone().map(move |column| (row, column)))
        {
            let [coverage, brightness] = spray[row * side + column];
            let on_card = Vec2::new(column as f32, row as f32) / size as f32;
            let point = card[0] + (card[1] - card[0]) * on_card.x + (card[3] - card[0]) * on_card.y;
            let texel = ((point.yz() / 2.0 + 0.5) * size as f32)
                .as_usizevec2()
                .min([side - 1; 2].into());
            let kept = &mut nearest[texel.y * side + texel.x];
            if coverage > 0 && point.x > kept.0 {
                let exposure = (0.72 + 0.5 * point.x + 0.15 * point.z).clamp(0.3, 1.1);
                *kept = (
                    point.x,
                    [coverage, (f32::from(brightness) * exposure) as u8],
                );
            }
        }
    }
    nearest.into_iter().map(|(_, texel)| texel).collect()
}
