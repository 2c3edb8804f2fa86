//! OpenGL contexts, in a window or with none. Drivers are loaded on demand, never linked.

#[cfg_attr(windows, path = "wgl.rs")]
#[cfg_attr(target_vendor = "apple", path = "cgl.rs")]
#[cfg_attr(not(any(windows, target_vendor = "apple")), path = "egl.rs")]
mod headless;
mod loader;
mod screen;

use crate::render::Quality;
use anyhow::{Context as _, Result};
use glam::UVec2;
use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, Version};
use headless::{Headless, SavedContext};
use screen::Screen;
use std::ffi::{CStr, c_void};
use three_d::Context;
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Window};

const NO_OPENGL: &str = "no usable OpenGL 3.3 was found. Install your graphics card's driver, or Mesa's software \
    renderer (on Debian and Ubuntu: apt install libegl1 libgl1 libgl1-mesa-dri; on Fedora: dnf install mesa-libEGL \
    mesa-libGL mesa-dri-drivers)";

/// A context that is current on this thread when it is made. Whatever was made with it must be dropped first, and
/// while it is current.
pub struct Graphics {
    pub context: Context,
    /// What was current before, for as long as this context keeps the thread. It is dropped before the `native` one,
    /// because a driver does not free a context that is current.
    displaced: Option<SavedContext>,
    native: Native,
}

enum Native {
    Screen(Box<Screen>),
    Headless(Headless),
}

/// Keeps a context current until it is dropped, and then gives the thread back to the context that had it.
#[must_use]
pub struct CurrentGuard {
    _displaced: Option<SavedContext>,
}

fn core_profile() -> ContextAttributesBuilder {
    ContextAttributesBuilder::new()
        .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
        .with_profile(GlProfile::Core)
}

impl Graphics {
    /// Needs no display and no event loop, so any thread may make any number of them.
    pub fn off_screen() -> Result<Self> {
        Self::off_screen_through(&|_, address| address)
    }

    /// `intercept` is given the name and the address of each of the driver's functions, and returns the address to
    /// call. Tests play other drivers with it.
    pub fn off_screen_through(
        intercept: &dyn Fn(&CStr, *const c_void) -> *const c_void,
    ) -> Result<Self> {
        let open = |headless: Headless| -> Result<Self> {
            let displaced = headless.clear_thread();
            headless.make_current()?;
            // SAFETY: the context is current, and the addresses are its own.
            let context =
                unsafe { loader::load(|name| intercept(name, headless.address_of(name))) }?;
            Ok(Self {
                context,
                displaced: Some(displaced),
                native: Native::Headless(headless),
            })
        };
        Headless::candidates()
            .context(NO_OPENGL)?
            .find_map(|headless| open(headless).ok())
            .context(NO_OPENGL)
    }

    /// `size` is in logical pixels.
    pub fn in_window(event_loop: &ActiveEventLoop, title: &str, size: UVec2) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(LogicalSize::new(size.x, size.y));
        let screen = Screen::open(event_loop, attributes).context(NO_OPENGL)?;
        // SAFETY: the context is current, and the addresses are its own.
        let context = unsafe { loader::load(|name| screen.address_of(name)) }.context(NO_OPENGL)?;
        Ok(Self {
            context,
            displaced: None,
            native: Native::Screen(Box::new(screen)),
        })
    }

    /// Gives the thread back to the context that had it. From now on, every use needs [`Self::make_current`].
    pub fn release_thread(&mut self) {
        self.displaced = None;
    }

    pub fn make_current(&self) -> Result<CurrentGuard> {
        // A window's context never gives up its thread.
        let Native::Headless(headless) = &self.native else {
            return Ok(CurrentGuard { _displaced: None });
        };
        let guard = CurrentGuard {
            _displaced: Some(headless.clear_thread()),
        };
        headless
            .make_current()
            .context("the graphics driver has lost the context")?;
        Ok(guard)
    }

    /// Undoes [`Self::release_thread`], so that what was made with this context can be dropped.
    pub fn reclaim_thread(&mut self) {
        if let (Native::Headless(headless), None) = (&self.native, &self.displaced) {
            self.displaced = Some(headless.clear_thread());
            // If this fails no context is current, so the deletions that follow can harm no other.
            headless.make_current().ok();
        }
    }

    fn screen(&self) -> &Screen {
        match &self.native {
            Native::Screen(screen) => screen,
            Native::Headless(_) => unreachable!("only the explorer asks, and it has a window"),
        }
    }

    pub fn window(&self) -> &Window {
        &self.screen().window
    }

    /// Whether a frame may still be being drawn when [`Self::show`] has returned.
    pub fn draws_later(&self) -> bool {
        self.screen().is_wayland
    }

    /// The picture's size, and its pixels to a logical one.
    pub fn measure(&self, _: Quality) -> (UVec2, f32) {
        (
            <[u32; 2]>::from(self.window().inner_size()).into(),
            self.window().scale_factor() as f32,
        )
    }

    /// Returns false if there is nothing to draw on.
    pub fn begin_frame(&self, size: UVec2) -> bool {
        size.min_element() > 0
    }

    /// Takes the pointer or frees it, and returns false if the window system refused.
    pub fn grab(&self, is_wanted: bool) -> bool {
        // X11 only confines and macOS only locks.
        let modes: &[CursorGrabMode] = if is_wanted {
            &[CursorGrabMode::Locked, CursorGrabMode::Confined]
        } else {
            &[CursorGrabMode::None]
        };
        let is_done = modes
            .iter()
            .any(|&mode| self.window().set_cursor_grab(mode).is_ok());
        self.window().set_cursor_visible(!(is_wanted && is_done));
        is_done
    }

    pub fn fit_to_window(&self) {
        self.screen().fit_to_window();
    }

    pub fn show(&self) -> Result<()> {
        self.screen().swap()
    }
}
