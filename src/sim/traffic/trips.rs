//! Who travels, from where and to where: by land use, the hour and the time that the trip would take.

use super::navigation::Navigation;
use super::vehicle::{Body, Vehicle};
use crate::base::id::ThingId;
use crate::base::math::exp;
use crate::base::random::{Rng, Seed, Stream, WeightedIndex};
use crate::city::{Berth, BerthId, LaneId, Network, VehicleKind};
use crate::recipe::Parameters;
use crate::sim::demand;
use glam::Vec2;

/// Shares of all trips, and of those by car or van.
const SHARES: [(VehicleKind, f32); 3] = [
    (VehicleKind::Lorry, 0.03),
    (VehicleKind::Bus, 0.02),
    (VehicleKind::Cyclist, 0.05),
];
const TAXI_SHARE: f32 = 0.2;
/// A destination is one of this many, each less likely by a factor of e for every so many seconds.
const CANDIDATES: usize = 8;
const DECAY_S: f32 = 140.0;
/// A trip that would take longer is put off, with the same decay. Without this, the fixed number of vehicles
/// would all end up queueing at the worst bottleneck.
const PATIENCE_S: f32 = 420.0;
/// Nobody would drive a shorter way.
const SHORTEST_M: f32 = 350.0;

pub(super) struct Trips {
    pub next_serial: u32,
    pub stream: Stream,
    pub placement: Stream,
    /// For short and for long vehicles: the berths by their homes, and by their jobs. None if they have no berths.
    ends: [Option<[WeightedIndex; 2]>; 2],
    /// The recipe's car length over the modelled one.
    size_factor: f32,
}

impl Trips {
    pub fn new(network: &Network, parameters: &Parameters, seed: Seed) -> Self {
        let ends = [VehicleKind::Saloon, VehicleKind::Bus].map(|kind| {
            let by = |weight: fn(&Berth) -> f32| {
                WeightedIndex::new(
                    network
                        .berths
                        .iter()
                        .map(|berth| weight(berth) * f32::from(berth.takes(kind))),
                )
            };
            network
                .berths
                .iter()
                .any(|berth| berth.takes(kind))
                .then(|| [by(|berth| berth.homes), by(|berth| berth.jobs)])
        });
        Self {
            next_serial: 0,
            stream: seed.stream("trips"),
            placement: seed.stream("vehicle placement"),
            ends,
            size_factor: parameters.car_length_m / VehicleKind::MODEL_CAR_LENGTH_M,
        }
    }

    pub fn draw_kind(&self, rng: &mut Rng) -> VehicleKind {
        let rare = SHARES.into_iter().find(|&(kind, share)| {
            rng.chance(share) && self.ends[usize::from(kind.is_long())].is_some()
        });
        rare.map_or_else(|| VehicleKind::draw(rng, TAXI_SHARE), |(kind, _)| kind)
    }

    pub fn body(&self, kind: VehicleKind, paint: u32) -> Body {
        let scale = if kind.is_long() || kind == VehicleKind::Cyclist {
            1.0
        } else {
            self.size_factor
        };
        Body {
            kind,
            length_m: kind.size().x * scale,
            paint,
        }
    }

    /// It has no id until it is enrolled.
    pub fn vehicle(body: Body, lane: LaneId, front_m: f32, rng: &mut Rng) -> Vehicle {
        Vehicle::new(ThingId::default(), body, rng.unit(), lane, front_m)
    }

    pub fn enrol(&mut self, vehicle: &mut Vehicle) {
        vehicle.id = ThingId::vehicle(self.next_serial);
        self.next_serial = self.next_serial.wrapping_add(1);
    }

    /// Whether a trip at this hour leads from home (0) or from work (1).
    pub fn draw_start(hour: f32, rng: &mut Rng) -> usize {
        usize::from(!rng.chance(demand::share_leaving_home(hour)))
    }

    /// A berth among the homes (0) or the workplaces (1).
    pub fn draw_berth(&self, kind: VehicleKind, end: usize, rng: &mut Rng) -> Option<BerthId> {
        self.ends[usize::from(kind.is_long())]
            .as_ref()
            .map(|ends| BerthId::new(ends[end].draw(rng)))
    }

    /// Gives a vehicle its goal, and says whether the driver thinks the trip worth making.
    pub fn plan(
        &self,
        network: &Network,
        navigation: &Navigation,
        vehicle: &mut Vehicle,
        start: usize,
        rng: &mut Rng,
    ) -> bool {
        let kind = vehicle.body.kind;
        let place = |lane: LaneId| -> Vec2 { network.lanes[lane].path.at(0.0).truncate() };
        let candidates: [Option<((BerthId, f32), f32)>; CANDIDATES] = std::array::from_fn(|_| {
            let id = self
                .draw_berth(kind, 1 - start, rng)
                .filter(|&id| network.berths[id].takes(kind))?;
            let is_near = place(network.berths[id].lane).distance(place(vehicle.lane)) < SHORTEST_M;
            let seconds = navigation.seconds_to(id, vehicle);
            Some((
                (id, seconds),
                exp(-(seconds / DECAY_S).min(40.0)) * if is_near { 0.01 } else { 1.0 },
            ))
        });
        let chosen = rng.weighted(candidates.into_iter().flatten());
        vehicle.goal = chosen.map(|(goal, _)| goal);
        chosen
            .is_some_and(|(_, seconds)| rng.chance(exp((PATIENCE_S - seconds) / DECAY_S).max(0.02)))
    }
}
