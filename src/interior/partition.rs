//! Divides a storey into rooms: first into bands before and behind the corridor, then each band
//! into suites, and each suite into rooms. Walls keep off the windows where they can.

use super::geometry::{MIN_AREA_M2, common_part, convex_parts};
use super::{DoorKind, HoleKind, Interior, OuterWall, Room, RoomKind, Storey, StoreyUse};
use crate::base::polygon::{Polygon, Rect};
use crate::base::random::hashed_fraction;
use crate::city::{BuildingFamily, BuildingUse};
use glam::Vec2;

/// No cut leaves less than this beside it.
const MIN_ROOM_M: f32 = 1.9;
/// The largest piece of an open space. Its furniture is laid out and drawn piece by piece.
const OPEN_ROOM_M: Vec2 = Vec2::splat(14.0);
/// The suite and the space of the corridor, and of all that is open to it.
pub const COMMON: u16 = 0;

struct Partitioner<'a> {
    interior: &'a Interior,
    storey: &'a Storey,
    walls: &'a [OuterWall],
    /// The floor, in convex parts.
    parts: Vec<Polygon>,
    rooms: Vec<Room>,
    /// The last number that was given to a suite or a space.
    last_number: u16,
}

/// The two parts of a rectangle on either side of a cut across an axis.
fn cut_at(area: Rect, axis: usize, at_m: f32) -> [Rect; 2] {
    let [mut low, mut high] = [area; 2];
    let at_m = at_m.clamp(area.min[axis], area.max[axis]);
    low.max[axis] = at_m;
    high.min[axis] = at_m;
    [low, high]
}

/// The parts of a rectangle between some cuts across an axis, which are in order.
fn strips_between(area: Rect, axis: usize, cuts_m: &[f32]) -> Vec<Rect> {
    let mut strips = Vec::new();
    let mut rest = area;
    for &at_m in cuts_m {
        let [low, high] = cut_at(rest, axis, at_m);
        strips.push(low);
        rest = high;
    }
    strips.push(rest);
    strips
}

/// Divides the floor within a storey's walls. A dwelling's rooms are all living rooms as yet.
pub fn partition(
    interior: &Interior,
    storey: &Storey,
    floor: &Polygon,
    walls: &[OuterWall],
) -> Vec<Room> {
    let mut partitioner = Partitioner {
        interior,
        storey,
        walls,
        parts: convex_parts(floor),
        rooms: Vec::new(),
        last_number: COMMON,
    };
    let bounds = floor.bounds().grown(0.01);
    match interior.core {
        Some(core) => {
            // The corridor takes in a band before it that is too shallow for rooms.
            let has_front_rooms = bounds.min.y < -core.corridor_m - MIN_ROOM_M;
            let front_m = if has_front_rooms {
                -core.corridor_m
            } else {
                bounds.min.y
            };
            let bands = strips_between(bounds, 1, &[front_m, 0.0]);
            partitioner.add_core();
            partitioner.add_corridor(bands[1]);
            partitioner.add_front(bands[0]);
            partitioner.add_band(bands[2]);
        }
        None => partitioner.add_front(bounds),
    }
    partitioner.rooms
}

