//! The water's edge beyond the shore drive. Each side of a land is a function of y, so the line
//! cannot cross itself.

use super::outline::{Outline, SIDES};
use super::waterfront::Stretch;
use crate::base::math::{sin, smoothstep};
use crate::base::noise::Field;
use crate::base::polygon::Polygon;
use crate::city::{Beach, Edge, Land, SIDEWALK_LEVEL_M};
use glam::{Vec2, Vec3};
use std::f32::consts::PI;
use std::ops::RangeInclusive;

/// The least distance along a street from the shore drive's centre line to the water.
const MIN_FORESHORE_M: f32 = 42.0;
/// Enough for a bridge to climb over the promenade.
const BRIDGE_FORESHORE_M: f32 = 104.0;
const STEP_M: f32 = 14.0;
/// How fast the coast may leave a straight stretch, in metres across per metre along.
const EASING: f32 = 1.2;
const BEACH_WIDTH_M: f32 = 70.0;
const BEACH_TOE_M: f32 = -0.9;

/// One side of a land, from south to north.
pub struct Shoreline<'a> {
    outline: &'a Outline,
    side: usize,
    points: Vec<Vec2>,
    /// `edges[i]` leads north from `points[i]`.
    edges: Vec<Edge>,
    straights: Vec<RangeInclusive<usize>>,
}

fn steps_per_row(outline: &Outline) -> i32 {
    (outline.pitch.y / STEP_M).round() as i32
}

impl<'a> Shoreline<'a> {
    /// `margin_m` says how much wider than the least the foreshore is at a point of the drive.
    pub fn new(
        outline: &'a Outline,
        side: usize,
        edge: Edge,
        margin_m: impl Fn(Vec2) -> f32,
    ) -> Self {
        let steps = steps_per_row(outline);
        let point = |step: i32| {
            let y = step as f32 / steps as f32 * outline.pitch.y;
            let drive = Vec2::new(outline.drive_x(side, y), y);
            drive + Vec2::X * SIDES[side] * (MIN_FORESHORE_M + margin_m(drive))
        };
        let points: Vec<Vec2> = (outline.first_row * steps..=outline.last_row * steps)
            .map(point)
            .collect();
        Self {
            outline,
            side,
            edges: vec![edge; points.len() - 1],
            points,
            straights: Vec::new(),
        }
    }

    pub fn seaward(&self) -> Vec2 {
        Vec2::X * SIDES[self.side]
    }

    fn index(&self, row: i32) -> usize {
        ((row - self.outline.first_row) * steps_per_row(self.outline)) as usize
    }

    /// Runs some points straight along y, at least `foreshore_m` from the drive, and eases the
    /// rest of the coast towards them. Returns the first.
    fn straighten(&mut self, range: RangeInclusive<usize>, foreshore_m: f32) -> Vec2 {
        let sign = SIDES[self.side];
        let [south, north] = [*range.start(), *range.end()].map(|end| self.points[end].y);
        let drive = |point: &Vec2| sign * self.outline.drive_x(self.side, point.y);
        let line = self.points[range.clone()]
            .iter()
            .map(drive)
            .fold(f32::MIN, f32::max)
            + foreshore_m;
        for (index, point) in self.points.iter_mut().enumerate() {
            if !self
                .straights
                .iter()
                .any(|straight| straight.contains(&index))
            {
                let slack_m = EASING * (south - point.y).max(point.y - north).max(0.0);
                point.x = sign * (sign * point.x).clamp(line - slack_m, line + slack_m);
            }
        }
        let first = self.points[*range.start()];
        self.straights.push(range);
        first
    }

    /// A headland for a bridge to leave from. Returns the point of the coast under its middle.
    pub fn add_bridgehead(&mut self, row: i32) -> Vec2 {
        let middle = self.index(row);
        self.straighten(middle - 2..=middle + 2, BRIDGE_FORESHORE_M);
        self.points[middle]
    }

    /// Returns its south end.
    pub fn add_quay(&mut self, rows: [i32; 2], foreshore_m: f32) -> Vec2 {
        let [first, last] = rows.map(|row| self.index(row));
        self.edges[first..last].fill(Edge::Quay);
        self.straighten(first..=last, foreshore_m)
    }

    /// A gap in the sea wall for a pier. Returns its middle and half its width.
    pub fn add_opening(&mut self, row: i32) -> (Vec2, f32) {
        let first = self.index(row);
        self.straighten(first - 1..=first + 2, MIN_FORESHORE_M + 6.0);
        self.edges[first] = Edge::Open;
        (
            self.points[first].midpoint(self.points[first + 1]),
            (self.points[first + 1].y - self.points[first].y) / 2.0,
        )
    }

    /// A crescent of sand, which sinks beside the sea wall at each end.
    pub fn add_beach(&mut self, Stretch { rows, .. }: Stretch) -> Beach {
        let [first, last] = rows.map(|row| self.index(row));
        self.edges[first + 1..last - 1].fill(Edge::Open);
        let section = |index: usize| -> [Vec3; 2] {
            let head = self.points[index];
            let share = (index - first) as f32 / (last - first) as f32;
            let level = if index == first || index == last {
                BEACH_TOE_M
            } else {
                SIDEWALK_LEVEL_M
            };
            let width_m = BEACH_WIDTH_M * (0.2 + 0.8 * sin(PI * share).max(0.0).sqrt());
            [
                head.extend(level),
                (head + self.seaward() * width_m).extend(BEACH_TOE_M),
            ]
        };
        Beach {
            sections: (first..=last).map(section).collect(),
        }
    }
}

/// The points that round off the island's end, from one side's last point to the other's.
pub fn rounded_cap(noise: &Field, from: Vec2, to: Vec2) -> Vec<Vec2> {
    let centre = from.midpoint(to);
    let radius = (from - to) / 2.0;
    let steps = (radius.length() * 2.5 / STEP_M) as usize;
    let point = |step: usize| {
        let turn = Vec2::from_angle(PI * step as f32 / steps as f32);
        let spoke = radius * turn.x + radius.perp() * turn.y * 0.55;
        centre + spoke * (1.0 + turn.y * 0.45 * smoothstep(-0.6, 0.8, noise.at(centre + spoke)))
    };
    (1..steps).map(point).collect()
}

pub fn square_cap(from: Vec2, to: Vec2) -> Vec<Vec2> {
    let outward = (from - to).normalize().perp() * 30.0;
    vec![from + outward, to + outward]
}

/// Joins a land's west and east side with caps whose edges are all of one kind.
pub fn enclose(
    [mut west, east]: [Shoreline; 2],
    cap: impl Fn(Vec2, Vec2) -> Vec<Vec2>,
    cap_edge: Edge,
) -> Land {
    west.points.reverse();
    west.edges.reverse();
    let mut points = Vec::new();
    let mut edges = Vec::new();
    for (side, next) in [(&east, &west), (&west, &east)] {
        points.extend(&side.points);
        points.extend(cap(side.points[side.points.len() - 1], next.points[0]));
        edges.extend(&side.edges);
        edges.resize(points.len(), cap_edge);
    }
    Land {
        coast: Polygon(points),
        edges,
        ..Land::default()
    }
}
