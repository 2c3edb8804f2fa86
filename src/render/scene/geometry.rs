//! Meshes and instances on the GPU.
//!
//! three-d sets up the program and every attribute anew for each draw, which costs more than a small
//! mesh does. So each mesh keeps a vertex array of its own, and a [`DrawGroup`] draws many under one program.
//! The attributes' locations are those in `surface.vert`.

use crate::mesh::instances::Instance;
use crate::mesh::{Bounds, Facing, Material, Mesh, Patch, Screen};
use crate::render::culling::face_culler::FaceCuller;
use crate::render::culling::view::View;
use bytemuck::{cast, cast_slice};
use three_d::context::{self as gl, HasContext};
use three_d::{Context, Program, RenderStates, Viewport};

/// Each attribute's count and type of components, in the order in which they are interleaved.
const VERTEX: [(i32, u32); 5] = [
    (3, gl::FLOAT),
    (4, gl::BYTE),
    (4, gl::UNSIGNED_BYTE),
    (4, gl::FLOAT),
    (1, gl::UNSIGNED_INT),
];
const INSTANCE: [(i32, u32); 5] = [
    (4, gl::FLOAT),
    (4, gl::FLOAT),
    (4, gl::UNSIGNED_BYTE),
    (4, gl::FLOAT),
    (1, gl::UNSIGNED_INT),
];

/// A software renderer places vertices on the caller's thread, and its other threads fill no pixel until it is flushed.
/// A flush after so many triangles lets the two go on side by side.
const FLUSHED_TRIANGLES: u64 = 6000;

/// What a frame asked of the GPU.
#[derive(Clone, Copy, Debug, Default)]
pub struct DrawStats {
    pub draw_calls: u32,
    pub triangles: u64,
}

// SAFETY, for every block in this file: the context is current on this thread; each name was made by
// it and is deleted only on drop; and no draw reaches past the data that was uploaded.

struct Buffer(Context, gl::Buffer);

impl Buffer {
    fn new(context: &Context) -> Self {
        Self(
            context.clone(),
            unsafe { context.create_buffer() }.expect("OpenGL has names for buffers"),
        )
    }

    /// Leaves it bound.
    fn fill(&self, target: u32, words: &[u32], usage: u32) {
        unsafe {
            self.0.bind_buffer(target, Some(self.1));
            self.0
                .buffer_data_u8_slice(target, cast_slice(words), usage);
        }
    }

    /// Tells the bound vertex array that this buffer holds attributes from `first_location` on.
    fn describe(&self, layout: &[(i32, u32)], first_location: usize, divisor: u32) {
        let bytes = |&(count, kind): &(i32, u32)| {
            if kind == gl::BYTE || kind == gl::UNSIGNED_BYTE {
                count
            } else {
                4 * count
            }
        };
        let stride = layout.iter().map(bytes).sum();
        let mut offset = 0;
        unsafe { self.0.bind_buffer(gl::ARRAY_BUFFER, Some(self.1)) };
        for (attribute @ &(count, kind), location) in layout.iter().zip(first_location as u32..) {
            unsafe {
                self.0.enable_vertex_attrib_array(location);
                self.0.vertex_attrib_divisor(location, divisor);
                match kind {
                    gl::FLOAT => self
                        .0
                        .vertex_attrib_pointer_f32(location, count, kind, false, stride, offset),
                    _ => self
                        .0
                        .vertex_attrib_pointer_i32(location, count, kind, stride, offset),
                }
            }
            offset += bytes(attribute);
        }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        unsafe { self.0.delete_buffer(self.1) }
    }
}

pub struct VertexArray(Context, gl::VertexArray);

impl VertexArray {
    pub fn new(context: &Context) -> Self {
        Self(
            context.clone(),
            unsafe { context.create_vertex_array() }.expect("OpenGL has names for vertex arrays"),
        )
    }

    fn bind(&self) {
        unsafe { self.0.bind_vertex_array(Some(self.1)) }
    }
}

impl Drop for VertexArray {
    fn drop(&mut self) {
        unsafe { self.0.delete_vertex_array(self.1) }
    }
}

/// The instances of one model at one level, gathered anew for each pass.
pub struct Batch {
    pub instances: Vec<Instance>,
    buffer: Buffer,
}

impl Batch {
    pub fn new(context: &Context) -> Self {
        Self {
            instances: Vec::new(),
            buffer: Buffer::new(context),
        }
    }

    pub fn upload(&self) {
        let mut words: Vec<u32> = Vec::with_capacity(14 * self.instances.len());
        for instance in &self.instances {
            words.extend(cast::<[[f32; 4]; 2], [u32; 8]>([
                instance.position.extend(instance.scale).into(),
                instance.rotation.into(),
            ]));
            words.push(cast(instance.tint));
            words.extend(instance.state.to_array().map(f32::to_bits));
            words.push(instance.thing.0);
        }
        self.buffer.fill(gl::ARRAY_BUFFER, &words, gl::STREAM_DRAW);
    }
}

pub struct GpuMesh {
    array: VertexArray,
    /// Vertices and indices.
    buffers: [Buffer; 2],
    index_count: u32,
    facings: Vec<Facing>,
    face_culler: Option<FaceCuller>,
}

/// How a mesh will be drawn.
#[derive(Clone, Copy)]
pub enum Drawn<'a> {
    Whole,
    /// With only the faces that each view may see.
    Sifted,
    /// Once for each of a batch's instances.
    ForEach(&'a Batch),
}

