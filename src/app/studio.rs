//! A renderer with no window, and the files that its pictures go to.

use super::arguments::ViewOptions;
use super::output::{self, Draft, Ready};
use super::platform::Graphics;
use crate::export::Labels;
use crate::render::{Frame, Renderer, Scene};
use crate::world::World;
use anyhow::Result;
use glam::UVec2;

/// Draws pictures off screen, on the thread that made it. It needs OpenGL 3.3, but no display.
pub struct Studio {
    // Fields are dropped in order, so the context outlives everything made with it.
    pub(super) renderer: Renderer,
    /// Of the city that was last drawn.
    scene: Option<Scene>,
    pub(super) graphics: Graphics,
}

type Writing<'a> = &'a dyn Fn(&mut dyn std::io::Write) -> Result<()>;

/// The files that one picture goes to.
pub struct Plates<'a> {
    pub color: Draft<'a>,
    pub depth: Option<Draft<'a>>,
    pub ids: Option<Draft<'a>>,
    pub classes: Option<Draft<'a>>,
    pub labels: Option<Draft<'a>>,
    pub is_transparent: bool,
}

impl Studio {
    pub(super) fn for_view(view: &ViewOptions) -> Result<Self> {
        let graphics = Graphics::off_screen()?;
        let renderer = Renderer::with_figure(&graphics.context, view.still_quality(), &view.figure())?;
        Ok(Self { renderer, scene: None, graphics })
    }

    pub(super) fn set_for(&mut self, world: &World) -> (&mut Renderer, &mut Scene) {
        let city = world.shared_city();
        self.scene.take_if(|scene| !scene.is_of(city));
        (&mut self.renderer, self.scene.get_or_insert_with(|| Scene::new(&self.graphics.context, city)))
    }

    /// The labels are renamed last, so that they vouch for the rest.
    pub(super) fn write(&mut self, world: &World, frame: &Frame, size: UVec2, plates: Plates) -> Result<()> {
        let ((renderer, scene), recipe) = (self.set_for(world), world.city().recipe());
        let picture = renderer.still(scene, frame, size);
        let mut files: Vec<Ready> = vec![plates.color.prepare(|writer| match plates.is_transparent {
            true => output::write_png(writer, &renderer.cut_out(scene, frame, &picture), recipe),
            false => output::write_png(writer, &picture, recipe),
        })?];
        let layers = [plates.depth, plates.ids, plates.classes, plates.labels];
        if layers.iter().any(Option::is_some) {
            let labels: Labels = renderer.label(scene, frame, size);
            let writers: [Writing; 4] = [
                &|writer| labels.write_layer(writer, &labels.depths_m, "<f4"),
                &|writer| labels.write_layer(writer, &labels.ids, "<u4"),
                &|writer| output::write_png(writer, &labels.class_picture(), recipe),
                &|writer| Ok(serde_json::to_writer(writer, &labels.describe(world.city(), frame.ambience.seconds))?),
            ];
            for (draft, write) in layers.into_iter().zip(writers) {
                files.extend(draft.map(|draft| draft.prepare(write)).transpose()?);
            }
        }
        output::publish(files)
    }
}
