//! Two maps of a storey from above, from which `light/indoors.glsl` lights it.
//!
//! Light is worked out on a coarse grid in each room, from the windows and the lamps of its space.

use super::StoreyMesher;
use super::lamps::lamps_of;
use crate::base::math::smoothstep;
use crate::base::polygon::Rect;
use crate::base::polyline::distance_to_segment;
use crate::interior::{OUTER_WALL_M, Passage, RoomKind};
use glam::{UVec2, Vec2, Vec4};
use std::collections::BTreeMap;
use std::f32::consts::PI;

const MIN_TEXEL_M: f32 = 0.125;
const MAX_TEXELS_ACROSS: f32 = 224.0;
/// The share of the sky at which daylight is stored as one half. The eye does as much.
const HALF_DAYLIGHT: f32 = 0.22;

/// Each channel runs from 0 to 1.
pub struct LightMap {
    /// In the plan frame.
    pub area: Rect,
    pub size: UVec2,
    /// Daylight, the way that it comes from along x and y, and the lamps' light.
    pub direct: Vec<[u8; 4]>,
    /// How far it is from a wall, how clear of furniture, and the daylight that has bounced.
    pub surroundings: Vec<[u8; 4]>,
}

struct WindowLight {
    middle: Vec2,
    inward: Vec2,
    area_m2: f32,
    /// How far its middle is above the height at which light is measured.
    rise_m: f32,
}

#[derive(Default)]
struct SpaceLights {
    windows: Vec<WindowLight>,
    lamps: Vec<Vec2>,
    floor_m2: f32,
    /// The daylight that has bounced, or has come in by its doors, as a share of the sky's.
    bounced: f32,
}

impl SpaceLights {
    /// Daylight as a share of the sky's, that times the way that it comes from, and the lamps'
    /// light as a multiple of its mean.
    fn light_at(&self, point: Vec2, lamp_height_m: f32) -> Vec4 {
        let mut light = Vec4::ZERO;
        for window in &self.windows {
            let offset = window.middle - point;
            let distance_m2 = offset.length_squared() + window.rise_m * window.rise_m + 0.3;
            let towards = offset / distance_m2.sqrt();
            // The form factor of a disc, with a little for what its reveals scatter sideways.
            let facing = (0.15 - 0.85 * towards.dot(window.inward)).max(0.0);
            let share = facing * window.area_m2 / (PI * distance_m2 + window.area_m2);
            light += Vec4::new(1.0, towards.x, towards.y, 0.0) * share;
        }
        let floor_per_lamp_m2 = self.floor_m2 / self.lamps.len() as f32;
        for lamp in &self.lamps {
            let distance_m2 = lamp.distance_squared(point) + lamp_height_m * lamp_height_m;
            light.w += floor_per_lamp_m2 * lamp_height_m * lamp_height_m
                / (PI * distance_m2 * distance_m2);
        }
        if self.lamps.is_empty() {
            light.with_w(0.7)
        } else {
            light
        }
    }
}

fn compressed(daylight: f32) -> f32 {
    daylight / (daylight + HALF_DAYLIGHT)
}

fn to_bytes(channels: [f32; 4]) -> [u8; 4] {
    channels.map(|channel| (255.0 * channel + 0.5) as u8)
}

