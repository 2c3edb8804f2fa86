//! Everything of a city that is meshed where it stands, and how each is drawn at each level.

use super::builder::Pen;
use super::class::Class;
use super::ground::SidewalkSide;
use super::patches::{Detail, Material, Patch};
use super::{
    bridges, facades, ground, mainland, merged, parks, parts, railway, roofs, signage, waterside,
};
use crate::base::id::ThingId;
use crate::base::polygon::Rect;
use crate::city::{Bridge, City, OverheadRailway, Pier, PropKind, Road, RoadId};
use Detail::{Massing, Merged, Outline, Parts, Signage};
use glam::Vec2;
use std::collections::BTreeMap;

const UP_TO_OUTLINE: &[Detail] = &[Merged, Outline];
const UP_TO_MASSING: &[Detail] = &[Merged, Outline, Massing];
const UP_TO_PARTS: &[Detail] = &[Merged, Outline, Massing, Parts];

/// Something to mesh, by its index in the city's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MeshItem {
    Road(RoadId),
    Viaduct(RoadId),
    Junction(usize),
    Block(usize),
    Building(usize),
    /// The lettering on a sign post or a bus stop. The prop itself is an instance of a model.
    Prop(usize),
    Bridge(usize),
    Pier(usize),
    /// One tile of a park's ground, by its column and row.
    Lawn(usize, [u32; 2]),
    /// A park's paths and lake.
    Park(usize),
    /// The strip between a land's shore drive and its coast.
    Shore(usize),
    Beach,
    /// One tile of the mainland, by its column and row.
    Mainland([u32; 2]),
}

/// Some levels of detail that an item has, and the space that it takes up at those levels.
pub(super) struct ItemExtent {
    pub item: MeshItem,
    pub details: &'static [Detail],
    pub area: Rect,
    /// Above the sidewalk.
    pub height_m: f32,
}

impl ItemExtent {
    /// The extent of an item that lies on the ground.
    fn flat(item: MeshItem, details: &'static [Detail], area: Rect) -> Self {
        Self {
            item,
            details,
            area,
            height_m: 0.0,
        }
    }

    fn with_height(self, height_m: f32) -> Self {
        Self { height_m, ..self }
    }
}

/// One item with all its levels, for an export to mesh alone.
pub struct StandaloneItem {
    pub mesh_item: MeshItem,
    pub area: Rect,
    details: Vec<Detail>,
}

impl StandaloneItem {
    /// Lists every item of a city once, in the order of [`MeshItem`].
    pub fn all(city: &City) -> Vec<Self> {
        let mut by_item: BTreeMap<MeshItem, Self> = BTreeMap::new();
        for_each_item(city, |extent| {
            let entry = by_item.entry(extent.item).or_insert(Self {
                mesh_item: extent.item,
                area: extent.area,
                details: Vec::new(),
            });
            entry.details.extend(extent.details);
        });
        by_item.into_values().collect()
    }

    /// Builds all that is drawn of the item when `finest` is the finest level of detail.
    pub fn build_patch(&self, city: &City, finest: Detail) -> Patch {
        let allowed = self
            .details
            .iter()
            .copied()
            .filter(|&detail| detail <= finest);
        // Up to the massing each level replaces the one before, and the rest are added on top.
        let base = allowed.clone().filter(|&detail| detail <= Massing).max();
        let additions = allowed.filter(|&detail| detail > Massing);
        let mut patch = Patch::default();
        for detail in base.into_iter().chain(additions) {
            self.mesh_item.add_to(&mut patch, city, detail);
        }
        patch
    }
}

impl MeshItem {
    /// Returns the id that the item's vertices carry, for picking and labelling.
    fn thing_id(self, city: &City) -> ThingId {
        match self {
            Self::Building(index) => city.buildings[index].id,
            Self::Road(road) => ThingId::road(road.index()),
            Self::Viaduct(_) | Self::Bridge(_) => Class::Bridge.anonymous_id(),
            Self::Block(_) => Class::Sidewalk.anonymous_id(),
            Self::Prop(_) => Class::TrafficSign.anonymous_id(),
            Self::Pier(_) | Self::Shore(_) => Class::Wall.anonymous_id(),
            Self::Junction(_)
            | Self::Lawn(..)
            | Self::Park(_)
            | Self::Beach
            | Self::Mainland(_) => ThingId::NOTHING,
        }
    }

