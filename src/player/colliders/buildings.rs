//! The colliders of a building: its tiers, its stoop and its roof.

use super::FURNITURE_TAG;
use super::shapes::hull_between;
use crate::base::polygon::Polygon;
use crate::city::{
    Building, Entrance, KERB_HEIGHT_M, NEEDLE_POD_SHARE, Roof, STOOP_FOOT_M, STOOP_HEAD_M,
    STOOP_RISE_M, Tier,
};
use glam::Vec2;
use rapier3d::prelude::ColliderBuilder;

/// Returns the colliders of a building's tiers from the street up, its stoop and its roof.
pub fn building_colliders(building: &Building) -> Vec<ColliderBuilder> {
    let mut colliders = Vec::new();
    let mut bottom_level_m = building.foundation.foot_level_m - KERB_HEIGHT_M;
    for tier in &building.tiers {
        let top_level_m = building.floor_level_m(tier.top_floor as f32);
        colliders.extend(tier_colliders(tier, bottom_level_m, top_level_m));
        bottom_level_m = top_level_m;
    }
    colliders.extend(stoop_collider(building));
    colliders.extend(roof_colliders(building));
    colliders
}

/// Returns one hull for a convex tier, and otherwise a prism on each triangle of its outline.
fn tier_colliders(tier: &Tier, bottom_level_m: f32, top_level_m: f32) -> Vec<ColliderBuilder> {
    if tier.outline.is_convex() {
        let top = tier.top_outline.as_ref().unwrap_or(&tier.outline);
        return Vec::from_iter(hull_between(
            &tier.outline,
            bottom_level_m,
            top,
            top_level_m,
        ));
    }
    let triangulation = tier.outline.triangulate(&[]);
    let prisms = triangulation.triangles.iter().filter_map(|indices| {
        let triangle = Polygon {
            vertices: indices
                .map(|index| triangulation.vertices[index as usize])
                .to_vec(),
        };
        hull_between(&triangle, bottom_level_m, &triangle, top_level_m)
    });
    prisms.collect()
}

/// Returns a ramp in place of the steps up to a building's door, if it has any.
fn stoop_collider(building: &Building) -> Option<ColliderBuilder> {
    const HALF_WIDTH_M: f32 = 0.85;
    if !building.has_stoop() {
        return None;
    }
    let Entrance { threshold, outward } = building.door();
    let point = |out_m: f32, left_m: f32| threshold + outward.rotate(Vec2::new(out_m, left_m));
    let [bottom, top] = [STOOP_FOOT_M, STOOP_HEAD_M].map(|out_m| Polygon {
        vertices: vec![
            point(0.0, -HALF_WIDTH_M),
            point(out_m, -HALF_WIDTH_M),
            point(out_m, HALF_WIDTH_M),
            point(0.0, HALF_WIDTH_M),
        ],
    });
    let ramp = hull_between(
        &bottom,
        building.floor_level_m(0.0),
        &top,
        building.floor_level_m(0.0) + STOOP_RISE_M,
    )?;
    Some(ramp.user_data(FURNITURE_TAG))
}

/// A cross-section of a round tower on a roof.
#[derive(Clone, Copy)]
struct TowerRing {
    above_eaves_m: f32,
    radius_m: f32,
}

/// Returns whatever rises from the eaves: chimneys and towers on a flat roof, or else the top
/// tier's outline tapering to the roof's peak.
fn roof_colliders(building: &Building) -> Vec<ColliderBuilder> {
    let outline = &building.top_tier().outline;
    let centre = outline.centroid();
    let eaves_m = building.eaves_level_m();
    let rise_m = building.roof_rise_m;
    let ring = |above_eaves_m: f32, radius_m: f32| TowerRing {
        above_eaves_m,
        radius_m,
    };
    let tower = |axis: Vec2, bottom: TowerRing, top: TowerRing| {
        let octagon = |ring: TowerRing| Polygon::regular(axis, ring.radius_m, 8, Vec2::X);
        hull_between(
            &octagon(bottom),
            eaves_m + bottom.above_eaves_m,
            &octagon(top),
            eaves_m + top.above_eaves_m,
        )
    };
    let tapering_to = |top_scale: f32| {
        hull_between(
            outline,
            eaves_m,
            &outline.scaled_about(centre, top_scale),
            eaves_m + rise_m,
        )
    };
    let hulls = match building.roof {
        Roof::Flat | Roof::Mast => Vec::new(),
        Roof::Stacks => building
            .chimney_positions()
            .map(|axis| tower(axis, ring(0.0, 3.4), ring(rise_m, 1.9)))
            .into(),
        Roof::Tank => vec![tower(centre, ring(0.0, 5.0), ring(rise_m, 7.7))],
        Roof::Lantern => vec![tower(centre, ring(0.0, 3.7), ring(rise_m, 2.2))],
        Roof::Needle => {
            let pod_m = NEEDLE_POD_SHARE * rise_m;
            let shaft = tower(centre, ring(0.0, 13.0), ring(rise_m, 1.0));
            let pod = tower(centre, ring(pod_m - 5.0, 20.0), ring(pod_m + 12.5, 17.0));
            vec![shaft, pod]
        }
        Roof::Mansard | Roof::Vault | Roof::Sawtooth => vec![tapering_to(0.7)],
        _ => vec![tapering_to(0.05)],
    };
    hulls.into_iter().flatten().collect()
}
