//! All that the explorer keeps on the graphics card. It can be thrown away and made afresh at any time.

use super::explorer::Explorer;
use crate::base::math::pow;
use crate::checks;
use crate::render::{Frame, Markup, Quality, Renderer, Scene};
use anyhow::Result;
use glam::UVec2;
use std::cell::Cell;
use three_d::{Context, RenderTarget};
use web_time::{Duration, Instant};

/// The time that one frame may spend on building detail.
pub const DETAIL_BUDGET: Duration = Duration::from_millis(3);

pub struct Projector {
    pub lacks_detail: bool,
    context: Context,
    renderer: Renderer,
    scene: Scene,
    /// The first sight of a scene is worth waiting for.
    is_scene_new: bool,
}

impl Projector {
    pub fn new(context: &Context, explorer: &Explorer) -> Result<Self> {
        Ok(Self {
            lacks_detail: false,
            context: context.clone(),
            renderer: Renderer::with_figure(context, explorer.quality, &explorer.figure)?,
            scene: Scene::new(context, explorer.world.shared_city()),
            is_scene_new: true,
        })
    }

    /// Takes up a new city or quality, and does what the explorer has waiting for a renderer.
    pub fn follow(&mut self, explorer: &mut Explorer, size: UVec2) -> Result<()> {
        let city = explorer.world.shared_city();
        if self.renderer.quality() != explorer.quality {
            self.renderer = Renderer::with_figure(&self.context, explorer.quality, &explorer.figure)?;
        }
        if !self.scene.is_of(city) {
            (self.scene, self.is_scene_new) = (Scene::new(&self.context, city), true);
            self.renderer.change_scene();
        }
        if let Some(mut checks) = explorer.checking.collect() {
            self.renderer.exposure = 1.0;
            checks.extend(checks::of_the_pictures(city.recipe(), Ok(&mut self.renderer)));
            explorer.checks = checks;
        }
        self.renderer.exposure = explorer.director.photo.map_or(1.0, |(_, optics)| pow(2.0, optics.stops));
        match &mut explorer.shutter {
            Some((side, 0)) => {
                let size = (size * *side / size.max_element()).max(UVec2::ONE);
                self.photograph(explorer, size)?
            }
            Some((_, frames)) => *frames -= 1,
            None => {}
        }
        Ok(())
    }

    /// Outlines are so many pixels wide, and None leaves them out.
    pub fn draw(&mut self, explorer: &mut Explorer, size: UVec2, outline: Option<i32>) {
        let frame = Frame::of(&explorer.world, explorer.camera(), explorer.step_lag());
        let (start, is_late, is_first) = (Instant::now(), Cell::new(false), std::mem::take(&mut self.is_scene_new));
        let has_time = || {
            is_late.set(!is_first && start.elapsed() > DETAIL_BUDGET);
            !is_late.get()
        };
        let screen = RenderTarget::screen(&self.context, size.x, size.y);
        self.renderer.draw(&mut self.scene, &frame, &screen, &has_time);
        self.lacks_detail = is_late.get();
        if explorer.director.photo.is_none() {
            let picker = &mut explorer.picker;
            picker.look(&mut self.renderer, (&self.scene, &frame), size, &explorer.world, &explorer.input);
            let markup = Markup {
                hovered: outline.and(picker.hovered.as_ref().map(|subject| (subject, picker.hit.drawn_as))),
                chosen: outline.and(picker.chosen.as_ref()),
                tints: explorer.tints.as_ref().map(|tints| &tints.0),
            };
            self.renderer.mark_up(&self.scene, &frame, &screen, &markup, outline.unwrap_or_default());
        }
    }

    /// At High, unless the user has chosen a quality.
    fn photograph(&mut self, explorer: &mut Explorer, size: UVec2) -> Result<()> {
        let quality = if explorer.governor.is_some() { Quality::High } else { explorer.quality };
        let mut renderer = Renderer::with_figure(&self.context, quality, &explorer.figure)?;
        renderer.exposure = self.renderer.exposure;
        let frame = Frame::of(&explorer.world, explorer.camera(), explorer.step_lag());
        let picture = renderer.still(&mut self.scene, &frame, size);
        explorer.keep_photo(picture);
        self.is_scene_new = true;
        Ok(())
    }
}
