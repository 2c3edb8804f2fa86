//! What lots, works and trees must keep clear of.

use super::Refusal;
use super::checks::check_site;
use crate::base::polygon::{Polygon, Rect};
use crate::city::{BlockUse, City, CityFeature, HIGHWAY_LENGTH_M, PropKind};
use glam::Vec2;

/// The outlines of the streets, the paths and the squares that come into an area.
pub fn public_ground_in(city: &City, area: Rect) -> Vec<Polygon> {
    let mut outlines = Vec::new();
    for feature in city.features_in(area) {
        match feature {
            CityFeature::Road(id) => outlines.extend(city.streets.roads[id].corridors()),
            CityFeature::Junction(id) => outlines.push(city.streets.junctions[id].corridor()),
            CityFeature::Footway(id) => outlines.push(city.footways[id].outline()),
            CityFeature::Block(index) if city.blocks[index].usage != BlockUse::Lots => {
                outlines.push(city.blocks[index].interior.clone())
            }
            CityFeature::Prop(index) if city.props[index].kind == PropKind::Highway => {
                let highway = &city.props[index];
                let bed = Rect::from_corners(
                    Vec2::new(0.0, -16.0),
                    Vec2::new(HIGHWAY_LENGTH_M + 26.0, 16.0),
                );
                let place =
                    |vertex: Vec2| highway.position.truncate() + highway.facing.rotate(vertex);
                outlines.push(Polygon {
                    vertices: bed.to_polygon().vertices.into_iter().map(place).collect(),
                });
            }
            _ => {}
        }
    }
    outlines.extend(
        city.terrain
            .harbour
            .iter()
            .map(|harbour| harbour.apron.clone()),
    );
    outlines.retain(|outline| !outline.vertices.is_empty() && outline.bounds().touches(&area));
    outlines
}

/// Checks that all of an outline lies on land that can be built on.
pub fn check_land(city: &City, outline: &Polygon) -> Result<(), Refusal> {
    const STEP_M: f32 = 30.0;
    for (start, end) in outline.edges() {
        let steps = (start.distance(end) / STEP_M).ceil();
        for step in 0..steps as u32 {
            check_site(city, start.lerp(end, step as f32 / steps))?;
        }
    }
    Ok(())
}

/// How far the ground rises from the lowest corner of an outline to the highest.
pub fn rise_across_m(city: &City, outline: &Polygon) -> f32 {
    let points = outline.vertices.iter().copied().chain([outline.centroid()]);
    let rises_m = points.map(|point| city.terrain.relief.rise_at(point));
    rises_m.clone().fold(f32::MIN, f32::max) - rises_m.fold(f32::MAX, f32::min)
}
