//! Finds the interior that somebody is in, or about to enter.

use super::{Interior, OUTER_WALL_M, StoreyUse};
use crate::base::polygon::Rect;
use crate::city::City;
use glam::Vec3;
use std::sync::Arc;

/// No door opens for someone further from its building than this.
const REACH_M: f32 = 2.5;
/// From someone's feet to the middle of their body.
const WAIST: Vec3 = Vec3::new(0.0, 0.0, 0.9);

/// The interiors round about a point that moves, which are kept for as long as it stays near.
#[derive(Default)]
pub struct NearbyInteriors(Vec<Arc<Interior>>);

impl NearbyInteriors {
    fn move_to(&mut self, city: &City, point: Vec3) {
        let spot = point.truncate();
        let is_near = |&index: &usize| {
            let building = &city.buildings[index];
            let mut outlines = building.tiers.iter().map(|tier| &tier.outline);
            point.z < building.peak_level_m() + REACH_M
                && outlines.any(|outline| outline.distance_outside(spot) < REACH_M + OUTER_WALL_M)
        };
        let indices = city.buildings_in(Rect::from_corners(spot, spot).grown(REACH_M));
        let interior_of = |index: usize| {
            let kept = self.0.iter().find(|interior| interior.index == index);
            kept.cloned()
                .or_else(|| Interior::new(city, index).map(Arc::new))
        };
        self.0 = indices
            .into_iter()
            .filter(is_near)
            .filter_map(interior_of)
            .collect();
    }

    /// The one that a point is in.
    pub fn around(&mut self, city: &City, point: Vec3) -> Option<Arc<Interior>> {
        self.move_to(city, point);
        self.0
            .iter()
            .find(|interior| interior.holds(point))
            .cloned()
    }

    /// The one that a walker is in or on top of, or else whose door stands widest open for them.
    pub fn visited_at(&mut self, city: &City, foot: Vec3) -> Option<Arc<Interior>> {
        self.move_to(city, foot);
        let is_there =
            |interior: &&Arc<Interior>| interior.holds_walker(foot) || interior.has_on_roof(foot);
        let doors = self
            .0
            .iter()
            .flat_map(|interior| interior.doors.iter().map(move |door| (interior, door)));
        let nearest_open = doors
            .filter(|(_, door)| door.openness(foot) > 0.0)
            .min_by_key(|(_, door)| (100.0 * door.threshold.distance(foot)) as u32);
        let behind_door = nearest_open.map(|(interior, _)| interior);
        self.0.iter().find(is_there).or(behind_door).cloned()
    }
}

impl Interior {
    /// Whether someone whose feet are at a point is inside it.
    pub fn holds_walker(&self, foot: Vec3) -> bool {
        self.holds(foot + WAIST)
    }

    /// The storey of someone whose feet are at a point. On the stairs it is the nearer.
    pub fn storey_of_walker(&self, foot: Vec3) -> &super::Storey {
        self.storey_at(foot.z + self.building.floor_height_m() / 2.0 - 0.05)
    }

    fn has_on_roof(&self, foot: Vec3) -> bool {
        let head = self.storey_at(foot.z + WAIST.z);
        head.usage == StoreyUse::Roof
            && foot.z < head.level_m + head.height_m
            && self.building.top_tier().outline.contains(foot.truncate())
    }
}
