//! The planar reflection. Only one level surface is given a true reflection in a frame.

use super::culling::view::RenderView;
use super::frame::PreparedFrame;
use super::gl::gpu;
use super::passes::frame_buffers::FrameBuffers;
use super::passes::render_pass::{PassKind, PlanarReflection, RenderPass};
use super::{DrawStats, Renderer};
use crate::base::polygon::Rect;
use crate::city::{City, LAKE_LEVEL_M, Land, Park, STREET_LEVEL_M};
use glam::{Vec2, Vec3};

/// A wet street mirrors what is near, so it is drawn in finer detail than water is.
const STREET_PIXEL_M: f32 = 0.05;
const WATER_PIXEL_M: f32 = 0.3;

/// A surface that can be given the reflection.
#[derive(Clone, Copy, PartialEq)]
enum MirrorSurface {
    Lake { level_m: f32 },
    WetStreet,
    Sea,
}

impl MirrorSurface {
    fn height_m(self) -> f32 {
        match self {
            Self::Lake { level_m } => level_m,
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
            ..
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
    if let Some(park) = park_near(city, view.eye) {
        Some(MirrorSurface::Lake {
            level_m: park.lake_level_m,
        })
    } else if wetness > MIN_REFLECTING_WETNESS && is_low_over_streets(city, view.eye) {
        Some(MirrorSurface::WetStreet)
    } else if city.terrain.has_sea() && (!view.is_perspective() || may_see_sea(city, view.eye)) {
        Some(MirrorSurface::Sea)
    } else {
        None
    }
}

/// Returns the park that an eye is in, or close enough to for its height. A higher eye may be
/// further outside.
fn park_near(city: &City, eye: Vec3) -> Option<&Park> {
    const MAX_HEIGHT_M: f32 = 400.0;
    /// Up to this height, the eye must be inside the park's bounds.
    const INSIDE_ONLY_HEIGHT_M: f32 = 8.0;
    const REACH_PER_HEIGHT: f32 = 2.0;
    city.parks.iter().find(|park| {
        let height_m = eye.z - (park.lake_level_m - LAKE_LEVEL_M);
        let reach_m = REACH_PER_HEIGHT * (height_m - INSIDE_ONLY_HEIGHT_M).max(0.0);
        height_m < MAX_HEIGHT_M && park.bounds.distance_outside(eye.truncate()) < reach_m
    })
}

/// Returns whether an eye is low over level streets, and further inland than the drive along the
/// shore.
fn is_low_over_streets(city: &City, eye: Vec3) -> bool {
    const MAX_HEIGHT_M: f32 = 120.0;
    const MIN_INLAND_M: f32 = 30.0;
    let spot = eye.truncate();
    let is_inland = |land: &Land| land.coast.distance_to_outline(spot) > MIN_INLAND_M;
    let is_level = city
        .terrain
        .relief
        .is_flat_in(Rect::from_centre(spot, Vec2::splat(MIN_INLAND_M)));
    (STREET_LEVEL_M..MAX_HEIGHT_M).contains(&eye.z)
        && is_level
        && city.terrain.land_at(spot).is_some_and(is_inland)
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
