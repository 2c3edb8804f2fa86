//! The onset of stop-and-go waves: the acceleration below which a ripple on a ring grows, against the
//! linear criterion for string stability.

use super::statistics::bisect;
use super::test_track::{TestTrack, UniformFlow};
use super::{Check, Claim, Plot};
use crate::base::job::Progress;
use crate::base::math::sin;
use crate::recipe::Parameters;
use glam::Vec2;
use std::f32::consts::TAU;

/// The ring is as dense as makes its speed this share of the limit.
const SPEED_SHARE: f64 = 0.4;
const RIPPLE_M: f32 = 1.5;
/// Seconds for everything but the ripple to die away, and then for the ripple to grow or shrink.
const SETTLING_S: u32 = 40;
const WATCHING_S: u32 = 120;
/// The accelerations that are searched, m/s².
const RANGE: [f64; 2] = [0.2, 3.4];
const STEPS: u32 = 9;
const TOLERANCE: f64 = 0.03;

/// Uniform flow is stable if f_s ≤ f_v²/2 + f_v f_Δv, with f the acceleration and Δv the rate of approach.
fn is_stable(flow: &UniformFlow, speed: f64, a: f64, b: f64) -> bool {
    let gap = flow.gap_m(speed);
    let wanted = flow.s0 + speed * flow.headway_s;
    let by_gap = 2.0 * a * wanted * wanted / (gap * gap * gap);
    let by_speed = -a
        * (4.0 * speed * speed * speed / (flow.v0 * flow.v0 * flow.v0 * flow.v0)
            + 2.0 * wanted * flow.headway_s / (gap * gap));
    let by_approach = -a * wanted * speed / (gap * gap * (a * b).sqrt());
    by_gap <= by_speed * by_speed / 2.0 + by_speed * by_approach
}

/// The factor by which a ripple as long as the ring grows.
fn growth(parameters: &Parameters, count: usize, speed: f32) -> f64 {
    let mut track = TestTrack::ring(parameters, count, speed, |car| {
        RIPPLE_M * sin(TAU * car as f32 / count as f32)
    });
    let first = track
        .traffic
        .vehicles()
        .map(|car| car.id.0)
        .min()
        .unwrap_or_default();
    let [before, after] = [SETTLING_S, WATCHING_S].map(|seconds| {
        track.run(seconds);
        let phasors = track.traffic.vehicles().map(|car| {
            Vec2::from_angle(TAU * (car.id.0 - first) as f32 / count as f32) * (car.speed - speed)
        });
        phasors.sum::<Vec2>().length()
    });
    (after / before).into()
}

/// Drives with `driven` and predicts with `theory`; they differ only in a test.
pub async fn check(driven: &Parameters, theory: &Parameters, progress: Progress) -> Check {
    let flow = UniformFlow::of(theory);
    let count = flow.density(SPEED_SHARE * flow.v0).round();
    let speed = flow.speed(count);
    let expected = bisect(RANGE, 40, |a| {
        !is_stable(&flow, speed, a, theory.braking_mps2.into())
    });
    let claim = Claim {
        name: "stop-and-go onset",
        expected,
        unit: "m/s²",
    };
    if !(RANGE[0] + 0.1..RANGE[1] - 0.1).contains(&expected) {
        return claim.skip("the onset lies outside the accelerations that cars have");
    }
    let mut range = RANGE;
    let mut points = Vec::new();
    for step in 0..STEPS {
        let a = (range[0] + range[1]) / 2.0;
        let factor = growth(
            &Parameters {
                acceleration_mps2: a as f32,
                ..*driven
            },
            count as usize,
            speed as f32,
        );
        range = if factor <= 1.0 {
            [range[0], a]
        } else {
            [a, range[1]]
        };
        points.push([a, factor]);
        progress.reach(step as f32 / STEPS as f32).await;
    }
    let note = format!(
        "the IDM's a below which a ripple grows on a ring of {count} vehicles per km; this city has {}",
        driven.acceleration_mps2
    );
    let top = points.iter().map(|point| point[1]).fold(1.2, f64::max);
    let plot = Plot {
        axes: ["acceleration a, m/s²", "growth in 2 minutes"],
        theory: vec![[expected, 0.0], [expected, top]],
        points,
    };
    claim
        .judge(
            (range[0] + range[1]) / 2.0,
            TOLERANCE * expected + 0.01,
            note,
        )
        .plotted(plot)
}
