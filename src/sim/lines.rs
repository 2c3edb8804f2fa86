//! Trains, ferries and boats. Each runs to a timetable along a fixed line, so none has any state.

use crate::base::math::{lerp, smoothstep, square};
use crate::base::path::Path;
use crate::city::{City, Overhead, Pier, PierKind, Road, VIADUCT_LEVELS_M};
use glam::{Vec2, Vec3};

pub const CARRIAGE_M: f32 = 14.0;
const CARRIAGES: i32 = 3;
/// Each service has this many numbers for its carriages.
const NUMBERS_PER_SERVICE: u32 = 8;
/// A craft faces along the chord between the points of its line that lie this far ahead and behind.
const HALF_CHORD_M: f32 = 6.0;
/// From the viaduct's middle to a track's, and from its deck to the top of the rails.
const TRACK_M: f32 = 1.82;
const RAIL_M: f32 = 0.2;
/// Between the points of a river's fairway.
const FAIRWAY_STEP_M: f32 = 60.0;
/// The fairway keeps clear of the shores and piers that lie within this distance up and down the river.
const LOOKOUT_M: f32 = 150.0;
/// It lines up with a bridge's main span within the first distance, and starts to bend that way at the second.
const LINING_UP_M: [f32; 2] = [130.0, 420.0];
/// From the fairway to the line of the ferries, and to that of the boats. Each direction has its own side.
const FERRY_ASIDE_M: f32 = 8.0;
const BOAT_ASIDE_M: f32 = 24.0;
const BOAT_SPACING_M: f32 = 1700.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Craft {
    Carriage,
    Ferry,
    Launch,
    Yacht,
}

/// A craft at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub craft: Craft,
    /// Tells it from every other.
    pub number: u32,
    pub position: Vec3,
    pub facing: Vec2,
    /// Negative if it is going the other way.
    pub speed: f32,
}

/// One craft, which calls at each stop in turn and then starts again.
struct Service {
    craft: Craft,
    path: Path,
    /// Distances along the path. They may run back; the last is the same place as the first.
    calls_m: Vec<f32>,
    /// How far into its round it is at the start, as a share.
    head_start: f32,
}

pub struct Lines(Vec<Service>);

impl Craft {
    /// Top speed in m/s, acceleration and braking in m/s², and seconds at a stop.
    fn running(self) -> [f32; 3] {
        match self {
            Self::Carriage => [16.0, 1.0, 20.0],
            Self::Ferry => [7.0, 0.12, 60.0],
            Self::Launch | Self::Yacht => [4.0, f32::MAX, 0.0],
        }
    }
}

impl Service {
    /// The seconds from leaving one stop to leaving the next, and the distance made after `elapsed_s`.
    fn run(&self, length_m: f32, elapsed_s: f32) -> (f32, f32) {
        let [top, rate, dwell_s] = self.craft.running();
        let speed = top.min((rate * length_m).sqrt());
        let ramp_s = speed / rate;
        let moving_s = length_m / speed + speed / rate;
        let made_m = match elapsed_s.min(moving_s) {
            early if early < ramp_s => rate * square(early) / 2.0,
            late if late > moving_s - ramp_s => length_m - rate * square(moving_s - late) / 2.0,
            between => speed * (between - ramp_s / 2.0),
        };
        (moving_s + dwell_s, made_m)
    }

    fn along_m(&self, seconds: f64) -> f32 {
        let runs = || {
            self.calls_m
                .windows(2)
                .map(|pair| (pair[0], pair[1] - pair[0]))
        };
        let round_s: f32 = runs()
            .map(|(_, span_m)| self.run(span_m.abs(), 0.0).0)
            .sum();
        let mut elapsed_s =
            (seconds + f64::from(self.head_start * round_s)).rem_euclid(round_s.into()) as f32;
        for (from_m, span_m) in runs() {
            let (run_s, made_m) = self.run(span_m.abs(), elapsed_s);
            if elapsed_s < run_s {
                return from_m + made_m.copysign(span_m);
            }
            elapsed_s -= run_s;
        }
        self.calls_m[0]
    }
}

