//! Finds where rooms meet, and opens enough of those places that every room can be reached.

use super::geometry::{clearance_m, inward_of};
use super::{Core, Room, RoomKind};
use crate::city::Span;
use glam::Vec2;

pub const DOOR_WIDTH_M: f32 = 0.92;
/// A route keeps this far from every wall's middle, which leaves room for a walker.
pub const ROUTE_CLEARANCE_M: f32 = 0.4;
/// A route through a border reaches this far into each of its rooms.
const APPROACH_M: f32 = 0.48;
/// A room that is narrower than this is only an alcove of its neighbour.
const MIN_ROOM_WIDTH_M: f32 = 1.0;

/// The line along which two rooms meet.
#[derive(Clone, Debug)]
pub struct Border {
    /// The first lies to the left of it, and the second to the right.
    pub rooms: [usize; 2],
    pub ends: [Vec2; 2],
    pub passage: Passage,
    /// If it is the way from one to the other: the point before it in each.
    pub approaches: Option<[Vec2; 2]>,
}

#[derive(Clone, Copy, Debug)]
pub enum Passage {
    Wall,
    /// With the part of the border that it takes.
    Door(Span),
    Open,
}

impl Border {
    pub fn length_m(&self) -> f32 {
        self.ends[0].distance(self.ends[1])
    }

    pub fn direction(&self) -> Vec2 {
        (self.ends[1] - self.ends[0]).normalize()
    }

    pub fn point_at(&self, along_m: f32) -> Vec2 {
        self.ends[0] + self.direction() * along_m
    }

    /// The parts of it that are walled down to the floor.
    pub fn solid_spans(&self) -> impl Iterator<Item = Span> {
        let span = |start_m: f32, end_m: f32| Some(Span { start_m, end_m });
        let spans = match self.passage {
            Passage::Wall => [span(0.0, self.length_m()), None],
            Passage::Door(door) => [span(0.0, door.start_m), span(door.end_m, self.length_m())],
            Passage::Open => [None, None],
        };
        spans.into_iter().flatten()
    }

    /// The room across it from one of its own.
    pub fn other_than(&self, room: usize) -> usize {
        self.rooms[usize::from(self.rooms[0] == room)]
    }

    fn approaches_at(&self, along_m: f32) -> [Vec2; 2] {
        let left = self.direction().perp() * APPROACH_M;
        [left, -left].map(|offset| self.point_at(along_m) + offset)
    }

    /// How far along it a way through fits: in its middle if it is open, and otherwise near a
    /// corner, where a door leaves the most wall for furniture.
    fn find_way(&self, rooms: &[Room]) -> Option<f32> {
        const STEP_M: f32 = 0.15;
        const FROM_CORNER_M: f32 = DOOR_WIDTH_M / 2.0 + 0.1;
        let span = Span {
            start_m: FROM_CORNER_M.min(self.length_m() / 2.0),
            end_m: (self.length_m() - FROM_CORNER_M).max(self.length_m() / 2.0),
        };
        let is_core = |&room: &usize| matches!(rooms[room].kind, RoomKind::Stairs | RoomKind::Lift);
        let is_centred = matches!(self.passage, Passage::Open)
            || self.rooms.iter().any(is_core)
            || self.length_m() > 9.0;
        let wanted_m = if is_centred {
            span.middle_m()
        } else {
            span.start_m + 0.15
        };
        let fits = |&along_m: &f32| {
            let mut sides = self.rooms.iter().zip(self.approaches_at(along_m));
            sides
                .all(|(&room, point)| clearance_m(&rooms[room].outline, point) >= ROUTE_CLEARANCE_M)
        };
        let places_m = [wanted_m.min(span.end_m)]
            .into_iter()
            .chain(span.steps(STEP_M));
        places_m
            .filter(|_| self.length_m() > DOOR_WIDTH_M + 0.04)
            .filter(fits)
            .min_by_key(|along_m| (100.0 * (along_m - wanted_m).abs()) as u32)
    }
}

/// Every place where two rooms meet, each as a wall.
pub fn find_borders(rooms: &[Room]) -> Vec<Border> {
    const TOLERANCE_M: f32 = 0.02;
    let bounds: Vec<_> = rooms
        .iter()
        .map(|room| room.outline.bounds().grown(TOLERANCE_M))
        .collect();
    let mut borders = Vec::new();
    for (left, room) in rooms.iter().enumerate() {
        for right in (0..left).filter(|&right| bounds[left].touches(&bounds[right])) {
            for (start, end) in room.outline.edges() {
                let (direction, length_m) = (end - start).normalize_and_length();
                let is_on_line =
                    |point: Vec2| inward_of(start, end).dot(point - start).abs() < TOLERANCE_M;
                let mut edges = rooms[right].outline.edges();
                let Some((from, to)) = edges.find(|&(from, to)| {
                    is_on_line(from) && is_on_line(to) && direction.dot(to - from) < -TOLERANCE_M
                }) else {
                    continue;
                };
                let start_m = direction.dot(to - start).max(0.0);
                let end_m = direction.dot(from - start).min(length_m);
                if end_m - start_m > TOLERANCE_M {
                    borders.push(Border {
                        rooms: [left, right],
                        ends: [start_m, end_m].map(|along_m| start + direction * along_m),
                        passage: Passage::Wall,
                        approaches: None,
                    });
                }
            }
        }
    }
    borders
}

