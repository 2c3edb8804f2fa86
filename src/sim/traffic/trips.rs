//! The trips of visitors, taxis and deliveries. It is a gravity model, which goes by land use, the
//! hour and the time that the trip would take.

use super::navigation::Navigation;
use super::vehicle::{Vehicle, VehicleBody};
use crate::base::id::ThingId;
use crate::base::math::exp;
use crate::base::random::{RandomStream, Rng, Seed, WeightedIndex};
use crate::city::{Berth, BerthId, LaneId, Network, VehicleKind};
use crate::recipe::Parameters;
use crate::sim::demand;

/// The chance of each kind that is not a car or a van. They are tried in this order.
const RARE_KIND_SHARES: [(VehicleKind, f32); 2] =
    [(VehicleKind::Lorry, 0.04), (VehicleKind::Cyclist, 0.03)];
/// The share of taxis among the cars and vans.
const TAXI_SHARE: f32 = 0.24;
/// A destination is chosen among this many berths.
const CANDIDATES: usize = 8;
/// A destination is less likely by a factor of e for each of these in its travel time, up to a
/// limit.
const DECAY_S: f32 = 140.0;
const MAX_DECAY_EXPONENT: f32 = 40.0;
/// A trip that would take longer is put off, with the same decay. Without this, the fixed number of
/// vehicles would all end up queueing at the worst bottleneck.
const ACCEPTABLE_TRIP_S: f32 = 420.0;
/// The chance that a trip is made, however long it would take.
const MIN_TRIP_CHANCE: f32 = 0.02;
/// Hardly anyone would drive a shorter way than this, so a nearer destination has a small weight.
const MIN_DRIVE_M: f32 = 350.0;
const NEAR_DESTINATION_WEIGHT: f32 = 0.01;

pub(super) struct Trips {
    /// The number that the next vehicle's id is made from.
    pub next_serial: u32,
    pub stream: RandomStream,
    /// For the slots that the first vehicles stand in.
    pub placement: RandomStream,
    /// By size class; none for a class that no berth takes.
    berth_weights: [Option<BerthWeights>; 2],
    /// The recipe's car length over the modelled one.
    car_scale: f32,
}

/// The land use at one end of a trip.
#[derive(Clone, Copy)]
pub(super) enum TripEnd {
    Home,
    Work,
}

/// The berths, weighted by the homes and by the jobs around them.
struct BerthWeights {
    by_homes: WeightedIndex,
    by_jobs: WeightedIndex,
}

#[derive(Clone, Copy)]
struct CandidateDestination {
    berth: BerthId,
    travel_time_s: f32,
    weight: f32,
}

impl TripEnd {
    /// Draws where a trip at this hour starts.
    pub fn draw_origin(hour: f32, rng: &mut Rng) -> Self {
        if rng.chance(demand::share_leaving_home(hour)) {
            Self::Home
        } else {
            Self::Work
        }
    }

    fn opposite(self) -> Self {
        match self {
            Self::Home => Self::Work,
            Self::Work => Self::Home,
        }
    }
}

impl BerthWeights {
    fn by_size_class(network: &Network) -> [Option<Self>; 2] {
        [VehicleKind::Saloon, VehicleKind::Bus].map(|kind| Self::for_kind(network, kind))
    }

    /// Weights in which a berth that does not take `kind` has none, unless no berth takes it.
    fn for_kind(network: &Network, kind: VehicleKind) -> Option<Self> {
        let weighted_by = |weight: fn(&Berth) -> f32| {
            let berths = (0..network.berths.slot_count()).map(|index| network.berths.get(index));
            WeightedIndex::new(
                berths.map(|berth| berth.filter(|berth| berth.admits(kind)).map_or(0.0, weight)),
            )
        };
        let has_berths = network.berths.iter().any(|berth| berth.admits(kind));
        has_berths.then(|| Self {
            by_homes: weighted_by(|berth| berth.home_weight),
            by_jobs: weighted_by(|berth| berth.job_weight),
        })
    }
}

/// A standing vehicle whose driver has a random headway. It has no id yet.
pub(super) fn vehicle_with_random_driver(
    body: VehicleBody,
    lane: LaneId,
    front_m: f32,
    rng: &mut Rng,
) -> Vehicle {
    Vehicle::new(ThingId::default(), body, rng.fraction(), lane, front_m)
}

