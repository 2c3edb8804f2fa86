//! What each pixel of a picture shows, with its camera and its objects' boxes.

use super::boxes::{BuildingBoxes, UprightBox};
use super::{provenance, tidy};
use crate::base::id::{Thing, ThingId};
use crate::base::math::tan;
use crate::camera::{Camera, Lens};
use crate::city::City;
use crate::mesh::Class;
use crate::mesh::extents::Extents;
use crate::mesh::instances::Instance;
use anyhow::Result;
use bytemuck::Pod;
use glam::{UVec2, Vec3};
use image::RgbImage;
use rayon::prelude::*;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Arc;

/// Each layer has rows from the top.
pub struct Labels {
    pub camera: Camera,
    pub size: UVec2,
    pub depths_m: Vec<f32>,
    pub ids: Vec<u32>,
    pub classes: Vec<Class>,
    /// The vehicles and people, as they were drawn.
    pub movers: Vec<Instance>,
    pub extents: Arc<Extents>,
    pub building_boxes: Arc<BuildingBoxes>,
}

/// The pixels of one thing.
struct PixelExtent {
    pixels: u32,
    from: UVec2,
    to: UVec2,
}

impl Labels {
    /// One layer as a NumPy array of rows, whose `dtype` is that of its little-endian values.
    pub fn write_layer<T: Pod>(
        &self,
        writer: &mut dyn Write,
        layer: &[T],
        dtype: &str,
    ) -> Result<()> {
        let header = format!(
            "{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({}, {})}}",
            self.size.y, self.size.x
        );
        // Version 1.0, and a header of 118 bytes, so that the values start at byte 128.
        writer.write_all(b"\x93NUMPY\x01\x00\x76\x00")?;
        writeln!(writer, "{header:117}")?;
        Ok(writer.write_all(bytemuck::cast_slice(layer))?)
    }

    pub fn class_picture(&self) -> RgbImage {
        RgbImage::from_fn(self.size.x, self.size.y, |x, y| {
            self.classes[(y * self.size.x + x) as usize].color().into()
        })
    }

    /// The camera, and every building, vehicle and person that has a pixel.
    pub fn describe(&self, city: &City, time_s: f64) -> Value {
        // A bicycle and its rider share an id, and the bicycle comes first.
        let mut movers: BTreeMap<ThingId, Vec<Instance>> = BTreeMap::new();
        for mover in &self.movers {
            movers.entry(mover.thing).or_default().push(*mover);
        }
        let object = |(id, seen): (ThingId, PixelExtent)| {
            let (
                class,
                UprightBox {
                    centre,
                    ahead,
                    size,
                },
            ) = match id.thing() {
                Thing::Building(index) => (Class::Building, self.building_boxes.get(city, index)),
                Thing::Prop(index) => {
                    self.measure(&[Instance::prop(&city.props[index], index as u32)])?
                }
                Thing::Vehicle | Thing::Person | Thing::Parked(_) => {
                    self.measure(movers.get(&id)?)?
                }
                Thing::Nothing | Thing::Road(_) | Thing::Unnamed(_) => return None,
            };
            Some(json!({
                "id": id,
                "class": class,
                "pixels": seen.pixels,
                "box_2d": [seen.from.x, seen.from.y, seen.to.x + 1, seen.to.y + 1],
                "box_3d": {
                    "centre_m": geographic(city, centre).to_array().map(tidy),
                    "size_m": size.to_array().map(tidy),
                    "heading_deg": tidy(city.compass().heading_deg(ahead.to_angle())),
                },
            }))
        };
        let objects: Vec<Value> = self
            .sightings()
            .into_par_iter()
            .filter_map(object)
            .collect();
        json!({
            "isolario": provenance(&city.recipe),
            "time_s": time_s,
            "camera": self.describe_camera(city),
            "objects": objects,
        })
    }

    /// The class and the box of the object that these instances make up.
    fn measure(&self, instances: &[Instance]) -> Option<(Class, UprightBox)> {
        Some((
            Class::of_model(instances.first()?.model),
            UprightBox::of_instances(instances, &self.extents)?,
        ))
    }

    fn sightings(&self) -> BTreeMap<ThingId, PixelExtent> {
        let mut all: BTreeMap<ThingId, PixelExtent> = BTreeMap::new();
        for (row, y) in self.ids.chunks(self.size.x as usize).zip(0..) {
            let mut from = UVec2::new(0, y);
            for run in row.chunk_by(|a, b| a == b) {
                let pixels = run.len() as u32;
                let to = from + UVec2::X * (run.len() as u32 - 1);
                let seen = all.entry(ThingId(run[0])).or_insert(PixelExtent {
                    pixels: 0,
                    from,
                    to,
                });
                *seen = PixelExtent {
                    pixels: seen.pixels + pixels,
                    from: seen.from.min(from),
                    to: seen.to.max(to),
                };
                from.x += pixels;
            }
        }
        all
    }

    /// In OpenCV's terms: x right, y down and z ahead, with the middle of the top left pixel at (0,
    /// 0).
    fn describe_camera(&self, city: &City) -> Value {
        let Camera { pose, lens } = self.camera;
        let axes = self.camera.axes();
        let size = self.size.as_vec2();
        let (projection, scale) = match lens {
            Lens::Perspective { fov, .. } => ("perspective", size.y / 2.0 / tan(fov / 2.0)),
            Lens::Parallel { span_m } => ("orthographic", size.x / span_m),
        };
        let columns = [axes.x_axis, -axes.y_axis, -axes.z_axis, pose.position]
            .map(|column| geographic(city, column));
        let rows = [0, 1, 2].map(|row| columns.map(|column| column[row]));
        json!({
            "projection": projection,
            "width": self.size.x,
            "height": self.size.y,
            "fx": scale,
            "fy": scale,
            "cx": (size.x - 1.0) / 2.0,
            "cy": (size.y - 1.0) / 2.0,
            "position_m": columns[3].to_array().map(tidy),
            "heading_deg": tidy(city.compass().heading_deg(pose.yaw)),
            "pitch_deg": tidy(pose.pitch.to_degrees()),
            "camera_to_world": [rows[0], rows[1], rows[2], [0.0, 0.0, 0.0, 1.0]],
        })
    }
}

/// East, north and up.
fn geographic(city: &City, grid: Vec3) -> Vec3 {
    city.compass().east_north(grid.truncate()).extend(grid.z)
}
