//! The planes that use an airport, and the helicopters that fly from a heliport to the highest
//! roofs. Like the ferries, they keep to timetables, so where they are follows from the time alone.

use crate::base::math::{lerp, smoothstep};
use crate::city::{Building, City, Lot, LotId, Roof, WorksKind, airfield};
use glam::{Vec2, Vec3};

/// A helicopter calls at so many roofs, of at least this many floors.
const ROOFS_SERVED: usize = 3;
const MIN_ROOF_FLOORS: u32 = 8;
/// Each of its legs takes this long, with the stop at its end.
const LEG_S: f64 = 75.0;
const STOP_SHARE: f32 = 0.2;

/// A plane's round, as the seconds at which it passes points of its airport's frame: it lands
/// towards the terminal, turns on the apron, waits, and takes off the other way.
#[rustfmt::skip]
const PLANE_ROUND: [(f32, [f32; 3]); 18] = {
    const X: f32 = airfield::RUNWAY_X;
    [
        (0.0, [X, 5000.0, 290.0]), (55.0, [X, 1200.0, 32.0]), (63.0, [X, 690.0, 0.0]),
        (69.0, [X, 400.0, 0.0]), (77.0, [X, 210.0, 0.0]), (86.0, [X, 130.0, 0.0]),
        (93.0, [118.0, 100.0, 0.0]), (100.0, [84.0, 98.0, 0.0]), (108.0, [64.0, 114.0, 0.0]),
        (116.0, [82.0, 130.0, 0.0]), (150.0, [84.0, 130.0, 0.0]), (159.0, [122.0, 136.0, 0.0]),
        (166.0, [X, 168.0, 0.0]), (173.0, [X, 290.0, 0.0]), (180.0, [X, 600.0, 0.0]),
        (186.0, [X, 990.0, 45.0]), (205.0, [X, 2500.0, 270.0]), (235.0, [X, 5300.0, 680.0]),
    ]
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AircraftKind {
    Plane,
    Helicopter,
}

pub struct Aircraft {
    pub kind: AircraftKind,
    pub position: Vec3,
    /// The unit vector that it faces.
    pub facing: Vec2,
    /// The rise of its nose, over its length.
    pub grade: f32,
}

/// Every aircraft of a city, so many seconds after its start.
pub fn aircraft_at(city: &City, seconds: f64) -> Vec<Aircraft> {
    let fly = |(id, lot): (LotId, &Lot)| {
        // No two ports are in step.
        let seconds = seconds + 37.0 * f64::from(id.0);
        match lot.works()? {
            WorksKind::Airport => Some(plane_at(city, lot, seconds)),
            WorksKind::Heliport => Some(helicopter_at(city, lot, seconds)),
            _ => None,
        }
    };
    city.lots.entries().filter_map(fly).collect()
}

/// A point of a plane's round, which is smoothed by a moving average.
fn point_of_round(time_s: f32) -> Vec3 {
    const OFFSETS_S: [f32; 7] = [-3.0, -2.0, -1.0, 0.0, 1.0, 2.0, 3.0];
    let on_straights = |time_s: f32| {
        let next = PLANE_ROUND
            .partition_point(|&(at_s, _)| at_s <= time_s)
            .clamp(1, PLANE_ROUND.len() - 1);
        let [(from_s, from), (to_s, to)] = [PLANE_ROUND[next - 1], PLANE_ROUND[next]];
        Vec3::from(from).lerp(to.into(), (time_s - from_s) / (to_s - from_s))
    };
    OFFSETS_S
        .iter()
        .map(|offset_s| on_straights(time_s + offset_s))
        .sum::<Vec3>()
        / OFFSETS_S.len() as f32
}

fn plane_at(city: &City, airport: &Lot, seconds: f64) -> Aircraft {
    let (round_s, _) = PLANE_ROUND[PLANE_ROUND.len() - 1];
    let time_s = seconds.rem_euclid(round_s.into()) as f32;
    let point = point_of_round(time_s);
    let ahead = point_of_round(time_s + 1.0) - point_of_round(time_s - 1.0);
    let (heading, run_m) = ahead.truncate().normalize_and_length();
    let frame = airport.frame();
    Aircraft {
        kind: AircraftKind::Plane,
        position: frame
            .to_grid(point.truncate())
            .extend(city.pavement_level_m(airport.centre()) + point.z + 0.1),
        facing: frame.along.rotate(heading),
        grade: (ahead.z / run_m).max(0.0),
    }
}

/// The pad of a heliport, and then the highest flat roofs.
fn helicopter_stops(city: &City, heliport: &Lot) -> Vec<Vec3> {
    const PAD: Vec2 = Vec2::new(21.0, 29.0);
    const PAD_HEIGHT_M: f32 = 0.25;
    let pad = heliport.frame().to_grid(PAD);
    let mut towers: Vec<&Building> = city
        .buildings
        .iter()
        .filter(|building| {
            building.roof == Roof::Flat
                && building.roof_rise_m > 3.0
                && building.floor_count() >= MIN_ROOF_FLOORS
        })
        .collect();
    towers.sort_by(|a, b| b.height_m.total_cmp(&a.height_m));
    let roofs = towers.into_iter().take(ROOFS_SERVED).map(|tower| {
        tower
            .top_tier()
            .outline
            .centroid()
            .extend(tower.peak_level_m())
    });
    [pad.extend(city.pavement_level_m(pad) + PAD_HEIGHT_M)]
        .into_iter()
        .chain(roofs)
        .collect()
}

/// A helicopter climbs straight up, crosses above all its stops, and comes straight down.
fn helicopter_at(city: &City, heliport: &Lot, seconds: f64) -> Aircraft {
    const CLEARANCE_M: f32 = 70.0;
    let stops = helicopter_stops(city, heliport);
    let leg = (seconds / LEG_S) as usize;
    let [before, from, to] = [stops.len() - 1, 0, 1].map(|step| stops[(leg + step) % stops.len()]);
    let share = ((seconds / LEG_S).fract() as f32 / (1.0 - STOP_SHARE)).min(1.0);
    let cruising_z = stops.iter().map(|stop| stop.z).fold(f32::MIN, f32::max) + CLEARANCE_M;
    let z = lerp(
        lerp(from.z, cruising_z, smoothstep(0.0, 0.28, share)),
        to.z,
        smoothstep(0.72, 1.0, share),
    );
    let [arrived, leaving] =
        [from - before, to - from].map(|leg| leg.truncate().normalize_or(Vec2::X));
    Aircraft {
        kind: AircraftKind::Helicopter,
        position: from.lerp(to, smoothstep(0.22, 0.78, share)).with_z(z),
        facing: Vec2::from_angle(arrived.angle_to(leaving) * smoothstep(0.05, 0.22, share))
            .rotate(arrived),
        grade: -0.12 * smoothstep(0.22, 0.35, share) * smoothstep(0.7, 0.55, share),
    }
}
