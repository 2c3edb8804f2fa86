//! Cascaded shadow maps that follow the camera, side by side in one texture.
//!
//! All cascades share the light's axes and snap to their own texels, so shadows do not crawl. Those
//! too coarse to show a car are kept until the camera or the sun has moved enough.

use crate::base::math::{ln, pow};
use crate::camera::{Camera, Lens};
use crate::city::STREET_LEVEL_M;
use crate::render::culling::view::RenderView;
use crate::render::gl::driver::max_texture_side;
use crate::render::gl::gpu;
use crate::render::quality::QualitySettings;
use glam::{Mat3, Mat4, UVec2, Vec2, Vec3, Vec4};
use std::f32::consts::LN_2;
use three_d::context::{self as gl, HasContext};
use three_d::{Context, DepthTexture2D, Program, Viewport};

/// How far a cascade reaches towards and away from the light.
pub const CASCADE_DEPTH_M: f32 = 16_000.0;
/// How many cascades lie side by side in the texture.
const ATLAS_COLUMNS: u32 = 2;
/// Cascades with finer texels than this show what moves, and are drawn every frame.
const MAX_DYNAMIC_TEXEL_M: f32 = 0.34;
/// The light's axes are kept until it has moved this far.
const MAX_LIGHT_DRIFT_RAD: f32 = 0.0004;
/// A kept cascade is drawn again once it should have moved by this share of its radius.
const MAX_CASCADE_DRIFT: f32 = 0.15;

pub struct Shadows {
    /// The depth texture that holds all cascades.
    pub atlas: DepthTexture2D,
    /// The side of one cascade.
    cascade_texels: u32,
    /// Rotates the grid frame into light space, where z points at the light.
    world_to_light: Mat3,
    /// What each cascade covered when it was last drawn, in light space.
    cascades: Vec<CascadeSphere>,
}

/// The region that a cascade covers.
#[derive(Clone, Copy, Default)]
struct CascadeSphere {
    centre: Vec3,
    radius_m: f32,
}

/// The heights of what the camera is over.
#[derive(Clone, Copy)]
pub struct LevelsUnderEye {
    pub street_m: f32,
    /// Indoors, the finest cascade covers the room, however high up that is.
    pub floor_m: Option<f32>,
}

/// A cascade that must be drawn.
pub struct StaleCascade {
    pub view: RenderView,
    /// Its place in the atlas.
    pub viewport: Viewport,
    pub texel_m: f32,
    /// Whether it shows vehicles and people, as well as what stands still.
    pub is_dynamic: bool,
}

/// Returns the side of one cascade: what the quality asks for, or as much as the driver allows.
pub fn cascade_texels(context: &Context, settings: &QualitySettings) -> u32 {
    settings
        .shadow_texels
        .min(max_texture_side(context) / ATLAS_COLUMNS)
}

impl Shadows {
    /// Allocates the atlas. No cascade has been drawn yet.
    pub fn new(context: &Context, settings: &QualitySettings) -> Self {
        let cascade_texels = cascade_texels(context, settings);
        let cascade_count = settings.shadow_radii_m.len();
        let rows = (cascade_count as u32).div_ceil(ATLAS_COLUMNS);
        let atlas_size = UVec2::new(ATLAS_COLUMNS, rows) * cascade_texels;
        Self {
            atlas: comparison_depth_texture(context, atlas_size),
            cascade_texels,
            world_to_light: Mat3::ZERO,
            cascades: vec![CascadeSphere::default(); cascade_count],
        }
    }

    /// Makes the next frame draw every cascade.
    pub fn invalidate(&mut self) {
        self.world_to_light = Mat3::ZERO;
    }

