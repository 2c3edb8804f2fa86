//! What the benchmark compares with: three-d as it comes, drawing one plain box for each building
//! with its physical material and a 2048² shadow map that is redrawn every frame.

use super::{Frame, max_texture_side};
use crate::camera::Lens;
use crate::city::{Building, City, SIDEWALK_LEVEL_M};
use anyhow::Result;
use glam::{Mat4, Quat};
use three_d::{
    AmbientLight, ClearState, Context, CpuMaterial, CpuMesh, DirectionalLight, Gm, InstancedMesh,
    Instances, PhysicalMaterial, RenderTarget, Srgba,
};

const SHADOW_TEXELS: u32 = 2048;

pub struct Baseline {
    boxes: Gm<InstancedMesh, PhysicalMaterial>,
    sun: DirectionalLight,
    ambient: AmbientLight,
    shadow_texels: u32,
}

fn vector(own: glam::Vec3) -> three_d::Vec3 {
    own.to_array().into()
}

impl Baseline {
    pub fn new(context: &Context, city: &City) -> Self {
        let place = |building: &Building| {
            let bounds = building.tiers[0].outline.bounds();
            let half_height = building.height_m / 2.0;
            let centre = bounds.centre().extend(SIDEWALK_LEVEL_M + half_height);
            Mat4::from_scale_rotation_translation(
                (bounds.size() / 2.0).extend(half_height),
                Quat::IDENTITY,
                centre,
            )
            .to_cols_array_2d()
            .into()
        };
        let instances = Instances {
            transformations: city.buildings.iter().map(place).collect(),
            ..Instances::default()
        };
        let material = PhysicalMaterial::new_opaque(context, &CpuMaterial::default());
        Self {
            boxes: Gm::new(
                InstancedMesh::new(context, &instances, &CpuMesh::cube()),
                material,
            ),
            sun: DirectionalLight::new(context, 2.0, Srgba::WHITE, -three_d::Vec3::unit_z()),
            ambient: AmbientLight::new(context, 0.3, Srgba::WHITE),
            shadow_texels: SHADOW_TEXELS.min(max_texture_side(context)),
        }
    }

    pub fn draw(&mut self, frame: &Frame, target: &RenderTarget) -> Result<()> {
        let pose = frame.camera.pose;
        let viewport = target.viewport();
        let up = vector(frame.camera.axes().y_axis);
        let camera = match frame.camera.lens {
            Lens::Perspective { fov, near_m } => {
                let eye = vector(pose.position);
                let ahead = vector(pose.position + pose.forward() * 100.0);
                three_d::Camera::new_perspective(
                    viewport,
                    eye,
                    ahead,
                    up,
                    three_d::radians(fov),
                    near_m,
                    100_000.0,
                )
            }
            Lens::Parallel { span_m } => {
                // three-d takes the picture's height as a multiple of the distance to the target.
                let distance_m = span_m + 5000.0;
                let eye = vector(pose.position - pose.forward() * distance_m);
                let height = span_m / viewport.aspect() / distance_m;
                three_d::Camera::new_orthographic(
                    viewport,
                    eye,
                    vector(pose.position),
                    up,
                    height,
                    1.0,
                    2.0 * distance_m,
                )
            }
        };
        self.sun.direction = -vector(frame.ambience.light_direction());
        self.sun
            .generate_shadow_map(self.shadow_texels, &self.boxes)?;
        target
            .clear(ClearState::color_and_depth(0.6, 0.7, 0.9, 1.0, 1.0))
            .render(&camera, &self.boxes, &[&self.sun, &self.ambient]);
        Ok(())
    }
}
