//! Meshes, instances and textures on the GPU. three-d's own vector types stay in this file.

use crate::mesh::instances::Instance;
use crate::mesh::{Bounds, Material, Mesh, Patch};
use glam::{Mat3, Mat4, UVec2, Vec2, Vec3, Vec4};
use three_d::{
    BufferDataType, Context, ElementBuffer, InstanceBuffer, Interpolation, Mipmap, Program, RenderStates, Texture2D,
    TextureDataType, VertexBuffer, Viewport, Wrapping,
};

/// What a frame asked of the GPU.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub draw_calls: u32,
    pub triangles: u64,
}

pub struct GpuMesh {
    positions: VertexBuffer<[f32; 3]>,
    normals: VertexBuffer<[i8; 4]>,
    paints: VertexBuffer<[u8; 4]>,
    data: VertexBuffer<[f32; 4]>,
    things: VertexBuffer<u32>,
    indices: ElementBuffer<u32>,
}

pub struct GpuPatch {
    pub bounds: Bounds,
    meshes: Vec<(Material, GpuMesh)>,
}

/// The instances of one model at one level, gathered anew for each pass.
pub struct Batch {
    pub instances: Vec<Instance>,
    places: InstanceBuffer<[f32; 4]>,
    rotations: InstanceBuffer<[f32; 4]>,
    tints: InstanceBuffer<[u8; 4]>,
    states: InstanceBuffer<[f32; 4]>,
}

impl GpuMesh {
    pub fn new(context: &Context, mesh: &Mesh) -> Self {
        Self {
            positions: VertexBuffer::new_with_data(context, &mesh.positions),
            normals: VertexBuffer::new_with_data(context, &mesh.normals),
            paints: VertexBuffer::new_with_data(context, &mesh.paints),
            data: VertexBuffer::new_with_data(context, &mesh.data),
            things: VertexBuffer::new_with_data(context, &mesh.things),
            indices: ElementBuffer::new_with_data(context, &mesh.indices),
        }
    }

    /// Once, or once for each of a batch's instances.
    pub fn draw(
        &self,
        program: &Program,
        states: RenderStates,
        viewport: Viewport,
        batch: Option<&Batch>,
        tally: &mut Tally,
    ) {
        fn bind<T: BufferDataType>(program: &Program, name: &str, buffer: &VertexBuffer<T>) {
            if program.requires_attribute(name) {
                program.use_vertex_attribute(name, buffer);
            }
        }
        bind(program, "position", &self.positions);
        bind(program, "normal", &self.normals);
        bind(program, "paint", &self.paints);
        bind(program, "data", &self.data);
        bind(program, "thing", &self.things);
        let copies = batch.map_or(1, |batch| batch.instances.len());
        if let Some(batch) = batch {
            batch.bind(program);
            program.draw_elements_instanced(states, viewport, &self.indices, copies as u32);
        } else {
            program.draw_elements(states, viewport, &self.indices);
        }
        tally.draw_calls += 1;
        tally.triangles += u64::from(self.indices.triangle_count()) * copies as u64;
    }
}

impl GpuPatch {
    pub fn new(context: &Context, patch: &Patch) -> Self {
        let meshes = patch.meshes().map(|(material, mesh)| (material, GpuMesh::new(context, mesh))).collect();
        Self { bounds: patch.bounds(), meshes }
    }

    pub fn mesh(&self, material: Material) -> Option<&GpuMesh> {
        self.meshes.iter().find(|(own, _)| *own == material).map(|(_, mesh)| mesh)
    }
}

impl Batch {
    pub fn new(context: &Context) -> Self {
        Self {
            instances: Vec::new(),
            places: InstanceBuffer::new(context),
            rotations: InstanceBuffer::new(context),
            tints: InstanceBuffer::new(context),
            states: InstanceBuffer::new(context),
        }
    }

