//! The street plan: the roads and junctions that asphalt, paint, kerbs, lanes and sidewalks all
//! follow, with their names.

use super::junctions::{Junction, JunctionId};
use super::roads::{OverheadRailway, Road, RoadClass, RoadId};
use glam::{IVec2, Vec2};
use serde::Serialize;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Streets {
    pub junctions: Vec<Junction>,
    pub roads: Vec<Road>,
    /// The names of the streets, each of which many roads may share.
    pub names: Vec<String>,
}

impl Streets {
    /// Adds a junction. It has no arms or corners until the junctions are shaped.
    pub fn add_junction(&mut self, position: Vec2, cell: Option<IVec2>) -> JunctionId {
        self.junctions.push(Junction {
            position,
            grid_cell: cell,
            arms: Vec::new(),
            corners: Vec::new(),
        });
        JunctionId::new(self.junctions.len() - 1)
    }

    /// Adds a road between two junctions. Its mouths are at their centres until they are shaped.
    pub fn add_road(&mut self, class: RoadClass, ends: [JunctionId; 2], name_index: u32) {
        let [start, end] = ends.map(|id| self.junctions[id].position);
        let (direction, length_m) = (end - start).normalize_and_length();
        self.roads.push(Road {
            class,
            ends,
            start,
            direction,
            length_m,
            mouths_m: [0.0; 2],
            name_index,
            overhead: OverheadRailway::Absent,
        });
    }

    /// The name of the street that a road is part of.
    pub fn road_name(&self, road: RoadId) -> &str {
        &self.names[self.roads[road].name_index as usize]
    }

    /// The road whose centre line is nearest to a point. It searches all of them.
    pub fn nearest_road(&self, point: Vec2) -> RoadId {
        let all_roads = (0..self.roads.len()).map(RoadId::new);
        self.nearest_road_among(all_roads, point)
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
        (0..self.junctions.len())
            .map(JunctionId::new)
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
        let cross_street = arms
            .iter()
            .find(|arm| arm.direction.y == 0.0)
            .expect("an avenue's junctions are on streets");
        self.road_name(cross_street.road)
    }
}
