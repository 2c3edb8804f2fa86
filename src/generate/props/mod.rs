//! The props of the plan: trees, the furniture of parks and squares, and the harbour's gear. What
//! stands along the streets is derived.

mod planting;
mod shrubs;
mod waterside;

use super::exits::is_by_exit;
use crate::base::polygon::Rect;
use crate::base::random::Rng;
use crate::city::{City, CityFeature, Prop, PropFooting, PropKind, SIDEWALK_LEVEL_M, WalkId};
use crate::derive::{CityContext, sorted};
use glam::{Vec2, Vec3};
use rayon::prelude::*;

/// Returns the props of a city that has its streets, footways, blocks and buildings.
pub fn plant_and_furnish(context: &CityContext, city: &City) -> Vec<Prop> {
    let mut props = Vec::new();
    planting::plant_open_ground(context, city, &mut props);
    waterside::furnish_waterside(context, city, &mut props);
    props.retain(|prop| !is_by_exit(city, prop.position.truncate()));
    props
}

/// Takes away the props of the plan that stand in a walk, once the walks are derived.
pub fn clear_walks(city: &mut City) {
    let walks: Vec<WalkId> = city.walks.walks.ids().step_by(2).collect();
    let in_the_way: Vec<usize> = walks
        .par_iter()
        .flat_map_iter(|&walk| city.props_obstructing(walk))
        .collect();
    for index in sorted(in_the_way) {
        if city.props[index].footing != PropFooting::Derived {
            let feature = CityFeature::Prop(index);
            city.index.relist(feature, city.bounds_of(feature), None);
            city.props.remove(index);
        }
    }
}

/// Returns a prop of the usual size at a height of its own, which looks along the unit vector
/// `facing`.
fn prop_at(kind: PropKind, position: Vec3, facing: Vec2) -> Prop {
    Prop::new(kind, position, facing, PropFooting::Fixed)
}

/// Returns a prop of the usual size that stands on the ground, whose height is derived later.
fn prop_on_ground(kind: PropKind, point: Vec2, facing: Vec2) -> Prop {
    Prop::new(
        kind,
        point.extend(SIDEWALK_LEVEL_M),
        facing,
        PropFooting::Ground,
    )
}

/// The same for a broadleaf tree, within a fifth of `mean_scale` in size.
fn tree_on_ground(point: Vec2, mean_scale: f32, rng: &mut Rng) -> Prop {
    Prop::random_tree(
        point.extend(SIDEWALK_LEVEL_M),
        mean_scale,
        PropFooting::Ground,
        rng,
    )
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
