//! The flags that choose a city and a view of it, which every command shares.

pub mod link;
pub mod mount;
pub mod source;
pub mod values;
pub mod viewpoint;

use super::platform::reading::{FigureFile, read_figure, read_recipe};
use crate::camera::Mode;
use crate::chart::Layer;
use crate::mesh::figure::Figure;
use crate::recipe::{InputError, Recipe, excerpt};
use crate::render::Quality;
use crate::ui::QualityChoice;
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueEnum};
use glam::UVec2;
use link::Link;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use values::{fov, pose, size, span};

pub const USUAL_FOV_DEG: f32 = 55.0;

#[derive(Args)]
#[command(next_help_heading = "City and moment")]
pub struct CityOptions {
    /// Any text of up to 1,000 characters
    #[arg(long, global = true, value_name = "TEXT", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Land area as a multiple of the default, from 0.05 to 25
    #[arg(long, global = true, value_name = "F", allow_hyphen_values = true)]
    scale: Option<String>,
    /// A recipe file, as `isolario config` writes
    #[arg(long, global = true, value_name = "FILE.toml")]
    pub config: Option<PathBuf>,
    /// Reopen what "Copy link" gave; other flags win over it
    #[arg(long, global = true, value_name = "TEXT", value_parser = Link::parse)]
    pub link: Option<Link>,
    /// Open a save or a ride, in place of making a city
    #[arg(long, global = true, value_name = "FILE")]
    pub load: Option<PathBuf>,
    /// Follow a script of interventions, one to a line, such as "30 close bridge"
    #[arg(long, global = true, value_name = "FILE")]
    pub commands: Option<PathBuf>,
    /// Set one key of the recipe; repeatable, and wins over the file
    #[arg(long, global = true, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Hold this many vehicles in traffic, instead of following the hour
    #[arg(long, global = true, value_name = "N", allow_hyphen_values = true)]
    cars: Option<String>,
    /// Hold this many people outdoors, instead of following the hour
    #[arg(long, global = true, value_name = "N", allow_hyphen_values = true)]
    people: Option<String>,
    /// The starting day
    #[arg(long, global = true, value_name = "YYYY-MM-DD")]
    date: Option<String>,
    /// The starting time, in mean solar time at the site
    #[arg(long, global = true, value_name = "HH:MM")]
    time: Option<String>,
    /// The starting weather
    #[arg(long, global = true, value_name = "clear|overcast|fog|rain|snow")]
    weather: Option<String>,
    /// Worker threads; results do not depend on it
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "View")]
pub struct ViewOptions {
    /// By default, walk at a place on the ground and orbit at one in the air
    #[arg(long, global = true, ignore_case = true)]
    pub mode: Option<Mode>,
    /// A place that `isolario info` lists, or a building's name or address [default: avenue, or street in iso]
    #[arg(long, global = true, value_name = "PLACE", conflicts_with = "pose")]
    pub at: Option<String>,
    /// The camera's own position in metres, and its direction in degrees
    #[arg(long, global = true, value_name = "EAST,NORTH,UP,HEADING,PITCH", allow_hyphen_values = true, value_parser = pose::<5>)]
    pub pose: Option<[f32; 5]>,
    /// At the player's eye or behind them [default: first on foot, else third]
    #[arg(long, global = true, ignore_case = true)]
    pub camera: Option<CameraPerson>,
    /// What a link's camera circles, or its player's eye: east, north and up.
    #[arg(skip)]
    pub focus: Option<[f32; 3]>,
    /// The heading of a link's player, in degrees, where they do not look straight ahead.
    #[arg(skip)]
    pub facing: Option<f32>,
    /// What a link's city is tinted by.
    #[arg(skip)]
    pub overlay: Option<Layer>,
    /// Whether `camera` is only how a save was left, which need not hold for the whole of its ride.
    #[arg(skip)]
    pub is_camera_saved: bool,
    /// Whether a flag names another mode than the link's.
    #[arg(skip)]
    pub overrides_mode: bool,
    /// Whether no flag names a place or a mode, so that a player who is already in the world stays as they are.
    #[arg(skip)]
    pub is_left_open: bool,
    /// Vertical field of view [default: 55]
    #[arg(long, global = true, value_name = "DEG", allow_hyphen_values = true, value_parser = fov)]
    pub fov: Option<f32>,
    /// Quarter turns of the iso view [default: 0]
    #[arg(long, global = true, value_name = "0..3", value_parser = clap::value_parser!(u8).range(0..=3))]
    pub azimuth: Option<u8>,
    /// Width of the iso view, or of a chart
    #[arg(long, global = true, value_name = "METRES", allow_hyphen_values = true, value_parser = span)]
    pub span: Option<f32>,
    /// Picture or window size in pixels [default: 1280x720, or 2400x3000 for a chart]
    #[arg(long, global = true, value_name = "WxH", value_parser = size)]
    pub size: Option<UVec2>,
    /// Auto is High for a still; in a window it starts at High on a GPU and Low on a software
    /// renderer, and then adapts to hold the frame rate [default: auto, or in a window the last one chosen]
    #[arg(long, global = true, ignore_case = true)]
    pub quality: Option<QualityChoice>,
    /// Draw the crowd as this skinned, animated glTF figure
    #[arg(long, global = true, value_name = "FILE.glb", value_parser = PathBufValueParser::new().try_map(read_figure))]
    person: Option<FigureFile>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum CameraPerson {
    First,
    Third,
}

impl ViewOptions {
    pub fn size(&self) -> UVec2 {
        self.size.unwrap_or(UVec2::new(1280, 720))
    }

