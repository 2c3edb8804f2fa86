//! The city's props (lamps, trees, parked cars and so on), grouped so that they are culled by the
//! square.

use crate::base::polygon::Rect;
use crate::city::{City, Prop};
use crate::mesh::Bounds;
use crate::mesh::instances::{BoundingSphere, Flock, Instance};
use crate::mesh::models::MODEL_LOD_COUNT;
use glam::IVec2;
use std::collections::{BTreeMap, BTreeSet};

const SQUARE_SIDE_M: f32 = 100.0;
/// Props that vanish at pixels of this size have groups of their own, which are ruled out sooner.
const SMALL_PIXEL_M: f32 = 0.6;

/// The props that stand in one square.
pub struct PropGroup {
    square: [i32; 2],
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
    fn new(square: [i32; 2], props: Vec<PropInstance>) -> Self {
        let extremes = props.iter().flat_map(|prop| {
            let BoundingSphere { centre, radius_m } = prop.instance.bounding_sphere();
            [centre - radius_m, centre + radius_m]
        });
        Self {
            square,
            bounds: Bounds::around(extremes),
            max_pixel_m: props
                .iter()
                .map(|prop| max_pixel_m(&prop.instance))
                .fold(0.0, f32::max),
            props,
        }
    }
}

fn square_of(prop: &Prop) -> [i32; 2] {
    (prop.position.truncate() / SQUARE_SIDE_M)
        .floor()
        .as_ivec2()
        .into()
}

/// Makes an instance of each of a city's props, and groups them by the square that they stand in.
pub fn group_props_by_square(city: &City) -> Vec<PropGroup> {
    group_props(city.props.indexed())
}

/// Makes the groups of the `former` revision of a city into those of the present one.
pub fn regroup_changed_props(groups: &mut Vec<PropGroup>, former: &City, city: &City) {
    let slots = former.props.indices_changed_in(&city.props);
    let pairs = slots.map(|index| [former.props.get(index), city.props.get(index)]);
    let squares: BTreeSet<[i32; 2]> = pairs
        .filter(|[old, new]| old != new)
        .flatten()
        .flatten()
        .map(square_of)
        .collect();
    groups.retain(|group| !squares.contains(&group.square));
    for square in squares {
        let min = IVec2::from(square).as_vec2() * SQUARE_SIDE_M;
        let nearby = city.props_in(Rect::from_corners(min, min + SQUARE_SIDE_M));
        let props = nearby.into_iter().map(|index| (index, &city.props[index]));
        groups.extend(group_props(
            props.filter(|(_, prop)| square_of(prop) == square),
        ));
    }
    groups.sort_by_key(|group| (group.square, group.max_pixel_m < SMALL_PIXEL_M));
}

fn group_props<'a>(props: impl Iterator<Item = (usize, &'a Prop)>) -> Vec<PropGroup> {
    let mut props_by_square: BTreeMap<([i32; 2], bool), Vec<PropInstance>> = BTreeMap::new();
    for (index, prop) in props {
        let instance = Instance::from_prop(prop, index as u32);
        let is_small = max_pixel_m(&instance) < SMALL_PIXEL_M;
        let props = props_by_square
            .entry((square_of(prop), is_small))
            .or_default();
        props.push(PropInstance { instance, index });
    }
    props_by_square
        .into_iter()
        .map(|((square, _), props)| PropGroup::new(square, props))
        .collect()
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
