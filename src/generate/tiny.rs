//! Small maps for tests, with the same junctions, lanes and sidewalks as a city has.

use super::{junctions, lanes, walks};
use crate::city::{City, JunctionId, RoadClass, Streets};
use crate::fixtures::recipe;
use glam::Vec2;

/// Returns a city whose roads run along the given lines, turned anticlockwise about the origin.
/// Junctions are numbered row by row.
pub fn grid_city(class: RoadClass, xs: &[f32], ys: &[f32], turn_deg: f32) -> City {
    let turn = Vec2::from_angle(turn_deg.to_radians());
    let mut streets = Streets::default();
    for &y in ys {
        for &x in xs {
            streets.add_junction(turn.rotate(Vec2::new(x, y)), None);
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
    city_of_streets(streets)
}

/// Returns a city of streets like a wheel. Junction 0 is the hub, from which a spoke runs at each
/// of the angles, which must rise; a rim joins the spokes' ends.
pub fn wheel_city(spoke_angles_deg: &[f32]) -> City {
    const SPOKE_M: f32 = 260.0;
    const MAX_RIM_STEP_DEG: f32 = 45.0;
    let mut streets = Streets::default();
    let hub = streets.add_junction(Vec2::ZERO, None);
    let mut rim = Vec::new();
    for (index, &angle_deg) in spoke_angles_deg.iter().enumerate() {
        let next_deg = spoke_angles_deg[(index + 1) % spoke_angles_deg.len()];
        let gap_deg = (next_deg - angle_deg).rem_euclid(360.0);
        let steps = (gap_deg / MAX_RIM_STEP_DEG).ceil();
        for step in 0..steps as u32 {
            let on_rim_deg = angle_deg + gap_deg * step as f32 / steps;
            let position = Vec2::from_angle(on_rim_deg.to_radians()) * SPOKE_M;
            let junction = streets.add_junction(position, None);
            if step == 0 {
                streets.add_road(RoadClass::Street, [hub, junction], 0);
            }
            rim.push(junction);
        }
    }
    for (index, &from) in rim.iter().enumerate() {
        streets.add_road(RoadClass::Street, [from, rim[(index + 1) % rim.len()]], 0);
    }
    city_of_streets(streets)
}

/// Derives junctions, lanes and sidewalks from bare streets. The city has no berths and no doors.
fn city_of_streets(mut streets: Streets) -> City {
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
