//! Describes who travels in what: a vehicle's driver and passengers, a person's journey, a stop's
//! departures, and what a passenger is told.

use super::World;
use super::people::reason_for;
use super::subjects::Fact;
use crate::base::id::{Thing, ThingId};
use crate::city::{CabinKind, EYE_HEIGHT_M, Pose, TICKS_PER_SECOND, VehicleKind};
use crate::sim::environment::clock::duration_text;
use crate::sim::traffic::{Vehicle, VehicleBody};
use crate::sim::transit::{Run, StopDeparture, StopId};
use crate::sim::travel::{HireStage, Journey, Means, Stage, door_called_at, traveller_in};
use glam::{Vec2, Vec3};

/// A stop's board shows this many departures.
const BOARD_ROWS: usize = 4;
/// Someone this near to the row in which people wait is at the stop.
const AT_STOP_M: f32 = 7.0;

/// What a passenger reads and hears.
pub struct Announcement {
    /// Such as "Bus 7 to Elm Street".
    pub service: String,
    /// Such as "Next stop: Mill Lane".
    pub message: String,
    /// It differs from that of the announcement before.
    pub number: u32,
}

impl StopDeparture<'_> {
    /// Such as "now" or "3 min".
    pub fn due_text(&self) -> String {
        match self.in_s {
            ..=0 => "now".into(),
            seconds => format!("{} min", (seconds + 59) / 60),
        }
    }
}

impl World {
    /// The vehicle that a person is in. A visitor is in theirs until it has parked.
    pub(crate) fn vehicle_carrying(&self, person: ThingId) -> Option<ThingId> {
        let simulation = &self.simulation;
        let number = (person.decode() == Thing::Person).then(|| person.person_number())?;
        let register = &simulation.residents.register;
        if number < register.population() || simulation.journeys.under_way.contains_key(&number) {
            return simulation.journeys.vehicle_of(number);
        }
        let mut vehicles = simulation.traffic.vehicles();
        vehicles
            .find(|vehicle| {
                vehicle.body.is_visitors()
                    && traveller_in(register, vehicle.id, &vehicle.body) == number
            })
            .map(|vehicle| vehicle.id)
    }

    /// Whoever a car, a van, a lorry or a bicycle makes its trip for, or the fare of a taxi.
    pub(crate) fn traveller_of(&self, vehicle: ThingId) -> Option<ThingId> {
        let body = self.simulation.traffic.find(vehicle)?.body;
        (body.is_visitors() || body.resident().is_some()).then(|| {
            ThingId::person(traveller_in(
                &self.simulation.residents.register,
                vehicle,
                &body,
            ))
        })
    }

    /// Says who is in a road vehicle, and why.
    pub(super) fn occupant_facts(&self, vehicle: &Vehicle) -> Vec<Fact> {
        if let Some(run) = self.simulation.transit.state.runs.get(&vehicle.id) {
            return self.run_facts(run);
        }
        let kind = vehicle.body.kind;
        let Some(traveller) = self.traveller_of(vehicle.id) else {
            let is_players = self
                .simulation
                .journeys
                .hire
                .is_some_and(|hire| hire.taxi == vehicle.id);
            return match kind {
                VehicleKind::Taxi => vec![Fact::new(
                    "Fare",
                    if is_players { "You" } else { "For hire" }.into(),
                )],
                VehicleKind::Bus => vec![Fact::new("Service", "Not in service".into())],
                _ => Vec::new(),
            };
        };
        let label = match kind {
            VehicleKind::Taxi => "Fare",
            VehicleKind::Cyclist => "Rider",
            _ => "Driver",
        };
        let mut facts = vec![Fact::about_person(
            label,
            self.person_name(traveller),
            traveller,
        )];
        facts.extend(self.errand_facts(traveller.person_number(), vehicle));
        facts
    }

    /// Says which door the traveller in a road vehicle is bound for, and why.
    pub(super) fn errand_facts(&self, person: u32, vehicle: &Vehicle) -> Vec<Fact> {
        if let Some(journey) = self.simulation.journeys.under_way.get(&person) {
            return self.journey_goal_facts(journey).into();
        }
        let kind = vehicle.body.kind;
        let door = vehicle
            .destination
            .and_then(|berth| door_called_at(&self.city, berth, kind));
        let reason = if kind.delivers() {
            "They have a delivery to make"
        } else {
            "They are visiting from out of town"
        };
        let goal = door.map(|door| Fact::new("Bound for", self.building_name(door as usize)));
        goal.into_iter()
            .chain([Fact::new("Because", reason.into())])
            .collect()
    }

