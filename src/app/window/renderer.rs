//! All that the explorer keeps on the graphics card. It can be thrown away and made afresh at any time.

use crate::app::explorer::Explorer;
use crate::app::explorer::governor::DETAIL_BUDGET;
use crate::app::explorer::picker::{Hover, Shown};
use crate::base::math::pow;
use crate::checks;
use crate::render::{self, Canvas, Frame, Markup, Quality, Renderer, Scene};
use anyhow::Result;
use glam::UVec2;
use std::cell::Cell;
use three_d::{Context, RenderTarget};
use web_time::Instant;

pub struct WindowRenderer {
    /// Whether the last frame left detail unbuilt, or the cursor's question unanswered.
    pub is_busy: bool,
    context: Context,
    renderer: Renderer,
    scene: Scene,
    /// The first sight of a scene is worth waiting for.
    is_scene_new: bool,
    hover: Hover,
    /// The driver's limit on what is drawn off the screen.
    max_side: u32,
    /// A window that is larger than that is drawn on this, and stretched.
    reduced: Option<Canvas>,
    /// The last size and quality for which the driver was asked whether it had the memory.
    checked: Option<(UVec2, Quality)>,
}

impl WindowRenderer {
    pub fn new(context: &Context, explorer: &Explorer) -> Result<Self> {
        Ok(Self {
            is_busy: false,
            context: context.clone(),
            renderer: Renderer::with_figure(context, explorer.quality, &explorer.figure)?,
            scene: Scene::new(context, explorer.world.shared_city()),
            is_scene_new: true,
            hover: Hover::default(),
            max_side: render::max_texture_side(context),
            reduced: None,
            checked: None,
        })
    }

    /// Takes up a new city or quality, and does what the explorer has waiting for a renderer.
    pub fn follow(&mut self, explorer: &mut Explorer, size: UVec2) -> Result<()> {
        self.is_busy = false;
        if self.renderer.quality() != explorer.quality {
            match Renderer::with_figure(&self.context, explorer.quality, &explorer.figure) {
                Ok(renderer) => self.renderer = renderer,
                Err(error) => {
                    explorer
                        .notices
                        .push(format!("The quality cannot be changed: {error:#}."));
                    explorer.quality = self.renderer.quality();
                    explorer.governor = None;
                }
            }
        }
        let city = explorer.world.shared_city();
        if !self.scene.is_of(city) {
            self.scene = Scene::new(&self.context, city);
            self.is_scene_new = true;
            self.renderer.change_scene();
            self.hover = Hover::default();
            self.checked = None;
        }
        if explorer.checking.collect() {
            self.renderer.exposure = 1.0;
            explorer.checking.ended.extend(checks::of_the_pictures(
                city.recipe(),
                Ok(&mut self.renderer),
            ));
        }
        self.renderer.exposure = explorer
            .director
            .photo
            .map_or(1.0, |(_, photo_settings)| pow(2.0, photo_settings.stops));
        match &mut explorer.shutter {
            Some((side, 0)) => {
                let size = (size * *side / size.max_element()).max(UVec2::ONE);
                if let Err(error) = self.photograph(explorer, size) {
                    explorer
                        .notices
                        .push(format!("The photo was not taken: {error:#}."));
                    explorer.shutter = None;
                }
            }
            Some((_, frames)) => *frames -= 1,
            None => {}
        }
        Ok(())
    }

    /// Outlines are so many pixels wide, and None leaves them out.
    pub fn draw(&mut self, explorer: &mut Explorer, size: UVec2, outline: Option<i32>) {
        let context = self.context.clone();
        let screen = RenderTarget::screen(&context, size.x, size.y);
        let kept = self.reduced.take();
        if size.max_element() <= self.max_side {
            self.draw_onto(&screen, explorer, size, outline);
        } else {
            let reduced_size = (size * self.max_side / size.max_element()).max(UVec2::ONE);
            let kept = kept.filter(|canvas| canvas.size() == reduced_size);
            let canvas = kept.unwrap_or_else(|| Canvas::new(&context, reduced_size));
            self.draw_onto(&canvas.target(), explorer, size, outline);
            canvas.stretch_onto(&context, &screen);
            self.reduced = Some(canvas);
        }
        self.check_memory(explorer, size);
    }

    fn draw_onto(
        &mut self,
        target: &RenderTarget,
        explorer: &mut Explorer,
        window: UVec2,
        outline: Option<i32>,
    ) {
        let frame = Frame::of(&explorer.world, explorer.camera(), explorer.step_lag());
        let start = Instant::now();
        let is_first = std::mem::take(&mut self.is_scene_new);
        let is_late = Cell::new(false);
        let has_time = || {
            is_late.set(!is_first && start.elapsed() > DETAIL_BUDGET);
            !is_late.get()
        };
        self.renderer
            .draw(&mut self.scene, &frame, target, &has_time);
        self.is_busy = is_late.get();
        if explorer.director.photo.is_none() {
            let picker = &mut explorer.picker;
            let size = UVec2::new(target.width(), target.height());
            let shown = Shown {
                scene: &self.scene,
                frame: &frame,
                size,
                scale: size.as_vec2() / window.as_vec2(),
            };
            picker.look(
                &mut self.renderer,
                &mut self.hover,
                shown,
                &explorer.world,
                &explorer.input,
            );
            self.is_busy |= self.hover.is_behind();
            let markup = Markup {
                hovered: outline.and(
                    picker
                        .hovered
                        .as_ref()
                        .map(|subject| (subject, picker.hit.drawn_as)),
                ),
                chosen: outline.and(picker.chosen.as_ref()),
                tints: explorer.tints.as_ref().map(|tints| &tints.0),
            };
            self.renderer.mark_up(
                &self.scene,
                &frame,
                target,
                &markup,
                outline.unwrap_or_default(),
            );
        }
    }

    /// The first frame at a size or a quality makes the large buffers. If the driver refused them, Low is drawn from
    /// now on, since it needs none.
    fn check_memory(&mut self, explorer: &mut Explorer, size: UVec2) {
        let drawn = (size, self.renderer.quality());
        if self.checked.replace(drawn) != Some(drawn)
            && let Err(failure) = render::check_driver(&self.context)
        {
            explorer.notices.push(format!(
                "The picture could not be drawn in full: {failure}."
            ));
            explorer.quality = Quality::Low;
            explorer.governor = None;
            self.scene.forget_details();
        }
    }

    /// At High, unless the user has chosen a quality.
    fn photograph(&mut self, explorer: &mut Explorer, size: UVec2) -> Result<()> {
        let quality = if explorer.governor.is_some() {
            Quality::High
        } else {
            explorer.quality
        };
        let mut renderer = Renderer::with_figure(&self.context, quality, &explorer.figure)?;
        renderer.exposure = self.renderer.exposure;
        let frame = Frame::of(&explorer.world, explorer.camera(), explorer.step_lag());
        self.is_scene_new = true;
        let picture = renderer
            .still(&mut self.scene, &frame, size)
            .inspect_err(|_| self.scene.forget_details())?;
        explorer.keep_photo(picture);
        Ok(())
    }
}
