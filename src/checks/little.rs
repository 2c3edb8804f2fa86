//! Little's law: the mean number of vehicles inside a cordon in the city, against their rate of arrival
//! times their mean stay.

use super::statistics::STANDARD_ERRORS;
use super::{Check, Claim, Plot};
use crate::base::id::ThingId;
use crate::base::job::Progress;
use crate::base::polygon::Rect;
use crate::city::{City, LaneId, TICKS_PER_SECOND};
use crate::sim::demand;
use crate::sim::environment::clock::Clock;
use crate::sim::street_control::crosswalks::Crosswalks;
use crate::sim::traffic::{Traffic, TrafficContext};
use glam::Vec2;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

const HALF_CORDON_M: f32 = 130.0;
/// In signal cycles, so that the window begins and ends with the same queues.
const SETTLING_CYCLES: RangeInclusive<u64> = 1..=14;
const WINDOW_CYCLES: u64 = 6;
/// How long those inside at the window's end are followed for.
const FOLLOWING_TICKS: u64 = 180 * TICKS_PER_SECOND as u64;
const FEWEST_ARRIVALS: usize = 60;

/// What was seen at a cordon, in ticks.
#[derive(Clone)]
pub struct CordonCounts {
    pub window: [u64; 2],
    /// A head count at every tick.
    pub heads: Vec<u32>,
    /// When each visit began and ended.
    pub visits: Vec<[u64; 2]>,
}

impl CordonCounts {
    /// The law is one of steady states: the window must end as full as it began, within counting noise.
    fn is_steady(&self) -> bool {
        let [first, last] = self.window.map(|tick| self.heads[tick as usize]);
        first.abs_diff(last).pow(2) <= first + last
    }
}

/// Runs the city's traffic, without its people, around a cordon on the first centre. The window is
/// put off for as long as the cordon is filling or draining.
pub async fn watch(city: &City, progress: Progress) -> CordonCounts {
    let network = &city.network;
    let recipe = &city.recipe;
    let hour = Clock::new(city.recipe.start).hour();
    let cordon = Rect::around(city.centres[0].position, Vec2::splat(HALF_CORDON_M));
    let is_near = |&lane: &LaneId| {
        cordon.depth(network.lanes[lane].path.at(0.0).truncate())
            > -network.lanes[lane].length_m - 60.0
    };
    let lanes: Vec<LaneId> = (0..network.lanes.len())
        .map(LaneId::new)
        .filter(is_near)
        .collect();
    let around = |raw_tick: u64| TrafficContext {
        hour,
        wanted: demand::vehicles(recipe, hour),
        ..TrafficContext::closed(network, raw_tick)
    };
    let mut traffic = Traffic::new(network, &recipe.parameters, recipe.root_seed());
    let mut crosswalks = Crosswalks::new(network);
    traffic.populate(&around(0));

    let cycle = (recipe.parameters.cycle_s * TICKS_PER_SECOND as f32).ceil() as u64;
    let window = [0, WINDOW_CYCLES].map(|cycles| (SETTLING_CYCLES.start() + cycles) * cycle);
    let mut tally = CordonCounts {
        window,
        heads: vec![0],
        visits: Vec::new(),
    };
    let mut inside: BTreeMap<ThingId, [u64; 2]> = BTreeMap::new();
    for raw_tick in 1.. {
        traffic.step(&around(raw_tick), &mut crosswalks);
        let mut heads = 0;
        for vehicle in traffic
            .on_lanes(&lanes)
            .filter(|vehicle| cordon.depth(vehicle.pose(network, 0.0).0.truncate()) > 0.0)
        {
            heads += 1;
            inside.entry(vehicle.id).or_insert([raw_tick; 2])[1] = raw_tick + 1;
        }
        tally.heads.push(heads);
        if raw_tick == tally.window[1]
            && !tally.is_steady()
            && tally.window[0] < SETTLING_CYCLES.end() * cycle
        {
            tally.window = tally.window.map(|tick| tick + cycle);
        }
        let last = tally.window[1] + FOLLOWING_TICKS;
        tally.visits.extend(
            inside
                .extract_if(.., |_, visit| visit[1] == raw_tick || raw_tick == last)
                .map(|(_, visit)| visit),
        );
        if raw_tick >= tally.window[1] && inside.values().all(|visit| visit[0] >= tally.window[1]) {
            break;
        }
        progress
            .reach(raw_tick as f32 / (raw_tick + window[1] / 2) as f32)
            .await;
    }
    tally
}

pub fn judge(tally: &CordonCounts) -> Check {
    let window = tally.window[0]..tally.window[1];
    let ticks_per_s = f64::from(TICKS_PER_SECOND);
    let window_s = (window.end - window.start) as f64 / ticks_per_s;
    let stays_s: Vec<f64> = tally
        .visits
        .iter()
        .filter(|visit| window.contains(&visit[0]))
        .map(|visit| (visit[1] - visit[0]) as f64 / ticks_per_s)
        .collect();
    let rate = stays_s.len() as f64 / window_s;
    let stay_s = stays_s.iter().sum::<f64>() / stays_s.len().max(1) as f64;
    let claim = Claim {
        name: "Little's law",
        expected: rate * stay_s,
        unit: "vehicles inside",
    };
    if stays_s.len() < FEWEST_ARRIVALS {
        return claim.skip(format!(
            "only {} vehicles came into the cordon",
            stays_s.len()
        ));
    }
    if !tally.is_steady() {
        return claim.skip("the traffic in the cordon never held steady");
    }
    // The two sides differ only by the stays that hang over either end of the window.
    let overhangs = tally.visits.iter().flat_map(|&[from, to]| {
        tally.window.map(|edge| {
            if (from..to).contains(&edge) {
                (to - edge) as f64 / ticks_per_s
            } else {
                0.0
            }
        })
    });
    let error = overhangs
        .map(|seconds| seconds * seconds)
        .sum::<f64>()
        .sqrt()
        / window_s;
    let note = format!(
        "{rate:.2} arrivals a second stay {stay_s:.1} s in a square of {} m at the centre, over {window_s:.0} s",
        2.0 * HALF_CORDON_M
    );
    let inside = |tick: u64| f64::from(tally.heads[tick as usize]);
    let mean_inside = window.clone().map(inside).sum::<f64>() / ticks_per_s / window_s;
    let points = window
        .clone()
        .step_by(40)
        .map(|tick| [(tick - window.start) as f64 / ticks_per_s, inside(tick)])
        .collect();
    claim
        .judge(mean_inside, STANDARD_ERRORS * error, note)
        .plotted(Plot {
            axes: ["time, s", "vehicles inside"],
            theory: vec![[0.0, claim.expected], [window_s, claim.expected]],
            points,
        })
}
