//! The player's own walker, car and helicopter, timed in the city with its streets emptied.

use super::{Check, Claim, Plot};
use crate::base::job::Progress;
use crate::base::path::Path;
use crate::city::{
    City, EYE_HEIGHT_M, JunctionId, Overhead, Pose, Road, RoadClass, SIDEWALK_LEVEL_M, TOUR_MPS,
};
use crate::player::{Avatar, Controls, STEP_S, STEPS_PER_SECOND, Travel};
use crate::recipe::{Parameters, Weather};
use crate::world::{Command, World};
use glam::Vec3;
use std::sync::Arc;

const GRAVITY_MPS2: f64 = 9.81;
/// The speeds that the car brakes from, m/s.
const BRAKING_SPEEDS: [f32; 3] = [7.0, 11.0, 15.0];
/// Long enough for a dry road to soak.
const SOAKING_TICKS: u64 = 300;
const AHEAD: Controls = Controls {
    forward: 127,
    right: 0,
    up: 0,
    hurry: false,
    yaw: 0,
};
/// What theory takes the tyres' grip to be. It is not read from the car, whose grip is what is measured.
const DRY_FRICTION: f64 = 0.8;
const WET_FRICTION: f64 = 0.5;
/// Each is a share of what is expected.
const WALKING_TOLERANCE: f64 = 0.01;
const BRAKING_TOLERANCE: f64 = 0.1;
const LAP_TOLERANCE: f64 = 0.002;
const SPEED_TOLERANCE: f64 = 0.01;
const NO_AVENUE: &str = "the city has no straight, open run of avenue that is three blocks long";

/// The city under a clear sky, with nobody in the way.
pub async fn deserted(city: &City, progress: Progress) -> World {
    let mut city = city.clone();
    city.recipe.cars = Some(0);
    city.recipe.people = Some(0);
    city.recipe.start.weather = Weather::Clear;
    World::populate(Arc::new(city), progress)
        .await
        .expect("any roads hold no cars")
}

pub async fn check(city: &City, progress: Progress) -> [Check; 5] {
    let mut world = deserted(city, progress.part(0.0, 0.1)).await;
    let walking = walking_time(&mut world, &city.recipe.parameters);
    let dry = braking_distance(&mut world, "dry braking distance", DRY_FRICTION);
    world.apply(Command::SetWeather(Weather::Rain));
    world.run_ticks(SOAKING_TICKS);
    let wet = braking_distance(&mut world, "wet braking distance", WET_FRICTION);
    let [lap, speed] = judge_tour(
        &city.tour(),
        &fly_tour(&mut world, progress.part(0.2, 1.0)).await,
    );
    [walking, dry, wet, lap, speed]
}

/// A stretch of avenue that runs on for at least two more, with no railway's trestles on it.
fn test_avenue(city: &City) -> Option<&Road> {
    let streets = &city.streets;
    let is_crossroads = |&id: &JunctionId| {
        streets.junctions[id].cell.is_some() && streets.junctions[id].arms.len() == 4
    };
    let is_open = |road: &&Road| {
        road.class == RoadClass::Avenue
            && road.overhead == Overhead::Sky
            && road.ends.iter().all(is_crossroads)
    };
    let next = |road: &&Road| {
        let leaving = streets.junctions[road.ends[1]]
            .arms
            .iter()
            .filter(|arm| arm.end == 0);
        leaving.map(|arm| &streets.roads[arm.road]).find(is_open)
    };
    streets
        .roads
        .iter()
        .filter(is_open)
        .find(|&road| std::iter::successors(Some(road), next).nth(2).is_some())
}

/// Steps until the avatar meets a condition, for at most five minutes, and returns the seconds taken.
fn run_until(world: &mut World, is_done: impl Fn(&Avatar) -> bool) -> (f64, Avatar) {
    let avatar = |world: &World| world.avatar(0.0).expect("the player has entered");
    let mut steps = 0;
    while !is_done(&avatar(world)) && steps < 300 * STEPS_PER_SECOND {
        world.step();
        steps += 1;
    }
    (
        f64::from(steps) / f64::from(STEPS_PER_SECOND),
        avatar(world),
    )
}

fn start(world: &mut World, travel: Travel, road: &Road, along_m: f32, left_m: f32) {
    let position = road
        .point(along_m, left_m)
        .extend(SIDEWALK_LEVEL_M + EYE_HEIGHT_M);
    let yaw = road.direction.to_angle();
    world.apply(Command::Enter {
        travel,
        near: Pose {
            position,
            yaw,
            pitch: 0.0,
        },
    });
    world.apply(Command::Steer(Controls {
        yaw: Controls::quantise_yaw(yaw),
        ..AHEAD
    }));
}

