//! A world in one file. `docs/saves.md` describes the format.
//!
//! The file has types of its own, which never change once released. They are turned into the program's types field
//! by field, so a change to those breaks the build here and not someone's save.

mod envelope;
mod life;
mod log;
mod plan;
mod records;
mod soundness;
#[cfg(test)]
mod tests;

pub use envelope::MAX_SAVE_BYTES;

use super::World;
use super::commands::Log;
use super::history::Snapshot;
use crate::base::job::{Job, Progress};
use crate::city::City;
use crate::player::Player;
use crate::recipe::{InputError, Recipe};
use crate::sim::Simulation;
use crate::sim::residents::Register;
use crate::sim::utilities::Mains;
use records::{Damage, Record};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Raised whenever equal worlds and commands stop giving what they gave. Replay is exact within one version.
const RULES: u32 = 1;

/// A world at one moment, ready to be written on any thread.
#[derive(Clone)]
pub struct Save {
    city: Arc<City>,
    register: Arc<Register>,
    mains: Arc<Mains>,
    snapshot: Snapshot,
    log: Log,
    /// The link to what was being looked at; empty if nothing was.
    view: String,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    rules: u32,
    program: String,
    recipe: String,
    view: String,
    plan: plan::Plan,
    capacities: Vec<plan::Capacity>,
    feeders: [Vec<Option<records::RoadRef>>; 2],
    snapshot: log::Snapshot,
    log: log::Log,
}

impl World {
    /// The bytes of a save file, which every later release will open.
    pub fn save(&self) -> Vec<u8> {
        Job::new(|progress| Save::of(self, String::new()).encode(progress)).finish()
    }

    /// Opens a save. Run on, it gives what the saved world would have, if this release has the same rules.
    ///
    /// # Errors
    /// The bytes are not a save, are cut short or altered, unpack to over 2 GiB, or are of a newer format.
    pub fn load(bytes: &[u8]) -> Result<Self, InputError> {
        Job::new(|progress| Save::open(bytes, progress)).finish().map(|(world, _)| world)
    }
}

impl Save {
    pub fn of(world: &World, view: String) -> Self {
        let (register, mains) = (world.simulation.residents.register.clone(), world.simulation.utilities.mains.clone());
        Self { city: world.city.clone(), register, mains, snapshot: world.snapshot(), log: world.log.clone(), view }
    }

    /// The step that it was made at.
    pub fn step(&self) -> u64 {
        self.snapshot.steps
    }

    /// Makes it a ride: it opens at its own moment, and replays all that the world has done since.
    pub fn with_ride(self, world: &World) -> Self {
        let entries = world.log.entries[..world.log.played].to_vec();
        Self { log: Log { entries, played: self.snapshot.played, recorded_until: world.steps }, ..self }
    }

    pub async fn encode(self, progress: Progress) -> Vec<u8> {
        let contents = Contents {
            rules: RULES,
            program: env!("CARGO_PKG_VERSION").into(),
            recipe: self.city.recipe.to_toml(),
            view: self.view,
            plan: plan::Plan::of(&self.city),
            capacities: Record::of(&self.register.capacities()),
            feeders: Record::of(&self.mains.feeders),
            snapshot: Record::of(&self.snapshot),
            log: Record::of(&self.log),
        };
        progress.reach(0.1).await;
        let payload = postcard::to_stdvec(&contents).expect("plain data always serialises");
        envelope::seal(&payload, progress.part(0.2, 1.0)).await
    }

    /// The world, and the link to its view.
    pub async fn open(bytes: &[u8], progress: Progress) -> Result<(World, String), InputError> {
        let payload = envelope::unseal(bytes)?;
        progress.reach(0.3).await;
        Self::unpack(&payload).map_err(|Damage(what)| InputError(format!("the save is damaged: {what}")))
    }

    fn unpack(payload: &[u8]) -> Result<(World, String), Damage> {
        let contents: Contents =
            postcard::from_bytes(payload).map_err(|_| Damage("its contents are not those of its format"))?;
        let (counts, is_exact) = (&contents.plan.counts(), contents.rules == RULES);
        let recipe = Recipe::from_toml(&contents.recipe).map_err(|_| Damage("its recipe cannot be read"))?;
        let city = contents.plan.open(recipe)?;
        let (capacities, feeders) = (contents.capacities.open(counts)?, contents.feeders.open(counts)?);
        soundness::of_services(&city, &capacities, &feeders)?;
        let (register, mains) = (Register::new(&city, &capacities), Mains::along(&city, feeders));
        let (mut snapshot, mut log) = (contents.snapshot.open(counts)?, contents.log.open(counts)?);
        soundness::of_life(&city, &register, &snapshot.simulation)?;
        soundness::of_log(&log, &snapshot)?;
        if !is_exact {
            // Other rules may lay out the physics otherwise, so the player starts from rest.
            snapshot.player.iter_mut().for_each(|player| player.physics.clear());
        }
        log.recorded_until = log.recorded_until.max(snapshot.steps);
        let Snapshot { steps, played: _, controls, gaze, simulation, player } = snapshot;
        let simulation = Simulation::resume(&city, register.into(), mains.into(), simulation);
        let player = player.map(|state| Player::resume(&city, &state));
        Ok((World { city: city.into(), simulation, player, controls, gaze, steps, log }, contents.view))
    }
}
