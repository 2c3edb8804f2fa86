//! Finds places for furniture in a room, clear of its routes, its windows and what is there
//! already.

use crate::base::polygon::{Polygon, Rect};
use crate::base::random::hashed_fraction;
use crate::interior::geometry::{clearance_m, inward_of, turned_rectangle};
use crate::interior::{FloorPlan, Furnishing, OUTER_WALL_M, PARTITION_M, Piece, Room};
use glam::Vec2;

/// Half the width of a route.
const ROUTE_M: f32 = 0.42;
/// From a room's outline to the face of its wall, and a little more.
const FROM_WALL_M: f32 = PARTITION_M / 2.0 + 0.015;

/// A convex shape with its bounds, which rule most overlaps out quickly.
struct FloorClaim {
    shape: Polygon,
    bounds: Rect,
}

pub struct Placer<'a> {
    pub room: &'a Room,
    pub bounds: Rect,
    seed: u32,
    walls: Vec<[Vec2; 2]>,
    /// The floor that must stay free, the floor that is taken, and the floor before the windows.
    kept_free: Vec<FloorClaim>,
    taken: Vec<FloorClaim>,
    by_windows: Vec<FloorClaim>,
    /// The wall that something tall or hung covers.
    covered: Vec<FloorClaim>,
    pub pieces: Vec<Piece>,
}

impl FloorClaim {
    fn new(shape: Polygon) -> Self {
        Self {
            bounds: shape.bounds(),
            shape,
        }
    }

    /// The strip along a line, which reaches `half_width_m` past its sides and its ends.
    fn along(start: Vec2, end: Vec2, half_width_m: f32) -> Self {
        let size = Vec2::X * start.distance(end) + 2.0 * half_width_m;
        Self::new(turned_rectangle(
            start.midpoint(end),
            size,
            (end - start).normalize_or(Vec2::X),
        ))
    }

    /// Whether it overlaps any other, by the separating axis theorem.
    fn meets(&self, others: &[Self]) -> bool {
        let parts = |one: &Polygon, other: &Polygon| {
            one.edges()
                .any(|(start, end)| other.extent_along(start, inward_of(start, end)) < 0.005)
        };
        others.iter().any(|other| {
            self.bounds.touches(&other.bounds)
                && !parts(&self.shape, &other.shape)
                && !parts(&other.shape, &self.shape)
        })
    }
}

impl<'a> Placer<'a> {
    pub fn new(plan: &'a FloorPlan, index: usize, seed: u32) -> Self {
        let room = &plan.rooms[index];
        let legs = room.routes.iter().flat_map(|route| route.windows(2));
        let mut kept_free: Vec<FloorClaim> = legs
            .map(|leg| FloorClaim::along(leg[0], leg[1], ROUTE_M))
            .collect();
        // These may pass through a room that they do not end in.
        for entry in &plan.entries {
            let half_width_m = (entry.width_m / 2.0).max(ROUTE_M);
            kept_free.push(FloorClaim::along(
                entry.threshold.truncate(),
                entry.approach,
                half_width_m,
            ));
        }
        let windows = plan.walls.iter().flat_map(|wall| {
            let low_holes = wall.holes.iter().filter(|hole| hole.heights_m.start < 2.0);
            low_holes.map(|hole| {
                let size = Vec2::new(0.7, hole.span_m.length_m() + 0.1);
                let centre = wall.point_at(hole.span_m.middle_m(), OUTER_WALL_M);
                FloorClaim::new(turned_rectangle(centre, size, wall.inward()))
            })
        });
        let bounds = room.outline.bounds();
        Self {
            room,
            bounds,
            seed,
            walls: plan.walled_stretches(index),
            kept_free,
            taken: Vec::new(),
            by_windows: windows
                .filter(|window| window.bounds.touches(&bounds))
                .collect(),
            covered: Vec::new(),
            pieces: Vec::new(),
        }
    }

    /// A number from 0 to 1 that is the room's own.
    pub fn draw(&self, choice: u32) -> f32 {
        hashed_fraction(self.seed, choice)
    }

