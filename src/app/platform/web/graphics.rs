//! WebGL2 contexts, on the page's canvas or in a worker.

use super::page;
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
const MOST_DENSITY: [f32; 3] = [1.25, 1.5, 2.0];

pub struct Graphics {
    pub context: Context,
    webgl: WebGl2RenderingContext,
    window: Option<Window>,
}

/// Every call of WebGL names its context, so there is nothing to guard.
#[must_use]
pub struct CurrentGuard;

impl Graphics {
    pub fn off_screen() -> Result<Self> {
        let webgl = page::webgl().context("this browser gives no WebGL2 here")?;
        let functions = three_d::context::Context::from_webgl2_context(webgl.clone());
        #[expect(clippy::arc_with_non_send_sync, reason = "three-d asks for an Arc")]
        Ok(Self {
            context: Context::from_gl_context(Arc::new(functions))?,
            webgl,
            window: None,
        })
    }

    /// The page gives the title and the size.
    pub fn in_window(event_loop: &ActiveEventLoop, _title: &str, _size: UVec2) -> Result<Self> {
        let window = event_loop
            .create_window(Window::default_attributes().with_canvas(Some(page::canvas())))?;
        Ok(Self {
            window: Some(window),
            ..Self::off_screen()?
        })
    }

    /// After the browser has given a lost context back.
    pub fn renew(&mut self) -> Result<()> {
        self.context = Self::off_screen()?.context;
        Ok(())
    }

    pub fn release_thread(&mut self) {}

    pub fn make_current(&self) -> Result<CurrentGuard> {
        Ok(CurrentGuard)
    }

    pub fn reclaim_thread(&mut self) {}

    /// Whether a frame may still be being drawn when [`Self::show`] has returned.
    pub fn draws_later(&self) -> bool {
        true
    }

    pub fn window(&self) -> &Window {
        self.window
            .as_ref()
            .expect("only the explorer asks, and it has a window")
    }

    /// The picture's size, and its pixels to one of the page's.
    pub fn measure(&self, quality: Quality) -> (UVec2, f32) {
        let canvas = page::canvas();
        let density = (self.window().scale_factor() as f32).min(MOST_DENSITY[quality as usize]);
        (
            (IVec2::new(canvas.client_width(), canvas.client_height()).as_vec2() * density)
                .round()
                .as_uvec2(),
            density,
        )
    }

    /// Returns false if there is nothing to draw on.
    pub fn begin_frame(&self, size: UVec2) -> bool {
        let canvas = page::canvas();
        if (canvas.width(), canvas.height()) != size.into() {
            canvas.set_width(size.x);
            canvas.set_height(size.y);
        }
        size.min_element() > 0 && !self.webgl.is_context_lost()
    }

    /// Takes the pointer or frees it, and returns false if the browser is known to refuse.
    pub fn grab(&self, is_wanted: bool) -> bool {
        page::grab(is_wanted)
    }

    /// The canvas is fitted as a frame begins, since that clears it.
    pub fn fit_to_window(&self) {}

    /// The browser shows the canvas by itself.
    pub fn show(&self) -> Result<()> {
        Ok(())
    }
}
