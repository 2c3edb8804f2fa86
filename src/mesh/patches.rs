//! Sorts the city into squares, and meshes one square at one level of detail.

use super::builder::{Bounds, Mesh};
use super::paint::shader_enum;
use super::{ground, landscape, parts, roofs, walls};
use crate::base::polygon::Rect;
use crate::city::{City, JunctionId, RoadId, SIDEWALK_LEVEL_M};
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

/// Each level is drawn on top of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Massing,
    Parts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PatchKey {
    pub detail: Detail,
    square: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Square {
    Town([i32; 2]),
    Mainland([u32; 2]),
    Park(usize),
    Shore,
}

/// One mesh for each material.
#[derive(Clone, Debug, Default)]
pub struct Patch([Mesh; Material::ALL.len()]);

/// What lies in one square.
struct Contents {
    roads: Vec<RoadId>,
    junctions: Vec<JunctionId>,
    blocks: Vec<usize>,
    buildings: Vec<usize>,
    /// Holds the blocks and buildings; known before anything is meshed.
    bounds: Bounds,
}

/// Every patch that a city has.
#[derive(Default)]
pub struct Atlas(BTreeMap<PatchKey, Contents>);

impl Detail {
    pub const ALL: [Self; 2] = [Self::Massing, Self::Parts];

    /// Small enough to be meshed within a frame, and large enough to keep draw calls few.
    fn square_m(self) -> f32 {
        match self {
            Self::Massing => 300.0,
            Self::Parts => 120.0,
        }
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
        let mut atlas = Self::default();
        for (index, road) in city.streets.roads.iter().enumerate() {
            atlas.at(Detail::Massing, road.bounds(), 0.0).roads.push(RoadId::new(index));
        }
        for (index, junction) in city.streets.junctions.iter().enumerate() {
            let spot = Rect::around(junction.position, Vec2::ZERO);
            atlas.at(Detail::Massing, spot, 0.0).junctions.push(JunctionId::new(index));
        }
        for detail in Detail::ALL {
            for (index, block) in city.blocks.iter().enumerate() {
                atlas.at(detail, block.kerb.bounds(), 0.0).blocks.push(index);
            }
            for (index, building) in city.buildings.iter().enumerate() {
                atlas.at(detail, building.lot.bounds(), building.peak_m()).buildings.push(index);
            }
        }
        let tiles = landscape::mainland_tiles(&city.terrain).map(Square::Mainland);
        for square in tiles.chain((0..city.parks.len()).map(Square::Park)).chain([Square::Shore]) {
            atlas.contents(PatchKey { detail: Detail::Massing, square });
        }
        atlas
    }

    fn contents(&mut self, key: PatchKey) -> &mut Contents {
        self.0.entry(key).or_insert_with(|| Contents {
            roads: Vec::new(),
            junctions: Vec::new(),
            blocks: Vec::new(),
            buildings: Vec::new(),
            bounds: Bounds::EMPTY,
        })
    }

    /// The square under the middle of `area`, grown to hold it.
    fn at(&mut self, detail: Detail, area: Rect, height_m: f32) -> &mut Contents {
        let square = Square::Town((area.centre() / detail.square_m()).floor().as_ivec2().into());
        let contents = self.contents(PatchKey { detail, square });
        contents.bounds.min = contents.bounds.min.min(area.min.extend(0.0));
        contents.bounds.max = contents.bounds.max.max(area.max.extend(SIDEWALK_LEVEL_M + height_m));
        contents
    }

    pub fn keys(&self, detail: Detail) -> impl Iterator<Item = (PatchKey, &Bounds)> {
        self.0.iter().filter(move |(key, _)| key.detail == detail).map(|(&key, contents)| (key, &contents.bounds))
    }

    pub fn mesh(&self, city: &City, key: PatchKey) -> Patch {
        let (mut patch, contents) = (Patch::default(), &self.0[&key]);
        match key.square {
            Square::Town(_) => {}
            Square::Mainland(tile) => landscape::mainland(&mut patch, &city.terrain, tile),
            Square::Park(index) => landscape::park(&mut patch, &city.parks[index]),
            Square::Shore => ground::shore(&mut patch, &city.terrain),
        }
        for &road in &contents.roads {
            ground::road(&mut patch[Material::Road], &city.streets, road);
        }
        for &junction in &contents.junctions {
            ground::junction(&mut patch[Material::Road], &city.streets.junctions[junction]);
        }
        for block in contents.blocks.iter().map(|&index| &city.blocks[index]) {
            match key.detail {
                Detail::Massing => ground::block(&mut patch, block),
                Detail::Parts => ground::kerbstones(&mut patch[Material::Solid], &block.kerb, 1.0),
            }
        }
        for building in contents.buildings.iter().map(|&index| &city.buildings[index]) {
            patch.0.iter_mut().for_each(|mesh| mesh.pen.thing = building.id);
            match key.detail {
                Detail::Massing => {
                    walls::facades(&mut patch[Material::Facade], building);
                    roofs::roof(&mut patch[Material::Solid], building);
                }
                Detail::Parts => parts::add(&mut patch[Material::Solid], building),
            }
        }
        patch
    }
}
