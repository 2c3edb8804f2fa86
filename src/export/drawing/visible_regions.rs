//! What shows of a set of facets, gathered by owner and colour, with its patterns and its shade.

use super::patterns::{PatternKind, PatternShape, road_markings, window_shapes};
use super::region::PictureArea;
use super::shading::{FlatShading, Srgb};
use super::visibility::{MIN_FACING_COSINE, OrthographicView};
use crate::base::color::srgb_to_linear;
use crate::base::id::ThingId;
use crate::export::color::{glow_strength, reflectance, takes_tint};
use crate::export::facets::Facet;
use crate::mesh::{Finish, LAWN, Material};
use glam::{Vec2, Vec3};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// A facet that shows less than this is wholly in the sun or wholly in shadow.
const MIN_SPLIT_AREA_M2: f32 = 0.5;
/// Anything that glows more strongly than this is drawn over the shade.
const MIN_GLOW: f32 = 0.5;
const ASPHALT_COLOR: Srgb = [88, 88, 92];
const PASTURE_COLOR: Srgb = [84, 108, 58];
const WATER_COLOR: Srgb = [62, 112, 134];

/// A facet, and the building that it belongs to.
pub struct OwnedFacet {
    /// [`ThingId::NOTHING`] unless it is part of a building.
    pub owner: ThingId,
    pub facet: Facet,
}

impl OwnedFacet {
    pub fn unowned(facet: Facet) -> Self {
        Self {
            owner: ThingId::NOTHING,
            facet,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fill {
    Flat(Srgb),
    /// SVG's `currentColor`: the colour of whatever uses the symbol.
    CurrentColor,
}

impl Fill {
    /// How unlike two fills are, as the sum of their channels' differences. `CurrentColor` is as
    /// far as can be from everything.
    pub fn distance(self, other: Self) -> u32 {
        let (Self::Flat(color), Self::Flat(other_color)) = (self, other) else {
            return u32::MAX;
        };
        let channels = color.into_iter().zip(other_color);
        channels.map(|(a, b)| u32::from(a.abs_diff(b))).sum()
    }
}

/// The areas of the picture that some facets cover.
#[derive(Default)]
pub struct VisibleRegions {
    /// By owner, and then by fill.
    pub fills: BTreeMap<ThingId, BTreeMap<Fill, PictureArea>>,
    pub patterns: BTreeMap<PatternKind, PictureArea>,
    /// By their number of steps of shade.
    pub shades: BTreeMap<u8, PictureArea>,
    /// What gives light, and so lies over the shade.
    pub glows: BTreeMap<Srgb, PictureArea>,
}

impl VisibleRegions {
    /// Adds all of another's regions to those with the same keys.
    pub fn append(&mut self, other: Self) {
        for (owner, fills) in other.fills {
            append_regions(self.fills.entry(owner).or_default(), fills);
        }
        append_regions(&mut self.patterns, other.patterns);
        append_regions(&mut self.shades, other.shades);
        append_regions(&mut self.glows, other.glows);
    }

    /// Merges the touching rings of each fill, shade and glow, and drops whatever would draw
    /// nothing.
    pub fn dissolved(mut self) -> Self {
        self.fills
            .par_iter_mut()
            .for_each(|(_, fills)| dissolve_regions(fills));
        self.fills.retain(|_, fills| !fills.is_empty());
        self.shades.remove(&0);
        dissolve_regions(&mut self.shades);
        dissolve_regions(&mut self.glows);
        self
    }
}

/// Adds a region to the one under a key. An empty region makes no entry.
fn append_region<K: Ord>(regions: &mut BTreeMap<K, PictureArea>, key: K, region: &PictureArea) {
    if !region.is_empty() {
        regions.entry(key).or_default().append(region);
    }
}

fn append_regions<K: Ord>(
    regions: &mut BTreeMap<K, PictureArea>,
    others: BTreeMap<K, PictureArea>,
) {
    for (key, region) in others {
        append_region(regions, key, &region);
    }
}

/// Merges the touching rings of each region, and removes the regions of which nothing is left.
fn dissolve_regions<K: Ord + Sync>(regions: &mut BTreeMap<K, PictureArea>) {
    regions
        .par_iter_mut()
        .for_each(|(_, region)| *region = region.dissolved());
    regions.retain(|_, region| !region.is_empty());
}

/// Projects facets into the picture, and cuts away what is hidden.
#[derive(Clone, Copy)]
pub struct FacetProjector<'a> {
    pub eye: &'a OrthographicView,
    /// The view from the sun, if shadows are cast.
    pub sun: Option<&'a OrthographicView>,
    pub shading: FlatShading,
    /// The kinds of window and road marking that are drawn.
    pub patterns: &'a [PatternKind],
    /// Which lens is lit on a signal, and on anything else 1 if it is running.
    pub lights: u8,
}

impl FacetProjector<'_> {
    /// What shows of all these facets.
    pub fn project_facets(&self, facets: &[OwnedFacet]) -> VisibleRegions {
        let each_facets_regions: Vec<VisibleRegions> = facets
            .par_iter()
            .filter_map(|facet| self.project_facet(facet))
            .collect();
        let mut regions = VisibleRegions::default();
        for facet_regions in each_facets_regions {
            regions.append(facet_regions);
        }
        regions
    }

    /// The fill, glow, patterns and shade of what shows of one facet, or `None` if nothing does.
    fn project_facet(&self, OwnedFacet { owner, facet }: &OwnedFacet) -> Option<VisibleRegions> {
        let visible = self.visible_part(facet)?;
        let mut regions = VisibleRegions::default();
        append_region(
            regions.fills.entry(*owner).or_default(),
            self.fill_of(facet),
            &visible,
        );
        if glow_strength(
            facet.finish(),
            self.shading.light.lamp_brightness,
            self.lights,
        ) > MIN_GLOW
        {
            append_region(&mut regions.glows, facet.paint.color, &visible);
        }
        if !self.patterns.is_empty() {
            regions.patterns = self.pattern_regions(facet, *owner, &visible);
        }
        regions.shades = self.shade_regions(facet, &visible);
        Some(regions)
    }

    /// The area of the picture in which a facet shows, or `None` if it is hidden or faces away.
    fn visible_part(&self, facet: &Facet) -> Option<PictureArea> {
        let faces_eye = facet.normal().dot(self.eye.towards_viewer()) > MIN_FACING_COSINE;
        if !faces_eye {
            return None;
        }
        let outline =
            PictureArea::from_outline(facet.positions().map(|point| self.eye.project(point)));
        let hidden = self.hidden_from(self.eye, facet);
        let visible = outline.difference(&hidden);
        (!visible.is_empty()).then_some(visible)
    }

    /// The area of the picture that covers what other facets hide of one, from the eye or the sun.
    fn hidden_from(&self, view: &OrthographicView, facet: &Facet) -> PictureArea {
        let project = |part: Vec<Vec3>| {
            part.into_iter()
                .map(|point| self.eye.project(point))
                .collect()
        };
        let parts = view.hidden_parts(facet.positions());
        let outlines: Vec<Vec<Vec2>> = parts.into_iter().map(project).collect();
        PictureArea::from_piled_outlines(&outlines)
    }

    /// The area of the picture that outlines in the grid frame cover.
    fn project_outlines<'p>(
        &self,
        outlines: impl IntoIterator<Item = &'p Vec<Vec3>>,
    ) -> PictureArea {
        let mut region = PictureArea::default();
        for outline in outlines {
            region.add_outline(outline.iter().map(|&point| self.eye.project(point)));
        }
        region
    }

