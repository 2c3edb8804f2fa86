//! The builder: a calendar that drives growth and money, in a city that has a mayor.
//!
//! Money accrues day by day. Every few days the city is *surveyed*, and then comes a *round*, in
//! which each zoned lot grows, stalls or declines. Fires and the vehicles that answer calls keep to
//! the streets' own clock. `docs/builder.md` has the rules.

mod advice;
mod books;
mod decrees;
mod demand;
mod fields;
mod flights;
mod gates;
mod growth;
mod incidents;
mod loans;
mod prices;
mod rates;
mod roads;
mod rules;
mod supply;
mod survey;
mod takeover;

pub use advice::{Advice, Remedy};
pub use books::{Accruals, Books, Ledger, money_text};
pub use decrees::{Decree, MAX_AMOUNT, MAX_DAYS_TO_RUN};
pub use flights::{AircraftKind, aircraft_at};
pub use gates::Gate;
pub use incidents::{Incident, IncidentKind, Response};
pub use loans::{LOAN_MONTHS, Loan};
pub use prices::{Estate, PARCEL_M, Quote, Receipt};
pub use rates::{MAX_FUNDING_PERCENT, MAX_TAX_PERCENT, Rates};
pub use roads::has_lost_way_out;
pub use rules::{DAYS_PER_MONTH, MILESTONES, MONTHS_PER_YEAR, Milestone, Rules};
pub use supply::Supply;
pub use survey::{Census, Reading, Wellbeing};
pub use takeover::inherited_lot;

use crate::city::{City, Lot, LotId, Service};
use crate::derive::Stale;
use crate::edit::Redevelopment;
use crate::recipe::Difficulty;
use crate::sim::residents::Capacity;
use crate::sim::{PlayerFootprint, Simulation};
use chrono::Datelike;
use growth::LotChange;
use serde::Serialize;
use std::sync::Arc;

pub const DAYS_PER_ROUND: u32 = 5;
/// The day of each round's period, from 0, on which the city is surveyed. The round comes on the
/// last.
const SURVEY_DAY: u32 = 1;

/// How fast the calendar runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum CalendarPace {
    #[default]
    Stopped,
    Slow,
    Medium,
    Fast,
}

impl CalendarPace {
    fn ticks_per_day(self) -> Option<u64> {
        match self {
            Self::Stopped => None,
            Self::Slow => Some(6),
            Self::Medium => Some(3),
            Self::Fast => Some(1),
        }
    }
}

#[derive(Clone, Serialize)]
pub struct Game {
    pub difficulty: Difficulty,
    /// How many days of the calendar have passed.
    pub day: u32,
    pub pace: CalendarPace,
    /// So many more days pass at one a tick, whatever the pace.
    pub days_to_run: u32,
    pub rates: Rates,
    pub books: Books,
    pub estate: Estate,
    /// By lot.
    pub lots: Vec<LotLife>,
    /// As of the last survey.
    pub census: Census,
    /// Whether the mayor or a fire has changed something since the last survey.
    pub is_survey_due: bool,
    /// Whether a round has moved anybody or changed any lot since then.
    pub has_grown: bool,
    /// By zone, what a generated city's trade with the world adds to its demand.
    pub outside_demand: [i32; 3],
    /// A generated city's wage as a multiple of the usual, at which it just pays for all that it
    /// has.
    pub wage_factor: f32,
    /// The most people that the city has had, which unlocks works for good.
    pub peak_population: u32,
    pub incidents: Vec<Incident>,
    /// Each month that has closed, from the first.
    pub months: Vec<MonthRecord>,
}

/// What goes on at a lot, as opposed to what stands on it.
#[derive(Clone, Copy, Default, Serialize)]
pub struct LotLife {
    /// The people who live there, or the jobs that are filled.
    pub occupants: u32,
    /// How educated its households are, from 0 to 1.
    pub schooling: f32,
    /// The days' worth of progress towards its next level, or of work on its building site.
    pub progress_days: f32,
    /// For how long it has lacked what its present level needs.
    pub distress_days: u32,
    /// After losing a level, it does not grow before this day.
    pub resting_until_day: u32,
    /// How often a tower on it has split.
    pub split_count: u8,
    /// Its land value when the mayor took over a generated city, and otherwise 0.
    pub inherited_value: f32,
    pub reading: Reading,
}

#[derive(Clone, Copy, Serialize)]
pub struct MonthRecord {
    pub ledger: Ledger,
    pub population: u32,
    pub jobs: u32,
    pub wellbeing: Wellbeing,
}

/// What a tick of the game has done, for the rest of the world to follow.
#[derive(Default)]
pub struct GameTick {
    /// What is out of date, if the plan has changed. It must be derived again.
    pub stale: Option<Stale>,
    pub has_closed_month: bool,
}

impl Game {
    /// A game in which no day has passed, for a city whose lots have no occupants yet.
    pub fn new(difficulty: Difficulty) -> Self {
        Self {
            difficulty,
            day: 0,
            pace: CalendarPace::Stopped,
            days_to_run: 0,
            rates: Rates::default(),
            books: Books::opening_with(Rules::of(difficulty).starting_money),
            estate: Estate::default(),
            lots: Vec::new(),
            census: Census::default(),
            is_survey_due: true,
            has_grown: false,
            outside_demand: [0; 3],
            wage_factor: 1.0,
            peak_population: 0,
            incidents: Vec::new(),
            months: Vec::new(),
        }
    }

