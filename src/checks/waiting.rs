//! The mean wait of those who come to a bus stop at random, against the waiting-time paradox: they
//! are likelier to come in a long gap than in a short one.

use super::statistics::TOLERATED_STANDARD_ERRORS;
use super::{AxisLabels, Check, Plot, Prediction};
use crate::base::id::ThingId;
use crate::base::job::Progress;
use crate::city::{City, TICKS_PER_SECOND};
use crate::generate::generate;
use crate::recipe::Recipe;
use crate::sim::residents::{Capacity, Register};
use crate::sim::street_control::closures::ShutLanes;
use crate::sim::street_control::crosswalks::Crosswalks;
use crate::sim::traffic::{Traffic, TrafficContext};
use crate::sim::transit::{LinePlan, Ride, Transit, TransitContext};
use std::collections::{BTreeMap, VecDeque};

const FORMULA: &str = "Those who come at random wait E[H]/2 · (1 + CV²) on average, where H is the \
    headway and CV its coefficient of variation.";
const TOWN_SCALE: &str = "0.05";
/// Two lines share the stop, so that the gaps between buses are uneven.
const HEADWAYS_S: [u16; 2] = [300, 420];
const START_HOUR: u32 = 9;
const MINUTES: u32 = 150;
const MEAN_ARRIVAL_INTERVAL_S: f32 = 10.0;
const CARS: usize = 30;

/// How people come to the stop. Only a test has them read the board.
#[derive(Clone, Copy)]
pub enum PassengerHabit {
    AtRandom,
    #[cfg(test)]
    WhenBusIsDue,
}

/// What is seen at one stop, in ticks.
#[derive(Default)]
struct StopRecord {
    /// When each bus left.
    departures: Vec<u32>,
    /// For each passenger, when they came and when their bus left.
    waits: Vec<[u32; 2]>,
}

/// A small town with only two bus lines, which have the same stops.
fn twin_lines(town: &City) -> Option<Transit> {
    let capacities = Vec::from_iter(town.buildings.slots().map(Capacity::of_building));
    let mut state = Transit::new(town, &Register::new(town, &capacities), 0).state;
    let line = state.plans.first()?.line.clone();
    state.plans = HEADWAYS_S
        .map(|headway_s| LinePlan {
            line: line.clone(),
            headway_s,
            is_withdrawn: false,
        })
        .into();
    Some(Transit::resume(town, &ShutLanes::new(), state))
}

/// Runs the town's traffic, while people come to the second stop of its lines and ride to the third.
async fn watch_stop(
    town: &City,
    arrivals: PassengerHabit,
    progress: Progress,
) -> Option<StopRecord> {
    let mut transit = twin_lines(town)?;
    let stops = Vec::from_iter(
        transit
            .network
            .routes
            .last()?
            .served_calls()
            .map(|(_, call)| call.stop),
    );
    let ride = Ride {
        from: *stops.get(1)?,
        to: *stops.get(2)?,
    };
    let seed = town.recipe.root_seed();
    let mut traffic = Traffic::new(&town.network, &town.recipe.parameters, seed);
    let mut crosswalks = Crosswalks::new(&town.network);
    let mut rng = seed.stream("arrivals at a stop").rng(0);
    let mut record = StopRecord::default();
    let mut queue: VecDeque<u32> = VecDeque::new();
    // For each bus that stands at the stop, when each of those who have boarded it came.
    let mut at_stop: BTreeMap<ThingId, Vec<u32>> = BTreeMap::new();
    let tick_count = MINUTES * 60 * TICKS_PER_SECOND;
    for tick in 1..tick_count {
        let roads = &TrafficContext {
            target_count: CARS,
            max_count: 2 * CARS,
            ..TrafficContext::without_demand(&town.network, tick.into())
        };
        let tick_of_day = START_HOUR * 3600 * TICKS_PER_SECOND + tick;
        traffic.step(roads, &mut crosswalks);
        transit.step(&mut TransitContext {
            city: town,
            roads,
            traffic: &mut traffic,
            crosswalks: &mut crosswalks,
            tick_of_day,
        });
        let would_come = match arrivals {
            PassengerHabit::AtRandom => true,
            #[cfg(test)]
            PassengerHabit::WhenBusIsDue => {
                transit.departures(ride.from, tick_of_day / TICKS_PER_SECOND, 1)[0].in_s < 60
            }
        };
        if rng.chance(1.0 / (MEAN_ARRIVAL_INTERVAL_S * TICKS_PER_SECOND as f32))
            && would_come
            && !record.departures.is_empty()
        {
            queue.push_back(tick);
        }
        let open_runs = transit.open_runs();
        for (_, came) in at_stop.extract_if(.., |&bus, _| !open_runs.contains(&(ride.from, bus))) {
            record.departures.push(tick);
            record
                .waits
                .extend(came.into_iter().map(|came| [came, tick]));
        }
        for &(_, bus) in open_runs.iter().filter(|(stop, _)| *stop == ride.from) {
            at_stop.entry(bus).or_default();
        }
        if !queue.is_empty()
            && let Some(bus) = transit.admit(&open_runs, ride, 0)
            && transit.board(bus, tick, ride, None)
        {
            at_stop.entry(bus).or_default().extend(queue.pop_front());
        }
        if tick % 600 == 0 {
            progress.yield_at(tick as f32 / tick_count as f32).await;
        }
    }
    Some(record)
}

