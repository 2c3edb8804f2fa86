//! What is in a drawing: the facets of the ground and of what stands on it, and the instances that
//! become symbols.

use super::symbols::{DRAWING_LOD, round_leaf_card};
use super::visible_regions::OwnedFacet;
use crate::base::id::ThingId;
use crate::base::polygon::Polygon;
use crate::city::City;
use crate::export::color::{instance_tint, takes_tint};
use crate::export::facets::{Facet, FineTriangles};
use crate::export::scene::{ByDetail, sea_facet};
use crate::export::{ExportDetail, ExportScene};
use crate::mesh::instances::Instance;
use crate::mesh::models::Model;
use crate::mesh::{Detail, Finish, Material, Mesh, MeshItem, Paint, Patch, StandaloneItem};
use glam::{Quat, Vec3};
use rayon::prelude::*;

const MESH_DETAIL: ByDetail<Detail> = ByDetail {
    low: Detail::Outline,
    medium: Detail::Massing,
    high: Detail::Parts,
};
/// A model with a larger radius may wrap around others, and so is drawn facet by facet. Trees are
/// not: the leaves of a wood would outweigh the city.
const MAX_SYMBOL_RADIUS_M: f32 = 7.2;
/// The slab that the district stands on goes down to this height above the sea.
const SLAB_BOTTOM_M: f32 = -4.0;
const EARTH: Paint = Finish::Matte.colored([122, 106, 90]);
const WATER: Paint = Finish::Matte.colored([44, 86, 108]);

#[derive(Default)]
pub struct DrawingContents<'a> {
    pub ground: Vec<OwnedFacet>,
    /// Buildings, bridges, the railway and large props.
    pub structures: Vec<OwnedFacet>,
    /// The structures without their small parts, and the trees' crowns.
    pub shadow_casters: Vec<Facet>,
    /// The instances that are small enough to become symbols.
    pub symbol_instances: Vec<&'a Instance>,
}

impl<'a> DrawingContents<'a> {
    /// Meshes the items, the sea and the instances within the outline `ground`.
    pub fn new(scene: &'a ExportScene, items: &[StandaloneItem], ground: &'a Polygon) -> Self {
        let mut contents = Self::default();
        contents.add_items(scene, items, ground);
        contents.ground.push(OwnedFacet::unowned(sea_facet(ground)));
        contents.add_cut_sides(scene.city, ground);
        for instance in scene.instances_on(ground) {
            let is_large = instance.model.radius_m() > MAX_SYMBOL_RADIUS_M && !is_tree(instance);
            if is_large || instance.model == Model::GarageDoor {
                contents.add_instance_as_structure(scene, instance, ground);
            } else if scene.detail > ExportDetail::Low {
                contents.symbol_instances.push(instance);
            }
        }
        if scene.detail == ExportDetail::High {
            contents.add_tree_shadows(scene);
        }
        contents
    }

    /// Adds each item to the ground or to the structures. A structure casts the shadow of its
    /// massing.
    fn add_items(&mut self, scene: &ExportScene, items: &[StandaloneItem], ground: &Polygon) {
        let visible_detail = MESH_DETAIL.at(scene.detail);
        let shadow_detail = visible_detail.min(Detail::Massing);
        let facets_of_item = |item: &StandaloneItem| {
            [visible_detail, shadow_detail]
                .map(|detail| scene.item_facets(item, detail, FineTriangles::Omit, ground))
        };
        let meshed: Vec<[Vec<Facet>; 2]> = items.par_iter().map(facets_of_item).collect();
        for (item, [visible, shadow_casters]) in items.iter().zip(meshed) {
            let owner = match item.mesh_item {
                MeshItem::Building(index) => scene.city.buildings[index].id,
                _ => ThingId::NOTHING,
            };
            let facets = visible.into_iter().map(|facet| OwnedFacet { owner, facet });
            if is_structure(scene.city, item.mesh_item) {
                self.structures.extend(facets);
                self.shadow_casters.extend(shadow_casters);
            } else {
                self.ground.extend(facets);
            }
        }
    }

    /// Adds the sides that show where the district is cut out: earth from the ground's edge down to
    /// the sea, and a slab under that.
    fn add_cut_sides(&mut self, city: &City, ground: &Polygon) {
        let mut patch = Patch::default();
        let mesh = &mut patch[Material::Solid];
        for owned in &self.ground {
            add_earth_under_cut_edges(mesh, &owned.facet, ground);
        }
        add_slab_sides(mesh, city, ground);
        let sides = Facet::from_patch(&patch, FineTriangles::Omit);
        self.ground
            .extend(sides.into_iter().map(OwnedFacet::unowned));
    }

