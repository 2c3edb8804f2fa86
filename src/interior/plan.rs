//! The plan of one storey: its walls, rooms, routes and furniture.

use super::borders::{ROUTE_CLEARANCE_M, connect, find_borders, open_spaces};
use super::furnishing::furnish;
use super::geometry::{clearance_m, common_part};
use super::partition::{COMMON, partition};
use super::{
    Border, DoorKind, Hole, HoleKind, Interior, OUTER_WALL_M, OuterWall, Passage, Piece, RoomKind,
    Storey, StoreyUse,
};
use crate::base::polygon::Polygon;
use glam::{Vec2, Vec3};

/// The thickness of a wall between two rooms. Their outlines meet at its middle.
pub const PARTITION_M: f32 = 0.12;
/// Inside a raised door, the steps down have a landing of this depth, and end this far in.
pub const DOORSTEP_LANDING_M: f32 = 0.35;
pub const DOORSTEPS_END_M: f32 = 1.35;

pub struct FloorPlan {
    pub storey: Storey,
    /// The floor within the outer walls. Where those lean, it is what lies within them at every
    /// height.
    pub outline: Polygon,
    pub walls: Vec<OuterWall>,
    pub rooms: Vec<Room>,
    pub borders: Vec<Border>,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub struct Room {
    pub outline: Polygon,
    pub kind: RoomKind,
    pub suite: u16,
    pub space: u16,
    /// Whether a route leads to it. One that has none is an alcove or a void.
    pub is_reached: bool,
    /// Where its routes meet.
    pub hub: Vec2,
    /// Each runs from a way in, by one corner, to the hub.
    pub routes: Vec<[Vec2; 3]>,
    pub pieces: Vec<Piece>,
}

/// The inside of a door that leads outside.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub kind: DoorKind,
    /// The middle of the threshold, on the outside of the wall.
    pub threshold: Vec3,
    pub inward: Vec2,
    pub width_m: f32,
    pub room: usize,
    /// The point of that room from which its route starts.
    pub approach: Vec2,
}

impl Room {
    pub(super) fn new(outline: Polygon, kind: RoomKind, suite: u16, space: u16) -> Self {
        Self {
            hub: outline.centroid(),
            outline,
            kind,
            suite,
            space,
            is_reached: false,
            routes: Vec::new(),
            pieces: Vec::new(),
        }
    }

    pub(super) fn is_common(&self) -> bool {
        self.kind.is_common() || self.space == COMMON
    }

    /// Lays a route from each way in to a hub among them. A route runs straight in and then turns
    /// square, where there is room for that.
    fn lay_routes(&mut self, ways_in: &[(Vec2, Vec2)]) {
        let Some(&(first, inward)) = ways_in.first() else {
            return;
        };
        let has_room = |point: &Vec2| clearance_m(&self.outline, *point) >= ROUTE_CLEARANCE_M;
        let sum: Vec2 = ways_in.iter().map(|&(approach, _)| approach).sum();
        self.hub = match ways_in {
            // Further in, the flights begin.
            _ if self.kind == RoomKind::Stairs => first,
            [_] => Some(first + inward * 0.5).filter(has_room).unwrap_or(first),
            _ => sum / ways_in.len() as f32,
        };
        let route = |&(approach, inward): &(Vec2, Vec2)| {
            let corner = approach + inward * inward.dot(self.hub - approach);
            [
                approach,
                Some(corner).filter(has_room).unwrap_or(approach),
                self.hub,
            ]
        };
        self.routes = ways_in.iter().map(route).collect();
    }
}

impl Interior {
    /// Works out the plan of the storey with a number.
    pub fn plan(&self, number: usize) -> FloorPlan {
        let storey = &self.storeys[number];
        let walls = self.outer_walls(storey);
        let [foot, head] = [0.0, storey.height_m].map(|height_m| {
            let outline = self
                .frame
                .polygon_to_plan(&self.outline_at(storey, height_m));
            outline.mitred_offset(OUTER_WALL_M)
        });
        let leans = foot.vertices != head.vertices;
        let outline = if leans {
            common_part(&foot, &head)
        } else {
            foot
        };
        let mut rooms = partition(self, storey, &outline, &walls);
        let borders = find_borders(&rooms);
        name_dwelling_rooms(self, storey, &walls, &mut rooms);
        let mut plan = FloorPlan {
            storey: storey.clone(),
            outline,
            walls,
            rooms,
            borders,
            entries: Vec::new(),
        };
        open_spaces(&mut plan.rooms, &mut plan.borders);
        plan.find_entries();
        let stairs = plan
            .rooms
            .iter()
            .position(|room| room.kind == RoomKind::Stairs);
        if let Some(root) = stairs.or(plan.entries.first().map(|entry| entry.room)) {
            connect(&mut plan.rooms, &mut plan.borders, root, self.core.as_ref());
        }
        plan.seal_unreached_spaces();
        plan.lay_routes();
        for index in 0..plan.rooms.len() {
            plan.rooms[index].pieces = furnish(self, &plan, index);
        }
        plan
    }
}

