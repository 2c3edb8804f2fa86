//! Hand-made maps for tests, with the same junctions, lanes and sidewalks as a city has.

use super::{junctions, lanes, walks};
use crate::city::{City, Junction, JunctionId, Overhead, Road, RoadClass, Streets};
use crate::fixtures::recipe;
use glam::Vec2;

/// Two-way roads along the given lines, with no berths and no doors. Junctions are numbered row by row.
pub fn grid(class: RoadClass, xs: &[f32], ys: &[f32]) -> City {
    let mut streets = Streets::default();
    let junction = |position| Junction { position, cell: None, arms: Vec::new(), corners: Vec::new() };
    streets.junctions = ys.iter().flat_map(|&y| xs.iter().map(move |&x| Vec2::new(x, y))).map(junction).collect();
    for from in 0..streets.junctions.len() {
        let onward = [(from + 1, (from + 1) % xs.len() > 0), (from + xs.len(), from / xs.len() + 1 < ys.len())];
        for (to, _) in onward.into_iter().filter(|&(_, is_there)| is_there) {
            let start = streets.junctions[from].position;
            let (direction, length_m) = (streets.junctions[to].position - start).normalize_and_length();
            let (ends, overhead) = ([from, to].map(JunctionId::new), Overhead::Sky);
            streets.roads.push(Road { class, ends, start, direction, length_m, mouths_m: [0.0; 2], name: 0, overhead });
        }
    }
    junctions::shape(&mut streets);
    let city = City::generate(&recipe(&[("scale", "0.05")]));
    let network = lanes::network(&streets, &city.recipe.parameters, |_| 1.0);
    City { network, walks: walks::sidewalks(&streets, |_| 1.0).0, streets, ..city }
}
