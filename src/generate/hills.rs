//! Lifts the ground under the streets.
//!
//! The junctions take the heights of a few round hills, as far as the roads' grades allow. The
//! ground is then drawn through the roads, so that it keeps the hills' shape between them.

use super::site::Site;
use crate::base::math::{exp, lerp, smoothstep, square};
use crate::base::noise::FractalNoise;
use crate::base::polygon::Rect;
use crate::city::{
    City, HIGHWAY_LENGTH_M, Junction, JunctionId, Park, RELIEF_CELL_M, Relief, RoadClass, RoadId,
    STREET_LEVEL_M, Streets,
};
use crate::derive::{CityContext, align_road, limit_levels, max_rise_m};
use crate::recipe::{LandShape, Pattern};
use glam::{IVec2, Vec2};
use std::collections::VecDeque;

/// The hills fade out over this distance from the shore drive.
const SHORE_FADE_M: f32 = 260.0;
/// They fade into the level of a lake over this distance.
const TERRACE_FADE_M: f32 = 240.0;
/// Blank land is level this far around the end of its road.
const LEVEL_RADIUS_M: f32 = 1050.0;

/// A bell-shaped hill.
struct Hill {
    centre: Vec2,
    radii_m: Vec2,
    /// As a share of the tallest's.
    height_share: f32,
}

/// The shape of the land before any road is graded, from 0 to about 1.
struct HillShapes {
    hills: Vec<Hill>,
    roughness: FractalNoise,
}

impl HillShapes {
    /// Scatters hills over the part of `area` for which `has_room` holds. They are longer along the
    /// avenues, whose short blocks can climb less.
    fn random(
        context: &CityContext,
        area: Rect,
        has_room: impl Fn(Vec2) -> f32,
        inland_m: impl Fn(Vec2) -> f32,
    ) -> Self {
        const AREA_PER_HILL_M2: f32 = 1.9e6;
        const CANDIDATES: usize = 12;
        let stream = context.stream("hills under the streets");
        let rng = &mut stream.rng(1);
        let size_factor = (area.size().min_element() / 2000.0).clamp(0.45, 1.0);
        let mut hills: Vec<Hill> = Vec::new();
        for number in 0..(area.size().element_product() / AREA_PER_HILL_M2).ceil() as usize + 1 {
            let elbow_room = |&point: &Vec2| {
                let to_nearest_m = hills
                    .iter()
                    .map(|hill| hill.centre.distance(point))
                    .fold(1200.0, f32::min);
                // The tallest needs the longest climb, so it stands furthest from the shore.
                let room_m = if number == 0 {
                    inland_m(point)
                } else {
                    to_nearest_m
                };
                (has_room(point) * room_m) as u32
            };
            let candidates = (0..CANDIDATES)
                .map(|_| area.min + area.size() * Vec2::new(rng.fraction(), rng.fraction()));
            let centre = candidates.max_by_key(elbow_room).unwrap_or_default();
            hills.push(Hill {
                centre,
                radii_m: Vec2::new(rng.between(300.0, 460.0), rng.between(480.0, 760.0))
                    * size_factor,
                height_share: if number == 0 {
                    1.0
                } else {
                    rng.between(0.5, 1.0)
                },
            });
        }
        Self {
            hills,
            roughness: FractalNoise::new(&stream, 420.0, 2),
        }
    }

    fn share_at(&self, point: Vec2) -> f32 {
        /// A hill has no effect beyond this many of its radii, squared.
        const REACH_SQUARED: f32 = 9.0;
        // A root of the sum of squares joins the hills by saddles, without piling them up.
        let mut total: f32 = 0.0;
        for hill in &self.hills {
            let distance_squared = ((point - hill.centre) / hill.radii_m).length_squared();
            if distance_squared < REACH_SQUARED {
                total += square(hill.height_share * exp(-distance_squared));
            }
        }
        total.sqrt() * (1.0 + 0.22 * self.roughness.sample(point))
    }
}

