//! A renderer with no window, and the files that its pictures go to.

use crate::app::options::ViewOptions;
use crate::app::options::lens::LensOptions;
use crate::app::platform::Graphics;
use crate::app::platform::atomic_file::{self, AtomicFile, PreparedFile};
use crate::app::platform::output::write_png;
use crate::camera::{Camera, Lens};
use crate::export::Labels;
use crate::mesh::figure::{BakedAnimation, BuiltInGait, Figure};
use crate::mesh::model_bounds::ModelBounds;
use crate::recipe::InputError;
use crate::render::{
    self, ArtViewport, Frame, LensEffects, PixelArtist, PixelStill, Renderer, Scene,
};
use crate::world::World;
use anyhow::Result;
use glam::UVec2;
use image::DynamicImage;
use std::sync::Arc;

/// NumPy's names for a little-endian `f32` and `u32`.
const NPY_F32: &str = "<f4";
const NPY_U32: &str = "<u4";

/// Draws pictures off screen, on the thread that made it. It needs OpenGL 3.3, but no display.
///
/// Any thread may make any number of them. Each call leaves the thread's current OpenGL context as
/// it found it.
pub struct Studio {
    // Fields are dropped in order, so the context outlives everything made with it.
    pub(crate) renderer: Renderer,
    /// The scene of the city that was last drawn.
    cached_scene: Option<Scene>,
    pub(crate) graphics: Graphics,
}

/// The files that one picture goes to.
pub struct PictureFiles<'a> {
    pub color: AtomicFile<'a>,
    /// Whether the sea and the open country are cut out of the colours.
    pub is_transparent: bool,
    pub labels: LabelFiles<'a>,
}

/// The files for the kinds of ground truth that are wanted.
pub struct LabelFiles<'a> {
    pub depth: Option<AtomicFile<'a>>,
    pub ids: Option<AtomicFile<'a>>,
    pub classes: Option<AtomicFile<'a>>,
    /// The camera and each object's boxes, as JSON.
    pub annotations: Option<AtomicFile<'a>>,
}

impl LabelFiles<'_> {
    fn is_any_wanted(&self) -> bool {
        let files = [&self.depth, &self.ids, &self.classes, &self.annotations];
        files.iter().any(|file| file.is_some())
    }

    /// Writes each file that is wanted, with the annotations last, but names none of them yet.
    fn prepare(self, labels: &Labels, world: &World, frame: &Frame) -> Result<Vec<PreparedFile>> {
        let city = world.city();
        let mut prepared = Vec::new();
        if let Some(file) = self.depth {
            prepared.push(file.prepare(|out| labels.write_npy(out, &labels.depths_m, NPY_F32))?);
        }
        if let Some(file) = self.ids {
            prepared.push(file.prepare(|out| labels.write_npy(out, &labels.ids, NPY_U32))?);
        }
        if let Some(file) = self.classes {
            let picture = labels.class_picture();
            prepared.push(file.prepare(|out| write_png(out, &picture, city.recipe()))?);
        }
        if let Some(file) = self.annotations {
            let annotations = labels.to_json(city, frame.environment.seconds);
            prepared.push(file.prepare(|out| Ok(serde_json::to_writer(out, &annotations)?))?);
        }
        Ok(prepared)
    }
}

impl Studio {
    /// Opens a studio with a view's quality and figure. Its context stays current until it is
    /// dropped.
    pub(crate) fn for_view(view: &ViewOptions) -> Result<Self> {
        Self::with_effects(view, LensEffects::default())
    }

    /// The same, with lens effects, and at Medium if they need more than Low.
    pub(crate) fn with_effects(view: &ViewOptions, effects: LensEffects) -> Result<Self> {
        let graphics = Graphics::off_screen()?;
        let quality = effects.at_least(view.still_quality());
        let mut renderer = Renderer::with_figure(&graphics.context, quality, &view.figure())?;
        renderer.lens_effects = effects;
        Ok(Self {
            renderer,
            cached_scene: None,
            graphics,
        })
    }

    /// Calls `draw` with the scene of a world's city, which is reused if that was the last one
    /// drawn. Fails if the driver could not do all that `draw` asked of it.
    pub(crate) fn with_scene<T>(
        &mut self,
        world: &World,
        draw: impl FnOnce(&mut Renderer, &mut Scene) -> Result<T>,
    ) -> Result<T> {
        let context = &self.graphics.context;
        let city = world.shared_city();
        let cached = self
            .cached_scene
            .take()
            .and_then(|mut scene| scene.follow_edits(context, city).then_some(scene));
        let mut scene = cached.unwrap_or_else(|| Scene::new(context, city));
        let result = draw(&mut self.renderer, &mut scene)?;
        render::check_driver(context)?;
        // After a failure the scene may have gaps, so it is cached only here.
        self.cached_scene = Some(scene);
        Ok(result)
    }

