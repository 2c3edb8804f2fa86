//! A window with its OpenGL context.

use super::core_profile;
use anyhow::{Context as _, Result};
use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::context::PossiblyCurrentContext;
use glutin::display::{Display, DisplayApiPreference, GetGlDisplay};
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::GlWindow;
use std::ffi::{CStr, c_void};
use std::num::NonZeroU32;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle};
use winit::window::{Window, WindowAttributes};

const DEPTH_BITS: u8 = 24;

/// Fields are dropped in order, so the window outlives what draws on it.
pub struct WindowContext {
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    pub window: Window,
    pub is_wayland: bool,
}

impl WindowContext {
    /// Opens a window and makes its context, which it leaves current.
    pub fn open(event_loop: &ActiveEventLoop, attributes: WindowAttributes) -> Result<Self> {
        let (window, config) = create_window_and_config(event_loop, attributes)?;
        let display = config.display();
        let context_attributes = core_profile().build(Some(window.window_handle()?.as_raw()));
        let surface_attributes = window.build_surface_attributes(Default::default())?;
        // SAFETY: the window is kept in `Self`, and dropped after the context and the surface.
        let context = unsafe { display.create_context(&config, &context_attributes) }?;
        // SAFETY: as above.
        let surface = unsafe { display.create_window_surface(&config, &surface_attributes) }?;
        let context = context.make_current(&surface)?;

        // A Wayland compositor sends a hidden window no refresh, so a swap that waited for one
        // would stop the whole event loop. There winit paces the frames; see `swap_buffers`.
        let is_wayland = matches!(
            event_loop.display_handle()?.as_raw(),
            RawDisplayHandle::Wayland(_)
        );
        let interval = if is_wayland {
            SwapInterval::DontWait
        } else {
            SwapInterval::Wait(NonZeroU32::MIN)
        };
        // Some drivers cannot wait for the screen's refresh; the picture is the same without it.
        surface.set_swap_interval(&context, interval).ok();
        Ok(Self {
            context,
            surface,
            window,
            is_wayland,
        })
    }

    pub fn address_of(&self, function: &CStr) -> *const c_void {
        self.context.display().get_proc_address(function)
    }

    pub fn resize_surface(&self) {
        self.window.resize_surface(&self.surface, &self.context);
    }

    pub fn swap_buffers(&self) -> Result<()> {
        // On Wayland this holds back the next redraw until the compositor wants one.
        self.window.pre_present_notify();
        Ok(self.surface.swap_buffers(&self.context)?)
    }
}

/// Makes the window first, since WGL knows the configurations only of a window that exists.
#[cfg(windows)]
fn create_window_and_config(
    event_loop: &ActiveEventLoop,
    attributes: WindowAttributes,
) -> Result<(Window, Config)> {
    let window = event_loop.create_window(attributes)?;
    let handle = window.window_handle()?.as_raw();
    let template = config_template().compatible_with_native_window(handle);
    let config = find_config(
        event_loop,
        DisplayApiPreference::WglThenEgl(Some(handle)),
        template,
    )?;
    Ok((window, config))
}

/// Finds the configuration first, since X11 needs its visual to make the window.
#[cfg(not(windows))]
fn create_window_and_config(
    event_loop: &ActiveEventLoop,
    attributes: WindowAttributes,
) -> Result<(Window, Config)> {
    #[cfg(target_vendor = "apple")]
    let api = DisplayApiPreference::Cgl;
    #[cfg(not(target_vendor = "apple"))]
    let api =
        DisplayApiPreference::GlxThenEgl(Box::new(winit::platform::x11::register_xlib_error_hook));
    let config = find_config(event_loop, api, config_template())?;
    let window = glutin_winit::finalize_window(event_loop, attributes, &config)?;
    Ok((window, config))
}

/// Asks for a depth buffer, and for no alpha or stencil.
fn config_template() -> ConfigTemplateBuilder {
    ConfigTemplateBuilder::new()
        .with_alpha_size(0)
        .with_depth_size(DEPTH_BITS)
        .with_stencil_size(0)
}

/// Opens the display and picks one of its configurations. glutin-winit's `DisplayBuilder` does the
/// same, but it has no way to report that there are none.
fn find_config(
    event_loop: &ActiveEventLoop,
    api: DisplayApiPreference,
    template: ConfigTemplateBuilder,
) -> Result<Config> {
    // SAFETY: the event loop's display, and any window that the arguments name, outlive the
    // configuration.
    let display = unsafe { Display::new(event_loop.display_handle()?.as_raw(), api) }?;
    // SAFETY: as above.
    plainest_config(unsafe { display.find_configs(template.build()) }?)
}

/// Prefers an opaque configuration, then the fewest samples, then the smallest depth buffer.
/// Multisampling is done off screen, so the window needs none.
fn plainest_config(configs: impl Iterator<Item = Config>) -> Result<Config> {
    let cost = |config: &Config| {
        (
            config.supports_transparency() == Some(true),
            config.num_samples(),
            config.depth_size(),
        )
    };
    configs
        .min_by_key(cost)
        .context("the display offers no window with true colour and a depth buffer")
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_empty_list_of_configurations_is_an_error() {
        assert!(
            super::plainest_config(std::iter::empty())
                .is_err_and(|error| error.to_string().contains("offers no window"))
        );
    }
}
