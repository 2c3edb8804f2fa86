//! Keeps the roads between junctions within their grades.

use super::climbing_run_m;
use crate::city::{JunctionId, Road, Streets};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

/// The most that a road's two ends may differ in level, at its class's grade times `leniency`.
pub fn max_rise_m(road: &Road, leniency: f32) -> f32 {
    road.class.max_grade() * leniency * climbing_run_m(road)
}

/// Lowers some junctions' levels by as little as keeps each of their roads within `max_rise_m`. Any
/// other junction stays at the level that `fixed_level_m` gives it.
///
/// Each ends at the lowest level that a climb from any other allows, which Dijkstra's search finds.
pub fn limit_levels(
    streets: &Streets,
    levels_m: &mut BTreeMap<JunctionId, f32>,
    fixed_level_m: impl Fn(JunctionId) -> f32,
    max_rise_m: impl Fn(&Road) -> f32,
) {
    let millimetres = |level_m: f32| (level_m * 1000.0) as i32;
    let mut frontier = BinaryHeap::new();
    for id in levels_m.keys().copied().collect::<Vec<JunctionId>>() {
        let mut level_m = levels_m[&id];
        for arm in &streets.junctions[id].arms {
            let other = streets.far_end(arm);
            if !levels_m.contains_key(&other) {
                level_m = level_m.min(fixed_level_m(other) + max_rise_m(&streets.roads[arm.road]));
            }
        }
        levels_m.insert(id, level_m);
        frontier.push(Reverse((millimetres(level_m), id)));
    }
    while let Some(Reverse((_, id))) = frontier.pop() {
        for arm in &streets.junctions[id].arms {
            let ceiling_m = levels_m[&id] + max_rise_m(&streets.roads[arm.road]);
            let other = streets.far_end(arm);
            if let Some(level_m) = levels_m
                .get_mut(&other)
                .filter(|level_m| **level_m > ceiling_m)
            {
                *level_m = ceiling_m;
                frontier.push(Reverse((millimetres(ceiling_m), other)));
            }
        }
    }
}
