//! Draws what one view sees, into whatever target is bound.

use super::frame_buffers::FrameBuffers;
use super::instances::ModelLevel;
use crate::mesh::looks::PERSON_PALETTE;
use crate::mesh::models::{MODEL_LOD_COUNT, ModelLod};
use crate::mesh::{Class, Material};
use crate::render::culling::view::RenderView;
use crate::render::frame::PreparedFrame;
use crate::render::gl::gpu;
use crate::render::scene::geometry::{DrawGroup, DrawStats, GpuMesh, GpuPatch, MeshSubject};
use crate::render::shading::programs::{Placement, Shading};
use crate::render::{Quality, Renderer};
use glam::{Vec2, Vec3, Vec4};
use std::ops::Range;
use three_d::{
    Blend, BlendEquationType, BlendMultiplierType, Cull, Program, RenderStates, Viewport, WriteMask,
};

/// Fine detail is drawn where pixels are smaller than this.
const MAX_FINE_DETAIL_PIXEL_M: f32 = 0.28;
/// Where pixels are larger than this, facades lose their finest patterns, and at Low patches are
/// lit only at their vertices.
const MIN_VERTEX_LIT_PIXEL_M: f32 = 1.2;
/// From above this height, roofs hide more than walls do.
const OVERHEAD_VIEW_HEIGHT_M: f32 = 300.0;
/// Multiplies the picture by the source's alpha, and adds the source's colour.
const DIM_AND_ADD: Blend = Blend::Enabled {
    source_rgb_multiplier: BlendMultiplierType::One,
    source_alpha_multiplier: BlendMultiplierType::Zero,
    destination_rgb_multiplier: BlendMultiplierType::SrcAlpha,
    destination_alpha_multiplier: BlendMultiplierType::One,
    rgb_equation: BlendEquationType::Add,
    alpha_equation: BlendEquationType::Add,
};

/// What a pass draws.
#[derive(Clone, Copy)]
pub enum PassKind<'a> {
    /// One shadow cascade. One that is drawn afresh for each frame lets the sun into any interior.
    Shadow { texel_m: f32, has_interior: bool },
    /// The scene as water or a wet street mirrors it.
    Reflection,
    /// One face of the reflection probe.
    Probe,
    /// The id buffer.
    Ids,
    /// One texture of a material, without light.
    Baking(BakedLayer),
    /// The picture itself, with the reflection if one was drawn.
    Main(Option<PlanarReflection<'a>>),
}

/// A reflection that has been drawn, for the main pass to read.
#[derive(Clone, Copy)]
pub struct PlanarReflection<'a> {
    pub buffers: &'a FrameBuffers,
    pub mirror_height_m: f32,
}

/// The textures that a material is baked into. The shaders know them by these numbers.
#[derive(Clone, Copy)]
pub enum BakedLayer {
    BaseColor = 0,
    Emission = 1,
    RoughnessAndMetalness = 2,
}

/// How large triangles are in the picture. At Low, small ones are lit only at their vertices.
#[derive(Clone, Copy, PartialEq)]
enum TriangleSize {
    Large,
    Small,
}

pub struct RenderPass<'a> {
    pub renderer: &'a Renderer,
    pub prepared: PreparedFrame<'a>,
    pub view: &'a RenderView,
    pub viewport: Viewport,
    pub kind: PassKind<'a>,
    pub draw_stats: &'a mut DrawStats,
}

impl<'a> RenderPass<'a> {
    /// Draws these patches and the gathered instances, in the order that hides the most soonest.
    pub fn draw_opaque(&mut self, patches: &[&GpuPatch]) {
        self.report_step("prepare");
        // The eye stands among people and trees, but the light meets buildings first.
        if let PassKind::Shadow { has_interior, .. } = self.kind {
            if has_interior {
                self.draw_interior_shadow();
            }
            self.draw_opaque_patches(patches);
            self.draw_opaque_instances();
        } else {
            self.draw_opaque_instances();
            self.draw_opaque_patches(patches);
        }
    }

    /// Draws the patches' walls, roofs, roads and ground, one material at a time.
    fn draw_opaque_patches(&mut self, patches: &[&GpuPatch]) {
        let facades = (Material::Facade, "facades");
        let roofs = (Material::Solid, "roofs and parts");
        let roads = (Material::Road, "roads");
        let ground = (Material::Ground, "ground");
        // From above, roofs hide walls; from the street, walls hide all else.
        let is_from_above = !self.view.is_perspective() || self.view.eye.z > OVERHEAD_VIEW_HEIGHT_M;
        let order = if is_from_above {
            [roofs, facades, roads, ground]
        } else {
            [facades, roofs, roads, ground]
        };
        for (material, step_name) in order {
            self.draw_patches(patches, material);
            self.report_step(step_name);
        }
    }

