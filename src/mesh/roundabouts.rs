//! The paint on a roundabout: a line round its island, and arrows that show the way round.

use super::{Finish, Mesh, Paint};
use crate::base::curve::arc;
use crate::base::math::lerp;
use crate::city::{CIRCLING_WIDTH_M, Junction};
use crate::recipe::TrafficSide;
use glam::Vec2;
use std::f32::consts::TAU;

const WHITE: Paint = Finish::Matte.colored([205, 205, 200]);
/// It lies this far above the asphalt, so that the two do not fight for depth.
const LIFT_M: f32 = 0.012;

/// A circle round a roundabout's centre, on its asphalt.
struct PaintedRing<'a> {
    junction: &'a Junction,
    radius_m: f32,
}

impl PaintedRing<'_> {
    /// Adds a band along it. Its width may change from its start to its end.
    fn add_band(&self, mesh: &mut Mesh, start_rad: f32, sweep_rad: f32, widths_m: [f32; 2]) {
        let directions = arc(Vec2::ZERO, 1.0, start_rad, sweep_rad);
        let edge_at = |step: usize, side: f32| {
            let width_m = lerp(
                widths_m[0],
                widths_m[1],
                step as f32 / (directions.len() - 1) as f32,
            );
            let out_m = self.radius_m + side * sweep_rad.signum() * width_m / 2.0;
            (self.junction.position + directions[step] * out_m)
                .extend(self.junction.level_m + LIFT_M)
        };
        for step in 1..directions.len() {
            let corners = [
                edge_at(step - 1, -1.0),
                edge_at(step - 1, 1.0),
                edge_at(step, 1.0),
                edge_at(step, -1.0),
            ];
            mesh.add_face(&corners, WHITE);
        }
    }
}

/// Adds the paint of a junction that is a roundabout.
pub fn add_roundabout_paint(mesh: &mut Mesh, junction: &Junction, side: TrafficSide) {
    const LINE_WIDTH_M: f32 = 0.14;
    /// The length and the width of each part of an arrow.
    const SHAFT_M: Vec2 = Vec2::new(3.2, 0.28);
    const HEAD_M: Vec2 = Vec2::new(1.7, 1.0);
    let Some(kerb_radius_m) = junction.circle_radius_m else {
        return;
    };
    let edge = PaintedRing {
        junction,
        radius_m: kerb_radius_m - CIRCLING_WIDTH_M + 0.6,
    };
    edge.add_band(mesh, 0.0, TAU, [LINE_WIDTH_M; 2]);

    // An arrow lies across each entry, where a driver who waits there looks.
    let middle = PaintedRing {
        junction,
        radius_m: kerb_radius_m - CIRCLING_WIDTH_M / 2.0,
    };
    let rad_per_m = match side {
        TrafficSide::Right => 1.0,
        TrafficSide::Left => -1.0,
    } / middle.radius_m;
    for arm in &junction.arms {
        let neck_rad = (arm.point_at(arm.mouth_m, 0.0) - junction.position).to_angle() + rad_per_m;
        let shaft_rad = SHAFT_M.x * rad_per_m;
        middle.add_band(mesh, neck_rad - shaft_rad, shaft_rad, [SHAFT_M.y; 2]);
        middle.add_band(mesh, neck_rad, HEAD_M.x * rad_per_m, [HEAD_M.y, 0.0]);
    }
}
