//! A market day: pitches beside the paths of a park, on which stalls go up as their vendors arrive.

use crate::base::path::nearest_on_segment;
use crate::base::polygon::Rect;
use crate::city::{City, Feature, LAKE_LEVEL_M, Park, WalkId};
use glam::{Vec2, Vec3};
use serde::Serialize;

const MOST_STALLS: usize = 14;
const SPACING_M: f32 = 4.2;
/// From the edge of a path's room to a stall's middle, and from there to its vendor.
const SETBACK_M: f32 = 1.7;
const BEHIND_M: f32 = 1.05;
/// A stall needs this much level, open ground around its middle.
const ROOM_M: f32 = 1.9;
/// Level ground rises or falls by less than this over that distance.
const STEEPEST_M: f32 = 0.3;

#[derive(Clone, Debug, Serialize)]
pub struct Market {
    pub stalls: Vec<Stall>,
    /// The raw tick at which it packs up.
    pub until: u64,
    /// Its number in the log of causes.
    pub record: u32,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Stall {
    /// The path that it faces, and the point of that path's middle line before it.
    pub walk: WalkId,
    pub front: Vec3,
    pub position: Vec3,
    pub is_up: bool,
}

impl Stall {
    pub fn facing(&self) -> Vec2 {
        (self.front - self.position)
            .truncate()
            .normalize_or(Vec2::X)
    }

    /// Where its vendor stands.
    pub fn behind(&self) -> Vec3 {
        self.position - self.facing().extend(0.0) * BEHIND_M
    }
}

/// The park that a market near a point would be held in.
pub fn venue(city: &City, near: Vec2) -> Option<&Park> {
    city.parks
        .iter()
        .min_by_key(|park| near.clamp(park.bounds.min, park.bounds.max).distance(near) as u32)
}

/// Close together, and as near to a point as the parks allow; none if they have no room.
pub fn pitches(city: &City, near: Vec2) -> Vec<Stall> {
    let Some(park) = venue(city, near) else {
        return Vec::new();
    };
    let paths = paths_of(city, park);
    let mut sites: Vec<Stall> = paths.iter().flat_map(|path| path.sites(park)).collect();
    let is_fit = |site: &Stall| has_room(city, park, &paths, site.position);
    sites.sort_by_cached_key(|site| site.position.truncate().distance_squared(near) as u64);
    let Some(&first) = sites.iter().find(|site| is_fit(site)) else {
        return Vec::new();
    };
    sites.sort_by_cached_key(|site| site.position.distance_squared(first.position) as u64);
    let mut stalls: Vec<Stall> = Vec::new();
    for site in sites {
        if stalls.len() < MOST_STALLS
            && stalls
                .iter()
                .all(|own| own.position.distance(site.position) > SPACING_M)
            && is_fit(&site)
        {
            stalls.push(site);
        }
    }
    stalls
}

/// A walk with at least one end in a park.
struct Footpath {
    walk: WalkId,
    ends: [Vec3; 2],
    room_m: f32,
}

impl Footpath {
    /// One on either side for each metre, but for those at its ends.
    fn sites(&self, park: &Park) -> impl Iterator<Item = Stall> {
        let [from, to] = self.ends;
        let (way, length_m) = (to - from).truncate().normalize_and_length();
        let steps = 2..(length_m as u32).saturating_sub(1);
        steps
            .flat_map(|step| [(step, -1.0), (step, 1.0)])
            .map(move |(step, side)| {
                let front = from.lerp(to, step as f32 / length_m);
                let spot = front.truncate() + way.perp() * side * (self.room_m + SETBACK_M);
                Stall {
                    walk: self.walk,
                    front,
                    position: spot.extend(park.height(spot)),
                    is_up: false,
                }
            })
    }
}

/// Each stretch once, by the even walk of its pair.
fn paths_of(city: &City, park: &Park) -> Vec<Footpath> {
    let walks = &city.walks;
    let path = |walk: WalkId| {
        let [from, to] =
            [walks.walks[walk].from, walks.walks[walk].to].map(|node| &walks.nodes[node]);
        Footpath {
            walk,
            ends: [from.position, to.position],
            room_m: from.room_m.max(to.room_m),
        }
    };
    let is_in_park = |path: &Footpath| {
        path.ends
            .iter()
            .any(|end| park.bounds.depth(end.truncate()) > 0.0)
    };
    (0..walks.walks.len())
        .step_by(2)
        .map(WalkId::new)
        .map(path)
        .filter(is_in_park)
        .collect()
}

/// Whether a stall would stand on dry, level ground, clear of the paths and of all that is built.
fn has_room(city: &City, park: &Park, paths: &[Footpath], position: Vec3) -> bool {
    let spot = position.truncate();
    let level = position.z;
    let is_level = |way: Vec2| (park.height(spot + way * ROOM_M) - level).abs() < STEEPEST_M;
    let is_off = |path: &Footpath| {
        let [from, to] = path.ends.map(Vec3::truncate);
        nearest_on_segment(spot, from, to).distance(spot) > path.room_m + SETBACK_M - 0.1
    };
    let is_clear = |feature: &Feature| !matches!(feature, Feature::Prop(_) | Feature::Building(_));
    park.bounds.depth(spot) > 2.0 * ROOM_M
        && level > LAKE_LEVEL_M + 0.4
        && [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .into_iter()
            .all(is_level)
        && paths.iter().all(is_off)
        && city
            .features_in(Rect::around(spot, Vec2::splat(ROOM_M - 0.5)))
            .iter()
            .all(is_clear)
}
