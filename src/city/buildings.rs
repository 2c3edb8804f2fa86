//! Buildings, and the centres of land value that set their heights.

use super::EntranceEdge;
use super::ground::SIDEWALK_LEVEL_M;
use crate::base::id::ThingId;
use crate::base::math::ln;
use crate::base::polygon::Polygon;
use crate::recipe::Parameters;
use glam::{Vec2, Vec3};
use serde::Serialize;
use std::f32::consts::TAU;

/// How far from the wall the bottom of a stoop's steps is.
pub const STOOP_FOOT_M: f32 = 2.1;
/// How far from the wall the top of a stoop's steps is.
pub const STOOP_HEAD_M: f32 = 0.9;
/// How high a stoop's steps climb.
pub const STOOP_RISE_M: f32 = 0.64;

/// A peak of land value in the bid-rent model, such as midtown.
#[derive(Clone, Debug, Serialize)]
pub struct CityCentre {
    pub name: String,
    pub position: Vec2,
    /// The median height of the buildings at the centre itself: the model's H0.
    pub median_height_m: f32,
}

/// The centre that gives a point the tallest building. By the bid-rent model, the median height at
/// a distance d from a centre is H0 · exp(-β · d / λ).
pub fn strongest_centre<'a>(
    centres: &'a [CityCentre],
    point: Vec2,
    parameters: &Parameters,
) -> &'a CityCentre {
    let decay_per_m = parameters.beta / parameters.lambda_m;
    let log_height = |centre: &CityCentre| {
        ln(centre.median_height_m) - decay_per_m * centre.position.distance(point)
    };
    let (_, strongest) = centres
        .iter()
        .map(|centre| (log_height(centre), centre))
        .max_by(|(a, _), (b, _)| a.total_cmp(b))
        .expect("every city has a centre");
    strongest
}

/// A building's architectural type, which decides its walls and windows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum BuildingFamily {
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

impl BuildingFamily {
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

    /// Whether its windows are lit as an office's are: by working hours, and several at a time.
    pub fn is_office(self) -> bool {
        match self {
            Self::GlassTower | Self::DecoTower | Self::MasonryOffice | Self::ConcreteOffice => true,
            Self::Apartments
            | Self::Tenement
            | Self::RowHouse
            | Self::Warehouse
            | Self::Civic
            | Self::Garage
            | Self::House => false,
        }
    }
}

/// What a building is for, above any shops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum BuildingUse {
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
    BuildingSite,
    Derelict,
    Shops,
    Factory,
    WasteWorks,
    Police,
    FireStation,
    Clinic,
    Hospital,
    University,
    Theatre,
    Terminal,
}

impl BuildingUse {
    /// The name that users are shown.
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
            Self::BuildingSite => "Building site",
            Self::Derelict => "Derelict",
            Self::Shops => "Shops",
            Self::Factory => "Factory",
            Self::WasteWorks => "Waste works",
            Self::Police => "Police station",
            Self::FireStation => "Fire station",
            Self::Clinic => "Clinic",
            Self::Hospital => "Hospital",
            Self::University => "University",
            Self::Theatre => "Theatre",
            Self::Terminal => "Terminal",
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
    /// A factory's row of slopes, each ending in a strip of glass.
    Sawtooth,
}

/// The height of a [`Roof::Needle`]'s pod, as a share of the needle's own.
pub const NEEDLE_POD_SHARE: f32 = 0.68;
/// The pod's greatest radius.
pub const NEEDLE_POD_RADIUS_M: f32 = 21.0;
pub const NEEDLE_POD_SIDES: u32 = 20;
/// How far the pod's roof rises above its floor.
pub const NEEDLE_POD_HEIGHT_M: f32 = 18.0;
/// Walls that reach no further than this past the lowest tier do not widen a footprint.
const MIN_OVERHANG_M: f32 = 0.1;

impl Roof {
    /// Whether it slopes from the eaves, and so has no deck or parapet.
    pub fn is_pitched(self) -> bool {
        matches!(
            self,
            Self::Gable | Self::Hip | Self::Mansard | Self::Vault | Self::Steeples
        )
    }
}

/// One prism of a building. Each stands on the one before.
#[derive(Clone, Debug, Serialize)]
pub struct Tier {
    /// Its outline at the bottom, which is convex but for courts and notched corners.
    pub outline: Polygon,
    /// The same vertices at its top, if its walls lean. The lowest and highest tiers stand upright.
    pub top_outline: Option<Polygon>,
    /// The number of floors from the street to this tier's roof.
    pub top_floor: u32,
}

