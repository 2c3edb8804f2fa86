//! Draws the explorer's city. All of this can be thrown away and made afresh at any time.

use crate::app::explorer::Explorer;
use crate::app::explorer::governor::DETAIL_BUDGET;
use crate::app::explorer::picker::{DrawnFrame, HoverReadback};
use crate::app::explorer::pixel_view::PixelScreen;
use crate::base::math::pow;
use crate::camera::Mode;
use crate::checks;
use crate::render::{
    self, ArtViewport, Canvas, Frame, HoveredSubject, LensEffects, Markup, PixelArtist, PixelStill,
    Quality, Renderer, Scene,
};
use anyhow::Result;
use glam::{UVec2, Vec2};
use image::DynamicImage;
use std::cell::Cell;
use three_d::{Context, RenderTarget};
use web_time::Instant;

pub struct WindowRenderer {
    /// Whether the last frame left detail unbuilt, or did not yet know what is under the cursor.
    pub is_busy: bool,
    context: Context,
    renderer: Renderer,
    scene: Scene,
    /// It keeps its tiles only while the pixel picture is on show.
    artist: PixelArtist,
    /// Whether the next frame builds all its detail however long that takes, as is worth it at the
    /// first sight of a scene.
    waits_for_detail: bool,
    hover_readback: HoverReadback,
    /// The driver's limit on what is drawn off the screen.
    max_side_px: u32,
    /// A window that is larger than that limit is drawn on this, and stretched.
    reduced_canvas: Option<Canvas>,
    /// The last size and quality for which the driver was asked whether it had the memory.
    memory_checked_for: Option<(UVec2, Quality)>,
}

/// The size of the same shape whose longer side is `long_side_px`.
fn scale_to_long_side(size: UVec2, long_side_px: u32) -> UVec2 {
    (size * long_side_px / size.max_element()).max(UVec2::ONE)
}

/// Photo mode's blur, and the iso view's cutaway. That follows the cursor, or in photo mode stays
/// in the middle.
fn lens_effects(explorer: &Explorer, window_size: UVec2) -> LensEffects {
    let controller = &explorer.camera_controller;
    let photo = controller.photo_mode.map(|photo| photo.settings);
    let size = window_size.as_vec2();
    let cursor = explorer.input.pointed_pixel.filter(|_| photo.is_none());
    let ndc = cursor.map_or(Vec2::ZERO, |pixel| {
        (2.0 * pixel / size - 1.0) * Vec2::new(1.0, -1.0)
    });
    let cuts_away = controller.rig.cuts_away && controller.rig.mode == Mode::Iso;
    LensEffects {
        blur: photo.map_or(0.0, |settings| settings.blur),
        focus_m: photo.map_or(0.0, |settings| settings.focus_m),
        cutaway: cuts_away.then(|| {
            explorer
                .camera()
                .ground_under(explorer.world.city(), ndc, size.x / size.y)
        }),
    }
}

/// The overlay, and with `has_outlines` the outlines of what is hovered and selected.
fn markup(explorer: &Explorer, has_outlines: bool) -> Markup<'_> {
    let picker = &explorer.picker;
    let hovered = picker.hovered.as_ref().filter(|_| has_outlines);
    Markup {
        hovered: hovered.map(|subject| HoveredSubject {
            subject,
            drawn_as: picker.hit.drawn_as,
        }),
        selected: picker.selected.as_ref().filter(|_| has_outlines),
        tints: explorer.overlay_tints(),
    }
}

fn pixel_still(
    explorer: &Explorer,
    size: UVec2,
    block_px: u32,
    effects: LensEffects,
) -> PixelStill<'_> {
    PixelStill {
        world: &explorer.world,
        step_lag: explorer.step_lag(),
        viewport: ArtViewport::new(&explorer.camera(), size, block_px),
        cutaway: effects.cutaway,
    }
}

impl WindowRenderer {
    pub fn new(context: &Context, explorer: &Explorer) -> Result<Self> {
        Ok(Self {
            is_busy: false,
            context: context.clone(),
            renderer: Renderer::with_figure(context, explorer.quality, &explorer.figure)?,
            scene: Scene::new(context, explorer.world.shared_city()),
            waits_for_detail: true,
            artist: PixelArtist::default(),
            hover_readback: HoverReadback::default(),
            max_side_px: render::max_texture_side(context),
            reduced_canvas: None,
            memory_checked_for: None,
        })
    }

