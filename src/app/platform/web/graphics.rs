//! WebGL2 contexts, on the page's canvas or in a worker.

use super::page;
use crate::app::platform::SurfaceSize;
use crate::render::Quality;
use anyhow::{Context as _, Result};
use glam::{IVec2, UVec2};
use std::sync::Arc;
use three_d::Context;
use web_sys::WebGl2RenderingContext;
use winit::event_loop::ActiveEventLoop;
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::Window;

/// For each quality, the most pixels that are drawn across one of the page's.
const MAX_DENSITY: [f32; 3] = [1.25, 1.5, 2.0];

pub struct Graphics {
    pub context: Context,
    webgl: WebGl2RenderingContext,
    window: Option<Window>,
}

/// Every call of WebGL names its context, so there is nothing to guard.
#[must_use]
pub struct CurrentGuard;

impl Graphics {
    /// Wraps the context of the page's canvas, or in a worker that of an offscreen one.
    pub fn off_screen() -> Result<Self> {
        let webgl = page::webgl_context().context("this browser gives no WebGL2 here")?;
        let functions = three_d::context::Context::from_webgl2_context(webgl.clone());
        #[expect(clippy::arc_with_non_send_sync, reason = "three-d asks for an Arc")]
        Ok(Self {
            context: Context::from_gl_context(Arc::new(functions))?,
            webgl,
            window: None,
        })
    }

    /// Makes a window of the page's canvas. The page gives the title and the size.
    pub fn in_window(event_loop: &ActiveEventLoop, _title: &str, _size: UVec2) -> Result<Self> {
        let window = event_loop
            .create_window(Window::default_attributes().with_canvas(Some(page::canvas())))?;
        Ok(Self {
            window: Some(window),
            ..Self::off_screen()?
        })
    }

    /// Wraps the context again, after the browser has lost it and given it back.
    pub fn restore_context(&mut self) -> Result<()> {
        self.context = Self::off_screen()?.context;
        Ok(())
    }

    /// Does nothing, since WebGL has no current context.
    pub fn release_thread(&mut self) {}

    /// Does nothing, since WebGL has no current context.
    pub fn make_current(&self) -> Result<CurrentGuard> {
        Ok(CurrentGuard)
    }

    /// Does nothing, since WebGL has no current context.
    pub fn reclaim_thread(&mut self) {}

    /// Whether a frame may still be being drawn when [`Self::present`] has returned.
    pub fn presents_asynchronously(&self) -> bool {
        true
    }

    pub fn window(&self) -> &Window {
        self.window
            .as_ref()
            .expect("only the explorer asks, and it has a window")
    }

    /// The size of the picture, whose density is limited by the quality.
    pub fn surface_size(&self, quality: Quality) -> SurfaceSize {
        let canvas = page::canvas();
        let css_size = IVec2::new(canvas.client_width(), canvas.client_height());
        let density = (self.window().scale_factor() as f32).min(MAX_DENSITY[quality as usize]);
        SurfaceSize {
            pixels: (css_size.as_vec2() * density).round().as_uvec2(),
            density,
        }
    }

    /// Gives the canvas the picture's size. Returns false if there is nothing to draw on.
    pub fn begin_frame(&self, size: UVec2) -> bool {
        let canvas = page::canvas();
        if (canvas.width(), canvas.height()) != size.into() {
            canvas.set_width(size.x);
            canvas.set_height(size.y);
        }
        size.min_element() > 0 && !self.webgl.is_context_lost()
    }

    /// Asks for the pointer to be locked. Returns false if the browser is known to refuse.
    pub fn capture_pointer(&self) -> bool {
        page::set_pointer_lock(true)
    }

    pub fn release_pointer(&self) {
        page::set_pointer_lock(false);
    }

    /// Does nothing: the canvas is resized as a frame begins, since resizing clears it.
    pub fn resize_surface(&self) {}

    /// Does nothing, since the browser shows the canvas by itself.
    pub fn present(&self) -> Result<()> {
        Ok(())
    }
}
