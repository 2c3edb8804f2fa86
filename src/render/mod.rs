//! Passes and materials. The same code draws to a window and to a file.
//!
//! A frame is: shadow cascades, the reflection in the water, the scene in linear light, bloom, and
//! the tone curve.

mod atmosphere;
pub mod baseline;
mod cast;
mod film;
mod gpu;
mod ground_maps;
mod horizon;
mod lighting;
mod noise;
mod pass;
mod programs;
mod quality;
mod scene;
mod shadows;
mod still;
#[cfg(test)]
mod tests;
mod view;

pub use gpu::Tally;
pub use lighting::Ambience;
pub use quality::Quality;
pub use scene::Scene;
pub use still::{Canvas, MAX_SIDE};

use crate::camera::{Camera, Lens};
use crate::city::{City, LAKE_LEVEL_M};
use crate::mesh::{models, sea};
use crate::sim::sun::Sun;
use crate::world::World;
use anyhow::Result;
use cast::Cast;
use film::{Film, infallible};
use glam::{Mat4, UVec2, Vec3};
use gpu::{GpuMesh, Sampling};
use horizon::Horizon;
use lighting::Lighting;
use pass::Pass;
use programs::{Programs, Purpose};
use shadows::Shadows;
use three_d::context::{self as gl, HasContext};
use three_d::{ClearState, Context, RenderTarget, Texture2D};
use view::{Acuity, View};

const LEAF_TEXELS: u32 = 128;

/// One moment from one camera.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub camera: Camera,
    pub ambience: Ambience,
    /// None for a specimen, where nothing moves.
    pub life: Option<Life<'a>>,
}

#[derive(Clone, Copy)]
pub struct Life<'a> {
    pub world: &'a World,
    /// How many steps (0 to 1) behind the world's state to draw.
    pub step_lag: f32,
}

pub struct Renderer {
    context: Context,
    quality: Quality,
    programs: Programs,
    shadows: Shadows,
    lighting: Lighting,
    cast: Cast,
    sea: GpuMesh,
    noise: Texture2D,
    leaf_mask: Texture2D,
    /// Kept from frame to frame while the size stays the same.
    film: Option<Film>,
    /// Told the name of each pass as it ends, so that a benchmark can time them.
    pub stopwatch: Option<Box<dyn Fn(&'static str)>>,
}

impl<'a> Frame<'a> {
    pub fn of(world: &'a World, camera: Camera, step_lag: f32) -> Self {
        Self { camera, ambience: Ambience::of(world, step_lag), life: Some(Life { world, step_lag }) }
    }

    /// `crop` takes the whole picture's clip space to that of the part being drawn.
    fn view(&self, size: UVec2, crop: Mat4) -> View {
        let parallel = matches!(self.camera.lens, Lens::Parallel { .. }).then(|| self.camera.pose.forward());
        View::new(self.camera.pose.position, crop * self.camera.projection(size.x as f32 / size.y as f32), parallel)
    }
}

/// The graphics driver's name for its renderer.
pub fn driver_name(context: &Context) -> String {
    // SAFETY: the context is current, and this only reads a string.
    unsafe { context.get_parameter_string(gl::RENDERER) }
}

/// Returns once the GPU has done all that it was asked.
pub fn wait_for_gpu(context: &Context) {
    // SAFETY: the context is current.
    unsafe { context.finish() }
}

/// The quality to start with: High on a GPU, and Low where the CPU draws.
pub fn automatic_quality(context: &Context) -> Quality {
    let name = driver_name(context).to_lowercase();
    let is_software =
        ["llvmpipe", "softpipe", "swiftshader", "software", "basic render"].iter().any(|sign| name.contains(sign));
    if is_software { Quality::Low } else { Quality::High }
}

impl Renderer {
    pub fn new(context: &Context, quality: Quality) -> Result<Self> {
        Ok(Self {
            context: context.clone(),
            quality,
            programs: Programs::new(context, quality)?,
            shadows: Shadows::new(context, &quality.settings()),
            lighting: Lighting::new(context, Sun { altitude_deg: 90.0, azimuth_deg: 0.0 }),
            cast: Cast::new(context),
            sea: GpuMesh::new(context, &sea()),
            noise: gpu::texture(context, noise::TEXELS, &noise::texels(), Sampling::Tiled),
            leaf_mask: gpu::texture(context, LEAF_TEXELS, &models::leaf_mask(LEAF_TEXELS), Sampling::Tiled),
            film: None,
            stopwatch: None,
        })
    }

    fn lap(&self, pass: &'static str) {
        self.stopwatch.iter().for_each(|stopwatch| stopwatch(pass));
    }

    pub fn quality(&self) -> Quality {
        self.quality
    }

    /// Must be called before drawing another scene than the last.
    pub fn change_scene(&mut self) {
        self.shadows.forget();
    }

