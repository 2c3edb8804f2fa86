//! Validates the sections `life` and `solver`: all that moves, against the city that it moves in.

use super::{
    MAX_RAW_TICK, MAX_SPEED_MPS, checked_date, is_positive_and_bounded, is_valid_signal_plan,
};
use crate::city::{City, Network};
use crate::sim::WARM_UP_TICKS;
use crate::sim::crowd::facts::PersonFacts;
use crate::sim::crowd::{Person, WalkPhase};
use crate::sim::facts::{Facts, SolverState};
use crate::sim::residents::{Activity, Register, Whereabouts};
use crate::sim::street_control::signals::Signals;
use crate::sim::traffic::facts::{TrafficFacts, VehicleFacts};
use crate::sim::traffic::state::{self as traffic_state, RecentEdits, TravelTimeHistory};
use crate::sim::traffic::{Manoeuvre, Vehicle};
use crate::world::save::records::{Damage, require};

/// A berth counts the vehicles that are pulling in or out in a byte, so there must be fewer.
const BERTH_COUNT_LIMIT: usize = 255;
/// A door's way in is a line through this many points.
const DOORWAY_POINTS: u8 = 4;

/// Checks the durable facts of a simulation: its clock, vehicles, people, residents and retimed
/// signals.
pub fn validate_facts(city: &City, register: &Register, facts: &Facts) -> Result<(), Damage> {
    checked_date(facts.clock.day)?;
    let is_tick_in_range = (WARM_UP_TICKS..MAX_RAW_TICK).contains(&facts.raw_tick);
    require(
        is_tick_in_range && facts.clock.hour() < 24.0,
        "its clock is out of range",
    )?;

    let network = &city.network;
    let mut vehicles = facts.traffic.vehicles.iter();
    require(
        do_berths_fit(network, &facts.traffic)
            && vehicles.all(|vehicle| is_valid_vehicle(network, vehicle)),
        "a vehicle is not in its lane",
    )?;
    let mut people = facts.crowd.people.iter();
    require(
        people.all(|person| is_valid_person(city, person)),
        "someone is not on their way",
    )?;
    require(
        do_residents_fit(register, &facts.whereabouts),
        "its residents do not fit its households",
    )?;
    require(
        are_valid_retimings(network, &facts.changes.signals),
        "a signal's plan is incomplete",
    )
}

/// Whether the traffic has an entry for each berth, and no berth has too many vehicles pulling in
/// or out.
fn do_berths_fit(network: &Network, traffic: &TrafficFacts) -> bool {
    let mut moving_by_berth = vec![0_usize; network.berths.slot_count()];
    for vehicle in &traffic.vehicles {
        if let Manoeuvre::Arriving(berth) | Manoeuvre::Leaving(berth) = vehicle.manoeuvre {
            moving_by_berth[berth.index()] += 1;
        }
    }
    let counts_fit = moving_by_berth
        .iter()
        .all(|&count| count < BERTH_COUNT_LIMIT);
    traffic.parked.len() == network.berths.slot_count() && counts_fit
}

/// Whether a vehicle's next turn leads out of its lane, and its length and speed are in range.
fn is_valid_vehicle(network: &Network, vehicle: &VehicleFacts) -> bool {
    network.turns[vehicle.turn].from == vehicle.lane
        && is_positive_and_bounded(vehicle.body.length_m)
        && (0.0..MAX_SPEED_MPS).contains(&vehicle.speed_mps)
}

/// Whether a person is outdoors, has a walking speed, and has the door or the crossing that their
/// stage needs.
fn is_valid_person(city: &City, person: &PersonFacts) -> bool {
    let has_what_phase_needs = match person.phase {
        WalkPhase::Indoors => false,
        WalkPhase::ComingOut(point) | WalkPhase::GoingIn(point) if point >= DOORWAY_POINTS => false,
        WalkPhase::ComingOut(_) | WalkPhase::GoingIn(_) | WalkPhase::ToDoor => {
            let door_index = person.phase_value as usize;
            door_index < city.walks.doors.slot_count()
        }
        WalkPhase::ToKerb | WalkPhase::Waiting | WalkPhase::SteppingOff | WalkPhase::Crossing => {
            city.walks.walks[person.walk].crossing.is_some()
        }
        _ => true,
    };
    has_what_phase_needs && person.desired_speed_mps > 0.0
}

/// Whether the lists by resident match the population, and only those who are elsewhere have hosts.
fn do_residents_fit(register: &Register, whereabouts: &Whereabouts) -> bool {
    let population = register.population() as usize;
    let activities = &whereabouts.activities;
    let knowledge = &whereabouts.news.knowledge;
    // Knowledge is empty until there is news.
    let knowledge_fits = knowledge.is_empty() || knowledge.len() == population;
    let guests_are_elsewhere = whereabouts
        .hosts
        .keys()
        .all(|&guest| activities.get(guest as usize) == Some(&Activity::Elsewhere));
    activities.len() == population && knowledge_fits && guests_are_elsewhere
}

