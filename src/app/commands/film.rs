//! The `film` command: numbered frames with their labels, which a second run carries on.

use super::studio::{LabelFiles, PictureFiles, StillMaker};
use super::targets::OutputTarget;
use crate::app::options::compass_pose::{CompassPoint, CompassPose};
use crate::app::options::lens::LensOptions;
use crate::app::options::mount::CameraMount;
use crate::app::options::values::NumberRange;
use crate::app::options::{ViewOptions, WorldSource};
use crate::app::platform::atomic_file::AtomicFile;
use crate::app::platform::output::{self, ResultFormat, print_result};
use crate::app::platform::reporter::ProgressReporter;
use crate::base::digest::Digest;
use crate::player::STEPS_PER_SECOND;
use crate::recipe::InputError;
use crate::world::{RULES, World};
use anyhow::Result;
use serde_json::{Value, json};
use std::path::PathBuf;

/// The file that records what the frames in its folder were drawn with.
const MANIFEST_NAME: &str = "film.json";
const VIDEO_EXTENSIONS: [&str; 6] = ["mp4", "mov", "mkv", "webm", "avi", "gif"];
const DEFAULT_LENGTH_S: f32 = 10.0;

#[derive(clap::Args)]
pub struct FilmArgs {
    /// The folder to write the frames in
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// How long the film is [default: 10, or a ride's length]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = NumberRange::new("the time", 0.01, 3600.0).parser())]
    seconds: Option<f32>,
    /// Frames a second
    #[arg(long, value_name = "N", default_value = "30", allow_hyphen_values = true, value_parser = NumberRange::new("the frame rate", 0.01, 240.0).parser())]
    fps: f32,
    /// Also write each frame's depth, as `shot` does
    #[arg(long)]
    depth: bool,
    /// Also write each frame's ids
    #[arg(long)]
    ids: bool,
    /// Also write each frame's classes
    #[arg(long)]
    classes: bool,
    #[command(flatten)]
    lens: LensOptions,
}

/// The names of one frame's files. None stands for a file that is not wanted.
struct FramePaths {
    color: PathBuf,
    depth: Option<PathBuf>,
    ids: Option<PathBuf>,
    classes: Option<PathBuf>,
    annotations: PathBuf,
}

impl FramePaths {
    /// Whether an earlier run has written every file that is wanted.
    fn all_exist(&self) -> bool {
        let optional = [&self.depth, &self.ids, &self.classes];
        [&self.color, &self.annotations]
            .into_iter()
            .chain(optional.into_iter().flatten())
            .all(|path| path.exists())
    }

    fn files(&self) -> PictureFiles<'_> {
        PictureFiles {
            color: AtomicFile::unchecked(&self.color),
            is_transparent: false,
            labels: LabelFiles {
                depth: self.depth.as_deref().map(AtomicFile::unchecked),
                ids: self.ids.as_deref().map(AtomicFile::unchecked),
                classes: self.classes.as_deref().map(AtomicFile::unchecked),
                annotations: Some(AtomicFile::unchecked(&self.annotations)),
            },
        }
    }
}

