//! Roads and junctions: the geometry that asphalt, paint, kerbs, lanes and sidewalks all follow.

use super::ground::STREET_LEVEL_M;
use crate::base::id::typed_index;
use crate::base::math::{KMH_PER_MPS, lerp, square};
use crate::base::path::distance_to_segment;
use crate::base::polygon::{Polygon, Rect};
use crate::recipe::Parameters;
use glam::{IVec2, Vec2, Vec3};
use serde::Serialize;

typed_index!(RoadId => Road);
typed_index!(JunctionId => Junction);

pub const LANE_WIDTH_M: f32 = 3.2;
pub const PARKING_WIDTH_M: f32 = 2.3;
const GUTTER_WIDTH_M: f32 = 0.4;
/// The near and far edge of a crossing, beyond the mouth.
pub const CROSSING_M: [f32; 2] = [0.8, 4.2];
/// Where lanes end, beyond the mouth.
pub const STOP_LINE_M: f32 = 5.3;
/// The length over which a bridge's ramp steepens to its grade.
pub const SAG_M: f32 = 20.0;
/// The underside of the railway's deck and its top, above the sea, and half its width.
pub const VIADUCT_LEVELS_M: [f32; 2] = [STREET_LEVEL_M + 7.3, STREET_LEVEL_M + 8.4];
pub const VIADUCT_HALF_WIDTH_M: f32 = 3.9;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Streets {
    pub junctions: Vec<Junction>,
    pub roads: Vec<Road>,
    pub names: Vec<String>,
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
pub enum Overhead {
    Sky,
    Track,
    Station,
}

/// A straight road. Traffic keeps right; on a one-way road it runs from `ends[0]` to `ends[1]`.
#[derive(Clone, Debug, Serialize)]
pub struct Road {
    pub class: RoadClass,
    pub ends: [JunctionId; 2],
    pub start: Vec2,
    pub direction: Vec2,
    pub length_m: f32,
    /// From each end's junction centre to the mouth.
    pub mouths_m: [f32; 2],
    /// An index into [`Streets::names`].
    pub name: u32,
    pub overhead: Overhead,
}

#[derive(Clone, Debug, Serialize)]
pub struct Junction {
    pub position: Vec2,
    /// The avenue's and the street's number, where the two cross.
    pub cell: Option<IVec2>,
    /// Anticlockwise.
    pub arms: Vec<Arm>,
    /// `corners[i]` lies between `arms[i]` and the next arm.
    pub corners: Vec<Corner>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Arm {
    pub road: RoadId,
    /// Which end of the road this is: 0 or 1.
    pub end: usize,
    pub class: RoadClass,
    /// Away from the junction.
    pub direction: Vec2,
    pub mouth_m: f32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Corner {
    /// Where the two kerbs would meet if the corner were not rounded.
    pub apex: Vec2,
    /// The kerb, from the corner's own arm to the next.
    pub kerb: Vec<Vec2>,
}

impl Streets {
    /// It has no arms or corners until the junctions are shaped.
    pub fn add_junction(&mut self, position: Vec2, cell: Option<IVec2>) -> JunctionId {
        self.junctions.push(Junction {
            position,
            cell,
            arms: Vec::new(),
            corners: Vec::new(),
        });
        JunctionId::new(self.junctions.len() - 1)
    }

    /// Its mouths are at the junctions' centres until those are shaped.
    pub fn add_road(&mut self, class: RoadClass, ends: [JunctionId; 2], name: u32) {
        let [start, end] = ends.map(|id| self.junctions[id].position);
        let (direction, length_m) = (end - start).normalize_and_length();
        let overhead = Overhead::Sky;
        self.roads.push(Road {
            class,
            ends,
            start,
            direction,
            length_m,
            mouths_m: [0.0; 2],
            name,
            overhead,
        });
    }

    pub fn name(&self, road: RoadId) -> &str {
        &self.names[self.roads[road].name as usize]
    }

    pub fn nearest_road(&self, point: Vec2) -> RoadId {
        self.nearest_of((0..self.roads.len()).map(RoadId::new), point)
            .unwrap_or(RoadId(0))
    }

    /// The first of those whose centre line is nearest, to the centimetre.
    pub(super) fn nearest_of(
        &self,
        roads: impl Iterator<Item = RoadId>,
        point: Vec2,
    ) -> Option<RoadId> {
        roads.min_by_key(|&road| (100.0 * self.roads[road].distance_m(point)) as u32)
    }

    pub fn nearest_signal(&self, point: Vec2) -> Option<JunctionId> {
        let signalled =
            (0..self.junctions.len()).filter(|&index| self.junctions[index].is_signalled());
        signalled
            .min_by_key(|&index| self.junctions[index].position.distance_squared(point) as u64)
            .map(JunctionId::new)
    }

    /// The streets that meet at a junction, such as "5th Avenue and 12th Street".
    pub fn junction_name(&self, junction: JunctionId) -> String {
        let mut names: Vec<&str> = self.junctions[junction]
            .arms
            .iter()
            .map(|arm| self.name(arm.road))
            .collect();
        names.sort_unstable();
        names.dedup();
        names.join(" and ")
    }

    /// One block of a street, such as "5th Avenue at 12th Street".
    pub fn block_name(&self, road: RoadId) -> String {
        let own = self.name(road);
        let arms = self.roads[road]
            .ends
            .iter()
            .flat_map(|&end| &self.junctions[end].arms);
        let across = arms
            .map(|arm| self.name(arm.road))
            .find(|&name| name != own);
        across
            .filter(|_| self.roads[road].class != RoadClass::Bridge)
            .map_or(own.into(), |across| format!("{own} at {across}"))
    }

    /// A station is called after the cross street at the start of its road.
    pub fn station_name(&self, road: &Road) -> &str {
        let across = self.junctions[road.ends[0]]
            .arms
            .iter()
            .find(|arm| arm.direction.y == 0.0);
        self.name(across.expect("an avenue's junctions are on streets").road)
    }
}

impl RoadClass {
    /// The number of lanes along and against the road's direction.
    pub fn lanes(self) -> [usize; 2] {
        match self {
            Self::Avenue => [3, 0],
            Self::Street => [1, 1],
            Self::OneWay => [2, 0],
            Self::Boulevard | Self::Diagonal | Self::Shore | Self::Bridge => [2, 2],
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
        self.lanes().iter().sum::<usize>() as f32 * LANE_WIDTH_M / 2.0
    }

    /// From the centre line to the kerb.
    pub fn half_width_m(self) -> f32 {
        self.half_carriageway_m()
            + if self.has_parking() {
                PARKING_WIDTH_M
            } else {
                GUTTER_WIDTH_M
            }
    }

    fn sidewalk_m(self) -> f32 {
        match self {
            Self::Avenue => 5.6,
            Self::Street | Self::OneWay | Self::Bridge => 4.0,
            Self::Boulevard | Self::Diagonal | Self::Shore => 5.0,
        }
    }

    /// From the centre line to the building line.
    pub fn building_line_m(self) -> f32 {
        self.half_width_m() + self.sidewalk_m()
    }

    /// From the centre line to the middle of the part of the sidewalk that is free of furniture.
    pub fn walking_line_m(self) -> f32 {
        self.building_line_m() - self.walking_room_m() - 0.45
    }

    /// How far a person's centre may stray to either side of the walking line.
    pub fn walking_room_m(self) -> f32 {
        (self.sidewalk_m() - 2.0) / 2.0
    }

    pub fn speed_limit_mps(self, parameters: &Parameters) -> f32 {
        let kmh = match self {
            Self::Avenue | Self::Shore | Self::Bridge => parameters.avenue_speed_kmh,
            Self::Street | Self::OneWay | Self::Boulevard => parameters.street_speed_kmh,
            Self::Diagonal => parameters.diagonal_speed_kmh,
        };
        kmh / KMH_PER_MPS
    }
}

impl Road {
    pub fn point(&self, along_m: f32, left_m: f32) -> Vec2 {
        self.start + self.direction * along_m + self.direction.perp() * left_m
    }

    /// The asphalt's height above the sea. A bridge climbs from each stop line, first ever more
    /// steeply, then evenly, and then over a long crest.
    pub fn level(&self, along_m: f32) -> f32 {
        /// The gentlest still leaves headroom over the promenade.
        const GRADES: [f32; 2] = [0.05, 0.075];
        const CREST_M: f32 = 42.0;
        if self.class != RoadClass::Bridge {
            return STREET_LEVEL_M;
        }
        let [from, to] = self.span(STOP_LINE_M);
        let climbed_m = (along_m - from).min(to - along_m).max(0.0);
        let half_m = (to - from) / 2.0;
        let crest_m = half_m / 2.0;
        let run = |climbed_m: f32| {
            let sagging_m = climbed_m.min(SAG_M);
            climbed_m - sagging_m + square(sagging_m) / (2.0 * SAG_M)
                - square((climbed_m - crest_m).max(0.0)) / (2.0 * crest_m)
        };
        STREET_LEVEL_M + run(climbed_m) * (CREST_M / run(half_m)).clamp(GRADES[0], GRADES[1])
    }

    pub fn surface(&self, along_m: f32, left_m: f32) -> Vec3 {
        self.point(along_m, left_m).extend(self.level(along_m))
    }

    /// Distances along [`Road::span`], close enough for straight pieces to follow its level.
    pub fn stations(&self, margin_m: f32) -> Vec<f32> {
        const PIECE_M: f32 = 14.0;
        let [first, last] = self.span(margin_m);
        let [from, to] = self.span(STOP_LINE_M);
        if self.class != RoadClass::Bridge {
            return vec![first, last];
        }
        let sag = [0.0, 0.25, 0.5, 0.75].map(|share| share * SAG_M);
        let pieces = ((to - from) / PIECE_M).ceil();
        let even =
            (0..=pieces as u32).map(|piece| lerp(from + SAG_M, to - SAG_M, piece as f32 / pieces));
        let ramps = sag
            .into_iter()
            .map(|run| from + run)
            .chain(even)
            .chain(sag.into_iter().rev().map(|run| to - run));
        [first]
            .into_iter()
            .chain(ramps.filter(|&along| along > first && along < last))
            .chain([last])
            .collect()
    }

    /// How far along the road a point lies, and how far to its left.
    pub fn locate(&self, point: Vec2) -> Vec2 {
        Vec2::new(
            self.direction.dot(point - self.start),
            self.direction.perp_dot(point - self.start),
        )
    }

    /// From its centre line.
    pub fn distance_m(&self, point: Vec2) -> f32 {
        distance_to_segment(point, self.start, self.point(self.length_m, 0.0))
    }

    pub fn middle(&self) -> Vec2 {
        self.point(self.length_m / 2.0, 0.0)
    }

    /// The stretch that begins `margin_m` beyond each mouth, as distances along the road.
    pub fn span(&self, margin_m: f32) -> [f32; 2] {
        [
            self.mouths_m[0] + margin_m,
            self.length_m - self.mouths_m[1] - margin_m,
        ]
    }

    /// The asphalt along [`Road::span`].
    pub fn outline(&self, margin_m: f32) -> Polygon {
        let [from, to] = self.span(margin_m);
        let half = self.class.half_width_m();
        Polygon(vec![
            self.point(from, -half),
            self.point(to, -half),
            self.point(to, half),
            self.point(from, half),
        ])
    }

    pub fn bounds(&self) -> Rect {
        Polygon(vec![self.start, self.point(self.length_m, 0.0)])
            .bounds()
            .grown(self.class.building_line_m())
    }
}

impl Arm {
    /// The offset from the junction's centre of a point on this arm.
    pub fn offset(&self, along_m: f32, left_m: f32) -> Vec2 {
        self.direction * along_m + self.direction.perp() * left_m
    }
}

impl Junction {
    /// Convex pieces that cover the asphalt between the mouths, and the slivers that rounding takes
    /// off each corner.
    pub fn asphalt(&self) -> Vec<Polygon> {
        let slivers = self.corners.iter().flat_map(|corner| {
            corner
                .kerb
                .windows(2)
                .map(|piece| vec![corner.apex, piece[0], piece[1]])
        });
        let core = self.core();
        let wedges = core.edges().map(|(a, b)| vec![self.position, a, b]);
        wedges
            .chain(slivers)
            .map(Polygon)
            .filter(|piece| piece.area() > 1e-3)
            .collect()
    }

    /// The asphalt between the mouths, as it would be with sharp corners.
    fn core(&self) -> Polygon {
        let rim = self
            .arms
            .iter()
            .zip(&self.corners)
            .flat_map(|(arm, corner)| {
                let mouth = |side: f32| {
                    self.position + arm.offset(arm.mouth_m, side * arm.class.half_width_m())
                };
                [mouth(-1.0), mouth(1.0), corner.apex]
            });
        Polygon::welded(rim.collect())
    }

    /// The asphalt with its rounded corners, out to `margin_m` beyond each mouth, which must be
    /// further than the rounding reaches.
    pub fn outline(&self, margin_m: f32) -> Polygon {
        let rim = self
            .arms
            .iter()
            .zip(&self.corners)
            .flat_map(|(arm, corner)| {
                let mouth = |side: f32| {
                    self.position
                        + arm.offset(arm.mouth_m + margin_m, side * arm.class.half_width_m())
                };
                [mouth(-1.0), mouth(1.0)]
                    .into_iter()
                    .chain(corner.kerb.iter().copied())
            });
        Polygon::welded(rim.collect())
    }

    pub fn next_arm(&self, index: usize) -> usize {
        (index + 1) % self.arms.len()
    }

    pub fn previous_arm(&self, index: usize) -> usize {
        (index + self.arms.len() - 1) % self.arms.len()
    }

    /// A mere bend in a road has neither signals nor crossings.
    pub fn is_signalled(&self) -> bool {
        self.arms.len() > 2
    }

    /// Where lines that run beside arm `index` and the next arm, each at its class's `offset`
    /// from the centre line, meet.
    pub fn meeting_point(&self, index: usize, offset: fn(RoadClass) -> f32) -> Vec2 {
        let a = self.arms[index];
        let b = self.arms[self.next_arm(index)];
        let on_a = a.offset(0.0, offset(a.class));
        let on_b = b.offset(0.0, -offset(b.class));
        let sine = a.direction.perp_dot(b.direction);
        if sine.abs() < 0.05 {
            return self.position + (on_a + on_b) / 2.0;
        }
        self.position + on_a + a.direction * ((on_b - on_a).perp_dot(b.direction) / sine)
    }
}
