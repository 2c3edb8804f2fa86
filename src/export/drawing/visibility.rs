//! Finds what hides what from one direction: the eye's, or the sun's. It is exact, so no drawing
//! order is needed.

use crate::export::facets::{Facet, area_vector, clip_convex};
use crate::mesh::Bounds;
use glam::{Mat3, Vec2, Vec3};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

/// A facet hides another only where it is at least this far in front.
const DEPTH_BIAS_M: f32 = 0.012;
/// What is hidden is found on a facet that is grown by this much, and by at least this share of its
/// size, so that it runs cleanly over the facet's edge.
const OVERSHOOT_M: f32 = 0.06;
const MIN_OVERSHOOT_SHARE: f32 = 0.02;
/// A facet is seen edge on, or from behind, unless its normal's cosine to the viewer exceeds this.
pub const MIN_FACING_COSINE: f32 = 0.01;

/// An orthographic view of a set of facets.
pub struct OrthographicView {
    /// Turns the grid frame into view space, in which x is right, y is down and z is towards the
    /// viewer.
    to_view_space: Mat3,
    occluders: Vec<OccludingFacet>,
    /// The occluders' bounds in the picture, each with its occluder's index.
    index: RTree<GeomWithData<Rectangle<[f32; 2]>, usize>>,
}

/// A facet that faces the viewer, in view space.
struct OccludingFacet {
    vertices: Vec<Vec3>,
    /// How its z grows with x and with y.
    depth_gradient: Vec2,
    /// The z of its vertex that is nearest to the viewer.
    nearest_z: f32,
}

fn bounds_of(points: &[Vec3]) -> Bounds {
    Bounds::around(points.iter().copied())
}

impl OccludingFacet {
    /// Returns `None` if the facet faces away, or is seen edge on.
    fn new(vertices: Vec<Vec3>) -> Option<Self> {
        // With y down, view space is left-handed, which turns the normal round.
        let normal = -area_vector(vertices.iter().copied()).normalize_or_zero();
        (normal.z > MIN_FACING_COSINE).then(|| Self {
            depth_gradient: -normal.truncate() / normal.z,
            nearest_z: bounds_of(&vertices).max.z,
            vertices,
        })
    }

    /// The part of a convex outline in view space that this facet hides: what lies behind its plane
    /// and within its edges.
    fn hidden_part_of(&self, outline: &[Vec3]) -> Vec<Vec3> {
        let lerp = |start: Vec3, end: Vec3, fraction: f32| start + (end - start) * fraction;
        let origin = self.vertices[0];
        let distance_behind = |point: &Vec3| {
            let plane_z = origin.z + self.depth_gradient.dot((*point - origin).truncate());
            plane_z - point.z - DEPTH_BIAS_M
        };
        let mut part = clip_convex(outline, distance_behind, lerp);
        for (&start, &end) in self
            .vertices
            .iter()
            .zip(self.vertices.iter().cycle().skip(1))
        {
            if part.is_empty() {
                break;
            }
            let edge = (end - start).truncate();
            let distance_inside = |point: &Vec3| (*point - start).truncate().perp_dot(edge);
            part = clip_convex(&part, distance_inside, lerp);
        }
        part
    }
}

impl OrthographicView {
    /// Views facets from the direction of the unit vector `towards_viewer`, with z upright.
    pub fn new<'a>(towards_viewer: Vec3, facets: impl Iterator<Item = &'a Facet>) -> Self {
        let right = Vec3::Z.cross(towards_viewer).normalize_or(Vec3::X);
        let down = right.cross(towards_viewer);
        let to_view_space = Mat3::from_cols(right, down, towards_viewer).transpose();
        let occluders: Vec<OccludingFacet> = facets
            .map(|facet| {
                facet
                    .positions()
                    .map(|point| to_view_space * point)
                    .collect()
            })
            .filter_map(OccludingFacet::new)
            .collect();
        let index_entry = |(index, occluder): (usize, &OccludingFacet)| {
            let Bounds { min, max } = bounds_of(&occluder.vertices);
            let rectangle = Rectangle::from_corners(min.truncate().into(), max.truncate().into());
            GeomWithData::new(rectangle, index)
        };
        Self {
            to_view_space,
            index: RTree::bulk_load(occluders.iter().enumerate().map(index_entry).collect()),
            occluders,
        }
    }

    /// The unit vector towards the viewer, in the grid frame.
    pub fn towards_viewer(&self) -> Vec3 {
        self.to_view_space.row(2)
    }

    /// Where a point of the grid frame is in the picture, in metres.
    pub fn project(&self, point: Vec3) -> Vec2 {
        (self.to_view_space * point).truncate()
    }

    /// The point that appears `offset_m` from `foot` in the picture, on the upright billboard that
    /// stands at `foot` and faces the viewer.
    pub fn billboard_point(&self, foot: Vec3, offset_m: Vec2) -> Vec3 {
        let right = self.to_view_space.row(0);
        let down = self.to_view_space.row(1);
        foot + right * offset_m.x + Vec3::Z * offset_m.y / down.z
    }

    /// Convex outlines in the plane of a convex one, which together cover what is hidden of it. All
    /// are in the grid frame. They may overlap one another, and reach a little beyond its edges.
    pub fn hidden_parts(&self, outline: impl Iterator<Item = Vec3>) -> Vec<Vec<Vec3>> {
        let mut outline: Vec<Vec3> = outline.map(|point| self.to_view_space * point).collect();
        add_overshoot(&mut outline);
        let Bounds { min, max } = bounds_of(&outline);
        let envelope = AABB::from_corners(min.truncate().into(), max.truncate().into());
        let to_grid_frame = self.to_view_space.transpose();
        self.index
            .locate_in_envelope_intersecting(&envelope)
            .map(|entry| &self.occluders[entry.data])
            .filter(|occluder| occluder.nearest_z > min.z)
            .map(|occluder| occluder.hidden_part_of(&outline))
            .filter(|part| part.len() > 2)
            .map(|part| {
                part.into_iter()
                    .map(|point| to_grid_frame * point)
                    .collect()
            })
            .collect()
    }
}

/// Scales an outline up a little about its middle.
fn add_overshoot(outline: &mut [Vec3]) {
    let centre = outline.iter().sum::<Vec3>() / outline.len() as f32;
    let radius_m = outline
        .iter()
        .map(|point| point.distance(centre))
        .fold(0.0, f32::max);
    let growth = (OVERSHOOT_M / radius_m).max(MIN_OVERSHOOT_SHARE);
    for point in outline {
        *point += (*point - centre) * growth;
    }
}
