//! Who lives and works where. Nothing is stored for a resident: all of it follows from their number.
//!
//! Buildings are put in order along a curve that fills the map, so that near in the order is near on the ground; a
//! building's place in that order is its *rank*. Residents fill the dwellings in that order. Shuffled among their
//! neighbours they take *seats*, which are spread evenly over the jobs in the same order.

use crate::base::random::Stream;
use crate::city::names::{forename, surname};
use crate::city::{Building, City, Use};
use glam::{UVec2, Vec2};
use std::ops::Range;

/// Where each of a run of six households begins, and where the run ends.
const HOUSEHOLD_STARTS: [u32; 7] = [0, 2, 3, 5, 8, 9, 11];
/// Residents are shuffled among this many neighbours.
const SHUFFLED: u32 = 1 << 13;
/// Each is the other's inverse modulo 2³², so the shuffle can be undone.
const SHUFFLES: [u32; 2] = [0x9e37_79b1, 0x0e8b_2f51];
const TEAM: u32 = 6;
/// What shops on the ground floor add to a building's jobs.
const SHOP_JOBS: u32 = 4;
/// People use one of this many shops to either side of them.
const SHOPS_NEARBY: usize = 12;
const CURVE_BITS: u32 = 12;

/// What a building has room for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capacity {
    pub dwellings: u32,
    pub jobs: u32,
}

pub struct Premises {
    /// Indices into the city's buildings and doors. Nobody walks from a building whose door is not on a sidewalk.
    pub building: usize,
    pub door: Option<u32>,
    pub capacity: Capacity,
    pub position: Vec2,
    /// How far along the curve it lies.
    key: u32,
}

pub struct Register {
    /// By rank.
    pub premises: Vec<Premises>,
    /// By building.
    pub ranks: Vec<u32>,
    /// By rank, and then for the end: the first resident, and the first seat.
    first_residents: Vec<u32>,
    first_seats: Vec<u32>,
    seats: u64,
    jobs: u64,
    shops: Vec<u32>,
    /// The corner and the size of what the curve fills.
    area: [Vec2; 2],
    pub(super) habits: Stream,
    names: Stream,
}

impl Capacity {
    pub fn of(building: &Building) -> Self {
        let m2_a_job = match building.usage {
            Use::Homes => f32::INFINITY,
            Use::Offices => 28.0,
            Use::Workshops => 55.0,
            Use::Hotel => 90.0,
            Use::Storage => 220.0,
            Use::Garage => 1200.0,
            _ => 70.0,
        };
        Self {
            dwellings: if building.usage == Use::Homes {
                building.dwellings()
            } else {
                0
            },
            jobs: (building.floor_area_m2() / m2_a_job).ceil() as u32
                + SHOP_JOBS * u32::from(building.has_shops),
        }
    }
}

fn first_of_household(household: u32) -> u32 {
    household / 6 * HOUSEHOLD_STARTS[6] + HOUSEHOLD_STARTS[household as usize % 6]
}

fn household_of(resident: u32) -> u32 {
    let within =
        HOUSEHOLD_STARTS.partition_point(|&start| start <= resident % HOUSEHOLD_STARTS[6]) - 1;
    resident / HOUSEHOLD_STARTS[6] * 6 + within as u32
}

fn shuffled(number: u32, factor: u32) -> u32 {
    number / SHUFFLED * SHUFFLED + number.wrapping_mul(factor) % SHUFFLED
}

/// How far along Hilbert's curve through an area a point lies.
fn along_curve([corner, size]: [Vec2; 2], point: Vec2) -> u32 {
    let last = (1 << CURVE_BITS) - 1;
    let mut cell = ((point - corner) / size.max_element() * last as f32)
        .as_uvec2()
        .min(UVec2::splat(last));
    let mut along = 0;
    for bit in (0..CURVE_BITS).rev() {
        let half = cell >> bit & 1;
        along = along << 2 | (3 * half.x) ^ half.y;
        if half.y == 0 {
            cell = UVec2::new(cell.y, cell.x) ^ (last * half.x);
        }
    }
    along
}

