//! Builds a road along a drawn line: it takes over the stretches that it runs along, joins what it
//! crosses or ends near, and fills in between.

use glam::Vec2;

use super::draft::Draft;
use super::{MAX_WAY_M, Refusal, WayKind, checks, clearing, clusters, junctions, profiles};
use crate::base::curve::smooth_through;
use crate::base::polygon::Rect;
use crate::base::polyline::segment_crossing;
use crate::city::{
    CentreLine, City, CrossSection, Junction, JunctionId, OverheadRailway, Road, RoadClass, RoadId,
    STREET_LEVEL_M, Span,
};
use crate::derive::{place_name, sorted};

/// A line that passes this near to a junction's centre is bent through it.
pub const JUNCTION_SNAP_M: f32 = 11.0;
/// The same at a second attempt, since a near miss leaves no room between the old and a new
/// junction.
pub const WIDE_JUNCTION_SNAP_M: f32 = 26.0;
/// A line that ends this near to a junction's centre, or to a road's centre line, is led on to it.
const END_SNAP_M: f32 = 22.0;

/// A point of the drawn line at which the road has a junction.
#[derive(Clone, Copy)]
struct LineJunction {
    along_m: f32,
    /// Where the road really passes, which may be a little off the line.
    position: Vec2,
    /// There is none yet in open ground.
    junction: Option<JunctionId>,
}

struct RoadBuilder<'a, 'c> {
    draft: &'a mut Draft<'c>,
    line: CentreLine,
    /// Each new stretch is a copy of it, with other ends and another course.
    template: Road,
    stops: Vec<LineJunction>,
    /// The parts of the line along which an old road has been taken over.
    covered: Vec<Span>,
    /// Those roads, and the new ones.
    built: Vec<RoadId>,
}

/// The smooth line through some points, of which any that repeats the one before is left out.
pub fn line_through(points: &[Vec2]) -> Result<CentreLine, Refusal> {
    let mut points = points.to_vec();
    points.dedup_by(|a, b| a.distance(*b) < 1.0);
    if points.len() < 2 {
        return Err(Refusal {
            reason: "it has no length".into(),
            position: points.first().copied(),
        });
    }
    let line = CentreLine::new(&smooth_through(&points));
    if line.length_m() > MAX_WAY_M {
        return Err(Refusal::at(
            points[0],
            format!("it is over {MAX_WAY_M} m long"),
        ));
    }
    Ok(line)
}

pub fn build_road(
    draft: &mut Draft,
    kind: WayKind,
    points: &[Vec2],
    snap_m: f32,
) -> Result<String, Refusal> {
    let line = line_through(points)?;
    let template = new_road(draft.city, kind, &line);
    checks::check_bends(&line, &template)?;
    let mut builder = RoadBuilder {
        draft,
        line,
        template,
        stops: Vec::new(),
        covered: Vec::new(),
        built: Vec::new(),
    };
    if matches!(kind, WayKind::Road(_)) {
        builder.take_over_stretches();
        builder.stop_at_junctions(snap_m);
        builder.stop_at_crossings()?;
    }
    builder.stop_at_ends()?;
    let taken_over_count = builder.built.len();
    let free_junctions = builder.fill_in();
    let RoadBuilder {
        draft,
        line,
        mut built,
        ..
    } = builder;
    if built.is_empty() {
        return Err(Refusal::at(
            line.end_point(0),
            "such a road is there already, or it is too short to hold a vehicle",
        ));
    }
    let new_roads = built[taken_over_count..].to_vec();
    junctions::settle_controls(draft);
    clusters::merge_near_junctions(draft)?;
    built.retain(|id| draft.city.streets.roads.is_live(id.index()));
    let Some(&last) = built.last() else {
        return Err(Refusal::at(
            line.end_point(0),
            "it is too short to hold a vehicle",
        ));
    };
    profiles::level_free_junctions(draft, &free_junctions);
    for &id in built.iter().filter(|id| new_roads.contains(id)) {
        profiles::fit_new_road(draft, id, kind)?;
    }
    draft.reshape();
    checks::check_ground(draft, &built)?;
    checks::check_streets(draft)?;
    checks::check_room(draft, &built)?;
    let cleared = clearing::clear_way(draft, &built);
    let verb = if new_roads.is_empty() {
        "rebuilds"
    } else {
        "builds"
    };
    Ok(format!(
        "{verb} {}{cleared}",
        draft.city.streets.road_name(last)
    ))
}

