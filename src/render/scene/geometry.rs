//! Meshes and instances on the GPU.
//!
//! three-d sets up the program and every attribute anew for each draw, which costs more than a
//! small mesh does. So each mesh keeps a vertex array of its own, and a [`DrawGroup`] draws many
//! under one program. The attributes' locations are those that the vertex shaders declare.

use crate::mesh::instances::Instance;
use crate::mesh::{Bounds, FacingRun, Material, Mesh, Patch, WallOccluder};
use crate::render::culling::face_culler::FaceCuller;
use crate::render::culling::view::RenderView;
use crate::render::gl::buffers::{AttributeFormat, AttributeLayout, GlBuffer, VertexArray};
use bytemuck::cast;
use std::ops::Range;
use three_d::Context;
use three_d::context::{self as gl, HasContext};

/// What has a program to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MeshSubject {
    /// Facades whose rooms and bricks are finer than the pixels.
    DistantWalls,
    ShopWindows,
    Country,
    /// A sea that must be kept out of roads that lie below it.
    DykedSea,
    /// What is lit by a storey's windows and lamps.
    Indoors,
}

const VERTEX_LAYOUT: AttributeLayout = AttributeLayout {
    formats: &[
        AttributeFormat::F32_X3, // Position.
        AttributeFormat::I8_X4,  // Normal and flags.
        AttributeFormat::U8_X4,  // Colour and style.
        AttributeFormat::F32_X4, // The material's own data.
        AttributeFormat::U32,    // Id.
    ],
    first_location: 0,
    is_per_instance: false,
};
const WORDS_PER_VERTEX: usize = 10;

const INSTANCE_LAYOUT: AttributeLayout = AttributeLayout {
    formats: &[
        AttributeFormat::F32_X4, // Position and scale.
        AttributeFormat::F32_X4, // Rotation.
        AttributeFormat::U8_X4,  // Tint.
        AttributeFormat::F32_X4, // State.
        AttributeFormat::U32,    // Id.
    ],
    first_location: VERTEX_LAYOUT.formats.len() as u32,
    is_per_instance: true,
};
const WORDS_PER_INSTANCE: usize = 14;

/// A software renderer places vertices on the caller's thread, and its other threads fill no pixel
/// until it is flushed. A flush after this many triangles lets the two go on side by side.
const TRIANGLES_PER_FLUSH: u64 = 6000;

/// What a frame asked of the GPU.
#[derive(Clone, Copy, Debug, Default)]
pub struct DrawStats {
    pub draw_calls: u32,
    pub triangles: u64,
}

/// The instances of one model at one level of detail, gathered anew for each pass.
pub struct InstanceBatch {
    pub instances: Vec<Instance>,
    buffer: GlBuffer,
}

impl InstanceBatch {
    pub fn new(context: &Context) -> Self {
        Self {
            instances: Vec::new(),
            buffer: GlBuffer::new(context),
        }
    }

    pub fn upload(&self) {
        self.upload_instead(&self.instances);
    }

    /// Interleaves any instances as [`INSTANCE_LAYOUT`] says, and sends them to its buffer.
    pub fn upload_instead(&self, instances: &[Instance]) {
        let mut words: Vec<u32> = Vec::with_capacity(WORDS_PER_INSTANCE * instances.len());
        for instance in instances {
            let position_and_scale = instance.position.extend(instance.scale);
            words.extend(position_and_scale.to_array().map(f32::to_bits));
            words.extend(instance.rotation.to_array().map(f32::to_bits));
            words.push(cast::<[u8; 4], u32>(instance.tint));
            words.extend(instance.state.to_array().map(f32::to_bits));
            words.push(instance.thing.0);
        }
        self.buffer
            .upload(gl::ARRAY_BUFFER, &words, gl::STREAM_DRAW);
    }
}

/// How a mesh will be drawn.
#[derive(Clone, Copy)]
pub enum DrawMode<'a> {
    /// From indices that stay on the GPU.
    StaticIndices,
    /// With only the faces that each view may see, whose indices are uploaded for each draw.
    CpuCulled,
    /// Once for each of a batch's instances.
    Instanced(&'a InstanceBatch),
}

pub struct GpuMesh {
    vertex_array: VertexArray,
    /// Only the vertex array reads it.
    _vertex_buffer: GlBuffer,
    index_buffer: GlBuffer,
    index_count: u32,
    /// The runs of triangles that face one way, in the order of the indices.
    facings: Vec<FacingRun>,
    face_culler: Option<FaceCuller>,
}

impl GpuMesh {
    /// Uploads a mesh, with its triangles sorted by the way that they face.
    pub fn new(context: &Context, mesh: &Mesh, draw_mode: DrawMode) -> Self {
        let sorted = mesh.sort_by_facing();
        let indices = sorted.indices;
        let facings = sorted.runs;
        let index_count = indices.len() as u32;
        let vertex_array = VertexArray::new(context);
        let vertex_buffer = GlBuffer::new(context);
        let index_buffer = GlBuffer::new(context);

        vertex_array.bind();
        vertex_buffer.upload(
            gl::ARRAY_BUFFER,
            &interleave_vertices(mesh),
            gl::STATIC_DRAW,
        );
        vertex_buffer.bind_attributes(&VERTEX_LAYOUT);
        let face_culler = if matches!(draw_mode, DrawMode::CpuCulled) {
            Some(FaceCuller::new(mesh, indices, &facings))
        } else {
            index_buffer.upload(gl::ELEMENT_ARRAY_BUFFER, &indices, gl::STATIC_DRAW);
            None
        };
        if let DrawMode::Instanced(batch) = draw_mode {
            batch.buffer.bind_attributes(&INSTANCE_LAYOUT);
        }
        vertex_array.unbind();

        Self {
            vertex_array,
            _vertex_buffer: vertex_buffer,
            index_buffer,
            index_count,
            facings,
            face_culler,
        }
    }
}

