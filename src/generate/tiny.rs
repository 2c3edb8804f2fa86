//! Plain grids for tests, with the same junctions, lanes and sidewalks as a city has.

use super::{junctions, lanes, walks};
use crate::city::{City, JunctionId, RoadClass, Streets};
use crate::fixtures::recipe;
use glam::Vec2;

/// Returns a city whose roads run along the given lines, with no berths and no doors. Junctions are
/// numbered row by row.
pub fn grid_city(class: RoadClass, xs: &[f32], ys: &[f32]) -> City {
    let mut streets = Streets::default();
    for &y in ys {
        for &x in xs {
            streets.add_junction(Vec2::new(x, y), None);
        }
    }
    let columns = xs.len();
    for from in 0..streets.junctions.len() {
        let mut add_road_to =
            |to: usize| streets.add_road(class, [from, to].map(JunctionId::new), 0);
        if from % columns + 1 < columns {
            add_road_to(from + 1);
        }
        if from / columns + 1 < ys.len() {
            add_road_to(from + columns);
        }
    }
    junctions::shape_junctions(&mut streets);
    let city = City::generate(&recipe(&[("scale", "0.05")]));
    let even_demand = |_| 1.0;
    City {
        network: lanes::build_network(&streets, &city.recipe.parameters, even_demand),
        walks: walks::build_sidewalks(&streets, even_demand).walks,
        streets,
        ..city
    }
}
