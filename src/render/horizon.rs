//! Culling by the street wall: in each direction, how steeply the nearby buildings rise above the eye.

use crate::city::City;
use crate::mesh::Bounds;
use glam::{Vec2, Vec3};

const RAYS: usize = 1024;
/// A wall hides only what lies beyond the first of these distances that it is wholly within.
const RINGS_M: [f32; 8] = [12.0, 20.0, 35.0, 60.0, 100.0, 160.0, 260.0, 420.0];

pub struct Horizon {
    eye: Vec3,
    /// By ray and then ring: the steepest rise over run of any wall so far.
    slopes: Vec<[f32; RINGS_M.len()]>,
}

/// Like an angle, in rays, but with no trigonometry: it grows steadily once round the circle.
fn bearing(way: Vec2) -> f32 {
    let share = way.y / way.abs().element_sum().max(1e-6);
    (if way.x < 0.0 { 2.0 - share } else { share.rem_euclid(4.0) }) * (RAYS / 4) as f32
}

/// The bearings of two directions, the second less than half a turn anticlockwise of the first.
fn sweep(from: Vec2, to: Vec2) -> (f32, f32) {
    let (from, to) = (bearing(from), bearing(to));
    (from, if to < from - RAYS as f32 / 4.0 { to + RAYS as f32 } else { to })
}

impl Horizon {
    pub fn new(city: &City, eye: Vec3) -> Self {
        let mut slopes = vec![[0.0_f32; RINGS_M.len()]; RAYS];
        for building in city.buildings_near(eye.truncate(), RINGS_M[RINGS_M.len() - 1]) {
            let tier = &building.tiers[0];
            let rise_m = building.level(tier.top_floor as f32) - eye.z;
            let edges = tier.outline.edges().map(|(a, b)| (a - eye.truncate(), b - eye.truncate()));
            for (a, b) in edges.filter(|(a, b)| rise_m > 0.0 && b.perp_dot(*a) > 0.0) {
                let furthest_m = a.length().max(b.length());
                let (ring, (from, to)) = (RINGS_M.partition_point(|&ring| ring < furthest_m), sweep(b, a));
                for ray in from.ceil() as usize..=to as usize {
                    slopes[ray % RAYS][ring..].iter_mut().for_each(|slope| *slope = slope.max(rise_m / furthest_m));
                }
            }
        }
        Self { eye, slopes }
    }

    /// Whether a box is wholly behind walls.
    pub fn hides_box(&self, bounds: &Bounds) -> bool {
        let [near, far] = [bounds.min, bounds.max].map(|corner| (corner - self.eye).truncate());
        let nearest = Vec2::ZERO.clamp(near, far);
        let corners = [near, far, Vec2::new(near.x, far.y), Vec2::new(far.x, near.y)];
        let outermost = |turn: f32| {
            corners.into_iter().reduce(|a, b| if a.perp_dot(b) * turn > 0.0 { b } else { a }).unwrap_or_default()
        };
        self.is_walled([outermost(-1.0), outermost(1.0)], nearest.length(), bounds.max.z)
    }

    /// Whether everything between two directions, beyond a distance and under a height is hidden.
    fn is_walled(&self, [from, to]: [Vec2; 2], nearest_m: f32, top: f32) -> bool {
        let Some(ring) = RINGS_M.partition_point(|&ring| ring < nearest_m).checked_sub(1) else { return false };
        let ((from, to), slope) = (sweep(from, to), ((top - self.eye.z) / nearest_m).max(0.0));
        (from as usize..=to.ceil() as usize).all(|ray| self.slopes[ray % RAYS][ring] > slope)
    }

    /// Whether an upright cylinder is wholly behind walls.
    pub fn hides(&self, centre: Vec2, radius_m: f32, top: f32) -> bool {
        let offset = centre - self.eye.truncate();
        let side = offset.perp() * (radius_m / (offset.length_squared() - radius_m * radius_m).max(1e-3).sqrt());
        self.is_walled([offset - side, offset + side], offset.length() - radius_m, top)
    }
}
