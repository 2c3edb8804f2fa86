//! A context with no window, on macOS. It comes straight from CGL, because glutin's contexts wait
//! for the main thread whenever they are made current, and that thread may be waiting for this one.

use anyhow::{Result, ensure};
use cgl::{CGLContextObj, CGLPixelFormatAttribute, kCGLNoError};
use glutin::api::cgl::display::Display;
use glutin::prelude::*;
use std::ffi::{CStr, c_void};
use std::ptr::null_mut;
use winit::raw_window_handle::AppKitDisplayHandle;

/// `kCGLOGLPVersion_3_2_Core`, which gives the newest core profile that the renderer has.
const CORE_PROFILE: CGLPixelFormatAttribute = 0x3200;
const END_OF_LIST: CGLPixelFormatAttribute = 0;

pub struct Headless {
    context: CGLContextObj,
    /// It only finds functions.
    display: Display,
}

/// What was current on this thread, which may be nothing or another library's context. Dropping it
/// restores that.
pub struct SavedContext(CGLContextObj);

impl Headless {
    /// The contexts to try. CGL chooses the renderer, so there is only one. It is not current.
    pub fn candidates() -> Result<impl Iterator<Item = Self>> {
        let attributes = [
            cgl::kCGLPFAOpenGLProfile,
            CORE_PROFILE,
            cgl::kCGLPFAAllowOfflineRenderers,
            END_OF_LIST,
        ];
        let mut format = null_mut();
        let mut screen_count = 0;
        let mut context = null_mut();
        // SAFETY: the handle holds no pointer, the list is terminated, and a context keeps its own
        // hold on its format.
        unsafe {
            let display = Display::new(AppKitDisplayHandle::new().into())?;
            let error =
                cgl::CGLChoosePixelFormat(attributes.as_ptr(), &mut format, &mut screen_count);
            ensure!(
                error == kCGLNoError && !format.is_null(),
                "CGL has no core profile (error {error})"
            );
            let error = cgl::CGLCreateContext(format, null_mut(), &mut context);
            cgl::CGLDestroyPixelFormat(format);
            ensure!(error == kCGLNoError, "CGL made no context (error {error})");
            Ok(std::iter::once(Self { context, display }))
        }
    }

    /// Leaves this thread with no current context, until the result is dropped.
    pub fn clear_thread(&self) -> SavedContext {
        // SAFETY: these only read and clear the thread's state.
        unsafe {
            let saved = SavedContext(cgl::CGLGetCurrentContext());
            cgl::CGLSetCurrentContext(null_mut());
            saved
        }
    }

    pub fn make_current(&self) -> Result<()> {
        // SAFETY: the context lives as long as `self`, which cannot leave this thread.
        let error = unsafe { cgl::CGLSetCurrentContext(self.context) };
        ensure!(error == kCGLNoError, "CGL error {error}");
        Ok(())
    }

    pub fn address_of(&self, function: &CStr) -> *const c_void {
        self.display.get_proc_address(function)
    }
}

impl Drop for Headless {
    fn drop(&mut self) {
        // SAFETY: it is destroyed only here.
        unsafe { cgl::CGLDestroyContext(self.context) };
    }
}

impl Drop for SavedContext {
    fn drop(&mut self) {
        // SAFETY: contexts are restored in the reverse of the order in which they were saved, so
        // its owner still has it.
        unsafe { cgl::CGLSetCurrentContext(self.0) };
    }
}