/// The windows and the doors of the outer walls that open into a room, each with its wall.
pub(super) fn holes_of<'a>(
    walls: &'a [OuterWall],
    room: &'a Room,
) -> impl Iterator<Item = (&'a OuterWall, &'a Hole)> {
    /// This reaches past the gap at the foot of a wall that leans.
    const PROBE_M: f32 = OUTER_WALL_M + 0.6;
    let bounds = room.outline.bounds();
    let holes = walls
        .iter()
        .flat_map(|wall| wall.holes.iter().map(move |hole| (wall, hole)));
    holes.filter(move |(wall, hole)| {
        let probe = wall.point_at(hole.span_m.middle_m(), PROBE_M);
        bounds.distance_inside(probe) >= 0.0 && room.outline.contains(probe)
    })
}

/// The first of the `choices` that is left once each `given` kind has used one up, or else the
/// last.
fn next_kind(choices: &[RoomKind], given: impl Iterator<Item = RoomKind>) -> RoomKind {
    let mut left = choices.to_vec();
    for kind in given {
        if let Some(place) = left.iter().position(|&choice| choice == kind) {
            left.remove(place);
        }
    }
    left.first().copied().unwrap_or(choices[choices.len() - 1])
}

/// Gives each room of each dwelling its kind, by its size and by whether it has a window.
fn name_dwelling_rooms(
    interior: &Interior,
    storey: &Storey,
    walls: &[OuterWall],
    rooms: &mut [Room],
) {
    /// A smaller room can only be a bathroom, and one smaller still a cupboard.
    const MIN_LIVING_M2: f32 = 6.5;
    const MIN_BATHROOM_M2: f32 = 3.0;
    let lowest_home = usize::from(!interior.shops.is_empty());
    let home_count = interior
        .storeys
        .iter()
        .filter(|storey| storey.usage == StoreyUse::House)
        .count();
    let kinds = storey
        .usage
        .dwelling_rooms(storey.number == lowest_home, home_count <= lowest_home + 1);
    let mut order: Vec<usize> = (0..rooms.len())
        .filter(|&index| rooms[index].kind == RoomKind::LivingRoom)
        .collect();
    order.sort_by_key(|&index| (rooms[index].suite, -(rooms[index].outline.area() as i32)));
    let suites: Vec<Vec<usize>> = order
        .chunk_by(|&a, &b| rooms[a].suite == rooms[b].suite)
        .map(Vec::from)
        .collect();
    for suite in suites {
        let mut named: Vec<(u16, RoomKind)> = Vec::new();
        for index in suite {
            let room = &rooms[index];
            let is_dark = holes_of(walls, room).next().is_none();
            let choices = kinds[usize::from(is_dark)];
            let same_space = named.iter().find(|&&(space, _)| space == room.space);
            let kind = match (same_space, room.outline.area()) {
                (Some(&(_, kind)), _) => kind,
                (_, ..MIN_BATHROOM_M2) => RoomKind::Store,
                (_, ..MIN_LIVING_M2) => RoomKind::Bathroom,
                _ => next_kind(choices, named.iter().map(|&(_, kind)| kind)),
            };
            named.push((room.space, kind));
            rooms[index].kind = kind;
        }
    }
}

impl FloorPlan {
    /// The index of the room that a point is in.
    pub fn room_at(&self, point: Vec2) -> Option<usize> {
        self.rooms
            .iter()
            .position(|room| room.outline.contains(point))
    }

    pub fn borders_of(&self, room: usize) -> impl Iterator<Item = &Border> {
        self.borders
            .iter()
            .filter(move |border| border.rooms.contains(&room))
    }

    /// The windows and the doors to the outside of a room, each with its wall.
    pub fn holes_of(&self, room: usize) -> impl Iterator<Item = (&OuterWall, &Hole)> {
        holes_of(&self.walls, &self.rooms[room])
    }

    /// Whether its outer walls lean.
    pub fn leans(&self) -> bool {
        self.walls.iter().any(|wall| wall.foot != wall.head)
    }

