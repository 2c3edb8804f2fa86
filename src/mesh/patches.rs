//! Sorts the city into squares, and meshes one square at one level of detail.

use super::builder::{Bounds, Mesh, Pen};
use super::items::{
    ItemExtent, MeshItem, StandaloneItem, for_each_changed_prop_item, for_each_item,
    for_each_lot_item_in,
};
use super::merged;
use super::paint::shader_enum;
use crate::base::polygon::Rect;
use crate::city::City;
use glam::{Vec2, Vec3};
use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

shader_enum! {
    /// Which shader draws a mesh. Those that hide the most come first.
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

/// A level of detail, from the coarsest. Up to the massing, each level replaces the one before; the
/// further ones are drawn on top of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Merged,
    Outline,
    Massing,
    Parts,
    Signage,
}

/// Names one patch: a part of the map at a level of detail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PatchKey {
    pub detail: Detail,
    square: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Square {
    /// A square of the regular grid, by its column and row.
    Grid([i32; 2]),
    /// Something large, that has a patch to itself.
    Own(MeshItem),
}

/// One mesh for each material.
#[derive(Clone, Debug, Default)]
pub struct Patch([Mesh; Material::ALL.len()]);

/// What lies in one square.
#[derive(Debug, PartialEq)]
struct PatchContents {
    /// In order, each with its own bounds.
    items: Vec<(MeshItem, Bounds)>,
    /// Estimated from the city's data, so it is known before anything is meshed.
    bounds: Bounds,
}

/// Lists what goes into each patch of a city, less the mainland, whose [`super::CountryTile`]s have
/// levels of their own.
#[derive(Debug, Default, PartialEq)]
pub struct PatchIndex(BTreeMap<PatchKey, PatchContents>);

impl Detail {
    pub const ALL: [Self; 5] = [
        Self::Merged,
        Self::Outline,
        Self::Massing,
        Self::Parts,
        Self::Signage,
    ];

    /// Returns the side of a patch at this level: small enough to be meshed within a frame, and
    /// large enough to keep draw calls few.
    pub(super) fn square_m(self) -> f32 {
        match self {
            Self::Merged | Self::Outline | Self::Massing => 300.0,
            Self::Parts | Self::Signage => 70.0,
        }
    }
}

impl PatchContents {
    /// The place of an item in the list, or else the place at which it belongs.
    fn find(&self, item: MeshItem) -> Result<usize, usize> {
        self.items.binary_search_by_key(&item, |&(item, _)| item)
    }
}

impl PatchKey {
    /// Returns the patch that an item goes into at each of its levels.
    fn all_holding(extent: &ItemExtent) -> impl Iterator<Item = Self> {
        extent.details.iter().map(|&detail| Self {
            detail,
            square: Square::containing(extent, detail),
        })
    }

    /// Returns the keys of the finer patches that would take this one's place.
    pub fn finer_replacements(self) -> impl Iterator<Item = Self> {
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
    /// Gives every mesh the same drawing state.
    pub(super) fn set_pens(&mut self, pen: Pen) {
        for mesh in &mut self.0 {
            mesh.pen = pen;
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.0.iter().flat_map(Mesh::points))
    }

    /// Returns the meshes that have anything in them, each with its material.
    pub fn meshes(&self) -> impl Iterator<Item = (Material, &Mesh)> {
        Material::ALL
            .iter()
            .copied()
            .zip(&self.0)
            .filter(|(_, mesh)| !mesh.is_empty())
    }
}

impl Square {
    /// Returns the patch that an item goes into: its own if it is large, and otherwise the grid
    /// square that holds its middle.
    fn containing(extent: &ItemExtent, detail: Detail) -> Self {
        match extent.item {
            MeshItem::Bridge(_)
            | MeshItem::Pier(_)
            | MeshItem::Park(_)
            | MeshItem::Shore(_)
            | MeshItem::Beach => Self::Own(extent.item),
            _ => {
                let cell = (extent.area.centre() / detail.square_m()).floor();
                Self::Grid(cell.as_ivec2().into())
            }
        }
    }
}

impl PatchIndex {
    /// Sorts the items of a city into patches. Nothing is meshed yet.
    pub fn new(city: &City) -> Self {
        let mut index = Self::default();
        for_each_item(city, |extent| {
            if !matches!(extent.item, MeshItem::Mainland(_)) {
                index.insert(&extent);
            }
        });
        index
    }

    /// Makes the index of the `former` revision of a city into that of the present one, which
    /// differs only in `areas`.
    pub fn revise(&mut self, former: &City, city: &City, areas: &[Rect]) {
        if !city.shares_ground_with(former) {
            *self = Self::new(city);
            return;
        }
        for_each_changed_prop_item(former, city, |extent| self.remove(&extent));
        for_each_changed_prop_item(city, former, |extent| self.insert(&extent));
        for &area in areas {
            for_each_lot_item_in(former, area, |extent| self.remove(&extent));
        }
        for &area in areas {
            for_each_lot_item_in(city, area, |extent| self.insert(&extent));
        }
    }

