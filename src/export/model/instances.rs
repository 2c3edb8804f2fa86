//! Props, vehicles and people: one mesh for all that look alike, and a node for each.

use super::GltfModel;
use super::coordinates::{instance_rotation, node_translation, rounded_components};
use super::dressing::FacetPainter;
use super::mesh_builder::GltfMeshBuilder;
use crate::base::color::hex_digits;
use crate::base::id::ThingId;
use crate::city::Compass;
use crate::export::ExportScene;
use crate::export::color::{instance_tint, takes_tint};
use crate::export::facets::{Facet, FineTriangles};
use crate::export::scene::ByDetail;
use crate::mesh::figure::{BakedAnimation, BuiltInGait, FRAMES_PER_CLIP};
use crate::mesh::instances::Instance;
use crate::mesh::looks::PERSON_PALETTE;
use crate::mesh::models::ModelLod;
use crate::mesh::{Class, Finish, Material, Mesh, models};
use glam::Vec3;
use gltf::json::{self, Index, Node};
use serde_json::json;
use std::collections::BTreeMap;

/// So many different people stand in for all who walk, and as many for all who stand.
const PERSON_VARIANTS: u32 = 48;
const RIDER_VARIANTS: u32 = 4;
/// The models' levels of detail.
const MODEL_LOD: ByDetail<ModelLod> = ByDetail {
    low: ModelLod::Far,
    medium: ModelLod::Middle,
    high: ModelLod::Near,
};
const FIGURE_LOD: usize = 1;

/// What instances must have in common to share a mesh.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct InstanceMeshKey {
    model: models::Model,
    tint: [u8; 3],
    /// For a person or a rider, which stand-in it is. For anything else, its [`Instance::lights`].
    variant: u32,
}

/// The meshes that have been added so far. `None` stands for one that has no triangle.
pub type InstanceMeshes = BTreeMap<InstanceMeshKey, Option<Index<json::Mesh>>>;

impl InstanceMeshKey {
    fn new(scene: &ExportScene, instance: &Instance) -> Self {
        const UNTINTED: [u8; 3] = [0; 3];
        let id = instance.thing.0;
        let (tint, variant) = match Class::of_model(instance.model) {
            Class::Person => {
                let variant = 2 * (id % PERSON_VARIANTS) + u32::from(is_standing(instance));
                (UNTINTED, variant)
            }
            Class::Rider => (UNTINTED, id % RIDER_VARIANTS),
            _ => (
                instance_tint(instance, scene.season),
                instance.light_state().into(),
            ),
        };
        Self {
            model: instance.model,
            tint,
            variant,
        }
    }
}

impl GltfModel {
    /// Adds a node for an instance, and returns it. Returns `None` for a tree that has shed all
    /// that there is of it.
    pub(super) fn add_instance(
        &mut self,
        scene: &ExportScene,
        instance: &Instance,
    ) -> Option<Index<Node>> {
        let key = InstanceMeshKey::new(scene, instance);
        if !self.instance_meshes.contains_key(&key) {
            let mesh = self.add_instance_mesh(scene, instance, key);
            self.instance_meshes.insert(key, mesh);
        }
        let mesh = self.instance_meshes[&key]?;

        let compass = scene.city.compass();
        let is_scaled = instance.scale != 1.0;
        let node = Node {
            name: Some(model_name(instance.model)),
            mesh: Some(mesh),
            translation: Some(node_translation(compass, instance.position)),
            rotation: Some(instance_rotation(compass, instance.rotation)),
            scale: is_scaled.then(|| rounded_components(Vec3::splat(instance.scale))),
            ..Node::default()
        };
        let has_id = instance.thing != ThingId::NOTHING;
        let extras = has_id.then(|| json!({ "id": instance.thing }));
        Some(self.glb.add_node_with_extras(node, extras))
    }