    /// The room that a door leads into, and the nearest point of it with space for a walker. From
    /// an alcove or a sharp corner, that may be some way in or to one side.
    fn room_behind_door(&self, wall: &OuterWall, door: &Hole) -> Option<(usize, Vec2)> {
        const STEP_M: f32 = 0.1;
        let along_m = door.span_m.middle_m();
        let just_inside = wall.point_at(along_m, OUTER_WALL_M + STEP_M);
        let space = self.rooms[self.room_at(just_inside)?].space;
        let steps_m = if door.heights_m.start > 0.0 {
            DOORSTEPS_END_M
        } else {
            0.0
        };
        let in_m = OUTER_WALL_M + steps_m + ROUTE_CLEARANCE_M + STEP_M / 2.0;
        let asides_m = [0.0, 0.3, -0.3, 0.6, -0.6, 1.0, -1.0, 1.5, -1.5];
        let mut points = asides_m.into_iter().flat_map(|aside_m| {
            (0..20_u8)
                .map(move |step| wall.point_at(along_m + aside_m, in_m + STEP_M * f32::from(step)))
        });
        let first = wall.point_at(along_m, in_m);
        let roomy = points.find_map(|point| {
            let index = self.room_at(point)?;
            let room = &self.rooms[index];
            let is_roomy =
                room.space == space && clearance_m(&room.outline, point) >= ROUTE_CLEARANCE_M;
            is_roomy.then_some((index, point))
        });
        roomy.or_else(|| Some((self.room_at(first)?, first)))
    }

    /// Finds the room behind each door that leads outside.
    fn find_entries(&mut self) {
        for wall in &self.walls {
            for hole in &wall.holes {
                let HoleKind::Door(kind) = hole.kind else {
                    continue;
                };
                let along_m = hole.span_m.middle_m();
                let Some((room, approach)) = self.room_behind_door(wall, hole) else {
                    continue;
                };
                self.entries.push(Entry {
                    kind,
                    threshold: wall.point_at(along_m, 0.0).extend(hole.heights_m.start),
                    inward: wall.inward(),
                    width_m: hole.span_m.length_m(),
                    room,
                    approach,
                });
            }
        }
        self.entries
            .sort_by_key(|entry| entry.kind != DoorKind::Main);
    }

    /// Makes voids of the spaces that no route reaches.
    fn seal_unreached_spaces(&mut self) {
        let reached = self.rooms.iter().filter(|room| room.is_reached);
        let spaces: Vec<u16> = reached.map(|room| room.space).collect();
        for room in self
            .rooms
            .iter_mut()
            .filter(|room| !spaces.contains(&room.space))
        {
            room.kind = RoomKind::Void;
        }
    }

    fn lay_routes(&mut self) {
        for index in 0..self.rooms.len() {
            let entries = self.entries.iter().filter(|entry| entry.room == index);
            let mut ways_in: Vec<(Vec2, Vec2)> = entries
                .map(|entry| (entry.approach, entry.inward))
                .collect();
            for border in self.borders_of(index) {
                let side = usize::from(border.rooms[1] == index);
                let inward = border.direction().perp() * [1.0, -1.0][side];
                ways_in.extend(
                    border
                        .approaches
                        .map(|approaches| (approaches[side], inward)),
                );
            }
            self.rooms[index].lay_routes(&ways_in);
        }
    }

    /// The stretches of a room's outline that have a wall, each with the room to its left. They
    /// take in its windows, and leave out its doors.
    pub fn walled_stretches(&self, index: usize) -> Vec<[Vec2; 2]> {
        let mut gaps: Vec<[Vec2; 2]> = Vec::new();
        for border in self.borders_of(index) {
            match border.passage {
                Passage::Wall => {}
                Passage::Door(door) => {
                    gaps.push(door.ends_m().map(|along_m| border.point_at(along_m)))
                }
                Passage::Open => gaps.push(border.ends),
            }
        }
        for entry in &self.entries {
            let middle = entry.threshold.truncate() + entry.inward * OUTER_WALL_M;
            let half = entry.inward.perp() * entry.width_m / 2.0;
            gaps.push([middle - half, middle + half]);
        }
        let mut stretches = Vec::new();
        for (start, end) in self.rooms[index].outline.edges() {
            let (direction, length_m) = (end - start).normalize_and_length();
            let is_on_edge = |gap: &&[Vec2; 2]| {
                gap.iter()
                    .all(|&end| direction.perp_dot(end - start).abs() < 0.05)
            };
            let mut gaps_m: Vec<[f32; 2]> = gaps
                .iter()
                .filter(is_on_edge)
                .map(|gap| gap.map(|end| direction.dot(end - start).clamp(0.0, length_m)))
                .map(|[one, other]| [one.min(other), one.max(other)])
                .collect();
            gaps_m.sort_by(|a, b| a[0].total_cmp(&b[0]));
            let mut from_m = 0.0;
            for [gap_start_m, gap_end_m] in gaps_m.into_iter().chain([[length_m; 2]]) {
                if gap_start_m > from_m + 0.1 {
                    stretches
                        .push([from_m, gap_start_m].map(|along_m| start + direction * along_m));
                }
                from_m = gap_end_m;
            }
        }
        stretches
    }
}
