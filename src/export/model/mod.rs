//! The city as a binary glTF, in districts, with its shaders' patterns baked to textures.

mod coordinates;
mod document;
mod dressing;
mod facade_styles;
mod instances;
mod items;
mod materials;
mod mesh_builder;
mod sun_and_camera;

pub use materials::{BakedTextures, WindowTextures};

use super::scene::ByDetail;
use super::{ExportScene, building_properties, provenance};
use crate::base::job::Progress;
use crate::base::polygon::Polygon;
use crate::camera::Camera;
use crate::city::{Building, City};
use crate::mesh::instances::Instance;
use crate::mesh::{Class, MeshItem, StandaloneItem, Swatch};
use crate::recipe::{InputError, Recipe};
use anyhow::Result;
use coordinates::node_translation;
use document::GlbBuilder;
use facade_styles::{FacadeStyle, assign_facade_styles};
use glam::Vec2;
use gltf::json::{Index, Node, Scene};
use instances::InstanceMeshes;
use items::{
    DistrictName, GroundMeshKey, GroundMeshes, ItemFacets, MeshWithCollision, district_name_at,
    static_painter,
};
use materials::MaterialTable;
use mesh_builder::GltfMeshBuilder;
use rayon::prelude::*;
use serde_json::Value;
use std::collections::BTreeMap;
use std::io::Write;
use sun_and_camera::{add_camera, add_sun};

/// A binary glTF holds at most 4 GiB. So many buildings stay well under that.
const MAX_BUILDINGS: ByDetail<usize> = ByDetail {
    low: 500_000,
    medium: 500_000,
    high: 6000,
};
/// So many items are meshed in one slice of the job.
const ITEMS_PER_SLICE: usize = 128;

/// Nodes by the name of their group in a district, such as "Buildings".
type NodeGroups = BTreeMap<&'static str, Vec<Index<Node>>>;

/// Whether a model has meshes for collision beside those that are seen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CollisionMeshes {
    Include,
    Omit,
}

/// A glTF model of the city. It is made in three steps: [`GltfModel::build`], then
/// [`GltfModel::with_baked_textures`], and then [`GltfModel::write`].
pub struct GltfModel {
    recipe: Recipe,
    glb: GlbBuilder,
    materials: MaterialTable,
    instance_meshes: InstanceMeshes,
    /// The sun and the camera, which belong to no district.
    ungrouped_nodes: Vec<Index<Node>>,
    districts: BTreeMap<DistrictName, NodeGroups>,
}

impl GltfModel {
    /// Meshes the scene, with `camera` as a node. With collision, each building and each item of
    /// ground gets a child node that Godot turns into a collider.
    pub async fn build(
        scene: &ExportScene<'_>,
        camera: Camera,
        collision_meshes: CollisionMeshes,
        progress: Progress,
    ) -> Result<Self, InputError> {
        let city = scene.city;
        let ground = &ground_outline(scene);
        let items = scene.items_on(ground, |lot| scene.crop.overlaps(lot));
        let buildings: Vec<&Building> = items
            .iter()
            .filter_map(|item| building_of_item(city, item))
            .collect();
        scene
            .detail
            .check_building_count(buildings.len(), MAX_BUILDINGS, "a model")?;
        let styles = assign_facade_styles(&buildings, scene.detail);

        let mut model = Self::with_sun_and_camera(scene, camera);
        let mut ground_meshes = GroundMeshes::new(scene);
        for (slice_index, slice) in items.chunks(ITEMS_PER_SLICE).enumerate() {
            let slice_facets: Vec<ItemFacets> = slice
                .par_iter()
                .map(|item| ItemFacets::new(scene, item, ground, collision_meshes))
                .collect();
            for (item, facets) in slice.iter().zip(slice_facets) {
                match building_of_item(city, item) {
                    Some(building) => {
                        model.add_building(scene, building, styles[&building.id], &facets);
                    }
                    None => ground_meshes.add(GroundMeshKey::for_item(city, item), &facets),
                }
            }
            let done_count = ITEMS_PER_SLICE * slice_index;
            progress
                .yield_at(done_count as f32 / items.len() as f32)
                .await;
        }
        ground_meshes.add_sea(ground);
        model.add_ground(ground_meshes);
        model.add_instances(scene, ground);
        Ok(model)
    }

