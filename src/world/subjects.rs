//! Describes the building, vehicle or person that an id names, for its dossier.

use super::World;
use crate::base::id::{Thing, ThingId};
use crate::base::math::KMH_PER_MPS;
use crate::city::{BerthId, BerthKind, City, Network, PropKind, VehicleKind};
use crate::game::money_text;
use crate::sim::causes::Event;
use crate::sim::environment::clock::duration_text;
use crate::sim::traffic::{Fleet, Manoeuvre, MoverPose, Vehicle};
use crate::sim::utilities::Utility;
use glam::{Vec2, Vec3};

/// The length, width and height of a box that holds any person.
const PERSON_BOX_M: Vec3 = Vec3::new(1.0, 1.0, 2.3);
/// A vehicle that is slower than this is said to be standing.
const STANDING_MPS: f32 = 0.1;
/// A vehicle whose acceleration is below this is said to be slowing.
const SLOWING_MPS2: f32 = -0.4;

/// One row of a dossier.
#[derive(Clone, Debug)]
pub struct Fact {
    pub label: &'static str,
    pub value: String,
    /// The person whom it names, who can be followed.
    pub person: Option<ThingId>,
}

impl Fact {
    pub(super) fn new(label: &'static str, value: String) -> Self {
        Self {
            label,
            value,
            person: None,
        }
    }

    pub(super) fn about_person(label: &'static str, name: String, person: ThingId) -> Self {
        Self {
            label,
            value: name,
            person: Some(person),
        }
    }
}

/// The subject of a dossier: a building, a vehicle or a person, with what is known of it.
#[derive(Clone, Debug)]
pub struct Subject {
    pub id: ThingId,
    pub title: String,
    pub facts: Vec<Fact>,
    /// The least corner of its axis-aligned bounding box.
    pub bounds_min: Vec3,
    /// The greatest corner of that box.
    pub bounds_max: Vec3,
}

impl Subject {
    /// Describes something of `size` that stands on the ground at `foot`. Its bounds hold it
    /// whichever way it is turned, and its only fact is where it is.
    fn standing_at(id: ThingId, title: String, city: &City, foot: Vec3, size: Vec3) -> Self {
        let radius = Vec2::splat(size.truncate().length() / 2.0);
        let mut facts = Vec::new();
        if let Some(place_name) = city.feature_name_at(foot.truncate()) {
            facts.push(Fact::new("Where", place_name.into()));
        }
        Self {
            id,
            title,
            facts,
            bounds_min: foot - radius.extend(0.0),
            bounds_max: foot + radius.extend(size.z),
        }
    }

    fn with_facts(mut self, facts: impl IntoIterator<Item = Fact>) -> Self {
        self.facts.extend(facts);
        self
    }
}

impl World {
    /// Describes the thing that an id names. Returns None if it names nothing, or someone who has
    /// gone indoors or ended their trip.
    pub(crate) fn subject(&self, id: ThingId) -> Option<Subject> {
        match id.decode() {
            Thing::Building(index) => self.describe_building(index),
            Thing::Vehicle => self
                .describe_vehicle_in_traffic(id)
                .or_else(|| self.describe_shuttle(id)),
            Thing::Person => self.describe_person(id),
            Thing::Parked(berth) => self.describe_vehicle_at_berth(id, BerthId::new(berth)),
            Thing::Prop(index) => self.describe_prop(id, index),
            Thing::Nothing | Thing::Road(_) | Thing::Unnamed(_) => None,
        }
    }

