//! The `sun` command.

use crate::app::options::values::{NumberRange, parse_utc};
use crate::app::platform::output::{ResultFormat, field_table, print_result};
use crate::recipe::{InputError, Recipe};
use crate::sim::environment::clock::Clock;
use crate::sim::environment::sun::Sun;
use anyhow::Result;
use chrono::NaiveDateTime;
use serde_json::json;

#[derive(clap::Args)]
pub struct SunArgs {
    /// North is positive
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = NumberRange::new("the latitude", -90.0, 90.0).parser())]
    latitude: Option<f32>,
    /// East is positive
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = NumberRange::new("the longitude", -180.0, 180.0).parser())]
    longitude: Option<f32>,
    /// The moment, such as 2026-04-27T12:00:00Z
    #[arg(long, value_name = "RFC3339", value_parser = parse_utc)]
    utc: Option<NaiveDateTime>,
}

impl SunArgs {
    /// Prints the sun's position. The recipe supplies whatever the flags leave out.
    pub fn run(&self, recipe: &Recipe, format: ResultFormat) -> Result<()> {
        let latitude_deg = self.latitude.unwrap_or(recipe.parameters.latitude_deg);
        let longitude_deg = self.longitude.unwrap_or(recipe.parameters.longitude_deg);
        let utc = self
            .utc
            .unwrap_or_else(|| Clock::new(recipe.start).utc(longitude_deg));
        let sun = Sun::at(latitude_deg.into(), longitude_deg.into(), utc)
            .map_err(|error| InputError(error.to_string()))?;
        let result = json!({
            "utc": format!("{:?}", utc.and_utc()),
            "altitude_deg": sun.altitude_deg,
            "azimuth_deg": sun.azimuth_deg,
        });
        print_result(format, &result, || field_table(&result))
    }
}
