//! Rewinding: a few snapshots are kept, and from any of them the command log leads forward again.

use super::{Gaze, World};
use crate::city::City;
use crate::game::Game;
use crate::player::{self, Controls, Player, STEPS_PER_SECOND};
use crate::sim::Simulation;
use crate::sim::residents::Register;
use crate::sim::state::SimulationState;
use crate::sim::utilities::Mains;
use std::sync::Arc;

const SNAPSHOT_INTERVAL_STEPS: u64 = 15 * STEPS_PER_SECOND as u64;
const MAX_SNAPSHOTS: usize = 9;

/// A copy of all that changes in a world, except for its command log.
#[derive(Clone)]
pub struct Snapshot {
    /// Snapshots between two edits share these.
    pub city: Arc<City>,
    pub mains: Arc<Mains>,
    pub register: Arc<Register>,
    pub game: Option<Game>,
    pub evicted_count: u64,
    pub steps: u64,
    /// How many of the log's commands had taken effect.
    pub executed_count: usize,
    pub controls: Controls,
    pub gaze: Gaze,
    pub simulation: SimulationState,
    pub player: Option<player::PlayerState>,
}

/// The snapshots that a world can be rewound to.
#[derive(Default)]
pub struct History {
    /// From the earliest, which is always kept. The longer ago, the further apart they are.
    snapshots: Vec<Snapshot>,
}

impl World {
    pub(super) fn snapshot(&self) -> Snapshot {
        // Every field is named, so that a new one cannot be left out unnoticed.
        let Self {
            city,
            evicted_count,
            simulation,
            game,
            player,
            controls,
            gaze,
            steps,
            log,
            script_listener: _,
        } = self;
        Snapshot {
            city: city.clone(),
            mains: simulation.utilities.mains.clone(),
            register: simulation.residents.register.clone(),
            game: game.clone(),
            evicted_count: *evicted_count,
            steps: *steps,
            executed_count: log.executed_count,
            controls: *controls,
            gaze: *gaze,
            simulation: simulation.state(),
            player: player.as_ref().map(Player::to_state),
        }
    }

    /// Takes the world back to a snapshot. The log keeps what followed, so that it is replayed.
    pub(super) fn rewind_to(&mut self, snapshot: &Snapshot) {
        let register = snapshot.register.clone();
        self.game = snapshot.game.clone();
        let mains = snapshot.mains.clone();
        self.city = snapshot.city.clone();
        self.evicted_count = snapshot.evicted_count;
        self.log.recorded_until = self.recorded_until();
        self.log.executed_count = snapshot.executed_count;
        self.steps = snapshot.steps;
        self.controls = snapshot.controls;
        self.gaze = snapshot.gaze;
        self.simulation =
            Simulation::resume(&self.city, register, mains, snapshot.simulation.clone());
        self.player = snapshot
            .player
            .as_ref()
            .map(|state| Player::from_state(&self.city, state));
    }
}

impl History {
    /// Takes a snapshot if one is due, and drops an older one if there are then too many. Call it
    /// often as the world runs.
    pub fn snapshot_if_due(&mut self, world: &World) {
        let latest = self.snapshots.last();
        let is_due =
            latest.is_none_or(|latest| world.steps >= latest.steps + SNAPSHOT_INTERVAL_STEPS);
        if is_due {
            self.snapshots.push(world.snapshot());
        }
        if self.snapshots.len() > MAX_SNAPSHOTS {
            // The earliest and the latest are never dropped.
            let least_useful = (1..MAX_SNAPSHOTS)
                .min_by_key(|&index| self.cost_of_dropping(index, world.steps))
                .unwrap_or(1);
            self.snapshots.remove(least_useful);
        }
    }

    /// Returns the gap that dropping a snapshot would leave, in thousandths of the snapshot's age.
    /// A rewind into that gap must replay from its start.
    fn cost_of_dropping(&self, index: usize, present_step: u64) -> u64 {
        let gap_steps = self.snapshots[index + 1].steps - self.snapshots[index - 1].steps;
        let age_steps = present_step - self.snapshots[index].steps;
        1000 * gap_steps / age_steps
    }

    /// Returns the earliest step that the world can be rewound to.
    pub fn earliest_step(&self) -> u64 {
        self.snapshots.first().map_or(0, |first| first.steps)
    }

    /// Takes the world back to the last snapshot at or before a step, or else to the earliest, and
    /// drops the later ones. Stepping the world then replays what happened.
    pub fn rewind(&mut self, world: &mut World, step: u64) {
        let count_up_to_step = self
            .snapshots
            .partition_point(|snapshot| snapshot.steps <= step);
        self.snapshots.truncate(count_up_to_step.max(1));
        if let Some(snapshot) = self.snapshots.last() {
            world.rewind_to(snapshot);
        }
    }
}
