//! Height tints, hillshade, contours and hatched shores, from a sampled height field.

use super::marks::{CONTOUR_INK, Mark, WATER_INK, faded};
use super::{Survey, Window};
use crate::base::job::Progress;
use crate::base::polygon::Rect;
use crate::city::{LAKE_LEVEL_M, Park};
use contour::ContourBuilder;
use glam::{UVec2, Vec2, Vec3};
use std::ops::{Add, Mul};
use tiny_skia::{Pixmap, PremultipliedColorU8};

/// Heights are sampled this many points apart.
const CELL: f32 = 4.0;
/// Samples run on this far beyond the window, so that its neighbours' hatching reaches into it.
const MARGIN: f32 = 4.0 * CELL;
/// Every fifth contour is an index line.
pub const INDEX_EVERY: f32 = 5.0;
/// The tint up to each height, in metres above the water.
#[rustfmt::skip]
const TINTS: [(f32, [u8; 3]); 13] = [
    (-20.0, [232, 240, 236]), (-15.0, [220, 234, 234]), (-10.0, [205, 226, 230]), (-5.0, [188, 216, 225]),
    (0.0, [168, 204, 219]), (10.0, [219, 226, 188]), (20.0, [227, 229, 186]), (50.0, [235, 229, 182]),
    (100.0, [234, 218, 168]), (150.0, [227, 201, 152]), (200.0, [216, 183, 140]), (300.0, [202, 166, 130]),
    (f32::INFINITY, [188, 156, 134]),
];
/// What woods and a park's lawns multiply the tint by.
const WOODS: Vec3 = Vec3::new(0.86, 0.94, 0.85);
const LAWN: Vec3 = Vec3::new(0.9, 0.98, 0.88);
/// Towards the light: up and to the left of the page.
const LIGHT: Vec3 = Vec3::new(-0.55, -0.55, 0.63);
/// Hatching is level lines this far apart and this long, in points.
const HATCH_PITCH: f32 = 2.0;
const HATCH_LENGTH: f32 = 7.0;

/// Between contours on land, in metres.
pub fn interval_m(scale: f32) -> f32 {
    [
        (0.04, 50.0),
        (0.1, 20.0),
        (0.3, 10.0),
        (0.8, 5.0),
        (2.0, 2.0),
    ]
    .into_iter()
    .find(|&(below, _)| scale < below)
    .map_or(1.0, |step| step.1)
}

/// Heights above the water and woodedness, in rows from the top.
struct Samples {
    /// The first one's place in the window.
    origin: Vec2,
    count: UVec2,
    heights: Vec<f32>,
    woods: Vec<f32>,
}

impl Samples {
    async fn take(
        window: &Window,
        corners: [Vec2; 2],
        at: impl Fn(Vec2) -> (f32, f32),
        progress: &Progress,
    ) -> Self {
        let origin = (corners[0] / CELL).floor() * CELL - MARGIN;
        let count = ((corners[1] + MARGIN - origin) / CELL).ceil().as_uvec2() + 1;
        let mut samples = Self {
            origin,
            count,
            heights: Vec::new(),
            woods: Vec::new(),
        };
        for row in 0..count.y {
            for column in 0..count.x {
                let (height, woods) =
                    at(window.ground(origin + UVec2::new(column, row).as_vec2() * CELL));
                samples.heights.push(height);
                samples.woods.push(woods);
            }
            progress.reach(0.0).await;
        }
        samples
    }

    /// Between the four samples around a point of the window.
    fn read<T: Copy + Add<Output = T> + Mul<f32, Output = T>>(
        &self,
        values: &[T],
        point: Vec2,
    ) -> T {
        let cell = ((point - self.origin) / CELL).clamp(Vec2::ZERO, self.count.as_vec2() - 1.001);
        let stride = self.count.x as usize;
        let first = cell.y as usize * stride + cell.x as usize;
        let part = cell - cell.as_uvec2().as_vec2();
        let row = |first: usize| values[first] * (1.0 - part.x) + values[first + 1] * part.x;
        row(first) * (1.0 - part.y) + row(first + stride) * part.y
    }