    /// A facet's colour when it is well lit.
    fn fill_of(&self, facet: &Facet) -> Fill {
        let finish = facet.finish();
        let color = match (facet.material, finish) {
            (Material::Road, _) => ASPHALT_COLOR,
            (Material::Water, _) => WATER_COLOR,
            (_, Finish::Country) => PASTURE_COLOR,
            (_, Finish::Lawn) => LAWN.color,
            _ if takes_tint(finish) => return Fill::CurrentColor,
            _ => quantised(facet.paint.color),
        };
        Fill::Flat(
            self.shading
                .lit_albedo(srgb_to_linear(color) * reflectance(finish)),
        )
    }

    /// The windows or the road markings that lie in the `visible` part of a facet.
    fn pattern_regions(
        &self,
        facet: &Facet,
        owner: ThingId,
        visible: &PictureArea,
    ) -> BTreeMap<PatternKind, PictureArea> {
        let shapes: Vec<PatternShape> = match facet.material {
            Material::Facade => window_shapes(facet, owner, self.shading.light.lit_window_shares),
            Material::Road => road_markings(facet),
            _ => Vec::new(),
        };
        let mut regions = BTreeMap::new();
        for &pattern in self.patterns {
            let outlines = shapes
                .iter()
                .filter(|shape| shape.pattern == pattern)
                .map(|shape| &shape.outline);
            let region = visible.intersection(&self.project_outlines(outlines));
            append_region(&mut regions, pattern, &region);
        }
        regions
    }

    /// Divides the `visible` part of a facet into what is in the sun and what is in shadow, each
    /// under its number of steps of shade.
    fn shade_regions(&self, facet: &Facet, visible: &PictureArea) -> BTreeMap<u8, PictureArea> {
        // A spray of leaves is lit as the crown that it is part of.
        let normal = match facet.material {
            Material::Leaves => facet.vertices[0].normal,
            _ => facet.normal(),
        };
        let steps_in_sun = self.shading.shade_steps_in_sun(normal);
        let steps_in_shadow = self.shading.shade_steps_in_shadow(normal);
        let cast_shadows = match self.sun {
            Some(sun) if steps_in_sun != steps_in_shadow => self.hidden_from(sun, facet),
            _ => PictureArea::default(),
        };
        let in_shadow = visible.intersection(&cast_shadows);

        let mut regions = BTreeMap::new();
        if visible.area_m2() < MIN_SPLIT_AREA_M2 {
            let is_mostly_in_shadow = 2.0 * in_shadow.area_m2() > visible.area_m2();
            let steps = if is_mostly_in_shadow {
                steps_in_shadow
            } else {
                steps_in_sun
            };
            append_region(&mut regions, steps, visible);
        } else {
            append_region(&mut regions, steps_in_shadow, &in_shadow);
            append_region(
                &mut regions,
                steps_in_sun,
                &visible.difference(&cast_shadows),
            );
        }
        regions
    }
}

/// Rounds near shades of one paint to the same colour, since each colour needs a path of its own.
fn quantised(color: Srgb) -> Srgb {
    const STEP: u8 = 8;
    color.map(|channel| (channel / STEP * STEP).saturating_add(STEP / 2))
}
