//! A resident's activity schedule, which is the same every day.

use super::Register;
use serde::Serialize;

const MINUTES_PER_DAY: u16 = 24 * 60;
const LAST_MINUTE: u16 = MINUTES_PER_DAY - 1;
const ENTRIES: usize = 6;
/// The percentages of those with jobs who work nights, and who work late.
const NIGHT_SHIFT_PERCENT: u16 = 9;
const LATE_SHIFT_PERCENT: u16 = 13;
/// The percentages who go out to lunch, and who go out in the evening.
const LUNCH_OUT_PERCENT: u16 = 50;
const EVENING_OUT_PERCENT: u16 = 40;

/// Where someone is. A schedule has only the first four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Activity {
    Home,
    Work,
    /// At a shop near their work.
    Lunch,
    /// At a shop near their home.
    Out,
    /// In some other building.
    Elsewhere,
    Outdoors,
}

/// A day's activities in order. Some repeat the one before.
pub struct Schedule([ScheduleEntry; ENTRIES]);

#[derive(Clone, Copy)]
pub struct ScheduleEntry {
    /// The minute of the day from which they mean to be there.
    pub start_minute: u16,
    pub activity: Activity,
}

impl Schedule {
    /// Each activity comes after the minute at which it starts.
    fn new(entries: [(u16, Activity); ENTRIES]) -> Self {
        Self(entries.map(|(start_minute, activity)| ScheduleEntry {
            start_minute,
            activity,
        }))
    }

    /// The activity at a minute, which may run on into the next day.
    pub fn activity_at(&self, minute: u16) -> Activity {
        let minute_of_day = minute % MINUTES_PER_DAY;
        let latest_begun = self
            .0
            .iter()
            .rfind(|entry| entry.start_minute <= minute_of_day);
        latest_begun.unwrap_or(&self.0[ENTRIES - 1]).activity
    }

    /// The entries whose activity differs from the one before.
    pub fn changes(&self) -> impl Iterator<Item = ScheduleEntry> {
        (0..ENTRIES).filter_map(|index| {
            let entry = self.0[index];
            let previous = self.0[(index + ENTRIES - 1) % ENTRIES];
            (entry.activity != previous.activity).then_some(entry)
        })
    }

    /// Whether the schedule changes to `activity` at most `span_minutes` after a minute of the day.
    pub fn starts_within(&self, activity: Activity, minute: u16, span_minutes: u16) -> bool {
        self.changes().any(|entry| {
            entry.activity == activity
                && (entry.start_minute + MINUTES_PER_DAY - minute) % MINUTES_PER_DAY <= span_minutes
        })
    }
}

/// The random bytes that a resident's schedule is derived from. Each choice names the byte that it
/// uses.
struct HabitBytes([u8; 8]);

impl HabitBytes {
    /// A number from 0 up to, but not including, `span`.
    fn below(&self, span: u16, byte: usize) -> u16 {
        (u32::from(span) * u32::from(self.0[byte]) / 256) as u16
    }

    fn percentile(&self, byte: usize) -> u16 {
        self.below(100, byte)
    }

    /// Whether they spend the evening out, or at home.
    fn evening_activity(&self, byte: usize) -> Activity {
        if self.percentile(byte) < EVENING_OUT_PERCENT {
            Activity::Out
        } else {
            Activity::Home
        }
    }

    /// The schedule of someone with no job to go to: one outing by day, and perhaps another later.
    fn home_schedule(&self) -> Schedule {
        let goes_out = time_of_day(9, 0) + self.below(420, 1);
        let comes_back = goes_out + 30 + self.below(70, 3);
        let evening = time_of_day(18, 30) + self.below(150, 2);
        Schedule::new([
            (0, Activity::Home),
            (goes_out, Activity::Out),
            (comes_back, Activity::Home),
            (evening, self.evening_activity(4)),
            (evening + 70, Activity::Home),
            (LAST_MINUTE, Activity::Home),
        ])
    }

