//! Draws the explorer's city. All of this can be thrown away and made afresh at any time.

use crate::app::explorer::Explorer;
use crate::app::explorer::governor::DETAIL_BUDGET;
use crate::app::explorer::picker::{DrawnFrame, HoverReadback};
use crate::base::math::pow;
use crate::camera::Mode;
use crate::checks;
use crate::render::{
    self, Canvas, Frame, HoveredSubject, LensEffects, Markup, Quality, Renderer, Scene,
};
use anyhow::Result;
use glam::{UVec2, Vec2};
use std::cell::Cell;
use three_d::{Context, RenderTarget};
use web_time::Instant;

pub struct WindowRenderer {
    /// Whether the last frame left detail unbuilt, or did not yet know what is under the cursor.
    pub is_busy: bool,
    context: Context,
    renderer: Renderer,
    scene: Scene,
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

impl WindowRenderer {
    pub fn new(context: &Context, explorer: &Explorer) -> Result<Self> {
        Ok(Self {
            is_busy: false,
            context: context.clone(),
            renderer: Renderer::with_figure(context, explorer.quality, &explorer.figure)?,
            scene: Scene::new(context, explorer.world.shared_city()),
            waits_for_detail: true,
            hover_readback: HoverReadback::default(),
            max_side_px: render::max_texture_side(context),
            reduced_canvas: None,
            memory_checked_for: None,
        })
    }

    /// Takes up a new quality, city or exposure, and does the checks and the photo that the
    /// explorer has waiting for a renderer.
    pub fn prepare_frame(&mut self, explorer: &mut Explorer, window_size: UVec2) {
        self.is_busy = false;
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
        if let Err(error) = self.take_photo(explorer, size) {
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

        let picker = &explorer.picker;
        let hovered = picker.hovered.as_ref().filter(|_| outline_px.is_some());
        let selected = picker.selected.as_ref().filter(|_| outline_px.is_some());
        let markup = Markup {
            hovered: hovered.map(|subject| HoveredSubject {
                subject,
                drawn_as: picker.hit.drawn_as,
            }),
            selected,
            tints: explorer.overlay_tints(),
        };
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
