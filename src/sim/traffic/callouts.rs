//! Vehicles that are called out to work in a lane, and then go back: repair crews, fire engines and
//! the like.

use super::{Traffic, TrafficContext, Vehicle, VehicleBody};
use crate::base::id::ThingId;
use crate::city::{BerthId, BerthKind, City, LaneId, RoadId, VehicleKind};
use crate::sim::street_control::crosswalks::Crosswalks;
use crate::sim::traffic::Network;
use glam::Vec2;

/// The shortest lane in which a vehicle can stop, and how far from its road one is looked for.
const MIN_WORK_LANE_M: f32 = 14.0;
const WORK_LANE_SEARCH_M: f32 = 150.0;
/// A vehicle leaves by the first of this many berths near its base that has a free way out.
const DEPOTS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fleet {
    Repair,
    Fire,
    Police,
    Ambulance,
    Refuse,
}

impl Fleet {
    const ALL: [Self; 5] = [
        Self::Repair,
        Self::Fire,
        Self::Police,
        Self::Ambulance,
        Self::Refuse,
    ];

    /// The paint that marks a vehicle as one of its own.
    fn livery(self) -> u32 {
        u32::MAX - self as u32
    }

    /// The vehicles that it sends, best first. A van goes where no lorry fits.
    fn kinds(self) -> &'static [VehicleKind] {
        match self {
            Self::Repair | Self::Ambulance => &[VehicleKind::Van],
            Self::Fire | Self::Refuse => &[VehicleKind::Lorry, VehicleKind::Van],
            Self::Police => &[VehicleKind::Saloon],
        }
    }
}

impl VehicleBody {
    pub fn fleet(&self) -> Option<Fleet> {
        Fleet::ALL.get((u32::MAX - self.paint) as usize).copied()
    }
}

impl Traffic {
    /// Starts a vehicle from the first depot near `base` that it can leave, and returns its id.
    pub fn send_on_call(
        &mut self,
        city: &City,
        context: &TrafficContext,
        crosswalks: &mut Crosswalks,
        fleet: Fleet,
        base: Vec2,
        road: RoadId,
    ) -> Option<ThingId> {
        let work_lane = match fleet {
            Fleet::Repair => None,
            _ => lane_from_nearer_end(city, road, base),
        };
        let work_lane = work_lane.or_else(|| find_work_lane(city, road))?;
        let lane = &city.network.lanes[work_lane];
        let (kind, depots) = fleet.kinds().iter().find_map(|&kind| {
            let depots = find_depots(city, fleet, kind, base);
            (!depots.is_empty() && (lane.admits_long_vehicles || !kind.is_long()))
                .then_some((kind, depots))
        })?;
        let body = self.trips.body(kind, fleet.livery());
        depots
            .into_iter()
            .find_map(|depot| self.send_crew(context, crosswalks, body, depot, work_lane))
    }

    /// Drops the route tables to the lanes that nobody is called to any more.
    pub fn prune_callout_routes(&mut self) {
        let called_to: Vec<LaneId> = self.vehicles().filter_map(Vehicle::lane_to_find).collect();
        self.navigation.retain_callout_routes(&called_to);
    }
}

/// The few berths nearest to a base that take a kind of vehicle. For a repair crew garages come
/// before all others, since a van can come out of one under anyone's eyes. The rest are in a hurry.
fn find_depots(city: &City, fleet: Fleet, kind: VehicleKind, base: Vec2) -> Vec<BerthId> {
    const MAX_DETOUR_M: f32 = 300.0;
    let berths = &city.network.berths;
    let distance_m = |id: BerthId| berths[id].way_out.point_at(0.0).truncate().distance(base);
    let mut depots: Vec<BerthId> = berths.ids().collect();
    if fleet != Fleet::Repair {
        depots.retain(|&id| {
            berths[id].admits(kind) && (!kind.is_long() || distance_m(id) < MAX_DETOUR_M)
        });
    }
    depots.sort_by_cached_key(|&id| {
        (
            fleet == Fleet::Repair && berths[id].kind != BerthKind::Garage,
            distance_m(id) as u32,
        )
    });
    depots.truncate(DEPOTS);
    depots
}

/// The lane in which to stop: by the kerb of the road itself, or of the nearest road that is long
/// enough.
fn find_work_lane(city: &City, road: RoadId) -> Option<LaneId> {
    let network = &city.network;
    let position = city.streets.roads[road].midpoint();

    let distance_m = |&lane: &LaneId| {
        let lanes_road = &city.streets.roads[network.road_of(lane)];
        lanes_road.midpoint().distance(position) as u32
    };
    city.lanes_near(position, WORK_LANE_SEARCH_M)
        .into_iter()
        .filter(|&lane| can_stop_in(network, lane))
        .min_by_key(distance_m)
}

/// The road's kerb lane that starts nearest to a base, which spares a long way round.
fn lane_from_nearer_end(city: &City, road: RoadId, base: Vec2) -> Option<LaneId> {
    let network = &city.network;
    let lanes = network
        .lanes_of(road)
        .filter(|&lane| can_stop_in(network, lane));
    lanes.min_by_key(|&lane| {
        let start = city.streets.roads[road]
            .ends
            .into_iter()
            .find(|&end| end != network.lanes[lane].junction);
        start.map(|start| city.streets.junctions[start].position.distance(base) as u32)
    })
}

/// Whether a vehicle that is called to a lane can stop there, by the kerb.
pub fn can_stop_in(network: &Network, lane: LaneId) -> bool {
    network.lanes[lane].length_m >= MIN_WORK_LANE_M && network.kerb_lane(lane) == lane
}
