//! Plain grids for tests, with the same junctions, lanes and sidewalks as a city has.

use super::{junctions, lanes, walks};
use crate::city::{City, JunctionId, RoadClass, Streets};
use crate::fixtures::recipe;
use glam::Vec2;

/// Two-way roads along the given lines, with no berths and no doors. Junctions are numbered row by row.
pub fn grid(class: RoadClass, xs: &[f32], ys: &[f32]) -> City {
    let mut streets = Streets::default();
    for position in ys
        .iter()
        .flat_map(|&y| xs.iter().map(move |&x| Vec2::new(x, y)))
    {
        streets.add_junction(position, None);
    }
    for from in 0..streets.junctions.len() {
        let onward = [
            (from + 1, (from + 1) % xs.len() > 0),
            (from + xs.len(), from / xs.len() + 1 < ys.len()),
        ];
        for (to, _) in onward.into_iter().filter(|&(_, is_there)| is_there) {
            streets.add_road(class, [from, to].map(JunctionId::new), 0);
        }
    }
    junctions::shape(&mut streets);
    let city = City::generate(&recipe(&[("scale", "0.05")]));
    let network = lanes::network(&streets, &city.recipe.parameters, |_| 1.0);
    City {
        network,
        walks: walks::sidewalks(&streets, |_| 1.0).0,
        streets,
        ..city
    }
}
