//! Areas of the picture, in whole centimetres with y down, and the boolean operations on them.

use glam::{IVec2, Vec2};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::Overlay;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
use std::fmt::Write;

pub const UNITS_PER_METRE: f32 = 100.0;
/// Rounding leaves slivers up to about this many units wide.
const MAX_SLIVER_WIDTH: f32 = 1.6;

/// Everything that its rings wind around, by the non-zero rule. The rings may overlap.
#[derive(Clone, Debug, Default)]
pub struct PictureArea {
    rings: Vec<Vec<IntPoint>>,
}

/// A bounding box in the picture's units.
#[derive(Clone, Copy)]
pub struct RegionBounds {
    pub min: IVec2,
    pub max: IVec2,
}

impl RegionBounds {
    pub const EMPTY: Self = Self {
        min: IVec2::MAX,
        max: IVec2::MIN,
    };

    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }
}

/// The start and end of each edge of a ring, including the one that closes it.
fn ring_edges(ring: &[IntPoint]) -> impl Iterator<Item = (IntPoint, IntPoint)> + '_ {
    let points = ring.iter().copied();
    points.clone().zip(points.cycle().skip(1))
}

/// Twice a ring's area, by the shoelace formula. Its sign tells which way the ring winds.
fn twice_signed_area(ring: &[IntPoint]) -> i64 {
    ring_edges(ring)
        .map(|(a, b)| i64::from(a.x) * i64::from(b.y) - i64::from(a.y) * i64::from(b.x))
        .sum()
}

/// Whether a ring is so thin that only rounding can have made it. A thin ring's width is about
/// twice its area over its perimeter.
fn is_sliver(ring: &[IntPoint]) -> bool {
    let perimeter: f32 = ring_edges(ring)
        .map(|(a, b)| Vec2::new((a.x - b.x) as f32, (a.y - b.y) as f32).length())
        .sum();
    (twice_signed_area(ring).abs() as f32) < MAX_SLIVER_WIDTH * perimeter
}

impl PictureArea {
    /// The area within an outline in metres, whichever way that winds.
    pub fn from_outline(outline_m: impl IntoIterator<Item = Vec2>) -> Self {
        let mut region = Self::default();
        region.add_outline(outline_m);
        region
    }

    /// The area within outlines in metres that may overlap many deep, as shadows do. Their edges
    /// would cross far too often for one overlay, so they are merged in halves. That is quickest if
    /// outlines that are near in the list are near in the picture.
    pub fn from_piled_outlines(outlines_m: &[Vec<Vec2>]) -> Self {
        const MAX_UNMERGED: usize = 16;
        let mut region = Self::default();
        if outlines_m.len() <= MAX_UNMERGED {
            for outline_m in outlines_m {
                region.add_outline(outline_m.iter().copied());
            }
        } else {
            let (first, second) = outlines_m.split_at(outlines_m.len() / 2);
            let (first, second) = rayon::join(
                || Self::from_piled_outlines(first),
                || Self::from_piled_outlines(second),
            );
            let shapes = Overlay::with_contours(&first.rings, &second.rings)
                .overlay(OverlayRule::Union, FillRule::NonZero);
            region.rings = shapes.into_iter().flatten().collect();
        }
        region
    }

    /// Adds the area within an outline in metres, whichever way that winds.
    pub fn add_outline(&mut self, outline_m: impl IntoIterator<Item = Vec2>) {
        let to_units = |point_m: Vec2| {
            let units = (point_m * UNITS_PER_METRE).round().as_ivec2();
            IntPoint::new(units.x, units.y)
        };
        let mut ring: Vec<IntPoint> = outline_m.into_iter().map(to_units).collect();
        let twice_area = twice_signed_area(&ring);
        if twice_area < 0 {
            ring.reverse();
        }
        if twice_area != 0 {
            self.rings.push(ring);
        }
    }

    /// Adds the rings of another region, without resolving where they overlap.
    pub fn append(&mut self, other: &Self) {
        self.rings.extend(other.rings.iter().cloned());
    }

    pub fn is_empty(&self) -> bool {
        self.rings.is_empty()
    }

    /// Its area in the picture. Where rings overlap, each counts.
    pub fn area_m2(&self) -> f32 {
        let twice_area: i64 = self.rings.iter().map(|ring| twice_signed_area(ring)).sum();
        twice_area as f32 / (2.0 * UNITS_PER_METRE * UNITS_PER_METRE)
    }

    /// Combines two regions by a boolean operation, and drops the slivers from the result.
    fn overlay(&self, other: &Self, rule: OverlayRule) -> Self {
        let shapes =
            Overlay::with_contours(&self.rings, &other.rings).overlay(rule, FillRule::NonZero);
        // Each shape is its outer ring and then its holes.
        let rings = shapes
            .into_iter()
            .filter(|shape| !is_sliver(&shape[0]))
            .flatten()
            .filter(|ring| !is_sliver(ring))
            .collect();
        Self { rings }
    }

    /// The part of this region that lies outside `other`.
    pub fn difference(&self, other: &Self) -> Self {
        if other.is_empty() {
            self.clone()
        } else {
            self.overlay(other, OverlayRule::Difference)
        }
    }

    /// The part of this region that lies inside `other`.
    pub fn intersection(&self, other: &Self) -> Self {
        if other.is_empty() {
            Self::default()
        } else {
            self.overlay(other, OverlayRule::Intersect)
        }
    }

    /// The same area, with the rings that overlap or touch merged into one.
    pub fn dissolved(&self) -> Self {
        self.overlay(&Self::default(), OverlayRule::Subject)
    }

    pub fn bounds(&self) -> RegionBounds {
        let mut bounds = RegionBounds::EMPTY;
        for point in self.rings.iter().flatten() {
            let point = IVec2::new(point.x, point.y);
            bounds.min = bounds.min.min(point);
            bounds.max = bounds.max.max(point);
        }
        bounds
    }

    /// The `d` attribute of an SVG path. Each ring is an absolute move followed by relative lines.
    pub fn to_path_data(&self) -> String {
        let mut data = String::new();
        for ring in &self.rings {
            // Writing to a string cannot fail.
            let _ = write!(data, "M{} {}l", ring[0].x, ring[0].y);
            for edge in ring.windows(2) {
                let _ = write!(data, "{} {} ", edge[1].x - edge[0].x, edge[1].y - edge[0].y);
            }
            // The last space gives way to the command that closes the ring.
            data.pop();
            data.push('z');
        }
        data
    }
}
