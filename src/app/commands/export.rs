//! The `export` command.

use super::studio::Studio;
use super::targets::Target;
use crate::app::options::ViewOptions;
use crate::app::options::source::Source;
use crate::app::options::values::{number, radius};
use crate::app::options::viewpoint;
use crate::app::platform::output;
use crate::app::platform::output::{AtomicFile, report};
use crate::app::platform::reporter::ProgressReporter;
use crate::city::TICKS_PER_SECOND;
use crate::export::model::Model;
use crate::export::{Crop, Level, Stage, drawing, geojson, sumo};
use crate::recipe::InputError;
use crate::render::Ambience;
use crate::world::World;
use anyhow::Result;
use clap::ValueEnum;
use glam::Vec2;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

/// How long SUMO's trips are recorded for, unless `--seconds` says.
const TRIPS_S: f32 = 300.0;
/// Each format that is one file, with its extension.
const FILES: [(Format, &str); 3] = [
    (Format::Glb, "glb"),
    (Format::Svg, "svg"),
    (Format::Geojson, "geojson"),
];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// A textured model, for Blender and Godot
    #[value(alias = "gltf")]
    Glb,
    /// An isometric drawing
    Svg,
    /// Footprints, roads and places on the globe
    Geojson,
    /// A folder with the network, its signals and its trips
    Sumo,
}

#[derive(clap::Args, Default)]
pub struct Export {
    /// The .glb, .svg or .geojson file to write, or the folder for SUMO
    #[arg(short, long, value_name = "FILE|DIR")]
    output: PathBuf,
    /// By default, what the file's extension says
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Keep what lies within this distance of --at, --pose or a link's view
    #[arg(long, value_name = "METRES", allow_hyphen_values = true, value_parser = radius)]
    radius: Option<f32>,
    /// Of a model or a drawing [default: high up to a radius of 400, else medium for a model and low for a drawing]
    #[arg(long, ignore_case = true)]
    detail: Option<Level>,
    /// Give a model collision meshes, named as Godot imports them
    #[arg(long)]
    collision: bool,
    /// How long SUMO's trips go on for [default: 300]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = number("the time", 0.1, 7200.0))]
    seconds: Option<f32>,
}

impl Export {
    pub fn to_file(path: &Path, radius: Option<f32>) -> Self {
        Self {
            output: path.into(),
            radius,
            ..Self::default()
        }
    }

