//! Parapets, chimneys, water tanks and the equipment on flat roofs.

use super::roof_plant::{
    TANK_RADIUS_M, add_air_conditioner, add_duct, add_roof_garden, add_skylight, add_solar_panels,
    add_water_tank,
};
use super::{Variation, choice};
use crate::base::polygon::{Polygon, Rect};
use crate::city::{Building, BuildingFamily, Roof};
use crate::interior::{Core, bulkhead_outline};
use crate::mesh::roofs::{add_bulkhead, masonry_paint, ridge_direction};
use crate::mesh::{Finish, Mesh, Paint, Sides};
use glam::Vec2;

/// A flat roof, and the parts of it that are already taken.
struct RoofDeck<'a> {
    outline: &'a Polygon,
    z: f32,
    obstacles: Vec<Polygon>,
}

/// Adds a parapet round each flat roof, terraces on the setbacks, and a chimney or equipment on
/// top.
pub fn add_rooftop_parts(mesh: &mut Mesh, building: &Building, variation: Variation) {
    let parapet_paint = if building.family == BuildingFamily::GlassTower {
        Paint::STEEL.shaded(0.6)
    } else {
        masonry_paint(building)
    };
    for tier in building.flat_roofed_tiers() {
        let deck_z = building.floor_level_m(tier.top_floor as f32);
        add_parapet(mesh, &tier.outline, deck_z, parapet_paint);
    }
    for (tier, above) in building.tiers.iter().zip(&building.tiers[1..]) {
        let terrace = RoofDeck {
            outline: &tier.outline,
            z: building.floor_level_m(tier.top_floor as f32),
            obstacles: vec![above.outline.clone()],
        };
        if building
            .flat_roofed_tiers()
            .any(|flat| flat.top_floor == tier.top_floor)
        {
            add_large_fittings(
                mesh,
                terrace,
                Variation {
                    seed: variation.seed ^ tier.top_floor,
                },
            );
        }
    }
    match building.roof {
        Roof::Flat => add_flat_roof_equipment(mesh, building, variation),
        Roof::Gable | Roof::Hip | Roof::Mansard => add_chimney(mesh, building, variation),
        _ => {}
    }
}

/// Adds a low wall with a stone coping round the edge of a flat roof.
fn add_parapet(mesh: &mut Mesh, outline: &Polygon, deck_z: f32, paint: Paint) {
    const HEIGHT_M: f32 = 0.7;
    const THICKNESS_M: f32 = 0.3;
    let top_z = deck_z + HEIGHT_M;
    let outer_face = [[0.0, deck_z], [0.0, top_z]];
    let coping = [[0.0, top_z], [-THICKNESS_M, top_z]];
    let inner_face = [[-THICKNESS_M, top_z], [-THICKNESS_M, deck_z]];
    mesh.add_moulding(outline, &outer_face, paint);
    mesh.add_moulding(outline, &coping, Paint::LIMESTONE.shaded(0.9));
    mesh.add_moulding(outline, &inner_face, paint.shaded(0.85));
}

/// Adds a chimney stack with two pots, towards one end of the ridge.
fn add_chimney(mesh: &mut Mesh, building: &Building, variation: Variation) {
    const TERRACOTTA: Paint = Finish::Matte.colored([168, 100, 70]);
    let outline = &building.top_tier().outline;
    let along = ridge_direction(building) * variation.pick(choice::CHIMNEY_END, &[-1.0, 1.0]);
    let from_centre_m = outline.distance_to_outline(outline.centroid()) - 0.6;
    let position = outline.centroid() + along * from_centre_m;
    let stack_height_m = building.roof_rise_m + 1.0;
    let brick = masonry_paint(building).shaded(0.9);
    mesh.set_frame(position.extend(building.eaves_level_m()), along);
    mesh.add_box([-0.35, -0.75, 0.0], [0.35, 0.75, stack_height_m], brick);
    for y in [-0.4, 0.4] {
        let pot_foot = [0.0, y, stack_height_m];
        let pot_top = [0.0, y, stack_height_m + 0.5];
        mesh.add_tapered_tube(pot_foot, pot_top, [0.15, 0.12], Sides(5), TERRACOTTA);
    }
    mesh.reset_frame();
}

