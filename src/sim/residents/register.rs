//! The synthetic population: who lives and works where. Nothing is stored for a resident, since all
//! of it follows from their number.
//!
//! Buildings are put in order along a Hilbert curve, so that near in the order is near on the
//! ground; a building's place in that order is its *rank*. Residents fill the dwellings in that
//! order. Shuffled among their neighbours they take *seats*, which are spread evenly over the jobs
//! in the same order.

use crate::base::polygon::Rect;
use crate::base::random::{RandomStream, hashed_fraction};
use crate::city::names::{random_forename, random_surname};
use crate::city::{Building, BuildingUse, City};
use glam::{UVec2, Vec2};
use std::ops::Range;

/// The sizes of households repeat in runs of six. These are the first resident of each within a
/// run.
const HOUSEHOLD_STARTS: [u32; 6] = [0, 2, 3, 5, 8, 9];
const HOUSEHOLDS_PER_RUN: u32 = HOUSEHOLD_STARTS.len() as u32;
const RESIDENTS_PER_RUN: u32 = 11;
/// The residents of each run who are children. Each is the last of a household of two or three.
const CHILDREN_IN_RUN: [u32; 2] = [7, 10];
/// Residents are shuffled within blocks of this many neighbours.
const SHUFFLE_BLOCK: u32 = 1 << 13;
/// Each is the other's inverse modulo 2³², so the shuffle can be undone.
const SHUFFLE_FACTOR: u32 = 0x9e37_79b1;
const UNSHUFFLE_FACTOR: u32 = 0x0e8b_2f51;
/// Workmates are those in one run of this many seats.
const TEAM_SIZE: u32 = 6;
/// What shops on the ground floor add to a building's jobs.
const SHOP_JOBS: u32 = 4;
/// People use one of this many shops to either side of them.
const SHOPS_NEARBY: usize = 12;
/// More than any population.
const FIRST_VISITOR_WITH_MAYOR: u32 = 1 << 28;
/// The Hilbert curve's grid has 2 to this power cells a side.
const HILBERT_ORDER: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AgeGroup {
    Child,
    Adult,
    Elderly,
}

/// What a building has room for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capacity {
    pub dwellings: u32,
    pub jobs: u32,
}

/// A building as the register knows it.
pub struct Premises {
    /// Its index among the city's buildings.
    pub building: usize,

    pub capacity: Capacity,
    pub position: Vec2,
    hilbert_index: u32,
}

pub struct Register {
    /// By rank.
    pub premises: Vec<Premises>,
    /// By building.
    pub ranks: Vec<u32>,
    /// By rank, and then for the end: the first resident, and the first seat.
    first_residents: Vec<u32>,
    first_seats: Vec<u32>,
    seat_count: u64,
    /// How many of the seats come with a job.
    job_count: u64,
    /// Visitors are numbered from here.
    pub first_visitor: u32,
    /// The ranks of the buildings that people go out to, in order, each as often as its draw.
    shops: Vec<u32>,
    /// What the Hilbert curve fills.
    bounds: Rect,
    pub(super) habits: RandomStream,
    names: RandomStream,
}

impl Capacity {
    /// The dwellings and the jobs that a building's use and floor area give it.
    pub fn of_building(building: &Building) -> Self {
        let m2_per_job = match building.usage {
            BuildingUse::Homes => f32::INFINITY,
            BuildingUse::Offices => 28.0,
            BuildingUse::Workshops => 55.0,
            BuildingUse::Hotel => 90.0,
            BuildingUse::Storage => 220.0,
            BuildingUse::Garage => 1200.0,
            _ => 70.0,
        };
        let dwellings = if building.usage == BuildingUse::Homes {
            building.dwelling_count()
        } else {
            0
        };
        let jobs_by_area = (building.floor_area_m2() / m2_per_job).ceil() as u32;
        let shop_jobs = if building.has_shops { SHOP_JOBS } else { 0 };
        Self {
            dwellings,
            jobs: jobs_by_area + shop_jobs,
        }
    }

    /// The residents of a home, or the jobs of any other building.
    pub fn occupants(self) -> u32 {
        if self.dwellings > 0 {
            (self.dwellings * RESIDENTS_PER_RUN).div_ceil(HOUSEHOLDS_PER_RUN)
        } else {
            self.jobs
        }
    }

