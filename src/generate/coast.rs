//! The water's edge beyond the shore drive. Each side of a land is a function of y, so the line
//! cannot cross itself. The foreshore is the ground between the drive and the water.

use super::outline::Outline;
use super::sides::ShoreSide;
use super::waterfront::ShoreStretch;
use crate::base::math::{sin, smoothstep};
use crate::base::noise::FractalNoise;
use crate::base::polygon::Polygon;
use crate::city::{Beach, CoastKind, Land, SIDEWALK_LEVEL_M};
use glam::{Vec2, Vec3};
use std::f32::consts::PI;
use std::ops::RangeInclusive;

/// The least distance along a street from the shore drive's centre line to the water.
pub const MIN_FORESHORE_M: f32 = 42.0;
const PIER_FORESHORE_M: f32 = MIN_FORESHORE_M + 6.0;
/// This is enough for a bridge to climb over the promenade.
const BRIDGE_FORESHORE_M: f32 = 104.0;
/// The coast's points are about this far apart.
const POINT_SPACING_M: f32 = 14.0;
/// How fast the coast may leave a straight stretch, in metres across per metre along.
const MAX_EASING_SLANT: f32 = 1.2;
const BEACH_WIDTH_M: f32 = 70.0;
/// The height above the sea of a beach's outer edge.
const BEACH_TOE_LEVEL_M: f32 = -0.9;

/// The coast on one side of a land, from south to north.
pub struct Shoreline<'a> {
    outline: &'a Outline,
    side: ShoreSide,
    points: Vec<Vec2>,
    /// `coast_kinds[i]` leads north from `points[i]`.
    coast_kinds: Vec<CoastKind>,
    /// The indices of the points that have been straightened, which must not move again.
    straightened: Vec<RangeInclusive<usize>>,
}

/// A gap in the sea wall, where a pier begins.
pub struct SeaWallGap {
    pub middle: Vec2,
    pub half_width_m: f32,
}

/// Returns how many of the coast's points there are from one street to the next.
fn points_per_row(outline: &Outline) -> i32 {
    (outline.pitch.y / POINT_SPACING_M).round() as i32
}

impl<'a> Shoreline<'a> {
    /// Returns a coast that follows the shore drive, with one kind of `coast_kind` throughout.
    /// `extra_width_m` says how much wider than the least the foreshore is at a point of the drive.
    pub fn new(
        outline: &'a Outline,
        side: ShoreSide,
        coast_kind: CoastKind,
        extra_width_m: impl Fn(Vec2) -> f32,
    ) -> Self {
        let per_row = points_per_row(outline);
        let point_at = |step: i32| {
            let y = step as f32 / per_row as f32 * outline.pitch.y;
            let on_drive = Vec2::new(outline.shore_drive_x(side, y), y);
            on_drive + Vec2::X * side.sign() * (MIN_FORESHORE_M + extra_width_m(on_drive))
        };
        let steps = outline.first_row * per_row..=outline.last_row * per_row;
        let points: Vec<Vec2> = steps.map(point_at).collect();
        Self {
            outline,
            side,
            coast_kinds: vec![coast_kind; points.len() - 1],
            points,
            straightened: Vec::new(),
        }
    }

    /// Returns the unit vector from the land to the water.
    pub fn seaward(&self) -> Vec2 {
        Vec2::X * self.side.sign()
    }

    /// Returns the index of the point that lies in line with a street.
    fn point_index(&self, row: i32) -> usize {
        ((row - self.outline.first_row) * points_per_row(self.outline)) as usize
    }

    /// Runs some points straight along y, at least `foreshore_m` from the drive, and eases the
    /// rest of the coast towards them.
    fn straighten(&mut self, indices: RangeInclusive<usize>, foreshore_m: f32) {
        // A reach is an x whose sign is such that it grows seawards.
        let sign = self.side.sign();
        let south_y = self.points[*indices.start()].y;
        let north_y = self.points[*indices.end()].y;
        let drive_reach_m = self.points[indices.clone()]
            .iter()
            .map(|point| sign * self.outline.shore_drive_x(self.side, point.y))
            .fold(f32::MIN, f32::max);
        let reach_m = drive_reach_m + foreshore_m;
        for (index, point) in self.points.iter_mut().enumerate() {
            let is_fixed = self.straightened.iter().any(|run| run.contains(&index));
            if !is_fixed {
                let beyond_ends_m = (south_y - point.y).max(point.y - north_y).max(0.0);
                let slack_m = MAX_EASING_SLANT * beyond_ends_m;
                point.x = sign * (sign * point.x).clamp(reach_m - slack_m, reach_m + slack_m);
            }
        }
        self.straightened.push(indices);
    }

