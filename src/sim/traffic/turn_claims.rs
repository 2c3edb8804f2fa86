//! Sets of one junction's turns: those that are claimed, and those that drivers are asking for.

use super::vehicle::{Manoeuvre, Vehicle};
use crate::city::{StripSweep, TURN_STAGES, Turn};
use serde::Serialize;

/// One junction's turns, a bit each.
#[derive(Clone, Copy, Default, Serialize)]
pub struct TurnSet {
    /// The turns of vehicles of any size.
    pub of_all: u64,
    /// The turns of long vehicles.
    pub of_long: u64,
    /// The turns that those vehicles have yet to get clear of.
    pub rivals_held: u64,
}

/// A value for the last tick, and its value so far in this one.
#[derive(Clone, Copy, Default, Serialize)]
pub struct ByTick<T> {
    pub last_tick: T,
    pub this_tick: T,
}

impl<T: Default> ByTick<T> {
    /// Makes this tick's value the last tick's, and starts again from the default.
    fn advance(&mut self) {
        self.last_tick = std::mem::take(&mut self.this_tick);
    }
}

/// The turn of a driver who insists on it, and how long they have waited.
#[derive(Clone, Copy, Default, Serialize)]
pub struct WaitingTurn {
    pub turn: TurnSet,
    pub waited_ticks: u16,
}

/// What the drivers who approach one junction are asking for.
#[derive(Clone, Copy, Default, Serialize)]
pub struct TurnRequests {
    /// A bit for each turn that a driver is about to claim.
    pub requested: ByTick<u64>,
    /// The turns of drivers who are overdue, or who have stopped at a dark signal.
    pub insisted: ByTick<TurnSet>,
    /// The turn of the one of those drivers who has waited longest.
    pub longest_waiting: ByTick<WaitingTurn>,
}

impl Vehicle {
    /// Whether it will cross the stop line in the oncoming lane, and so may sweep any of the
    /// junction.
    fn needs_whole_junction(&self) -> bool {
        matches!(self.manoeuvre, Manoeuvre::Swerving(swerve) if swerve.ends_in_junction)
    }

    /// A bit for each cell of a crossing that its body passes over.
    pub(super) fn swept_cells(&self, crossing: &StripSweep) -> u32 {
        if self.needs_whole_junction() {
            u32::MAX
        } else {
            crossing.cell_masks[self.size_class()]
        }
    }
}

impl TurnSet {
    /// Adds the turn that a vehicle takes, or every turn if it needs the whole junction.
    pub fn insert(&mut self, turn: &Turn, vehicle: &Vehicle) {
        let Self {
            of_all,
            of_long,
            rivals_held,
        } = self;
        if vehicle.needs_whole_junction() {
            *of_all = u64::MAX;
            *rivals_held = u64::MAX;
        }
        let share_cleared = 1.0 - (vehicle.next_lane_start_m - vehicle.rear_m()) / turn.length_m;
        let stage = (share_cleared * TURN_STAGES as f32) as usize;
        *of_all |= turn.mask_bit;
        *rivals_held |= turn.conflicts_ahead[stage.min(TURN_STAGES - 1)];
        if vehicle.body.kind.is_long() {
            *of_long |= turn.mask_bit;
        }
    }

    /// Whether a vehicle that took `turn` could meet one that takes a turn of this set.
    pub fn conflicts_with(&self, turn: &Turn, vehicle: &Vehicle) -> bool {
        let Self {
            of_all,
            of_long,
            rivals_held,
        } = *self;
        if vehicle.needs_whole_junction() {
            return of_all != 0;
        }
        let rivals =
            (turn.conflicts[vehicle.size_class()] & of_all) | (turn.conflicts.long & of_long);
        rivals != 0 && rivals_held & turn.mask_bit != 0
    }
}

impl TurnRequests {
    /// Notes that a driver is about to claim a turn.
    pub fn request(&mut self, turn: &Turn) {
        self.requested.this_tick |= turn.mask_bit;
    }

    /// A bit for each turn that was requested in the last tick, or so far in this one.
    pub fn requested_turns(&self) -> u64 {
        self.requested.last_tick | self.requested.this_tick
    }

    /// Notes that a driver means to go before others, whatever the rules of priority say.
    pub fn insist(&mut self, turn: &Turn, vehicle: &Vehicle) {
        self.insisted.this_tick.insert(turn, vehicle);
        if vehicle.waited_ticks > self.longest_waiting.this_tick.waited_ticks {
            let mut own_turn = TurnSet::default();
            own_turn.insert(turn, vehicle);
            self.longest_waiting.this_tick = WaitingTurn {
                turn: own_turn,
                waited_ticks: vehicle.waited_ticks,
            };
        }
    }

    /// Whether anyone insisted on a conflicting turn in the last tick.
    pub fn has_insistent_rival(&self, turn: &Turn, vehicle: &Vehicle) -> bool {
        self.insisted.last_tick.conflicts_with(turn, vehicle)
    }

    /// Whether the longest waiting of those who insisted in the last tick has a conflicting turn,
    /// and has waited at least as long as `vehicle`.
    pub fn has_longer_waiting_rival(&self, turn: &Turn, vehicle: &Vehicle) -> bool {
        let rival = self.longest_waiting.last_tick;
        rival.waited_ticks >= vehicle.waited_ticks && rival.turn.conflicts_with(turn, vehicle)
    }

    /// Whether anyone who insisted in the last tick, on whatever turn, has waited longer than
    /// `vehicle`.
    pub fn has_anyone_waited_longer(&self, vehicle: &Vehicle) -> bool {
        self.longest_waiting.last_tick.waited_ticks > vehicle.waited_ticks
    }

    /// Makes this tick's requests the last tick's, and starts an empty set.
    pub fn start_next_tick(&mut self) {
        self.requested.advance();
        self.insisted.advance();
        self.longest_waiting.advance();
    }
}
