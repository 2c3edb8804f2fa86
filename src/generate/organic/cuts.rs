//! Finds a line for a new road across a face: one that leaves and meets its sides nearly square,
//! keeps clear of other junctions, and leaves room to build on both sides.

use super::Growth;
use crate::base::curve::{cubic_bezier, hermite};
use crate::base::polygon::Polygon;
use crate::base::polyline::segment_crossing;
use crate::city::{CentreLine, Control, JunctionId, RoadClass, RoadId, Span};
use crate::generate::faces::HalfEdge;
use glam::Vec2;
/// Between the sidewalks of two roads there is room for this depth of houses.
const MIN_BLOCK_DEPTH_M: f32 = 19.0;
const MIN_CUT_M: f32 = 52.0;
/// A road leaves another within this of square.
const MAX_SKEW_RAD: f32 = 0.3;
/// Its ends point within this of the straight line between them.
const MAX_SWERVE_RAD: f32 = 0.6;
/// A road may start from a junction only where the face's sides are this nearly in line.
const MAX_OPEN_BEND_RAD: f32 = 0.6;

const STREET_ENDINGS: &[&str] = &["Street", "Street", "Road", "Hill", "Way"];
const LANE_ENDINGS: &[&str] = &["Lane", "Lane", "Row", "Wynd", "Walk", "Passage"];

#[derive(Clone, Copy)]
pub enum AnchorPlace {
    Junction(JunctionId),
    /// So far along a road's course.
    Road(RoadId, f32),
}

/// A point on a face's side at which a new road could start or end.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub place: AnchorPlace,
    pub position: Vec2,
    /// The unit vector square into the face.
    pub inward: Vec2,
}

struct CandidateCut {
    ends: [Anchor; 2],
    course: CentreLine,
}

