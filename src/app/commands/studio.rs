//! A renderer with no window, and the files that its pictures go to.

use crate::app::options::ViewOptions;
use crate::app::platform::Graphics;
use crate::app::platform::output;
use crate::app::platform::output::{AtomicFile, Ready};
use crate::export::Labels;
use crate::render::{self, Frame, Renderer, Scene};
use crate::world::World;
use anyhow::Result;
use glam::UVec2;

/// Draws pictures off screen, on the thread that made it. It needs OpenGL 3.3, but no display.
///
/// Any thread may make any number of them. Each call leaves the thread's current OpenGL context as it found it.
pub struct Studio {
    // Fields are dropped in order, so the context outlives everything made with it.
    pub(crate) renderer: Renderer,
    /// Of the city that was last drawn.
    scene: Option<Scene>,
    pub(crate) graphics: Graphics,
}

type Writing<'a> = &'a dyn Fn(&mut dyn std::io::Write) -> Result<()>;

/// The files that one picture goes to.
pub struct PictureFiles<'a> {
    pub color: AtomicFile<'a>,
    pub depth: Option<AtomicFile<'a>>,
    pub ids: Option<AtomicFile<'a>>,
    pub classes: Option<AtomicFile<'a>>,
    pub labels: Option<AtomicFile<'a>>,
    pub is_transparent: bool,
}

impl Studio {
    /// Its context stays current until it is dropped.
    pub(crate) fn for_view(view: &ViewOptions) -> Result<Self> {
        let graphics = Graphics::off_screen()?;
        let renderer =
            Renderer::with_figure(&graphics.context, view.still_quality(), &view.figure())?;
        Ok(Self {
            renderer,
            scene: None,
            graphics,
        })
    }

    /// Lets `draw` draw a world's city, and fails if the driver could not do all of that.
    pub(crate) fn with_scene<T>(
        &mut self,
        world: &World,
        draw: impl FnOnce(&mut Renderer, &mut Scene) -> Result<T>,
    ) -> Result<T> {
        let context = &self.graphics.context;
        let city = world.shared_city();
        let kept = self.scene.take().filter(|scene| scene.is_of(city));
        let mut scene = kept.unwrap_or_else(|| Scene::new(context, city));
        let drawn = draw(&mut self.renderer, &mut scene)?;
        render::check_driver(context)?;
        // After a failure the scene may have gaps, so it is kept only now.
        self.scene = Some(scene);
        Ok(drawn)
    }

    /// The labels are renamed last, so that they vouch for the rest.
    pub(crate) fn write(
        &mut self,
        world: &World,
        frame: &Frame,
        size: UVec2,
        picture_files: PictureFiles,
    ) -> Result<()> {
        let files =
            self.with_scene(world, |renderer, scene| {
                let recipe = world.city().recipe();
                let picture = renderer.still(scene, frame, size)?;
                let mut files: Vec<Ready> =
                    vec![picture_files.color.prepare(
                        |writer| match picture_files.is_transparent {
                            true => output::write_png(
                                writer,
                                &renderer.cut_out(scene, frame, &picture),
                                recipe,
                            ),
                            false => output::write_png(writer, &picture, recipe),
                        },
                    )?];
                let layers = [
                    picture_files.depth,
                    picture_files.ids,
                    picture_files.classes,
                    picture_files.labels,
                ];
                if layers.iter().any(Option::is_some) {
                    let labels: Labels = renderer.label(scene, frame, size);
                    let writers: [Writing; 4] = [
                        &|writer| labels.write_layer(writer, &labels.depths_m, "<f4"),
                        &|writer| labels.write_layer(writer, &labels.ids, "<u4"),
                        &|writer| output::write_png(writer, &labels.class_picture(), recipe),
                        &|writer| {
                            Ok(serde_json::to_writer(
                                writer,
                                &labels.describe(world.city(), frame.ambience.seconds),
                            )?)
                        },
                    ];
                    for (draft, write) in layers.into_iter().zip(writers) {
                        files.extend(draft.map(|draft| draft.prepare(write)).transpose()?);
                    }
                }
                Ok(files)
            })?;
        output::publish(files)
    }
}

/// Each context numbers its objects from 1, so deleting this one's while another is current would delete the other's.
impl Drop for Studio {
    fn drop(&mut self) {
        self.graphics.reclaim_thread();
    }
}
