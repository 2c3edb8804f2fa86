//! Opens berths and bus stops beside the lanes, and clears the furniture and parked cars from their way.

use super::Site;
use super::props::bus_stop_m;
use crate::base::math::{pow, smoothstep};
use crate::base::path::{Path, distance_to_segment};
use crate::base::polygon::Rect;
use crate::base::random::Rng;
use crate::city::{
    Berth, BerthId, BerthKind, Building, City, DRIVEWAY_LANE_M, Edge, HIGHWAY_M, KERB_M,
    LANE_WIDTH_M, Lane, LaneId, Overhead, Passing, Prop, PropKind, Road, RoadClass, RoadId,
    SIDEWALK_LEVEL_M, STREET_LEVEL_M, Strip, StripId, Use, Wall,
};
use glam::Vec2;
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

/// From a lane's middle to that of a vehicle parked beside it.
const PARKED_M: f32 = 2.7;
const BAY_SHARE: f32 = 0.3;
/// A vehicle comes on to a lane with its whole length, and then needs this much room to slow or to stop.
const MARGIN_M: f32 = 3.0;
/// The longest short vehicle that a recipe allows, and the longest of all.
const LENGTHS_M: [f32; 2] = [5.7, 10.4];
const CURVE_STEPS: u32 = 12;

/// A lane's frame: so far along it, and so far towards its kerb.
struct Kerbside<'a> {
    id: LaneId,
    lane: &'a Lane,
    road: &'a Road,
    outward: Vec2,
}

/// A berth, and what it does to the street.
struct Opening {
    berth: Berth,
    /// A driveway clears these of every prop; a place at the kerb, only of parked cars.
    cleared: Vec<Rect>,
    driveway: Option<Strip>,
    prop: Option<Prop>,
}

pub fn open(site: &Site, city: &mut City) {
    mark_bus_stops(city);
    let mut openings: Vec<Opening> = [1, 2]
        .into_iter()
        .filter_map(|town| highway(city, town))
        .collect();
    openings.extend(
        city.buildings
            .iter()
            .filter(|building| building.usage == Use::Garage)
            .filter_map(|own| garage(city, own)),
    );
    let stream = site.stream("berths");
    let roads = (0..city.streets.roads.len()).map(RoadId::new);
    openings.extend(roads.filter_map(|road| at_kerb(city, road, &mut stream.rng(road.0.into()))));

    let mut cleared = Vec::new();
    let mut props = Vec::new();
    for Opening {
        mut berth,
        cleared: areas,
        driveway,
        prop,
    } in openings
    {
        let lane = &city.network.lanes[berth.lane];
        if lane.berth.is_some() || lane.bus_stop_m.is_some() {
            continue;
        }
        if let Some(strip) = driveway {
            let id = StripId::new(city.network.strips.len());
            let half_m = (berth.join_m - berth.fork_m) / 2.0 - 1.0;
            if !cross_sidewalk(city, strip, id) {
                continue;
            }
            berth.driveway = Some(Passing {
                strip: id,
                cells: [Strip::cells(-half_m, half_m); 2],
            });
            city.network.strips.push(strip);
        }
        city.network.lanes[berth.lane].berth = Some(BerthId::new(city.network.berths.len()));
        let clears_all = driveway.is_some();
        let entry = |area: Rect| {
            GeomWithData::new(
                Rectangle::from_corners(area.min.to_array(), area.max.to_array()),
                clears_all,
            )
        };
        cleared.extend(areas.into_iter().map(entry));
        props.extend(prop);
        city.network.berths.push(berth);
    }
    let cleared = RTree::bulk_load(cleared);
    city.props.retain(|prop| {
        let mut areas = cleared.locate_all_at_point(&prop.position.truncate().to_array());
        !areas.any(|area| area.data || matches!(prop.kind, PropKind::Parked(_)))
    });
    city.props.extend(props);
    weigh_by_land_use(city);
}

fn mark_bus_stops(city: &mut City) {
    for (road, way) in
        (0..city.streets.roads.len()).flat_map(|road| [0, 1].map(|way| (RoadId::new(road), way)))
    {
        let Some(along_m) = bus_stop_m(&city.streets.roads[road], way) else {
            continue;
        };
        let id = Kerbside::of(city, road, way).id;
        let lane = &mut city.network.lanes[id];
        let front_m = lane.locate(city.streets.roads[road].point(along_m, 0.0)).x + 3.0;
        lane.bus_stop_m = Some(front_m.max(LENGTHS_M[1] + 2.0 * MARGIN_M));
    }
}

