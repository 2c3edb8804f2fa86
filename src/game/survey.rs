//! Works out what each lot meets with, and sums the city up.

use super::fields::Field;
use super::roads::RoadMap;
use super::supply::{Customer, Sharing, Supply, share_out};
use super::{Game, prices};
use crate::base::math::{exp, pow};
use crate::base::polygon::Rect;
use crate::city::{
    City, Lot, LotId, PropKind, SERVICE_COUNT, Service, WorksKind, Zone, district_index_at,
    land_price_per_m2,
};
use crate::sim::Simulation;
use crate::sim::civic::{NEUTRAL_LEVEL, ward_of_building};
use crate::sim::utilities::Utility;
use glam::Vec2;
use rayon::prelude::*;
use serde::Serialize;

/// How far each field spreads.
const ACCESS_RANGE_M: f32 = 150.0;
const POLLUTION_RANGE_M: f32 = 85.0;
const NOISE_RANGE_M: f32 = 50.0;
const NATURE_RANGE_M: f32 = 45.0;
/// The fields reach this far beyond the lots.
const MARGIN_M: f32 = 400.0;
/// People and jobs on a hectare, at which access is half as good as it can be.
const HALF_ACCESS_DENSITY: f32 = 220.0;
/// A job in industry fouls the air by this share of what a coal plant does.
const POLLUTION_PER_JOB: f32 = 0.00035;
/// What a lot has with nothing near it, good or bad.
const BARE_LAND_VALUE: f32 = 0.1;
const BARE_HAPPINESS: f32 = 0.45;
/// What a home loses of its happiness with no road, no power or no water.
const UNSUPPLIED_HARDSHIP: f32 = 0.4;
const MIN_LAND_VALUE: f32 = 0.02;
/// Growth uses these up, so every survey shares them out.
pub const UTILITIES: [Service; 2] = [Service::Power, Service::Water];
const CIVIC_SERVICES: [Service; 5] = [
    Service::Waste,
    Service::Police,
    Service::Fire,
    Service::Health,
    Service::Schools,
];

/// What a lot meets with. Each number runs from 0 to 1.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Reading {
    /// The network of roads that it fronts, if that leads anywhere.
    pub network: Option<u32>,
    /// By service.
    pub cover: [f32; SERVICE_COUNT],
    pub land_value: f32,
    pub pollution: f32,
    pub noise: f32,
    pub congestion: f32,
    pub crime: f32,
    pub happiness: f32,
}

impl Reading {
    pub fn cover(&self, service: Service) -> f32 {
        self.cover[service as usize]
    }

    /// The price of a square metre. Prices spread far wider than the values that growth compares.
    pub fn price_per_m2(&self) -> u32 {
        const EXPONENT: f32 = 2.5;
        land_price_per_m2(pow(self.land_value, EXPONENT))
    }

    fn civic_cover(&self) -> f32 {
        CIVIC_SERVICES
            .map(|service| self.cover(service))
            .iter()
            .sum::<f32>()
            / CIVIC_SERVICES.len() as f32
    }

    /// Whether it has a road, power and water.
    pub fn is_supplied(&self) -> bool {
        self.network.is_some()
            && self.cover(Service::Power) > 0.0
            && self.cover(Service::Water) > 0.0
    }
}

/// The means over all residents, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Wellbeing {
    pub happiness: f32,
    pub education: f32,
    pub land_value: f32,
    pub pollution: f32,
    pub crime: f32,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Census {
    pub population: u32,
    /// Those that are filled, in the zones and at works.
    pub jobs: u32,
    /// By zone, the room for people or jobs that stands or is rising.
    pub places: [u32; 3],
    /// By service.
    pub supplies: [Supply; SERVICE_COUNT],
    /// By network of roads, the power and the water that are left.
    pub spare_utilities: Vec<[i64; 2]>,
    /// The share of the residents for whom the universities have room.
    pub university_share: f32,
    pub wellbeing: Wellbeing,
    /// What the roads, and each service's works, would cost a month at full rates.
    pub road_upkeep: u64,
    pub running_costs: [u64; SERVICE_COUNT],
}