    /// Adds the mesh of one instance, for all with the same key to share. Returns `None` if it has
    /// no triangle.
    fn add_instance_mesh(
        &mut self,
        scene: &ExportScene,
        instance: &Instance,
        key: InstanceMeshKey,
    ) -> Option<Index<json::Mesh>> {
        let painter = FacetPainter {
            facade_style: None,
            tint: key.tint,
            lamp_brightness: scene.light.lamp_brightness,
            lights: key.variant as u8,
            textures_solids: false,
        };
        let facets = instance_facets(scene, instance);
        // Each node's own rotation turns the mesh to north.
        let mut mesh = GltfMeshBuilder::new(Compass::new(0.0), Vec3::ZERO);
        painter.add_facets(&mut mesh, &facets);

        let mut name = model_name(instance.model);
        if facets.iter().any(|facet| takes_tint(facet.finish())) {
            name = format!("{name} {}", hex_digits(key.tint));
        }
        mesh.write(&name, &mut self.glb, &mut self.materials)
    }
}

/// What the nodes and meshes of a model are called in the file.
fn model_name(model: models::Model) -> String {
    match model {
        models::Model::Vehicle(style) => format!("{:?}", style.kind()),
        models::Model::Tree(_) => "Tree".into(),
        models::Model::Posed(_) => "Person".into(),
        models::Model::Furniture(kind) => format!("{kind:?}"),
        models::Model::Garden(kind) => format!("{kind:?}"),
        _ => format!("{model:?}"),
    }
}

/// An instance's facets in its own frame. A person is posed as they are at this moment.
fn instance_facets(scene: &ExportScene, instance: &Instance) -> Vec<Facet> {
    let posed_facets = |animation: &BakedAnimation| {
        Facet::from_mesh(
            &posed_mesh(animation, instance),
            Material::Solid,
            FineTriangles::Include,
        )
    };
    if let Some(animation) = scene.figure.animation_of(instance.model) {
        return posed_facets(animation);
    }
    match instance.model {
        models::Model::Rider => posed_facets(&BakedAnimation::built_in(BuiltInGait::Ride)),
        _ => scene.model_facets(instance, MODEL_LOD.at(scene.detail)),
    }
}

/// Whether a person's pose is nearer to standing than to walking.
fn is_standing(person: &Instance) -> bool {
    let walking_share = person.state.y;
    walking_share < 0.5
}

/// A person's mesh in one frame of their animation, with their own girth, extras and outfit.
fn posed_mesh(animation: &BakedAnimation, person: &Instance) -> Mesh {
    let [phase, _, worn_extras, girth] = person.state.to_array();
    // The frames of standing follow those of walking.
    let first_frame = if is_standing(person) {
        FRAMES_PER_CLIP
    } else {
        0
    };
    let frame = first_frame + (phase * FRAMES_PER_CLIP as f32) as usize % FRAMES_PER_CLIP;

    let baked = &animation.levels[FIGURE_LOD];
    let mut mesh = baked.mesh.clone();
    for (vertex, (position, normal)) in baked
        .positions_in_frame(frame)
        .zip(baked.normals_in_frame(frame))
        .enumerate()
    {
        // A vertex's flags name the extra that it is part of. One that is not worn shrinks to a
        // point.
        let extra = mesh.flags(vertex);
        let is_worn = extra & worn_extras as u8 == extra;
        let position = if is_worn {
            position * Vec3::new(1.0, girth, 1.0)
        } else {
            Vec3::ZERO
        };
        let packed_normal = (normal.normalize_or_zero() * 127.0).extend(0.0).as_i8vec4();
        let [red, green, blue] = outfit_color(&mesh, vertex, person);
        mesh.positions[vertex] = position.into();
        mesh.normals[vertex] = packed_normal.into();
        mesh.paints[vertex] = [red, green, blue, Finish::Matte as u8];
    }
    mesh
}

/// The colour of a vertex of a figure. Its paint's style is 0 if it keeps its own colour, and
/// otherwise counts from 1 through the slots of the person's outfit.
fn outfit_color(figure: &Mesh, vertex: usize, person: &Instance) -> [u8; 3] {
    let paint = figure.paint(vertex);
    match usize::from(paint.style).checked_sub(1) {
        Some(slot) => PERSON_PALETTE[usize::from(person.tint[slot])],
        None => paint.color,
    }
}
