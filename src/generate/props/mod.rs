//! Lamps, signals, signs, trees, street furniture, parked cars and the harbour's gear.

mod kerbside;
mod planting;
mod waterside;

pub use kerbside::bus_stop_m;

use super::context::CityContext;
use crate::base::polygon::Rect;
use crate::base::random::Rng;
use crate::city::{City, Prop, PropKind, SIDEWALK_LEVEL_M};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// Returns the props of a city that has everything but its props, berths, doors, places and index.
pub fn place_props(context: &CityContext, city: &City) -> Vec<Prop> {
    let mut props = kerbside::place_street_furniture(context, city);
    planting::plant_open_ground(context, city, &mut props);
    waterside::furnish_waterside(context, city, &mut props);
    props
}

/// Returns a prop of the usual size, which looks along the unit vector `facing`.
fn prop_at(kind: PropKind, position: Vec3, facing: Vec2) -> Prop {
    Prop {
        kind,
        position,
        facing,
        scale: 1.0,
    }
}

/// Returns a prop of the usual size that stands level with the sidewalks.
fn prop_at_sidewalk_level(kind: PropKind, point: Vec2, facing: Vec2) -> Prop {
    prop_at(kind, point.extend(SIDEWALK_LEVEL_M), facing)
}

/// Returns a broadleaf tree that faces any way, within a fifth of `mean_scale` in size.
fn random_tree(position: Vec3, mean_scale: f32, rng: &mut Rng) -> Prop {
    let facing = Vec2::from_angle(rng.between(0.0, TAU));
    let scale = mean_scale * rng.between(0.8, 1.2);
    Prop {
        kind: PropKind::Tree,
        position,
        facing,
        scale,
    }
}

/// Returns a park lamp or a bench, for rows in which the two take turns.
fn lamp_or_bench(is_lamp: bool) -> PropKind {
    if is_lamp {
        PropKind::ParkLamp
    } else {
        PropKind::Bench
    }
}

/// Divides an area into cells of about `spacing_m`, and returns a random point in each.
fn jittered_grid(area: Rect, spacing_m: f32, rng: &mut Rng) -> Vec<Vec2> {
    let cells = (area.size() / spacing_m).round().as_uvec2();
    let mut points = Vec::new();
    for row in 0..cells.y {
        for column in 0..cells.x {
            let jitter = Vec2::new(rng.between(0.1, 0.9), rng.between(0.1, 0.9));
            let in_cells = Vec2::new(column as f32, row as f32) + jitter;
            points.push(area.min + in_cells * area.size() / cells.as_vec2());
        }
    }
    points
}
