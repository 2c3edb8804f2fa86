//! Vehicles placed by hand on a hand-made map, under audit.

use crate::base::id::ThingId;
use crate::checks::audit::Audit;
use crate::city::{City, LaneId, RoadClass, SignalPlan, VehicleKind};
use crate::edit::Edit;
use crate::fixtures::recipe;
use crate::generate::tiny;
use crate::sim::PlayerFootprint;
use crate::sim::crowd::{self, Crowd};
use crate::sim::environment::clock::TimeOfWeek;
use crate::sim::residents::{Capacity, Register, Residents};
use crate::sim::street_control::closures::Closures;
use crate::sim::street_control::crosswalks::Crosswalks;
use crate::sim::street_control::signals::AS_BUILT;
use crate::sim::traffic::{PlayerInTraffic, Traffic, TrafficContext, Vehicle};

/// Generated cities lie along the axes, so the test maps do not.
const TURN_DEG: f32 = 17.0;

/// A junction's column and row.
pub type GridCell = [usize; 2];

pub struct TestMap {
    pub city: City,
    columns: usize,
}

impl TestMap {
    pub fn new(class: RoadClass, xs: &[f32], ys: &[f32]) -> Self {
        Self {
            city: tiny::grid_city(class, xs, ys, TURN_DEG),
            columns: xs.len(),
        }
    }

    /// Streets that meet at a hub at the given angles, within a ring.
    pub fn wheel(spoke_angles_deg: &[f32]) -> Self {
        Self {
            city: tiny::wheel_city(spoke_angles_deg),
            columns: 1,
        }
    }

    /// Empty land with some edits, less its berths.
    pub fn edited(side: &str, edits: &[Edit]) -> Self {
        let mut city = City::generate(&recipe(&[
            ("plan.pattern", "blank"),
            ("traffic.side", side),
        ]));
        for edit in edits {
            crate::edit::tests::edit(&mut city, edit).unwrap();
        }
        tiny::remove_berths(&mut city);
        Self { city, columns: 1 }
    }

    /// Three rows of junctions that are 150 m apart.
    pub fn three_rows(class: RoadClass, xs: &[f32]) -> Self {
        Self::new(class, xs, &[0.0, 150.0, 300.0])
    }

    pub fn junction(&self, [column, row]: GridCell) -> usize {
        row * self.columns + column
    }

    /// The lane by the kerb.
    pub fn lane(&self, from: GridCell, to: GridCell) -> LaneId {
        let [from, to] = [from, to].map(|cell| self.junction(cell));
        let roads = &self.city.streets.roads;
        let road = roads
            .iter()
            .position(|road| road.ends.map(|end| end.index()) == [from.min(to), from.max(to)]);
        let mut lanes = self.city.network.road_lanes[road.unwrap()]
            .clone()
            .map(LaneId);
        lanes
            .find(|&lane| self.city.network.lanes[lane].junction.index() == to)
            .unwrap()
    }

    /// The kerb lanes from each junction of a route to the next.
    pub fn lanes(&self, route: &[GridCell]) -> Vec<LaneId> {
        route
            .windows(2)
            .map(|pair| self.lane(pair[0], pair[1]))
            .collect()
    }

    /// Bans every other turn along a route, and returns its lanes.
    pub fn force_route(&mut self, route: &[GridCell]) -> Vec<LaneId> {
        let lanes = self.lanes(route);
        for pair in lanes.windows(2) {
            let network = &mut self.city.network;
            let turn = network.lanes[pair[0]]
                .turn_ids()
                .find(|&turn| network.turns[turn].to == pair[1])
                .unwrap();
            network.lanes[pair[0]].turns = turn.0..turn.0 + 1;
        }
        lanes
    }

    pub fn signal(&mut self, cell: GridCell) -> &mut SignalPlan {
        let index = self.junction(cell);
        self.city.network.signals[index].as_mut().unwrap()
    }
}

pub struct TestScene<'a> {
    pub city: &'a City,
    pub traffic: Traffic,
    pub crowd: Crowd,
    residents: Residents,
    pub crosswalks: Crosswalks,
    pub player: Option<PlayerFootprint>,
    pub audit: Audit,
    pub raw_tick: u64,
}

const NOON: TimeOfWeek = TimeOfWeek {
    minute: 720,
    is_weekend: false,
};

fn crowd_context<'a>(
    city: &'a City,
    closures: &'a Closures,
    raw_tick: u64,
    player: Option<PlayerFootprint>,
) -> crowd::CrowdContext<'a> {
    crowd::CrowdContext {
        city,
        signals: &AS_BUILT,
        closures,
        stalls: &[],
        raw_tick,
        time: NOON,
        is_curfew: false,
        player,
    }
}

