//! Power and water: the cuts in their mains, what lies downstream of each, and the crews that mend them.

mod mains;

pub use mains::{Mains, Utility};

use super::street_control::crosswalks::Crosswalks;
use super::traffic::{Traffic, TrafficContext};
use crate::base::id::ThingId;
use crate::city::{BerthId, BerthKind, City, LaneId, RoadId};
use glam::Vec2;
use serde::Serialize;
use std::sync::Arc;

/// The shortest lane in which a van can stop, and how far from a cut one is looked for.
const WORKING_ROOM_M: f32 = 14.0;
const WORKING_REACH_M: f32 = 150.0;
/// A crew leaves by the first of this many berths near its works that has a free way out.
const DEPOTS: usize = 3;

pub struct Utilities {
    pub mains: Arc<Mains>,
    cuts: Vec<Cut>,
    /// For each utility, by road: the nearest cut upstream.
    stopped_at: [Vec<Option<RoadId>>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Cut {
    pub utility: Utility,
    pub road: RoadId,
    pub crew: Crew,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Crew {
    NotCalled,
    /// Its van is waiting for a gap to leave the depot.
    Called,
    Driving(ThingId),
    Working(ThingId),
}

impl Crew {
    pub fn van(self) -> Option<ThingId> {
        if let Self::Driving(van) | Self::Working(van) = self {
            Some(van)
        } else {
            None
        }
    }
}

impl Utilities {
    pub fn new(mains: Arc<Mains>, cuts: Vec<Cut>) -> Self {
        let mut utilities = Self {
            mains,
            cuts,
            stopped_at: Default::default(),
        };
        utilities.trace();
        utilities
    }

    pub fn cuts(&self) -> &[Cut] {
        &self.cuts
    }

    pub fn cut_at(&self, utility: Utility, road: RoadId) -> Option<&Cut> {
        self.cuts
            .iter()
            .find(|cut| (cut.utility, cut.road) == (utility, road))
    }

    /// The cut that keeps a road's main empty, if one does.
    pub fn stopped_at(&self, utility: Utility, road: RoadId) -> Option<RoadId> {
        self.stopped_at[utility as usize][road.index()]
    }

    /// The same for a building, by its index.
    pub fn lacks(&self, utility: Utility, building: usize) -> Option<RoadId> {
        self.stopped_at(utility, self.mains.served_by[building])
    }

    /// For a lamp.
    pub fn has_power_at(&self, point: Vec2) -> bool {
        self.cuts.is_empty()
            || self
                .stopped_at(Utility::Power, self.mains.nearest(point))
                .is_none()
    }

    /// Returns false if it was cut already.
    pub fn cut(&mut self, utility: Utility, road: RoadId) -> bool {
        let is_new = self.cut_at(utility, road).is_none();
        if is_new {
            self.cuts.push(Cut {
                utility,
                road,
                crew: Crew::NotCalled,
            });
            self.trace();
        }
        is_new
    }

    /// Returns false if there is no such cut, or it has a crew.
    pub fn call_crew(&mut self, utility: Utility, road: RoadId) -> bool {
        let waiting = self.cuts.iter_mut().find(|cut| {
            **cut
                == Cut {
                    utility,
                    road,
                    crew: Crew::NotCalled,
                }
        });
        waiting.map(|cut| cut.crew = Crew::Called).is_some()
    }

    /// Sends out the crews that were called and follows their vans. Returns the cuts that have just been mended.
    pub fn step(
        &mut self,
        city: &City,
        around: &TrafficContext,
        traffic: &mut Traffic,
        crosswalks: &mut Crosswalks,
    ) -> Vec<Cut> {
        let mut mended = Vec::new();
        self.cuts.retain_mut(|cut| {
            match cut.crew {
                Crew::Called => {
                    let send = |depot: BerthId| {
                        traffic.send_crew(around, crosswalks, depot, work_lane(city, cut.road)?)
                    };
                    cut.crew = depots(city, cut.utility)
                        .into_iter()
                        .find_map(send)
                        .map_or(Crew::Called, Crew::Driving);
                }
                Crew::Driving(van) if is_at_work(traffic, van) => cut.crew = Crew::Working(van),
                Crew::Working(van) if !is_at_work(traffic, van) => mended.push(*cut),
                Crew::NotCalled | Crew::Driving(_) | Crew::Working(_) => {}
            }
            mended.last() != Some(cut)
        });
        if !mended.is_empty() {
            self.trace();
            if self.cuts.iter().all(|cut| cut.crew == Crew::NotCalled) {
                traffic.forget_callouts();
            }
        }
        mended
    }

    fn trace(&mut self) {
        self.stopped_at = Utility::ALL.map(|utility| {
            let mut is_cut = vec![false; self.mains.feeders[utility as usize].len()];
            self.cuts
                .iter()
                .filter(|cut| cut.utility == utility)
                .for_each(|cut| is_cut[cut.road.index()] = true);
            let nearest = |road: usize| {
                self.mains
                    .upstream(utility, RoadId::new(road))
                    .find(|main| is_cut[main.index()])
            };
            (0..is_cut.len()).map(nearest).collect()
        });
    }
}

fn is_at_work(traffic: &Traffic, van: ThingId) -> bool {
    traffic.find(van).is_some_and(|van| van.is_at_work())
}

/// Garages before kerbs, since a van can come out of one under anyone's eyes.
fn depots(city: &City, utility: Utility) -> Vec<BerthId> {
    let berths = &city.network.berths;
    let works = utility.source(city);
    let mut depots: Vec<BerthId> = (0..berths.len()).map(BerthId::new).collect();
    depots.sort_by_cached_key(|&id| {
        (
            berths[id].kind != BerthKind::Garage,
            berths[id].way_out.at(0.0).truncate().distance(works) as u32,
        )
    });
    depots.truncate(DEPOTS);
    depots
}

/// By the kerb of the road itself, or of the nearest that is long enough.
fn work_lane(city: &City, road: RoadId) -> Option<LaneId> {
    let network = &city.network;
    let middle = city.streets.roads[road].middle();
    let fits = |&lane: &LaneId| {
        network.lanes[lane].length_m >= WORKING_ROOM_M && network.kerb_lane(lane) == lane
    };
    let distance_m = |&lane: &LaneId| {
        city.streets.roads[network.road_of(lane)]
            .middle()
            .distance(middle) as u32
    };
    city.lanes_near(middle, WORKING_REACH_M)
        .into_iter()
        .filter(fits)
        .min_by_key(distance_m)
}
