//! A road between two junctions: its class, its cross-section and its vertical profile.

use super::ground::STREET_LEVEL_M;
use super::junctions::JunctionId;
use crate::base::id::typed_index;
use crate::base::math::{KMH_PER_MPS, lerp, square};
use crate::base::polygon::{Polygon, Rect};
use crate::base::polyline::distance_to_segment;
use crate::recipe::Parameters;
use glam::{Vec2, Vec3};
use serde::Serialize;

typed_index!(RoadId => Road);

pub const LANE_WIDTH_M: f32 = 3.2;
pub const PARKING_WIDTH_M: f32 = 2.3;
const GUTTER_WIDTH_M: f32 = 0.4;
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

/// A stretch of a road or a wall, as distances along it.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Span {
    pub start_m: f32,
    pub end_m: f32,
}

impl Span {
    /// Its start and then its end.
    pub fn ends_m(self) -> [f32; 2] {
        [self.start_m, self.end_m]
    }

    pub fn length_m(self) -> f32 {
        self.end_m - self.start_m
    }

    pub fn middle_m(self) -> f32 {
        (self.start_m + self.end_m) / 2.0
    }

    /// Whether a distance lies in it. Its start counts, and its end does not.
    pub fn contains(self, along_m: f32) -> bool {
        (self.start_m..self.end_m).contains(&along_m)
    }
}

/// Where a point lies in the frame of a road or a lane.
#[derive(Clone, Copy, Debug)]
pub struct RoadOffset {
    /// How far it is from the start.
    pub along_m: f32,
    /// How far it is to the left of the centre line.
    pub left_m: f32,
}

/// How many lanes run in a road's direction, and how many against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaneCounts {
    pub along: usize,
    pub against: usize,
}

impl LaneCounts {
    /// The number of lanes that lead away from one end of the road: 0 is its start and 1 its end.
    pub fn leaving_end(self, end: usize) -> usize {
        self.to_array()[end]
    }

    /// The count along the road, and then the count against it.
    pub fn to_array(self) -> [usize; 2] {
        [self.along, self.against]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum RoadClass {
    /// One-way, so that it can carry a green wave.
    Avenue,
    Street,
    /// A street with both lanes running one way.
    OneWay,
    /// A wide cross street.
    Boulevard,
    Diagonal,
    /// The drive around the island or a town, on which the streets end.
    Shore,
    Bridge,
}

/// What the elevated railway has over a road.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum OverheadRailway {
    Absent,
    Track,
    Station,
}

/// A straight road. Traffic keeps right; on a one-way road it runs from `ends[0]` to `ends[1]`.
#[derive(Clone, Debug, Serialize)]
pub struct Road {
    pub class: RoadClass,
    pub ends: [JunctionId; 2],
    /// The centre of the first junction, from which distances along the road are measured.
    pub start: Vec2,
    /// The unit vector from the first junction to the second.
    pub direction: Vec2,
    /// From the centre of one junction to that of the other.
    pub length_m: f32,
    /// At each end, the distance from the junction's centre to its mouth.
    pub mouths_m: [f32; 2],
    /// An index into [`Streets::names`](super::Streets::names).
    pub name_index: u32,
    pub overhead: OverheadRailway,
}

impl RoadClass {
    /// The number of lanes along the road's direction, and the number against it.
    pub fn lane_counts(self) -> LaneCounts {
        match self {
            Self::Avenue => LaneCounts {
                along: 3,
                against: 0,
            },
            Self::Street => LaneCounts {
                along: 1,
                against: 1,
            },
            Self::OneWay => LaneCounts {
                along: 2,
                against: 0,
            },
            Self::Boulevard | Self::Diagonal | Self::Shore | Self::Bridge => LaneCounts {
                along: 2,
                against: 2,
            },
        }
    }

    pub fn has_parking(self) -> bool {
        self == Self::Avenue || self.is_side_street()
    }

    pub fn is_side_street(self) -> bool {
        matches!(self, Self::Street | Self::OneWay)
    }

    /// Half the width of the moving lanes.
    pub fn half_carriageway_m(self) -> f32 {
        let LaneCounts { along, against } = self.lane_counts();
        (along + against) as f32 * LANE_WIDTH_M / 2.0
    }

    /// The distance from the centre line to the kerb.
    pub fn half_width_m(self) -> f32 {
        let kerbside_m = if self.has_parking() {
            PARKING_WIDTH_M
        } else {
            GUTTER_WIDTH_M
        };
        self.half_carriageway_m() + kerbside_m
    }

    fn sidewalk_width_m(self) -> f32 {
        match self {
            Self::Avenue => 5.6,
            Self::Street | Self::OneWay | Self::Bridge => 4.0,
            Self::Boulevard | Self::Diagonal | Self::Shore => 5.0,
        }
    }

    /// The distance from the centre line to the building line, at the back of the sidewalk.
    pub fn building_line_m(self) -> f32 {
        self.half_width_m() + self.sidewalk_width_m()
    }

    /// The distance from the centre line to the walking line: the middle of the part of the
    /// sidewalk that is free of furniture.
    pub fn walking_line_m(self) -> f32 {
        /// How far a person's centre stays from the building line.
        const WALL_CLEARANCE_M: f32 = 0.45;
        self.building_line_m() - self.walking_room_m() - WALL_CLEARANCE_M
    }

    /// How far a person's centre may stray to either side of the walking line.
    pub fn walking_room_m(self) -> f32 {
        /// The width that is kept clear beside the kerb and the walls together.
        const CLEARANCES_M: f32 = 2.0;
        (self.sidewalk_width_m() - CLEARANCES_M) / 2.0
    }