    /// Returns the position and the heading at which a person or a vehicle is drawn, when drawing
    /// `step_lag` steps (0 to 1) behind the world's state.
    pub(crate) fn pose_of(&self, id: ThingId, step_lag: f32) -> Option<MoverPose> {
        let tick_lag = self.tick_lag(step_lag);
        match id.decode() {
            Thing::Vehicle => match self.simulation.traffic.find(id) {
                Some(vehicle) => Some(vehicle.pose(&self.city.network, tick_lag)),
                None => {
                    let pose = self.simulation.cabin_pose(&self.city, id, tick_lag)?;
                    Some(MoverPose {
                        position: pose.position,
                        heading: pose.heading(),
                    })
                }
            },
            Thing::Person => match self.simulation.crowd.find(id) {
                Some(person) => Some(MoverPose {
                    position: person.position - person.last_step * tick_lag,
                    heading: person.facing,
                }),
                None => self.pose_of_passenger(id, step_lag),
            },
            _ => None,
        }
    }

    /// The same for someone who is in a vehicle, or is just getting out.
    fn pose_of_passenger(&self, id: ThingId, step_lag: f32) -> Option<MoverPose> {
        let number = id.person_number();
        let Some(vehicle) = self.vehicle_carrying(id) else {
            let journey = self.simulation.journeys.under_way.get(&number)?;
            return Some(MoverPose {
                position: *journey.steps.last()?,
                heading: Vec2::X,
            });
        };
        let mut pose = self.pose_of(vehicle, step_lag)?;
        let transit = &self.simulation.transit;
        if let Some(run) = transit.state.runs.get(&vehicle) {
            let cabin = transit.cabin_kind(run).cabin();
            let passenger = run
                .passengers
                .iter()
                .find(|passenger| passenger.person == number)?;
            pose.position += pose
                .heading
                .rotate(cabin.places[passenger.place].position)
                .extend(cabin.floor_z);
        }
        Some(pose)
    }

    /// Describes the building with this index, if there is one: its fixed facts, who is in it, and
    /// any outages.
    fn describe_building(&self, index: usize) -> Option<Subject> {
        let building = self.city.buildings.get(index)?;
        let dossier = self.city.dossier(building);
        let land_value = money_text(self.land_price_per_m2(index).into());
        let mut facts = vec![
            Fact::new("Address", dossier.address),
            Fact::new("District", dossier.district),
            Fact::new("Use", dossier.usage.name().into()),
            Fact::new("Occupant", dossier.occupant),
            Fact::new("Built", dossier.year.to_string()),
            Fact::new("Height", height_text(dossier.height_m, dossier.floors)),
            Fact::new("Land value", format!("{land_value} per m²")),
        ];
        if !dossier.shops.is_empty() {
            facts.push(Fact::new("Shops", dossier.shops.join(", ")));
        }
        facts.extend(self.occupancy_facts(index));
        facts.extend(self.venue_facts(index));
        facts.extend(self.outage_facts(index));
        facts.extend(
            self.city
                .lot_of_building(index)
                .into_iter()
                .flat_map(|lot| self.lot_facts(lot)),
        );

        let lot = building.lot.bounds();
        Some(Subject {
            id: building.id,
            title: dossier.name,
            facts,
            bounds_min: lot.min.extend(building.foundation.foot_level_m),
            bounds_max: lot.max.extend(building.peak_level_m()),
        })
    }

    /// Says how many people live in a building and work in it, if any do, and how many are inside.
    fn occupancy_facts(&self, building_index: usize) -> Vec<Fact> {
        let residents = &self.simulation.residents;
        let rank = residents.register.ranks[building_index];
        let resident_count = residents.register.living_in(rank).len();
        let staff_count = residents.register.working_in(rank).count();
        let mut facts = Vec::new();
        if resident_count > 0 {
            facts.push(Fact::new("Residents", resident_count.to_string()));
        }
        if staff_count > 0 {
            facts.push(Fact::new("Staff", staff_count.to_string()));
        }
        facts.push(Fact::new(
            "Inside now",
            residents.headcount(building_index).to_string(),
        ));
        facts
    }

    /// Says which utilities a building lacks.
    fn outage_facts(&self, building_index: usize) -> impl Iterator<Item = Fact> {
        Utility::ALL.into_iter().filter_map(move |utility| {
            let state = match self
                .simulation
                .lack_in(&self.city, building_index, utility)?
            {
                Event::Cut(..) => "Cut off",
                _ => "No pressure",
            };
            Some(Fact::new(utility.title(), state.into()))
        })
    }

