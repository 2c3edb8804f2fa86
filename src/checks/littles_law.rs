//! Little's law: the mean number of vehicles inside a cordon in the city, against their rate of
//! arrival times their mean stay.

use super::statistics::TOLERATED_STANDARD_ERRORS;
use super::{AxisLabels, Check, Plot, Prediction};
use crate::base::id::ThingId;
use crate::base::job::Progress;
use crate::base::polygon::Rect;
use crate::city::{City, LaneId, Network, TICKS_PER_SECOND};
use crate::sim::demand;
use crate::sim::environment::clock::Clock;
use crate::sim::street_control::crosswalks::Crosswalks;
use crate::sim::traffic::{Traffic, TrafficContext};
use glam::Vec2;
use std::collections::BTreeMap;
use std::ops::Range;

const FORMULA: &str = "The mean number inside a cordon is the rate of arrival times the mean stay.";
/// The cordon is a square.
const CORDON_HALF_SIDE_M: f32 = 130.0;
/// A lane is watched if it starts no further from the cordon than its own length and this.
const LANE_MARGIN_M: f32 = 60.0;
/// The window is measured in signal cycles, so that it begins and ends with the same queues.
const MIN_SETTLING_CYCLES: u64 = 1;
const MAX_SETTLING_CYCLES: u64 = 14;
const WINDOW_CYCLES: u64 = 6;
/// How long the vehicles that are inside at the window's end are followed for.
const FOLLOW_UP_TICKS: u64 = 180 * TICKS_PER_SECOND as u64;
const MIN_ARRIVALS: usize = 60;
const TICKS_PER_PLOTTED_POINT: usize = 40;

/// What was seen at a cordon.
#[derive(Clone)]
pub struct CordonCounts {
    /// The ticks over which the law is tested.
    pub window: Range<u64>,
    /// The number of vehicles inside, by tick.
    pub inside_by_tick: Vec<u32>,
    /// The ticks for which a vehicle was inside, for each stay that has ended.
    pub stays: Vec<Range<u64>>,
}

impl CordonCounts {
    /// Whether the window ends as full as it began, within counting noise. The law holds only for
    /// such a steady state.
    fn is_steady(&self) -> bool {
        let at_start = self.inside_by_tick[self.window.start as usize];
        let at_end = self.inside_by_tick[self.window.end as usize];
        // The variance of the difference of two Poisson counts is their sum.
        at_start.abs_diff(at_end).pow(2) <= at_start + at_end
    }

    /// Puts the window off by one signal cycle if it is not steady, unless it has been put off too
    /// often. Call it at the window's last tick.
    fn postpone_window_if_unsteady(&mut self, cycle_ticks: u64) {
        let may_postpone = self.window.start < MAX_SETTLING_CYCLES * cycle_ticks;
        if may_postpone && !self.is_steady() {
            self.window.start += cycle_ticks;
            self.window.end += cycle_ticks;
        }
    }

    fn window_s(&self) -> f64 {
        ticks_to_seconds(self.window.end - self.window.start)
    }

    /// Returns the length of each stay that began within the window.
    fn stays_begun_in_window_s(&self) -> Vec<f64> {
        self.stays
            .iter()
            .filter(|stay| self.window.contains(&stay.start))
            .map(|stay| ticks_to_seconds(stay.end - stay.start))
            .collect()
    }

    fn inside_at(&self, tick: u64) -> f64 {
        f64::from(self.inside_by_tick[tick as usize])
    }

    /// Returns the mean number of vehicles inside, over the window.
    fn mean_inside(&self) -> f64 {
        let vehicle_ticks: f64 = self.window.clone().map(|tick| self.inside_at(tick)).sum();
        vehicle_ticks / f64::from(TICKS_PER_SECOND) / self.window_s()
    }

    /// Returns the standard error between the law's two sides, in vehicles. They differ only by the
    /// parts of stays that run on past either end of the window.
    fn standard_error(&self) -> f64 {
        let mut sum_of_squares: f64 = 0.0;
        for stay in &self.stays {
            for edge in [self.window.start, self.window.end] {
                if stay.contains(&edge) {
                    let overhang_s = ticks_to_seconds(stay.end - edge);
                    sum_of_squares += overhang_s * overhang_s;
                }
            }
        }
        sum_of_squares.sqrt() / self.window_s()
    }
}

fn ticks_to_seconds(ticks: u64) -> f64 {
    ticks as f64 / f64::from(TICKS_PER_SECOND)
}

/// Records the vehicles that are inside a cordon, tick by tick.
struct CordonCounter {
    cordon: Rect,
    /// In order, the lanes whose vehicles may be inside the cordon.
    nearby_lanes: Vec<LaneId>,
    /// The stay so far of each vehicle that is inside.
    open_stays: BTreeMap<ThingId, Range<u64>>,
    counts: CordonCounts,
}

impl CordonCounter {
    /// Draws the cordon round the city's first centre. Nothing is counted at tick 0.
    fn new(city: &City, window: Range<u64>) -> Self {
        let lanes = &city.network.lanes;
        let cordon = Rect::from_centre(city.midtown().position, Vec2::splat(CORDON_HALF_SIDE_M));
        let may_reach_cordon = |&id: &LaneId| {
            let start = lanes[id].path.point_at(0.0).truncate();
            let outside_m = -cordon.distance_inside(start);
            outside_m < lanes[id].length_m + LANE_MARGIN_M
        };

        Self {
            cordon,
            nearby_lanes: lanes.ids().filter(may_reach_cordon).collect(),
            open_stays: BTreeMap::new(),
            counts: CordonCounts {
                window,
                inside_by_tick: vec![0],
                stays: Vec::new(),
            },
        }
    }

