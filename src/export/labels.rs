//! What each pixel of a picture shows, with its camera and its objects' boxes.

use super::boxes::{BuildingBoxes, UprightBox};
use super::{provenance, round_to_thousandths};
use crate::base::id::{Thing, ThingId};
use crate::base::math::tan;
use crate::camera::{Camera, Lens};
use crate::city::City;
use crate::mesh::Class;
use crate::mesh::instances::Instance;
use crate::mesh::model_bounds::ModelBounds;
use anyhow::Result;
use bytemuck::Pod;
use glam::{UVec2, Vec3};
use image::RgbImage;
use rayon::prelude::*;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Arc;

/// The ground truth of one picture. Each layer has a value for each pixel, in rows from the top.
pub struct Labels {
    pub camera: Camera,
    pub size: UVec2,
    pub depths_m: Vec<f32>,
    pub ids: Vec<u32>,
    pub classes: Vec<Class>,
    /// The vehicles and people, as they were drawn.
    pub movers: Vec<Instance>,
    pub model_bounds: Arc<ModelBounds>,
    pub building_boxes: Arc<BuildingBoxes>,
}

/// The pixels that show one thing.
struct PixelExtent {
    count: u32,
    /// The least and the greatest column and row among them.
    min: UVec2,
    max: UVec2,
}

/// The instances that make up each vehicle and person. A bicycle and its rider share an id, and the
/// bicycle comes first.
type MoverParts = BTreeMap<ThingId, Vec<Instance>>;

impl Labels {
    /// Writes one layer as a NumPy `.npy` file. `dtype` is NumPy's name for its little-endian
    /// values, such as `<f4`.
    pub fn write_npy<T: Pod>(
        &self,
        writer: &mut dyn Write,
        layer: &[T],
        dtype: &str,
    ) -> Result<()> {
        const MAGIC_AND_VERSION: &[u8] = b"\x93NUMPY\x01\x00";
        /// This includes the header's line feed, and makes the values start at byte 128.
        const HEADER_BYTES: u16 = 118;
        let header = format!(
            "{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({}, {})}}",
            self.size.y, self.size.x
        );
        let padded_width = usize::from(HEADER_BYTES) - 1;
        writer.write_all(MAGIC_AND_VERSION)?;
        writer.write_all(&HEADER_BYTES.to_le_bytes())?;
        writeln!(writer, "{header:padded_width$}")?;
        Ok(writer.write_all(bytemuck::cast_slice(layer))?)
    }

    /// A segmentation image, in which each pixel has the colour of its class.
    pub fn class_picture(&self) -> RgbImage {
        RgbImage::from_fn(self.size.x, self.size.y, |x, y| {
            self.classes[(y * self.size.x + x) as usize].color().into()
        })
    }

    /// Describes the camera, and every building, prop, vehicle and person that has a pixel.
    pub fn to_json(&self, city: &City, time_s: f64) -> Value {
        let mut mover_parts = MoverParts::new();
        for mover in &self.movers {
            mover_parts.entry(mover.thing).or_default().push(*mover);
        }
        let objects: Vec<Value> = self
            .pixel_extents()
            .into_par_iter()
            .filter_map(|(id, pixels)| {
                let (class, bounds) = self.class_and_box(city, id, &mover_parts)?;
                Some(object_json(city, id, class, &pixels, bounds))
            })
            .collect();
        json!({
            "isolario": provenance(&city.recipe),
            "time_s": time_s,
            "camera": self.camera_json(city),
            "objects": objects,
        })
    }

