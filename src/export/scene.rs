//! One moment of a world, as the exports that have meshes see it.

use super::Crop;
use super::facets::{Facet, FineTriangles};
use crate::base::polygon::{Polygon, Rect};
use crate::city::City;
use crate::mesh::figure::Figure;
use crate::mesh::instances::{Instance, StrideLengths};
use crate::mesh::models::{BodyStyle, Model, ModelLod};
use crate::mesh::{Detail, Finish, Material, MeshItem, SEA, StandaloneItem};
use crate::recipe::InputError;
use crate::sim::demand::LitWindowShares;
use crate::sim::environment::season::Season;
use crate::world::World;
use glam::Vec3;
use std::sync::Arc;

/// The whole city is exported with this much of the country around it.
const COUNTRY_MARGIN_M: f32 = 600.0;
/// Up to this radius, a crop is exported in high detail unless another is chosen.
const MAX_HIGH_DETAIL_RADIUS_M: f32 = 400.0;
/// Larger models, such as cranes and ships, are exported even in low detail.
const LANDMARK_RADIUS_M: f32 = 8.0;

/// How much of each thing is exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum ExportDetail {
    /// Buildings, streets and trees, with no kerbs or paint
    Low,
    /// Also kerbs, road paint, street furniture and vehicles
    Medium,
    /// Also cornices, balconies, signs and people
    High,
}

/// The light at one moment, in units where 1 is a white surface as the screen should show it.
#[derive(Clone, Copy, Debug)]
pub struct ExportLighting {
    /// The unit vector towards the sun or the moon.
    pub direction: Vec3,
    /// The linear colour of the light from that direction.
    pub direct: Vec3,
    /// The linear colour of the light from the rest of the sky.
    pub sky: Vec3,
    /// How far the lamps are on, from 0 to 1.
    pub lamp_brightness: f32,
    pub lit_window_shares: LitWindowShares,
}

impl ExportLighting {
    /// Whether the lamps are more on than off.
    pub fn is_night(&self) -> bool {
        self.lamp_brightness > 0.5
    }
}

/// What a model or a drawing is made from.
pub struct ExportScene<'a> {
    pub city: &'a City,
    pub crop: Crop,
    pub detail: ExportDetail,
    pub light: ExportLighting,
    pub(super) season: Season,
    pub(super) figure: Arc<Figure>,
    /// Props, vehicles and people, all over the city.
    instances: Vec<Instance>,
}

impl ExportDetail {
    /// The detail for a crop when the user has chosen none: high for a district, and
    /// `large_area_detail` for anything larger.
    pub fn default_for(crop: Crop, large_area_detail: Self) -> Self {
        if crop.radius_m <= MAX_HIGH_DETAIL_RADIUS_M {
            Self::High
        } else {
            large_area_detail
        }
    }

    /// Refuses more buildings than a format holds. The message calls the format `format_name`, such
    /// as "a model".
    pub(super) fn check_building_count(
        self,
        count: usize,
        limits: ByDetail<usize>,
        format_name: &str,
    ) -> Result<(), InputError> {
        let limit = limits.at(self);
        if count > limit {
            return Err(InputError(format!(
                "that is {count} buildings, but {format_name} at this detail holds from 0 to {limit}; \
                 lower --detail or --radius"
            )));
        }
        Ok(())
    }

    /// Whether instances of a model are exported at this detail.
    fn includes(self, model: Model) -> bool {
        match model {
            Model::Person
            | Model::Jogger
            | Model::Posed(_)
            | Model::Rider
            | Model::Dog
            | Model::Pram
            | Model::WheeledBicycle
            | Model::Vehicle(BodyStyle::Cyclist) => self == Self::High,
            Model::Tree(_) | Model::Conifer => true,
            Model::Wake => false,
            _ => self > Self::Low || model.radius_m() > LANDMARK_RADIUS_M,
        }
    }
}

/// A setting that has one value for each detail of export.
#[derive(Clone, Copy)]
pub struct ByDetail<T> {
    pub low: T,
    pub medium: T,
    pub high: T,
}

impl<T> ByDetail<T> {
    pub fn at(self, detail: ExportDetail) -> T {
        match detail {
            ExportDetail::Low => self.low,
            ExportDetail::Medium => self.medium,
            ExportDetail::High => self.high,
        }
    }
}