    /// Moves the cascades to suit a camera and a light, and returns those that need drawing.
    pub fn update_cascades(
        &mut self,
        camera: &Camera,
        aspect_ratio: f32,
        to_light: Vec3,
        levels: LevelsUnderEye,
        settings: &QualitySettings,
    ) -> Vec<StaleCascade> {
        self.follow_light(to_light);
        let spheres = fit_cascades(camera, aspect_ratio, levels, settings.shadow_radii_m);
        let mut stale_cascades = Vec::new();
        for (index, CascadeSphere { centre, radius_m }) in spheres.into_iter().enumerate() {
            let texel_m = 2.0 * radius_m / self.cascade_texels as f32;
            let snapped = CascadeSphere {
                centre: (self.world_to_light * centre / texel_m).round() * texel_m,
                radius_m,
            };
            let is_dynamic = texel_m < MAX_DYNAMIC_TEXEL_M;
            if is_dynamic || snapped.has_drifted_from(self.cascades[index]) {
                self.cascades[index] = snapped;
                stale_cascades.push(StaleCascade {
                    view: self.cascade_view(snapped, to_light),
                    viewport: self.cascade_viewport(index as u32),
                    texel_m,
                    is_dynamic,
                });
            }
        }
        stale_cascades
    }

    /// Turns light space to face the light, if that has moved enough. Every cascade is then stale.
    fn follow_light(&mut self, to_light: Vec3) {
        let old_direction = self.world_to_light.row(2);
        if old_direction.distance(to_light) > MAX_LIGHT_DRIFT_RAD {
            let right = Vec3::Z.cross(to_light).normalize_or(Vec3::X);
            let up = to_light.cross(right);
            self.world_to_light = Mat3::from_cols(right, up, to_light).transpose();
            self.cascades.fill(CascadeSphere::default());
        }
    }

    /// Returns the light's orthographic view of a sphere that is given in light space.
    fn cascade_view(&self, sphere: CascadeSphere, to_light: Vec3) -> RenderView {
        let half_size = Vec3::new(sphere.radius_m, sphere.radius_m, -CASCADE_DEPTH_M);
        let projection = Mat4::from_scale(half_size.recip()) * Mat4::from_mat3(self.world_to_light);
        let eye = self.world_to_light.transpose() * sphere.centre;
        let mut view = RenderView::new(eye, projection, Some(-to_light));
        view.sample_grid = Some(Vec2::splat(self.cascade_texels as f32));
        view
    }

    /// Returns a cascade's place in the atlas.
    fn cascade_viewport(&self, index: u32) -> Viewport {
        let side = self.cascade_texels;
        Viewport {
            x: (index % ATLAS_COLUMNS * side) as i32,
            y: (index / ATLAS_COLUMNS * side) as i32,
            width: side,
            height: side,
        }
    }

    /// Gives a program the atlas, the light's axes, and each cascade's centre and inverse radius.
    pub fn set_uniforms(&self, program: &Program) {
        let cascades: Vec<Vec4> = self
            .cascades
            .iter()
            .map(|cascade| cascade.centre.extend(1.0 / cascade.radius_m))
            .collect();
        gpu::set_uniforms(
            program,
            &[
                ("u_shadows", &self.atlas),
                ("u_light_axes", &self.world_to_light),
                ("u_cascades", &cascades),
            ],
        );
    }
}

impl CascadeSphere {
    /// Returns whether this sphere differs so much from the one that was drawn that the cascade
    /// must be drawn again.
    fn has_drifted_from(self, drawn: Self) -> bool {
        drawn.radius_m != self.radius_m
            || drawn.centre.distance(self.centre) > MAX_CASCADE_DRIFT * self.radius_m
    }
}

/// Allocates a depth texture for a `sampler2DShadow`: the hardware compares and filters it.
fn comparison_depth_texture(context: &Context, size: UVec2) -> DepthTexture2D {
    let texture = gpu::empty_depth_texture(context, size);
    // three-d has no call for hardware comparison, but leaves a new texture bound.
    for (parameter, value) in [
        (gl::TEXTURE_COMPARE_MODE, gl::COMPARE_REF_TO_TEXTURE),
        (gl::TEXTURE_MIN_FILTER, gl::LINEAR),
        (gl::TEXTURE_MAG_FILTER, gl::LINEAR),
    ] {
        // SAFETY: the context is current, and these are valid parameters of a depth texture.
        unsafe { context.tex_parameter_i32(gl::TEXTURE_2D, parameter, value as i32) };
    }
    texture
}

