//! The gallery's views from a few metres off.

use crate::base::id::Thing;
use crate::city::{
    City, DistrictCharacter, EYE_HEIGHT_M, Place, Pose, Raycaster, Road, RoadClass, WalkNodeId,
};
use crate::generate::{best_typical_road, viewpoint_along_road};
use crate::player::temporary_obstacles_near;
use crate::sim::crowd::{Person, WalkPhase};
use crate::world::World;
use glam::{Vec2, Vec3};

const DISTANCE_M: f32 = 3.0;
/// So many of the nearest are looked at for one that stands in the sun, with nothing in the way.
const CANDIDATES: usize = 150;

/// What a close view shows. One who moves is found only once the city has been populated.
#[derive(Clone, Copy)]
pub enum CloseUp {
    /// The place itself, from exactly its own viewpoint.
    Place,
    Person,
    Car,
}

/// A view of a subject, and the middle of that subject.
struct Portrait {
    eye: Vec3,
    subject: Vec3,
}

impl CloseUp {
    /// The view of a subject near a place, if there is any.
    pub fn find_view(self, world: &World, place: &Place) -> Option<Pose> {
        let portraits = match self {
            Self::Place => return Some(place.view),
            Self::Person => portraits_of_people(world),
            Self::Car => portraits_of_cars(world),
        };
        best_portrait(world, portraits, place.position)
            .map(|best| Pose::looking_at(best.eye, best.subject))
    }
}

/// Each who walks along a sidewalk, from ahead and a little to one side.
fn portraits_of_people(world: &World) -> Vec<Portrait> {
    let is_in_stride = |person: &&Person| person.phase == WalkPhase::Walking && !person.is_jogger;
    let portrait = |person: &Person| {
        let to_eye = person
            .facing
            .rotate(Vec2::from_angle(-0.25 * person.left_m.signum()));
        Portrait {
            eye: person.position + (to_eye * DISTANCE_M).extend(1.45),
            subject: person.position + Vec3::Z * 1.1,
        }
    };
    world
        .simulation()
        .crowd
        .people()
        .iter()
        .filter(is_in_stride)
        .map(portrait)
        .collect()
}

/// Each car in the traffic, from off a front corner.
fn portraits_of_cars(world: &World) -> Vec<Portrait> {
    const MIN_LENGTH_M: f32 = 3.5;
    let network = &world.city().network;
    let mut portraits = Vec::new();
    for vehicle in world.simulation().traffic.vehicles() {
        if vehicle.body.kind.is_long() || vehicle.body.length_m < MIN_LENGTH_M {
            continue;
        }
        let pose = vehicle.pose(network, 0.0);
        let front = pose.position + (pose.heading * 0.35 * vehicle.body.length_m).extend(0.0);
        let to_eye = pose
            .heading
            .rotate(Vec2::from_angle(0.75 * network.side.kerb_sign()));
        portraits.push(Portrait {
            eye: front + (to_eye * (DISTANCE_M + 0.8)).extend(1.35),
            subject: front.lerp(pose.position, 0.6) + Vec3::Z * 0.8,
        });
    }
    portraits
}

/// Of those near a point, the nearest with a clear view and the sun on the side that is seen.
fn best_portrait(world: &World, mut portraits: Vec<Portrait>, near: Vec3) -> Option<Portrait> {
    const SUN_SEARCH_M: f32 = 300.0;
    let city = world.city();
    let to_sun = world.sun().direction(city.compass());
    portraits.sort_by_cached_key(|portrait| portrait.subject.distance(near) as u32);
    portraits
        .into_iter()
        .take(CANDIDATES)
        .min_by_key(|portrait| {
            let movers = temporary_obstacles_near(
                city,
                world.simulation(),
                portrait.eye.truncate(),
                DISTANCE_M,
                0.0,
            );
            let with_movers = Raycaster {
                margin_m: 0.7,
                ..Raycaster::new(city, &movers)
            };
            let (to_subject, distance_m) = (portrait.subject - portrait.eye).normalize_and_length();
            let scenery = Raycaster {
                margin_m: 0.4,
                ..Raycaster::new(city, &[])
            };
            let is_hidden = with_movers.is_obstructed(portrait.eye)
                || scenery.clear_distance_m(portrait.eye, to_subject, distance_m) < distance_m;
            let is_shaded =
                Raycaster::new(city, &[]).clear_distance_m(portrait.subject, to_sun, SUN_SEARCH_M)
                    < SUN_SEARCH_M;
            (is_hidden, is_shaded, to_subject.dot(to_sun) > 0.0)
        })
}