impl StoreyMesher<'_> {
    fn lights_by_space(&self) -> BTreeMap<u16, SpaceLights> {
        const BOUNCE_SHARE: f32 = 0.42;
        const DOOR_SHARE: f32 = 0.45;
        let plan = self.plan;
        let mut spaces: BTreeMap<u16, SpaceLights> = BTreeMap::new();
        for (index, room) in plan.rooms.iter().enumerate() {
            let space = spaces.entry(room.space).or_default();
            space.floor_m2 += room.outline.area();
            space
                .lamps
                .extend(lamps_of(plan, index, self.decor(index).lamp));
            space
                .windows
                .extend(plan.holes_of(index).map(|(wall, hole)| WindowLight {
                    middle: wall.point_at(hole.span_m.middle_m(), OUTER_WALL_M / 2.0),
                    inward: wall.inward(),
                    area_m2: hole.span_m.length_m() * (hole.heights_m.end - hole.heights_m.start),
                    rise_m: 0.5 * (hole.heights_m.start.midpoint(hole.heights_m.end) - 1.0),
                }));
        }
        for space in spaces.values_mut() {
            let glass_m2: f32 = space.windows.iter().map(|window| window.area_m2).sum();
            space.bounced = BOUNCE_SHARE * glass_m2 / (space.floor_m2 + glass_m2);
        }
        for border in plan
            .borders
            .iter()
            .filter(|border| matches!(border.passage, Passage::Door(_)))
        {
            let pair = border.rooms.map(|room| plan.rooms[room].space);
            let brighter = pair
                .map(|space| spaces[&space].bounced)
                .into_iter()
                .fold(0.0, f32::max);
            for (_, space) in spaces
                .iter_mut()
                .filter(|(number, _)| pair.contains(number))
            {
                space.bounced = space.bounced.max(DOOR_SHARE * brighter);
            }
        }
        spaces
    }

    pub fn light_map(&self) -> LightMap {
        let bounds = self.plan.outline.bounds().grown(0.5);
        let texel_m = (bounds.size().max_element() / MAX_TEXELS_ACROSS).max(MIN_TEXEL_M);
        let size = (bounds.size() / texel_m).ceil().as_uvec2();
        let blank = vec![[0; 4]; size.element_product() as usize];
        let mut map = LightMap {
            area: Rect::from_corners(bounds.min, bounds.min + size.as_vec2() * texel_m),
            size,
            direct: blank.clone(),
            surroundings: blank,
        };
        let spaces = self.lights_by_space();
        for (index, room) in self.plan.rooms.iter().enumerate() {
            self.light_room(&mut map, index, &spaces[&room.space]);
        }
        for piece in self.plan.rooms.iter().flat_map(|room| &room.pieces) {
            map.shade_under(piece);
        }
        map
    }

    /// Fills the texels of a room, and those in the outer walls beside it.
    fn light_room(&self, map: &mut LightMap, index: usize, lights: &SpaceLights) {
        const GRID_STEPS: f32 = 18.0;
        const MIN_STEP_M: f32 = 0.4;
        let room = &self.plan.rooms[index];
        let bounds = room.outline.bounds();
        let steps = (bounds.size() / MIN_STEP_M)
            .ceil()
            .clamp(Vec2::ONE, Vec2::splat(GRID_STEPS));
        let row_length = steps.x as usize + 1;
        let lamp_height_m = (0.5 * self.ceiling_m()).clamp(1.5, 5.0);
        let grid: Vec<Vec4> = (0..row_length * (steps.y as usize + 1))
            .map(|node| Vec2::new((node % row_length) as f32, (node / row_length) as f32))
            .map(|node| lights.light_at(bounds.min + node / steps * bounds.size(), lamp_height_m))
            .collect();
        let walls = self.plan.walled_stretches(index);
        let is_skylit = room.kind == RoomKind::MarketHall;
        let bounced = if is_skylit { 0.4 } else { lights.bounced };
        for (texel, point) in map.texels_in(bounds.grown(1.0)) {
            let is_unlit = map.surroundings[texel][3] == 0;
            if !is_unlit && (bounds.distance_inside(point) < 0.0 || !room.outline.contains(point)) {
                continue;
            }
            let place =
                ((point - bounds.min) / bounds.size() * steps).clamp(Vec2::ZERO, steps - 0.001);
            let node = place.y as usize * row_length + place.x as usize;
            let along_row = |node: usize| grid[node].lerp(grid[node + 1], place.x.fract());
            let light = along_row(node).lerp(along_row(node + row_length), place.y.fract());
            let way = Vec2::new(light.y, light.z) / (light.x + 1e-4) * 0.5 + 0.5;
            let openness: f32 = walls
                .iter()
                .map(|&[start, end]| {
                    0.55 + 0.45 * smoothstep(-0.3, 0.9, distance_to_segment(point, start, end))
                })
                .product();
            map.direct[texel] =
                to_bytes([compressed(light.x), way.x, way.y, light.w / (light.w + 1.0)]);
            map.surroundings[texel] = to_bytes([
                openness,
                1.0,
                compressed(0.6 * bounced + 0.3 * light.x),
                1.0,
            ]);
        }
    }
}

impl LightMap {
    /// The index and the middle of each texel in an area.
    fn texels_in(&self, area: Rect) -> impl Iterator<Item = (usize, Vec2)> + use<> {
        let (origin, width) = (self.area.min, self.size.x);
        let texel_m = self.area.size() / self.size.as_vec2();
        let [first, last] = [area.min, area.max].map(|corner| {
            ((corner - origin) / texel_m)
                .round()
                .as_uvec2()
                .min(self.size)
        });
        (first.y..last.y).flat_map(move |y| {
            (first.x..last.x).map(move |x| {
                (
                    (y * width + x) as usize,
                    origin + (UVec2::new(x, y).as_vec2() + 0.5) * texel_m,
                )
            })
        })
    }

    /// Darkens the floor under a piece and round about it.
    fn shade_under(&mut self, piece: &crate::interior::Piece) {
        const SOFTNESS_M: f32 = 0.28;
        const DEPTH: f32 = 0.66;
        if piece.kind.is_hung() {
            return;
        }
        let half_size = piece.kind.size_m().truncate() / 2.0;
        for (texel, point) in self.texels_in(piece.footprint().bounds().grown(SOFTNESS_M)) {
            let offset = point - piece.centre;
            let own = Vec2::new(piece.facing.dot(offset), piece.facing.perp_dot(offset));
            let outside_m = (own.abs() - half_size).max_element();
            let clear = 1.0 - DEPTH * smoothstep(SOFTNESS_M, -SOFTNESS_M, outside_m);
            let channel = &mut self.surroundings[texel][1];
            *channel = (f32::from(*channel) * clear) as u8;
        }
    }
}
