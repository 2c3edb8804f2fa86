//! The `film` command: numbered frames with their labels, which a second run carries on.

use super::arguments::ViewOptions;
use super::meter::Meter;
use super::output::{self, Draft, report};
use super::source::Source;
use super::studio::{Plates, Studio};
use super::values::number;
use super::viewpoint;
use crate::base::digest::Digest;
use crate::base::id::ThingId;
use crate::base::path::Path;
use crate::camera::{Camera, Mode, Rig};
use crate::city::{Pose, TOUR_MPS, VehicleKind};
use crate::player::STEPS_PER_SECOND;
use crate::recipe::{InputError, Recipe};
use crate::render::Frame;
use crate::sim::traffic::Course;
use crate::world::World;
use anyhow::Result;
use glam::{Vec2, Vec3};
use serde_json::{Value, json};
use std::path::PathBuf;

/// What the frames in a folder were drawn with.
const SETTINGS: &str = "film.json";
/// On the tour the camera looks at a point this high, which lies this share of the way from the city's middle to
/// the tour so far ahead.
const AIM_M: f32 = 90.0;
const AHEAD_SHARE: f32 = 0.25;
const AHEAD_M: f32 = 500.0;
const VIDEOS: [&str; 6] = ["mp4", "mov", "mkv", "webm", "avi", "gif"];
const USUAL_S: f32 = 10.0;
/// The height of the camera in a car.
const DASHBOARD_M: f32 = 1.45;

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

/// What carries the camera.
enum Mount {
    Tour(Path),
    Tripod(Camera),
    /// The player, as they were recorded or are scripted.
    Ride(Rig),
    /// A car in the traffic. When its trip ends, the camera moves to the nearest other.
    Dashboard(Option<ThingId>, Camera),
}

impl Mount {
    fn new(world: &mut World, view: &ViewOptions) -> Result<Self, InputError> {
        Ok(match view.mode {
            _ if view.is_left_open && world.player().is_some() && world.has_commands_to_come() => {
                Self::Ride(viewpoint::start(world, view)?)
            }
            Some(Mode::Drive) => Self::Dashboard(None, viewpoint::onlooker(world, view)?),
            None | Some(Mode::Heli) if !view.names_a_place() => Self::Tour(world.city().tour()),
            _ => Self::Tripod(viewpoint::still_camera(world, view)?),
        })
    }

    fn camera(&mut self, world: &World, step_lag: f32, fov: f32) -> Camera {
        let (city, seconds) = (world.city(), world.seconds(step_lag));
        match self {
            Self::Tripod(camera) => *camera,
            Self::Ride(rig) => {
                rig.retrace(world);
                rig.camera(world, step_lag)
            }
            Self::Tour(path) => {
                let at = |ahead_m: f32| {
                    path.at((seconds * f64::from(TOUR_MPS) + f64::from(ahead_m)).rem_euclid(path.length().into()) as f32)
                };
                let middle =
                    city.centres.iter().map(|centre| centre.position).sum::<Vec2>() / city.centres.len() as f32;
                let pose = Pose::looking_at(at(0.0), middle.lerp(at(AHEAD_M).truncate(), AHEAD_SHARE).extend(AIM_M));
                Camera::perspective(city, Pose { pitch: pose.pitch.clamp(-0.7, -0.05), ..pose }, fov, f32::INFINITY)
            }
            Self::Dashboard(own, camera) => {
                let cars = world.simulation().traffic.vehicles().filter(|car| {
                    car.body.kind <= VehicleKind::Taxi
                        && !matches!(car.course, Course::Arriving(_) | Course::Leaving(_))
                });
                let placed = cars.map(|car| (car, car.pose(&city.network, world.tick_lag(step_lag))));
                let nearest = placed.min_by_key(|(car, (centre, _))| {
                    (Some(car.id) != *own, centre.distance(camera.pose.position) as u32)
                });
                if let Some((car, (centre, heading))) = nearest {
                    let position = centre + heading.extend(0.0) * car.body.length_m * 0.4 + Vec3::Z * DASHBOARD_M;
                    let pose = Pose { position, yaw: heading.to_angle(), pitch: 0.0 };
                    (*own, *camera) = (Some(car.id), Camera::perspective(city, pose, fov, 0.0));
                }
                *camera
            }
        }
    }
}

