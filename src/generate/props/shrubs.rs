//! The shrubs, flower beds and playgrounds of gardens, squares and parks.

use super::planting::is_clear_of_paths;
use super::{jittered_grid, prop_on_ground, tree_on_ground};
use crate::base::polygon::Polygon;
use crate::base::random::Rng;
use crate::city::{Block, Building, EntranceEdge, GardenKind, Park, Prop, PropKind};
use glam::Vec2;
use std::f32::consts::TAU;

/// One that is listed twice is twice as common.
const SHRUBS: [GardenKind; 6] = {
    use GardenKind::*;
    [Laurel, Laurel, Laurel, Rhododendron, Hydrangea, Spiraea]
};

fn garden_piece(kind: GardenKind, point: Vec2, rng: &mut Rng) -> Prop {
    let facing = Vec2::from_angle(rng.between(0.0, TAU));
    prop_on_ground(PropKind::Garden(kind), point, facing)
}

fn random_shrub(point: Vec2, mean_scale: f32, rng: &mut Rng) -> Prop {
    Prop {
        scale: mean_scale * rng.between(0.7, 1.3),
        ..garden_piece(SHRUBS[rng.index_below(SHRUBS.len())], point, rng)
    }
}

/// Points along an outline, about `spacing_m` apart.
fn points_round(outline: &Polygon, spacing_m: f32) -> impl Iterator<Item = Vec2> {
    outline.edges().flat_map(move |(from, to)| {
        let steps = (from.distance(to) / spacing_m).round();
        (0..steps as u32).map(move |step| from.lerp(to, step as f32 / steps))
    })
}

/// Returns the shrubs round the edge of a house's lot, and perhaps a small tree on its front lawn.
/// They keep off its path and its driveway. `density` is 1 for the usual number.
pub fn plant_garden(house: &Building, density: f32, rng: &mut Rng) -> Vec<Prop> {
    const FRONT_TREE_SCALE: f32 = 0.8;
    let EntranceEdge { start, end, .. } = house.entrance_edge();
    let (along, width_m) = (end - start).normalize_and_length();
    let door_m = along.dot(house.door().threshold - start);
    let walls = &house.tiers[0].outline;
    let has_room = |point: Vec2, radius_m: f32| {
        let along_m = along.dot(point - start);
        let behind_front_m = along.perp_dot(point - start);
        let is_on_path = behind_front_m < 0.0 && (along_m - door_m).abs() < 2.2;
        let is_on_driveway =
            behind_front_m < 4.0 && (width_m - 0.8..width_m + 3.8).contains(&along_m);
        !is_on_path
            && !is_on_driveway
            && house.lot.contains(point)
            && !walls.contains(point)
            && walls.distance_to_outline(point) > radius_m
    };
    let mut plants = Vec::new();
    for point in points_round(&house.lot.inset(1.9), 4.5) {
        if !has_room(point, 1.0) {
            continue;
        }
        let is_in_front = along.perp_dot(point - start) < -2.0;
        if is_in_front && has_room(point, 3.0) && rng.chance(0.3 * density) {
            plants.push(tree_on_ground(point, FRONT_TREE_SCALE, rng));
        } else if rng.chance(0.3 * density) {
            plants.push(random_shrub(point, 1.15, rng));
        }
    }
    plants
}

/// Adds shrubs round a square's lawns, with a flower bed in the corner of each that is nearest to
/// its middle.
pub fn plant_square(square: &Block, density: f32, rng: &mut Rng, props: &mut Vec<Prop>) {
    let middle = square.interior.centroid();
    for lawn in square.lawn_beds() {
        let corners = lawn.inset(2.6).vertices.into_iter();
        let bed = corners.min_by_key(|corner| corner.distance(middle) as u32);
        props.extend(bed.map(|point| garden_piece(GardenKind::FlowerBed, point, rng)));
        for point in points_round(&lawn.inset(1.4), 2.2) {
            if bed.is_some_and(|bed| bed.distance(point) > 3.0) && rng.chance(0.4 * density) {
                props.push(random_shrub(point, 1.0, rng));
            }
        }
    }
}

/// Adds thickets at the edges of a park's woods, and beds and playgrounds beside its circuits.
/// `props` already holds its trees.
pub fn plant_park(park: &Park, lawn: &Polygon, density: f32, rng: &mut Rng, props: &mut Vec<Prop>) {
    const STEPS_PER_PLAYGROUND: usize = 45;
    const STEPS_PER_BED: usize = 3;
    let trunks: Vec<Vec2> = props.iter().map(|prop| prop.position.truncate()).collect();
    let has_room = |point: Vec2, radius_m: f32| {
        park.relative_lake_distance(point) > 1.12
            && lawn.contains(point)
            && lawn.distance_to_outline(point) > radius_m + 1.0
            && is_clear_of_paths(park, point, Park::PATH_HALF_WIDTH_M + radius_m + 0.3)
    };
    let is_open = |point: Vec2, radius_m: f32| {
        has_room(point, radius_m) && trunks.iter().all(|trunk| trunk.distance(point) > radius_m)
    };
    for point in jittered_grid(lawn.bounds(), 8.0, rng) {
        let cover = park.tree_cover(point);
        if rng.chance(density * (0.015 + 1.4 * cover * (1.0 - cover))) && has_room(point, 1.6) {
            props.push(random_shrub(point, 1.7, rng));
        }
    }
    for circuit in park.loop_paths() {
        for (step, (from, to)) in circuit.edges().enumerate() {
            let beside = |out_m: f32| from + (from - to).normalize().perp() * out_m;
            let mut pieces = Vec::new();
            if step % STEPS_PER_PLAYGROUND == 7 {
                pieces.extend([
                    (GardenKind::Swings, beside(7.0)),
                    (GardenKind::Slide, beside(13.0)),
                ]);
            } else if step % STEPS_PER_BED == 2 {
                pieces.push((GardenKind::FlowerBed, beside(Park::PATH_HALF_WIDTH_M + 2.6)));
            } else if rng.chance(0.6 * density) {
                pieces.push((
                    SHRUBS[rng.index_below(SHRUBS.len())],
                    beside(rng.between(4.5, 7.0)),
                ));
            }
            for (kind, point) in pieces {
                if is_open(point, 0.72 * kind.size().max_element()) {
                    props.push(garden_piece(kind, point, rng));
                }
            }
        }
    }
}
