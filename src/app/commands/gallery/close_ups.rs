//! The gallery's views from a few metres off.

use super::rooms::view_down_carriage;
use crate::city::{
    Building, City, DistrictCharacter, EYE_HEIGHT_M, Place, Pose, Raycaster, Road, RoadClass,
    Shopfront, WalkNodeId,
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
    /// The same, once people are crossing there.
    Crossing,
    Person,
    Car,
    /// The inside of a train, if the city has one.
    Carriage,
    /// The view of a room that this picks, by who is in it.
    Room(fn(&World) -> Option<Pose>),
}

/// A view of a subject, and the middle of that subject.
struct Portrait {
    eye: Vec3,
    subject: Vec3,
}

impl CloseUp {
    /// The distance that is sharp, if this is a portrait.
    pub fn focus_m(self) -> Option<f32> {
        match self {
            Self::Place | Self::Crossing | Self::Carriage | Self::Room(_) => None,
            Self::Person => Some(DISTANCE_M),
            Self::Car => Some(DISTANCE_M + 0.6),
        }
    }

    /// The view of a subject near a place, if there is any.
    pub fn find_view(self, world: &World, place: &Place) -> Option<Pose> {
        let portraits = match self {
            Self::Place | Self::Crossing => return Some(place.view),
            Self::Carriage => return view_down_carriage(world),
            Self::Room(find) => return find(world),
            Self::Person => portraits_of_people(world),
            Self::Car => portraits_of_cars(world),
        };
        best_portrait(world, portraits, place.position)
            .map(|best| Pose::looking_at(best.eye, best.subject))
    }
}

/// Each who walks along a sidewalk, from ahead and a little to one side.
fn portraits_of_people(world: &World) -> Vec<Portrait> {
    let is_in_stride = |person: &&Person| {
        person.phase == WalkPhase::Walking && !person.is_jogger && person.company.escort.is_none()
    };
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
            let is_crowded = movers.iter().any(|mover| mover.contains(portrait.eye, 1.7));
            let is_hidden = with_movers.is_obstructed(portrait.eye)
                || scenery.clear_distance_m(portrait.eye, to_subject, distance_m) < distance_m;
            let is_shaded =
                Raycaster::new(city, &[]).clear_distance_m(portrait.subject, to_sun, SUN_SEARCH_M)
                    < SUN_SEARCH_M;
            (
                is_hidden,
                is_shaded,
                is_crowded,
                to_subject.dot(to_sun) > 0.0,
            )
        })
}

/// The view of the shop nearest to a point whose front the sun shines on, in a low building if
/// there is one.
pub fn before_shopfront(city: &City, near: Vec3, to_sun: Vec3) -> Option<Place> {
    const SEARCH_RADIUS_M: f32 = 700.0;
    const MAX_FLOORS: u32 = 8;
    /// The camera stands so far out from the front, and so far short of its middle.
    const OUT_M: f32 = 4.6;
    const SHORT_M: f32 = 4.6;
    let scenery = |margin_m: f32| Raycaster {
        margin_m,
        ..Raycaster::new(city, &[])
    };
    let view_of = |building: &Building, front: Shopfront| {
        let (wall, outward) = (&front.wall, front.wall.outward());
        let middle =
            wall.start + wall.direction * f32::midpoint(front.span_m.start_m, front.span_m.end_m);
        let target = middle.extend(building.floor_level_m(0.0) + EYE_HEIGHT_M + 0.45);
        let foot = city.on_pavement(middle + outward * OUT_M - wall.direction * SHORT_M);
        let before_glass = target + (outward * 1.6).extend(-0.6);
        let (to_eye, distance_m) =
            (foot + Vec3::Z * EYE_HEIGHT_M - before_glass).normalize_and_length();
        let is_hidden = scenery(1.0).is_obstructed(foot + Vec3::Z)
            || scenery(0.6).clear_distance_m(before_glass, to_eye, distance_m) < distance_m;
        let is_shaded = outward.dot(to_sun.truncate()) < 0.25
            || scenery(0.0).clear_distance_m(before_glass, to_sun, SEARCH_RADIUS_M)
                < SEARCH_RADIUS_M;
        let is_tower = building.floor_count() > MAX_FLOORS;
        let cost = (is_hidden, is_shaded, is_tower, foot.distance(near) as u32);
        (cost, Place::on_foot(foot, target))
    };
    let buildings = city.buildings_near(near.truncate(), SEARCH_RADIUS_M);
    let views =
        buildings.filter_map(|building| Some(view_of(building, building.shopfronts().pop()?)));
    views.min_by_key(|(cost, _)| *cost).map(|(_, place)| place)
}

/// The view from inside a junction of the crossing that the most people use, with its queue behind
/// it. The place is the middle of the crossing.
pub fn over_busiest_crossing(city: &City) -> Option<Place> {
    const EYE_M: Vec3 = Vec3::new(8.5, 5.0, 2.1);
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
    let middle = from.midpoint(to);
    let along = (from - to).truncate().normalize();
    let junctions = city
        .streets
        .junctions
        .iter()
        .map(|junction| junction.position - middle.truncate());
    let to_junction = junctions.min_by_key(|offset| offset.length() as u32)?;
    let inward = along.perp() * along.perp_dot(to_junction).signum();
    let eye = middle + (inward * EYE_M.x + along * EYE_M.y).extend(EYE_M.z);
    Some(Place {
        position: middle,
        view: Pose::looking_at(eye, middle + Vec3::Z * EYE_M.z),
        ..Place::on_foot(from, to)
    })
}

/// The view along a side street of a district with this character, or of the likest that there is.
/// It avoids the street of a place that is `shown` already.
pub fn along_street_in(city: &City, character: DistrictCharacter, shown: &Place) -> Option<Place> {
    const REACH_M: f32 = 35.0;
    const COST_PER_FLOOR: u32 = 5;
    const MOST_DOORS: u32 = 30;
    let penalty = |road: &Road| {
        let middle = road.midpoint();
        let is_shown = middle.distance(shown.position.truncate()) < road.length_m / 2.0;
        let local = city.district_at(middle).character;
        let is_unlike =
            (local == DistrictCharacter::Suburb) != (character == DistrictCharacter::Suburb);
        let is_wide = character == DistrictCharacter::OldTown && road.class != RoadClass::Lane;
        // Both kinds of district are most themselves where many low houses stand side by side.
        let houses: Vec<&Building> = city.buildings_near(middle, REACH_M).collect();
        let floors = houses
            .iter()
            .map(|house| house.floor_count())
            .max()
            .unwrap_or(0);
        let doors = houses
            .iter()
            .filter(|house| house.door().threshold.distance(middle) < REACH_M);
        // The least is best. Each term is in doors' worth.
        let faults = [
            (is_shown || is_unlike, 1000),
            (local != character, 14),
            (is_wide, 20),
        ];
        let fault_cost: u32 = faults
            .map(|(is_so, cost)| u32::from(is_so) * cost)
            .iter()
            .sum();
        fault_cost + COST_PER_FLOOR * floors + MOST_DOORS.saturating_sub(doors.count() as u32)
    };
    let roads = city
        .streets
        .roads
        .iter()
        .filter(|road| road.class.is_side_street());
    best_typical_road(city, roads.collect(), penalty).map(|road| viewpoint_along_road(city, road))
}