    /// `steepening` exaggerates the slopes, for the shade alone, and `land` multiplies the tint above the water.
    async fn image(
        &self,
        window: &Window,
        corners: [Vec2; 2],
        density: f32,
        steepening: f32,
        land: Vec3,
        progress: &Progress,
    ) -> Option<Mark> {
        let shade = |index: usize| {
            let near = |offset: isize| {
                self.heights
                    .get(index.wrapping_add_signed(offset))
                    .unwrap_or(&self.heights[index])
                    .max(0.0)
            };
            let fall = Vec2::new(
                near(-1) - near(1),
                near(-(self.count.x as isize)) - near(self.count.x as isize),
            );
            let normal = (fall * steepening * window.scale / (2.0 * CELL))
                .extend(1.0)
                .normalize();
            // Shade is a little blue, as it is outdoors.
            Vec3::ONE + Vec3::new(0.42, 0.4, 0.3) * (normal.dot(LIGHT) - LIGHT.z)
        };
        let factors: Vec<Vec3> = (0..self.heights.len())
            .map(|index| shade(index) * land * Vec3::ONE.lerp(WOODS, self.woods[index]))
            .collect();
        let span = corners[1] - corners[0];
        let pixels = ((corners[1] - corners[0]) * density).ceil().as_uvec2();
        let mut image = Pixmap::new(pixels.x, pixels.y)?;
        for (y, row) in image.pixels_mut().chunks_mut(pixels.x as usize).enumerate() {
            for (x, pixel) in row.iter_mut().enumerate() {
                let point =
                    corners[0] + (Vec2::new(x as f32, y as f32) + 0.5) / pixels.as_vec2() * span;
                let height = self.read(&self.heights, point);
                let tint = Vec3::from(
                    TINTS[TINTS.partition_point(|tint| tint.0 < height)]
                        .1
                        .map(f32::from),
                );
                let color = if height > 0.0 {
                    tint * self.read(&factors, point)
                } else {
                    tint
                };
                *pixel = PremultipliedColorU8::from_rgba(
                    color.x as u8,
                    color.y as u8,
                    color.z as u8,
                    255,
                )?;
            }
            progress.reach(0.0).await;
        }
        Some(Mark::Image(image, corners))
    }

    /// The builder closes its rings along the edge of the samples; those parts are left out.
    fn contour(&self, height: f32) -> Vec<Vec<Vec2>> {
        // The builder puts a sample in the middle of its cell.
        let corner = self.origin - CELL / 2.0;
        let builder = ContourBuilder::new(self.count.x as usize, self.count.y as usize, true);
        let lines = builder.lines(&self.heights, &[height]).unwrap_or_default();
        let rings = lines.iter().flat_map(|line| line.geometry().iter());
        let is_inner = |point: &Vec2| {
            point.cmpgt(self.origin).all()
                && point
                    .cmplt(self.origin + (self.count - 1).as_vec2() * CELL)
                    .all()
        };
        let mut runs = Vec::new();
        for ring in rings {
            let ring: Vec<Vec2> = ring
                .coords()
                .map(|at| corner + Vec2::new(at.x, at.y) * CELL)
                .collect();
            runs.extend(
                ring.split(|point| !is_inner(point))
                    .filter(|run| run.len() > 1)
                    .map(<[Vec2]>::to_vec),
            );
        }
        runs
    }

