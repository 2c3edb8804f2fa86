//! What shows of a set of faces, merged by owner and colour, with its patterns and its shade.

use super::ink::{Color, Ink};
use super::patterns::{self, Pattern};
use super::region::Region;
use super::sight::Visibility;
use crate::base::id::ThingId;
use crate::export::color::{dimming, glow, srgb_to_linear, takes_tint};
use crate::export::facets::Facet;
use crate::mesh::{Finish, Material};
use glam::Vec3;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// A face that shows less than this is in the sun or in the shade as a whole.
const SMALL_M2: f32 = 0.5;
const ASPHALT: Color = [88, 88, 92];
const PASTURE: Color = [84, 108, 58];
const WATER: Color = [62, 112, 134];

/// A face with the id of its building, or 0.
pub type Face = (ThingId, Facet);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fill {
    Flat(Color),
    /// The colour of whatever uses the symbol.
    Own,
}

#[derive(Default)]
pub struct Sheet {
    pub fills: BTreeMap<ThingId, BTreeMap<Fill, Region>>,
    pub patterns: BTreeMap<Pattern, Region>,
    /// By their number of steps.
    pub shades: BTreeMap<u8, Region>,
    /// What gives light, and so lies over the shade.
    pub glows: BTreeMap<Color, Region>,
}

#[derive(Clone, Copy)]
pub struct DrawingContext<'a> {
    pub eye: &'a Visibility,
    pub sun: Option<&'a Visibility>,
    pub ink: Ink,
    pub has_patterns: bool,
    /// As [`crate::mesh::instances::Instance::lights`].
    pub lights: u8,
}

fn join<K: Ord>(regions: &mut BTreeMap<K, Region>, key: K, region: &Region) {
    if !region.is_empty() {
        regions.entry(key).or_default().join(region);
    }
}

fn merge<K: Ord + Sync>(regions: &mut BTreeMap<K, Region>) {
    regions
        .par_iter_mut()
        .for_each(|(_, region)| *region = region.merged());
    regions.retain(|_, region| !region.is_empty());
}

impl Fill {
    pub fn distance(self, other: Self) -> u32 {
        match (self, other) {
            (Self::Flat(one), Self::Flat(other)) => one
                .iter()
                .zip(other)
                .map(|(a, b)| u32::from(a.abs_diff(b)))
                .sum(),
            _ => u32::MAX,
        }
    }
}

impl Sheet {
    pub fn add(&mut self, other: Self) {
        for (owner, fills) in other.fills {
            fills.iter().for_each(|(&fill, region)| {
                join(self.fills.entry(owner).or_default(), fill, region)
            });
        }
        other
            .patterns
            .iter()
            .for_each(|(&pattern, region)| join(&mut self.patterns, pattern, region));
        other
            .shades
            .iter()
            .for_each(|(&steps, region)| join(&mut self.shades, steps, region));
        other
            .glows
            .iter()
            .for_each(|(&color, region)| join(&mut self.glows, color, region));
    }

    pub fn merged(mut self) -> Self {
        self.fills
            .par_iter_mut()
            .for_each(|(_, fills)| merge(fills));
        self.fills.retain(|_, fills| !fills.is_empty());
        self.shades.remove(&0);
        merge(&mut self.shades);
        merge(&mut self.glows);
        self
    }
}

impl DrawingContext<'_> {
    pub fn region<'p>(&self, outlines: impl IntoIterator<Item = &'p Vec<Vec3>>) -> Region {
        let mut region = Region::default();
        outlines
            .into_iter()
            .for_each(|outline| region.add(outline.iter().map(|&point| self.eye.spot(point))));
        region
    }

    pub fn draw(&self, faces: &[Face]) -> Sheet {
        let mut sheet = Sheet::default();
        let drawn: Vec<Sheet> = faces
            .par_iter()
            .filter_map(|face| self.face(face))
            .collect();
        drawn.into_iter().for_each(|own| sheet.add(own));
        sheet
    }

    fn fill(&self, facet: &Facet) -> Fill {
        // Shades of one paint would each need a path, so they are rounded together.
        let rounded = |color: Color, step: u8| {
            color.map(|channel| (channel / step * step).saturating_add(step / 2))
        };
        let color = match (facet.material, facet.finish()) {
            (Material::Road, _) => ASPHALT,
            (Material::Water, _) => WATER,
            (_, Finish::Country) => PASTURE,
            (_, Finish::Lawn) => crate::mesh::LAWN.color,
            (_, finish) if takes_tint(finish) => return Fill::Own,
            _ => rounded(facet.paint.color, 8),
        };
        Fill::Flat(
            self.ink
                .fill(srgb_to_linear(color) * dimming(facet.finish())),
        )
    }

    fn face(&self, (owner, facet): &Face) -> Option<Sheet> {
        let normal = facet.normal();
        let light = self.ink.0;
        let outline = Region::of(facet.points().map(|point| self.eye.spot(point)));
        let faces_eye = normal.dot(self.eye.back()) > 0.01;
        let seen = faces_eye.then(|| outline.less(&self.region(&self.eye.hidden(facet.points()))));
        let seen = seen.filter(|seen| !seen.is_empty())?;
        let mut sheet = Sheet::default();
        join(
            sheet.fills.entry(*owner).or_default(),
            self.fill(facet),
            &seen,
        );
        if glow(facet.finish(), light.lamps, self.lights) > 0.5 {
            join(&mut sheet.glows, facet.paint.color, &seen);
        }
        let marks = match facet.material {
            Material::Facade if self.has_patterns => {
                patterns::windows(facet, *owner, light.windows)
            }
            Material::Road if self.has_patterns => patterns::road_paint(facet),
            _ => Vec::new(),
        };
        for pattern in [
            Pattern::Window,
            Pattern::LitWindow,
            Pattern::WhitePaint,
            Pattern::YellowPaint,
        ] {
            let outlines = marks
                .iter()
                .filter(|(own, _)| *own == pattern)
                .map(|(_, outline)| outline);
            join(
                &mut sheet.patterns,
                pattern,
                &seen.and(&self.region(outlines)),
            );
        }
        // A spray of leaves is lit as the crown that it is part of.
        let lit_as = if facet.material == Material::Leaves {
            facet.corners[0].normal
        } else {
            normal
        };
        let [sunlit, shaded] = [true, false].map(|is_sunlit| self.ink.shade(lit_as, is_sunlit));
        let shadows = self
            .sun
            .filter(|_| sunlit != shaded)
            .map(|sun| self.region(&sun.hidden(facet.points())))
            .unwrap_or_default();
        let shadow = seen.and(&shadows);
        if seen.area_m2() < SMALL_M2 {
            join(
                &mut sheet.shades,
                if 2.0 * shadow.area_m2() > seen.area_m2() {
                    shaded
                } else {
                    sunlit
                },
                &seen,
            );
        } else {
            join(&mut sheet.shades, shaded, &shadow);
            join(&mut sheet.shades, sunlit, &seen.less(&shadows));
        }
        Some(sheet)
    }
}
