//! The big decisions: where the centres, the parks and the diagonal go.
//!
//! A northing is a place along the island, from -1 at its south end to 1 at its north end. An
//! easting is a place across it, from 0 in the west to 1 in the east.

use super::outline::Outline;
use super::sides::ShoreSide;
use crate::base::math::{atan2, lerp};
use crate::base::polygon::Rect;
use crate::base::random::Rng;
use crate::city::{CityCentre, RoadClass, STOP_LINE_SETBACK_M};
use crate::derive::{place_name, sharp_corner_setback_m};
use crate::recipe::{Pattern, Recipe};
use glam::{IVec2, Vec2};

/// An island below this scale has midtown near its middle, and its park always to the north of it.
const SMALL_ISLAND_SCALE: f32 = 0.75;
const PARK_ATTEMPTS: usize = 200;

pub struct Layout {
    /// The first is midtown.
    pub centres: Vec<CityCentre>,
    /// Each is bounded by the centre lines of the roads around it.
    pub parks: Vec<Rect>,
    pub diagonal: Option<Diagonal>,
}

/// A road that goes from junction to junction of the grid, so that it leaves no slivers.
#[derive(Clone, Copy)]
pub struct Diagonal {
    /// The cell of its south end.
    pub start: IVec2,
    /// The step from one avenue to the next: one column east or west, and some rows north.
    pub stride: IVec2,
    pub stride_count: i32,
}

impl Layout {
    /// Places the centres, then the parks around them, and then a diagonal that clears the parks.
    pub fn new(recipe: &Recipe, island: &Outline) -> Self {
        let rng_for = |stream: &str| recipe.root_seed().stream(stream).rng(0);
        let mut centres = place_centres(recipe, island, &mut rng_for("centres"));
        match recipe.choices.pattern {
            Pattern::Grid => {}
            Pattern::Organic => centres
                .iter_mut()
                .for_each(|centre| make_market_town(centre, island)),
            Pattern::Blank => {
                centres.truncate(1);
                centres[0].position = Vec2::ZERO;
            }
        }
        if recipe.choices.pattern != Pattern::Grid {
            return Self {
                centres,
                parks: Vec::new(),
                diagonal: None,
            };
        }
        let park_planner = ParkPlanner {
            island,
            centres: &centres,
            scale: recipe.parameters.scale,
        };
        let parks = park_planner.place_parks(&mut rng_for("parks"));
        let midtown = centres[0].position;
        let diagonal = place_diagonal(island, &parks, midtown, &mut rng_for("diagonal"));
        Self {
            centres,
            parks,
            diagonal,
        }
    }

    /// Whether a point lies within a park, and not on a road around it.
    pub fn is_in_park(&self, point: Vec2) -> bool {
        self.parks
            .iter()
            .any(|park| park.distance_inside(point) > 1.0)
    }

    /// Whether a point lies within a park, or on the centre line of a road around it.
    pub fn is_in_or_beside_park(&self, point: Vec2) -> bool {
        self.parks
            .iter()
            .any(|park| park.distance_outside(point) < 1.0)
    }
}

/// Places two centres for each unit of scale: midtown, downtown to the south of it, and the rest
/// wherever they are furthest from the others.
fn place_centres(recipe: &Recipe, island: &Outline, rng: &mut Rng) -> Vec<CityCentre> {
    /// Downtown lies no further than this south of the island's middle, as a northing.
    const MAX_DOWNTOWN_SOUTHING: f32 = 0.8;
    let parameters = &recipe.parameters;
    let count = ((2.0 * parameters.scale).round() as usize).max(1);
    let midtown_northing = if parameters.scale < SMALL_ISLAND_SCALE {
        rng.between(-0.3, 0.1)
    } else {
        rng.between(-0.12, 0.66)
    };
    let mut centres: Vec<CityCentre> = Vec::new();
    for index in 0..count {
        let (name, position) = match index {
            0 => {
                let easting = rng.between(0.28, 0.72);
                (
                    "Midtown".into(),
                    island.relative_point(midtown_northing, easting),
                )
            }
            1 => {
                let gap = rng
                    .between(0.72, 1.0)
                    .min(MAX_DOWNTOWN_SOUTHING + midtown_northing);
                let easting = rng.between(0.3, 0.7);
                (
                    "Downtown".into(),
                    island.relative_point(midtown_northing - gap, easting),
                )
            }
            _ => (
                place_name(recipe, "Cross", index as i32),
                random_point_far_from(&centres, island, rng),
            ),
        };
        let h0_m = if index % 2 == 0 {
            parameters.midtown_h0_m
        } else {
            parameters.downtown_h0_m
        };
        centres.push(CityCentre {
            name,
            position,
            median_height_m: h0_m,
        });
    }
    centres
}

