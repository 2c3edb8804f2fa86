//! The capacity of a street that gives way to random traffic, against the theory of gap acceptance.

use super::crossroads::{Arrivals, Crossroads};
use super::statistics::bisect;
use super::{AxisLabels, Check, Plot, Prediction, SECONDS_PER_HOUR};
use crate::base::job::Progress;
use crate::city::Control;
use crate::recipe::Recipe;

const FORMULA: &str = "Against a random main flow q, a street that gives way lets q·exp(−q·tc) / \
    (1 − exp(−q·tf)) \
 vehicles through, where tc is the critical gap and tf the follow-up time.";
/// The main flows that are measured. The check goes by the middle one.
const MAIN_FLOWS_PER_HOUR: [f64; 3] = [150.0, 300.0, 450.0];
const WARM_UP_S: f64 = 240.0;
const MINUTES: u32 = 60;
/// The closed form lets cars follow at any headway, and an hour's count varies by a few per cent.
const RELATIVE_TOLERANCE: f64 = 0.1;

/// How drivers who give way take gaps. Each time comes from a trial with nothing random in it.
#[derive(Clone, Copy)]
pub struct GapAcceptance {
    /// The shortest gap in the main stream that lets one car through.
    pub critical_gap_s: f64,
    /// How much longer a gap must be for each further car.
    pub follow_up_s: f64,
}

impl GapAcceptance {
    pub fn measure(crossroads: &Crossroads) -> Self {
        const TRIAL_S: f64 = 240.0;
        const SEARCHED_GAPS_S: std::ops::Range<f64> = 2.0..34.0;
        const ITERATIONS: u32 = 8;
        let shortest_gap_for_s = |car_count: f64| {
            let is_too_short = |gap_s: f64| {
                let mut run = crossroads.start([Arrivals::Regular(gap_s), Arrivals::Endless]);
                run.run_seconds(WARM_UP_S + TRIAL_S);
                let cars_per_gap = run.streams[1].count_since(WARM_UP_S) as f64 * gap_s / TRIAL_S;
                // Where the gaps are a little too short, the last car is let in only now and then.
                cars_per_gap < car_count - 0.33
            };
            bisect(SEARCHED_GAPS_S, ITERATIONS, is_too_short)
        };
        let critical_gap_s = shortest_gap_for_s(1.0);
        Self {
            critical_gap_s,
            follow_up_s: (shortest_gap_for_s(5.0) - critical_gap_s) / 4.0,
        }
    }

    /// Harders' capacity against a main flow.
    fn capacity_per_hour(self, main_per_hour: f64) -> f64 {
        let q = main_per_hour / SECONDS_PER_HOUR;
        main_per_hour * libm::exp(-q * self.critical_gap_s)
            / (1.0 - libm::exp(-q * self.follow_up_s))
    }
}

pub async fn check_give_way_capacity(recipe: &Recipe, progress: Progress) -> Check {
    let crossroads = Crossroads::new(recipe, Control::GiveWay);
    check_against(&crossroads, GapAcceptance::measure(&crossroads), progress).await
}

/// Compares what gets through with what `gaps` predict. They are another junction's only in a test.
pub async fn check_against(
    crossroads: &Crossroads,
    gaps: GapAcceptance,
    progress: Progress,
) -> Check {
    let mut points = Vec::new();
    for (main_per_hour, third) in MAIN_FLOWS_PER_HOUR.into_iter().zip([0.0, 1.0, 2.0]) {
        let mut run = crossroads.start([
            Arrivals::Random(main_per_hour / SECONDS_PER_HOUR),
            Arrivals::Endless,
        ]);
        run.run_seconds(WARM_UP_S);
        run.run_minutes(
            MINUTES,
            &progress.subrange(third / 3.0, (third + 1.0) / 3.0),
        )
        .await;
        points.push(
            run.streams
                .each_ref()
                .map(|stream| stream.count_since(WARM_UP_S) as f64 * 60.0 / f64::from(MINUTES)),
        );
    }
    let [main_per_hour, measured] = points[1];
    let prediction = Prediction {
        name: "give-way capacity",
        formula: FORMULA,
        expected: gaps.capacity_per_hour(main_per_hour),
        unit: "vehicles an hour",
    };
    let note = format!(
        "an endless queue across {main_per_hour:.0} random cars an hour; separate trials give a \
         critical gap of {:.1} s and a follow-up time of {:.1} s",
        gaps.critical_gap_s, gaps.follow_up_s
    );
    let theory = (1..=30)
        .map(|step| 20.0 * f64::from(step))
        .map(|flow| [flow, gaps.capacity_per_hour(flow)])
        .collect();
    let plot = Plot {
        axis_labels: AxisLabels {
            x: "main flow, vehicles an hour",
            y: "capacity, vehicles an hour",
        },
        theory,
        points,
    };
    prediction
        .compare(measured, RELATIVE_TOLERANCE * prediction.expected, note)
        .with_plot(plot)
}