impl<'a> ExportScene<'a> {
    /// Captures the world as it is now. `figure` is what its people look like.
    pub fn new(
        world: &'a World,
        figure: Arc<Figure>,
        crop: Crop,
        detail: ExportDetail,
        light: ExportLighting,
    ) -> Self {
        let mut instances = all_instances(world, &figure);
        instances.retain(|instance| detail.includes(instance.model));
        Self {
            city: world.city(),
            crop,
            detail,
            light,
            season: world.season(),
            figure,
            instances,
        }
    }

    /// The area of an export that is not cropped: the city, and some country around it.
    pub(super) fn full_extent(&self) -> Rect {
        self.city.terrain.built_bounds.grown(COUNTRY_MARGIN_M)
    }

    /// The props, vehicles and people that stand within an outline.
    pub(super) fn instances_on(&self, ground: &'a Polygon) -> impl Iterator<Item = &Instance> {
        self.instances
            .iter()
            .filter(|instance| ground.contains(instance.position.truncate()))
    }

    /// The items of the city that may reach onto `ground`. A building is included if
    /// `includes_lot` accepts the bounds of its lot.
    pub(super) fn items_on(
        &self,
        ground: &Polygon,
        includes_lot: impl Fn(Rect) -> bool,
    ) -> Vec<StandaloneItem> {
        /// Roads reach to the middle of a junction, and a bridge's towers stand beside its road.
        const MAX_OVERHANG_M: f32 = 40.0;
        let nearby = ground.bounds().grown(MAX_OVERHANG_M);
        let is_included = |item: &StandaloneItem| match item.mesh_item {
            MeshItem::Building(_) => includes_lot(item.area),
            MeshItem::Prop(_) | MeshItem::Wires(_) => ground.contains(item.area.centre()),
            _ => item.area.min.cmplt(nearby.max).all() && item.area.max.cmpgt(nearby.min).all(),
        };
        StandaloneItem::all(self.city)
            .into_iter()
            .filter(is_included)
            .collect()
    }

    /// Meshes an item of the city up to `mesh_detail`. Buildings and signs are kept whole, and all
    /// else is clipped to `ground`.
    pub(super) fn item_facets(
        &self,
        item: &StandaloneItem,
        mesh_detail: Detail,
        fine_triangles: FineTriangles,
        ground: &Polygon,
    ) -> Vec<Facet> {
        let facets = Facet::from_patch(&item.build_patch(self.city, mesh_detail), fine_triangles);
        match item.mesh_item {
            MeshItem::Building(_) | MeshItem::Prop(_) => facets,
            _ => facets
                .into_iter()
                .filter_map(|facet| facet.clipped_to_outline(ground))
                .collect(),
        }
    }

    /// The facets of an instance's model in its own frame, less the leaves that have fallen and the
    /// flowers that are over.
    pub(super) fn model_facets(&self, instance: &Instance, lod: ModelLod) -> Vec<Facet> {
        let mut facets =
            Facet::from_patch(&instance.model.build_patch(lod), FineTriangles::Include);
        if instance.is_deciduous() {
            // A card of leaves holds the share of foliage that the tree must exceed for it to show.
            let has_fallen = |facet: &Facet| {
                facet.material == Material::Leaves && facet.vertices[0].data.z >= self.season.leaves
            };
            facets.retain(|facet| !has_fallen(facet));
        }
        let is_in_flower = self.season.leaves > 0.5;
        facets.retain(|facet| is_in_flower || facet.finish() != Finish::Petals);
        facets
    }
}

/// The surface of the sea within an outline.
pub fn sea_facet(ground: &Polygon) -> Facet {
    Facet::horizontal(ground, 0.0, Material::Water, SEA)
}

/// Every prop, vehicle and person of a world, as they are now.
fn all_instances(world: &World, figure: &Figure) -> Vec<Instance> {
    let props = world.city().props.indexed();
    let mut instances: Vec<Instance> = props
        .map(|(index, prop)| {
            Instance::from_prop(prop, index as u32).with_current_lights(prop, world)
        })
        .collect();
    let step_lag = 0.0;
    Instance::add_movers(
        &mut instances,
        world,
        step_lag,
        StrideLengths::of_figure(figure),
        |_, _| true,
        |_, _| true,
    );
    instances
}