    /// Contours above and below the water at their own intervals, and the shore between them.
    async fn lines(
        &self,
        window: &Window,
        [land_m, water_m]: [f32; 2],
        datum_m: f32,
        progress: &Progress,
    ) -> Vec<Mark> {
        let (low, high) = self
            .heights
            .iter()
            .fold((f32::MAX, f32::MIN), |(low, high), &own| {
                (low.min(own), high.max(own))
            });
        let steps = |from: f32, to: f32, step: f32| {
            (from / step).ceil().max(1.0) as i32..=(to / step).floor() as i32
        };
        let mut marks = Vec::new();
        for step in steps(low.max(0.1) + datum_m, high + datum_m, land_m) {
            let (opacity, width) = if step % INDEX_EVERY as i32 == 0 {
                (230, 1.1)
            } else {
                (150, 0.5)
            };
            marks.extend(Mark::lines(
                self.contour(step as f32 * land_m - datum_m),
                faded(CONTOUR_INK, opacity),
                width,
            ));
            progress.reach(0.0).await;
        }
        for step in steps(-high, -low, water_m) {
            marks.extend(Mark::lines(
                self.contour(-step as f32 * water_m),
                faded(WATER_INK, 110),
                0.5,
            ));
            progress.reach(0.0).await;
        }
        let shore = self.contour(0.0);
        let pieces = shore
            .iter()
            .flat_map(|line| line.windows(2).map(|pair| (pair[0], pair[1])));
        let is_water = |point: Vec2| self.read(&self.heights, point) < 0.0;
        marks.extend(hatching(window, pieces, |point, _| {
            is_water(point + Vec2::X)
        }));
        marks.extend(Mark::lines(shore, WATER_INK, 0.9));
        marks
    }
}

/// Level strokes from a shore out over the water. `is_water_right` is asked with a point and the way its piece runs.
pub fn hatching(
    window: &Window,
    shore: impl Iterator<Item = (Vec2, Vec2)>,
    is_water_right: impl Fn(Vec2, Vec2) -> bool,
) -> Option<Mark> {
    // Rows are fixed to the ground, so that they run on from one tile to the next.
    let first_row = window.point(Vec2::ZERO).y.rem_euclid(HATCH_PITCH) + 0.5;
    let mut strokes = Vec::new();
    for (from, to) in shore {
        let [top, bottom] = [
            from.y.min(to.y).max(-2.0),
            from.y.max(to.y).min(window.size.y + 2.0),
        ]
        .map(|y| ((y - first_row) / HATCH_PITCH).ceil() as i32);
        for y in (top..bottom).map(|row| first_row + row as f32 * HATCH_PITCH) {
            let start = from.lerp(to, (y - from.y) / (to.y - from.y));
            let reach = if is_water_right(start, to - from) {
                HATCH_LENGTH
            } else {
                -HATCH_LENGTH
            };
            strokes.push([start, start + Vec2::X * reach]);
        }
    }
    Mark::lines(strokes, faded(WATER_INK, 170), 0.5)
}

pub async fn country(
    survey: &Survey,
    window: &Window,
    density: f32,
    progress: &Progress,
) -> Vec<Mark> {
    let corners = [Vec2::ZERO, window.size];
    let mainland = &survey.city.terrain.mainland;
    let at = |point: Vec2| {
        let height = survey.height(point);
        (
            height,
            if height > 0.0 {
                mainland.woodedness(point)
            } else {
                0.0
            },
        )
    };
    let samples = Samples::take(window, corners, at, progress).await;
    let image = samples
        .image(window, corners, density, 4.0, Vec3::ONE, progress)
        .await;
    let land_m = interval_m(window.scale);
    image
        .into_iter()
        .chain(
            samples
                .lines(
                    window,
                    [land_m, if land_m >= 5.0 { 5.0 } else { 1.0 }],
                    0.0,
                    progress,
                )
                .await,
        )
        .collect()
}

pub async fn park(park: &Park, window: &Window, density: f32, progress: &Progress) -> Vec<Mark> {
    let own = Rect::between(window.point(park.bounds.min), window.point(park.bounds.max));
    let corners = [own.min.max(Vec2::ZERO), own.max.min(window.size)];
    if corners[0].cmpge(corners[1]).any() {
        return Vec::new();
    }
    let samples = Samples::take(
        window,
        corners,
        |point| (park.height(point) - LAKE_LEVEL_M, park.woodedness(point)),
        progress,
    )
    .await;
    let image = samples
        .image(window, corners, density, 3.0, LAWN, progress)
        .await;
    let land_m = (interval_m(window.scale) / 2.5).max(1.0).round();
    image
        .into_iter()
        .chain(
            samples
                .lines(window, [land_m, 5.0], LAKE_LEVEL_M, progress)
                .await,
        )
        .collect()
}