impl Lines {
    pub fn new(city: &City) -> Self {
        let mut services = trains(city);
        for side in 0..2 {
            let fairway = fairway(city, side);
            services.extend(ferry(city, side, &fairway));
            services.extend(boats(&fairway));
        }
        Self(services)
    }

    pub fn at(&self, seconds: f64) -> impl Iterator<Item = Sighting> + '_ {
        self.0.iter().zip(0..).flat_map(move |(service, number)| {
            let along_m = service.along_m(seconds);
            let count = if service.craft == Craft::Carriage {
                CARRIAGES
            } else {
                1
            };
            let speed = (service.along_m(seconds + 0.1) - along_m) / 0.1;
            // A round that closes on itself begins again from 0.
            let speed = if speed < -100.0 {
                service.craft.running()[0]
            } else {
                speed
            };
            (0..count).map(move |car| {
                let middle_m = along_m + (car - count / 2) as f32 * CARRIAGE_M;
                let [front, rear] = [HALF_CHORD_M, -HALF_CHORD_M]
                    .map(|offset_m| service.path.at(middle_m + offset_m));
                let facing = (front - rear).truncate().normalize();
                Sighting {
                    craft: service.craft,
                    number: number * NUMBERS_PER_SERVICE + car as u32,
                    position: front.midpoint(rear),
                    facing,
                    speed,
                }
            })
        })
    }
}

/// One train shuttles on each track.
fn trains(city: &City) -> Vec<Service> {
    let mut stations: Vec<&Road> = city
        .streets
        .roads
        .iter()
        .filter(|road| road.overhead == Overhead::Station)
        .collect();
    stations.sort_by(|a, b| a.start.y.total_cmp(&b.start.y));
    let platforms: Vec<Vec2> = stations
        .iter()
        .map(|road| road.point(road.span(0.0).iter().sum::<f32>() / 2.0, 0.0))
        .collect();
    let [first, .., last] = platforms[..] else {
        return Vec::new();
    };
    let outward = platforms.iter().map(|platform| platform.y - first.y);
    let calls_m: Vec<f32> = outward.clone().chain(outward.rev().skip(1)).collect();
    let train = |(aside_m, head_start): (f32, f32)| {
        let path = Path::new(
            [first, last].map(|end| (end + Vec2::X * aside_m).extend(VIADUCT_LEVELS_M[1] + RAIL_M)),
        );
        Service {
            craft: Craft::Carriage,
            path,
            calls_m: calls_m.clone(),
            head_start,
        }
    };
    [(TRACK_M, 0.13), (-TRACK_M, 0.63)].map(train).into()
}

/// The middle of a river from south to north, bent to pass under the crest of each bridge.
fn fairway(city: &City, side: usize) -> Vec<Vec2> {
    let terrain = &city.terrain;
    let sign = [-1.0, 1.0][side];
    let shores = |land: usize| {
        let piers = terrain
            .piers
            .iter()
            .filter(move |pier| root_of(city, pier) == land)
            .flat_map(|pier| &pier.outline.0);
        terrain.lands[land].coast.0.iter().chain(piers)
    };
    let spans = city.bridges.iter().map(|bridge| {
        let road = &city.streets.roads[bridge.road];
        road.point(bridge.main_piers(road).iter().sum::<f32>() / 2.0, 0.0)
    });
    let spans: Vec<Vec2> = spans.collect();
    let steps = (terrain.bounds.size().y / FAIRWAY_STEP_M) as u32;
    let point = |step: u32| {
        let y = terrain.bounds.min.y + step as f32 * FAIRWAY_STEP_M;
        let reaches = |land: usize| {
            shores(land)
                .filter(move |point| (point.y - y).abs() < LOOKOUT_M)
                .map(move |point| sign * point.x)
        };
        let bank = reaches(1 + side).fold(sign * terrain.mainland.banks_at(y)[side], f32::min);
        let island = reaches(0).fold(bank - terrain.mainland.river_width_m, f32::max);
        let middle = Vec2::new(sign * (island + bank) / 2.0, y);
        let nearest = spans
            .iter()
            .filter(|span| (span.x - middle.x).abs() < bank - island)
            .min_by_key(|span| (span.y - y).abs() as u32);
        nearest.map_or(middle, |span| {
            let freedom = smoothstep(LINING_UP_M[0], LINING_UP_M[1], (span.y - y).abs());
            middle.with_x(lerp(span.x, middle.x, freedom))
        })
    };
    (0..=steps).map(point).collect()
}

