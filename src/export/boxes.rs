//! The 3D bounding boxes of a labelled picture. Each is upright, and holds all that is drawn of its
//! object.

use crate::city::{City, EntranceEdge};
use crate::mesh::Bounds;
use crate::mesh::instances::Instance;
use crate::mesh::model_bounds::{ModelBounds, building_vertices};
use glam::{Vec2, Vec3};
use std::sync::OnceLock;

#[derive(Clone, Copy, Debug)]
pub struct UprightBox {
    pub centre: Vec3,
    /// The unit vector along its length.
    pub forward: Vec2,
    /// Length, width and height.
    pub size: Vec3,
}

/// A cache of the buildings' boxes. Each is measured when it is first seen, since that takes all
/// its meshes and a film sees it often.
#[derive(Default)]
pub struct BuildingBoxes(OnceLock<Vec<OnceLock<UprightBox>>>);

impl BuildingBoxes {
    /// The box of the building at `index`. Every call must be given the same city.
    pub fn get(&self, city: &City, index: usize) -> UprightBox {
        let boxes = self
            .0
            .get_or_init(|| vec![OnceLock::new(); city.buildings.slot_count()]);
        *boxes[index].get_or_init(|| UprightBox::around_building(city, index))
    }
}

impl UprightBox {
    /// The box of the building at `index`, which is square to its longest wall on a street.
    fn around_building(city: &City, index: usize) -> Self {
        let EntranceEdge {
            start: wall_start,
            end: wall_end,
            ..
        } = city.buildings[index].entrance_edge();
        let origin = wall_start.extend(0.0);
        let forward = (wall_end - wall_start).normalize();
        let vertices = building_vertices(city, index);
        let bounds = bounds_in_frame(forward, vertices.into_iter().map(|vertex| vertex - origin));
        let local_centre = bounds.min.midpoint(bounds.max);
        Self {
            centre: origin
                + forward
                    .rotate(local_centre.truncate())
                    .extend(local_centre.z),
            forward,
            size: bounds.max - bounds.min,
        }
    }

    /// The box of a vehicle or a person, with any rider. It stands on the ground and is centred
    /// over the first instance's position, which is the one in the trajectories.
    pub fn around_instances(instances: &[Instance], model_bounds: &ModelBounds) -> Option<Self> {
        let first = instances.first()?;
        let forward = (first.rotation * Vec3::X).truncate().normalize_or(Vec2::X);
        let mut offsets = vec![Vec3::ZERO];
        for instance in instances {
            let origin_offset = instance.position - first.position;
            let offset_of =
                |corner: Vec3| origin_offset + instance.rotation * corner * instance.scale;
            offsets.extend(
                model_bounds
                    .local_bounds(instance)?
                    .corners()
                    .map(offset_of),
            );
        }
        let Bounds { min, max } = bounds_in_frame(forward, offsets);
        let half_size = max.max(-min).truncate();
        let centre = first.position + Vec3::Z * min.z.midpoint(max.z);
        Some(Self {
            centre,
            forward,
            size: (2.0 * half_size).extend(max.z - min.z),
        })
    }
}

/// The bounds of some offsets in the frame with x along the unit vector `forward`, y to its left
/// and z up.
fn bounds_in_frame(forward: Vec2, offsets: impl IntoIterator<Item = Vec3>) -> Bounds {
    let to_frame = |offset: Vec3| {
        Vec3::new(
            forward.dot(offset.truncate()),
            forward.perp_dot(offset.truncate()),
            offset.z,
        )
    };
    Bounds::around(offsets.into_iter().map(to_frame))
}
