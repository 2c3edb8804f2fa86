//! Buildings, and the centres of land value that set their heights.

use super::ground::SIDEWALK_LEVEL_M;
use crate::base::id::ThingId;
use crate::base::math::ln;
use crate::base::polygon::Polygon;
use crate::recipe::Parameters;
use glam::{Vec2, Vec3};
use serde::Serialize;
use std::f32::consts::TAU;

/// From the wall to the foot and the head of a stoop, and its rise.
pub const STOOP_M: [f32; 2] = [2.1, 0.9];
pub const STOOP_RISE_M: f32 = 0.64;

#[derive(Clone, Debug, Serialize)]
pub struct Centre {
    pub name: String,
    pub position: Vec2,
    /// The median height at the centre itself.
    pub h0_m: f32,
}

/// The centre that gives a point the taller building.
pub fn strongest_centre<'a>(
    centres: &'a [Centre],
    point: Vec2,
    parameters: &Parameters,
) -> &'a Centre {
    let log_height = |centre: &Centre| {
        ln(centre.h0_m) - parameters.beta / parameters.lambda_m * centre.position.distance(point)
    };
    let rated = centres.iter().map(|centre| (log_height(centre), centre));
    rated
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .expect("every city has a centre")
        .1
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Family {
    GlassTower,
    DecoTower,
    MasonryOffice,
    ConcreteOffice,
    Apartments,
    Tenement,
    RowHouse,
    Warehouse,
    Civic,
    Garage,
    /// It stands alone in a garden.
    House,
}

impl Family {
    pub const ALL: [Self; 11] = [
        Self::GlassTower,
        Self::DecoTower,
        Self::MasonryOffice,
        Self::ConcreteOffice,
        Self::Apartments,
        Self::Tenement,
        Self::RowHouse,
        Self::Warehouse,
        Self::Civic,
        Self::Garage,
        Self::House,
    ];
}

/// What a building is for, above any shops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Use {
    Homes,
    Offices,
    Hotel,
    Workshops,
    Storage,
    Garage,
    School,
    Museum,
    Church,
    Government,
    Market,
    PowerPlant,
    Waterworks,
    Lighthouse,
    Broadcasting,
}

