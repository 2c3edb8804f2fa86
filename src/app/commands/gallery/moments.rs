//! When the standard views are taken: by the sun, the season and the traffic.

use crate::base::math::lerp;
use crate::city::{City, Place, Pose, Raycaster, TICKS_PER_SECOND};
use crate::recipe::Moment;
use crate::sim::environment::clock::Clock;
use crate::sim::environment::sun::Sun;
use crate::sim::traffic::Vehicle;
use crate::world::World;
use chrono::{Datelike, NaiveDate};
use glam::{Vec2, Vec3};
use std::ops::Range;

/// High enough for the sun's disc to clear the hills.
const SUNSET_ALTITUDE_DEG: f64 = 2.6;

/// A view of a season is taken on this day of its month.
const DAY_OF_MONTH: u32 = 24;

/// A street view waits for traffic for at most one cycle of the signals.
const MAX_WAIT_S: u32 = 48;
/// Traffic is counted in a circle of this radius, whose centre is as far ahead of the camera.
const FOREGROUND_M: f32 = 14.0;
/// A slower vehicle is queueing, and a person with more of a stride is walking.
const MAX_QUEUE_SPEED_MPS: f32 = 1.0;
const MIN_WALKING_GAIT: f32 = 0.9;
/// Each of them scores one, up to these limits.
const MAX_QUEUE_SCORE: usize = 4;
const MAX_WALKER_SCORE: usize = 5;
/// The score that is waited for at first. It falls by one at each interval.
const WANTED_SCORE: u32 = 7;
const SCORE_DECAY_INTERVAL_S: u32 = 7;

/// A sunset that lines up with the cross streets.
pub struct AlignedSunset {
    pub moment: Moment,
    /// 1 if the sun is towards +x, and -1 if it is towards -x.
    pub x_sign: f32,
}

fn sun_at(city: &City, moment: Moment) -> Sun {
    Sun::over_site(&city.recipe().parameters, &Clock::new(moment))
}

/// The unit vector towards the sun, in the grid frame.
pub fn towards_sun(city: &City, moment: Moment) -> Vec3 {
    sun_at(city, moment).direction(city.compass())
}

/// The same date and weather, at another hour.
pub fn at_hour(day: Moment, hour: f32) -> Moment {
    Moment {
        second_of_day: (hour * 3600.0) as u32,
        ..day
    }
}

/// A day of the same year, in the season that `northern_month` (1 to 12) has north of the equator.
pub fn in_season_of(city: &City, day: Moment, northern_month: u32) -> Moment {
    let is_southern = city.recipe().parameters.latitude_deg < 0.0;
    let opposite_month = (northern_month + 5) % 12 + 1;
    let month = if is_southern {
        opposite_month
    } else {
        northern_month
    };
    let date = NaiveDate::from_ymd_opt(day.date.year(), month, DAY_OF_MONTH);
    Moment {
        date: date.expect("every month has that day"),
        ..day
    }
}

/// The first minute from noon on at which the sun has sunk to an altitude, or else the day's last.
pub fn when_sun_sinks_to(city: &City, day: Moment, altitude_deg: f64) -> Moment {
    let minutes: Vec<Moment> = (12 * 60..24 * 60)
        .map(|minute| Moment {
            second_of_day: 60 * minute,
            ..day
        })
        .collect();
    let index = minutes.partition_point(|&moment| sun_at(city, moment).altitude_deg > altitude_deg);
    minutes[index.min(minutes.len() - 1)]
}

/// The evening of the year on which the setting sun lines up best with the cross streets.
pub fn best_aligned_sunset(city: &City, day: Moment) -> AlignedSunset {
    let alignment = |moment: &Moment| towards_sun(city, *moment).x.abs();
    let moment = (1..=365)
        .filter_map(|ordinal| day.date.with_ordinal(ordinal))
        .map(|date| when_sun_sinks_to(city, Moment { date, ..day }, SUNSET_ALTITUDE_DEG))
        .max_by(|a, b| alignment(a).total_cmp(&alignment(b)))
        .unwrap_or(day);
    AlignedSunset {
        moment,
        x_sign: towards_sun(city, moment).x.signum(),
    }
}

