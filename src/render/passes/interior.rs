//! Draws the interior that a scene shows.
//!
//! The city's own meshes know nothing of it: a facade has no hole, and the ground and the roofs of
//! lower tiers run on through the rooms. So from outside it is drawn first, and a portal in the
//! depth buffer keeps its door open. From inside it is drawn last, over whatever lies within it.

use super::render_pass::{PassKind, RenderPass};
use crate::mesh::{Class, Material};
use crate::render::gl::gpu;
use crate::render::scene::geometry::{GpuMesh, MeshSubject};
use crate::render::scene::indoors::ShownInterior;
use crate::render::shading::programs::{Placement, Shading};
use glam::{Mat4, Vec3};
use three_d::{Cull, DepthTest, Program, RenderStates, WriteMask};

impl<'a> RenderPass<'a> {
    /// Draws what shows through an open door. It comes before the rest of the scene.
    pub fn draw_interior_through_door(&mut self) {
        let shown = self.prepared.scene.indoors.shown.as_ref();
        let Some(shown) = shown.filter(|shown| !shown.is_eye_inside) else {
            return;
        };
        self.draw_interior(shown);
        let portals = shown.doors().map(|doors| &doors.portals);
        self.draw_depth_only(portals, DepthTest::Less, Mat4::IDENTITY);
    }

    /// Draws the rooms round the eye. It comes after the rest of the scene.
    pub fn draw_interior_around_eye(&mut self) {
        /// Wherever a wall or a floor is seen, the depth is first pushed back to this multiple of
        /// it.
        const CLEARED_DEPTH: f32 = 1.5;
        let Some(shown) = self.prepared.scene.indoors.around_eye() else {
            return;
        };
        let shells = shown.storeys.values().map(|storey| &storey.shell);
        self.draw_depth_only(
            shells,
            DepthTest::Greater,
            Mat4::from_scale(Vec3::splat(CLEARED_DEPTH)),
        );
        self.draw_interior(shown);
    }

    /// Draws the interior round the eye into a shadow map, in place of its building's facades.
    pub fn draw_interior_shadow(&mut self) {
        let Some(shown) = self.prepared.scene.indoors.around_eye() else {
            return;
        };
        let own = shown.storeys[&shown.own_storey]
            .contents
            .iter()
            .map(|(_, mesh)| mesh);
        let shells = shown.storeys.values().map(|storey| &storey.shell);
        self.draw_depth_only(
            shells.chain(shown.hull()).chain(own),
            DepthTest::Less,
            Mat4::IDENTITY,
        );
        self.draw_occupants(shown, Shading::Depth);
    }

    /// Draws both sides of some meshes into the depth buffer, with a `stretch` about the eye.
    fn draw_depth_only<'m>(
        &mut self,
        meshes: impl IntoIterator<Item = &'m GpuMesh>,
        depth_test: DepthTest,
        stretch: Mat4,
    ) {
        let Some(program) = self.set_up_program(Shading::Depth, Placement::Fixed, Material::Solid)
        else {
            return;
        };
        gpu::set_uniforms(
            program,
            &[("u_projection", &(self.view.projection * stretch))],
        );
        let states = RenderStates {
            depth_test,
            write_mask: WriteMask::DEPTH,
            cull: Cull::None,
            ..RenderStates::default()
        };
        self.with_states(program, states, |group| {
            for mesh in meshes {
                group.draw_instanced(mesh, 1);
            }
        });
    }

    fn draw_interior(&mut self, shown: &ShownInterior) {
        let shading = match self.kind {
            PassKind::Ids => Shading::Ids,
            _ => Shading::Only(MeshSubject::Indoors),
        };
        self.draw_occupants(shown, shading);
        let Some(program) = self.set_up_program(shading, Placement::Fixed, Material::Solid) else {
            return;
        };
        let view = self.view;
        let mut storeys: Vec<_> = shown.storeys.iter().collect();
        storeys.sort_by_key(|&(&number, _)| number != shown.own_storey);
        for (&number, storey) in storeys {
            shown.set_uniforms(program, storey);
            let is_own = number == shown.own_storey;
            let contents = storey
                .contents
                .iter()
                .filter(|(bounds, _)| is_own && view.may_see_box(bounds));
            let doors = match shown.doors() {
                Some(doors) if is_own => &doors.leaves,
                _ => &storey.shut_doors,
            };
            let meshes = contents
                .map(|(_, mesh)| mesh)
                .chain([doors, &storey.shell, &storey.stained_glass])
                .chain((!shown.is_eye_inside).then_some(&storey.daylit_panes));
            self.with_draw_group(program, Material::Solid, |group| {
                for mesh in meshes {
                    group.draw_front_faces(mesh, view, true);
                }
            });
        }
    }

    fn draw_occupants(&mut self, shown: &ShownInterior, shading: Shading) {
        let renderer = self.renderer;
        let Some(program): Option<&Program> =
            self.set_up_program(shading, Placement::Figure, Material::Solid)
        else {
            return;
        };
        shown.set_uniforms(program, &shown.storeys[&shown.own_storey]);
        self.set_model_uniforms(program);
        gpu::set_uniforms(program, &[("u_class", &(Class::Person as i32))]);
        let lod_metric = self.prepared.lod_metric;
        for (model, instances) in renderer
            .models
            .sort_apart(&shown.people, self.view, lod_metric)
        {
            model.batch.upload_instead(&instances);
            self.draw_model(
                program,
                model,
                Placement::Figure,
                Material::Solid,
                instances.len(),
            );
            model.batch.upload();
        }
    }
}
