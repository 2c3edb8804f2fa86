//! What the difficulty decides, and the milestones of population.

use crate::recipe::Difficulty;

pub const DAYS_PER_MONTH: u32 = 30;
pub const MONTHS_PER_YEAR: u32 = 12;

/// Those that are no amounts are multiples of what holds on `normal`.
pub struct Rules {
    pub starting_money: i64,
    pub income: f64,
    pub costs: f64,
    pub growth: f32,
    pub crime: f32,
    pub disasters: f32,
    pub grants: f64,
    pub yearly_interest_percent: u8,
}

/// A population that unlocks larger works, and pays a grant once.
#[derive(Clone, Copy)]
pub struct Milestone {
    pub population: u32,
    pub name: &'static str,
    pub grant: i64,
}

#[rustfmt::skip]
pub const MILESTONES: [Milestone; 6] = [
    Milestone { population: 500, name: "village", grant: 10_000 },
    Milestone { population: 1_500, name: "small town", grant: 25_000 },
    Milestone { population: 5_000, name: "town", grant: 60_000 },
    Milestone { population: 12_000, name: "large town", grant: 100_000 },
    Milestone { population: 25_000, name: "city", grant: 160_000 },
    Milestone { population: 50_000, name: "great city", grant: 250_000 },
];

impl Rules {
    pub fn of(difficulty: Difficulty) -> &'static Self {
        match difficulty {
            Difficulty::Sandbox => &Self {
                starting_money: 0,
                income: 0.0,
                costs: 0.0,
                growth: 1.5,
                crime: 0.7,
                disasters: 0.3,
                grants: 0.0,
                yearly_interest_percent: 0,
            },
            Difficulty::Easy => &Self {
                starting_money: 300_000,
                income: 1.2,
                costs: 0.8,
                growth: 1.3,
                crime: 0.7,
                disasters: 0.5,
                grants: 1.5,
                yearly_interest_percent: 4,
            },
            Difficulty::Normal => &Self {
                starting_money: 200_000,
                income: 1.0,
                costs: 1.0,
                growth: 1.0,
                crime: 1.0,
                disasters: 1.0,
                grants: 1.0,
                yearly_interest_percent: 7,
            },
            Difficulty::Hard => &Self {
                starting_money: 130_000,
                income: 0.88,
                costs: 1.12,
                growth: 0.8,
                crime: 1.4,
                disasters: 2.0,
                grants: 0.5,
                yearly_interest_percent: 11,
            },
        }
    }

    pub fn grant(&self, on_normal: i64) -> i64 {
        (on_normal as f64 * self.grants) as i64
    }

    /// What running costs are multiplied by on a day. They start low, and ramp up over some years.
    pub fn cost_factor(&self, day: u32) -> f64 {
        const STARTING_SHARE: f64 = 0.4;
        const RAMP_DAYS: u32 = 4 * MONTHS_PER_YEAR * DAYS_PER_MONTH;
        let progress = f64::from(day.min(RAMP_DAYS)) / f64::from(RAMP_DAYS);
        self.costs * (STARTING_SHARE + (1.0 - STARTING_SHARE) * progress)
    }
}
