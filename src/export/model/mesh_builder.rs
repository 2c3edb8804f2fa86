//! Gathers facets into a glTF mesh. The mesh has one vertex buffer without texture coordinates and
//! one with them, and a primitive for each material.

use super::coordinates::to_gltf_frame;
use super::document::GlbBuilder;
use super::materials::{MaterialKey, MaterialTable};
use crate::city::Compass;
use crate::export::facets::{Facet, FacetVertex};
use glam::{Vec2, Vec3, Vec4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::{self, Valid};
use gltf::json::{Accessor, Index, Material, Mesh};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// A smaller or thinner triangle is left out, since rounding could turn it over.
const MIN_AREA_M2: f32 = 1e-6;
const MIN_WIDTH_M: f32 = 2e-4;

type VertexAttributes = BTreeMap<Checked<Semantic>, Index<Accessor>>;

/// How one vertex of a facet looks.
pub struct VertexAppearance {
    /// Its place in the material's texture, if that has one.
    pub uv: Vec2,
    /// The linear colour that multiplies the material's.
    pub color: Vec3,
}

impl VertexAppearance {
    pub fn untextured(color: Vec3) -> Self {
        Self {
            uv: Vec2::ZERO,
            color,
        }
    }
}

/// The exact bits of a vertex's attributes, by which equal vertices are found.
#[derive(PartialEq, Eq, Hash)]
struct VertexBits {
    position: [u32; 3],
    normal: [u32; 3],
    uv: [u32; 2],
    color: [u16; 4],
}

/// Vertices, none of them twice, and the triangles of each material that uses them.
#[derive(Default)]
struct IndexedVertices {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    colors: Vec<[u16; 4]>,
    index_by_bits: FxHashMap<VertexBits, u32>,
    indices_by_material: BTreeMap<MaterialKey, Vec<u32>>,
}

impl IndexedVertices {
    /// The index of a vertex, which is added unless there is already one just like it.
    fn find_or_add(&mut self, position: Vec3, normal: Vec3, appearance: VertexAppearance) -> u32 {
        let rgba = appearance.color.extend(1.0).clamp(Vec4::ZERO, Vec4::ONE);
        let color = (rgba * f32::from(u16::MAX)).round().as_u16vec4().to_array();
        let bits = VertexBits {
            position: position.to_array().map(f32::to_bits),
            normal: normal.to_array().map(f32::to_bits),
            uv: appearance.uv.to_array().map(f32::to_bits),
            color,
        };
        *self.index_by_bits.entry(bits).or_insert_with(|| {
            self.positions.push(position.into());
            self.normals.push(normal.into());
            self.uvs.push(appearance.uv.into());
            self.colors.push(color);
            self.positions.len() as u32 - 1
        })
    }

    /// Stores the vertices and the indices, and returns a primitive for each material.
    fn write_primitives(
        &self,
        glb: &mut GlbBuilder,
        materials: &mut MaterialTable,
    ) -> Vec<Primitive> {
        let Some(first_material) = self.indices_by_material.keys().next() else {
            return Vec::new();
        };
        let mut attributes = VertexAttributes::from([
            (
                Valid(Semantic::Positions),
                glb.add_positions(&self.positions),
            ),
            (Valid(Semantic::Normals), glb.add_normals(&self.normals)),
            (Valid(Semantic::Colors(0)), glb.add_colors(&self.colors)),
        ]);
        // Either all its materials have a texture, or none has.
        if first_material.has_texture() {
            attributes.insert(Valid(Semantic::TexCoords(0)), glb.add_tex_coords(&self.uvs));
        }
        let mut primitives = Vec::new();
        for (&key, indices) in &self.indices_by_material {
            let indices = glb.add_indices(indices);
            let material = materials.index_of(key);
            primitives.push(triangle_list(attributes.clone(), indices, Some(material)));
        }
        primitives
    }

    /// The position at each index of each triangle, material by material.
    fn triangle_positions(&self) -> impl Iterator<Item = [f32; 3]> {
        let indices = self.indices_by_material.values().flatten();
        indices.map(|&index| self.positions[index as usize])
    }
}

pub struct GltfMeshBuilder {
    compass: Compass,
    /// The point of the grid frame that becomes the mesh's origin.
    origin: Vec3,
    untextured: IndexedVertices,
    textured: IndexedVertices,
}

impl GltfMeshBuilder {
    pub fn new(compass: Compass, origin: Vec3) -> Self {
        Self {
            compass,
            origin,
            untextured: IndexedVertices::default(),
            textured: IndexedVertices::default(),
        }
    }

    /// Adds a facet as a fan of triangles, less any that are too thin.
    pub fn add_facet(
        &mut self,
        facet: &Facet,
        material: MaterialKey,
        appearance_of: impl Fn(&FacetVertex) -> VertexAppearance,
    ) {
        let buffer = if material.has_texture() {
            &mut self.textured
        } else {
            &mut self.untextured
        };
        let positions: Vec<Vec3> = facet
            .positions()
            .map(|position| to_gltf_frame(self.compass, position - self.origin))
            .collect();
        for last in 2..positions.len() {
            let triangle = [0, last - 1, last];
            let Some(face_normal) = reliable_normal(triangle.map(|index| positions[index])) else {
                continue;
            };
            for index in triangle {
                let vertex = &facet.vertices[index];
                let normal = limit_lean(to_gltf_frame(self.compass, vertex.normal), face_normal);
                let stored = buffer.find_or_add(positions[index], normal, appearance_of(vertex));
                buffer
                    .indices_by_material
                    .entry(material)
                    .or_default()
                    .push(stored);
            }
        }
    }

    /// Adds the mesh to a file, and returns its index. Returns `None` if it has no triangle.
    pub fn write(
        &self,
        name: &str,
        glb: &mut GlbBuilder,
        materials: &mut MaterialTable,
    ) -> Option<Index<Mesh>> {
        let mut primitives = self.untextured.write_primitives(glb, materials);
        primitives.extend(self.textured.write_primitives(glb, materials));
        (!primitives.is_empty()).then(|| glb.add_mesh(name, primitives))
    }

    /// The same for a mesh of one primitive, with no material and no attribute but its positions.
    pub fn write_positions_only(&self, name: &str, glb: &mut GlbBuilder) -> Option<Index<Mesh>> {
        let mut index_by_bits = FxHashMap::<[u32; 3], u32>::default();
        let mut positions = Vec::new();
        let mut indices = Vec::new();
        let untextured = self.untextured.triangle_positions();
        for position in untextured.chain(self.textured.triangle_positions()) {
            let bits = position.map(f32::to_bits);
            let index = index_by_bits.entry(bits).or_insert_with(|| {
                positions.push(position);
                positions.len() as u32 - 1
            });
            indices.push(*index);
        }
        if indices.is_empty() {
            return None;
        }
        let attributes = [(Valid(Semantic::Positions), glb.add_positions(&positions))];
        let primitive = triangle_list(attributes.into(), glb.add_indices(&indices), None);
        Some(glb.add_mesh(name, vec![primitive]))
    }
}

/// A triangle's unit normal, or `None` if it is so small or thin that rounding could turn it over.
fn reliable_normal([a, b, c]: [Vec3; 3]) -> Option<Vec3> {
    let (normal, twice_area_m2) = (b - a).cross(c - a).normalize_and_length();
    let longest_side_m = a.distance(b).max(b.distance(c)).max(c.distance(a));
    let is_degenerate = twice_area_m2 < (2.0 * MIN_AREA_M2).max(MIN_WIDTH_M * longest_side_m);
    (!is_degenerate).then_some(normal)
}

/// Bends a vertex's normal until it points out of its triangle's front. Leaves and the ends of thin
/// tubes are lit as the whole that they belong to, and may lean further than a face can.
fn limit_lean(vertex_normal: Vec3, face_normal: Vec3) -> Vec3 {
    const MIN_COSINE: f32 = 0.2;
    let shortfall = (MIN_COSINE - vertex_normal.dot(face_normal)).max(0.0);
    (vertex_normal + face_normal * shortfall).normalize()
}

/// A primitive of indexed triangles.
fn triangle_list(
    attributes: VertexAttributes,
    indices: Index<Accessor>,
    material: Option<Index<Material>>,
) -> Primitive {
    Primitive {
        attributes,
        indices: Some(indices),
        material,
        mode: Valid(Mode::Triangles),
        targets: None,
        extensions: None,
        extras: Default::default(),
    }
}