/// Packs a mesh's vertices into 32-bit words, as [`VERTEX_LAYOUT`] says.
fn interleave_vertices(mesh: &Mesh) -> Vec<u32> {
    let mut words = Vec::with_capacity(WORDS_PER_VERTEX * mesh.positions.len());
    for vertex in 0..mesh.positions.len() {
        words.extend(mesh.positions[vertex].map(f32::to_bits));
        words.push(cast::<[i8; 4], u32>(mesh.normals[vertex]));
        words.push(cast::<[u8; 4], u32>(mesh.paints[vertex]));
        words.extend(mesh.data[vertex].map(f32::to_bits));
        words.push(mesh.thing_ids[vertex]);
    }
    words
}

/// The meshes of one square or one model, one for each material that it uses.
pub struct GpuPatch {
    pub bounds: Bounds,
    /// The tops of its walls, which hide what is behind and below them.
    pub occluders: Vec<WallOccluder>,
    /// What all its facades or all its ground are, if they have a program to themselves.
    pub subject: Option<MeshSubject>,
    meshes: Vec<(Material, GpuMesh)>,
}

impl GpuPatch {
    /// Uploads each of a patch's meshes.
    pub fn new(context: &Context, patch: &Patch, draw_mode: DrawMode) -> Self {
        let meshes = patch
            .meshes()
            .map(|(material, mesh)| (material, GpuMesh::new(context, mesh, draw_mode)))
            .collect();
        Self {
            bounds: patch.bounds(),
            occluders: patch[Material::Facade].occluders.clone(),
            subject: None,
            meshes,
        }
    }

    pub fn with_subject(self, subject: Option<MeshSubject>) -> Self {
        Self { subject, ..self }
    }

    /// Returns the mesh of one material, if the patch uses it.
    pub fn mesh(&self, wanted: Material) -> Option<&GpuMesh> {
        let (_, mesh) = self
            .meshes
            .iter()
            .find(|(material, _)| *material == wanted)?;
        Some(mesh)
    }
}

/// Issues draw calls under the program and the states that are bound, and counts them.
pub struct DrawGroup<'a> {
    pub context: &'a Context,
    pub draw_stats: &'a mut DrawStats,
    pub is_software_renderer: bool,
}

// SAFETY, for every block below: the context is current on this thread, and no draw reaches past
// the data that was uploaded.

impl DrawGroup<'_> {
    /// Draws the whole of a mesh `instance_count` times, in one call.
    pub fn draw_instanced(&mut self, mesh: &GpuMesh, instance_count: usize) {
        let byte_offset = 0;
        mesh.vertex_array.bind();
        unsafe {
            self.context.draw_elements_instanced(
                gl::TRIANGLES,
                mesh.index_count as i32,
                gl::UNSIGNED_INT,
                byte_offset,
                instance_count as i32,
            );
        }
        self.record_draw_call(u64::from(mesh.index_count / 3) * instance_count as u64);
    }

    /// Draws the triangles of a mesh that face a view. The thin ones, which show only from close
    /// by, are left out unless `with_fine_detail` is set.
    pub fn draw_front_faces(&mut self, mesh: &GpuMesh, view: &RenderView, with_fine_detail: bool) {
        let is_drawn = |facing: &FacingRun| {
            let is_wanted = with_fine_detail || !facing.is_fine;
            is_wanted && view.may_see_front(facing.direction, facing.rear_m)
        };
        mesh.vertex_array.bind();
        if let Some(face_culler) = &mesh.face_culler {
            let indices = face_culler.visible_indices(view, &mesh.facings, is_drawn);
            if !indices.is_empty() {
                mesh.index_buffer
                    .upload(gl::ELEMENT_ARRAY_BUFFER, &indices, gl::STREAM_DRAW);
                self.draw_index_range(0..indices.len() as u32);
            }
            return;
        }
        // Neighbouring facings that are all drawn share one call.
        for run in mesh.facings.chunk_by(|a, b| is_drawn(a) == is_drawn(b)) {
            let first = &run[0];
            let last = &run[run.len() - 1];
            if is_drawn(first) {
                self.draw_index_range(first.indices.start..last.indices.end);
            }
        }
    }

    /// Draws a range of the indices of the mesh that is bound.
    fn draw_index_range(&mut self, indices: Range<u32>) {
        let count = indices.end - indices.start;
        let byte_offset = size_of::<u32>() as i32 * indices.start as i32;
        unsafe {
            self.context
                .draw_elements(gl::TRIANGLES, count as i32, gl::UNSIGNED_INT, byte_offset);
        }
        self.record_draw_call(u64::from(count / 3));
    }

    /// Adds one call to the statistics, and flushes a software renderer when enough triangles have
    /// been sent.
    fn record_draw_call(&mut self, triangles: u64) {
        let flushes_before = self.draw_stats.triangles / TRIANGLES_PER_FLUSH;
        self.draw_stats.draw_calls += 1;
        self.draw_stats.triangles += triangles;
        let is_flush_due = self.draw_stats.triangles / TRIANGLES_PER_FLUSH != flushes_before;
        if self.is_software_renderer && is_flush_due {
            unsafe { self.context.flush() }
        }
    }
}
