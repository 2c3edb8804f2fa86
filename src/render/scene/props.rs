//! The city's props (lamps, trees, parked cars and so on), grouped so that they are culled by the
//! square.

use crate::city::City;
use crate::mesh::Bounds;
use crate::mesh::instances::{BoundingSphere, Instance};
use std::collections::BTreeMap;

const SQUARE_SIDE_M: f32 = 100.0;

/// The props that stand in one square.
pub struct PropGroup {
    pub bounds: Bounds,
    pub props: Vec<PropInstance>,
}

pub struct PropInstance {
    pub instance: Instance,
    /// The prop's place in the city's list.
    pub index: usize,
}

impl PropGroup {
    /// Groups props in a box that holds all their bounding spheres.
    fn new(props: Vec<PropInstance>) -> Self {
        let extremes = props.iter().flat_map(|prop| {
            let BoundingSphere { centre, radius_m } = prop.instance.bounding_sphere();
            [centre - radius_m, centre + radius_m]
        });
        Self {
            bounds: Bounds::around(extremes),
            props,
        }
    }
}

/// Makes an instance of each of a city's props, and groups them by the square that they stand in.
pub fn group_props_by_square(city: &City) -> Vec<PropGroup> {
    let mut props_by_square: BTreeMap<[i32; 2], Vec<PropInstance>> = BTreeMap::new();
    for (index, prop) in city.props.indexed() {
        let square = (prop.position.truncate() / SQUARE_SIDE_M)
            .floor()
            .as_ivec2();
        let instance = Instance::from_prop(prop, index as u32);
        let props = props_by_square.entry(square.into()).or_default();
        props.push(PropInstance { instance, index });
    }
    props_by_square.into_values().map(PropGroup::new).collect()
}
