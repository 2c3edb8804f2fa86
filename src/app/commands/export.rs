//! The `export` command.

use super::studio::Studio;
use super::targets::OutputTarget;
use crate::app::options::values::{NumberRange, RADIUS_M};
use crate::app::options::{ViewOptions, WorldSource, viewpoint};
use crate::app::platform::atomic_file::{self, AtomicFile};
use crate::app::platform::output::{self, ResultFormat, print_result};
use crate::app::platform::reporter::ProgressReporter;
use crate::city::{City, TICKS_PER_SECOND};
use crate::export::model::{CollisionMeshes, GltfModel};
use crate::export::{Crop, ExportDetail, ExportScene, drawing, geojson, gtfs, page, sumo};
use crate::recipe::InputError;
use crate::render::{Environment, Renderer};
use crate::sim::environment::sun::Sun;
use crate::world::World;
use anyhow::Result;
use clap::ValueEnum;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

/// How long SUMO's trips are recorded for, unless `--seconds` says.
const DEFAULT_TRIPS_S: f32 = 300.0;
/// The share of a model's progress that is meshing. The rest is the baking of textures.
const MESHING_SHARE: f32 = 0.5;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ExportFormat {
    /// A textured model, for Blender and Godot
    #[value(alias = "gltf")]
    Glb,
    /// An isometric drawing
    Svg,
    /// The drawing as a web page to explore, by day and by night
    Html,
    /// Footprints, roads and places on the globe
    Geojson,
    /// A folder with the network, its signals and its trips
    Sumo,
    /// A folder with the stops, the lines and their timetables
    Gtfs,
}

impl ExportFormat {
    /// None for a format that is a folder.
    fn extension(self) -> Option<&'static str> {
        match self {
            Self::Glb => Some("glb"),
            Self::Svg => Some("svg"),
            Self::Html => Some("html"),
            Self::Geojson => Some("geojson"),
            Self::Sumo | Self::Gtfs => None,
        }
    }

    /// The format that a file's extension stands for. Any other name is refused.
    fn from_file_name(path: &Path) -> Result<Self> {
        let formats = Self::value_variants();
        let extensions: Vec<&str> = formats.iter().filter_map(|each| each.extension()).collect();
        let file = AtomicFile::with_any_extension(path, &extensions)?;
        let is_files_format = |format: &Self| {
            format
                .extension()
                .is_some_and(|extension| file.has_extension(extension))
        };
        let format = formats.iter().copied().find(is_files_format);
        Ok(format.unwrap_or(Self::Glb))
    }
}

#[derive(clap::Args, Default)]
pub struct ExportArgs {
    /// The .glb, .svg, .html or .geojson file to write, or the folder for SUMO or GTFS
    #[arg(short, long, value_name = "FILE|DIR")]
    output: PathBuf,
    /// By default, what the file's extension says
    #[arg(long, ignore_case = true)]
    format: Option<ExportFormat>,
    /// Keep what lies within this distance of --at, --pose or a link's view
    #[arg(long, value_name = "METRES", allow_hyphen_values = true, value_parser = RADIUS_M.parser())]
    radius: Option<f32>,
    /// Of a model, a drawing or a page [default: high up to a radius of 400, else medium for a
    /// model and low for the others]
    #[arg(long, ignore_case = true)]
    detail: Option<ExportDetail>,
    /// Give a model collision meshes, named as Godot imports them
    #[arg(long)]
    collision: bool,
    /// How long SUMO's trips go on for [default: 300]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = NumberRange::new("the time", 0.1, 7200.0).parser())]
    seconds: Option<f32>,
}

impl ExportArgs {
    /// An export to one file, with every other flag at its default.
    pub fn to_file(path: &Path, radius_m: Option<f32>) -> Self {
        Self {
            output: path.into(),
            radius: radius_m,
            ..Self::default()
        }
    }

