//! The flags that choose a view, and what a link or a save adds to them.

use super::compass_pose::{CompassPoint, CompassPose};
use super::link::Link;
use super::values;
use crate::app::platform::reading::{FigureFile, read_figure};
use crate::camera::{Mode, PixelZoom, Rig};
use crate::chart::Layer;
use crate::mesh::figure::Figure;
use crate::recipe::InputError;
use crate::render::Quality;
use crate::ui::QualityChoice;
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueEnum};
use glam::UVec2;
use std::path::Path;
use std::sync::Arc;

pub const DEFAULT_FOV_DEG: f32 = 55.0;
const DEFAULT_SIZE: UVec2 = UVec2::new(1280, 720);

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "View")]
pub struct ViewOptions {
    /// By default, walk at a place on the ground and orbit at one in the air
    #[arg(long, global = true, ignore_case = true)]
    pub mode: Option<Mode>,
    /// A place that `isolario info` lists, or a building's name or address [default: avenue, or
    /// street in iso]
    #[arg(long, global = true, value_name = "PLACE", conflicts_with = "pose")]
    pub at: Option<String>,
    /// Go into the building at the place, to this floor; 0 is the ground floor
    #[arg(long, global = true, value_name = "FLOOR", num_args = 0..=1, default_missing_value = "0", requires = "at", conflicts_with = "pose")]
    pub inside: Option<u16>,
    /// Start as a passenger, in the one that is nearest to the place
    #[arg(long, global = true, ignore_case = true, value_name = "VEHICLE", conflicts_with_all = ["pose", "inside", "mode", "camera"])]
    pub aboard: Option<LineVehicle>,
    /// The camera's own position in metres, and its direction in degrees
    #[arg(long, global = true, value_name = "EAST,NORTH,UP,HEADING,PITCH", allow_hyphen_values = true, value_parser = CompassPose::parse)]
    pub pose: Option<CompassPose>,
    /// At the player's eye or behind them [default: first on foot, else third]
    #[arg(long, global = true, ignore_case = true)]
    pub camera: Option<CameraPerson>,
    /// The point that a link's camera orbits, or its player's eye.
    #[arg(skip)]
    pub focus: Option<CompassPoint>,
    /// Whether the span, and the place, come from their flags and not from a link or a save.
    #[arg(skip)]
    pub has_span_flag: bool,
    #[arg(skip)]
    pub has_at_flag: bool,
    /// The heading of a link's player, if they do not look straight ahead.
    #[arg(skip)]
    pub facing_deg: Option<f32>,
    /// The data overlay of a link.
    #[arg(skip)]
    pub overlay: Option<Layer>,
    /// Whether `camera` is only how a save was left, which need not hold for all of its ride.
    #[arg(skip)]
    pub is_camera_from_save: bool,
    /// Whether a flag names another mode than the link's.
    #[arg(skip)]
    pub overrides_link_mode: bool,
    /// Whether a player who is already in the world stays as they are, because no flag names a
    /// place or a mode.
    #[arg(skip)]
    pub keeps_existing_player: bool,
    /// Vertical field of view [default: 55]
    #[arg(long, global = true, value_name = "DEG", allow_hyphen_values = true, value_parser = values::FOV_DEG.parser())]
    pub fov: Option<f32>,
    /// Quarter turns of the iso view [default: 0]
    #[arg(long, global = true, value_name = "0..3", value_parser = clap::value_parser!(u8).range(0..=3))]
    pub azimuth: Option<u8>,
    /// Width of the iso view, or of a chart
    #[arg(long, global = true, value_name = "METRES", allow_hyphen_values = true, value_parser = values::SPAN_M.parser())]
    pub span: Option<f32>,
    /// How the iso view is drawn; pixel needs no --mode [default: realistic]
    #[arg(long, global = true, ignore_case = true)]
    pub style: Option<PictureStyle>,
    /// The side of one pixel of --style pixel, in pixels [default: 2]
    #[arg(long, global = true, value_name = "1..3", allow_hyphen_values = true, value_parser = PixelZoom::parse)]
    pub zoom: Option<PixelZoom>,
    /// Picture or window size in pixels [default: 1280x720, or 2400x3000 for a chart]
    #[arg(long, global = true, value_name = "WxH", value_parser = values::parse_size)]
    pub size: Option<UVec2>,
    /// Auto is High for a still; in a window it starts at High on a GPU and Low on a software
    /// renderer, and then adapts to hold the frame rate [default: auto, or in a window the last one
    /// chosen]
    #[arg(long, global = true, ignore_case = true)]
    pub quality: Option<QualityChoice>,
    /// Draw the crowd as this skinned, animated glTF figure
    #[arg(long, global = true, value_name = "FILE.glb", value_parser = PathBufValueParser::new().try_map(read_figure))]
    pub person: Option<FigureFile>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum CameraPerson {
    First,
    Third,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum PictureStyle {
    Realistic,
    Pixel,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum LineVehicle {
    Bus,
    Train,
    Ferry,
}

impl CameraPerson {
    /// Whether a rig looks from the player's eye or from behind them.
    pub fn of_rig(rig: &Rig) -> Self {
        if rig.is_first_person_view() {
            Self::First
        } else {
            Self::Third
        }
    }

    /// Makes a rig look from the player's eye or from behind them, in its present mode.
    pub fn apply_to(self, rig: &mut Rig) {
        rig.set_first_person_view(self == Self::First);
    }
}

impl ViewOptions {
    /// The size of the picture or the window, in pixels.
    pub fn size(&self) -> UVec2 {
        self.size.unwrap_or(DEFAULT_SIZE)
    }

    pub fn fov_rad(&self) -> f32 {
        self.fov.unwrap_or(DEFAULT_FOV_DEG).to_radians()
    }

    pub fn has_place_or_pose(&self) -> bool {
        self.at.is_some() || self.pose.is_some() || self.aboard.is_some()
    }

    /// The zoom of the pixel picture, if that is asked for.
    pub fn pixel_zoom(&self) -> Option<PixelZoom> {
        (self.style == Some(PictureStyle::Pixel)).then(|| self.zoom.unwrap_or_default())
    }

    /// Chooses the iso view for `--style pixel`, and fails on a flag that does not go with that.
    pub fn apply_style_flag(&mut self) -> Result<(), InputError> {
        if self.style != Some(PictureStyle::Pixel) {
            return Ok(());
        }
        let is_elsewhere = self.inside.is_some() || self.aboard.is_some();
        if *self.mode.get_or_insert(Mode::Iso) != Mode::Iso || is_elsewhere {
            return Err(InputError(
                "--style pixel draws only the iso view; leave out --mode, --inside and --aboard"
                    .into(),
            ));
        }
        if self.span.is_some() {
            return Err(InputError(
                "the pixel picture has one scale, so --span does not apply; use --zoom and --size"
                    .into(),
            ));
        }
        Ok(())
    }

    /// Takes from a link whatever the flags leave open.
    pub fn fill_from_link(&mut self, link: &Link) {
        if !self.has_place_or_pose() {
            self.at = link.at.clone();
            self.pose = link.pose;
            self.focus = link.focus;
            self.facing_deg = link.facing_deg;
            let names_other_mode = self.mode.is_some() && self.mode != link.mode;
            self.overrides_link_mode = names_other_mode && link.focus.is_some();
        }
        self.overlay = link.overlay;
        self.mode = self.mode.or(link.mode);
        self.camera = self.camera.or(link.camera);
        self.fov = self.fov.or(link.fov_deg);
        self.azimuth = self.azimuth.or(link.azimuth);
        self.span = self.span.or(link.span_m);
        // The pixel picture has no span.
        self.style = self.style.or(link.style.filter(|_| !self.has_span_flag));
        self.zoom = self.zoom.or(link.zoom);
        if self.style == Some(PictureStyle::Pixel) {
            self.mode.get_or_insert(Mode::Iso);
        }
    }

    /// Takes from the link in a save whatever the flags leave open. The save's view counts for
    /// nothing if the flags name another place.
    pub fn fill_from_save(&mut self, link: &Link) {
        if !self.has_place_or_pose() {
            self.is_camera_from_save = self.camera.is_none();
            self.fill_from_link(link);
        }
    }

    /// The figure that the crowd is drawn as: that of `--person`, or else the built-in one.
    pub fn figure(&self) -> Arc<Figure> {
        match &self.person {
            Some(file) => file.figure.clone(),
            None => Figure::built_in().into(),
        }
    }

    pub fn figure_path(&self) -> Option<&Path> {
        self.person.as_ref().map(|file| file.path.as_path())
    }

    /// The quality that the user has chosen. None leaves the choice to the program.
    pub fn fixed_quality(&self) -> Option<Quality> {
        self.quality.and_then(QualityChoice::fixed_quality)
    }

    /// The quality of a still picture, which is High by default since it has no frame rate to hold.
    pub fn still_quality(&self) -> Quality {
        self.fixed_quality().unwrap_or(Quality::High)
    }
}