/// Adds equipment round the bulkhead, which houses the stairs and lifts. A low bulkhead is added
/// here too; a tall one is already in the massing, and gets equipment on its own roof.
fn add_flat_roof_equipment(mesh: &mut Mesh, building: &Building, variation: Variation) {
    let roof_z = building.eaves_level_m();
    let core = Core::of(building);
    let bulkhead = bulkhead_outline(building, core.as_ref());
    let bulkhead_top_z = roof_z + building.roof_rise_m;
    if !building.has_tall_bulkhead() {
        add_bulkhead(mesh, building, core.as_ref(), bulkhead_top_z);
    } else {
        let bulkhead_roof = RoofDeck {
            outline: &bulkhead,
            z: bulkhead_top_z,
            obstacles: Vec::new(),
        };
        scatter_equipment(mesh, building, bulkhead_roof, variation.alternative());
    }
    let doorstep = core.map(|core| {
        let door = core.roof_door(building, &bulkhead);
        Polygon::regular(
            door.threshold.truncate() + door.outward,
            1.0,
            4,
            door.outward,
        )
    });
    let main_roof = RoofDeck {
        outline: &building.top_tier().outline,
        z: roof_z,
        obstacles: [bulkhead].into_iter().chain(doorstep).collect(),
    };
    scatter_equipment(mesh, building, main_roof, variation);
}

impl RoofDeck<'_> {
    /// Whether something of this size can stand here, clear of the roof's edge and of all
    /// obstacles.
    fn has_room(&self, centre: Vec2, half_size_m: Vec2) -> bool {
        const GAP_M: f32 = 0.3;
        let is_clear_of =
            |outline: &Polygon| outline.distance_to_outline(centre) > half_size_m.length() + GAP_M;
        let is_on_roof = self.outline.contains(centre) && is_clear_of(self.outline);
        is_on_roof
            && self
                .obstacles
                .iter()
                .all(|obstacle| !obstacle.contains(centre) && is_clear_of(obstacle))
    }
}

/// Tries random places on a roof, and puts something at each that has room: first a water tank if
/// the building is to have one, and then skylights and air conditioners.
fn scatter_equipment(
    mesh: &mut Mesh,
    building: &Building,
    mut deck: RoofDeck,
    variation: Variation,
) {
    const AREA_PER_ATTEMPT_M2: f32 = 12.0;
    const SKYLIGHT_SHARE: f32 = 0.3;
    let suits_tank =
        (5..40).contains(&building.floor_count()) && building.family != BuildingFamily::GlassTower;
    let mut needs_tank = suits_tank && variation.chance(choice::WATER_TANK, 0.7);
    let bounds = deck.outline.bounds();
    let attempts = (deck.outline.area() / AREA_PER_ATTEMPT_M2).clamp(5.0, 26.0) as u32;
    for attempt in 0..attempts {
        let random = |index: u32| variation.unit(choice::ROOF_EQUIPMENT + 4 * attempt + index);
        let centre = bounds.min + bounds.size() * Vec2::new(random(0), random(1));
        let length_roll = random(2);
        let width_roll = random(3);
        let half_size_m = if needs_tank {
            Vec2::splat(TANK_RADIUS_M)
        } else {
            Vec2::new(0.5 + length_roll, 0.45 + 0.6 * width_roll)
        };
        if !deck.has_room(centre, half_size_m) {
            continue;
        }
        let footprint = Rect::from_centre(centre, half_size_m).to_polygon();
        let foot = centre.extend(deck.z);
        if needs_tank {
            add_water_tank(mesh, foot);
            needs_tank = false;
        } else if length_roll < SKYLIGHT_SHARE {
            add_skylight(mesh, &footprint, deck.z);
        } else {
            let brightness = 0.75 + 0.35 * width_roll;
            add_air_conditioner(mesh, &footprint, foot, brightness);
        }
        deck.obstacles.push(footprint);
    }
    add_large_fittings(mesh, deck, variation);
}

/// Tries a few random places on a roof for ducts, solar panels and gardens, which show from near.
fn add_large_fittings(mesh: &mut Mesh, mut deck: RoofDeck, variation: Variation) {
    const ATTEMPTS: u32 = 12;
    let bounds = deck.outline.bounds();
    for attempt in 0..ATTEMPTS {
        let random = |index: u32| variation.unit(choice::ROOF_FITTING + 4 * attempt + index);
        let centre = bounds.min + bounds.size() * Vec2::new(random(0), random(1));
        let (add, half_size_m): (fn(&mut Mesh, Rect, f32), Vec2) = match random(2) {
            ..0.25 => (add_duct, Vec2::new(1.4 + random(3), 0.4)),
            ..0.5 => (add_duct, Vec2::new(0.4, 1.4 + random(3))),
            ..0.7 => (add_solar_panels, Vec2::new(1.2 + random(3), 1.45)),
            _ => (add_roof_garden, Vec2::new(1.3 + random(3), 1.3)),
        };
        if deck.has_room(centre, half_size_m) {
            let area = Rect::from_centre(centre, half_size_m);
            mesh.add_fine_detail(|mesh| add(mesh, area, deck.z));
            deck.obstacles.push(area.to_polygon());
        }
    }
}
