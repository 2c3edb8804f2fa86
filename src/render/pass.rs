//! Draws what one view sees, into whatever target is bound.

use super::Renderer;
use super::film::Film;
use super::gpu::{self, GpuPatch, Tally};
use super::lighting::Ambience;
use super::programs::{Placing, Purpose};
use super::scene::Scene;
use super::view::View;
use crate::mesh::Material;
use crate::mesh::looks::WARDROBE;
use glam::{Mat3, Vec2, Vec3, Vec4};
use three_d::{Blend, BlendEquationType, BlendMultiplierType, Cull, Program, RenderStates, Viewport, WriteMask};

/// Per metre at sea level, on a clear day.
const HAZE: f32 = 1.0 / 13_000.0;
/// Multiplies the picture by the decal's alpha, and adds its colour.
const DECAL_BLEND: Blend = Blend::Enabled {
    source_rgb_multiplier: BlendMultiplierType::One,
    source_alpha_multiplier: BlendMultiplierType::Zero,
    destination_rgb_multiplier: BlendMultiplierType::SrcAlpha,
    destination_alpha_multiplier: BlendMultiplierType::One,
    rgb_equation: BlendEquationType::Add,
    alpha_equation: BlendEquationType::Add,
};

pub struct Pass<'a> {
    pub renderer: &'a Renderer,
    pub scene: &'a Scene,
    pub ambience: &'a Ambience,
    pub view: &'a View,
    pub viewport: Viewport,
    pub purpose: Purpose,
    pub tally: &'a mut Tally,
}

impl<'a> Pass<'a> {
    /// Everything solid, in the order that hides most soonest.
    pub fn opaque(&mut self, patches: &[&GpuPatch]) {
        self.lap("prepare");
        self.instances(Placing::Figure, Material::Solid);
        self.lap("people");
        self.instances(Placing::Instanced, Material::Solid);
        self.lap("models");
        self.instances(Placing::Instanced, Material::Leaves);
        self.lap("leaves");
        for (material, name) in [
            (Material::Facade, "facades"),
            (Material::Solid, "roofs and parts"),
            (Material::Road, "roads"),
            (Material::Ground, "ground"),
        ] {
            self.patches(patches, material);
            self.lap(name);
        }
    }

    /// Shadows and the reflection are each timed as a whole.
    fn lap(&self, name: &'static str) {
        if self.purpose == Purpose::Color && self.view.mirror.is_none() {
            self.renderer.lap(name);
            if std::env::var("DBG").is_ok() {
                eprintln!("{name} {:?}", self.tally);
            }
        }
    }

    /// Decals, water and sky. `mirror` is the height at which the film's reflection was drawn.
    pub fn backdrop(&mut self, patches: &[&GpuPatch], film: &Film, mirror: Option<f32>) {
        self.instances(Placing::Instanced, Material::Decal);
        if let Some(program) = self.program(Placing::Fixed, Material::Water).filter(|_| self.scene.city.is_some()) {
            let frame =
                film.scene.size.as_vec2().recip().extend(mirror.unwrap_or(0.0)).extend(f32::from(mirror.is_some()));
            gpu::send(program, &[("u_mirror", &film.mirror.color), ("u_mirror_frame", &frame)]);
            self.patches(patches, Material::Water);
            // The sea is a disc about the origin, which the vertex shader moves under the eye.
            gpu::send(program, &[("u_shift", &self.view.eye.truncate())]);
            self.renderer.sea.draw(program, self.states(Material::Water), self.viewport, None, self.tally);
            gpu::send(program, &[("u_shift", &Vec2::ZERO)]);
        }
        self.lap("water");
        if self.view.parallel.is_none() {
            let (program, rows) =
                (&self.renderer.programs.sky, [0, 1, 3].map(|row| self.view.projection.row(row).truncate()));
            let rays = Mat3::from_cols(rows[0], rows[1], rows[2]).transpose().inverse();
            self.renderer.lighting.send(program, self.ambience);
            gpu::send(program, &[("u_rays", &rays), ("u_noise", &self.renderer.noise)]);
            self.renderer.programs.cover(program, Blend::Disabled, self.viewport);
            self.tally.draw_calls += 1;
        }
        self.lap("sky");
    }

    fn patches(&mut self, patches: &[&GpuPatch], material: Material) {
        let Some(program) = self.program(Placing::Fixed, material) else { return };
        for mesh in patches.iter().filter_map(|patch| patch.mesh(material)) {
            mesh.draw(program, self.states(material), self.viewport, None, self.tally);
        }
    }

    fn instances(&mut self, placing: Placing, material: Material) {
        let Some(program) = self.program(placing, material) else { return };
        let wardrobe: Vec<Vec3> = WARDROBE.iter().map(|color| Vec3::from(color.map(f32::from)) / 255.0).collect();
        gpu::send(program, &[("u_wardrobe", &wardrobe), ("u_leaf_mask", &self.renderer.leaf_mask)]);
        for troupe in self.renderer.cast.troupes() {
            let Some(mesh) = troupe.mesh(placing, material) else { continue };
            troupe.frames().into_iter().for_each(|frames| gpu::send(program, &[("u_frames", frames)]));
            mesh.draw(program, self.states(material), self.viewport, Some(&troupe.batch), self.tally);
        }
    }

    /// The program for a kind of mesh, told all about this pass.
    fn program(&self, placing: Placing, material: Material) -> Option<&'a Program> {
        let (renderer, view) = (self.renderer, self.view);
        let program = renderer.programs.surface(self.purpose, placing, material)?;
        renderer.lighting.send(program, self.ambience);
        renderer.shadows.send(program);
        self.scene.maps.send(program);
        gpu::send(
            program,
            &[
                ("u_eye", &view.eye),
                ("u_projection", &view.projection),
                ("u_parallel", &view.parallel.map_or(Vec4::ZERO, |ray| ray.extend(1.0))),
                ("u_floor", &view.mirror.unwrap_or(-1e5)),
                ("u_haze", &if view.parallel.is_some() { 0.0 } else { HAZE }),
                ("u_noise", &renderer.noise),
            ],
        );
        Some(program)
    }

    fn states(&self, material: Material) -> RenderStates {
        let cull = match (material, self.view.mirror) {
            (Material::Leaves, _) => Cull::None,
            (_, Some(_)) => Cull::Front,
            (_, None) => Cull::Back,
        };
        match material {
            Material::Decal => {
                RenderStates { cull, blend: DECAL_BLEND, write_mask: WriteMask::COLOR, ..RenderStates::default() }
            }
            _ => RenderStates { cull, ..RenderStates::default() },
        }
    }
}