impl GpuMesh {
    pub fn new(context: &Context, mesh: &Mesh, drawn: Drawn) -> Self {
        let mut words: Vec<u32> = Vec::with_capacity(10 * mesh.positions.len());
        for vertex in 0..mesh.positions.len() {
            words.extend(mesh.positions[vertex].map(f32::to_bits));
            words.extend([
                cast::<[i8; 4], u32>(mesh.normals[vertex]),
                cast(mesh.paints[vertex]),
            ]);
            words.extend(mesh.data[vertex].map(f32::to_bits));
            words.push(mesh.things[vertex]);
        }
        let (indices, facings) = mesh.facings();
        let array = VertexArray::new(context);
        let buffers = [(); 2].map(|()| Buffer::new(context));
        array.bind();
        buffers[0].fill(gl::ARRAY_BUFFER, &words, gl::STATIC_DRAW);
        buffers[0].describe(&VERTEX, 0, 0);
        let index_count = indices.len() as u32;
        let mut face_culler = None;
        match drawn {
            Drawn::Sifted => face_culler = Some(FaceCuller::new(mesh, indices, &facings)),
            _ => buffers[1].fill(gl::ELEMENT_ARRAY_BUFFER, &indices, gl::STATIC_DRAW),
        }
        if let Drawn::ForEach(batch) = drawn {
            batch.buffer.describe(&INSTANCE, VERTEX.len(), 1);
        }
        unsafe { context.bind_vertex_array(None) };
        Self {
            array,
            buffers,
            index_count,
            facings,
            face_culler,
        }
    }
}

pub struct GpuPatch {
    pub bounds: Bounds,
    pub screens: Vec<Screen>,
    meshes: Vec<(Material, GpuMesh)>,
}

impl GpuPatch {
    pub fn new(context: &Context, patch: &Patch, drawn: Drawn) -> Self {
        let meshes = patch
            .meshes()
            .map(|(material, mesh)| (material, GpuMesh::new(context, mesh, drawn)))
            .collect();
        Self {
            bounds: patch.bounds(),
            screens: patch[Material::Facade].screens.clone(),
            meshes,
        }
    }

    pub fn mesh(&self, material: Material) -> Option<&GpuMesh> {
        self.meshes
            .iter()
            .find(|(own, _)| *own == material)
            .map(|(_, mesh)| mesh)
    }
}

/// Draws that share a program and its uniforms.
pub struct DrawGroup<'a> {
    draw_stats: &'a mut DrawStats,
    is_software: bool,
}

impl DrawGroup<'_> {
    /// `spare` is left bound at the end, for three-d to switch its attributes off in.
    pub fn with(
        program: &Program,
        states: RenderStates,
        viewport: Viewport,
        spare: &VertexArray,
        draw_stats: &mut DrawStats,
        is_software: bool,
        draw: impl FnOnce(&mut DrawGroup),
    ) {
        program.draw_with(states, viewport, || {
            draw(&mut DrawGroup {
                draw_stats,
                is_software,
            });
            spare.bind();
        });
    }

    fn count(&mut self, mesh: &GpuMesh, indices: u32, copies: usize) {
        let before = self.draw_stats.triangles;
        self.draw_stats.draw_calls += 1;
        self.draw_stats.triangles += u64::from(indices / 3) * copies as u64;
        if self.is_software
            && before / FLUSHED_TRIANGLES != self.draw_stats.triangles / FLUSHED_TRIANGLES
        {
            unsafe { mesh.array.0.flush() }
        }
    }

    pub fn copies(&mut self, mesh: &GpuMesh, copies: usize) {
        mesh.array.bind();
        unsafe {
            mesh.array.0.draw_elements_instanced(
                gl::TRIANGLES,
                mesh.index_count as i32,
                gl::UNSIGNED_INT,
                0,
                copies as i32,
            )
        };
        self.count(mesh, mesh.index_count, copies);
    }

    /// What faces a view, with or without the fine detail.
    pub fn seen(&mut self, mesh: &GpuMesh, view: &View, with_fine: bool) {
        let is_seen = |facing: &Facing| {
            (with_fine || !facing.is_fine) && view.faces(facing.way, facing.rear_m)
        };
        mesh.array.bind();
        if let Some(face_culler) = &mesh.face_culler {
            let indices = face_culler.sift(view, &mesh.facings, is_seen);
            if !indices.is_empty() {
                mesh.buffers[1].fill(gl::ELEMENT_ARRAY_BUFFER, &indices, gl::STREAM_DRAW);
                self.part(mesh, 0, indices.len() as u32);
            }
            return;
        }
        for run in mesh
            .facings
            .chunk_by(|a, b| is_seen(a) == is_seen(b))
            .filter(|run| is_seen(&run[0]))
        {
            self.part(mesh, run[0].indices.start, run[run.len() - 1].indices.end);
        }
    }

    /// A range of the indices of the mesh that is bound.
    fn part(&mut self, mesh: &GpuMesh, first: u32, end: u32) {
        unsafe {
            mesh.array.0.draw_elements(
                gl::TRIANGLES,
                (end - first) as i32,
                gl::UNSIGNED_INT,
                4 * first as i32,
            )
        };
        self.count(mesh, end - first, 1);
    }
}
