//! Everything of a city that is meshed where it stands, and how each is drawn at each level.

use super::builder::Pen;
use super::class::Class;
use super::patches::{Detail, Material, Patch};
use super::{
    bridges, facades, ground, landscape, merged, parts, railway, roofs, signage, waterside,
};
use crate::base::id::ThingId;
use crate::base::polygon::Rect;
use crate::city::{City, Overhead, PropKind, RoadId};
use glam::Vec2;
use std::collections::BTreeMap;

/// Something to mesh, by its place in the city's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    Road(RoadId),
    Viaduct(RoadId),
    Junction(usize),
    Block(usize),
    Building(usize),
    Prop(usize),
    Bridge(usize),
    Pier(usize),
    /// One tile of a park's ground.
    Lawn(usize, [u32; 2]),
    Park(usize),
    Rim(usize),
    Beach,
    Mainland([u32; 2]),
}

/// One item with all its levels, for an export to mesh alone.
pub struct Piece {
    pub item: Item,
    pub area: Rect,
    details: Vec<Detail>,
}

impl Piece {
    pub fn all(city: &City) -> Vec<Self> {
        let mut pieces: BTreeMap<Item, Self> = BTreeMap::new();
        each_item(city, |details, item, area, _| {
            pieces
                .entry(item)
                .or_insert(Self {
                    item,
                    area,
                    details: Vec::new(),
                })
                .details
                .extend(details)
        });
        pieces.into_values().collect()
    }

    /// All that is drawn of it where `finest` is the finest level.
    pub fn mesh(&self, city: &City, finest: Detail) -> Patch {
        let mut patch = Patch::default();
        let levels = self
            .details
            .iter()
            .copied()
            .filter(|&detail| detail <= finest);
        let base = levels
            .clone()
            .filter(|&detail| detail <= Detail::Massing)
            .max();
        for detail in base
            .into_iter()
            .chain(levels.filter(|&detail| detail > Detail::Massing))
        {
            self.item.add_to(&mut patch, city, detail);
        }
        patch
    }
}

impl Item {
    pub(super) fn add_to(self, patch: &mut Patch, city: &City, detail: Detail) {
        let thing = match self {
            Self::Building(index) => city.buildings[index].id,
            Self::Road(road) => ThingId::road(road.index()),
            Self::Viaduct(_) | Self::Bridge(_) => Class::Bridge.mark(),
            Self::Block(_) => Class::Sidewalk.mark(),
            Self::Prop(_) => Class::TrafficSign.mark(),
            Self::Pier(_) | Self::Rim(_) => Class::Wall.mark(),
            Self::Junction(_)
            | Self::Lawn(..)
            | Self::Park(_)
            | Self::Beach
            | Self::Mainland(_) => ThingId::NOTHING,
        };
        patch.0.iter_mut().for_each(|mesh| {
            mesh.pen = Pen {
                thing,
                ..Pen::default()
            }
        });
        draw(patch, city, self, detail);
    }
}

/// Tells `add` of each item: levels that it has, and the ground and the height that they take up.
pub(super) fn each_item(city: &City, mut add: impl FnMut(&[Detail], Item, Rect, f32)) {
    use Detail::*;
    let point = |spot: Vec2| Rect::around(spot, Vec2::ZERO);
    for (road, id) in city.streets.roads.iter().zip((0..).map(RoadId)) {
        add(
            &[Merged, Outline, Massing],
            Item::Road(id),
            road.bounds(),
            0.0,
        );
        if road.overhead != Overhead::Sky {
            add(&Detail::ALL, Item::Viaduct(id), road.bounds(), 14.0);
        }
    }
    for (index, junction) in city.streets.junctions.iter().enumerate() {
        add(
            &[Massing],
            Item::Junction(index),
            point(junction.position),
            0.0,
        );
    }
    for (index, block) in city.blocks.iter().enumerate() {
        add(
            &[Merged, Outline, Massing, Parts],
            Item::Block(index),
            block.kerb.bounds(),
            0.0,
        );
    }
    for (index, building) in city.buildings.iter().enumerate() {
        add(
            &[Merged, Outline, Massing, Parts],
            Item::Building(index),
            building.lot.bounds(),
            building.peak_m(),
        );
        add(
            &[Signage],
            Item::Building(index),
            building.lot.bounds(),
            building.height_m.min(25.0),
        );
    }
    for (index, prop) in city.props.iter().enumerate() {
        if matches!(prop.kind, PropKind::SignPost(_) | PropKind::BusStop) {
            add(
                &[Signage],
                Item::Prop(index),
                point(prop.position.truncate()),
                4.0,
            );
        }
    }
    for (index, bridge) in city.bridges.iter().enumerate() {
        let road = &city.streets.roads[bridge.road];
        add(
            &[Merged, Outline, Massing, Parts],
            Item::Bridge(index),
            road.bounds(),
            road.level(road.length_m / 2.0),
        );
    }
    for (index, pier) in city.terrain.piers.iter().enumerate() {
        add(
            &[Merged, Parts],
            Item::Pier(index),
            pier.outline.bounds(),
            2.0,
        );
    }
    for (index, park) in city.parks.iter().enumerate() {
        add(&[Merged], Item::Park(index), park.bounds, 0.0);
        // Each claims the whole park, so that all change level together and no seam opens.
        for tile in landscape::lawn_tiles(park) {
            add(
                &[Merged, Outline],
                Item::Lawn(index, tile),
                park.bounds,
                0.0,
            );
        }
    }
    let rims = (0..city.terrain.lands.len()).map(Item::Rim);
    for item in landscape::mainland_tiles()
        .map(Item::Mainland)
        .chain(rims)
        .chain([Item::Beach])
    {
        let area = match item {
            Item::Mainland(tile) => landscape::tile_bounds(&city.terrain, tile),
            Item::Rim(land) => city.terrain.lands[land].coast.bounds(),
            _ => city.terrain.bounds,
        };
        add(&[Merged, Outline], item, area, 0.0);
    }
}

