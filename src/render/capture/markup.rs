//! Draws over a finished picture, from the id buffer: outlines round the hovered and the selected
//! thing, and a data overlay's tints.

use super::ids::MAX_OVERHANG_M;
use crate::base::id::ThingId;
use crate::base::polygon::Rect;
use crate::camera::Camera;
use crate::chart::Tints;
use crate::render::frame::{PictureRegion, aspect_ratio};
use crate::render::gl::gpu::{self, Sampling};
use crate::render::passes::offscreen::OffscreenTarget;
use crate::render::{Frame, Renderer, Scene};
use crate::world::Subject;
use glam::{BVec3, UVec2, Vec2, Vec3};
use std::sync::Arc;
use three_d::{Blend, Context, Program, RenderTarget, Texture2D, Viewport};

const TINT_TEXTURE_WIDTH: usize = 1024;
/// The room that is left round a thing for its outline.
const OUTLINE_MARGIN_PX: f32 = 8.0;

/// What is under the cursor.
#[derive(Clone, Copy)]
pub struct HoveredSubject<'a> {
    pub subject: &'a Subject,
    /// The id that it is drawn under.
    pub drawn_as: ThingId,
}

/// What to draw over a finished picture.
#[derive(Default)]
pub struct Markup<'a> {
    pub hovered: Option<HoveredSubject<'a>>,
    pub selected: Option<&'a Subject>,
    /// A colour for each building and road.
    pub tints: Option<&'a Arc<Tints>>,
}

/// An overlay's tints, with their copy on the GPU.
pub struct TintTexture {
    tints: Arc<Tints>,
    texture: Texture2D,
}

impl TintTexture {
    /// Uploads the buildings' tints, and after them the roads'.
    fn new(context: &Context, tints: &Arc<Tints>) -> Self {
        let mut texels = [&tints.buildings[..], &tints.roads[..]].concat();
        // The extra texel keeps the texture from being empty.
        let padded_length = (texels.len() + 1).next_multiple_of(TINT_TEXTURE_WIDTH);
        texels.resize(padded_length, [0; 4]);
        Self {
            tints: tints.clone(),
            texture: gpu::upload_texture(
                context,
                TINT_TEXTURE_WIDTH as u32,
                &texels,
                Sampling::Nearest,
            ),
        }
    }
}

impl Markup<'_> {
    /// Returns the part of a camera's picture that this markup may draw on, if there is any.
    fn affected_region(&self, camera: &Camera, picture_size: UVec2) -> Option<PictureRegion> {
        let whole_picture = whole_picture_rect(picture_size);
        // A merged box is larger than the building that is hovered in it.
        let is_hovered_merged = self
            .hovered
            .is_some_and(|hovered| hovered.subject.id != hovered.drawn_as);
        let covered = if self.tints.is_some() || is_hovered_merged {
            whole_picture
        } else {
            let hovered = self.hovered.map(|hovered| hovered.subject);
            let subjects = hovered.into_iter().chain(self.selected);
            subjects
                .map(|subject| screen_bounds(subject, camera, picture_size))
                .reduce(|a, b| Rect {
                    min: a.min.min(b.min),
                    max: a.max.max(b.max),
                })?
        };
        let clamp_to_picture =
            |point: Vec2| point.clamp(whole_picture.min, whole_picture.max).as_uvec2();
        let start = clamp_to_picture(covered.min - OUTLINE_MARGIN_PX);
        let end = clamp_to_picture(covered.max + OUTLINE_MARGIN_PX);
        let has_area = start.cmplt(end).all();
        has_area.then(|| PictureRegion {
            picture_size,
            top_left: start.as_ivec2(),
            size: end - start,
        })
    }

    /// Tells the markup shader which ids to outline and which to tint. 0 stands for none.
    fn set_id_uniforms(&self, program: &Program) {
        let hovered_id = self.hovered.map_or(0, |hovered| hovered.drawn_as.0 as i32);
        let selected_id = self.selected.map_or(0, |subject| subject.id.0 as i32);
        let building_count = self.tints.map_or(0, |tints| tints.buildings.len() as i32);
        let road_count = self.tints.map_or(0, |tints| tints.roads.len() as i32);
        let first_road_id = ThingId::road(0).0 as i32;
        gpu::set_uniforms(
            program,
            &[
                ("u_building_count", &building_count),
                ("u_road_count", &road_count),
                ("u_first_road", &first_road_id),
                ("u_hovered", &hovered_id),
                ("u_selected", &selected_id),
            ],
        );
    }
}

