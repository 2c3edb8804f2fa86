//! The `shot` command.

use super::studio::{LabelFiles, PictureFiles, StillMaker};
use super::targets::OutputTarget;
use crate::app::options::compass_pose::CompassPose;
use crate::app::options::lens::LensOptions;
use crate::app::options::{ViewOptions, WorldSource, viewpoint};
use crate::app::platform::atomic_file::AtomicFile;
use crate::app::platform::output::{ResultFormat, print_result, round_to};
use crate::camera::Mode;
use crate::recipe::InputError;
use anyhow::Result;
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct ShotArgs {
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// Also write each pixel's metres along the view's axis, as float32; the sky is infinite
    #[arg(long, value_name = "FILE.npy")]
    depth: Option<PathBuf>,
    /// Also write the id of each pixel's building, vehicle, person or road, as uint32
    #[arg(long, value_name = "FILE.npy")]
    ids: Option<PathBuf>,
    /// Also write each pixel's class, in the colours of Cityscapes
    #[arg(long, value_name = "FILE.png")]
    classes: Option<PathBuf>,
    /// Also write the camera, and each object's 2D and 3D box
    #[arg(long, value_name = "FILE.json")]
    labels: Option<PathBuf>,
    /// In the iso view, leave out the sea and the open country
    #[arg(long)]
    transparent: bool,
    #[command(flatten)]
    lens: LensOptions,
}

/// The file of a flag that need not be given, checked to be writable and to have this extension.
fn optional_file<'a>(path: &'a Option<PathBuf>, extension: &str) -> Result<Option<AtomicFile<'a>>> {
    path.as_deref()
        .map(|path| AtomicFile::with_extension(path, extension))
        .transpose()
}

impl ShotArgs {
    pub fn output_targets(&self) -> Vec<OutputTarget<'_>> {
        let mut targets = vec![OutputTarget::File(&self.output)];
        for path in [&self.depth, &self.ids, &self.classes, &self.labels] {
            targets.extend(path.as_deref().map(OutputTarget::File));
        }
        targets
    }

    /// The files that the flags name, each checked to be writable and to have the right extension.
    fn picture_files(&self) -> Result<PictureFiles<'_>> {
        Ok(PictureFiles {
            color: AtomicFile::with_extension(&self.output, "png")?,
            is_transparent: self.transparent,
            labels: LabelFiles {
                depth: optional_file(&self.depth, "npy")?,
                ids: optional_file(&self.ids, "npy")?,
                classes: optional_file(&self.classes, "png")?,
                annotations: optional_file(&self.labels, "json")?,
            },
        })
    }

    /// Draws the picture, writes its files, and prints its size and the camera's pose.
    pub fn run(&self, source: WorldSource, view: &ViewOptions, format: ResultFormat) -> Result<()> {
        if self.transparent && view.mode != Some(Mode::Iso) {
            return Err(InputError("--transparent needs --mode iso".into()).into());
        }
        let files = self.picture_files()?;
        let mut world = source.into_still_world()?;
        let camera = viewpoint::still_camera(&mut world, view)?;
        let size = view.size();
        StillMaker::new(view, &self.lens, &world, &camera)?
            .write_picture(&world, camera, 0.0, files)?;

        let pose = CompassPose::from_grid(world.city(), camera.pose);
        let result = json!({
            "file": self.output.to_string_lossy(),
            "width": size.x,
            "height": size.y,
            "pose": pose.to_array().map(|number| round_to(number, 3)),
        });
        print_result(format, &result, || {
            format!("{} ({}×{})", self.output.display(), size.x, size.y)
        })
    }
}