impl Partitioner<'_> {
    fn new_number(&mut self) -> u16 {
        self.last_number += 1;
        self.last_number
    }

    /// Adds what lies of the floor in a rectangle, as a room for each convex part.
    fn add(&mut self, area: Rect, kind: RoomKind, suite: u16, space: u16) {
        if area.size().min_element() <= 0.0 {
            return;
        }
        for part in &self.parts {
            let outline = common_part(part, &area.to_polygon());
            if outline.area() > MIN_AREA_M2 {
                self.rooms.push(Room::new(outline, kind, suite, space));
            }
        }
    }

    fn add_walled(&mut self, area: Rect, kind: RoomKind, suite: u16) {
        let space = self.new_number();
        self.add(area, kind, suite, space);
    }

    fn add_core(&mut self) {
        let Some(core) = self.interior.core else {
            return;
        };
        self.add_walled(core.stairs.area(), RoomKind::Stairs, COMMON);
        if let Some(lift) = core.lift {
            let kind = match self.storey.usage {
                StoreyUse::Roof => RoomKind::Void,
                _ => RoomKind::Lift,
            };
            self.add_walled(lift, kind, COMMON);
            let shaft = Rect::from_corners(lift.min.with_y(lift.max.y), core.area().max);
            self.add_walled(shaft, RoomKind::Void, COMMON);
        }
    }

    /// Whether it is the ground floor of a building with a reception.
    fn has_reception(&self) -> bool {
        let building = &self.interior.building;
        let is_grand = matches!(building.usage, BuildingUse::Offices | BuildingUse::Hotel)
            || building.family == BuildingFamily::Civic
                && !matches!(self.storey.usage, StoreyUse::Hall(_));
        self.storey.number == 0 && is_grand && building.floor_count() > 1
    }

    fn has_shops(&self) -> bool {
        self.storey.number == 0 && !self.interior.shops.is_empty()
    }

    fn add_corridor(&mut self, area: Rect) {
        let kind = match self.storey.usage {
            StoreyUse::House => RoomKind::Hallway,
            _ => RoomKind::Corridor,
        };
        self.add(area, kind, COMMON, COMMON);
    }

    /// Adds the band that lies before the corridor. On the ground floor, the way in leads through
    /// it.
    fn add_front(&mut self, band: Rect) {
        const MIN_HALL_M: f32 = 0.95;
        if self.has_reception() && !self.has_shops() {
            return self.add(band, RoomKind::Lobby, COMMON, COMMON);
        }
        let interior = self.interior;
        let door = interior.doors[0];
        let faces_corridor = door.outward.dot(interior.frame.x_axis.perp()) < -0.99;
        let needs_hall = self.has_shops()
            || interior.core.is_some()
                && interior.building.family != BuildingFamily::House
                && !matches!(self.storey.usage, StoreyUse::Open(_) | StoreyUse::Hall(_));
        if self.storey.number > 0 || !faces_corridor || !needs_hall {
            return self.add_band(band);
        }
        let building = &interior.building;
        let half_bay_m = building.walls()[building.entrance_edge().index].bay_width_m() / 2.0;
        let middle_m = interior.frame.to_plan(door.threshold.truncate()).x;
        let far_end = Vec2::new(middle_m, band.max.y - 0.1);
        if !self.parts.iter().any(|part| part.contains(far_end)) {
            // In a sharp corner, a hall would end at the opposite wall.
            return self.add_band(band);
        }
        let mut sides_m = [-1.0, 1.0].map(|side| middle_m + side * half_bay_m.max(MIN_HALL_M));
        if sides_m[0] < band.min.x + MIN_ROOM_M {
            sides_m[0] = band.min.x;
        }
        if sides_m[1] > band.max.x - MIN_ROOM_M {
            sides_m[1] = band.max.x;
        }
        let strips = strips_between(band, 0, &sides_m);
        let kind = match self.storey.usage {
            StoreyUse::House => RoomKind::Hallway,
            _ => RoomKind::Lobby,
        };
        self.add(strips[1], kind, COMMON, COMMON);
        self.add_band(strips[0]);
        self.add_band(strips[2]);
    }

    /// Adds the suites of a band.
    fn add_band(&mut self, band: Rect) {
        if band.size().min_element() <= 0.0 {
            return;
        }
        if self.has_shops() {
            return self.add_shops(band);
        }
        let (suite_m, room_m) = match self.storey.usage {
            StoreyUse::House => (f32::MAX, Vec2::new(5.2, 5.6)),
            StoreyUse::Flats => (11.5, Vec2::new(5.4, 5.6)),
            StoreyUse::HotelSuites => (6.0, Vec2::new(6.5, 7.5)),
            StoreyUse::Rooms(RoomKind::Office) => (9.0, Vec2::new(10.0, 9.0)),
            StoreyUse::Rooms(_) => (10.0, Vec2::splat(11.0)),
            StoreyUse::Open(kind) => return self.add_open(band, kind),
            StoreyUse::Roof => return self.add_open(band, RoomKind::PlantRoom),
            StoreyUse::Hall(kind) => return self.add_hall(band, kind),
        };
        let kind = match self.storey.usage {
            StoreyUse::Rooms(kind) => kind,
            _ => RoomKind::LivingRoom,
        };
        for area in self.split(band, 0, suite_m) {
            let suite = match self.storey.usage {
                StoreyUse::House => COMMON,
                _ => self.new_number(),
            };
            for room in self.rooms_in(area, room_m) {
                self.add_walled(room, kind, suite);
            }
        }
    }

    /// Adds an open space. In an office, some of the smaller parts are walled off for meetings.
    fn add_open(&mut self, band: Rect, kind: RoomKind) {
        const MEETING_SHARE: f32 = 0.5;
        const MAX_MEETING_M2: f32 = 60.0;
        let leans = self.walls.iter().any(|wall| wall.foot != wall.head);
        for area in self.rooms_in(band, OPEN_ROOM_M) {
            let draw = hashed_fraction(self.interior.building.id.0, self.rooms.len() as u32);
            let suits_meetings =
                area.size().min_element() > 3.4 && area.size().element_product() < MAX_MEETING_M2;
            if kind == RoomKind::Office && suits_meetings && !leans && draw < MEETING_SHARE {
                self.add_walled(area, RoomKind::MeetingRoom, COMMON);
            } else {
                self.add(area, kind, COMMON, COMMON);
            }
        }
    }

    /// Adds a hall before the corridor, or the lesser rooms behind it.
    fn add_hall(&mut self, band: Rect, kind: RoomKind) {
        if self.interior.core.is_none() || band.max.y < 0.0 {
            return self.add(band, kind, COMMON, COMMON);
        }
        for area in self.rooms_in(band, Vec2::splat(10.0)) {
            match kind {
                RoomKind::Gallery => self.add_walled(area, kind, COMMON),
                _ => self.add_walled(area, RoomKind::Office, COMMON),
            }
        }
    }

    /// Adds a room behind each shopfront that a band touches, and stores in the rest of it.
    fn add_shops(&mut self, band: Rect) {
        const MAX_SHOP_M: Vec2 = Vec2::new(13.0, 15.0);
        let mut areas = vec![band];
        for axis in 0..2 {
            let cut = |area: Rect| strips_between(area, axis, &self.shop_ends_in(area, axis));
            areas = areas.into_iter().flat_map(cut).collect();
        }
        for area in areas {
            for room in self.rooms_in(area, MAX_SHOP_M) {
                let suite = self.new_number();
                let kind = self
                    .shop_before(room)
                    .map_or(RoomKind::Store, RoomKind::Shop);
                self.add(room, kind, suite, suite);
            }
        }
    }

    /// The point just inside a shop's front, so far along its wall.
    fn behind_front(&self, shop: usize, along_m: f32) -> Vec2 {
        let wall = &self.interior.shops[shop].front.wall;
        let point = wall.start + wall.direction * along_m - wall.outward() * 0.8;
        self.interior.frame.to_plan(point)
    }

    /// Where to cut an area across an axis, so as to part the shops that front along it. Those of
    /// the entrance's wall come first, and take the whole depth.
    fn shop_ends_in(&self, area: Rect, axis: usize) -> Vec<f32> {
        let mut cuts_m = Vec::new();
        for (number, shop) in self.interior.shops.iter().enumerate() {
            let [start, end] = shop
                .front
                .span_m
                .ends_m()
                .map(|along_m| self.behind_front(number, along_m));
            let runs_along = (end - start).normalize().abs()[axis] > 0.8;
            let is_taken = axis == 1 && area.max.y <= 0.0 && area.size().y < 12.0;
            if runs_along && !is_taken && area.distance_inside(start) > 0.0 {
                cuts_m.push(start[axis]);
            }
        }
        // A wall that just missed an edge of the core would leave a sliver, with no way across it.
        if let Some(core) = self.interior.core.map(|core| core.area())
            && area.max.y > 0.0
        {
            for at_m in &mut cuts_m {
                let mut edges_m = [core.min[axis], core.max[axis]].into_iter();
                *at_m = edges_m
                    .find(|edge_m| (edge_m - *at_m).abs() < MIN_ROOM_M)
                    .unwrap_or(*at_m);
            }
        }
        cuts_m.retain(|&at_m| {
            (area.min[axis] + MIN_ROOM_M..area.max[axis] - MIN_ROOM_M).contains(&at_m)
        });
        cuts_m.sort_by(f32::total_cmp);
        cuts_m.dedup_by(|next, kept| *next - *kept < MIN_ROOM_M);
        cuts_m
    }

    /// The shop whose door leads into an area, or else any whose window looks into it.
    fn shop_before(&self, area: Rect) -> Option<usize> {
        let interior = self.interior;
        let looks_in = |shop: usize, along_m: f32| {
            area.distance_inside(self.behind_front(shop, along_m)) > 0.0
        };
        let mut shops = interior.shops.iter().enumerate();
        let by_door = shops.clone().find(|&(number, shop)| {
            let door = interior.building.shop_door(&shop.front, number as u32);
            looks_in(number, door.span_m.middle_m())
        });
        let by_window = || {
            shops.find(|&(number, shop)| {
                let span_m = shop.front.span_m;
                looks_in(number, span_m.middle_m()) || looks_in(number, span_m.end_m - 1.0)
            })
        };
        by_door.or_else(by_window).map(|(number, _)| number)
    }

    /// Divides an area, less the core, into rooms of at most about a size.
    fn rooms_in(&self, area: Rect, max_size_m: Vec2) -> Vec<Rect> {
        let mut areas = vec![area];
        if let Some(core) = self.interior.core.map(|core| core.area())
            && core.grown(-0.01).touches(&area)
        {
            let [beside, behind] = cut_at(area, 1, core.max.y);
            let has_rear_rooms = behind.size().y > MIN_ROOM_M;
            let divided = if has_rear_rooms { beside } else { area };
            let strips = strips_between(divided, 0, &[core.min.x, core.max.x]);
            let [_, past_core] = cut_at(strips[1], 1, core.max.y);
            areas = vec![
                strips[0],
                strips[2],
                if has_rear_rooms { behind } else { past_core },
            ];
        }
        areas.retain(|area| area.size().min_element() > 0.0);
        for axis in 0..2 {
            let split = |area: Rect| self.split(area, axis, max_size_m[axis]);
            areas = areas.into_iter().flat_map(split).collect();
        }
        areas
    }

    /// Splits an area across an axis into about equal strips, of at most about a width.
    fn split(&self, area: Rect, axis: usize, max_m: f32) -> Vec<Rect> {
        const STEP_M: f32 = 0.05;
        let count = (area.size()[axis] / max_m).ceil().max(1.0);
        let width_m = area.size()[axis] / count;
        let step_count = ((width_m - MIN_ROOM_M).clamp(0.0, 3.6) / 2.0 / STEP_M) as i32;
        let best_cut = |cut: u32| {
            let even_m = area.min[axis] + cut as f32 * width_m;
            let cost = |&step: &i32| {
                let shift_m = step as f32 * STEP_M;
                let cost = 0.1 * shift_m.abs() + self.cost_of_cut(area, axis, even_m + shift_m);
                (1e3 * cost) as i32
            };
            even_m + (-step_count..=step_count).min_by_key(cost).unwrap_or(0) as f32 * STEP_M
        };
        let cuts_m: Vec<f32> = (1..count as u32).map(best_cut).collect();
        strips_between(area, axis, &cuts_m)
    }

    /// How badly a wall across an area would meet windows or doors, or shut a suite in behind the
    /// core.
    fn cost_of_cut(&self, area: Rect, axis: usize, at_m: f32) -> f32 {
        const MARGIN_M: f32 = 0.1;
        let core = self.interior.core.map(|core| core.area());
        let mut cost = core
            .filter(|core| axis == 0 && area.min.y.abs() < 0.01 && core.grown(-0.01).touches(&area))
            .map_or(0.0, |core| {
                let from_side_m = (at_m - core.min.x).abs().min((at_m - core.max.x).abs());
                let is_within = (core.min.x..core.max.x).contains(&at_m);
                let leaves_sliver = !is_within && (0.04..MIN_ROOM_M).contains(&from_side_m);
                2.0 * f32::from(leaves_sliver)
            });
        for wall in self.walls.iter().filter(|wall| !wall.holes.is_empty()) {
            let [start, end] = wall.foot;
            let share = (at_m - start[axis]) / (end[axis] - start[axis]);
            if !(0.0..1.0).contains(&share) || area.distance_outside(start.lerp(end, share)) > 0.6 {
                continue;
            }
            let along_m = share * wall.length_m();
            for hole in &wall.holes {
                let within_m = (along_m - hole.span_m.start_m).min(hole.span_m.end_m - along_m);
                let weight = match hole.kind {
                    HoleKind::Window(_) => 1.0,
                    HoleKind::Door(DoorKind::Shop(_)) => 5.0,
                    HoleKind::Door(_) => 20.0,
                };
                cost += weight * (within_m + MARGIN_M).max(0.0);
            }
        }
        cost
    }
}
