//! Where and when each of the standard views is taken, in any city.

use crate::camera::Mode;
use crate::city::{City, Place, Pose, Road, RoadClass, STREET_LEVEL_M, TICKS_PER_SECOND};
use crate::recipe::{Moment, Weather};
use crate::sim::environment::clock::Clock;
use crate::sim::environment::sun::Sun;
use crate::world::World;
use anyhow::Result;
use chrono::{Datelike, NaiveDate};
use glam::{Vec2, Vec3};

/// High enough for the sun's disc to clear the hills, in degrees.
const SETTING_DEG: f64 = 2.6;

pub struct Picture {
    pub name: &'static str,
    pub place: Place,
    pub mode: Mode,
    pub moment: Moment,
    /// As a share of the usual field of view.
    pub zoom: f32,
}

fn sun(city: &City, moment: Moment) -> Sun {
    Sun::over_site(&city.recipe().parameters, &Clock::new(moment))
}

/// The minute after noon at which the sun comes nearest to an altitude.
fn evening(city: &City, day: Moment, altitude_deg: f64) -> Moment {
    let minutes: Vec<Moment> = (12 * 60..24 * 60)
        .map(|minute| Moment {
            second: 60 * minute,
            ..day
        })
        .collect();
    minutes[minutes
        .partition_point(|&moment| sun(city, moment).altitude_deg > altitude_deg)
        .min(minutes.len() - 1)]
}

/// The evening of the year on which the setting sun lines up best with the cross streets, and the
/// way along them that it lies.
fn alignment(city: &City, day: Moment) -> (Moment, f32) {
    let dates = (1..=365).filter_map(|ordinal| day.date.with_ordinal(ordinal));
    let towards = |moment: &Moment| sun(city, *moment).direction(city.compass());
    let sunsets = dates.map(|date| evening(city, Moment { date, ..day }, SETTING_DEG));
    let best = sunsets
        .max_by(|a, b| towards(a).x.abs().total_cmp(&towards(b).x.abs()))
        .unwrap_or(day);
    (best, towards(&best).x.signum())
}

/// The time of morning at which the sun shines slantwise down the cross streets, on to their northern side.
fn sunny_morning(city: &City, day: Moment) -> Moment {
    let minutes = (8 * 12..11 * 12).map(|step| Moment {
        second: 300 * step,
        ..day
    });
    let misfit = |moment: &Moment| {
        let towards = sun(city, *moment).direction(city.compass());
        (1e3 * (towards.y + 0.42).abs() / towards.z.max(0.01)) as u32
    };
    minutes.min_by_key(misfit).unwrap_or(day)
}

/// In the middle of a wide cross street among tall buildings, with nothing in line that way.
fn down_cross_street(city: &City, way: f32) -> Place {
    let aim = city.centres[0].position - Vec2::X * way * 100.0;
    let is_blocked = |road: &Road| {
        let bridges = city
            .bridges
            .iter()
            .map(|bridge| city.streets.roads[bridge.road].bounds());
        let mut ahead = city
            .parks
            .iter()
            .map(|park| park.bounds)
            .chain(bridges)
            .filter(|bounds| (bounds.centre().x - road.middle().x) * way > 0.0);
        ahead.any(|bounds| (bounds.min.y..bounds.max.y).contains(&road.start.y))
    };
    let misfit = |road: &&Road| {
        (
            is_blocked(road),
            road.class != RoadClass::Boulevard,
            road.middle().distance(aim) as u32,
        )
    };
    let road = city
        .streets
        .roads
        .iter()
        .filter(|road| road.direction.y == 0.0)
        .min_by_key(misfit)
        .expect("every city has streets");
    let position = road.middle().extend(STREET_LEVEL_M + 1.2);
    Place {
        aerial: true,
        ..Place::on_foot(position, position + Vec3::new(100.0 * way, 0.0, 13.0))
    }
}

/// From beside the first bridge, looking along it to the island.
fn beside_bridge(city: &City) -> Place {
    let bridge = &city.bridges[0];
    let road = &city.streets.roads[city.bridges[0].road];
    let inwards = (city.terrain.bounds.centre().x - road.middle().x).signum();
    let tower_m = bridge.main_piers(road)[usize::from(inwards < 0.0)];
    let side = (road.start.y - city.centres[0].position.y).signum();
    let eye = road
        .surface(tower_m - inwards * 150.0, side * 62.0)
        .with_z(road.level(tower_m) + 17.0);
    let target = road.surface(tower_m + inwards * 110.0, -side * 20.0) + Vec3::Z * 18.0;
    Place::from_the_air(target.truncate(), 900.0, Pose::looking_at(eye, target))
}

