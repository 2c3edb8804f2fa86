//! A world in one file. `docs/saves.md` describes the format.
//!
//! The file has types of its own, which never change once released. They are turned into the
//! program's types field by field, so a change to those breaks the build here and not someone's
//! save.

mod civic;
mod edits;
mod envelope;
mod game;
mod life;
mod log;
mod migrate;
mod plan;
mod records;
mod sections;
mod solver;
#[cfg(test)]
mod tests;
mod travel;
mod validation;

pub use envelope::MAX_SAVE_BYTES;

use self::sections::{CIVIC, EDITS, GAME, TRAVEL};
use self::validation::{
    validate_civic, validate_game, validate_history, validate_line_plans, validate_travel,
};
use super::command_log::CommandLog;
use super::history::Snapshot;
use super::{RULES, World};
use crate::base::job::{Job, Progress};
use crate::city::City;
use crate::game::Game;
use crate::player::{self, Player};
use crate::recipe::{InputError, Recipe};
use crate::sim::Simulation;
use crate::sim::civic::Civic;
use crate::sim::facts::SolverState;
use crate::sim::residents::Register;
use crate::sim::state::{CivicState, TravelState};
use crate::sim::transit::Transit;
use crate::sim::utilities::{Mains, Utility};
use records::{Damage, ListLengths, Record};
use sections::{ABOUT, About, LIFE, LOG, PHYSICS, PLAN, PLAYER, SERVICES, SOLVER, Sections};
use validation::{
    validate_avatar, validate_facts, validate_log, validate_services, validate_solver_state,
};

/// A world at one moment, ready to be written on any thread.
#[derive(Clone)]
pub struct Save {
    snapshot: Snapshot,
    log: CommandLog,
    /// The link to what was being looked at; empty if nothing was.
    view_link: String,
}

impl World {
    /// The bytes of a save file, which every later release will open.
    pub fn save(&self) -> Vec<u8> {
        Job::new(|progress| Save::capture(self, String::new()).encode(progress)).run_to_end()
    }

    /// Opens a save. Run on, it gives what the saved world would have, if this release has the same
    /// rules.
    ///
    /// # Errors
    /// The bytes are not a save, are cut short or altered, unpack to over 2 GiB, or are of a newer
    /// format.
    pub fn load(bytes: &[u8]) -> Result<Self, InputError> {
        let SaveContents { world, .. } =
            Job::new(|progress| Save::open(bytes, progress)).run_to_end()?;
        Ok(world)
    }
}

/// What a save file holds.
pub struct SaveContents {
    pub world: World,
    /// The link to what was being looked at.
    pub view_link: String,
}

impl Save {
    /// Copies a world as it is at this moment, with the link to what is being looked at.
    pub fn capture(world: &World, view_link: String) -> Self {
        Self {
            snapshot: world.snapshot(),
            log: world.log.clone(),
            view_link,
        }
    }

    /// The seed of the saved city.
    pub fn seed(&self) -> &str {
        self.snapshot.city.recipe.seed()
    }

    /// The step at which the world was saved.
    pub fn step(&self) -> u64 {
        self.snapshot.steps
    }

    /// Turns the save into a recorded ride: it opens at its own moment, and replays all that
    /// `world` has done since.
    pub fn with_ride(self, world: &World) -> Self {
        let log = CommandLog {
            entries: world.log.executed().to_vec(),
            executed_count: self.snapshot.executed_count,
            recorded_until: world.steps,
        };
        Self { log, ..self }
    }

    /// Returns the bytes of the save's file.
    pub async fn encode(self, progress: Progress) -> Vec<u8> {
        let sections = self.into_sections();
        progress.yield_at(0.1).await;
        let payload = sections::encode(&sections);
        envelope::pack(&payload, progress.subrange(0.2, 1.0)).await
    }

    /// Reads the bytes of a save file.
    pub async fn open(bytes: &[u8], progress: Progress) -> Result<SaveContents, InputError> {
        let sections =
            migrate::upgrade(&envelope::unpack(bytes)?, progress.subrange(0.0, 0.3)).await?;
        progress.yield_at(0.3).await;
        Ok(restore_world(&sections)?)
    }