/// Moves a centre to the middle of the island's width, where a ring road has room, and scales its
/// heights down to what was built before there were lifts.
fn make_market_town(centre: &mut CityCentre, island: &Outline) {
    const HEIGHT_SHARE: f32 = 0.05;
    let [west_x, east_x] =
        ShoreSide::BOTH.map(|side| island.shore_drive_x(side, centre.position.y));
    centre.position.x = lerp(centre.position.x, west_x.midpoint(east_x), 0.8);
    centre.median_height_m *= HEIGHT_SHARE;
}

/// Returns the one of several random points that is furthest from its nearest centre.
fn random_point_far_from(centres: &[CityCentre], island: &Outline, rng: &mut Rng) -> Vec2 {
    const CANDIDATES: usize = 24;
    let to_nearest_centre_m = |point: &Vec2| {
        centres
            .iter()
            .map(|centre| centre.position.distance(*point))
            .fold(f32::MAX, f32::min)
    };
    (0..CANDIDATES)
        .map(|_| island.relative_point(rng.between(-0.9, 0.9), rng.between(0.12, 0.88)))
        .max_by(|a, b| to_nearest_centre_m(a).total_cmp(&to_nearest_centre_m(b)))
        .unwrap_or_default()
}

/// Finds room for the parks by trial and error.
struct ParkPlanner<'a> {
    island: &'a Outline,
    centres: &'a [CityCentre],
    /// The recipe's scale of area.
    scale: f32,
}

impl ParkPlanner<'_> {
    /// Places one park for each unit of scale, leaving out those for which no attempt finds room.
    fn place_parks(&self, rng: &mut Rng) -> Vec<Rect> {
        let count = (self.scale.round() as usize).max(1);
        let mut parks = Vec::new();
        for index in 0..count {
            let park =
                (0..PARK_ATTEMPTS).find_map(|attempt| self.try_park(index, attempt, &parks, rng));
            parks.extend(park);
        }
        parks
    }

    /// Returns the factor on a park's lengths, which is less than 1 on an island below scale 1.
    fn island_factor(&self) -> f32 {
        self.scale.min(1.0).sqrt()
    }

    /// Picks a random size and place for the park of that `index`. Returns it if it lies inland
    /// and apart from the centres and the `other_parks`. The first park is beside midtown.
    fn try_park(
        &self,
        index: usize,
        attempt: usize,
        other_parks: &[Rect],
        rng: &mut Rng,
    ) -> Option<Rect> {
        const MIN_SIZE_CELLS: IVec2 = IVec2::new(2, 3);
        const MIN_PARK_GAP_M: f32 = 400.0;
        const CENTRE_CLEARANCE_M: f32 = 200.0;
        let island = self.island;
        // Each failure shrinks the park, so that a cramped island still gets a small one.
        let retry_factor = 1.0 - 0.75 * attempt as f32 / PARK_ATTEMPTS as f32;
        let width_m = rng.between(400.0, 820.0);
        let area_m2 = rng.between(560_000.0, 720_000.0);
        let size_m = Vec2::new(width_m, area_m2 / width_m) * self.island_factor() * retry_factor;
        let middle = if index == 0 {
            self.random_middle_beside_midtown(size_m.y, retry_factor, rng)
        } else {
            island.relative_point(rng.between(-0.85, 0.85), rng.between(0.15, 0.85))
        };

        let size_cells = (size_m / island.pitch)
            .round()
            .as_ivec2()
            .max(MIN_SIZE_CELLS);
        let first_cell = (middle / island.pitch - size_cells.as_vec2() / 2.0)
            .round()
            .as_ivec2();
        let park = Rect {
            min: island.cell_position(first_cell),
            max: island.cell_position(first_cell + size_cells),
        };

        let clearance_m = CENTRE_CLEARANCE_M * self.island_factor() * retry_factor;
        let is_inland = island.contains_with_margin(first_cell, size_cells);
        let clears_parks = other_parks
            .iter()
            .all(|other| gap_between_m(other, &park) > MIN_PARK_GAP_M);
        let clears_centres = self
            .centres
            .iter()
            .all(|centre| park.distance_outside(centre.position) > clearance_m);
        (is_inland && clears_parks && clears_centres).then_some(park)
    }

    /// Returns the middle of a park of `length_m` that lies north of midtown. Where midtown is far
    /// to the north, the park lies between it and downtown instead.
    fn random_middle_beside_midtown(
        &self,
        length_m: f32,
        retry_factor: f32,
        rng: &mut Rng,
    ) -> Vec2 {
        let midtown = self.centres[0].position;
        let gap_m = rng.between(330.0, 560.0) * self.island_factor() * retry_factor;
        let distance_m = gap_m + length_m / 2.0;
        let north_limit_y = 0.85 * self.island.last_row as f32 * self.island.pitch.y;
        let has_room_to_north = midtown.y + distance_m + length_m < north_limit_y;
        let north_m = if has_room_to_north || self.scale < SMALL_ISLAND_SCALE {
            distance_m
        } else {
            -distance_m
        };
        let east_m = rng.between(-650.0, 650.0) * self.island_factor();
        midtown + Vec2::new(east_m, north_m)
    }
}