    /// Draws the gathered people, rigid models and leaves.
    fn draw_opaque_instances(&mut self) {
        self.draw_instances(Placement::Figure, Material::Solid);
        self.report_step("people");
        self.draw_instances(Placement::Instanced, Material::Solid);
        self.report_step("models");
        self.draw_instances(Placement::Instanced, Material::Leaves);
        self.report_step("leaves");
    }

    /// Draws water and sky wherever the opaque things have left room, and then blends decals, rain
    /// and snow over it all.
    pub fn draw_background_and_blended(&mut self, patches: &[&GpuPatch]) {
        self.draw_water(patches);
        self.report_step("water");
        if self.view.is_perspective() {
            self.draw_sky();
        }
        self.report_step("sky");
        self.draw_instances(Placement::Instanced, Material::Decal);
        self.draw_rain_and_snow();
        self.report_step("decals and rain");
    }

    /// Draws the water in these patches, and then the sea, unless the scene has none.
    pub fn draw_water(&mut self, patches: &[&GpuPatch]) {
        let is_dyked = self.prepared.scene.ground_maps.has_sunken_roads;
        let shading = match self.choose_shading(TriangleSize::Large) {
            Shading::PerPixel if is_dyked => Shading::Only(MeshSubject::DykedSea),
            shading => shading,
        };
        self.draw_patches(patches, Material::Water);
        let Some(program) = self.set_up_program(shading, Placement::Fixed, Material::Water) else {
            return;
        };
        let Some(city) = &self.prepared.scene.city else {
            return;
        };
        if !city.terrain.has_sea() {
            return;
        }
        // The sea is a disc about the origin, which the vertex shader moves under the eye.
        gpu::set_uniforms(program, &[("u_sea_offset", &self.view.eye.truncate())]);
        let sea = &self.renderer.sea;
        self.with_draw_group(program, Material::Water, |group| {
            group.draw_instanced(sea, 1)
        });
        gpu::set_uniforms(program, &[("u_sea_offset", &Vec2::ZERO)]);
    }

    /// Draws the sky wherever nothing else has been drawn.
    pub fn draw_sky(&mut self) {
        let programs = &self.renderer.programs;
        self.set_pass_uniforms(&programs.sky);
        gpu::set_uniforms(
            &programs.sky,
            &[("u_screen_to_ray", &self.view.ndc_to_ray())],
        );
        programs.draw_sky(self.viewport);
        self.draw_stats.draw_calls += 1;
    }

    /// Draws the particles once as rain and once as snow, for whichever of them is falling.
    fn draw_rain_and_snow(&mut self) {
        let renderer = self.renderer;
        let program = &renderer.programs.precipitation;
        let weather = &self.prepared.frame.environment.weather;
        let lod_bias = renderer.quality.settings().lod_bias;
        let pixel_size = self.prepared.lod_metric.unbiased_pixel_size(lod_bias);
        for (intensity, is_snow) in [(weather.rain, false), (weather.snowfall, true)] {
            if intensity > 0.0 {
                let fall = Vec4::new(
                    intensity,
                    is_snow.into(),
                    pixel_size.base_m,
                    pixel_size.growth,
                );
                self.set_pass_uniforms(program);
                gpu::set_uniforms(program, &[("u_fall", &fall)]);
                self.with_draw_group(program, Material::Decal, |group| {
                    group.draw_instanced(&renderer.precipitation, 1);
                });
            }
        }
    }

    /// Draws one material of these patches, one program at a time. Roads and ground cast no
    /// shadows, and roads are not reflected.
    pub fn draw_patches(&mut self, patches: &[&GpuPatch], material: Material) {
        let is_left_out = match self.kind {
            PassKind::Shadow { .. } => matches!(material, Material::Road | Material::Ground),
            PassKind::Reflection => material == Material::Road,
            _ => false,
        };
        if is_left_out {
            return;
        }
        let mut draws: Vec<(Shading, MeshDraw)> = Vec::new();
        for patch in patches {
            let Some(mesh) = patch.mesh(material) else {
                continue;
            };
            let pixel_m = self.prepared.lod_metric.min_pixel_m_in(&patch.bounds);
            let draw = MeshDraw {
                mesh,
                with_fine_detail: self.shows_fine_detail(pixel_m),
            };
            draws.push((self.choose_patch_shading(patch, material, pixel_m), draw));
        }
        // Shop windows lie in front of their walls.
        draws.sort_by_key(|&(shading, _)| {
            (shading != Shading::Only(MeshSubject::ShopWindows), shading)
        });
        for alike in draws.chunk_by(|(a, _), (b, _)| a == b) {
            self.draw_static_meshes(alike, material);
        }
    }

