//! The installed driver, made to behave like a poorer one: strictly OpenGL 3.3, with the limits
//! that a test chooses.

use crate::app::Graphics;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::{CStr, c_char, c_void};
use three_d::context as gl;

type Address = *const c_void;

/// The functions that this driver has. All are in OpenGL 3.3; add no other.
const FUNCTIONS: &str = "\
    ActiveTexture AttachShader BindBuffer BindBufferBase BindFramebuffer BindRenderbuffer \
    BindTexture BindVertexArray BlendEquationSeparate BlendFuncSeparate BlitFramebuffer BufferData \
    BufferSubData Clear ClearColor ClearDepth ColorMask CompileShader CreateProgram CreateShader \
    CullFace DeleteBuffers DeleteFramebuffers DeleteProgram DeleteRenderbuffers DeleteShader \
    DeleteSync DeleteTextures DeleteVertexArrays DepthFunc DepthMask DetachShader Disable \
    DisableVertexAttribArray DrawArrays DrawArraysInstanced DrawBuffers DrawElements \
    DrawElementsInstanced Enable EnableVertexAttribArray FenceSync Finish Flush \
    FramebufferRenderbuffer FramebufferTexture2D GenBuffers GenFramebuffers GenRenderbuffers \
    GenTextures GenVertexArrays GenerateMipmap GetActiveAttrib GetActiveUniform GetAttribLocation \
    GetBufferSubData GetError GetIntegerv GetProgramInfoLog GetProgramiv GetShaderInfoLog \
    GetShaderiv GetString GetStringi GetSynciv GetUniformBlockIndex GetUniformLocation LinkProgram \
    PixelStorei ReadPixels RenderbufferStorageMultisample Scissor ShaderSource TexImage2D \
    TexParameteri TexSubImage2D Uniform1fv Uniform1iv Uniform1uiv Uniform2fv Uniform2iv Uniform3fv \
    Uniform3iv Uniform4fv Uniform4iv UniformBlockBinding UniformMatrix2fv UniformMatrix3fv \
    UniformMatrix4fv UseProgram VertexAttribDivisor VertexAttribIPointer VertexAttribPointer \
    Viewport";

#[derive(Default)]
pub struct MockDriver {
    /// The longest side that it reports for a texture or a render buffer.
    pub max_side: Option<i32>,
    /// A multisampled buffer with more samples than this gets no memory.
    pub max_samples: Option<i32>,
    /// While it is set, no fence is reached.
    pub is_busy: bool,
    /// The longest side of any texture or render buffer that has been asked for.
    pub largest_side: i32,
    /// The most samples in any multisampled buffer that has been asked for.
    pub largest_sample_count: i32,
    /// How many reads of pixels have gone straight to the CPU, and so have waited for the GPU.
    pub blocking_reads: u32,
    pub shader_sources: Vec<Vec<u8>>,
    /// Every error that the installed driver has reported.
    pub errors: Vec<u32>,
    /// While it is set, the next call for an error reports a lack of memory.
    pub is_out_of_memory: bool,
}

thread_local! {
    static DRIVER: RefCell<MockDriver> = RefCell::default();
    static INSTALLED_FUNCTIONS: RefCell<BTreeMap<String, Address>> = RefCell::default();
}

/// Calls the installed driver's function of a name, whose signature is that of the arguments.
macro_rules! call_installed {
    ($name:literal($($argument:expr => $kind:ty),* $(,)?) $(-> $result:ty)?) => {{
        let address = INSTALLED_FUNCTIONS.with_borrow(|all| all[$name]);
        type Function = unsafe extern "system" fn($($kind),*) $(-> $result)?;
        // SAFETY: each use gives the signature that OpenGL specifies, and passes on its caller's
        // pointers.
        unsafe { std::mem::transmute::<Address, Function>(address)($($argument),*) }
    }};
}

impl MockDriver {
    /// Makes this the driver of the present thread, and opens a context through it.
    pub fn open(self) -> Graphics {
        DRIVER.set(self);
        Graphics::off_screen_intercepted(&intercept).unwrap()
    }

    /// Lets `access` read or change the driver of the present thread.
    pub fn with<T>(access: impl FnOnce(&mut Self) -> T) -> T {
        DRIVER.with_borrow_mut(access)
    }
}

/// Returns the address that the loader gets for an OpenGL function: a mock, the installed function
/// at `address`, or null if it is not one of [`FUNCTIONS`].
fn intercept(name: &CStr, address: Address) -> Address {
    let name = name.to_str().unwrap().trim_start_matches("gl");
    INSTALLED_FUNCTIONS.with_borrow_mut(|all| all.insert(name.into(), address));
    match name {
        "GetError" => get_error as Address,
        "GetIntegerv" => get_integer as Address,
        "GetSynciv" => get_sync as Address,
        "ReadPixels" => read_pixels as Address,
        "RenderbufferStorageMultisample" => renderbuffer_storage as Address,
        "ShaderSource" => shader_source as Address,
        "TexImage2D" => tex_image as Address,
        _ if FUNCTIONS.split_whitespace().any(|listed| listed == name) => address,
        _ => std::ptr::null(),
    }
}

