//! The drawing primitives of the chart, and its inks.

use super::labels::Label;
use crate::base::polygon::Rect;
use glam::Vec2;
use tiny_skia::{Path, PathBuilder, Pixmap};

/// sRGB and opacity.
pub type ChartColor = [u8; 4];

pub const PAPER: ChartColor = [248, 243, 228, 255];
pub const INK: ChartColor = [58, 44, 36, 255];
pub const WATER_INK: ChartColor = [44, 92, 122, 255];
pub const CLOSED_ROAD: ChartColor = [196, 40, 36, 255];
pub const CONTOUR_INK: ChartColor = [146, 98, 52, 255];

/// One thing to draw. Positions and widths are in points.
pub enum Mark {
    /// A picture that is stretched over `bounds`.
    Image {
        picture: Pixmap,
        bounds: Rect,
    },
    Fill {
        path: Path,
        color: ChartColor,
    },
    Stroke {
        path: Path,
        color: ChartColor,
        width: f32,
    },
    Text(Label),
}

/// Whether the last point of a polyline is joined to its first.
#[derive(Clone, Copy, PartialEq)]
enum Ends {
    Open,
    Closed,
}

/// One path with a subpath for each polyline, or None if there is nothing to draw.
fn polyline_path<L: IntoIterator<Item = Vec2>>(
    polylines: impl IntoIterator<Item = L>,
    ends: Ends,
) -> Option<Path> {
    let mut path = PathBuilder::new();
    for polyline in polylines {
        let mut points = polyline.into_iter();
        let Some(first) = points.next() else { continue };
        path.move_to(first.x, first.y);
        for point in points {
            path.line_to(point.x, point.y);
        }
        if ends == Ends::Closed {
            path.close();
        }
    }
    path.finish()
}

impl Mark {
    /// Fills polygons. None if there is nothing to draw.
    pub fn fill<L: IntoIterator<Item = Vec2>>(
        polygons: impl IntoIterator<Item = L>,
        color: ChartColor,
    ) -> Option<Self> {
        let path = polyline_path(polygons, Ends::Closed)?;
        Some(Self::Fill { path, color })
    }

    /// Strokes the edges of polygons. None if there is nothing to draw.
    pub fn outline<L: IntoIterator<Item = Vec2>>(
        polygons: impl IntoIterator<Item = L>,
        color: ChartColor,
        width: f32,
    ) -> Option<Self> {
        let path = polyline_path(polygons, Ends::Closed)?;
        Some(Self::Stroke { path, color, width })
    }

    /// Strokes open polylines. None if there is nothing to draw.
    pub fn lines<L: IntoIterator<Item = Vec2>>(
        polylines: impl IntoIterator<Item = L>,
        color: ChartColor,
        width: f32,
    ) -> Option<Self> {
        let path = polyline_path(polylines, Ends::Open)?;
        Some(Self::Stroke { path, color, width })
    }

    /// Fills circles, each given as its centre and radius. None if there is nothing to draw.
    pub fn discs(discs: impl IntoIterator<Item = (Vec2, f32)>, color: ChartColor) -> Option<Self> {
        let mut builder = PathBuilder::new();
        for (centre, radius) in discs {
            builder.push_circle(centre.x, centre.y, radius);
        }
        let path = builder.finish()?;
        Some(Self::Fill { path, color })
    }

    pub fn fill_rect(rect: Rect, color: ChartColor) -> Option<Self> {
        Self::fill([rect_corners(rect)], color)
    }

    pub fn outline_rect(rect: Rect, color: ChartColor, width: f32) -> Option<Self> {
        Self::outline([rect_corners(rect)], color, width)
    }
}

pub fn rect_corners(rect: Rect) -> Vec<Vec2> {
    rect.to_polygon().vertices
}

pub fn with_opacity([red, green, blue, _]: ChartColor, opacity: u8) -> ChartColor {
    [red, green, blue, opacity]
}