    pub(super) fn journey_goal_facts(&self, journey: &Journey) -> [Fact; 2] {
        [
            Fact::new("Bound for", self.building_name(journey.door as usize)),
            Fact::new("Because", reason_for(journey.activity).into()),
        ]
    }

    /// Says what is left of a journey, such as "Bus 7 to Mill Lane, then Train R to Quay station".
    pub(super) fn means_text(&self, journey: &Journey) -> Option<String> {
        let network = &self.simulation.transit.network;
        match &journey.means {
            Means::Walk => None,
            Means::Road {
                kind: VehicleKind::Taxi,
                ..
            } => Some("Taxi".into()),
            Means::Road {
                kind: VehicleKind::Cyclist,
                ..
            } => Some("Their bicycle".into()),
            Means::Road { .. } => Some("Their car".into()),
            Means::Transit(rides) => {
                let legs = rides.iter().map(|&ride| {
                    let line = network
                        .line_serving(ride)
                        .map_or("A ride".into(), |line| line.name());
                    format!("{line} to {}", network.stop(ride.to).name)
                });
                Some(Vec::from_iter(legs).join(", then "))
            }
        }
    }

    /// Says what someone on a journey is doing, unless they are only walking.
    pub(super) fn stage_text(&self, journey: &Journey) -> Option<String> {
        let waited_s =
            (self.simulation.raw_tick - journey.since_tick) as f32 / TICKS_PER_SECOND as f32;
        let text = match (journey.stage, &journey.means) {
            (Stage::Waiting, Means::Transit(_)) => {
                format!("Waiting, for {} so far", duration_text(waited_s))
            }
            (Stage::Waiting | Stage::Boarding(_), _) => "Getting in".into(),
            (Stage::Riding(_), Means::Road { kind, .. }) if *kind < VehicleKind::Taxi => {
                "Driving".into()
            }
            (Stage::Riding(_), _) => "Riding".into(),
            (Stage::Alighting(_), _) => "Getting out".into(),
            _ => return None,
        };
        Some(text)
    }

    /// Says where a bus, a train or a ferry is going, and who is aboard.
    pub(super) fn run_facts(&self, run: &Run) -> Vec<Fact> {
        const NAMED_PASSENGERS: usize = 8;
        let transit = &self.simulation.transit;
        let stop_label = if run.dwell.is_some() {
            "At"
        } else {
            "Next stop"
        };
        let places = transit.cabin_kind(run).cabin().places.len();
        let mut facts = vec![
            Fact::new(
                "Towards",
                transit.network.terminus(transit.route_of(run)).name.clone(),
            ),
            Fact::new(stop_label, transit.stop_of(run).name.clone()),
            Fact::new(
                "Aboard",
                format!("{}, of {places} places", run.passengers.len()),
            ),
        ];
        let named = run
            .passengers
            .iter()
            .take(NAMED_PASSENGERS)
            .map(|passenger| ThingId::person(passenger.person));
        facts.extend(
            named.map(|person| Fact::about_person("Passenger", self.person_name(person), person)),
        );
        facts
    }

    /// Names whoever has left a vehicle at the kerb.
    pub(super) fn owner_fact(&self, body: &VehicleBody) -> Option<Fact> {
        let owner = body.resident().filter(|_| body.kind != VehicleKind::Taxi)?;
        Some(Fact::new("Owner", self.person_name(ThingId::person(owner))))
    }

