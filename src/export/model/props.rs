//! Props, vehicles and people: one mesh for all that look alike, and a node for each.

use super::dressing::ColorInputs;
use super::geometry::{Geometry, turned};
use super::{Model, short};
use crate::base::color::hex;
use crate::base::id::ThingId;
use crate::city::Compass;
use crate::export::color::{takes_tint, tint};
use crate::export::facets::Facet;
use crate::export::{Level, Stage};
use crate::mesh::figure::{FRAMES, Gait};
use crate::mesh::instances::Instance;
use crate::mesh::looks::WARDROBE;
use crate::mesh::{Class, Finish, Material, Mesh, models};
use glam::{Quat, Vec3};
use serde_json::json;
use std::collections::BTreeMap;

/// So many people stand for all of them.
const DOUBLES: u32 = 48;

/// The meshes so far, by model, colour and state.
#[derive(Default)]
pub struct SharedMeshes(BTreeMap<(models::Model, [u8; 3], u32), Option<usize>>);

/// A person in one frame of their walk, or standing.
fn posed(gait: &Gait, instance: &Instance) -> Mesh {
    let baked = &gait.levels[1];
    let state = instance.state;
    let frame =
        (state.x * FRAMES as f32) as usize % FRAMES + if state.y < 0.5 { FRAMES } else { 0 };
    let mut mesh = baked.mesh.clone();
    for (vertex, (position, normal)) in baked.frame(frame).zip(baked.normals(frame)).enumerate() {
        let extra = mesh.flags(vertex);
        let slot = usize::from(mesh.paint(vertex).style);
        let is_worn = extra & state.z as u8 == extra;
        mesh.positions[vertex] = if is_worn {
            position * Vec3::new(1.0, state.w, 1.0)
        } else {
            Vec3::ZERO
        }
        .into();
        mesh.normals[vertex] = (normal.normalize_or_zero() * 127.0)
            .extend(0.0)
            .as_i8vec4()
            .into();
        if let Some(slot) = slot.checked_sub(1) {
            mesh.paints[vertex][..3].copy_from_slice(&WARDROBE[usize::from(instance.tint[slot])]);
        }
        mesh.paints[vertex][3] = Finish::Matte as u8;
    }
    mesh
}

fn facets(stage: &Stage, instance: &Instance) -> Vec<Facet> {
    let person = |gait: &Gait| Facet::of_mesh(&posed(gait, instance), Material::Solid, true);
    match instance.model {
        models::Model::Person => person(&stage.figure.walker),
        models::Model::Jogger => person(&stage.figure.jogger),
        models::Model::Rider => person(&Gait::built_in("ride")),
        _ => stage.model_facets(instance, Level::High as usize - stage.level as usize),
    }
}

fn name(model: models::Model) -> String {
    match model {
        models::Model::Vehicle(kind) => format!("{kind:?}"),
        models::Model::Tree(_) => "Tree".into(),
        _ => format!("{model:?}"),
    }
}

impl Model {
    /// Returns its node; none for a tree that has shed all that there is of it.
    pub(super) fn add_instance(&mut self, stage: &Stage, instance: &Instance) -> Option<usize> {
        let name = name(instance.model);
        let compass = stage.city.compass();
        let (tint, state) = match Class::of_model(instance.model) {
            Class::Person => (
                [0; 3],
                2 * (instance.thing.0 % DOUBLES) + u32::from(instance.state.y < 0.5),
            ),
            Class::Rider => ([0; 3], instance.thing.0 % 4),
            _ => (tint(instance, stage.season), instance.lights().into()),
        };
        let Self {
            document,
            skins,
            shared_meshes,
            ..
        } = self;
        let mesh = (*shared_meshes
            .0
            .entry((instance.model, tint, state))
            .or_insert_with(|| {
                let dressing = ColorInputs {
                    look: None,
                    tint,
                    lamps: stage.light.lamps,
                    lights: state as u8,
                    is_rich: false,
                };
                let mut geometry = Geometry::new(Compass::new(0.0), Vec3::ZERO);
                let facets = facets(stage, instance);
                facets
                    .iter()
                    .for_each(|facet| dressing.add(&mut geometry, facet));

                let is_tinted = facets.iter().any(|facet| takes_tint(facet.finish()));
                geometry.write(
                    &if is_tinted {
                        format!("{name} {}", hex(tint))
                    } else {
                        name.clone()
                    },
                    document,
                    skins,
                )
            }))?;
        let north = Quat::from_rotation_z(compass.east_north(glam::Vec2::X).to_angle());
        let [x, y, z, w] = (north * instance.rotation).normalize().to_array();
        let rotation = [x, z, -y, w].map(|part| (f64::from(part) * 1e6).round() / 1e6);
        let mut node = json!({
            "name": name,
            "mesh": mesh,
            "translation": short(turned(compass, instance.position)),
            "rotation": rotation,
        });
        if instance.scale != 1.0 {
            node["scale"] = json!(short(Vec3::splat(instance.scale)));
        }
        if instance.thing != ThingId::NOTHING {
            node["extras"] = json!({ "id": instance.thing });
        }
        Some(document.push("nodes", &node))
    }
}
