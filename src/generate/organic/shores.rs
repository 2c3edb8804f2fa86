//! The drive around each land, which bends smoothly and has junctions only where roads meet it.

use super::Growth;
use crate::base::curve::fillet;
use crate::city::{JunctionId, RoadClass};
use crate::generate::faces::HalfEdge;
use crate::generate::outline::Outline;
use crate::generate::site::Site;
use glam::Vec2;
impl Growth<'_> {
    /// Adds the drive around the island and each town. Returns the junctions at which bridges land.
    pub(super) fn add_shore_drives(&mut self, site: &Site) -> Vec<JunctionId> {
        let landings: Vec<Vec2> = site
            .bridges
            .iter()
            .flat_map(|&bridge| site.bridge_ends(bridge))
            .collect();
        for outline in std::iter::once(&site.island).chain(&site.towns) {
            self.add_shore_drive(outline, &landings);
        }
        let junctions = self.streets.junctions.entries();
        junctions
            .filter(|(_, junction)| landings.contains(&junction.position))
            .map(|(id, _)| id)
            .collect()
    }

    /// Adds one ring, with a junction at each of its four corners and at each landing.
    fn add_shore_drive(&mut self, outline: &Outline, landings: &[Vec2]) {
        let points = outline.ring().vertices;
        let count = points.len();
        let corners = [0, count / 2 - 1, count / 2, count - 1];
        let stops: Vec<usize> = (0..count)
            .filter(|index| corners.contains(index) || landings.contains(&points[*index]))
            .collect();
        let junctions: Vec<JunctionId> = stops
            .iter()
            .map(|&index| self.add_junction(points[index]))
            .collect();
        let mut name_index = 0;
        for (number, &from) in stops.iter().enumerate() {
            let next = (number + 1) % stops.len();
            let last = if next == 0 { count } else { stops[next] };
            if corners.contains(&from) {
                name_index = self.new_name(&["Strand", "Bank", "Parade"]);
            }
            let course = with_rounded_bends(&Vec::from_iter(
                (from..=last).map(|index| points[index % count]),
            ));
            self.add_road(
                RoadClass::Shore,
                [junctions[number], junctions[next]],
                &course,
                name_index,
            );
        }
    }

    /// Leads a road inland from the end of each bridge, where there is room for one.
    pub(super) fn add_bridge_approaches(&mut self, landings: &[JunctionId]) {
        for &landing in landings {
            // The ring runs anticlockwise, so the land lies to the left of the road that leaves.
            let arms = &self.streets.junctions[landing].arms;
            let Some(leaving) = arms
                .iter()
                .find(|arm| arm.end == 0 && arm.class == RoadClass::Shore)
            else {
                continue;
            };
            let face = HalfEdge {
                road: leaving.road,
                end: 0,
            }
            .face(&self.streets);
            if let Some(start) = self.anchor_at_junction(&face, 0) {
                self.cut_from(start, &face, RoadClass::Street);
            }
        }
    }
}

/// Rounds each bend of a line, from the middle of one segment to the middle of the next.
fn with_rounded_bends(points: &[Vec2]) -> Vec<Vec2> {
    const MAX_STEP_RAD: f32 = 0.07;
    const MIN_BEND_RAD: f32 = 0.002;
    let mut line = vec![points[0]];
    for three in points.windows(3) {
        let [before, apex, after] = [three[0], three[1], three[2]];
        let bend_rad = (apex - before).angle_to(after - apex).abs();
        let steps = (bend_rad / MAX_STEP_RAD).round() as u32;
        if steps > 1 {
            line.extend(fillet(
                before.midpoint(apex),
                apex,
                apex.midpoint(after),
                steps,
            ));
        } else if bend_rad > MIN_BEND_RAD {
            line.push(apex);
        }
    }
    line.push(points[points.len() - 1]);
    line.dedup_by(|later, earlier| later.distance(*earlier) < 1.0);
    line
}
