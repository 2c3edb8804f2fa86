//! The heart of each town: a market, streets from its corners to the gates, a ring road where the
//! walls stood, and roads from the gates out to the shore.

use super::Growth;
use super::cuts::{Anchor, AnchorPlace};
use crate::base::curve::hermite;
use crate::city::{BlockUse, Control, JunctionId, RoadClass};
use crate::generate::faces::HalfEdge;
use glam::Vec2;
use std::f32::consts::TAU;
const MARKET_RADIUS_M: f32 = 50.0;
const MAX_RING_RADIUS_M: f32 = 460.0;
/// With less room than this there is no ring road, and the streets run straight to the shore.
const MIN_RING_RADIUS_M: f32 = 200.0;
/// The ring keeps this far from any other road.
const RING_CLEARANCE_M: f32 = 110.0;

impl Growth<'_> {
    /// Adds a core around a centre, as large as the roads around leave room for. One that no road
    /// could be led out of is taken away again.
    pub(super) fn add_core(&mut self, centre: Vec2) {
        let room_m = self
            .streets
            .roads
            .iter()
            .map(|road| road.course.distance_m(centre))
            .fold(f32::MAX, f32::min);
        if room_m < MARKET_RADIUS_M + 70.0 {
            return;
        }
        let before = self.streets.clone();
        let names_before = self.name_indices.clone();
        let first_new_road = self.streets.roads.slot_count();
        let corner_count = 4 + self.rng.index_below(2);
        let first_rad = self.rng.between(0.0, TAU);
        let bearings_rad: Vec<f32> = (0..corner_count)
            .map(|corner| {
                first_rad
                    + TAU * (corner as f32 + self.rng.between(-0.08, 0.08)) / corner_count as f32
            })
            .collect();
        let corners = self.add_market(centre, &bearings_rad);

        // The ring's own bends take up to a tenth of its radius.
        let ring_radius_m = ((room_m - RING_CLEARANCE_M) / 1.1)
            .min(MAX_RING_RADIUS_M * self.rng.between(0.85, 1.0));
        let (outermost, class) = if ring_radius_m > MIN_RING_RADIUS_M {
            (
                self.add_ring_road(centre, ring_radius_m, &corners),
                RoadClass::Boulevard,
            )
        } else {
            (corners, RoadClass::Street)
        };
        let rim = first_new_road..self.streets.roads.slot_count();
        let mut way_out_count = 0;
        for junction in outermost {
            let position = self.streets.junctions[junction].position;
            let start = Anchor {
                place: AnchorPlace::Junction(junction),
                position,
                inward: (position - centre).normalize(),
            };
            // Until the core is joined to the rest, no one face holds all that is in the way.
            let all_edges: Vec<HalfEdge> = self
                .streets
                .roads
                .ids()
                .flat_map(|road| [0, 1].map(|end| HalfEdge { road, end }))
                .collect();
            if let Some(road) = self.cut_from(start, &all_edges, class) {
                let far_arms = &self.streets.junctions[self.streets.roads[road].ends[1]].arms;
                way_out_count += usize::from(
                    far_arms
                        .iter()
                        .any(|arm| arm.road != road && !rim.contains(&arm.road.index())),
                );
            }
        }
        if way_out_count == 0 {
            self.streets = before;
            self.name_indices = names_before;
        } else {
            self.open_spaces.push((centre, BlockUse::Market));
        }
    }

    /// Adds the lanes around a market, and returns its corners.
    fn add_market(&mut self, centre: Vec2, bearings_rad: &[f32]) -> Vec<JunctionId> {
        let points: Vec<Vec2> = bearings_rad
            .iter()
            .map(|&bearing_rad| {
                centre
                    + Vec2::from_angle(bearing_rad) * MARKET_RADIUS_M * self.rng.between(0.92, 1.12)
            })
            .collect();
        let corners: Vec<JunctionId> = points
            .iter()
            .map(|&point| self.add_junction(point))
            .collect();
        let name_index = self.new_name(&["Cheap"]);
        for index in 0..corners.len() {
            let ends = [index, (index + 1) % corners.len()];
            self.add_road(
                RoadClass::Lane,
                ends.map(|end| corners[end]),
                &ends.map(|end| points[end]),
                name_index,
            );
        }
        corners
    }

    /// Adds a street from each of a market's corners to a gate, and a ring road through the gates,
    /// which it returns.
    fn add_ring_road(
        &mut self,
        centre: Vec2,
        radius_m: f32,
        corners: &[JunctionId],
    ) -> Vec<JunctionId> {
        let mut gates = Vec::new();
        for &corner in corners {
            let start = self.streets.junctions[corner].position;
            let outward = (start - centre).normalize();
            let to_gate = Vec2::from_angle(self.rng.between(-0.12, 0.12)).rotate(outward);
            let end = centre + to_gate * radius_m * self.rng.between(0.92, 1.08);
            let gate = self.add_junction(end);
            if self.rng.chance(0.6) {
                self.streets.junctions[gate].control = Control::Roundabout;
            }
            let course = self.crooked_course([start, end], [outward, to_gate], RoadClass::Street);
            let name_index = self.new_name(&["Gate"]);
            self.add_road(RoadClass::Street, [corner, gate], &course, name_index);
            gates.push(gate);
        }
        let name_index = self.new_name(&["Ring"]);
        for index in 0..gates.len() {
            let ends = [gates[index], gates[(index + 1) % gates.len()]];
            let points = ends.map(|gate| self.streets.junctions[gate].position);
            let course = hermite(
                points,
                points.map(|point| (point - centre).normalize().perp()),
            );
            self.add_road(RoadClass::Parkway, ends, &course, name_index);
        }
        gates
    }
}
