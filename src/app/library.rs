//! Pictures and exports for programs that use the crate.

use super::commands::export::ExportArgs;
use super::commands::studio::Studio;
use super::options::compass_pose::{CompassPoint, CompassPose};
use super::options::{ViewOptions, values, viewpoint};
use super::platform::atomic_file::AtomicFile;
use super::platform::output;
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

/// An [`InputError`] if the caller was at fault, and otherwise the driver's or the disk's message.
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

/// Keeps an [`InputError`] as it is, and turns any other error into its text with its causes.
fn to_failure(error: anyhow::Error) -> Failure {
    match error.downcast::<InputError>() {
        Ok(input_error) => input_error.into(),
        Err(other) => format!("{other:#}").into(),
    }
}

impl View {
    /// The view at a viewpoint such as `"bridge"`, or at any name or address in the city.
    pub fn at(place: &str) -> Self {
        Self(ViewOptions {
            at: Some(place.into()),
            ..ViewOptions::default()
        })
    }

    /// The view from a position in metres east, north and up. The heading is clockwise from north,
    /// and the pitch is above the horizon.
    ///
    /// # Errors
    /// A value is out of range.
    pub fn posed(
        [east_m, north_m, up_m]: [f32; 3],
        heading_deg: f32,
        pitch_deg: f32,
    ) -> Result<Self, InputError> {
        let pose = CompassPose {
            position: CompassPoint {
                east_m,
                north_m,
                up_m,
            },
            heading_deg,
            pitch_deg,
        };
        Ok(Self(ViewOptions {
            pose: Some(pose.check()?),
            ..ViewOptions::default()
        }))
    }

    /// The same view with another vertical field of view than 55°.
    ///
    /// # Errors
    /// It is out of range.
    pub fn with_fov(mut self, degrees: f32) -> Result<Self, InputError> {
        self.0.fov = Some(values::FOV_DEG.check(degrees)?);
        Ok(self)
    }

    /// The same place in the 2:1 isometric view, after `azimuth` quarter turns, and `span_m` wide.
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
        let mut studio = Self::for_view(&ViewOptions::default()).map_err(to_failure)?;
        studio.graphics.release_thread();
        Ok(studio)
    }

    /// Draws a world as it is now, at the highest quality.
    ///
    /// # Errors
    /// The view's place is not in the city, a side is not from 1 to 16,384, or the graphics card
    /// has too little memory.
    pub fn shoot(
        &mut self,
        world: &World,
        view: &View,
        [width, height]: [u32; 2],
    ) -> Result<Picture, Failure> {
        let size = values::check_size(UVec2::new(width, height))?;
        let frame = Frame::from_world(world, viewpoint::spectator_camera(world, &view.0)?, 0.0);
        let _current = self.graphics.make_current().map_err(to_failure)?;
        let picture = self.with_scene(world, |renderer, scene| {
            let color = renderer.render_still(scene, &frame, size)?;
            Ok(Picture {
                color,
                labels: renderer.render_labels(scene, &frame, size),
                recipe: world.city().recipe().clone(),
            })
        });
        picture.map_err(to_failure)
    }

    /// Writes a `.glb`, `.svg`, `.html` or `.geojson` as `isolario export` does: all of the city, or what
    /// lies within so many metres of a view.
    ///
    /// # Errors
    /// The extension or the place is unknown, or the file cannot be written; an older file is
    /// then as it was.
    pub fn export(
        &mut self,
        world: &World,
        path: impl AsRef<Path>,
        crop: Option<(&View, f32)>,
    ) -> Result<(), Failure> {
        let (view, radius_m) = match crop {
            Some((view, radius_m)) => (view.0.clone(), Some(values::RADIUS_M.check(radius_m)?)),
            None => (ViewOptions::default(), None),
        };
        let _current = self.graphics.make_current().map_err(to_failure)?;
        ExportArgs::to_file(path.as_ref(), radius_m)
            .write_file(world, &view, Some(self), &mut ProgressReporter::silent())
            .map_err(to_failure)
    }
}

impl Picture {
    /// The width and the height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.labels.size.into()
    }

    /// Three bytes of sRGB for each pixel.
    pub fn rgb(&self) -> &[u8] {
        &self.color
    }

    /// Each pixel's depth in metres along the view's axis; infinite for the sky.
    pub fn depths_m(&self) -> &[f32] {
        &self.labels.depths_m
    }

    /// The id of the building, vehicle, person or road in each pixel; 0 for anything else.
    pub fn ids(&self) -> &[u32] {
        &self.labels.ids
    }

    /// Writes its colours as a PNG.
    ///
    /// # Errors
    /// The name does not end in `.png`, or the file cannot be written; an older file is
    /// then as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Failure> {
        let file = AtomicFile::with_extension(path.as_ref(), "png").map_err(to_failure)?;
        file.write_with(|writer| output::write_png(writer, &self.color, &self.recipe))
            .map_err(to_failure)
    }
}
