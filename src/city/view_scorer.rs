//! Choosing among views. Every fault of a view has a cost, and the view with the least in all is
//! taken. For scale, a target that is half hidden costs 1, and standing 40 m from the spot that was
//! asked for costs as much.

use super::{BoundingVolume, CityFeature, Pose, Prop, Raycaster, ViewTarget};
use crate::base::math::{atan2, cos, lerp, wrap_angle};
use glam::{Vec2, Vec3};

/// The cost of each unit by which a view's openness falls short of `SUFFICIENT_OPENNESS`.
const CLUTTER_COST: f32 = 2.5;
/// A view along a sidewalk, with house fronts on one side, is about this open.
const SUFFICIENT_OPENNESS: f32 = 0.6;
/// A view is open if one sees so far, or this share of the way to its target.
const OPEN_RANGE_ON_GROUND_M: f32 = 40.0;
const OPEN_RANGE_IN_AIR_M: f32 = 150.0;
const OPEN_SHARE_OF_TARGET_DISTANCE: f32 = 0.6;
/// Anything nearer than this blocks the view, and counts against its openness.
const BLOCKING_DISTANCE_M: f32 = 2.5;

/// The rays that measure openness are this thick, so that a pole does not slip between them.
const OPENNESS_RAY_RADIUS_M: f32 = 0.2;
/// Those rays form a grid, with these columns.
#[rustfmt::skip]
const RAY_COLUMNS: [RayColumn; 5] = [
    RayColumn { left_rad: 0.0, weight: 0.4 },
    RayColumn { left_rad: -0.2, weight: 0.2 },
    RayColumn { left_rad: 0.2, weight: 0.2 },
    RayColumn { left_rad: -0.45, weight: 0.1 },
    RayColumn { left_rad: 0.45, weight: 0.1 },
];
/// The pitches of the grid's rows, as shares of the way from the lowest to the highest.
const RAY_ROW_SHARES: [f32; 3] = [0.0, 0.5, 1.0];
/// How far the rows reach above and below the camera's own pitch.
const HALF_GRID_HEIGHT_RAD: f32 = 0.22;

/// Rays at these angles to the left fan out to the picture's edges. A wall or a pole that they meet
/// at less than `FOREGROUND_DEPTH_M` fills much of the picture.
const FOREGROUND_FAN_RAD: [f32; 7] = [-0.75, -0.5, -0.25, 0.0, 0.25, 0.5, 0.75];
const FOREGROUND_DEPTH_M: f32 = 1.7;
const FOREGROUND_RAY_RADIUS_M: f32 = 0.1;
const FOREGROUND_COST: f32 = 3.0;

/// A pole counts up to this distance, and up to this angle from the middle of the picture.
const MAX_POLE_DISTANCE_M: f32 = 20.0;
const MAX_POLE_ANGLE_RAD: f32 = 0.45;
const POLE_COST: f32 = 1.0;

/// A search tries so many of the most promising candidates, and as many again from all the rest.
/// That bounds the time that an arrival takes.
const PROMISING_CANDIDATE_COUNT: usize = 450;

#[derive(Clone, Copy)]
struct RayColumn {
    /// Its angle to the left of the view's middle.
    left_rad: f32,
    weight: f32,
}

/// Something to choose, with what it costs before any ray has been cast from it.
#[derive(Clone, Copy)]
pub struct Candidate<T> {
    pub choice: T,
    pub cost: f32,
}

/// The choice whose own cost plus `further_cost` is least, by branch and bound. `further_cost` is
/// also given the cost that would rule the choice out, and may stop counting there.
pub fn cheapest_choice<T>(
    candidates: impl IntoIterator<Item = Candidate<T>>,
    further_cost: impl Fn(&T, f32) -> f32,
) -> Option<T> {
    let mut best_choice = None;
    let mut best_cost = f32::INFINITY;
    for Candidate { choice, cost } in shortlist(candidates.into_iter().collect()) {
        if cost >= best_cost {
            break;
        }
        let total_cost = cost + further_cost(&choice, best_cost - cost);
        if total_cost < best_cost {
            best_cost = total_cost;
            best_choice = Some(choice);
        }
    }
    best_choice
}

/// The cheapest candidates, and then an even sample of the rest, in order of rising cost.
fn shortlist<T>(mut candidates: Vec<Candidate<T>>) -> impl Iterator<Item = Candidate<T>> {
    candidates.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let rest = candidates.split_off(PROMISING_CANDIDATE_COUNT.min(candidates.len()));
    let stride = rest.len().div_ceil(PROMISING_CANDIDATE_COUNT).max(1);
    candidates
        .into_iter()
        .chain(rest.into_iter().step_by(stride))
}

/// Gives a view a cost by what is in its way.
#[derive(Clone, Copy)]
pub struct ViewScorer<'a> {
    pub raycaster: Raycaster<'a>,
    pub target: Option<ViewTarget<'a>>,
    pub is_airborne: bool,
}