    /// Draws one of a run of frames. Near detail is built for as long as `has_time` allows.
    pub fn draw(
        &mut self,
        scene: &mut Scene,
        frame: &Frame,
        target: &RenderTarget,
        has_time: &dyn Fn() -> bool,
    ) -> Tally {
        let (size, mut tally) = (UVec2::new(target.width(), target.height()), Tally::default());
        let acuity = self.prepare(scene, frame, size, has_time, &mut tally);
        self.expose(scene, frame, frame.view(size, Mat4::IDENTITY), acuity, (target, 1), &mut tally);
        tally
    }

    /// What all parts of a picture share: its detail, its light and its shadows.
    fn prepare(
        &mut self,
        scene: &mut Scene,
        frame: &Frame,
        size: UVec2,
        has_time: &dyn Fn() -> bool,
        tally: &mut Tally,
    ) -> Acuity {
        let (camera, settings) = (&frame.camera, self.quality.settings());
        let acuity =
            Acuity { eye: camera.pose.position, pixel: camera.pixel_size(size.as_vec2()) * settings.coarseness };
        scene.stream(&self.context, &frame.view(size, Mat4::IDENTITY), acuity, has_time);
        if self.lighting.is_stale(frame.ambience.sun) {
            self.lighting = Lighting::new(&self.context, frame.ambience.sun);
        }
        self.cast.pose(frame.life, acuity);
        self.lap("prepare");
        for cascade in
            self.shadows.follow(camera, size.x as f32 / size.y as f32, frame.ambience.light_direction(), &settings)
        {
            let (view, viewport) = (&cascade.view, cascade.viewport);
            self.cast.gather(scene, frame.life.filter(|_| cascade.is_lively), view, acuity, cascade.texel_m);
            let mut pass = Pass {
                renderer: self,
                scene,
                ambience: &frame.ambience,
                view,
                viewport,
                purpose: Purpose::Shadow,
                tally,
            };
            let target = self.shadows.map.as_depth_target();
            target.clear_partially(viewport.into(), ClearState::depth(1.0));
            let Ok(_) = target
                .write_partially(viewport.into(), infallible(|| pass.opaque(&scene.patches(view, cascade.texel_m))));
        }
        self.lap("shadows");
        acuity
    }

    /// Draws a view onto a target, with so many samples each way for a pixel.
    fn expose(
        &mut self,
        scene: &Scene,
        frame: &Frame,
        mut view: View,
        acuity: Acuity,
        (target, supersamples): (&RenderTarget, u32),
        tally: &mut Tally,
    ) {
        let (settings, size) = (self.quality.settings(), UVec2::new(target.width(), target.height()));
        let kept = self.film.take().filter(|film| (film.size, film.supersamples) == (size, supersamples));
        let film = kept.unwrap_or_else(|| Film::new(&self.context, size, supersamples, &settings));
        let (ambience, purpose, city) = (&frame.ambience, Purpose::Color, scene.city.as_deref());

        let mirror = city.filter(|_| settings.has_effects).and_then(|city| water_in_sight(city, &view));
        if let Some(level) = mirror {
            let (view, viewport) = (&view.mirrored(level), gpu::viewport(film.mirror.size));
            self.cast.gather(scene, None, view, acuity, 0.5);
            let mut pass = Pass { renderer: self, scene, ambience, view, viewport, purpose, tally };
            film.mirror.expose(|| pass.opaque(&scene.patches(view, 0.5)));
        }

        self.lap("reflection");
        view.horizon = city.filter(|_| view.parallel.is_none()).map(|city| Horizon::new(city, view.eye));
        self.cast.gather(scene, frame.life, &view, acuity, 0.0);
        let (view, viewport) = (&view, gpu::viewport(film.scene.size));
        let (mut pass, patches) =
            (Pass { renderer: self, scene, ambience, view, viewport, purpose, tally }, scene.patches(view, 0.0));
        film.expose(|| {
            pass.opaque(&patches);
            pass.backdrop(&patches, &film, mirror);
        });
        film.develop(&self.programs, target);
        self.lap("develop");
        self.film = Some(film);
    }
}

/// The height of the water that matters most from a view; none from deep among the streets.
fn water_in_sight(city: &City, view: &View) -> Option<f32> {
    let Vec3 { z: height_m, .. } = view.eye;
    let (spot, coast) = (view.eye.truncate(), &city.terrain.island().coast);
    if height_m < 400.0 && city.parks.iter().any(|park| park.bounds.depth(spot) > -2.0 * height_m) {
        return Some(LAKE_LEVEL_M);
    }
    let is_inland = coast.contains(spot) && coast.distance_to_outline(spot) > 200.0;
    (view.parallel.is_some() || height_m > 25.0 || !is_inland).then_some(0.0)
}
