//! Everyday roofs: whatever of them shows on the skyline.

use super::builder::Mesh;
use super::crowns;
use super::paint::{Finish, Paint};
use super::patches::Detail;
use crate::base::polygon::{Polygon, Rect};
use crate::base::random::hashed_pick;
use crate::city::{Building, Family, Roof};
use glam::Vec2;

/// How far a mansard's top stands in from its eaves.
const MANSARD_INSET_M: f32 = 1.3;
/// A housing no higher than this is left to the parts.
pub const SKYLINE_HOUSING_M: f32 = 3.0;

pub fn masonry(building: &Building) -> Paint {
    Finish::Masonry.of(building.wall_color)
}

pub fn roofing(building: &Building) -> Paint {
    const COLORS: [[u8; 3]; 7] = [
        [92, 92, 94],
        [70, 70, 74],
        [128, 126, 122],
        [164, 164, 162],
        [112, 102, 92],
        [186, 186, 184],
        [108, 88, 80],
    ];
    Finish::Roofing.of(hashed_pick(building.id.0, 1, &COLORS))
}

pub fn slates(building: &Building) -> Paint {
    if building.family == Family::Civic {
        return Paint::COPPER;
    }
    const COLORS: [[u8; 3]; 5] = [
        [76, 82, 92],
        [62, 66, 74],
        [148, 84, 62],
        [98, 94, 90],
        [94, 122, 112],
    ];
    Finish::Slates.of(hashed_pick(building.id.0, 2, &COLORS))
}

/// The outline of the stair and lift housing on a flat roof; empty if there is no room.
pub fn housing(building: &Building) -> Polygon {
    let top = &building.top_tier().outline;
    if building.roof_rise_m > SKYLINE_HOUSING_M {
        return top.scaled(top.centroid(), 0.55);
    }
    let stairs = Rect::around(top.centroid(), Vec2::new(1.3, 1.9)).polygon();
    if top.distance_to_outline(top.centroid()) > 3.0 {
        stairs
    } else {
        Polygon::default()
    }
}

pub fn roof(mesh: &mut Mesh, building: &Building, detail: Detail) {
    for tier in building.decks() {
        mesh.lid(
            &tier.outline,
            building.level(tier.top_floor as f32),
            roofing(building),
        );
    }
    let top = &building.top_tier().outline;
    let eaves = building.eaves();
    let centre = top.centroid();
    let peak = eaves + building.roof_rise_m;
    match building.roof {
        Roof::Flat if building.roof_rise_m > SKYLINE_HOUSING_M => mesh.prism(
            &housing(building),
            [eaves, peak],
            masonry(building).shaded(0.85),
            roofing(building),
        ),
        Roof::Flat => {}
        Roof::Gable | Roof::Hip => pitched(mesh, building, detail),
        Roof::Mansard if detail < Detail::Massing => mesh.lid(top, eaves, slates(building)),
        Roof::Mansard => {
            let flat = top.scaled(
                centre,
                1.0 - MANSARD_INSET_M / top.distance_to_outline(centre).max(2.0),
            );
            mesh.band((top, eaves), (&flat, peak), slates(building));
            mesh.lid(&flat, peak, roofing(building));
        }
        Roof::Steeples => {
            pitched(mesh, building, detail);
            crowns::add(mesh, building);
        }
        _ => crowns::add(mesh, building),
    }
}

/// The unit vector along the ridge of a rectangular roof: beside the street for a gable, and
/// along the longer side for a hip.
pub fn ridge_direction(building: &Building) -> Vec2 {
    let is_gabled_front = |edge: usize| building.roof == Roof::Gable && building.is_front(edge);
    let rank = |(edge, (a, b)): &(usize, (Vec2, Vec2))| {
        a.distance(*b) + 1e3 * f32::from(is_gabled_front(*edge))
    };
    let edges = building.top_tier().outline.edges().enumerate();
    edges
        .max_by(|a, b| rank(a).total_cmp(&rank(b)))
        .map_or(Vec2::X, |(_, (a, b))| (b - a).normalize())
}

fn pitched(mesh: &mut Mesh, building: &Building, detail: Detail) {
    let top = &building.top_tier().outline;
    let along = ridge_direction(building);
    let centre = top.centroid();
    let hip_m = if building.roof == Roof::Hip {
        top.reach(centre, along.perp())
    } else {
        0.0
    };
    let half_ridge = (top.reach(centre, along) - hip_m).max(0.0);
    let rise_m = building.roof_rise_m.min(0.45 * top.thickness());
    let on_ridge = |corner: Vec2| {
        (centre + along * half_ridge * (corner - centre).dot(along).signum())
            .extend(building.eaves() + rise_m)
    };
    let is_house = building.family == Family::House;
    let on_wall = |corner: Vec2| corner.extend(building.eaves());
    // A free-standing house has eaves that overhang.
    let overhang_m = if is_house { 0.6 } else { 0.0 };
    let eaves = |corner: Vec2| {
        on_wall(corner) + (on_wall(corner) - on_ridge(corner)).normalize() * overhang_m
    };
    let gable = if building.is_stuccoed {
        Finish::Matte.of(building.wall_color).shaded(0.94)
    } else {
        masonry(building)
    };
    for (a, b) in top.edges() {
        let is_gable_end = building.roof != Roof::Hip && (b - a).normalize().dot(along).abs() < 0.5;
        if is_gable_end {
            mesh.face(&[on_wall(a), on_wall(b), on_ridge(b)], gable);
            continue;
        }
        mesh.face(
            &[eaves(a), eaves(b), on_ridge(b), on_ridge(a)],
            slates(building),
        );
        if !is_house || detail < Detail::Massing {
            continue;
        }
        if building.roof == Roof::Gable {
            // A barge board carries the roof out over each gable.
            const BOARD: Paint = Finish::Matte.of([226, 222, 212]);
            for corner in [a, b] {
                let out = (along * (corner - centre).dot(along).signum() * 0.2).extend(-0.1);
                mesh.finely(|mesh| {
                    mesh.beam(
                        eaves(corner) + out,
                        on_ridge(corner) + out,
                        [0.5, 0.24],
                        BOARD,
                    )
                });
            }
        }
        mesh.face(
            &[eaves(b), eaves(a), on_wall(a), on_wall(b)],
            Paint::LIMESTONE,
        );
    }
}