impl ViewScorer<'_> {
    /// The cost of the view from a camera, which is 0 for an open view of the whole target. The
    /// count may stop once it exceeds `cutoff`.
    pub fn cost(&self, camera: Pose, cutoff: f32) -> f32 {
        let target_cost = match self.target {
            Some(target) => target.visibility_cost(&self.raycaster, camera, cutoff),
            None => 0.0,
        };
        if target_cost > cutoff {
            return target_cost;
        }
        let clutter = (SUFFICIENT_OPENNESS - self.openness(camera)).max(0.0);
        target_cost + CLUTTER_COST * clutter + self.foreground_cost(camera)
    }

    /// The cost of poles that run down the middle of the picture. They hide too little to show in
    /// [`ViewScorer::cost`].
    pub fn poles_cost(&self, camera: Pose) -> f32 {
        let city = self.raycaster.city;
        let props = city
            .features_near(camera.position.truncate(), MAX_POLE_DISTANCE_M)
            .into_iter()
            .filter_map(|feature| match feature {
                CityFeature::Prop(index) => Some(&city.props[index]),
                _ => None,
            });
        let spans_eye_level = |volume: &BoundingVolume| {
            (0.0..volume.size.z).contains(&(camera.position.z - volume.base.z))
        };
        let total_prominence: f32 = props
            .flat_map(Prop::bounding_volumes)
            .filter(|volume| volume.is_pole() && spans_eye_level(volume))
            .map(|pole| pole_prominence(&pole, camera))
            .sum();
        POLE_COST * total_prominence
    }

    /// The cost of whatever comes nearest to the camera across the width of the picture.
    fn foreground_cost(&self, camera: Pose) -> f32 {
        let mut intrusion = self.foreground_intrusion(camera, 0.0);
        // Someone who looks up has the awnings in view too.
        if camera.pitch > HALF_GRID_HEIGHT_RAD {
            intrusion = intrusion.max(self.foreground_intrusion(camera, camera.pitch));
        }
        FOREGROUND_COST * intrusion
    }

    /// How far anything intrudes into the foreground on a fan of rays at one pitch: from 0 if
    /// nothing does, to 1 if something touches the camera.
    fn foreground_intrusion(&self, camera: Pose, pitch: f32) -> f32 {
        let raycaster = Raycaster {
            margin_m: FOREGROUND_RAY_RADIUS_M,
            ..self.raycaster
        };
        let intrusion_at = |left_rad: f32| {
            let direction = ray_direction(camera, left_rad, pitch);
            let range_m = FOREGROUND_DEPTH_M / cos(left_rad);
            1.0 - raycaster.clear_distance_m(camera.position, direction, range_m) / range_m
        };
        FOREGROUND_FAN_RAD
            .map(intrusion_at)
            .into_iter()
            .fold(0.0, f32::max)
    }

    /// How open the view is: from -1 if it is blocked all over the picture, to 1 if every ray is
    /// clear.
    fn openness(&self, camera: Pose) -> f32 {
        let raycaster = Raycaster {
            margin_m: OPENNESS_RAY_RADIUS_M,
            ..self.raycaster
        };
        let range_m = self.open_range_m(camera);
        // The ground at one's feet is in nobody's way, even where it climbs.
        let lowest_pitch = if self.is_airborne {
            camera.pitch - HALF_GRID_HEIGHT_RAD
        } else {
            self.climb_ahead_rad(camera, range_m)
        };
        let highest_pitch = camera.pitch.max(lowest_pitch) + HALF_GRID_HEIGHT_RAD;

        let mut weighted_sum = 0.0;
        for column in RAY_COLUMNS {
            let mut column_sum = 0.0;
            for row_share in RAY_ROW_SHARES {
                let pitch = lerp(lowest_pitch, highest_pitch, row_share);
                let direction = ray_direction(camera, column.left_rad, pitch);
                let clear_m = raycaster.clear_distance_m(camera.position, direction, range_m);
                let is_blocked = clear_m < BLOCKING_DISTANCE_M;
                column_sum += if is_blocked { -1.0 } else { clear_m / range_m };
            }
            weighted_sum += column.weight * column_sum;
        }
        weighted_sum / RAY_ROW_SHARES.len() as f32
    }

    /// How steeply the hills rise over a distance in front of a camera, or 0 if they do not.
    fn climb_ahead_rad(&self, camera: Pose, range_m: f32) -> f32 {
        let relief = &self.raycaster.city.terrain.relief;
        let here = camera.position.truncate();
        let slope_to = |ahead_m: f32| {
            (relief.rise_at(here + Vec2::from_angle(camera.yaw) * ahead_m) - relief.rise_at(here))
                / ahead_m
        };
        let steepest = [0.3, 0.6, 1.0]
            .map(|share| slope_to(share * range_m))
            .into_iter()
            .fold(0.0, f32::max);
        atan2(steepest, 1.0)
    }

    /// How far one must see for the view to count as open.
    fn open_range_m(&self, camera: Pose) -> f32 {
        let usual_range_m = if self.is_airborne {
            OPEN_RANGE_IN_AIR_M
        } else {
            OPEN_RANGE_ON_GROUND_M
        };
        let target_distance_m = match self.target {
            Some(target) => target.centre().distance(camera.position),
            None => f32::INFINITY,
        };
        usual_range_m
            .min(OPEN_SHARE_OF_TARGET_DISTANCE * target_distance_m)
            .max(BLOCKING_DISTANCE_M)
    }
}

/// The unit vector at an angle to the left of a camera's heading, and at a pitch above the horizon.
fn ray_direction(camera: Pose, left_rad: f32, pitch: f32) -> Vec3 {
    let aim = Pose {
        yaw: camera.yaw + left_rad,
        pitch,
        ..camera
    };
    aim.forward()
}

/// How much a pole stands out: 1 if it is straight before the camera, falling to 0 as it lies
/// further away or further to the side.
fn pole_prominence(pole: &BoundingVolume, camera: Pose) -> f32 {
    let offset = pole.base.truncate() - camera.position.truncate();
    let centrality = 1.0 - wrap_angle(offset.to_angle() - camera.yaw).abs() / MAX_POLE_ANGLE_RAD;
    let nearness = 1.0 - offset.length() / MAX_POLE_DISTANCE_M;
    centrality.max(0.0) * nearness.max(0.0)
}
