//! Everything of a city that is meshed where it stands, and how each is drawn at each level.

use super::builder::Pen;
use super::class::Class;
use super::height_field::grid_indices;
use super::patches::{Detail, Material, Patch};
use super::{
    Bounds, asphalt, bridges, facades, ground, lots, mainland, merged, parks, parts, railway,
    roofs, roundabouts, signage, structures, waterside, wires,
};
use crate::base::id::ThingId;
use crate::base::polygon::Rect;
use crate::city::{
    Bridge, Building, City, FootwayId, FootwayKind, KERB_HEIGHT_M, LotId, OverheadRailway, Pier,
    PropKind, Road, RoadClass, RoadId, SIDEWALK_LEVEL_M, STREET_LEVEL_M,
};
use Detail::{Massing, Merged, Outline, Parts, Signage};
use glam::{IVec2, UVec2, Vec2, Vec3};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

const UP_TO_OUTLINE: &[Detail] = &[Merged, Outline];
const UP_TO_MASSING: &[Detail] = &[Merged, Outline, Massing];
const UP_TO_PARTS: &[Detail] = &[Merged, Outline, Massing, Parts];
const PROP_SIGN_HEIGHT_M: f32 = 4.0;

/// Something to mesh, by its index in the city's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MeshItem {
    Road(RoadId),
    Viaduct(RoadId),
    /// The plain bridges, cuttings and tunnels of a road.
    Structures(RoadId),
    Junction(usize),
    /// The paint on a roundabout.
    RingPaint(usize),
    /// One square of the lands' ground, by its column and row. Its kerbstones are in smaller
    /// squares.
    Ground([i32; 2]),
    Kerbs([i32; 2]),
    /// The lawns of a square.
    Beds(usize),
    /// The steps of a path.
    Steps(FootwayId),
    Building(usize),
    /// The fences and the surfaces of a builder's lot.
    Lot(LotId),
    /// The lettering on a sign post or a bus stop. The prop itself is an instance of a model.
    Prop(usize),
    /// The wires that leave a lamp post.
    Wires(usize),
    Bridge(usize),
    Pier(usize),
    /// A park's paths and lake.
    Park(usize),
    /// The edge of a land.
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
    /// The heights above the sea that it lies between.
    pub levels_m: Range<f32>,
}

impl ItemExtent {
    /// The extent of an item that stands `height_m` tall on ground at the level of a flat city.
    fn new(item: MeshItem, details: &'static [Detail], area: Rect, height_m: f32) -> Self {
        Self {
            item,
            details,
            area,
            levels_m: 0.0..SIDEWALK_LEVEL_M + height_m,
        }
    }

    fn between(self, levels_m: Range<f32>) -> Self {
        Self { levels_m, ..self }
    }

    /// Moves it with the relief of its area, which is sampled.
    fn on_relief(self, city: &City) -> Self {
        /// Roads and parks move the ground no further than this from the relief.
        const MARGIN_M: f32 = 8.0;
        let relief = &city.terrain.relief;
        if relief.is_flat_in(self.area) {
            return self;
        }
        let samples = grid_indices(UVec2::splat(5))
            .map(|cell| self.area.min + self.area.size() * cell.as_vec2() / 4.0);
        let rises = Bounds::around(samples.map(|point| Vec3::Z * relief.rise_at(point)));
        let levels_m = self.levels_m.start + rises.min.z - MARGIN_M
            ..self.levels_m.end + rises.max.z + MARGIN_M;
        self.between(levels_m)
    }
}

/// The part of the map that a square of ground covers, at a level of detail.
fn square_area(cell: [i32; 2], detail: Detail) -> Rect {
    let min = IVec2::from(cell).as_vec2() * detail.square_m();
    Rect {
        min,
        max: min + detail.square_m(),
    }
}

/// The squares of a level of detail that an area touches.
fn squares_over(area: Rect, detail: Detail) -> impl Iterator<Item = [i32; 2]> {
    let [first, last] =
        [area.min, area.max].map(|corner| (corner / detail.square_m()).floor().as_ivec2());
    grid_indices((last - first + 1).as_uvec2()).map(move |step| (first + step.as_ivec2()).into())
}