/// A road of some kind with a name of its own, and no ends yet.
fn new_road(city: &mut City, kind: WayKind, line: &CentreLine) -> Road {
    let (class, ending) = match kind {
        WayKind::Road(class @ RoadClass::Lane) => (class, "Mews"),
        WayKind::Road(class) if class.is_side_street() => (class, "Terrace"),
        WayKind::Road(class) => (class, "Parade"),
        WayKind::Tunnel => (RoadClass::Street, "Tunnel"),
        WayKind::Bridge | WayKind::Path => (RoadClass::Street, "Viaduct"),
    };
    let name = place_name(&city.recipe, ending, city.streets.names.len() as i32);
    let name_index = city.streets.name_index(&name);
    let mut road = Road::new(
        class,
        [JunctionId(0); 2],
        &Vec::from_iter(line.points()),
        name_index,
        &city.recipe,
    );
    if class == RoadClass::Avenue {
        road.section = CrossSection::two_way_avenue(city.network.side);
    }
    road
}

impl RoadBuilder<'_, '_> {
    /// The roads that come near to the line.
    fn nearby_roads(&self) -> Vec<RoadId> {
        const SEARCH_STEP_M: f32 = 40.0;
        let points = self
            .line
            .whole()
            .steps(SEARCH_STEP_M)
            .map(|along_m| self.line.point_at(along_m, 0.0));
        sorted(points.flat_map(|point| self.draft.city.roads_near(point, SEARCH_STEP_M)))
    }

    /// How far along the line it passes a point.
    fn along_m(&self, point: Vec2) -> f32 {
        self.line
            .offset_of(point)
            .along_m
            .clamp(0.0, self.line.length_m())
    }

    fn add_stop(&mut self, along_m: f32, junction: JunctionId) {
        self.stops.push(LineJunction {
            along_m,
            position: self.draft.junction(junction).position,
            junction: Some(junction),
        });
    }

    /// Cuts a road in two, of which the longer keeps its id. Returns the junction between them, and
    /// the two in the road's direction.
    fn split(&mut self, id: RoadId, along_m: f32) -> (JunctionId, [RoadId; 2]) {
        let road = self.draft.road(id).clone();
        let junction = self.draft.add_junction(Junction::new(
            road.course.point_at(along_m, 0.0),
            road.level_at(along_m),
        ));
        let [first, second] = road.split_at(along_m, junction);
        let keeps_first = along_m > road.course.length_m() / 2.0;
        let (kept, other) = if keeps_first {
            (first, second)
        } else {
            (second, first)
        };
        self.draft.set_road(id, Some(kept));
        let added = self.draft.add_road(other);
        self.draft.reshape();
        (
            junction,
            if keeps_first {
                [id, added]
            } else {
                [added, id]
            },
        )
    }