fn seconds_between([earlier, later]: [u32; 2]) -> f64 {
    f64::from(later - earlier) / f64::from(TICKS_PER_SECOND)
}

fn mean_and_variance(values: &[f64]) -> [f64; 2] {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    [
        mean,
        values
            .iter()
            .map(|value| (value - mean) * (value - mean))
            .sum::<f64>()
            / count,
    ]
}

/// Checks the wait in a small town of the recipe's seed.
pub async fn check_mean_wait(
    recipe: &Recipe,
    arrivals: PassengerHabit,
    progress: Progress,
) -> Check {
    const MIN_HEADWAYS: usize = 10;
    let mut prediction = Prediction {
        name: "mean wait",
        formula: FORMULA,
        expected: 0.0,
        unit: "s",
    };
    let mut small = Recipe::default();
    for (key, value) in [("seed", recipe.seed()), ("scale", TOWN_SCALE)] {
        small
            .set(key, value)
            .expect("a recipe's seed is valid in any other");
    }
    small.choices.side = recipe.choices.side;
    let town = generate(&small, progress.subrange(0.0, 0.1)).await;
    let record = watch_stop(&town, arrivals, progress.subrange(0.1, 1.0)).await;
    let Some(record) = record.filter(|record| record.departures.len() > MIN_HEADWAYS) else {
        return prediction.skip("this seed's small town has no bus line to wait for");
    };
    let headways_s = Vec::from_iter(
        record
            .departures
            .windows(2)
            .map(|pair| seconds_between([pair[0], pair[1]])),
    );
    let [mean_headway_s, headway_variance] = mean_and_variance(&headways_s);
    let cv_squared = headway_variance / (mean_headway_s * mean_headway_s);
    prediction.expected = mean_headway_s / 2.0 * (1.0 + cv_squared);

    let waits_s = Vec::from_iter(record.waits.iter().copied().map(seconds_between));
    let [mean_wait_s, wait_variance] = mean_and_variance(&waits_s);
    let tolerance_s = TOLERATED_STANDARD_ERRORS * (wait_variance / waits_s.len() as f64).sqrt();
    let note = format!(
        "{} people at a stop of two lines in a small town, until their bus left; {} headways have a \
         mean of {mean_headway_s:.0} s and a CV of {:.2}",
        waits_s.len(),
        headways_s.len(),
        cv_squared.sqrt()
    );
    prediction
        .compare(mean_wait_s, tolerance_s, note)
        .with_plot(plot_waits(&record))
}

/// The mean wait of each bus's passengers, against the gap before it.
fn plot_waits(record: &StopRecord) -> Plot {
    let point_of = |pair: &[u32]| {
        let of_bus = record.waits.iter().filter(|[_, left]| *left == pair[1]);
        let [mean_s, _] = mean_and_variance(&Vec::from_iter(of_bus.copied().map(seconds_between)));
        mean_s
            .is_finite()
            .then(|| [seconds_between([pair[0], pair[1]]), mean_s])
    };
    let points = Vec::from_iter(record.departures.windows(2).filter_map(point_of));
    let longest_s = points
        .iter()
        .map(|&[headway_s, _]| headway_s)
        .fold(0.0, f64::max);
    Plot {
        axis_labels: AxisLabels {
            x: "headway, s",
            y: "mean wait for that bus, s",
        },
        theory: vec![[0.0, 0.0], [longest_s, longest_s / 2.0]],
        points,
    }
}