impl Film {
    /// Refuses a folder that holds another film, whose frames would be taken for this one's.
    fn claim_folder(&self, recipe: &Recipe, fingerprint: Option<Digest>, view: &ViewOptions) -> Result<()> {
        let (path, ViewOptions { mode, at, pose, focus, azimuth, span, .. }) = (self.output.join(SETTINGS), view);
        let settings = json!({
            "program": output::PROGRAM,
            "recipe": recipe.to_toml(),
            "save or script": fingerprint.map(|digest| digest.to_string()),
            "fps": self.fps.to_string(),
            "size": view.size(),
            "view": format!("{mode:?} {at:?} {pose:?} {focus:?} {azimuth:?} {span:?} {:?} {}", view.camera, view.fov()),
            "quality": view.still_quality(),
            "figure": Digest::of(&view.figure().walker.levels[0].rows).to_string(),
        });
        output::make_folder(&self.output)?;
        if !path.exists() {
            return Draft::new(&path, "json")?.finish(|writer| Ok(serde_json::to_writer_pretty(writer, &settings)?));
        }
        let stored: Value = serde_json::from_slice(&std::fs::read(&path)?).unwrap_or_default();
        match settings.as_object().into_iter().flatten().find(|&(key, value)| stored[key] != *value) {
            Some((key, _)) => Err(InputError(format!(
                "{} holds a film with another {key}; repeat its flags, or choose another folder",
                self.output.display()
            ))
            .into()),
            None => Ok(()),
        }
    }

    pub fn run(&self, source: Source, view: &ViewOptions, json: bool) -> Result<()> {
        if self.output.extension().is_some_and(|own| VIDEOS.iter().any(|video| own.eq_ignore_ascii_case(video))) {
            return Err(InputError(
                "film writes a folder of PNG frames, not a video; join them with a tool such as ffmpeg".into(),
            )
            .into());
        }
        let (recipe, fingerprint, mut world) = (source.recipe.clone(), source.fingerprint, source.world()?);
        let (mut mount, mut studio) = (Mount::new(&mut world, view)?, Studio::for_view(view)?);
        self.claim_folder(&recipe, fingerprint, view)?;
        let ride_s = (world.recorded_until() - world.steps()) as f32 / STEPS_PER_SECOND as f32;
        let seconds = self.seconds.unwrap_or(if ride_s > 0.0 { ride_s } else { USUAL_S });
        let frames = ((seconds * self.fps).round() as u32).max(1);
        let (mut drawn, mut steps) = (0, 0);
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
            let paths = layers
                .map(|(is_wanted, ending)| is_wanted.then(|| self.output.join(format!("frame-{number:06}{ending}"))));
            if paths.iter().flatten().all(|path| path.exists()) {
                continue;
            }
            let [color, depth, ids, classes, labels] = paths.each_ref().map(|path| path.as_deref().map(Draft::at));
            let plates = Plates {
                color: color.expect("it is always wanted"),
                depth,
                ids,
                classes,
                labels,
                is_transparent: false,
            };
            studio.write(&world, &Frame::of(&world, camera, step_lag), view.size(), plates)?;
            Meter::default().say((number + 1) as f32 / frames as f32, &format!("frame {} of {frames}", number + 1));
            drawn += 1;
        }
        let result = json!({ "folder": self.output.to_string_lossy(), "frames": frames, "drawn": drawn });
        report(json, &result, || format!("{} (frames: {frames}, newly drawn: {drawn})", self.output.display()))
    }
}
