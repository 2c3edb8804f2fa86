//! Runs the traffic and the crowd without drawing, under audit.

use super::commands::lines;
use super::output::{Draft, report};
use crate::checks::audit::Audit;
use crate::city::TICKS_PER_SECOND;
use crate::export::Trajectories;
use crate::recipe::{InputError, Recipe};
use crate::world::World;
use anyhow::Result;
use cpu_time::ProcessTime;
use serde_json::{Value, json};
use std::path::Path;
use std::time::Duration;

fn ticks(seconds: f32) -> f64 {
    f64::from(seconds) * f64::from(TICKS_PER_SECOND)
}

pub fn run(recipe: &Recipe, seconds: f32, trajectories: Option<&Path>, every_s: f32, json: bool) -> Result<()> {
    let every = ticks(every_s).round();
    if (ticks(every_s) / every - 1.0).abs() > 1e-5 {
        return Err(InputError(format!("--every is {every_s}, but must be a whole number of ticks of 0.1 s")).into());
    }
    let draft = trajectories.map(|path| Draft::new(path, "csv")).transpose()?;
    let (mut world, mut result, count) = (World::new(recipe)?, Value::Null, ticks(seconds).round() as u64);
    match draft {
        None => result = audit(&mut world, count, |_| Ok(()))?,
        Some(draft) => draft.finish(|writer| {
            let mut file = Trajectories::new(writer)?;
            result = audit(&mut world, count, |world| {
                if world.tick().is_multiple_of(every as u64) { file.record(world) } else { Ok(()) }
            })?;
            Ok(())
        })?,
    }
    report(json, &result, || lines(&result))
}

/// `observe` sees the world before the first tick, and after each.
fn audit(world: &mut World, ticks: u64, mut observe: impl FnMut(&World) -> Result<()>) -> Result<Value> {
    let (mut audit, mut updates, mut cpu) = (Audit::default(), [0_u64; 2], Duration::ZERO);
    observe(world)?;
    for _ in 0..ticks {
        updates = [updates[0] + world.vehicle_count() as u64, updates[1] + world.people_count() as u64];
        let start = ProcessTime::now();
        world.run_ticks(1);
        cpu += start.elapsed();
        audit.watch_city(world.city(), world.simulation());
        observe(world)?;
    }
    let speeds = world.simulation().traffic.vehicles().map(|vehicle| f64::from(vehicle.speed));
    let mut result = json!({
        "tick": world.tick(),
        "world_hash": world.digest().to_string(),
        "vehicles": world.vehicle_count(),
        "people": world.people_count(),
        "mean_speed_mps": (100.0 * speeds.sum::<f64>() / world.vehicle_count().max(1) as f64).round() / 100.0,
        "vehicle_updates": updates[0],
        "person_updates": updates[1],
        "step_cpu_s": cpu.as_secs_f64(),
    });
    for (key, value) in json!(audit.faults).as_object().into_iter().flatten() {
        result[key] = value.clone();
    }
    Ok(result)
}
