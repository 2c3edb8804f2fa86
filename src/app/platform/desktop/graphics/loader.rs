//! Loads OpenGL's functions for three-d, and stands in for the two that it calls from later
//! versions than 3.3: `glTexStorage2D` (4.2) and `glClearDepthf` (4.1).
//!
//! The stand-ins are used on every driver. An address is no proof that a function works, and a
//! single path is one that every test takes.

use anyhow::{Context as _, Result, ensure};
use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::mem::transmute;
use std::sync::Arc;
use three_d::Context;
use three_d::context::{self as gl, HasContext};

type FunctionAddress = *const c_void;
type TexImage2D = unsafe extern "system" fn(u32, i32, i32, i32, i32, i32, u32, u32, *const c_void);
type TexParameteri = unsafe extern "system" fn(u32, u32, i32);
type ClearDepth = unsafe extern "system" fn(f64);

/// What the stand-ins call. All are from OpenGL 1.0, whose addresses are the same for every
/// context.
#[derive(Clone, Copy)]
struct LegacyFunctions {
    tex_image_2d: TexImage2D,
    tex_parameter_i: TexParameteri,
    clear_depth: ClearDepth,
}

thread_local! {
    /// A context never leaves the thread that loaded its functions.
    static LEGACY_FUNCTIONS: Cell<Option<LegacyFunctions>> = const { Cell::new(None) };
}

/// Loads the functions of the current context, and fails if that is older than OpenGL 3.3.
///
/// # Safety
/// A context must be current, and `address_of` must give its functions.
pub unsafe fn load_functions(address_of: impl Fn(&CStr) -> FunctionAddress) -> Result<Context> {
    let required = |name: &CStr| {
        Some(address_of(name))
            .filter(|address| !address.is_null())
            .with_context(|| format!("it has no {name:?}"))
    };
    // SAFETY: each type is the signature that OpenGL specifies for that name.
    LEGACY_FUNCTIONS.set(Some(unsafe {
        LegacyFunctions {
            tex_image_2d: transmute::<FunctionAddress, TexImage2D>(required(c"glTexImage2D")?),
            tex_parameter_i: transmute::<FunctionAddress, TexParameteri>(required(
                c"glTexParameteri",
            )?),
            clear_depth: transmute::<FunctionAddress, ClearDepth>(required(c"glClearDepth")?),
        }
    }));
    // SAFETY: the caller vouches for the context, and each stand-in has the signature of the
    // function that it replaces.
    let functions = unsafe {
        gl::Context::from_loader_function_cstr(|name| match name.to_bytes() {
            b"glTexStorage2D" => tex_storage_2d as FunctionAddress,
            b"glClearDepthf" => clear_depth_f as FunctionAddress,
            _ => address_of(name),
        })
    };
    // Windows without a driver, and old Macs, give an older context than was asked for.
    let gl::Version { major, minor, .. } = *functions.version();
    ensure!(
        (major, minor) >= (3, 3),
        "the driver has only OpenGL {major}.{minor}"
    );
    Ok(Context::from_gl_context(Arc::new(functions))?)
}

/// Stands in for `glTexStorage2D`, by allocating each mip level with `glTexImage2D`.
unsafe extern "system" fn tex_storage_2d(
    target: u32,
    levels: i32,
    internal_format: u32,
    width: i32,
    height: i32,
) {
    let Some(legacy) = LEGACY_FUNCTIONS.get() else {
        return;
    };
    // No pixels are sent, but their format must still be of the texture's kind. No texture here
    // holds integers.
    let is_depth = matches!(
        internal_format,
        gl::DEPTH_COMPONENT16 | gl::DEPTH_COMPONENT24 | gl::DEPTH_COMPONENT32F
    );
    let format = if is_depth {
        gl::DEPTH_COMPONENT
    } else {
        gl::RGBA
    };
    let border = 0;
    let no_pixels = std::ptr::null();
    // SAFETY: the caller's context is current, and a null pointer only reserves the memory.
    unsafe {
        for level in 0..levels {
            let [width, height] = [width, height].map(|side| (side >> level).max(1));
            (legacy.tex_image_2d)(
                target,
                level,
                internal_format as i32,
                width,
                height,
                border,
                format,
                gl::FLOAT,
                no_pixels,
            );
        }
        // Otherwise a texture whose mipmaps stop short of one texel is incomplete, and reads as
        // black.
        (legacy.tex_parameter_i)(target, gl::TEXTURE_MAX_LEVEL, levels - 1);
    }
}

/// Stands in for `glClearDepthf`, by way of `glClearDepth`.
unsafe extern "system" fn clear_depth_f(depth: f32) {
    let Some(legacy) = LEGACY_FUNCTIONS.get() else {
        return;
    };
    // SAFETY: the caller's context is current.
    unsafe { (legacy.clear_depth)(depth.into()) }
}
