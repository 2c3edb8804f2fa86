//! A context with no visible window, on Windows. WGL gives a context only to a window, so there is
//! a hidden one. It comes straight from Win32, because winit allows one event loop in a process's
//! life, and only on the main thread.

use super::core_profile;
use anyhow::{Context as _, Result};
use glutin::api::wgl::context::PossiblyCurrentContext;
use glutin::api::wgl::display::Display;
use glutin::api::wgl::surface::Surface;
use glutin::config::ConfigTemplateBuilder;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{SurfaceAttributesBuilder, WindowSurface};
use std::ffi::{CStr, c_void};
use std::num::{NonZeroIsize, NonZeroU32};
use std::ptr::null;
use windows_sys::Win32::Graphics::Gdi::HDC;
use windows_sys::Win32::Graphics::OpenGL::{
    HGLRC, wglGetCurrentContext, wglGetCurrentDC, wglMakeCurrent,
};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CS_OWNDC, CreateWindowExW, DefWindowProcW, DestroyWindow, RegisterClassW, WNDCLASSW,
    WS_CLIPCHILDREN, WS_CLIPSIBLINGS, WS_POPUP,
};
use winit::raw_window_handle::{RawWindowHandle, Win32WindowHandle, WindowsDisplayHandle};

/// Fields are dropped in order, so the window outlives what draws on it.
pub struct Headless {
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    _window: HiddenWindow,
}

/// What was current on this thread, which may be nothing or another library's context. Dropping it
/// restores that.
pub struct SavedContext {
    device: HDC,
    context: HGLRC,
}

struct HiddenWindow(Win32WindowHandle);

impl Headless {
    /// The contexts to try. Windows chooses the driver, so there is only one. It is not current.
    pub fn candidates() -> Result<impl Iterator<Item = Self>> {
        // glutin makes a context of its own current while it looks for extensions.
        let _saved = SavedContext::take();
        let window = HiddenWindow::new()?;
        let handle = RawWindowHandle::Win32(window.0);
        let template = ConfigTemplateBuilder::new()
            .compatible_with_native_window(handle)
            .build();
        let one_pixel = SurfaceAttributesBuilder::<WindowSurface>::new().build(
            handle,
            NonZeroU32::MIN,
            NonZeroU32::MIN,
        );
        // SAFETY: the window is kept in `Self`, and dropped after the context and the surface.
        unsafe {
            let display = Display::new(WindowsDisplayHandle::new().into(), Some(handle))?;
            let config = display
                .find_configs(template)?
                .next()
                .context("the driver has no configuration")?;
            let context = display.create_context(&config, &core_profile().build(Some(handle)))?;
            let surface = display.create_window_surface(&config, &one_pixel)?;
            Ok(std::iter::once(Self {
                context: context.treat_as_possibly_current(),
                surface,
                _window: window,
            }))
        }
    }

    /// Leaves this thread with no current context, until the result is dropped.
    pub fn clear_thread(&self) -> SavedContext {
        SavedContext::take()
    }

    pub fn make_current(&self) -> Result<()> {
        Ok(self.context.make_current(&self.surface)?)
    }

    pub fn address_of(&self, function: &CStr) -> *const c_void {
        self.context.display().get_proc_address(function)
    }
}

impl SavedContext {
    /// Notes the thread's current context, and leaves it with none.
    fn take() -> Self {
        // SAFETY: these only read and clear the thread's state.
        unsafe {
            let saved = Self {
                device: wglGetCurrentDC(),
                context: wglGetCurrentContext(),
            };
            wglMakeCurrent(0, 0);
            saved
        }
    }
}

impl Drop for SavedContext {
    fn drop(&mut self) {
        // SAFETY: WGL checks its handles, and refuses any that has been destroyed meanwhile.
        unsafe { wglMakeCurrent(self.device, self.context) };
    }
}

impl HiddenWindow {
    /// Makes a window of one pixel that is never shown.
    fn new() -> Result<Self> {
        let name = windows_sys::w!("Isolario off screen");
        let style = WS_POPUP | WS_CLIPSIBLINGS | WS_CLIPCHILDREN;
        // SAFETY: the name is static and terminated, and zero is the default of each of the class's
        // other fields.
        unsafe {
            let instance = GetModuleHandleW(null());
            let class = WNDCLASSW {
                style: CS_OWNDC,
                lpfnWndProc: Some(DefWindowProcW),
                hInstance: instance,
                lpszClassName: name,
                ..std::mem::zeroed()
            };
            // Every call but the first fails, because the class then exists.
            RegisterClassW(&class);
            let window = CreateWindowExW(0, name, name, style, 0, 0, 1, 1, 0, 0, instance, null());
            let mut handle = Win32WindowHandle::new(
                NonZeroIsize::new(window).ok_or_else(std::io::Error::last_os_error)?,
            );
            handle.hinstance = NonZeroIsize::new(instance);
            Ok(Self(handle))
        }
    }
}

impl Drop for HiddenWindow {
    fn drop(&mut self) {
        // SAFETY: this thread made the window, and it is destroyed only here.
        unsafe { DestroyWindow(self.0.hwnd.get()) };
    }
}
