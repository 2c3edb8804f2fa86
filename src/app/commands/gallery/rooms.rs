//! The gallery's views from indoors.

use super::moments::towards_sun;
use crate::city::{Building, BuildingFamily, BuildingUse, CabinKind, City, Pose, ShopInterior};
use crate::interior::{Interior, RoomKind};
use crate::world::World;
use glam::{Vec2, Vec3};
use std::cmp::Reverse;

/// A view of a room.
struct RoomView {
    pose: Pose,
    /// For how many people it has places.
    spot_count: usize,
    /// How many of those who are there now are in the picture.
    people_in_sight: usize,
}

/// The view of the best room of a storey that `is_wanted`.
fn room_in(
    world: &World,
    interior: &Interior,
    storey: usize,
    is_wanted: impl Fn(RoomKind) -> bool,
) -> Option<RoomView> {
    const MIN_COSINE: f32 = 0.75;
    let plan = interior.plan(storey);
    let index = plan.best_room(is_wanted)?;
    let room = &plan.rooms[index];
    let pose = interior.view_of_room(&plan, index);
    let occupants = interior.occupants(&plan, &world.people_in(interior.index));
    let in_sight = occupants.iter().filter(|occupant| {
        let direction = (occupant.feet - pose.position)
            .truncate()
            .normalize_or_zero();
        direction.dot(Vec2::from_angle(pose.yaw)) > MIN_COSINE
            && room
                .outline
                .contains(interior.frame.to_plan(occupant.feet.truncate()))
    });
    Some(RoomView {
        pose,
        spot_count: room.pieces.iter().flat_map(|piece| piece.spots()).count(),
        people_in_sight: in_sight.count(),
    })
}

fn towards_sun_on_map(world: &World) -> Vec2 {
    let to_sun = towards_sun(world.city(), world.simulation().moment());
    to_sun.truncate().normalize_or_zero()
}

fn interiors_where(
    city: &City,
    holds: impl Fn(&Building) -> bool,
) -> impl Iterator<Item = Interior> {
    let buildings = city
        .buildings
        .indexed()
        .filter(move |(_, building)| holds(building));
    buildings.filter_map(|(index, _)| Interior::new(city, index))
}

/// The busiest and best furnished of the cafés nearest to midtown whose doors face the sun.
pub fn cafe(world: &World) -> Option<Pose> {
    const CANDIDATES: usize = 30;
    const SPOTS_PER_PERSON: usize = 6;
    let city = world.city();
    let to_sun = towards_sun_on_map(world);
    let midtown = city.midtown().position;
    let is_sunny = |building: &Building| {
        building.has_shops
            && building.floor_count() < 9
            && building.door().outward.dot(to_sun) > 0.6
    };
    let mut interiors: Vec<Interior> = interiors_where(city, is_sunny).collect();
    interiors.sort_by_key(|interior| interior.frame.origin.distance(midtown) as u32);
    let cafes = interiors.iter().filter_map(|interior| {
        let is_cafe = |kind| match kind {
            RoomKind::Shop(number) => interior.shops[number].trade == ShopInterior::Tables,
            _ => false,
        };
        room_in(world, interior, 0, is_cafe)
    });
    let best = cafes
        .take(CANDIDATES)
        .max_by_key(|cafe| cafe.spot_count + SPOTS_PER_PERSON * cafe.people_in_sight)?;
    Some(best.pose)
}

/// An office in a glass tower that has people at their desks, the sun in its windows, and other
/// towers in sight but not in the way.
pub fn office_with_a_view(world: &World) -> Option<Pose> {
    const TOWERS: usize = 40;
    const FLOORS: [usize; 5] = [9, 14, 20, 28, 40];
    const NEAR_M: [f32; 6] = [20.0, 28.0, 36.0, 46.0, 60.0, 80.0];
    const FAR_M: [f32; 8] = [120.0, 150.0, 180.0, 220.0, 260.0, 320.0, 400.0, 500.0];
    let city = world.city();
    let to_sun = towards_sun_on_map(world);
    let is_glazed = |building: &Building| {
        building.usage == BuildingUse::Offices && building.family == BuildingFamily::GlassTower
    };
    let mut towers: Vec<Interior> = interiors_where(city, is_glazed).collect();
    towers.sort_by_key(|tower| Reverse(tower.floor_count()));
    let offices = towers.iter().take(TOWERS).flat_map(|tower| {
        FLOORS.into_iter().filter_map(move |floor| {
            let floor = floor.min(tower.floor_count().saturating_sub(2));
            room_in(world, tower, floor, |kind| kind == RoomKind::Office)
        })
    });
    let merit = |office: &RoomView| {
        let sunniness = Vec2::from_angle(office.pose.yaw)
            .dot(to_sun)
            .clamp(0.0, 0.7);
        let skyline = built_up_share(city, office.pose, &FAR_M).min(0.25);
        let blocked = built_up_share(city, office.pose, &NEAR_M);
        let life = office.people_in_sight.min(6) + office.spot_count.min(12) / 3;
        life as f32 + 5.0 * sunniness + 24.0 * skyline - 30.0 * blocked
    };
    let scored = offices.map(|office| (merit(&office), office.pose));
    scored
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, pose)| pose)
}

/// The share of a fan of points before a view that lie in or under a building.
fn built_up_share(city: &City, view: Pose, distances_m: &[f32]) -> f32 {
    const TURNS_RAD: [f32; 5] = [-0.6, -0.3, 0.0, 0.3, 0.6];
    const REACH_M: f32 = 6.0;
    let directions = TURNS_RAD.map(|turn_rad| Vec2::from_angle(view.yaw + turn_rad));
    let offsets = directions.into_iter().flat_map(|direction| {
        distances_m
            .iter()
            .map(move |distance_m| direction * distance_m)
    });
    let is_built_up = |offset: &Vec2| {
        city.skyline_height_m(view.position.truncate() + *offset, REACH_M) > view.position.z
    };
    offsets.filter(is_built_up).count() as f32 / (TURNS_RAD.len() * distances_m.len()) as f32
}

pub fn nave(world: &World) -> Option<Pose> {
    let is_church = |building: &Building| building.usage == BuildingUse::Church;
    let cathedral = interiors_where(world.city(), is_church).next()?;
    Some(room_in(world, &cathedral, 0, |kind| kind == RoomKind::Nave)?.pose)
}

/// The view along the aisle of a train from beside a door. It is the fullest in which nobody stands,
/// if there is one.
pub fn view_down_carriage(world: &World) -> Option<Pose> {
    const EYE: Vec3 = Vec3::new(-4.3, -0.42, 2.25);
    const AIM: Vec3 = Vec3::new(1.0, 0.55, 1.8);
    let transit = &world.simulation().transit;
    let seat_count = CabinKind::Train.cabin().seat_count;
    let trains = transit
        .shuttles(0.0)
        .filter(|(_, run, _)| transit.cabin_kind(run) == CabinKind::Train);
    let (_, _, pose) = trains
        .max_by_key(|(_, run, _)| (run.passengers.len() <= seat_count, run.passengers.len()))?;
    Some(Pose::looking_at(pose.to_world(EYE), pose.to_world(AIM)))
}