    pub fn output_target(&self) -> OutputTarget<'_> {
        match self.format {
            Some(ExportFormat::Sumo) => OutputTarget::SumoFolder(&self.output),
            Some(ExportFormat::Gtfs) => OutputTarget::Folder(&self.output),
            _ => OutputTarget::File(&self.output),
        }
    }

    /// Writes the export, with its progress on standard error, and prints where it went.
    pub fn run(
        &self,
        source: WorldSource,
        view: &ViewOptions,
        result_format: ResultFormat,
    ) -> Result<()> {
        let mut reporter = ProgressReporter::default();
        let result = match self.checked_format()? {
            ExportFormat::Sumo => {
                self.write_sumo(&mut source.into_world()?, view, &mut reporter)?
            }
            ExportFormat::Gtfs => {
                let feed = gtfs::collect_feed(&source.into_still_world()?)?;
                self.write_folder(&feed.files, json!(feed.summary))?
            }
            _ => {
                self.write_file(&source.into_still_world()?, view, None, &mut reporter)?;
                json!({ "file": self.output.to_string_lossy() })
            }
        };
        reporter.update(1.0, "done");
        print_result(result_format, &result, || self.output.display().to_string())
    }

    /// The format of `--format`, or else that of the file's extension. A name or a flag that does
    /// not go with it is refused.
    fn checked_format(&self) -> Result<ExportFormat> {
        let format = match self.format {
            Some(format) => {
                if let Some(extension) = format.extension() {
                    AtomicFile::with_extension(&self.output, extension)?;
                }
                format
            }
            None => ExportFormat::from_file_name(&self.output)?,
        };
        self.check_flags_suit(format)?;
        Ok(format)
    }

    /// Refuses a flag that means nothing for the format.
    fn check_flags_suit(&self, format: ExportFormat) -> Result<(), InputError> {
        let has_levels_of_detail = matches!(
            format,
            ExportFormat::Glb | ExportFormat::Svg | ExportFormat::Html
        );
        if self.detail.is_some() && !has_levels_of_detail {
            return Err(InputError(
                "--detail is for a .glb, an .svg or an .html".into(),
            ));
        }
        if self.collision && format != ExportFormat::Glb {
            return Err(InputError("--collision is for a .glb".into()));
        }
        if self.radius.is_some() && format == ExportFormat::Gtfs {
            return Err(InputError(
                "--radius is not for --format gtfs, which takes whole lines".into(),
            ));
        }
        if self.seconds.is_some() && format != ExportFormat::Sumo {
            return Err(InputError("--seconds is for --format sumo".into()));
        }
        Ok(())
    }

    /// The part of the city to export: what lies within `--radius` of `--at`, or else of a link's
    /// focus, or else of the camera. With no radius and no `--at`, it is all of the city.
    fn crop(&self, city: &City, view: &ViewOptions) -> Result<Crop, InputError> {
        let named_centre = viewpoint::named_position(city, view)?;
        let view_point = view.focus.or(view.pose.map(|pose| pose.position));
        let view_centre = view_point.map(|point| point.to_grid(city).truncate());
        match (named_centre.or(view_centre), self.radius) {
            (Some(centre), Some(radius_m)) => Ok(Crop { centre, radius_m }),
            (_, None) if named_centre.is_none() => Ok(Crop::WHOLE_CITY),
            _ => Err(InputError(
                "a crop needs both --radius METRES and a centre: --at PLACE, --pose or a link's view".into(),
            )),
        }
    }

    /// Runs the world on to record its trips, and writes the scenario's folder. Returns the
    /// command's result, which counts what was written.
    fn write_sumo(
        &self,
        world: &mut World,
        view: &ViewOptions,
        reporter: &mut ProgressReporter,
    ) -> Result<Value> {
        let crop = self.crop(world.city(), view)?;
        let trips_s = self.seconds.unwrap_or(DEFAULT_TRIPS_S);
        let ticks = (trips_s * TICKS_PER_SECOND as f32).round() as u64;
        let scenario = reporter.run_job(1.0, "recording trips", |progress| {
            sumo::record_scenario(world, crop, ticks, progress)
        })?;
        world.report_unreached_lines();
        self.write_folder(&scenario.files, json!(scenario.summary))
    }

    /// Writes all of some files, each with its name, or none. Returns `result` with the folder added.
    fn write_folder(
        &self,
        files: &[(impl AsRef<Path>, Vec<u8>)],
        mut result: Value,
    ) -> Result<Value> {
        let _lock = output::make_locked_folder(&self.output)?;
        let mut prepared = Vec::new();
        for (name, bytes) in files {
            let path = self.output.join(name);
            let file = AtomicFile::unchecked(&path);
            prepared.push(file.prepare(|writer| Ok(writer.write_all(bytes)?))?);
        }
        atomic_file::commit_all(prepared)?;

        result["folder"] = self.output.to_string_lossy().into();
        Ok(result)
    }

    /// Writes any format that is one file. A model's textures are baked in `studio`, or in a new
    /// one if none is given.
    pub fn write_file(
        &self,
        world: &World,
        view: &ViewOptions,
        studio: Option<&mut Studio>,
        reporter: &mut ProgressReporter,
    ) -> Result<()> {
        let format = self.checked_format()?;
        let export = FileExport {
            args: self,
            world,
            view,
            crop: self.crop(world.city(), view)?,
            environment: Environment::from_world(world, 0.0),
        };
        match (format, studio) {
            (ExportFormat::Glb, Some(studio)) => export.write_model(&mut studio.renderer, reporter),
            (ExportFormat::Glb, None) => {
                let mut studio = Studio::for_view(&ViewOptions::default())?;
                export.write_model(&mut studio.renderer, reporter)
            }
            (ExportFormat::Svg, _) => export.write_drawing(reporter),
            (ExportFormat::Html, _) => export.write_page(reporter),
            (ExportFormat::Geojson, _) => export.write_geojson(),
            (ExportFormat::Sumo | ExportFormat::Gtfs, _) => {
                unreachable!("it is a folder, not a file")
            }
        }
    }
}