fn draw(patch: &mut Patch, city: &City, item: Item, detail: Detail) {
    use {Detail::*, Material::*};
    let streets = &city.streets;
    let terrain = &city.terrain;
    match (item, detail) {
        (Item::Road(id), Merged | Outline) => {
            ground::road_outline(&mut patch[Road], &streets.roads[id])
        }
        (Item::Road(id), _) => ground::road(&mut patch[Road], streets, id),
        (Item::Viaduct(id), Merged | Outline | Massing) => {
            railway::viaduct(&mut patch[Solid], &streets.roads[id])
        }
        (Item::Viaduct(id), Parts) => railway::parts(&mut patch[Solid], &streets.roads[id]),
        (Item::Viaduct(id), Signage) if streets.roads[id].overhead == Overhead::Station => {
            signage::on_station(&mut patch[Solid], city, &streets.roads[id])
        }
        (Item::Viaduct(_), Signage) => {}
        (Item::Junction(index), _) => ground::junction(&mut patch[Road], &streets.junctions[index]),
        (Item::Block(index), Merged | Outline | Massing) => {
            let block = &city.blocks[index];
            ground::block(
                &mut patch[Ground],
                block,
                city.districts[usize::from(block.district)].character,
                detail,
            );
        }
        (Item::Block(index), _) => {
            ground::kerbstones(&mut patch[Solid], &city.blocks[index].kerb, 1.0)
        }
        (Item::Building(index), Merged | Outline | Massing) => {
            // Lots are listed along their street, so a building's neighbours are near it in the list.
            let neighbours =
                &city.buildings[index.saturating_sub(1)..(index + 2).min(city.buildings.len())];
            let squared = (detail == Merged).then(|| merged::squared(&city.buildings[index]));
            let building = squared.as_ref().unwrap_or(&city.buildings[index]);
            facades::add(
                &mut patch[Facade],
                building,
                if detail < Massing { neighbours } else { &[] },
            );
            roofs::roof(&mut patch[Solid], building, detail);
        }
        (Item::Building(index), Parts) => parts::add(&mut patch[Solid], &city.buildings[index]),
        (Item::Building(index), Signage) => {
            signage::on_building(patch, city, &city.buildings[index])
        }
        (Item::Prop(index), _) => signage::on_prop(&mut patch[Solid], city, &city.props[index]),
        (Item::Bridge(index), Merged | Outline | Massing) => bridges::massing(
            patch,
            &city.bridges[index],
            &streets.roads[city.bridges[index].road],
            detail,
        ),
        (Item::Bridge(index), _) => bridges::parts(
            &mut patch[Solid],
            &city.bridges[index],
            &streets.roads[city.bridges[index].road],
        ),
        (Item::Pier(index), Merged) => waterside::pier(patch, &terrain.piers[index]),
        (Item::Pier(index), _) => waterside::pier_parts(&mut patch[Solid], &terrain.piers[index]),
        (Item::Lawn(index, tile), _) => {
            landscape::lawn(&mut patch[Ground], &city.parks[index], tile, detail)
        }
        (Item::Park(index), _) => landscape::paths_and_lake(patch, &city.parks[index]),
        (Item::Rim(index), _) => waterside::rim(patch, terrain, &terrain.lands[index], detail),
        (Item::Beach, _) => waterside::beach(&mut patch[Ground], terrain),
        (Item::Mainland(tile), _) => landscape::mainland(patch, terrain, tile, detail),
    }
}
