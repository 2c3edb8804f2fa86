//! The `shot` command.

use super::studio::{PictureFiles, Studio};
use super::targets::Target;
use crate::app::options::ViewOptions;
use crate::app::options::source::Source;
use crate::app::options::viewpoint;
use crate::app::platform::output::{AtomicFile, report, rounded};
use crate::camera::Mode;
use crate::recipe::InputError;
use crate::render::Frame;
use anyhow::Result;
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Shot {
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
}

fn draft<'a>(path: &'a Option<PathBuf>, extension: &str) -> Result<Option<AtomicFile<'a>>> {
    path.as_deref()
        .map(|path| AtomicFile::new(path, extension))
        .transpose()
}

impl Shot {
    pub fn targets(&self) -> Vec<Target<'_>> {
        let layers = [&self.depth, &self.ids, &self.classes, &self.labels]
            .into_iter()
            .flatten();
        [&self.output]
            .into_iter()
            .chain(layers)
            .map(|path| Target::File(path))
            .collect()
    }

    pub fn run(&self, source: Source, view: &ViewOptions, json: bool) -> Result<()> {
        if self.transparent && view.mode != Some(Mode::Iso) {
            return Err(InputError("--transparent needs --mode iso".into()).into());
        }
        let picture_files = PictureFiles {
            color: AtomicFile::new(&self.output, "png")?,
            depth: draft(&self.depth, "npy")?,
            ids: draft(&self.ids, "npy")?,
            classes: draft(&self.classes, "png")?,
            labels: draft(&self.labels, "json")?,
            is_transparent: self.transparent,
        };
        let mut world = source.world()?;
        let camera = viewpoint::still_camera(&mut world, view)?;
        let size = view.size();
        Studio::for_view(view)?.write(
            &world,
            &Frame::of(&world, camera, 0.0),
            size,
            picture_files,
        )?;

        let pose = camera.pose;
        let compass = world.city().compass();
        let spot = compass.east_north(pose.position.truncate());
        let pose = [
            spot.x,
            spot.y,
            pose.position.z,
            compass.heading_deg(pose.yaw),
            pose.pitch.to_degrees(),
        ]
        .map(|value| rounded(value, 3));
        let result = json!({ "file": self.output.to_string_lossy(), "width": size.x, "height": size.y, "pose": pose });
        report(json, &result, || {
            format!("{} ({}×{})", self.output.display(), size.x, size.y)
        })
    }
}
