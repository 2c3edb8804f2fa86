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
    /// What is left free for the mesh of the garden: to each side of its path, and beyond the right
    /// end of the house and behind its front for a driveway.
    const PATH_ROOM_M: f32 = 2.2;
    const DRIVEWAY_ROOM_M: Vec2 = Vec2::new(3.8, 4.0);
    let EntranceEdge { start, end, .. } = house.entrance_edge();
    let (along, width_m) = (end - start).normalize_and_length();
    let door_m = along.dot(house.door().threshold - start);
    let walls = &house.tiers[0].outline;
    let has_room = |point: Vec2, radius_m: f32| {
        let along_m = along.dot(point - start);
        let behind_front_m = along.perp_dot(point - start);
        let is_on_path = behind_front_m < 0.0 && (along_m - door_m).abs() < PATH_ROOM_M;
        let is_on_driveway = behind_front_m < DRIVEWAY_ROOM_M.y
            && (-radius_m..DRIVEWAY_ROOM_M.x).contains(&(along_m - width_m));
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

/// Adds beds, playgrounds and shrubs beside a park's circuits, and thickets at the edges of its
/// woods. `props` already holds its trees.
pub fn plant_park(park: &Park, lawn: &Polygon, density: f32, rng: &mut Rng, props: &mut Vec<Prop>) {
    const THICKET_SPACING_M: f32 = 8.0;
    const THICKET_SCALE: f32 = 1.7;
    const CHANCE_ON_LAWN: f32 = 0.015;
    const CHANCE_AT_EDGE: f32 = 0.35;
    let has_room = |piece: &Prop| {
        let point = piece.position.truncate();
        park.relative_lake_distance(point) > 1.12
            && lawn.contains(point)
            && lawn.distance_to_outline(point) > room_m(piece) + 1.0
            && is_clear_of_paths(park, point, Park::PATH_HALF_WIDTH_M + room_m(piece) + 0.3)
    };
    let mut wanted = pieces_beside_circuits(park, density, rng);
    for point in jittered_grid(lawn.bounds(), THICKET_SPACING_M, rng) {
        let cover = park.tree_cover(point);
        let at_edge = 4.0 * cover * (1.0 - cover);
        if rng.chance(density * (CHANCE_ON_LAWN + CHANCE_AT_EDGE * at_edge)) {
            wanted.push(random_shrub(point, THICKET_SCALE, rng));
        }
    }
    let is_in_park = |prop: &&Prop| park.bounds.distance_outside(prop.position.truncate()) <= 0.0;
    let mut standing: Vec<Prop> = props.iter().filter(is_in_park).copied().collect();
    for piece in wanted.into_iter().filter(has_room) {
        let is_apart = |other: &Prop| {
            let apart_m = room_m(&piece) + room_m(other);
            other.position.distance_squared(piece.position) > apart_m * apart_m
        };
        if standing.iter().all(is_apart) {
            standing.push(piece);
            props.push(piece);
        }
    }
}

/// The radius that a prop keeps to itself. A playground's includes its soft ground.
fn room_m(prop: &Prop) -> f32 {
    match prop.kind {
        PropKind::Garden(kind) if kind.is_plant() => prop.scale * kind.radius_m(),
        PropKind::Garden(_) => 2.9,
        _ => 0.5,
    }
}

/// What would stand beside each step of a park's circuits, if there were room.
fn pieces_beside_circuits(park: &Park, density: f32, rng: &mut Rng) -> Vec<Prop> {
    const STEPS_PER_PLAYGROUND: usize = 45;
    const STEPS_PER_BED: usize = 3;
    let mut pieces = Vec::new();
    for circuit in park.loop_paths() {
        // The steps are counted from 1, since a lamp or a bench stands by every third from the
        // first.
        for ((from, to), step) in circuit.edges().zip(1..) {
            let outward = (from - to).normalize().perp();
            let beside = |out_m: f32| from + outward * (Park::PATH_HALF_WIDTH_M + out_m);
            if step % STEPS_PER_PLAYGROUND == 0 {
                pieces.push(garden_piece(GardenKind::Swings, beside(5.0), rng));
                pieces.push(garden_piece(GardenKind::Slide, beside(11.0), rng));
            } else if step % STEPS_PER_BED == 0 {
                pieces.push(garden_piece(GardenKind::FlowerBed, beside(2.6), rng));
            } else if rng.chance(0.6 * density) {
                pieces.push(random_shrub(beside(rng.between(2.5, 5.0)), 1.0, rng));
            }
        }
    }
    pieces
}