/// Marks the sidewalk that a driveway cuts. False if there is none, or it has a driveway already.
fn cross_sidewalk(city: &mut City, strip: Strip, id: StripId) -> bool {
    let walks = &mut city.walks;
    let is_cut = |pair: &usize| {
        let (from, to) = walks.ends(&walks.walks[*pair]);
        distance_to_segment(strip.middle, from.truncate(), to.truncate()) < 1.2
    };
    let found = (0..walks.walks.len())
        .step_by(2)
        .find(is_cut)
        .filter(|&pair| walks.walks[pair].driveway.is_none());
    let Some(pair) = found else { return false };
    for walk in &mut walks.walks[pair..pair + 2] {
        walk.driveway = Some(id);
    }
    true
}

impl<'a> Kerbside<'a> {
    /// The lane by a road's right (0) or left (1) kerb.
    fn of(city: &'a City, id: RoadId, side: usize) -> Self {
        let road = &city.streets.roads[id];
        let lanes = &city.network.road_lanes[id.index()];
        let [with, against] = road.class.lanes().map(|count| count as u32);
        let id = LaneId(
            lanes.start
                + if side == 0 {
                    0
                } else {
                    with - u32::from(against == 0)
                },
        );
        Self {
            id,
            lane: &city.network.lanes[id],
            road,
            outward: road.direction.perp() * [-1.0, 1.0][side],
        }
    }

    fn point(&self, along_m: f32, out_m: f32) -> Vec2 {
        self.lane.path.at(along_m).truncate() + self.outward * out_m
    }

    /// From the lane's middle to the kerb, and to the back of the sidewalk.
    fn reaches_m(&self) -> [f32; 2] {
        let class = self.road.class;
        [class.half_width_m(), class.building_line_m()]
            .map(|line| line - class.half_carriageway_m() + LANE_WIDTH_M / 2.0)
    }

    /// Whether a vehicle has room before and after a berth that takes up `half_m` each way.
    fn fits(&self, middle_m: f32, half_m: f32, length_m: f32) -> bool {
        middle_m - half_m >= length_m + MARGIN_M
            && middle_m + half_m + length_m + MARGIN_M <= self.lane.length_m
    }

    /// `way_in` is in this frame, from the berth's middle; the way out is its mirror image.
    fn berth(&self, kind: BerthKind, middle_m: f32, way_in: &[Vec2], clear_m: [f32; 2]) -> Berth {
        let kerb_m = self.reaches_m()[0];
        let place = |point: Vec2| {
            let level = STREET_LEVEL_M + KERB_M * smoothstep(kerb_m - 0.5, kerb_m + 0.5, point.y);
            self.point(middle_m + point.x, point.y).extend(level)
        };
        Berth {
            kind,
            lane: self.id,
            fork_m: middle_m + way_in[0].x,
            join_m: middle_m - way_in[0].x,
            way_in: Path::new(way_in.iter().copied().map(place)),
            way_out: Path::new(
                way_in
                    .iter()
                    .rev()
                    .map(|point| place(Vec2::new(-point.x, point.y))),
            ),
            clear_m,
            driveway: None,
            takes_long: matches!(kind, BerthKind::Bay | BerthKind::Highway)
                && self.lane.takes_long
                && self.fits(middle_m, -way_in[0].x, LENGTHS_M[1]),
            homes: 0.0,
            jobs: 0.0,
        }
    }

