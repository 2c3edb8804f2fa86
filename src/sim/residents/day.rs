//! A resident's plan, which is the same every day.

use super::Register;
use serde::Serialize;

pub const MINUTES_PER_DAY: u16 = 24 * 60;

/// Where someone is. A plan has only the first four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Haunt {
    Home,
    Work,
    /// At a shop near their work, and at one near their home.
    Lunch,
    Out,
    /// In some other building.
    Elsewhere,
    Outdoors,
}

/// Each haunt with the minute from which they mean to be there, in order. Some repeat the one before.
pub struct Day([(u16, Haunt); 6]);

impl Day {
    pub fn at(&self, minute: u16) -> Haunt {
        self.0.iter().rfind(|stop| stop.0 <= minute % MINUTES_PER_DAY).unwrap_or(&self.0[5]).1
    }

    pub fn stops(&self) -> impl Iterator<Item = (u16, Haunt)> {
        (0..6).filter(|&stop| self.0[stop].1 != self.0[(stop + 5) % 6].1).map(|stop| self.0[stop])
    }
}

impl Register {
    pub fn day(&self, resident: u32) -> Day {
        use Haunt::*;
        let bytes = self.habits.bytes(resident.into());
        // From `first`, for up to `span` minutes, by one of their random bytes.
        let minute =
            |first: u16, span: u16, byte: usize| first + (u32::from(span) * u32::from(bytes[byte]) / 256) as u16;
        let maybe = |byte: usize, percent: u16, haunt: Haunt, otherwise: Haunt| {
            if minute(0, 100, byte) < percent { haunt } else { otherwise }
        };
        Day(match (self.has_job(resident), minute(0, 100, 0)) {
            (false, _) => {
                let [first, second] = [minute(540, 420, 1), minute(1110, 150, 2)];
                let evening = maybe(4, 40, Out, Home);
                [
                    (0, Home),
                    (first, Out),
                    (minute(first + 30, 70, 3), Home),
                    (second, evening),
                    (second + 70, Home),
                    (1439, Home),
                ]
            }
            // The night shift, and the late one.
            (true, ..9) => {
                let out = minute(900, 150, 3);
                [
                    (0, Work),
                    (minute(330, 80, 1), Home),
                    (out, Out),
                    (out + 45, Home),
                    (minute(1260, 80, 2), Work),
                    (1439, Work),
                ]
            }
            (true, ..22) => {
                let supper = minute(1020, 90, 3);
                [
                    (0, Home),
                    (minute(720, 120, 1), Work),
                    (supper, Lunch),
                    (supper + 30, Work),
                    (minute(1260, 130, 2), Home),
                    (1439, Home),
                ]
            }
            (true, _) => {
                let (start, lunch, end) =
                    (minute(minute(410, 85, 1), 85, 5), minute(705, 110, 4), minute(minute(975, 100, 2), 100, 6));
                let (midday, evening) = (maybe(3, 50, Lunch, Work), maybe(7, 40, Out, Home));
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

    /// The rank of one of the haunts of a plan.
    pub fn haunt(&self, resident: u32, haunt: Haunt) -> u32 {
        let (work, choice) = (
            || self.workplace(resident).unwrap_or_else(|| self.home(resident)),
            || self.habits.bytes((!resident).into())[0],
        );
        match haunt {
            Haunt::Work => work(),
            Haunt::Lunch => self.shop_near(work(), choice()),
            Haunt::Out => self.shop_near(self.home(resident), choice()),
            Haunt::Home | Haunt::Elsewhere | Haunt::Outdoors => self.home(resident),
        }
    }
}

/// Whether one minute of the day comes at most `span` minutes after another.
pub fn is_within(minute: u16, from: u16, span: u16) -> bool {
    (minute + MINUTES_PER_DAY - from) % MINUTES_PER_DAY <= span
}
