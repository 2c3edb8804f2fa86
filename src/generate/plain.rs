//! A plain with fields and hills all round it, and the river, the sea or the lake that it may have.

use super::mainland::shape_mainland;
use super::outline::Outline;
use crate::base::noise::FractalNoise;
use crate::base::polygon::{Polygon, Rect};
use crate::base::polyline::distance_to_segment;
use crate::base::region::Region;
use crate::city::{Beach, CoastKind, Compass, Land, Mainland, Relief, Terrain, Waters, WatersKind};
use crate::recipe::{LandShape, Pattern, Recipe};
use glam::Vec2;

/// Open land reaches this far beyond the streets.
const MARGIN_M: f32 = 400.0;
const WATERSIDE_MARGIN_M: f32 = 1400.0;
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
        Pattern::Grid | Pattern::Organic => {
            let has_water = recipe.choices.land_shape() != LandShape::Plain;
            streets.ring().bounds().grown(if has_water {
                WATERSIDE_MARGIN_M
            } else {
                MARGIN_M
            })
        }
    };
    let mut vertices = Vec::new();
    for (start, end) in bounds.to_polygon().edges() {
        let steps = (start.distance(end) / EDGE_LENGTH_M).ceil();
        vertices
            .extend((0..steps as u32).map(|step| start + (end - start) * (step as f32 / steps)));
    }
    let whole = Polygon { vertices };
    let waters = plan_waters(recipe, streets, bounds);
    let mainland = Mainland {
        surrounded_plain: Some(bounds),
        waters,
        ..shape_mainland(recipe, streets, &whole)
    };
    let coasts = mainland
        .waters
        .as_ref()
        .map_or(vec![whole], |waters| trace_coasts(waters, bounds));
    let land = |coast: Polygon| Land {
        coast_kinds: vec![CoastKind::Verge; coast.vertices.len()],
        coast,
    };
    Terrain {
        mainland,
        lands: coasts.into_iter().map(land).collect(),
        island_bounds: bounds,
        built_bounds: bounds,
        beach: Beach::default(),
        piers: Vec::new(),
        harbour: None,
        relief: Relief::default(),
    }
}

/// Places the recipe's water clear of the first road, or of the `streets`.
fn plan_waters(recipe: &Recipe, streets: &Outline, bounds: Rect) -> Option<Waters> {
    const BLANK_CORE_RADIUS_M: f32 = 330.0;
    const BLANK_CORE_LENGTH_M: f32 = 1000.0;
    const SHORE_CLEARANCE_M: f32 = 120.0;
    let kind = match recipe.choices.land_shape() {
        LandShape::River => WatersKind::River,
        LandShape::Coast => WatersKind::Coast,
        LandShape::Lake => WatersKind::Lake,
        LandShape::Archipelago => WatersKind::Archipelago,
        LandShape::Island | LandShape::Plain => return None,
    };
    let (core, core_radius_m) = if recipe.choices.pattern == Pattern::Blank {
        let south = Compass::new(recipe.parameters.rotation_deg).to_grid(Vec2::NEG_Y);
        (
            [south * BLANK_CORE_LENGTH_M, Vec2::ZERO],
            BLANK_CORE_RADIUS_M,
        )
    } else {
        let ring = streets.ring();
        let area = ring.bounds();
        let half_line = Vec2::Y * (area.size().y - area.size().x).max(2.0) / 2.0;
        let [tail, head] = [area.centre() - half_line, area.centre() + half_line];
        let distances_m = ring
            .vertices
            .iter()
            .map(|&vertex| distance_to_segment(vertex, tail, head));
        (
            [tail, head],
            distances_m.fold(0.0, f32::max) + SHORE_CLEARANCE_M,
        )
    };
    Some(Waters {
        kind,
        core,
        core_radius_m,
        amount: recipe.parameters.water,
        half_size_m: bounds.min.abs().min(bounds.max.abs()),
        noise: FractalNoise::new(&recipe.root_seed().stream("waters"), 1300.0, 3),
    })
}

/// The outlines of the land within some bounds, by marching squares. That of the core comes first.
fn trace_coasts(waters: &Waters, bounds: Rect) -> Vec<Polygon> {
    const CELL_M: f32 = 25.0;
    const MIN_ISLAND_M2: f32 = 8000.0;
    /// A bank is offset from its coast, and would fold over a much shorter edge.
    const MIN_EDGE_M: f32 = 12.0;
    let cells = (bounds.size() / CELL_M).ceil();
    let mut dry_parts = Vec::new();
    for row in 0..cells.y as u32 {
        for column in 0..cells.x as u32 {
            let corner = |step: Vec2| {
                bounds.min + bounds.size() * (Vec2::new(column as f32, row as f32) + step) / cells
            };
            let cell = Rect::from_corners(corner(Vec2::ZERO), corner(Vec2::ONE));
            dry_parts.push(dry_part(waters, &cell.to_polygon()));
        }
    }
    dry_parts.retain(|part| part.vertices.len() > 2);
    let mut coasts: Vec<Polygon> = Region::union_of(&dry_parts)
        .pieces()
        .map(|piece| piece.outline)
        .collect();
    coasts.retain(|coast| coast.area() > MIN_ISLAND_M2);
    for coast in &mut coasts {
        coast.vertices.dedup_by(|a, b| a.distance(*b) < MIN_EDGE_M);
    }
    coasts.sort_by_key(|coast| !coast.contains(waters.core[1]));
    coasts
}

/// The part of a small square that is land.
fn dry_part(waters: &Waters, square: &Polygon) -> Polygon {
    let mut vertices = Vec::new();
    for (start, end) in square.edges() {
        if waters.offshore_m(start) < 0.0 {
            vertices.push(start);
        }
        // Both squares at an edge must find the very same point on it.
        let [low, high] = [start.min(end), start.max(end)];
        let [low_m, high_m] = [low, high].map(|end| waters.offshore_m(end));
        if (low_m < 0.0) != (high_m < 0.0) {
            vertices.push(low + (high - low) * (low_m / (low_m - high_m)));
        }
    }
    Polygon { vertices }
}