/// The fields that lots are read from.
struct Fields {
    activity: Field,
    pollution: Field,
    noise: Field,
    nature: Field,
}

/// Sums pairs of a weight and a field.
fn weighted_sum<const N: usize>(terms: [(f32, f32); N]) -> f32 {
    terms.map(|(weight, field)| weight * field).iter().sum()
}

/// Takes an amount from 0 up towards 1, ever more slowly.
fn saturated(amount: f32) -> f32 {
    1.0 - exp(-amount)
}

impl Fields {
    fn new(city: &City, customers: &[Customer], centres: &[Vec2]) -> Self {
        let area = Rect::around(centres.iter().copied()).grown(MARGIN_M);
        let [mut activity, mut pollution, mut noise] = [(); 3].map(|()| Field::over(area));
        for (customer, &centre) in customers.iter().zip(centres) {
            activity.add(centre, (customer.residents + customer.jobs) as f32);
            let smoke = match (customer.lot.works(), customer.lot.zone()) {
                (Some(kind), _) => kind.traits().pollution,
                (_, Some(Zone::Industry)) => POLLUTION_PER_JOB * customer.jobs as f32,
                _ => 0.0,
            };
            let loudness = match customer.lot.works() {
                Some(WorksKind::Airport) => 12.0,
                Some(WorksKind::Stadium | WorksKind::Heliport) => 1.5,
                Some(WorksKind::WindTurbine) => 0.3,
                _ => smoke,
            };
            pollution.add(centre, 9.0 * smoke);
            noise.add(centre, 2.0 * loudness);
        }
        Self {
            activity: activity.blurred(ACCESS_RANGE_M),
            pollution: pollution.blurred(POLLUTION_RANGE_M),
            noise: noise.blurred(NOISE_RANGE_M),
            nature: trees_and_water(city, area).blurred(NATURE_RANGE_M),
        }
    }
}

fn trees_and_water(city: &City, area: Rect) -> Field {
    const PER_TREE: f32 = 0.02;
    const PER_M_OF_SHORE: f32 = 0.03;
    /// An edge of the land is a shore if there is water this far beyond it.
    const OFFSHORE_M: f32 = 20.0;
    let mut nature = Field::over(area);
    for tree in city
        .props
        .iter()
        .filter(|prop| matches!(prop.kind, PropKind::Tree | PropKind::Conifer))
    {
        nature.add(tree.position.truncate(), PER_TREE);
    }
    for land in &city.terrain.lands {
        for (start, end) in land
            .coast
            .edges()
            .filter(|&(start, _)| area.distance_inside(start) > 0.0)
        {
            let offshore = start.midpoint(end) - (end - start).normalize().perp() * OFFSHORE_M;
            if city.terrain.mainland.height_at(offshore) < 0.0 {
                nature.add(start.midpoint(end), PER_M_OF_SHORE * start.distance(end));
            }
        }
    }
    nature
}

impl Game {
    /// Gives each lot a fresh reading, and takes the census. Only the `services` are shared out
    /// again, and the others keep their cover.
    pub(super) fn survey(&mut self, city: &City, simulation: &Simulation, services: &[Service]) {
        self.is_survey_due = false;
        self.has_grown = false;
        let roads = RoadMap::new(city, &simulation.traffic);
        let customers = self.customers(city, &roads);
        let centres: Vec<Vec2> = customers
            .iter()
            .map(|customer| customer.lot.centre())
            .collect();
        let share =
            |&service: &Service| share_out(service, self.rates.effect(service), &customers, &roads);
        let (sharings, fields): (Vec<Sharing>, _) = rayon::join(
            || services.par_iter().map(share).collect(),
            || (!centres.is_empty()).then(|| Fields::new(city, &customers, &centres)),
        );
        for (index, customer) in customers.iter().enumerate() {
            let mut reading = Reading {
                cover: self.lots[customer.id.index()].reading.cover,
                ..Reading::default()
            };
            for sharing in &sharings {
                reading.cover[sharing.service as usize] = sharing.cover[index];
            }
            read_road(&mut reading, customer, city, &roads, simulation);
            self.withhold_for_incidents(customer.id, &mut reading);
            if let Some(fields) = &fields {
                self.read_fields(&mut reading, fields, centres[index]);
                let ward = &simulation.civic.wards[ward_of_lot(city, customer.lot)];
                reading.happiness = (reading.happiness + ward.happiness_shift()).clamp(0.0, 1.0);
            }
            self.lots[customer.id.index()].reading = reading;
        }
        self.census = self.take_census(city, &customers, &sharings);
    }

