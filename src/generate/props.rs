//! Lamps, signals, trees, street furniture and parked cars.

use super::{Site, signals};
use crate::base::math::lerp;
use crate::base::path::nearest_on_segment;
use crate::base::polygon::{Polygon, Rect};
use crate::base::random::Dice;
use crate::city::{
    Block, BlockUse, JunctionId, PARKING_WIDTH_M, Park, Prop, PropKind, Road, RoadClass, SIDEWALK_LEVEL_M, STOP_LINE_M,
    STREET_LEVEL_M, Streets, Terrain, VehicleKind,
};
use glam::Vec2;
use rayon::prelude::*;

/// From the kerb to the line on which furniture stands.
const FURNITURE_LINE_M: f32 = 0.65;
/// Furniture stands in slots along the kerb, with a lamp in every fourth.
const SLOT_M: f32 = 7.5;
const PARKING_BAY_M: f32 = 6.1;

pub fn furnish(site: &Site, streets: &Streets, blocks: &[Block], parks: &[Park], terrain: &Terrain) -> Vec<Prop> {
    let (kerbside, planting) = (site.stream("kerbside"), site.stream("planting"));
    let along_road = |(index, road): (usize, &Road)| along_road(site, road, &mut kerbside.dice(index as u64));
    let mut props: Vec<Prop> = streets.roads.par_iter().enumerate().flat_map_iter(along_road).collect();
    props.extend(signal_masts(streets));
    for (index, park) in parks.iter().enumerate() {
        furnish_park(park, &mut planting.dice(index as u64), &mut props);
    }
    let dice = &mut site.stream("squares").dice(0);
    for block in blocks.iter().filter(|block| block.usage == BlockUse::Square) {
        let lawn = block.interior.inset(1.2);
        if !lawn.0.is_empty() {
            props.push(tree(lawn.centroid(), SIDEWALK_LEVEL_M, 1.2, dice));
        }
    }
    furnish_foreshore(terrain, &mut site.stream("foreshore planting").dice(0), &mut props);
    props
}

fn standing(kind: PropKind, point: Vec2, level: f32, facing: Vec2) -> Prop {
    Prop { kind, position: point.extend(level), facing, scale: 1.0 }
}

fn tree(point: Vec2, level: f32, size: f32, dice: &mut Dice) -> Prop {
    let facing = Vec2::from_angle(dice.between(0.0, std::f32::consts::TAU));
    Prop { scale: size * dice.between(0.8, 1.2), ..standing(PropKind::Tree, point, level, facing) }
}

fn along_road(site: &Site, road: &Road, dice: &mut Dice) -> Vec<Prop> {
    let mut props = Vec::new();
    let land_value = site.land_value(road.middle());
    let leafiness = lerp(0.75, 0.4, land_value) * dice.between(0.6, 1.3);
    let [from, to] = road.span(STOP_LINE_M + 2.5);
    for side in [-1.0, 1.0] {
        let to_road = -side * road.direction.perp();
        let gaps = ((to - from) / SLOT_M).round().max(1.0) as usize;
        for slot in 0..=gaps {
            let point = road.point(
                lerp(from, to, slot as f32 / gaps as f32),
                side * (road.class.half_width_m() + FURNITURE_LINE_M),
            );
            let on_sidewalk = |kind: PropKind, facing: Vec2| standing(kind, point, SIDEWALK_LEVEL_M, facing);
            // The lamps of the two sides alternate.
            if slot % 4 == if side < 0.0 { 0 } else { 2.min(gaps) } {
                props.push(on_sidewalk(PropKind::StreetLamp, to_road));
            } else if slot == 0 || slot == gaps {
                props.push(on_sidewalk(dice.pick(&[PropKind::Bin, PropKind::Hydrant]), to_road));
            } else if dice.chance(leafiness) {
                props.push(tree(point, SIDEWALK_LEVEL_M, 0.82, dice));
            } else if road.class != RoadClass::Street && dice.chance(0.25) {
                props.push(on_sidewalk(PropKind::Bench, -to_road));
            }
        }
        if road.class.has_parking() {
            park_cars(site, road, side, dice, &mut props);
        }
    }
    props
}

