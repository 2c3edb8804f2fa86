//! What hides what from one direction: the eye's, or the sun's. It is exact, so no drawing order is
//! needed.

use crate::export::facets::{Facet, area_vector, clip};
use crate::mesh::Bounds;
use glam::{Mat3, Vec2, Vec3};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

/// A face hides another only where it is at least this far in front.
const CLEAR_M: f32 = 0.012;
/// What is hidden is found on a face grown by this, so that it runs cleanly over the face's edge.
const OVERSHOOT_M: f32 = 0.06;

pub struct Visibility {
    /// From the city to x right, y down and z towards the viewer.
    frame: Mat3,
    /// In that frame.
    screens: Vec<Occluder>,
    index: RTree<GeomWithData<Rectangle<[f32; 2]>, usize>>,
}

/// A convex face that looks towards the viewer.
struct Occluder {
    corners: Vec<Vec3>,
    /// How its z grows with x and y.
    slope: Vec2,
    nearest_m: f32,
}

fn extent(points: &[Vec3]) -> [Vec3; 2] {
    let Bounds { min, max } = Bounds::around(points.iter().copied());
    [min, max]
}

impl Occluder {
    /// None if it looks away, or is seen edge on.
    fn new(corners: Vec<Vec3>) -> Option<Self> {
        // With y down the frame is left-handed, which turns the normal round.
        let normal = -area_vector(corners.iter().copied()).normalize_or_zero();
        (normal.z > 0.01).then(|| Self {
            slope: -normal.truncate() / normal.z,
            nearest_m: extent(&corners)[1].z,
            corners,
        })
    }

    fn covered(&self, face: &[Vec3]) -> Vec<Vec3> {
        let first = self.corners[0];
        let between = |from: Vec3, to: Vec3, share: f32| from + (to - from) * share;
        let mut part = clip(
            face,
            |point| first.z + self.slope.dot((*point - first).truncate()) - point.z - CLEAR_M,
            between,
        );
        for (from, to) in self.corners.iter().zip(self.corners.iter().cycle().skip(1)) {
            if part.is_empty() {
                break;
            }
            part = clip(
                &part,
                |point| {
                    (*point - *from)
                        .truncate()
                        .perp_dot((*to - *from).truncate())
                },
                between,
            );
        }
        part
    }
}

impl Visibility {
    /// `back` is the unit vector towards the viewer.
    pub fn new<'a>(back: Vec3, facets: impl Iterator<Item = &'a Facet>) -> Self {
        let right = Vec3::Z.cross(back).normalize_or(Vec3::X);
        let frame = Mat3::from_cols(right, right.cross(back), back).transpose();
        let screens: Vec<Occluder> = facets
            .filter_map(|facet| Occluder::new(facet.points().map(|point| frame * point).collect()))
            .collect();
        let entry = |(index, screen): (usize, &Occluder)| {
            let [min, max] = extent(&screen.corners).map(|corner| corner.truncate().to_array());
            GeomWithData::new(Rectangle::from_corners(min, max), index)
        };
        Self {
            frame,
            index: RTree::bulk_load(screens.iter().enumerate().map(entry).collect()),
            screens,
        }
    }

    pub fn back(&self) -> Vec3 {
        self.frame.row(2)
    }

    /// Where a point is in the picture, in metres.
    pub fn spot(&self, point: Vec3) -> Vec2 {
        (self.frame * point).truncate()
    }

    /// The point of the upright plane through `foot`, square to the view, that lies so far from it
    /// in the picture.
    pub fn upright(&self, foot: Vec3, offset: Vec2) -> Vec3 {
        foot + self.frame.row(0) * offset.x + Vec3::Z * offset.y / self.frame.row(1).z
    }

    /// Convex parts of a convex face's plane that together cover what is hidden of it.
    pub fn hidden(&self, face: impl Iterator<Item = Vec3>) -> Vec<Vec<Vec3>> {
        let mut face: Vec<Vec3> = face.map(|point| self.frame * point).collect();
        let middle = face.iter().sum::<Vec3>() / face.len() as f32;
        let reach_m = face
            .iter()
            .map(|point| point.distance(middle))
            .fold(0.0, f32::max);
        face.iter_mut()
            .for_each(|point| *point += (*point - middle) * (OVERSHOOT_M / reach_m).max(0.02));
        let [min, max] = extent(&face);
        let near = self
            .index
            .locate_in_envelope_intersecting(&AABB::from_corners(
                min.truncate().into(),
                max.truncate().into(),
            ));
        let screens = near
            .map(|entry| &self.screens[entry.data])
            .filter(|screen| screen.nearest_m > min.z);
        let parts = screens.map(|screen| screen.covered(&face));
        let to_city = self.frame.transpose();
        parts
            .filter(|part| part.len() > 2)
            .map(|part| part.into_iter().map(|point| to_city * point).collect())
            .collect()
    }
}
