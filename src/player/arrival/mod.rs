//! Where the player arrives and which way they look: on safe ground, with a clear view of what was
//! asked for.
//!
//! `nearby` and `destination` propose arrivals, each with a cost for being other than what was
//! asked. `scorer` adds the cost of whatever is in the way, and takes the cheapest.

mod destination;
mod nearby;
mod scorer;

use super::Travel;
use super::placement::{SpawnPoint, SpawnSurface};
use crate::base::math::cos;
use crate::city::{City, EYE_HEIGHT_M, Pose};
use glam::{Vec2, Vec3};

/// This is more than any view can cost, so that a crowded lane is chosen only where there is no
/// other.
const CROWDED_COST: f32 = 20.0;

#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub travel: Travel,
    /// It is on the ground under the body.
    pub foot: Vec3,
    /// The way that the body faces, in radians anticlockwise from the x axis.
    pub heading: f32,
    /// The direction of view, in radians anticlockwise from the x axis and above the horizon.
    pub yaw: f32,
    pub pitch: f32,
}

impl Arrival {
    /// Returns an arrival at a spawn point that looks along `yaw`. A car faces along its lane, a
    /// bicycle whichever way along its walk is nearer to the view, and anything else with the view.
    fn new(point: SpawnPoint, travel: Travel, yaw: f32) -> Self {
        let heading = match point.surface {
            SpawnSurface::Lane { direction, .. } => direction.to_angle(),
            SpawnSurface::Walk { direction } if travel == Travel::Cycle => {
                let forward_sign = direction.dot(Vec2::from_angle(yaw)).signum();
                (direction * forward_sign).to_angle()
            }
            _ => yaw,
        };
        Self {
            travel,
            foot: point.foot,
            heading,
            yaw,
            pitch: travel.camera_boom().resting_pitch_rad,
        }
    }

    /// Returns the view of someone who stands there.
    pub fn eye_pose(&self) -> Pose {
        Pose {
            position: self.foot + Vec3::Z * EYE_HEIGHT_M,
            yaw: self.yaw,
            pitch: self.pitch,
        }
    }
}

/// Pairs each point with how many metres further it is than the nearest from the floor under an
/// eye. Height counts, so a bridge's deck is far from the promenade under it.
fn with_detours_m(
    city: &City,
    points: Vec<SpawnPoint>,
    eye: Vec3,
) -> impl Iterator<Item = (SpawnPoint, f32)> + use<> {
    let floor = eye.with_z(city.standing_height_m(eye));
    let nearest_m = points
        .iter()
        .map(|point| point.foot.distance(floor))
        .fold(f32::INFINITY, f32::min);
    points
        .into_iter()
        .map(move |point| (point, point.foot.distance(floor) - nearest_m))
}

/// Returns the cost of starting in a lane where traffic is too close.
fn crowding_cost(point: SpawnPoint) -> f32 {
    match point.surface {
        SpawnSurface::Lane { is_crowded, .. } if is_crowded => CROWDED_COST,
        _ => 0.0,
    }
}

/// Returns how far two directions differ, from 0 for the same to 2 for opposite ones.
fn misalignment(yaw_rad: f32, other_yaw_rad: f32) -> f32 {
    1.0 - cos(yaw_rad - other_yaw_rad)
}
