//! The `simulate` command: runs the traffic and the crowd without drawing, under audit.

use super::civic_report::civic_report;
use super::targets::OutputTarget;
use crate::app::options::WorldSource;
use crate::app::options::values::NumberRange;
use crate::app::platform::atomic_file::AtomicFile;
use crate::app::platform::cpu_time;
use crate::app::platform::output::{ResultFormat, field_table, print_result};
use crate::checks::audit::Audit;
use crate::city::{TICKS_PER_SECOND, Zone};
use crate::export::TrajectoryWriter;
use crate::game::{Game, MonthRecord};
use crate::recipe::InputError;
use crate::sim::transit::PassengerCounts;
use crate::world::{MAX_RUN_S, World};
use anyhow::Result;
use serde_json::{Map, Value, json};
use std::path::PathBuf;
use web_time::{Duration, Instant};

const RUN_LENGTH_S: NumberRange = NumberRange::new("the time", 0.0, MAX_RUN_S);
/// `--every` may miss a whole number of ticks by this share, since no `f32` is exactly 0.1.
const INTERVAL_TOLERANCE: f64 = 1e-5;

#[derive(clap::Args)]
pub struct SimulateArgs {
    /// How much longer to simulate
    #[arg(long = "seconds", value_name = "N", allow_hyphen_values = true, value_parser = parse_seconds_as_ticks)]
    ticks: u64,
    /// Write where every vehicle and person is to this file
    #[arg(long, value_name = "FILE.csv")]
    trajectories: Option<PathBuf>,
    /// The time between its samples, a multiple of 0.1
    #[arg(long, value_name = "SECONDS", default_value = "1", allow_hyphen_values = true, value_parser = NumberRange::new("the interval", 0.1, MAX_RUN_S).parser())]
    every: f32,
    /// Save the world at the end, for --load
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Count no faults, which takes less than half the time
    #[arg(long)]
    no_audit: bool,
}

/// The work that a run has done, and the time that it took. The audit is not included.
#[derive(Default)]
struct RunCost {
    vehicle_updates: u64,
    person_updates: u64,
    cpu_time: Duration,
    wall_time: Duration,
}

fn seconds_to_ticks(seconds: f32) -> f64 {
    f64::from(seconds) * f64::from(TICKS_PER_SECOND)
}

/// Reads the length of a run in seconds, and returns it as the nearest number of ticks.
pub fn parse_seconds_as_ticks(text: &str) -> Result<u64, InputError> {
    Ok(seconds_to_ticks(RUN_LENGTH_S.parse(text)?).round() as u64)
}

impl SimulateArgs {
    pub fn output_targets(&self) -> Vec<OutputTarget<'_>> {
        let trajectories = self.trajectories.as_deref().map(OutputTarget::File);
        let save = self.save.as_deref().map(OutputTarget::Save);
        trajectories.into_iter().chain(save).collect()
    }

    /// Runs the world on, writes the trajectories and the save if they are wanted, and prints a
    /// summary.
    pub fn run(&self, source: WorldSource, format: ResultFormat) -> Result<()> {
        let interval_ticks = self.sample_interval_ticks()?;
        let trajectories_file = match &self.trajectories {
            Some(path) => Some(AtomicFile::with_extension(path, "csv")?),
            None => None,
        };
        let mut world = source.into_world()?;
        let summary = match trajectories_file {
            Some(file) => self.simulate_into_csv(&mut world, file, interval_ticks)?,
            None => simulate(&mut world, self.ticks, self.audit(), |_| Ok(()))?,
        };
        world.report_unreached_lines();
        if let Some(path) = &self.save {
            AtomicFile::unchecked(path).write_durably(&world.save())?;
        }
        let economy = world.game().map_or(&Value::Null, |_| &summary["economy"]);
        print_result(format, &summary, || {
            field_table(&summary) + &field_table(&summary["transit"]) + &field_table(economy)
        })
    }

    /// A fresh audit, unless `--no-audit` is given.
    fn audit(&self) -> Option<Audit> {
        (!self.no_audit).then(Audit::default)
    }

    /// `--every` in ticks. A time that is not a whole number of them is refused.
    fn sample_interval_ticks(&self) -> Result<u64, InputError> {
        let exact = seconds_to_ticks(self.every);
        let rounded = exact.round();
        if (exact / rounded - 1.0).abs() > INTERVAL_TOLERANCE {
            return Err(InputError(format!(
                "--every is {}, but must be a whole number of ticks of 0.1 s",
                self.every
            )));
        }
        Ok(rounded as u64)
    }

    /// Runs the world on while writing where everyone is, and returns the summary.
    fn simulate_into_csv(
        &self,
        world: &mut World,
        file: AtomicFile,
        interval_ticks: u64,
    ) -> Result<Value> {
        let mut summary = Value::Null;
        file.write_with(|writer| {
            let mut trajectories = TrajectoryWriter::new(writer)?;
            summary = simulate(world, self.ticks, self.audit(), |world| {
                if world.tick().is_multiple_of(interval_ticks) {
                    trajectories.record(world)?;
                }
                Ok(())
            })?;
            Ok(())
        })?;
        Ok(summary)
    }
}

