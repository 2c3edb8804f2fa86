//! A world in one file. `docs/saves.md` describes the format.
//!
//! The file has types of its own, which never change once released. They are turned into the program's types field
//! by field, so a change to those breaks the build here and not someone's save.

mod envelope;
mod life;
mod log;
mod migrate;
mod plan;
mod records;
mod sections;
mod solver;
mod soundness;
#[cfg(test)]
mod tests;

pub use envelope::MAX_SAVE_BYTES;

use super::commands::Log;
use super::history::Snapshot;
use super::{RULES, World};
use crate::base::job::{Job, Progress};
use crate::city::City;
use crate::player::{self, Player};
use crate::recipe::{InputError, Recipe};
use crate::sim::Simulation;
use crate::sim::facts::SolverState;
use crate::sim::residents::Register;
use crate::sim::utilities::Mains;
use records::{Counts, Damage, Record};
use sections::{ABOUT, About, LIFE, LOG, PHYSICS, PLAN, PLAYER, SERVICES, SOLVER, Sections};
use std::sync::Arc;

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
        Job::new(|progress| Save::open(bytes, progress))
            .finish()
            .map(|(world, _)| world)
    }
}

impl Save {
    pub fn of(world: &World, view: String) -> Self {
        let register = world.simulation.residents.register.clone();
        let mains = world.simulation.utilities.mains.clone();
        Self {
            city: world.city.clone(),
            register,
            mains,
            snapshot: world.snapshot(),
            log: world.log.clone(),
            view,
        }
    }

    pub fn seed(&self) -> &str {
        self.city.recipe.seed()
    }

    /// The step that it was made at.
    pub fn step(&self) -> u64 {
        self.snapshot.steps
    }

    /// Makes it a ride: it opens at its own moment, and replays all that the world has done since.
    pub fn with_ride(self, world: &World) -> Self {
        let entries = world.log.entries[..world.log.played].to_vec();
        Self {
            log: Log {
                entries,
                played: self.snapshot.played,
                recorded_until: world.steps,
            },
            ..self
        }
    }

    pub async fn encode(self, progress: Progress) -> Vec<u8> {
        let sections = self.into_sections();
        progress.reach(0.1).await;
        envelope::seal(&sections::encode(&sections), progress.part(0.2, 1.0)).await
    }

    /// The world, and the link to its view.
    pub async fn open(bytes: &[u8], progress: Progress) -> Result<(World, String), InputError> {
        let sections = migrate::upgrade(&envelope::unseal(bytes)?)?;
        progress.reach(0.3).await;
        Ok(restore(&sections)?)
    }

    fn into_sections(self) -> Sections {
        let Snapshot {
            steps,
            played: _,
            controls,
            gaze,
            simulation,
            player,
        } = self.snapshot;
        let (facts, solver) = simulation.split();
        let about = About {
            rules: RULES,
            program: env!("CARGO_PKG_VERSION").into(),
            recipe: self.city.recipe.to_toml(),
            view: self.view,
        };
        let services = plan::Services {
            capacities: Record::of(&self.register.capacities()),
            feeders: Record::of(&self.mains.feeders),
        };
        let poses = player.as_ref().map(|state| log::Poses {
            avatar: Record::of(&state.avatar),
            left_behind: Record::of(&state.left_behind),
        });

        let mut sections = Sections::default();
        sections.put(ABOUT, &about);
        sections.put(PLAN, &plan::Plan::of(&self.city));
        sections.put(SERVICES, &services);
        sections.put(LIFE, &life::Life::of(&facts));
        sections.put(
            PLAYER,
            &log::Player {
                steps,
                controls: Record::of(&controls),
                gaze: Record::of(&gaze),
                poses,
            },
        );
        sections.put(LOG, &log::Log::of(&self.log));
        sections.put(SOLVER, &solver::Solver::of(&solver));
        if let Some(physics) = player.and_then(|state| state.physics) {
            sections.put(PHYSICS, &log::Physics::of(physics));
        }
        sections
    }
}

/// The world, and the link to its view.
fn restore(sections: &Sections) -> Result<(World, String), Damage> {
    let about: About = sections.read(ABOUT)?;
    let recipe =
        Recipe::from_toml(&about.recipe).map_err(|_| Damage("its recipe cannot be read"))?;
    let plan: plan::Plan = sections.read(PLAN)?;
    let counts = &plan.counts();
    let city = plan.open(recipe)?;
    let simulation = restore_simulation(sections, &city, counts)?;

    let log::Player {
        steps,
        controls,
        gaze,
        poses,
    } = sections.read(PLAYER)?;
    let mut log = sections.read::<log::Log>(LOG)?.open(counts)?;
    soundness::of_log(&log, steps)?;
    log.recorded_until = log.recorded_until.max(steps);
    // Rapier trusts the indices in its bytes, and other rules may have laid them out otherwise.
    let physics = sections
        .read(PHYSICS)
        .ok()
        .filter(|_| about.rules == RULES)
        .and_then(log::Physics::if_intact);
    let player = poses
        .map(|poses| restore_player(poses, physics, &city, counts))
        .transpose()?;
    let world = World {
        city: city.into(),
        simulation,
        player,
        controls: controls.open(counts)?,
        gaze: gaze.open(counts)?,
        steps,
        log,
        script_listener: None,
    };
    Ok((world, about.view))
}

fn restore_simulation(
    sections: &Sections,
    city: &City,
    counts: &Counts,
) -> Result<Simulation, Damage> {
    let services: plan::Services = sections.read(SERVICES)?;
    let capacities = services.capacities.open(counts)?;
    let feeders = services.feeders.open(counts)?;
    soundness::of_services(city, &capacities, &feeders)?;
    let register = Register::new(city, &capacities);
    let mains = Mains::along(city, feeders);

    let facts = sections.read::<life::Life>(LIFE)?.open(counts)?;
    soundness::of_life(city, &register, &facts)?;
    // Whether it is of other rules, missing or damaged, the facts are enough to go on from.
    let solver = read_solver(sections, city, counts).ok();
    Ok(Simulation::restore(
        city,
        register.into(),
        mains.into(),
        facts,
        solver,
    ))
}

fn read_solver(sections: &Sections, city: &City, counts: &Counts) -> Result<SolverState, Damage> {
    let solver = sections.read::<solver::Solver>(SOLVER)?.open(counts)?;
    soundness::of_solver(city, &solver)?;
    Ok(solver)
}

fn restore_player(
    poses: log::Poses,
    physics: Option<Vec<u8>>,
    city: &City,
    counts: &Counts,
) -> Result<Player, Damage> {
    let state = player::State {
        avatar: poses.avatar.open(counts)?,
        left_behind: poses.left_behind.open(counts)?,
        physics,
    };
    soundness::of_avatar(&state.avatar)?;
    Ok(Player::resume(city, &state))
}