    /// Describes a vehicle that is on a trip. Returns None once the trip has ended.
    fn describe_vehicle_in_traffic(&self, id: ThingId) -> Option<Subject> {
        let city = self.city();
        let vehicle = self.simulation.traffic.find(id)?;
        let size = vehicle.body.size();
        let mut facts = vec![
            Fact::new("Doing", manoeuvre_text(vehicle, &city.network).into()),
            speed_fact(vehicle.speed_mps),
            length_fact(size.x),
        ];
        let run = self.simulation.transit.state.runs.get(&id);
        facts.extend(self.occupant_facts(vehicle));
        if run.is_none() {
            facts.extend(destination_fact(city, vehicle));
        }
        if let Some(late_s) = self.seconds_late(id) {
            facts.push(Fact::new("Late by", duration_text(late_s as f32)));
        }

        let title = match vehicle.body.fleet() {
            Some(Fleet::Fire) => "Fire engine".into(),
            Some(Fleet::Police) => "Police car".into(),
            Some(Fleet::Ambulance) => "Ambulance".into(),
            Some(Fleet::Refuse) => "Refuse collection".into(),
            Some(Fleet::Repair) | None => run.map_or_else(
                || vehicle_title(vehicle.body.kind),
                |run| self.simulation.transit.line_of(run).name(),
            ),
        };
        let centre = vehicle.pose(&city.network, 0.0).position;
        Some(Subject::standing_at(id, title, city, centre, size).with_facts(facts))
    }

    /// Describes a train or a ferry.
    fn describe_shuttle(&self, id: ThingId) -> Option<Subject> {
        let transit = &self.simulation.transit;
        let run = transit.state.runs.get(&id)?;
        let pose = self.simulation.cabin_pose(&self.city, id, 0.0)?;
        let cabin = transit.cabin_kind(run).cabin();
        let size = (2.0 * cabin.half_size).extend(cabin.ceiling_z);
        let subject = Subject::standing_at(
            id,
            transit.line_of(run).name(),
            self.city(),
            pose.position,
            size,
        );
        Some(
            subject
                .with_facts([speed_fact(pose.speed_mps.abs())])
                .with_facts(self.run_facts(run)),
        )
    }

    /// Describes a person who is outdoors or in a vehicle. Returns None once they have gone in.
    fn describe_person(&self, id: ThingId) -> Option<Subject> {
        let foot = self.pose_of(id, 0.0)?.position;
        let subject =
            Subject::standing_at(id, self.person_name(id), self.city(), foot, PERSON_BOX_M);
        Some(subject.with_facts(self.person_facts(id)))
    }

    /// Describes the vehicle that is parked at a berth, if one is.
    fn describe_vehicle_at_berth(&self, id: ThingId, berth: BerthId) -> Option<Subject> {
        let parked = self.simulation.traffic.parked_at(berth)?;
        let centre = parked.pose(&self.city.network).position;
        Some(
            self.describe_parked_vehicle(id, parked.body.kind, centre, parked.body.size())
                .with_facts(self.owner_fact(&parked.body)),
        )
    }

    /// Describes the prop with this index if it is a parked vehicle or a bus stop. Other props have no dossier.
    fn describe_prop(&self, id: ThingId, index: usize) -> Option<Subject> {
        let prop = self.city.props.get(index)?;
        if prop.kind == PropKind::BusStop {
            return Some(self.describe_shelter(id, prop.position));
        }
        let PropKind::Parked(kind) = prop.kind else {
            return None;
        };
        Some(self.describe_parked_vehicle(id, kind, prop.position, kind.size() * prop.scale))
    }

