//! Two streets that cross on empty land, built by the same edits as a user's, and fed with cars.

use std::collections::{BTreeMap, VecDeque};

use glam::Vec2;

use crate::base::id::ThingId;
use crate::base::job::Progress;
use crate::base::math::ln;
use crate::base::random::{Rng, Seed};
use crate::base::slots::Slots;
use crate::city::{
    City, Control, EntryRule, Network, RoadClass, TICKS_PER_SECOND, TurnDirection, TurnId,
};
use crate::derive::refresh;
use crate::edit::{self, Edit, WayKind};
use crate::recipe::{Choices, Parameters, Pattern, Recipe};
use crate::sim::street_control::crosswalks::Crosswalks;
use crate::sim::traffic::{Traffic, TrafficContext};

const ARM_M: f32 = 500.0;
/// A car has got through once it is this far down the lane beyond, and back at full speed.
const RUN_OUT_M: f32 = 150.0;

/// How cars come to the start of a lane.
#[derive(Clone, Copy)]
pub enum Arrivals {
    Never,
    /// One after another, as fast as there is room.
    Endless,
    /// With this many seconds from each to the next.
    Regular(f64),
    /// As a Poisson process of so many a second.
    Random(f64),
}

/// The cars that go straight across one way.
pub struct CarStream {
    turn: TurnId,
    arrivals: Arrivals,
    next_arrival_s: f64,
    /// When each of those arrived who wait for room at the start, and who are on their way.
    waiting_s: VecDeque<f64>,
    driving_s: BTreeMap<ThingId, f64>,
    /// When each car that has got through arrived, and when it got through.
    pub passages_s: Vec<[f64; 2]>,
}

pub struct Crossroads {
    network: Network,
    parameters: Parameters,
}

/// One run of traffic over a [`Crossroads`].
pub struct CrossroadsRun<'a> {
    network: &'a Network,
    pub traffic: Traffic,
    crosswalks: Crosswalks,
    rng: Rng,
    raw_tick: u64,
    /// The stream on the main street, and the one on the other.
    pub streams: [CarStream; 2],
}

impl Crossroads {
    /// Builds one for the drivers, the speed limits and the side of the road of a recipe.
    pub fn new(recipe: &Recipe, control: Control) -> Self {
        let mut recipe = recipe.clone();
        recipe.choices = Choices {
            pattern: Pattern::Blank,
            side: recipe.choices.side,
            ..Choices::default()
        };
        recipe.parameters = Parameters {
            trees: 0.0,
            scale: 0.1,
            rotation_deg: 0.0,
            ..recipe.parameters
        };
        let mut city = City::generate(&recipe);
        let centre = Vec2::Y * 1.5 * ARM_M;
        let street = |axis: Vec2| Edit::Build {
            kind: WayKind::Road(RoadClass::Street),
            points: vec![centre - axis * ARM_M, centre + axis * ARM_M],
        };
        for edit in [
            street(Vec2::X),
            street(Vec2::Y),
            Edit::Control {
                control,
                near: centre,
            },
        ] {
            // The last is refused if the junction has that control already.
            if let Ok(made) = edit::make(&mut city, &edit) {
                refresh(&mut city, &made.stale);
            }
        }
        let mut network = city.network;
        network.berths = Slots::default();
        for lane in network.lanes.iter_mut() {
            lane.berth = None;
        }
        Self {
            network,
            parameters: recipe.parameters,
        }
    }

    /// A way straight across from the main street or the first phase, and one from the other
    /// street.
    fn turns_across(&self) -> [TurnId; 2] {
        let network = &self.network;
        let mut across: Vec<TurnId> = network
            .turns
            .ids()
            .filter(|&turn| network.turns[turn].direction == TurnDirection::Straight)
            .collect();
        across.sort_by_key(|&turn| {
            let lane = &network.lanes[network.turns[turn].from];
            (lane.entry == EntryRule::GiveWay, lane.phase)
        });
        [across[0], across[across.len() - 1]]
    }

    /// The length of the signal's cycle, if it has one.
    pub fn cycle_s(&self) -> Option<f64> {
        let plan = self.network.signals.iter().flatten().next()?;
        Some(f64::from(*plan.phase_end_ticks.last()?) / f64::from(TICKS_PER_SECOND))
    }

    /// Starts a run on empty streets, with arrivals on the main street and on the other.
    pub fn start(&self, arrivals: [Arrivals; 2]) -> CrossroadsRun<'_> {
        let seed = Seed::from_text("crossroads");
        let turns = self.turns_across();
        let stream = |index: usize| CarStream {
            turn: turns[index],
            arrivals: arrivals[index],
            next_arrival_s: 0.0,
            waiting_s: VecDeque::new(),
            driving_s: BTreeMap::new(),
            passages_s: Vec::new(),
        };
        CrossroadsRun {
            network: &self.network,
            traffic: Traffic::new(&self.network, &self.parameters, seed),
            crosswalks: Crosswalks::new(&self.network),
            rng: seed.stream("arrivals").rng(0),
            raw_tick: 0,
            streams: [0, 1].map(stream),
        }
    }
}

impl CarStream {
    /// Lets in those who have arrived by `now_s`.
    fn arrive(&mut self, now_s: f64, rng: &mut Rng) {
        while self.next_arrival_s <= now_s {
            self.next_arrival_s += match self.arrivals {
                Arrivals::Never => return,
                Arrivals::Endless => {
                    self.waiting_s = [now_s].into();
                    return;
                }
                Arrivals::Regular(headway_s) => headway_s,
                Arrivals::Random(per_s) => f64::from(-ln(1.0 - rng.fraction())) / per_s,
            };
            self.waiting_s.push_back(now_s);
        }
    }

    /// How many have got through since a time.
    pub fn count_since(&self, start_s: f64) -> usize {
        self.passages_s
            .iter()
            .filter(|&&[_, through_s]| through_s > start_s)
            .count()
    }
}

impl CrossroadsRun<'_> {
    pub fn now_s(&self) -> f64 {
        self.raw_tick as f64 / f64::from(TICKS_PER_SECOND)
    }

    pub fn run_seconds(&mut self, seconds: f64) {
        for _ in 0..(seconds * f64::from(TICKS_PER_SECOND)).round() as u64 {
            self.raw_tick += 1;
            let now_s = self.now_s();
            let context = TrafficContext::without_demand(self.network, self.raw_tick);
            for stream in &mut self.streams {
                stream.arrive(now_s, &mut self.rng);
                if !stream.waiting_s.is_empty()
                    && let Some(id) = self.traffic.feed_turn(&context, stream.turn)
                {
                    stream.driving_s.extend(
                        stream
                            .waiting_s
                            .pop_front()
                            .map(|arrived_s| (id, arrived_s)),
                    );
                }
                let through = self
                    .traffic
                    .drain_lane(self.network.turns[stream.turn].to, RUN_OUT_M);
                stream.passages_s.extend(
                    through
                        .and_then(|id| stream.driving_s.remove(&id))
                        .map(|arrived_s| [arrived_s, now_s]),
                );
            }
            self.traffic.step(&context, &mut self.crosswalks);
        }
    }

    /// Runs on for a long time, as a job that yields each minute.
    pub async fn run_minutes(&mut self, minutes: u32, progress: &Progress) {
        for minute in 0..minutes {
            self.run_seconds(60.0);
            progress.yield_at(minute as f32 / minutes as f32).await;
        }
    }
}