    /// Counts the vehicles that are inside at a tick, and opens or lengthens their stays.
    fn count_inside(&mut self, traffic: &Traffic, network: &Network, tick: u64) {
        let mut inside = 0;
        for vehicle in traffic.vehicles_on_lanes(&self.nearby_lanes) {
            let centre = vehicle.pose(network, 0.0).position;
            if self.cordon.distance_inside(centre.truncate()) > 0.0 {
                inside += 1;
                let stay = self.open_stays.entry(vehicle.id).or_insert(tick..tick);
                stay.end = tick + 1;
            }
        }
        self.counts.inside_by_tick.push(inside);
    }

    /// Closes the stays of the vehicles that were not inside at this tick, or all the stays if the
    /// follow-up ends at it.
    fn close_stays(&mut self, tick: u64) {
        let ends_follow_up = tick == self.counts.window.end + FOLLOW_UP_TICKS;
        let closed = self
            .open_stays
            .extract_if(.., |_, stay| stay.end == tick || ends_follow_up);
        self.counts.stays.extend(closed.map(|(_, stay)| stay));
    }

    /// Whether the window has ended, and so has every stay that began before its end.
    fn is_finished(&self, tick: u64) -> bool {
        let window_end = self.counts.window.end;
        let mut open_stays = self.open_stays.values();
        tick >= window_end && open_stays.all(|stay| stay.start >= window_end)
    }
}

/// Runs the city's traffic, without its people, and counts it at a cordon round the first centre.
/// The window is put off for as long as the cordon is filling or draining.
pub async fn count_at_cordon(city: &City, progress: Progress) -> CordonCounts {
    let network = &city.network;
    let recipe = &city.recipe;
    let clock = Clock::new(recipe.start);
    let hour = clock.hour();
    let mut traffic = Traffic::new(network, &recipe.parameters, recipe.root_seed());
    let target_count = demand::target_vehicles(recipe, None, traffic.capacity(), &clock);
    let context_at = |raw_tick: u64| TrafficContext {
        hour,
        target_count,
        ..TrafficContext::without_demand(network, raw_tick)
    };
    let mut crosswalks = Crosswalks::new(network);
    traffic.populate(&context_at(0));

    let cycle_ticks = (recipe.parameters.cycle_s * TICKS_PER_SECOND as f32).ceil() as u64;
    let earliest_start = MIN_SETTLING_CYCLES * cycle_ticks;
    let earliest_end = earliest_start + WINDOW_CYCLES * cycle_ticks;
    let mut counter = CordonCounter::new(city, earliest_start..earliest_end);
    for tick in 1.. {
        traffic.step(&context_at(tick), &mut crosswalks);
        counter.count_inside(&traffic, network, tick);
        if tick == counter.counts.window.end {
            counter.counts.postpone_window_if_unsteady(cycle_ticks);
        }
        counter.close_stays(tick);
        if counter.is_finished(tick) {
            break;
        }
        // The last tick is not known beforehand, so the progress only tends towards 1.
        let share_done = tick as f32 / (tick + earliest_end / 2) as f32;
        progress.yield_at(share_done).await;
    }
    counter.counts
}

/// Compares the mean number inside the cordon with the rate of arrival times the mean stay.
pub fn check_littles_law(counts: &CordonCounts) -> Check {
    let window_s = counts.window_s();
    let stays_s = counts.stays_begun_in_window_s();
    let arrivals = stays_s.len();
    let arrivals_per_s = arrivals as f64 / window_s;
    let mean_stay_s = stays_s.iter().sum::<f64>() / arrivals.max(1) as f64;
    let prediction = Prediction {
        name: "Little's law",
        formula: FORMULA,
        expected: arrivals_per_s * mean_stay_s,
        unit: "vehicles inside",
    };
    if arrivals < MIN_ARRIVALS {
        return prediction.skip(format!("only {arrivals} vehicles came into the cordon"));
    }
    if !counts.is_steady() {
        return prediction.skip("the traffic in the cordon never held steady");
    }

    let tolerance = TOLERATED_STANDARD_ERRORS * counts.standard_error();
    let side_m = 2.0 * CORDON_HALF_SIDE_M;
    let note = format!(
        "{arrivals_per_s:.2} arrivals a second stay {mean_stay_s:.1} s in a square of {side_m} m \
         at the centre, over {window_s:.0} s"
    );
    prediction
        .compare(counts.mean_inside(), tolerance, note)
        .with_plot(plot_number_inside(counts, prediction.expected))
}

/// Plots the number of vehicles inside over the window, with a level line at the expected mean.
fn plot_number_inside(counts: &CordonCounts, expected: f64) -> Plot {
    let ticks = counts.window.clone().step_by(TICKS_PER_PLOTTED_POINT);
    let points = ticks.map(|tick| {
        let time_s = ticks_to_seconds(tick - counts.window.start);
        [time_s, counts.inside_at(tick)]
    });
    Plot {
        axis_labels: AxisLabels {
            x: "time, s",
            y: "vehicles inside",
        },
        theory: vec![[0.0, expected], [counts.window_s(), expected]],
        points: points.collect(),
    }
}