    /// A quarter turn over the sidewalk, and straight on to `end_m` from the lane.
    fn driveway(
        &self,
        kind: BerthKind,
        middle_m: f32,
        radius_m: f32,
        end_m: f32,
    ) -> Option<Opening> {
        let [kerb_m, back_m] = self.reaches_m();
        let half_m = radius_m + DRIVEWAY_LANE_M;
        let arc = (0..=CURVE_STEPS).map(|step| {
            let turned =
                Vec2::from_angle(std::f32::consts::FRAC_PI_2 * step as f32 / CURVE_STEPS as f32);
            Vec2::new(radius_m * turned.y - half_m, radius_m * (1.0 - turned.x))
        });
        let way_in: Vec<Vec2> = arc.chain([Vec2::new(-DRIVEWAY_LANE_M, end_m)]).collect();
        let arc_m = radius_m * std::f32::consts::FRAC_PI_2;
        let walking_m =
            back_m - self.road.class.building_line_m() + self.road.class.walking_line_m();
        let across = |along_m: f32| {
            Rect::between(self.point(along_m, 1.5), self.point(along_m, back_m)).grown(1.0)
        };
        let clear_m = [
            arc_m + (kerb_m - radius_m).max(0.0),
            arc_m + back_m - radius_m + 0.5,
        ];
        self.fits(middle_m, half_m, LENGTHS_M[0]).then(|| Opening {
            berth: self.berth(kind, middle_m, &way_in, clear_m),
            cleared: (-(half_m as i32) - 1..=half_m as i32 + 1)
                .map(|step| across(middle_m + step as f32))
                .collect(),
            driveway: Some(Strip {
                middle: self.point(middle_m, walking_m),
                axis: self.lane.direction(),
            }),
            prop: None,
        })
    }
}

fn at_kerb(city: &City, road: RoadId, rng: &mut Rng) -> Option<Opening> {
    let class = city.streets.roads[road].class;
    let kerb = Kerbside::of(
        city,
        road,
        if class == RoadClass::Street {
            rng.below(2)
        } else {
            0
        },
    );
    let is_bay = rng.chance(BAY_SHARE) && kerb.lane.takes_long && kerb.lane.length_m > 64.0;
    // Half the straight that holds both axles, and the length of the swerve.
    let (kind, straight_m, run_m) = if is_bay {
        (BerthKind::Bay, 4.3, 13.0)
    } else {
        (BerthKind::Kerb, 1.9, 8.0)
    };
    let half_m = straight_m + run_m;
    let length_m = LENGTHS_M[usize::from(is_bay)];
    let slack_m = kerb.lane.length_m - 2.0 * (half_m + length_m + MARGIN_M);
    if !class.has_parking() || slack_m < 0.0 {
        return None;
    }
    let middle_m = (kerb.lane.length_m + slack_m * rng.between(-0.3, 0.3)) / 2.0;
    let shares = (0..=CURVE_STEPS).map(|step| step as f32 / CURVE_STEPS as f32);
    let swerve = shares.map(|share| {
        Vec2::new(
            run_m * share - half_m,
            PARKED_M * smoothstep(0.0, 1.0, share),
        )
    });
    let way_in: Vec<Vec2> = swerve.chain([Vec2::Y * PARKED_M]).collect();
    Some(Opening {
        berth: kerb.berth(kind, middle_m, &way_in, [run_m; 2]),
        cleared: vec![Rect::between(
            kerb.point(middle_m - half_m - 1.2, 2.0),
            kerb.point(middle_m + half_m + 1.2, 3.5),
        )],
        driveway: None,
        prop: None,
    })
}

fn garage(city: &City, building: &Building) -> Option<Opening> {
    const RADIUS_M: f32 = 4.5;
    const INDOORS_M: f32 = 3.4;
    let through = |wall: &Wall| {
        let door = wall.start + wall.direction * wall.length_m / 2.0;
        let is_before = |road: &Road| {
            let at = road.locate(door);
            (0.0..road.length_m).contains(&at.x)
                && at.y.abs() < road.class.building_line_m() + 1.5
                && road.overhead == Overhead::Sky
        };
        let road = city.streets.roads.iter().position(is_before)?;
        let kerb = Kerbside::of(
            city,
            RoadId::new(road),
            usize::from(city.streets.roads[road].locate(door).y > 0.0),
        );
        let at = kerb.lane.locate(door).abs();
        let indoors = [-3.0, 3.0].map(|aside_m| kerb.point(at.x + aside_m, at.y + 2.0 * INDOORS_M));
        let is_roomy = wall.outward().dot(kerb.outward) < -0.99
            && indoors
                .iter()
                .all(|&point| building.tiers[0].outline.contains(point));
        let prop = Prop {
            kind: PropKind::GarageDoor,
            position: door.extend(SIDEWALK_LEVEL_M),
            facing: wall.outward(),
            scale: 1.0,
        };
        let opening = kerb
            .driveway(BerthKind::Garage, at.x, RADIUS_M, at.y + INDOORS_M)
            .filter(|_| is_roomy)?;
        Some(Opening {
            prop: Some(prop),
            ..opening
        })
    };
    building
        .walls()
        .iter()
        .filter(|wall| wall.is_front && wall.length_m > 12.0)
        .find_map(through)
}