/// Just over the roofs at the foot of midtown's towers.
fn over_roofs(city: &City) -> Place {
    let centre = city.centres[0].position;
    let spots = [(-0.25, -1.5), (-0.25, 1.5), (-1.1, -1.0), (1.1, -1.0)]
        .map(|way| centre + Vec2::from(way) * city.recipe().parameters.lambda_m);
    let spot = spots
        .into_iter()
        .max_by_key(|spot| city.buildings_near(spot.lerp(centre, 0.25), 300.0).count())
        .unwrap_or(centre);
    let eye = spot.extend(city.skyline_height(spot, 110.0) + 22.0);
    let way = (centre - spot).normalize().rotate(Vec2::from_angle(-0.45));
    Place::from_the_air(centre, 900.0, Pose::looking_at(eye, eye + way.extend(-0.2)))
}

/// Waits, for at most one cycle of the signals, until a queue stands before a street camera and
/// people are crossing.
pub fn await_traffic(world: &mut World, view: Pose) {
    const PATIENCE_S: u32 = 48;
    for second in 0..PATIENCE_S {
        let simulation = world.simulation();
        let ahead = |metres: f32| view.position + view.forward().with_z(0.0) * metres;
        let is_near =
            |point: Vec3, metres: f32| point.truncate().distance(ahead(metres).truncate()) < metres;
        let queue = simulation
            .traffic
            .vehicles()
            .filter(|vehicle| {
                vehicle.speed < 1.0 && is_near(vehicle.pose(&world.city().network, 0.0).0, 14.0)
            })
            .count();
        let walkers = simulation
            .crowd
            .people()
            .iter()
            .filter(|person| person.gait > 0.9 && is_near(person.position, 14.0))
            .count();
        // It settles for less as time goes by.
        if (queue.min(4) + walkers.min(5)) as u32 >= 7 - second / 7 {
            return;
        }
        world.run_ticks(TICKS_PER_SECOND.into());
    }
}

pub fn pictures(city: &City) -> Result<Vec<Picture>> {
    use {Mode::*, Weather::*};
    let start = Moment {
        weather: Clear,
        ..city.recipe().start
    };
    let at = |day: Moment, hour: f32| Moment {
        second: (hour * 3600.0) as u32,
        ..day
    };
    let in_month = |northern: u32| {
        let month = if city.recipe().parameters.latitude_deg < 0.0 {
            (northern + 5) % 12 + 1
        } else {
            northern
        };
        Moment {
            date: NaiveDate::from_ymd_opt(start.date.year(), month, 24)
                .expect("every month has that day"),
            ..start
        }
    };
    let night = evening(city, start, -22.0);
    let (sunset, way) = alignment(city, start);
    let views = [
        (
            "avenue-morning",
            city.place("avenue")?,
            Walk,
            sunny_morning(city, start),
            1.0,
        ),
        (
            "street-noon",
            city.place("street")?,
            Walk,
            at(start, 12.0),
            1.0,
        ),
        (
            "avenue-rainy-night",
            city.place("avenue")?,
            Drive,
            Moment {
                weather: Rain,
                ..night
            },
            1.0,
        ),
        (
            "park-autumn",
            city.place("park")?,
            Walk,
            evening(city, in_month(10), 33.0),
            1.0,
        ),
        (
            "bridge-dusk",
            beside_bridge(city),
            Orbit,
            evening(city, start, -5.5),
            1.0,
        ),
        (
            "harbour-fog",
            city.place("harbour")?,
            Orbit,
            Moment {
                weather: Fog,
                ..evening(city, start, 3.0)
            },
            0.8,
        ),
        (
            "skyline-golden-hour",
            city.place("skyline")?,
            Orbit,
            evening(city, start, 4.0),
            1.0,
        ),
        (
            "helicopter-midtown",
            over_roofs(city),
            Heli,
            evening(city, start, 27.0),
            1.0,
        ),
        (
            "sunset-street",
            down_cross_street(city, way),
            Orbit,
            sunset,
            0.6,
        ),
        ("iso-day", city.place("street")?, Iso, at(start, 10.5), 1.0),
        ("iso-night", city.place("street")?, Iso, night, 1.0),
        (
            "iso-snow",
            city.place("street")?,
            Iso,
            Moment {
                weather: Snow,
                ..at(in_month(1), 13.0)
            },
            1.0,
        ),
        (
            "iso-overview",
            city.place("overview")?,
            Iso,
            at(start, 10.5),
            1.0,
        ),
    ];
    Ok(views
        .into_iter()
        .map(|(name, place, mode, moment, zoom)| Picture {
            name,
            place,
            mode,
            moment,
            zoom,
        })
        .collect())
}