    /// The class and the 3D box of the thing with an id. Roads and unnamed surfaces have none.
    fn class_and_box(
        &self,
        city: &City,
        id: ThingId,
        mover_parts: &MoverParts,
    ) -> Option<(Class, UprightBox)> {
        let instances: &[Instance] = match id.decode() {
            Thing::Building(index) => {
                return Some((Class::Building, self.building_boxes.get(city, index)));
            }
            Thing::Prop(index) => &[Instance::from_prop(&city.props[index], index as u32)],
            Thing::Vehicle | Thing::Person | Thing::Parked(_) => mover_parts.get(&id)?,
            Thing::Nothing | Thing::Road(_) | Thing::Unnamed(_) => return None,
        };
        let class = Class::of_model(instances.first()?.model);
        let bounds = UprightBox::around_instances(instances, &self.model_bounds)?;
        Some((class, bounds))
    }

    /// Counts and bounds the pixels of each id in the picture.
    fn pixel_extents(&self) -> BTreeMap<ThingId, PixelExtent> {
        let mut model_bounds: BTreeMap<ThingId, PixelExtent> = BTreeMap::new();
        for (row, y) in self.ids.chunks(self.size.x as usize).zip(0..) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let run_length = run.len() as u32;
                let first = UVec2::new(x, y);
                let last = UVec2::new(x + run_length - 1, y);
                let extent = model_bounds.entry(ThingId(run[0])).or_insert(PixelExtent {
                    count: 0,
                    min: first,
                    max: last,
                });
                extent.count += run_length;
                extent.min = extent.min.min(first);
                extent.max = extent.max.max(last);
                x += run_length;
            }
        }
        model_bounds
    }

    /// The camera's intrinsics and pose in OpenCV's terms: x right, y down and z ahead, with the
    /// middle of the top left pixel at (0, 0). An orthographic camera's focal length is its pixels
    /// per metre.
    fn camera_json(&self, city: &City) -> Value {
        let Camera { pose, lens } = self.camera;
        let axes = self.camera.axes();
        let size = self.size.as_vec2();
        let (projection, focal_length_px) = match lens {
            Lens::Perspective { fov, .. } => ("perspective", size.y / 2.0 / tan(fov / 2.0)),
            Lens::Orthographic { span_m } => ("orthographic", size.x / span_m),
        };
        let columns = [axes.x_axis, -axes.y_axis, -axes.z_axis, pose.position]
            .map(|column| to_east_north_up(city, column));
        let rows = [0, 1, 2].map(|row| columns.map(|column| column[row]));
        let position_m = to_east_north_up(city, pose.position);
        json!({
            "projection": projection,
            "width": self.size.x,
            "height": self.size.y,
            "fx": focal_length_px,
            "fy": focal_length_px,
            "cx": (size.x - 1.0) / 2.0,
            "cy": (size.y - 1.0) / 2.0,
            "position_m": position_m.to_array().map(round_to_thousandths),
            "heading_deg": round_to_thousandths(city.compass().heading_deg_from_yaw(pose.yaw)),
            "pitch_deg": round_to_thousandths(pose.pitch.to_degrees()),
            "camera_to_world": [rows[0], rows[1], rows[2], [0.0, 0.0, 0.0, 1.0]],
        })
    }
}

/// One object's entry. Its 2D box ends just after its last column and row.
fn object_json(
    city: &City,
    id: ThingId,
    class: Class,
    pixels: &PixelExtent,
    bounds: UprightBox,
) -> Value {
    let centre_m = to_east_north_up(city, bounds.centre);
    let heading_deg = city
        .compass()
        .heading_deg_from_yaw(bounds.forward.to_angle());
    json!({
        "id": id,
        "class": class,
        "pixels": pixels.count,
        "box_2d": [pixels.min.x, pixels.min.y, pixels.max.x + 1, pixels.max.y + 1],
        "box_3d": {
            "centre_m": centre_m.to_array().map(round_to_thousandths),
            "size_m": bounds.size.to_array().map(round_to_thousandths),
            "heading_deg": round_to_thousandths(heading_deg),
        },
    })
}

/// Converts a point or a direction from the grid frame to east, north and up.
fn to_east_north_up(city: &City, grid: Vec3) -> Vec3 {
    city.compass().to_east_north(grid.truncate()).extend(grid.z)
}