    pub fn target(&self) -> Target<'_> {
        if self.format == Some(Format::Sumo) {
            Target::Scenario(&self.output)
        } else {
            Target::File(&self.output)
        }
    }

    /// Refuses a name, or a flag, that does not go with the format.
    fn format(&self) -> Result<Format> {
        let files: Vec<(Format, &str)> = FILES
            .into_iter()
            .filter(|own| self.format.is_none_or(|format| format == own.0))
            .collect();
        let format = if files.is_empty() {
            Format::Sumo
        } else {
            let draft = AtomicFile::of_any(
                &self.output,
                &files.iter().map(|own| own.1).collect::<Vec<&str>>(),
            )?;
            files
                .iter()
                .find(|own| draft.is(own.1))
                .unwrap_or(&files[0])
                .0
        };
        let misfit = if self.detail.is_some() && !matches!(format, Format::Glb | Format::Svg) {
            "--detail is for a .glb or an .svg"
        } else if self.collision && format != Format::Glb {
            "--collision is for a .glb"
        } else if self.seconds.is_some() && format != Format::Sumo {
            "--seconds is for --format sumo"
        } else {
            return Ok(format);
        };
        Err(InputError(misfit.into()).into())
    }

    fn crop(&self, world: &World, view: &ViewOptions) -> Result<Crop, InputError> {
        let given = view
            .focus
            .map(|[east, north, _]| [east, north])
            .or(view.pose.map(|[east, north, ..]| [east, north]));
        let named = viewpoint::named_spot(world.city(), view)?;
        match (named.or(given.map(|spot| world.city().compass().grid(Vec2::from(spot)))), self.radius) {
            (Some(centre), Some(radius_m)) => Ok(Crop { centre, radius_m }),
            (_, None) if named.is_none() => Ok(Crop::NOTHING_LEFT_OUT),
            _ => Err(InputError(
                "a crop needs both --radius METRES and a centre: --at PLACE, --pose or a link's view".into(),
            )),
        }
    }

    pub fn run(&self, source: Source, view: &ViewOptions, json: bool) -> Result<()> {
        let format = self.format()?;
        let reporter = &mut ProgressReporter::default();
        let result = if format == Format::Sumo {
            self.write_sumo(&mut source.world_to_run()?, view, reporter)?
        } else {
            self.write_file(&source.world()?, view, None, reporter)?;
            json!({ "file": self.output.to_string_lossy() })
        };
        reporter.show(1.0, "done");
        report(json, &result, || self.output.display().to_string())
    }

    /// Runs the world on to record its trips, and returns their tally.
    fn write_sumo(
        &self,
        world: &mut World,
        view: &ViewOptions,
        reporter: &mut ProgressReporter,
    ) -> Result<Value> {
        let crop = self.crop(world, view)?;
        let ticks = (self.seconds.unwrap_or(TRIPS_S) * TICKS_PER_SECOND as f32).round() as u64;
        let scenario = reporter.follow(1.0, "recording trips", |progress| {
            sumo::scenario(world, crop, ticks, progress)
        })?;
        world.report_lines_to_come();
        let _lock = output::claim_folder(&self.output)?;
        let prepare = |(name, bytes): &(&str, Vec<u8>)| {
            AtomicFile::at(&self.output.join(name)).prepare(|writer| Ok(writer.write_all(bytes)?))
        };
        output::publish(
            scenario
                .files
                .iter()
                .map(prepare)
                .collect::<Result<Vec<output::Ready>>>()?,
        )?;
        let mut result = json!(scenario.tally);
        result["folder"] = self.output.to_string_lossy().into();
        Ok(result)
    }

    /// A model's textures are baked in the `studio`, or in one of its own.
    pub fn write_file(
        &self,
        world: &World,
        view: &ViewOptions,
        studio: Option<&mut Studio>,
        reporter: &mut ProgressReporter,
    ) -> Result<()> {
        let format = self.format()?;
        let crop = self.crop(world, view)?;
        let ambience = Ambience::of(world, 0.0);
        let stage = |whole: Level| {
            Stage::new(
                world,
                view.figure(),
                crop,
                self.detail.unwrap_or(Level::suiting(crop, whole)),
                ambience.light(),
            )
        };
        let draft = AtomicFile::at(&self.output);
        match format {
            Format::Glb => {
                let mut own = studio
                    .is_none()
                    .then(|| Studio::for_view(&ViewOptions::default()))
                    .transpose()?;
                let renderer = &mut studio
                    .or(own.as_mut())
                    .expect("one of them is there")
                    .renderer;
                let stage = stage(Level::Medium);
                let camera = viewpoint::onlooker(world, view)?;
                let model = reporter.follow(0.5, "meshing", |progress| {
                    Model::gather(&stage, camera, self.collision, progress)
                })?;
                let bake = |swatch: &_, fraction: f32| {
                    reporter.show(0.5 + 0.5 * fraction, "baking textures");
                    renderer.bake(swatch, &ambience)
                };
                let model = model.textured(bake)?;
                draft.finish(|writer| model.write(writer))
            }
            Format::Svg => {
                let stage = stage(Level::Low);
                let svg = reporter.follow(1.0, "drawing", |progress| {
                    drawing::svg(&stage, view.azimuth.unwrap_or_default(), progress)
                })?;
                draft.finish_text(&svg)
            }
            _ => {
                let features = geojson::collect(world.city(), crop)?;
                if features.is_empty() {
                    return Err(
                        InputError("nothing of the city comes within that radius".into()).into(),
                    );
                }
                draft.finish(|writer| Ok(serde_json::to_writer(writer, &features)?))
            }
        }
    }
}
