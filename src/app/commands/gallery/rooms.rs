//! The gallery's views from indoors.

use crate::city::{
    Building, BuildingFamily, BuildingUse, CabinKind, City, Place, Pose, ShopInterior,
};
use crate::interior::{Interior, RoomKind};
use crate::world::World;
use glam::{Vec2, Vec3};
use std::cmp::Reverse;

/// The view of the best room of a storey that `is_wanted`, and for how many people it has places.
fn room_in(
    interior: &Interior,
    storey: usize,
    is_wanted: impl Fn(RoomKind) -> bool,
) -> Option<(Place, usize)> {
    let plan = interior.plan(storey);
    let room = plan.best_room(is_wanted)?;
    let view = interior.view_of_room(&plan, room);
    Some((
        Place::from_the_air(view.position, 1.0, view),
        plan.rooms[room]
            .pieces
            .iter()
            .flat_map(|piece| piece.spots())
            .count(),
    ))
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

/// The best furnished of the cafés nearest to midtown whose doors face the sun, which are busy at
/// lunchtime.
pub fn cafe(city: &City, to_sun: Vec2) -> Option<Place> {
    const CANDIDATES: usize = 12;
    let midtown = city.find_place("midtown").ok()?.position.truncate();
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
        room_in(interior, 0, is_cafe)
    });
    let (place, _) = cafes
        .take(CANDIDATES)
        .max_by_key(|&(_, spot_count)| spot_count)?;
    Some(place)
}

/// An office in one of the tallest towers, on the lowest floor that looks over its neighbours. From
/// much higher, the windows show little but sky.
pub fn office_with_a_view(city: &City) -> Option<Place> {
    const TOWERS: usize = 20;
    const WANTED_DESKS: usize = 12;
    const FLOORS: [usize; 5] = [14, 20, 28, 40, 60];
    let is_glazed = |building: &Building| {
        building.usage == BuildingUse::Offices && building.family == BuildingFamily::GlassTower
    };
    let mut towers: Vec<Interior> = interiors_where(city, is_glazed).collect();
    towers.sort_by_key(|tower| Reverse(tower.floor_count()));
    towers.truncate(TOWERS);
    let offices = FLOORS.into_iter().flat_map(|floor| {
        towers.iter().filter_map(move |tower| {
            let floor = floor.min(tower.floor_count().saturating_sub(2));
            room_in(tower, floor, |kind| kind == RoomKind::Office)
        })
    });
    let (office, _) = offices.min_by_key(|(office, desk_count)| {
        blocked_sight_lines(city, office.view) + WANTED_DESKS.saturating_sub(*desk_count)
    })?;
    Some(office)
}

/// How many of a fan of points before a view lie in or under a building.
fn blocked_sight_lines(city: &City, view: Pose) -> usize {
    const TURNS_RAD: [f32; 5] = [-0.6, -0.3, 0.0, 0.3, 0.6];
    const DISTANCES_M: [f32; 8] = [20.0, 28.0, 36.0, 46.0, 60.0, 80.0, 110.0, 140.0];
    const REACH_M: f32 = 6.0;
    let directions = TURNS_RAD.map(|turn_rad| Vec2::from_angle(view.yaw + turn_rad));
    let offsets = directions
        .into_iter()
        .flat_map(|direction| DISTANCES_M.map(|distance_m| direction * distance_m));
    let is_blocked = |offset: &Vec2| {
        city.skyline_height_m(view.position.truncate() + *offset, REACH_M) > view.position.z
    };
    offsets.filter(is_blocked).count()
}

pub fn nave(city: &City) -> Option<Place> {
    let cathedral =
        interiors_where(city, |building| building.usage == BuildingUse::Church).next()?;
    let (place, _) = room_in(&cathedral, 0, |kind| kind == RoomKind::Nave)?;
    Some(place)
}

/// The view along the aisle of the train that has the most passengers, from beside a door.
pub fn view_down_carriage(world: &World) -> Option<Pose> {
    const EYE: Vec3 = Vec3::new(-4.6, -0.42, 2.25);
    const AIM: Vec3 = Vec3::new(1.0, 0.55, 1.85);
    let transit = &world.simulation().transit;
    let trains = transit
        .shuttles(0.0)
        .filter(|(_, run, _)| transit.cabin_kind(run) == CabinKind::Train);
    let (_, _, pose) = trains.max_by_key(|(_, run, _)| run.passengers.len())?;
    Some(Pose::looking_at(pose.to_world(EYE), pose.to_world(AIM)))
}