    pub fn rules(&self) -> &'static Rules {
        Rules::of(self.difficulty)
    }

    pub fn has_money(&self) -> bool {
        self.difficulty != Difficulty::Sandbox
    }

    /// The year of the calendar, which starts in that of the recipe's date.
    pub fn year(&self, city: &City) -> u16 {
        let years = self.day / (DAYS_PER_MONTH * MONTHS_PER_YEAR);
        (city.recipe.start.date.year() as u32 + years).min(u16::MAX.into()) as u16
    }

    /// Each lot that is there, with its life.
    pub fn lots_of<'a>(
        &'a self,
        city: &'a City,
    ) -> impl Iterator<Item = (LotId, &'a Lot, &'a LotLife)> + Clone {
        city.lots
            .entries()
            .map(|(id, lot)| (id, lot, &self.lots[id.index()]))
    }

    /// The people or the jobs of a lot. Those of a building that has gone wait until the next round
    /// for an undo.
    pub fn occupants(&self, city: &City, id: LotId) -> u32 {
        if city.lots[id].is_in_use() {
            self.lots[id.index()].occupants
        } else {
            0
        }
    }

    /// Takes in the lots that an edit has added or changed.
    pub fn follow_edit(&mut self, city: &City) {
        self.lots.resize(city.lots.slot_count(), LotLife::default());
        // A lot that has come back was last surveyed on other roads.
        let network_count = self.census.spare_utilities.len() as u32;
        for life in &mut self.lots {
            life.reading
                .network
                .take_if(|network| *network >= network_count);
        }
    }

    /// By building, whom the register of residents is to hold.
    pub fn capacities(&self, city: &City) -> Vec<Capacity> {
        let mut capacities = vec![
            Capacity {
                dwellings: 0,
                jobs: 0
            };
            city.buildings.slot_count()
        ];
        for (id, lot) in city.lots.entries() {
            if let Some(index) = city.building_on(lot) {
                let occupants = lot
                    .works()
                    .map_or(self.occupants(city, id), |kind| kind.traits().jobs);
                capacities[index] = Capacity::holding(&city.buildings[index], occupants);
            }
        }
        capacities
    }

    /// Runs one tick of the streets' clock, and a day of the calendar if one is due. The city is
    /// copied only if it is shared and changes.
    pub fn tick(
        &mut self,
        city: &mut Arc<City>,
        simulation: &mut Simulation,
        player: Option<PlayerFootprint>,
    ) -> GameTick {
        let incident_count = self.incidents.len();
        let mut changes = self.attend_incidents(city, simulation, player);
        // A lot has had no use of a service while it waited for it.
        self.is_survey_due |= self.incidents.len() < incident_count;
        let is_new_day = self.is_day_due(simulation.raw_tick);
        let has_round = is_new_day && (self.day + 1).is_multiple_of(DAYS_PER_ROUND);
        // A survey comes between two rounds, so that no tick bears both. Traffic, funding and the
        // load on most services drift slowly, so those are surveyed once a month.
        let is_survey_day = |period: u32| is_new_day && self.day % period == SURVEY_DAY;
        if self.is_survey_due || is_survey_day(DAYS_PER_MONTH) {
            self.survey(city, simulation, &Service::ALL);
        } else if self.has_grown && is_survey_day(DAYS_PER_ROUND) {
            self.survey(city, simulation, &survey::UTILITIES);
        }
        self.is_survey_due = !changes.is_empty();
        let mut has_closed_month = false;
        if is_new_day {
            has_closed_month = self.pass_day();
        }
        if has_round {
            let grown = self.run_round(city, &changes);
            self.has_grown |= !grown.is_empty();
            changes.extend(grown);
            self.raise_incidents(city, simulation.raw_tick);
        }
        GameTick {
            stale: self.carry_out(city, changes),
            has_closed_month,
        }
    }

    fn is_day_due(&self, raw_tick: u64) -> bool {
        self.days_to_run > 0
            || self
                .pace
                .ticks_per_day()
                .is_some_and(|ticks| raw_tick.is_multiple_of(ticks))
    }

    /// Gathers a day's tax and costs, and pays any grant. Returns whether a month has closed.
    fn pass_day(&mut self) -> bool {
        self.days_to_run = self.days_to_run.saturating_sub(1);
        self.rates.pass_day();
        if self.has_money() {
            self.books.accrue_day(self.monthly_forecast());
        }
        for milestone in MILESTONES {
            if (self.peak_population + 1..=self.census.population).contains(&milestone.population) {
                self.books
                    .receive_grant(self.rules().grant(milestone.grant));
            }
        }
        self.peak_population = self.peak_population.max(self.census.population);
        self.day += 1;
        let closes_month = self.day.is_multiple_of(DAYS_PER_MONTH);
        if closes_month {
            self.months.push(MonthRecord {
                ledger: self.books.close_month(),
                population: self.census.population,
                jobs: self.census.jobs,
                wellbeing: self.census.wellbeing,
            });
        }
        closes_month
    }

    fn carry_out(&mut self, city: &mut Arc<City>, changes: Vec<LotChange>) -> Option<Stale> {
        if changes.is_empty() {
            return None;
        }
        let year = self.year(city);
        let mut redevelopment = Redevelopment::new(Arc::make_mut(city), year);
        for change in changes {
            self.change_lot(&mut redevelopment, change);
        }
        Some(redevelopment.finish())
    }
}