/// The view from the sidewalk of the shop nearest to a point whose front the sun shines on.
pub fn before_shopfront(city: &City, near: Vec3, to_sun: Vec3) -> Option<Place> {
    const SEARCH_RADIUS_M: f32 = 500.0;
    const ALONG_WALK_M: f32 = 4.5;
    let shops = city
        .buildings_near(near.truncate(), SEARCH_RADIUS_M)
        .filter(|building| building.has_shops);
    let views = shops.filter_map(|building| {
        let Thing::Building(index) = building.id.decode() else {
            return None;
        };
        let door = city.walks.doors.get(index)?;
        let [on_walk, _, threshold, _] = door.way_in;
        let outward = (on_walk - threshold).with_z(0.0).try_normalize()?;
        let along = outward.cross(Vec3::Z);
        let foot = on_walk + outward * 1.6 + along * 0.5;
        let is_shaded =
            Raycaster::new(city, &[]).clear_distance_m(on_walk + Vec3::Z, to_sun, SEARCH_RADIUS_M)
                < SEARCH_RADIUS_M;
        let is_cramped = Raycaster {
            margin_m: 1.0,
            ..Raycaster::new(city, &[])
        }
        .is_obstructed(foot + Vec3::Z);
        let is_narrow = building.lot.min_width() < 3.0 * ALONG_WALK_M;
        let cost = (
            is_cramped || is_narrow,
            is_shaded || outward.dot(to_sun) < 0.15,
            foot.distance(near) as u32,
        );
        Some((
            cost,
            Place::on_foot(
                foot,
                threshold + along * ALONG_WALK_M + Vec3::Z * (EYE_HEIGHT_M + 0.2),
            ),
        ))
    });
    views.min_by_key(|(cost, _)| *cost).map(|(_, place)| place)
}

/// The view over the crossing that the most people use, from a little behind its kerb.
pub fn over_busiest_crossing(city: &City) -> Option<Place> {
    const BEHIND_CORNER_M: f32 = 1.0;
    let walks = &city.walks;
    let draw = |node: WalkNodeId| {
        let exits = walks.nodes[node].exits.iter();
        exits
            .map(|&exit| walks.walks[exit].attractiveness)
            .sum::<f32>()
    };
    let crossings = walks.walks.iter().filter(|walk| walk.crossing.is_some());
    let busiest = crossings.max_by_key(|walk| (1e3 * (draw(walk.from) + draw(walk.to))) as u32)?;
    let (from, to) = walks.end_positions(busiest);
    Some(Place::on_foot(
        from.move_towards(to, -BEHIND_CORNER_M),
        to + Vec3::Z * 3.0,
    ))
}

/// The view along a side street of a district with this character, or of the likest that there is.
/// It avoids the street of a place that is `shown` already.
pub fn along_street_in(city: &City, character: DistrictCharacter, shown: &Place) -> Option<Place> {
    let midtown = city.midtown().position;
    let penalty = |road: &Road| {
        let is_elsewhere = city.district_at(road.midpoint()).character != character;
        let distance_m = road.midpoint().distance(midtown);
        // Both kinds of district are most themselves far from the towers.
        let location_m = 1e4 - distance_m.min(1e4);
        let is_wide = character == DistrictCharacter::OldTown && road.class != RoadClass::Lane;
        let is_shown = road.midpoint().distance(shown.position.truncate()) < road.length_m / 2.0;
        (location_m + 1e5 * f32::from(is_elsewhere || is_shown) + 1e4 * f32::from(is_wide)) as u32
    };
    let roads = city
        .streets
        .roads
        .iter()
        .filter(|road| road.class.is_side_street());
    best_typical_road(city, roads.collect(), penalty).map(|road| viewpoint_along_road(city, road))
}