/// Gives a city its relief, and its junctions their levels.
pub fn raise_hills(context: &CityContext, site: &Site, city: &mut City) {
    let choices = context.recipe.choices;
    let relief_m = context.recipe.relief_m();
    if relief_m == 0.0 {
        return;
    }
    let bounds = city.terrain.island_bounds;
    let is_blank = choices.pattern == Pattern::Blank;
    let first_road = city.streets.roads[RoadId(0)].line.clone();
    let is_plain = choices.land_shape() != LandShape::Island;
    let waters = &context.mainland.waters;
    let inland_m = |point: Vec2| {
        if is_blank && is_plain {
            let from_shore_m = waters
                .as_ref()
                .map_or(f32::MAX, |waters| -waters.offshore_m(point));
            bounds.distance_inside(point).min(from_shore_m) - 60.0
        } else {
            site.island.distance_inside_m(point)
        }
    };
    let room_at = |point: Vec2| {
        let room = smoothstep(RELIEF_CELL_M, SHORE_FADE_M, inland_m(point));
        if !is_blank {
            return room;
        }
        let level_radius_m = if is_plain && waters.is_none() {
            LEVEL_RADIUS_M
        } else {
            0.0
        };
        room * smoothstep(
            0.0,
            300.0,
            (point.length() - level_radius_m)
                .min(first_road.distance_m(point) - HIGHWAY_LENGTH_M - 80.0),
        )
    };
    let shapes = HillShapes::random(context, bounds, room_at, inland_m);
    // A lake lies on a terrace, which takes in the streets round a small park.
    let terraced_share_at = |point: Vec2| {
        city.parks
            .iter()
            .fold(shapes.share_at(point), |share, park| {
                match smoothstep(0.0, TERRACE_FADE_M, distance_beyond_lake_m(park, point)) {
                    1.0 => share,
                    fade => lerp(
                        room_at(park.lake_centre) * shapes.share_at(park.lake_centre),
                        share,
                        fade,
                    ),
                }
            })
    };
    let share_at = |point: Vec2| match room_at(point) {
        0.0 => 0.0,
        room => room * terraced_share_at(point),
    };

    let mut grid = ReliefDraft::new(bounds, share_at);
    if is_blank {
        let highest = grid
            .heights_m
            .iter()
            .copied()
            .fold(f32::MIN_POSITIVE, f32::max);
        grid.scale(relief_m / highest);
    } else {
        grid.scale(lift_junctions(&mut city.streets, relief_m, share_at));
        grid.pass_through_roads(&city.streets, |point| {
            site.island.distance_inside_m(point) < RELIEF_CELL_M
        });
    }
    for park in &mut city.parks {
        park.lake_level_m += grid.level_lake(park);
    }
    city.terrain.relief = Relief {
        origin: grid.origin,
        columns: grid.size.x as u32,
        heights_m: grid.heights_m,
        mounds: Vec::new(),
    };
}

/// How far a point lies outside the ground that must be level for a park's lake.
fn distance_beyond_lake_m(park: &Park, point: Vec2) -> f32 {
    let level_radii_m = park.lake_radii * 1.35 + 1.5 * RELIEF_CELL_M;
    let offset = point - park.lake_centre;
    offset.length() * (1.0 - (offset / level_radii_m).length().max(1.0).recip())
}

/// Lifts each junction by a multiple of its share, within the grades. The multiple brings the
/// highest as near to `relief_m` as it can get. Returns the height that a whole share has come to.
fn lift_junctions(streets: &mut Streets, relief_m: f32, share_at: impl Fn(Vec2) -> f32) -> f32 {
    const ROUNDS: usize = 8;
    /// Beyond this the grades would cut the hills into pyramids.
    const MAX_EXAGGERATION: f32 = 2.6;
    let share_of = |junction: &Junction| {
        let is_on_shore = junction
            .arms
            .iter()
            .any(|arm| arm.class == RoadClass::Shore);
        if is_on_shore {
            0.0
        } else {
            share_at(junction.position)
        }
    };
    let shares: Vec<(JunctionId, f32)> = streets
        .junctions
        .entries()
        .map(|(id, junction)| (id, share_of(junction)))
        .collect();
    let highest_share = shares.iter().map(|&(_, share)| share).fold(0.01, f32::max);
    let ungraded_m = relief_m / highest_share;
    let rises_at = |multiple_m: f32| {
        let mut rises_m = shares
            .iter()
            .map(|&(id, share)| (id, share * multiple_m))
            .collect();
        limit_levels(streets, &mut rises_m, |_| 0.0, |road| max_rise_m(road, 1.0));
        rises_m
    };
    let mut multiple_m = ungraded_m;
    for _ in 0..ROUNDS {
        let highest_m = rises_at(multiple_m).into_values().fold(0.01, f32::max);
        multiple_m = (multiple_m * relief_m / highest_m).min(MAX_EXAGGERATION * ungraded_m);
    }
    let rises_m = rises_at(multiple_m);
    for (&id, rise_m) in &rises_m {
        streets.junctions[id].level_m = STREET_LEVEL_M + rise_m.min(relief_m);
    }
    for id in streets.roads.ids().collect::<Vec<RoadId>>() {
        align_road(streets, id);
    }
    rises_m.into_values().fold(0.0, f32::max) / highest_share
}