/// An export to one file, whose flags have been checked.
struct FileExport<'a> {
    args: &'a ExportArgs,
    world: &'a World,
    view: &'a ViewOptions,
    crop: Crop,
    environment: Environment,
}

impl<'a> FileExport<'a> {
    fn file(&self) -> AtomicFile<'a> {
        AtomicFile::unchecked(&self.args.output)
    }

    /// What goes into a model or a drawing. Unless `--detail` is given, a large area gets
    /// `large_area_detail`.
    fn scene(&self, large_area_detail: ExportDetail) -> ExportScene<'a> {
        let default_detail = ExportDetail::default_for(self.crop, large_area_detail);
        let detail = self.args.detail.unwrap_or(default_detail);
        let figure = self.view.figure();
        ExportScene::new(
            self.world,
            figure,
            self.crop,
            detail,
            self.environment.light_for_export(),
        )
    }

    /// Meshes the crop, bakes its textures with `renderer`, and writes it as binary glTF.
    fn write_model(&self, renderer: &mut Renderer, reporter: &mut ProgressReporter) -> Result<()> {
        let scene = self.scene(ExportDetail::Medium);
        let camera = viewpoint::spectator_camera(self.world, self.view)?;
        let collision = if self.args.collision {
            CollisionMeshes::Include
        } else {
            CollisionMeshes::Omit
        };
        let model = reporter.run_job(MESHING_SHARE, "meshing", |progress| {
            GltfModel::build(&scene, camera, collision, progress)
        })?;
        let bake_texture = |material: &_, fraction_baked: f32| {
            let fraction = MESHING_SHARE + (1.0 - MESHING_SHARE) * fraction_baked;
            reporter.update(fraction, "baking textures");
            renderer.bake_swatch(material, &self.environment)
        };
        let model = model.with_baked_textures(bake_texture)?;
        self.file().write_with(|writer| model.write(writer))
    }

    /// Writes the crop as an isometric drawing in SVG.
    fn write_drawing(&self, reporter: &mut ProgressReporter) -> Result<()> {
        let scene = self.scene(ExportDetail::Low);
        let azimuth = self.view.azimuth.unwrap_or_default();
        let svg = reporter.run_job(1.0, "drawing", |progress| {
            drawing::draw_svg(&scene, azimuth, progress)
        })?;
        self.file().write_text(&svg)
    }

    /// Writes the drawing as a web page.
    fn write_page(&self, reporter: &mut ProgressReporter) -> Result<()> {
        let scene = self.scene(ExportDetail::Low);
        let other_light = self.other_half_of_day().light_for_export();
        let azimuth = self.view.azimuth.unwrap_or_default();
        let html = reporter.run_job(1.0, "drawing", |progress| {
            page::draw_page(self.world, scene, other_light, azimuth, progress)
        })?;
        self.file().write_text(&html)
    }

    /// A moonlit evening if it is day, and an afternoon if it is night. The sun is placed and not
    /// worked out, since near a pole a date may have only one of the two.
    fn other_half_of_day(&self) -> Environment {
        const AFTERNOON_HOUR: f32 = 15.0;
        const EVENING_HOUR: f32 = 21.0;
        let is_southern = self.world.city().recipe().parameters.latitude_deg < 0.0;
        let high_in_west = Sun {
            altitude_deg: 42.0,
            azimuth_deg: if is_southern { 305.0 } else { 235.0 },
        };
        let mut environment = self.environment;
        if environment.light_for_export().is_night() {
            environment.hour = AFTERNOON_HOUR;
            environment.sun = high_in_west;
        } else {
            environment.hour = EVENING_HOUR;
            environment.to_moon = high_in_west.direction(environment.compass);
            // Opposite the moon, which is therefore full.
            environment.sun = Sun {
                altitude_deg: -high_in_west.altitude_deg,
                azimuth_deg: high_in_west.azimuth_deg - 180.0,
            };
        }
        environment
    }

    /// Writes the crop's features as GeoJSON, and refuses a crop that has none.
    fn write_geojson(&self) -> Result<()> {
        let features = geojson::collect_features(self.world.city(), self.crop)?;
        if features.is_empty() {
            return Err(InputError("nothing of the city comes within that radius".into()).into());
        }
        self.file()
            .write_with(|writer| Ok(serde_json::to_writer(writer, &features)?))
    }
}
