//! Joins egui to the window, at a pixel density that may be lower than the screen's.

use crate::app::platform::{self, SurfaceSize};
use crate::ui::FallbackGlyphs;
use anyhow::{Result, anyhow};
use egui::epaint::{ClippedPrimitive, ClippedShape, ImageDelta, Shape, TextShape};
use egui::{Context, Pos2, Rect, TextureId, TextureOptions, TexturesDelta, Ui, ViewportId};
use egui_glow::egui_winit::State;
use glam::UVec2;
use winit::window::Window;

pub struct EguiLayer {
    pub context: Context,
    pub winit_state: State,
    /// What has been laid out and not yet painted.
    primitives: Vec<ClippedPrimitive>,
    texture_changes: TexturesDelta,
    /// Supplies the glyphs that the built-in fonts lack.
    fallback_glyphs: FallbackGlyphs,
    /// The texts that showed in the last layout.
    visible_texts: Vec<TextShape>,
}

/// The part of egui that lives on the graphics card.
pub struct EguiPainter(egui_glow::Painter);

impl EguiLayer {
    pub fn new(window: &Window) -> Self {
        let context = Context::default();
        let pixels_per_point = Some(window.scale_factor() as f32);
        let theme = None;
        let max_texture_side = None;
        let winit_state = State::new(
            context.clone(),
            ViewportId::ROOT,
            window,
            pixels_per_point,
            theme,
            max_texture_side,
        );
        Self {
            context,
            winit_state,
            primitives: Vec::new(),
            texture_changes: TexturesDelta::default(),
            fallback_glyphs: FallbackGlyphs::new(platform::draw_letter),
            visible_texts: Vec::new(),
        }
    }

    /// Makes a painter for a new or restored graphics context.
    pub fn create_painter(&mut self, gl: &three_d::Context) -> Result<EguiPainter> {
        let shader_prefix = "";
        let shader_version = None;
        let dithering = false;
        let painter =
            egui_glow::Painter::new((**gl).clone(), shader_prefix, shader_version, dithering)
                .map_err(|error| anyhow!("{error}"))?;
        self.winit_state
            .set_max_texture_side(painter.max_texture_side());
        // After its first pass egui sends only the glyphs that are new, so a later painter must be
        // given the whole font atlas.
        if self.context.cumulative_pass_nr() > 0 {
            let font_atlas = self.context.fonts(|fonts| fonts.image());
            let upload = ImageDelta::full(font_atlas, TextureOptions::LINEAR);
            self.texture_changes.set = vec![(TextureId::default(), upload)];
        }
        Ok(EguiPainter(painter))
    }

    /// Runs egui on the input so far, with `show` adding the widgets, and keeps the result for
    /// [`Self::paint`].
    pub fn lay_out(&mut self, window: &Window, surface: SurfaceSize, show: impl FnMut(&mut Ui)) {
        let mut input = self.winit_state.take_egui_input(window);
        let size_points = surface.pixels.as_vec2() / surface.density / self.context.zoom_factor();
        let screen_rect = Rect::from_min_size(Pos2::ZERO, size_points.to_array().into());
        input.screen_rect = Some(screen_rect);
        let viewport = input.viewports.entry(ViewportId::ROOT).or_default();
        viewport.native_pixels_per_point = Some(surface.density);

        let output = self.context.run_ui(input, show);
        self.winit_state
            .handle_platform_output(window, output.platform_output);
        self.visible_texts = output.shapes.iter().filter_map(visible_text).collect();
        let strings = self.visible_texts.iter().map(|text| text.galley.text());
        self.fallback_glyphs
            .add_missing_glyphs(&self.context, strings);
        self.primitives = self
            .context
            .tessellate(output.shapes, output.pixels_per_point);
        self.texture_changes.append(output.textures_delta);
    }

    /// Each text that shows, with the x and y of its centre in points.
    pub fn texts_with_centres(&self) -> Vec<(&str, [f32; 2])> {
        let mut texts = Vec::new();
        for text in &self.visible_texts {
            let centre = text.visual_bounding_rect().center();
            texts.push((text.galley.text(), centre.into()));
        }
        texts
    }

    /// Paints the last layout over the picture.
    pub fn paint(&mut self, painter: &mut EguiPainter, size_px: UVec2) {
        let texture_changes = std::mem::take(&mut self.texture_changes);
        painter.0.paint_and_update_textures(
            size_px.into(),
            self.context.pixels_per_point(),
            &self.primitives,
            &texture_changes,
        );
    }
}

/// The shape, if it is a text that is not wholly clipped away.
fn visible_text(clipped: &ClippedShape) -> Option<TextShape> {
    match &clipped.shape {
        Shape::Text(text) if clipped.clip_rect.intersects(text.visual_bounding_rect()) => {
            Some(text.clone())
        }
        _ => None,
    }
}

impl Drop for EguiPainter {
    fn drop(&mut self) {
        self.0.destroy();
    }
}