    /// Takes up a new quality, city or exposure, and does the checks and the photo that the
    /// explorer has waiting for a renderer.
    pub fn prepare_frame(
        &mut self,
        explorer: &mut Explorer,
        window_size: UVec2,
        scale_factor: f32,
    ) {
        self.is_busy = false;
        // The art pixels must fit in one texture, and be few enough to draw on the CPU.
        const MAX_ART_PIXELS: f32 = 2.4e6;
        let px_for_cost = (window_size.as_vec2().element_product() / MAX_ART_PIXELS)
            .sqrt()
            .ceil() as u32;
        let min_px_per_zoom = window_size
            .max_element()
            .div_ceil(self.max_side_px)
            .max(px_for_cost);
        explorer.camera_controller.pixel_screen = Some(PixelScreen {
            width_px: window_size.x,
            px_per_zoom: (scale_factor.round() as u32).max(min_px_per_zoom),
        });
        explorer.camera_controller.fit_pixel_span();
        self.sync_quality(explorer);
        self.sync_scene(explorer);
        self.finish_checks(explorer);
        self.renderer.exposure = match explorer.camera_controller.photo_mode {
            Some(photo) => pow(2.0, photo.settings.stops),
            None => 1.0,
        };
        self.renderer.lens_effects = lens_effects(explorer, window_size);
        self.take_photo_if_due(explorer, window_size);
    }

    /// Makes a new renderer if the explorer's quality has changed. If that fails, the explorer is
    /// fixed at the quality that it had.
    fn sync_quality(&mut self, explorer: &mut Explorer) {
        if self.renderer.quality() == explorer.quality {
            return;
        }
        match Renderer::with_figure(&self.context, explorer.quality, &explorer.figure) {
            Ok(renderer) => self.renderer = renderer,
            Err(error) => {
                let notice = format!("The quality cannot be changed: {error:#}.");
                explorer.notices.push(notice);
                explorer.fix_quality(self.renderer.quality());
            }
        }
    }

    /// Brings the scene up to date with any edits, or makes a new one for another city.
    fn sync_scene(&mut self, explorer: &Explorer) {
        let city = explorer.world.shared_city();
        if self.scene.shows_city(city) {
            return;
        }
        self.renderer.invalidate_shadows();
        if !self.scene.follow_edits(&self.context, city) {
            self.scene = Scene::new(&self.context, city);
            self.waits_for_detail = true;
            self.hover_readback = HoverReadback::default();
            self.memory_checked_for = None;
        }
    }

    /// Once the explorer's background checks have ended, adds those that need a renderer.
    fn finish_checks(&mut self, explorer: &mut Explorer) {
        if explorer.check_run.poll() {
            self.renderer.exposure = 1.0;
            self.renderer.lens_effects = LensEffects::default();
            let recipe = explorer.world.city().recipe();
            let results = checks::run_picture_checks(recipe, Ok(&mut self.renderer));
            explorer.check_run.results.extend(results);
        }
    }

    /// Counts down to the pending photo, and then takes it in the shape of the window.
    fn take_photo_if_due(&mut self, explorer: &mut Explorer, window_size: UVec2) {
        let Some(photo) = &mut explorer.pending_photo else {
            return;
        };
        if photo.frames_to_wait > 0 {
            photo.frames_to_wait -= 1;
            return;
        }
        let size = scale_to_long_side(window_size, photo.long_side_px);
        if let Some(block_px) = explorer.camera_controller.pixel_block_px() {
            // The nearest whole block shows about as much as the window does.
            let block_px = (block_px as f32 * size.x as f32 / window_size.x as f32).round() as u32;
            let still = pixel_still(explorer, size, block_px.max(1), self.renderer.lens_effects);
            let picture = self.artist.draw_still(still, false);
            explorer.save_photo(DynamicImage::from(picture).into_rgb8());
        } else if let Err(error) = self.take_photo(explorer, size) {
            let notice = format!("The photo was not taken: {error:#}.");
            explorer.notices.push(notice);
            explorer.pending_photo = None;
        }
    }

    /// Draws a photo and has the explorer save it. It is drawn at High, unless the user has chosen
    /// a quality.
    fn take_photo(&mut self, explorer: &mut Explorer, size: UVec2) -> Result<()> {
        let quality = match explorer.governor {
            Some(_) => Quality::High,
            None => self.renderer.lens_effects.at_least(explorer.quality),
        };
        let mut renderer = Renderer::with_figure(&self.context, quality, &explorer.figure)?;
        renderer.exposure = self.renderer.exposure;
        renderer.lens_effects = self.renderer.lens_effects;
        let frame = Frame::from_world(&explorer.world, explorer.camera(), explorer.step_lag());
        self.waits_for_detail = true;
        let picture = renderer
            .render_still(&mut self.scene, &frame, size)
            .inspect_err(|_| self.scene.drop_all_detail())?;
        explorer.save_photo(picture);
        Ok(())
    }