impl FilmArgs {
    pub fn output_target(&self) -> OutputTarget<'_> {
        OutputTarget::Folder(&self.output)
    }

    /// Runs the world through the whole film, and draws the frames that the folder lacks.
    pub fn run(&self, source: WorldSource, view: &ViewOptions, format: ResultFormat) -> Result<()> {
        self.check_output_is_no_video()?;
        let manifest = self.manifest(&source, view);
        let mut world = source.into_world()?;
        let mut mount = CameraMount::for_film(&mut world, view)?;
        let first_camera = mount.clone().next_camera(&world, 0.0, view.fov_rad());
        let mut maker = StillMaker::new(view, &self.lens, &world, &first_camera)?;
        self.claim_folder(&manifest)?;

        let frames = self.frame_count(&world);
        let mut drawn = 0;
        let mut steps_taken = 0;
        for index in 0..frames {
            // The world takes whole steps, and the picture lags behind it to the frame's moment.
            let exact_steps = f64::from(index) * f64::from(STEPS_PER_SECOND) / f64::from(self.fps);
            while steps_taken < exact_steps.ceil() as u64 {
                world.step();
                steps_taken += 1;
            }
            let step_lag = (exact_steps.ceil() - exact_steps) as f32;
            // The mount has a state of its own, so it sees even the frames that are skipped.
            let camera = mount.next_camera(&world, step_lag, view.fov_rad());
            let paths = self.frame_paths(index);
            if paths.all_exist() {
                continue;
            }
            maker.write_picture(&world, camera, step_lag, paths.files())?;
            print_progress(index + 1, frames);
            drawn += 1;
        }
        world.report_unreached_lines();

        let folder = self.output.to_string_lossy();
        let result = json!({ "folder": folder, "frames": frames, "drawn": drawn });
        print_result(format, &result, || {
            format!("{folder} (frames: {frames}, newly drawn: {drawn})")
        })
    }

    fn check_output_is_no_video(&self) -> Result<(), InputError> {
        let extension = self.output.extension().unwrap_or_default();
        let is_extension = |video: &&str| extension.eq_ignore_ascii_case(video);
        if VIDEO_EXTENSIONS.iter().any(is_extension) {
            return Err(InputError(
                "film writes a folder of PNG frames, not a video; join them with a tool such as ffmpeg".into(),
            ));
        }
        Ok(())
    }

    /// Everything that decides how a frame looks. Error messages quote the keys.
    fn manifest(&self, source: &WorldSource, view: &ViewOptions) -> Value {
        let subject = format!(
            "{} {} {:?}",
            view.keeps_existing_player, view.is_camera_from_save, view.facing_deg
        );
        json!({
            "program": output::PROGRAM,
            "version of the rules": RULES,
            "recipe": source.recipe.to_toml(),
            "save or script": source.input_digest.map(|digest| digest.to_string()),
            "fps": self.fps.to_string(),
            "size": view.size(),
            "view": describe_view(view),
            "subject": subject,
            "quality": view.still_quality(),
            "lens": self.lens.describe(),
            "style or zoom": view.pixel_zoom(),
            "figure": Digest::of(&view.figure().walker.levels[0].rows).to_string(),
        })
    }

    /// Makes the folder and writes the manifest in it. Refuses a folder that holds another film,
    /// whose frames would be taken for this one's.
    fn claim_folder(&self, manifest: &Value) -> Result<()> {
        let folder = self.output.display();
        let manifest_path = self.output.join(MANIFEST_NAME);
        output::make_folder(&self.output)?;
        // They are tested in this order, since a run that has just begun writes its manifest before
        // its first frame.
        if self.frame_paths(0).color.exists() && !manifest_path.exists() {
            let message =
                format!("{folder} holds frames with no {MANIFEST_NAME}; choose another folder");
            return Err(InputError(message).into());
        }
        let bytes = serde_json::to_vec_pretty(manifest)?;
        if AtomicFile::unchecked(&manifest_path).write_if_absent(&bytes)? {
            return Ok(());
        }

        let stored: Value =
            serde_json::from_slice(&std::fs::read(&manifest_path)?).unwrap_or_default();
        for (key, value) in manifest.as_object().into_iter().flatten() {
            if stored[key] != *value {
                return Err(InputError(format!(
                    "{folder} holds a film with another {key}; repeat its flags, or choose another folder"
                ))
                .into());
            }
        }
        Ok(())
    }

    /// The number of frames in `--seconds`, or else in the rest of a recorded ride, or else in the
    /// default length. It is at least one.
    fn frame_count(&self, world: &World) -> u32 {
        let ride_s = (world.recorded_until() - world.steps()) as f32 / STEPS_PER_SECOND as f32;
        let length_s = match self.seconds {
            Some(seconds) => seconds,
            None if ride_s > 0.0 => ride_s,
            None => DEFAULT_LENGTH_S,
        };
        ((length_s * self.fps).round() as u32).max(1)
    }

    fn frame_paths(&self, index: u32) -> FramePaths {
        let path = |ending: &str| self.output.join(format!("frame-{index:06}{ending}"));
        FramePaths {
            color: path(".png"),
            depth: self.depth.then(|| path("-depth.npy")),
            ids: self.ids.then(|| path("-ids.npy")),
            classes: self.classes.then(|| path("-classes.png")),
            annotations: path(".json"),
        }
    }
}

/// The options that place the camera, as one text. It is only compared with a stored one, so a
/// change of its form would keep older films from being carried on.
fn describe_view(view: &ViewOptions) -> String {
    format!(
        "{:?} {:?} {:?} {:?} {:?} {:?} {:?} {}",
        view.mode,
        view.at,
        view.pose.map(CompassPose::to_array),
        view.focus.map(CompassPoint::to_array),
        view.azimuth,
        view.span,
        view.camera,
        view.fov_rad(),
    )
}

fn print_progress(frames_done: u32, frames: u32) {
    let fraction = frames_done as f32 / frames as f32;
    ProgressReporter::default().print(fraction, &format!("frame {frames_done} of {frames}"));
}
