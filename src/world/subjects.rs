//! What can be said of the building, vehicle or person that an id names.

use super::World;
use crate::base::id::{Thing, ThingId};
use crate::base::math::KMH_PER_MPS;
use crate::city::{BerthId, BerthKind, Building, City, PropKind, SIDEWALK_LEVEL_M, VehicleKind};
use crate::sim::environment::clock::duration_text;
use crate::sim::traffic::{Course, Vehicle};
use crate::sim::utilities::Utility;
use glam::{Vec2, Vec3};

/// A label and its value.
pub type Fact = (&'static str, String);

#[derive(Clone, Debug)]
pub struct Subject {
    pub id: ThingId,
    pub title: String,
    pub facts: Vec<Fact>,
    /// Opposite corners of a box that holds it.
    pub bounds: [Vec3; 2],
}

impl Subject {
    /// Something that stands at `foot`, and may be turned any way.
    fn standing(id: ThingId, title: String, city: &City, foot: Vec3, size: Vec3) -> Self {
        let reach = Vec2::splat(size.truncate().length() / 2.0);
        let facts = city
            .whereabouts(foot.truncate())
            .map(|name| ("Where", name.into()))
            .into_iter()
            .collect();
        Self {
            id,
            title,
            facts,
            bounds: [foot - reach.extend(0.0), foot + reach.extend(size.z)],
        }
    }

    fn with(mut self, facts: impl IntoIterator<Item = Fact>) -> Self {
        self.facts.extend(facts);
        self
    }
}

impl World {
    /// None if the id names nothing, or someone who has gone indoors or ended their trip.
    pub(crate) fn subject(&self, id: ThingId) -> Option<Subject> {
        let city = self.city();
        let traffic = &self.simulation.traffic;
        let parked = |kind: VehicleKind, foot: Vec3, size: Vec3| {
            Subject::standing(id, title(kind), city, foot, size).with([
                ("Doing", "Parked".into()),
                ("Length", format!("{:.1} m", size.x)),
            ])
        };
        match id.thing() {
            Thing::Building(index) => city
                .buildings
                .get(index)
                .map(|own| building(city, own).with(self.life_in(index))),
            Thing::Vehicle => {
                let late = self
                    .seconds_late(id)
                    .map(|seconds| ("Late by", duration_text(seconds as f32)));
                traffic.find(id).map(|own| vehicle(city, own).with(late))
            }
            Thing::Person => self.simulation.crowd.find(id).map(|own| {
                Subject::standing(
                    id,
                    self.name_of(id),
                    city,
                    own.position,
                    Vec3::new(1.0, 1.0, 2.3),
                )
                .with(self.facts_of(own))
            }),
            Thing::Parked(berth) => traffic
                .parked_at(BerthId::new(berth))
                .map(|own| parked(own.body.kind, own.pose(&city.network).0, own.body.size())),
            Thing::Prop(index) => city.props.get(index).and_then(|prop| match prop.kind {
                PropKind::Parked(kind) => {
                    Some(parked(kind, prop.position, kind.size() * prop.scale))
                }
                _ => None,
            }),
            Thing::Nothing | Thing::Road(_) | Thing::Unnamed(_) => None,
        }
    }

    /// Where a person or a vehicle is drawn, and which way they face.
    pub(crate) fn pose_of(&self, id: ThingId, step_lag: f32) -> Option<(Vec3, Vec2)> {
        let simulation = &self.simulation;
        let lag = self.tick_lag(step_lag);
        match id.thing() {
            Thing::Vehicle => simulation
                .traffic
                .find(id)
                .map(|own| own.pose(&self.city.network, lag)),
            Thing::Person => simulation
                .crowd
                .find(id)
                .map(|own| (own.position - own.stride * lag, own.facing)),
            _ => None,
        }
    }

    fn life_in(&self, building: usize) -> Vec<Fact> {
        let residents = &self.simulation.residents;
        let register = &self.simulation.residents.register;
        let rank = register.ranks[building];
        let counts = [
            ("Residents", register.living_in(rank).len()),
            ("Staff", register.working_in(rank).count()),
        ];
        let counts = counts.into_iter().filter(|&(_, count)| count > 0);
        let mut facts: Vec<Fact> = counts
            .map(|(label, count)| (label, count.to_string()))
            .collect();
        facts.push(("Inside now", residents.inside(building).to_string()));
        for (utility, label) in [(Utility::Power, "Power"), (Utility::Water, "Water")] {
            facts.extend(
                self.simulation
                    .utilities
                    .lacks(utility, building)
                    .map(|_| (label, "Cut off".into())),
            );
        }
        facts
    }
}

fn building(city: &City, building: &Building) -> Subject {
    let dossier = city.dossier(building);
    let lot = building.lot.bounds();
    let shops = (!dossier.shops.is_empty()).then(|| ("Shops", dossier.shops.join(", ")));
    let floors = if dossier.floors == 1 {
        "floor"
    } else {
        "floors"
    };
    let facts = [
        ("Address", dossier.address),
        ("District", dossier.district),
        ("Use", dossier.usage.name().into()),
        ("Occupant", dossier.occupant),
        ("Built", dossier.year.to_string()),
        (
            "Height",
            format!("{:.0} m, {} {floors}", dossier.height_m, dossier.floors),
        ),
        (
            "Land value",
            format!("{} per m²", dollars(dossier.land_value_per_m2)),
        ),
    ];
    let bounds = [
        lot.min.extend(SIDEWALK_LEVEL_M),
        lot.max.extend(SIDEWALK_LEVEL_M + building.peak_m()),
    ];
    Subject {
        id: building.id,
        title: dossier.name,
        facts: facts.into_iter().chain(shops).collect(),
        bounds,
    }
}

fn vehicle(city: &City, vehicle: &Vehicle) -> Subject {
    let network = &city.network;
    let size = vehicle.body.size();
    let doing = match vehicle.course {
        Course::Arriving(_) => "Pulling in",
        Course::Leaving(_) => "Pulling out",
        _ if vehicle.is_at_work() => "Mending a main",
        _ if vehicle.speed < 0.1 => "Standing",
        Course::Swerving(_) => "Moving across",
        Course::InLane if vehicle.front_m > network.lanes[vehicle.lane].length_m => {
            "Crossing a junction"
        }
        Course::InLane if vehicle.acceleration < -0.4 => "Slowing",
        Course::InLane => "Keeping its lane",
    };
    let callout = vehicle
        .callout
        .map(|lane| ("Called to", city.streets.block_name(network.road_of(lane))));
    let goal = vehicle.goal.map(|goal| {
        let berth = &network.berths[goal];
        let street = city
            .whereabouts(network.lanes[berth.lane].path.at(berth.fork_m).truncate())
            .unwrap_or_default();
        let spot = match berth.kind {
            BerthKind::Garage => "A garage on",
            BerthKind::Highway => "The road out from",
            BerthKind::Kerb | BerthKind::Bay => "The kerb of",
        };
        ("Bound for", format!("{spot} {street}"))
    });
    Subject::standing(
        vehicle.id,
        title(vehicle.body.kind),
        city,
        vehicle.pose(network, 0.0).0,
        size,
    )
    .with([
        ("Doing", doing.into()),
        ("Speed", format!("{:.0} km/h", KMH_PER_MPS * vehicle.speed)),
        ("Length", format!("{:.1} m", size.x)),
    ])
    .with(callout.or(goal))
}

/// Such as $12,500.
fn dollars(amount: u32) -> String {
    if amount < 1000 {
        format!("${amount}")
    } else {
        format!("{},{:03}", dollars(amount / 1000), amount % 1000)
    }
}

fn title(kind: VehicleKind) -> String {
    if kind == VehicleKind::Estate {
        "Estate car".into()
    } else {
        format!("{kind:?}")
    }
}
