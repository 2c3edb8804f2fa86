//! OpenGL contexts, in a window or with none. Drivers are loaded on demand, never linked.

#[cfg_attr(windows, path = "wgl.rs")]
#[cfg_attr(target_vendor = "apple", path = "cgl.rs")]
#[cfg_attr(not(any(windows, target_vendor = "apple")), path = "egl.rs")]
mod headless;
mod loader;
mod window_context;

use crate::app::platform::SurfaceSize;
use crate::render::Quality;
use anyhow::{Context as _, Result};
use glam::UVec2;
use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, Version};
use headless::{Headless, SavedContext};
use std::ffi::{CStr, c_void};
use three_d::Context;
use window_context::WindowContext;
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Window};

const NO_OPENGL: &str = "no usable OpenGL 3.3 was found. Install your graphics card's driver, or Mesa's software \
    renderer (on Debian and Ubuntu: apt install libegl1 libgl1 libgl1-mesa-dri; on Fedora: dnf install mesa-libEGL \
    mesa-libGL mesa-dri-drivers)";

/// Is given the name and the address of one of the driver's functions, and returns the address to
/// call in its place.
type GlInterceptor<'a> = &'a dyn Fn(&CStr, *const c_void) -> *const c_void;

/// A context that is current on this thread when it is made. Whatever was made with it must be
/// dropped first, and while it is current.
pub struct Graphics {
    pub context: Context,
    /// What was current before, for as long as this context keeps the thread. It is dropped before
    /// the `native` one, because a driver does not free a context that is current.
    previous: Option<SavedContext>,
    native: NativeContext,
}

enum NativeContext {
    Window(Box<WindowContext>),
    Headless(Headless),
}

/// Keeps a context current until it is dropped, and then gives the thread back to the context that
/// had it.
#[must_use]
pub struct CurrentGuard {
    _previous: Option<SavedContext>,
}

/// The attributes of an OpenGL 3.3 core context.
fn core_profile() -> ContextAttributesBuilder {
    ContextAttributesBuilder::new()
        .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
        .with_profile(GlProfile::Core)
}

impl Graphics {
    /// Opens a context that needs no display and no event loop, so any thread may make any number
    /// of them.
    pub fn off_screen() -> Result<Self> {
        Self::off_screen_intercepted(&|_name, address| address)
    }

    /// Opens the first off-screen context that works, and lets `intercept` replace any of the
    /// driver's functions. Tests imitate other drivers with it.
    pub fn off_screen_intercepted(intercept: GlInterceptor) -> Result<Self> {
        Headless::candidates()
            .context(NO_OPENGL)?
            .find_map(|headless| Self::from_headless(headless, intercept).ok())
            .context(NO_OPENGL)
    }

    /// Makes a headless context current, and loads its functions.
    fn from_headless(headless: Headless, intercept: GlInterceptor) -> Result<Self> {
        let previous = headless.clear_thread();
        headless.make_current()?;
        // SAFETY: the context is current, and the addresses are its own.
        let context =
            unsafe { loader::load_functions(|name| intercept(name, headless.address_of(name))) }?;
        Ok(Self {
            context,
            previous: Some(previous),
            native: NativeContext::Headless(headless),
        })
    }

    /// Opens a window with a context. `size` is in logical pixels.
    pub fn in_window(event_loop: &ActiveEventLoop, title: &str, size: UVec2) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(LogicalSize::new(size.x, size.y));
        let window = WindowContext::open(event_loop, attributes).context(NO_OPENGL)?;
        // SAFETY: the context is current, and the addresses are its own.
        let context = unsafe { loader::load_functions(|name| window.address_of(name)) };
        Ok(Self {
            context: context.context(NO_OPENGL)?,
            previous: None,
            native: NativeContext::Window(Box::new(window)),
        })
    }

    /// Gives the thread back to the context that had it. From now on, every use needs
    /// [`Self::make_current`].
    pub fn release_thread(&mut self) {
        self.previous = None;
    }

    /// Makes this context current until the guard is dropped.
    pub fn make_current(&self) -> Result<CurrentGuard> {
        // A window's context never gives up its thread.
        let NativeContext::Headless(headless) = &self.native else {
            return Ok(CurrentGuard { _previous: None });
        };
        let guard = CurrentGuard {
            _previous: Some(headless.clear_thread()),
        };
        headless
            .make_current()
            .context("the graphics driver has lost the context")?;
        Ok(guard)
    }

    /// Undoes [`Self::release_thread`], so that what was made with this context can be dropped.
    pub fn reclaim_thread(&mut self) {
        if let NativeContext::Headless(headless) = &self.native
            && self.previous.is_none()
        {
            self.previous = Some(headless.clear_thread());
            // If this fails no context is current, so the deletions that follow can harm no other.
            headless.make_current().ok();
        }
    }

    fn window_context(&self) -> &WindowContext {
        match &self.native {
            NativeContext::Window(window_context) => window_context,
            NativeContext::Headless(_) => {
                unreachable!("only the explorer asks, and it has a window")
            }
        }
    }

    pub fn window(&self) -> &Window {
        &self.window_context().window
    }

    /// Whether a frame may still be being drawn when [`Self::present`] has returned.
    pub fn presents_asynchronously(&self) -> bool {
        self.window_context().is_wayland
    }

    /// The size of the picture, which in a window is the same at every quality.
    pub fn surface_size(&self, _: Quality) -> SurfaceSize {
        let size = self.window().inner_size();
        SurfaceSize {
            pixels: UVec2::new(size.width, size.height),
            density: self.window().scale_factor() as f32,
        }
    }

    /// Returns false if there is nothing to draw on.
    pub fn begin_frame(&self, size: UVec2) -> bool {
        size.min_element() > 0
    }

    /// Hides the pointer and keeps it in the window. Returns false if the window system refused.
    pub fn capture_pointer(&self) -> bool {
        // X11 only confines and macOS only locks.
        let is_captured = [CursorGrabMode::Locked, CursorGrabMode::Confined]
            .into_iter()
            .any(|mode| self.window().set_cursor_grab(mode).is_ok());
        self.window().set_cursor_visible(!is_captured);
        is_captured
    }

    pub fn release_pointer(&self) {
        self.window().set_cursor_grab(CursorGrabMode::None).ok();
        self.window().set_cursor_visible(true);
    }

    /// Gives the surface the window's new size.
    pub fn resize_surface(&self) {
        self.window_context().resize_surface();
    }

    /// Shows the frame that has been drawn.
    pub fn present(&self) -> Result<()> {
        self.window_context().swap_buffers()
    }
}
