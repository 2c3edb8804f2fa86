//! A land with no water: one plain, with fields and hills all round it.

use super::mainland::shape_mainland;
use super::outline::Outline;
use crate::base::polygon::{Polygon, Rect};
use crate::city::{Beach, CoastKind, Land, Mainland, Relief, Terrain};
use crate::recipe::{Pattern, Recipe};
use glam::Vec2;

/// Open land reaches this far beyond the streets.
const MARGIN_M: f32 = 400.0;
/// Half the side of a blank plain at scale 1, which is also the least.
const BLANK_HALF_SIDE_M: f32 = 1600.0;
const EDGE_LENGTH_M: f32 = 100.0;

/// Returns a rectangular plain that holds the `streets`' outline or, for blank land, a square one.
pub fn shape_plain(recipe: &Recipe, streets: &Outline) -> Terrain {
    let bounds = match recipe.choices.pattern {
        Pattern::Blank => {
            let half_side_m = BLANK_HALF_SIDE_M * recipe.parameters.scale.sqrt().max(1.0);
            Rect::from_centre(Vec2::ZERO, Vec2::splat(half_side_m))
        }
        Pattern::Grid | Pattern::Organic => streets.ring().bounds().grown(MARGIN_M),
    };
    let mut vertices = Vec::new();
    for (start, end) in bounds.to_polygon().edges() {
        let steps = (start.distance(end) / EDGE_LENGTH_M).ceil();
        vertices
            .extend((0..steps as u32).map(|step| start + (end - start) * (step as f32 / steps)));
    }
    let land = Land {
        coast_kinds: vec![CoastKind::Verge; vertices.len()],
        coast: Polygon { vertices },
    };
    Terrain {
        mainland: Mainland {
            surrounded_plain: Some(bounds),
            ..shape_mainland(recipe, streets, &land.coast)
        },
        lands: vec![land],
        island_bounds: bounds,
        built_bounds: bounds,
        beach: Beach::default(),
        piers: Vec::new(),
        harbour: None,
        relief: Relief::default(),
    }
}