    /// Converts the save to records, and encodes each section in the order in which it is stored.
    fn into_sections(self) -> Sections {
        let about = About {
            rules: RULES,
            program: env!("CARGO_PKG_VERSION").into(),
            recipe: self.snapshot.city.recipe.to_toml(),
            view: self.view_link,
        };
        let services = plan::Services {
            capacities: Record::from_live(&self.snapshot.register.capacities()),
            feeders: [Utility::Power, Utility::Water].map(|utility| {
                Record::from_live(self.snapshot.mains.feeders(&self.snapshot.city, utility))
            }),
        };
        // Every field is named, so that a new one cannot be left out unnoticed.
        let Snapshot {
            city,
            mains: _,
            register: _,
            game,
            evicted_count,
            steps,
            executed_count: _,
            controls,
            gaze,
            simulation,
            player: player_state,
        } = self.snapshot;
        let (facts, travel_state, civic_state, solver_state) = simulation.split();
        let travel = travel::Travel {
            state: Record::from_live(&travel_state),
            passage: Record::from_live(&player_state.as_ref().and_then(|state| state.passage)),
            left_vehicles: player_state
                .as_ref()
                .map_or_else(Vec::new, |state| Record::from_live(&state.left_vehicles)),
        };
        let player = log::Player {
            steps,
            controls: Record::from_live(&controls),
            gaze: Record::from_live(&gaze),
            poses: player_state.as_ref().map(|state| log::Poses {
                avatar: Record::from_live(&state.avatar),
                left_behind: None,
            }),
        };

        let mut sections = Sections::default();
        sections.write(ABOUT, &about);
        sections.write(PLAN, &plan::Plan::from_city(&city));
        let edits = edits::Edits {
            undo: Record::from_live(&city.history.undo),
            redo: Record::from_live(&city.history.redo),
            evicted_count,
        };
        sections.write(EDITS, &edits);
        sections.write(SERVICES, &services);
        sections.write(LIFE, &life::Life::from_live(&facts));
        sections.write(TRAVEL, &travel);
        sections.write(CIVIC, &civic::CivicLife::from_live(&civic_state));
        sections.write(PLAYER, &player);
        sections.write(LOG, &log::CommandLog::from_live(&self.log));
        if let Some(game) = &game {
            let builder = game::Builder {
                lots: Record::from_live(&city.lots),
                game: Record::from_live(game),
            };
            sections.write(GAME, &builder);
        }
        sections.write(SOLVER, &solver::Solver::from_live(&solver_state));
        if let Some(physics) = player_state.and_then(|state| state.physics) {
            sections.write(PHYSICS, &log::Physics::with_checksum(physics));
        }
        sections
    }
}

/// Decodes and validates the sections.
fn restore_world(sections: &Sections) -> Result<SaveContents, Damage> {
    let about: About = sections.read(ABOUT)?;
    let recipe =
        Recipe::from_toml(&about.recipe).map_err(|_| Damage("its recipe cannot be read"))?;
    let plan: plan::Plan = sections.read(PLAN)?;
    let builder: Option<game::Builder> = sections
        .has(GAME)
        .then(|| sections.read(GAME))
        .transpose()?;
    let lengths = &ListLengths {
        lots: builder
            .as_ref()
            .map_or(0, |builder| builder.lots.slot_count()),
        ..plan.list_lengths()
    };
    let mut city = plan.into_city(recipe)?;
    let game = builder
        .map(|builder| restore_game(builder, &mut city, lengths))
        .transpose()?;
    let edits: edits::Edits = sections.read(EDITS)?;
    city.history.undo = edits.undo.into_live(lengths)?;
    city.history.redo = edits.redo.into_live(lengths)?;
    validate_history(&city.history)?;
    let travel: Option<travel::Travel> = sections
        .has(TRAVEL)
        .then(|| sections.read(TRAVEL))
        .transpose()?;
    let simulation = restore_simulation(sections, travel.as_ref(), &city, lengths)?;

    let saved_player: log::Player = sections.read(PLAYER)?;
    let log = restore_log(sections, saved_player.steps, lengths)?;
    let player = match saved_player.poses {
        Some(poses) => {
            let physics = read_physics(sections, about.rules);
            Some(restore_player(poses, travel, physics, &city, lengths)?)
        }
        None => None,
    };
    let world = World {
        city: city.into(),
        simulation,
        game,
        player,
        controls: saved_player.controls.into_live(lengths)?,
        gaze: saved_player.gaze.into_live(lengths)?,
        steps: saved_player.steps,
        evicted_count: edits.evicted_count,
        log,
        script_listener: None,
    };
    Ok(SaveContents {
        world,
        view_link: about.view,
    })
}