    /// The schedule of someone who works overnight, and goes out in the afternoon.
    fn night_shift(&self) -> Schedule {
        let work_ends = time_of_day(5, 30) + self.below(80, 1);
        let goes_out = time_of_day(15, 0) + self.below(150, 3);
        let work_starts = time_of_day(21, 0) + self.below(80, 2);
        Schedule::new([
            (0, Activity::Work),
            (work_ends, Activity::Home),
            (goes_out, Activity::Out),
            (goes_out + 45, Activity::Home),
            (work_starts, Activity::Work),
            (LAST_MINUTE, Activity::Work),
        ])
    }

    /// The schedule of someone who works from about noon into the night, with a break for supper.
    fn late_shift(&self) -> Schedule {
        let work_starts = time_of_day(12, 0) + self.below(120, 1);
        let supper = time_of_day(17, 0) + self.below(90, 3);
        let work_ends = time_of_day(21, 0) + self.below(130, 2);
        Schedule::new([
            (0, Activity::Home),
            (work_starts, Activity::Work),
            (supper, Activity::Lunch),
            (supper + 30, Activity::Work),
            (work_ends, Activity::Home),
            (LAST_MINUTE, Activity::Home),
        ])
    }

    /// The schedule of someone who works by day, and may go out to lunch and after work.
    fn day_shift(&self) -> Schedule {
        // The sum of two bytes' delays gives each rush hour a peak.
        let work_starts = time_of_day(6, 50) + self.below(85, 1) + self.below(85, 5);
        let lunch = time_of_day(11, 45) + self.below(110, 4);
        let work_ends = time_of_day(16, 15) + self.below(100, 2) + self.below(100, 6);
        let lunch_activity = if self.percentile(3) < LUNCH_OUT_PERCENT {
            Activity::Lunch
        } else {
            Activity::Work
        };
        // Byte 7 decides both whether they go out and for how long, so those who do go out are home
        // before midnight.
        let comes_home = work_ends + 40 + self.below(380, 7);
        Schedule::new([
            (0, Activity::Home),
            (work_starts, Activity::Work),
            (lunch, lunch_activity),
            (lunch + 35, Activity::Work),
            (work_ends, self.evening_activity(7)),
            (comes_home, Activity::Home),
        ])
    }
}

impl Register {
    /// A resident's daily schedule, which follows from their number and whether they have a job.
    pub fn schedule(&self, resident: u32) -> Schedule {
        let habits = HabitBytes(self.habits.hash_bytes(resident.into()));
        let shift_percentile = habits.percentile(0);
        if !self.has_job(resident) {
            habits.home_schedule()
        } else if shift_percentile < NIGHT_SHIFT_PERCENT {
            habits.night_shift()
        } else if shift_percentile < NIGHT_SHIFT_PERCENT + LATE_SHIFT_PERCENT {
            habits.late_shift()
        } else {
            habits.day_shift()
        }
    }

    /// The rank of the building in which a resident does an activity. Those that no schedule has
    /// are given their home.
    pub fn rank_for(&self, resident: u32, activity: Activity) -> u32 {
        let work_rank = || {
            self.workplace_rank(resident)
                .unwrap_or_else(|| self.home_rank(resident))
        };
        let usual_shop_near = |rank: u32| {
            // The complement of their number keys other bytes than their schedule's.
            let [choice, ..] = self.habits.hash_bytes((!resident).into());
            self.shop_near(rank, choice)
        };
        match activity {
            Activity::Work => work_rank(),
            Activity::Lunch => usual_shop_near(work_rank()),
            Activity::Out => usual_shop_near(self.home_rank(resident)),
            Activity::Home | Activity::Elsewhere | Activity::Outdoors => self.home_rank(resident),
        }
    }
}

/// The minute of the day at a time on the clock.
fn time_of_day(hour: u16, minute: u16) -> u16 {
    60 * hour + minute
}