    /// The view ahead of a passenger who stands in the vehicle of a kind that is nearest to a point:
    /// as far back as they can be with nobody in their face. One that is empty, or a bus that is near
    /// its end, is a last resort.
    pub(crate) fn view_aboard(&self, kind: CabinKind, near: Vec2) -> Option<Pose> {
        const MIN_CALLS_LEFT: usize = 4;
        const SPACE_M: f32 = 1.2;
        const PITCH_RAD: f32 = -0.1;
        let transit = &self.simulation.transit;
        let runs = transit
            .state
            .runs
            .iter()
            .filter(|(_, run)| transit.cabin_kind(run) == kind);
        let posed = runs
            .filter_map(|(&id, run)| Some((run, self.simulation.cabin_pose(&self.city, id, 0.0)?)));
        let (run, pose) = posed.min_by_key(|(run, pose)| {
            let is_ending = run.call + MIN_CALLS_LEFT > transit.route_of(run).calls.len();
            let is_dull =
                run.passengers.is_empty() || (is_ending && matches!(kind, CabinKind::Bus(_)));
            (is_dull, pose.position.truncate().distance(near).to_bits())
        })?;
        let cabin = kind.cabin();
        // A train or a ferry has a front at each end.
        let ahead = if kind == CabinKind::Bus(self.city.network.side) || run.route.is_multiple_of(2)
        {
            1.0
        } else {
            -1.0
        };
        let standing = run
            .passengers
            .iter()
            .filter(|passenger| passenger.place >= cabin.seat_count);
        let is_clear = |spot: &Vec2| {
            standing
                .clone()
                .all(|passenger| cabin.places[passenger.place].position.distance(*spot) > SPACE_M)
        };
        let mut spots =
            (-10..8).map(|step| cabin.nearest_in_main_aisle(Vec2::X * ahead * 0.55 * step as f32));
        let spot = spots.find(is_clear).unwrap_or_default();
        Some(Pose {
            position: pose.to_world(spot.extend(cabin.floor_z + EYE_HEIGHT_M)),
            yaw: (pose.heading() * ahead).to_angle(),
            pitch: PITCH_RAD,
        })
    }

    /// The stop that a point is at, if anything calls there.
    pub(crate) fn stop_at(&self, point: Vec3) -> Option<StopId> {
        let stops = self.simulation.transit.network.served_stops();
        let distances_m = stops.map(|(id, stop)| (stop.distance_to_row_m(point), id));
        distances_m
            .filter(|&(distance_m, _)| distance_m < AT_STOP_M)
            .min_by_key(|(distance_m, _)| distance_m.to_bits())
            .map(|(_, id)| id)
    }

    /// The rows of a stop's board.
    pub(crate) fn departures_from(&self, stop: StopId) -> Vec<StopDeparture<'_>> {
        self.simulation
            .transit
            .departures(stop, self.simulation.clock.second_of_day(), BOARD_ROWS)
    }

    /// What the player is told, as a passenger or while their taxi comes.
    pub(crate) fn announcement(&self) -> Option<Announcement> {
        let player = self.player.as_ref()?;
        let transit = &self.simulation.transit;
        if let Some(run) = player
            .passage
            .and_then(|passage| transit.state.runs.get(&passage.vehicle))
        {
            let terminus = transit.network.terminus(transit.route_of(run));
            let stop = transit.stop_of(run);
            let opening = match (run.dwell.is_some(), std::ptr::eq(stop, terminus)) {
                (true, true) => "Last stop:",
                (true, false) => "This is",
                (false, _) => "Next stop:",
            };
            return Some(Announcement {
                service: format!("{} to {}", transit.line_of(run).name(), terminus.name),
                message: format!("{opening} {}", stop.name),
                number: 1 + 2 * run.call as u32 + u32::from(run.dwell.is_some()),
            });
        }
        let hire = self.simulation.journeys.hire?;
        let street = |lane| {
            self.city
                .streets
                .road_name_with_cross_street(self.city.network.road_of(lane))
        };
        let distance_m = self
            .simulation
            .cabin_pose(&self.city, hire.taxi, 0.0)?
            .position
            .distance(player.avatar(0.0).position);
        let distance_m = 10.0 * (distance_m / 10.0).ceil();
        let message = match hire.stage {
            HireStage::Coming => {
                format!("On its way to {}, {distance_m} m off", street(hire.pickup))
            }
            HireStage::Waiting => format!("Waiting {distance_m} m from you. Walk up to it"),
            HireStage::Carrying => "You are on your way".into(),
            HireStage::Arrived => "You have arrived".into(),
        };
        Some(Announcement {
            service: format!("Taxi to {}", street(hire.set_down)),
            message,
            number: 1000 + hire.stage as u32,
        })
    }
}
