//! What must hold between the parts of a save, beyond each index lying within its list.

use super::records::{Damage, require};
use crate::base::id::ThingId;
use crate::base::polygon::Polygon;
use crate::city::{
    Building, City, Junction, JunctionId, Land, Lane, Network, PropKind, RoadId, SignalPlan,
    Terrain, VIEWPOINTS,
};
use crate::player::Avatar;
use crate::sim::SETTLING_TICKS;
use crate::sim::crowd::facts::PersonFacts;
use crate::sim::crowd::{Person, Stage};
use crate::sim::facts::{Facts, SolverState};
use crate::sim::residents::{Activity, Capacity, Register, Whereabouts};
use crate::sim::traffic::facts::{TrafficFacts, VehicleFacts};
use crate::sim::traffic::state::{self as roads, Timings};
use crate::sim::traffic::{Course, Vehicle};
use crate::world::STEPS_PER_TICK;
use crate::world::commands::Log;
use chrono::{Datelike, NaiveDate};

/// Far more than the largest city has.
const MOST_DWELLINGS: u64 = 1 << 26;
const MOST_JOBS: u64 = 1 << 30;
const MOST_FLOORS: u32 = 2000;
const LONGEST_M: f32 = 60_000.0;
/// Several times what the helicopter reaches.
const FASTEST_MPS: f32 = 1000.0;
/// In ticks.
const LONGEST_CYCLE: u32 = 1 << 20;
const LATEST_RAW_TICK: u64 = 1 << 32;
const LATEST_STEP: u64 = LATEST_RAW_TICK * STEPS_PER_TICK as u64;

pub fn date(day: i32) -> Result<NaiveDate, Damage> {
    NaiveDate::from_num_days_from_ce_opt(day)
        .filter(|date| (1900..2900).contains(&date.year()))
        .ok_or(Damage("a date is out of range"))
}

fn has_area(outline: &Polygon) -> bool {
    outline.0.len() > 2
}

fn is_length(metres: f32) -> bool {
    metres > 0.0 && metres < LONGEST_M
}

fn is_whole(plan: &SignalPlan) -> bool {
    let starts = [0].into_iter().chain(plan.phase_ends.iter().copied());
    let has_room = |(start, &end): (u32, &u32)| {
        end < LONGEST_CYCLE && end > start.saturating_add(plan.all_red)
    };
    !plan.phase_ends.is_empty()
        && plan.amber < LONGEST_CYCLE
        && starts.zip(&plan.phase_ends).all(has_room)
}

fn stands((index, building): (usize, &Building)) -> bool {
    let floors = [0]
        .into_iter()
        .chain(building.tiers.iter().map(|tier| tier.top_floor));
    building.id == ThingId::building(index)
        && has_area(&building.lot)
        && is_length(building.height_m)
        && !building.tiers.is_empty()
        && floors.zip(&building.tiers).all(|(below, tier)| {
            (below.max(1)..MOST_FLOORS).contains(&tier.top_floor)
                && has_area(&tier.outline)
                && tier
                    .head
                    .as_ref()
                    .is_none_or(|head| head.0.len() == tier.outline.0.len())
        })
}

pub fn of_plan(city: &City) -> Result<(), Damage> {
    let has_viewpoint = |name: &&str| {
        city.places
            .iter()
            .any(|place| place.name.eq_ignore_ascii_case(name))
    };
    let is_empty =
        city.centres.is_empty() || city.districts.is_empty() || city.streets.roads.is_empty();
    require(!is_empty, "it has no city")?;
    require(
        VIEWPOINTS.iter().all(has_viewpoint),
        "a viewpoint is missing",
    )?;
    of_terrain(&city.terrain)?;
    require(
        city.blocks.iter().all(|block| has_area(&block.kerb))
            && city.buildings.iter().enumerate().all(stands),
        "a building or a block is incomplete",
    )?;
    of_streets(city)?;
    of_signals(city)
}

fn of_terrain(terrain: &Terrain) -> Result<(), Damage> {
    let is_land = |land: &Land| {
        land.edges.len() == land.coast.0.len()
            && [&land.coast, &land.shore_kerb, &land.shore_sidewalk]
                .into_iter()
                .all(has_area)
    };
    let lands = terrain.lands.len() == 3 && terrain.lands.iter().all(is_land);
    let piers = terrain
        .piers
        .iter()
        .all(|pier| pier.spine.len() > 1 && has_area(&pier.outline));
    let rivers = terrain.mainland.banks.len() > 1
        && is_length(terrain.mainland.span[1] - terrain.mainland.span[0]);
    let extents = [terrain.bounds, terrain.built_bounds]
        .iter()
        .all(|bounds| bounds.size().to_array().into_iter().all(is_length));
    require(
        lands && piers && rivers && extents,
        "its land is incomplete",
    )
}

