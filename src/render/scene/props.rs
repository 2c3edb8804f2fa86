//! The city's props (lamps, trees, parked cars and so on), grouped so that they are culled by the
//! square.

use crate::city::City;
use crate::mesh::Bounds;
use crate::mesh::instances::{BoundingSphere, Flock, Instance};
use crate::mesh::models::MODEL_LOD_COUNT;
use std::collections::BTreeMap;

const SQUARE_SIDE_M: f32 = 100.0;
/// Props that vanish at pixels of this size have groups of their own, which are ruled out sooner.
const SMALL_PIXEL_M: f32 = 0.6;

/// The props that stand in one square.
pub struct PropGroup {
    pub bounds: Bounds,
    /// None of them is drawn where pixels are larger than this.
    pub max_pixel_m: f32,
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
            max_pixel_m: props
                .iter()
                .map(|prop| max_pixel_m(&prop.instance))
                .fold(0.0, f32::max),
            props,
        }
    }
}

/// Makes an instance of each of a city's props, and groups them by the square that they stand in.
pub fn group_props_by_square(city: &City) -> Vec<PropGroup> {
    let mut props_by_square: BTreeMap<([i32; 2], bool), Vec<PropInstance>> = BTreeMap::new();
    for (index, prop) in city.props.indexed() {
        let square = (prop.position.truncate() / SQUARE_SIDE_M)
            .floor()
            .as_ivec2();
        let instance = Instance::from_prop(prop, index as u32);
        let is_small = max_pixel_m(&instance) < SMALL_PIXEL_M;
        let props = props_by_square
            .entry((square.into(), is_small))
            .or_default();
        props.push(PropInstance { instance, index });
    }
    props_by_square.into_values().map(PropGroup::new).collect()
}

/// The size of pixel from which an instance is too small to draw.
fn max_pixel_m(instance: &Instance) -> f32 {
    instance.scale * instance.model.lod_limits_m_per_px()[MODEL_LOD_COUNT - 1]
}

pub fn find_flocks(city: &City) -> Vec<Flock> {
    let props = city.props.indexed();
    props
        .flat_map(|(index, prop)| Flock::at_prop(prop, index as u32))
        .collect()
}
