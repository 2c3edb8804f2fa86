//! Stands the buildings and the planted props on the ground.

use crate::city::{
    Building, BuildingFamily, City, EntranceEdge, Foundation, PropFooting, PropKind, WallEnd,
};
use rayon::prelude::*;

/// Ground that rises more than this along a wall would bury the shop windows or the door.
const MAX_RISE_M: f32 = 0.45;
/// Shops stand on no higher a plinth than this.
const MAX_SHOP_PLINTH_M: f32 = 1.0;

pub fn settle_buildings(city: &mut City, buildings: &[usize]) {
    let settle = |&index: &usize| foundation_of(city, &city.buildings[index]);
    let foundations: Vec<Foundation> = buildings.par_iter().with_min_len(256).map(settle).collect();
    for (&index, foundation) in buildings.iter().zip(foundations) {
        city.buildings[index].foundation = foundation;
    }
}

/// Returns how a building meets the ground as it is now. Its door is at the height of the ground.
pub fn foundation_of(city: &City, building: &Building) -> Foundation {
    let outline = &building.tiers[0].outline;
    let surface = city.surface_in(outline.bounds());
    if surface.is_flat() {
        return Foundation::FLAT;
    }
    let EntranceEdge { start, end, .. } = building.entrance_edge();
    let rise_m = surface.level_at(end) - surface.level_at(start);
    let keeps_usual_door = match building.family {
        BuildingFamily::Civic | BuildingFamily::Garage => true,
        _ if building.has_shops => (-MAX_SHOP_PLINTH_M..MAX_RISE_M).contains(&rise_m),
        _ => rise_m.abs() < MAX_RISE_M,
    };
    let high_end = if rise_m > 0.0 {
        WallEnd::Right
    } else {
        WallEnd::Left
    };
    let door_end = (!keeps_usual_door).then_some(high_end);
    let base_level_m = surface.level_at(building.door_at(door_end).threshold);

    let mut foundation = Foundation {
        base_level_m,
        foot_level_m: base_level_m,
        sloping_edge_mask: u32::from(door_end.is_some()) << building.entrance_edge().index,
        door_end,
    };
    for (index, (start, end)) in outline.edges().enumerate() {
        for point in [start, start.midpoint(end), end] {
            let level_m = surface.level_at(point);
            let suits_shops = (-MAX_SHOP_PLINTH_M..MAX_RISE_M).contains(&(level_m - base_level_m));
            foundation.foot_level_m = foundation.foot_level_m.min(level_m);
            foundation.sloping_edge_mask |= u32::from(!suits_shops) << index;
        }
    }
    foundation
}

pub fn settle_props(city: &mut City, props: &[usize]) {
    /// A trunk starts this far down, so that its uphill and its downhill side both meet the ground.
    const ROOT_DEPTH_M: f32 = 0.1;
    let settle = |&index: &usize| {
        let prop = &city.props[index];
        let is_tree = matches!(prop.kind, PropKind::Tree | PropKind::Conifer);
        match prop.footing {
            PropFooting::Ground => {
                city.pavement_level_m(prop.position.truncate()) - ROOT_DEPTH_M * f32::from(is_tree)
            }
            PropFooting::Derived | PropFooting::Fixed => prop.position.z,
        }
    };
    let levels_m: Vec<f32> = props.par_iter().with_min_len(1024).map(settle).collect();
    for (&index, level_m) in props.iter().zip(levels_m) {
        city.props[index].position.z = level_m;
    }
}