    /// Lists an item in one patch at each of its levels, and grows that patch's bounds to hold it.
    fn insert(&mut self, extent: &ItemExtent) {
        let bounds = Bounds {
            min: extent.area.min.extend(extent.levels_m.start),
            max: extent.area.max.extend(extent.levels_m.end),
        };
        for key in PatchKey::all_holding(extent) {
            let contents = self.0.entry(key).or_insert_with(|| PatchContents {
                items: Vec::new(),
                bounds: Bounds::EMPTY,
            });
            if let Err(place) = contents.find(extent.item) {
                contents.items.insert(place, (extent.item, bounds));
                contents.bounds = contents.bounds.union(bounds);
            }
        }
    }

    /// Takes an item out of its patches, and drops any that is then empty.
    fn remove(&mut self, extent: &ItemExtent) {
        for key in PatchKey::all_holding(extent) {
            let Some(contents) = self.0.get_mut(&key) else {
                continue;
            };
            if let Ok(place) = contents.find(extent.item) {
                contents.items.remove(place);
                let all_bounds = contents.items.iter().map(|&(_, bounds)| bounds);
                contents.bounds = all_bounds.fold(Bounds::EMPTY, Bounds::union);
            }
            if contents.items.is_empty() {
                self.0.remove(&key);
            }
        }
    }

    /// Returns every patch at one level of detail, with its bounds.
    pub fn patches_at(&self, detail: Detail) -> impl Iterator<Item = (PatchKey, &Bounds)> {
        let lowest_key = PatchKey {
            detail,
            square: Square::Grid([i32::MIN; 2]),
        };
        self.0
            .range(lowest_key..)
            .take_while(move |(key, _)| key.detail == detail)
            .map(|(&key, contents)| (key, &contents.bounds))
    }

    /// Returns the items that may reach into some space, each with its levels up to `finest`.
    /// `touches` says whether a box does.
    pub fn items_where(
        &self,
        finest: Detail,
        touches: impl Fn(&Bounds) -> bool,
    ) -> Vec<StandaloneItem> {
        /// A junction is listed as a point, and a bridge without its towers.
        const MAX_JUNCTION_RADIUS_M: f32 = 60.0;
        const MAX_TOWER_M: f32 = 130.0;
        const MAX_OVERHANG_M: f32 = 8.0;
        let reach = |bounds: &Bounds, margin_m: Vec3| Bounds {
            min: bounds.min - margin_m,
            max: bounds.max + margin_m,
        };
        let margin_m = |item: MeshItem| match item {
            MeshItem::Junction(_) => Vec2::splat(MAX_JUNCTION_RADIUS_M).extend(MAX_OVERHANG_M),
            MeshItem::Bridge(_) => Vec2::splat(MAX_JUNCTION_RADIUS_M).extend(MAX_TOWER_M),
            _ => Vec3::splat(MAX_OVERHANG_M),
        };
        let widest_margin_m = margin_m(MeshItem::Bridge(0));
        let mut found: BTreeMap<MeshItem, StandaloneItem> = BTreeMap::new();
        for (key, contents) in self.0.iter().take_while(|(key, _)| key.detail <= finest) {
            if !touches(&reach(&contents.bounds, widest_margin_m)) {
                continue;
            }
            for &(item, bounds) in &contents.items {
                let bounds = reach(&bounds, margin_m(item));
                if touches(&bounds) {
                    let entry = found.entry(item).or_insert(StandaloneItem {
                        mesh_item: item,
                        area: Rect::from_corners(bounds.min.truncate(), bounds.max.truncate()),
                        details: Vec::new(),
                    });
                    entry.details.push(key.detail);
                }
            }
        }
        found.into_values().collect()
    }

    pub fn contains(&self, key: PatchKey) -> bool {
        self.0.contains_key(&key)
    }

    pub fn bounds(&self, key: PatchKey) -> &Bounds {
        &self.0[&key].bounds
    }

    /// Whether there is such a patch, and it touches any of some areas.
    pub fn touches(&self, key: PatchKey, areas: &[Rect]) -> bool {
        self.0
            .get(&key)
            .is_some_and(|PatchContents { bounds, .. }| {
                let own = Rect::from_corners(bounds.min.truncate(), bounds.max.truncate());
                areas.iter().any(|area| area.touches(&own))
            })
    }

    /// Builds the meshes of one patch. At the coarsest level, neighbouring low buildings are merged
    /// into boxes.
    pub fn build_patch(&self, city: &City, key: PatchKey) -> Patch {
        let mut patch = Patch::default();
        let mut low_buildings = Vec::new();
        for &(item, _) in &self.0[&key].items {
            if let (MeshItem::Building(index), Detail::Merged) = (item, key.detail)
                && city.buildings[index].peak_height_m() < merged::MAX_MERGED_HEIGHT_M
            {
                low_buildings.push(&city.buildings[index]);
            } else {
                item.add_to(&mut patch, city, key.detail);
            }
        }
        patch.set_pens(Pen::default());
        for run in merged::split_into_runs(&low_buildings) {
            merged::add_run_as_box(&mut patch, run);
        }
        patch
    }
}
