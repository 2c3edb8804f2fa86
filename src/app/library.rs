//! Pictures and exports for programs that use the crate.

use super::commands::export::Export;
use super::commands::studio::Studio;
use super::options::ViewOptions;
use super::options::{values, viewpoint};
use super::platform::output;
use super::platform::output::AtomicFile;
use super::platform::reporter::ProgressReporter;
use crate::camera::Mode;
use crate::export::Labels;
use crate::recipe::{InputError, Recipe};
use crate::render::Frame;
use crate::world::World;
use glam::UVec2;
use image::RgbImage;
use std::error::Error;
use std::path::Path;

/// An [`InputError`] if the caller was at fault, and otherwise the driver's or the disk's complaint.
type Failure = Box<dyn Error + Send + Sync>;

/// Where a camera stands. Its values have the ranges of the flags of the same names.
#[derive(Clone)]
pub struct View(ViewOptions);

/// A picture with its labels. Each layer has rows from the top.
pub struct Picture {
    color: RgbImage,
    labels: Labels,
    recipe: Recipe,
}

fn failure(error: anyhow::Error) -> Failure {
    error
        .downcast::<InputError>()
        .map_or_else(|other| format!("{other:#}").into(), Failure::from)
}

impl View {
    /// At a viewpoint such as `"bridge"`, or at any name or address in the city.
    pub fn at(place: &str) -> Self {
        let mut options = ViewOptions::default();
        options.at = Some(place.into());
        Self(options)
    }

    /// From a position east, north and up, in degrees clockwise from north and above the horizon.
    ///
    /// # Errors
    /// A value is out of range.
    pub fn posed(
        [east, north, up]: [f32; 3],
        heading_deg: f32,
        pitch_deg: f32,
    ) -> Result<Self, InputError> {
        let mut options = ViewOptions::default();
        options.pose = Some(values::check_pose([
            east,
            north,
            up,
            heading_deg,
            pitch_deg,
        ])?);
        Ok(Self(options))
    }

    /// With another vertical field of view than 55°.
    ///
    /// # Errors
    /// It is out of range.
    pub fn with_fov(mut self, degrees: f32) -> Result<Self, InputError> {
        self.0.fov = Some(values::FOV_DEG.check(degrees)?);
        Ok(self)
    }

    /// The same place in 2:1, after so many quarter turns, and `span_m` wide.
    ///
    /// # Errors
    /// The span is out of range.
    pub fn isometric(mut self, azimuth: u8, span_m: f32) -> Result<Self, InputError> {
        self.0.mode = Some(Mode::Iso);
        self.0.azimuth = Some(azimuth % 4);
        self.0.span = Some(values::SPAN_M.check(span_m)?);
        Ok(self)
    }
}

impl Studio {
    /// Opens a GPU if there is one, and otherwise a software renderer.
    ///
    /// # Errors
    /// There is no OpenGL 3.3.
    pub fn new() -> Result<Self, Failure> {
        let mut studio = Self::for_view(&ViewOptions::default()).map_err(failure)?;
        studio.graphics.release_thread();
        Ok(studio)
    }

    /// Draws a world as it is now, at the highest quality.
    ///
    /// # Errors
    /// The view's place is not in the city, a side is not from 1 to 16,384, or the graphics card has too little memory.
    pub fn shoot(
        &mut self,
        world: &World,
        view: &View,
        [width, height]: [u32; 2],
    ) -> Result<Picture, Failure> {
        let size = values::check_size(UVec2::new(width, height))?;
        let frame = Frame::of(world, viewpoint::onlooker(world, &view.0)?, 0.0);
        let _current = self.graphics.make_current().map_err(failure)?;
        let picture = self.with_scene(world, |renderer, scene| {
            let color = renderer.still(scene, &frame, size)?;
            Ok(Picture {
                color,
                labels: renderer.label(scene, &frame, size),
                recipe: world.city().recipe().clone(),
            })
        });
        picture.map_err(failure)
    }

    /// Writes a `.glb`, `.svg` or `.geojson` as `isolario export` does: all of the city, or what lies within so many
    /// metres of a view.
    ///
    /// # Errors
    /// The extension or the place is unknown, or the file cannot be written; an older file is then as it was.
    pub fn export(
        &mut self,
        world: &World,
        path: impl AsRef<Path>,
        crop: Option<(&View, f32)>,
    ) -> Result<(), Failure> {
        let radius_m = crop
            .map(|(_, radius_m)| values::RADIUS_M.check(radius_m))
            .transpose()?;
        let view = crop.map_or_else(ViewOptions::default, |(view, _)| view.0.clone());
        let _current = self.graphics.make_current().map_err(failure)?;
        Export::to_file(path.as_ref(), radius_m)
            .write_file(world, &view, Some(self), &mut ProgressReporter::silent())
            .map_err(failure)
    }
}

impl Picture {
    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        self.labels.size.into()
    }

    /// Three bytes of sRGB for each pixel.
    pub fn rgb(&self) -> &[u8] {
        &self.color
    }

    /// Metres along the view's axis; infinite for the sky.
    pub fn depths_m(&self) -> &[f32] {
        &self.labels.depths_m
    }

    /// Of the building, vehicle, person or road in each pixel; 0 for anything else.
    pub fn ids(&self) -> &[u32] {
        &self.labels.ids
    }

    /// Writes its colours as a PNG.
    ///
    /// # Errors
    /// The name does not end in `.png`, or the file cannot be written; an older file is then as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Failure> {
        AtomicFile::new(path.as_ref(), "png")
            .and_then(|draft| {
                draft.finish(|writer| output::write_png(writer, &self.color, &self.recipe))
            })
            .map_err(failure)
    }
}