impl<'a> TestScene<'a> {
    pub fn new(map: &'a TestMap, people: usize) -> Self {
        let city = &map.city;
        let capacities: Vec<Capacity> = city.buildings.iter().map(Capacity::of_building).collect();
        let mut residents = Residents::new(Register::new(city, &capacities).into(), NOON);
        let mut crowd = Crowd::resume(city, Default::default());
        crowd.populate(
            &crowd_context(city, &Closures::default(), 0, None),
            &mut residents,
            people,
        );
        Self {
            city,
            traffic: Traffic::new(
                &city.network,
                &city.recipe.parameters,
                city.recipe.root_seed(),
            ),
            crowd,
            residents,
            crosswalks: Crosswalks::new(&city.network),
            player: None,
            audit: Audit::default(),
            raw_tick: 0,
        }
    }

    /// Places a vehicle with its front `to_line_m` short of the stop line, and returns its id.
    pub fn place(
        &mut self,
        kind: VehicleKind,
        lane: LaneId,
        to_line_m: f32,
        speed: f32,
    ) -> ThingId {
        let network = &self.city.network;
        let front_m = network.lanes[lane].length_m - to_line_m;
        self.traffic.place_vehicle(
            &TrafficContext::without_demand(network, self.raw_tick),
            kind,
            lane,
            front_m,
            speed,
        );
        self.traffic
            .vehicles()
            .map(|vehicle| vehicle.id)
            .max()
            .unwrap()
    }

    /// A standing queue of cars from the stop line back, of at most as many as the lane holds.
    pub fn place_queue(&mut self, lane: LaneId, max_count: usize) -> Vec<ThingId> {
        let count = ((self.city.network.lanes[lane].length_m + 1.0) / 6.6) as usize;
        (0..count.min(max_count))
            .map(|car| self.place(VehicleKind::Saloon, lane, 0.5 + 6.6 * car as f32, 0.0))
            .collect()
    }

    pub fn vehicle(&self, id: ThingId) -> Vehicle {
        *self
            .traffic
            .vehicles()
            .find(|vehicle| vehicle.id == id)
            .unwrap()
    }

    /// Whether any of it is between a stop line and the next lane.
    pub fn is_in_junction(&self, vehicle: &Vehicle) -> bool {
        vehicle.front_m > self.city.network.lanes[vehicle.lane].length_m
    }

    /// Advances the traffic and the crowd by one tick, and audits them.
    pub fn step(&mut self) {
        self.raw_tick += 1;
        let network = &self.city.network;
        let people = self.crowd.people().len();
        let lanes: Vec<LaneId> = network.lanes.ids().collect();
        let player = self.player.map(|footprint| PlayerInTraffic {
            footprint,
            nearby_lanes: &lanes,
        });
        self.traffic.step(
            &TrafficContext {
                player,
                ..TrafficContext::without_demand(network, self.raw_tick)
            },
            &mut self.crosswalks,
        );
        self.crowd.steer(self.raw_tick, self.player);
        let closures = Closures::default();
        let context = &crowd_context(self.city, &closures, self.raw_tick, self.player);
        let count = self.crowd.walk(context, &mut self.crosswalks, people);
        self.crowd.hand_over(|person| {
            person.go_in(&mut self.residents);
            true
        });
        self.crowd
            .refill(context, &mut self.residents, count, people);
        self.audit.observe(
            network,
            &AS_BUILT,
            self.traffic.vehicles(),
            self.crowd.people(),
            self.raw_tick,
        );
    }

    /// Steps until `is_done`, and says whether that took less than `seconds`.
    pub fn run_until(&mut self, seconds: u32, mut is_done: impl FnMut(&mut Self) -> bool) -> bool {
        (0..10 * seconds).any(|_| {
            self.step();
            is_done(self)
        })
    }

    /// Whether all of some vehicles come into a lane in time.
    pub fn all_reach(&mut self, ids: &[ThingId], lanes: &[LaneId], seconds: u32) -> bool {
        let mut left = ids.to_vec();
        self.run_until(seconds, |scene| {
            left.retain(|&id| !lanes.contains(&scene.vehicle(id).lane));
            left.is_empty()
        })
    }

    #[track_caller]
    pub fn assert_faultless(&self) {
        let faults = &self.audit.faults;
        assert!(
            !faults.has_forbidden() && faults.hard_braking_ticks == 0,
            "{faults:?}"
        );
        assert!(faults.longest_stop_s <= 240.0, "{faults:?}");
    }
}
