//! The `film` command: numbered frames with their labels, which a second run carries on.

use super::studio::{PictureFiles, Studio};
use super::targets::Target;
use crate::app::options::ViewOptions;
use crate::app::options::mount::CameraMount;
use crate::app::options::source::Source;
use crate::app::options::values::number;
use crate::app::platform::output;
use crate::app::platform::output::{AtomicFile, report};
use crate::app::platform::reporter::ProgressReporter;
use crate::base::digest::Digest;
use crate::player::STEPS_PER_SECOND;
use crate::recipe::{InputError, Recipe};
use crate::render::Frame;
use crate::world::RULES;
use anyhow::Result;
use serde_json::{Value, json};
use std::path::PathBuf;

/// What the frames in a folder were drawn with.
const SETTINGS: &str = "film.json";
const VIDEOS: [&str; 6] = ["mp4", "mov", "mkv", "webm", "avi", "gif"];
const USUAL_S: f32 = 10.0;

#[derive(clap::Args)]
pub struct Film {
    /// The folder to write the frames in
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// How long the film is [default: 10, or a ride's length]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = number("the time", 0.01, 3600.0))]
    seconds: Option<f32>,
    /// Frames a second
    #[arg(long, value_name = "N", default_value = "30", allow_hyphen_values = true, value_parser = number("the frame rate", 0.01, 240.0))]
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
}

impl Film {
    pub fn target(&self) -> Target<'_> {
        Target::Folder(&self.output)
    }

    /// Refuses a folder that holds another film, whose frames would be taken for this one's.
    fn claim_folder(
        &self,
        recipe: &Recipe,
        fingerprint: Option<Digest>,
        view: &ViewOptions,
    ) -> Result<()> {
        let path = self.output.join(SETTINGS);
        let ViewOptions {
            mode,
            at,
            pose,
            focus,
            azimuth,
            span,
            ..
        } = view;
        let settings = json!({
            "program": output::PROGRAM,
            "version of the rules": RULES,
            "recipe": recipe.to_toml(),
            "save or script": fingerprint.map(|digest| digest.to_string()),
            "fps": self.fps.to_string(),
            "size": view.size(),
            "view": format!("{mode:?} {at:?} {pose:?} {focus:?} {azimuth:?} {span:?} {:?} {}", view.camera, view.fov()),
            "subject": format!("{} {} {:?}", view.is_left_open, view.is_camera_saved, view.facing),
            "quality": view.still_quality(),
            "figure": Digest::of(&view.figure().walker.levels[0].rows).to_string(),
        });
        output::make_folder(&self.output)?;
        // In this order, since a film that has just begun writes its settings before its first frame.
        if self.output.join("frame-000000.png").exists() && !path.exists() {
            let folder = self.output.display();
            return Err(InputError(format!(
                "{folder} holds frames with no {SETTINGS}; choose another folder"
            ))
            .into());
        }
        if AtomicFile::at(&path).finish_new(&serde_json::to_vec_pretty(&settings)?)? {
            return Ok(());
        }
        let stored: Value = serde_json::from_slice(&std::fs::read(&path)?).unwrap_or_default();
        match settings
            .as_object()
            .into_iter()
            .flatten()
            .find(|&(key, value)| stored[key] != *value)
        {
            Some((key, _)) => Err(InputError(format!(
                "{} holds a film with another {key}; repeat its flags, or choose another folder",
                self.output.display()
            ))
            .into()),
            None => Ok(()),
        }
    }

    pub fn run(&self, source: Source, view: &ViewOptions, json: bool) -> Result<()> {
        if self
            .output
            .extension()
            .is_some_and(|own| VIDEOS.iter().any(|video| own.eq_ignore_ascii_case(video)))
        {
            return Err(InputError(
                "film writes a folder of PNG frames, not a video; join them with a tool such as ffmpeg".into(),
            )
            .into());
        }
        let recipe = source.recipe.clone();
        let fingerprint = source.fingerprint;
        let mut world = source.world_to_run()?;
        let mut mount = CameraMount::new(&mut world, view)?;
        let mut studio = Studio::for_view(view)?;
        self.claim_folder(&recipe, fingerprint, view)?;
        let ride_s = (world.recorded_until() - world.steps()) as f32 / STEPS_PER_SECOND as f32;
        let seconds = self
            .seconds
            .unwrap_or(if ride_s > 0.0 { ride_s } else { USUAL_S });
        let frames = ((seconds * self.fps).round() as u32).max(1);
        let mut drawn = 0;
        let mut steps = 0;
        for number in 0..frames {
            // The world takes whole steps, and the picture lags behind it to the frame's moment.
            let moment = f64::from(number) * f64::from(STEPS_PER_SECOND) / f64::from(self.fps);
            while steps < moment.ceil() as u64 {
                world.step();
                steps += 1;
            }
            let step_lag = (moment.ceil() - moment) as f32;
            let camera = mount.camera(&world, step_lag, view.fov());
            let layers = [
                (true, ".png"),
                (self.depth, "-depth.npy"),
                (self.ids, "-ids.npy"),
                (self.classes, "-classes.png"),
                (true, ".json"),
            ];
            let paths = layers.map(|(is_wanted, ending)| {
                is_wanted.then(|| self.output.join(format!("frame-{number:06}{ending}")))
            });
            if paths.iter().flatten().all(|path| path.exists()) {
                continue;
            }
            let [color, depth, ids, classes, labels] = paths
                .each_ref()
                .map(|path| path.as_deref().map(AtomicFile::at));
            let picture_files = PictureFiles {
                color: color.expect("it is always wanted"),
                depth,
                ids,
                classes,
                labels,
                is_transparent: false,
            };
            studio.write(
                &world,
                &Frame::of(&world, camera, step_lag),
                view.size(),
                picture_files,
            )?;
            ProgressReporter::default().say(
                (number + 1) as f32 / frames as f32,
                &format!("frame {} of {frames}", number + 1),
            );
            drawn += 1;
        }
        world.report_lines_to_come();
        let result =
            json!({ "folder": self.output.to_string_lossy(), "frames": frames, "drawn": drawn });
        report(json, &result, || {
            format!(
                "{} (frames: {frames}, newly drawn: {drawn})",
                self.output.display()
            )
        })
    }
}
