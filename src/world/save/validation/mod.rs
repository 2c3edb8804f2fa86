//! What must hold between the parts of a save, beyond each index lying within its list. A file that
//! breaks one of these rules is refused, since it could crash the program later.

mod city;
mod civic;
mod game;
mod simulation;
mod travel;

pub use city::{validate_city, validate_history, validate_services};
pub use civic::validate_civic;
pub use game::validate_game;
pub use simulation::{validate_facts, validate_solver_state};
pub use travel::{validate_bus_lines, validate_line_plans, validate_travel};

use super::records::{Damage, require};
use crate::city::SignalPlan;
use crate::player::Avatar;
use crate::world::STEPS_PER_TICK;
use crate::world::command_log::CommandLog;
use chrono::{Datelike, NaiveDate};
use std::ops::Range;

/// Far more than any length in the largest city.
const MAX_LENGTH_M: f32 = 60_000.0;
/// Several times what the helicopter reaches.
const MAX_SPEED_MPS: f32 = 1000.0;
const MAX_CYCLE_TICKS: u32 = 1 << 20;
const MAX_RAW_TICK: u64 = 1 << 32;
const MAX_STEP: u64 = MAX_RAW_TICK * STEPS_PER_TICK as u64;
const VALID_YEARS: Range<i32> = 1900..2900;

/// Converts days since the Common Era began to a date, which must lie within [`VALID_YEARS`].
pub fn checked_date(days: i32) -> Result<NaiveDate, Damage> {
    NaiveDate::from_num_days_from_ce_opt(days)
        .filter(|date| VALID_YEARS.contains(&date.year()))
        .ok_or(Damage("a date is out of range"))
}

/// Checks that the player's speed is within reason.
pub fn validate_avatar(avatar: &Avatar) -> Result<(), Damage> {
    require(
        avatar.velocity.length() < MAX_SPEED_MPS,
        "the player's speed is out of range",
    )
}

/// Checks that the world's step and the end of its recording are in range, and that the log holds
/// all the entries that it counts as executed.
pub fn validate_log(log: &CommandLog, present_step: u64) -> Result<(), Damage> {
    require(
        present_step.max(log.recorded_until) < MAX_STEP,
        "its clock is out of range",
    )?;
    require(
        log.executed_count <= log.entries.len(),
        "its log does not reach its moment",
    )
}

/// Whether a length or a speed limit is positive, and below [`MAX_LENGTH_M`].
fn is_positive_and_bounded(value: f32) -> bool {
    value > 0.0 && value < MAX_LENGTH_M
}

/// Whether a plan has at least one phase, each phase is longer than its all-red time, and no time
/// is out of range.
fn is_valid_signal_plan(plan: &SignalPlan) -> bool {
    if plan.phase_end_ticks.is_empty() || plan.amber_ticks >= MAX_CYCLE_TICKS {
        return false;
    }
    let mut phase_start: u32 = 0;
    for &phase_end in &plan.phase_end_ticks {
        let outlasts_all_red = phase_end > phase_start.saturating_add(plan.all_red_ticks);
        if !outlasts_all_red || phase_end >= MAX_CYCLE_TICKS {
            return false;
        }
        phase_start = phase_end;
    }
    true
}
