//! Draws what one view sees, into whatever target is bound.

use super::frame_buffers::FrameBuffers;
use crate::mesh::looks::WARDROBE;
use crate::mesh::models::LEVELS;
use crate::mesh::{Class, Material};
use crate::render::culling::view::{LodMetric, View};
use crate::render::gl::gpu;
use crate::render::scene::Scene;
use crate::render::scene::geometry::{DrawGroup, DrawStats, GpuPatch};
use crate::render::shading::lighting::Ambience;
use crate::render::shading::programs::{Placement, Shading};
use crate::render::{Quality, Renderer};
use glam::{Vec2, Vec3, Vec4};
use three_d::{
    Blend, BlendEquationType, BlendMultiplierType, Cull, Program, RenderStates, Viewport, WriteMask,
};

/// Fine detail is drawn where pixels are smaller than this.
const FINE_PIXEL_M: f32 = 0.28;
/// At Low, patches are lit only at their corners where pixels are larger than this.
const CORNERS_PIXEL_M: f32 = 1.2;
/// Multiplies the picture by the alpha, and adds the colour.
const VEIL: Blend = Blend::Enabled {
    source_rgb_multiplier: BlendMultiplierType::One,
    source_alpha_multiplier: BlendMultiplierType::Zero,
    destination_rgb_multiplier: BlendMultiplierType::SrcAlpha,
    destination_alpha_multiplier: BlendMultiplierType::One,
    rgb_equation: BlendEquationType::Add,
    alpha_equation: BlendEquationType::Add,
};

#[derive(Clone, Copy)]
pub enum PassKind<'a> {
    /// A cascade, with the size of its texels.
    Shadow(f32),
    Reflection,
    /// With the direction of view.
    Ids(Vec3),
    /// With the number of the texture that is wanted.
    Baking(i32),
    /// The picture itself. If a reflection was drawn, this has its film and the mirror's height.
    Picture(Option<(&'a FrameBuffers, f32)>),
}

pub struct Pass<'a> {
    pub renderer: &'a Renderer,
    pub scene: &'a Scene,
    pub ambience: &'a Ambience,
    pub view: &'a View,
    pub lod_metric: LodMetric,
    pub viewport: Viewport,
    pub purpose: PassKind<'a>,
    pub draw_stats: &'a mut DrawStats,
}

impl<'a> Pass<'a> {
    /// Everything solid, in the order that hides most soonest.
    pub fn opaque(&mut self, patches: &[&GpuPatch]) {
        self.lap("prepare");
        // The eye stands among people and trees, but the light meets buildings first.
        let is_shadow = matches!(self.purpose, PassKind::Shadow(_));
        if !is_shadow {
            self.cast();
        }
        // From above, roofs hide walls; from the street, walls hide all else.
        let mut order = [
            (Material::Facade, "facades"),
            (Material::Solid, "roofs and parts"),
            (Material::Road, "roads"),
            (Material::Ground, "ground"),
        ];
        order[..2].rotate_left(usize::from(
            self.view.parallel.is_some() || self.view.eye.z > 300.0,
        ));
        for (material, name) in order {
            self.patches(patches, material);
            self.lap(name);
        }
        if is_shadow {
            self.cast();
        }
    }

    fn cast(&mut self) {
        self.instances(Placement::Figure, Material::Solid);
        self.lap("people");
        self.instances(Placement::Instanced, Material::Solid);
        self.lap("models");
        self.instances(Placement::Instanced, Material::Leaves);
        self.lap("leaves");
    }

    pub fn water(&mut self, patches: &[&GpuPatch]) {
        if let Some(program) = self
            .program(self.shading(false), Placement::Fixed, Material::Water)
            .filter(|_| self.scene.city.is_some())
        {
            self.patches(patches, Material::Water);
            // The sea is a disc about the origin, which the vertex shader moves under the eye.
            gpu::send(program, &[("u_shift", &self.view.eye.truncate())]);
            let sea = &self.renderer.sea;
            self.run(program, Material::Water, |run| run.copies(sea, 1));
            gpu::send(program, &[("u_shift", &Vec2::ZERO)]);
        }
    }

