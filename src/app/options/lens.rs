//! The flags for a shallow focus and a cutaway.

use super::values::NumberRange;
use crate::camera::{Camera, Lens};
use crate::city::City;
use crate::recipe::InputError;
use crate::render::LensEffects;
use crate::ui::PhotoSettings;
use glam::Vec2;

const BLUR: NumberRange = NumberRange::new("the blur", 0.0, 1.0);
const FOCUS_M: NumberRange = NumberRange::new(
    "the distance",
    *PhotoSettings::FOCUS_RANGE_M.start(),
    *PhotoSettings::FOCUS_RANGE_M.end(),
);
const DEFAULT_BLUR: f32 = 0.5;

#[derive(clap::Args, Clone, Copy, Debug, Default, PartialEq)]
#[command(next_help_heading = "Lens")]
pub struct LensOptions {
    /// Keep this distance sharp, and blur what is nearer or further
    #[arg(id = "focus_m", long = "focus-distance", value_name = "METRES", group = "shallow", allow_hyphen_values = true, value_parser = FOCUS_M.parser())]
    focus_m: Option<f32>,
    /// In the iso view, keep the middle sharp and blur the rest, like a photo of a model
    #[arg(long, group = "shallow")]
    tilt_shift: bool,
    /// How strong the blur of --focus-distance or --tilt-shift is [default: 0.5]
    #[arg(long, value_name = "0..1", requires = "shallow", allow_hyphen_values = true, value_parser = BLUR.parser())]
    blur: Option<f32>,
    /// In the iso view, cut away what hides the street in the middle
    #[arg(long)]
    cutaway: bool,
}

impl LensOptions {
    /// The flags as one text, or `None` if none is given.
    pub fn describe(&self) -> Option<String> {
        (*self != Self::default()).then(|| format!("{self:?}"))
    }

    /// The effects for a camera. Fails on a flag that is for the other kind of camera.
    pub fn effects(&self, city: &City, camera: &Camera) -> Result<LensEffects, InputError> {
        let is_iso = matches!(camera.lens, Lens::Orthographic { .. });
        if is_iso && self.focus_m.is_some() {
            return Err(InputError(
                "the iso view has no distance for --focus-distance; use --tilt-shift".into(),
            ));
        }
        if !is_iso && (self.tilt_shift || self.cutaway) {
            return Err(InputError(
                "--tilt-shift and --cutaway need --mode iso".into(),
            ));
        }
        let is_shallow = self.tilt_shift || self.focus_m.is_some();
        Ok(LensEffects {
            blur: self.blur.unwrap_or(DEFAULT_BLUR) * f32::from(is_shallow),
            focus_m: self.focus_m.unwrap_or_default(),
            cutaway: self
                .cutaway
                .then(|| camera.ground_under(city, Vec2::ZERO, 1.0)),
        })
    }
}