    fn customers<'a>(&self, city: &'a City, roads: &RoadMap) -> Vec<Customer<'a>> {
        let customer = |(id, lot): (LotId, &'a Lot)| {
            let occupants = lot
                .works()
                .map_or(self.occupants(city, id), |kind| kind.traits().jobs);
            let (residents, jobs) = if lot.zone() == Some(Zone::Homes) {
                (occupants, 0)
            } else {
                (0, occupants)
            };
            Customer {
                id,
                lot,
                access: roads.access(lot),
                residents,
                jobs,
            }
        };
        city.lots.entries().map(customer).collect()
    }

    /// Completes a reading that has its cover and its road's part.
    fn read_fields(&self, reading: &mut Reading, fields: &Fields, point: Vec2) {
        let density = fields.activity.per_hectare_at(point);
        let access = density / (density + HALF_ACCESS_DENSITY);
        let nature = saturated(fields.nature.per_hectare_at(point));
        let uncollected = access * (1.0 - reading.cover(Service::Waste));
        let unpoliced = 1.0 - 0.9 * reading.cover(Service::Police);
        let unschooled = 1.0 - 0.4 * self.census.wellbeing.education;
        reading.pollution = saturated(fields.pollution.per_hectare_at(point) + 0.3 * uncollected);
        reading.noise = saturated(fields.noise.per_hectare_at(point) + reading.noise);
        reading.crime = (self.rules().crime * access * unpoliced * unschooled).min(1.0);
        let civic = reading.civic_cover();
        let leisure = reading.cover(Service::Leisure);
        let nuisance = weighted_sum([
            (0.3, reading.pollution),
            (0.07, reading.noise),
            (0.08, reading.congestion),
            (0.16, reading.crime),
        ]);
        let appeal = weighted_sum([(0.55, access), (0.2, civic), (0.1, leisure), (0.1, nature)]);
        reading.land_value = (BARE_LAND_VALUE + appeal - nuisance).clamp(MIN_LAND_VALUE, 1.0);
        let comfort = weighted_sum([(0.3, civic), (0.2, leisure), (0.1, nature)]);
        let hardship = weighted_sum([
            (UNSUPPLIED_HARDSHIP, f32::from(!reading.is_supplied())),
            (0.012, self.rates.excess_tax_percent()),
        ]);
        reading.happiness = (BARE_HAPPINESS + comfort - nuisance - hardship).clamp(0.0, 1.0);
    }

    fn take_census(&self, city: &City, customers: &[Customer], sharings: &[Sharing]) -> Census {
        let mut census = Census {
            road_upkeep: prices::road_upkeep(city),
            supplies: self.census.supplies,
            ..Census::default()
        };
        let mut university_places = 0;
        for Customer {
            lot,
            residents,
            jobs,
            ..
        } in customers
        {
            census.population += residents;
            census.jobs += jobs;
            if let Some(zone) = lot.zone() {
                census.places[zone as usize] += lot.places;
            }
            if let Some(traits) = lot.works().map(WorksKind::traits) {
                let cost = u64::from(traits.running_cost) * u64::from(lot.places)
                    / u64::from(traits.capacity);
                census.running_costs[traits.service as usize] += cost;
            }
            if lot.works() == Some(WorksKind::University) {
                university_places += lot.places;
            }
        }
        for sharing in sharings {
            let total = &mut census.supplies[sharing.service as usize];
            total.capacity = sharing.supplies.iter().map(|supply| supply.capacity).sum();
            total.load = sharing.supplies.iter().map(|supply| supply.load).sum();
        }
        let [power, water] = UTILITIES.map(|service| {
            let sharing = sharings.iter().find(|sharing| sharing.service == service);
            &sharing.expect("every survey has the utilities").supplies
        });
        census.spare_utilities = power
            .iter()
            .zip(water)
            .map(|(power, water)| [power.spare(), water.spare()])
            .collect();
        census.university_share =
            (university_places as f32 / census.population.max(1) as f32).min(1.0);
        census.wellbeing = self.mean_wellbeing(customers, census.population);
        census
    }

    /// By ward, how happy its homes would be without the cuts and all else that its mood counts.
    pub fn resting_moods(&self, city: &City, simulation: &Simulation) -> Vec<f32> {
        let wards = &simulation.civic.wards;
        let mut totals = vec![0.0; wards.len()];
        let mut headcounts = vec![0.0; wards.len()];
        for (id, lot, life) in self
            .lots_of(city)
            .filter(|(_, lot, _)| lot.zone() == Some(Zone::Homes))
        {
            let is_cut = |utility: Utility| {
                lot.road.is_some_and(|road| {
                    simulation
                        .utilities
                        .cut_upstream_of_road(utility, road)
                        .is_some()
                })
            };
            let loss_to_cuts = UNSUPPLIED_HARDSHIP
                * f32::from(
                    !life.reading.is_supplied()
                        && (is_cut(Utility::Power) || is_cut(Utility::Water)),
                );
            let ward = ward_of_lot(city, lot);
            let residents = self.occupants(city, id) as f32;
            totals[ward] +=
                residents * (life.reading.happiness + loss_to_cuts - wards[ward].happiness_shift());
            headcounts[ward] += residents;
        }
        let mean = |(total, headcount): (f32, f32)| {
            if headcount > 0.0 {
                (total / headcount).clamp(0.0, 1.0)
            } else {
                NEUTRAL_LEVEL
            }
        };
        totals.into_iter().zip(headcounts).map(mean).collect()
    }

    fn mean_wellbeing(&self, customers: &[Customer], population: u32) -> Wellbeing {
        let mut mean = Wellbeing::default();
        for customer in customers.iter().filter(|customer| customer.residents > 0) {
            let share = customer.residents as f32 / population as f32;
            let life = &self.lots[customer.id.index()];
            mean.happiness += share * life.reading.happiness;
            mean.education += share * life.schooling;
            mean.land_value += share * life.reading.land_value;
            mean.pollution += share * life.reading.pollution;
            mean.crime += share * life.reading.crime;
        }
        mean
    }
}

/// Adds what a lot's road brings to its reading: a way out, noise, congestion and any cut mains.
fn read_road(
    reading: &mut Reading,
    customer: &Customer,
    city: &City,
    roads: &RoadMap,
    simulation: &Simulation,
) {
    let Some(access) = customer.access else {
        return;
    };
    reading.network = roads.is_main[access.network].then_some(access.network as u32);
    reading.congestion = roads.congestion(access.road);
    reading.noise =
        0.1 * f32::from(city.streets.roads[access.road].class.rank()) + 0.4 * reading.congestion;
    for (utility, service) in [
        (Utility::Power, Service::Power),
        (Utility::Water, Service::Water),
    ] {
        if simulation
            .utilities
            .cut_upstream_of_road(utility, access.road)
            .is_some()
        {
            reading.cover[service as usize] = 0.0;
        }
    }
}

/// The ward of a lot's building, or of its ground if it has none.
fn ward_of_lot(city: &City, lot: &Lot) -> usize {
    match lot.building {
        Some(building) => ward_of_building(city, building).into(),
        None => district_index_at(&city.districts, &city.terrain.mainland, lot.centre()),
    }
}