    /// Water and sky, and then what is blended over the rest.
    pub fn backdrop(&mut self, patches: &[&GpuPatch]) {
        self.water(patches);
        self.lap("water");
        let programs = &self.renderer.programs;
        if self.view.parallel.is_none() {
            self.inform(&programs.sky);
            gpu::send(&programs.sky, &[("u_rays", &self.view.rays())]);
            programs.draw_sky(self.viewport);
            self.draw_stats.draw_calls += 1;
        }
        self.lap("sky");
        self.instances(Placement::Instanced, Material::Decal);
        let conditions = &self.ambience.conditions;
        for (amount, is_snow) in [(conditions.rain, 0.0), (conditions.snowfall, 1.0)]
            .into_iter()
            .filter(|&(amount, _)| amount > 0.0)
        {
            self.inform(&programs.precipitation);
            let pixel = self.lod_metric.pixel / self.renderer.quality.settings().coarseness;
            gpu::send(
                &programs.precipitation,
                &[("u_fall", &Vec4::new(amount, is_snow, pixel.x, pixel.y))],
            );
            let drops = &self.renderer.drops;
            self.run(&programs.precipitation, Material::Decal, |run| {
                run.copies(drops, 1)
            });
        }
        self.lap("decals and rain");
    }

    /// Shadows and the reflection are each timed as a whole.
    fn lap(&self, name: &'static str) {
        if matches!(self.purpose, PassKind::Picture(..)) {
            self.renderer.lap(name);
        }
    }

    /// What is lit at its corners alone depends on the quality; `is_small` says whether it could be.
    fn shading(&self, is_small: bool) -> Shading {
        match self.purpose {
            PassKind::Shadow(_) => Shading::Depth,
            PassKind::Ids(_) => Shading::Ids,
            PassKind::Baking(_) => Shading::Baked,
            _ if is_small && self.renderer.quality == Quality::Low && self.scene.city.is_some() => {
                Shading::PerVertex
            }
            _ => Shading::PerPixel,
        }
    }

    pub fn patches(&mut self, patches: &[&GpuPatch], material: Material) {
        if matches!(
            (self.purpose, material),
            (PassKind::Shadow(_), Material::Road | Material::Ground)
                | (PassKind::Reflection, Material::Road)
        ) {
            return;
        }
        let finest_m = if let PassKind::Shadow(texel_m) = self.purpose {
            4.0 * texel_m
        } else {
            0.0
        };
        let view = self.view;
        let lod_metric = self.lod_metric;
        for is_small in [false, true] {
            let meshes = patches.iter().filter_map(|patch| {
                Some((patch.mesh(material)?, lod_metric.nearest(&patch.bounds)))
            });
            let mut meshes = meshes
                .filter(|&(_, pixel_m)| (pixel_m > CORNERS_PIXEL_M) == is_small)
                .peekable();
            let shading = self.shading(is_small && material != Material::Water);
            let Some(program) = meshes
                .peek()
                .and_then(|_| self.program(shading, Placement::Fixed, material))
            else {
                continue;
            };
            self.run(program, material, |run| {
                meshes.for_each(|(mesh, pixel_m)| {
                    run.seen(mesh, view, pixel_m.max(finest_m) < FINE_PIXEL_M)
                })
            });
        }
    }

    fn run(&mut self, program: &Program, material: Material, draw: impl FnOnce(&mut DrawGroup)) {
        DrawGroup::with(
            program,
            self.states(material),
            self.viewport,
            &self.renderer.spare,
            self.draw_stats,
            self.renderer.is_software,
            draw,
        );
    }

