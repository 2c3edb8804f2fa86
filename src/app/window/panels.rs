//! Joins egui to the window, at a pixel density that may be lower than the screen's.

use crate::app::platform;
use crate::ui::SpareLetters;
use anyhow::{Result, anyhow};
use egui::epaint::{ClippedPrimitive, ClippedShape, ImageDelta, Shape, TextShape};
use egui::{Context, Pos2, Rect, TextureId, TextureOptions, TexturesDelta, Ui, ViewportId};
use egui_glow::egui_winit::State;
use glam::UVec2;
use winit::window::Window;

pub struct Panels {
    pub context: Context,
    pub state: State,
    /// What has been laid out and not yet painted.
    triangles: Vec<ClippedPrimitive>,
    textures: TexturesDelta,
    spare_letters: SpareLetters,
    texts: Vec<TextShape>,
}

/// The part that lives on the graphics card.
pub struct Painter(egui_glow::Painter);

impl Panels {
    pub fn new(window: &Window) -> Self {
        let context = Context::default();
        let state = State::new(
            context.clone(),
            ViewportId::ROOT,
            window,
            Some(window.scale_factor() as f32),
            None,
            None,
        );
        let spare_letters = SpareLetters::new(platform::draw_letter);
        Self {
            context,
            state,
            triangles: Vec::new(),
            textures: TexturesDelta::default(),
            spare_letters,
            texts: Vec::new(),
        }
    }

    pub fn painter(&mut self, graphics: &three_d::Context) -> Result<Painter> {
        let painter = egui_glow::Painter::new((**graphics).clone(), "", None, false)
            .map_err(|error| anyhow!("{error}"))?;
        self.state.set_max_texture_side(painter.max_texture_side());
        // From now on egui sends only the letters that are new, so a later painter needs the earlier ones.
        if self.context.cumulative_pass_nr() > 0 {
            let letters = ImageDelta::full(
                self.context.fonts(|fonts| fonts.image()),
                TextureOptions::LINEAR,
            );
            self.textures.set = vec![(TextureId::default(), letters)];
        }
        Ok(Painter(painter))
    }

    /// Lays out a picture of `size` with `density` pixels to a logical one.
    pub fn run(
        &mut self,
        window: &Window,
        (size, density): (UVec2, f32),
        show: impl FnMut(&mut Ui),
    ) {
        let mut input = self.state.take_egui_input(window);
        let points = size.as_vec2() / density / self.context.zoom_factor();
        input.screen_rect = Some(Rect::from_min_size(Pos2::ZERO, points.to_array().into()));
        input
            .viewports
            .entry(ViewportId::ROOT)
            .or_default()
            .native_pixels_per_point = Some(density);
        let output = self.context.run_ui(input, show);
        self.state
            .handle_platform_output(window, output.platform_output);
        self.texts = output.shapes.iter().filter_map(visible_text).collect();
        self.spare_letters.supply(
            &self.context,
            self.texts.iter().map(|text| text.galley.text()),
        );
        self.triangles = self
            .context
            .tessellate(output.shapes, output.pixels_per_point);
        self.textures.append(output.textures_delta);
    }

    /// Each text on show, with its middle in points.
    pub fn words(&self) -> Vec<(&str, [f32; 2])> {
        self.texts
            .iter()
            .map(|text| {
                (
                    text.galley.text(),
                    text.visual_bounding_rect().center().into(),
                )
            })
            .collect()
    }

    pub fn paint(&mut self, painter: &mut Painter, size: UVec2) {
        let textures = std::mem::take(&mut self.textures);
        painter.0.paint_and_update_textures(
            size.into(),
            self.context.pixels_per_point(),
            &self.triangles,
            &textures,
        );
    }
}

fn visible_text(clipped: &ClippedShape) -> Option<TextShape> {
    match &clipped.shape {
        Shape::Text(text) if clipped.clip_rect.intersects(text.visual_bounding_rect()) => {
            Some(text.clone())
        }
        _ => None,
    }
}

impl Drop for Painter {
    fn drop(&mut self) {
        self.0.destroy();
    }
}
