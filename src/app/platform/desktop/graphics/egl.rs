//! A context with no window, on Linux and the BSDs: EGL opens a device directly.

use super::core_profile;
use anyhow::{Context as _, Result};
use glutin::api::egl::Egl;
use glutin::api::egl::context::PossiblyCurrentContext;
use glutin::api::egl::device::Device;
use glutin::api::egl::display::Display;
use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::display::{AsRawDisplay, GetGlDisplay, RawDisplay};
use glutin::prelude::*;
use std::ffi::{CStr, c_void};
use std::ptr::null;

const EGL_DRAW: i32 = 0x3059;
const EGL_READ: i32 = 0x305A;

pub struct Headless(PossiblyCurrentContext);

/// What was current on this thread, which may be nothing or another library's context. Dropping it
/// restores that.
pub struct SavedContext {
    egl: &'static Egl,
    display: *const c_void,
    draw_surface: *const c_void,
    read_surface: *const c_void,
    context: *const c_void,
}

impl Headless {
    /// A context on each device that gives one, with GPUs before software. None is current.
    pub fn candidates() -> Result<impl Iterator<Item = Self>> {
        let mut devices: Vec<Device> = Device::query_devices()?.collect();
        devices.sort_by_key(|device| device.extensions().contains("EGL_MESA_device_software"));
        Ok(devices
            .into_iter()
            .filter_map(|device| Self::on_device(&device).ok()))
    }

    /// Makes a context that has no surface on one device.
    fn on_device(device: &Device) -> Result<Self> {
        let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty());
        // SAFETY: no native display or window is passed, so there is no handle that could dangle.
        let context = unsafe {
            let display = Display::with_device(device, None)?;
            let config = display
                .find_configs(template.build())?
                .next()
                .context("the device has no configuration")?;
            display.create_context(&config, &core_profile().build(None))?
        };
        Ok(Self(context.treat_as_possibly_current()))
    }

    /// Leaves this thread with no current context, until the result is dropped.
    pub fn clear_thread(&self) -> SavedContext {
        let display = self.0.display();
        let egl = display.egl();
        // SAFETY: these only read the thread's state.
        let mut saved = unsafe {
            SavedContext {
                egl,
                display: egl.GetCurrentDisplay(),
                draw_surface: egl.GetCurrentSurface(EGL_DRAW),
                read_surface: egl.GetCurrentSurface(EGL_READ),
                context: egl.GetCurrentContext(),
            }
        };
        // Even to make nothing current, EGL needs a display.
        if saved.display.is_null()
            && let RawDisplay::Egl(own_display) = display.raw_display()
        {
            saved.display = own_display;
        }
        // SAFETY: the display is valid.
        unsafe { egl.MakeCurrent(saved.display, null(), null(), null()) };
        saved
    }

    pub fn make_current(&self) -> Result<()> {
        Ok(self.0.make_current_surfaceless()?)
    }

    pub fn address_of(&self, function: &CStr) -> *const c_void {
        self.0.display().get_proc_address(function)
    }
}

impl Drop for SavedContext {
    fn drop(&mut self) {
        // SAFETY: EGL checks its handles, and refuses any that has been destroyed meanwhile.
        unsafe {
            self.egl.MakeCurrent(
                self.display,
                self.draw_surface,
                self.read_surface,
                self.context,
            )
        };
    }
}