/// Returns the sphere, in the grid frame, that each cascade should cover for a camera, from the
/// finest to the coarsest. `street_radii_m` are their radii for an eye at street level.
fn fit_cascades(
    camera: &Camera,
    aspect_ratio: f32,
    levels: LevelsUnderEye,
    street_radii_m: &[f32],
) -> Vec<CascadeSphere> {
    let last = street_radii_m.len() - 1;
    let fit = |index: usize| match camera.lens {
        Lens::Orthographic { span_m } => CascadeSphere {
            centre: camera.pose.position,
            radius_m: orthographic_radius_m(span_m, aspect_ratio, last - index),
        },
        Lens::Perspective { .. } => {
            let coarseness = index as f32 / last as f32;
            let level_m = levels
                .floor_m
                .filter(|_| index == 0)
                .unwrap_or(levels.street_m);
            perspective_sphere(camera, level_m, street_radii_m[index], coarseness)
        }
    };
    (0..=last).map(fit).collect()
}

/// Returns the radius of a cascade for an orthographic picture that is `span_m` wide.
///
/// `coarser_count` is how many cascades are coarser than this one. The second coarsest covers the
/// ground in view, the coarsest reaches well beyond it, and each finer one is a step smaller.
fn orthographic_radius_m(span_m: f32, aspect_ratio: f32, coarser_count: usize) -> f32 {
    const SHRINK_PER_CASCADE: f32 = 0.7;
    const COARSEST_FACTOR: f32 = 1.5;
    const COARSEST_MARGIN_M: f32 = 600.0;
    // The ground in view is twice as deep as the picture is high.
    let half_diagonal_m = span_m / 2.0 * Vec2::new(1.0, 2.0 / aspect_ratio).length();
    let in_view_m = round_up_to_power_of_sqrt_2(half_diagonal_m);
    match coarser_count {
        0 => COARSEST_FACTOR * in_view_m + COARSEST_MARGIN_M,
        _ => in_view_m * pow(SHRINK_PER_CASCADE, (coarser_count - 1) as f32),
    }
}

/// Returns the sphere of a cascade for a perspective camera. It lies ahead of the eye and towards
/// the ground, and grows from `street_radius_m` as the eye climbs. `coarseness` runs from 0 for the
/// finest cascade to 1 for the coarsest.
fn perspective_sphere(
    camera: &Camera,
    ground_level_m: f32,
    street_radius_m: f32,
    coarseness: f32,
) -> CascadeSphere {
    /// From high up, the finest cascade's radius is this share of the eye's height.
    const RADIUS_PER_HEIGHT: f32 = 0.8;
    /// The coarsest is then this many times larger, as far as `MAX_SPREAD_M` allows.
    const COARSEST_SPREAD: f32 = 7.0;
    const MAX_SPREAD_M: f32 = 9000.0;
    /// The centre lies this share of the radius ahead of the eye.
    const LEAD: f32 = 0.7;
    /// The centre is at most this share of the eye's height above the street.
    const MAX_CENTRE_HEIGHT: f32 = 0.4;

    let eye = camera.pose.position;
    let height_m = (eye.z - ground_level_m).max(1.0);
    let rounded_height_m = round_up_to_power_of_sqrt_2(height_m);
    let spread = pow(COARSEST_SPREAD, coarseness)
        .min(MAX_SPREAD_M / rounded_height_m)
        .max(1.0);
    let radius_m = street_radius_m.max(rounded_height_m * RADIUS_PER_HEIGHT * spread);
    let ahead = eye + camera.pose.forward() * LEAD * radius_m;
    let centre_height_m = (ahead.z - ground_level_m + STREET_LEVEL_M)
        .min(height_m * MAX_CENTRE_HEIGHT)
        .max(0.0);
    CascadeSphere {
        centre: ahead.with_z(centre_height_m + ground_level_m),
        radius_m,
    }
}

/// Rounds a length up, so that a cascade keeps its size while the camera climbs or zooms.
fn round_up_to_power_of_sqrt_2(length_m: f32) -> f32 {
    let half_octaves = (2.0 * ln(length_m) / LN_2).ceil();
    pow(2.0, half_octaves / 2.0)
}
