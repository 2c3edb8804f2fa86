//! Gathers, for one frame, the instances of everything that the simulation moves or puts up.

use super::Instance;
use super::people::{CrowdMoment, StrideLengths};
use crate::base::id::ThingId;
use crate::city::{City, LaneId};
use crate::mesh::looks::DressWeather;
use crate::mesh::models::{BodyStyle, Model};
use crate::sim::crowd::PEOPLE_PER_BATCH;
use crate::sim::traffic::VehicleBody;
use crate::sim::travel::traveller_in;
use crate::world::World;
use glam::{Vec2, Vec3};
use rayon::prelude::*;

impl Instance {
    /// Adds the vehicles, boats, trains, barriers, stalls and people of a world to `movers`, as
    /// they were `step_lag` steps ago.
    ///
    /// `is_visible` may rule out a vehicle or a person by where it roughly is, and
    /// `is_circle_visible` all the vehicles within a radius of a point on the map.
    pub fn add_movers(
        movers: &mut Vec<Self>,
        world: &World,
        step_lag: f32,
        strides: StrideLengths,
        is_visible: impl Fn(Model, Vec3) -> bool + Sync,
        is_circle_visible: impl Fn(Vec2, f32) -> bool + Sync,
    ) {
        let moment = DrawnMoment {
            world,
            lag_ticks: world.tick_lag(step_lag),
            seconds: world.elapsed_s(step_lag),
        };
        let add_road_vehicles = || {
            // Lanes lie in order in memory and vehicles do not, so whole lanes are ruled out first.
            let lanes = visible_lanes(world.city(), &is_circle_visible);
            moment.add_road_vehicles(movers, &lanes, &is_visible);
        };
        let find_people = || moment.visible_people(strides, &is_visible);
        let ((), people) = rayon::join(add_road_vehicles, find_people);

        Self::add_trains_and_boats(movers, world, moment.lag_ticks);
        movers.extend(Self::road_barriers(world));
        movers.extend(Self::market_stalls(world));
        movers.extend(Self::fires(world));
        movers.extend(Self::hose_jets(world));
        movers.extend(Self::aircraft(world, moment.seconds));
        movers.extend(people);
    }
}

/// Returns the lanes that may be in view, judged by a circle about each one's junction.
fn visible_lanes(city: &City, is_circle_visible: impl Fn(Vec2, f32) -> bool) -> Vec<LaneId> {
    /// No lane ends further than this from the middle of its junction.
    const MAX_JUNCTION_RADIUS_M: f32 = 100.0;
    let lanes = &city.network.lanes;
    let may_be_visible = |&id: &LaneId| {
        let lane = &lanes[id];
        let centre = city.streets.junctions[lane.junction].position;
        is_circle_visible(centre, lane.length_m + MAX_JUNCTION_RADIUS_M)
    };
    lanes.ids().filter(may_be_visible).collect()
}

/// A world at the moment that a frame shows, which lies between two ticks.
struct DrawnMoment<'a> {
    world: &'a World,
    /// How far it is behind the latest tick, from 0 to 1.
    lag_ticks: f32,
    seconds: f64,
}

impl DrawnMoment<'_> {
    /// Adds the visible vehicles that drive on some lanes, with any riders, and then those that are
    /// parked beside them.
    fn add_road_vehicles(
        &self,
        movers: &mut Vec<Instance>,
        lanes: &[LaneId],
        is_visible: impl Fn(Model, Vec3) -> bool,
    ) {
        let network = &self.world.city().network;
        let traffic = &self.world.simulation().traffic;
        let is_visible_at = |body: &VehicleBody, lane: LaneId, along_m: f32| {
            let position = network.lanes[lane].path.point_at(along_m);
            is_visible(Model::Vehicle(BodyStyle::of(body, network.side)), position)
        };
        for vehicle in traffic.vehicles_on_lanes(lanes) {
            if is_visible_at(&vehicle.body, vehicle.lane, vehicle.front_m) {
                let instance =
                    Instance::from_driving_vehicle(vehicle, network, self.lag_ticks, self.seconds);
                movers.push(instance);
                let traveller = traveller_in(
                    &self.world.simulation().residents.register,
                    vehicle.id,
                    &vehicle.body,
                );
                movers.extend(instance.rider(ThingId::person(traveller).0));
                if let Some(number) = vehicle
                    .body
                    .line_number()
                    .filter(|_| vehicle.callout_lane.is_some())
                {
                    movers.extend(instance.numerals(number));
                }
            }
        }
        let berths = lanes.iter().filter_map(|&lane| network.lanes[lane].berth);
        for parked in berths.filter_map(|berth| traffic.parked_at(berth)) {
            let berth = &network.berths[parked.berth];
            // The car that the player has left is drawn with the player.
            if !parked.body.is_players() && is_visible_at(&parked.body, berth.lane, berth.diverge_m)
            {
                movers.push(Instance::from_parked_vehicle(&parked, network));
            }
        }
    }

    /// Returns an instance for each visible person, and for what they walk with, in the crowd's
    /// order.
    fn visible_people(
        &self,
        strides: StrideLengths,
        is_visible: impl Fn(Model, Vec3) -> bool + Sync,
    ) -> Vec<Instance> {
        let simulation = self.world.simulation();
        let moment = CrowdMoment {
            lag_ticks: self.lag_ticks,
            seconds: self.seconds,
            strides,
            weather: DressWeather {
                cold: 1.0 - self.world.season().leaves,
                rain: simulation.conditions.rain,
            },
            player: self.world.current_avatar().map(|avatar| avatar.position),
        };
        let people = simulation
            .crowd
            .people()
            .par_iter()
            .with_min_len(PEOPLE_PER_BATCH);
        people
            .filter(|person| is_visible(Model::Person, person.position))
            .flat_map_iter(|person| {
                let age = simulation
                    .residents
                    .register
                    .age_group(person.id.person_number());
                let figure = Instance::from_person(person, age, &moment);
                std::iter::once(figure).chain(figure.escort(person, moment.lag_ticks))
            })
            .collect()
    }
}