    fn describe_shelter(&self, id: ThingId, foot: Vec3) -> Subject {
        const SIZE_M: Vec3 = Vec3::new(1.5, 4.0, 2.6);
        let departures = self
            .stop_at(foot)
            .map_or_else(Vec::new, |stop| self.departures_from(stop));
        let mut facts = Vec::from_iter(departures.iter().map(|departure| {
            Fact::new(
                "Due",
                format!(
                    "{} to {}, {}",
                    departure.line.name(),
                    departure.towards,
                    departure.due_text()
                ),
            )
        }));
        if facts.is_empty() {
            facts.push(Fact::new("Due", "No bus leaves from here".into()));
        }
        Subject::standing_at(id, "Bus stop".into(), self.city(), foot, SIZE_M).with_facts(facts)
    }

    fn describe_parked_vehicle(
        &self,
        id: ThingId,
        kind: VehicleKind,
        foot: Vec3,
        size: Vec3,
    ) -> Subject {
        Subject::standing_at(id, vehicle_title(kind), self.city(), foot, size)
            .with_facts([Fact::new("Doing", "Parked".into()), length_fact(size.x)])
    }
}

/// Says what a vehicle in traffic is doing, such as "Pulling in".
fn manoeuvre_text(vehicle: &Vehicle, network: &Network) -> &'static str {
    let is_past_stop_line = vehicle.front_m > network.lanes[vehicle.lane].length_m;
    match vehicle.manoeuvre {
        Manoeuvre::Arriving(_) => "Pulling in",
        Manoeuvre::Leaving(_) => "Pulling out",
        _ if vehicle.is_at_work() => match vehicle.body.fleet() {
            Some(Fleet::Fire) => "Fighting a fire",
            Some(Fleet::Police | Fleet::Ambulance) => "Answering a call",
            Some(Fleet::Refuse) => "Collecting rubbish",
            Some(Fleet::Repair) | None => "Mending a main",
        },
        _ if vehicle.speed_mps < STANDING_MPS => "Standing",
        Manoeuvre::Swerving(_) => "Moving across",
        Manoeuvre::InLane if is_past_stop_line => "Crossing a junction",
        Manoeuvre::InLane if vehicle.acceleration_mps2 < SLOWING_MPS2 => "Slowing",
        Manoeuvre::InLane => "Keeping its lane",
    }
}

/// Says where a vehicle is going: to the repair that it is called to, or else to its goal. Returns
/// None if it has neither.
fn destination_fact(city: &City, vehicle: &Vehicle) -> Option<Fact> {
    let network = &city.network;
    if let Some(lane) = vehicle.callout_lane {
        return Some(Fact::new(
            "Called to",
            city.streets
                .road_name_with_cross_street(network.road_of(lane)),
        ));
    }
    let berth = &network.berths[vehicle.destination?];
    let turn_off = network.lanes[berth.lane].path.point_at(berth.diverge_m);
    let street = city
        .feature_name_at(turn_off.truncate())
        .unwrap_or_default();
    let spot = match berth.kind {
        BerthKind::Garage => "A garage on",
        BerthKind::Highway => "The road out from",
        BerthKind::Kerb | BerthKind::Bay => "The kerb of",
    };
    Some(Fact::new("Making for", format!("{spot} {street}")))
}

fn speed_fact(speed_mps: f32) -> Fact {
    Fact::new("Speed", format!("{:.0} km/h", KMH_PER_MPS * speed_mps))
}

fn length_fact(length_m: f32) -> Fact {
    Fact::new("Length", format!("{length_m:.1} m"))
}

/// Formats a building's height, such as "42 m, 12 floors".
fn height_text(height_m: f32, floors: u32) -> String {
    let noun = if floors == 1 { "floor" } else { "floors" };
    format!("{height_m:.0} m, {floors} {noun}")
}

/// Returns the heading of a vehicle's dossier, such as "Taxi".
fn vehicle_title(kind: VehicleKind) -> String {
    if kind == VehicleKind::Estate {
        "Estate car".into()
    } else {
        format!("{kind:?}")
    }
}
