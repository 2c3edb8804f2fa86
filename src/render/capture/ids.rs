//! The id buffer: which thing each pixel shows. It serves picking, outlines and overlays, and is
//! drawn from the same meshes as the frame just before it.

use crate::base::id::{Thing, ThingId};
use crate::camera::{Camera, CameraRay};
use crate::city::Building;
use crate::mesh::{Class, MAX_MERGED_HEIGHT_M};
use crate::render::frame::{PictureRegion, PreparedFrame, aspect_ratio};
use crate::render::gl::gpu::{self, Sampling};
use crate::render::passes::offscreen::OffscreenTarget;
use crate::render::passes::render_pass::{PassKind, RenderPass};
use crate::render::{DrawStats, Frame, Renderer, Scene};
use glam::{UVec2, Vec2, Vec3};
use three_d::Viewport;

/// No part of a building stands further than this outside its lot.
pub const MAX_OVERHANG_M: f32 = 3.0;

/// One sample of the id buffer. Its floats are:
///
/// 1. the id's upper 16 bits, with the class in the byte above them;
/// 2. the id's lower 16 bits, with the paint's style in the byte above them;
/// 3. the depth along the axis of the view, in metres;
/// 4. a brightness that tells one face from the next, which is 0 where nothing was drawn.
pub type IdTexel = [f32; 4];

/// What is seen at one point of a picture.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hit {
    pub thing: ThingId,
    /// The id that it was drawn with. Far off, one box stands for a run of buildings and bears the
    /// first one's id.
    pub drawn_as: ThingId,
    /// `None` for the sky.
    pub point: Option<Vec3>,
    pub class: Class,
    /// The depth along the axis of the view, which is infinite for the sky.
    pub depth_m: f32,
}

impl Hit {
    /// Unpacks a sample of the id buffer, which was taken `position_px` from the top left corner of
    /// the camera's picture.
    pub(super) fn decode(
        texel: IdTexel,
        scene: &Scene,
        camera: &Camera,
        picture_size: UVec2,
        position_px: Vec2,
    ) -> Self {
        let [class_and_upper_id, style_and_lower_id, depth_m, brightness] = texel;
        let is_sky = brightness == 0.0;
        if is_sky {
            return Self {
                depth_m: f32::INFINITY,
                ..Self::default()
            };
        }
        let (class_number, upper_id) = split_at_bit_16(class_and_upper_id as u32);
        let (style, lower_id) = split_at_bit_16(style_and_lower_id as u32);
        let id = ThingId(upper_id << 16 | lower_id);
        // An unnamed id says only what class a surface is of.
        let drawn_as = match id.decode() {
            Thing::Unnamed(_) => ThingId::NOTHING,
            _ => id,
        };
        let point = unproject(camera, picture_size, position_px, depth_m);
        Self {
            thing: resolve_merged_building(scene, drawn_as, point.truncate()),
            drawn_as,
            point: Some(point),
            class: Class::from_number(class_number as usize).refined(style as u8, id),
            depth_m,
        }
    }
}

impl Renderer {
    /// Returns what is seen in one region of a picture, on a grid of `sample_grid` samples, in rows
    /// from the top. It draws the region's id buffer and waits for the GPU to read it back.
    pub fn read_hits(
        &mut self,
        scene: &Scene,
        frame: &Frame,
        region: PictureRegion,
        sample_grid: UVec2,
    ) -> Vec<Hit> {
        let id_buffer = self.new_id_buffer(sample_grid);
        self.draw_ids(
            scene,
            frame,
            region,
            &id_buffer,
            gpu::full_viewport(sample_grid),
        );
        let texels: Vec<IdTexel> = id_buffer.color.as_color_target(None).read();
        let decode = |(&texel, index): (&IdTexel, u32)| {
            let sample_centre =
                UVec2::new(index % sample_grid.x, index / sample_grid.x).as_vec2() + 0.5;
            let offset_px = sample_centre * region.size.as_vec2() / sample_grid.as_vec2();
            let position_px = region.top_left.as_vec2() + offset_px;
            Hit::decode(
                texel,
                scene,
                &frame.camera,
                region.picture_size,
                position_px,
            )
        };
        texels.iter().zip(0..).map(decode).collect()
    }

    /// Allocates an id buffer of this many samples each way.
    pub(super) fn new_id_buffer(&self, size: UVec2) -> OffscreenTarget {
        OffscreenTarget::new::<IdTexel>(&self.context, size, Sampling::Nearest)
    }

    /// Clears an id buffer, and fills `viewport` in it with one region of the frame's picture.
    pub(super) fn draw_ids(
        &mut self,
        scene: &Scene,
        frame: &Frame,
        region: PictureRegion,
        id_buffer: &OffscreenTarget,
        viewport: Viewport,
    ) {
        let mut view = frame.region_view(region);
        let lod_metric = self.lod_metric(&frame.camera, region.picture_size);
        let prepared = PreparedFrame {
            shade_gain: 1.0,
            scene,
            frame,
            lod_metric,
        };
        let patches = self.cull(prepared, &mut view);
        let mut pass = RenderPass {
            renderer: self,
            prepared,
            view: &view,
            viewport,
            kind: PassKind::Ids,
            draw_stats: &mut DrawStats::default(),
        };
        id_buffer.clear_and_draw(|| {
            pass.draw_interior_through_door();
            pass.draw_opaque(&patches);
            pass.draw_water(&patches);
            pass.draw_interior_around_eye();
        });
    }
}

/// Returns a word's upper and lower 16 bits.
fn split_at_bit_16(word: u32) -> (u32, u32) {
    (word >> 16, word & 0xffff)
}

/// Returns the point that shows `position_px` from the picture's top left corner, and that lies
/// `depth_m` along the axis of the view.
fn unproject(camera: &Camera, picture_size: UVec2, position_px: Vec2, depth_m: f32) -> Vec3 {
    const FLIP_Y: Vec2 = Vec2::new(1.0, -1.0);
    let ndc = (position_px / picture_size.as_vec2() * 2.0 - 1.0) * FLIP_Y;
    let CameraRay { origin, direction } = camera.ray(ndc, aspect_ratio(picture_size));
    origin + direction * depth_m / direction.dot(camera.pose.forward())
}

/// Returns the building that really stands at `point`, where a box that was merged from several was
/// hit. Any other id is returned as it is.
fn resolve_merged_building(scene: &Scene, drawn_as: ThingId, point: Vec2) -> ThingId {
    const SEARCH_RADIUS_M: f32 = 10.0;
    let (Some(city), Thing::Building(index)) = (&scene.city, drawn_as.decode()) else {
        return drawn_as;
    };
    // A patch that is out of date may still show a building that has gone.
    let Some(drawn_building) = city.buildings.get(index) else {
        return drawn_as;
    };
    let is_never_merged = drawn_building.peak_height_m() >= MAX_MERGED_HEIGHT_M;
    if is_never_merged || distance_to_lot_m(drawn_building, point) < MAX_OVERHANG_M {
        return drawn_as;
    }
    city.buildings_near(point, SEARCH_RADIUS_M)
        .min_by(|a, b| distance_to_lot_m(a, point).total_cmp(&distance_to_lot_m(b, point)))
        .map_or(drawn_as, |nearest| nearest.id)
}

/// Returns how far a point is outside a building's lot, or 0 if it is inside.
fn distance_to_lot_m(building: &Building, point: Vec2) -> f32 {
    if building.lot.contains(point) {
        0.0
    } else {
        building.lot.distance_to_outline(point)
    }
}