/// It leaves the drive behind a town where that runs most nearly north, near the town's middle.
fn highway(city: &City, town: usize) -> Option<Opening> {
    const RADIUS_M: f32 = 7.0;
    const UNDERGROUND_M: f32 = 7.0;
    let land = &city.terrain.lands[town];
    let inland = [Vec2::NEG_X, Vec2::X][town - 1];
    let middle = land.coast.bounds().centre();
    let drives = city.streets.roads.iter().enumerate().filter(|(_, road)| {
        road.class == RoadClass::Shore
            && road.direction.y != 0.0
            && land.coast.contains(road.middle())
            && land
                .stretches(Edge::Verge)
                .any(|(a, b)| a.midpoint(b).distance(road.middle() + inland * 42.0) < 15.0)
    });
    let kerbs = drives.map(|(index, road)| {
        Kerbside::of(
            city,
            RoadId::new(index),
            usize::from(road.direction.perp().dot(inland) > 0.0),
        )
    });
    let fault = |kerb: &Kerbside| {
        (kerb.road.middle().y - middle.y).abs()
            + 1500.0 * kerb.outward.y.abs()
            + 300.0 * f32::from(!kerb.lane.takes_long)
    };
    let is_open = |kerb: &Kerbside| {
        kerb.lane.bus_stop_m.is_none()
            && kerb.fits(
                kerb.lane.length_m / 2.0,
                RADIUS_M + DRIVEWAY_LANE_M,
                LENGTHS_M[0],
            )
    };
    let kerb = kerbs
        .filter(is_open)
        .min_by(|a, b| fault(a).total_cmp(&fault(b)))?;
    let middle_m = kerb.lane.length_m / 2.0;
    let back_m = kerb.reaches_m()[1];
    let mut opening = kerb.driveway(
        BerthKind::Highway,
        middle_m,
        RADIUS_M,
        back_m + HIGHWAY_M + UNDERGROUND_M,
    )?;
    let verge =
        (2..HIGHWAY_M as u32 / 5 + 8).map(|step| kerb.point(middle_m, back_m + 5.0 * step as f32));
    opening
        .cleared
        .extend(verge.map(|point| Rect::around(point, Vec2::splat(10.0))));
    let position = kerb.point(middle_m, back_m).extend(SIDEWALK_LEVEL_M);
    Some(Opening {
        prop: Some(Prop {
            kind: PropKind::Highway,
            position,
            facing: kerb.outward,
            scale: 1.0,
        }),
        ..opening
    })
}

/// Each building sends its floor area to the nearest berth. The totals are flattened, since a berth
/// serves only so many a minute and most who work in a tower do not drive.
fn weigh_by_land_use(city: &mut City) {
    let berths = &mut city.network.berths;
    let lanes = &city.network.lanes;
    let spot = |(index, berth): (usize, &Berth)| {
        GeomWithData::new(
            lanes[berth.lane]
                .path
                .at(berth.fork_m)
                .truncate()
                .to_array(),
            index,
        )
    };
    let spots = RTree::bulk_load(berths.iter().enumerate().map(spot).collect());
    for building in &city.buildings {
        let Some(nearest) = spots.nearest_neighbor(&building.lot.0[0].to_array()) else {
            return;
        };
        let berth = &mut berths[nearest.data];
        let floor_m2 = building.tiers[0].outline.area();
        berth.jobs += floor_m2 * f32::from(building.has_shops);
        let total_m2 = if building.usage == Use::Homes {
            &mut berth.homes
        } else {
            &mut berth.jobs
        };
        *total_m2 += floor_m2 * building.floors() as f32;
    }
    for berth in berths {
        // As if so many square metres stood beyond it.
        let (homes_m2, jobs_m2) = match berth.kind {
            BerthKind::Highway => (3e6, 1e6),
            BerthKind::Garage => (3e4, 3e5),
            BerthKind::Kerb | BerthKind::Bay => (300.0, 300.0),
        };
        berth.homes = pow(berth.homes + homes_m2, 0.4);
        berth.jobs = pow(berth.jobs + jobs_m2, 0.4);
    }
}