    pub fn speed_limit_mps(self, parameters: &Parameters) -> f32 {
        let limit_kmh = match self {
            Self::Avenue | Self::Shore | Self::Bridge => parameters.avenue_speed_kmh,
            Self::Street | Self::OneWay | Self::Boulevard => parameters.street_speed_kmh,
            Self::Diagonal => parameters.diagonal_speed_kmh,
        };
        limit_kmh / KMH_PER_MPS
    }
}

impl Road {
    /// The point so far along the road and so far to the left of its centre line, seen from above.
    pub fn point_at(&self, along_m: f32, left_m: f32) -> Vec2 {
        self.start + self.direction * along_m + self.direction.perp() * left_m
    }

    /// The asphalt's height above the sea. A bridge climbs from each stop line: through a sag
    /// curve, up an even grade, and then over a long crest curve. Every other road is level.
    pub fn level_at(&self, along_m: f32) -> f32 {
        /// Even this grade leaves headroom over the promenade.
        const MIN_GRADE: f32 = 0.05;
        const MAX_GRADE: f32 = 0.075;
        /// How far a bridge rises above the streets, if the grades allow it.
        const WANTED_RISE_M: f32 = 42.0;

        if self.class != RoadClass::Bridge {
            return STREET_LEVEL_M;
        }
        let Span { start_m, end_m } = self.span_m(STOP_LINE_SETBACK_M);
        let from_foot_m = (along_m - start_m).min(end_m - along_m).max(0.0);
        let ramp_length_m = (end_m - start_m) / 2.0;
        let grade = WANTED_RISE_M / rise_per_grade_m(ramp_length_m, ramp_length_m);
        STREET_LEVEL_M
            + rise_per_grade_m(from_foot_m, ramp_length_m) * grade.clamp(MIN_GRADE, MAX_GRADE)
    }

    /// The point of the asphalt so far along the road and so far to the left of its centre line.
    pub fn surface_at(&self, along_m: f32, left_m: f32) -> Vec3 {
        self.point_at(along_m, left_m)
            .extend(self.level_at(along_m))
    }

    /// Distances from one end of [`Road::span_m`] to the other, close enough together for straight
    /// segments to follow the road's vertical profile.
    pub fn profile_samples_m(&self, margin_m: f32) -> Vec<f32> {
        const MAX_SEGMENT_M: f32 = 14.0;
        const SAG_SAMPLE_SHARES: [f32; 4] = [0.0, 0.25, 0.5, 0.75];

        let span = self.span_m(margin_m);
        if self.class != RoadClass::Bridge {
            return vec![span.start_m, span.end_m];
        }
        let Span { start_m, end_m } = self.span_m(STOP_LINE_SETBACK_M);
        let sag_samples_m = SAG_SAMPLE_SHARES
            .map(|share| share * SAG_CURVE_M)
            .into_iter();
        let first_sag = sag_samples_m.clone().map(|run_m| start_m + run_m);
        let last_sag = sag_samples_m.rev().map(|run_m| end_m - run_m);
        let segment_count = ((end_m - start_m) / MAX_SEGMENT_M).ceil();
        let between_sags = (0..=segment_count as u32).map(|index| {
            lerp(
                start_m + SAG_CURVE_M,
                end_m - SAG_CURVE_M,
                index as f32 / segment_count,
            )
        });

        let inner_samples = first_sag.chain(between_sags).chain(last_sag);
        let mut samples_m = vec![span.start_m];
        samples_m.extend(
            inner_samples.filter(|&along_m| along_m > span.start_m && along_m < span.end_m),
        );
        samples_m.push(span.end_m);
        samples_m
    }

    /// How far along the road a point lies, and how far to the left of its centre line.
    pub fn offset_of(&self, point: Vec2) -> RoadOffset {
        let offset = point - self.start;
        RoadOffset {
            along_m: self.direction.dot(offset),
            left_m: self.direction.perp_dot(offset),
        }
    }

    pub fn distance_to_centre_line_m(&self, point: Vec2) -> f32 {
        distance_to_segment(point, self.start, self.point_at(self.length_m, 0.0))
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

    /// The rectangle of asphalt, from kerb to kerb, that stays `margin_m` clear of both mouths.
    pub fn outline(&self, margin_m: f32) -> Polygon {
        let Span { start_m, end_m } = self.span_m(margin_m);
        let half_width_m = self.class.half_width_m();
        Polygon {
            vertices: vec![
                self.point_at(start_m, -half_width_m),
                self.point_at(end_m, -half_width_m),
                self.point_at(end_m, half_width_m),
                self.point_at(start_m, half_width_m),
            ],
        }
    }

    /// A bounding box that holds the road with its sidewalks.
    pub fn bounds(&self) -> Rect {
        let centre_line = Rect::from_corners(self.start, self.point_at(self.length_m, 0.0));
        centre_line.grown(self.class.building_line_m())
    }
}

/// How far a bridge's ramp has risen at a distance from its foot, divided by its grade. The ramp
/// begins with a parabolic sag curve, and its upper half is a parabolic crest curve that ends
/// level.
fn rise_per_grade_m(from_foot_m: f32, ramp_length_m: f32) -> f32 {
    let crest_curve_m = ramp_length_m / 2.0;
    let in_sag_m = from_foot_m.min(SAG_CURVE_M);
    let in_crest_m = (from_foot_m - crest_curve_m).max(0.0);
    from_foot_m - in_sag_m + square(in_sag_m) / (2.0 * SAG_CURVE_M)
        - square(in_crest_m) / (2.0 * crest_curve_m)
}