    /// In radians.
    pub fn fov(&self) -> f32 {
        self.fov.unwrap_or(USUAL_FOV_DEG).to_radians()
    }

    pub fn names_a_place(&self) -> bool {
        self.at.is_some() || self.pose.is_some()
    }

    /// Takes from a link whatever the flags leave open.
    pub fn follow(&mut self, link: &Link) {
        if !self.names_a_place() {
            self.at = link.at.clone();
            self.pose = link.pose;
            self.focus = link.focus;
            self.facing = link.facing;
            self.overrides_mode =
                self.mode.is_some() && link.focus.is_some() && self.mode != link.mode;
        }
        self.overlay = link.overlay;
        self.mode = self.mode.or(link.mode);
        self.camera = self.camera.or(link.camera);
        self.fov = self.fov.or(link.fov);
        self.azimuth = self.azimuth.or(link.azimuth);
        self.span = self.span.or(link.span);
    }

    /// A save's view counts for nothing if the flags name another place.
    pub fn resume(&mut self, link: &Link) {
        if !self.names_a_place() {
            self.is_camera_saved = self.camera.is_none();
            self.follow(link);
        }
    }

    pub fn figure(&self) -> Arc<Figure> {
        self.person
            .as_ref()
            .map_or_else(|| Figure::built_in().into(), |file| file.figure.clone())
    }

    pub fn figure_path(&self) -> Option<&Path> {
        self.person.as_ref().map(|file| file.path.as_path())
    }

    /// None leaves the choice to the program.
    pub fn quality(&self) -> Option<Quality> {
        self.quality.and_then(QualityChoice::fixed)
    }

    /// A still has no frame rate to hold.
    pub fn still_quality(&self) -> Quality {
        self.quality().unwrap_or(Quality::High)
    }
}

impl CityOptions {
    /// The defaults, then the file, then the link, then `--set`, then the named flags.
    pub fn recipe(&self) -> Result<Recipe, InputError> {
        // clap keeps only the later side's values of a flag that stands on both sides of a command.
        let is_set = |word: &str| word == "--set" || word.starts_with("--set=");
        let typed = std::env::args_os()
            .filter(|word| word.to_str().is_some_and(is_set))
            .count();
        if typed > self.set.len() + usize::from(self.seed.as_deref().is_some_and(is_set)) {
            return Err(InputError(
                "--set stands both before and after the command; put them all on one side".into(),
            ));
        }
        let mut recipe = self
            .config
            .as_deref()
            .map_or(Ok(Recipe::default()), read_recipe)?;
        self.link
            .iter()
            .flat_map(|link| &link.recipe)
            .try_for_each(|(key, value)| recipe.set(key, value))?;
        self.set_keys(recipe)
    }

    /// A save's recipe, of which flags may change only the moment.
    pub fn over(&self, saved: Recipe) -> Result<Recipe, InputError> {
        let flags = [
            ("--seed", self.seed.is_some()),
            ("--scale", self.scale.is_some()),
            ("--config", self.config.is_some()),
            ("--link", self.link.is_some()),
            ("--set", !self.set.is_empty()),
            ("--cars", self.cars.is_some()),
            ("--people", self.people.is_some()),
        ];
        match flags.into_iter().find(|flag| flag.1) {
            Some((flag, _)) => Err(InputError(format!(
                "{flag} cannot go with --load, since a save holds its own city"
            ))),
            None => self.set_keys(saved),
        }
    }

    fn set_keys(&self, mut recipe: Recipe) -> Result<Recipe, InputError> {
        for setting in &self.set {
            let missing = || {
                InputError(format!(
                    "--set is \"{}\", but must be KEY=VALUE",
                    excerpt(setting)
                ))
            };
            let (key, value) = setting.split_once('=').ok_or_else(missing)?;
            recipe.set(key, value)?;
        }
        let Self {
            seed,
            scale,
            cars,
            people,
            date,
            time,
            weather,
            ..
        } = self;
        for (key, value) in [
            ("seed", seed),
            ("scale", scale),
            ("cars", cars),
            ("people", people),
            ("date", date),
            ("time", time),
            ("weather", weather),
        ] {
            value
                .as_ref()
                .map_or(Ok(()), |value| recipe.set(key, value))?;
        }
        Ok(recipe)
    }
}