    /// Draws the city in the window. What is hovered or selected gets an outline of `outline_px`,
    /// unless that is None.
    pub fn draw(&mut self, explorer: &mut Explorer, window_size: UVec2, outline_px: Option<i32>) {
        let context = self.context.clone();
        let screen = RenderTarget::screen(&context, window_size.x, window_size.y);
        let old_canvas = self.reduced_canvas.take();
        if let Some(block_px) = explorer.camera_controller.pixel_block_px() {
            return self.draw_pixel_picture(&screen, explorer, block_px, outline_px.is_some());
        }
        self.artist = PixelArtist::default();
        if window_size.max_element() <= self.max_side_px {
            self.draw_onto(&screen, explorer, window_size, outline_px);
        } else {
            let reduced_size = scale_to_long_side(window_size, self.max_side_px);
            let canvas = old_canvas
                .filter(|canvas| canvas.size() == reduced_size)
                .unwrap_or_else(|| Canvas::new(&context, reduced_size));
            self.draw_onto(
                &canvas.as_render_target(),
                explorer,
                window_size,
                outline_px,
            );
            canvas.stretch_onto(&context, &screen);
            self.reduced_canvas = Some(canvas);
        }
        self.fall_back_if_out_of_memory(explorer, window_size);
    }

    /// Draws the iso view as pixel art, with its markup outside photo mode. Any time that is left of
    /// the budget goes to the tiles around it.
    fn draw_pixel_picture(
        &mut self,
        screen: &RenderTarget,
        explorer: &mut Explorer,
        block_px: u32,
        has_outlines: bool,
    ) {
        let budget_from_now = || {
            let start = Instant::now();
            move || start.elapsed() < DETAIL_BUDGET
        };
        let size = UVec2::new(screen.width(), screen.height());
        let still = pixel_still(explorer, size, block_px, self.renderer.lens_effects);
        let mut picture = self.artist.draw(still, &budget_from_now());
        if explorer.camera_controller.photo_mode.is_none() {
            let picker = &mut explorer.picker;
            picker.pick_in_pixel_picture(&picture, &explorer.world, &explorer.input);
            picture.add_markup(&markup(explorer, has_outlines));
        }
        self.renderer.show_pixel_picture(&picture, screen);
        self.artist.draw_ahead(&picture, &budget_from_now());
        self.is_busy = self.artist.is_busy;
    }

    /// Draws the city on a target. Outside photo mode, it then finds what is under the cursor and
    /// draws the outlines and the data overlay.
    fn draw_onto(
        &mut self,
        target: &RenderTarget,
        explorer: &mut Explorer,
        window_size: UVec2,
        outline_px: Option<i32>,
    ) {
        let frame = Frame::from_world(&explorer.world, explorer.camera(), explorer.step_lag());
        self.draw_scene(&frame, target);
        if explorer.camera_controller.photo_mode.is_some() {
            return;
        }

        let size = UVec2::new(target.width(), target.height());
        let drawn = DrawnFrame {
            scene: &self.scene,
            frame: &frame,
            size,
            scale: size.as_vec2() / window_size.as_vec2(),
        };
        explorer.picker.pick(
            &mut self.renderer,
            &mut self.hover_readback,
            drawn,
            &explorer.world,
            &explorer.input,
        );
        self.is_busy |= self.hover_readback.is_behind();

        let markup = markup(explorer, outline_px.is_some());
        let width_px = outline_px.unwrap_or_default();
        self.renderer
            .draw_markup(&self.scene, &frame, target, &markup, width_px);
    }

    /// Draws the scene, and builds detail for it within the frame's budget. The renderer is busy if
    /// that time ran out.
    fn draw_scene(&mut self, frame: &Frame, target: &RenderTarget) {
        let start = Instant::now();
        let has_budget = !std::mem::take(&mut self.waits_for_detail);
        let is_out_of_time = Cell::new(false);
        let has_time = || {
            is_out_of_time.set(has_budget && start.elapsed() > DETAIL_BUDGET);
            !is_out_of_time.get()
        };
        self.renderer
            .draw(&mut self.scene, frame, target, &has_time);
        self.is_busy = is_out_of_time.get();
    }

    /// After the first frame at a size or a quality, which makes the large buffers, asks the driver
    /// whether it refused them. If it did, Low is drawn from then on, since that needs none.
    fn fall_back_if_out_of_memory(&mut self, explorer: &mut Explorer, window_size: UVec2) {
        let setup = Some((window_size, self.renderer.quality()));
        if self.memory_checked_for == setup {
            return;
        }
        self.memory_checked_for = setup;
        if let Err(failure) = render::check_driver(&self.context) {
            let notice = format!("The picture could not be drawn in full: {failure}.");
            explorer.notices.push(notice);
            explorer.fix_quality(Quality::Low);
            self.scene.drop_all_detail();
        }
    }
}
