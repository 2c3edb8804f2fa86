//! A market day: pitches beside the paths of a park, on which stalls go up as their vendors arrive.

use crate::base::polygon::Rect;
use crate::base::polyline::nearest_on_segment;
use crate::city::{City, CityFeature, GroundSurface, Park, WalkId};
use glam::{Vec2, Vec3};
use serde::Serialize;

const MAX_STALLS: usize = 14;
const MIN_SPACING_M: f32 = 4.2;
/// From the edge of a path to a stall's middle, and from there to its vendor.
const SETBACK_M: f32 = 1.7;
const VENDOR_OFFSET_M: f32 = 1.05;
/// A stall needs level, open ground within this radius of its middle.
const PITCH_RADIUS_M: f32 = 1.9;
/// Level ground rises or falls by less than this over that distance.
const MAX_RISE_M: f32 = 0.3;
/// Dry ground lies this far above a lake.
const MIN_ABOVE_LAKE_M: f32 = 0.4;

#[derive(Clone, Debug, Serialize)]
pub struct Market {
    pub stalls: Vec<Stall>,
    /// The raw tick at which it packs up.
    pub end_tick: u64,
    /// Its number in the log of causes.
    pub record: u32,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Stall {
    /// The path that it faces.
    pub walk: WalkId,
    /// The point of that path's middle line that lies before it.
    pub front: Vec3,
    pub position: Vec3,
    /// Whether its vendor has arrived and put it up.
    pub is_up: bool,
}

impl Stall {
    /// The unit vector from it towards its path.
    pub fn facing(&self) -> Vec2 {
        (self.front - self.position)
            .truncate()
            .normalize_or(Vec2::X)
    }

    pub fn vendor_position(&self) -> Vec3 {
        self.position - self.facing().extend(0.0) * VENDOR_OFFSET_M
    }
}

/// The park that a market near a point would be held in.
pub fn nearest_park(city: &City, near: Vec2) -> Option<&Park> {
    city.parks.iter().min_by_key(|park| {
        let nearest_point = near.clamp(park.bounds.min, park.bounds.max);
        nearest_point.distance(near) as u32
    })
}

/// Lays out the stalls of a market in the park nearest to a point: close together, and as near to
/// that point as there is room. There are none if the park has no room.
pub fn lay_out_stalls(city: &City, near: Vec2) -> Vec<Stall> {
    let Some(park) = nearest_park(city, near) else {
        return Vec::new();
    };
    let paths = footpaths_in(city, park);
    let surface = city.surface_in(park.bounds);
    let has_room = |stall: &Stall| has_room_for_stall(city, park, &paths, stall.position);
    let mut candidates: Vec<Stall> = paths
        .iter()
        .flat_map(|path| path.candidate_stalls(&surface))
        .collect();
    candidates.sort_by_cached_key(|stall| stall.position.truncate().distance_squared(near) as u64);
    let Some(first) = candidates.iter().copied().find(has_room) else {
        return Vec::new();
    };
    candidates.sort_by_cached_key(|stall| stall.position.distance_squared(first.position) as u64);
    let mut stalls: Vec<Stall> = Vec::new();
    for candidate in candidates {
        let is_apart = stalls
            .iter()
            .all(|stall| stall.position.distance(candidate.position) > MIN_SPACING_M);
        if is_apart && has_room(&candidate) {
            stalls.push(candidate);
        }
        if stalls.len() == MAX_STALLS {
            break;
        }
    }
    stalls
}

/// A walk with at least one end in a park.
struct Footpath {
    walk: WalkId,
    ends: [Vec3; 2],
    half_width_m: f32,
}

impl Footpath {
    /// A stall on either side for each metre of the path, but for the metres at its ends.
    fn candidate_stalls(&self, surface: &GroundSurface) -> Vec<Stall> {
        let [from, to] = self.ends;
        let (direction, length_m) = (to - from).truncate().normalize_and_length();
        let mut stalls = Vec::new();
        for metres in 2..(length_m as u32).saturating_sub(1) {
            let front = from.lerp(to, metres as f32 / length_m);
            for side in [-1.0, 1.0] {
                let spot =
                    front.truncate() + direction.perp() * side * (self.half_width_m + SETBACK_M);
                stalls.push(Stall {
                    walk: self.walk,
                    front,
                    position: spot.extend(surface.level_at(spot)),
                    is_up: false,
                });
            }
        }
        stalls
    }

    /// Whether a stall at a spot would be set back far enough from the path.
    fn is_clear_of(&self, spot: Vec2) -> bool {
        const TOLERANCE_M: f32 = 0.1;
        let [from, to] = self.ends.map(Vec3::truncate);
        nearest_on_segment(spot, from, to).distance(spot)
            > self.half_width_m + SETBACK_M - TOLERANCE_M
    }
}

/// The walks that have an end in a park. Each stretch comes once, by the even walk of its pair.
fn footpaths_in(city: &City, park: &Park) -> Vec<Footpath> {
    let walks = &city.walks;
    let mut paths = Vec::new();
    for walk in walks.walks.ids().step_by(2) {
        let from = &walks.nodes[walks.walks[walk].from];
        let to = &walks.nodes[walks.walks[walk].to];
        let ends = [from.position, to.position];
        if ends
            .iter()
            .any(|end| park.bounds.distance_inside(end.truncate()) > 0.0)
        {
            paths.push(Footpath {
                walk,
                ends,
                half_width_m: from.clearance_m.max(to.clearance_m),
            });
        }
    }
    paths
}

/// Whether a stall would stand well inside a park, on dry, level ground, clear of the paths and of
/// all that is built.
fn has_room_for_stall(city: &City, park: &Park, paths: &[Footpath], position: Vec3) -> bool {
    let spot = position.truncate();
    let is_well_inside = park.bounds.distance_inside(spot) > 2.0 * PITCH_RADIUS_M;
    let is_dry = position.z > park.lake_level_m + MIN_ABOVE_LAKE_M;
    is_well_inside
        && is_dry
        && is_level_around(city, position)
        && paths.iter().all(|path| path.is_clear_of(spot))
        && is_unbuilt(city, spot)
}

/// Whether the ground on four sides of a pitch is at about the height of its middle.
fn is_level_around(city: &City, position: Vec3) -> bool {
    [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
        .into_iter()
        .all(|direction| {
            let edge_z = city.pavement_level_m(position.truncate() + direction * PITCH_RADIUS_M);
            (edge_z - position.z).abs() < MAX_RISE_M
        })
}

/// Whether no prop or building stands on the middle part of a pitch.
fn is_unbuilt(city: &City, spot: Vec2) -> bool {
    const INSET_M: f32 = 0.5;
    let area = Rect::from_centre(spot, Vec2::splat(PITCH_RADIUS_M - INSET_M));
    !city
        .features_in(area)
        .iter()
        .any(|feature| matches!(feature, CityFeature::Prop(_) | CityFeature::Building(_)))
}
