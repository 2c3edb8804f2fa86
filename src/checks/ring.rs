//! The fundamental diagram: the city's own traffic step on a ring, against the IDM's uniform flow.

use super::{Check, Claim, Plot};
use crate::base::job::Progress;
use crate::base::random::Seed;
use crate::city::{Network, TICKS_PER_SECOND};
use crate::recipe::Parameters;
use crate::sim::crosswalks::Crosswalks;
use crate::sim::traffic::Traffic;

const RING_KM: f64 = 1.0;
const DENSITIES_PER_KM: [usize; 8] = [10, 20, 30, 40, 60, 80, 100, 120];
/// Long enough to settle from rest, and too short for rounding errors to grow into waves.
const SETTLING_S: u32 = 120;
const TOLERANCE: f64 = 0.01;

fn mean_headway_s(parameters: &Parameters) -> f32 {
    (parameters.headway_min_s + parameters.headway_max_s) / 2.0
}

/// The mean speed of identical drivers who started evenly spaced, in m/s.
pub fn measured_speed(parameters: &Parameters, density_per_km: usize) -> f64 {
    let headway_s = mean_headway_s(parameters);
    let identical = Parameters { headway_min_s: headway_s, headway_max_s: headway_s, ..*parameters };
    let network = Network::ring(1000.0 * RING_KM as f32, parameters.avenue_speed_kmh / 3.6);
    let (mut traffic, mut crosswalks) =
        (Traffic::new(&network, &identical, Seed::from_text("ring")), Crosswalks::new(&network));
    traffic.populate_ring(&network, (density_per_km as f64 * RING_KM) as usize);
    for beat in 0..u64::from(SETTLING_S * TICKS_PER_SECOND) {
        traffic.plan(&network, &mut crosswalks, beat);
        traffic.drive(&network, &mut crosswalks, beat);
    }
    traffic.vehicles().iter().map(|vehicle| f64::from(vehicle.speed)).sum::<f64>() / traffic.vehicles().len() as f64
}

/// ρ = 1/(s_e + length) with s_e = (s0 + vT) / √(1 - (v/v0)⁴), per km.
fn equilibrium_density(parameters: &Parameters, speed: f64) -> f64 {
    let share = speed / f64::from(parameters.avenue_speed_kmh / 3.6);
    let wanted_m = f64::from(parameters.standing_gap_m) + speed * f64::from(mean_headway_s(parameters));
    1000.0 / (wanted_m / (1.0 - share * share * share * share).max(0.0).sqrt() + f64::from(parameters.car_length_m))
}

/// Vehicles an hour. Density falls as speed rises, so bisection finds the one speed that fits.
fn equilibrium_flow(parameters: &Parameters, density_per_km: f64) -> f64 {
    let (mut slow, mut fast) = (0.0, f64::from(parameters.avenue_speed_kmh / 3.6));
    for _ in 0..50 {
        let speed = (slow + fast) / 2.0;
        *(if equilibrium_density(parameters, speed) > density_per_km { &mut slow } else { &mut fast }) = speed;
    }
    3.6 * density_per_km * slow
}

/// Drives with `driven` and predicts with `theory`; they differ only in a test.
pub async fn check(driven: &Parameters, theory: &Parameters, progress: Progress) -> Check {
    let jam = equilibrium_density(theory, 0.0);
    let mut points = Vec::new();
    for density in DENSITIES_PER_KM.into_iter().filter(|&density| (density as f64) < 0.9 * jam) {
        points.push([density as f64, 3.6 * density as f64 * measured_speed(driven, density)]);
        progress.reach(points.len() as f32 / DENSITIES_PER_KM.len() as f32).await;
    }
    let error = |&[density, flow]: &[f64; 2]| (flow / equilibrium_flow(theory, density) - 1.0).abs();
    let [density, flow] = points.iter().copied().max_by(|a, b| error(a).total_cmp(&error(b))).unwrap_or_default();
    let claim =
        Claim { name: "fundamental diagram", expected: equilibrium_flow(theory, density), unit: "vehicles per hour" };
    let note = format!("flow on a ring at {density} vehicles per km, the worst of {} densities", points.len());
    let curve =
        (0..=100).map(|step| jam * f64::from(step) / 100.0).map(|density| [density, equilibrium_flow(theory, density)]);
    let plot = Plot { axes: ["density, vehicles per km", "flow, vehicles per hour"], theory: curve.collect(), points };
    claim.judge(flow, TOLERANCE * claim.expected, note).plotted(plot)
}
