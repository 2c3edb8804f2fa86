//! Flat samples of the materials, which the renderer bakes into textures for programs that lack its shaders.

use super::paint::{Finish, Paint};
use super::patches::{Material, Patch};
use crate::base::id::ThingId;
use glam::{UVec2, Vec2, Vec3, Vec4};

/// Clear of the waves, which wet the sand.
const LEVEL_M: f32 = 2.0;

/// A rectangle of one material.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Swatch {
    pub material: Material,
    pub paint: Paint,
    pub flags: u8,
    pub thing: ThingId,
    pub size_m: Vec2,
    pub texels: UVec2,
    /// The vertices' data at its bottom left and top right corners; x grows to the right, and y upwards.
    pub data: [Vec4; 2],
}

impl Swatch {
    /// Whether it stands and faces -y, rather than lies.
    pub fn is_upright(&self) -> bool {
        let is_walling = [Finish::Masonry, Finish::Slates]
            .iter()
            .any(|&finish| finish as u8 == self.paint.style);
        self.material == Material::Facade || self.material == Material::Solid && is_walling
    }

    /// The point at a share of its width and its height.
    pub fn point(&self, share: Vec2) -> Vec3 {
        let Vec2 { x, y } = share * self.size_m;
        if self.is_upright() {
            Vec3::new(x, 0.0, LEVEL_M + y)
        } else {
            Vec3::new(x, y, LEVEL_M)
        }
    }

    pub fn patch(&self) -> Patch {
        let mut patch = Patch::default();
        let [from, to] = self.data;
        let mesh = &mut patch[self.material];
        let shares = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
        mesh.pen.flags = self.flags;
        mesh.pen.thing = self.thing;
        mesh.face_with(
            &shares.map(|share| self.point(share)),
            self.paint,
            |corner| from + (to - from) * shares[corner].extend(0.0).extend(0.0),
        );
        patch
    }
}
