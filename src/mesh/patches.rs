//! Sorts the city into squares, and meshes one square at one level of detail.

use super::builder::{Bounds, Mesh, Pen};
use super::paint::shader_enum;
use super::{bridges, facades, ground, landscape, lumps, parts, railway, roofs, signage, waterside};
use crate::base::id::ThingId;
use crate::base::polygon::Rect;
use crate::city::{City, Overhead, PropKind, RoadId, SIDEWALK_LEVEL_M};
use glam::Vec2;
use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

shader_enum! {
    /// Which shader draws a mesh, in the order that hides most soonest.
    Material {
        Facade,
        Solid,
        Road,
        Ground,
        Leaves,
        Water,
        /// Blended over the ground.
        Decal,
    }
}

/// Up to the massing, each level takes the place of the last; further ones are drawn on top of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Lumps,
    Outline,
    Massing,
    Parts,
    Signage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PatchKey {
    pub detail: Detail,
    square: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Square {
    Town([i32; 2]),
    /// Something large, that has a patch to itself.
    Own(Item),
}

/// Something to mesh, by its place in the city's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Item {
    Road(RoadId),
    Viaduct(RoadId),
    Junction(usize),
    Block(usize),
    Building(usize),
    Prop(usize),
    Bridge(usize),
    Pier(usize),
    Park(usize),
    Rim(usize),
    Beach,
    Mainland([u32; 2]),
}

/// One mesh for each material.
#[derive(Clone, Debug, Default)]
pub struct Patch([Mesh; Material::ALL.len()]);

/// What lies in one square.
struct Contents {
    items: Vec<Item>,
    /// Known before anything is meshed.
    bounds: Bounds,
}

/// Every patch that a city has.
#[derive(Default)]
pub struct Atlas(BTreeMap<PatchKey, Contents>);

impl Detail {
    pub const ALL: [Self; 5] = [Self::Lumps, Self::Outline, Self::Massing, Self::Parts, Self::Signage];

    /// Small enough to be meshed within a frame, and large enough to keep draw calls few.
    fn square_m(self) -> f32 {
        match self {
            Self::Lumps | Self::Outline | Self::Massing => 300.0,
            Self::Parts | Self::Signage => 70.0,
        }
    }
}

impl PatchKey {
    /// The finer patches that would take this one's place.
    pub fn successors(self) -> impl Iterator<Item = Self> {
        [Detail::Outline, Detail::Massing]
            .into_iter()
            .filter(move |&detail| detail > self.detail)
            .map(move |detail| Self { detail, ..self })
    }
}

impl Index<Material> for Patch {
    type Output = Mesh;

    fn index(&self, material: Material) -> &Mesh {
        &self.0[material as usize]
    }
}

impl IndexMut<Material> for Patch {
    fn index_mut(&mut self, material: Material) -> &mut Mesh {
        &mut self.0[material as usize]
    }
}

impl Patch {
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.0.iter().flat_map(Mesh::points))
    }

    /// The meshes that have anything in them.
    pub fn meshes(&self) -> impl Iterator<Item = (Material, &Mesh)> {
        Material::ALL.iter().copied().zip(&self.0).filter(|(_, mesh)| !mesh.is_empty())
    }
}

impl Atlas {
    pub fn new(city: &City) -> Self {
        use Detail::*;
        let mut atlas = Self::default();
        let point = |spot: Vec2| Rect::around(spot, Vec2::ZERO);
        for (road, id) in city.streets.roads.iter().zip((0..).map(RoadId)) {
            atlas.add(&[Lumps, Outline, Massing], Item::Road(id), road.bounds(), 0.0);
            if road.overhead != Overhead::Sky {
                atlas.add(&Detail::ALL, Item::Viaduct(id), road.bounds(), 14.0);
            }
        }
        for (index, junction) in city.streets.junctions.iter().enumerate() {
            atlas.add(&[Massing], Item::Junction(index), point(junction.position), 0.0);
        }
        for (index, block) in city.blocks.iter().enumerate() {
            atlas.add(&[Lumps, Outline, Massing, Parts], Item::Block(index), block.kerb.bounds(), 0.0);
        }
        for (index, building) in city.buildings.iter().enumerate() {
            atlas.add(
                &[Lumps, Outline, Massing, Parts],
                Item::Building(index),
                building.lot.bounds(),
                building.peak_m(),
            );
            atlas.add(&[Signage], Item::Building(index), building.lot.bounds(), building.height_m.min(25.0));
        }
        for (index, prop) in city.props.iter().enumerate() {
            if matches!(prop.kind, PropKind::SignPost(_) | PropKind::BusStop) {
                atlas.add(&[Signage], Item::Prop(index), point(prop.position.truncate()), 4.0);
            }
        }
        for (index, bridge) in city.bridges.iter().enumerate() {
            let road = &city.streets.roads[bridge.road];
            atlas.add(
                &[Lumps, Outline, Massing, Parts],
                Item::Bridge(index),
                road.bounds(),
                road.level(road.length_m / 2.0),
            );
        }
        for (index, pier) in city.terrain.piers.iter().enumerate() {
            atlas.add(&[Lumps, Parts], Item::Pier(index), pier.outline.bounds(), 2.0);
        }
        let (parks, rims) = ((0..city.parks.len()).map(Item::Park), (0..city.terrain.lands.len()).map(Item::Rim));
        for item in landscape::mainland_tiles().map(Item::Mainland).chain(parks).chain(rims).chain([Item::Beach]) {
            let area = match item {
                Item::Mainland(tile) => landscape::tile_bounds(&city.terrain, tile),
                Item::Rim(land) => city.terrain.lands[land].coast.bounds(),
                _ => city.terrain.bounds,
            };
            atlas.add(&[Lumps, Outline], item, area, 0.0);
        }
        atlas
    }

