//! What lies side by side on a road, and the usual arrangement for each class of road.

use super::FURNITURE_LINE_M;
use crate::base::math::KMH_PER_MPS;
use crate::recipe::{Parameters, TrafficSide};
use serde::Serialize;

pub const LANE_WIDTH_M: f32 = 3.2;
pub const PARKING_WIDTH_M: f32 = 2.3;
const GUTTER_WIDTH_M: f32 = 0.4;
const CYCLE_LANE_WIDTH_M: f32 = 1.7;
const MEDIAN_WIDTH_M: f32 = 3.0;
/// A narrower sidewalk has room for nothing but lamps and signs.
const MIN_FURNISHED_SIDEWALK_M: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum RoadClass {
    /// On the grid it is one-way, so that it can carry a green wave.
    Avenue,
    Street,
    /// A street with both lanes running one way.
    OneWay,
    /// A wide cross street.
    Boulevard,
    Diagonal,
    /// The drive around the island or a town, on which the streets end.
    Shore,
    /// One of the great bridges, which are straight and arch high over a river.
    Bridge,
    /// The narrowest street, paved with setts, where nobody parks.
    Lane,
    /// A ring road, with a median and cycle lanes.
    Parkway,
    /// A main road whose outer lanes are for buses.
    Busway,
}

/// What one band of a road is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum BandUse {
    Driving(Flow),
    /// Other vehicles use it only to turn or to park.
    Bus(Flow),
    Cycle(Flow),
    Parking,
    Gutter,
    Median,
}

/// Which way traffic runs, compared with its road.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Flow {
    Along,
    Against,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Band {
    pub usage: BandUse,
    pub width_m: f32,
}

/// A band, with the distance of its middle to the left of the centre line.
#[derive(Clone, Copy)]
pub struct PlacedBand {
    pub usage: BandUse,
    pub width_m: f32,
    pub left_m: f32,
}

/// The bands from a road's right kerb to its left, and a sidewalk beyond each. The centre line lies
/// halfway between the kerbs.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CrossSection {
    bands: Vec<Band>,
    widths: RoadWidths,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RoadWidths {
    /// From the centre line to the kerb.
    pub half_width_m: f32,
    pub sidewalk_m: f32,
}

/// How many lanes run in a road's direction, and how many against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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

impl BandUse {
    /// Which way its vehicles run, if it is a lane for motor traffic.
    pub fn motor_flow(self) -> Option<Flow> {
        match self {
            Self::Driving(flow) | Self::Bus(flow) => Some(flow),
            Self::Cycle(_) | Self::Parking | Self::Gutter | Self::Median => None,
        }
    }

    fn usual_width_m(self) -> f32 {
        match self {
            Self::Driving(_) | Self::Bus(_) => LANE_WIDTH_M,
            Self::Cycle(_) => CYCLE_LANE_WIDTH_M,
            Self::Parking => PARKING_WIDTH_M,
            Self::Gutter => GUTTER_WIDTH_M,
            Self::Median => MEDIAN_WIDTH_M,
        }
    }
}

impl RoadClass {
    /// Its usual cross-section.
    pub fn section(self, side: TrafficSide) -> CrossSection {
        use BandUse::*;
        const UP: BandUse = Driving(Flow::Along);
        const DOWN: BandUse = Driving(Flow::Against);
        let (uses, sidewalk_m): (&[BandUse], f32) = match self {
            Self::Avenue => (&[Parking, UP, UP, UP, Parking], 5.6),
            Self::Street => (&[Parking, UP, DOWN, Parking], 4.0),
            Self::OneWay => (&[Parking, UP, UP, Parking], 4.0),
            Self::Boulevard | Self::Diagonal | Self::Shore => {
                (&[Gutter, UP, UP, DOWN, DOWN, Gutter], 5.0)
            }
            Self::Bridge => (&[Gutter, UP, UP, DOWN, DOWN, Gutter], 4.0),
            Self::Lane => (&[Gutter, UP, DOWN, Gutter], 2.2),
            Self::Parkway => (
                &[
                    Cycle(Flow::Along),
                    UP,
                    UP,
                    Median,
                    DOWN,
                    DOWN,
                    Cycle(Flow::Against),
                ],
                5.0,
            ),
            Self::Busway => (
                &[
                    Gutter,
                    Bus(Flow::Along),
                    UP,
                    DOWN,
                    Bus(Flow::Against),
                    Gutter,
                ],
                5.0,
            ),
        };
        CrossSection::of_usual_widths(uses, sidewalk_m, side)
    }

    /// The widths of its usual cross-section.
    pub fn widths(self) -> RoadWidths {
        self.section(TrafficSide::Right).widths
    }

    pub fn is_side_street(self) -> bool {
        matches!(self, Self::Street | Self::OneWay | Self::Lane)
    }

    /// Where two roads meet without signals, the one with the higher rank goes first.
    pub fn rank(self) -> u8 {
        match self {
            Self::Lane => 0,
            Self::Street | Self::OneWay => 1,
            Self::Boulevard | Self::Busway | Self::Diagonal => 2,
            Self::Avenue | Self::Shore | Self::Bridge | Self::Parkway => 3,
        }
    }

