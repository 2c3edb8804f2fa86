//! Going back in time: a few snapshots, from any of which the log of commands leads forward again.

use super::{Gaze, World};
use crate::player::{self, Controls, Player, STEPS_PER_SECOND};
use crate::sim::Simulation;
use crate::sim::state::State;

const SNAPSHOT_STEPS: u64 = 15 * STEPS_PER_SECOND as u64;
const MOST_SNAPSHOTS: usize = 9;

/// All of a world that changes, but for its log.
#[derive(Clone)]
pub struct Snapshot {
    pub steps: u64,
    /// How many of the log's commands it has obeyed.
    pub played: usize,
    pub controls: Controls,
    pub gaze: Gaze,
    pub simulation: State,
    pub player: Option<player::State>,
}

/// From the earliest, which is always kept. The longer ago, the further apart they are.
#[derive(Default)]
pub struct History(Vec<Snapshot>);

impl World {
    pub(super) fn snapshot(&self) -> Snapshot {
        let Self {
            city: _,
            simulation,
            player,
            controls,
            gaze,
            steps,
            log,
            script_listener: _,
        } = self;
        let simulation = simulation.state();
        let player = player.as_ref().map(Player::state);
        Snapshot {
            steps: *steps,
            played: log.played,
            controls: *controls,
            gaze: *gaze,
            simulation,
            player,
        }
    }
}

impl History {
    /// To be called often, as the world goes on.
    pub fn keep(&mut self, world: &World) {
        if self
            .0
            .last()
            .is_none_or(|last| world.steps >= last.steps + SNAPSHOT_STEPS)
        {
            self.0.push(world.snapshot());
        }
        if self.0.len() > MOST_SNAPSHOTS {
            // What its loss would add to a rewind, for how long ago it is.
            let loss = |&index: &usize| {
                1000 * (self.0[index + 1].steps - self.0[index - 1].steps)
                    / (world.steps - self.0[index].steps)
            };
            self.0
                .remove((1..MOST_SNAPSHOTS).min_by_key(loss).unwrap_or(1));
        }
    }

    pub fn earliest_step(&self) -> u64 {
        self.0.first().map_or(0, |first| first.steps)
    }

    /// Takes the world back to the last snapshot before a step. Stepping it then replays what happened.
    pub fn rewind(&mut self, world: &mut World, step: u64) {
        self.0.truncate(
            self.0
                .partition_point(|snapshot| snapshot.steps <= step)
                .max(1),
        );
        let Some(snapshot) = self.0.last() else {
            return;
        };
        let register = world.simulation.residents.register.clone();
        let mains = world.simulation.utilities.mains.clone();
        world.log.recorded_until = world.recorded_until();
        world.log.played = snapshot.played;
        world.steps = snapshot.steps;
        world.controls = snapshot.controls;
        world.gaze = snapshot.gaze;
        world.simulation =
            Simulation::resume(&world.city, register, mains, snapshot.simulation.clone());
        world.player = snapshot
            .player
            .as_ref()
            .map(|state| Player::resume(&world.city, state));
    }
}
