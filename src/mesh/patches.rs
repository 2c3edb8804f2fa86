//! Sorts the city into squares, and meshes one square at one level of detail.

use super::builder::{Bounds, Mesh, Pen};
use super::items::{Item, each_item};
use super::merged;
use super::paint::shader_enum;
use crate::base::polygon::Rect;
use crate::city::{City, SIDEWALK_LEVEL_M};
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
    Merged,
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

/// One mesh for each material.
#[derive(Clone, Debug, Default)]
pub struct Patch(pub(super) [Mesh; Material::ALL.len()]);

/// What lies in one square.
struct Contents {
    items: Vec<Item>,
    /// Known before anything is meshed.
    bounds: Bounds,
}

/// Every patch that a city has, less the mainland, whose [`super::CountryTile`]s have levels of their own.
#[derive(Default)]
pub struct Atlas(BTreeMap<PatchKey, Contents>);

impl Detail {
    pub const ALL: [Self; 5] = [
        Self::Merged,
        Self::Outline,
        Self::Massing,
        Self::Parts,
        Self::Signage,
    ];

    /// Small enough to be meshed within a frame, and large enough to keep draw calls few.
    fn square_m(self) -> f32 {
        match self {
            Self::Merged | Self::Outline | Self::Massing => 300.0,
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
        Material::ALL
            .iter()
            .copied()
            .zip(&self.0)
            .filter(|(_, mesh)| !mesh.is_empty())
    }
}

impl Atlas {
    pub fn new(city: &City) -> Self {
        let mut atlas = Self::default();
        each_item(city, |details, item, area, height_m| {
            if !matches!(item, Item::Mainland(_)) {
                atlas.add(details, item, area, height_m);
            }
        });
        atlas
    }

    /// Files an item under the square that holds the middle of `area`, which grows to hold it.
    fn add(&mut self, details: &[Detail], item: Item, area: Rect, height_m: f32) {
        for &detail in details {
            let square = match item {
                Item::Bridge(_)
                | Item::Pier(_)
                | Item::Lawn(..)
                | Item::Park(_)
                | Item::Rim(_)
                | Item::Beach => Square::Own(item),
                _ => Square::Town(
                    (area.centre() / detail.square_m())
                        .floor()
                        .as_ivec2()
                        .into(),
                ),
            };
            let empty = || Contents {
                items: Vec::new(),
                bounds: Bounds::EMPTY,
            };
            let Contents { items, bounds } = self
                .0
                .entry(PatchKey { detail, square })
                .or_insert_with(empty);
            items.push(item);
            bounds.min = bounds.min.min(area.min.extend(0.0));
            bounds.max = bounds.max.max(area.max.extend(SIDEWALK_LEVEL_M + height_m));
        }
    }

    pub fn keys(&self, detail: Detail) -> impl Iterator<Item = (PatchKey, &Bounds)> {
        let first = PatchKey {
            detail,
            square: Square::Town([i32::MIN; 2]),
        };
        self.0
            .range(first..)
            .take_while(move |(key, _)| key.detail == detail)
            .map(|(&key, contents)| (key, &contents.bounds))
    }

    pub fn bounds(&self, key: PatchKey) -> &Bounds {
        &self.0[&key].bounds
    }

    pub fn mesh(&self, city: &City, key: PatchKey) -> Patch {
        let mut patch = Patch::default();
        let mut low = Vec::new();
        for &item in &self.0[&key].items {
            if let (Item::Building(index), Detail::Merged) = (item, key.detail)
                && city.buildings[index].peak_m() < merged::TALLEST_M
            {
                low.push(&city.buildings[index]);
                continue;
            }
            item.add_to(&mut patch, city, key.detail);
        }
        patch
            .0
            .iter_mut()
            .for_each(|mesh| mesh.pen = Pen::default());
        merged::runs(&low)
            .into_iter()
            .for_each(|run| merged::add(&mut patch, run));
        patch
    }
}