impl RunCost {
    /// Runs one tick of the world, and adds its cost.
    fn run_tick(&mut self, world: &mut World) {
        self.vehicle_updates += world.vehicle_count() as u64;
        self.person_updates += world.people_count() as u64;
        let cpu_start = cpu_time();
        let wall_start = Instant::now();
        world.run_ticks(1);
        self.cpu_time += cpu_time() - cpu_start;
        self.wall_time += wall_start.elapsed();
    }
}

/// Runs so many ticks, and returns what `simulate --json` prints. `observe` sees the world before
/// the first tick, and after each.
pub fn simulate(
    world: &mut World,
    ticks: u64,
    mut audit: Option<Audit>,
    mut observe: impl FnMut(&World) -> Result<()>,
) -> Result<Value> {
    let mut cost = RunCost::default();
    let transit = &world.simulation().transit;
    let (counts_at_start, aboard_at_start) = (transit.state.counts, transit.aboard());
    observe(world)?;
    for _ in 0..ticks {
        cost.run_tick(world);
        if let Some(audit) = &mut audit {
            audit.observe_city(world.city(), world.simulation());
        }
        observe(world)?;
    }
    let mut summary = summarise(world, &cost, audit);
    summary["transit"] = transit_since(world, counts_at_start, aboard_at_start);
    Ok(summary)
}

/// The lines that are running, and their passengers since the run began.
fn transit_since(world: &World, at_start: PassengerCounts, aboard_at_start: usize) -> Value {
    let transit = &world.simulation().transit;
    let counts = transit.state.counts;
    let boardings = counts.boardings - at_start.boardings;
    let waited_s =
        (counts.waited_ticks - at_start.waited_ticks) as f64 / f64::from(TICKS_PER_SECOND);
    json!({
        "lines": transit.network.running_lines().len(),
        "boardings": boardings,
        "alightings": counts.alightings - at_start.alightings,
        "aboard": transit.aboard(),
        "aboard_at_start": aboard_at_start,
        "mean_wait_s": (10.0 * waited_s / boardings.max(1) as f64).round() / 10.0,
    })
}

/// The world's state, the run's cost and the audit's counts of faults, as one object.
fn summarise(world: &World, cost: &RunCost, audit: Option<Audit>) -> Value {
    let mut summary = json!({
        "tick": world.tick(),
        "world_hash": world.digest().to_string(),
        "vehicles": world.vehicle_count(),
        "people": world.people_count(),
        "evicted": world.evicted_count(),
        "economy": economy(world),
        "civic": civic_report(world),
        "mean_speed_mps": mean_speed_mps(world),
        "vehicle_updates": cost.vehicle_updates,
        "person_updates": cost.person_updates,
        "step_cpu_s": cost.cpu_time.as_secs_f64(),
        "step_wall_s": cost.wall_time.as_secs_f64(),
    });
    if let Some(audit) = audit
        && let Value::Object(fault_counts) = json!(audit.faults)
    {
        for (key, count) in fault_counts {
            summary[key] = count;
        }
    }
    summary
}

/// The builder's calendar, people and books. A city with no mayor has those that one would start
/// with.
fn economy(world: &World) -> Value {
    let unstarted = &Game::new(world.city().recipe.choices.difficulty);
    let game = world.game().unwrap_or(unstarted);
    let register = &world.simulation().residents.register;
    let (population, jobs) = match world.game() {
        Some(game) => (game.census.population, game.census.jobs),
        None => (
            register.population(),
            register
                .premises
                .iter()
                .map(|premises| premises.capacity.jobs)
                .sum(),
        ),
    };
    let demand: Map<String, Value> = Zone::ALL
        .into_iter()
        .map(|zone| {
            (
                zone.name().into(),
                world.game().map_or(0, |game| game.demand(zone)).into(),
            )
        })
        .collect();
    let month = |record: &MonthRecord| {
        let mut terms = json!(record.ledger);
        terms["population"] = record.population.into();
        terms["jobs"] = record.jobs.into();
        terms
    };
    json!({
        "day": game.day,
        "money": game.books.money,
        "debt": game.books.debt(),
        "population": population,
        "jobs": jobs,
        "demand": demand,
        "tax_percent": game.rates.tax_percent,
        "wellbeing": game.census.wellbeing,
        "fires": game.fires().count(),
        "advice": world.game().map(|game| game.advice(world.city()).text),
        "months": Vec::from_iter(game.months.iter().map(month)),
    })
}

/// The mean speed of the vehicles to two decimals, or 0 if there are none.
fn mean_speed_mps(world: &World) -> f64 {
    let vehicles = world.simulation().traffic.vehicles();
    // Not `sum`, which gives -0 for no vehicles.
    let total_mps = vehicles.fold(0.0, |sum, vehicle| sum + f64::from(vehicle.speed_mps));
    (100.0 * total_mps / world.vehicle_count().max(1) as f64).round() / 100.0
}
