//! Areas of the picture, in whole centimetres with y down, and their sums and differences.

use glam::{IVec2, Vec2};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::Overlay;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
use std::fmt::Write;

pub const UNITS_A_METRE: f32 = 100.0;
/// Rounding leaves slivers about this many units wide.
const SLIVER: f32 = 1.6;

/// Everything that its rings wind around.
#[derive(Clone, Debug, Default)]
pub struct Region(Vec<Vec<IntPoint>>);

fn edges(ring: &[IntPoint]) -> impl Iterator<Item = (IntPoint, IntPoint)> + '_ {
    ring.iter()
        .copied()
        .zip(ring.iter().copied().cycle().skip(1))
}

fn twice_area(ring: &[IntPoint]) -> i64 {
    edges(ring)
        .map(|(a, b)| i64::from(a.x) * i64::from(b.y) - i64::from(a.y) * i64::from(b.x))
        .sum()
}

fn is_sliver(ring: &[IntPoint]) -> bool {
    let perimeter: f32 = edges(ring)
        .map(|(a, b)| Vec2::new((a.x - b.x) as f32, (a.y - b.y) as f32).length())
        .sum();
    (twice_area(ring).abs() as f32) < SLIVER * perimeter
}

impl Region {
    /// Adds an outline in metres, whichever way it runs.
    pub fn add(&mut self, outline: impl IntoIterator<Item = Vec2>) {
        let point = |metres: Vec2| {
            let units = (metres * UNITS_A_METRE).round().as_ivec2();
            IntPoint::new(units.x, units.y)
        };
        let mut ring: Vec<IntPoint> = outline.into_iter().map(point).collect();
        match twice_area(&ring) {
            0 => return,
            ..0 => ring.reverse(),
            _ => {}
        }
        self.0.push(ring);
    }

    pub fn of(outline: impl IntoIterator<Item = Vec2>) -> Self {
        let mut region = Self::default();
        region.add(outline);
        region
    }

    pub fn join(&mut self, other: &Self) {
        self.0.extend(other.0.iter().cloned());
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn area_m2(&self) -> f32 {
        self.0.iter().map(|ring| twice_area(ring)).sum::<i64>() as f32
            / (2.0 * UNITS_A_METRE * UNITS_A_METRE)
    }

    fn overlay(&self, other: &Self, rule: OverlayRule) -> Self {
        let shapes = Overlay::with_contours(&self.0, &other.0).overlay(rule, FillRule::NonZero);
        Self(
            shapes
                .into_iter()
                .filter(|shape| !is_sliver(&shape[0]))
                .flatten()
                .filter(|ring| !is_sliver(ring))
                .collect(),
        )
    }

    pub fn less(&self, other: &Self) -> Self {
        if other.is_empty() {
            self.clone()
        } else {
            self.overlay(other, OverlayRule::Difference)
        }
    }

    pub fn and(&self, other: &Self) -> Self {
        if other.is_empty() {
            Self::default()
        } else {
            self.overlay(other, OverlayRule::Intersect)
        }
    }

    /// With no ring over or beside another.
    pub fn merged(&self) -> Self {
        self.overlay(&Self::default(), OverlayRule::Subject)
    }

    /// Its least and greatest coordinates.
    pub fn bounds(&self) -> [IVec2; 2] {
        let points = self
            .0
            .iter()
            .flatten()
            .map(|point| IVec2::new(point.x, point.y));
        points.fold([IVec2::MAX, IVec2::MIN], |[min, max], point| {
            [min.min(point), max.max(point)]
        })
    }

    /// As an SVG path's data.
    pub fn path(&self) -> String {
        let mut data = String::new();
        for ring in &self.0 {
            let _ = write!(data, "M{} {}l", ring[0].x, ring[0].y);
            for pair in ring.windows(2) {
                let _ = write!(data, "{} {} ", pair[1].x - pair[0].x, pair[1].y - pair[0].y);
            }
            data.pop();
            data.push('z');
        }
        data
    }
}
