//! What stands along the roads. It keeps to the strip by the kerb, clear of the walking line.

use super::{standing, tree};
use crate::base::math::lerp;
use crate::base::random::Rng;
use crate::city::{
    Character, City, FURNITURE_LINE_M, Junction, JunctionId, KERB_M, Overhead, PARKING_WIDTH_M,
    Prop, PropKind, Road, RoadClass, SIDEWALK_LEVEL_M, STAIRS_RUN_M, STOP_LINE_M, STREET_LEVEL_M,
    VehicleKind,
};
use crate::generate::{Site, signals};
use glam::Vec2;
use rayon::prelude::*;

/// Furniture stands in slots along the kerb, with a lamp in every third or fourth.
const SLOT_M: f32 = 7.5;
const PARKING_BAY_M: f32 = 6.1;
const PARKED_TAXI_SHARE: f32 = 0.02;
const BUS_STOP_SPACING_M: f32 = 330.0;
const BUS_STOP_SLOT: usize = 3;

pub fn furnish(site: &Site, city: &City) -> Vec<Prop> {
    let stream = site.stream("kerbside");
    let along =
        |(index, road): (usize, &Road)| along_road(site, road, &mut stream.rng(index as u64));
    let mut props: Vec<Prop> = city
        .streets
        .roads
        .par_iter()
        .enumerate()
        .flat_map_iter(along)
        .collect();
    for (index, junction) in city
        .streets
        .junctions
        .iter()
        .enumerate()
        .filter(|(_, junction)| junction.is_signalled())
    {
        at_junction(JunctionId::new(index), junction, &mut props);
    }
    props
}

/// The share of free slots that hold a tree.
fn leafiness(character: Character) -> f32 {
    match character {
        Character::Brownstone | Character::Parkside => 0.85,
        Character::Painted | Character::Suburb => 0.5,
        Character::Commercial | Character::OldTown | Character::Tenements => 0.3,
        Character::Financial | Character::Lofts => 0.18,
        Character::Docks => 0.04,
    }
}

/// Where the first and the last slot are, and the number of gaps between them.
fn slots(road: &Road) -> ([f32; 2], usize) {
    let [from, to] = road.span(STOP_LINE_M + 2.5);
    ([from, to], ((to - from) / SLOT_M).round().max(1.0) as usize)
}

/// How far along a road its shelter stands, for buses that run with (0) or against (1) its direction.
pub fn bus_stop_m(road: &Road, way: usize) -> Option<f32> {
    let ([from, to], gaps) = slots(road);
    let [first, last] = [0.0, road.length_m]
        .map(|along| (road.point(along, 0.0).dot(road.direction) / BUS_STOP_SPACING_M).floor());
    let is_bus_route = !road.class.is_side_street()
        && road.class != RoadClass::Bridge
        && road.overhead == Overhead::Sky;
    (is_bus_route && first != last && gaps >= 5 && road.class.lanes()[way] > 0)
        .then(|| lerp(from, to, BUS_STOP_SLOT as f32 / gaps as f32))
}