/// One item with all its levels, for an export to mesh alone.
pub struct StandaloneItem {
    pub mesh_item: MeshItem,
    pub area: Rect,
    pub(super) details: Vec<Detail>,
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
            Self::Viaduct(_) | Self::Structures(_) | Self::Bridge(_) => {
                Class::Bridge.anonymous_id()
            }
            Self::Ground(_) | Self::Kerbs(_) | Self::Beds(_) | Self::Steps(_) | Self::Lot(_) => {
                Class::Sidewalk.anonymous_id()
            }
            Self::RingPaint(_) => Class::Road.anonymous_id(),
            Self::Prop(_) => Class::TrafficSign.anonymous_id(),
            Self::Wires(_) => Class::Static.anonymous_id(),
            Self::Pier(_) | Self::Shore(_) => Class::Wall.anonymous_id(),
            Self::Junction(_) | Self::Park(_) | Self::Beach | Self::Mainland(_) => ThingId::NOTHING,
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
                asphalt::add_junction(&mut patch[Material::Road], &streets.junctions[index])
            }
            Self::RingPaint(index) => roundabouts::add_roundabout_paint(
                &mut patch[Ground],
                &streets.junctions[index],
                city.network.side,
            ),
            Self::Structures(id) => structures::add_structures(patch, city, &streets.roads[id]),
            Self::Ground(cell) | Self::Kerbs(cell) => {
                ground::add_ground(patch, city, square_area(cell, detail), detail)
            }
            Self::Beds(index) => ground::add_square_beds(&mut patch[Ground], city, index),
            Self::Steps(id) => ground::add_steps(&mut patch[Solid], city, &city.footways[id]),
            Self::Building(index) => add_building(patch, city, index, detail),
            Self::Lot(id) => lots::add_lot(patch, city, &city.lots[id], detail),
            Self::Prop(index) => {
                signage::add_prop_signs(&mut patch[Solid], city, &city.props[index])
            }
            Self::Wires(index) => wires::add_wires(&mut patch[Solid], city, &city.props[index]),
            Self::Bridge(index) => add_bridge(patch, city, &city.bridges[index], detail),
            Self::Pier(index) => add_pier(patch, &terrain.piers[index], detail),
            Self::Park(index) => parks::add_paths_and_lake(patch, city, &city.parks[index]),
            Self::Shore(index) => waterside::add_shore(patch, &terrain.lands[index], detail),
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

/// Visits the roads with their structures and kerbs, the junctions, the squares and the paths.
fn for_each_street_item(city: &City, visit: &mut impl FnMut(ItemExtent)) {
    const VIADUCT_HEIGHT_M: f32 = 14.0;
    /// A structure reaches no further than this above its asphalt, but for a deep cutting's walls.
    const STRUCTURE_HEIGHT_M: f32 = 12.0;
    let mut kerb_squares = BTreeSet::new();
    for (id, road) in city.streets.roads.entries() {
        let levels = Bounds::around(road.profile.iter().map(|point| Vec3::Z * point.level_m));
        let on_road = |item: MeshItem, details: &'static [Detail], height_m: f32| {
            ItemExtent::new(item, details, road.bounds(), 0.0)
                .between(levels.min.z - STREET_LEVEL_M..levels.max.z + KERB_HEIGHT_M + height_m)
        };
        visit(on_road(MeshItem::Road(id), UP_TO_MASSING, 0.0));
        if road.overhead != OverheadRailway::Absent {
            visit(on_road(
                MeshItem::Viaduct(id),
                &Detail::ALL,
                VIADUCT_HEIGHT_M,
            ));
        }
        if !road.structures.is_empty() && road.class != RoadClass::Bridge {
            visit(on_road(
                MeshItem::Structures(id),
                UP_TO_MASSING,
                STRUCTURE_HEIGHT_M,
            ));
        }
        kerb_squares.extend(squares_over(road.bounds(), Parts));
    }
    for (index, junction) in city.streets.junctions.indexed() {
        let area = Rect::from_centre(junction.position, Vec2::ZERO);
        // From afar the roads' own ends stand in for a plain junction.
        let is_plain = junction.circle_radius_m.is_none()
            && junction
                .arms
                .iter()
                .all(|arm| arm.origin == junction.position);
        let details = if is_plain { &[Massing] } else { UP_TO_MASSING };
        let extent = ItemExtent::new(MeshItem::Junction(index), details, area, 0.0);
        visit(extent.between(junction.level_m - STREET_LEVEL_M..junction.level_m));
        if junction.island().is_some() {
            let paint =
                ItemExtent::new(MeshItem::RingPaint(index), &[Parts], junction.bounds(), 0.0);
            visit(
                paint.between(junction.level_m - STREET_LEVEL_M..junction.level_m + KERB_HEIGHT_M),
            );
        }
        if !is_plain {
            kerb_squares.extend(squares_over(junction.bounds(), Parts));
        }
    }
    for cell in kerb_squares {
        visit(
            ItemExtent::new(
                MeshItem::Kerbs(cell),
                &[Parts],
                square_area(cell, Parts),
                0.0,
            )
            .on_relief(city),
        );
    }
    for (index, block) in city.blocks.iter().enumerate() {
        if !block.lawn_beds().is_empty() {
            visit(
                ItemExtent::new(
                    MeshItem::Beds(index),
                    &[Outline, Massing],
                    block.interior.bounds(),
                    0.0,
                )
                .on_relief(city),
            );
        }
    }
    for (id, path) in city.footways.entries() {
        if path.kind == FootwayKind::Path && !city.terrain.relief.is_flat_in(path.bounds()) {
            visit(
                ItemExtent::new(MeshItem::Steps(id), &[Parts], path.bounds(), 0.0).on_relief(city),
            );
        }
    }
}