    /// The stretch of a road's course that the line runs along, if it does so for long.
    fn stretch_along(&self, road: &Road) -> Option<Span> {
        const STEP_M: f32 = 2.0;
        const MIN_COSINE: f32 = 0.96;
        const MIN_STRETCH_M: f32 = 15.0;
        let runs_along = |&along_m: &f32| {
            let point = road.course.point_at(along_m, 0.0);
            let direction = self.line.direction_at(self.along_m(point));
            let is_beside =
                (-1.0..self.line.length_m() + 1.0).contains(&self.line.offset_of(point).along_m);
            is_beside
                && self.line.distance_m(point) < road.half_width_m() + 1.0
                && direction.dot(road.course.direction_at(along_m)).abs() > MIN_COSINE
        };
        let mut stations_m = road
            .course
            .whole()
            .steps(STEP_M)
            .skip_while(|along_m| !runs_along(along_m))
            .take_while(runs_along);
        let mut span = Span {
            start_m: stations_m.next()?,
            end_m: stations_m.last()?,
        };
        let length_m = road.course.length_m();
        if span.length_m()
            < MIN_STRETCH_M.min(0.8 * length_m) + road.half_width_m().min(0.1 * length_m)
        {
            return None;
        }
        // No piece is left over that would be too short for a road.
        let [start_reach_m, end_reach_m] = road.reaches_m.map(|reach_m| reach_m + END_SNAP_M);
        if span.start_m < start_reach_m {
            span.start_m = 0.0;
        }
        if span.end_m > length_m - end_reach_m {
            span.end_m = length_m;
        }
        Some(span)
    }

    /// Gives the new section to each stretch of a road that the line runs along. That keeps its own
    /// course and name.
    fn take_over_stretches(&mut self) {
        for mut id in self.nearby_roads() {
            let road = self.draft.road(id);
            let is_plain = road.structures.is_empty() && road.class != RoadClass::Bridge;
            let Some(span) = self.stretch_along(road).filter(|_| is_plain) else {
                continue;
            };
            let ends_m = span
                .ends_m()
                .map(|along_m| self.along_m(road.course.point_at(along_m, 0.0)));
            self.covered.push(Span {
                start_m: ends_m[0].min(ends_m[1]),
                end_m: ends_m[0].max(ends_m[1]),
            });
            let must_turn_round = ends_m[0] > ends_m[1] && self.template.lane_counts().against == 0;
            if road.section == self.template.section && !must_turn_round {
                let junctions = road.ends;
                for (end, junction) in junctions.into_iter().enumerate() {
                    if self
                        .draft
                        .junction(junction)
                        .position
                        .distance(self.line.point_at(ends_m[end], 0.0))
                        < END_SNAP_M
                    {
                        self.add_stop(ends_m[end], junction);
                    }
                }
                continue;
            }
            if span.end_m < road.course.length_m() {
                (_, [id, _]) = self.split(id, span.end_m);
            }
            if span.start_m > 0.0 {
                (_, [_, id]) = self.split(id, span.start_m);
            }
            for (along_m, junction) in ends_m.into_iter().zip(self.draft.road(id).ends) {
                self.add_stop(along_m, junction);
            }
            let Road {
                class,
                ref section,
                speed_limit_mps,
                ..
            } = self.template;
            self.draft.alter_road(id, |road| {
                road.class = class;
                road.section = section.clone();
                road.speed_limit_mps = speed_limit_mps;
                if must_turn_round {
                    road.reverse();
                }
            });
            self.draft.reshape();
            self.built.push(id);
        }
    }

    /// Whether the line has a stop within a distance of a point along it.
    fn has_stop_near(&self, along_m: f32, distance_m: f32) -> bool {
        self.stops
            .iter()
            .any(|stop| (stop.along_m - along_m).abs() < distance_m)
    }

    fn stop_at_junctions(&mut self, snap_m: f32) {
        let ends = self
            .nearby_roads()
            .into_iter()
            .flat_map(|id| self.draft.road(id).ends);
        for id in sorted(ends) {
            let junction = self.draft.junction(id);
            let reach_m = junction
                .circle_radius_m
                .map_or(snap_m, |radius_m| radius_m.max(snap_m));
            let is_new = self.stops.iter().all(|stop| stop.junction != Some(id));
            if is_new && self.line.distance_m(junction.position) < reach_m {
                self.add_stop(self.along_m(junction.position), id);
            }
        }
    }

