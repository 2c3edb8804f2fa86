//! The fundamental diagram: the city's own traffic step on a ring, against the IDM's uniform flow.

use super::test_track::{TestTrack, UniformFlow};
use super::{Check, Claim, Plot};
use crate::base::job::Progress;
use crate::recipe::Parameters;

const DENSITIES_PER_KM: [usize; 8] = [10, 20, 30, 40, 60, 80, 100, 120];
/// Long enough to settle from rest, and too short for rounding errors to grow into waves.
const SETTLING_S: u32 = 120;
const TOLERANCE: f64 = 0.01;
pub const AXES: [&str; 2] = ["density, vehicles per km", "flow, vehicles per hour"];

/// The mean speed of identical drivers who started evenly spaced, in m/s.
pub fn measured_speed(parameters: &Parameters, density_per_km: usize) -> f64 {
    let mut track = TestTrack::ring(parameters, density_per_km, 0.0, |_| 0.0);
    track.run(SETTLING_S);
    track.mean_speed()
}

/// Those that are short of a jam.
pub fn densities(parameters: &Parameters) -> impl Iterator<Item = usize> + use<> {
    let jam = UniformFlow::of(parameters).density(0.0);
    DENSITIES_PER_KM
        .into_iter()
        .filter(move |&density| (density as f64) < 0.9 * jam)
}

/// A ring's density and flow.
pub fn point(parameters: &Parameters, density_per_km: usize) -> [f64; 2] {
    [
        density_per_km as f64,
        3.6 * density_per_km as f64 * measured_speed(parameters, density_per_km),
    ]
}

/// Drives with `driven` and predicts with `theory`; they differ only in a test.
pub async fn check(driven: &Parameters, theory: &Parameters, progress: Progress) -> Check {
    let uniform = UniformFlow::of(theory);
    let mut measured = Vec::new();
    for density in densities(theory) {
        measured.push(point(driven, density));
        progress
            .reach(measured.len() as f32 / DENSITIES_PER_KM.len() as f32)
            .await;
    }
    let error = |&[density, flow]: &[f64; 2]| (flow / uniform.flow(density) - 1.0).abs();
    let [density, flow] = measured
        .iter()
        .copied()
        .max_by(|a, b| error(a).total_cmp(&error(b)))
        .unwrap_or_default();
    let claim = Claim {
        name: "fundamental diagram",
        expected: uniform.flow(density),
        unit: "vehicles per hour",
    };
    let note = format!(
        "flow on a ring at {density} vehicles per km, the worst of {} densities",
        measured.len()
    );
    claim
        .judge(flow, TOLERANCE * claim.expected, note)
        .plotted(Plot {
            axes: AXES,
            theory: uniform.diagram(),
            points: measured,
        })
}
