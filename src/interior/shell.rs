//! A storey's outer walls, with the windows and the doors that the outside shows.

use super::geometry::inward_of;
use super::{Interior, Storey, StoreyUse};
use crate::base::polygon::Polygon;
use crate::city::{City, DoorOpening, Span, Wall, WindowStyle};
use glam::{Vec2, Vec3};
use std::ops::Range;

pub const OUTER_WALL_M: f32 = 0.3;
/// A door that leads outside starts to open for someone this near, and is wide open at this.
const OPENING_M: [f32; 2] = [2.3, 1.2];
/// No window is narrower, where a door or a corner takes part of it.
const MIN_WINDOW_M: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoorKind {
    Main,
    /// With the number of its shop.
    Shop(usize),
    Roof,
}

/// A door that leads outside. Its places are in the grid frame.
#[derive(Clone, Copy, Debug)]
pub struct OuterDoor {
    pub kind: DoorKind,
    pub storey: usize,
    /// The middle of its foot, on the outside of the wall.
    pub threshold: Vec3,
    pub outward: Vec2,
    pub width_m: f32,
    pub height_m: f32,
}

/// One side of a storey.
#[derive(Clone, Debug)]
pub struct OuterWall {
    /// The left and the right end of its outer face, seen from outside, at the floor and at the
    /// floor above.
    pub foot: [Vec2; 2],
    pub head: [Vec2; 2],
    /// The part of its length that shows indoors, between the walls that it meets.
    pub inner_span_m: Span,
    /// From left to right.
    pub holes: Vec<Hole>,
}

#[derive(Clone, Debug)]
pub struct Hole {
    /// Along its wall's foot.
    pub span_m: Span,
    pub heights_m: Range<f32>,
    pub kind: HoleKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HoleKind {
    Window(WindowStyle),
    Door(DoorKind),
}

impl OuterDoor {
    fn in_wall(kind: DoorKind, wall: &Wall, opening: DoorOpening) -> Self {
        let middle = wall.start + wall.direction * opening.span_m.middle_m();
        Self {
            kind,
            storey: 0,
            threshold: middle.extend(opening.threshold_level_m),
            outward: wall.outward(),
            width_m: opening.span_m.length_m(),
            height_m: opening.head_level_m - opening.threshold_level_m,
        }
    }

    /// How far it stands open, from 0 to 1, for someone whose feet are at a point.
    pub fn openness(&self, foot: Vec3) -> f32 {
        let [from_m, to_m] = OPENING_M;
        crate::base::math::smoothstep(from_m, to_m, self.threshold.distance(foot))
    }
}

impl OuterWall {
    pub fn length_m(&self) -> f32 {
        self.foot[0].distance(self.foot[1])
    }

    pub fn inward(&self) -> Vec2 {
        inward_of(self.foot[0], self.foot[1])
    }

    /// How far along it a point is, and how far behind its outer face.
    pub fn locate(&self, point: Vec2) -> Vec2 {
        let inward = self.inward();
        let offset = point - self.foot[0];
        Vec2::new(offset.perp_dot(inward), offset.dot(inward))
    }

    /// The point of its foot that is so far along it, and so far behind its outer face.
    pub fn point_at(&self, along_m: f32, depth_m: f32) -> Vec2 {
        self.foot[0].lerp(self.foot[1], along_m / self.length_m()) + self.inward() * depth_m
    }

    /// Puts a door in, and narrows the windows that it overlaps.
    fn add_door(&mut self, door: Hole) {
        const JAMB_M: f32 = 0.08;
        let taken = door.span_m;
        let mut holes = vec![door];
        for hole in self.holes.drain(..) {
            let Span { start_m, end_m } = hole.span_m;
            let sides = [
                Span {
                    start_m,
                    end_m: end_m.min(taken.start_m - JAMB_M),
                },
                Span {
                    start_m: start_m.max(taken.end_m + JAMB_M),
                    end_m,
                },
            ];
            let kept = sides
                .into_iter()
                .filter(|side| side.length_m() > MIN_WINDOW_M);
            holes.extend(kept.map(|span_m| Hole {
                span_m,
                ..hole.clone()
            }));
        }
        holes.sort_by(|a, b| a.span_m.start_m.total_cmp(&b.span_m.start_m));
        self.holes = holes;
    }
}

impl Interior {
    /// Its own door, the door of each shop that is level with the street, and that to the roof.
    pub(super) fn find_doors(&self, city: &City) -> Vec<OuterDoor> {
        const MAX_STEP_M: f32 = 0.12;
        const SWING_M: f32 = 1.0;
        let building = &self.building;
        let wall = &building.walls()[building.entrance_edge().index];
        let main = building
            .door_opening(wall)
            .expect("the entrance's wall has the door");
        let mut doors = vec![OuterDoor::in_wall(DoorKind::Main, wall, main)];
        for (number, shop) in self.shops.iter().enumerate() {
            let opening = building.shop_door(&shop.front, number as u32);
            let door = OuterDoor::in_wall(DoorKind::Shop(number), &shop.front.wall, opening);
            let ground_m = city.ground_height_m(door.threshold.truncate() + door.outward * 0.3);
            let inside = self
                .frame
                .to_plan(door.threshold.truncate() - door.outward * SWING_M);
            let is_blocked = self
                .core
                .is_some_and(|core| core.area().distance_outside(inside) < SWING_M / 2.0);
            if (ground_m - door.threshold.z).abs() < MAX_STEP_M && !is_blocked {
                doors.push(door);
            }
        }
        let head = self
            .storeys
            .last()
            .filter(|storey| storey.usage == StoreyUse::Roof);
        let to_roof = self.core.zip(head).map(|(core, head)| OuterDoor {
            storey: head.number,
            ..core.roof_door(building, &self.outline_at(head, 0.0))
        });
        doors.extend(to_roof);
        doors
    }