impl Register {
    /// `capacities` are by building.
    pub fn new(city: &City, capacities: &[Capacity]) -> Self {
        let area = [
            city.terrain.built_bounds.min,
            city.terrain.built_bounds.size(),
        ];
        let of_building = |(building, &capacity): (usize, &Capacity)| {
            let position = city.buildings[building].lot.centroid();
            Premises {
                building,
                door: None,
                capacity,
                position,
                key: along_curve(area, position),
            }
        };
        let mut premises: Vec<Premises> = capacities.iter().enumerate().map(of_building).collect();
        city.walks
            .doors
            .iter()
            .zip(0..)
            .for_each(|(door, index)| premises[door.building].door = Some(index));
        premises.sort_by_key(|own| own.key);
        let mut ranks = vec![0; premises.len()];
        premises
            .iter()
            .zip(0..)
            .for_each(|(own, rank)| ranks[own.building] = rank);
        let totals = |count: fn(&Capacity) -> u32| {
            let sums = premises.iter().scan(0, move |sum, own| {
                *sum += count(&own.capacity);
                Some(*sum)
            });
            [0].into_iter().chain(sums)
        };
        let first_residents: Vec<u32> = totals(|own| own.dwellings)
            .map(first_of_household)
            .collect();
        let seats = u64::from(
            first_residents[premises.len()]
                .next_multiple_of(SHUFFLED)
                .max(1),
        );
        let jobs = totals(|own| own.jobs).last().map_or(0, u64::from);
        let first_seats = totals(|own| own.jobs)
            .map(|job| (u64::from(job) * seats).div_ceil(jobs.max(1)) as u32)
            .collect();
        let is_shop = |&rank: &u32| {
            premises[rank as usize].door.is_some()
                && city.buildings[premises[rank as usize].building].has_shops
        };
        let shops = (0..premises.len() as u32).filter(is_shop).collect();
        let seed = city.recipe.root_seed();
        let habits = seed.stream("habits");
        let names = seed.stream("residents' names");
        Self {
            premises,
            ranks,
            first_residents,
            first_seats,
            seats,
            jobs,
            shops,
            area,
            habits,
            names,
        }
    }

    /// By building.
    pub fn capacities(&self) -> Vec<Capacity> {
        self.ranks
            .iter()
            .map(|&rank| self.premises[rank as usize].capacity)
            .collect()
    }

    pub fn population(&self) -> u32 {
        self.first_residents[self.premises.len()]
    }

    /// The rank of a building near a point.
    pub fn rank_near(&self, point: Vec2) -> u32 {
        let key = along_curve(self.area, point);
        self.premises
            .partition_point(|own| own.key < key)
            .min(self.premises.len().saturating_sub(1)) as u32
    }

    pub fn home(&self, resident: u32) -> u32 {
        self.first_residents
            .partition_point(|&first| first <= resident) as u32
            - 1
    }

    /// Where there are more people than jobs, some work from home.
    pub fn has_job(&self, resident: u32) -> bool {
        let seat = u64::from(shuffled(resident, SHUFFLES[0]));
        self.jobs >= self.seats
            || (seat + 1) * self.jobs / self.seats > seat * self.jobs / self.seats
    }

    pub fn workplace(&self, resident: u32) -> Option<u32> {
        let seat = shuffled(resident, SHUFFLES[0]);
        self.has_job(resident)
            .then(|| self.first_seats.partition_point(|&first| first <= seat) as u32 - 1)
    }

    /// `choice` picks among those nearby.
    pub fn shop_near(&self, rank: u32, choice: u8) -> u32 {
        let nearest = self.shops.partition_point(|&shop| shop < rank);
        let chosen =
            (nearest + usize::from(choice) % (2 * SHOPS_NEARBY)).saturating_sub(SHOPS_NEARBY);
        self.shops
            .get(chosen)
            .or(self.shops.last())
            .copied()
            .unwrap_or(rank)
    }

    pub fn living_in(&self, rank: u32) -> Range<u32> {
        self.first_residents[rank as usize]..self.first_residents[rank as usize + 1]
    }

    pub fn seats_in(&self, rank: u32) -> Range<u32> {
        self.first_seats[rank as usize]..self.first_seats[rank as usize + 1]
    }

    pub fn seated(&self, seat: u32) -> Option<u32> {
        Some(shuffled(seat, SHUFFLES[1]))
            .filter(|&resident| resident < self.population() && self.has_job(resident))
    }

    pub fn working_in(&self, rank: u32) -> impl Iterator<Item = u32> {
        self.seats_in(rank).filter_map(|seat| self.seated(seat))
    }

    /// The others whom they live with.
    pub fn household(&self, resident: u32) -> impl Iterator<Item = u32> + use<> {
        let household = household_of(resident);
        (first_of_household(household)..first_of_household(household + 1))
            .filter(move |&other| other != resident)
    }

    /// The few others whom they work with.
    pub fn workmates(&self, resident: u32) -> impl Iterator<Item = u32> {
        let first = shuffled(resident, SHUFFLES[0]) / TEAM * TEAM;
        let seats = self
            .workplace(resident)
            .map_or(0..0, |rank| self.seats_in(rank));
        (first.max(seats.start)..(first + TEAM).min(seats.end))
            .filter_map(|seat| self.seated(seat))
            .filter(move |&other| other != resident)
    }

    pub fn are_acquainted(&self, one: u32, other: u32) -> bool {
        // A team may sit astride two runs of shuffled neighbours.
        let is_near = one.abs_diff(other) < 2 * SHUFFLED && one.max(other) < self.population();
        is_near
            && self
                .household(one)
                .chain(self.workmates(one))
                .any(|known| known == other)
    }

    /// A household shares its surname, and a house bears it. Visitors have names too.
    pub fn name(&self, city: &City, person: u32) -> String {
        let home = (person < self.population()).then(|| &self.premises[self.home(person) as usize]);
        let family = home.and_then(|home| city.family(&city.buildings[home.building]));
        let family = family
            .unwrap_or_else(|| surname(&mut self.names.rng_at(household_of(person).into(), 1)));
        format!("{} {family}", forename(&mut self.names.rng(person.into())))
    }
}
