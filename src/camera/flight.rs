//! From one view to another: up, across and down. Height and zoom are eased in log space, so that the picture
//! grows and shrinks at an even rate.

use super::{Camera, Lens, clear_of_buildings};
use crate::base::math::{exp, lerp, ln, smoothstep, wrap_angle};
use crate::city::{City, Pose};

/// It climbs to this share of the way that it has to go.
const CLIMB: f32 = 0.4;
/// The pitch at the top, in radians.
const LOOKING_DOWN: f32 = -0.7;

pub struct Flight {
    from: Camera,
    /// The height, or the iso view's width, at the top.
    peak_m: f32,
    duration_s: f32,
    elapsed_s: f32,
}

/// The height of a camera, or the width of an iso view.
fn extent_m(camera: &Camera) -> f32 {
    match camera.lens {
        Lens::Perspective { .. } => camera.pose.position.z.max(0.5),
        Lens::Parallel { span_m } => span_m,
    }
}

impl Flight {
    /// None between a perspective and the iso view, which have nothing between them.
    pub fn between(city: &City, from: Camera, to: Camera) -> Option<Self> {
        let [start, end] = [from, to].map(|camera| camera.pose.position.truncate());
        let distance_m = start.distance(end);
        let needed_m = match (from.lens, to.lens) {
            (Lens::Parallel { .. }, Lens::Parallel { .. }) => 1.5 * distance_m,
            (Lens::Perspective { .. }, Lens::Perspective { .. }) if distance_m < 30.0 => 0.0,
            (Lens::Perspective { .. }, Lens::Perspective { .. }) => {
                let steps = (distance_m / 40.0).ceil().min(400.0);
                let roofs = (0..=steps as u32).map(|step| {
                    city.skyline_height(start.lerp(end, step as f32 / steps), 25.0) + 30.0
                });
                roofs.fold(CLIMB * distance_m, f32::max)
            }
            _ => return None,
        };
        let peak_m = needed_m.max(extent_m(&from)).max(extent_m(&to));
        let zooming = ln(peak_m / extent_m(&from)) + ln(peak_m / extent_m(&to));
        Some(Self {
            from,
            peak_m,
            duration_s: (0.45 + 0.25 * zooming + 0.15 * ln(1.0 + distance_m / 10.0)).min(4.0),
            elapsed_s: 0.0,
        })
    }

    /// Returns whether it is still under way.
    pub fn advance(&mut self, seconds: f32) -> bool {
        self.elapsed_s += seconds;
        self.elapsed_s < self.duration_s
    }

    /// `to` may move meanwhile, as a player does.
    pub fn camera(&self, city: &City, to: Camera) -> Camera {
        let time = self.elapsed_s / self.duration_s;
        let from = self.from;
        let [rise, fall] = [from, to].map(|end| ln(self.peak_m / extent_m(&end)));
        // The way across is made while it is high, so a low end keeps its place until then.
        let [leaving, arriving] = [rise, fall].map(|zoom| 0.3 * (zoom / 2.0).clamp(0.0, 1.0));
        let across = smoothstep(leaving, 1.0 - arriving, time);
        let extent_m = self.peak_m
            * exp(-rise * smoothstep(0.45, 0.0, time) - fall * smoothstep(0.55, 1.0, time));
        let position = from.pose.position.lerp(to.pose.position, across);
        let turned = smoothstep(0.0, 1.0, time);
        let yaw = from.pose.yaw + wrap_angle(to.pose.yaw - from.pose.yaw) * turned;
        let Lens::Perspective { fov, .. } = to.lens else {
            return Camera {
                pose: Pose {
                    position,
                    yaw,
                    ..to.pose
                },
                lens: Lens::Parallel { span_m: extent_m },
            };
        };
        let aloft = smoothstep(0.0, 0.4, time)
            * smoothstep(1.0, 0.6, time)
            * (rise.min(fall) + 0.25 * rise.max(fall)).clamp(0.0, 1.0);
        let pitch = lerp(
            lerp(from.pose.pitch, to.pose.pitch, turned),
            LOOKING_DOWN,
            aloft,
        );
        let position = position.with_z(extent_m.max(city.ground_height(position.truncate()) + 0.5));
        let position = if city.is_built(position, 0.2) {
            clear_of_buildings(city, position)
        } else {
            position
        };
        let from_either_end_m = position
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
            from_either_end_m,
        )
    }
}
