//! Chooses a city's bus lines. Each follows one main street from shelter to shelter, and comes back
//! by the nearest shelters that face the other way. The line that would serve the most people who
//! have none yet is taken, again and again, until the buses run out.

use crate::city::{BusLine, City, DRAWN_LINE_NUMBERS, LaneId, StopSite};
use crate::sim::demand;
use crate::sim::residents::Register;
use glam::{IVec2, Vec2};
use serde::Serialize;
use std::collections::BTreeMap;

/// The share of the busiest hour's vehicles that may be buses. A small town has a few even so.
const FLEET_SHARE: f32 = 0.035;
const SMALL_TOWN_FLEET: f32 = 6.0;
const MAX_SMALL_TOWN_SHARE: f32 = 0.12;
const MAX_STOPS: usize = 16;
const MIN_STOPS: usize = 3;
/// A line ends where its street has no shelter for this far, which is more than any bridge.
const MAX_STOP_GAP_M: f32 = 1900.0;
/// The way back lies within this distance of the way out.
const RETURN_REACH_M: f32 = 300.0;
/// People walk about this far to a stop.
const CATCHMENT_M: f32 = 300.0;
const CELL_M: f32 = 150.0;
/// A job counts as so many dwellings, since most are held by people from out of town.
const DWELLINGS_PER_JOB: f32 = 0.05;
/// What is left of a stop's demand once another line passes near it, in the same direction or across.
const LEFT_BY_PARALLEL_LINE: f32 = 0.08;
const LEFT_BY_CROSSING_LINE: f32 = 0.75;
/// A line must be worth this share of the first.
const MIN_WORTH: f32 = 0.04;
/// For counting the buses that a line needs.
const MEAN_SPEED_MPS: f32 = 4.0;
const HEADWAYS_S: [u16; 6] = [180, 240, 300, 360, 480, 600];
const DRAWN_HEADWAY_S: u16 = 300;

#[derive(Clone, Debug, Serialize)]
pub struct LinePlan {
    pub line: BusLine,
    /// By day.
    pub headway_s: u16,
    /// Whether it was drawn and has since been taken away.
    pub is_withdrawn: bool,
}

struct Shelter {
    site: StopSite,
    /// The index of the next one along its street.
    next: Option<usize>,
    /// In dwellings: all that is near it, and what no line serves yet.
    demand: f32,
    unserved: f32,
}

/// The lane that goes on most nearly straight from the end of another, if any does.
fn straight_on(city: &City, lane: LaneId) -> Option<LaneId> {
    const MIN_COSINE: f32 = 0.75;
    let network = &city.network;
    let heading = network.lanes[lane].direction_at(network.lanes[lane].length_m);
    let turns = network.lanes[lane]
        .turn_ids()
        .map(|turn| &network.turns[turn]);
    turns
        .filter(|turn| turn.admits_long_vehicles && network.kerb_lane(turn.to) == turn.to)
        .map(|turn| {
            (
                network.lanes[turn.to].direction_at(0.0).dot(heading),
                turn.to,
            )
        })
        .filter(|&(cosine, _)| cosine > MIN_COSINE)
        .max_by(|one, other| one.0.total_cmp(&other.0))
        .map(|(_, onward)| onward)
}

/// The dwellings, and the jobs that count as such, in each square of the map.
fn demand_by_cell(register: &Register) -> BTreeMap<[i32; 2], f32> {
    let mut cells = BTreeMap::new();
    for premises in &register.premises {
        let capacity = premises.capacity;
        *cells.entry(cell_of(premises.position).into()).or_default() +=
            capacity.dwellings as f32 + DWELLINGS_PER_JOB * capacity.jobs as f32;
    }
    cells
}

fn cell_of(point: Vec2) -> IVec2 {
    (point / CELL_M).round().as_ivec2()
}

fn find_shelters(city: &City, register: &Register) -> Vec<Shelter> {
    let lanes = &city.network.lanes;
    let sheltered: Vec<LaneId> = lanes
        .ids()
        .filter(|&id| lanes[id].bus_stop_m.is_some() && city.takes_bus_stop(id))
        .collect();
    let cells = demand_by_cell(register);
    let shelter_at = |&id: &LaneId| {
        let site = lanes[id].stop_site();
        let reach = (CATCHMENT_M / CELL_M) as i32;
        let offsets =
            (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| IVec2::new(x, y)));
        let demand = offsets
            .filter(|offset| offset.length_squared() <= reach * reach)
            .filter_map(|offset| cells.get(&(cell_of(site.position) + offset).to_array()))
            .sum();
        let mut gap_m = 0.0;
        let mut onward = std::iter::successors(straight_on(city, id), |&lane| {
            gap_m += lanes[lane].length_m;
            straight_on(city, lane).filter(|_| gap_m < MAX_STOP_GAP_M)
        });
        let next = onward.find_map(|lane| sheltered.binary_search(&lane).ok());
        Shelter {
            site,
            next,
            demand,
            unserved: demand,
        }
    };
    sheltered.iter().map(shelter_at).collect()
}

/// The indices of the shelters along a street from one of them.
fn corridor_from(shelters: &[Shelter], first: usize) -> Vec<usize> {
    let mut corridor = vec![first];
    while let Some(next) = shelters[corridor[corridor.len() - 1]].next
        && corridor.len() < MAX_STOPS
        && !corridor.contains(&next)
    {
        corridor.push(next);
    }
    corridor
}