fn of_streets(
    City {
        streets,
        network,
        walks,
        ..
    }: &City,
) -> Result<(), Damage> {
    let is_junction = |own: &Junction| {
        own.arms.len() == own.corners.len() && own.arms.iter().all(|arm| arm.end < 2)
    };
    let is_lane = |lane: &Lane| {
        is_length(lane.length_m) && is_length(lane.speed_limit_mps) && !lane.turns.is_empty()
    };
    let fit = streets.junctions.iter().all(is_junction)
        && streets
            .roads
            .iter()
            .all(|road| is_length(road.length_m) && road.direction.is_normalized())
        && network.lanes.iter().all(is_lane)
        && network
            .turns
            .iter()
            .all(|turn| is_length(turn.length_m) && is_length(turn.speed_limit_mps))
        && network.signals.len() == streets.junctions.len()
        && network.road_lanes.len() == streets.roads.len()
        && network.strips.len() >= network.crossings.len()
        && walks.walks.len().is_multiple_of(2)
        && walks.nodes.iter().all(|node| node.room_m >= 0.0);
    require(fit, "its streets do not fit together")
}

fn of_signals(City { network, props, .. }: &City) -> Result<(), Damage> {
    let has_phase = |junction: JunctionId, phase: u8| {
        network.signals[junction.index()]
            .as_ref()
            .is_none_or(|plan| usize::from(phase) < plan.phase_ends.len())
    };
    let heads = props.iter().all(|prop| match prop.kind {
        PropKind::Signal { junction, phase } => has_phase(junction, phase),
        _ => true,
    });
    let complete = network.signals.iter().flatten().all(is_whole)
        && network
            .lanes
            .iter()
            .all(|lane| has_phase(lane.junction, lane.phase))
        && network
            .crossings
            .iter()
            .all(|crossing| has_phase(crossing.junction, crossing.phase));
    require(complete && heads, "a signal's plan is incomplete")
}

pub fn of_services(
    city: &City,
    capacities: &[Capacity],
    feeders: &[Vec<Option<RoadId>>; 2],
) -> Result<(), Damage> {
    let total = |count: fn(&Capacity) -> u32| {
        capacities
            .iter()
            .map(|own| u64::from(count(own)))
            .sum::<u64>()
    };
    require(
        capacities.len() == city.buildings.len()
            && total(|own| own.dwellings) < MOST_DWELLINGS
            && total(|own| own.jobs) < MOST_JOBS,
        "its households do not fit its buildings",
    )?;
    require(
        feeders
            .iter()
            .all(|own| own.len() == city.streets.roads.len()),
        "its mains do not fit its streets",
    )
}

pub fn of_life(city: &City, register: &Register, facts: &Facts) -> Result<(), Damage> {
    date(facts.clock.day)?;
    let is_in_range =
        (SETTLING_TICKS..LATEST_RAW_TICK).contains(&facts.raw_tick) && facts.clock.hour() < 24.0;
    require(is_in_range, "its clock is out of range")?;
    of_vehicles(&city.network, &facts.traffic)?;
    require(
        facts
            .crowd
            .people
            .iter()
            .all(|person| is_on_their_way(city, person)),
        "someone is not on their way",
    )?;
    of_residents(register, &facts.whereabouts)?;
    let retimed = facts.changes.signals.retimed.iter().all(|(junction, own)| {
        let phases = city.network.signals[junction.index()]
            .as_ref()
            .map(|plan| plan.phase_ends.len());
        [&own.before, &own.after]
            .into_iter()
            .all(|plan| is_whole(plan) && Some(plan.phase_ends.len()) == phases)
    });
    require(retimed, "a signal's plan is incomplete")
}