    /// Draws a frame and writes its files. None gets its name until all are written, and the
    /// annotations get theirs last, so that they vouch for the rest.
    pub(crate) fn write_picture(
        &mut self,
        world: &World,
        frame: &Frame,
        size: UVec2,
        files: PictureFiles,
    ) -> Result<()> {
        let recipe = world.city().recipe();
        let prepared = self.with_scene(world, |renderer, scene| {
            let picture = renderer.render_still(scene, frame, size)?;
            let color = files.color.prepare(|out| {
                if files.is_transparent {
                    write_png(
                        out,
                        &renderer.cut_out_background(scene, frame, &picture),
                        recipe,
                    )
                } else {
                    write_png(out, &picture, recipe)
                }
            })?;
            let mut prepared = vec![color];
            if files.labels.is_any_wanted() {
                let labels = renderer.render_labels(scene, frame, size);
                prepared.extend(files.labels.prepare(&labels, world, frame)?);
            }
            Ok(prepared)
        })?;
        atomic_file::commit_all(prepared)
    }
}

/// Whatever draws the pictures of `shot` and `film`, in the style of their view.
pub struct StillMaker<'a> {
    view: &'a ViewOptions,
    lens: &'a LensOptions,
    /// Each of these is made when it is first needed. Pixel art needs no graphics context.
    studio: Option<Studio>,
    artist: PixelArtist,
    model_bounds: Option<Arc<ModelBounds>>,
}

impl<'a> StillMaker<'a> {
    /// Fails if the lens does not suit the first camera, or if no picture could be drawn.
    pub fn new(
        view: &'a ViewOptions,
        lens: &'a LensOptions,
        world: &World,
        first_camera: &Camera,
    ) -> Result<Self> {
        let mut maker = Self {
            view,
            lens,
            studio: None,
            artist: PixelArtist::default(),
            model_bounds: None,
        };
        if maker.pixel_viewport(first_camera).is_none() {
            maker.studio_for(world, first_camera)?;
        } else if lens.effects(world.city(), first_camera)?.blur > 0.0 {
            let message = "pixel art is sharp all over, so --tilt-shift does not apply";
            return Err(InputError(message.into()).into());
        }
        Ok(maker)
    }

    /// Some if a camera's picture is pixel art. A film may leave the iso view to follow a player.
    fn pixel_viewport(&self, camera: &Camera) -> Option<ArtViewport> {
        let is_iso = matches!(camera.lens, Lens::Orthographic { .. });
        let zoom = self.view.pixel_zoom().filter(|_| is_iso)?;
        Some(ArtViewport::new(camera, self.view.size(), zoom.factor()))
    }

    fn studio_for(&mut self, world: &World, camera: &Camera) -> Result<&mut Studio> {
        let effects = self.lens.effects(world.city(), camera)?;
        let studio = match self.studio.take() {
            Some(studio) => studio,
            None => Studio::with_effects(self.view, effects)?,
        };
        let studio = self.studio.insert(studio);
        studio.renderer.lens_effects = effects;
        Ok(studio)
    }

    /// Draws the world as it was `step_lag` steps (0 to 1) ago, and writes the picture's files.
    pub fn write_picture(
        &mut self,
        world: &World,
        camera: Camera,
        step_lag: f32,
        files: PictureFiles,
    ) -> Result<()> {
        let frame = Frame::from_world(world, camera, step_lag);
        let Some(viewport) = self.pixel_viewport(&camera) else {
            let size = self.view.size();
            return self
                .studio_for(world, &camera)?
                .write_picture(world, &frame, size, files);
        };
        let still = PixelStill {
            world,
            step_lag,
            viewport,
            cutaway: self.lens.effects(world.city(), &camera)?.cutaway,
        };
        let picture = self.artist.draw_still(still, files.is_transparent);
        let recipe = world.city().recipe();
        let color = files.color.prepare(|out| {
            if files.is_transparent {
                write_png(out, &picture, recipe)
            } else {
                write_png(out, &DynamicImage::from(picture).into_rgb8(), recipe)
            }
        })?;
        let mut prepared = vec![color];
        if files.labels.is_any_wanted() {
            let model_bounds = self.model_bounds.get_or_insert_with(|| {
                let rider = BakedAnimation::built_in(BuiltInGait::Ride);
                ModelBounds::new(&Figure::built_in(), &rider).into()
            });
            let labels = self.artist.draw_labels(still, model_bounds.clone());
            prepared.extend(files.labels.prepare(&labels, world, &frame)?);
        }
        atomic_file::commit_all(prepared)
    }
}

impl Drop for Studio {
    /// Makes the studio's context current for the deletions that follow. Each context numbers its
    /// objects from 1, so deleting this one's while another is current would delete the other's.
    fn drop(&mut self) {
        self.graphics.reclaim_thread();
    }
}