pub fn walking_time(world: &mut World, theory: &Parameters) -> Check {
    let pitch_m = f64::from(theory.street_pitch_m);
    let speed = f64::from(theory.walking_speed_kmh) / 3.6;
    let claim = Claim {
        name: "block walking time",
        expected: pitch_m / speed,
        unit: "s",
    };
    let city = world.shared_city().clone();
    let Some(road) = test_avenue(&city) else {
        return claim.skip(NO_AVENUE);
    };
    start(
        world,
        Travel::Walk,
        road,
        road.length_m / 2.0 - 3.0,
        -road.class.walking_line_m(),
    );
    let mut points = Vec::new();
    let mut seconds = 0.0;
    for tenth in 0..=10 {
        let gone_m = road.length_m * tenth as f32 / 10.0;
        let taken = run_until(world, |avatar| {
            road.locate(avatar.position.truncate()).x >= road.length_m / 2.0 + gone_m
        })
        .0;
        seconds += if tenth > 0 { taken } else { 0.0 };
        points.push([seconds, gone_m.into()]);
    }
    let plot = Plot {
        axes: ["time, s", "distance walked, m"],
        theory: vec![[0.0, 0.0], [claim.expected, pitch_m]],
        points,
    };
    let note = "the player's walker, from the middle of one block to the middle of the next, down one kerb and up another";
    claim
        .judge(seconds, WALKING_TOLERANCE * claim.expected, note)
        .plotted(plot)
}

pub fn braking_distance(world: &mut World, name: &'static str, friction: f64) -> Check {
    let distance_m = |speed: f64| speed * speed / (2.0 * friction * GRAVITY_MPS2);
    let top_speed = f64::from(BRAKING_SPEEDS[2]);
    let city = world.shared_city().clone();
    let claim = Claim {
        name,
        expected: distance_m(top_speed),
        unit: "m",
    };
    let Some(road) = test_avenue(&city) else {
        return claim.skip(NO_AVENUE);
    };
    let points = BRAKING_SPEEDS.map(|speed| {
        start(world, Travel::Drive, road, 20.0, 0.0);
        let (_, from) = run_until(world, |avatar| avatar.velocity.length() >= speed);
        world.apply(Command::Steer(Controls {
            forward: -127,
            ..AHEAD
        }));
        let (_, to) = run_until(world, |avatar| {
            avatar.velocity.truncate().dot(road.direction) < 0.3
        });
        [
            from.velocity.length().into(),
            from.position.distance(to.position).into(),
        ]
    });
    let theory = (0..=32)
        .map(|half| f64::from(half) / 2.0)
        .map(|speed| [speed, distance_m(speed)])
        .collect();
    let note = format!(
        "the player's car, braking from {:.0} km/h, with μ = {friction}",
        3.6 * top_speed
    );
    claim
        .judge(points[2][1], BRAKING_TOLERANCE * claim.expected, note)
        .plotted(Plot {
            axes: ["speed, m/s", "distance to stop, m"],
            theory,
            points: points.to_vec(),
        })
}

/// The helicopter's position at each step, until it is back where it began or has had twice the time.
pub async fn fly_tour(world: &mut World, progress: Progress) -> Vec<Vec3> {
    let lap_steps = world.city().tour().length() / TOUR_MPS / STEP_S;
    world.apply(Command::Steer(Controls::default()));
    world.apply(Command::Tour { near: Vec3::ZERO });
    let mut track: Vec<Vec3> = Vec::new();
    while let Some(avatar) = world
        .avatar(0.0)
        .filter(|_| (track.len() as f32) < 2.0 * lap_steps)
    {
        track.push(avatar.position);
        if track.len() > 100 && avatar.position.distance(track[0]) < 0.6 * TOUR_MPS * STEP_S {
            break;
        }
        world.step();
        progress
            .reach((track.len() as f32 / lap_steps).min(1.0))
            .await;
    }
    track
}

pub fn judge_tour(tour: &Path, track: &[Vec3]) -> [Check; 2] {
    let speed = f64::from(TOUR_MPS);
    let lap_s = (track.len() - 1) as f64 / f64::from(STEPS_PER_SECOND);
    let lap = Claim {
        name: "tour lap",
        expected: f64::from(tour.length()) / speed,
        unit: "s",
    };
    let flown_m = |steps: &[Vec3]| {
        steps
            .windows(2)
            .map(|pair| f64::from(pair[0].distance(pair[1])))
            .sum::<f64>()
    };
    let seconds = track
        .windows(STEPS_PER_SECOND as usize + 1)
        .step_by(STEPS_PER_SECOND as usize);
    let speeds: Vec<[f64; 2]> = seconds
        .zip(1..)
        .map(|(steps, second)| [f64::from(second), flown_m(steps)])
        .collect();
    let worst = speeds
        .iter()
        .map(|point| point[1])
        .max_by(|a, b| (a - speed).abs().total_cmp(&(b - speed).abs()))
        .unwrap_or_default();
    let covered = speeds.iter().scan(0.0, |sum, &[second, metres]| {
        *sum += metres;
        Some([second, *sum / 1000.0])
    });
    let progress = Plot {
        axes: ["time, s", "distance flown, km"],
        theory: vec![
            [0.0, 0.0],
            [lap.expected, f64::from(tour.length()) / 1000.0],
        ],
        points: covered.step_by(15).collect(),
    };
    let steadiness = Plot {
        axes: ["time, s", "speed, m/s"],
        theory: vec![[0.0, speed], [lap.expected, speed]],
        points: speeds,
    };
    let pace = Claim {
        name: "tour speed",
        expected: speed,
        unit: "m/s",
    };
    let lap_note = format!(
        "the helicopter, once round the tour of {:.1} km",
        tour.length() / 1000.0
    );
    let pace_note = "the second of that lap in which it strayed furthest from its speed";
    [
        lap.judge(lap_s, LAP_TOLERANCE * lap.expected, lap_note)
            .plotted(progress),
        pace.judge(worst, SPEED_TOLERANCE * speed, pace_note)
            .plotted(steadiness),
    ]
}
