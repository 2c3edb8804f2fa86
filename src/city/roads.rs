//! A road between two junctions: what the plan says of it, and the line and the profile that
//! follow.

use super::{
    BandUse, CentreLine, CrossSection, JunctionId, KERB_HEIGHT_M, LaneCounts, RoadClass,
    RoadOffset, RoadWidths, STREET_LEVEL_M, Span,
};
use crate::base::id::typed_index;
use crate::base::polygon::{Polygon, Rect};
use crate::base::polyline::distance_to_segment;
use crate::recipe::Recipe;
use glam::{Vec2, Vec3};
use serde::Serialize;

use glam::FloatExt;

typed_index!(RoadId => Road);

/// How far beyond a junction's mouth the near edge of a crossing lies.
pub const CROSSING_NEAR_EDGE_M: f32 = 0.8;
/// How far beyond a junction's mouth the far edge of a crossing lies.
pub const CROSSING_FAR_EDGE_M: f32 = 4.2;
/// How far beyond a junction's mouth the lanes end.
pub const STOP_LINE_SETBACK_M: f32 = 5.3;
/// The length of the sag curve, over which a bridge's ramp steepens to its grade.
pub const SAG_CURVE_M: f32 = 20.0;
/// The height above the sea of the underside of the elevated railway's deck.
pub const VIADUCT_UNDERSIDE_LEVEL_M: f32 = STREET_LEVEL_M + 7.3;
/// The height above the sea of the top of that deck.
pub const VIADUCT_DECK_LEVEL_M: f32 = STREET_LEVEL_M + 8.4;
pub const VIADUCT_HALF_WIDTH_M: f32 = 3.9;
/// From the asphalt of a tunnel up to its ceiling.
pub const TUNNEL_HEIGHT_M: f32 = 5.2;

/// What the elevated railway has over a road.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum OverheadRailway {
    Absent,
    Track,
    Station,
}

/// The asphalt's height above the sea, at a distance along a road.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct ProfilePoint {
    pub along_m: f32,
    pub level_m: f32,
}

/// What carries a stretch of road that does not lie on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum StructureKind {
    /// A deck on piers, with a walled ramp wherever it is low.
    Bridge,
    /// An open trench between retaining walls.
    Cutting,
    Tunnel,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Structure {
    pub kind: StructureKind,
    pub span: Span,
}

/// On a one-way road, traffic runs from `ends[0]` to `ends[1]`.
#[derive(Clone, Debug, Serialize)]
pub struct Road {
    pub class: RoadClass,
    pub section: CrossSection,
    pub speed_limit_mps: f32,
    pub ends: [JunctionId; 2],
    /// The line as it was drawn. It starts and ends at its junctions' centres or, in a cluster, at
    /// one of their nodes.
    pub course: CentreLine,
    /// The levels that it must pass through. With none, it has one grade from end to end.
    pub heights: Vec<ProfilePoint>,
    /// In order. The rest of the road lies on the ground.
    pub structures: Vec<Structure>,
    /// An index into [`Streets::names`](super::Streets::names).
    pub name_index: u32,
    pub overhead: OverheadRailway,

    // The rest is derived.
    /// The course, made straight within reach of each junction.
    pub line: CentreLine,
    pub length_m: f32,
    /// At each end, the distance from the end of the line to the junction's mouth.
    pub mouths_m: [f32; 2],
    /// At each end, how far it stays straight, and level with its junction.
    pub reaches_m: [f32; 2],
    /// It has a single point if the road is level.
    pub profile: Vec<ProfilePoint>,
}

impl Road {
    /// A road on the ground with its class's usual section and limit, of which nothing is derived
    /// yet.
    pub fn new(
        class: RoadClass,
        ends: [JunctionId; 2],
        course: &[Vec2],
        name_index: u32,
        recipe: &Recipe,
    ) -> Self {
        let course = CentreLine::new(course);
        Self {
            class,
            section: class.section(recipe.choices.traffic_side()),
            speed_limit_mps: class.speed_limit_mps(&recipe.parameters),
            ends,
            heights: Vec::new(),
            structures: Vec::new(),
            name_index,
            overhead: OverheadRailway::Absent,
            line: course.clone(),
            length_m: course.length_m(),
            course,
            mouths_m: [0.0; 2],
            reaches_m: [0.0; 2],
            profile: vec![ProfilePoint {
                along_m: 0.0,
                level_m: STREET_LEVEL_M,
            }],
        }
    }

    pub fn widths(&self) -> RoadWidths {
        self.section.widths()
    }

