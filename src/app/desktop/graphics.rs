//! OpenGL contexts, in a window or with none. Drivers are loaded on demand, never linked.

use crate::render::Quality;
use anyhow::{Context as _, Result, anyhow};
use glam::UVec2;
use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, PossiblyCurrentContext, Version};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use std::error::Error;
use std::sync::Arc;
use three_d::Context;
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{CursorGrabMode, Window, WindowAttributes};

const NO_OPENGL: &str = "no usable OpenGL 3.3 was found. Install your graphics card's driver, or Mesa's software \
    renderer (on Debian and Ubuntu: apt install libegl1 libgl1 libgl1-mesa-dri; on Fedora: dnf install mesa-libEGL \
    mesa-libGL mesa-dri-drivers)";

/// A context that is current on this thread. Whatever was made with it must be dropped first.
pub struct Graphics {
    pub context: Context,
    current: PossiblyCurrentContext,
    screen: Option<(Surface<WindowSurface>, Window)>,
}

fn core_profile() -> ContextAttributesBuilder {
    ContextAttributesBuilder::new()
        .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
        .with_profile(GlProfile::Core)
}

impl Graphics {
    /// Whether a frame is drawn only after [`Self::show`] has returned.
    pub const DRAWS_LATER: bool = false;

    fn new(current: PossiblyCurrentContext, screen: Option<(Surface<WindowSurface>, Window)>) -> Result<Self> {
        // SAFETY: the context is current, and the addresses come from its own display.
        let functions = unsafe {
            three_d::context::Context::from_loader_function_cstr(|name| current.display().get_proc_address(name))
        };
        Ok(Self { context: Context::from_gl_context(Arc::new(functions))?, current, screen })
    }

    /// On the first EGL device that works, with GPUs before software; needs no display.
    #[cfg(all(unix, not(target_vendor = "apple")))]
    pub fn off_screen() -> Result<Self> {
        use glutin::api::egl::{device::Device, display::Display};
        let open = |device: &Device| -> Result<Self> {
            let template = ConfigTemplateBuilder::new().with_surface_type(glutin::config::ConfigSurfaceTypes::empty());
            // SAFETY: no native display or window is passed, so there is no handle that could dangle.
            let context = unsafe {
                let display = Display::with_device(device, None)?;
                let config =
                    display.find_configs(template.build())?.next().context("the device has no configuration")?;
                display.create_context(&config, &core_profile().build(None))?
            };
            Self::new(PossiblyCurrentContext::Egl(context.make_current_surfaceless()?), None)
        };
        let mut devices: Vec<Device> = Device::query_devices().context(NO_OPENGL)?.collect();
        devices.sort_by_key(|device| device.extensions().contains("EGL_MESA_device_software"));
        devices.iter().find_map(|device| open(device).ok()).context(NO_OPENGL)
    }

    /// macOS and Windows give a context only to a window, so this one is hidden.
    #[cfg(not(all(unix, not(target_vendor = "apple"))))]
    pub fn off_screen() -> Result<Self> {
        let event_loop = winit::event_loop::EventLoop::new()?;
        Self::with_window(Window::default_attributes().with_visible(false), |builder, template| {
            builder.build(&event_loop, template, plainest)
        })
    }

    /// `size` is in logical pixels.
    pub fn in_window(event_loop: &ActiveEventLoop, title: &str, size: UVec2) -> Result<Self> {
        let attributes =
            Window::default_attributes().with_title(title).with_inner_size(LogicalSize::new(size.x, size.y));
        Self::with_window(attributes, |builder, template| builder.build(event_loop, template, plainest))
    }

    /// `build` calls [`DisplayBuilder::build`] with the caller's event loop and [`plainest`].
    fn with_window(
        attributes: WindowAttributes,
        build: impl FnOnce(DisplayBuilder, ConfigTemplateBuilder) -> Result<(Option<Window>, Config), Box<dyn Error>>,
    ) -> Result<Self> {
        let open = || -> Result<Self> {
            let builder = DisplayBuilder::new().with_window_attributes(Some(attributes));
            let template = ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(24).with_stencil_size(0);
            let (window, config) = build(builder, template).map_err(|error| anyhow!("{error}"))?;
            let (window, display) = (window.context("no window was made")?, config.display());
            // SAFETY: the window is kept in `Self`, and dropped after the context and the surface.
            let (context, surface) = unsafe {
                let context =
                    display.create_context(&config, &core_profile().build(Some(window.window_handle()?.as_raw())))?;
                (
                    context,
                    display.create_window_surface(&config, &window.build_surface_attributes(Default::default())?)?,
                )
            };
            let current = context.make_current(&surface)?;
            // Some drivers cannot wait for the screen's refresh; the picture is the same without it.
            surface.set_swap_interval(&current, glutin::surface::SwapInterval::Wait(std::num::NonZeroU32::MIN)).ok();
            Self::new(current, Some((surface, window)))
        };
        open().context(NO_OPENGL)
    }

    pub fn window(&self) -> &Window {
        &self.screen.as_ref().expect("only the explorer asks, and it has a window").1
    }

    /// The picture's size, and its pixels to a logical one.
    pub fn measure(&self, _: Quality) -> (UVec2, f32) {
        (<[u32; 2]>::from(self.window().inner_size()).into(), self.window().scale_factor() as f32)
    }

    /// Returns false if there is nothing to draw on.
    pub fn begin_frame(&self, size: UVec2) -> bool {
        size.min_element() > 0
    }

    /// Takes the pointer or frees it, and returns false if the window system refused.
    pub fn grab(&self, is_wanted: bool) -> bool {
        // X11 only confines and macOS only locks.
        let modes: &[CursorGrabMode] =
            if is_wanted { &[CursorGrabMode::Locked, CursorGrabMode::Confined] } else { &[CursorGrabMode::None] };
        let is_done = modes.iter().any(|&mode| self.window().set_cursor_grab(mode).is_ok());
        self.window().set_cursor_visible(!(is_wanted && is_done));
        is_done
    }

    pub fn fit_to_window(&self) {
        self.screen.iter().for_each(|(surface, window)| window.resize_surface(surface, &self.current));
    }

    pub fn show(&self) -> Result<()> {
        Ok(self.screen.iter().try_for_each(|(surface, _)| surface.swap_buffers(&self.current))?)
    }
}

/// Samples are taken off the screen, so the window needs none, and no transparency.
fn plainest(configs: Box<dyn Iterator<Item = Config> + '_>) -> Config {
    let cost =
        |config: &Config| (config.supports_transparency() == Some(true), config.num_samples(), config.depth_size());
    configs.min_by_key(cost).expect("glutin reports an empty list as an error")
}
