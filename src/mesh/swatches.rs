//! Flat samples of the materials, which the renderer bakes into textures for programs that lack its
//! shaders.

use super::paint::{Finish, Paint};
use super::patches::{Material, Patch};
use crate::base::id::ThingId;
use glam::{UVec2, Vec2, Vec3, Vec4};

/// The height at which a swatch is placed: clear of the waves, which wet the sand.
const SWATCH_Z: f32 = 2.0;

/// A rectangle of one material.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Swatch {
    pub material: Material,
    pub paint: Paint,
    pub flags: u8,
    pub thing: ThingId,
    pub size_m: Vec2,
    pub texels: UVec2,
    /// The vertex data at its bottom left corner.
    pub bottom_left_data: Vec4,
    /// The vertex data at its top right corner. Between the two, x grows to the right and y
    /// upwards.
    pub top_right_data: Vec4,
}

impl Swatch {
    /// Whether it stands upright and faces -y, instead of lying flat.
    pub fn is_upright(&self) -> bool {
        let is_wall_finish = [Finish::Masonry, Finish::Slates]
            .iter()
            .any(|&finish| finish as u8 == self.paint.style);
        self.material == Material::Facade || self.material == Material::Solid && is_wall_finish
    }

    /// Returns the point at a share (0 to 1) of its width and its height.
    pub fn point_at(&self, share: Vec2) -> Vec3 {
        let Vec2 { x, y } = share * self.size_m;
        if self.is_upright() {
            Vec3::new(x, 0.0, SWATCH_Z + y)
        } else {
            Vec3::new(x, y, SWATCH_Z)
        }
    }

    /// Builds a patch that holds only this swatch, as one quad.
    pub fn to_patch(self) -> Patch {
        let Self {
            bottom_left_data,
            top_right_data,
            ..
        } = self;
        let shares = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
        let corners = shares.map(|share| self.point_at(share));
        let data_at = |corner: usize| {
            bottom_left_data
                + (top_right_data - bottom_left_data) * shares[corner].extend(0.0).extend(0.0)
        };

        let mut patch = Patch::default();
        let mesh = &mut patch[self.material];
        mesh.pen.flags = self.flags;
        mesh.pen.thing = self.thing;
        mesh.add_face_with_data(&corners, self.paint, data_at);
        patch
    }
}