    /// Cuts it in two at a distance along its course, where both pieces are to meet `junction`.
    pub fn split_at(&self, along_m: f32, junction: JunctionId) -> [Self; 2] {
        let piece = |span: Span, ends: [JunctionId; 2]| {
            let shifted = |part: Span| Span {
                start_m: part.start_m - span.start_m,
                end_m: part.end_m - span.start_m,
            };
            let heights = self
                .heights
                .iter()
                .filter(|height| span.contains(height.along_m));
            let structures = self
                .structures
                .iter()
                .filter(|structure| span.contains(structure.span.middle_m()));
            let mut points = self.course.stretch(span);
            // The far end of the course is kept to the last bit.
            if ends[1] != junction {
                points.pop();
                points.push(self.course.end_point(1));
            }
            Self {
                ends,
                course: CentreLine::new(&points),
                heights: heights
                    .map(|height| ProfilePoint {
                        along_m: height.along_m - span.start_m,
                        ..*height
                    })
                    .collect(),
                structures: structures
                    .map(|structure| Structure {
                        span: shifted(structure.span),
                        ..*structure
                    })
                    .collect(),
                ..self.clone()
            }
        };
        let whole = self.course.whole();
        [
            piece(
                Span {
                    end_m: along_m,
                    ..whole
                },
                [self.ends[0], junction],
            ),
            piece(
                Span {
                    start_m: along_m,
                    ..whole
                },
                [junction, self.ends[1]],
            ),
        ]
    }

    /// Makes a road that lies on the ground run the other way.
    pub fn reverse(&mut self) {
        self.ends.reverse();
        self.course = CentreLine::new(&Vec::from_iter(self.course.points().rev()));
        self.heights.reverse();
        for height in &mut self.heights {
            height.along_m = self.course.length_m() - height.along_m;
        }
    }

    pub fn lane_counts(&self) -> LaneCounts {
        self.section.lane_counts()
    }

    /// The distance from the centre line to the kerb.
    pub fn half_width_m(&self) -> f32 {
        self.widths().half_width_m
    }

    /// The distance from the centre line to the back of the sidewalk.
    pub fn building_line_m(&self) -> f32 {
        self.widths().building_line_m()
    }

    /// Where distances along it are measured from.
    pub fn start(&self) -> Vec2 {
        self.line.end_point(0)
    }

    /// The unit vector from its start to its end, whatever it does between.
    pub fn heading(&self) -> Vec2 {
        let (heading, _) = (self.line.end_point(1) - self.start()).normalize_and_length();
        heading
    }

    /// The unit vector along it at a distance.
    pub fn direction_at(&self, along_m: f32) -> Vec2 {
        self.line.direction_at(along_m)
    }

    /// The point so far along the road and so far to the left of its centre line, seen from above.
    pub fn point_at(&self, along_m: f32, left_m: f32) -> Vec2 {
        self.line.point_at(along_m, left_m)
    }

    pub fn is_level(&self) -> bool {
        self.profile.len() == 1
    }

    /// The asphalt's height above the sea. A road is level from kerb to kerb.
    pub fn level_at(&self, along_m: f32) -> f32 {
        let next = self
            .profile
            .partition_point(|point| point.along_m <= along_m);
        let before = self.profile[next.saturating_sub(1)];
        match self.profile.get(next) {
            Some(after) if next > 0 => {
                along_m.remap(before.along_m, after.along_m, before.level_m, after.level_m)
            }
            _ => before.level_m,
        }
    }

    /// The rise over the run, measured over about a car's wheelbase.
    pub fn grade_at(&self, along_m: f32) -> f32 {
        const HALF_BASE_M: f32 = 1.5;
        (self.level_at(along_m + HALF_BASE_M) - self.level_at(along_m - HALF_BASE_M))
            / (2.0 * HALF_BASE_M)
    }

    /// The steepest climb or descent anywhere on it.
    pub fn steepest_grade(&self) -> f32 {
        let grade = |pair: &[ProfilePoint]| {
            (pair[1].level_m - pair[0].level_m).abs() / (pair[1].along_m - pair[0].along_m)
        };
        self.profile.windows(2).map(grade).fold(0.0, f32::max)
    }

    /// The point of the asphalt so far along the road and so far to the left of its centre line.
    pub fn surface_at(&self, along_m: f32, left_m: f32) -> Vec3 {
        self.point_at(along_m, left_m)
            .extend(self.level_at(along_m))
    }

    /// The same for the sidewalk.
    pub fn sidewalk_at(&self, along_m: f32, left_m: f32) -> Vec3 {
        self.surface_at(along_m, left_m) + Vec3::Z * KERB_HEIGHT_M
    }

    /// Distances from one end of a stretch to the other, between which the road neither bends nor
    /// changes its grade.
    pub fn stations_m(&self, span: Span) -> Vec<f32> {
        let of_profile = self.profile.iter().map(|point| point.along_m);
        span.stations_among(self.line.distances_m().chain(of_profile))
    }

