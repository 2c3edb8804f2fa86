//! Where people leave their vehicles, and how they get to them from the sidewalk.

use crate::base::polygon::Rect;
use crate::base::random::hashed_fraction;
use crate::city::{BerthId, BerthKind, City, KERB_HEIGHT_M, VehicleKind};
use crate::sim::transit::Access;
use glam::Vec2;

/// A berth is looked for within the first of these distances of a door, and then the second.
const REACHES_M: [f32; 2] = [90.0, 300.0];
/// Someone who gets in or out stands this far behind the kerb, clear of the swing of a tail.
const BEHIND_KERB_M: f32 = 0.75;
/// They do so at the first of these distances along the kerb at which nothing is in their way.
const ASIDE_M: [f32; 7] = [0.0, 1.0, -1.0, 2.0, -2.0, 3.2, -3.2];

/// The berth that someone uses for a building: one of those near it.
pub fn usual_berth(city: &City, person: u32, near: Vec2) -> Option<BerthId> {
    let network = &city.network;
    REACHES_M.into_iter().find_map(|reach_m| {
        let berths = city
            .lanes_near(near, reach_m)
            .into_iter()
            .filter_map(|lane| network.lanes[lane].berth);
        let in_town = berths.filter(|&berth| network.berths[berth].kind != BerthKind::Highway);
        in_town.min_by_key(|berth| hashed_fraction(person, berth.0).to_bits())
    })
}

/// The way to a vehicle at a berth: over the sidewalk to the kerb, or in at the garage's door.
pub fn way_to_berth(city: &City, id: BerthId) -> Option<Access> {
    let berth = city.network.berths.get(id.index())?;
    let centre = berth.way_out.point_at(0.0);
    match berth.kind {
        BerthKind::Highway => None,
        BerthKind::Garage => {
            let door = &city.walks.doors[nearest_door(city, centre.truncate(), false)? as usize];
            Some(Access {
                walk: door.walk,
                points: door.way_in.into(),
            })
        }
        BerthKind::Kerb | BerthKind::Bay => {
            let lane = &city.network.lanes[berth.lane];
            let outward = lane.direction_at(berth.merge_m).perp() * city.network.side.kerb_sign();
            let road = &city.streets.roads[lane.road];
            let to_kerb_m = road.half_width_m() - road.distance_to_centre_line_m(centre.truncate());
            let on_sidewalk =
                centre + (outward * (to_kerb_m + BEHIND_KERB_M)).extend(KERB_HEIGHT_M);
            let mut ways = ASIDE_M.into_iter().filter_map(|aside_m| {
                Access::through(
                    city,
                    &[on_sidewalk + (outward.perp() * aside_m).extend(0.0)],
                )
            });
            ways.find(|way| city.is_way_clear(way.points[0], way.points[1]))
        }
    }
}

/// The door that a driver from out of town goes in at: for a van or a lorry, a shop's if one is near.
pub fn door_called_at(city: &City, berth: BerthId, kind: VehicleKind) -> Option<u32> {
    let berth = city
        .network
        .berths
        .get(berth.index())
        .filter(|berth| berth.is_kerbside())?;
    let point = berth.way_out.point_at(0.0).truncate();
    let shop = kind
        .delivers()
        .then(|| nearest_door(city, point, true))
        .flatten();
    shop.or_else(|| nearest_door(city, point, false))
}

fn nearest_door(city: &City, point: Vec2, needs_shop: bool) -> Option<u32> {
    const REACH_M: f32 = 70.0;
    let near = city
        .buildings_in(Rect::from_centre(point, Vec2::splat(REACH_M)))
        .into_iter();
    let suitable = near.filter(|&index| !needs_shop || city.buildings[index].has_shops);
    let doors = suitable.filter_map(|index| {
        let [.., just_indoors] = city.walks.doors.get(index)?.way_in;
        Some((
            just_indoors.truncate().distance(point).to_bits(),
            index as u32,
        ))
    });
    doors.min().map(|(_, door)| door)
}