impl Tier {
    pub fn upright(outline: Polygon, top_floor: u32) -> Self {
        Self {
            outline,
            top_outline: None,
            top_floor,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Building {
    pub id: ThingId,
    pub lot: Polygon,
    pub family: BuildingFamily,
    /// From the sidewalk to the top of its tiers. Users are shown [`Building::main_roof_height_m`]
    /// instead.
    pub height_m: f32,
    /// From the lowest to the highest.
    pub tiers: Vec<Tier>,
    pub roof: Roof,
    /// From the main roof to the top of what stands on it.
    pub roof_rise_m: f32,
    /// In sRGB.
    pub wall_color: [u8; 3],
    /// Bit `i` is set if edge `i` of the lowest tier faces a street.
    pub street_edge_mask: u32,
    pub has_shops: bool,
    pub is_stuccoed: bool,
    /// Whether its lot faces a park.
    pub faces_park: bool,
    /// Whether the bid-rent model set its height.
    pub has_bid_rent_height: bool,
    pub usage: BuildingUse,
    pub year_built: u16,
    /// The value of its land as a share of that at a centre: the model's L/L0.
    pub land_value: f32,
    /// An index into the city's districts.
    pub district_index: u16,
    /// The street of its address, as an index into the streets' names.
    pub street_name_index: u32,
    pub house_number: u32,
    /// Only a public building or a landmark stores a name. The dossier derives the others.
    pub name: Option<String>,
    pub foundation: Foundation,
}

/// How a building meets the ground. It is derived.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Foundation {
    /// The height above the sea of its ground floor, which is that of the ground at its door.
    pub base_level_m: f32,
    /// The height of the lowest ground around it. A plinth makes up the difference.
    pub foot_level_m: f32,
    /// Bit `i` is set if the ground along edge `i` of the lowest tier is too far from the base for
    /// shops.
    pub sloping_edge_mask: u32,
    /// On a slope, the end of its wall that the door moves up to, so that no window is buried.
    pub door_end: Option<WallEnd>,
}

/// One end of a wall, seen from outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum WallEnd {
    Left,
    Right,
}

impl Foundation {
    /// That of any building on flat land.
    pub const FLAT: Self = Self {
        base_level_m: SIDEWALK_LEVEL_M,
        foot_level_m: SIDEWALK_LEVEL_M,
        sloping_edge_mask: 0,
        door_end: None,
    };
}

impl Building {
    pub fn top_tier(&self) -> &Tier {
        &self.tiers[self.tiers.len() - 1]
    }

    /// The tiers that have a flat roof of their own.
    pub fn flat_roofed_tiers(&self) -> impl Iterator<Item = &Tier> {
        let pitched_count = usize::from(self.roof.is_pitched());
        let unpitched = &self.tiers[..self.tiers.len() - pitched_count];
        unpitched.iter().filter(|tier| tier.top_outline.is_none())
    }

    /// Where the chimneys of a [`Roof::Stacks`] stand: in a row from its front to its back, through
    /// the roof's middle.
    pub fn chimney_positions(&self) -> [Vec2; 3] {
        const WIDTH_SHARES: [f32; 3] = [-0.3, 0.0, 0.3];
        let roof = &self.top_tier().outline;
        let centre = roof.centroid();
        let EntranceEdge { start, end, .. } = self.entrance_edge();
        let inward = (end - start).normalize().perp();
        let depth_m = 2.0 * roof.extent_along(centre, inward);
        WIDTH_SHARES.map(|share| centre + inward * share * depth_m)
    }

    pub fn floor_count(&self) -> u32 {
        self.top_tier().top_floor
    }

    pub fn floor_height_m(&self) -> f32 {
        self.height_m / self.floor_count() as f32
    }

    /// The height above the sea of the top of its walls.
    pub fn eaves_level_m(&self) -> f32 {
        self.floor_level_m(self.floor_count() as f32)
    }

    /// The height above the sea of a floor, counting the street's as 0.
    pub fn floor_level_m(&self, floor: f32) -> f32 {
        self.foundation.base_level_m + self.height_m * floor / self.floor_count() as f32
    }

    /// The height above the sea of the top of one of its tiers.
    pub(super) fn roof_level_m(&self, tier: &Tier) -> f32 {
        self.floor_level_m(tier.top_floor as f32)
    }

    /// Whether steps lead up to its door, across a forecourt.
    pub fn has_stoop(&self) -> bool {
        const MIN_FORECOURT_M: f32 = 1.0;
        if self.family != BuildingFamily::RowHouse {
            return false;
        }
        let threshold = self.door().threshold;
        self.lot.distance_to_outline(threshold) > MIN_FORECOURT_M
    }

    /// Whether its top is a flat deck that stairs may lead up to.
    pub fn has_roof_deck(&self) -> bool {
        matches!(self.roof, Roof::Flat | Roof::Mast)
    }