fn of_vehicles(network: &Network, traffic: &TrafficFacts) -> Result<(), Damage> {
    let is_on_its_way = |vehicle: &VehicleFacts| {
        network.turns[vehicle.turn].from == vehicle.lane
            && is_length(vehicle.body.length_m)
            && (0.0..FASTEST_MPS).contains(&vehicle.speed)
    };
    let mut at_each_berth = vec![0_usize; network.berths.len()];
    for vehicle in &traffic.vehicles {
        if let Course::Arriving(berth) | Course::Leaving(berth) = vehicle.course {
            at_each_berth[berth.index()] += 1;
        }
    }
    // A berth counts its vehicles in a byte.
    let berths_hold = traffic.parked.len() == network.berths.len()
        && at_each_berth.iter().all(|&count| count < 255);
    require(
        berths_hold && traffic.vehicles.iter().all(is_on_its_way),
        "a vehicle is not in its lane",
    )
}

pub fn of_solver(city: &City, solver: &SolverState) -> Result<(), Damage> {
    of_traffic(&city.network, &solver.traffic)?;
    // A sidestep is clamped to plus and minus the room, which panics if that is negative.
    let can_step = |person: &Person| {
        is_on_their_way(city, &PersonFacts::of(person)) && person.leg.room_m >= 0.0
    };
    let has_every_strip = solver.crosswalks.0.len() == city.network.strips.len();
    require(
        has_every_strip && solver.crowd.people.iter().all(can_step),
        "someone is not on their way",
    )
}

fn of_traffic(network: &Network, traffic: &roads::State) -> Result<(), Damage> {
    let occupancies = &traffic.occupancies;
    let knowledge = &traffic.knowledge;
    let by_lane = [
        traffic.queues.len(),
        occupancies.now.entrances.len(),
        occupancies.coming.entrances.len(),
        occupancies.reservations.len(),
    ];
    let by_junction = [
        occupancies.now.claimed.len(),
        occupancies.coming.claimed.len(),
        occupancies.claims.len(),
    ];
    let are_times = |seconds: &Vec<f32>| {
        seconds.len() == network.lanes.len() && seconds.iter().all(|&own| own > 0.0)
    };
    let is_timed = |own: &Timings| {
        !own.taken.is_empty()
            && own.taken.iter().all(are_times)
            && own
                .followed
                .iter()
                .all(|&timing| (timing as usize) < own.taken.len())
    };
    let lists = by_lane == [network.lanes.len(); 4]
        && by_junction == [network.signals.len(); 3]
        && traffic.berths.len() == network.berths.len();
    require(
        lists && are_times(&knowledge.lane_seconds) && knowledge.timings.iter().all(is_timed),
        "its traffic does not fit its streets",
    )?;
    let is_at_berth =
        |vehicle: &Vehicle| matches!(vehicle.course, Course::Arriving(_) | Course::Leaving(_));
    let queued = traffic.queues.iter().enumerate().all(|(lane, queue)| {
        queue.asleep.start <= queue.asleep.end
            && queue.asleep.end <= queue.vehicles.len()
            && queue
                .vehicles
                .iter()
                .all(|own| own.lane.index() == lane && !is_at_berth(own))
    });
    require(
        queued && traffic.berthing.iter().all(is_at_berth),
        "a vehicle is not in its lane",
    )
}

fn is_on_their_way(city: &City, person: &PersonFacts) -> bool {
    let is_placed = match person.stage {
        Stage::ComingOut(4..) | Stage::GoingIn(4..) | Stage::Indoors => false,
        Stage::ComingOut(_) | Stage::GoingIn(_) | Stage::ToDoor => {
            (person.memo as usize) < city.walks.doors.len()
        }
        Stage::ToKerb | Stage::Waiting | Stage::SteppingOff | Stage::Crossing => {
            city.walks.walks[person.walk].crossing.is_some()
        }
        _ => true,
    };
    is_placed && person.speed > 0.0
}

fn of_residents(register: &Register, whereabouts: &Whereabouts) -> Result<(), Damage> {
    let population = register.population() as usize;
    let hosted = whereabouts
        .hosts
        .keys()
        .all(|&guest| whereabouts.activities.get(guest as usize) == Some(&Activity::Elsewhere));
    require(
        whereabouts.activities.len() == population
            && [0, population].contains(&whereabouts.news.knowledge.len())
            && hosted,
        "its residents do not fit its households",
    )
}

pub fn of_avatar(avatar: &Avatar) -> Result<(), Damage> {
    require(
        avatar.velocity.length() < FASTEST_MPS,
        "the player's speed is out of range",
    )
}

pub fn of_log(log: &Log, steps: u64) -> Result<(), Damage> {
    require(
        steps.max(log.recorded_until) < LATEST_STEP,
        "its clock is out of range",
    )?;
    require(
        log.played <= log.entries.len(),
        "its log does not reach its moment",
    )
}