/// Mocks `glGetError`: reports a pretended lack of memory, or else records the real error.
extern "system" fn get_error() -> u32 {
    if MockDriver::with(|driver| std::mem::take(&mut driver.is_out_of_memory)) {
        return gl::OUT_OF_MEMORY;
    }
    let error = call_installed!("GetError"() -> u32);
    MockDriver::with(|driver| {
        driver
            .errors
            .extend((error != gl::NO_ERROR).then_some(error))
    });
    error
}

/// Mocks `glGetIntegerv`: reports the chosen limit on sides, if there is one.
unsafe extern "system" fn get_integer(name: u32, value: *mut i32) {
    match (name, MockDriver::with(|driver| driver.max_side)) {
        // SAFETY: the caller has room for one value.
        (gl::MAX_TEXTURE_SIZE | gl::MAX_RENDERBUFFER_SIZE, Some(max_side)) => unsafe {
            *value = max_side
        },
        _ => call_installed!("GetIntegerv"(name => u32, value => *mut i32)),
    }
}

/// Mocks `glGetSynciv`: no fence is reached while the driver is busy, and otherwise all are.
unsafe extern "system" fn get_sync(
    fence: Address,
    name: u32,
    capacity: i32,
    length: *mut i32,
    value: *mut i32,
) {
    if MockDriver::with(|driver| driver.is_busy) {
        // SAFETY: the caller has room for one value.
        return unsafe { *value = gl::UNSIGNALED as i32 };
    }
    // Finishing first means that a test need not wait for the installed driver.
    call_installed!("Finish"());
    call_installed!("GetSynciv"(
        fence => Address,
        name => u32,
        capacity => i32,
        length => *mut i32,
        value => *mut i32,
    ));
}

/// Mocks `glReadPixels`: counts the reads that do not go into a pixel buffer.
extern "system" fn read_pixels(
    x: i32,
    y: i32,
    width: i32,
    height: i32,
    format: u32,
    kind: u32,
    pixels: Address,
) {
    let mut buffer = 0;
    call_installed!("GetIntegerv"(
        gl::PIXEL_PACK_BUFFER_BINDING => u32,
        &raw mut buffer => *mut i32,
    ));
    MockDriver::with(|driver| driver.blocking_reads += u32::from(buffer == 0));
    call_installed!("ReadPixels"(
        x => i32,
        y => i32,
        width => i32,
        height => i32,
        format => u32,
        kind => u32,
        pixels => Address,
    ));
}

/// Mocks `glRenderbufferStorageMultisample`: records the size, and refuses too many samples.
extern "system" fn renderbuffer_storage(
    target: u32,
    samples: i32,
    format: u32,
    width: i32,
    height: i32,
) {
    let is_refused = MockDriver::with(|driver| {
        let total = samples * width * height;
        driver.largest_side = driver.largest_side.max(width).max(height);
        driver.largest_sample_count = driver.largest_sample_count.max(total);
        let is_refused = driver.max_samples.is_some_and(|max| total > max);
        driver.is_out_of_memory |= is_refused;
        is_refused
    });
    if !is_refused {
        call_installed!("RenderbufferStorageMultisample"(
            target => u32,
            samples => i32,
            format => u32,
            width => i32,
            height => i32,
        ));
    }
}

/// Mocks `glShaderSource`: keeps a copy of each text.
unsafe extern "system" fn shader_source(
    shader: u32,
    count: i32,
    texts: *const *const c_char,
    lengths: *const i32,
) {
    for index in 0..count as usize {
        // SAFETY: the caller has `count` texts, and glow always gives their lengths.
        let text = unsafe {
            std::slice::from_raw_parts(
                (*texts.add(index)).cast::<u8>(),
                *lengths.add(index) as usize,
            )
        };
        MockDriver::with(|driver| driver.shader_sources.push(text.to_vec()));
    }
    call_installed!("ShaderSource"(
        shader => u32,
        count => i32,
        texts => *const *const c_char,
        lengths => *const i32,
    ));
}

/// Mocks `glTexImage2D`: records the longest side.
extern "system" fn tex_image(
    target: u32,
    level: i32,
    internal_format: i32,
    width: i32,
    height: i32,
    border: i32,
    format: u32,
    kind: u32,
    pixels: Address,
) {
    MockDriver::with(|driver| driver.largest_side = driver.largest_side.max(width).max(height));
    call_installed!("TexImage2D"(
        target => u32,
        level => i32,
        internal_format => i32,
        width => i32,
        height => i32,
        border => i32,
        format => u32,
        kind => u32,
        pixels => Address,
    ));
}
