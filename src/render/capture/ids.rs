//! The id buffer: which thing each pixel shows. It serves picking, outlines and overlays, and is drawn from
//! the same meshes as the frame just before it.

use crate::base::id::{Thing, ThingId};
use crate::camera::Camera;
use crate::chart::Tints;
use crate::mesh::{Class, TALLEST_MERGED_M};
use crate::render::culling::view::crop;
use crate::render::gl::gpu;
use crate::render::gl::gpu::Sampling;
use crate::render::passes::frame_buffers::{OffscreenTarget, infallible};
use crate::render::passes::pass::{Pass, PassKind};
use crate::render::{DrawStats, Frame, Renderer, Scene};
use crate::world::Subject;
use glam::{BVec3, IVec2, Mat4, UVec2, Vec2, Vec3};
use std::sync::Arc;
use three_d::{Blend, RenderTarget, Viewport};

const TINTS_A_ROW: usize = 1024;
/// No part of a building stands further than this outside its lot.
const OVERHANG_M: f32 = 3.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Hit {
    pub thing: ThingId,
    /// Far off, one box stands for a run of buildings and bears the first one's id.
    pub drawn_as: ThingId,
    pub point: Option<Vec3>,
    pub class: Class,
    /// Along the axis of the view; infinite for the sky.
    pub depth_m: f32,
}

/// What to draw over a finished picture.
#[derive(Default)]
pub struct Markup<'a> {
    /// With the id that it is drawn under.
    pub hovered: Option<(&'a Subject, ThingId)>,
    pub chosen: Option<&'a Subject>,
    pub tints: Option<&'a Arc<Tints>>,
}

impl Hit {
    /// From the id buffer's texel for a point of a picture of `size`, in pixels from its top left corner.
    pub(crate) fn decode(
        texel: [f32; 4],
        scene: &Scene,
        camera: &Camera,
        size: UVec2,
        pixel: Vec2,
    ) -> Self {
        let [high, low, depth_m, light] = texel;
        if light == 0.0 {
            return Self {
                depth_m: f32::INFINITY,
                ..Self::default()
            };
        }
        let spot = (pixel / size.as_vec2() * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
        let (origin, way) = camera.ray(spot, size.x as f32 / size.y as f32);
        let point = origin + way * depth_m / way.dot(camera.pose.forward());
        let high = high as u32;
        let low = low as u32;
        let id = ThingId(high << 16 | low & 0xffff);
        let class = Class::numbered(high as usize >> 16).refined((low >> 16) as u8, id);
        let drawn_as = if matches!(id.thing(), Thing::Unnamed(_)) {
            ThingId::NOTHING
        } else {
            id
        };
        Self {
            thing: resolve(scene, drawn_as, point.truncate()),
            drawn_as,
            point: Some(point),
            class,
            depth_m,
        }
    }
}

impl Renderer {
    fn draw_ids(
        &mut self,
        scene: &Scene,
        frame: &Frame,
        size: UVec2,
        crop: Mat4,
        offscreen: &OffscreenTarget,
        viewport: Viewport,
    ) {
        let mut view = frame.view(size, crop);
        let lod_metric = self.lod_metric(&frame.camera, size);
        let patches = scene.survey(&mut view, 0.0);
        self.cast.gather(scene, frame.life, &view, lod_metric, 0.0);
        let view = &view;
        let purpose = PassKind::Ids(frame.camera.pose.forward());
        let draw_stats = &mut DrawStats::default();
        let mut pass = Pass {
            renderer: self,
            scene,
            ambience: &frame.ambience,
            view,
            lod_metric,
            viewport,
            purpose,
            draw_stats,
        };
        offscreen.expose(|| {
            pass.opaque(&patches);
            pass.water(&patches);
        });
    }

    /// What is seen in the `part` of a picture of `size` that begins at `corner`, as rows of `samples` from the top.
    pub fn identify(
        &mut self,
        scene: &Scene,
        frame: &Frame,
        size: UVec2,
        (corner, part): (IVec2, UVec2),
        samples: UVec2,
    ) -> Vec<Hit> {
        let offscreen = self.draw_part_ids(scene, frame, size, (corner, part), samples);
        let texels: Vec<[f32; 4]> = offscreen.color.as_color_target(None).read();
        let hit = |(&texel, index): (&[f32; 4], u32)| {
            let sample = UVec2::new(index % samples.x, index / samples.x).as_vec2() + 0.5;
            let pixel = corner.as_vec2() + sample * part.as_vec2() / samples.as_vec2();
            Hit::decode(texel, scene, &frame.camera, size, pixel)
        };
        texels.iter().zip(0..).map(hit).collect()
    }

    /// The id buffer that [`Self::identify`] reads.
    pub(crate) fn draw_part_ids(
        &mut self,
        scene: &Scene,
        frame: &Frame,
        size: UVec2,
        (corner, part): (IVec2, UVec2),
        samples: UVec2,
    ) -> OffscreenTarget {
        let offscreen = OffscreenTarget::new::<[f32; 4]>(&self.context, samples, Sampling::Exact);
        self.draw_ids(
            scene,
            frame,
            size,
            crop(size, corner, part),
            &offscreen,
            gpu::viewport(samples),
        );
        offscreen
    }