    pub fn area_m2(&self) -> f32 {
        self.room.outline.area()
    }

    /// One for each so many square metres of the room, rounded up.
    pub fn one_per(&self, area_m2: f32) -> usize {
        (self.area_m2() / area_m2).ceil() as usize
    }

    /// Puts a piece at a place, unless it does not fit there. Returns whether it does.
    pub fn put(&mut self, kind: Furnishing, centre: Vec2, facing: Vec2) -> bool {
        let piece = Piece {
            kind,
            centre,
            facing,
            seed: self
                .seed
                .wrapping_mul(257)
                .wrapping_add(self.pieces.len() as u32),
        };
        let body = FloorClaim::new(piece.footprint());
        let is_within = |claim: &FloorClaim, margin_m: f32| {
            let mut corners = claim.shape.vertices.iter();
            corners.all(|&corner| clearance_m(&self.room.outline, corner) >= margin_m)
        };
        let hides_something =
            kind.is_tall() && (body.meets(&self.by_windows) || body.meets(&self.covered));
        if !is_within(&body, FROM_WALL_M - 0.01) || hides_something {
            return false;
        }
        if !kind.is_hung() {
            let size = kind.size_m().truncate();
            let space_m = kind.working_space_m();
            let front = centre + facing * (size.x + space_m) / 2.0;
            let space = (space_m > 0.0)
                .then(|| FloorClaim::new(turned_rectangle(front, size.with_x(space_m), facing)));
            let is_cramped = space
                .as_ref()
                .is_some_and(|space| space.meets(&self.taken) || !is_within(space, 0.0));
            if is_cramped || body.meets(&self.kept_free) || body.meets(&self.taken) {
                return false;
            }
            self.kept_free.extend(space);
            self.taken.push(FloorClaim::new(piece.footprint()));
        }
        if kind.is_tall() {
            let gap_m = if kind.is_hung() { 0.7 } else { 0.0 };
            let size = kind.size_m().truncate() + Vec2::new(0.02, gap_m);
            self.covered
                .push(FloorClaim::new(turned_rectangle(centre, size, facing)));
        }
        self.pieces.push(piece);
        true
    }

    /// The places along the walls, for a piece's middle and the way that it faces. Those in the
    /// middle of the longest walls come first, unless `is_for_corners`.
    fn places_along_walls(&self, kind: Furnishing, is_for_corners: bool) -> Vec<(Vec2, Vec2)> {
        const STEP_M: f32 = 0.25;
        let size = kind.size_m();
        let mut places: Vec<(f32, Vec2, Vec2)> = Vec::new();
        for (&[start, end], number) in self.walls.iter().zip(0..) {
            let (direction, length_m) = (end - start).normalize_and_length();
            let slack_m = length_m - size.y - 2.0 * FROM_WALL_M;
            let step_count = (slack_m / STEP_M).ceil().max(1.0);
            let wall_bias = 2.0 * self.draw(number + 16 * kind as u32) - 0.3 * length_m.min(6.0);
            for step in (0..=step_count as u32).filter(|_| slack_m >= 0.0) {
                let from_middle_m = slack_m * (step as f32 / step_count - 0.5);
                let rank = if is_for_corners {
                    3.0 * (slack_m / 2.0 - from_middle_m.abs())
                } else {
                    0.5 * from_middle_m.abs()
                };
                let facing = direction.perp();
                let centre = start.midpoint(end)
                    + direction * from_middle_m
                    + facing * (FROM_WALL_M + size.x / 2.0);
                places.push((rank + wall_bias, centre, facing));
            }
        }
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        places
            .into_iter()
            .map(|(_, centre, facing)| (centre, facing))
            .collect()
    }

    fn put_at_first(&mut self, kind: Furnishing, places: Vec<(Vec2, Vec2)>, count: usize) -> bool {
        let fitting = places
            .into_iter()
            .filter(|&(centre, facing)| self.put(kind, centre, facing));
        fitting.take(count).count() > 0
    }

