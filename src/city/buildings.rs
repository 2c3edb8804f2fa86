//! Buildings, and the centres of land value that set their heights.

use super::ground::SIDEWALK_LEVEL_M;
use crate::base::id::ThingId;
use crate::base::math::ln;
use crate::base::polygon::Polygon;
use crate::recipe::Parameters;
use glam::{Vec2, Vec3};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Centre {
    pub name: String,
    pub position: Vec2,
    /// The median height at the centre itself.
    pub h0_m: f32,
}

/// The centre that gives a point the taller building.
pub fn strongest_centre<'a>(centres: &'a [Centre], point: Vec2, parameters: &Parameters) -> &'a Centre {
    let log_height =
        |centre: &Centre| ln(centre.h0_m) - parameters.beta / parameters.lambda_m * centre.position.distance(point);
    let rated = centres.iter().map(|centre| (log_height(centre), centre));
    rated.max_by(|a, b| a.0.total_cmp(&b.0)).expect("every city has a centre").1
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Family {
    GlassTower,
    DecoTower,
    MasonryOffice,
    ConcreteOffice,
    Apartments,
    Tenement,
    RowHouse,
    Warehouse,
}

impl Family {
    pub const ALL: [Self; 8] = [
        Self::GlassTower,
        Self::DecoTower,
        Self::MasonryOffice,
        Self::ConcreteOffice,
        Self::Apartments,
        Self::Tenement,
        Self::RowHouse,
        Self::Warehouse,
    ];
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
}

#[derive(Clone, Debug, Serialize)]
pub struct Tier {
    /// Convex.
    pub outline: Polygon,
    /// The number of floors from the street to this tier's roof.
    pub top_floor: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Building {
    pub id: ThingId,
    pub lot: Polygon,
    pub family: Family,
    /// From the sidewalk to the main roof.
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
    pub park_side: bool,
}

impl Building {
    pub fn top_tier(&self) -> &Tier {
        &self.tiers[self.tiers.len() - 1]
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

    /// From the sidewalk to the very top.
    pub fn peak_m(&self) -> f32 {
        self.height_m + self.roof_rise_m
    }

    pub fn is_front(&self, edge: usize) -> bool {
        self.fronts >> edge & 1 == 1
    }

    pub fn encloses(&self, point: Vec3, margin_m: f32) -> bool {
        let flat = point.truncate();
        self.tiers.iter().any(|tier| {
            point.z < self.level(tier.top_floor as f32) + margin_m
                && (tier.outline.contains(flat) || tier.outline.distance_to_outline(flat) < margin_m)
        })
    }
}
