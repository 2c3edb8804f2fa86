//! What the benchmark compares with: three-d as it comes, drawing one plain box for each building
//! with its physical material and a 2048² shadow map that is redrawn every frame.

use super::{Frame, max_texture_side};
use crate::camera::{Camera, Lens};
use crate::city::{Building, City};
use anyhow::Result;
use glam::{Mat4, Quat};
use three_d::{
    AmbientLight, ClearState, Context, CpuMaterial, CpuMesh, DirectionalLight, Gm, InstancedMesh,
    Instances, PhysicalMaterial, RenderTarget, Srgba, Viewport,
};

const SHADOW_TEXELS: u32 = 2048;
const SUN_INTENSITY: f32 = 2.0;
const AMBIENT_INTENSITY: f32 = 0.3;

pub struct Baseline {
    boxes: Gm<InstancedMesh, PhysicalMaterial>,
    sun: DirectionalLight,
    ambient: AmbientLight,
    shadow_texels: u32,
}

impl Baseline {
    /// Uploads one box for each of the city's buildings.
    pub fn new(context: &Context, city: &City) -> Self {
        let instances = Instances {
            transformations: city.buildings.iter().map(box_transform).collect(),
            ..Instances::default()
        };
        let material = PhysicalMaterial::new_opaque(context, &CpuMaterial::default());
        let mesh = InstancedMesh::new(context, &instances, &CpuMesh::cube());
        let straight_down = -three_d::Vec3::unit_z();
        Self {
            boxes: Gm::new(mesh, material),
            sun: DirectionalLight::new(context, SUN_INTENSITY, Srgba::WHITE, straight_down),
            ambient: AmbientLight::new(context, AMBIENT_INTENSITY, Srgba::WHITE),
            shadow_texels: SHADOW_TEXELS.min(max_texture_side(context)),
        }
    }

    /// Draws the shadow map and then the boxes, with the frame's camera and light direction.
    pub fn draw(&mut self, frame: &Frame, target: &RenderTarget) -> Result<()> {
        let camera = to_three_d_camera(&frame.camera, target.viewport());
        self.sun.direction = -to_three_d_vector(frame.environment.light_direction());
        self.sun
            .generate_shadow_map(self.shadow_texels, &self.boxes)?;
        let sky_blue = ClearState::color_and_depth(0.6, 0.7, 0.9, 1.0, 1.0);
        target
            .clear(sky_blue)
            .render(&camera, &self.boxes, &[&self.sun, &self.ambient]);
        Ok(())
    }
}

/// Returns the transform that fits the cube from -1 to 1 to a building's footprint and height.
fn box_transform(building: &Building) -> three_d::Mat4 {
    let footprint = building.tiers[0].outline.bounds();
    let half_height_m = building.height_m / 2.0;
    let centre = footprint
        .centre()
        .extend(building.foundation.base_level_m + half_height_m);
    let half_size = (footprint.size() / 2.0).extend(half_height_m);
    let transform = Mat4::from_scale_rotation_translation(half_size, Quat::IDENTITY, centre);
    transform.to_cols_array_2d().into()
}

fn to_three_d_vector(vector: glam::Vec3) -> three_d::Vec3 {
    vector.to_array().into()
}

/// Returns the three-d camera that sees what `camera` sees.
fn to_three_d_camera(camera: &Camera, viewport: Viewport) -> three_d::Camera {
    const LOOK_AT_DISTANCE_M: f32 = 100.0;
    const PERSPECTIVE_FAR_M: f32 = 100_000.0;
    /// An orthographic eye stands back by this much more than the picture is wide.
    const STAND_BACK_M: f32 = 5000.0;

    let pose = camera.pose;
    let up = to_three_d_vector(camera.axes().y_axis);
    match camera.lens {
        Lens::Perspective { fov, near_m } => {
            let eye = to_three_d_vector(pose.position);
            let look_at = to_three_d_vector(pose.position + pose.forward() * LOOK_AT_DISTANCE_M);
            let fov = three_d::radians(fov);
            three_d::Camera::new_perspective(
                viewport,
                eye,
                look_at,
                up,
                fov,
                near_m,
                PERSPECTIVE_FAR_M,
            )
        }
        Lens::Orthographic { span_m } => {
            let distance_m = span_m + STAND_BACK_M;
            let eye = to_three_d_vector(pose.position - pose.forward() * distance_m);
            let look_at = to_three_d_vector(pose.position);
            // three-d takes the picture's height as a multiple of the distance to the target.
            let height = span_m / viewport.aspect() / distance_m;
            let near_m = 1.0;
            let far_m = 2.0 * distance_m;
            three_d::Camera::new_orthographic(viewport, eye, look_at, up, height, near_m, far_m)
        }
    }
}
