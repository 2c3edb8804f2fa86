//! What stands still, as faces in art space and as instances for sprites. Each piece is made when a
//! tile first needs it.

use super::country::{CountrySquares, country_square};
use super::ink::Ramp;
use super::raster::{ArtFace, TO_LIGHT};
use super::recent::RecentCache;
use super::space::{ArtRect, ArtSpace, Flattening};
use super::sprites::{model_faces, tint_ramp};
use super::surfaces::{Covering, FacadeLayout};
use crate::base::polygon::Rect;
use crate::city::{Building, City};
use crate::mesh::instances::Instance;
use crate::mesh::models::Model;
use crate::mesh::{
    Bounds, Class, Detail, Finish, Material, MeshItem, Paint, Patch, PatchIndex, StandaloneItem,
    building_without_walls,
};
use crate::render::scene::props::{
    PropGroup, PropInstance, group_props_by_square, regroup_changed_props,
};
use glam::{Affine3A, Vec2, Vec3};
use std::rc::Rc;
use std::sync::Arc;

const MAX_PIECES: usize = 1200;
/// A prop with a greater radius than this is drawn face by face where it stands, and not as a
/// sprite.
const MAX_SPRITE_RADIUS_M: f32 = 9.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PieceKey {
    Item(MeshItem),
    GroundFloor(usize),
    Prop(usize),
    Country([i32; 2]),
}

/// How much of each building is drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Storeys {
    All,
    Ground,
}

pub struct SceneryPiece {
    pub faces: Vec<ArtFace>,
    pub trees: Vec<Instance>,
    /// The ground that it stands on.
    pub area: Rect,
}

/// What may show in a rectangle.
pub struct SceneryInView {
    pieces: Vec<Rc<SceneryPiece>>,
    /// Those that are drawn as sprites.
    pub props: Vec<Instance>,
}

pub struct Scenery {
    pub city: Arc<City>,
    pub space: ArtSpace,
    index: PatchIndex,
    prop_groups: Vec<PropGroup>,
    country: CountrySquares,
    pieces: RecentCache<PieceKey, SceneryPiece>,
}

impl SceneryInView {
    pub fn faces(&self) -> impl Iterator<Item = &ArtFace> {
        self.pieces.iter().flat_map(|piece| &piece.faces)
    }
}

/// A box that holds an instance, and its sprite.
pub fn instance_bounds(instance: &Instance) -> Bounds {
    const MARGIN_M: f32 = 1.5;
    let sphere = instance.bounding_sphere();
    Bounds {
        min: sphere.centre - sphere.radius_m - MARGIN_M,
        max: sphere.centre + sphere.radius_m + MARGIN_M,
    }
}

impl Scenery {
    pub fn new(city: &Arc<City>, space: ArtSpace) -> Self {
        Self {
            city: city.clone(),
            space,
            index: PatchIndex::new(city),
            prop_groups: group_props_by_square(city),
            country: CountrySquares::default(),
            pieces: RecentCache::new(MAX_PIECES),
        }
    }

    pub fn turn_to(&mut self, space: ArtSpace) {
        self.space = space;
        self.pieces.clear();
    }

    /// Takes up another revision of its city, which differs only in `areas`.
    pub fn follow_edits(&mut self, city: &Arc<City>, areas: &[Rect]) {
        let former = std::mem::replace(&mut self.city, city.clone());
        self.index.revise(&former, city, areas);
        regroup_changed_props(&mut self.prop_groups, &former, city);
        self.country = CountrySquares::default();
        self.pieces.retain(|key, piece| {
            // A slot may have been given to another prop.
            let is_same_prop = |index: usize| former.props.get(index) == city.props.get(index);
            !matches!(key, PieceKey::Prop(index) if !is_same_prop(index))
                && !areas.iter().any(|area| area.touches(&piece.area))
        });
    }

    /// Returns the props that may reach into a rectangle.
    pub fn props_in(
        &self,
        rect: ArtRect,
        flattening: Flattening,
    ) -> impl Iterator<Item = &PropInstance> {
        /// A sprite may be this much larger than its model.
        const GROUP_MARGIN_PX: i32 = 24;
        let space = self.space;
        let groups = self.prop_groups.iter().filter(move |group| {
            let covered = space.rect_of(&group.bounds, flattening);
            covered.grown(GROUP_MARGIN_PX).touches(rect)
        });
        groups.flat_map(|group| &group.props).filter(move |prop| {
            let bounds = instance_bounds(&prop.instance);
            space.rect_of(&bounds, flattening).touches(rect)
        })
    }