/// Joins each narrow room to the neighbour with which it has the longest border, and takes away the
/// walls within each space.
pub fn open_spaces(rooms: &mut [Room], borders: &mut [Border]) {
    let is_sealed = |room: &Room| {
        matches!(
            room.kind,
            RoomKind::Stairs | RoomKind::Lift | RoomKind::Void
        )
    };
    let is_narrow = |room: &Room| room.outline.min_width() < MIN_ROOM_WIDTH_M;
    for index in 0..rooms.len() {
        if is_sealed(&rooms[index]) || !is_narrow(&rooms[index]) {
            continue;
        }
        let host = borders
            .iter()
            .filter(|border| border.rooms.contains(&index))
            .map(|border| (border.length_m(), border.other_than(index)))
            .filter(|&(_, other)| !is_sealed(&rooms[other]) && !is_narrow(&rooms[other]))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((_, host)) = host {
            let Room {
                kind, suite, space, ..
            } = rooms[host];
            rooms[index] = Room::new(rooms[index].outline.clone(), kind, suite, space);
        }
    }
    for border in borders {
        if rooms[border.rooms[0]].space == rooms[border.rooms[1]].space {
            border.passage = Passage::Open;
        }
    }
}

/// How unwelcome a way between two rooms is, or none if there can be none.
fn cost_of_way(border: &Border, rooms: &[Room]) -> Option<u32> {
    let [one, other] = border.rooms.map(|room| &rooms[room]);
    let is_front_of_core = border.ends.iter().all(|end| end.y.abs() < 0.02);
    let privacy = |room: &Room| match room.kind {
        RoomKind::Void => None,
        RoomKind::Stairs | RoomKind::Lift => is_front_of_core.then_some(0),
        RoomKind::Bathroom => Some(9),
        RoomKind::Bedroom | RoomKind::Store => Some(4),
        RoomKind::Kitchen | RoomKind::Study | RoomKind::MeetingRoom => Some(2),
        RoomKind::Hallway | RoomKind::Corridor => Some(0),
        _ => Some(1),
    };
    let crossing = match border.passage {
        Passage::Open => return Some(0),
        _ if one.suite == other.suite => 1,
        _ if one.is_common() || other.is_common() => 25,
        _ => 100,
    };
    Some(crossing + privacy(one)? + privacy(other)?)
}

/// Grows a tree of ways from the room at `root`, by Prim's algorithm, and marks each room that it
/// reaches.
pub fn connect(rooms: &mut [Room], borders: &mut [Border], root: usize, core: Option<&Core>) {
    let ways: Vec<Option<(u32, f32)>> = borders
        .iter()
        .map(|border| cost_of_way(border, rooms).zip(border.find_way(rooms)))
        .collect();
    rooms[root].is_reached = true;
    loop {
        let leads_on = |border: &Border| {
            rooms[border.rooms[0]].is_reached != rooms[border.rooms[1]].is_reached
        };
        let candidates = borders.iter().zip(&ways).enumerate();
        let cheapest = candidates
            .filter(|(_, (border, _))| leads_on(border))
            .filter_map(|(index, (_, way))| Some((index, (*way)?)))
            .min_by_key(|&(_, (cost, _))| cost);
        let Some((index, (_, along_m))) = cheapest else {
            return;
        };
        let border = &mut borders[index];
        let is_stairs = border
            .rooms
            .iter()
            .any(|&room| rooms[room].kind == RoomKind::Stairs);
        let stairs_m = core
            .filter(|_| is_stairs)
            .map(|core| core.stairs.width_m - 0.4);
        let room_m = 2.0 * along_m.min(border.length_m() - along_m) - 0.2;
        let half_m = stairs_m.unwrap_or(0.0).min(room_m).max(DOOR_WIDTH_M) / 2.0;
        if matches!(border.passage, Passage::Wall) {
            border.passage = Passage::Door(Span {
                start_m: along_m - half_m,
                end_m: along_m + half_m,
            });
        }
        border.approaches = Some(border.approaches_at(along_m));
        for room in border.rooms {
            rooms[room].is_reached = true;
        }
    }
}
