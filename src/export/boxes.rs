//! The upright boxes of a labelled picture. Each holds all that is drawn of its object.

use crate::city::City;
use crate::mesh::Bounds;
use crate::mesh::extents::{Extents, building_vertices};
use crate::mesh::instances::Instance;
use glam::{Vec2, Vec3};
use std::sync::OnceLock;

#[derive(Clone, Copy, Debug)]
pub struct UprightBox {
    pub centre: Vec3,
    /// The unit vector along its length.
    pub ahead: Vec2,
    /// Length, width and height.
    pub size: Vec3,
}

/// By building. Each is measured when it is first seen, since that takes all its meshes and a film
/// sees it often.
#[derive(Default)]
pub struct BuildingBoxes(OnceLock<Vec<OnceLock<UprightBox>>>);

impl BuildingBoxes {
    /// Every call must be given the same city.
    pub fn get(&self, city: &City, index: usize) -> UprightBox {
        let boxes = self
            .0
            .get_or_init(|| vec![OnceLock::new(); city.buildings.len()]);
        *boxes[index].get_or_init(|| UprightBox::of_building(city, index))
    }
}

impl UprightBox {
    /// Square to its longest wall on a street.
    fn of_building(city: &City, index: usize) -> Self {
        let (_, (start, end)) = city.buildings[index].entrance_edge();
        let origin = start.extend(0.0);
        let ahead = (end - start).normalize();
        let bounds = bounds_facing(
            ahead,
            building_vertices(city, index)
                .into_iter()
                .map(|point| point - origin),
        );
        let middle = bounds.min.midpoint(bounds.max);
        let centre = origin + ahead.rotate(middle.truncate()).extend(middle.z);
        Self {
            centre,
            ahead,
            size: bounds.max - bounds.min,
        }
    }

    /// Of a vehicle or a person, with any rider. It stands on the ground and is centred over the
    /// first instance's position, which is the one in the trajectories.
    pub fn of_instances(instances: &[Instance], extents: &Extents) -> Option<Self> {
        let first = instances.first()?;
        let ahead = (first.rotation * Vec3::X).truncate().normalize_or(Vec2::X);
        let mut offsets = vec![Vec3::ZERO];
        for instance in instances {
            let shift = instance.position - first.position;
            let placed = |corner: Vec3| shift + instance.rotation * corner * instance.scale;
            offsets.extend(extents.of(instance)?.corners().map(placed));
        }
        let Bounds { min, max } = bounds_facing(ahead, offsets);
        let reach = max.max(-min).truncate();
        let centre = first.position + Vec3::Z * min.z.midpoint(max.z);
        Some(Self {
            centre,
            ahead,
            size: (2.0 * reach).extend(max.z - min.z),
        })
    }
}

/// With x along the unit vector `ahead`, y to its left and z up.
fn bounds_facing(ahead: Vec2, offsets: impl IntoIterator<Item = Vec3>) -> Bounds {
    let turned = |offset: Vec3| {
        Vec3::new(
            ahead.dot(offset.truncate()),
            ahead.perp_dot(offset.truncate()),
            offset.z,
        )
    };
    Bounds::around(offsets.into_iter().map(turned))
}