    /// Adds an instance facet by facet, in its own colour and clipped to `ground`.
    fn add_instance_as_structure(
        &mut self,
        scene: &ExportScene,
        instance: &Instance,
        ground: &Polygon,
    ) {
        let placement = instance.transform();
        for mut facet in scene.model_facets(instance, DRAWING_LOD) {
            if takes_tint(facet.finish()) {
                facet.paint = Finish::Matte.colored(instance_tint(instance, scene.season));
            }
            if let Some(placed) = facet.transformed(placement).clipped_to_outline(ground) {
                self.structures.push(OwnedFacet::unowned(placed.clone()));
                self.shadow_casters.push(placed);
            }
        }
    }

    /// Makes every other card of each tree's leaves cast a round shadow.
    fn add_tree_shadows(&mut self, scene: &ExportScene) {
        for &tree in &self.symbol_instances {
            if !is_tree(tree) {
                continue;
            }
            // A tree's symbol is never turned.
            let unturned = Instance {
                rotation: Quat::IDENTITY,
                ..*tree
            };
            let placement = unturned.transform();
            let discs = scene
                .model_facets(tree, DRAWING_LOD)
                .into_iter()
                .filter(|facet| facet.material == Material::Leaves)
                .step_by(2)
                .map(|card| round_leaf_card(&card, scene.light.direction).transformed(placement));
            self.shadow_casters.extend(discs);
        }
    }
}

fn is_tree(instance: &Instance) -> bool {
    matches!(instance.model, Model::Tree(_) | Model::Conifer)
}

/// Whether an item stands above the ground: a building, the railway, or a bridge and its road.
fn is_structure(city: &City, item: MeshItem) -> bool {
    match item {
        MeshItem::Building(_) | MeshItem::Bridge(_) | MeshItem::Viaduct(_) => true,
        MeshItem::Road(road) => city.bridges.iter().any(|bridge| bridge.road == road),
        _ => false,
    }
}

/// Adds a wall of earth down to sea level under each edge of a ground facet that lies on the
/// outline of the drawing.
fn add_earth_under_cut_edges(mesh: &mut Mesh, facet: &Facet, ground: &Polygon) {
    const MIN_UPWARD_NORMAL_Z: f32 = 0.1;
    const OUTLINE_TOLERANCE_M: f32 = 0.01;
    let above_sea = facet.clipped(|vertex| vertex.position.z);
    let Some(top) = above_sea.filter(|part| part.normal().z > MIN_UPWARD_NORMAL_Z) else {
        return;
    };
    let bounds = ground.bounds();
    let is_on_outline =
        |point: Vec3| bounds.distance_inside(point.truncate()).abs() < OUTLINE_TOLERANCE_M;
    for (start, end) in top.positions().zip(top.positions().cycle().skip(1)) {
        if is_on_outline(start) && is_on_outline(start.midpoint(end)) {
            mesh.add_face(&[start.with_z(0.0), end.with_z(0.0), end, start], EARTH);
        }
    }
}

/// Adds the sides of the slab below sea level, as narrow strips of earth or of water.
fn add_slab_sides(mesh: &mut Mesh, city: &City, ground: &Polygon) {
    const STRIP_WIDTH_M: f32 = 2.0;
    const MAX_STRIPS_PER_SIDE: f32 = 600.0;
    for (side_start, side_end) in ground.edges() {
        let length_m = side_start.distance(side_end);
        let strip_count = (length_m / STRIP_WIDTH_M).ceil().min(MAX_STRIPS_PER_SIDE);
        let strip_start = |strip: u32| side_start.lerp(side_end, strip as f32 / strip_count);
        for strip in 0..strip_count as u32 {
            let start = strip_start(strip);
            let end = strip_start(strip + 1);
            let is_land = city.ground_height_m(start) > 0.0;
            let corners = [
                start.extend(SLAB_BOTTOM_M),
                end.extend(SLAB_BOTTOM_M),
                end.extend(0.0),
                start.extend(0.0),
            ];
            mesh.add_face(&corners, if is_land { EARTH } else { WATER });
        }
    }
}