/// Gives a city its lots, and returns its game.
fn restore_game(
    builder: game::Builder,
    city: &mut City,
    lengths: &ListLengths,
) -> Result<Game, Damage> {
    city.lots = builder.lots.into_live(lengths)?;
    let game = builder.game.into_live(lengths)?;
    validate_game(city, &game)?;
    city.index_lots();
    Ok(game)
}

/// Rebuilds the simulation from the sections `services`, `life`, `travel` and `civic`, and from `solver` if that can
/// be used.
fn restore_simulation(
    sections: &Sections,
    travel: Option<&travel::Travel>,
    city: &City,
    lengths: &ListLengths,
) -> Result<Simulation, Damage> {
    let services: plan::Services = sections.read(SERVICES)?;
    let capacities = services.capacities.into_live(lengths)?;
    let feeders = services.feeders.into_live(lengths)?;
    validate_services(city, &capacities, &feeders)?;
    let register = Register::new(city, &capacities);
    let mains = Mains::with_feeders(city, feeders);

    let mut facts = sections.read::<life::Life>(LIFE)?.into_live(lengths)?;
    if travel.is_none() {
        facts.traffic.disown_vehicles();
    }
    validate_facts(city, &register, &facts)?;
    // If the solver's state is of other rules, missing or damaged, the facts are enough to go on
    // from.
    let solver_state = read_solver_state(sections, city, lengths).ok();
    let travel_state = match travel {
        Some(travel) => travel.state.clone().into_live(lengths)?,
        None => TravelState {
            transit: Transit::new(city, &register, facts.clock.tick_of_day).state,
            journeys: Default::default(),
        },
    };
    validate_line_plans(&travel_state.transit.plans)?;
    let civic_state = if sections.has(CIVIC) {
        sections
            .read::<civic::CivicLife>(CIVIC)?
            .into_live(lengths)?
    } else {
        CivicState {
            ordinances: Default::default(),
            civic: Civic::new(city),
        }
    };
    validate_civic(city, facts.raw_tick, &civic_state)?;
    let simulation = Simulation::restore(
        city,
        register.into(),
        mains.into(),
        facts,
        travel_state,
        civic_state,
        solver_state,
    );
    validate_travel(&simulation)?;
    Ok(simulation)
}

/// Decodes and validates the section `solver`.
fn read_solver_state(
    sections: &Sections,
    city: &City,
    lengths: &ListLengths,
) -> Result<SolverState, Damage> {
    let record: solver::Solver = sections.read(SOLVER)?;
    let state = record.into_live(lengths)?;
    validate_solver_state(city, &state)?;
    Ok(state)
}

/// Decodes and validates the section `log`, for a world that was saved at `present_step`.
fn restore_log(
    sections: &Sections,
    present_step: u64,
    lengths: &ListLengths,
) -> Result<CommandLog, Damage> {
    let record: log::CommandLog = sections.read(LOG)?;
    let mut log = record.into_live(lengths)?;
    validate_log(&log, present_step)?;
    log.recorded_until = log.recorded_until.max(present_step);
    Ok(log)
}

/// Returns Rapier's state, if the save has it intact and was made under the present rules.
fn read_physics(sections: &Sections, saved_rules: u32) -> Option<Vec<u8>> {
    // Rapier trusts the indices in its bytes, and other rules may have laid them out otherwise.
    if saved_rules != RULES {
        return None;
    }
    let physics: log::Physics = sections.read(PHYSICS).ok()?;
    physics.into_bytes_if_intact()
}

/// Rebuilds the player. Without Rapier's state in `physics`, they resume from their pose and
/// velocity.
fn restore_player(
    poses: log::Poses,
    travel: Option<travel::Travel>,
    physics: Option<Vec<u8>>,
    city: &City,
    lengths: &ListLengths,
) -> Result<Player, Damage> {
    let (passage, left_vehicles) = match travel {
        Some(travel) => (travel.passage, travel.left_vehicles),
        None => (None, Vec::from_iter(poses.left_behind)),
    };
    let state = player::PlayerState {
        avatar: poses.avatar.into_live(lengths)?,
        left_vehicles: left_vehicles.into_live(lengths)?,
        passage: passage.into_live(lengths)?,
        physics,
    };
    validate_avatar(&state.avatar)?;
    Ok(Player::from_state(city, &state))
}
