//! The gallery's views from indoors.

use super::moments::towards_sun;
use crate::city::{
    Building, BuildingFamily, BuildingUse, CabinKind, City, Pose, Raycaster, ShopInterior,
    TICKS_PER_SECOND,
};
use crate::interior::{Interior, Room, RoomKind};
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
    /// Whether someone is so near that the picture's edge would cut them.
    is_crowded: bool,
}

/// The view of each room of a storey that `is_wanted`.
fn rooms_in(
    world: &World,
    interior: &Interior,
    storey: usize,
    is_wanted: impl Fn(RoomKind) -> bool,
) -> Vec<RoomView> {
    const MIN_COSINE: f32 = 0.75;
    const NEAR_M: f32 = 2.2;
    let plan = interior.plan(storey);
    let occupants = interior.occupants(&plan, &world.people_in(interior.index));
    let view = |(index, room): (usize, &Room)| {
        let pose = interior.view_of_room(&plan, index);
        let feet = occupants.iter().map(|occupant| occupant.feet.truncate());
        let in_room = feet.filter(|&feet| room.outline.contains(interior.frame.to_plan(feet)));
        let offsets = Vec::from_iter(in_room.map(|feet| feet - pose.position.truncate()));
        let cosine = |offset: &Vec2| offset.normalize_or_zero().dot(Vec2::from_angle(pose.yaw));
        RoomView {
            pose,
            spot_count: room.pieces.iter().flat_map(|piece| piece.spots()).count(),
            people_in_sight: offsets
                .iter()
                .filter(|offset| cosine(offset) > MIN_COSINE)
                .count(),
            is_crowded: offsets
                .iter()
                .any(|offset| cosine(offset) > 0.0 && offset.length() < NEAR_M),
        }
    };
    let rooms = plan.rooms.iter().enumerate();
    rooms
        .filter(|(_, room)| room.is_reached && is_wanted(room.kind))
        .map(view)
        .collect()
}

fn towards_sun_on_map(world: &World) -> Vec2 {
    let to_sun = towards_sun(world.city(), world.simulation().moment());
    to_sun.truncate().normalize_or_zero()
}

/// Whether nothing but its own walls keeps the sun from a point.
fn is_in_sun(world: &World, point: Vec3) -> bool {
    const OWN_WALLS_M: f32 = 12.0;
    const SEARCH_M: f32 = 600.0;
    let to_sun = world.sun().direction(world.city().compass());
    let outside = point + to_sun * OWN_WALLS_M;
    !world.city().is_inside_building(outside, 0.0)
        && Raycaster::new(world.city(), &[]).clear_distance_m(outside, to_sun, SEARCH_M) >= SEARCH_M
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

/// The busiest and best furnished of the cafés nearest to midtown on whose doors the sun shines.
pub fn cafe(world: &World) -> Option<Pose> {
    const CANDIDATES: usize = 20;
    const SPOTS_PER_PERSON: usize = 6;
    let city = world.city();
    let to_sun = towards_sun_on_map(world);
    let midtown = city.midtown().position;
    let is_sunny = |building: &Building| {
        building.has_shops
            && building.floor_count() < 9
            && building.door().outward.dot(to_sun) > 0.6
            && is_in_sun(world, city.on_pavement(building.door().threshold) + Vec3::Z)
    };
    let mut interiors: Vec<Interior> = interiors_where(city, is_sunny).collect();
    interiors.sort_by_key(|interior| interior.frame.origin.distance(midtown) as u32);
    let cafes = interiors.iter().flat_map(|interior| {
        let is_cafe = |kind| match kind {
            RoomKind::Shop(number) => interior.shops[number].trade == ShopInterior::Tables,
            _ => false,
        };
        rooms_in(world, interior, 0, is_cafe)
    });
    let best = cafes.take(CANDIDATES).max_by_key(|cafe| {
        (
            !cafe.is_crowded,
            cafe.spot_count + SPOTS_PER_PERSON * cafe.people_in_sight,
        )
    })?;
    Some(best.pose)
}

/// An office in a glass tower that has people at their desks, the sun in its windows, and other
/// towers in sight but not in the way.
pub fn office_with_a_view(world: &World) -> Option<Pose> {
    const TOWERS: usize = 60;
    const BEST_SKYLINE_SHARE: f32 = 0.12;
    const FLOORS: [usize; 5] = [9, 14, 20, 28, 40];
    const NEAR_M: [f32; 6] = [20.0, 30.0, 45.0, 60.0, 80.0, 100.0];
    const FAR_M: [f32; 8] = [120.0, 150.0, 180.0, 220.0, 260.0, 320.0, 400.0, 500.0];
    let city = world.city();
    let to_sun = towards_sun_on_map(world);
    let is_glazed = |building: &Building| {
        building.usage == BuildingUse::Offices && building.family == BuildingFamily::GlassTower
    };
    let mut towers: Vec<Interior> = interiors_where(city, is_glazed).collect();
    towers.sort_by_key(|tower| Reverse(tower.floor_count()));
    let offices = towers.iter().take(TOWERS).flat_map(|tower| {
        FLOORS.into_iter().flat_map(move |floor| {
            let floor = floor.min(tower.floor_count().saturating_sub(2));
            rooms_in(world, tower, floor, |kind| kind == RoomKind::Office)
        })
    });
    let merit = |office: &RoomView| {
        let sunniness = Vec2::from_angle(office.pose.yaw)
            .dot(to_sun)
            .clamp(0.0, 0.7)
            * f32::from(is_in_sun(world, office.pose.position));
        let off_skyline = (built_up_share(city, office.pose, &FAR_M) - BEST_SKYLINE_SHARE).abs();
        let blocked = built_up_share(city, office.pose, &NEAR_M);
        let life = 3 * office.people_in_sight.min(4) + office.spot_count.min(12);
        life as f32 + 16.0 * sunniness - 40.0 * (off_skyline + blocked)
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
    let naves = rooms_in(world, &cathedral, 0, |kind| kind == RoomKind::Nave);
    Some(naves.into_iter().max_by_key(|nave| nave.spot_count)?.pose)
}

/// Runs on until the sun shines into the train that [`view_down_carriage`] shows, or gives up.
pub fn run_until_carriage_is_sunlit(world: &mut World) {
    const MAX_WAIT_S: u32 = 150;
    for _ in 0..MAX_WAIT_S {
        let is_sunlit = |view: Pose| {
            [0.0, 4.0, 8.0]
                .into_iter()
                .all(|ahead_m| is_in_sun(world, view.position + view.forward() * ahead_m))
        };
        if view_down_carriage(world).is_none_or(is_sunlit) {
            return;
        }
        world.run_ticks(TICKS_PER_SECOND.into());
    }
}

/// The view along the aisle of a train from beside a door. It is the fullest in which nobody stands,
/// if there is one.
pub fn view_down_carriage(world: &World) -> Option<Pose> {
    const EYE: Vec3 = Vec3::new(-4.75, -0.2, 2.2);
    const AIM: Vec3 = Vec3::new(1.0, 0.4, 1.75);
    let transit = &world.simulation().transit;
    let seat_count = CabinKind::Train.cabin().seat_count;
    let trains = transit
        .shuttles(0.0)
        .filter(|(_, run, _)| transit.cabin_kind(run) == CabinKind::Train);
    let (_, _, pose) = trains
        .max_by_key(|(_, run, _)| (run.passengers.len() <= seat_count, run.passengers.len()))?;
    Some(Pose::looking_at(pose.to_world(EYE), pose.to_world(AIM)))
}