fn seaward(pier: &Pier) -> Vec2 {
    (pier.spine[1] - pier.spine[0]).normalize()
}

/// The land that a pier stands out from.
fn root_of(city: &City, pier: &Pier) -> usize {
    let ashore = pier.spine[0] - seaward(pier);
    city.terrain
        .lands
        .iter()
        .position(|land| land.coast.contains(ashore))
        .unwrap_or_default()
}

/// Cuts every corner, again and again, and keeps the two ends.
fn smooth(mut points: Vec<Vec2>) -> Path {
    for _ in 0..3 {
        let cut = points
            .windows(2)
            .flat_map(|pair| [0.25, 0.75].map(|share| pair[0].lerp(pair[1], share)));
        points = [points[0]]
            .into_iter()
            .chain(cut)
            .chain([points[points.len() - 1]])
            .collect();
    }
    points.dedup_by(|a, b| a.distance(*b) < 0.5);
    Path::new(points.into_iter().map(|point| point.extend(0.0)))
}

/// It has a bow at each end, and shuttles between the island's pier on a river and the town's.
fn ferry(city: &City, side: usize, fairway: &[Vec2]) -> Option<Service> {
    // A berth beside the pier's head, and two points of the straight run out from it.
    let landing = |land: usize, sign: f32| {
        let mut landings = city
            .terrain
            .piers
            .iter()
            .filter(|pier| pier.kind == PierKind::Ferry);
        let pier =
            landings.find(|pier| root_of(city, pier) == land && seaward(pier).x * sign > 0.0)?;
        let berth = pier.spine[pier.spine.len() - 1] - seaward(pier) * 14.0 - Vec2::Y * 13.5;
        Some([0.0, 30.0, 55.0].map(|out_m| berth + seaward(pier) * out_m))
    };
    let sign = [-1.0, 1.0][side];
    let mut ends = [landing(0, sign)?, landing(1 + side, -sign)?];
    ends.sort_by(|a, b| a[0].y.total_cmp(&b[0].y));
    let abreast = |end: [Vec2; 3]| {
        fairway
            .iter()
            .min_by_key(|point| (point.y - end[0].y).abs() as u32)
            .map(|point| point.with_y(end[0].y))
    };
    let between = fairway
        .iter()
        .copied()
        .filter(|point| (ends[0][0].y + 90.0..ends[1][0].y - 90.0).contains(&point.y));
    let middle: Vec<Vec2> = abreast(ends[0])
        .into_iter()
        .chain(between)
        .chain(abreast(ends[1]))
        .map(|point| point + Vec2::X * FERRY_ASIDE_M)
        .collect();
    let middle = if middle.len() > 2 { &middle[..] } else { &[] };
    ends[1].reverse();
    let path = smooth([&ends[0], middle, &ends[1]].concat());
    Some(Service {
        craft: Craft::Ferry,
        calls_m: vec![0.0, path.length(), 0.0],
        path,
        head_start: 0.2 + 0.4 * side as f32,
    })
}

/// They go up one side of the fairway and come down the other.
fn boats(fairway: &[Vec2]) -> Vec<Service> {
    let aside = Vec2::X * BOAT_ASIDE_M;
    let middle = fairway.len() / 2;
    let up = |points: &[Vec2]| {
        points
            .iter()
            .map(|&point| point + aside)
            .collect::<Vec<Vec2>>()
    };
    let down: Vec<Vec2> = fairway.iter().rev().map(|&point| point - aside).collect();
    let path = smooth([up(&fairway[middle..]), down, up(&fairway[..=middle])].concat());
    let count = (path.length() / BOAT_SPACING_M).ceil() as usize;
    let boat = |index: usize| Service {
        craft: [Craft::Launch, Craft::Yacht][index % 2],
        calls_m: vec![0.0, path.length()],
        path: path.clone(),
        head_start: index as f32 / count as f32,
    };
    (0..count).map(boat).collect()
}