    /// Whether the housing of stairs and lifts on its flat roof is high enough to show on the
    /// skyline.
    pub fn has_tall_bulkhead(&self) -> bool {
        const MAX_LOW_BULKHEAD_M: f32 = 3.0;
        self.has_roof_deck() && self.roof_rise_m > MAX_LOW_BULKHEAD_M
    }

    /// The height from the sidewalk to the very top.
    pub fn peak_height_m(&self) -> f32 {
        self.height_m + self.roof_rise_m
    }

    /// The height above the sea of its very top.
    pub fn peak_level_m(&self) -> f32 {
        self.foundation.base_level_m + self.peak_height_m()
    }

    /// Whether the edge of the lowest tier with this index has shops behind it.
    pub fn is_shop_edge(&self, edge: usize) -> bool {
        self.has_shops
            && self.is_street_edge(edge)
            && self.foundation.sloping_edge_mask >> edge & 1 == 0
    }

    /// The height from the sidewalk to the main roof. A lighthouse and a broadcasting tower stand
    /// on a low base, which is all that their tiers describe; their main roofs are the lantern's
    /// and the pod's.
    pub fn main_roof_height_m(&self) -> f32 {
        match self.roof {
            Roof::Lantern => self.peak_height_m(),
            Roof::Needle => {
                self.height_m + NEEDLE_POD_SHARE * self.roof_rise_m + NEEDLE_POD_HEIGHT_M
            }
            _ => self.height_m,
        }
    }

    /// The family that users are shown. A lighthouse only borrows a house's walls for its base.
    pub fn reported_family(&self) -> BuildingFamily {
        if self.usage == BuildingUse::Lighthouse {
            BuildingFamily::Civic
        } else {
            self.family
        }
    }

    /// The ground that it covers, seen from above, without its trim. That is the outline of its
    /// lowest tier, unless it twists, bulges or carries a pod.
    pub fn footprint(&self) -> Polygon {
        let base = &self.tiers[0].outline;
        let vertices = self.plan_vertices();
        let overhangs_base = |&vertex: &Vec2| {
            !base.contains(vertex) && base.distance_to_outline(vertex) > MIN_OVERHANG_M
        };
        if vertices.iter().any(overhangs_base) {
            Polygon::convex_hull(vertices)
        } else {
            base.clone()
        }
    }

    /// The vertices of all its tiers and of any pod, seen from above.
    fn plan_vertices(&self) -> Vec<Vec2> {
        let mut vertices = Vec::new();
        for tier in &self.tiers {
            vertices.extend(&tier.outline.vertices);
            if let Some(top_outline) = &tier.top_outline {
                vertices.extend(&top_outline.vertices);
            }
        }
        if self.roof == Roof::Needle {
            let centre = self.top_tier().outline.centroid();
            for side in 0..NEEDLE_POD_SIDES {
                let outward = Vec2::from_angle(TAU * side as f32 / NEEDLE_POD_SIDES as f32);
                vertices.push(centre + outward * NEEDLE_POD_RADIUS_M);
            }
        }
        vertices
    }

    /// How many households it would hold as homes.
    pub fn dwelling_count(&self) -> u32 {
        const DWELLING_AREA_M2: f32 = 110.0;
        if matches!(
            self.family,
            BuildingFamily::House | BuildingFamily::RowHouse
        ) {
            return 1;
        }
        ((self.floor_area_m2() / DWELLING_AREA_M2) as u32).max(1)
    }

    /// The area of all its floors together, except a ground floor of shops.
    pub fn floor_area_m2(&self) -> f32 {
        let mut area_m2 = 0.0;
        let mut bottom_floor = u32::from(self.has_shops);
        for tier in &self.tiers {
            area_m2 += tier.outline.area() * (tier.top_floor - bottom_floor) as f32;
            bottom_floor = tier.top_floor;
        }
        area_m2
    }

    /// Whether the edge of the lowest tier with this index faces a street.
    pub fn is_street_edge(&self, edge: usize) -> bool {
        self.street_edge_mask >> edge & 1 == 1
    }

    /// Whether a point is inside one of its tiers, or within `margin_m` of one. The lowest tier
    /// reaches down through the cellars.
    pub fn encloses(&self, point: Vec3, margin_m: f32) -> bool {
        let spot = point.truncate();
        // A tunnel may pass under the cellars.
        const CELLAR_DEPTH_M: f32 = 2.5;
        let mut bottom_m = self.foundation.foot_level_m - CELLAR_DEPTH_M;
        for tier in &self.tiers {
            let top_m = self.roof_level_m(tier);
            let is_at_its_height = (bottom_m - margin_m..top_m + margin_m).contains(&point.z);
            let is_within_outline =
                || tier.outline.contains(spot) || tier.outline.distance_to_outline(spot) < margin_m;
            if is_at_its_height && is_within_outline() {
                return true;
            }
            bottom_m = top_m;
        }
        false
    }
}