    /// The steepest that such a road is laid out, as a rise over a run.
    pub fn max_grade(self) -> f32 {
        match self {
            Self::Shore | Self::Bridge | Self::Parkway => 0.08,
            Self::Avenue | Self::Boulevard | Self::Diagonal | Self::Busway => 0.12,
            Self::Street | Self::OneWay | Self::Lane => 0.2,
        }
    }

    /// Its usual speed limit.
    pub fn speed_limit_mps(self, parameters: &Parameters) -> f32 {
        /// A lane's limit, as a share of a street's.
        const LANE_SHARE: f32 = 0.75;
        let limit_kmh = match self {
            Self::Avenue | Self::Shore | Self::Bridge => parameters.avenue_speed_kmh,
            Self::Street | Self::OneWay | Self::Boulevard | Self::Busway => {
                parameters.street_speed_kmh
            }
            Self::Diagonal | Self::Parkway => parameters.diagonal_speed_kmh,
            Self::Lane => LANE_SHARE * parameters.street_speed_kmh,
        };
        limit_kmh / KMH_PER_MPS
    }
}

impl CrossSection {
    pub fn new(bands: Vec<Band>, sidewalk_m: f32) -> Self {
        // A seed's lots depend on the last bit of this, so the two sums are rounded apart.
        let half_of = |are_lanes: bool| {
            let chosen = bands
                .iter()
                .filter(|band| band.usage.motor_flow().is_some() == are_lanes);
            chosen.map(|band| f64::from(band.width_m)).sum::<f64>() as f32 / 2.0
        };
        let widths = RoadWidths {
            half_width_m: half_of(true) + half_of(false),
            sidewalk_m,
        };
        Self { bands, widths }
    }

    /// `uses` are listed for traffic that keeps right, and are mirrored for the other side.
    fn of_usual_widths(uses: &[BandUse], sidewalk_m: f32, side: TrafficSide) -> Self {
        let band = |&usage: &BandUse| Band {
            usage,
            width_m: usage.usual_width_m(),
        };
        let mut bands: Vec<Band> = uses.iter().map(band).collect();
        if side == TrafficSide::Left {
            bands.reverse();
        }
        Self::new(bands, sidewalk_m)
    }

    /// An avenue that has no twin to carry the other direction.
    pub fn two_way_avenue(side: TrafficSide) -> Self {
        let [up, down] = [Flow::Along, Flow::Against].map(BandUse::Driving);
        let uses = [BandUse::Parking, up, up, down, down, BandUse::Parking];
        Self::of_usual_widths(&uses, RoadClass::Avenue.widths().sidewalk_m, side)
    }

    pub fn bands(&self) -> &[Band] {
        &self.bands
    }

    pub fn widths(&self) -> RoadWidths {
        self.widths
    }

    /// Each band with its place, from right to left.
    pub fn placed_bands(&self) -> impl Iterator<Item = PlacedBand> + Clone + '_ {
        let right_kerb_m = -self.widths.half_width_m;
        self.bands
            .iter()
            .scan(right_kerb_m, |edge_m, &Band { usage, width_m }| {
                let left_m = *edge_m + width_m / 2.0;
                *edge_m += width_m;
                Some(PlacedBand {
                    usage,
                    width_m,
                    left_m,
                })
            })
    }

    /// The lanes that run one way, from their own kerb inwards.
    pub fn lanes(&self, flow: Flow, side: TrafficSide) -> Vec<PlacedBand> {
        let mut lanes: Vec<PlacedBand> = self
            .placed_bands()
            .filter(|band| band.usage.motor_flow() == Some(flow))
            .collect();
        let kerb_is_on_the_left = (flow == Flow::Along) == (side == TrafficSide::Left);
        if kerb_is_on_the_left {
            lanes.reverse();
        }
        lanes
    }

    pub fn lane_counts(&self) -> LaneCounts {
        let count = |flow: Flow| {
            self.bands
                .iter()
                .filter(|band| band.usage.motor_flow() == Some(flow))
                .count()
        };
        LaneCounts {
            along: count(Flow::Along),
            against: count(Flow::Against),
        }
    }

    /// Its first band of some use.
    pub fn band(&self, usage: BandUse) -> Option<PlacedBand> {
        self.placed_bands().find(|band| band.usage == usage)
    }

    pub fn has_parking(&self) -> bool {
        self.band(BandUse::Parking).is_some()
    }
}

impl RoadWidths {
    /// The distance from the centre line to the building line, at the back of the sidewalk.
    pub fn building_line_m(self) -> f32 {
        self.half_width_m + self.sidewalk_m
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
        // The width that is kept clear beside the kerb and the walls together.
        let clearances_m = if self.has_room_for_furniture() {
            2.0
        } else {
            1.2
        };
        (self.sidewalk_m - clearances_m) / 2.0
    }

    /// The distance from the centre line to the line on which street furniture stands.
    pub fn furniture_line_m(self) -> f32 {
        let behind_kerb_m = if self.has_room_for_furniture() {
            FURNITURE_LINE_M
        } else {
            0.35
        };
        self.half_width_m + behind_kerb_m
    }

    /// Whether the sidewalk is wide enough for trees, bins and benches.
    pub fn has_room_for_furniture(self) -> bool {
        self.sidewalk_m >= MIN_FURNISHED_SIDEWALK_M
    }
}
