//! Roofs and crowns: whatever of them shows on the skyline.

use super::builder::Mesh;
use super::paint::{Finish, Paint};
use crate::base::polygon::{Polygon, Rect};
use crate::base::random::hashed_pick;
use crate::city::{Building, Roof};
use glam::{Vec2, Vec3};

/// How far a mansard's top stands in from its eaves.
pub const MANSARD_INSET_M: f32 = 1.3;
/// A lower housing than this is left to the parts.
const SKYLINE_HOUSING_M: f32 = 3.0;

pub fn masonry(building: &Building) -> Paint {
    Finish::Masonry.of(building.wall_color)
}

pub fn roofing(building: &Building) -> Paint {
    const COLORS: [[u8; 3]; 7] =
        [[92, 92, 94], [70, 70, 74], [128, 126, 122], [164, 164, 162], [112, 102, 92], [186, 186, 184], [108, 88, 80]];
    Finish::Roofing.of(hashed_pick(building.id.0, 1, &COLORS))
}

pub fn slates(building: &Building) -> Paint {
    const COLORS: [[u8; 3]; 5] = [[76, 82, 92], [62, 66, 74], [148, 84, 62], [98, 94, 90], [96, 140, 126]];
    Finish::Slates.of(hashed_pick(building.id.0, 2, &COLORS))
}

/// The outline of the stair and lift housing on a flat roof; empty if there is no room.
pub fn housing(building: &Building) -> Polygon {
    let top = &building.top_tier().outline;
    if building.roof_rise_m > SKYLINE_HOUSING_M {
        return top.scaled(top.centroid(), 0.55);
    }
    let stairs = Rect::around(top.centroid(), Vec2::new(1.3, 1.9)).polygon();
    if top.distance_to_outline(top.centroid()) > 3.0 { stairs } else { Polygon::default() }
}

pub fn roof(mesh: &mut Mesh, building: &Building) {
    let is_pitched = matches!(building.roof, Roof::Gable | Roof::Hip | Roof::Mansard);
    for tier in &building.tiers[..building.tiers.len() - usize::from(is_pitched)] {
        mesh.lid(&tier.outline, building.level(tier.top_floor as f32), roofing(building));
    }
    let (top, eaves) = (&building.top_tier().outline, building.eaves());
    let (centre, peak) = (top.centroid(), eaves + building.roof_rise_m);
    match building.roof {
        Roof::Flat if building.roof_rise_m > SKYLINE_HOUSING_M => {
            mesh.prism(&housing(building), [eaves, peak], masonry(building).shaded(0.85), roofing(building))
        }
        Roof::Flat => {}
        Roof::Gable | Roof::Hip => pitched(mesh, building),
        Roof::Mansard => {
            let flat = top.scaled(centre, 1.0 - MANSARD_INSET_M / top.distance_to_outline(centre).max(2.0));
            mesh.band((top, eaves), (&flat, peak), slates(building));
            mesh.lid(&flat, peak, roofing(building));
        }
        Roof::Pyramid => {
            let (drum, shoulder) = (top.scaled(centre, 0.86), eaves + 0.15 * building.roof_rise_m);
            let metal = hashed_pick(building.id.0, 2, &[[92, 148, 130], [92, 148, 130], [190, 156, 84], [70, 76, 86]]);
            mesh.band((&drum, eaves), (&drum, shoulder), masonry(building));
            mesh.band((&drum, shoulder), (&top.scaled(centre, 0.0), peak), Finish::Slates.of(metal));
        }
        Roof::Spire => {
            const STEPS: [f32; 4] = [0.74, 0.54, 0.37, 0.22];
            let step_m = (top.thickness() * 0.25).min(building.roof_rise_m * 0.15);
            for (step, share) in STEPS.into_iter().enumerate() {
                let levels = [step, step + 1].map(|step| eaves + step as f32 * step_m);
                let floodlit = Finish::Sign.of(building.wall_color);
                mesh.prism(&top.scaled(centre, share), levels, floodlit, Paint::STEEL);
            }
            needle(mesh, centre.extend(eaves + STEPS.len() as f32 * step_m), peak, top.thickness() * 0.09);
        }
        Roof::Mast => {
            mesh.prism(&housing(building), [eaves, eaves + 6.0], masonry(building).shaded(0.85), roofing(building));
            needle(mesh, centre.extend(eaves + 6.0), peak, 1.1);
        }
    }
}

fn needle(mesh: &mut Mesh, foot: Vec3, peak: f32, radius_m: f32) {
    let rise = peak - foot.z - 1.0;
    mesh.lathe(foot, &[[radius_m, 0.0], [radius_m * 0.45, rise * 0.35], [0.18, rise]], 6, Paint::STEEL);
    mesh.ellipsoid(foot + Vec3::Z * (rise + 0.3), Vec3::splat(0.7), 4, Paint::BEACON);
}

/// The unit vector along the ridge of a rectangular roof: beside the street for a gable, and
/// along the longer side for a hip.
pub fn ridge_direction(building: &Building) -> Vec2 {
    let is_gabled_front = |edge: usize| building.roof == Roof::Gable && building.is_front(edge);
    let rank = |(edge, (a, b)): &(usize, (Vec2, Vec2))| a.distance(*b) + 1e3 * f32::from(is_gabled_front(*edge));
    let edges = building.top_tier().outline.edges().enumerate();
    edges.max_by(|a, b| rank(a).total_cmp(&rank(b))).map_or(Vec2::X, |(_, (a, b))| (b - a).normalize())
}

fn pitched(mesh: &mut Mesh, building: &Building) {
    let (top, along) = (&building.top_tier().outline, ridge_direction(building));
    let centre = top.centroid();
    let hip_m = if building.roof == Roof::Hip { top.reach(centre, along.perp()) } else { 0.0 };
    let half_ridge = (top.reach(centre, along) - hip_m).max(0.0);
    let on_ridge = |corner: Vec2| {
        (centre + along * half_ridge * (corner - centre).dot(along).signum())
            .extend(building.eaves() + building.roof_rise_m)
    };
    for (a, b) in top.edges() {
        let is_gable_end = building.roof == Roof::Gable && (b - a).normalize().dot(along).abs() < 0.5;
        let paint = if is_gable_end { masonry(building) } else { slates(building) };
        mesh.face(&[a.extend(building.eaves()), b.extend(building.eaves()), on_ridge(b), on_ridge(a)], paint);
    }
}
