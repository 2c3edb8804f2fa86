//! What one pass can see: frustum, back-face and small-primitive culling.

use super::horizon::Horizon;
use crate::mesh::Bounds;
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4, Vec4Swizzles};

/// The eye and the projection of one pass, with what it takes to cull against them.
pub struct RenderView {
    pub eye: Vec3,
    /// Takes an offset from the eye to clip space.
    pub projection: Mat4,
    /// The direction of every ray, if the projection is orthographic.
    pub orthographic_direction: Option<Vec3>,
    /// The height of the mirroring surface, if this view is a reflection.
    pub mirror_height_m: Option<f32>,
    /// The skyline of the walls in front, if this view is culled against them.
    pub horizon: Option<Horizon>,
    /// The target's size in pixels, if its pixels are sampled only at their centres.
    pub sample_grid: Option<Vec2>,
    /// The rows are the frustum's left, right, bottom and top planes, relative to the eye, with
    /// unit normals that point inwards.
    side_planes: Mat4,
}

impl RenderView {
    /// Makes a view that culls only by its frustum. `projection` takes an offset from the eye to
    /// clip space, and `orthographic_direction` is `None` under perspective.
    pub fn new(eye: Vec3, projection: Mat4, orthographic_direction: Option<Vec3>) -> Self {
        Self {
            eye,
            projection,
            orthographic_direction,
            mirror_height_m: None,
            horizon: None,
            sample_grid: None,
            side_planes: frustum_side_planes(projection),
        }
    }

    pub fn is_perspective(&self) -> bool {
        self.orthographic_direction.is_none()
    }

    /// Returns this view's mirror image in a level surface, such as water.
    pub fn mirrored(&self, mirror_height_m: f32) -> Self {
        const FLIP_Z: Vec3 = Vec3::new(1.0, 1.0, -1.0);
        let eye = self.eye.with_z(2.0 * mirror_height_m - self.eye.z);
        let projection = self.projection * Mat4::from_scale(FLIP_Z);
        let direction = self
            .orthographic_direction
            .map(|direction| direction * FLIP_Z);
        Self {
            mirror_height_m: Some(mirror_height_m),
            ..Self::new(eye, projection, direction)
        }
    }

    /// Returns the matrix that takes (x, y, 1), in the normalised device coordinates of a
    /// perspective view, to the direction of the ray through that point.
    pub fn ndc_to_ray(&self) -> Mat3 {
        let xyw_rows = [0, 1, 3].map(|row| self.projection.row(row).truncate().to_array());
        Mat3::from_cols_array_2d(&xyw_rows).transpose().inverse()
    }

    /// Returns whether a sphere reaches into the frustum and is not hidden behind the horizon.
    pub fn may_see_sphere(&self, centre: Vec3, radius_m: f32) -> bool {
        let bounds = Bounds {
            min: centre - radius_m,
            max: centre + radius_m,
        };
        self.touches_frustum(centre, Vec4::splat(radius_m)) && !self.is_behind_horizon(&bounds)
    }

    /// Returns whether a box reaches into the frustum and is not hidden behind the horizon.
    pub fn may_see_box(&self, bounds: &Bounds) -> bool {
        let centre = (bounds.min + bounds.max) / 2.0;
        let half_size = (bounds.max - bounds.min) / 2.0;
        let extents_m = self.side_planes.abs() * half_size.extend(0.0);
        self.touches_frustum(centre, extents_m) && !self.is_behind_horizon(bounds)
    }

    /// Returns whether anything within `margin_m` of a box may be seen.
    pub fn may_see_near_box(&self, bounds: &Bounds, margin_m: f32) -> bool {
        self.may_see_box(&Bounds {
            min: bounds.min - margin_m,
            max: bounds.max + margin_m,
        })
    }

    /// Returns whether a shape is at least partly inside each of the frustum's four side planes.
    /// `extents_m` holds how far it extends from its centre along each plane's normal.
    fn touches_frustum(&self, centre: Vec3, extents_m: Vec4) -> bool {
        let distances_inside_m = self.side_planes * (centre - self.eye).extend(1.0);
        distances_inside_m.cmpgt(-extents_m).all()
    }

    fn is_behind_horizon(&self, bounds: &Bounds) -> bool {
        self.horizon
            .as_ref()
            .is_some_and(|horizon| horizon.hides(bounds))
    }

    /// Returns whether a box falls between two rows or two columns of pixel centres, and so leaves
    /// no mark. A view with no sample grid always answers no.
    pub fn falls_between_samples(&self, bounds: &Bounds) -> bool {
        /// This is more than a rasteriser moves a vertex by rounding it.
        const MARGIN_PX: f32 = 0.01;
        let Some(size_px) = self.sample_grid else {
            return false;
        };
        let centre = (bounds.min + bounds.max) / 2.0;
        let half_size = (bounds.max - bounds.min) / 2.0;
        let centre_clip = self.projection * (centre - self.eye).extend(1.0);
        let centre_ndc = centre_clip / centre_clip.w;

        // In clip space, x and y bound how far the box strays from the ray through its centre, and
        // w bounds how much nearer than its centre it comes.
        let extent_per_m = |axis: Vec4| (axis - centre_ndc.with_w(0.0) * axis.w).abs();
        let extent_clip = extent_per_m(self.projection.x_axis) * half_size.x
            + extent_per_m(self.projection.y_axis) * half_size.y
            + extent_per_m(self.projection.z_axis) * half_size.z;
        let nearest_w = centre_clip.w - extent_clip.w;
        let extent_px = extent_clip.xy() * size_px / (2.0 * nearest_w);

        // The samples lie half a pixel to each side of an edge between pixels.
        let centre_px = (centre_ndc.xy() + 1.0) * size_px / 2.0;
        let nearest_edge_px = (centre_px + 0.5).as_ivec2().as_vec2();
        let reach_from_edge_px = (centre_px - nearest_edge_px).abs() + extent_px;
        let is_ahead_of_eye = nearest_w > 0.0;
        is_ahead_of_eye && reach_from_edge_px.min_element() < 0.5 - MARGIN_PX
    }

    /// Returns whether the view may see the front of triangles that have this normal and whose
    /// plane lies `offset_m` along it from the origin. A zero normal stands for triangles that face
    /// in any direction.
    pub fn may_see_front(&self, normal: Vec3, offset_m: f32) -> bool {
        const MARGIN_M: f32 = 0.5;
        if normal == Vec3::ZERO {
            return true;
        }
        match self.orthographic_direction {
            Some(direction) => normal.dot(direction) < 0.0,
            None => normal.dot(self.eye) > offset_m - MARGIN_M,
        }
    }

    /// Returns a key that sorts nearer boxes first. Under perspective it is the distance in metres.
    pub fn depth_key(&self, bounds: &Bounds) -> f32 {
        match self.orthographic_direction {
            Some(direction) => direction.dot(bounds.min + bounds.max),
            None => bounds.distance(self.eye),
        }
    }
}

/// Extracts a projection's left, right, bottom and top planes, as the rows of a matrix. Their
/// normals are of unit length and point inwards.
fn frustum_side_planes(projection: Mat4) -> Mat4 {
    let x = projection.row(0);
    let y = projection.row(1);
    let w = projection.row(3);
    let planes = [w + x, w - x, w + y, w - y];
    let unit_planes = planes.map(|plane| (plane / plane.truncate().length()).to_array());
    Mat4::from_cols_array_2d(&unit_planes).transpose()
}
