//! A resident's activity schedule, which is one for weekdays and another for weekends.

use super::Register;
use serde::Serialize;

const MINUTES_PER_DAY: u16 = 24 * 60;
const LAST_MINUTE: u16 = MINUTES_PER_DAY - 1;
const ENTRIES: usize = 8;
/// The percentages of those with jobs who work nights, and who work late.
const NIGHT_SHIFT_PERCENT: u16 = 9;
const LATE_SHIFT_PERCENT: u16 = 13;
/// The percentages who go out to lunch, and who go out in the evening.
const LUNCH_OUT_PERCENT: u16 = 50;
const EVENING_OUT_PERCENT: u16 = 40;
/// Of those who work by day, the percentages who pay a call during it, and who work at weekends.
const BUSINESS_CALL_PERCENT: u16 = 45;
const WEEKEND_WORK_PERCENT: u16 = 18;
/// The percentage of mornings off that are spent across town.
const MORNING_VISIT_PERCENT: u16 = 60;

/// Where someone is. A schedule has only the first five.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Activity {
    Home,
    Work,
    /// At a shop near their work.
    Lunch,
    /// At a shop near their home.
    Out,
    /// At a shop, a museum or the like in another part of town.
    Visit,
    /// In some other building.
    Elsewhere,
    Outdoors,
}

/// A day's activities in order. Some repeat the one before.
pub struct Schedule([ScheduleEntry; ENTRIES]);

#[derive(Clone, Copy, Debug)]
pub struct ScheduleEntry {
    /// The minute of the day at which they set out for it.
    pub start_minute: u16,
    pub activity: Activity,
}

