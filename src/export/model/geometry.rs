//! Faces gathered into glTF's triangles: a mesh has a list of plain vertices and one of textured
//! vertices, and a list of indices for each skin.

use super::document::{BufferKind, Document, FLOAT, UNSIGNED_SHORT};
use super::skins::{Skin, Skins};
use crate::city::Compass;
use crate::export::facets::Facet;
use glam::{Vec2, Vec3, Vec4};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// A smaller or thinner triangle is left out: rounding could turn it over.
const LEAST_AREA_M2: f32 = 1e-6;
const LEAST_WIDTH_M: f32 = 2e-4;

/// From the grid frame to x east, y up and z south.
pub fn turned(compass: Compass, grid: Vec3) -> Vec3 {
    let Vec2 { x: east, y: north } = compass.east_north(grid.truncate());
    Vec3::new(east, grid.z, -north)
}

#[derive(Default)]
struct Primitive {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    coordinates: Vec<[f32; 2]>,
    colors: Vec<[u16; 4]>,
    known: FxHashMap<([u32; 8], [u16; 4]), u32>,
    indices: BTreeMap<Skin, Vec<u32>>,
}

pub struct Geometry {
    compass: Compass,
    origin: Vec3,
    /// Without and with texture coordinates.
    primitives: [Primitive; 2],
}

impl Geometry {
    pub fn new(compass: Compass, origin: Vec3) -> Self {
        Self {
            compass,
            origin,
            primitives: Default::default(),
        }
    }

    /// `dress` gives a corner's place in the skin's texture, and the linear colour that multiplies
    /// it.
    pub fn add(&mut self, facet: &Facet, skin: Skin, dress: impl Fn(usize) -> (Vec2, Vec3)) {
        let own = &mut self.primitives[usize::from(skin.has_texture())];
        let positions: Vec<Vec3> = facet
            .points()
            .map(|point| turned(self.compass, point - self.origin))
            .collect();
        for corners in (2..positions.len()).map(|last| [0, last - 1, last]) {
            let [a, b, c] = corners.map(|corner| positions[corner]);
            let (facing, twice_area) = (b - a).cross(c - a).normalize_and_length();
            let longest_m = a.distance(b).max(b.distance(c)).max(c.distance(a));
            if twice_area < (2.0 * LEAST_AREA_M2).max(LEAST_WIDTH_M * longest_m) {
                continue;
            }
            for corner in corners {
                // Leaves and the ends of thin tubes are lit as the whole that they belong to,
                // and may lean further than a face can.
                let wanted = turned(self.compass, facet.corners[corner].normal);
                let normal = (wanted + facing * (0.2 - wanted.dot(facing)).max(0.0)).normalize();
                let position = positions[corner];
                let (coordinates, color) = dress(corner);
                let color = (color.extend(1.0).clamp(Vec4::ZERO, Vec4::ONE) * 65535.0)
                    .round()
                    .as_u16vec4()
                    .to_array();
                let floats = [
                    position.x,
                    position.y,
                    position.z,
                    normal.x,
                    normal.y,
                    normal.z,
                    coordinates.x,
                    coordinates.y,
                ];
                let index = *own
                    .known
                    .entry((floats.map(f32::to_bits), color))
                    .or_insert_with(|| {
                        own.positions.push(position.into());
                        own.normals.push(normal.into());
                        own.coordinates.push(coordinates.into());
                        own.colors.push(color);
                        own.positions.len() as u32 - 1
                    });
                own.indices.entry(skin).or_default().push(index);
            }
        }
    }

    /// Returns the mesh's index; none if it has no triangle.
    pub fn write(&self, name: &str, document: &mut Document, skins: &mut Skins) -> Option<usize> {
        let mut primitives: Vec<Value> = Vec::new();
        for (own, has_texture) in self
            .primitives
            .iter()
            .zip([false, true])
            .filter(|(own, _)| !own.indices.is_empty())
        {
            let floats = |shape: &str| json!({ "componentType": FLOAT, "type": shape });
            let shares =
                json!({ "componentType": UNSIGNED_SHORT, "normalized": true, "type": "VEC4" });
            let mut attributes = json!({
                "POSITION": document.positions(&own.positions),
                "NORMAL": document.accessor(BufferKind::Vectors, &own.normals, floats("VEC3")),
                "COLOR_0": document.accessor(BufferKind::Colors, &own.colors, shares),
            });
            if has_texture {
                attributes["TEXCOORD_0"] = document
                    .accessor(BufferKind::Coordinates, &own.coordinates, floats("VEC2"))
                    .into();
            }
            for (&skin, indices) in &own.indices {
                let indices = document.indices(indices);
                let material = skins.material(skin);
                primitives.push(
                    json!({ "attributes": attributes, "indices": indices, "material": material }),
                );
            }
        }
        (!primitives.is_empty())
            .then(|| document.push("meshes", &json!({ "name": name, "primitives": primitives })))
    }

    /// The same triangles with nothing but their positions.
    pub fn write_bare(&self, name: &str, document: &mut Document) -> Option<usize> {
        let mut known = FxHashMap::<[u32; 3], u32>::default();
        let mut positions = Vec::new();
        let mut indices = Vec::new();
        for own in &self.primitives {
            for position in own
                .indices
                .values()
                .flatten()
                .map(|&index| own.positions[index as usize])
            {
                indices.push(*known.entry(position.map(f32::to_bits)).or_insert_with(|| {
                    positions.push(position);
                    positions.len() as u32 - 1
                }));
            }
        }
        (!indices.is_empty()).then(|| {
            let attributes = json!({ "POSITION": document.positions(&positions) });
            let primitive =
                json!({ "attributes": attributes, "indices": document.indices(&indices) });
            document.push(
                "meshes",
                &json!({ "name": name, "primitives": [primitive] }),
            )
        })
    }
}