    /// Adds the item's triangles for one level of detail to a patch.
    pub(super) fn add_to(self, patch: &mut Patch, city: &City, detail: Detail) {
        use Material::{Ground, Solid};
        patch.set_pens(Pen {
            thing: self.thing_id(city),
            ..Pen::default()
        });
        let streets = &city.streets;
        let terrain = &city.terrain;
        match self {
            Self::Road(id) => add_road(patch, city, id, detail),
            Self::Viaduct(id) => add_viaduct(patch, city, &streets.roads[id], detail),
            Self::Junction(index) => {
                ground::add_junction(&mut patch[Material::Road], &streets.junctions[index])
            }
            Self::Block(index) => add_block(patch, city, index, detail),
            Self::Building(index) => add_building(patch, city, index, detail),
            Self::Prop(index) => {
                signage::add_prop_signs(&mut patch[Solid], city, &city.props[index])
            }
            Self::Bridge(index) => add_bridge(patch, city, &city.bridges[index], detail),
            Self::Pier(index) => add_pier(patch, &terrain.piers[index], detail),
            Self::Lawn(index, tile) => {
                parks::add_lawn_tile(&mut patch[Ground], &city.parks[index], tile, detail)
            }
            Self::Park(index) => parks::add_paths_and_lake(patch, &city.parks[index]),
            Self::Shore(index) => {
                waterside::add_shore(patch, terrain, &terrain.lands[index], detail)
            }
            Self::Beach => waterside::add_beach(&mut patch[Ground], terrain),
            Self::Mainland(tile) => {
                mainland::add_tile_without_skirt(&mut patch[Ground], terrain, tile, detail)
            }
        }
    }
}

/// Calls `visit` for each item of a city. A building is visited twice, because its signs take up
/// less height than the rest of it.
pub(super) fn for_each_item(city: &City, mut visit: impl FnMut(ItemExtent)) {
    for_each_street_item(city, &mut visit);
    for_each_structure(city, &mut visit);
    for_each_landscape_item(city, &mut visit);
}

/// Visits the roads, viaducts, junctions and blocks.
fn for_each_street_item(city: &City, visit: &mut impl FnMut(ItemExtent)) {
    const VIADUCT_HEIGHT_M: f32 = 14.0;
    for (road, id) in city.streets.roads.iter().zip((0..).map(RoadId)) {
        visit(ItemExtent::flat(
            MeshItem::Road(id),
            UP_TO_MASSING,
            road.bounds(),
        ));
        if road.overhead != OverheadRailway::Absent {
            let viaduct = ItemExtent::flat(MeshItem::Viaduct(id), &Detail::ALL, road.bounds());
            visit(viaduct.with_height(VIADUCT_HEIGHT_M));
        }
    }
    for (index, junction) in city.streets.junctions.iter().enumerate() {
        let point = Rect::from_centre(junction.position, Vec2::ZERO);
        visit(ItemExtent::flat(
            MeshItem::Junction(index),
            &[Massing],
            point,
        ));
    }
    for (index, block) in city.blocks.iter().enumerate() {
        let area = block.kerb.bounds();
        visit(ItemExtent::flat(MeshItem::Block(index), UP_TO_PARTS, area));
    }
}

/// Visits the buildings, lettered props, bridges and piers.
fn for_each_structure(city: &City, visit: &mut impl FnMut(ItemExtent)) {
    const MAX_BUILDING_SIGN_HEIGHT_M: f32 = 25.0;
    const PROP_SIGN_HEIGHT_M: f32 = 4.0;
    const PIER_HEIGHT_M: f32 = 2.0;
    for (index, building) in city.buildings.iter().enumerate() {
        let area = building.lot.bounds();
        let body = ItemExtent::flat(MeshItem::Building(index), UP_TO_PARTS, area);
        visit(body.with_height(building.peak_height_m()));
        let signs = ItemExtent::flat(MeshItem::Building(index), &[Signage], area);
        visit(signs.with_height(building.height_m.min(MAX_BUILDING_SIGN_HEIGHT_M)));
    }
    for (index, prop) in city.props.iter().enumerate() {
        if matches!(prop.kind, PropKind::SignPost(_) | PropKind::BusStop) {
            let point = Rect::from_centre(prop.position.truncate(), Vec2::ZERO);
            let signs = ItemExtent::flat(MeshItem::Prop(index), &[Signage], point);
            visit(signs.with_height(PROP_SIGN_HEIGHT_M));
        }
    }
    for (index, bridge) in city.bridges.iter().enumerate() {
        let road = &city.streets.roads[bridge.road];
        let deck = ItemExtent::flat(MeshItem::Bridge(index), UP_TO_PARTS, road.bounds());
        visit(deck.with_height(road.level_at(road.length_m / 2.0)));
    }
    for (index, pier) in city.terrain.piers.iter().enumerate() {
        let deck = ItemExtent::flat(
            MeshItem::Pier(index),
            &[Merged, Parts],
            pier.outline.bounds(),
        );
        visit(deck.with_height(PIER_HEIGHT_M));
    }
}