/// Returns the gap between two rectangles along the axis on which it is larger.
fn gap_between_m(one: &Rect, other: &Rect) -> f32 {
    ((one.centre() - other.centre()).abs() - (one.size() + other.size()) / 2.0).max_element()
}

/// Returns the longest diagonal that clears the coast and the parks, with a preference for passing
/// midtown. There is none if no slope suits the grid, or no stride is clear.
fn place_diagonal(
    island: &Outline,
    parks: &[Rect],
    midtown: Vec2,
    rng: &mut Rng,
) -> Option<Diagonal> {
    let stride = random_diagonal_stride(island.pitch, rng)?;
    let aim = midtown + Vec2::Y * rng.between(-700.0, 100.0);
    let is_clear = |from: IVec2| is_stride_clear(island, parks, from, stride);
    let longest_from = |start: IVec2| {
        let clear_strides = (0..).take_while(|&count| is_clear(start + stride * count));
        Diagonal {
            start,
            stride,
            stride_count: clear_strides.count() as i32,
        }
    };
    let score = |diagonal: &Diagonal| diagonal_score(diagonal, island, aim);
    island
        .cells()
        .filter(|&start| !is_clear(start - stride))
        .map(longest_from)
        .filter(|diagonal| diagonal.stride_count > 0)
        .max_by(|a, b| score(a).total_cmp(&score(b)))
}

/// Picks the step that the diagonal takes from avenue to avenue: east or west, and usually as many
/// rows north as the grid has room for.
fn random_diagonal_stride(pitch: Vec2, rng: &mut Rng) -> Option<IVec2> {
    const MAX_ROWS: i32 = 6;
    const SECOND_STEEPEST_CHANCE: f32 = 0.3;
    let steepest_first: Vec<i32> = (1..=MAX_ROWS)
        .rev()
        .filter(|&rows| is_usable_slope(pitch, rows))
        .collect();
    let rank = usize::from(rng.chance(SECOND_STEEPEST_CHANCE));
    let rows = *steepest_first.get(rank).or(steepest_first.first())?;
    Some(IVec2::new(rng.pick(&[-1, 1]), rows))
}

/// Whether one stride of a diagonal from the cell `from` stays inland and out of the parks.
fn is_stride_clear(island: &Outline, parks: &[Rect], from: IVec2, stride: IVec2) -> bool {
    let is_block_outside_parks = |row: i32| {
        let share = (row as f32 + 0.5) / stride.y as f32;
        let mid_block = island.cell_position(from) + island.cell_position(stride) * share;
        parks
            .iter()
            .all(|park| park.distance_inside(mid_block) < 0.0)
    };
    island.contains_with_margin(from, stride) && (0..stride.y).all(is_block_outside_parks)
}

/// Returns a diagonal's length, less a penalty for each metre by which its line misses `aim`.
fn diagonal_score(diagonal: &Diagonal, island: &Outline, aim: Vec2) -> f32 {
    const PENALTY_PER_M: f32 = 1.5;
    let stride_m = island.cell_position(diagonal.stride);
    let to_aim = aim - island.cell_position(diagonal.start);
    let miss_m = stride_m.normalize().perp_dot(to_aim).abs();
    stride_m.length() * diagonal.stride_count as f32 - PENALTY_PER_M * miss_m
}

/// Whether a diagonal that climbs `rows` streets for each avenue meets the avenues at a fair angle,
/// and leaves each cross street long enough for a van to wait between its junctions.
fn is_usable_slope(pitch: Vec2, rows: i32) -> bool {
    const MIN_LANE_LENGTH_M: f32 = 10.0;
    let direction = Vec2::new(pitch.x, pitch.y * rows as f32).normalize();
    let half_width_m = RoadClass::Diagonal.widths().half_width_m;
    let mouth_m =
        half_width_m * (1.0 + direction.x) / direction.y + sharp_corner_setback_m(direction.x);
    let lane_length_m = pitch.x / rows as f32 - 2.0 * (mouth_m + STOP_LINE_SETBACK_M);
    let from_avenue_deg = atan2(direction.x, direction.y).to_degrees();
    (30.0..65.0).contains(&from_avenue_deg) && lane_length_m >= MIN_LANE_LENGTH_M
}
