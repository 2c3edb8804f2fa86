//! The city's data as rapier's colliders.

mod buildings;
mod ground;
mod interior;
mod roads;
mod shapes;
mod stations;

pub use ground::{terrain_colliders, tile_colliders, waterside_colliders};
pub use interior::storey_colliders;
pub use shapes::box_on_origin;

use crate::city::{City, CityFeature, CollisionBox, Prop, PropKind};
use rapier3d::prelude::ColliderBuilder;

/// The `user_data` of small things, which a camera may look past.
pub const FURNITURE_TAG: u128 = 1;
/// That of all that is inside a building.
pub const INDOOR_TAG: u128 = 2;

/// Returns the colliders of one road, junction, building or prop. Blocks and footways are ground.
pub fn feature_colliders(city: &City, feature: CityFeature) -> Vec<ColliderBuilder> {
    match feature {
        CityFeature::Road(id) => {
            let road = &city.streets.roads[id];
            match city.bridges.iter().find(|bridge| bridge.road == id) {
                Some(bridge) => roads::bridge_colliders(bridge, road),
                None => roads::road_colliders(city, road),
            }
        }
        CityFeature::Junction(id) => {
            Vec::from_iter(roads::junction_collider(&city.streets.junctions[id]))
        }
        CityFeature::Block(_) | CityFeature::Footway(_) | CityFeature::Lot(_) => Vec::new(),
        CityFeature::Building(index) => buildings::building_colliders(&city.buildings[index]),
        CityFeature::Prop(index) => prop_colliders(&city.props[index]),
    }
}

/// Returns a box for each of a prop's solid parts, tagged as furniture.
fn prop_colliders(prop: &Prop) -> Vec<ColliderBuilder> {
    if prop.kind == PropKind::Stairs {
        return stations::stair_colliders(prop);
    }
    let boxes = prop
        .collision_boxes()
        .into_iter()
        .map(|CollisionBox { base, size }| {
            let offset = prop.facing.rotate(base.truncate()).extend(base.z);
            shapes::upright_box(prop.position + offset, prop.facing, size).user_data(FURNITURE_TAG)
        });
    boxes.collect()
}