    fn instances(&mut self, placement: Placement, material: Material) {
        let wardrobe: Vec<Vec3> = WARDROBE
            .iter()
            .map(|color| Vec3::from(color.map(f32::from)) / 255.0)
            .collect();
        for (levels, is_small) in [
            (0..1, material == Material::Leaves),
            (1..LEVELS, material != Material::Decal),
        ] {
            let Some(program) = self.program(self.shading(is_small), placement, material) else {
                continue;
            };
            gpu::send(
                program,
                &[
                    ("u_wardrobe", &wardrobe),
                    ("u_leaf_mask", &self.renderer.leaf_mask),
                ],
            );
            for instance_group in self.renderer.cast.instance_groups(levels) {
                let Some(mesh) = instance_group.mesh(placement, material) else {
                    continue;
                };
                if matches!(self.purpose, PassKind::Ids(_)) {
                    gpu::send(program, &[("u_class", &(instance_group.class as i32))]);
                }
                instance_group
                    .frames()
                    .into_iter()
                    .for_each(|frames| gpu::send(program, &[("u_frames", frames)]));
                self.run(program, material, |run| {
                    run.copies(mesh, instance_group.batch.instances.len())
                });
            }
        }
    }

    fn program(
        &self,
        shading: Shading,
        placement: Placement,
        material: Material,
    ) -> Option<&'a Program> {
        let program = self
            .renderer
            .programs
            .surface(shading, placement, material)?;
        self.inform(program);
        gpu::send(
            program,
            &[("u_class", &(Class::of_material(material) as i32))],
        );
        Some(program)
    }

    /// Tells a program all about this pass.
    fn inform(&self, program: &Program) {
        let renderer = self.renderer;
        let view = self.view;
        renderer.lighting.send(program, self.ambience);
        renderer.shadows.send(program);
        self.scene.maps.send(program);
        self.scene.lights.send(program, &renderer.noise);
        match self.purpose {
            PassKind::Ids(forward) => gpu::send(program, &[("u_forward", &forward)]),
            PassKind::Picture(Some((frame_buffers, _))) => {
                gpu::send(program, &[("u_ripple_scale", &frame_buffers.ripple_scale)])
            }
            PassKind::Baking(layer) => gpu::send(program, &[("u_layer", &layer)]),
            _ => {}
        }
        // Without a reflection, any texture will do in its place.
        let (mirror, streaks, frame) = match self.purpose {
            PassKind::Picture(Some((frame_buffers, level))) => (
                &frame_buffers.mirror.color,
                &frame_buffers.streaks[1],
                frame_buffers.scene.size.as_vec2().recip().extend(level),
            ),
            _ => (&renderer.noise, &renderer.noise, Vec3::NEG_Z * 1e3),
        };
        gpu::send(
            program,
            &[
                ("u_eye", &view.eye),
                ("u_projection", &view.projection),
                (
                    "u_parallel",
                    &view.parallel.map_or(Vec4::ZERO, |ray| ray.extend(1.0)),
                ),
                ("u_floor", &view.mirror.unwrap_or(-1e5)),
                (
                    "u_haze",
                    &if view.parallel.is_some() {
                        0.0
                    } else {
                        self.ambience.haze()
                    },
                ),
                ("u_exposure", &renderer.exposure),
                ("u_noise", &renderer.noise),
                ("u_mirror", mirror),
                ("u_streaks", streaks),
                ("u_mirror_frame", &frame),
            ],
        );
    }

    fn states(&self, material: Material) -> RenderStates {
        match (material, self.view.mirror) {
            (Material::Decal, _) => RenderStates {
                blend: VEIL,
                write_mask: WriteMask::COLOR,
                ..RenderStates::default()
            },
            (Material::Leaves, _) => RenderStates::default(),
            (_, Some(_)) => RenderStates {
                cull: Cull::Front,
                ..RenderStates::default()
            },
            (_, None) => RenderStates {
                cull: Cull::Back,
                ..RenderStates::default()
            },
        }
    }
}
