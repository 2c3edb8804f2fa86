//! The fundamental diagram: the city's own traffic step on a ring, against the IDM's uniform flow.

use super::test_track::{TestTrack, UniformFlow};
use super::{AxisLabels, Check, KMH_PER_MPS, Plot, Prediction};
use crate::base::job::Progress;
use crate::recipe::Parameters;

const FORMULA: &str = "Flow is density times the speed at which a driver is content with the gap \
                       that this density leaves.";
const DENSITIES_PER_KM: [usize; 8] = [10, 20, 30, 40, 60, 80, 100, 120];
/// A density is measured only if it is under this share of the jam density.
const MAX_JAM_SHARE: f64 = 0.9;
/// Long enough to settle from rest, and too short for rounding errors to grow into waves.
const SETTLING_S: u32 = 120;
const RELATIVE_TOLERANCE: f64 = 0.01;
/// The labels of the diagram's x and y axes.
pub const AXIS_LABELS: AxisLabels = AxisLabels {
    x: "density, vehicles per km",
    y: "flow, vehicles per hour",
};

/// Returns the mean speed that identical drivers settle at, after starting evenly spaced at rest.
pub fn measure_speed_mps(parameters: &Parameters, density_per_km: usize) -> f64 {
    let mut track = TestTrack::kilometre_ring(parameters, density_per_km, 0.0, |_| 0.0);
    track.run_seconds(SETTLING_S);
    track.mean_speed_mps()
}

/// Lists the densities to measure, per km: those that are well short of a jam.
pub fn densities_to_measure(parameters: &Parameters) -> impl Iterator<Item = usize> + use<> {
    let jam_density = UniformFlow::from_parameters(parameters).jam_density_per_km();
    DENSITIES_PER_KM
        .into_iter()
        .filter(move |&density| (density as f64) < MAX_JAM_SHARE * jam_density)
}

/// Runs a ring at one density, and returns its `[density per km, flow per hour]`.
pub fn measure_diagram_point(parameters: &Parameters, density_per_km: usize) -> [f64; 2] {
    let speed_mps = measure_speed_mps(parameters, density_per_km);
    let density = density_per_km as f64;
    [density, KMH_PER_MPS * density * speed_mps]
}

/// Measures the flow at several densities, and compares the worst with theory. The cars drive by
/// `simulated` and the prediction follows `theory`; the two differ only in a test.
pub async fn check_fundamental_diagram(
    simulated: &Parameters,
    theory: &Parameters,
    progress: Progress,
) -> Check {
    let mut points = Vec::new();
    for density in densities_to_measure(theory) {
        points.push(measure_diagram_point(simulated, density));
        let share_done = points.len() as f32 / DENSITIES_PER_KM.len() as f32;
        progress.yield_at(share_done).await;
    }

    let uniform = UniformFlow::from_parameters(theory);
    let relative_error =
        |&[density, flow]: &[f64; 2]| (flow / uniform.flow_per_hour(density) - 1.0).abs();
    let [worst_density, worst_flow] = points
        .iter()
        .copied()
        .max_by(|a, b| relative_error(a).total_cmp(&relative_error(b)))
        .unwrap_or_default();

    let prediction = Prediction {
        name: "fundamental diagram",
        formula: FORMULA,
        expected: uniform.flow_per_hour(worst_density),
        unit: "vehicles per hour",
    };
    let note = format!(
        "flow on a ring at {worst_density} vehicles per km, the worst of {} densities",
        points.len()
    );
    let plot = Plot {
        axis_labels: AXIS_LABELS,
        theory: uniform.fundamental_diagram(),
        points,
    };
    prediction
        .compare(worst_flow, RELATIVE_TOLERANCE * prediction.expected, note)
        .with_plot(plot)
}