    /// That of a building with so many [`Capacity::occupants`]. Nobody is in one that is
    /// unfinished.
    pub fn holding(building: &Building, occupants: u32) -> Self {
        match building.usage {
            BuildingUse::Homes => Self {
                dwellings: (occupants * HOUSEHOLDS_PER_RUN + RESIDENTS_PER_RUN / 2)
                    / RESIDENTS_PER_RUN,
                jobs: SHOP_JOBS * u32::from(building.has_shops),
            },
            BuildingUse::BuildingSite => Self {
                dwellings: 0,
                jobs: 0,
            },
            _ => Self {
                dwellings: 0,
                jobs: occupants,
            },
        }
    }
}

fn first_resident_of(household: u32) -> u32 {
    let run = household / HOUSEHOLDS_PER_RUN;
    let within_run = household % HOUSEHOLDS_PER_RUN;
    run * RESIDENTS_PER_RUN + HOUSEHOLD_STARTS[within_run as usize]
}

fn household_of(resident: u32) -> u32 {
    let run = resident / RESIDENTS_PER_RUN;
    let within_run = resident % RESIDENTS_PER_RUN;
    let households_begun = HOUSEHOLD_STARTS.partition_point(|&start| start <= within_run) as u32;
    run * HOUSEHOLDS_PER_RUN + (households_begun - 1)
}

/// Moves a number within its block, by a multiplication that gives no two numbers the same place.
fn permute_within_block(number: u32, odd_factor: u32) -> u32 {
    let block_start = number / SHUFFLE_BLOCK * SHUFFLE_BLOCK;
    block_start + number.wrapping_mul(odd_factor) % SHUFFLE_BLOCK
}

fn is_child(resident: u32) -> bool {
    CHILDREN_IN_RUN.contains(&(resident % RESIDENTS_PER_RUN))
}

fn seat_of(resident: u32) -> u32 {
    permute_within_block(resident, SHUFFLE_FACTOR)
}

/// How far a point lies along the Hilbert curve through the square that covers `bounds`.
fn hilbert_index(bounds: Rect, point: Vec2) -> u32 {
    let last_cell = (1 << HILBERT_ORDER) - 1;
    let in_unit_square = (point - bounds.min) / bounds.size().max_element();
    let mut cell = (in_unit_square * last_cell as f32)
        .as_uvec2()
        .min(UVec2::splat(last_cell));
    let mut index = 0;
    for bit in (0..HILBERT_ORDER).rev() {
        let quadrant = (cell >> bit) & 1;
        let place_in_visiting_order = (3 * quadrant.x) ^ quadrant.y;
        index = (index << 2) | place_in_visiting_order;
        // In the two lower quadrants the curve is mirrored in a diagonal.
        if quadrant.y == 0 {
            cell = UVec2::new(cell.y, cell.x) ^ (last_cell * quadrant.x);
        }
    }
    index
}

/// The city's buildings in the order of their ranks. `capacities` are by building.
fn premises_by_rank(city: &City, capacities: &[Capacity]) -> Vec<Premises> {
    let mut premises = Vec::with_capacity(capacities.len());
    for (building, &capacity) in capacities.iter().enumerate() {
        let position = city.buildings[building].lot.centroid();
        premises.push(Premises {
            building,

            capacity,
            position,
            hilbert_index: hilbert_index(city.terrain.built_bounds, position),
        });
    }

    premises.sort_by_key(|entry| entry.hilbert_index);
    premises
}

/// The sum of the counts before each one, and then the sum of them all.
fn prefix_sums(counts: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut sums = vec![0];
    let mut total = 0;
    for count in counts {
        total += count;
        sums.push(total);
    }
    sums
}

/// How many people go out to a building, as a multiple of those who go to a shop.
fn draw_of(building: &Building) -> usize {
    match building.usage {
        BuildingUse::Market => 12,
        BuildingUse::Museum => 8,
        BuildingUse::Church | BuildingUse::Government | BuildingUse::Theatre => 4,
        _ => building.has_shops.into(),
    }
}

