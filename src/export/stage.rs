//! One moment of a world, as the exports that have meshes see it.

use super::Crop;
use super::facets::Facet;
use crate::base::polygon::{Polygon, Rect};
use crate::city::{City, VehicleKind};
use crate::mesh::figure::Figure;
use crate::mesh::instances::Instance;
use crate::mesh::models::Model;
use crate::mesh::{Detail, Item, Material, Piece, SEA};
use crate::recipe::InputError;
use crate::sim::environment::season::Season;
use crate::world::World;
use glam::{Vec2, Vec3};
use std::sync::Arc;

/// The whole city is exported with this much of the country around it.
const COUNTRY_M: f32 = 600.0;
/// Up to this radius, a crop is exported at the high level unless another is chosen.
const DISTRICT_M: f32 = 400.0;
/// Larger models, such as cranes and ships, are exported even at the low level.
const LANDMARK_RADIUS_M: f32 = 8.0;

/// How much of each thing is exported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Level {
    /// Buildings, streets and trees, with no kerbs or paint
    Low,
    /// Also kerbs, road paint, street furniture and vehicles
    Medium,
    /// Also cornices, balconies, signs and people
    High,
}

/// In units where 1 is a white surface as the screen should show it.
#[derive(Clone, Copy, Debug)]
pub struct Light {
    /// Towards the sun or the moon.
    pub direction: Vec3,
    pub direct: Vec3,
    pub sky: Vec3,
    /// How far the lamps are on, from 0 to 1.
    pub lamps: f32,
    /// The shares of windows that show lit, in homes and in offices.
    pub windows: Vec2,
}

pub struct Stage<'a> {
    pub city: &'a City,
    pub crop: Crop,
    pub level: Level,
    pub light: Light,
    pub(super) season: Season,
    pub(super) figure: Arc<Figure>,
    /// Props, vehicles and people, all over the city.
    instances: Vec<Instance>,
}

impl Level {
    /// `whole` is the level for anything larger than a district.
    pub fn suiting(crop: Crop, whole: Self) -> Self {
        if crop.radius_m <= DISTRICT_M {
            Self::High
        } else {
            whole
        }
    }

    /// `most` is how many buildings `format`, such as "a model", holds at each level.
    pub(super) fn check_buildings(
        self,
        count: usize,
        most: [usize; 3],
        format: &str,
    ) -> Result<(), InputError> {
        let most = most[self as usize];
        if count > most {
            return Err(InputError(format!(
                "that is {count} buildings, but {format} at this detail holds from 0 to {most}; \
                 lower --detail or --radius"
            )));
        }
        Ok(())
    }

    fn has(self, model: Model) -> bool {
        match model {
            Model::Person | Model::Jogger | Model::Rider | Model::Vehicle(VehicleKind::Cyclist) => {
                self == Self::High
            }
            Model::Tree(_) | Model::Conifer => true,
            Model::Wake => false,
            _ => self > Self::Low || model.radius_m() > LANDMARK_RADIUS_M,
        }
    }
}

impl<'a> Stage<'a> {
    pub fn new(
        world: &'a World,
        figure: Arc<Figure>,
        crop: Crop,
        level: Level,
        light: Light,
    ) -> Self {
        let city = world.city();
        let props = city.props.iter().zip(0..);
        let mut instances: Vec<Instance> = props
            .map(|(prop, index)| Instance::prop(prop, index).showing(prop, world))
            .collect();
        Instance::add_movers(
            &mut instances,
            (world, 0.0),
            [figure.walker.cycle_m, figure.jogger.cycle_m],
            |_, _| true,
            |_, _| true,
        );
        instances.retain(|instance| level.has(instance.model));
        Self {
            city,
            crop,
            level,
            light,
            season: world.season(),
            figure,
            instances,
        }
    }

    pub(super) fn everywhere(&self) -> Rect {
        self.city.terrain.built_bounds.grown(COUNTRY_M)
    }

    pub(super) fn instances_on(&self, ground: &'a Polygon) -> impl Iterator<Item = &Instance> {
        self.instances
            .iter()
            .filter(|instance| ground.contains(instance.position.truncate()))
    }

    /// Buildings and signs are whole, and all else is cut to the `ground`.
    pub(super) fn facets(
        &self,
        piece: &Piece,
        finest: Detail,
        with_fine: bool,
        ground: &Polygon,
    ) -> Vec<Facet> {
        let facets = Facet::of_patch(&piece.mesh(self.city, finest), with_fine);
        match piece.item {
            Item::Building(_) | Item::Prop(_) => facets,
            _ => facets
                .into_iter()
                .filter_map(|facet| facet.within(ground))
                .collect(),
        }
    }

    /// Those that may reach onto the `ground`. Buildings are chosen by their lots.
    pub(super) fn pieces_on(
        &self,
        ground: &Polygon,
        keeps_lot: impl Fn(Rect) -> bool,
    ) -> Vec<Piece> {
        // Roads reach to the middle of a junction, and a bridge's towers stand beside its road.
        let reach = ground.bounds().grown(40.0);
        let is_kept = |piece: &Piece| match piece.item {
            Item::Building(_) => keeps_lot(piece.area),
            Item::Prop(_) => ground.contains(piece.area.centre()),
            _ => piece.area.min.cmplt(reach.max).all() && piece.area.max.cmpgt(reach.min).all(),
        };
        Piece::all(self.city).into_iter().filter(is_kept).collect()
    }

    pub(super) fn sea(ground: &Polygon) -> Facet {
        Facet::level(ground, 0.0, Material::Water, SEA)
    }

    /// A model's faces, less the leaves that have fallen.
    pub(super) fn model_facets(&self, instance: &Instance, level: usize) -> Vec<Facet> {
        let mut facets = Facet::of_patch(&instance.model.mesh(level), true);
        let has_fallen = |facet: &Facet| {
            facet.material == Material::Leaves && facet.corners[0].data.z >= self.season.leaves
        };
        facets.retain(|facet| !(instance.is_deciduous() && has_fallen(facet)));
        facets
    }
}