/// Visits the parks, the mainland, the shores and the beach.
fn for_each_landscape_item(city: &City, visit: &mut impl FnMut(ItemExtent)) {
    let terrain = &city.terrain;
    for (index, park) in city.parks.iter().enumerate() {
        visit(ItemExtent::flat(
            MeshItem::Park(index),
            &[Merged],
            park.bounds,
        ));
        // Each tile claims the whole park, so that all change level together and no seam opens.
        for tile in parks::lawn_tiles(park) {
            let lawn = MeshItem::Lawn(index, tile);
            visit(ItemExtent::flat(lawn, UP_TO_OUTLINE, park.bounds));
        }
    }
    for tile in mainland::root_tile_indices() {
        let area = mainland::root_tile_area(terrain, tile);
        visit(ItemExtent::flat(
            MeshItem::Mainland(tile),
            UP_TO_OUTLINE,
            area,
        ));
    }
    for (index, land) in terrain.lands.iter().enumerate() {
        let area = land.coast.bounds();
        visit(ItemExtent::flat(
            MeshItem::Shore(index),
            UP_TO_OUTLINE,
            area,
        ));
    }
    visit(ItemExtent::flat(
        MeshItem::Beach,
        UP_TO_OUTLINE,
        terrain.island_bounds,
    ));
}

/// Adds a road's asphalt, which has markings only from the massing on.
fn add_road(patch: &mut Patch, city: &City, id: RoadId, detail: Detail) {
    let mesh = &mut patch[Material::Road];
    if detail < Massing {
        ground::add_unmarked_road(mesh, &city.streets.roads[id]);
    } else {
        ground::add_marked_road(mesh, &city.streets, id);
    }
}

/// Adds one level of detail of the elevated railway above a road.
fn add_viaduct(patch: &mut Patch, city: &City, road: &Road, detail: Detail) {
    let mesh = &mut patch[Material::Solid];
    match detail {
        Merged | Outline | Massing => railway::add_viaduct_massing(mesh, road),
        Parts => railway::add_viaduct_parts(mesh, road),
        Signage if road.overhead == OverheadRailway::Station => {
            signage::add_station_signs(mesh, city, road)
        }
        Signage => {}
    }
}

/// Adds a block's ground or, beyond the massing, its kerbstones.
fn add_block(patch: &mut Patch, city: &City, index: usize, detail: Detail) {
    let block = &city.blocks[index];
    if detail <= Massing {
        let character = city.districts[usize::from(block.district_index)].character;
        ground::add_block_ground(&mut patch[Material::Ground], block, character, detail);
    } else {
        ground::add_kerbstones(
            &mut patch[Material::Solid],
            &block.kerb,
            SidewalkSide::Inside,
        );
    }
}

/// Adds one level of detail of the building at `index`.
fn add_building(patch: &mut Patch, city: &City, index: usize, detail: Detail) {
    let building = &city.buildings[index];
    match detail {
        Merged | Outline | Massing => {
            // From afar, walls that a neighbour hides are left out. Lots are listed along their
            // street, so a building's neighbours are next to it in the list.
            let neighbours = if detail < Massing {
                &city.buildings[index.saturating_sub(1)..(index + 2).min(city.buildings.len())]
            } else {
                &[]
            };
            let simplified = (detail == Merged).then(|| merged::without_notches(building));
            let building = simplified.as_ref().unwrap_or(building);
            facades::add_walls(&mut patch[Material::Facade], building, neighbours);
            roofs::add_roof(&mut patch[Material::Solid], building, detail);
        }
        Parts => parts::add_building_parts(&mut patch[Material::Solid], building),
        Signage => signage::add_building_signs(patch, city, building),
    }
}

/// Adds a bridge's structure or, beyond the massing, its railings and floor beams.
fn add_bridge(patch: &mut Patch, city: &City, bridge: &Bridge, detail: Detail) {
    let road = &city.streets.roads[bridge.road];
    if detail <= Massing {
        bridges::add_bridge_massing(patch, bridge, road, detail);
    } else {
        bridges::add_bridge_parts(&mut patch[Material::Solid], bridge, road);
    }
}

/// Adds a pier, which has only two levels: its structure, and its railings and boulders.
fn add_pier(patch: &mut Patch, pier: &Pier, detail: Detail) {
    if detail == Merged {
        waterside::add_pier_massing(patch, pier);
    } else {
        waterside::add_pier_parts(&mut patch[Material::Solid], pier);
    }
}