    /// Returns how this pass shades one material of a patch in which pixels cover `pixel_m`.
    fn choose_patch_shading(&self, patch: &GpuPatch, material: Material, pixel_m: f32) -> Shading {
        // Water is lit at every pixel, however far off it is.
        let is_far = pixel_m > MIN_VERTEX_LIT_PIXEL_M && material != Material::Water;
        let size = if is_far {
            TriangleSize::Small
        } else {
            TriangleSize::Large
        };
        let shading = self.choose_shading(size);
        let is_distant_wall = is_far && material == Material::Facade;
        let subject = patch
            .subject
            .or(is_distant_wall.then_some(MeshSubject::DistantWalls));
        let programs = &self.renderer.programs;
        let has_program =
            |&own: &Shading| programs.surface(own, Placement::Fixed, material).is_some();
        let own = subject
            .filter(|_| shading == Shading::PerPixel)
            .map(Shading::Only);
        own.filter(has_program).unwrap_or(shading)
    }

    /// Returns whether this pass draws the thinnest triangles of a patch in which the camera's
    /// pixels cover `pixel_m`. A shadow cascade also needs fine enough texels of its own.
    fn shows_fine_detail(&self, pixel_m: f32) -> bool {
        /// A shadow is taken to show nothing thinner than this many of its texels.
        const SHADOW_RESOLUTION_TEXELS: f32 = 4.0;
        let pass_resolution_m = match self.kind {
            PassKind::Shadow { texel_m, .. } => SHADOW_RESOLUTION_TEXELS * texel_m,
            _ => 0.0,
        };
        pixel_m.max(pass_resolution_m) < MAX_FINE_DETAIL_PIXEL_M
    }

    /// Draws the front faces of meshes that are not instanced, all under one program.
    fn draw_static_meshes(&mut self, draws: &[(Shading, MeshDraw)], material: Material) {
        let (shading, _) = draws[0];
        let Some(program) = self.set_up_program(shading, Placement::Fixed, material) else {
            return;
        };
        let view = self.view;
        self.with_draw_group(program, material, |group| {
            for (_, draw) in draws {
                group.draw_front_faces(draw.mesh, view, draw.with_fine_detail);
            }
        });
    }

    /// Draws one material of the gathered instances: the near levels of detail, and then the rest.
    fn draw_instances(&mut self, placement: Placement, material: Material) {
        let (finest_size, coarser_size) = match material {
            Material::Leaves => (TriangleSize::Small, TriangleSize::Small),
            Material::Decal => (TriangleSize::Large, TriangleSize::Large),
            _ => (TriangleSize::Large, TriangleSize::Small),
        };
        let first_coarse = ModelLod::Middle as usize;
        self.draw_instance_levels(0..first_coarse, placement, material, finest_size);
        self.draw_instance_levels(
            first_coarse..MODEL_LOD_COUNT,
            placement,
            material,
            coarser_size,
        );
    }

    /// Draws one material of the instances at these levels of detail, with one call for each model
    /// and level.
    fn draw_instance_levels(
        &mut self,
        levels: Range<usize>,
        placement: Placement,
        material: Material,
        size: TriangleSize,
    ) {
        let renderer = self.renderer;
        let shading = self.choose_shading(size);
        let Some(program) = self.set_up_program(shading, placement, material) else {
            return;
        };
        self.set_model_uniforms(program);
        for model in renderer.models.with_instances(levels) {
            self.draw_model(
                program,
                model,
                placement,
                material,
                model.batch.instances.len(),
            );
        }
    }

    /// Gives a program the palette and the textures that models share.
    pub(super) fn set_model_uniforms(&self, program: &Program) {
        let renderer = self.renderer;
        gpu::set_uniforms(
            program,
            &[
                ("u_person_palette", &clothing_colors()),
                ("u_leaf_mask", &renderer.leaf_mask),
                ("u_figure_atlas", &renderer.figure_atlas),
                ("u_atlas_tiles_per_side", &renderer.atlas_tiles_per_side),
            ],
        );
    }