    /// A model that holds only its sun and its camera, as nodes 0 and 1.
    fn with_sun_and_camera(scene: &ExportScene, camera: Camera) -> Self {
        let compass = scene.city.compass();
        let mut glb = GlbBuilder::default();
        let sun_node = add_sun(&mut glb, compass, scene.light);
        let camera_node = add_camera(&mut glb, compass, camera);
        Self {
            recipe: scene.city.recipe.clone(),
            glb,
            materials: MaterialTable::default(),
            instance_meshes: InstanceMeshes::default(),
            ungrouped_nodes: vec![sun_node, camera_node],
            districts: BTreeMap::new(),
        }
    }

    /// Adds a building as a node of its own, with its origin at the middle of its base.
    fn add_building(
        &mut self,
        scene: &ExportScene,
        building: &Building,
        style: FacadeStyle,
        facets: &ItemFacets,
    ) {
        let city = scene.city;
        let base_centre = building.tiers[0].outline.centroid();
        let origin = base_centre.extend(building.foundation.base_level_m);
        let mut meshes = MeshWithCollision::new(city.compass(), origin);
        meshes.add(facets, &static_painter(scene, Some(style)));

        let dossier = city.dossier(building);
        let name = format!("{} #{}", dossier.name, building.id.0);
        let translation = node_translation(city.compass(), origin);
        let extras = building_properties(city, building, &dossier);
        if let Some(node) = self.add_mesh_node(name, &meshes, Some(translation), Some(extras)) {
            self.add_to_group(Some(dossier.district), "Buildings", node);
        }
    }

    /// Adds a node for each merged mesh of streets, sidewalks, parks and so on.
    fn add_ground(&mut self, ground_meshes: GroundMeshes) {
        for (key, meshes) in ground_meshes.by_key {
            if let Some(node) = self.add_mesh_node(key.name, &meshes, None, None) {
                self.add_to_group(key.district, "Ground", node);
            }
        }
    }

    /// Adds a node for each prop, vehicle and person that stands on `ground`.
    fn add_instances(&mut self, scene: &ExportScene, ground: &Polygon) {
        for instance in scene.instances_on(ground) {
            if let Some(node) = self.add_instance(scene, instance) {
                let district = district_name_at(scene.city, instance.position.truncate());
                self.add_to_group(district, instance_group_name(instance), node);
            }
        }
    }

    /// Adds a mesh and a node that shows it, with a child for any collision mesh. Returns `None`,
    /// and adds nothing, if there is no visible triangle.
    fn add_mesh_node(
        &mut self,
        name: String,
        meshes: &MeshWithCollision,
        translation: Option<[f32; 3]>,
        extras: Option<Value>,
    ) -> Option<Index<Node>> {
        let mesh = meshes
            .visible
            .write(&name, &mut self.glb, &mut self.materials)?;
        let collision_node = self.add_collision_node(&name, &meshes.collision);
        let node = Node {
            name: Some(name),
            mesh: Some(mesh),
            translation,
            children: collision_node.map(|child| vec![child]),
            ..Node::default()
        };
        Some(self.glb.add_node_with_extras(node, extras))
    }

    /// Adds a node for a collision mesh, unless that is empty. The suffix of its name tells Godot
    /// to make it a collider and not to draw it.
    fn add_collision_node(
        &mut self,
        parent_name: &str,
        mesh: &GltfMeshBuilder,
    ) -> Option<Index<Node>> {
        let name = format!("{parent_name}-colonly");
        let mesh = mesh.write_positions_only(&name, &mut self.glb)?;
        Some(self.glb.add_node(Node {
            name: Some(name),
            mesh: Some(mesh),
            ..Node::default()
        }))
    }

