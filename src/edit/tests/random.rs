//! Random edits, and the tangles of roads that they make on empty land.

use std::f32::consts::TAU;

use glam::Vec2;

use super::edit;
use crate::base::random::{Rng, Seed};
use crate::city::{City, Control, Mound, RoadClass};
use crate::edit::{Edit, WayKind};
use crate::fixtures::recipe;

const CONTROLS: [Control; 4] = [
    Control::Signals,
    Control::GiveWay,
    Control::Stop,
    Control::Roundabout,
];
const TWO_WAY_CLASSES: [RoadClass; 8] = [
    RoadClass::Lane,
    RoadClass::Lane,
    RoadClass::Street,
    RoadClass::Street,
    RoadClass::Avenue,
    RoadClass::Boulevard,
    RoadClass::Parkway,
    RoadClass::Busway,
];

/// A point where some road is on the ground, within 600 m of the origin if that is soon found.
fn point_on_road(city: &City, rng: &mut Rng) -> Vec2 {
    let roads: Vec<_> = city.streets.roads.iter().collect();
    let points: Vec<Vec2> = (0..8)
        .map(|_| {
            let road = rng.pick(&roads);
            let along_m = rng.fraction() * road.length_m;
            match road.structure_at(along_m) {
                Some(_) => road.start(),
                None => road.point_at(along_m, 0.0),
            }
        })
        .collect();
    points
        .iter()
        .copied()
        .find(|point| point.length() < 600.0)
        .unwrap_or(points[0])
}

/// A straight or a winding line that starts on a road.
fn random_line(city: &City, rng: &mut Rng) -> Vec<Vec2> {
    let mut points = vec![point_on_road(city, rng)];
    let mut heading = rng.between(0.0, TAU);
    for _ in 0..rng.pick(&[1, 1, 2, 3]) {
        points
            .push(points[points.len() - 1] + Vec2::from_angle(heading) * rng.between(70.0, 260.0));
        heading += rng.between(-0.8, 0.8);
    }
    points
}

/// An edit of any kind. Many are refused.
pub fn random_edit(city: &City, rng: &mut Rng) -> Edit {
    let near = point_on_road(city, rng);
    match rng.index_below(16) {
        0..5 => Edit::Build {
            kind: WayKind::Road(rng.pick(&TWO_WAY_CLASSES)),
            points: random_line(city, rng),
        },
        5 => Edit::Build {
            kind: rng.pick(&[
                WayKind::Bridge,
                WayKind::Tunnel,
                WayKind::Road(RoadClass::OneWay),
            ]),
            points: random_line(city, rng),
        },
        6 => Edit::Build {
            kind: WayKind::Path,
            points: random_line(city, rng),
        },
        7 => {
            let road = &city.streets.roads[city.streets.nearest_road(near)];
            Edit::Build {
                kind: WayKind::Road(rng.pick(&TWO_WAY_CLASSES)),
                points: vec![road.start(), road.line.end_point(1)],
            }
        }
        8 | 9 => Edit::RemoveRoad { near },
        10 => Edit::RemoveBuilding { near },
        11 | 12 => Edit::Control {
            control: rng.pick(&CONTROLS),
            near,
        },
        13 => Edit::Floors {
            count: 1 + rng.index_below(30) as u16,
            near,
        },
        14 => Edit::Raise(Mound {
            centre: near,
            radius_m: rng.between(40.0, 200.0),
            height_m: rng.between(-6.0, 18.0),
        }),
        _ => rng
            .pick(&[Edit::Undo, Edit::Undo, Edit::Redo].each_ref())
            .clone(),
    }
}

/// The edits that try to make a tangle: two-way roads of every class, a few bridges and tunnels,
/// and every control.
pub fn random_tangle_edit(city: &City, rng: &mut Rng) -> Edit {
    match rng.index_below(10) {
        0..7 => Edit::Build {
            kind: WayKind::Road(rng.pick(&TWO_WAY_CLASSES)),
            points: random_line(city, rng),
        },
        7 => Edit::Build {
            kind: rng.pick(&[WayKind::Bridge, WayKind::Tunnel]),
            points: random_line(city, rng),
        },
        _ => Edit::Control {
            control: rng.pick(&CONTROLS),
            near: point_on_road(city, rng),
        },
    }
}

/// Empty land with a tangle of roads that all hang together. Some have hills, and some keep left.
pub fn tangle(seed: u32) -> City {
    let side = ["right", "right", "left"][seed as usize % 3];
    let mut city = City::generate(&recipe(&[
        ("seed", &seed.to_string()),
        ("plan.pattern", "blank"),
        ("traffic.side", side),
    ]));
    let rng = &mut Seed::from_text("tangles").stream("test").rng(seed.into());
    if seed % 2 == 1 {
        edit(
            &mut city,
            &Edit::Raise(Mound {
                centre: Vec2::new(200.0, -200.0),
                radius_m: 500.0,
                height_m: 25.0,
            }),
        )
        .unwrap();
    }
    for _ in 0..80 {
        let wanted = random_tangle_edit(&city, rng);
        edit(&mut city, &wanted).ok();
    }
    city
}