    /// `width` is the outline's, in pixels.
    pub fn mark_up(
        &mut self,
        scene: &Scene,
        frame: &Frame,
        target: &RenderTarget,
        markup: &Markup,
        width: i32,
    ) {
        let size = UVec2::new(target.width(), target.height());
        // A stand-in is larger than the building that is hovered in it.
        let is_whole = markup.tints.is_some()
            || markup
                .hovered
                .is_some_and(|(subject, drawn_as)| subject.id != drawn_as);
        let regions = markup
            .hovered
            .map(|hovered| hovered.0)
            .into_iter()
            .chain(markup.chosen)
            .map(|subject| region(frame, size, subject));
        let union = regions
            .chain(is_whole.then_some([Vec2::ZERO, size.as_vec2()]))
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        let Some([from, to]) = union
            .map(|[from, to]| {
                [from - 8.0, to + 8.0]
                    .map(|corner| corner.clamp(Vec2::ZERO, size.as_vec2()).as_uvec2())
            })
            .filter(|[from, to]| from.cmplt(*to).all())
        else {
            return;
        };
        let viewport = Viewport {
            x: from.x as i32,
            y: (size.y - to.y) as i32,
            width: to.x - from.x,
            height: to.y - from.y,
        };
        let offscreen = self
            .id_target
            .take()
            .filter(|offscreen| offscreen.size == size)
            .unwrap_or_else(|| {
                OffscreenTarget::new::<[f32; 4]>(&self.context, size, Sampling::Exact)
            });
        self.draw_ids(
            scene,
            frame,
            size,
            crop(size, from.as_ivec2(), to - from),
            &offscreen,
            viewport,
        );

        self.tints
            .take_if(|(own, _)| markup.tints.is_none_or(|tints| !Arc::ptr_eq(own, tints)));
        if let Some(tints) = markup.tints.filter(|_| self.tints.is_none()) {
            let mut texels = [&tints.buildings[..], &tints.roads[..]].concat();
            texels.resize((texels.len() + 1).next_multiple_of(TINTS_A_ROW), [0; 4]);
            self.tints = Some((
                tints.clone(),
                gpu::texture(&self.context, TINTS_A_ROW as u32, &texels, Sampling::Exact),
            ));
        }
        let program = &self.programs.markup;
        let Ok(_) = target.write(infallible(|| {
            gpu::send(
                program,
                &[
                    ("u_ids", &offscreen.color),
                    (
                        "u_tints",
                        self.tints.as_ref().map_or(&self.noise, |tints| &tints.1),
                    ),
                    (
                        "u_building_count",
                        &markup.tints.map_or(0, |tints| tints.buildings.len() as i32),
                    ),
                    (
                        "u_road_count",
                        &markup.tints.map_or(0, |tints| tints.roads.len() as i32),
                    ),
                    ("u_first_road", &(ThingId::road(0).0 as i32)),
                    (
                        "u_hovered",
                        &markup.hovered.map_or(0, |(_, id)| id.0 as i32),
                    ),
                    (
                        "u_chosen",
                        &markup.chosen.map_or(0, |subject| subject.id.0 as i32),
                    ),
                    ("u_width", &width),
                ],
            );
            self.programs
                .draw_fullscreen(program, Blend::TRANSPARENCY, viewport);
        }));
        self.id_target = Some(offscreen);
    }
}

/// The building that really stands where a stand-in was hit.
fn resolve(scene: &Scene, drawn_as: ThingId, point: Vec2) -> ThingId {
    let (Some(city), Thing::Building(index)) = (&scene.city, drawn_as.thing()) else {
        return drawn_as;
    };
    let distance_m = |building: &crate::city::Building| {
        if building.lot.contains(point) {
            0.0
        } else {
            building.lot.distance_to_outline(point)
        }
    };
    if city.buildings[index].peak_m() >= TALLEST_MERGED_M
        || distance_m(&city.buildings[index]) < OVERHANG_M
    {
        return drawn_as;
    }
    city.buildings_near(point, 10.0)
        .min_by(|a, b| distance_m(a).total_cmp(&distance_m(b)))
        .map_or(drawn_as, |building| building.id)
}

/// The top left and bottom right of the pixels that a subject may cover.
fn region(frame: &Frame, size: UVec2, subject: &Subject) -> [Vec2; 2] {
    let corner = |index: u8| {
        Vec3::select(
            BVec3::new(index & 1 > 0, index & 2 > 0, index & 4 > 0),
            subject.bounds[0] - OVERHANG_M,
            subject.bounds[1] + OVERHANG_M,
        )
    };
    let spots: Vec<Vec2> = (0..8)
        .filter_map(|index| {
            frame
                .camera
                .spot(corner(index), size.x as f32 / size.y as f32)
        })
        .collect();
    if (1..8).contains(&spots.len()) {
        return [Vec2::ZERO, size.as_vec2()];
    }
    let pixels = spots
        .iter()
        .map(|spot| (spot * Vec2::new(1.0, -1.0) + 1.0) / 2.0 * size.as_vec2());
    pixels.fold([Vec2::MAX, Vec2::MIN], |[from, to], pixel| {
        [from.min(pixel), to.max(pixel)]
    })
}
