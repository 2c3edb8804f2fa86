//! The mean delay of random traffic at a fixed-time signal, against Webster's formula.

use libm::{cbrt, pow};

use super::crossroads::{Arrivals, CarStream, Crossroads};
use super::{AxisLabels, Check, Plot, Prediction};
use crate::base::job::Progress;
use crate::city::Control;
use crate::recipe::Recipe;

const FORMULA: &str = "The mean delay at a signal is C(1 − λ)² / 2(1 − λx) + x² / 2q(1 − x) − \
    0.65 (C/q²)^⅓ x^(2 + 5λ), \
 for a cycle C, an effective share of green λ, a flow q and a degree of saturation x.";
/// The degrees of saturation that are measured. The check goes by the middle one.
const SATURATIONS: [f64; 3] = [0.3, 0.5, 0.7];
const WARM_UP_S: f64 = 300.0;
const MINUTES: u32 = 90;
/// Webster fitted the last term to within a few per cent, and a sample's mean varies by as much.
const RELATIVE_TOLERANCE: f64 = 0.15;

/// What a signal lets through from an endless queue.
#[derive(Clone, Copy)]
pub struct SignalCapacity {
    pub cycle_s: f64,
    pub cars_per_cycle: f64,
    /// What is left of the cycle by the *effective red*, which is the longest that a lone car is
    /// delayed, with its braking and its start.
    pub green_share: f64,
    /// The time that a lone car takes over the whole way, at green.
    pub free_time_s: f64,
}

fn travel_times_s(stream: &CarStream) -> impl Iterator<Item = f64> + Clone {
    stream
        .passages_s
        .iter()
        .map(|[arrived_s, through_s]| through_s - arrived_s)
}

impl SignalCapacity {
    pub fn measure(crossroads: &Crossroads) -> Self {
        const CYCLES: f64 = 10.0;
        let cycle_s = crossroads.cycle_s().expect("the crossroads have a signal");
        let mut queue = crossroads.start([Arrivals::Endless, Arrivals::Never]);
        queue.run_seconds(WARM_UP_S + CYCLES * cycle_s);
        let cars_per_cycle = queue.streams[0].count_since(WARM_UP_S) as f64 / CYCLES;
        // Each lone car meets the signal a second later in its cycle than the last.
        let mut lone = crossroads.start([Arrivals::Regular(cycle_s + 1.0), Arrivals::Never]);
        lone.run_seconds(WARM_UP_S + cycle_s * (cycle_s + 1.0));
        let times_s = travel_times_s(&lone.streams[0]);
        let free_time_s = times_s.clone().fold(f64::INFINITY, f64::min);
        let effective_red_s = times_s.fold(0.0, f64::max) - free_time_s;
        Self {
            cycle_s,
            cars_per_cycle,
            green_share: 1.0 - effective_red_s / cycle_s,
            free_time_s,
        }
    }

    fn flow_per_s(self, saturation: f64) -> f64 {
        saturation * self.cars_per_cycle / self.cycle_s
    }

    /// Webster's mean delay at a degree of saturation x.
    fn delay_s(self, x: f64) -> f64 {
        let Self {
            cycle_s,
            green_share,
            ..
        } = self;
        let q = self.flow_per_s(x);
        let uniform_s = cycle_s * pow(1.0 - green_share, 2.0) / (2.0 * (1.0 - green_share * x));
        let random_s = x * x / (2.0 * q * (1.0 - x));
        uniform_s + random_s - 0.65 * cbrt(cycle_s / (q * q)) * pow(x, 2.0 + 5.0 * green_share)
    }
}

pub async fn check_signal_delay(recipe: &Recipe, progress: Progress) -> Check {
    let crossroads = Crossroads::new(recipe, Control::Signals);
    check_against(&crossroads, SignalCapacity::measure(&crossroads), progress).await
}

/// Compares the delay with what `capacity` predicts. That is another signal's only in a test.
pub async fn check_against(
    crossroads: &Crossroads,
    capacity: SignalCapacity,
    progress: Progress,
) -> Check {
    let mut points = Vec::new();
    for (saturation, third) in SATURATIONS.into_iter().zip([0.0, 1.0, 2.0]) {
        let mut run = crossroads.start([
            Arrivals::Random(capacity.flow_per_s(saturation)),
            Arrivals::Never,
        ]);
        run.run_minutes(
            MINUTES,
            &progress.subrange(third / 3.0, (third + 1.0) / 3.0),
        )
        .await;
        let times_s = travel_times_s(&run.streams[0]);
        let count = times_s.clone().count() as f64;
        let flow_per_s = count / (run.now_s() - capacity.free_time_s);
        points.push([
            flow_per_s / capacity.flow_per_s(1.0),
            times_s.sum::<f64>() / count - capacity.free_time_s,
        ]);
    }
    let [saturation, measured_s] = points[1];
    let prediction = Prediction {
        name: "Webster's delay",
        formula: FORMULA,
        expected: capacity.delay_s(saturation),
        unit: "s",
    };
    let note = format!(
        "random cars at {:.0}% of what a signal can take; an endless queue gives {:.1} cars in a \
         cycle of {:.0} s, and lone cars an effective green of {:.1} s",
        100.0 * saturation,
        capacity.cars_per_cycle,
        capacity.cycle_s,
        capacity.green_share * capacity.cycle_s
    );
    let theory = (2..=34)
        .map(|step| f64::from(step) / 40.0)
        .map(|x| [x, capacity.delay_s(x)])
        .collect();
    let plot = Plot {
        axis_labels: AxisLabels {
            x: "degree of saturation",
            y: "mean delay, s",
        },
        theory,
        points,
    };
    prediction
        .compare(measured_s, RELATIVE_TOLERANCE * prediction.expected, note)
        .with_plot(plot)
}
