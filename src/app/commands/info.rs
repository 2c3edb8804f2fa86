//! The commands that describe a city: `info` and `config`.

use crate::app::options::compass_pose::CompassPoint;
use crate::app::platform::output::{ResultFormat, field_table, print_result, round_to};
use crate::city::{City, Place, PlaceKind};
use crate::recipe::Recipe;
use crate::world::World;
use anyhow::Result;
use serde_json::{Value, json};

/// Prints the city's figures and places.
pub fn run_info(world: &World, format: ResultFormat) -> Result<()> {
    let result = city_info(world);
    print_result(format, &result, || {
        field_table(&result) + &place_table(world.city())
    })
}

/// Prints the whole recipe.
pub fn run_config(recipe: &Recipe, format: ResultFormat) -> Result<()> {
    print_result(format, &recipe.to_table(), || recipe.to_toml())
}

/// What `info --json` prints.
pub fn city_info(world: &World) -> Value {
    let city = world.city();
    let heights_m = city.buildings.iter().map(|building| building.height_m);
    let tallest_m = heights_m.fold(0.0, f32::max);
    let junctions = city.streets.junctions.iter();
    let junction_count = junctions
        .filter(|junction| junction.has_crossings())
        .count();
    let lanes = city.network.lanes.iter();
    let lane_km = lanes.map(|lane| lane.length_m / 1000.0).sum();
    let land_km2 = city.terrain.island().coast.area() / 1e6;
    let places = city.places.iter().map(|place| place_info(city, place));
    json!({
        "seed": city.recipe().seed(),
        "city_hash": city.digest().to_string(),
        "buildings": city.building_count(),
        "tallest_m": round_to(tallest_m, 1),
        "junctions": junction_count,
        "lane_km": round_to(lane_km, 1),
        "land_km2": round_to(land_km2, 3),
        "vehicles": world.vehicle_count(),
        "people": world.people_count(),
        "places": places.collect::<Value>(),
    })
}

fn place_info(city: &City, place: &Place) -> Value {
    let position = CompassPoint::from_grid(city, place.position);
    json!({
        "name": place.name,
        "kind": place.kind,
        "east_m": round_to(position.east_m, 1),
        "north_m": round_to(position.north_m, 1),
        "note": place.note,
    })
}

/// A line for each place, except that the streets are only counted.
fn place_table(city: &City) -> String {
    let mut table = String::from("places\n");
    let mut street_count = 0;
    for place in city.places.iter() {
        if place.kind == PlaceKind::Street {
            street_count += 1;
        } else {
            table += &place_row(city, place);
        }
    }
    let streets = if street_count == 1 {
        "street"
    } else {
        "streets"
    };
    table + &format!("  and {street_count} {streets}, which --json lists")
}

fn place_row(city: &City, place: &Place) -> String {
    let position = CompassPoint::from_grid(city, place.position);
    let east_m = round_to(position.east_m, 1);
    let north_m = round_to(position.north_m, 1);
    let kind = format!("{:?}", place.kind).to_lowercase();
    let name = &place.name;
    let note = place.note.as_deref().unwrap_or_default();
    let row =
        format!("  {kind:<10} {name:<28} {east_m:>6.0} m east {north_m:>6.0} m north  {note}");
    format!("{}\n", row.trim_end())
}
