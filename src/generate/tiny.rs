//! Small maps for tests, with the same junctions, lanes and sidewalks as a city has.

use crate::city::{City, Control, Junction, JunctionId, Road, RoadClass, STREET_LEVEL_M, Streets};
use crate::derive::shape_streets;
use crate::fixtures::recipe;
use crate::generate::{Job, derive_city};
use crate::recipe::Recipe;
use glam::Vec2;

/// Returns a city whose roads run along the given lines, turned anticlockwise about the origin.
/// Junctions are numbered row by row.
pub fn grid_city(class: RoadClass, xs: &[f32], ys: &[f32], turn_deg: f32) -> City {
    let turn = Vec2::from_angle(turn_deg.to_radians());
    let mut streets = Streets::default();
    for &y in ys {
        for &x in xs {
            add_junction(&mut streets, turn.rotate(Vec2::new(x, y)));
        }
    }
    let columns = xs.len();
    for from in 0..streets.junctions.slot_count() {
        let mut add_road_to =
            |to: usize| add_road(&mut streets, class, [from, to].map(JunctionId::new));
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
    let hub = add_junction(&mut streets, Vec2::ZERO);
    let mut rim = Vec::new();
    for (index, &angle_deg) in spoke_angles_deg.iter().enumerate() {
        let next_deg = spoke_angles_deg[(index + 1) % spoke_angles_deg.len()];
        let gap_deg = (next_deg - angle_deg).rem_euclid(360.0);
        let steps = (gap_deg / MAX_RIM_STEP_DEG).ceil();
        for step in 0..steps as u32 {
            let on_rim_deg = angle_deg + gap_deg * step as f32 / steps;
            let position = Vec2::from_angle(on_rim_deg.to_radians()) * SPOKE_M;
            let junction = add_junction(&mut streets, position);
            if step == 0 {
                add_road(&mut streets, RoadClass::Street, [hub, junction]);
            }
            rim.push(junction);
        }
    }
    for (index, &from) in rim.iter().enumerate() {
        add_road(
            &mut streets,
            RoadClass::Street,
            [from, rim[(index + 1) % rim.len()]],
        );
    }
    city_of_streets(streets)
}

/// Derives junctions, lanes and sidewalks from bare streets. The city has no berths and no doors.
fn add_junction(streets: &mut Streets, position: Vec2) -> JunctionId {
    streets.add_junction(Junction::new(position, STREET_LEVEL_M))
}

fn add_road(streets: &mut Streets, class: RoadClass, ends: [JunctionId; 2]) {
    let course = ends.map(|end| streets.junctions[end].position);
    streets.add_road(Road::new(class, ends, &course, 0, &Recipe::default()));
}

/// Derives a city from bare streets, with signals wherever three or more meet. It has no berths and
/// no doors.
fn city_of_streets(mut streets: Streets) -> City {
    streets.names.push("Test Street".into());
    for junction in streets
        .junctions
        .iter_mut()
        .filter(|junction| junction.arms.len() > 2)
    {
        junction.control = Control::Signals;
    }
    shape_streets(&mut streets);
    let blank = City::generate(&recipe(&[("plan.pattern", "blank"), ("land.trees", "0")]));
    let mut city = City {
        streets,
        ..City::unbuilt(
            blank.recipe,
            (*blank.terrain).clone(),
            blank.centres,
            blank.districts,
        )
    };
    city.index_streets();
    Job::new(|progress| derive_city(&mut city, progress)).run_to_end();
    remove_berths(&mut city);
    city
}

/// Leaves vehicles nowhere to stop, so that they drive about for ever.
pub fn remove_berths(city: &mut City) {
    city.network.berths = Default::default();
    for lane in city.network.lanes.iter_mut() {
        lane.berth = None;
        lane.bus_stop_m = None;
    }
}
