//! A stretch of a road or a wall.

use crate::base::math::lerp;
use serde::Serialize;

/// A stretch of a road or a wall, as distances along it.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Span {
    pub start_m: f32,
    pub end_m: f32,
}

impl Span {
    /// Its start and then its end.
    pub fn ends_m(self) -> [f32; 2] {
        [self.start_m, self.end_m]
    }

    pub fn length_m(self) -> f32 {
        self.end_m - self.start_m
    }

    pub fn middle_m(self) -> f32 {
        (self.start_m + self.end_m) / 2.0
    }

    /// Whether a distance lies in it. Its start counts, and its end does not.
    pub fn contains(self, along_m: f32) -> bool {
        (self.start_m..self.end_m).contains(&along_m)
    }

    /// Whether it has no length.
    pub fn is_empty(self) -> bool {
        self.end_m <= self.start_m
    }

    /// What it shares with another, which may be empty.
    pub fn intersection(self, other: Self) -> Self {
        Self {
            start_m: self.start_m.max(other.start_m),
            end_m: self.end_m.min(other.end_m),
        }
    }

    /// Its two ends and those of some distances that lie between them, in order, less any that
    /// nearly repeat another.
    pub fn stations_among(self, distances_m: impl Iterator<Item = f32>) -> Vec<f32> {
        const MIN_STEP_M: f32 = 0.1;
        let inner = self.start_m + MIN_STEP_M..self.end_m - MIN_STEP_M;
        let mut stations_m = vec![self.start_m];
        stations_m.extend(distances_m.filter(|along_m| inner.contains(along_m)));
        stations_m[1..].sort_by(f32::total_cmp);
        stations_m.dedup_by(|later, earlier| *later - *earlier < MIN_STEP_M);
        stations_m.push(self.end_m);
        stations_m
    }

    /// Evenly spaced distances from its start to its end, no more than `max_step_m` apart.
    pub fn steps(self, max_step_m: f32) -> impl Iterator<Item = f32> + Clone {
        let count = (self.length_m() / max_step_m).ceil().max(1.0);
        (0..=count as u32).map(move |step| lerp(self.start_m, self.end_m, step as f32 / count))
    }
}