fn park_cars(site: &Site, road: &Road, side: f32, dice: &mut Dice, props: &mut Vec<Prop>) {
    let scale = site.parameters.car_length_m / VehicleKind::MODEL_CAR_LENGTH_M;
    let [from, to] = road.span(STOP_LINE_M + 5.0);
    let (facing, taken) =
        if road.class == RoadClass::Avenue { (road.direction, 0.35) } else { (-side * road.direction, 0.6) };
    for bay in 0..((to - from) / PARKING_BAY_M) as usize {
        if dice.chance(taken) {
            let along = from + (bay as f32 + 0.5) * PARKING_BAY_M + dice.between(-0.2, 0.2);
            let point = road.point(along, side * (road.class.half_width_m() - PARKING_WIDTH_M / 2.0));
            props.push(Prop {
                scale,
                ..standing(PropKind::Parked(VehicleKind::draw(dice, 0.02)), point, STREET_LEVEL_M, facing)
            });
        }
    }
}

/// A mast at the stop line of every way in, on the driver's right, facing the traffic.
fn signal_masts(streets: &Streets) -> impl Iterator<Item = Prop> + '_ {
    streets.junctions.iter().enumerate().filter(|(_, junction)| junction.is_signalled()).flat_map(
        |(index, junction)| {
            junction.arms.iter().filter(|arm| arm.class.lanes()[1 - arm.end] > 0).map(move |arm| {
                let point = junction.position
                    + arm.offset(arm.mouth_m + STOP_LINE_M - 0.5, arm.class.half_width_m() + FURNITURE_LINE_M);
                let kind = PropKind::Signal { junction: JunctionId::new(index), phase: signals::phase(junction, arm) };
                standing(kind, point, SIDEWALK_LEVEL_M, arm.direction)
            })
        },
    )
}

/// One point in each cell of a lattice, placed at random within it.
fn scatter(area: Rect, spacing_m: f32, dice: &mut Dice) -> Vec<Vec2> {
    let cells = (area.size() / spacing_m).as_uvec2();
    let jittered = |cell: u32| {
        let corner = Vec2::new((cell % cells.x) as f32, (cell / cells.x) as f32);
        area.min + (corner + Vec2::new(dice.between(0.1, 0.9), dice.between(0.1, 0.9))) * spacing_m
    };
    (0..cells.element_product()).map(jittered).collect()
}

fn furnish_park(park: &Park, dice: &mut Dice, props: &mut Vec<Prop>) {
    let clear_of_paths = |point: Vec2| {
        let off_approach = |&[a, b]: &[Vec2; 2]| nearest_on_segment(point, a, b).distance(point) > 4.5;
        park.approaches.iter().all(off_approach) && park.circuit.distance_to_outline(point) > 4.5
    };
    for point in scatter(park.bounds.grown(-3.0), 12.5, dice) {
        if park.lake_distance(point) > 1.15
            && dice.chance(0.025 + 0.8 * park.woodedness(point))
            && clear_of_paths(point)
        {
            props.push(tree(point, park.height(point) - 0.1, 1.65, dice));
        }
    }
    for (step, (a, b)) in park.circuit.edges().enumerate().filter(|(step, _)| step % 2 == 0) {
        let inward = (b - a).normalize().perp();
        let point = (a + b) / 2.0 + inward * (Park::PATH_HALF_WIDTH_M + 0.6);
        props.push(standing(
            if step % 4 == 0 { PropKind::ParkLamp } else { PropKind::Bench },
            point,
            park.height(point),
            -inward,
        ));
    }
}

/// Lamps and benches along the sea wall, and trees on the lawn behind it.
fn furnish_foreshore(terrain: &Terrain, dice: &mut Dice, props: &mut Vec<Prop>) {
    let clear_of = |outline: &Polygon, point: Vec2, margin_m: f32| outline.distance_to_outline(point) > margin_m;
    for (step, (a, b)) in terrain.coast.edges().enumerate() {
        let (middle, inland) = ((a + b) / 2.0, (b - a).normalize().perp());
        match step % 3 {
            0 => props.push(standing(PropKind::ParkLamp, middle + inland * 1.0, SIDEWALK_LEVEL_M, -inland)),
            1 => props.push(standing(PropKind::Bench, middle + inland * 4.2, SIDEWALK_LEVEL_M, -inland)),
            _ => {}
        }
        let lawn_m = terrain.shore_sidewalk.distance_to_outline(middle);
        for row in 0..(lawn_m / 15.0) as usize {
            let point =
                middle + inland * (row as f32 * 15.0 + dice.between(8.0, 14.0)) + (b - a) * dice.between(-0.3, 0.3);
            if dice.chance(0.55)
                && clear_of(&terrain.shore_sidewalk, point, 2.0)
                && !terrain.shore_sidewalk.contains(point)
            {
                props.push(tree(point, SIDEWALK_LEVEL_M, 1.35, dice));
            }
        }
    }
}
