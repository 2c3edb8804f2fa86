//! What one frame shows: a camera, an environment and a world.

use super::culling::lod::LodMetric;
use super::culling::view::RenderView;
use super::scene::Scene;
use super::shading::environment::Environment;
use crate::camera::{Camera, Lens};
use crate::world::World;
use glam::{IVec2, Mat4, UVec2};

/// One moment from one camera.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub camera: Camera,
    pub environment: Environment,
    /// `None` draws only what stands still.
    pub live_world: Option<LiveWorld<'a>>,
}

/// The world whose traffic, crowd and lights a frame shows.
#[derive(Clone, Copy)]
pub struct LiveWorld<'a> {
    pub world: &'a World,
    /// How many steps (0 to 1) behind the world's state to draw.
    pub step_lag: f32,
}

/// A frame with the scene that has been made ready for it. Every pass of the frame shares it.
#[derive(Clone, Copy)]
pub(super) struct PreparedFrame<'a> {
    pub scene: &'a Scene,
    pub frame: &'a Frame<'a>,
    pub lod_metric: LodMetric,
    /// A factor on the light in the shade, for an eye that has adapted to it.
    pub shade_gain: f32,
}

impl PreparedFrame<'_> {
    /// A factor on all the light, for an eye that has adapted to a room or a cabin.
    pub fn eye_gain(&self) -> f32 {
        const EXTRA_GAIN_ABOARD: f32 = 0.5;
        let player = self.frame.live_world.and_then(|live| live.world.player());
        let is_aboard = player.is_some_and(|player| {
            let eye = self.frame.camera.pose.position;
            player.passage.is_some() && player.avatar(0.0).position.distance(eye) < 3.5
        });
        let daylight = 1.0 - self.frame.environment.window_brightness();
        self.scene.indoors.eye_gain(self.frame)
            + EXTRA_GAIN_ABOARD * daylight * f32::from(is_aboard)
    }
}

/// A part of a picture, in pixels from the picture's top left corner.
#[derive(Clone, Copy)]
pub struct PictureRegion {
    pub picture_size: UVec2,
    pub top_left: IVec2,
    pub size: UVec2,
}

impl PictureRegion {
    /// All of a picture.
    pub fn whole(picture_size: UVec2) -> Self {
        Self {
            picture_size,
            top_left: IVec2::ZERO,
            size: picture_size,
        }
    }

    /// One pixel of a picture.
    pub fn pixel(picture_size: UVec2, pixel: IVec2) -> Self {
        Self {
            picture_size,
            top_left: pixel,
            size: UVec2::ONE,
        }
    }
}

impl<'a> Frame<'a> {
    /// Shows a world as it was `step_lag` steps (0 to 1) ago.
    pub fn from_world(world: &'a World, camera: Camera, step_lag: f32) -> Self {
        Self {
            camera,
            environment: Environment::from_world(world, step_lag),
            live_world: Some(LiveWorld { world, step_lag }),
        }
    }

    /// Returns the camera's view of a whole picture of this size.
    pub(super) fn full_view(&self, picture_size: UVec2) -> RenderView {
        self.cropped_view(picture_size, Mat4::IDENTITY)
    }

    /// Returns the view that fills its target with one region of the camera's picture.
    pub(super) fn region_view(&self, region: PictureRegion) -> RenderView {
        self.cropped_view(region.picture_size, region.crop_matrix())
    }

    /// Returns the camera's view, with `crop` applied to its clip space.
    fn cropped_view(&self, picture_size: UVec2, crop: Mat4) -> RenderView {
        let camera = &self.camera;
        let projection = crop * camera.view_projection(aspect_ratio(picture_size));
        let is_orthographic = matches!(camera.lens, Lens::Orthographic { .. });
        let orthographic_direction = is_orthographic.then(|| camera.pose.forward());
        RenderView::new(camera.pose.position, projection, orthographic_direction)
    }
}

impl PictureRegion {
    /// Returns the matrix that takes the whole picture's clip space to this region's.
    fn crop_matrix(self) -> Mat4 {
        /// Pixels count downwards, and clip space upwards.
        const FLIP_Y: IVec2 = IVec2::new(1, -1);
        let picture_size = self.picture_size.as_vec2();
        // This is twice the way from the picture's centre to the region's.
        let doubled_offset_px =
            2 * self.top_left + self.size.as_ivec2() - self.picture_size.as_ivec2();
        let centre_ndc = (doubled_offset_px * FLIP_Y).as_vec2() / picture_size;
        let zoom = picture_size / self.size.as_vec2();
        Mat4::from_scale(zoom.extend(1.0)) * Mat4::from_translation(-centre_ndc.extend(0.0))
    }
}

/// Returns a picture's width over its height.
pub(super) fn aspect_ratio(size: UVec2) -> f32 {
    size.x as f32 / size.y as f32
}
