//! The camera's flight from one view to another: up, across and down.
//!
//! A view's extent is a perspective camera's height, or the iso view's width. It is eased in log
//! space, so that the picture grows and shrinks at an even rate.

use super::{Camera, Lens, lifted_out_of_buildings};
use crate::base::math::{exp, lerp, ln, smoothstep, wrap_angle};
use crate::city::{City, Pose};
use glam::{Vec2, Vec3};

/// The camera climbs to at least this share of the distance that it has to go.
const CLIMB_PER_DISTANCE: f32 = 0.4;
/// It does not climb for a shorter distance than this.
const MIN_DISTANCE_TO_CLIMB_M: f32 = 30.0;
const PITCH_AT_PEAK_RAD: f32 = -0.7;
const MAX_DURATION_S: f32 = 4.0;

pub struct Flight {
    from: Camera,
    /// The extent at the top of the flight.
    peak_m: f32,
    duration_s: f32,
    elapsed_s: f32,
}

/// The height of a perspective camera, or the width of an iso view.
fn extent_m(camera: &Camera) -> f32 {
    match camera.lens {
        Lens::Perspective { .. } => camera.pose.position.z.max(0.5),
        Lens::Orthographic { span_m } => span_m,
    }
}

/// The height to climb to between two spots: more for a longer way, and over every roof on it.
fn cruising_height_m(city: &City, start: Vec2, end: Vec2) -> f32 {
    const SAMPLE_SPACING_M: f32 = 40.0;
    const MAX_STEPS: f32 = 400.0;
    const SAMPLE_RADIUS_M: f32 = 25.0;
    const ROOF_CLEARANCE_M: f32 = 30.0;
    let distance_m = start.distance(end);
    if distance_m < MIN_DISTANCE_TO_CLIMB_M {
        return 0.0;
    }
    let steps = (distance_m / SAMPLE_SPACING_M).ceil().min(MAX_STEPS);
    let over_roofs_m = (0..=steps as u32).map(|step| {
        let spot = start.lerp(end, step as f32 / steps);
        city.skyline_height_m(spot, SAMPLE_RADIUS_M) + ROOF_CLEARANCE_M
    });
    over_roofs_m.fold(CLIMB_PER_DISTANCE * distance_m, f32::max)
}

/// The same position, or a higher one if it is in the ground or a building.
fn lifted_clear(city: &City, position: Vec3) -> Vec3 {
    let min_z = city.ground_height_m(position.truncate()) + 0.5;
    let position = position.with_z(position.z.max(min_z));
    if city.is_inside_building(position, 0.2) {
        lifted_out_of_buildings(city, position)
    } else {
        position
    }
}

impl Flight {
    /// Plans a flight. None between a perspective and the iso view, which cannot be blended.
    pub fn between(city: &City, from: Camera, to: Camera) -> Option<Self> {
        let start = from.pose.position.truncate();
        let end = to.pose.position.truncate();
        let distance_m = start.distance(end);
        let needed_extent_m = match (from.lens, to.lens) {
            (Lens::Orthographic { .. }, Lens::Orthographic { .. }) => 1.5 * distance_m,
            (Lens::Perspective { .. }, Lens::Perspective { .. }) => {
                cruising_height_m(city, start, end)
            }
            _ => return None,
        };
        let peak_m = needed_extent_m.max(extent_m(&from)).max(extent_m(&to));
        let total_log_zoom = ln(peak_m / extent_m(&from)) + ln(peak_m / extent_m(&to));
        let duration_s = 0.45 + 0.25 * total_log_zoom + 0.15 * ln(1.0 + distance_m / 10.0);
        Some(Self {
            from,
            peak_m,
            duration_s: duration_s.min(MAX_DURATION_S),
            elapsed_s: 0.0,
        })
    }

    /// Lets time pass, and returns whether the flight is still under way.
    pub fn advance(&mut self, seconds: f32) -> bool {
        self.elapsed_s += seconds;
        self.elapsed_s < self.duration_s
    }

    /// The camera at this moment of the flight. `to` may move meanwhile, as a player does.
    pub fn camera(&self, city: &City, to: Camera) -> Camera {
        let from = self.from;
        let progress = self.elapsed_s / self.duration_s;
        let log_rise = ln(self.peak_m / extent_m(&from));
        let log_fall = ln(self.peak_m / extent_m(&to));

        let rise_left = smoothstep(0.45, 0.0, progress);
        let fall_done = smoothstep(0.55, 1.0, progress);
        let extent_m = self.peak_m * exp(-log_rise * rise_left - log_fall * fall_done);
        // The way across is made while the camera is high, so it lingers over a low end.
        let lingering = |log_zoom: f32| 0.3 * (log_zoom / 2.0).clamp(0.0, 1.0);
        let crossed = smoothstep(lingering(log_rise), 1.0 - lingering(log_fall), progress);
        let position = from.pose.position.lerp(to.pose.position, crossed);
        let turned = smoothstep(0.0, 1.0, progress);
        let yaw = from.pose.yaw + wrap_angle(to.pose.yaw - from.pose.yaw) * turned;

        let Lens::Perspective { fov, .. } = to.lens else {
            return Camera {
                pose: Pose {
                    position,
                    yaw,
                    ..to.pose
                },
                lens: Lens::Orthographic { span_m: extent_m },
            };
        };
        let blended_pitch = lerp(from.pose.pitch, to.pose.pitch, turned);
        let looking_down = looking_down_share(progress, log_rise, log_fall);
        let pitch = lerp(blended_pitch, PITCH_AT_PEAK_RAD, looking_down);
        let position = lifted_clear(city, position.with_z(extent_m));
        let to_nearer_end_m = position
            .distance(to.pose.position)
            .min(position.distance(from.pose.position));
        Camera::perspective(
            city,
            Pose {
                position,
                yaw,
                pitch,
            },
            fov,
            to_nearer_end_m,
        )
    }
}

/// How far the camera has turned to look down, from 0 to 1. It is most in the middle of a flight
/// that both rises and falls far.
fn looking_down_share(progress: f32, log_rise: f32, log_fall: f32) -> f32 {
    let arc_height = (log_rise.min(log_fall) + 0.25 * log_rise.max(log_fall)).clamp(0.0, 1.0);
    smoothstep(0.0, 0.4, progress) * smoothstep(1.0, 0.6, progress) * arc_height
}
