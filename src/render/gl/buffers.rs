//! OpenGL's buffer objects and vertex array objects, which are deleted when they are dropped.

use bytemuck::cast_slice;
use three_d::Context;
use three_d::context::{self as gl, HasContext};

// SAFETY, for every block in this file: the context is current on this thread, and each handle was
// made by it and is deleted only on drop.

/// The format of one vertex attribute.
#[derive(Clone, Copy)]
pub struct AttributeFormat {
    component_count: i32,
    /// An OpenGL type, such as `gl::FLOAT`.
    component_type: u32,
}

impl AttributeFormat {
    pub const F32_X3: Self = Self::new(3, gl::FLOAT);
    pub const F32_X4: Self = Self::new(4, gl::FLOAT);
    pub const I8_X4: Self = Self::new(4, gl::BYTE);
    pub const U8_X4: Self = Self::new(4, gl::UNSIGNED_BYTE);
    pub const U32: Self = Self::new(1, gl::UNSIGNED_INT);

    const fn new(component_count: i32, component_type: u32) -> Self {
        Self {
            component_count,
            component_type,
        }
    }

    fn size_in_bytes(self) -> i32 {
        let bytes_per_component = match self.component_type {
            gl::BYTE | gl::UNSIGNED_BYTE => 1,
            _ => 4,
        };
        bytes_per_component * self.component_count
    }
}

/// How attributes are interleaved in a buffer, and where the vertex shader reads them.
pub struct AttributeLayout {
    pub formats: &'static [AttributeFormat],
    /// The shader location of the first attribute. The others follow it.
    pub first_location: u32,
    /// Whether the buffer holds a record for each instance, and not one for each vertex.
    pub is_per_instance: bool,
}

pub struct GlBuffer {
    context: Context,
    handle: gl::Buffer,
}

impl GlBuffer {
    pub fn new(context: &Context) -> Self {
        Self {
            context: context.clone(),
            handle: unsafe { context.create_buffer() }.expect("OpenGL has names for buffers"),
        }
    }

    /// Replaces the buffer's contents and leaves it bound. `target` and `usage` are those of
    /// `glBufferData`.
    pub fn upload(&self, target: u32, words: &[u32], usage: u32) {
        let context = &self.context;
        unsafe {
            context.bind_buffer(target, Some(self.handle));
            context.buffer_data_u8_slice(target, cast_slice(words), usage);
        }
    }

    /// Makes the bound vertex array read the layout's attributes from this buffer. Integers reach
    /// the shader as integers.
    pub fn bind_attributes(&self, layout: &AttributeLayout) {
        let context = &self.context;
        let divisor = u32::from(layout.is_per_instance);
        let stride = layout
            .formats
            .iter()
            .map(|format| format.size_in_bytes())
            .sum();
        let mut offset = 0;
        unsafe { context.bind_buffer(gl::ARRAY_BUFFER, Some(self.handle)) };
        for (format, location) in layout.formats.iter().zip(layout.first_location..) {
            let count = format.component_count;
            let data_type = format.component_type;
            unsafe {
                context.enable_vertex_attrib_array(location);
                context.vertex_attrib_divisor(location, divisor);
                if data_type == gl::FLOAT {
                    let normalized = false;
                    context.vertex_attrib_pointer_f32(
                        location, count, data_type, normalized, stride, offset,
                    );
                } else {
                    context.vertex_attrib_pointer_i32(location, count, data_type, stride, offset);
                }
            }
            offset += format.size_in_bytes();
        }
    }
}

impl Drop for GlBuffer {
    fn drop(&mut self) {
        unsafe { self.context.delete_buffer(self.handle) }
    }
}

pub struct VertexArray {
    context: Context,
    handle: gl::VertexArray,
}

impl VertexArray {
    pub fn new(context: &Context) -> Self {
        Self {
            context: context.clone(),
            handle: unsafe { context.create_vertex_array() }
                .expect("OpenGL has names for vertex arrays"),
        }
    }

    pub fn bind(&self) {
        unsafe { self.context.bind_vertex_array(Some(self.handle)) }
    }

    pub fn unbind(&self) {
        unsafe { self.context.bind_vertex_array(None) }
    }
}

impl Drop for VertexArray {
    fn drop(&mut self) {
        unsafe { self.context.delete_vertex_array(self.handle) }
    }
}