    /// Files an item under the square that holds the middle of `area`, which grows to hold it.
    fn add(&mut self, details: &[Detail], item: Item, area: Rect, height_m: f32) {
        for &detail in details {
            let square = match item {
                Item::Bridge(_) | Item::Pier(_) | Item::Park(_) | Item::Rim(_) | Item::Beach | Item::Mainland(_) => {
                    Square::Own(item)
                }
                _ => Square::Town((area.centre() / detail.square_m()).floor().as_ivec2().into()),
            };
            let empty = || Contents { items: Vec::new(), bounds: Bounds::EMPTY };
            let Contents { items, bounds } = self.0.entry(PatchKey { detail, square }).or_insert_with(empty);
            items.push(item);
            bounds.min = bounds.min.min(area.min.extend(0.0));
            bounds.max = bounds.max.max(area.max.extend(SIDEWALK_LEVEL_M + height_m));
        }
    }

    pub fn keys(&self, detail: Detail) -> impl Iterator<Item = (PatchKey, &Bounds)> {
        let first = PatchKey { detail, square: Square::Town([i32::MIN; 2]) };
        self.0
            .range(first..)
            .take_while(move |(key, _)| key.detail == detail)
            .map(|(&key, contents)| (key, &contents.bounds))
    }

    pub fn mesh(&self, city: &City, key: PatchKey) -> Patch {
        let (mut patch, mut low) = (Patch::default(), Vec::new());
        for &item in &self.0[&key].items {
            if let (Item::Building(index), Detail::Lumps) = (item, key.detail)
                && city.buildings[index].peak_m() < lumps::TALLEST_M
            {
                low.push(&city.buildings[index]);
                continue;
            }
            let thing = match item {
                Item::Building(index) => city.buildings[index].id,
                Item::Road(road) => ThingId::road(road.index()),
                _ => ThingId(0),
            };
            patch.0.iter_mut().for_each(|mesh| mesh.pen = Pen { thing, ..Pen::default() });
            draw(&mut patch, city, item, key.detail);
        }
        patch.0.iter_mut().for_each(|mesh| mesh.pen = Pen::default());
        lumps::runs(&low).into_iter().for_each(|run| lumps::add(&mut patch, run));
        patch
    }
}

fn draw(patch: &mut Patch, city: &City, item: Item, detail: Detail) {
    use {Detail::*, Material::*};
    let (streets, terrain) = (&city.streets, &city.terrain);
    match (item, detail) {
        (Item::Road(id), Lumps | Outline) => ground::road_outline(&mut patch[Road], &streets.roads[id]),

        (Item::Road(id), _) => ground::road(&mut patch[Road], streets, id),
        (Item::Viaduct(id), Lumps | Outline | Massing) => railway::viaduct(&mut patch[Solid], &streets.roads[id]),
        (Item::Viaduct(id), Parts) => railway::parts(&mut patch[Solid], &streets.roads[id]),
        (Item::Viaduct(id), Signage) if streets.roads[id].overhead == Overhead::Station => {
            signage::on_station(&mut patch[Solid], city, &streets.roads[id])
        }
        (Item::Viaduct(_), Signage) => {}
        (Item::Junction(index), _) => ground::junction(&mut patch[Road], &streets.junctions[index]),
        (Item::Block(index), Lumps | Outline | Massing) => {
            let block = &city.blocks[index];
            ground::block(&mut patch[Ground], block, city.districts[usize::from(block.district)].character, detail);
        }
        (Item::Block(index), _) => ground::kerbstones(&mut patch[Solid], &city.blocks[index].kerb, 1.0),
        (Item::Building(index), Lumps | Outline | Massing) => {
            // Lots are listed along their street, so a building's neighbours are near it in the list.
            let neighbours = &city.buildings[index.saturating_sub(1)..(index + 2).min(city.buildings.len())];
            facades::add(&mut patch[Facade], &city.buildings[index], if detail < Massing { neighbours } else { &[] });
            roofs::roof(&mut patch[Solid], &city.buildings[index], detail);
        }
        (Item::Building(index), Parts) => parts::add(&mut patch[Solid], &city.buildings[index]),
        (Item::Building(index), Signage) => signage::on_building(patch, city, &city.buildings[index]),
        (Item::Prop(index), _) => signage::on_prop(&mut patch[Solid], city, &city.props[index]),
        (Item::Bridge(index), Lumps | Outline | Massing) => {
            bridges::massing(patch, &city.bridges[index], &streets.roads[city.bridges[index].road], detail)
        }
        (Item::Bridge(index), _) => {
            bridges::parts(&mut patch[Solid], &city.bridges[index], &streets.roads[city.bridges[index].road])
        }
        (Item::Pier(index), Lumps) => waterside::pier(patch, &terrain.piers[index]),
        (Item::Pier(index), _) => waterside::pier_parts(&mut patch[Solid], &terrain.piers[index]),
        (Item::Park(index), _) => landscape::park(patch, &city.parks[index], detail),
        (Item::Rim(index), _) => waterside::rim(patch, terrain, &terrain.lands[index], detail),
        (Item::Beach, _) => waterside::beach(&mut patch[Ground], terrain),
        (Item::Mainland(tile), _) => landscape::mainland(patch, terrain, tile, detail),
    }
}