    /// Splits each road that the line crosses on the ground, and stops where it crosses itself.
    fn stop_at_crossings(&mut self) -> Result<(), Refusal> {
        let mut roads = self.nearby_roads();
        while let Some(id) = roads.pop() {
            let road = self.draft.road(id);
            let is_met = |&[along_m, on_road_m]: &[f32; 2]| {
                let is_at_stop = |stop: &LineJunction| {
                    road.ends.map(Some).contains(&stop.junction)
                        && (stop.along_m - along_m).abs() < 2.0 * END_SNAP_M
                        && stop.position.distance(road.course.point_at(on_road_m, 0.0))
                            < 2.0 * END_SNAP_M
                };
                let is_at_end =
                    on_road_m.min(road.course.length_m() - on_road_m) < JUNCTION_SNAP_M / 2.0;
                road.structure_at(on_road_m).is_none()
                    && !is_at_end
                    && !self.stops.iter().any(is_at_stop)
                    && !self.covered.iter().any(|span| span.contains(along_m))
            };
            if let Some([along_m, on_road_m]) =
                crossings(&self.line, &road.course).into_iter().find(is_met)
            {
                let (junction, pieces) = self.join(id, on_road_m)?;
                self.add_stop(along_m, junction);
                roads.extend(pieces);
            }
        }
        for [along_m, again_m] in crossings(&self.line, &self.line) {
            if (again_m - along_m).abs() > END_SNAP_M
                && !self.has_stop_near(along_m, JUNCTION_SNAP_M)
            {
                self.stops.push(LineJunction {
                    along_m,
                    position: self.line.point_at(along_m, 0.0),
                    junction: None,
                });
            }
        }
        Ok(())
    }

    /// Splits a road to make a junction with it, if it can take one there.
    fn join(&mut self, id: RoadId, along_m: f32) -> Result<(JunctionId, [RoadId; 2]), Refusal> {
        let road = self.draft.road(id);
        let position = road.course.point_at(along_m, 0.0);
        let name = self.draft.city.streets.road_name(id);
        if road.class == RoadClass::Bridge {
            return Err(Refusal::at(
                position,
                format!("no road can join {name} between its ends"),
            ));
        }
        if road.overhead == OverheadRailway::Station {
            return Err(Refusal::at(
                position,
                format!("the station over {name} is in the way"),
            ));
        }
        Ok(self.split(id, along_m))
    }

    /// Leads each end to a junction or a road that is near, or else leaves it a dead end.
    fn stop_at_ends(&mut self) -> Result<(), Refusal> {
        for end in 0..2 {
            let along_m = end as f32 * self.line.length_m();
            let is_covered = self
                .covered
                .iter()
                .any(|span| (span.start_m - 1.0..span.end_m + 1.0).contains(&along_m));
            if is_covered || self.has_stop_near(along_m, END_SNAP_M) {
                continue;
            }
            let point = self.line.end_point(end);
            let city = &*self.draft.city;
            let distance_cm = |id: &JunctionId| {
                (100.0 * city.streets.junctions[*id].position.distance(point)) as u32
            };
            let junction = city
                .junctions_in(Rect::from_centre(point, Vec2::splat(END_SNAP_M)))
                .min_by_key(distance_cm)
                .filter(|id| distance_cm(id) < 100 * END_SNAP_M as u32);
            let on_road = city
                .nearest_road_within(point, END_SNAP_M)
                .map(|id| (id, city.streets.roads[id].course.offset_of(point)))
                .filter(|&(id, offset)| {
                    let road = &city.streets.roads[id];
                    offset.left_m.abs() < END_SNAP_M
                        && road.structure_at(offset.along_m).is_none()
                        && (3.0..road.course.length_m() - 3.0).contains(&offset.along_m)
                });
            match (junction, on_road) {
                (Some(junction), _) => self.add_stop(along_m, junction),
                (None, Some((id, offset))) => {
                    let (junction, _) = self.join(id, offset.along_m)?;
                    self.add_stop(along_m, junction);
                }
                (None, None) => self.stops.push(LineJunction {
                    along_m,
                    position: point,
                    junction: None,
                }),
            }
        }
        Ok(())
    }

