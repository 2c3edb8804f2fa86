//! Parapets, chimneys, water tanks and roof plant.

use super::Variation;
use crate::base::polygon::{Polygon, Rect};
use crate::city::{Building, Family, Roof};
use crate::mesh::roofs::{SKYLINE_HOUSING_M, housing, masonry, ridge_direction, roofing};
use crate::mesh::{Finish, Mesh, Paint};
use glam::{Vec2, Vec3};

const PARAPET_M: f32 = 0.7;

pub fn add(mesh: &mut Mesh, building: &Building, variation: Variation) {
    let wall = if building.family == Family::GlassTower {
        Paint::STEEL.shaded(0.6)
    } else {
        masonry(building)
    };
    for tier in building.decks() {
        let deck = building.level(tier.top_floor as f32);
        let top = deck + PARAPET_M;
        mesh.moulding(&tier.outline, &[[0.0, deck], [0.0, top]], wall);
        mesh.moulding(
            &tier.outline,
            &[[0.0, top], [-0.3, top]],
            Paint::LIMESTONE.shaded(0.9),
        );
        mesh.moulding(
            &tier.outline,
            &[[-0.3, top], [-0.3, deck]],
            wall.shaded(0.85),
        );
    }
    if building.roof == Roof::Flat {
        plant(mesh, building, variation);
    } else if matches!(building.roof, Roof::Gable | Roof::Hip | Roof::Mansard) {
        chimney(mesh, building, variation);
    }
}

fn chimney(mesh: &mut Mesh, building: &Building, variation: Variation) {
    let outline = &building.top_tier().outline;
    let along = ridge_direction(building) * variation.pick(30, &[-1.0, 1.0]);
    let reach_m = outline.distance_to_outline(outline.centroid()) - 0.6;
    let top = building.roof_rise_m + 1.0;
    mesh.stand_at(
        (outline.centroid() + along * reach_m).extend(building.eaves()),
        along,
    );
    mesh.cuboid(
        [-0.35, -0.75, 0.0],
        [0.35, 0.75, top],
        masonry(building).shaded(0.9),
    );
    for y in [-0.4, 0.4] {
        mesh.tube(
            [0.0, y, top],
            [0.0, y, top + 0.5],
            [0.15, 0.12],
            5,
            Finish::Matte.of([168, 100, 70]),
        );
    }
    mesh.stand_at_origin();
}

/// The stair housing, and tanks and machines wherever they find room on it and around it.
fn plant(mesh: &mut Mesh, building: &Building, variation: Variation) {
    let deck = building.eaves();
    let housing = housing(building);
    if building.roof_rise_m <= SKYLINE_HOUSING_M {
        mesh.prism(
            &housing,
            [deck, deck + building.roof_rise_m],
            masonry(building).shaded(0.9),
            roofing(building),
        );
    } else {
        machines(
            mesh,
            building,
            (&housing, deck + building.roof_rise_m),
            Polygon::default(),
            Variation(!variation.0),
        );
    }
    machines(
        mesh,
        building,
        (&building.top_tier().outline, deck),
        housing,
        variation,
    );
}

fn machines(
    mesh: &mut Mesh,
    building: &Building,
    (outline, deck): (&Polygon, f32),
    obstacle: Polygon,
    variation: Variation,
) {
    const TANK_RADIUS_M: f32 = 1.7;
    let mut wants_tank = (5..40).contains(&building.floors())
        && building.family != Family::GlassTower
        && variation.unit(31) < 0.7;
    let mut taken: Vec<Polygon> = vec![obstacle];
    let bounds = outline.bounds();
    for attempt in 0..(outline.area() / 12.0).clamp(5.0, 26.0) as u32 {
        let draw = |question: u32| variation.unit(1000 + 4 * attempt + question);
        let spot = bounds.min + bounds.size() * Vec2::new(draw(0), draw(1));
        let half = if wants_tank {
            Vec2::splat(TANK_RADIUS_M)
        } else {
            Vec2::new(0.5 + draw(2), 0.45 + 0.6 * draw(3))
        };
        let is_clear = |other: &Polygon| other.distance_to_outline(spot) > half.length() + 0.3;
        if !outline.contains(spot)
            || !is_clear(outline)
            || taken
                .iter()
                .any(|other| other.contains(spot) || !is_clear(other))
        {
            continue;
        }
        let footprint = Rect::around(spot, half).polygon();
        if std::mem::take(&mut wants_tank) {
            water_tank(mesh, spot.extend(deck), TANK_RADIUS_M);
        } else if draw(2) < 0.3 {
            mesh.prism(
                &footprint,
                [deck, deck + 0.35],
                Paint::STEEL.shaded(0.7),
                Finish::Glass.of([70, 92, 108]),
            );
        } else {
            let casing = Finish::Matte
                .of([176, 180, 182])
                .shaded(0.75 + 0.35 * draw(3));
            mesh.prism(&footprint, [deck, deck + 1.1], casing, casing);
            mesh.lathe(
                spot.extend(deck + 1.1),
                &[[0.4, 0.0], [0.4, 0.1], [0.0, 0.1]],
                6,
                Paint::IRON,
            );
        }
        taken.push(footprint);
    }
}

fn water_tank(mesh: &mut Mesh, foot: Vec3, radius_m: f32) {
    const LEGS_M: f32 = 2.6;
    for leg in [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y].map(|way| foot + way * radius_m * 0.8) {
        mesh.tube(leg, leg + Vec3::Z * LEGS_M, [0.1; 2], 4, Paint::IRON);
    }
    let base = foot + Vec3::Z * LEGS_M;
    mesh.lathe(
        base,
        &[[0.0, 0.0], [radius_m, 0.0], [radius_m * 0.95, 3.2]],
        10,
        Finish::Rough.of([128, 102, 78]),
    );
    mesh.lathe(
        base,
        &[[radius_m * 1.05, 3.15], [0.0, 4.2]],
        10,
        Finish::Matte.of([88, 80, 74]),
    );
}