    /// How far along the road a point lies, and how far to the left of its centre line.
    pub fn offset_of(&self, point: Vec2) -> RoadOffset {
        self.line.offset_of(point)
    }

    pub fn distance_to_centre_line_m(&self, point: Vec2) -> f32 {
        if self.line.is_straight() {
            // A seed's addresses depend on the last bit of this.
            return distance_to_segment(point, self.start(), self.point_at(self.length_m, 0.0));
        }
        self.line.distance_m(point)
    }

    pub fn midpoint(&self) -> Vec2 {
        self.point_at(self.length_m / 2.0, 0.0)
    }

    /// The start and end, as distances along the road, of the stretch that stays `margin_m` clear
    /// of both junctions' mouths.
    pub fn span_m(&self, margin_m: f32) -> Span {
        let [start_mouth_m, end_mouth_m] = self.mouths_m;
        Span {
            start_m: start_mouth_m + margin_m,
            end_m: self.length_m - end_mouth_m - margin_m,
        }
    }

    /// The stretch between the reaches of its junctions, where it is free to bend and to climb.
    pub fn free_span(&self) -> Span {
        let [start_reach_m, end_reach_m] = self.reaches_m;
        Span {
            start_m: start_reach_m,
            end_m: self.length_m - end_reach_m,
        }
    }

    /// The stretch of a great bridge that is its deck: clear of the stop lines, and of the
    /// sidewalks that cross its ends.
    pub fn deck_span(&self) -> Span {
        self.span_m(STOP_LINE_SETBACK_M)
            .intersection(self.free_span())
    }

    /// Whether it has a bridge that may pass over other roads, as the great bridges never do.
    pub fn is_viaduct(&self) -> bool {
        self.class != RoadClass::Bridge
            && self
                .structures
                .iter()
                .any(|structure| structure.kind == StructureKind::Bridge)
    }

    /// What carries it at a distance along it, unless that is the ground.
    pub fn structure_at(&self, along_m: f32) -> Option<StructureKind> {
        let found = self
            .structures
            .iter()
            .find(|structure| structure.span.contains(along_m));
        found.map(|structure| structure.kind)
    }

    /// The stretches between its mouths that lie on the ground.
    pub fn ground_spans(&self) -> Vec<Span> {
        let mut spans = Vec::new();
        let mut rest = self.span_m(0.0);
        for structure in &self.structures {
            spans.push(Span {
                end_m: structure.span.start_m,
                ..rest
            });
            rest.start_m = structure.span.end_m;
        }
        spans.push(rest);
        spans.retain(|span| !span.is_empty());
        spans
    }

    /// The asphalt, from kerb to kerb, that stays `margin_m` clear of both mouths.
    pub fn outline(&self, margin_m: f32) -> Polygon {
        self.line.strip(self.span_m(margin_m), self.half_width_m())
    }

    /// The right and the left edge of the top of its raised median, at stations along it. The
    /// median stops short of each stop line, at a narrow nose.
    pub fn median_sections(&self) -> Vec<[Vec3; 2]> {
        const NOSE_M: f32 = 2.0;
        const GUTTER_M: f32 = 0.35;
        let span = self.span_m(STOP_LINE_SETBACK_M + 1.0);
        let Some(median) = self
            .section
            .band(BandUse::Median)
            .filter(|_| span.length_m() > 3.0 * NOSE_M)
        else {
            return Vec::new();
        };
        let section_at = |along_m: f32, share: f32| {
            [-share, share].map(|side| {
                self.sidewalk_at(
                    along_m,
                    median.left_m + side * (median.width_m / 2.0 - GUTTER_M),
                )
            })
        };
        let full = self.stations_m(Span {
            start_m: span.start_m + NOSE_M,
            end_m: span.end_m - NOSE_M,
        });
        let mut sections = vec![section_at(span.start_m, 0.3)];
        sections.extend(full.into_iter().map(|along_m| section_at(along_m, 1.0)));
        sections.push(section_at(span.end_m, 0.3));
        sections
    }

    /// The outlines of what it takes of the ground, with its sidewalks: all between its mouths that
    /// is not in a tunnel.
    pub fn corridors(&self) -> Vec<Polygon> {
        let above_ground = self
            .structures
            .iter()
            .filter(|structure| structure.kind != StructureKind::Tunnel);
        let spans = self
            .ground_spans()
            .into_iter()
            .chain(above_ground.map(|structure| structure.span));
        spans
            .map(|span| self.line.strip(span, self.building_line_m()))
            .collect()
    }

    /// A bounding box that holds the road with its sidewalks.
    pub fn bounds(&self) -> Rect {
        self.line.bounds().grown(self.building_line_m())
    }
}
