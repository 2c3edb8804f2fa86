//! A resident's plan, which is the same every day.

use super::Register;
use serde::Serialize;

const MINUTES_PER_DAY: u16 = 24 * 60;
const LAST_MINUTE: u16 = MINUTES_PER_DAY - 1;

/// Where someone is. A plan has only the first four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Activity {
    Home,
    Work,
    /// At a shop near their work, and at one near their home.
    Lunch,
    Out,
    /// In some other building.
    Elsewhere,
    Outdoors,
}

/// Each activity with the minute from which they mean to be there, in order. Some repeat the one before.
pub struct Day([(u16, Activity); 6]);

impl Day {
    pub fn at(&self, minute: u16) -> Activity {
        self.0
            .iter()
            .rfind(|stop| stop.0 <= minute % MINUTES_PER_DAY)
            .unwrap_or(&self.0[5])
            .1
    }

    /// Without those that repeat the one before.
    pub fn stops(&self) -> impl Iterator<Item = (u16, Activity)> {
        (0..6)
            .filter(|&stop| self.0[stop].1 != self.0[(stop + 5) % 6].1)
            .map(|stop| self.0[stop])
    }
}

impl Register {
    pub fn day(&self, resident: u32) -> Day {
        use Activity::*;
        let bytes = self.habits.bytes(resident.into());
        // From `first`, for up to `span` minutes, by one of their random bytes.
        let minute = |first: u16, span: u16, byte: usize| {
            first + (u32::from(span) * u32::from(bytes[byte]) / 256) as u16
        };
        let maybe = |byte: usize, percent: u16, activity: Activity, otherwise: Activity| {
            if minute(0, 100, byte) < percent {
                activity
            } else {
                otherwise
            }
        };
        Day(match (self.has_job(resident), minute(0, 100, 0)) {
            (false, _) => {
                let first = minute(hm(9, 0), 420, 1);
                let second = minute(hm(18, 30), 150, 2);
                let evening = maybe(4, 40, Out, Home);
                [
                    (0, Home),
                    (first, Out),
                    (minute(first + 30, 70, 3), Home),
                    (second, evening),
                    (second + 70, Home),
                    (LAST_MINUTE, Home),
                ]
            }
            // 9% of those with jobs work nights, and the next 13% work late.
            (true, ..9) => {
                let out = minute(hm(15, 0), 150, 3);
                [
                    (0, Work),
                    (minute(hm(5, 30), 80, 1), Home),
                    (out, Out),
                    (out + 45, Home),
                    (minute(hm(21, 0), 80, 2), Work),
                    (LAST_MINUTE, Work),
                ]
            }
            (true, ..22) => {
                let supper = minute(hm(17, 0), 90, 3);
                [
                    (0, Home),
                    (minute(hm(12, 0), 120, 1), Work),
                    (supper, Lunch),
                    (supper + 30, Work),
                    (minute(hm(21, 0), 130, 2), Home),
                    (LAST_MINUTE, Home),
                ]
            }
            (true, _) => {
                let start = minute(minute(hm(6, 50), 85, 1), 85, 5);
                let lunch = minute(hm(11, 45), 110, 4);
                let end = minute(minute(hm(16, 15), 100, 2), 100, 6);
                // Byte 7 also sets the evening's length, so those who do go out are home before midnight.
                let midday = maybe(3, 50, Lunch, Work);
                let evening = maybe(7, 40, Out, Home);
                [
                    (0, Home),
                    (start, Work),
                    (lunch, midday),
                    (lunch + 35, Work),
                    (end, evening),
                    (minute(end + 40, 380, 7), Home),
                ]
            }
        })
    }

    /// The rank of one of the activities of a plan.
    pub fn activity(&self, resident: u32, activity: Activity) -> u32 {
        let work = || {
            self.workplace(resident)
                .unwrap_or_else(|| self.home(resident))
        };
        let choice = || self.habits.bytes((!resident).into())[0];
        match activity {
            Activity::Work => work(),
            Activity::Lunch => self.shop_near(work(), choice()),
            Activity::Out => self.shop_near(self.home(resident), choice()),
            Activity::Home | Activity::Elsewhere | Activity::Outdoors => self.home(resident),
        }
    }
}

/// The minute of the day at a time on the clock.
fn hm(hour: u16, minute: u16) -> u16 {
    60 * hour + minute
}

/// Whether one minute of the day comes at most `span` minutes after another.
pub fn is_within(minute: u16, from: u16, span: u16) -> bool {
    (minute + MINUTES_PER_DAY - from) % MINUTES_PER_DAY <= span
}