/// Visits the items of the buildings and the lots that touch an area.
pub(super) fn for_each_lot_item_in(city: &City, area: Rect, mut visit: impl FnMut(ItemExtent)) {
    for index in city.buildings_in(area) {
        visit_building(city, index, &mut visit);
    }
    for id in city.lots_in(area) {
        visit_lot(city, id, &mut visit);
    }
}

/// Visits the items of the props of a city that another revision of it may have otherwise.
pub(super) fn for_each_changed_prop_item(
    city: &City,
    other: &City,
    mut visit: impl FnMut(ItemExtent),
) {
    for index in city.props.indices_changed_in(&other.props) {
        if city.props.get(index).is_some() {
            visit_prop(city, index, &mut visit);
        }
    }
}

fn visit_building(city: &City, index: usize, visit: &mut impl FnMut(ItemExtent)) {
    let building = &city.buildings[index];
    let area = building.lot.bounds();
    let foot_m = building.foundation.foot_level_m - SIDEWALK_LEVEL_M;
    let up_to = |details: &'static [Detail], height_m: f32| {
        ItemExtent::new(MeshItem::Building(index), details, area, 0.0)
            .between(foot_m..building.foundation.base_level_m + height_m)
    };
    visit(up_to(UP_TO_PARTS, building.peak_height_m()));
    visit(up_to(
        &[Signage],
        building.height_m.min(parts::MAX_CLOSE_TRIM_HEIGHT_M),
    ));
}

fn visit_lot(city: &City, id: LotId, visit: &mut impl FnMut(ItemExtent)) {
    let lot = &city.lots[id];
    if lots::is_dressed(lot) {
        let area = lot.outline.bounds();
        visit(
            ItemExtent::new(MeshItem::Lot(id), UP_TO_PARTS, area, PROP_SIGN_HEIGHT_M)
                .on_relief(city),
        );
    }
}

/// Visits a prop's lettering and its wires, if it has any.
fn visit_prop(city: &City, index: usize, visit: &mut impl FnMut(ItemExtent)) {
    let prop = &city.props[index];
    if matches!(prop.kind, PropKind::SignPost(_) | PropKind::BusStop) {
        let point = Rect::from_centre(prop.position.truncate(), Vec2::ZERO);
        let signs = ItemExtent::new(MeshItem::Prop(index), &[Signage], point, 0.0);
        visit(
            signs.between(prop.position.z - SIDEWALK_LEVEL_M..prop.position.z + PROP_SIGN_HEIGHT_M),
        );
    }
    if wires::carries_wires(city, prop) {
        let reach = Rect::from_centre(prop.position.truncate(), Vec2::splat(wires::MAX_SPAN_M));
        let height_m = wires::WIRE_HEIGHTS_M[0];
        visit(ItemExtent::new(MeshItem::Wires(index), &[Signage], reach, height_m).on_relief(city));
    }
}

/// Visits the buildings, lots, lettered props, bridges and piers.
fn for_each_structure(city: &City, visit: &mut impl FnMut(ItemExtent)) {
    const PIER_HEIGHT_M: f32 = 2.0;
    for (index, _) in city.buildings.indexed() {
        visit_building(city, index, visit);
    }
    for id in city.lots.ids() {
        visit_lot(city, id, visit);
    }
    for (index, _) in city.props.indexed() {
        visit_prop(city, index, visit);
    }
    for (index, bridge) in city.bridges.iter().enumerate() {
        let road = &city.streets.roads[bridge.road];
        visit(ItemExtent::new(
            MeshItem::Bridge(index),
            UP_TO_PARTS,
            road.bounds(),
            road.level_at(road.length_m / 2.0),
        ));
    }
    for (index, pier) in city.terrain.piers.iter().enumerate() {
        visit(ItemExtent::new(
            MeshItem::Pier(index),
            &[Merged, Parts],
            pier.outline.bounds(),
            PIER_HEIGHT_M,
        ));
    }
}