impl Register {
    /// Ranks the buildings, and shares the residents and the seats out among them. `capacities` are
    /// by building.
    pub fn new(city: &City, capacities: &[Capacity]) -> Self {
        let premises = premises_by_rank(city, capacities);
        let mut ranks = vec![0; premises.len()];
        let mut shops = Vec::new();
        for (entry, rank) in premises.iter().zip(0..) {
            ranks[entry.building] = rank;
            shops.extend(std::iter::repeat_n(
                rank,
                draw_of(&city.buildings[entry.building]),
            ));
        }

        let first_households = prefix_sums(premises.iter().map(|entry| entry.capacity.dwellings));
        let first_residents: Vec<u32> = first_households
            .into_iter()
            .map(first_resident_of)
            .collect();
        let population = first_residents[premises.len()];

        let first_jobs = prefix_sums(premises.iter().map(|entry| entry.capacity.jobs));
        let job_count = u64::from(first_jobs[premises.len()]);
        let seat_count = u64::from(population.next_multiple_of(SHUFFLE_BLOCK).max(1));
        let first_seat_of_job =
            |job: u32| (u64::from(job) * seat_count).div_ceil(job_count.max(1)) as u32;
        let first_seats = first_jobs.into_iter().map(first_seat_of_job).collect();

        let seed = city.recipe.root_seed();
        // Where a mayor builds, the population changes under the visitors. It may also be far
        // smaller than a block of seats, most of whose jobs would then go to nobody.
        let (first_visitor, job_count) = if city.has_lots() {
            (
                FIRST_VISITOR_WITH_MAYOR,
                job_count * seat_count / u64::from(population.max(1)),
            )
        } else {
            (population, job_count)
        };
        Self {
            first_visitor,
            premises,
            ranks,
            first_residents,
            first_seats,
            seat_count,
            job_count,
            shops,
            bounds: city.terrain.built_bounds,
            habits: seed.stream("habits"),
            names: seed.stream("residents' names"),
        }
    }

    /// The capacities that it was made from, by building.
    pub fn capacities(&self) -> Vec<Capacity> {
        self.ranks
            .iter()
            .map(|&rank| self.premises[rank as usize].capacity)
            .collect()
    }

    pub fn population(&self) -> u32 {
        self.first_residents[self.premises.len()]
    }

    /// The index of the building with a rank.
    pub fn building_at(&self, rank: u32) -> usize {
        self.premises[rank as usize].building
    }

    /// Whether it was drawn up for a city that has lots.
    pub fn is_for_mayor(&self) -> bool {
        self.first_visitor == FIRST_VISITOR_WITH_MAYOR
    }

    /// The rank of a building near a point: the next one along the Hilbert curve.
    pub fn rank_near(&self, point: Vec2) -> u32 {
        let index = hilbert_index(self.bounds, point);
        let next_rank = self
            .premises
            .partition_point(|entry| entry.hilbert_index < index);
        next_rank.min(self.premises.len().saturating_sub(1)) as u32
    }

    /// The rank of the building that a resident lives in.
    pub fn home_rank(&self, resident: u32) -> u32 {
        self.first_residents
            .partition_point(|&first| first <= resident) as u32
            - 1
    }

    /// How old someone is. Visitors are grown up.
    pub fn age_group(&self, person: u32) -> AgeGroup {
        const ELDERLY_SHARE: f32 = 0.17;
        const AGE_TRAIT: u32 = 40;
        if person < self.population() && is_child(person) {
            AgeGroup::Child
        } else if hashed_fraction(person, AGE_TRAIT) < ELDERLY_SHARE {
            AgeGroup::Elderly
        } else {
            AgeGroup::Adult
        }
    }

    /// Whether a resident has a job to go to. Where there are more seats than jobs, the jobs go to
    /// evenly spaced seats, and the other adults work from home. A job that falls to a child's seat
    /// is held by someone from out of town.
    pub fn has_job(&self, resident: u32) -> bool {
        let seat = u64::from(seat_of(resident));
        let jobs_before = |seat: u64| seat * self.job_count / self.seat_count;
        let has_post =
            self.job_count >= self.seat_count || jobs_before(seat + 1) > jobs_before(seat);
        has_post && !is_child(resident)
    }

