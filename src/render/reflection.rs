//! The planar reflection. Only one level surface is given a true reflection in a frame.

use super::culling::view::RenderView;
use super::frame::PreparedFrame;
use super::gl::gpu;
use super::passes::frame_buffers::FrameBuffers;
use super::passes::render_pass::{PassKind, PlanarReflection, RenderPass};
use super::{DrawStats, Renderer};
use crate::city::{City, LAKE_LEVEL_M, STREET_LEVEL_M};
use glam::Vec3;

/// A wet street mirrors what is near, so it is drawn in finer detail than water is.
const STREET_PIXEL_M: f32 = 0.05;
const WATER_PIXEL_M: f32 = 0.3;

/// A surface that can be given the reflection.
#[derive(Clone, Copy, PartialEq)]
enum MirrorSurface {
    Lake,
    WetStreet,
    Sea,
}

impl MirrorSurface {
    fn height_m(self) -> f32 {
        match self {
            Self::Lake => LAKE_LEVEL_M,
            Self::WetStreet => STREET_LEVEL_M,
            Self::Sea => 0.0,
        }
    }
}

impl Renderer {
    /// Draws the mirror image of a view into `buffers`, and blurs it into streaks. Returns `None`,
    /// having drawn nothing, if no surface near the eye would show it.
    pub(super) fn draw_reflection<'a>(
        &mut self,
        prepared: PreparedFrame,
        camera_view: &RenderView,
        buffers: &'a FrameBuffers,
        draw_stats: &mut DrawStats,
    ) -> Option<PlanarReflection<'a>> {
        let PreparedFrame {
            scene,
            frame,
            lod_metric,
        } = prepared;
        let wetness = frame.environment.weather.wetness;
        let mirror = choose_mirror(scene.city.as_ref()?, camera_view, wetness)?;
        let mut view = camera_view.mirrored(mirror.height_m());

        // Only the street's reflection is culled by the walls in front, and only it shows movers.
        let is_street = mirror == MirrorSurface::WetStreet;
        let pixel_m = if is_street {
            STREET_PIXEL_M
        } else {
            WATER_PIXEL_M
        };
        let patches = if is_street {
            scene.cull_with_horizon(&mut view, pixel_m)
        } else {
            scene.patches_in_view(&view, pixel_m)
        };
        let live_world = frame.live_world.filter(|_| is_street);
        self.models
            .gather_visible(scene, live_world, &view, lod_metric, pixel_m);

        let mut pass = RenderPass {
            renderer: self,
            prepared,
            view: &view,
            viewport: gpu::full_viewport(buffers.reflection.size),
            kind: PassKind::Reflection,
            draw_stats,
        };
        buffers
            .reflection
            .clear_and_draw(|| pass.draw_opaque(&patches));
        buffers.draw_reflection_streaks(&self.programs);
        Some(PlanarReflection {
            buffers,
            mirror_height_m: mirror.height_m(),
        })
    }
}

/// Chooses the surface that is given the reflection: a lake nearby, a wet street under the eye, or
/// the sea. There is none deep among dry streets. `wetness` runs from 0 to 1.
fn choose_mirror(city: &City, view: &RenderView, wetness: f32) -> Option<MirrorSurface> {
    const MIN_REFLECTING_WETNESS: f32 = 0.05;
    if is_near_park(city, view.eye) {
        Some(MirrorSurface::Lake)
    } else if wetness > MIN_REFLECTING_WETNESS && is_low_over_streets(city, view.eye) {
        Some(MirrorSurface::WetStreet)
    } else if !view.is_perspective() || may_see_sea(city, view.eye) {
        Some(MirrorSurface::Sea)
    } else {
        None
    }
}

/// Returns whether an eye is in a park, or close enough to one for its height. A higher eye may be
/// further outside.
fn is_near_park(city: &City, eye: Vec3) -> bool {
    const MAX_HEIGHT_M: f32 = 400.0;
    /// Up to this height, the eye must be inside the park's bounds.
    const INSIDE_ONLY_HEIGHT_M: f32 = 8.0;
    const REACH_PER_HEIGHT: f32 = 2.0;
    let reach_m = REACH_PER_HEIGHT * (eye.z - INSIDE_ONLY_HEIGHT_M).max(0.0);
    let mut parks = city.parks.iter();
    eye.z < MAX_HEIGHT_M && parks.any(|park| park.bounds.distance_outside(eye.truncate()) < reach_m)
}

/// Returns whether an eye is low down, and inside the sidewalk that runs round some land's shore.
fn is_low_over_streets(city: &City, eye: Vec3) -> bool {
    const MAX_HEIGHT_M: f32 = 120.0;
    let mut lands = city.terrain.lands.iter();
    eye.z < MAX_HEIGHT_M && lands.any(|land| land.shore_sidewalk.contains(eye.truncate()))
}

/// Returns whether the sea may show from an eye: it does unless the eye is low and well inland.
fn may_see_sea(city: &City, eye: Vec3) -> bool {
    const INLAND_M: f32 = 200.0;
    const MAX_HIDDEN_HEIGHT_M: f32 = 25.0;
    let coast = &city.terrain.island().coast;
    let ground_point = eye.truncate();
    let is_inland =
        coast.contains(ground_point) && coast.distance_to_outline(ground_point) > INLAND_M;
    eye.z > MAX_HIDDEN_HEIGHT_M || !is_inland
}