/// The relief's grid of heights while it is worked on.
struct ReliefDraft {
    origin: Vec2,
    size: IVec2,
    heights_m: Vec<f32>,
}

impl ReliefDraft {
    fn new(bounds: Rect, height_at: impl Fn(Vec2) -> f32) -> Self {
        let mut grid = Self {
            origin: bounds.min,
            size: (bounds.size() / RELIEF_CELL_M).ceil().as_ivec2() + 1,
            heights_m: Vec::new(),
        };
        grid.heights_m = (0..grid.size.element_product() as usize)
            .map(|index| height_at(grid.position(index)))
            .collect();
        grid
    }

    fn position(&self, index: usize) -> Vec2 {
        let cell = IVec2::new(index as i32 % self.size.x, index as i32 / self.size.x);
        self.origin + cell.as_vec2() * RELIEF_CELL_M
    }

    fn index_near(&self, point: Vec2) -> Option<usize> {
        let cell = ((point - self.origin) / RELIEF_CELL_M).round().as_ivec2();
        (cell.cmpge(IVec2::ZERO) & cell.cmplt(self.size))
            .all()
            .then(|| (cell.y * self.size.x + cell.x) as usize)
    }

    fn scale(&mut self, factor: f32) {
        for height_m in &mut self.heights_m {
            *height_m *= factor;
        }
    }

    /// Moves each point on a road to that road's level, and spreads the corrections smoothly over
    /// the points between. Those that are `outside` the streets stay as they are.
    fn pass_through_roads(&mut self, streets: &Streets, is_outside: impl Fn(Vec2) -> bool) {
        const SMOOTHING_PASSES: usize = 40;
        let count = self.heights_m.len();
        let mut fixed_m: Vec<Option<f32>> = (0..count)
            .map(|index| is_outside(self.position(index)).then_some(0.0))
            .collect();
        for road in streets
            .roads
            .iter()
            .filter(|road| road.class != RoadClass::Bridge)
        {
            for along_m in road.line.whole().steps(RELIEF_CELL_M / 2.0) {
                if let Some(index) = self
                    .index_near(road.point_at(along_m, 0.0))
                    .filter(|&index| fixed_m[index].is_none())
                {
                    let level_m = road.level_at(road.offset_of(self.position(index)).along_m);
                    fixed_m[index] = Some(level_m - STREET_LEVEL_M - self.heights_m[index]);
                }
            }
        }
        let row = self.size.x as usize;
        let neighbours = |index: usize| {
            [
                index.wrapping_sub(1),
                index + 1,
                index.wrapping_sub(row),
                index + row,
            ]
            .into_iter()
            .filter(|&other| other < count)
        };

        // Each point starts from the correction of the nearest fixed one.
        let mut corrections_m = fixed_m.clone();
        let mut frontier: VecDeque<usize> = (0..count)
            .filter(|&index| fixed_m[index].is_some())
            .collect();
        while let Some(index) = frontier.pop_front() {
            for other in neighbours(index) {
                if corrections_m[other].is_none() {
                    corrections_m[other] = corrections_m[index];
                    frontier.push_back(other);
                }
            }
        }
        let mut corrections_m: Vec<f32> = corrections_m
            .into_iter()
            .map(Option::unwrap_or_default)
            .collect();
        for _ in 0..SMOOTHING_PASSES {
            for index in (0..count).filter(|&index| fixed_m[index].is_none()) {
                corrections_m[index] = neighbours(index)
                    .map(|other| corrections_m[other])
                    .sum::<f32>()
                    / 4.0;
            }
        }
        for (height_m, correction_m) in self.heights_m.iter_mut().zip(corrections_m) {
            *height_m = (*height_m + correction_m).max(0.0);
        }
    }

    /// Levels the ground under and around a park's lake, and returns its rise.
    fn level_lake(&mut self, park: &Park) -> f32 {
        const BANK_M: f32 = 70.0;
        let rise_m = self
            .index_near(park.lake_centre)
            .map_or(0.0, |index| self.heights_m[index]);

        for index in 0..self.heights_m.len() {
            let beyond_m = distance_beyond_lake_m(park, self.position(index));
            let is_in_park = park.bounds.distance_inside(self.position(index)) > -RELIEF_CELL_M;
            if is_in_park {
                self.heights_m[index] = lerp(
                    rise_m,
                    self.heights_m[index],
                    smoothstep(0.0, BANK_M, beyond_m),
                );
            }
        }
        rise_m
    }
}
