//! Little's law: the mean number of vehicles inside a cordon in the city, against their rate of arrival
//! times their mean stay.

use super::statistics::STANDARD_ERRORS;
use super::{Check, Claim, Plot};
use crate::base::id::ThingId;
use crate::base::job::Progress;
use crate::base::polygon::Rect;
use crate::city::{City, LaneId, TICKS_PER_SECOND};
use crate::sim::crosswalks::Crosswalks;
use crate::sim::traffic::{Surroundings, Traffic};
use crate::sim::{clock::Clock, demand};
use glam::Vec2;
use std::collections::BTreeMap;

const HALF_CORDON_M: f32 = 130.0;
/// In signal cycles, so that the window begins and ends with the same queues.
const SETTLING_CYCLES: u64 = 1;
const WINDOW_CYCLES: u64 = 6;
/// How long those inside at the window's end are followed for.
const FOLLOWING_TICKS: u64 = 180 * TICKS_PER_SECOND as u64;
const FEWEST_ARRIVALS: usize = 60;

/// What was seen at a cordon, in ticks.
#[derive(Clone, Default)]
pub struct Tally {
    pub window: [u64; 2],
    /// The sum of a head count at each tick of the window.
    pub counted: u64,
    /// When each visit began and ended.
    pub visits: Vec<[u64; 2]>,
}

/// Runs the city's traffic, without its people, around a cordon on the first centre.
pub async fn watch(city: &City, progress: Progress) -> Tally {
    let (network, recipe, hour) = (&city.network, &city.recipe, Clock::new(city.recipe.start).hour());
    let cordon = Rect::around(city.centres[0].position, Vec2::splat(HALF_CORDON_M));
    let is_near = |&lane: &LaneId| {
        cordon.depth(network.lanes[lane].path.at(0.0).truncate()) > -network.lanes[lane].length_m - 60.0
    };
    let lanes: Vec<LaneId> = (0..network.lanes.len()).map(LaneId::new).filter(is_near).collect();
    let around = |beat: u64| Surroundings {
        hour,
        wanted: demand::vehicles(recipe, hour),
        ..Surroundings::closed(network, beat)
    };
    let (mut traffic, mut crosswalks) =
        (Traffic::new(network, &recipe.parameters, recipe.root_seed()), Crosswalks::new(network));
    traffic.populate(&around(0));

    let cycle = (recipe.parameters.cycle_s * TICKS_PER_SECOND as f32).ceil() as u64;
    let mut tally =
        Tally { window: [SETTLING_CYCLES * cycle, (SETTLING_CYCLES + WINDOW_CYCLES) * cycle], ..Tally::default() };
    let (mut inside, last): (BTreeMap<ThingId, [u64; 2]>, u64) = (BTreeMap::new(), tally.window[1] + FOLLOWING_TICKS);
    for beat in 1..=last {
        traffic.step(&around(beat), &mut crosswalks);
        for vehicle in
            traffic.on_lanes(&lanes).filter(|vehicle| cordon.depth(vehicle.pose(network, 0.0).0.truncate()) > 0.0)
        {
            tally.counted += u64::from((tally.window[0]..tally.window[1]).contains(&beat));
            inside.entry(vehicle.id).or_insert([beat; 2])[1] = beat + 1;
        }
        tally.visits.extend(inside.extract_if(.., |_, visit| visit[1] == beat || beat == last).map(|(_, visit)| visit));
        if beat >= tally.window[1] && inside.values().all(|visit| visit[0] >= tally.window[1]) {
            break;
        }
        progress.reach(beat as f32 / last as f32).await;
    }
    tally
}

pub fn judge(tally: &Tally) -> Check {
    let (window, ticks_per_s) = (tally.window[0]..tally.window[1], f64::from(TICKS_PER_SECOND));
    let window_s = (window.end - window.start) as f64 / ticks_per_s;
    let stays_s: Vec<f64> = tally
        .visits
        .iter()
        .filter(|visit| window.contains(&visit[0]))
        .map(|visit| (visit[1] - visit[0]) as f64 / ticks_per_s)
        .collect();
    let (rate, stay_s) = (stays_s.len() as f64 / window_s, stays_s.iter().sum::<f64>() / stays_s.len().max(1) as f64);
    let claim = Claim { name: "Little's law", expected: rate * stay_s, unit: "vehicles inside" };
    if stays_s.len() < FEWEST_ARRIVALS {
        return claim.skip(format!("only {} vehicles came into the cordon", stays_s.len()));
    }
    // The two sides differ only by the stays that hang over either end of the window.
    let overhangs = tally.visits.iter().flat_map(|&[from, to]| {
        tally.window.map(|edge| if (from..to).contains(&edge) { (to - edge) as f64 / ticks_per_s } else { 0.0 })
    });
    let error = overhangs.map(|seconds| seconds * seconds).sum::<f64>().sqrt() / window_s;
    let note = format!(
        "{rate:.2} arrivals a second stay {stay_s:.1} s in a square of {} m at the centre, over {window_s:.0} s",
        2.0 * HALF_CORDON_M
    );
    let inside = |tick: u64| tally.visits.iter().filter(|visit| (visit[0]..visit[1]).contains(&tick)).count() as f64;
    let points =
        window.clone().step_by(40).map(|tick| [(tick - window.start) as f64 / ticks_per_s, inside(tick)]).collect();
    claim.judge(tally.counted as f64 / ticks_per_s / window_s, STANDARD_ERRORS * error, note).plotted(Plot {
        axes: ["time, s", "vehicles inside"],
        theory: vec![[0.0, claim.expected], [window_s, claim.expected]],
        points,
    })
}