    /// Makes a node a member of one of a district's groups.
    fn add_to_group(&mut self, district: DistrictName, group: &'static str, node: Index<Node>) {
        let groups = self.districts.entry(district).or_default();
        groups.entry(group).or_default().push(node);
    }

    /// Adds the materials. `bake` renders the textures of each swatch, and is also told the share
    /// of the materials that is done.
    pub fn with_baked_textures(
        mut self,
        bake: impl FnMut(&Swatch, f32) -> Result<BakedTextures>,
    ) -> Result<Self> {
        std::mem::take(&mut self.materials).write(&mut self.glb, bake)?;
        Ok(self)
    }

    /// Writes the `.glb` file. The textures must have been baked first.
    pub fn write(mut self, writer: &mut dyn Write) -> Result<()> {
        let mut root_nodes = self.ungrouped_nodes;
        for (district, groups) in self.districts {
            let name = district.as_deref().unwrap_or("Surroundings");
            root_nodes.push(add_district_node(&mut self.glb, name, groups));
        }
        let scene = Scene {
            name: Some(self.recipe.seed().into()),
            nodes: root_nodes,
            extensions: None,
            extras: Default::default(),
        };
        self.glb.write(scene, provenance(&self.recipe), writer)
    }
}

/// Adds a node for each of a district's groups, and then their parent, which it returns.
fn add_district_node(glb: &mut GlbBuilder, district_name: &str, groups: NodeGroups) -> Index<Node> {
    let mut add_parent = |name: String, children: Vec<Index<Node>>| {
        glb.add_node(Node {
            name: Some(name),
            children: Some(children),
            ..Node::default()
        })
    };
    let group_nodes = groups
        .into_iter()
        .map(|(group, members)| add_parent(format!("{district_name} {group}"), members))
        .collect();
    add_parent(district_name.into(), group_nodes)
}

/// The building that an item is, if it is one.
fn building_of_item<'a>(city: &'a City, item: &StandaloneItem) -> Option<&'a Building> {
    match item.mesh_item {
        MeshItem::Building(index) => Some(&city.buildings[index]),
        _ => None,
    }
}

/// The group of its district that an instance's node goes into.
fn instance_group_name(instance: &Instance) -> &'static str {
    match Class::of_model(instance.model) {
        Class::Vegetation => "Trees",
        Class::Person => "People",
        Class::Rider | Class::Car | Class::Truck | Class::Bus | Class::Train | Class::Bicycle => {
            "Vehicles"
        }
        _ => "Props",
    }
}

/// The outline of the ground that is exported. It is a disc that holds every lot in the crop, or
/// the full extent of the city if the crop covers that.
fn ground_outline(scene: &ExportScene) -> Polygon {
    const SIDES: u32 = 48;
    /// This takes the sides of the polygon, and not only its vertices, beyond the circle.
    const RADIUS_FACTOR: f32 = 1.005;
    /// The ground reaches this much further, under the buildings that are kept whole.
    const MARGIN_M: f32 = 12.0;

    let crop = scene.crop;
    let full_extent = scene.full_extent().to_polygon();
    let is_in_crop = |corner: &Vec2| corner.distance(crop.centre) < crop.radius_m;
    if full_extent.vertices.iter().all(is_in_crop) {
        return full_extent;
    }
    let lots = scene.city.buildings.iter().map(|building| &building.lot);
    let radius_m = lots
        .filter(|lot| crop.overlaps(lot.bounds()))
        .flat_map(|lot| &lot.vertices)
        .map(|vertex| vertex.distance(crop.centre))
        .fold(crop.radius_m, f32::max);
    Polygon::regular(
        crop.centre,
        RADIUS_FACTOR * radius_m + MARGIN_M,
        SIDES,
        Vec2::X,
    )
}