impl Trips {
    pub fn new(network: &Network, parameters: &Parameters, seed: Seed) -> Self {
        Self {
            next_serial: 0,
            stream: seed.stream("trips"),
            placement: seed.stream("vehicle placement"),
            berth_weights: BerthWeights::by_size_class(network),
            car_scale: parameters.car_length_m / VehicleKind::MODEL_CAR_LENGTH_M,
        }
    }

    /// Takes in the berths of an edited network.
    pub fn weigh_berths(&mut self, network: &Network) {
        self.berth_weights = BerthWeights::by_size_class(network);
    }

    fn berth_weights(&self, kind: VehicleKind) -> Option<&BerthWeights> {
        self.berth_weights[usize::from(kind.is_long())].as_ref()
    }

    /// Draws the kind of vehicle for a trip. A rare kind is drawn only if some berth takes it.
    pub fn draw_kind(&self, rng: &mut Rng) -> VehicleKind {
        for (kind, share) in RARE_KIND_SHARES {
            if rng.chance(share) && self.berth_weights(kind).is_some() {
                return kind;
            }
        }
        VehicleKind::random_light_vehicle(rng, TAXI_SHARE)
    }

    /// A body of some kind. Cars and vans are scaled to the recipe's car length.
    pub fn body(&self, kind: VehicleKind, paint: u32) -> VehicleBody {
        let has_fixed_size = kind.is_long() || kind == VehicleKind::Cyclist;
        let scale = if has_fixed_size { 1.0 } else { self.car_scale };
        VehicleBody {
            kind,
            length_m: kind.size().x * scale,
            paint,
        }
    }

    /// Hands out the id of a new vehicle.
    pub fn next_id(&mut self) -> ThingId {
        let id = ThingId::vehicle(self.next_serial);
        self.next_serial = self.next_serial.wrapping_add(1);
        id
    }

    /// Draws a berth among the homes or the workplaces; none if no berth takes the kind's size
    /// class.
    pub fn draw_berth(&self, kind: VehicleKind, end: TripEnd, rng: &mut Rng) -> Option<BerthId> {
        let weights = self.berth_weights(kind)?;
        let index = match end {
            TripEnd::Home => weights.by_homes.sample(rng),
            TripEnd::Work => weights.by_jobs.sample(rng),
        };
        Some(BerthId::new(index))
    }

    /// Gives a vehicle its destination, and returns whether the driver thinks the trip worth
    /// making.
    pub fn plan_trip(
        &self,
        network: &Network,
        navigation: &Navigation,
        vehicle: &mut Vehicle,
        origin: TripEnd,
        rng: &mut Rng,
    ) -> bool {
        let end = if vehicle.body.kind.delivers() {
            TripEnd::Work
        } else {
            origin.opposite()
        };
        let candidates: [Option<CandidateDestination>; CANDIDATES] = std::array::from_fn(|_| {
            let berth = self.draw_berth(vehicle.body.kind, end, rng)?;
            CandidateDestination::weigh(network, navigation, vehicle, berth)
        });
        let chosen = rng.pick_weighted(
            candidates
                .into_iter()
                .flatten()
                .map(|candidate| (candidate, candidate.weight)),
        );
        vehicle.destination = chosen.map(|chosen| chosen.berth);
        chosen.is_some_and(|chosen| {
            let willingness = exp((ACCEPTABLE_TRIP_S - chosen.travel_time_s) / DECAY_S);
            rng.chance(willingness.max(MIN_TRIP_CHANCE))
        })
    }
}

impl CandidateDestination {
    /// Weighs a berth by the deterrence of the trip to it; none if it does not take the vehicle.
    fn weigh(
        network: &Network,
        navigation: &Navigation,
        vehicle: &Vehicle,
        berth: BerthId,
    ) -> Option<Self> {
        if !network.berths[berth].admits(vehicle.body.kind) {
            return None;
        }
        let start_of = |lane: LaneId| network.lanes[lane].path.point_at(0.0).truncate();
        let distance_m = start_of(network.berths[berth].lane).distance(start_of(vehicle.lane));
        let distance_weight = if distance_m < MIN_DRIVE_M {
            NEAR_DESTINATION_WEIGHT
        } else {
            1.0
        };
        let travel_time_s = navigation.travel_time_s(vehicle, berth);
        let time_weight = exp(-(travel_time_s / DECAY_S).min(MAX_DECAY_EXPONENT));
        Some(Self {
            berth,
            travel_time_s,
            weight: time_weight * distance_weight,
        })
    }
}
