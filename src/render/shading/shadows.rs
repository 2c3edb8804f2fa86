//! Cascaded shadow maps that follow the camera, side by side in one texture.
//!
//! All cascades share the light's axes and snap to their own texels, so shadows do not crawl. Those
//! too coarse to show a car are kept until the camera or the sun has moved enough.

use crate::base::math::{ln, pow};
use crate::camera::{Camera, Lens};
use crate::city::STREET_LEVEL_M;
use crate::render::culling::view::View;
use crate::render::gl::driver::max_texture_side;
use crate::render::gl::gpu;
use crate::render::quality::Settings;
use glam::{Mat3, Mat4, Vec3, Vec4};
use three_d::context::{self as gl, HasContext};
use three_d::{Context, DepthTexture2D, Program, Viewport, Wrapping};

/// How far a cascade reaches towards and away from the light.
pub const DEPTH_M: f32 = 16_000.0;
/// Cascades with finer texels than this show what moves, and are drawn every frame.
const LIVELY_TEXEL_M: f32 = 0.34;
/// The light's axes are kept until it has moved this far, in radians.
const STALE_ANGLE: f32 = 0.0004;
/// A kept cascade is drawn again once it should have moved by this share of its radius.
const STALE_DRIFT: f32 = 0.15;

#[derive(Clone, Copy, Default)]
struct Cascade {
    /// In the light's axes.
    centre: Vec3,
    radius_m: f32,
}

pub struct Shadows {
    pub map: DepthTexture2D,
    texels: u32,
    /// From the grid frame to the light's, where z points at the light.
    axes: Mat3,
    cascades: Vec<Cascade>,
}

/// A cascade that must be drawn.
pub struct StaleCascade {
    pub view: View,
    pub viewport: Viewport,
    pub texel_m: f32,
    pub is_lively: bool,
}

/// Each way of one cascade. The texture is two of them wide.
pub fn cascade_texels(context: &Context, settings: &Settings) -> u32 {
    settings.shadow_texels.min(max_texture_side(context) / 2)
}

impl Shadows {
    pub fn new(context: &Context, settings: &Settings) -> Self {
        let texels = cascade_texels(context, settings);
        let count = settings.shadow_radii_m.len();
        let clamp = Wrapping::ClampToEdge;
        let map = DepthTexture2D::new::<f32>(
            context,
            2 * texels,
            count.div_ceil(2) as u32 * texels,
            clamp,
            clamp,
        );
        // three-d has no call for hardware comparison, but leaves a new texture bound.
        for (parameter, value) in [
            (gl::TEXTURE_COMPARE_MODE, gl::COMPARE_REF_TO_TEXTURE),
            (gl::TEXTURE_MIN_FILTER, gl::LINEAR),
            (gl::TEXTURE_MAG_FILTER, gl::LINEAR),
        ] {
            // SAFETY: the context is current, and these are valid parameters of a depth texture.
            unsafe { context.tex_parameter_i32(gl::TEXTURE_2D, parameter, value as i32) };
        }
        Self {
            map,
            texels,
            axes: Mat3::ZERO,
            cascades: vec![Cascade::default(); count],
        }
    }

    /// Makes the next frame draw every cascade.
    pub fn forget(&mut self) {
        self.axes = Mat3::ZERO;
    }

    /// Moves the cascades to suit a camera, and returns those that need drawing.
    pub fn follow(
        &mut self,
        camera: &Camera,
        aspect: f32,
        light: Vec3,
        settings: &Settings,
    ) -> Vec<StaleCascade> {
        if self.axes.row(2).distance(light) > STALE_ANGLE {
            let level = Vec3::Z.cross(light).normalize_or(Vec3::X);
            self.axes = Mat3::from_cols(level, light.cross(level), light).transpose();
            self.cascades.fill(Cascade::default());
        }
        let mut exposures = Vec::new();
        for (index, (centre, radius_m)) in spheres(camera, aspect, settings.shadow_radii_m)
            .into_iter()
            .enumerate()
        {
            let texel_m = 2.0 * radius_m / self.texels as f32;
            let wanted = Cascade {
                centre: (self.axes * centre / texel_m).round() * texel_m,
                radius_m,
            };
            let kept = self.cascades[index];
            let is_lively = texel_m < LIVELY_TEXEL_M;
            if is_lively
                || kept.radius_m != radius_m
                || kept.centre.distance(wanted.centre) > STALE_DRIFT * radius_m
            {
                self.cascades[index] = wanted;
                let projection = Mat4::from_scale(Vec3::new(radius_m, radius_m, -DEPTH_M).recip())
                    * Mat4::from_mat3(self.axes);
                let [x, y] = [index % 2, index / 2].map(|tile| tile as i32 * self.texels as i32);
                let mut view = View::new(
                    self.axes.transpose() * wanted.centre,
                    projection,
                    Some(-light),
                );
                view.samples = Some(glam::Vec2::splat(self.texels as f32));
                exposures.push(StaleCascade {
                    view,
                    viewport: Viewport {
                        x,
                        y,
                        width: self.texels,
                        height: self.texels,
                    },
                    texel_m,
                    is_lively,
                });
            }
        }
        exposures
    }

    pub fn send(&self, program: &Program) {
        let cascades: Vec<Vec4> = self
            .cascades
            .iter()
            .map(|cascade| cascade.centre.extend(1.0 / cascade.radius_m))
            .collect();
        gpu::send(
            program,
            &[
                ("u_shadows", &self.map),
                ("u_light_axes", &self.axes),
                ("u_cascades", &cascades),
            ],
        );
    }
}

/// Rounds up to a power of √2, so that a cascade keeps its size while the camera climbs or zooms.
fn stepped(length_m: f32) -> f32 {
    pow(
        2.0,
        (2.0 * ln(length_m) / std::f32::consts::LN_2).ceil() / 2.0,
    )
}

/// Each cascade's centre and radius.
fn spheres(camera: &Camera, aspect: f32, street_radii_m: &[f32]) -> Vec<(Vec3, f32)> {
    let eye = camera.pose.position;
    let forward = camera.pose.forward();
    let last = street_radii_m.len() - 1;
    let sphere = |(index, &street_radius_m): (usize, &f32)| {
        let share = index as f32 / last as f32;
        match camera.lens {
            Lens::Parallel { span_m } => {
                // The ground in view is twice as deep as the picture is high.
                let radius_m = stepped(span_m / 2.0 * glam::Vec2::new(1.0, 2.0 / aspect).length());
                (
                    eye,
                    if index == last {
                        1.5 * radius_m + 600.0
                    } else {
                        radius_m * pow(0.7, (last - 1 - index) as f32)
                    },
                )
            }
            Lens::Perspective { .. } => {
                let height_m = (eye.z - STREET_LEVEL_M).max(1.0);
                let radius_m = street_radius_m.max(
                    stepped(height_m)
                        * 0.8
                        * pow(7.0, share).min(9000.0 / stepped(height_m)).max(1.0),
                );
                let centre = eye + forward * 0.7 * radius_m;
                (
                    centre.with_z(centre.z.min(height_m * 0.4).max(0.0) + STREET_LEVEL_M),
                    radius_m,
                )
            }
        }
    };
    street_radii_m.iter().enumerate().map(sphere).collect()
}