    /// Stands up to `count` pieces against the walls. Returns whether any fits.
    pub fn along_walls(&mut self, kind: Furnishing, count: usize) -> bool {
        self.put_at_first(kind, self.places_along_walls(kind, false), count)
    }

    /// The same, from the corners on.
    pub fn in_corners(&mut self, kind: Furnishing, count: usize) -> bool {
        self.put_at_first(kind, self.places_along_walls(kind, true), count)
    }

    /// Stands a piece against a wall, as nearly facing the last piece as can be.
    pub fn opposite_last(&mut self, kind: Furnishing) {
        let Some(last) = self.pieces.last().copied() else {
            return;
        };
        let mut places = self.places_along_walls(kind, false);
        places.sort_by_key(|&(centre, facing)| {
            let aside_m = last.facing.perp_dot(centre - last.centre).abs();
            (10.0 * (aside_m + 5.0 * facing.dot(last.facing))) as i32
        });
        self.put_at_first(kind, places, 1);
    }

    /// Stands a piece as near to the room's middle as it fits. Returns whether it does.
    pub fn in_middle(&mut self, kind: Furnishing) -> bool {
        let size = self.bounds.size();
        let facing = if size.x > size.y { Vec2::Y } else { Vec2::X };
        let offsets = (-4..=4).flat_map(|x| (-4..=4).map(move |y| Vec2::new(x as f32, y as f32)));
        let mut offsets: Vec<Vec2> = offsets.map(|step| step * size / 12.0).collect();
        offsets.sort_by(|a, b| a.length().total_cmp(&b.length()));
        let middle = self.room.outline.centroid();
        let places = offsets.into_iter().map(|offset| (middle + offset, facing));
        self.put_at_first(kind, places.collect(), 1)
    }

    /// Stands pieces in rows over an area, all facing along an axis, with `gap_m` between them in
    /// their own depth and width.
    pub fn in_rows_over(&mut self, area: Rect, kind: Furnishing, gap_m: Vec2, facing: Vec2) {
        let in_plan = |size: Vec2| facing.rotate(size).abs();
        let pitch = in_plan(kind.size_m().truncate() + gap_m);
        let counts = ((area.size() + in_plan(gap_m)) / pitch).floor();
        for row in 0..counts.y as u32 {
            for column in 0..counts.x as u32 {
                let steps = Vec2::new(column as f32, row as f32) - (counts - 1.0) / 2.0;
                self.put(kind, area.centre() + steps * pitch, facing);
            }
        }
    }

    /// The same over the whole room, less an aisle round it, in whichever direction holds more.
    pub fn in_rows(&mut self, kind: Furnishing, gap_m: Vec2, aisle_m: f32) {
        let area = self.bounds.grown(-aisle_m);
        let pitch = kind.size_m().truncate() + gap_m;
        let count = |size: Vec2| ((size + gap_m) / pitch).floor().element_product();
        let size = area.size();
        let facing = if count(size) >= count(Vec2::new(size.y, size.x)) {
            Vec2::X
        } else {
            Vec2::Y
        };
        self.in_rows_over(area, kind, gap_m, facing);
    }

    /// Stands a piece before each window, with its back to it.
    pub fn at_windows(&mut self, kind: Furnishing, every: usize) {
        let size = kind.size_m();
        let middles: Vec<Vec2> = self
            .by_windows
            .iter()
            .step_by(every)
            .map(|window| window.bounds.centre())
            .collect();
        for middle in middles {
            let mut places = self.places_along_walls(kind, false);
            places.retain(|(centre, _)| centre.distance(middle) < size.x + 0.5);
            places.sort_by(|a, b| a.0.distance(middle).total_cmp(&b.0.distance(middle)));
            self.put_at_first(kind, places, 1);
        }
    }

    /// Keeps the floor free along a line.
    pub fn keep_free(&mut self, start: Vec2, end: Vec2, half_width_m: f32) {
        self.kept_free
            .push(FloorClaim::along(start, end, half_width_m));
    }
}
