//! How the city's life carries on through an edit of its plan.

use super::street_control::closures::Closures;
use super::street_control::crosswalks::Crosswalk;
use super::traffic::{FormerLanes, TrafficContext};
use super::{CrowdAccess, Simulation};
use crate::city::{City, LaneId};
use crate::derive::Stale;
use crate::sim::residents::{Capacity, Register};

impl Simulation {
    /// Fits everything to a city whose `stale` parts have just been derived again, and whose
    /// `readmitted` lanes have been opened or shut to long vehicles. Returns how many vehicles and
    /// people had to be taken off the streets.
    pub fn follow_edit(
        &mut self,
        city: &City,
        stale: &Stale,
        former: &FormerLanes,
        readmitted: &[LaneId],
    ) -> u64 {
        let network = &city.network;
        self.crosswalks
            .0
            .resize(network.strips.slot_count(), Crosswalk::default());
        self.signals
            .forget_changes_at(&stale.junctions_with_new_turns(&city.streets), network);
        let mut closed_roads = self.closures.to_list();
        closed_roads.retain(|closed| city.streets.roads.is_live(closed.road.index()));
        self.closures = Closures::from_list(city, &closed_roads);
        let mut stalls = self.market.iter().flat_map(|market| &market.stalls);
        if stalls.any(|stall| !city.walks.walks.is_live(stall.walk.index())) {
            self.end_market();
        }

        let context = TrafficContext {
            signals: &self.signals,
            hour: self.clock.hour(),
            ..TrafficContext::without_demand(network, self.raw_tick)
        };
        let shut_lanes = self.closures.shut_lanes(network);
        let evicted_vehicles = self.traffic.follow_edit(
            city,
            &context,
            &mut self.crosswalks,
            former,
            readmitted,
            shut_lanes.clone(),
        );
        self.transit.follow_drawn_lines(city);
        self.transit.reroute(city, &shut_lanes, &mut self.traffic);
        self.utilities.follow_edit(city, stale, &self.traffic);
        self.update_signal_power(city);
        self.lay_down_law(city, self.law.ordinances);
        self.cast.take();
        self.civic
            .refuge
            .take_if(|door| !city.buildings.is_live(*door as usize));

        let CrowdAccess {
            crowd,
            context,
            crosswalks,
            residents,
        } = self.access_crowd(city, None);
        let evicted_people = crowd.follow_edit(&context, crosswalks, residents, &stale.areas);
        self.journeys
            .end_lost_journeys(&self.crowd, &self.traffic, &mut self.residents);
        (evicted_vehicles + evicted_people) as u64
    }

    /// Draws up the register afresh, for buildings that hold other numbers of people. `capacities`
    /// are by building. Those who are outdoors stay out.
    pub fn resettle(&mut self, city: &City, capacities: &[Capacity]) {
        self.residents.change_register(
            Register::new(city, capacities).into(),
            self.clock.time_of_week(),
        );
        let walkers = self
            .crowd
            .people()
            .iter()
            .map(|person| person.id.person_number());
        for person in walkers.chain(self.journeys.outdoors()) {
            self.residents.go_out(person);
        }
        self.reseat_envoys();
    }
}