/// Whether each retimed junction has a signal, and its old and new plans are valid and have as many
/// phases as that signal.
fn are_valid_retimings(network: &Network, signals: &Signals) -> bool {
    signals.retimed.iter().all(|(junction, retiming)| {
        let Some(as_built) = &network.signals[junction.index()] else {
            return false;
        };
        [&retiming.before, &retiming.after].into_iter().all(|plan| {
            is_valid_signal_plan(plan)
                && plan.phase_end_ticks.len() == as_built.phase_end_ticks.len()
        })
    })
}

/// Checks the state from which traffic and crowd would go on exactly as they were.
pub fn validate_solver_state(city: &City, solver: &SolverState) -> Result<(), Damage> {
    let network = &city.network;
    let traffic = &solver.traffic;
    require(
        do_traffic_lists_fit(network, traffic)
            && are_valid_travel_times(network, traffic)
            && traffic.recent_edits.iter().all(are_valid_edits),
        "its traffic does not fit its streets",
    )?;
    require(
        are_vehicles_in_their_lists(traffic),
        "a vehicle is not in its lane",
    )?;

    // A sidestep is clamped to plus and minus the room, which panics if that is negative.
    let can_step = |person: &Person| {
        is_valid_person(city, &PersonFacts::from_person(person)) && person.leg.half_width_m >= 0.0
    };
    let has_every_crosswalk = solver.crosswalks.0.len() == network.strips.slot_count();
    require(
        has_every_crosswalk && solver.crowd.people.iter().all(can_step),
        "someone is not on their way",
    )
}

/// Whether the traffic's lists have one entry for each lane, junction or berth of the network.
fn do_traffic_lists_fit(network: &Network, traffic: &traffic_state::TrafficState) -> bool {
    let occupancies = &traffic.occupancies;
    let lengths_by_lane = [
        traffic.queues.len(),
        occupancies.current.lanes.len(),
        occupancies.next.lanes.len(),
        occupancies.reservations.len(),
    ];
    let lengths_by_junction = [
        occupancies.current.claimed_turns.len(),
        occupancies.next.claimed_turns.len(),
        occupancies.turn_requests.len(),
    ];
    let junction_count = network.signals.len();
    lengths_by_lane == [network.lanes.slot_count(); 4]
        && lengths_by_junction == [junction_count; 3]
        && traffic.berths.len() == network.berths.slot_count()
}

/// Whether every set of travel times has a positive time for each lane, and each routing table
/// follows a set that exists.
fn are_valid_travel_times(network: &Network, traffic: &traffic_state::TrafficState) -> bool {
    let covers_every_lane = |times_s: &Vec<f32>| {
        times_s.len() == network.lanes.slot_count() && times_s.iter().all(|&time_s| time_s > 0.0)
    };
    let is_valid_history = |history: &TravelTimeHistory| {
        let sets = &history.snapshots;
        let mut followed = history.snapshot_of_table.iter();
        let followed_sets_exist = followed.all(|&index| (index as usize) < sets.len());
        !sets.is_empty() && sets.iter().all(covers_every_lane) && followed_sets_exist
    };
    let times = &traffic.travel_times;
    covers_every_lane(&times.lane_seconds) && times.histories.iter().all(is_valid_history)
}

/// Whether no routing table knows of more edits than there are, and no link takes less than no
/// time.
fn are_valid_edits(edits: &RecentEdits) -> bool {
    let mut links = edits.former_links.iter().flat_map(|former| &former.links);
    let mut known_counts = edits.known_by_table.iter();
    known_counts.all(|&known| known as usize <= edits.former_links.len())
        && links.all(|link| link.cost_s >= 0.0 && link.lane_time_weight >= 0.0)
}

/// Whether each vehicle is in the queue of its own lane, or in the list of those at a berth if it
/// is pulling in or out. Each queue's range of sleeping vehicles must also lie within it.
fn are_vehicles_in_their_lists(traffic: &traffic_state::TrafficState) -> bool {
    let is_at_berth = |vehicle: &Vehicle| {
        matches!(
            vehicle.manoeuvre,
            Manoeuvre::Arriving(_) | Manoeuvre::Leaving(_)
        )
    };
    for (lane_index, queue) in traffic.queues.iter().enumerate() {
        let asleep = &queue.asleep;
        let asleep_fits = asleep.start <= asleep.end && asleep.end <= queue.vehicles.len();
        let all_belong = queue
            .vehicles
            .iter()
            .all(|vehicle| vehicle.lane.index() == lane_index && !is_at_berth(vehicle));
        if !asleep_fits || !all_belong {
            return false;
        }
    }
    traffic.berthing.iter().all(is_at_berth)
}
