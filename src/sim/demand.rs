//! Travel demand: how busy the city is at each hour. Each table has a value an hour, from midnight.

use super::environment::clock::Clock;
use crate::base::math::interpolate_hourly;
use crate::recipe::{Pattern, Recipe, Weather};

/// The vehicles, and the people outdoors, as fractions of those in the busiest hour.
const DRIVING: [f32; 24] = [
    0.3, 0.2, 0.14, 0.12, 0.15, 0.28, 0.55, 0.85, 1.0, 1.0, 0.82, 0.8, 0.84, 0.82, 0.82, 0.88,
    0.95, 1.0, 1.0, 0.85, 0.72, 0.64, 0.56, 0.44,
];
const WALKING: [f32; 24] = [
    0.2, 0.12, 0.07, 0.05, 0.05, 0.12, 0.32, 0.7, 1.0, 1.0, 0.8, 0.85, 1.0, 1.0, 0.85, 0.85, 0.9,
    1.0, 1.0, 0.88, 0.74, 0.62, 0.48, 0.32,
];
/// The same on Saturdays and Sundays, which have no rush hours and a longer night.
const WEEKEND_DRIVING: [f32; 24] = [
    0.4, 0.3, 0.22, 0.15, 0.13, 0.16, 0.24, 0.34, 0.46, 0.6, 0.72, 0.8, 0.84, 0.82, 0.8, 0.8, 0.8,
    0.78, 0.76, 0.72, 0.66, 0.62, 0.58, 0.5,
];
const WEEKEND_WALKING: [f32; 24] = [
    0.32, 0.22, 0.14, 0.08, 0.05, 0.07, 0.14, 0.26, 0.42, 0.62, 0.82, 0.95, 1.0, 1.0, 1.0, 1.0,
    0.96, 0.92, 0.9, 0.86, 0.8, 0.72, 0.6, 0.44,
];
/// The share of trips that lead from homes to workplaces; the rest lead back.
const LEAVING_HOME: [f32; 24] = [
    0.2, 0.2, 0.3, 0.5, 0.7, 0.8, 0.85, 0.85, 0.85, 0.75, 0.6, 0.55, 0.5, 0.5, 0.45, 0.35, 0.22,
    0.15, 0.2, 0.35, 0.35, 0.25, 0.2, 0.2,
];
/// Fractions of windows that are lit once it is dark.
const HOMES_LIT: [f32; 24] = [
    0.22, 0.13, 0.08, 0.06, 0.07, 0.15, 0.32, 0.4, 0.3, 0.2, 0.2, 0.2, 0.2, 0.2, 0.2, 0.24, 0.3,
    0.4, 0.48, 0.52, 0.54, 0.5, 0.44, 0.33,
];
const OFFICES_LIT: [f32; 24] = [
    0.16, 0.13, 0.11, 0.1, 0.1, 0.13, 0.22, 0.45, 0.7, 0.8, 0.8, 0.8, 0.8, 0.8, 0.8, 0.8, 0.78,
    0.7, 0.58, 0.46, 0.38, 0.32, 0.26, 0.2,
];

/// A count takes about this many ticks, which is a minute, to follow a jump in the hour.
const ADJUSTMENT_TICKS: usize = 600;

/// How many vehicles should be on the road at a time. The roads hold `capacity` vehicles standing.
/// `settlers` is the population, where a mayor has brought it.
pub fn target_vehicles(
    recipe: &Recipe,
    settlers: Option<u32>,
    capacity: usize,
    clock: &Clock,
) -> usize {
    let by_hour = if clock.is_weekend() {
        &WEEKEND_DRIVING
    } else {
        &DRIVING
    };
    let share_of_peak = match recipe.fixed_vehicle_count {
        Some(_) => 1.0,
        None => interpolate_hourly(by_hour, clock.hour()),
    };
    (peak_vehicles(recipe, settlers, capacity) * share_of_peak).round() as usize
}

/// The same in the busiest hour.
pub fn peak_vehicles(recipe: &Recipe, settlers: Option<u32>, capacity: usize) -> f32 {
    /// An old town has far less asphalt than a grid, and fewer people drive in it.
    const OLD_TOWN_SHARE: f32 = 0.3;
    /// Roads through empty land are filled to this share of what they hold.
    const OPEN_ROAD_OCCUPANCY: f32 = 0.05;
    /// Those of a town that has been built are filled to no more than this.
    const MAX_TOWN_OCCUPANCY: f32 = 0.2;
    if let Some(fixed_count) = recipe.fixed_vehicle_count {
        return fixed_count as f32;
    }
    let grid_peak = recipe.parameters.peak_vehicles * recipe.parameters.scale;
    match recipe.choices.pattern {
        Pattern::Grid => grid_peak,
        Pattern::Organic => OLD_TOWN_SHARE * grid_peak,
        Pattern::Blank => grid_peak.min(match settlers {
            // More of a small town's people drive.
            Some(count) => (2.0 + (count as f32).sqrt() + 0.005 * count as f32)
                .min(MAX_TOWN_OCCUPANCY * capacity as f32),
            None => OPEN_ROAD_OCCUPANCY * capacity as f32,
        }),
    }
}

/// How many people should be outdoors. The `multiplier` is the slider's; neither it, the hour nor
/// the weather changes a count that the recipe fixes.
pub fn target_people(
    recipe: &Recipe,
    settlers: Option<u32>,
    clock: &Clock,
    weather: Weather,
    multiplier: f32,
) -> usize {
    /// The share of a built town's people who are outdoors at the busiest hour.
    const OUTDOOR_SHARE: f32 = 0.1;
    if let Some(fixed_count) = recipe.fixed_people_count {
        return fixed_count as usize;
    }

    let weather_factor = match weather {
        Weather::Clear => 1.0,
        Weather::Overcast => 0.92,
        Weather::Fog => 0.8,
        Weather::Snow => 0.6,
        Weather::Rain => 0.55,
    };
    let generated_peak = recipe.parameters.peak_people * recipe.parameters.scale;
    let peak = match recipe.choices.pattern {
        Pattern::Grid | Pattern::Organic => generated_peak,
        Pattern::Blank => generated_peak.min(OUTDOOR_SHARE * settlers.unwrap_or(0) as f32),
    };
    let by_hour = if clock.is_weekend() {
        &WEEKEND_WALKING
    } else {
        &WALKING
    };
    let share_of_peak = interpolate_hourly(by_hour, clock.hour()) * weather_factor * multiplier;
    (peak * share_of_peak).round() as usize
}

/// The share of the trips at an hour that lead from a home to a workplace.
pub fn share_leaving_home(hour: f32) -> f32 {
    interpolate_hourly(&LEAVING_HOME, hour)
}

/// The shares of windows that are lit, from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct LitWindowShares {
    pub homes: f32,
    pub offices: f32,
}

impl LitWindowShares {
    pub fn scaled(self, factor: f32) -> Self {
        Self {
            homes: self.homes * factor,
            offices: self.offices * factor,
        }
    }
}

/// The share of windows that are lit after dark, in homes and in offices.
pub fn lit_window_shares(hour: f32) -> LitWindowShares {
    LitWindowShares {
        homes: interpolate_hourly(&HOMES_LIT, hour),
        offices: interpolate_hourly(&OFFICES_LIT, hour),
    }
}

/// How many vehicles or people may come or go in one tick, so that a jump in the hour takes about a
/// minute to show.
pub fn max_change_per_tick(count: usize, target_count: usize) -> usize {
    let limit = 1 + count.max(target_count) / ADJUSTMENT_TICKS;
    count.abs_diff(target_count).min(limit)
}
