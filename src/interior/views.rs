//! Where to stand to see a storey.

use super::geometry::clearance_m;
use super::{FloorPlan, Interior, Room, RoomKind};
use crate::city::{EYE_HEIGHT_M, Pose};
use glam::Vec2;

impl FloorPlan {
    /// The index of its most interesting room among those that `is_wanted`: the one with the most
    /// furniture and daylight.
    pub fn best_room(&self, is_wanted: impl Fn(RoomKind) -> bool) -> Option<usize> {
        let interest = |&index: &usize| {
            let room = &self.rooms[index];
            let welcome = match room.kind {
                RoomKind::Store | RoomKind::Corridor | RoomKind::Bathroom => 0,
                RoomKind::LivingRoom | RoomKind::Shop(_) => 3,
                _ => 2,
            };
            welcome * (room.pieces.len() + 2 * self.holes_of(index).count())
        };
        (0..self.rooms.len())
            .filter(|&index| self.rooms[index].is_reached && is_wanted(self.rooms[index].kind))
            .max_by_key(interest)
    }
}

impl Room {
    /// The points of a grid over it that are so far from its walls and its furniture, and its hub.
    pub(super) fn standing_places(&self, elbow_room_m: f32) -> Vec<Vec2> {
        const STEPS: u32 = 14;
        let bounds = self.outline.bounds().grown(-elbow_room_m - 0.05);
        let footprints: Vec<_> = self.pieces.iter().map(|piece| piece.footprint()).collect();
        let shares = (0..=STEPS)
            .flat_map(|x| (0..=STEPS).map(move |y| Vec2::new(x as f32, y as f32) / STEPS as f32));
        shares
            .map(|share| bounds.min + share * bounds.size())
            .filter(|&point| clearance_m(&self.outline, point) > elbow_room_m)
            .filter(|&point| {
                footprints
                    .iter()
                    .all(|piece| piece.distance_outside(point) > elbow_room_m)
            })
            .chain([self.hub])
            .collect()
    }
}

impl Interior {
    /// A view of a room from eye height: up the middle of a hall, and otherwise across the room
    /// towards its windows.
    pub fn view_of_room(&self, plan: &FloorPlan, index: usize) -> Pose {
        const ELBOW_ROOM_M: f32 = 0.5;
        let room = &plan.rooms[index];
        let middle = room.outline.centroid();
        let bounds = room.outline.bounds();
        let is_hall = matches!(
            room.kind,
            RoomKind::Nave | RoomKind::MarketHall | RoomKind::GreatHall
        );
        let windows = plan.holes_of(index);
        let outward: Vec2 = windows
            .map(|(wall, hole)| -wall.inward() * hole.span_m.length_m())
            .sum();
        let ahead = if is_hall {
            Vec2::Y
        } else {
            outward.normalize_or(Vec2::Y)
        };
        let wanted = if is_hall {
            middle.with_y(bounds.min.y + 0.08 * bounds.size().y)
        } else {
            // An office is seen from nearer its windows, which are the best of it.
            let max_back_m = if room.kind == RoomKind::Office {
                1.5
            } else {
                7.0
            };
            let back_m = room.outline.extent_along(middle, -ahead).min(max_back_m);
            let aside_m = room.outline.extent_along(middle, ahead.perp()).min(5.0);
            middle - ahead * back_m + ahead.perp() * 0.7 * aside_m
        };
        let eye = room
            .standing_places(ELBOW_ROOM_M)
            .into_iter()
            .min_by(|a, b| a.distance(wanted).total_cmp(&b.distance(wanted)))
            .unwrap_or(room.hub);
        let target = middle + ahead * 0.3 * room.outline.extent_along(middle, ahead);
        let look = self.frame.x_axis.rotate((target - eye).normalize_or(ahead));
        Pose {
            position: self
                .frame
                .to_grid(eye)
                .extend(plan.storey.level_m + EYE_HEIGHT_M),
            yaw: look.to_angle(),
            pitch: (0.018 * (plan.storey.height_m - 8.0)).clamp(-0.1, 0.24),
        }
    }

    /// A view of the best room on the storey with a number.
    pub fn view_of_storey(&self, number: usize) -> Pose {
        let plan = self.plan(number);
        self.view_of_room(&plan, plan.best_room(|_| true).unwrap_or(0))
    }
}
