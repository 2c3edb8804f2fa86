//! The street plan: the roads and junctions that asphalt, paint, kerbs, lanes and sidewalks all
//! follow, with their names.

use super::junctions::Junction;
use super::roads::{OverheadRailway, Road};
use super::{Arm, JunctionId, RoadClass, RoadId};
use crate::base::slots::Slots;
use glam::Vec2;
use serde::Serialize;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Streets {
    pub junctions: Slots<Junction>,
    pub roads: Slots<Road>,
    /// The names of the streets, each of which many roads may share.
    pub names: Vec<String>,
}

impl Streets {
    pub fn add_junction(&mut self, junction: Junction) -> JunctionId {
        JunctionId::new(self.junctions.push(junction))
    }

    /// Adds a road, and an arm for it to each of its junctions, which must then be shaped.
    pub fn add_road(&mut self, road: Road) -> RoadId {
        let id = RoadId::new(self.roads.push(road));
        self.attach_arms(id);
        id
    }

    /// Puts a road in a slot that has been handed out, or with `None` removes the one there. The
    /// junctions that lose or gain an arm must then be shaped.
    pub fn set_road(&mut self, id: RoadId, road: Option<Road>) {
        for end in self.roads[id].ends {
            self.junctions[end].arms.retain(|arm| arm.road != id);
        }
        match road {
            Some(road) => {
                self.roads.set(id.index(), road);
                self.attach_arms(id);
            }
            None => self.roads.remove(id.index()),
        }
    }

    fn attach_arms(&mut self, id: RoadId) {
        let road = &self.roads[id];
        for (end, junction) in road.ends.into_iter().enumerate() {
            self.junctions[junction]
                .arms
                .push(Arm::unshaped(id, road, end));
        }
    }

    /// The junction at the other end of an arm's road.
    pub fn far_end(&self, arm: &Arm) -> JunctionId {
        self.roads[arm.road].ends[1 - arm.end]
    }

    /// The index of a name, which is listed if it is new.
    pub fn name_index(&mut self, name: &str) -> u32 {
        let listed = self.names.iter().rposition(|other| other == name);
        listed.unwrap_or_else(|| {
            self.names.push(name.into());
            self.names.len() - 1
        }) as u32
    }

    /// The name of the street that a road is part of.
    pub fn road_name(&self, road: RoadId) -> &str {
        &self.names[self.roads[road].name_index as usize]
    }

    /// The road whose centre line is nearest to a point. It searches all of them.
    pub fn nearest_road(&self, point: Vec2) -> RoadId {
        self.nearest_road_among(self.roads.ids(), point)
            .unwrap_or(RoadId(0))
    }

    /// The first of `roads` whose centre line is nearest to a point, to the centimetre.
    pub(super) fn nearest_road_among(
        &self,
        roads: impl Iterator<Item = RoadId>,
        point: Vec2,
    ) -> Option<RoadId> {
        let distance_cm =
            |&road: &RoadId| (100.0 * self.roads[road].distance_to_centre_line_m(point)) as u32;
        roads.min_by_key(distance_cm)
    }

    /// The nearest junction that has signals.
    pub fn nearest_signalled_junction(&self, point: Vec2) -> Option<JunctionId> {
        self.junctions
            .ids()
            .filter(|&id| self.junctions[id].is_signalled())
            .min_by_key(|&id| self.junctions[id].position.distance_squared(point) as u64)
    }

    /// Names a junction by the streets that meet there, such as "5th Avenue and 12th Street".
    pub fn junction_name(&self, junction: JunctionId) -> String {
        let arms = &self.junctions[junction].arms;
        let mut names: Vec<&str> = arms.iter().map(|arm| self.road_name(arm.road)).collect();
        names.sort_unstable();
        names.dedup();
        names.join(" and ")
    }

    /// Names one road by its street and a cross street, such as "5th Avenue at 12th Street". A
    /// bridge goes by its own name alone.
    pub fn road_name_with_cross_street(&self, id: RoadId) -> String {
        let road = &self.roads[id];
        let street = self.road_name(id);
        let cross_street = road
            .ends
            .iter()
            .flat_map(|&end| &self.junctions[end].arms)
            .map(|arm| self.road_name(arm.road))
            .find(|&name| name != street);
        match cross_street {
            Some(cross_street) if road.class != RoadClass::Bridge => {
                format!("{street} at {cross_street}")
            }
            _ => street.into(),
        }
    }

    /// The name of the station over a road, which is that of the cross street at the road's start.
    pub fn station_name(&self, road: &Road) -> &str {
        let arms = &self.junctions[road.ends[0]].arms;
        let is_cross_street = |arm: &&Arm| {
            let other = &self.roads[arm.road];
            other.overhead == OverheadRailway::Absent
                && other.class != RoadClass::Diagonal
                && other.name_index != road.name_index
        };
        let cross_street = arms.iter().find(is_cross_street).unwrap_or(&arms[0]);
        self.road_name(cross_street.road)
    }
}
