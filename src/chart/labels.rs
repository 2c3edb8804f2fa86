//! A label on the chart, and the index that keeps labels from overlapping.

use super::lettering::LabelStyle;
use crate::base::polygon::Rect;
use glam::{DVec2, Vec2};
use rstar::primitives::Rectangle;
use rstar::{AABB, RTree};

/// The space that is kept clear around every label.
const PADDING_PT: f32 = 2.5;
pub const DOT_RADIUS_PT: f32 = 2.2;
/// Half the height of a line of text.
const HALF_HEIGHT_EM: f32 = 0.55;

#[derive(Clone, Debug)]
pub struct Label {
    pub text: String,
    pub style: LabelStyle,
    /// In points.
    pub centre: Vec2,
    /// Clockwise.
    pub angle_rad: f32,
    /// Where the dot is that marks the labelled place, if it has one.
    pub dot: Option<Vec2>,
}

/// A label whose points are measured from a position on the ground.
#[derive(Clone, Debug)]
pub struct AnchoredLabel {
    pub(super) anchor: DVec2,
    pub(super) label: Label,
    pub(super) rank: LabelRank,
}

/// Where two labels would touch, the one that comes first here stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum LabelRank {
    City,
    Territory,
    /// A minor name, which first shows after so many doublings of the smallest scale.
    Minor(u8),
    Figure,
}

impl Label {
    pub fn horizontal(text: impl Into<String>, style: LabelStyle, centre: Vec2) -> Self {
        Self {
            text: text.into(),
            style,
            centre,
            angle_rad: 0.0,
            dot: None,
        }
    }

    /// Rotates the label to run along a direction on the ground. It reads from left to right, or
    /// upwards if it is vertical.
    pub(super) fn rotated_along(self, direction: Vec2) -> Self {
        const VERTICAL_TOLERANCE: f32 = 1e-3;
        let points_left = direction.x < -VERTICAL_TOLERANCE;
        let points_down = direction.x < VERTICAL_TOLERANCE && direction.y < 0.0;
        let reading_direction = if points_left || points_down {
            -direction
        } else {
            direction
        };
        Self {
            angle_rad: -reading_direction.to_angle(),
            ..self
        }
    }

    pub(super) fn translated(&self, offset: Vec2) -> Self {
        Self {
            centre: self.centre + offset,
            dot: self.dot.map(|dot| dot + offset),
            ..self.clone()
        }
    }

    /// Axis-aligned boxes that together cover the text and its dot. A slanted text gets a box for
    /// each em of its length, since one box would cover much empty paper.
    pub fn bounding_boxes(&self) -> Vec<Rect> {
        let width = self.style.text_width(&self.text);
        let along = Vec2::from_angle(self.angle_rad);
        let is_axis_aligned = along.abs().min_element() < 0.01;
        let count = if is_axis_aligned {
            1.0
        } else {
            (width / self.style.size).ceil()
        };
        let half_size = along.abs() * width / count / 2.0
            + along.perp().abs() * HALF_HEIGHT_EM * self.style.size;

        let mut boxes = Vec::new();
        for index in 0..count as u32 {
            let share_from_centre = (index as f32 + 0.5) / count - 0.5;
            let centre = self.centre + along * width * share_from_centre;
            boxes.push(Rect::from_centre(centre, half_size));
        }
        if let Some(dot) = self.dot {
            boxes.push(Rect::from_centre(dot, Vec2::splat(DOT_RADIUS_PT)));
        }
        boxes
    }
}

/// The boxes of the labels that have been placed, in points.
#[derive(Default)]
pub struct CollisionIndex(RTree<Rectangle<[f32; 2]>>);

impl CollisionIndex {
    pub fn insert(&mut self, boxes: &[Rect]) {
        for rect in boxes {
            let rectangle = Rectangle::from_corners(rect.min.into(), rect.max.into());
            self.0.insert(rectangle);
        }
    }

    /// Inserts a label's boxes unless one comes too near what is already placed. Returns whether
    /// it did.
    pub fn try_place(&mut self, label: &Label) -> bool {
        let boxes = label.bounding_boxes();
        let collides = boxes
            .iter()
            .any(|rect| self.intersects(rect.grown(PADDING_PT)));
        if !collides {
            self.insert(&boxes);
        }
        !collides
    }

    fn intersects(&self, rect: Rect) -> bool {
        let envelope = AABB::from_corners(rect.min.into(), rect.max.into());
        let mut hits = self.0.locate_in_envelope_intersecting(&envelope);
        hits.next().is_some()
    }
}
