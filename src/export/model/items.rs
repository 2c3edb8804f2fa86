//! Turns the items of the city into meshes. All but the buildings are merged into a few large
//! ones.

use super::CollisionMeshes;
use super::dressing::FacetPainter;
use super::facade_styles::FacadeStyle;
use super::mesh_builder::GltfMeshBuilder;
use crate::base::polygon::Polygon;
use crate::city::{City, Compass};
use crate::export::facets::{Facet, FineTriangles};
use crate::export::scene::{ByDetail, sea_facet};
use crate::export::{ExportDetail, ExportScene};
use crate::mesh::{Detail, Material, MeshItem, StandaloneItem};
use glam::{Vec2, Vec3};
use std::collections::BTreeMap;

const MESH_DETAIL: ByDetail<Detail> = ByDetail {
    low: Detail::Outline,
    medium: Detail::Massing,
    high: Detail::Signage,
};

/// The name of a district, or `None` for whatever lies in no one district.
pub type DistrictName = Option<String>;

/// The facets of one item of the city.
pub struct ItemFacets {
    visible: Vec<Facet>,
    /// Empty unless collision meshes are wanted.
    collision: Vec<Facet>,
}

/// A visible mesh and its collision mesh, as they are built.
pub struct MeshWithCollision {
    pub visible: GltfMeshBuilder,
    pub collision: GltfMeshBuilder,
}

/// Names one of the meshes into which everything but the buildings is merged.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct GroundMeshKey {
    pub district: DistrictName,
    pub name: String,
}

impl ItemFacets {
    /// Meshes an item, clipped to `ground`. Its collision facets are its massing, less any water.
    pub fn new(
        scene: &ExportScene,
        item: &StandaloneItem,
        ground: &Polygon,
        collision_meshes: CollisionMeshes,
    ) -> Self {
        let mesh_detail = MESH_DETAIL.at(scene.detail);
        let visible = scene.item_facets(item, mesh_detail, FineTriangles::Include, ground);
        let mut collision = Vec::new();
        if collision_meshes == CollisionMeshes::Include {
            collision = scene.item_facets(item, Detail::Massing, FineTriangles::Omit, ground);
            collision.retain(|facet| facet.material != Material::Water);
        }
        Self { visible, collision }
    }
}

impl MeshWithCollision {
    /// Two empty meshes, whose positions will be relative to `origin`.
    pub fn new(compass: Compass, origin: Vec3) -> Self {
        Self {
            visible: GltfMeshBuilder::new(compass, origin),
            collision: GltfMeshBuilder::new(compass, origin),
        }
    }

    pub fn add(&mut self, facets: &ItemFacets, painter: &FacetPainter) {
        painter.add_facets(&mut self.visible, &facets.visible);
        painter.add_facets(&mut self.collision, &facets.collision);
    }
}

/// The meshes into which everything but the buildings is merged.
pub struct GroundMeshes {
    compass: Compass,
    painter: FacetPainter,
    pub by_key: BTreeMap<GroundMeshKey, MeshWithCollision>,
}

impl GroundMeshes {
    pub fn new(scene: &ExportScene) -> Self {
        Self {
            compass: scene.city.compass(),
            painter: static_painter(scene, None),
            by_key: BTreeMap::new(),
        }
    }

    /// Adds facets to the mesh with this key, which is started if need be.
    pub fn add(&mut self, key: GroundMeshKey, facets: &ItemFacets) {
        self.by_key
            .entry(key)
            .or_insert_with(|| MeshWithCollision::new(self.compass, Vec3::ZERO))
            .add(facets, &self.painter);
    }

    /// Adds the surface of the sea within an outline. Nothing collides with it.
    pub fn add_sea(&mut self, ground: &Polygon) {
        let facets = ItemFacets {
            visible: vec![sea_facet(ground)],
            collision: Vec::new(),
        };
        self.add(GroundMeshKey::outside_districts("Sea"), &facets);
    }
}

impl GroundMeshKey {
    /// The mesh that an item is merged into, if it is not a building.
    pub fn for_item(city: &City, item: &StandaloneItem) -> Self {
        let in_its_district = |name: &str| Self {
            district: district_name_at(city, item.area.centre()),
            name: name.into(),
        };
        match item.mesh_item {
            MeshItem::Road(_)
            | MeshItem::Junction(_)
            | MeshItem::RingPaint(_)
            | MeshItem::Structures(_) => in_its_district("Streets"),
            MeshItem::Ground(_) => match city.park_at(item.area.centre()) {
                Some(park) => Self::outside_districts(&park.name),
                None => in_its_district("Sidewalks"),
            },
            MeshItem::Kerbs(_) | MeshItem::Beds(_) | MeshItem::Steps(_) | MeshItem::Building(_) => {
                in_its_district("Sidewalks")
            }
            MeshItem::Lot(_) => in_its_district("Yards"),
            MeshItem::Prop(_) => in_its_district("Signs"),
            MeshItem::Wires(_) => in_its_district("Wires"),
            MeshItem::Viaduct(_) => Self::outside_districts("Railway"),
            MeshItem::Bridge(index) => {
                Self::outside_districts(city.streets.road_name(city.bridges[index].road))
            }
            MeshItem::Park(index) => Self::outside_districts(&city.parks[index].name),
            MeshItem::Pier(_) | MeshItem::Shore(_) | MeshItem::Beach => {
                Self::outside_districts("Waterside")
            }
            MeshItem::Mainland(_) => Self::outside_districts("Country"),
        }
    }

    fn outside_districts(name: &str) -> Self {
        Self {
            district: None,
            name: name.into(),
        }
    }
}

/// The painter for buildings and the ground, which have no tint or lights of their own.
pub fn static_painter(scene: &ExportScene, facade_style: Option<FacadeStyle>) -> FacetPainter {
    FacetPainter {
        facade_style,
        tint: [255; 3],
        lamp_brightness: scene.light.lamp_brightness,
        lights: 0,
        textures_solids: scene.detail > ExportDetail::Low,
    }
}

/// The name of the district at a point, or `None` off the island and the towns.
pub fn district_name_at(city: &City, point: Vec2) -> DistrictName {
    let is_on_land = city.terrain.land_at(point).is_some();
    is_on_land.then(|| city.district_at(point).name.clone())
}
