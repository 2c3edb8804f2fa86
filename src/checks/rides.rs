//! The player's own walker, car and helicopter, timed in the city with its streets emptied.

use super::tour::{check_tour, fly_tour};
use super::{AxisLabels, Check, KMH_PER_MPS, Plot, Prediction};
use crate::base::job::Progress;
use crate::city::{
    City, EYE_HEIGHT_M, JunctionId, OverheadRailway, Pose, Road, RoadClass, STREET_LEVEL_M, Streets,
};
use crate::player::{Avatar, Controls, STEPS_PER_SECOND, Travel};
use crate::recipe::{Parameters, Weather};
use crate::world::{Command, World};
use glam::Vec2;
use std::sync::Arc;

const WALKING_FORMULA: &str =
    "The time to walk a block is the distance between streets over the walking speed.";
const BRAKING_FORMULA: &str =
    "The distance to stop is the speed squared, over twice the tyres' grip times gravity.";
const NO_AVENUE: &str = "the city has no straight, open run of avenue that is three blocks long";

const GRAVITY_MPS2: f64 = 9.81;
/// What theory takes the tyres' grip to be. It is not read from the car, whose grip is what is
/// measured.
const DRY_FRICTION: f64 = 0.8;
const WET_FRICTION: f64 = 0.5;
/// The speeds that the car brakes from. All are plotted, and the last is checked.
const BRAKING_SPEEDS_MPS: [f32; 3] = [7.0, 11.0, 15.0];
/// Long enough for a dry road to soak.
const SOAKING_TICKS: u64 = 300;
/// Each is a share of what is expected.
const WALKING_TOLERANCE: f64 = 0.01;
const BRAKING_TOLERANCE: f64 = 0.1;

const FULL_AHEAD: Controls = Controls {
    forward: 127,
    right: 0,
    up: 0,
    hurry: false,
    yaw: 0,
};
const FULL_BRAKE: Controls = Controls {
    forward: -127,
    ..FULL_AHEAD
};

/// Returns a world of the city under a clear sky, with no traffic and no people.
pub async fn deserted_world(city: &City, progress: Progress) -> World {
    let mut city = city.clone();
    city.recipe.fixed_vehicle_count = Some(0);
    city.recipe.fixed_people_count = Some(0);
    city.recipe.start.weather = Weather::Clear;
    World::populate(Arc::new(city), progress)
        .await
        .expect("any roads hold no cars")
}

/// Checks the time to walk a block, the distance to stop on a dry and on a wet road, and the time
/// and the speed of the helicopter's tour.
pub async fn check_rides(city: &City, progress: Progress) -> [Check; 5] {
    let mut world = deserted_world(city, progress.subrange(0.0, 0.1)).await;
    let walking = check_walking_time(&mut world, &city.recipe.parameters);
    let dry_braking = check_braking_distance(&mut world, "dry braking distance", DRY_FRICTION);

    world.apply(Command::SetWeather(Weather::Rain));
    world.run_ticks(SOAKING_TICKS);
    let wet_braking = check_braking_distance(&mut world, "wet braking distance", WET_FRICTION);

    let flight = fly_tour(&mut world, progress.subrange(0.2, 1.0)).await;
    let [tour_lap, tour_speed] = check_tour(&city.tour_path(), &flight);
    [walking, dry_braking, wet_braking, tour_lap, tour_speed]
}

/// Finds a block of open avenue that runs on into at least two more.
fn find_test_avenue(streets: &Streets) -> Option<&Road> {
    streets.roads.iter().find(|first| {
        is_open_avenue(streets, first)
            && next_open_avenue(streets, first)
                .and_then(|second| next_open_avenue(streets, second))
                .is_some()
    })
}

/// Whether a road is a level block of avenue between two crossroads of the grid, with no railway's
/// trestles on it.
fn is_open_avenue(streets: &Streets, road: &Road) -> bool {
    let is_grid_crossroads = |&id: &JunctionId| {
        let junction = &streets.junctions[id];
        junction.grid_cell.is_some() && junction.arms.len() == 4
    };
    let is_level = road.is_level() && road.level_at(0.0) == STREET_LEVEL_M;
    is_level
        && road.class == RoadClass::Avenue
        && road.overhead == OverheadRailway::Absent
        && road.ends.iter().all(is_grid_crossroads)
}

/// Returns the block of open avenue that starts where a road ends, if there is one.
fn next_open_avenue<'a>(streets: &'a Streets, road: &Road) -> Option<&'a Road> {
    let [_, far_end] = road.ends;
    let arms = streets.junctions[far_end].arms.iter();
    let starting_here = arms.filter(|arm| arm.end == 0);
    starting_here
        .map(|arm| &streets.roads[arm.road])
        .find(|next| is_open_avenue(streets, next))
}

fn player_avatar(world: &World) -> Avatar {
    world.current_avatar().expect("the player has entered")
}

/// Steps the world until the player meets a condition, for at most five minutes. Returns the
/// seconds that this took.
fn run_until(world: &mut World, is_done: impl Fn(&Avatar) -> bool) -> f64 {
    const MAX_STEPS: u32 = 300 * STEPS_PER_SECOND;
    let mut steps = 0;
    while !is_done(&player_avatar(world)) && steps < MAX_STEPS {
        world.step();
        steps += 1;
    }
    f64::from(steps) / f64::from(STEPS_PER_SECOND)
}

