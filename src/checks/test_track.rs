//! Identical cars on a ring road, driven by the city's own traffic step, and the closed forms for
//! uniform flow in the Intelligent Driver Model (IDM).

use super::statistics::bisect;
use super::{KMH_PER_MPS, METRES_PER_KM};
use crate::base::random::Seed;
use crate::city::{LaneId, Network, TICKS_PER_SECOND, VehicleKind};
use crate::recipe::Parameters;
use crate::sim::street_control::crosswalks::Crosswalks;
use crate::sim::traffic::{Traffic, TrafficContext};

/// On a ring of this length, the number of cars is the density per km.
const KILOMETRE_RING_M: f32 = 1000.0;
/// The first car on that ring starts this far short of the lane's end.
const FIRST_CAR_SETBACK_M: f32 = 2.0;

/// A closed road of one lane, with cars that are placed by hand.
pub struct TestTrack {
    network: Network,
    pub traffic: Traffic,
    crosswalks: Crosswalks,
    raw_tick: u64,
}

/// How a car starts on a [`TestTrack`].
pub struct CarStart {
    /// How far along the lane its front is.
    pub front_m: f32,
    pub speed_mps: f32,
}

/// Returns a ring road of one lane, with the speed limit of the recipe's avenues.
pub fn ring_road(length_m: f32, parameters: &Parameters) -> Network {
    let speed_limit_mps = parameters.avenue_speed_kmh / 3.6;
    Network::ring_road(length_m, speed_limit_mps)
}

impl TestTrack {
    /// Places saloon cars with middling drivers in the network's first lane.
    pub fn new(
        network: Network,
        parameters: &Parameters,
        cars: impl IntoIterator<Item = CarStart>,
    ) -> Self {
        let mut traffic = Traffic::new(&network, parameters, Seed::from_text("ring"));
        for car in cars {
            traffic.place_vehicle(
                &TrafficContext::without_demand(&network, 0),
                VehicleKind::Saloon,
                LaneId(0),
                car.front_m,
                car.speed_mps,
            );
        }
        Self {
            traffic,
            crosswalks: Crosswalks::new(&network),
            network,
            raw_tick: 0,
        }
    }

    /// Spaces cars evenly round a ring of 1 km, all at one speed. `nudge_m` says, for a car's index
    /// from the front, how far ahead of its even place it starts.
    pub fn kilometre_ring(
        parameters: &Parameters,
        car_count: usize,
        speed_mps: f32,
        nudge_m: impl Fn(usize) -> f32,
    ) -> Self {
        let network = ring_road(KILOMETRE_RING_M, parameters);
        let first_front_m = network.lanes[0].length_m - FIRST_CAR_SETBACK_M;
        let cars = (0..car_count).map(|index| {
            let behind_first_m = KILOMETRE_RING_M * index as f32 / car_count as f32;
            CarStart {
                front_m: first_front_m - behind_first_m + nudge_m(index),
                speed_mps,
            }
        });
        Self::new(network, parameters, cars)
    }

    /// Runs the traffic for one tick.
    pub fn run_tick(&mut self) {
        self.raw_tick += 1;
        let context = TrafficContext::without_demand(&self.network, self.raw_tick);
        self.traffic.step(&context, &mut self.crosswalks);
    }

    pub fn run_seconds(&mut self, seconds: u32) {
        for _ in 0..seconds * TICKS_PER_SECOND {
            self.run_tick();
        }
    }

    pub fn mean_speed_mps(&self) -> f64 {
        let cars = self.traffic.vehicles();
        let total_mps: f64 = cars.map(|car| f64::from(car.speed_mps)).sum();
        total_mps / self.traffic.count() as f64
    }
}

/// The IDM's equilibrium, in which identical drivers keep equal gaps at one speed.
#[derive(Clone, Copy)]
pub struct UniformFlow {
    /// The IDM's v0.
    pub desired_speed_mps: f64,
    /// The IDM's T.
    pub headway_s: f64,
    /// The IDM's s0.
    pub standing_gap_m: f64,
    pub car_length_m: f64,
}

impl UniformFlow {
    /// Takes the drivers in the middle of the recipe's range, on an avenue.
    pub fn from_parameters(parameters: &Parameters) -> Self {
        Self {
            desired_speed_mps: f64::from(parameters.avenue_speed_kmh) / KMH_PER_MPS,
            headway_s: f64::from(parameters.headway_min_s + parameters.headway_max_s) / 2.0,
            standing_gap_m: parameters.standing_gap_m.into(),
            car_length_m: parameters.car_length_m.into(),
        }
    }

    /// Returns the gap that a driver wants behind a car at the same speed: s* = s0 + vT.
    pub fn desired_gap_m(&self, speed_mps: f64) -> f64 {
        self.standing_gap_m + speed_mps * self.headway_s
    }

    /// Returns the gap at which a driver holds a speed: s_e = (s0 + vT) / √(1 - (v/v0)⁴).
    pub fn equilibrium_gap_m(&self, speed_mps: f64) -> f64 {
        let share = speed_mps / self.desired_speed_mps;
        let free_road_term = 1.0 - share * share * share * share;
        self.desired_gap_m(speed_mps) / free_road_term.max(0.0).sqrt()
    }

    /// Returns the density at which traffic holds a speed: ρ = 1/(s_e + length).
    pub fn density_per_km(&self, speed_mps: f64) -> f64 {
        METRES_PER_KM / (self.equilibrium_gap_m(speed_mps) + self.car_length_m)
    }

    /// Returns the density at which traffic stands still.
    pub fn jam_density_per_km(&self) -> f64 {
        self.density_per_km(0.0)
    }

    /// Returns the speed that traffic holds at a density.
    pub fn speed_mps(&self, density_per_km: f64) -> f64 {
        const ITERATIONS: u32 = 50;
        // Density falls as speed rises, so bisection finds the one speed that fits.
        let is_too_slow = |speed_mps: f64| self.density_per_km(speed_mps) > density_per_km;
        bisect(0.0..self.desired_speed_mps, ITERATIONS, is_too_slow)
    }

    /// Returns how many vehicles pass a point each hour, at a density.
    pub fn flow_per_hour(&self, density_per_km: f64) -> f64 {
        KMH_PER_MPS * density_per_km * self.speed_mps(density_per_km)
    }

    /// Returns `[density per km, flow per hour]` points, from an empty road to a jam.
    pub fn fundamental_diagram(&self) -> Vec<[f64; 2]> {
        const INTERVALS: u32 = 200;
        (0..=INTERVALS)
            .map(|step| self.jam_density_per_km() * f64::from(step) / f64::from(INTERVALS))
            .map(|density| [density, self.flow_per_hour(density)])
            .collect()
    }

    /// Returns the greatest flow of the fundamental diagram.
    pub fn capacity_per_hour(&self) -> f64 {
        let flows = self
            .fundamental_diagram()
            .into_iter()
            .map(|[_density, flow]| flow);
        flows.fold(0.0, f64::max)
    }
}