fn along_road(site: &Site, road: &Road, rng: &mut Rng) -> Vec<Prop> {
    let mut props = Vec::new();
    let character = site.character(site.district_index(road.middle()));
    let leafiness = leafiness(character) * site.parameters.trees * rng.between(0.7, 1.3);
    let lamp = match character {
        _ if road.class == RoadClass::Bridge => PropKind::StreetLamp,
        _ if road.overhead != Overhead::Sky => PropKind::Trestle,
        Character::OldTown | Character::Brownstone if road.class.is_side_street() => {
            PropKind::ParkLamp
        }
        _ if road.class.is_side_street() || road.class == RoadClass::Shore => PropKind::StreetLamp,
        _ => PropKind::BannerLamp(character),
    };
    let ([from, to], gaps) = slots(road);
    for (way, side) in [-1.0, 1.0].into_iter().enumerate() {
        let to_road = -side * road.direction.perp();
        let left_m = side * (road.class.half_width_m() + FURNITURE_LINE_M);
        let has_stop = bus_stop_m(road, way).is_some();
        // The stairs take the slots between the first two trestles.
        let stairs_slots = if road.overhead == Overhead::Station {
            1..3
        } else {
            0..0
        };
        if !stairs_slots.is_empty() {
            let middle = road.point(from + 1.0 + STAIRS_RUN_M / 2.0, left_m);
            props.push(standing(
                PropKind::Stairs,
                middle,
                SIDEWALK_LEVEL_M,
                road.direction,
            ));
        }
        for slot in (0..=gaps).filter(|slot| !stairs_slots.contains(slot)) {
            let along_m = lerp(from, to, slot as f32 / gaps as f32);
            let point = road.point(along_m, left_m);
            let level = road.level(along_m) + KERB_M;
            // The lamps of the two sides alternate, but trestles stand in pairs.
            let has_lamp = match lamp {
                PropKind::Trestle => slot % 3 == 0 && slot + 1 < gaps || slot == gaps,
                PropKind::ParkLamp => slot % 3 == way,
                _ => slot % 4 == (2 * way).min(gaps),
            };
            let facing_road = |kind: PropKind| standing(kind, point, level, to_road);
            let prop = if has_lamp {
                Some(facing_road(lamp))
            } else if road.class == RoadClass::Bridge {
                None
            } else if slot == 0 || slot == gaps {
                Some(facing_road(rng.pick(&[PropKind::Bin, PropKind::Hydrant])))
            } else if has_stop && slot == BUS_STOP_SLOT {
                Some(facing_road(PropKind::BusStop))
            } else if lamp == PropKind::Trestle {
                (slot % 3 == 1).then(|| facing_road(PropKind::ParkLamp))
            } else if rng.chance(leafiness) {
                Some(tree(point, level, 0.82, rng))
            } else if !road.class.is_side_street() && rng.chance(0.15) {
                Some(standing(PropKind::Bench, point, level, -to_road))
            } else {
                None
            };
            props.extend(prop);
        }
        if road.class.has_parking() && !has_stop {
            park_cars(site, road, side, rng, &mut props);
        }
    }
    props
}

fn park_cars(site: &Site, road: &Road, side: f32, rng: &mut Rng, props: &mut Vec<Prop>) {
    let scale = site.parameters.car_length_m / VehicleKind::MODEL_CAR_LENGTH_M;
    let [from, to] = road.span(STOP_LINE_M + 5.0);
    let facing = if road.class.lanes()[1] == 0 {
        road.direction
    } else {
        -side * road.direction
    };
    let taken = site.bustle(road.middle())
        * if road.class == RoadClass::Avenue {
            0.35
        } else {
            0.6
        };
    for bay in 0..((to - from) / PARKING_BAY_M) as usize {
        if rng.chance(taken) {
            let along = from + (bay as f32 + 0.5) * PARKING_BAY_M + rng.between(-0.2, 0.2);
            let point = road.point(
                along,
                side * (road.class.half_width_m() - PARKING_WIDTH_M / 2.0),
            );
            let kind = PropKind::Parked(VehicleKind::draw(rng, PARKED_TAXI_SHARE));
            props.push(Prop {
                scale,
                ..standing(kind, point, STREET_LEVEL_M, facing)
            });
        }
    }
}

/// A mast at the stop line of every way in, on the driver's right, and name signs on two corners.
fn at_junction(id: JunctionId, junction: &Junction, props: &mut Vec<Prop>) {
    for (index, arm) in junction.arms.iter().enumerate() {
        let beside_line = |side: f32| -> Vec2 {
            // At a sharp corner, people come to the crossing from further back.
            let corner = junction.meeting_point(
                if side > 0.0 {
                    index
                } else {
                    junction.previous_arm(index)
                },
                RoadClass::walking_line_m,
            );
            let along_m = (arm.mouth_m + STOP_LINE_M - 0.5)
                .max((corner - junction.position).dot(arm.direction) + 0.8);
            junction.position
                + arm.offset(
                    along_m,
                    side * (arm.class.half_width_m() + FURNITURE_LINE_M),
                )
        };
        if arm.class.lanes()[1 - arm.end] > 0 {
            let kind = PropKind::Signal {
                junction: id,
                phase: signals::phase(junction, arm),
            };
            props.push(standing(
                kind,
                beside_line(1.0),
                SIDEWALK_LEVEL_M,
                arm.direction,
            ));
        }
        if arm.direction.y == 0.0 {
            let kind =
                PropKind::SignPost([arm.road, junction.arms[junction.previous_arm(index)].road]);
            props.push(standing(
                kind,
                beside_line(-1.0),
                SIDEWALK_LEVEL_M,
                arm.direction,
            ));
        }
    }
}