impl Renderer {
    /// Blends outlines and tints over the frame that has just been drawn on `target`. Ids are drawn
    /// only for the part of the picture that the markup can touch.
    pub fn draw_markup(
        &mut self,
        scene: &Scene,
        frame: &Frame,
        target: &RenderTarget,
        markup: &Markup,
        outline_width_px: i32,
    ) {
        let picture_size = gpu::target_size(target);
        let Some(region) = markup.affected_region(&frame.camera, picture_size) else {
            return;
        };
        let viewport = region_viewport(region);
        let id_buffer = self.take_markup_id_buffer(picture_size);
        self.draw_ids(scene, frame, region, &id_buffer, viewport);
        self.update_tint_texture(markup.tints);

        // With no tints the shader never reads them, so any texture can stand in.
        let tints = self
            .tint_texture
            .as_ref()
            .map_or(&self.noise, |kept| &kept.texture);
        let program = &self.programs.markup;
        gpu::draw_to_target(target, || {
            gpu::set_uniforms(
                program,
                &[
                    ("u_ids", &id_buffer.color),
                    ("u_tints", tints),
                    ("u_outline_px", &outline_width_px),
                ],
            );
            markup.set_id_uniforms(program);
            self.programs
                .draw_fullscreen(program, Blend::TRANSPARENCY, viewport);
        });
        self.markup_ids = Some(id_buffer);
    }

    /// Returns the id buffer of the last markup if it is of this size, or else a new one.
    fn take_markup_id_buffer(&mut self, size: UVec2) -> OffscreenTarget {
        let kept = self.markup_ids.take().filter(|kept| kept.size == size);
        kept.unwrap_or_else(|| self.new_id_buffer(size))
    }

    /// Uploads these tints unless they are the ones on the GPU. With none, it frees the texture.
    fn update_tint_texture(&mut self, tints: Option<&Arc<Tints>>) {
        let kept = self.tint_texture.take();
        self.tint_texture = tints.map(|tints| {
            kept.filter(|kept| Arc::ptr_eq(&kept.tints, tints))
                .unwrap_or_else(|| TintTexture::new(&self.context, tints))
        });
    }
}

/// Returns a region as a viewport, whose y counts up from the bottom of the picture.
fn region_viewport(region: PictureRegion) -> Viewport {
    let bottom = region.top_left.y + region.size.y as i32;
    Viewport {
        x: region.top_left.x,
        y: region.picture_size.y as i32 - bottom,
        width: region.size.x,
        height: region.size.y,
    }
}

fn whole_picture_rect(picture_size: UVec2) -> Rect {
    Rect {
        min: Vec2::ZERO,
        max: picture_size.as_vec2(),
    }
}

/// Returns the rectangle that a subject may cover, in pixels from the picture's top left corner.
///
/// It is the whole picture if the subject is partly behind the camera. If the subject is wholly
/// behind, the rectangle is inside out, and so adds nothing to a union.
fn screen_bounds(subject: &Subject, camera: &Camera, picture_size: UVec2) -> Rect {
    const FLIP_Y: Vec2 = Vec2::new(1.0, -1.0);
    let min = subject.bounds_min;
    let max = subject.bounds_max;
    let mut bounds = Rect {
        min: Vec2::MAX,
        max: Vec2::MIN,
    };
    let mut corners_in_front = 0;
    for index in 0..8 {
        let takes_min = BVec3::new(index & 1 > 0, index & 2 > 0, index & 4 > 0);
        let corner = Vec3::select(takes_min, min - MAX_OVERHANG_M, max + MAX_OVERHANG_M);
        let Some(ndc) = camera.project_to_ndc(corner, aspect_ratio(picture_size)) else {
            continue;
        };
        let pixel = (ndc * FLIP_Y + 1.0) / 2.0 * picture_size.as_vec2();
        bounds.min = bounds.min.min(pixel);
        bounds.max = bounds.max.max(pixel);
        corners_in_front += 1;
    }
    let is_partly_behind = (1..8).contains(&corners_in_front);
    if is_partly_behind {
        whole_picture_rect(picture_size)
    } else {
        bounds
    }
}