    /// Adds a road between each two stops that have none yet. Returns the junctions that it has
    /// made in open ground.
    fn fill_in(&mut self) -> Vec<JunctionId> {
        let mut stops = std::mem::take(&mut self.stops);
        stops.sort_by(|a, b| a.along_m.total_cmp(&b.along_m));
        let mut free_junctions = Vec::new();
        for pair in stops.windows(2) {
            let [from, to] = [pair[0], pair[1]];
            let span = Span {
                start_m: from.along_m,
                end_m: to.along_m,
            };
            if span.length_m() < 2.0
                || self
                    .covered
                    .iter()
                    .any(|covered| covered.contains(span.middle_m()))
            {
                continue;
            }
            // No road has both ends at one junction, so a loop is made of two.
            let is_loop = from.position.distance(to.position) < JUNCTION_SNAP_M;
            let halfway = LineJunction {
                along_m: span.middle_m(),
                position: self.line.point_at(span.middle_m(), 0.0),
                junction: None,
            };
            if !is_loop {
                self.add_stretch([from, to], &mut free_junctions);
            } else if span.length_m() > 4.0 * END_SNAP_M {
                self.add_stretch([from, halfway], &mut free_junctions);
                self.add_stretch([halfway, to], &mut free_junctions);
            }
        }
        self.draft.reshape();
        free_junctions
    }

    fn add_stretch(&mut self, stops: [LineJunction; 2], free_junctions: &mut Vec<JunctionId>) {
        let ends = stops.map(|stop| {
            stop.junction
                .unwrap_or_else(|| self.free_junction_at(stop.position, free_junctions))
        });
        let span = Span {
            start_m: stops[0].along_m,
            end_m: stops[1].along_m,
        };
        let targets = ends.map(|end| self.draft.junction(end).position);
        // The line is sheared on to its junctions, which keeps a straight one straight.
        let shifts = [0, 1].map(|end| targets[end] - self.line.point_at(stops[end].along_m, 0.0));
        let stations_m = self.line.stations_m(span);
        let is_inner = |along_m: &f32| (span.start_m + 2.0..span.end_m - 2.0).contains(along_m);
        let inner = stations_m.into_iter().filter(is_inner).map(|along_m| {
            self.line.point_at(along_m, 0.0)
                + shifts[0].lerp(shifts[1], (along_m - span.start_m) / span.length_m())
        });
        let points: Vec<Vec2> = [targets[0]]
            .into_iter()
            .chain(inner)
            .chain([targets[1]])
            .collect();
        if ends[0] != ends[1] {
            self.built.push(self.draft.add_road(Road {
                ends,
                course: CentreLine::new(&points),
                ..self.template.clone()
            }));
        }
    }

    /// The junction at a point of open ground, which is made unless the line has been there before.
    fn free_junction_at(
        &mut self,
        position: Vec2,
        free_junctions: &mut Vec<JunctionId>,
    ) -> JunctionId {
        let found = free_junctions
            .iter()
            .copied()
            .find(|&id| self.draft.junction(id).position.distance(position) < JUNCTION_SNAP_M);
        found.unwrap_or_else(|| {
            let level_m = STREET_LEVEL_M + self.draft.city.terrain.relief.rise_at(position);
            let id = self.draft.add_junction(Junction::new(position, level_m));
            free_junctions.push(id);
            id
        })
    }
}

/// How far along each of two lines they cross, for each time that they do.
fn crossings(one: &CentreLine, other: &CentreLine) -> Vec<[f32; 2]> {
    let bounds = other.bounds();
    let mut found = Vec::new();
    for (a, a_start_m) in one
        .segments()
        .zip(one.distances_m())
        .filter(|(a, _)| Rect::from_corners(a.0, a.1).touches(&bounds))
    {
        for (b, b_start_m) in other.segments().zip(other.distances_m()) {
            if let Some([a_share, b_share]) = segment_crossing(a, b) {
                found.push([
                    a_start_m + a_share * a.0.distance(a.1),
                    b_start_m + b_share * b.0.distance(b.1),
                ]);
            }
        }
    }
    found
}