impl Use {
    pub fn name(self) -> &'static str {
        match self {
            Self::Homes => "Homes",
            Self::Offices => "Offices",
            Self::Hotel => "Hotel",
            Self::Workshops => "Workshops",
            Self::Storage => "Storage",
            Self::Garage => "Garage",
            Self::School => "School",
            Self::Museum => "Museum",
            Self::Church => "Church",
            Self::Government => "Government",
            Self::Market => "Market",
            Self::PowerPlant => "Power plant",
            Self::Waterworks => "Waterworks",
            Self::Lighthouse => "Lighthouse",
            Self::Broadcasting => "Broadcasting",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Roof {
    Flat,
    Gable,
    Hip,
    Mansard,
    Pyramid,
    /// Diminishing steps under a needle.
    Spire,
    /// A flat roof with an aerial.
    Mast,
    /// A half barrel.
    Vault,
    Dome,
    /// A gable, with a pair of steeples at the front.
    Steeples,
    /// A clock stage under a pointed cap.
    Clock,
    /// A concrete shaft with a pod near its top.
    Needle,
    /// A flat roof with tall chimneys.
    Stacks,
    /// A flat roof with a water tower.
    Tank,
    /// A lighthouse's tower and lamp.
    Lantern,
}

/// How far up a [`Roof::Needle`] its pod is.
pub const NEEDLE_POD_SHARE: f32 = 0.68;
/// The pod's greatest radius, its number of sides, and how far its roof rises over its floor.
pub const NEEDLE_POD_RADIUS_M: f32 = 21.0;
pub const NEEDLE_POD_SIDES: u32 = 20;
pub const NEEDLE_POD_HEIGHT_M: f32 = 18.0;
/// Walls that reach no further than this past the lowest tier do not widen a footprint.
const LEAST_OVERHANG_M: f32 = 0.1;

impl Roof {
    /// Whether it slopes from the eaves, and so has no deck or parapet.
    pub fn is_pitched(self) -> bool {
        matches!(
            self,
            Self::Gable | Self::Hip | Self::Mansard | Self::Vault | Self::Steeples
        )
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Tier {
    /// Convex, but for courts and notched corners.
    pub outline: Polygon,
    /// The same corners at its top, if its walls lean. The lowest and highest tiers stand upright.
    pub head: Option<Polygon>,
    /// The number of floors from the street to this tier's roof.
    pub top_floor: u32,
}

impl Tier {
    pub fn upright(outline: Polygon, top_floor: u32) -> Self {
        Self {
            outline,
            head: None,
            top_floor,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Building {
    pub id: ThingId,
    pub lot: Polygon,
    pub family: Family,
    /// From the sidewalk to the top of its tiers. [`Building::main_roof_m`] is the height that users are told.
    pub height_m: f32,
    pub tiers: Vec<Tier>,
    pub roof: Roof,
    /// From the main roof to the top of what stands on it.
    pub roof_rise_m: f32,
    /// sRGB.
    pub wall_color: [u8; 3],
    /// Bit `i` is set if edge `i` of the lowest tier faces a street.
    pub fronts: u32,
    pub has_shops: bool,
    pub is_stuccoed: bool,
    /// Whether its lot faces a park.
    pub park_side: bool,
    /// Whether the bid-rent model set its height.
    pub bid_rent: bool,
    pub usage: Use,
    pub year: u16,
    /// L/L0: 1 at a centre, falling towards 0.
    pub land_value: f32,
    /// Indices into the city's districts and the streets' names.
    pub district: u16,
    pub street: u32,
    pub number: u32,
    /// Only a public building's or a landmark's is stored; the dossier derives the others.
    pub name: Option<String>,
}

impl Building {
    pub fn top_tier(&self) -> &Tier {
        &self.tiers[self.tiers.len() - 1]
    }

    /// The tiers that have a flat roof of their own.
    pub fn decks(&self) -> impl Iterator<Item = &Tier> {
        self.tiers[..self.tiers.len() - usize::from(self.roof.is_pitched())]
            .iter()
            .filter(|tier| tier.head.is_none())
    }

    /// Where they stand on a roof of [`Roof::Stacks`].
    pub fn chimneys(&self) -> [Vec2; 3] {
        let top = &self.top_tier().outline;
        [-0.3, 0.0, 0.3].map(|along| top.centroid() + Vec2::X * along * top.bounds().size().x)
    }

    pub fn floors(&self) -> u32 {
        self.top_tier().top_floor
    }

    pub fn floor_m(&self) -> f32 {
        self.height_m / self.floors() as f32
    }

    /// The height above the sea of the main roof.
    pub fn eaves(&self) -> f32 {
        self.level(self.floors() as f32)
    }

    /// The height above the sea of a floor, counting the street's as 0.
    pub fn level(&self, floor: f32) -> f32 {
        SIDEWALK_LEVEL_M + self.height_m * floor / self.floors() as f32
    }

    /// Whether steps lead up to its door, across a forecourt.
    pub fn has_stoop(&self) -> bool {
        self.family == Family::RowHouse && self.lot.distance_to_outline(self.door().0) > 1.0
    }

    /// From the sidewalk to the very top.
    pub fn peak_m(&self) -> f32 {
        self.height_m + self.roof_rise_m
    }

    /// From the sidewalk to the main roof. A lighthouse and a broadcasting tower stand on a low base, which is all that
    /// their tiers describe; their main roofs are the lantern's and the pod's.
    pub fn main_roof_m(&self) -> f32 {
        match self.roof {
            Roof::Lantern => self.peak_m(),
            Roof::Needle => {
                self.height_m + NEEDLE_POD_SHARE * self.roof_rise_m + NEEDLE_POD_HEIGHT_M
            }
            _ => self.height_m,
        }
    }

    /// The family that users are told. A lighthouse only borrows a house's walls for its base.
    pub fn listed_family(&self) -> Family {
        if self.usage == Use::Lighthouse {
            Family::Civic
        } else {
            self.family
        }
    }

    /// The ground that it covers, seen from above, without its trim. That is its lowest tier, unless it twists, bulges
    /// or carries a pod.
    pub fn footprint(&self) -> Polygon {
        let ground = &self.tiers[0].outline;
        let outlines = self
            .tiers
            .iter()
            .flat_map(|tier| [&tier.outline].into_iter().chain(&tier.head));
        let mut corners: Vec<Vec2> = outlines
            .flat_map(|outline| outline.0.iter().copied())
            .collect();
        if self.roof == Roof::Needle {
            let centre = self.top_tier().outline.centroid();
            let spoke = |side: u32| Vec2::from_angle(TAU * side as f32 / NEEDLE_POD_SIDES as f32);
            corners.extend(
                (0..NEEDLE_POD_SIDES).map(|side| centre + spoke(side) * NEEDLE_POD_RADIUS_M),
            );
        }
        let overhangs = |&corner: &Vec2| {
            !ground.contains(corner) && ground.distance_to_outline(corner) > LEAST_OVERHANG_M
        };
        if corners.iter().any(overhangs) {
            Polygon::convex_hull(corners)
        } else {
            ground.clone()
        }
    }

    /// How many households it would hold as homes.
    pub fn dwellings(&self) -> u32 {
        const DWELLING_M2: f32 = 110.0;
        if matches!(self.family, Family::House | Family::RowHouse) {
            return 1;
        }
        ((self.floor_area_m2() / DWELLING_M2) as u32).max(1)
    }

    /// Above any shops.
    pub fn floor_area_m2(&self) -> f32 {
        let bottoms = [u32::from(self.has_shops)]
            .into_iter()
            .chain(self.tiers.iter().map(|tier| tier.top_floor));
        self.tiers
            .iter()
            .zip(bottoms)
            .map(|(tier, bottom)| tier.outline.area() * (tier.top_floor - bottom) as f32)
            .sum()
    }

    pub fn is_front(&self, edge: usize) -> bool {
        self.fronts >> edge & 1 == 1
    }

    pub fn encloses(&self, point: Vec3, margin_m: f32) -> bool {
        let flat = point.truncate();
        let tops = self
            .tiers
            .iter()
            .map(|tier| self.level(tier.top_floor as f32));
        let bottoms = [f32::MIN].into_iter().chain(tops.clone());
        self.tiers
            .iter()
            .zip(bottoms.zip(tops))
            .any(|(tier, (bottom, top))| {
                (bottom - margin_m..top + margin_m).contains(&point.z)
                    && (tier.outline.contains(flat)
                        || tier.outline.distance_to_outline(flat) < margin_m)
            })
    }
}