fn length_m(stops: &[StopSite]) -> f32 {
    stops
        .windows(2)
        .map(|pair| pair[0].position.distance(pair[1].position))
        .sum()
}

/// The way back beside some stops. It leaves out any that would take a bus backwards.
fn way_back(city: &City, way_out: &[StopSite]) -> Vec<StopSite> {
    let mut stops: Vec<StopSite> = Vec::new();
    for out in way_out.iter().rev() {
        let wanted = StopSite {
            heading: -out.heading,
            ..*out
        };
        let is_onward = |site: StopSite| {
            site.heading.dot(wanted.heading) > 0.7
                && stops
                    .last()
                    .is_none_or(|last| (site.position - last.position).dot(site.heading) > 100.0)
        };
        let lane = city.stop_lane_near(wanted, RETURN_REACH_M, |lane| {
            lane.bus_stop_m.is_some() && is_onward(lane.stop_site())
        });
        stops.extend(lane.map(|lane| city.network.lanes[lane].stop_site()));
    }
    stops
}

/// Lowers the demand of the shelters near a line.
fn mark_served(shelters: &mut [Shelter], stops: &[StopSite]) {
    for shelter in shelters {
        let near = stops
            .iter()
            .filter(|stop| stop.position.distance(shelter.site.position) < CATCHMENT_M);
        let left = near.map(|stop| {
            let is_parallel = stop.heading.dot(shelter.site.heading).abs() > 0.7;
            if is_parallel {
                LEFT_BY_PARALLEL_LINE
            } else {
                LEFT_BY_CROSSING_LINE
            }
        });
        shelter.unserved *= left.fold(1.0, f32::min);
    }
}

pub(super) fn plan_lines(city: &City, register: &Register) -> Vec<LinePlan> {
    // A town that a mayor builds has only the lines that they draw.
    let peak = demand::peak_vehicles(&city.recipe, None, 0);
    let mut fleet = (FLEET_SHARE * peak).max(SMALL_TOWN_FLEET.min(MAX_SMALL_TOWN_SHARE * peak));
    let mut shelters = find_shelters(city, register);
    let mut corridors: Vec<Vec<usize>> = (0..shelters.len())
        .map(|first| corridor_from(&shelters, first))
        .collect();
    corridors.retain(|corridor| corridor.len() >= MIN_STOPS);
    let mut numbers = (1..).filter(|number| !DRAWN_LINE_NUMBERS.contains(number));
    let mut plans = Vec::new();
    // The worth and the demand at each stop of the first line, which the others are measured by.
    let mut first_line: Option<[f32; 2]> = None;
    loop {
        // The root spreads the lines out, or they would all crowd into the centres.
        let worth_of = |corridor: &[usize]| {
            corridor
                .iter()
                .map(|&index| shelters[index].unserved.sqrt())
                .sum::<f32>()
        };
        let Some(best) =
            (0..corridors.len()).max_by_key(|&index| worth_of(&corridors[index]).to_bits())
        else {
            return plans;
        };
        let corridor = corridors.swap_remove(best);
        let worth = worth_of(&corridor);
        let demand = corridor
            .iter()
            .map(|&index| shelters[index].demand)
            .sum::<f32>()
            / corridor.len() as f32;
        let [first_worth, first_demand] = *first_line.get_or_insert([worth, demand]);
        if worth <= 0.0 || worth < MIN_WORTH * first_worth || fleet < 1.0 {
            return plans;
        }
        let way_out = Vec::from_iter(corridor.iter().map(|&index| shelters[index].site));
        let directions = [way_out.clone(), way_back(city, &way_out)];
        // The square-root rule: twice as many buses for four times the demand.
        let wanted_s = f32::from(HEADWAYS_S[0]) * (first_demand / demand).sqrt();
        let round_trip_s =
            directions.iter().map(|stops| length_m(stops)).sum::<f32>() / MEAN_SPEED_MPS;
        let suits = |&headway_s: &u16| {
            (f32::from(headway_s) >= wanted_s || Some(&headway_s) == HEADWAYS_S.last())
                && round_trip_s / f32::from(headway_s) <= fleet
        };
        if directions[1].len() >= MIN_STOPS
            && let Some(headway_s) = HEADWAYS_S.into_iter().find(suits)
            && let Some(number) = numbers.next()
        {
            fleet -= round_trip_s / f32::from(headway_s);
            mark_served(&mut shelters, &directions.concat());
            let is_left_over = |corridor: &Vec<usize>| {
                let sites = corridor.iter().map(|&index| shelters[index].site);
                2 * sites
                    .filter(|site| directions.iter().any(|stops| stops.contains(site)))
                    .count()
                    <= corridor.len()
            };
            corridors.retain(is_left_over);
            plans.push(LinePlan {
                line: BusLine { number, directions },
                headway_s,
                is_withdrawn: false,
            });
        }
    }
}

/// Brings the plans into line with what the city's users have drawn.
pub(super) fn follow_drawn_lines(plans: &mut Vec<LinePlan>, city: &City) {
    for plan in plans
        .iter_mut()
        .filter(|plan| DRAWN_LINE_NUMBERS.contains(&plan.line.number))
    {
        plan.is_withdrawn = !city.bus_lines.contains(&plan.line);
    }
    for line in &city.bus_lines {
        if plans.iter().all(|plan| plan.line != *line) {
            plans.push(LinePlan {
                line: line.clone(),
                headway_s: DRAWN_HEADWAY_S,
                is_withdrawn: false,
            });
        }
    }
}