impl Growth<'_> {
    /// Splits a face by the best of several roads, which is short and halves it. Returns that road.
    pub(super) fn split_face(
        &mut self,
        face: &[HalfEdge],
        ring: &Polygon,
        class: RoadClass,
    ) -> Option<RoadId> {
        const ATTEMPTS: usize = 40;
        const ENOUGH_CANDIDATES: usize = 4;
        let mut candidates = Vec::new();
        for _ in 0..ATTEMPTS {
            if candidates.len() < ENOUGH_CANDIDATES
                && let Some(start) = self.random_anchor(face)
            {
                candidates.extend(self.try_cut(start, face, class));
            }
        }
        let merit = |cut: &CandidateCut| {
            let [start, end] = cut.ends.map(|anchor| anchor.position);
            let left_share = ring
                .clipped_to_half_plane(start, (end - start).normalize().perp())
                .area()
                / ring.area();
            let crossroads = cut
                .ends
                .iter()
                .filter(|anchor| matches!(anchor.place, AnchorPlace::Junction(_)))
                .count();
            left_share.min(1.0 - left_share) - 0.3 * cut.course.length_m() / ring.area().sqrt()
                + 0.04 * crossroads as f32
        };
        let best = candidates
            .into_iter()
            .max_by(|a, b| merit(a).total_cmp(&merit(b)))?;
        Some(self.build(best, class))
    }

    /// Builds the first road that fits from an anchor to any of `edges`.
    pub(super) fn cut_from(
        &mut self,
        start: Anchor,
        edges: &[HalfEdge],
        class: RoadClass,
    ) -> Option<RoadId> {
        const ATTEMPTS: usize = 40;
        let cut = (0..ATTEMPTS).find_map(|_| self.try_cut(start, edges, class))?;
        Some(self.build(cut, class))
    }

    /// Leads a lane into a face that was not split, to end at a turning circle, if there is room.
    pub(super) fn add_close(&mut self, face: &[HalfEdge]) {
        const ATTEMPTS: usize = 8;
        const CIRCLE_ROOM_M: f32 = 7.0;
        for _ in 0..ATTEMPTS {
            let Some(start) = self.random_anchor(face) else {
                continue;
            };
            let end = start.position + start.inward * self.rng.between(MIN_CUT_M, 1.3 * MIN_CUT_M);
            let course = CentreLine::new(&[start.position, end]);
            let has_room_to_turn = self.room_at_m(end, face)
                > RoadClass::Lane.widths().building_line_m() + MIN_BLOCK_DEPTH_M + CIRCLE_ROOM_M;
            if has_room_to_turn && self.is_clear(&course, face, RoadClass::Lane, &[start.position])
            {
                let ends = [self.junction_at(start), self.add_junction(end)];
                let name_index = self.new_name(&["Close", "Yard", "Court"]);
                self.add_road(RoadClass::Lane, ends, &[start.position, end], name_index);
                return;
            }
        }
    }

    fn build(&mut self, CandidateCut { ends, course }: CandidateCut, class: RoadClass) -> RoadId {
        let junctions = ends.map(|anchor| self.junction_at(anchor));
        let name_index = self.new_name(if class == RoadClass::Lane {
            LANE_ENDINGS
        } else {
            STREET_ENDINGS
        });
        self.add_road(
            class,
            junctions,
            &Vec::from_iter(course.points()),
            name_index,
        )
    }

    /// Returns the junction at an anchor, for which it splits the road there if need be.
    fn junction_at(&mut self, anchor: Anchor) -> JunctionId {
        match anchor.place {
            AnchorPlace::Junction(junction) => junction,
            AnchorPlace::Road(road, along_m) => {
                let junction = self.add_junction(anchor.position);
                let [first, second] = self.streets.roads[road].split_at(along_m, junction);
                self.streets.set_road(road, Some(first));
                self.streets.add_road(second);
                junction
            }
        }
    }

    /// Picks a point of a face's sides, each metre of which is as likely as another.
    fn random_anchor(&mut self, face: &[HalfEdge]) -> Option<Anchor> {
        let roads = &self.streets.roads;
        let index = self.rng.pick_weighted(
            face.iter()
                .map(|edge| roads[edge.road].course.length_m())
                .enumerate(),
        )?;
        let along_m = self.rng.fraction() * roads[face[index].road].course.length_m();
        self.anchor_near(face, index, along_m)
    }

    /// Returns an anchor so far along the course of the edge at `index`. If that is too near to a
    /// junction, it is that junction, or else far enough from it.
    fn anchor_near(&self, edges: &[HalfEdge], index: usize, along_m: f32) -> Option<Anchor> {
        let edge = edges[index];
        let road = &self.streets.roads[edge.road];
        let [start_gap_m, end_gap_m] = road.ends.map(|end| self.min_link_m(end));
        let allowed = Span {
            start_m: start_gap_m,
            end_m: road.course.length_m() - end_gap_m,
        };
        if !allowed.contains(along_m) {
            let nearer_end = usize::from(along_m > road.course.length_m() / 2.0);
            let leaving = if nearer_end == edge.end {
                index
            } else {
                (index + 1) % edges.len()
            };
            let at_junction = self.anchor_at_junction(edges, leaving);
            if at_junction.is_some() || allowed.is_empty() {
                return at_junction;
            }
        }
        let along_m = along_m.clamp(allowed.start_m, allowed.end_m);
        let [behind, ahead] = [-20.0, 20.0].map(|run_m| road.course.point_at(along_m + run_m, 0.0));
        let position = road.course.point_at(along_m, 0.0);
        let is_on_sharp_bend = (position - behind).angle_to(ahead - position).abs() > MAX_SKEW_RAD;
        let left = (ahead - behind).normalize().perp();
        (!is_on_sharp_bend).then_some(Anchor {
            place: AnchorPlace::Road(edge.road, along_m),
            position,
            inward: if edge.end == 0 { left } else { -left },
        })
    }

    /// Returns an anchor at the junction that the edge at `index` leaves, if the face is open there
    /// and the junction has room for another arm.
    pub(super) fn anchor_at_junction(&self, face: &[HalfEdge], index: usize) -> Option<Anchor> {
        let leaving = face[index];
        let arriving = face[(index + face.len() - 1) % face.len()];
        let id = leaving.junction(&self.streets);
        let junction = &self.streets.junctions[id];
        let direction_of = |edge: HalfEdge| {
            Some(
                junction
                    .arms
                    .iter()
                    .find(|arm| arm.road == edge.road)?
                    .direction,
            )
        };
        let [onward, back] = [direction_of(leaving)?, direction_of(arriving)?];
        let is_open = (-back).angle_to(onward).abs() < MAX_OPEN_BEND_RAD;
        (is_open && junction.arms.len() < 4).then(|| Anchor {
            place: AnchorPlace::Junction(id),
            position: junction.position,
            inward: (onward - back).normalize().perp(),
        })
    }

    /// How far from a junction the next may be, so that vehicles can wait between the two.
    fn min_link_m(&self, id: JunctionId) -> f32 {
        let junction = &self.streets.junctions[id];
        let has_main_road = junction.arms.iter().any(|arm| !arm.class.is_side_street());
        match junction.control {
            Control::Roundabout => 70.0,
            _ if has_main_road => 56.0,
            _ => 42.0,
        }
    }

    /// Draws a road from an anchor across to the first of `edges` that it meets, if that fits.
    fn try_cut(
        &mut self,
        start: Anchor,
        edges: &[HalfEdge],
        class: RoadClass,
    ) -> Option<CandidateCut> {
        let mut skewed = |direction: Vec2, limit_rad: f32| {
            Vec2::from_angle(self.rng.between(-limit_rad, limit_rad)).rotate(direction)
        };
        let leaving = skewed(start.inward, MAX_SKEW_RAD);
        let aim = skewed(leaving, 0.8 * MAX_SWERVE_RAD);
        let (index, along_m) = self.first_hit(start.position, aim, edges)?;
        let end = self.anchor_near(edges, index, along_m)?;
        if matches!((start.place, end.place), (AnchorPlace::Road(one, _), AnchorPlace::Road(other, _)) if one == other)
        {
            return None;
        }
        let (chord, length_m) = (end.position - start.position).normalize_and_length();
        let skew_rad = ((-end.inward).angle_to(chord) + self.rng.between(-0.2, 0.2))
            .clamp(-MAX_SKEW_RAD, MAX_SKEW_RAD);
        let arriving = Vec2::from_angle(skew_rad).rotate(-end.inward);
        let swerves = [leaving, arriving]
            .iter()
            .any(|direction| direction.angle_to(chord).abs() > MAX_SWERVE_RAD);
        let min_length_m = MIN_CUT_M + if class.is_side_street() { 0.0 } else { 30.0 };
        if length_m < min_length_m || swerves {
            return None;
        }
        let ends = [start.position, end.position];
        let course = CentreLine::new(&self.crooked_course(ends, [leaving, arriving], class));
        let fits = course.min_radius_m() > 6.0 * class.widths().building_line_m()
            && self.is_clear(&course, edges, class, &ends);
        fits.then_some(CandidateCut {
            ends: [start, end],
            course,
        })
    }

    /// The index of the first of `edges` that a ray meets from the face's side, and how far along
    /// its course that is.
    fn first_hit(&self, origin: Vec2, direction: Vec2, edges: &[HalfEdge]) -> Option<(usize, f32)> {
        const FAR_M: f32 = 50_000.0;
        let ray = (origin + direction * 5.0, origin + direction * FAR_M);
        let mut nearest: Option<(f32, usize, f32)> = None;
        for (index, edge) in edges.iter().enumerate() {
            let course = &self.streets.roads[edge.road].course;
            for (segment, from_m) in course.segments().zip(course.distances_m()) {
                let span = segment.1 - segment.0;
                let faces_ray = (span.perp_dot(direction) < 0.0) == (edge.end == 0);
                if faces_ray
                    && let Some([ray_share, share]) = segment_crossing(ray, segment)
                    && nearest.is_none_or(|(best, ..)| ray_share < best)
                {
                    nearest = Some((ray_share, index, from_m + share * span.length()));
                }
            }
        }
        nearest.map(|(_, index, along_m)| (index, along_m))
    }

    /// A line between two points with the given directions there, which wanders on the way.
    pub(super) fn crooked_course(
        &mut self,
        [start, end]: [Vec2; 2],
        [leaving, arriving]: [Vec2; 2],
        class: RoadClass,
    ) -> Vec<Vec2> {
        /// A line strays by up to this share of the length of one of its bends.
        const WANDER_SHARE: f32 = 0.13;
        let bend_m = 11.0 * class.widths().building_line_m();
        let bend_count = (start.distance(end) / bend_m).round().max(1.0);
        let (along, length_m) = (end - start).normalize_and_length();
        let controls = [
            start,
            start + leaving * length_m / 3.0,
            end - arriving * length_m / 3.0,
            end,
        ];
        let mut points = vec![start];
        for bend in 1..bend_count as u32 {
            let aside = along.perp() * self.rng.between(-WANDER_SHARE, WANDER_SHARE) * length_m
                / bend_count;
            points.push(cubic_bezier(controls, bend as f32 / bend_count) + aside);
        }
        points.push(end);
        let direction_at = |index: usize| match index {
            0 => leaving,
            _ if index + 1 == points.len() => arriving,
            _ => (points[index + 1] - points[index - 1]).normalize(),
        };
        let mut course = vec![start];
        for index in 0..points.len() - 1 {
            course.extend(
                &hermite(
                    [points[index], points[index + 1]],
                    [index, index + 1].map(direction_at),
                )[1..],
            );
        }
        course
    }

    /// How far a point lies beyond the nearest sidewalk of some edges, roundabouts included.
    fn room_at_m(&self, point: Vec2, edges: &[HalfEdge]) -> f32 {
        const ROUNDABOUT_RADIUS_M: f32 = 20.0;
        let room_beside_m = |edge: &HalfEdge| {
            let road = &self.streets.roads[edge.road];
            let junction = &self.streets.junctions[road.ends[edge.end]];
            let circle_m = if junction.control == Control::Roundabout {
                ROUNDABOUT_RADIUS_M
            } else {
                0.0
            };
            (road.course.distance_m(point) - road.building_line_m())
                .min(junction.position.distance(point) - circle_m)
        };
        edges.iter().map(room_beside_m).fold(f32::MAX, f32::min)
    }

    /// Whether a course leaves room for houses between itself and `edges`. Near the points where it
    /// `joins` them, it need only draw away.
    fn is_clear(
        &self,
        course: &CentreLine,
        edges: &[HalfEdge],
        class: RoadClass,
        joins: &[Vec2],
    ) -> bool {
        const STEP_M: f32 = 8.0;
        /// The sine of the least angle at which it draws away.
        const DIVERGENCE: f32 = 0.72;
        const WIDEST_JUNCTION_M: f32 = 26.0;
        let wanted_m = class.widths().building_line_m() + MIN_BLOCK_DEPTH_M;
        let reach = course.bounds().grown(wanted_m + WIDEST_JUNCTION_M);
        let near: Vec<HalfEdge> = edges
            .iter()
            .copied()
            .filter(|edge| {
                self.streets.roads[edge.road]
                    .course
                    .bounds()
                    .touches(&reach)
            })
            .collect();
        course.whole().steps(STEP_M).all(|along_m| {
            let point = course.point_at(along_m, 0.0);
            let from_join_m = joins
                .iter()
                .map(|join| join.distance(point))
                .fold(f32::MAX, f32::min);
            let needed_m = wanted_m.min(DIVERGENCE * from_join_m - 15.0);
            from_join_m < 20.0 || self.room_at_m(point, &near) > needed_m
        })
    }
}