    /// The walls of a storey, in the plan frame.
    pub(super) fn outer_walls(&self, storey: &Storey) -> Vec<OuterWall> {
        let [foot, head] = [0.0, storey.height_m].map(|height_m| {
            self.frame
                .polygon_to_plan(&self.outline_at(storey, height_m))
        });
        let inner = foot.mitred_offset(OUTER_WALL_M);
        let floor = storey.number as u32;
        let mut facades = self.building.walls();
        facades.retain(|wall| wall.floors.contains(&floor));
        let edges = foot.edges().zip(head.edges()).zip(inner.edges());
        let wall_of = |(index, ((foot, head), inner)): (usize, _)| {
            let (inner_start, inner_end): (Vec2, Vec2) = inner;
            let mut wall = OuterWall {
                foot: <[Vec2; 2]>::from(foot),
                head: <[Vec2; 2]>::from(head),
                inner_span_m: Span {
                    start_m: 0.0,
                    end_m: 0.0,
                },
                holes: Vec::new(),
            };
            wall.inner_span_m = Span {
                start_m: wall.locate(inner_start).x,
                end_m: wall.locate(inner_end).x,
            };
            if let Some(facade) = facades.get(index).filter(|facade| !facade.is_blank) {
                wall.holes = self.windows_of(facade, &wall, storey);
            }
            self.add_doors_to(&mut wall, storey);
            wall
        };
        edges.enumerate().map(wall_of).collect()
    }

    /// The windows of a facade on a storey. The building's door takes the place of one.
    fn windows_of(&self, facade: &Wall, wall: &OuterWall, storey: &Storey) -> Vec<Hole> {
        const MIN_LINTEL_M: f32 = 0.02;
        let floor_m = self.building.floor_height_m();
        let bay_m = wall.length_m() / facade.bay_count as f32;
        let row_count = (storey.height_m / floor_m).round() as u32;
        let mut holes = Vec::new();
        for bay in 0..facade.bay_count {
            let middle_m = (bay as f32 + 0.5) * bay_m;
            let has_door = facade
                .door_m
                .is_some_and(|door_m| (door_m - middle_m).abs() < 0.1);
            for row in 0..row_count {
                let floor = storey.number as u32 + row;
                let style = self.building.window_style(facade, floor);
                let span_m = wall.inner_span_m.intersection(Span {
                    start_m: middle_m - style.half_width * bay_m,
                    end_m: middle_m + style.half_width * bay_m,
                });
                let [sill_m, head_m] =
                    [style.sill, style.head].map(|share| (row as f32 + share) * floor_m);
                if span_m.length_m() > MIN_WINDOW_M && !(has_door && floor == 0) {
                    holes.push(Hole {
                        span_m,
                        heights_m: sill_m..head_m.min(storey.ceiling_m() - MIN_LINTEL_M),
                        kind: HoleKind::Window(style),
                    });
                }
            }
        }
        holes
    }

    fn add_doors_to(&self, wall: &mut OuterWall, storey: &Storey) {
        for door in self
            .doors
            .iter()
            .filter(|door| door.storey == storey.number)
        {
            let place = wall.locate(self.frame.to_plan(door.threshold.truncate()));
            if place.y.abs() > 0.02 || !(0.0..wall.length_m()).contains(&place.x) {
                continue;
            }
            let threshold_m = door.threshold.z - storey.level_m;
            let head_m = (threshold_m + door.height_m).min(storey.ceiling_m());
            // A row of windows above a tall hall's door stays as it is.
            let mut above: Vec<Hole> = wall
                .holes
                .extract_if(.., |hole| hole.heights_m.start > head_m)
                .collect();
            wall.add_door(Hole {
                span_m: Span {
                    start_m: place.x - door.width_m / 2.0,
                    end_m: place.x + door.width_m / 2.0,
                },
                heights_m: threshold_m..head_m,
                kind: HoleKind::Door(door.kind),
            });
            wall.holes.append(&mut above);
        }
    }
}

impl super::Core {
    /// The door in a `bulkhead`. It is straight ahead of the flight that comes up, unless that
    /// would put it at a corner.
    pub fn roof_door(&self, building: &crate::city::Building, bulkhead: &Polygon) -> OuterDoor {
        const SIZE_M: Vec2 = Vec2::new(1.0, 2.05);
        const FROM_CORNER_M: f32 = 0.9;
        let landing = self.frame.to_grid(self.stairs.landing(false).centre());
        let ahead = -self.frame.x_axis.perp();
        let facing = |&(start, end): &(Vec2, Vec2)| {
            -inward_of(start, end).dot(ahead) - f32::from(start.distance(end) < 2.0 * FROM_CORNER_M)
        };
        let (start, end) = bulkhead
            .edges()
            .max_by(|a, b| facing(a).total_cmp(&facing(b)))
            .expect("a bulkhead has walls");
        let (direction, length_m) = (end - start).normalize_and_length();
        let along_m = direction
            .dot(landing - start)
            .min(length_m - FROM_CORNER_M)
            .max(FROM_CORNER_M);
        OuterDoor {
            kind: DoorKind::Roof,
            storey: building.floor_count() as usize,
            threshold: (start + direction * along_m).extend(building.eaves_level_m()),
            outward: -direction.perp(),
            width_m: SIZE_M.x,
            height_m: SIZE_M.y,
        }
    }
}