/// Visits the ground, the parks, the mainland, the shores and the beach.
fn for_each_landscape_item(city: &City, visit: &mut impl FnMut(ItemExtent)) {
    let terrain = &city.terrain;
    let ground_squares: BTreeSet<[i32; 2]> = terrain
        .lands
        .iter()
        .flat_map(|land| squares_over(land.coast.bounds(), Massing))
        .collect();
    for cell in ground_squares {
        let area = square_area(cell, Massing);
        let parks = city.parks.iter().filter(|park| park.bounds.touches(&area));
        let hills_m = parks
            .map(|park| 2.0 * park.hill_height_m)
            .fold(0.0, f32::max);
        visit(
            ItemExtent::new(MeshItem::Ground(cell), UP_TO_MASSING, area, hills_m).on_relief(city),
        );
    }
    for (index, park) in city.parks.iter().enumerate() {
        visit(ItemExtent::new(MeshItem::Park(index), &[Merged], park.bounds, 0.0).on_relief(city));
    }
    for tile in mainland::root_tile_indices() {
        let area = mainland::root_tile_area(terrain, tile);
        visit(ItemExtent::new(
            MeshItem::Mainland(tile),
            UP_TO_OUTLINE,
            area,
            0.0,
        ));
    }
    for (index, land) in terrain.lands.iter().enumerate() {
        visit(ItemExtent::new(
            MeshItem::Shore(index),
            UP_TO_OUTLINE,
            land.coast.bounds(),
            0.0,
        ));
    }
    visit(ItemExtent::new(
        MeshItem::Beach,
        UP_TO_OUTLINE,
        terrain.island_bounds,
        0.0,
    ));
}

/// Adds a road's asphalt, which has markings only from the massing on.
fn add_road(patch: &mut Patch, city: &City, id: RoadId, detail: Detail) {
    let mesh = &mut patch[Material::Road];
    if detail < Massing {
        asphalt::add_unmarked_road(mesh, &city.streets.roads[id]);
    } else {
        asphalt::add_marked_road(mesh, city, id);
    }
    if detail > Merged {
        asphalt::add_median(&mut patch[Material::Ground], &city.streets.roads[id]);
    }
}

/// Adds one level of detail of the elevated railway above a road.
fn add_viaduct(patch: &mut Patch, city: &City, road: &Road, detail: Detail) {
    let mesh = &mut patch[Material::Solid];
    match detail {
        Merged | Outline | Massing => railway::add_viaduct_massing(mesh, road),
        Parts => railway::add_viaduct_parts(mesh, city, road),
        Signage if road.overhead == OverheadRailway::Station => {
            signage::add_station_signs(mesh, city, road)
        }
        Signage => {}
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
                [index.wrapping_sub(1), index + 1].map(|other| city.buildings.get(other))
            } else {
                [None; 2]
            };
            let simplified = (detail == Merged).then(|| merged::without_notches(building));
            let building = simplified.as_ref().unwrap_or(building);
            facades::add_walls(&mut patch[Material::Facade], building, neighbours);
            facades::add_plinth(&mut patch[Material::Solid], building);
            roofs::add_roof(&mut patch[Material::Solid], building, detail);
        }
        Parts => {
            parts::add_building_parts(&mut patch[Material::Solid], building);
            parts::add_basements(&mut patch[Material::Solid], city, building);
        }
        Signage => {
            signage::add_building_signs(patch, city, building);
            parts::add_close_parts(&mut patch[Material::Solid], building);
        }
    }
}

/// Builds a building's plinth, its roof and the parts that stand clear of its walls, for a drawing
/// that has walls of its own.
pub fn building_without_walls(building: &Building) -> Patch {
    let mut patch = Patch::default();
    let mesh = &mut patch[Material::Solid];
    mesh.pen.thing = building.id;
    facades::add_plinth(mesh, building);
    roofs::add_roof(mesh, building, Massing);
    parts::add_free_standing_parts(mesh, building);
    patch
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