    /// Pushes out a straight headland for a bridge to leave from.
    pub fn add_bridgehead(&mut self, row: i32) {
        let middle = self.point_index(row);
        self.straighten(middle - 2..=middle + 2, BRIDGE_FORESHORE_M);
    }

    /// Turns a stretch into a straight quay, `foreshore_m` from the drive. Returns its south end.
    pub fn add_quay(&mut self, stretch: ShoreStretch, foreshore_m: f32) -> Vec2 {
        let first = self.point_index(stretch.first_row);
        let last = self.point_index(stretch.last_row);
        self.coast_kinds[first..last].fill(CoastKind::Quay);
        self.straighten(first..=last, foreshore_m);
        self.points[first]
    }

    /// Opens one edge of the sea wall for a pier, just north of a street's line.
    pub fn add_pier_gap(&mut self, row: i32) -> SeaWallGap {
        let first = self.point_index(row);
        self.straighten(first - 1..=first + 2, PIER_FORESHORE_M);
        self.coast_kinds[first] = CoastKind::Open;
        let south = self.points[first];
        let north = self.points[first + 1];
        SeaWallGap {
            middle: south.midpoint(north),
            half_width_m: (north.y - south.y) / 2.0,
        }
    }

    /// Opens a stretch on to a crescent of sand, which sinks beside the sea wall at each end.
    pub fn add_beach(&mut self, stretch: ShoreStretch) -> Beach {
        let first = self.point_index(stretch.first_row);
        let last = self.point_index(stretch.last_row);
        self.coast_kinds[first + 1..last - 1].fill(CoastKind::Open);
        let cross_section = |index: usize| -> [Vec3; 2] {
            let is_end = index == first || index == last;
            let head_level_m = if is_end {
                BEACH_TOE_LEVEL_M
            } else {
                SIDEWALK_LEVEL_M
            };
            let share_along = (index - first) as f32 / (last - first) as f32;
            let bulge = sin(PI * share_along).max(0.0).sqrt();
            let width_m = BEACH_WIDTH_M * (0.2 + 0.8 * bulge);
            let head = self.points[index];
            let toe = head + self.seaward() * width_m;
            [head.extend(head_level_m), toe.extend(BEACH_TOE_LEVEL_M)]
        };
        Beach {
            sections: (first..=last).map(cross_section).collect(),
        }
    }
}

/// Returns the points that round off the island's end, between one side's last point and the
/// other's first. They follow half an ellipse, which `noise` pushes outwards.
pub fn rounded_cap(noise: &FractalNoise, from: Vec2, to: Vec2) -> Vec<Vec2> {
    /// The ellipse's depth as a share of its half width, and its rough length in half widths.
    const DEPTH_SHARE: f32 = 0.55;
    const ARC_PER_RADIUS: f32 = 2.5;
    const MAX_BULGE_SHARE: f32 = 0.45;
    let centre = from.midpoint(to);
    let radius = (from - to) / 2.0;
    let steps = (radius.length() * ARC_PER_RADIUS / POINT_SPACING_M) as usize;
    let point_at = |step: usize| {
        let Vec2 { x: cosine, y: sine } = Vec2::from_angle(PI * step as f32 / steps as f32);
        let offset = radius * cosine + radius.perp() * sine * DEPTH_SHARE;
        let bulge = sine * MAX_BULGE_SHARE * smoothstep(-0.6, 0.8, noise.sample(centre + offset));
        centre + offset * (1.0 + bulge)
    };
    (1..steps).map(point_at).collect()
}

/// Returns the two corners that square off a town's end, between one side's last point and the
/// other's first.
pub fn square_cap(from: Vec2, to: Vec2) -> Vec<Vec2> {
    const DEPTH_M: f32 = 30.0;
    let outward = (from - to).normalize().perp() * DEPTH_M;
    vec![from + outward, to + outward]
}

/// Joins a west and an east shoreline into a land with an anticlockwise coast. `cap` gives the
/// points across each end, whose edges are all `cap_kind`.
pub fn join_shorelines(
    [mut west, east]: [Shoreline; 2],
    cap: impl Fn(Vec2, Vec2) -> Vec<Vec2>,
    cap_kind: CoastKind,
) -> Land {
    west.points.reverse();
    west.coast_kinds.reverse();
    let mut points = Vec::new();
    let mut coast_kinds = Vec::new();
    for (shore, next) in [(&east, &west), (&west, &east)] {
        points.extend(&shore.points);
        points.extend(cap(shore.points[shore.points.len() - 1], next.points[0]));
        coast_kinds.extend(&shore.coast_kinds);
        coast_kinds.resize(points.len(), cap_kind);
    }
    Land {
        coast: Polygon { vertices: points },
        coast_kinds,
    }
}
