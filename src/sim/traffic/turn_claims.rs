//! Sets of one junction's turns: those that are claimed, and those that drivers are asking for.

use super::vehicle::{Manoeuvre, Vehicle};
use crate::city::{StripSweep, Turn};
use crate::sim::size_class::LONG;
use serde::Serialize;

/// Indices into the pairs of [`TurnRequests`].
const LAST_TICK: usize = 0;
const THIS_TICK: usize = 1;

/// One junction's turns, a bit each: those of all vehicles, and then those of the long ones.
#[derive(Clone, Copy, Default, Serialize)]
pub struct TurnSet(pub [u64; 2]);

/// What the drivers who approach one junction are asking for. Each field holds its value for the
/// last tick, and then its value so far in this one.
#[derive(Clone, Copy, Default, Serialize)]
pub struct TurnRequests {
    /// A bit for each turn that a driver is about to claim.
    pub requested: [u64; 2],
    /// The turns of drivers who are overdue, or who have stopped at a dark signal.
    pub insisted: [TurnSet; 2],
    /// The turn of the one of those drivers who has waited longest, and that wait in ticks.
    pub longest_waiting: [(TurnSet, u16); 2],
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
        let Self([of_all, of_long]) = self;
        *of_all |= if vehicle.needs_whole_junction() {
            u64::MAX
        } else {
            turn.mask_bit
        };
        if vehicle.body.kind.is_long() {
            *of_long |= turn.mask_bit;
        }
    }

    /// Whether a vehicle that took `turn` could meet one that takes a turn of this set.
    pub fn conflicts_with(&self, turn: &Turn, vehicle: &Vehicle) -> bool {
        let Self([of_all, of_long]) = *self;
        let own_conflicts = if vehicle.needs_whole_junction() {
            u64::MAX
        } else {
            turn.conflicts[vehicle.size_class()]
        };
        ((own_conflicts & of_all) | (turn.conflicts[LONG] & of_long)) != 0
    }
}

impl TurnRequests {
    /// Notes that a driver is about to claim a turn.
    pub fn request(&mut self, turn: &Turn) {
        self.requested[THIS_TICK] |= turn.mask_bit;
    }

    /// A bit for each turn that was requested in the last tick, or so far in this one.
    pub fn requested_turns(&self) -> u64 {
        self.requested[LAST_TICK] | self.requested[THIS_TICK]
    }

    /// Notes that a driver means to go before others, whatever the rules of priority say.
    pub fn insist(&mut self, turn: &Turn, vehicle: &Vehicle) {
        self.insisted[THIS_TICK].insert(turn, vehicle);
        let (_, longest_wait_ticks) = self.longest_waiting[THIS_TICK];
        if vehicle.waited_ticks > longest_wait_ticks {
            let mut own_turn = TurnSet::default();
            own_turn.insert(turn, vehicle);
            self.longest_waiting[THIS_TICK] = (own_turn, vehicle.waited_ticks);
        }
    }

    /// Whether anyone insisted on a conflicting turn in the last tick.
    pub fn has_insistent_rival(&self, turn: &Turn, vehicle: &Vehicle) -> bool {
        self.insisted[LAST_TICK].conflicts_with(turn, vehicle)
    }

    /// Whether the longest waiting of those who insisted in the last tick has a conflicting turn,
    /// and has waited at least as long as `vehicle`.
    pub fn has_longer_waiting_rival(&self, turn: &Turn, vehicle: &Vehicle) -> bool {
        let (rivals_turn, rivals_wait_ticks) = self.longest_waiting[LAST_TICK];
        rivals_wait_ticks >= vehicle.waited_ticks && rivals_turn.conflicts_with(turn, vehicle)
    }

    /// Makes this tick's requests the last tick's, and starts an empty set.
    pub fn start_next_tick(&mut self) {
        *self = Self {
            requested: [self.requested[THIS_TICK], 0],
            insisted: [self.insisted[THIS_TICK], TurnSet::default()],
            longest_waiting: [self.longest_waiting[THIS_TICK], Default::default()],
        };
    }
}
