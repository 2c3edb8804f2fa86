//! When the runs of a route leave its first stop. Every day is alike.

use crate::sim::environment::clock::SECONDS_PER_DAY;

const DAY_S: i32 = SECONDS_PER_DAY as i32;
/// Buses come this many times less often, by the hour from midnight.
const HEADWAY_MULTIPLES: [i32; 24] = [
    3, 4, 4, 4, 4, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2,
];
const MAX_HEADWAY_S: i32 = 1800;

/// Seconds since midnight, in order. A time beyond the day, or before it, is on another day.
#[derive(Clone, Default)]
pub struct Timetable(Vec<i32>);

impl Timetable {
    /// Departures a `period_s` apart, which must divide the day.
    pub fn regular(period_s: i32, first_s: i32) -> Self {
        Self(
            (first_s % period_s..DAY_S)
                .step_by(period_s as usize)
                .collect(),
        )
    }

    /// Departures `headway_s` apart by day, and further apart at night.
    pub fn of_buses(headway_s: i32, first_s: i32) -> Self {
        let after = |&time_s: &i32| {
            let multiple = HEADWAY_MULTIPLES.get((time_s / 3600) as usize)?;
            Some(time_s + (multiple * headway_s).min(MAX_HEADWAY_S))
        };
        let times = std::iter::successors(Some(first_s % headway_s), after);
        Self(times.take_while(|&time_s| time_s < DAY_S).collect())
    }

    pub fn departures_s(&self) -> &[i32] {
        &self.0
    }

    /// The first departure at or after a time.
    pub fn next_s(&self, time_s: i32) -> i32 {
        let midnight_s = time_s.div_euclid(DAY_S) * DAY_S;
        let index = self
            .0
            .partition_point(|&departure_s| midnight_s + departure_s < time_s);
        midnight_s + self.0.get(index).copied().unwrap_or(DAY_S + self.0[0])
    }

    /// All the departures from a time on.
    pub fn starting_at(&self, time_s: i32) -> impl Iterator<Item = i32> {
        std::iter::successors(Some(self.next_s(time_s)), |last_s| {
            Some(self.next_s(last_s + 1))
        })
    }
}

/// The shortest period of whole half minutes that divides the day, and is at least `least_s`.
pub fn period_at_least(least_s: i32) -> i32 {
    let mut periods = (30..=DAY_S).step_by(30);
    periods
        .find(|&period_s| period_s >= least_s && DAY_S % period_s == 0)
        .unwrap_or(DAY_S)
}
