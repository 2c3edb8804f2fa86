//! The commands that print figures: `info`, `config`, `check` and `sun`.

use crate::app::platform::Graphics;
use crate::app::platform::output;
use crate::app::platform::output::{AtomicFile, lines, report, rounded};
use crate::base::job::Job;
use crate::checks::{self, Check, Status};
use crate::city::{City, Place, PlaceKind};
use crate::recipe::{InputError, Recipe};
use crate::render::{Quality, Renderer};
use crate::sim::environment::clock::Clock;
use crate::sim::environment::sun::Sun;
use crate::world::World;
use anyhow::{Result, ensure};
use chrono::NaiveDateTime;
use serde_json::{Value, json};
use std::path::Path;

fn position(city: &City, place: &Place) -> [f64; 2] {
    city.compass()
        .east_north(place.position.truncate())
        .to_array()
        .map(|metres| rounded(metres, 1))
}

/// What `info --json` prints.
pub fn figures(world: &World) -> Value {
    let city = world.city();
    let place = |place: &Place| {
        let [east_m, north_m] = position(city, place);
        json!({ "name": place.name, "kind": place.kind, "east_m": east_m, "north_m": north_m, "note": place.note })
    };
    json!({
        "seed": city.recipe().seed(),
        "city_hash": city.digest().to_string(),
        "buildings": city.building_count(),
        "tallest_m": rounded(city.buildings.iter().map(|building| building.height_m).fold(0.0, f32::max), 1),
        "junctions": city.streets.junctions.iter().filter(|junction| junction.is_signalled()).count(),
        "lane_km": rounded(city.network.lanes.iter().map(|lane| lane.length_m / 1000.0).sum(), 1),
        "land_km2": rounded(city.terrain.island().coast.area() / 1e6, 3),
        "vehicles": world.vehicle_count(),
        "people": world.people_count(),
        "places": city.places.iter().map(place).collect::<Value>(),
    })
}

pub fn info(world: &World, json: bool) -> Result<()> {
    let city = world.city();
    let result = figures(world);
    let row = |place: &Place| {
        let [east, north] = position(city, place);
        let kind = format!("{:?}", place.kind).to_lowercase();
        let note = place.note.as_deref().unwrap_or_default();
        let line = format!(
            "  {kind:<10} {:<28} {east:>6.0} m east {north:>6.0} m north  {note}",
            place.name
        );
        format!("{}\n", line.trim_end())
    };
    let (streets, others): (Vec<&Place>, Vec<&Place>) = city
        .places
        .iter()
        .partition(|place| place.kind == PlaceKind::Street);
    let rest = format!("  and {} streets, which --json lists", streets.len());
    report(json, &result, || {
        lines(&result) + "places\n" + &others.into_iter().map(row).collect::<String>() + &rest
    })
}

pub fn config(recipe: &Recipe, json: bool) -> Result<()> {
    report(json, &recipe.to_toml().parse::<toml::Table>()?, || {
        recipe.to_toml()
    })
}

fn picture_checks(recipe: &Recipe) -> Vec<Check> {
    let measure = || -> Result<Vec<Check>> {
        let graphics = Graphics::off_screen()?;
        let checks = checks::of_the_pictures(
            recipe,
            Ok(&mut Renderer::new(&graphics.context, Quality::Low)?),
        );
        Ok(checks)
    };
    measure().unwrap_or_else(|error| checks::of_the_pictures(recipe, Err(error.to_string())))
}

pub fn check(city: &City, plots: Option<&Path>, json: bool) -> Result<()> {
    let _lock = plots.map(output::claim_folder).transpose()?;
    let recipe = city.recipe();
    let mut checks = Vec::new();
    Job::new(|progress| checks::of_the_models(city, progress, |check| checks.push(check))).finish();
    checks.extend(picture_checks(recipe));
    for check in &checks {
        if let Some((folder, plot)) = plots.zip(check.plot.as_ref()) {
            let svg = plot.svg(
                &format!("{}: {}", check.name, check.summary()),
                &output::provenance(recipe),
            )?;
            let path = folder.join(check.name.replace(' ', "-") + ".svg");
            AtomicFile::new(&path, "svg")?.finish_text(&svg)?;
        }
    }
    let row = |check: &Check| {
        let status = format!("{:?}", check.status).to_lowercase();
        format!(
            "{status:<8} {:<20} {}\n{:9}{}\n",
            check.name,
            check.summary(),
            "",
            check.note
        )
    };
    report(
        json,
        &json!({ "seed": recipe.seed(), "checks": checks }),
        || checks.iter().map(row).collect(),
    )?;
    let failed = checks
        .iter()
        .filter(|check| check.status == Status::Fail)
        .count();
    ensure!(failed == 0, "{failed} of {} checks failed", checks.len());
    Ok(())
}

pub fn sun(
    recipe: &Recipe,
    latitude: Option<f32>,
    longitude: Option<f32>,
    utc: Option<NaiveDateTime>,
    json: bool,
) -> Result<()> {
    let latitude = latitude.unwrap_or(recipe.parameters.latitude_deg);
    let longitude = longitude.unwrap_or(recipe.parameters.longitude_deg);
    let utc = utc.unwrap_or_else(|| Clock::new(recipe.start).utc(longitude));
    let sun = Sun::at(latitude.into(), longitude.into(), utc)
        .map_err(|error| InputError(error.to_string()))?;
    let result = json!({
        "utc": format!("{:?}", utc.and_utc()),
        "altitude_deg": sun.altitude_deg,
        "azimuth_deg": sun.azimuth_deg,
    });
    report(json, &result, || lines(&result))
}