/// Puts the player at the safe spot nearest to `start`, and holds full ahead in the road's
/// direction.
fn set_off_along(world: &mut World, travel: Travel, road: &Road, start: Vec2) {
    let yaw = road.heading().to_angle();
    let near = Pose {
        position: start.extend(world.city().pavement_level_m(start) + EYE_HEIGHT_M),
        yaw,
        pitch: 0.0,
    };
    world.apply(Command::Enter { travel, near });
    world.apply(Command::Steer(Controls {
        yaw: Controls::quantise_yaw(yaw),
        ..FULL_AHEAD
    }));
}

/// Compares the time that the player takes to walk one block with the pitch of the streets over the
/// walking speed, both from `theory`.
pub fn check_walking_time(world: &mut World, theory: &Parameters) -> Check {
    let street_pitch_m = f64::from(theory.street_pitch_m);
    let speed_mps = f64::from(theory.walking_speed_kmh) / KMH_PER_MPS;
    let prediction = Prediction {
        name: "block walking time",
        formula: WALKING_FORMULA,
        expected: street_pitch_m / speed_mps,
        unit: "s",
    };
    let city = world.shared_city().clone();
    let Some(road) = find_test_avenue(&city.streets) else {
        return prediction.skip(NO_AVENUE);
    };

    let splits = walk_one_block(world, road);
    let [total_s, _] = splits[splits.len() - 1];
    let plot = Plot {
        axis_labels: AxisLabels {
            x: "time, s",
            y: "distance walked, m",
        },
        theory: vec![[0.0, 0.0], [prediction.expected, street_pitch_m]],
        points: splits,
    };
    let note = "the player's walker, from the middle of one block to the middle of the next, down \
                one kerb and up another";
    prediction
        .compare(total_s, WALKING_TOLERANCE * prediction.expected, note)
        .with_plot(plot)
}

/// Walks the right-hand sidewalk from the middle of a road, for the road's length. Returns
/// `[seconds, metres]` at the start and after each tenth of the way.
fn walk_one_block(world: &mut World, road: &Road) -> Vec<[f64; 2]> {
    /// The walker starts this far back, so as to be at full speed when the timing begins.
    const RUN_UP_M: f32 = 3.0;
    let middle_m = road.length_m / 2.0;
    let along_m = |avatar: &Avatar| road.offset_of(avatar.position.truncate()).along_m;
    let start = road.point_at(middle_m - RUN_UP_M, -road.widths().walking_line_m());
    set_off_along(world, Travel::Walk, road, start);
    run_until(world, |avatar| along_m(avatar) >= middle_m);

    let mut splits = vec![[0.0, 0.0]];
    let mut elapsed_s = 0.0;
    for tenths in 1..=10 {
        let walked_m = road.length_m * tenths as f32 / 10.0;
        elapsed_s += run_until(world, |avatar| along_m(avatar) >= middle_m + walked_m);
        splits.push([elapsed_s, walked_m.into()]);
    }
    splits
}

/// Compares the distance in which the player's car stops with v²/2μg, where μ is `friction`. The
/// check is called `name`.
pub fn check_braking_distance(world: &mut World, name: &'static str, friction: f64) -> Check {
    let [.., top_speed_mps] = BRAKING_SPEEDS_MPS.map(f64::from);
    let prediction = Prediction {
        name,
        formula: BRAKING_FORMULA,
        expected: predicted_braking_distance_m(top_speed_mps, friction),
        unit: "m",
    };
    let city = world.shared_city().clone();
    let Some(road) = find_test_avenue(&city.streets) else {
        return prediction.skip(NO_AVENUE);
    };

    let stops = BRAKING_SPEEDS_MPS.map(|speed_mps| brake_from(world, road, speed_mps));
    let [.., [_, longest_stop_m]] = stops;
    let top_speed_kmh = KMH_PER_MPS * top_speed_mps;
    let note =
        format!("the player's car, braking from {top_speed_kmh:.0} km/h, with μ = {friction}");
    prediction
        .compare(
            longest_stop_m,
            BRAKING_TOLERANCE * prediction.expected,
            note,
        )
        .with_plot(plot_braking_distances(stops.to_vec(), friction))
}

fn predicted_braking_distance_m(speed_mps: f64, friction: f64) -> f64 {
    speed_mps * speed_mps / (2.0 * friction * GRAVITY_MPS2)
}

/// Drives along a road up to a speed, and then brakes to a stop. Returns `[the speed that was
/// reached in m/s, the distance to stop in metres]`.
fn brake_from(world: &mut World, road: &Road, speed_mps: f32) -> [f64; 2] {
    const START_ALONG_M: f32 = 20.0;
    const STOPPED_MPS: f32 = 0.3;
    set_off_along(
        world,
        Travel::Drive,
        road,
        road.point_at(START_ALONG_M, 0.0),
    );
    run_until(world, |avatar| avatar.velocity.length() >= speed_mps);
    let at_speed = player_avatar(world);

    world.apply(Command::Steer(FULL_BRAKE));
    run_until(world, |avatar| {
        avatar.velocity.truncate().dot(road.heading()) < STOPPED_MPS
    });
    let distance_m = at_speed.position.distance(player_avatar(world).position);
    [at_speed.velocity.length().into(), distance_m.into()]
}

/// Plots `[speed, distance to stop]` points, with the predicted curve up to 16 m/s.
fn plot_braking_distances(stops: Vec<[f64; 2]>, friction: f64) -> Plot {
    let theory = (0..=32).map(|halves| {
        let speed_mps = f64::from(halves) / 2.0;
        [speed_mps, predicted_braking_distance_m(speed_mps, friction)]
    });
    Plot {
        axis_labels: AxisLabels {
            x: "speed, m/s",
            y: "distance to stop, m",
        },
        theory: theory.collect(),
        points: stops,
    }
}