/// The time within a range of hours at which the sun lights about two thirds of the street in front
/// of a place, from one side if it can.
pub fn when_street_is_sunlit(city: &City, day: Moment, place: &Place, hours: Range<f32>) -> Moment {
    const STEPS: u8 = 20;
    const WANTED_SHARE: f32 = 0.7;
    /// The sun is best a little behind the camera.
    const WANTED_FACING: f32 = -0.15;
    const SUN_SEARCH_M: f32 = 400.0;
    let ahead = place.view.forward().truncate().normalize_or(Vec2::X);
    let offsets_m = [5.0, 10.0, 18.0, 30.0]
        .map(|ahead_m| [-4.0, 0.0, 4.0].map(|left_m| Vec2::new(ahead_m, left_m)));
    let points = offsets_m
        .as_flattened()
        .iter()
        .map(|&offset| place.view.position + ahead.rotate(offset).extend(0.0));
    let raycaster = Raycaster::new(city, &[]);
    let outdoors: Vec<Vec3> = points
        .filter(|&point| !raycaster.is_obstructed(point))
        .collect();
    let cost = |moment: &Moment| {
        let sun = towards_sun(city, *moment);
        let is_lit =
            |point: &&Vec3| raycaster.clear_distance_m(**point, sun, SUN_SEARCH_M) >= SUN_SEARCH_M;
        let lit_share =
            outdoors.iter().filter(is_lit).count() as f32 / outdoors.len().max(1) as f32;
        // In thousandths, to be ordered as an integer.
        (1e3 * ((lit_share - WANTED_SHARE).abs()
            + 0.6 * (sun.truncate().dot(ahead) - WANTED_FACING).abs())) as u32
    };
    let moments = (0..=STEPS).map(|step| {
        at_hour(
            day,
            lerp(hours.start, hours.end, f32::from(step) / f32::from(STEPS)),
        )
    });
    moments.min_by_key(cost).unwrap_or(day)
}

/// The time of day at which the sun best shines across a view, from a little behind the camera, so
/// that one wall of each building is lit and the shadows show. `sun_height` is the sine of the
/// altitude that is wanted.
pub fn lit_from_side(city: &City, day: Moment, view: Pose, sun_height: f32) -> Moment {
    const OFF_VIEW_COSINE: f32 = 0.3;
    let to_camera = -view.forward().truncate().normalize();
    let cost = |moment: &Moment| {
        let sun = towards_sun(city, *moment);
        let cosine = sun.truncate().normalize_or_zero().dot(to_camera);
        (1e3 * ((cosine - OFF_VIEW_COSINE).abs() + 2.0 * (sun.z - sun_height).abs())) as u32
    };
    let quarter_hours = (7 * 4..18 * 4).map(|quarter| at_hour(day, quarter as f32 / 4.0));
    quarter_hours.min_by_key(cost).unwrap_or(day)
}

/// Runs the world on until a queue stands in front of a street camera and people are crossing. It
/// settles for less as time goes by.
pub fn run_until_busy(world: &mut World, camera: Pose) {
    let foreground = camera.position + camera.forward().with_z(0.0) * FOREGROUND_M;
    for second in 0..MAX_WAIT_S {
        let wanted_score = WANTED_SCORE - second / SCORE_DECAY_INTERVAL_S;
        if activity_score(world, foreground.truncate()) >= wanted_score {
            return;
        }
        world.run_ticks(TICKS_PER_SECOND.into());
    }
}

/// Runs the world on until people are part of the way over the crossing at a place. It settles for
/// fewer as time goes by.
pub fn run_until_crossing(world: &mut World, place: &Place) {
    /// No vehicle may be this near to the camera.
    const CLEAR_M: f32 = 6.5;
    const REACH_M: f32 = 4.5;
    const WANTED_COUNT: u32 = 7;
    const DECAY_INTERVAL_S: u32 = 16;
    for second in 0..WANTED_COUNT * DECAY_INTERVAL_S {
        let people = world.simulation().crowd.people().iter();
        let count = people
            .filter(|person| person.position.distance(place.position) < REACH_M)
            .count();
        let is_in_the_way = |vehicle: &Vehicle| {
            vehicle
                .pose(&world.city().network, 0.0)
                .position
                .distance(place.view.position)
                < CLEAR_M
        };
        let is_enough = count as u32 >= WANTED_COUNT - second / DECAY_INTERVAL_S;
        if is_enough && !world.simulation().traffic.vehicles().any(is_in_the_way) {
            return;
        }
        world.run_ticks(TICKS_PER_SECOND.into());
    }
}

/// Counts the queueing vehicles and the walking people around a point, each up to a limit.
fn activity_score(world: &World, centre: Vec2) -> u32 {
    let simulation = world.simulation();
    let is_near = |point: Vec3| point.truncate().distance(centre) < FOREGROUND_M;
    let queueing = simulation.traffic.vehicles().filter(|vehicle| {
        let position = vehicle.pose(&world.city().network, 0.0).position;
        vehicle.speed_mps < MAX_QUEUE_SPEED_MPS && is_near(position)
    });
    let people = simulation.crowd.people().iter();
    let walking =
        people.filter(|person| person.gait_blend > MIN_WALKING_GAIT && is_near(person.position));
    (queueing.count().min(MAX_QUEUE_SCORE) + walking.count().min(MAX_WALKER_SCORE)) as u32
}
