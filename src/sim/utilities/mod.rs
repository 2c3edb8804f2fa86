//! Power, water, gas, drains and the post: the cuts in their mains, what lies downstream of each,
//! and the crews that mend them.

mod mains;

pub use mains::{Mains, Utility};

use super::street_control::crosswalks::Crosswalks;
use super::traffic::{Traffic, TrafficContext};
use crate::base::id::ThingId;
use crate::city::{City, RoadId};
use crate::derive::Stale;
use crate::sim::traffic::Fleet;
use glam::Vec2;
use serde::Serialize;
use std::sync::Arc;

pub struct Utilities {
    pub mains: Arc<Mains>,
    cuts: Vec<Cut>,
    /// For each utility, by road: the road of the nearest cut upstream.
    nearest_cuts: [Vec<Option<RoadId>>; Utility::ALL.len()],
}

/// A break in the main under a road.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Cut {
    pub utility: Utility,
    pub road: RoadId,
    pub crew: Crew,
}

/// How far the repair of a cut has got.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Crew {
    NotCalled,
    /// Its van is waiting for a gap to leave the depot.
    Called,
    Driving(ThingId),
    Working(ThingId),
}

impl Crew {
    /// Its van, once that is on the road.
    pub fn van(self) -> Option<ThingId> {
        match self {
            Self::Driving(van) | Self::Working(van) => Some(van),
            Self::NotCalled | Self::Called => None,
        }
    }
}

impl Cut {
    fn is_at(&self, utility: Utility, road: RoadId) -> bool {
        self.utility == utility && self.road == road
    }

    /// Tries to send out a crew that has been called, or follows its van. Returns whether the cut
    /// is mended, which it is once the van leaves its work.
    fn advance_repair(
        &mut self,
        city: &City,
        context: &TrafficContext,
        traffic: &mut Traffic,
        crosswalks: &mut Crosswalks,
    ) -> bool {
        match self.crew {
            Crew::Called => {
                let works = self.utility.source(city);
                if let Some(van) =
                    traffic.send_on_call(city, context, crosswalks, Fleet::Repair, works, self.road)
                {
                    self.crew = Crew::Driving(van);
                }
            }
            Crew::Driving(van) if is_at_work(traffic, van) => self.crew = Crew::Working(van),
            Crew::Working(van) => return !is_at_work(traffic, van),
            Crew::NotCalled | Crew::Driving(_) => {}
        }
        false
    }
}

impl Utilities {
    pub fn new(city: &City, mains: Arc<Mains>, cuts: Vec<Cut>) -> Self {
        let mut utilities = Self {
            mains,
            cuts,
            nearest_cuts: Default::default(),
        };
        utilities.update_outages(city);
        utilities
    }

    pub fn cuts(&self) -> &[Cut] {
        &self.cuts
    }

    pub fn has_cut_in(&self, utility: Utility) -> bool {
        self.cuts.iter().any(|cut| cut.utility == utility)
    }

    /// The cut in a road's own main, if it has one.
    pub fn cut_at(&self, utility: Utility, road: RoadId) -> Option<&Cut> {
        self.cuts.iter().find(|cut| cut.is_at(utility, road))
    }

    /// The road of the nearest cut that keeps a road's main empty, which may be the road itself.
    pub fn cut_upstream_of_road(&self, utility: Utility, road: RoadId) -> Option<RoadId> {
        self.nearest_cuts[utility as usize][road.index()]
    }

    /// The road of the nearest cut that leaves the building with an index without supply.
    pub fn cut_upstream_of_building(&self, utility: Utility, building: usize) -> Option<RoadId> {
        self.cut_upstream_of_road(utility, self.mains.served_by[building])
    }

    /// Whether power reaches the main that is nearest to a point, such as a lamp's foot.
    pub fn has_power_at(&self, point: Vec2) -> bool {
        self.cuts.is_empty()
            || self
                .cut_upstream_of_road(Utility::Power, self.mains.nearest(point))
                .is_none()
    }

    /// Cuts a road's main. Returns false if it was cut already.
    pub fn cut(&mut self, city: &City, utility: Utility, road: RoadId) -> bool {
        let is_new = self.cut_at(utility, road).is_none();
        if is_new {
            self.cuts.push(Cut {
                utility,
                road,
                crew: Crew::NotCalled,
            });
            self.update_outages(city);
        }
        is_new
    }

    /// Calls a crew to a cut. Returns false if there is no such cut, or it has a crew.
    pub fn call_crew(&mut self, utility: Utility, road: RoadId) -> bool {
        let is_waiting = |cut: &&mut Cut| cut.is_at(utility, road) && cut.crew == Crew::NotCalled;
        let Some(cut) = self.cuts.iter_mut().find(is_waiting) else {
            return false;
        };
        cut.crew = Crew::Called;
        true
    }

    /// Sends out the crews that were called, and follows their vans. Returns the cuts that have
    /// just been mended.
    pub fn step(
        &mut self,
        city: &City,
        context: &TrafficContext,
        traffic: &mut Traffic,
        crosswalks: &mut Crosswalks,
    ) -> Vec<Cut> {
        let mended: Vec<Cut> = self
            .cuts
            .extract_if(.., |cut| {
                cut.advance_repair(city, context, traffic, crosswalks)
            })
            .collect();
        if !mended.is_empty() {
            self.update_outages(city);
            traffic.prune_callout_routes();
        }
        mended
    }

    /// Works out again which mains lie downstream of the cuts.
    fn update_outages(&mut self, city: &City) {
        self.nearest_cuts = Utility::ALL.map(|utility| self.find_nearest_cuts(city, utility));
    }

    /// Carries on through an edit. A cut goes with its road, and a crew that has lost its way is
    /// sent out again.
    pub fn follow_edit(&mut self, city: &City, stale: &Stale, traffic: &Traffic) {
        Arc::make_mut(&mut self.mains).follow_edit(city, stale);
        self.cuts
            .retain(|cut| city.streets.roads.is_live(cut.road.index()));
        for cut in &mut self.cuts {
            let is_on_call = |van: ThingId| {
                traffic
                    .find(van)
                    .is_some_and(|van| van.callout_lane.is_some())
            };
            if cut.crew.van().is_some_and(|van| !is_on_call(van)) {
                cut.crew = Crew::Called;
            }
        }
        self.update_outages(city);
    }

    /// By road, the road of the nearest cut upstream of its main.
    fn find_nearest_cuts(&self, city: &City, utility: Utility) -> Vec<Option<RoadId>> {
        let road_count = city.streets.roads.slot_count();
        if !self.has_cut_in(utility) {
            return vec![None; road_count];
        }
        let mut is_cut = vec![false; road_count];
        for cut in self.cuts.iter().filter(|cut| cut.utility == utility) {
            is_cut[cut.road.index()] = true;
        }
        let nearest_cut = |road: RoadId| {
            self.mains
                .upstream(city, utility, road)
                .find(|main| is_cut[main.index()])
        };
        (0..road_count).map(RoadId::new).map(nearest_cut).collect()
    }
}

/// Whether a crew's van stands where it was called to.
fn is_at_work(traffic: &Traffic, van: ThingId) -> bool {
    traffic.find(van).is_some_and(|van| van.is_at_work())
}