impl Schedule {
    /// Each activity comes after the minute at which it starts. The first is the one at midnight.
    fn new(entries: &[(u16, Activity)]) -> Self {
        let end_of_day = (LAST_MINUTE, entries[0].1);
        Self(std::array::from_fn(|index| {
            let (start_minute, activity) = entries.get(index).copied().unwrap_or(end_of_day);
            ScheduleEntry {
                start_minute,
                activity,
            }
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

    /// Whether the schedule has one activity throughout some minutes, which may run on into the next
    /// day.
    pub fn stays(&self, activity: Activity, minute: u16, span_minutes: u16) -> bool {
        let is_soon = |entry: ScheduleEntry| {
            (1..=span_minutes)
                .contains(&((entry.start_minute + MINUTES_PER_DAY - minute) % MINUTES_PER_DAY))
        };
        self.activity_at(minute) == activity && !self.changes().any(is_soon)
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

    /// Bytes whose high bits are these ones' low bits, and so decide further things.
    fn reversed(&self) -> Self {
        Self(self.0.map(u8::reverse_bits))
    }

    /// One activity for a percentage of people, and another for the rest.
    fn either(&self, percent: u16, byte: usize, [some, rest]: [Activity; 2]) -> Activity {
        if self.percentile(byte) < percent {
            some
        } else {
            rest
        }
    }

    /// Whether they spend the evening out, or at home.
    fn evening_activity(&self, byte: usize) -> Activity {
        self.either(EVENING_OUT_PERCENT, byte, [Activity::Out, Activity::Home])
    }

    /// The schedule of someone with no job to go to: an outing in the afternoon, and perhaps one
    /// before and one after it.
    fn day_off(&self) -> Schedule {
        let morning = time_of_day(8, 30) + self.below(140, 1) + self.below(120, 5);
        let morning_ends = morning + 70 + self.below(90, 3);
        let afternoon = (time_of_day(13, 30) + self.below(220, 6)).max(morning_ends + 30);
        let evening = time_of_day(19, 10) + self.below(130, 2);
        let further = self.reversed();
        Schedule::new(&[
            (0, Activity::Home),
            (
                morning,
                further.either(MORNING_VISIT_PERCENT, 1, [Activity::Visit, Activity::Home]),
            ),
            (morning_ends, Activity::Home),
            (
                afternoon,
                further.either(35, 2, [Activity::Visit, Activity::Out]),
            ),
            (afternoon + 55 + self.below(60, 7), Activity::Home),
            (evening, self.evening_activity(4)),
            (evening + 80, Activity::Home),
        ])
    }

    /// The schedule of someone who works overnight, and goes out in the afternoon.
    fn night_shift(&self) -> Schedule {
        let work_ends = time_of_day(5, 30) + self.below(80, 1);
        let goes_out = time_of_day(15, 0) + self.below(150, 3);
        let work_starts = time_of_day(21, 0) + self.below(80, 2);
        Schedule::new(&[
            (0, Activity::Work),
            (work_ends, Activity::Home),
            (goes_out, Activity::Out),
            (goes_out + 45, Activity::Home),
            (work_starts, Activity::Work),
        ])
    }

    /// The schedule of someone who works from about noon into the night, with a break for supper.
    fn late_shift(&self) -> Schedule {
        let work_starts = time_of_day(12, 0) + self.below(120, 1);
        let supper = time_of_day(17, 0) + self.below(90, 3);
        let work_ends = time_of_day(21, 0) + self.below(130, 2);
        Schedule::new(&[
            (0, Activity::Home),
            (work_starts, Activity::Work),
            (supper, Activity::Lunch),
            (supper + 40, Activity::Work),
            (work_ends, Activity::Home),
        ])
    }

    /// The schedule of someone who works by day. They may go out to lunch, on a call before or after
    /// it, and after work.
    fn day_shift(&self) -> Schedule {
        const CALL_MINUTES: u16 = 60;
        let further = self.reversed();
        // The sum of two bytes' delays gives each rush hour a peak.
        let sets_out = time_of_day(6, 30) + self.below(85, 1) + self.below(85, 5);
        let work_ends = time_of_day(16, 15) + self.below(100, 2) + self.below(100, 6);
        let lunch_starts = time_of_day(11, 45) + self.below(110, 4);
        let lunch = [
            (
                lunch_starts,
                self.either(LUNCH_OUT_PERCENT, 3, [Activity::Lunch, Activity::Work]),
            ),
            (lunch_starts + 45, Activity::Work),
        ];
        let call_between = |earliest: u16, latest_end: u16| {
            let starts = earliest + further.below(latest_end - CALL_MINUTES - earliest, 1);
            let activity =
                further.either(BUSINESS_CALL_PERCENT, 2, [Activity::Visit, Activity::Work]);
            [(starts, activity), (starts + CALL_MINUTES, Activity::Work)]
        };
        let [first, second] = if further.percentile(3) < 50 {
            [call_between(sets_out + 45, lunch_starts - 20), lunch]
        } else {
            [lunch, call_between(lunch_starts + 65, work_ends - 20)]
        };
        // Byte 7 decides both whether they go out and for how long, so those who do go out are home
        // before midnight.
        let comes_home = (work_ends + 50 + self.below(380, 7)).min(LAST_MINUTE);
        Schedule::new(&[
            (0, Activity::Home),
            (sets_out, Activity::Work),
            first[0],
            first[1],
            second[0],
            second[1],
            (work_ends, self.evening_activity(7)),
            (comes_home, Activity::Home),
        ])
    }
}

impl Register {
    /// A resident's schedule for a day, which follows from their number and whether they have a job.
    /// Shifts go on through the weekend.
    pub fn schedule(&self, resident: u32, is_weekend: bool) -> Schedule {
        let habits = HabitBytes(self.habits.hash_bytes(resident.into()));
        let shift_percentile = habits.percentile(0);
        if !self.has_job(resident) {
            habits.day_off()
        } else if shift_percentile < NIGHT_SHIFT_PERCENT {
            habits.night_shift()
        } else if shift_percentile < NIGHT_SHIFT_PERCENT + LATE_SHIFT_PERCENT {
            habits.late_shift()
        } else if is_weekend && habits.reversed().percentile(0) >= WEEKEND_WORK_PERCENT {
            habits.day_off()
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
        // The complement of their number keys other bytes than their schedule's.
        let choices = || self.habits.hash_bytes((!resident).into());
        let usual_shop_near = |rank: u32| self.shop_near(rank, choices()[0]);
        match activity {
            Activity::Work => work_rank(),
            Activity::Lunch => usual_shop_near(work_rank()),
            Activity::Out => usual_shop_near(self.home_rank(resident)),
            Activity::Visit => {
                let [_, low, high, ..] = choices();
                self.shop_across_town(self.home_rank(resident), i16::from_le_bytes([low, high]))
            }
            Activity::Home | Activity::Elsewhere | Activity::Outdoors => self.home_rank(resident),
        }
    }
}

/// The minute of the day at a time on the clock.
fn time_of_day(hour: u16, minute: u16) -> u16 {
    60 * hour + minute
}