    pub fn upload(&mut self) {
        fn fill<T: BufferDataType>(
            buffer: &mut InstanceBuffer<T>,
            instances: &[Instance],
            field: impl Fn(&Instance) -> T,
        ) {
            buffer.fill(&instances.iter().map(field).collect::<Vec<T>>());
        }
        fill(&mut self.places, &self.instances, |instance| instance.position.extend(instance.scale).into());
        fill(&mut self.rotations, &self.instances, |instance| instance.rotation.into());
        fill(&mut self.tints, &self.instances, |instance| instance.tint);
        fill(&mut self.states, &self.instances, |instance| instance.state.into());
    }

    fn bind(&self, program: &Program) {
        for (name, buffer) in [("place", &self.places), ("rotation", &self.rotations), ("state", &self.states)] {
            if program.requires_attribute(name) {
                program.use_instance_attribute(name, buffer);
            }
        }
        if program.requires_attribute("tint") {
            program.use_instance_attribute("tint", &self.tints);
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sampling {
    Exact,
    Smooth,
    /// Repeating, with mipmaps.
    Tiled,
}

pub fn empty_texture<T: TextureDataType>(context: &Context, size: UVec2, sampling: Sampling) -> Texture2D {
    let filter = if sampling == Sampling::Exact { Interpolation::Nearest } else { Interpolation::Linear };
    let (mipmap, wrap) = match sampling {
        Sampling::Tiled => (Some(Mipmap { max_ratio: 1, ..Mipmap::default() }), Wrapping::Repeat),
        _ => (None, Wrapping::ClampToEdge),
    };
    Texture2D::new_empty::<T>(context, size.x, size.y, filter, filter, mipmap, wrap, wrap)
}

/// The first of `texels`' rows is at coordinate 0.
pub fn texture<T: TextureDataType + Copy>(
    context: &Context,
    width: u32,
    texels: &[T],
    sampling: Sampling,
) -> Texture2D {
    let texture = empty_texture::<T>(context, UVec2::new(width, texels.len() as u32 / width), sampling);
    // three-d takes the top row first.
    texture.fill(&texels.rchunks(width as usize).flatten().copied().collect::<Vec<T>>());
    texture
}

pub fn viewport(size: UVec2) -> Viewport {
    Viewport::new_at_origo(size.x, size.y)
}

/// A value that can be given to a shader. One that the compiler removed is passed over.
pub trait Uniform {
    fn send(&self, program: &Program, name: &str);
}

pub fn send(program: &Program, values: &[(&str, &dyn Uniform)]) {
    for (name, value) in values.iter().filter(|(name, _)| program.requires_uniform(name)) {
        value.send(program, name);
    }
}

macro_rules! uniforms {
    ($($own:ty => |$value:ident, $program:ident, $name:ident| $send:expr;)*) => {
        $(impl Uniform for $own {
            fn send(&self, $program: &Program, $name: &str) {
                let $value = self;
                $send
            }
        })*
    };
}

uniforms! {
    i32 => |value, program, name| program.use_uniform(name, value);
    f32 => |value, program, name| program.use_uniform(name, value);
    Vec2 => |value, program, name| program.use_uniform(name, three_d::Vec2::from(value.to_array()));
    Vec3 => |value, program, name| program.use_uniform(name, three_d::Vec3::from(value.to_array()));
    Vec4 => |value, program, name| program.use_uniform(name, three_d::Vec4::from(value.to_array()));
    Mat3 => |value, program, name| program.use_uniform(name, three_d::Mat3::from(value.to_cols_array_2d()));
    Mat4 => |value, program, name| program.use_uniform(name, three_d::Mat4::from(value.to_cols_array_2d()));
    Vec<Vec3> => |all, program, name| program.use_uniform_array(name, &all.iter().map(|v| v.to_array().into()).collect::<Vec<three_d::Vec3>>());
    Vec<Vec4> => |all, program, name| program.use_uniform_array(name, &all.iter().map(|v| v.to_array().into()).collect::<Vec<three_d::Vec4>>());
    Texture2D => |texture, program, name| program.use_texture(name, texture);
    three_d::DepthTexture2D => |texture, program, name| program.use_depth_texture(name, texture);
}
