//! Identical cars on a ring road, driven by the city's own traffic step, and the IDM's uniform flow.

use crate::base::random::Seed;
use crate::city::{LaneId, Network, TICKS_PER_SECOND, VehicleKind};
use crate::recipe::Parameters;
use crate::sim::street_control::crosswalks::Crosswalks;
use crate::sim::traffic::{Traffic, TrafficContext};

pub struct TestTrack {
    network: Network,
    pub traffic: Traffic,
    crosswalks: Crosswalks,
    raw_tick: u64,
}

impl TestTrack {
    /// `cars` gives each one's front and speed.
    pub fn new(
        network: Network,
        parameters: &Parameters,
        cars: impl IntoIterator<Item = (f32, f32)>,
    ) -> Self {
        let mut traffic = Traffic::new(&network, parameters, Seed::from_text("ring"));
        for (front_m, speed) in cars {
            traffic.place(
                &TrafficContext::closed(&network, 0),
                VehicleKind::Saloon,
                LaneId(0),
                front_m,
                speed,
            );
        }
        Self {
            traffic,
            crosswalks: Crosswalks::new(&network),
            network,
            raw_tick: 0,
        }
    }

    /// A kilometre's ring of cars at one speed, each `nudge` metres ahead of its even place.
    pub fn ring(
        parameters: &Parameters,
        count: usize,
        speed: f32,
        nudge: impl Fn(usize) -> f32,
    ) -> Self {
        let network = Network::ring(1000.0, parameters.avenue_speed_kmh / 3.6);
        let first_m = network.lanes[0].length_m - 2.0;
        Self::new(
            network,
            parameters,
            (0..count).map(|car| {
                (
                    first_m - 1000.0 * car as f32 / count as f32 + nudge(car),
                    speed,
                )
            }),
        )
    }

    pub fn step(&mut self) {
        self.raw_tick += 1;
        self.traffic.step(
            &TrafficContext::closed(&self.network, self.raw_tick),
            &mut self.crosswalks,
        );
    }

    pub fn run(&mut self, seconds: u32) {
        (0..seconds * TICKS_PER_SECOND).for_each(|_| self.step());
    }

    pub fn mean_speed(&self) -> f64 {
        self.traffic
            .vehicles()
            .map(|vehicle| f64::from(vehicle.speed))
            .sum::<f64>()
            / self.traffic.count() as f64
    }
}

/// The closed forms, for drivers in the middle of the recipe's range.
#[derive(Clone, Copy)]
pub struct UniformFlow {
    pub v0: f64,
    pub headway_s: f64,
    pub s0: f64,
    pub length_m: f64,
}

impl UniformFlow {
    pub fn of(parameters: &Parameters) -> Self {
        Self {
            v0: f64::from(parameters.avenue_speed_kmh) / 3.6,
            headway_s: f64::from(parameters.headway_min_s + parameters.headway_max_s) / 2.0,
            s0: parameters.standing_gap_m.into(),
            length_m: parameters.car_length_m.into(),
        }
    }

    /// s_e = (s0 + vT) / √(1 - (v/v0)⁴).
    pub fn gap_m(&self, speed: f64) -> f64 {
        let share = speed / self.v0;
        (self.s0 + speed * self.headway_s) / (1.0 - share * share * share * share).max(0.0).sqrt()
    }

    /// ρ = 1/(s_e + length), per km.
    pub fn density(&self, speed: f64) -> f64 {
        1000.0 / (self.gap_m(speed) + self.length_m)
    }

    /// Density falls as speed rises, so bisection finds the one speed that fits.
    pub fn speed(&self, density_per_km: f64) -> f64 {
        super::statistics::bisect([0.0, self.v0], 50, |speed| {
            self.density(speed) > density_per_km
        })
    }

    /// Vehicles an hour.
    pub fn flow(&self, density_per_km: f64) -> f64 {
        3.6 * density_per_km * self.speed(density_per_km)
    }

    /// Flow against density, from an empty road to a jam.
    pub fn diagram(&self) -> Vec<[f64; 2]> {
        (0..=200)
            .map(|step| self.density(0.0) * f64::from(step) / 200.0)
            .map(|density| [density, self.flow(density)])
            .collect()
    }
}
