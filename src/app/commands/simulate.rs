//! Runs the traffic and the crowd without drawing, under audit.

use super::targets::Target;
use crate::app::options::source::Source;
use crate::app::options::values::number;
use crate::app::platform::cpu_time;
use crate::app::platform::output::{AtomicFile, lines, report};
use crate::checks::audit::Audit;
use crate::city::TICKS_PER_SECOND;
use crate::export::Trajectories;
use crate::recipe::InputError;
use crate::world::{LONGEST_RUN_S, World};
use anyhow::Result;
use serde_json::{Value, json};
use std::path::PathBuf;
use web_time::{Duration, Instant};

#[derive(clap::Args)]
pub struct Simulate {
    /// How much longer to simulate
    #[arg(long = "seconds", value_name = "N", allow_hyphen_values = true, value_parser = tick_count)]
    ticks: u64,
    /// Write where every vehicle and person is to this file
    #[arg(long, value_name = "FILE.csv")]
    trajectories: Option<PathBuf>,
    /// The time between its samples, a multiple of 0.1
    #[arg(long, value_name = "SECONDS", default_value = "1", allow_hyphen_values = true, value_parser = number("the interval", 0.1, LONGEST_RUN_S))]
    every: f32,
    /// Save the world at the end, for --load
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Count no faults, which takes less than half the time
    #[arg(long)]
    no_audit: bool,
}

fn ticks(seconds: f32) -> f64 {
    f64::from(seconds) * f64::from(TICKS_PER_SECOND)
}

/// From a number of seconds.
pub fn tick_count(text: &str) -> Result<u64, InputError> {
    number("the time", 0.0, LONGEST_RUN_S)(text).map(|seconds| ticks(seconds).round() as u64)
}

impl Simulate {
    pub fn targets(&self) -> Vec<Target<'_>> {
        let table = self.trajectories.as_deref().map(Target::File);
        table
            .into_iter()
            .chain(self.save.as_deref().map(Target::Save))
            .collect()
    }

    pub fn run(&self, source: Source, json: bool) -> Result<()> {
        let count = self.ticks;
        let every_s = self.every;
        let every_ticks = ticks(every_s).round();
        if (ticks(every_s) / every_ticks - 1.0).abs() > 1e-5 {
            return Err(InputError(format!(
                "--every is {every_s}, but must be a whole number of ticks of 0.1 s"
            ))
            .into());
        }
        let table = self
            .trajectories
            .as_deref()
            .map(|path| AtomicFile::new(path, "csv"))
            .transpose()?;
        let mut world = source.world_to_run()?;
        let mut result = Value::Null;
        match table {
            None => result = run_on(&mut world, count, !self.no_audit, |_| Ok(()))?,
            Some(draft) => draft.finish(|writer| {
                let mut file = Trajectories::new(writer)?;
                result = run_on(&mut world, count, !self.no_audit, |world| {
                    if world.tick().is_multiple_of(every_ticks as u64) {
                        file.record(world)
                    } else {
                        Ok(())
                    }
                })?;
                Ok(())
            })?,
        }
        world.report_lines_to_come();
        if let Some(path) = &self.save {
            AtomicFile::at(path).finish_durably(&world.save())?;
        }
        report(json, &result, || lines(&result))
    }
}

/// `observe` sees the world before the first tick, and after each.
pub fn run_on(
    world: &mut World,
    ticks: u64,
    is_audited: bool,
    mut observe: impl FnMut(&World) -> Result<()>,
) -> Result<Value> {
    let mut audit = is_audited.then(Audit::default);
    let mut vehicle_updates = 0_u64;
    let mut person_updates = 0_u64;
    let mut cpu = Duration::ZERO;
    let mut wall = Duration::ZERO;
    observe(world)?;
    for _ in 0..ticks {
        vehicle_updates += world.vehicle_count() as u64;
        person_updates += world.people_count() as u64;
        let cpu_start = cpu_time();
        let wall_start = Instant::now();
        world.run_ticks(1);
        cpu += cpu_time() - cpu_start;
        wall += wall_start.elapsed();
        if let Some(audit) = &mut audit {
            audit.watch_city(world.city(), world.simulation());
        }
        observe(world)?;
    }
    let speeds = world
        .simulation()
        .traffic
        .vehicles()
        .map(|vehicle| f64::from(vehicle.speed));
    // Not `sum`, which gives -0 for no vehicles.
    let total_mps = speeds.fold(0.0, |sum, speed| sum + speed);
    let mut result = json!({
        "tick": world.tick(),
        "world_hash": world.digest().to_string(),
        "vehicles": world.vehicle_count(),
        "people": world.people_count(),
        "mean_speed_mps": (100.0 * total_mps / world.vehicle_count().max(1) as f64).round() / 100.0,
        "vehicle_updates": vehicle_updates,
        "person_updates": person_updates,
        "step_cpu_s": cpu.as_secs_f64(),
        "step_wall_s": wall.as_secs_f64(),
    });
    for (key, value) in json!(audit.map(|audit| audit.faults))
        .as_object()
        .into_iter()
        .flatten()
    {
        result[key] = value.clone();
    }
    Ok(result)
}
