//! The trips of a resident's day. Their ids, ends and planned departures follow from the seed and
//! the person alone.

use super::mode_choice::{Chooser, OwnVehicles, TripMode};
use crate::city::TICKS_PER_SECOND;
use crate::sim::environment::clock::Clock;
use crate::sim::ordinances::Law;
use crate::sim::residents::{Activity, ROUND_TICKS, Register, ScheduleEntry};
use crate::sim::transit::TransitNetwork;
use glam::Vec2;

/// For a building this near to home, a car or a bicycle is left in its place at home.
const NEAR_HOME_M: f32 = 350.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trip {
    /// No other trip has it, on any day.
    pub id: u64,
    pub person: u32,
    /// Since midnight.
    pub departure_s: u32,
    /// What they do before it, and after it.
    pub activities: [Activity; 2],
    /// The buildings in which they do that.
    pub ranks: [u32; 2],
    /// Whether it is part of a tour from home that takes in their work.
    is_on_work_tour: bool,
}

/// A resident's changes of activity on one day.
struct Day<'a> {
    register: &'a Register,
    person: u32,
    number: i32,
    changes: Vec<ScheduleEntry>,
}

impl<'a> Day<'a> {
    fn new(register: &'a Register, person: u32, clock: &Clock) -> Self {
        let changes = register
            .schedule(person, clock.is_weekend())
            .changes()
            .collect();
        Self {
            register,
            person,
            number: clock.day,
            changes,
        }
    }

    /// The trip that makes the change with an index.
    fn trip(&self, index: usize) -> Trip {
        let person = self.person;
        let count = self.changes.len();
        let earlier = |steps: usize| self.changes[(index + 2 * count - steps) % count].activity;
        let activities = [earlier(1), earlier(0)];
        Trip {
            id: (self.number as u64) << 32 | u64::from(person) << 3 | index as u64,
            person,
            departure_s: 60 * u32::from(self.changes[index].start_minute)
                + person % ROUND_TICKS / TICKS_PER_SECOND,
            activities,
            ranks: activities.map(|activity| self.register.rank_for(person, activity)),
            is_on_work_tour: activities.contains(&Activity::Work)
                || [earlier(2), earlier(1)] == [Activity::Work, Activity::Out],
        }
    }
}

/// A resident's trips on the day of a clock, in order. Some lead to the building that they start in.
pub fn trips_of(register: &Register, person: u32, clock: &Clock) -> impl Iterator<Item = Trip> {
    let day = Day::new(register, person, clock);
    (0..day.changes.len()).map(move |index| day.trip(index))
}

/// The trip of the day that was last due, in the minute of a clock or before it.
pub fn latest_trip(register: &Register, person: u32, clock: &Clock) -> Option<Trip> {
    let day = Day::new(register, person, clock);
    let minute = clock.time_of_week().minute;
    Some(
        day.trip(
            day.changes
                .iter()
                .rposition(|change| change.start_minute <= minute)?,
        ),
    )
}

impl Trip {
    /// A trip that is no part of anyone's plans, and begins now.
    pub(super) fn improvised(
        register: &Register,
        person: u32,
        clock: &Clock,
        activities: [Activity; 2],
    ) -> Self {
        let minute = clock.day as u64 * 24 * 60 + u64::from(clock.time_of_week().minute);
        Self {
            id: 1 << 63 | minute << 32 | u64::from(person),
            person,
            departure_s: clock.second_of_day(),
            activities,
            ranks: activities.map(|activity| register.rank_for(person, activity)),
            is_on_work_tour: activities.contains(&Activity::Work),
        }
    }

    pub fn ends(&self, register: &Register) -> [Vec2; 2] {
        self.ranks
            .map(|rank| register.premises[rank as usize].position)
    }

    /// The buildings by which their own vehicle stands before and after it.
    pub fn parking_ranks(&self, register: &Register) -> [u32; 2] {
        let home = register.home_rank(self.person);
        let position_of = |rank: u32| register.premises[rank as usize].position;
        self.ranks.map(|rank| {
            if position_of(rank).distance(position_of(home)) < NEAR_HOME_M {
                home
            } else {
                rank
            }
        })
    }

    /// How it is made. A car or a bicycle that leaves home stays with its owner until they are back.
    pub fn mode(&self, register: &Register, transit: &TransitNetwork, law: &Law) -> TripMode {
        let chooser = Chooser {
            person: self.person,
            register,
            transit,
            law,
        };
        let owned = OwnVehicles::of(register, self.person);
        let mode = if self.is_on_work_tour {
            let commute = [Activity::Home, Activity::Work]
                .map(|activity| register.rank_for(self.person, activity));
            let commute_mode = chooser.choose(commute, owned);
            let is_break = self
                .activities
                .iter()
                .any(|activity| matches!(activity, Activity::Lunch | Activity::Visit));
            let is_commute = !is_break && !self.activities.contains(&Activity::Out);
            if is_break || !(is_commute || commute_mode.is_own_vehicle()) {
                chooser.choose(self.ranks, OwnVehicles::only(commute_mode))
            } else {
                commute_mode
            }
        } else {
            chooser.choose(self.ranks, owned)
        };
        let [from, to] = self.parking_ranks(register);
        if mode.is_own_vehicle() && from == to {
            TripMode::Walk
        } else {
            mode
        }
    }
}