    /// Gathers all that may reach into a rectangle, but for the signals, which change.
    pub fn in_view(
        &mut self,
        rect: ArtRect,
        flattening: Flattening,
        storeys: Storeys,
    ) -> SceneryInView {
        let space = self.space;
        let city = self.city.clone();
        let touches = |bounds: &Bounds| space.rect_of(bounds, flattening).touches(rect);
        let mut pieces = Vec::new();
        for square in self.country.in_view(&city, space, rect, flattening) {
            let make = || country_square(&city, space, square);
            pieces.push(self.pieces.get_or_make(PieceKey::Country(square), make));
        }
        for item in self.index.items_where(Detail::Parts, touches) {
            pieces.push(match (item.mesh_item, storeys) {
                (MeshItem::Building(index), Storeys::Ground) => {
                    let make = || ground_floor_piece(space, &city.buildings[index]);
                    self.pieces.get_or_make(PieceKey::GroundFloor(index), make)
                }
                (whole, _) => {
                    let make = || item_piece(&city, space, &item);
                    self.pieces.get_or_make(PieceKey::Item(whole), make)
                }
            });
        }
        let trees = pieces.iter().flat_map(|piece| &piece.trees);
        let mut props = Vec::from_iter(
            trees
                .filter(|tree| touches(&instance_bounds(tree)))
                .copied(),
        );
        let found = self.props_in(rect, flattening);
        for (index, instance) in Vec::from_iter(found.map(|prop| (prop.index, prop.instance))) {
            if is_drawn_in_place(instance.model) {
                let make = || prop_piece(space, &instance);
                pieces.push(self.pieces.get_or_make(PieceKey::Prop(index), make));
            } else if !instance.model.is_signal() {
                props.push(instance);
            }
        }
        SceneryInView { pieces, props }
    }
}

fn is_drawn_in_place(model: Model) -> bool {
    (model.radius_m() > MAX_SPRITE_RADIUS_M && !model.can_move()) || model == Model::GarageDoor
}

fn prop_piece(space: ArtSpace, instance: &Instance) -> SceneryPiece {
    SceneryPiece {
        faces: model_faces(
            space,
            instance.model,
            instance.transform(),
            tint_ramp(instance),
        ),
        trees: Vec::new(),
        area: Rect::from_centre(instance.position.truncate(), Vec2::ONE),
    }
}

fn item_piece(city: &City, space: ArtSpace, item: &StandaloneItem) -> SceneryPiece {
    let mut faces = match item.mesh_item {
        MeshItem::Building(index) => {
            let building = &city.buildings[index];
            let mut faces = wall_faces(space, building, u32::MAX);
            faces.extend(patch_faces(space, &building_without_walls(building)));
            faces
        }
        // A kerb is a line that `edges.rs` draws.
        MeshItem::Kerbs(_) => Vec::new(),
        _ => patch_faces(space, &item.build_patch(city, Detail::Parts)),
    };
    faces.retain(|face| face.values.is_some() || face.normal.dot(TO_LIGHT) > 0.0);
    SceneryPiece {
        faces,
        trees: Vec::new(),
        area: item.area,
    }
}

pub fn patch_faces(space: ArtSpace, patch: &Patch) -> Vec<ArtFace> {
    let meshes = patch
        .meshes()
        .filter(|(material, _)| !matches!(material, Material::Leaves | Material::Decal));
    let faces = meshes.flat_map(|mesh| {
        let class = Class::of_material(mesh.0);
        ArtFace::all_of(space, mesh, Affine3A::IDENTITY, Ramp::White, class)
    });
    faces.collect()
}

/// A building that is cut off above its ground floor, and capped.
fn ground_floor_piece(space: ArtSpace, building: &Building) -> SceneryPiece {
    let mut patch = Patch::default();
    let mesh = &mut patch[Material::Solid];
    mesh.pen.thing = building.id;
    let outline = &building.tiers[0].outline;
    mesh.add_horizontal_face(outline, building.floor_level_m(1.0), Paint::IRON);
    let plinth_m = building.foundation.foot_level_m..building.foundation.base_level_m;
    mesh.add_band(outline, outline, plinth_m, Paint::GRANITE);
    let mut faces = wall_faces(space, building, 1);
    faces.extend(patch_faces(space, &patch));
    SceneryPiece {
        faces,
        trees: Vec::new(),
        area: outline.bounds(),
    }
}

/// Returns two faces for each wall of a building, as far as that is under `top_floor`.
fn wall_faces(space: ArtSpace, building: &Building, top_floor: u32) -> Vec<ArtFace> {
    let mut faces = Vec::new();
    for (wall, number) in building
        .walls()
        .iter()
        .filter(|wall| wall.floors.start < top_floor)
        .zip(0..)
    {
        let covering = match FacadeLayout::new(space, building, wall, number) {
            Some(layout) => Covering::Facade(layout.into()),
            None => Covering::Finished(Finish::Masonry, Ramp::for_color(building.wall_color)),
        };
        let foot = [wall.start, wall.start + wall.direction * wall.length_m];
        let head = wall.top_ends.map_or(foot, <[Vec2; 2]>::from);
        let at_floor = |ends: [Vec2; 2], floor: u32| -> [Vec3; 2] {
            ends.map(|end| end.extend(building.floor_level_m(floor as f32)))
        };
        let [foot_left, foot_right] = at_floor(foot, wall.floors.start);
        let [head_left, head_right] = at_floor(head, wall.floors.end.min(top_floor));
        for corners in [
            [foot_left, foot_right, head_right],
            [foot_left, head_right, head_left],
        ] {
            faces.push(ArtFace {
                thing: building.id,
                class: Class::Building,
                ..ArtFace::new(space, corners, [Vec2::ZERO; 3], covering.clone())
            });
        }
    }
    faces
}