    /// Draws one material of a model, for so many of the instances that have been uploaded for it.
    pub(super) fn draw_model(
        &mut self,
        program: &Program,
        model: &ModelLevel,
        placement: Placement,
        material: Material,
        instance_count: usize,
    ) {
        let Some(mesh) = model.mesh(placement, material) else {
            return;
        };
        if matches!(self.kind, PassKind::Ids) {
            gpu::set_uniforms(program, &[("u_class", &(model.class as i32))]);
        }
        gpu::set_uniforms(program, &[("u_stands_still", &f32::from(!model.can_move))]);
        if let Some(animation) = &model.animation {
            gpu::set_uniforms(
                program,
                &[
                    ("u_frames", &animation.frames),
                    ("u_is_skinned", &i32::from(animation.is_skinned)),
                ],
            );
        }
        self.with_draw_group(program, material, |group| {
            group.draw_instanced(mesh, instance_count)
        });
    }

    /// Returns how this pass shades triangles of a size. Small ones are lit only at their vertices
    /// at Low, and only in a city.
    fn choose_shading(&self, size: TriangleSize) -> Shading {
        let may_light_vertices =
            self.renderer.quality == Quality::Low && self.prepared.scene.city.is_some();
        match self.kind {
            PassKind::Shadow { .. } => Shading::Depth,
            PassKind::Ids => Shading::Ids,
            PassKind::Baking(_) => Shading::Baked,
            _ if may_light_vertices && size == TriangleSize::Small => Shading::PerVertex,
            _ => Shading::PerPixel,
        }
    }

    /// Finds the program for a kind of surface and sets this pass's uniforms in it. Returns `None`
    /// if there is no such program, as for decals in a shadow map.
    pub(super) fn set_up_program(
        &self,
        shading: Shading,
        placement: Placement,
        material: Material,
    ) -> Option<&'a Program> {
        let program = self
            .renderer
            .programs
            .surface(shading, placement, material)?;
        self.set_pass_uniforms(program);
        let class = Class::of_material(material) as i32;
        let is_hollow = material == Material::Facade
            && matches!(
                self.kind,
                PassKind::Shadow {
                    has_interior: true,
                    ..
                }
            );
        let hollow = self
            .prepared
            .scene
            .indoors
            .around_eye()
            .filter(|_| is_hollow);
        let hollow_id = hollow.map_or(0, |shown| shown.interior.building.id.0 as i32);
        gpu::set_uniforms(
            program,
            &[("u_class", &class), ("u_hollow_building", &hollow_id)],
        );
        Some(program)
    }

    /// Binds a program with a material's render states, and lets `draw` issue calls under it.
    pub(super) fn with_draw_group(
        &mut self,
        program: &Program,
        material: Material,
        draw: impl FnOnce(&mut DrawGroup),
    ) {
        self.with_states(program, self.render_states(material), draw);
    }

    pub(super) fn with_states(
        &mut self,
        program: &Program,
        states: RenderStates,
        draw: impl FnOnce(&mut DrawGroup),
    ) {
        let renderer = self.renderer;
        let mut group = DrawGroup {
            context: &renderer.context,
            draw_stats: self.draw_stats,
            is_software_renderer: renderer.is_software,
        };
        program.draw_with(states, self.viewport, || {
            draw(&mut group);
            // three-d next switches off the attributes of whichever vertex array is bound.
            renderer.scratch_vertex_array.bind();
        });
    }

    /// Returns how a material is blended, and which of its faces are culled.
    fn render_states(&self, material: Material) -> RenderStates {
        let two_sided = RenderStates::default();
        // A mirror reverses the winding of every triangle.
        let is_mirrored = self.view.mirror_height_m.is_some();
        match material {
            Material::Decal => RenderStates {
                blend: DIM_AND_ADD,
                write_mask: WriteMask::COLOR,
                ..two_sided
            },
            Material::Leaves => two_sided,
            _ => RenderStates {
                cull: if is_mirrored { Cull::Front } else { Cull::Back },
                ..two_sided
            },
        }
    }

    /// Tells a benchmark that a step of the main pass has ended. Other passes report no steps,
    /// because shadows and the reflection are each timed as a whole.
    fn report_step(&self, name: &'static str) {
        if matches!(self.kind, PassKind::Main(_)) {
            self.renderer.report_pass_end(name);
        }
    }
}

/// One mesh of a patch that is about to be drawn.
struct MeshDraw<'a> {
    mesh: &'a GpuMesh,
    with_fine_detail: bool,
}

/// Returns the colours that people's clothes are chosen from, with channels from 0 to 1.
fn clothing_colors() -> Vec<Vec3> {
    PERSON_PALETTE
        .iter()
        .map(|color| Vec3::from(color.map(f32::from)) / 255.0)
        .collect()
}