    /// The rank of the building that a resident works in, if they have a job.
    pub fn workplace_rank(&self, resident: u32) -> Option<u32> {
        let seat = seat_of(resident);
        self.has_job(resident)
            .then(|| self.first_seats.partition_point(|&first| first <= seat) as u32 - 1)
    }

    /// The rank of one of the shops near a building, which `choice` picks among. In a city with no
    /// shops it is the building itself.
    pub fn shop_near(&self, rank: u32, choice: u8) -> u32 {
        let nearest = self.shops.partition_point(|&shop| shop < rank);
        let offset = usize::from(choice) % (2 * SHOPS_NEARBY);
        let chosen = (nearest + offset).saturating_sub(SHOPS_NEARBY);
        self.shops
            .get(chosen)
            .or(self.shops.last())
            .copied()
            .unwrap_or(rank)
    }

    /// The same among a quarter of all the shops to either side.
    pub fn shop_across_town(&self, rank: u32, choice: i16) -> u32 {
        let count = self.shops.len() as i64;
        let nearest = self.shops.partition_point(|&shop| shop < rank) as i64;
        let chosen = (nearest + i64::from(choice) * count / (4 << 15)).abs();
        // A choice beyond either end of the list is mirrored back into it.
        let mirrored = chosen.min(2 * count - 1 - chosen);
        self.shops.get(mirrored as usize).copied().unwrap_or(rank)
    }

    /// The residents whose home is the building with a rank.
    pub fn living_in(&self, rank: u32) -> Range<u32> {
        self.first_residents[rank as usize]..self.first_residents[rank as usize + 1]
    }

    /// The seats of the building with a rank. Not every seat has a holder.
    pub fn seats_in(&self, rank: u32) -> Range<u32> {
        self.first_seats[rank as usize]..self.first_seats[rank as usize + 1]
    }

    /// The resident who has a seat, if there is one and the seat comes with a job.
    pub fn holder_of_seat(&self, seat: u32) -> Option<u32> {
        let resident = permute_within_block(seat, UNSHUFFLE_FACTOR);
        (resident < self.population() && self.has_job(resident)).then_some(resident)
    }

    /// The residents whose workplace is the building with a rank.
    pub fn working_in(&self, rank: u32) -> impl Iterator<Item = u32> {
        self.seats_in(rank)
            .filter_map(|seat| self.holder_of_seat(seat))
    }

    /// The others whom a resident lives with.
    pub fn housemates(&self, resident: u32) -> impl Iterator<Item = u32> + use<> {
        let household = household_of(resident);
        let members = first_resident_of(household)..first_resident_of(household + 1);
        members.filter(move |&other| other != resident)
    }

    /// The few others whom a resident works with: those of their team who are in the same building.
    pub fn workmates(&self, resident: u32) -> impl Iterator<Item = u32> {
        let team_start = seat_of(resident) / TEAM_SIZE * TEAM_SIZE;
        let building_seats = self
            .workplace_rank(resident)
            .map_or(0..0, |rank| self.seats_in(rank));
        let team_seats =
            team_start.max(building_seats.start)..(team_start + TEAM_SIZE).min(building_seats.end);
        team_seats
            .filter_map(|seat| self.holder_of_seat(seat))
            .filter(move |&other| other != resident)
    }

    /// Whether two people live or work together. Visitors know nobody.
    pub fn are_acquainted(&self, one: u32, other: u32) -> bool {
        // A team may sit astride two blocks of the shuffle.
        let could_be =
            one.abs_diff(other) < 2 * SHUFFLE_BLOCK && one.max(other) < self.population();
        could_be
            && self
                .housemates(one)
                .chain(self.workmates(one))
                .any(|known| known == other)
    }

    /// Someone's forename and surname. A household shares its surname, and a house bears it.
    /// Visitors have names too.
    pub fn full_name(&self, city: &City, person: u32) -> String {
        let home =
            (person < self.population()).then(|| &self.premises[self.home_rank(person) as usize]);
        let name_on_house =
            home.and_then(|home| city.household_surname(&city.buildings[home.building]));
        let family = name_on_house.unwrap_or_else(|| {
            random_surname(&mut self.names.rng_at(household_of(person).into(), 1))
        });
        let given = random_forename(&mut self.names.rng(person.into()));
        format!("{given} {family}")
    }
}
