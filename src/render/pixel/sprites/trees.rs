//! Trees and bushes. A crown is some rounded boughs, built up from clusters of leaves, with each
//! lighter cluster laid over the darker ones.

use super::{blank, outline, paint, paint_stamp};
use crate::city::GardenKind;
use crate::mesh::instances::Instance;
use crate::mesh::models::Model;
use crate::mesh::painted_details::{AUTUMN_PACE, BLOSSOM_SHARE};
use crate::render::pixel::grid::{ArtGrid, Dot};
use crate::render::pixel::ink::{DEEP, GLINT, LIGHT, MID, Ramp, SHADE, cell_hash};
use crate::render::pixel::mood::PictureMood;
use crate::render::pixel::raster::line;
use crate::render::pixel::space::ArtRect;
use crate::render::pixel::stamp::Stamp;
use glam::{IVec2, Vec2};

const SCALE_STEP: f32 = 0.125;
const VARIANTS: f32 = 4.0;
/// In the picture, whose y runs down.
const TO_LIGHT: Vec2 = Vec2::new(-0.55, -0.83);
const LEAF_PITCH: IVec2 = IVec2::new(4, 2);
const LEAF_CLUSTERS: [Stamp; 3] = [
    Stamp(&[".xxx.", "xxxxx", "xxxxx", ".x.x."]),
    Stamp(&[".xx..", "xxxxx", "xxxx.", ".xx.."]),
    Stamp(&["..xx.", "xxxxx", ".xxxx", "..x.."]),
];
const UNDERCOAT: Stamp = Stamp(&["xxxxx", "xxxxx"]);
const LEAF_SHADOW: Stamp = Stamp(&["x..", ".xx"]);
const BLOOM: Stamp = Stamp(&["xx", "x."]);

/// A crown at life size, in pixels.
struct CrownShape {
    radii: Vec2,
    centre_height: f32,
}

const fn crown_shape(half_width: f32, half_height: f32, centre_height: f32) -> CrownShape {
    CrownShape {
        radii: Vec2::new(half_width, half_height),
        centre_height,
    }
}

const BROADLEAF_CROWNS: [CrownShape; 3] = [
    crown_shape(16.0, 14.0, 24.0),
    crown_shape(12.0, 17.0, 27.0),
    crown_shape(18.0, 14.0, 23.0),
];
const BUSH_CROWN: CrownShape = crown_shape(4.5, 3.5, 3.0);
/// The middles of a crown's boughs as shares of its radii, from the back to the front.
const BOUGHS: [[f32; 2]; 8] = [
    [-0.55, 0.42],
    [0.55, 0.4],
    [0.0, 0.55],
    [0.58, -0.08],
    [-0.58, -0.12],
    [0.22, -0.55],
    [-0.2, -0.55],
    [-0.02, 0.0],
];
const BOUGH_RADIUS: f32 = 0.47;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PlantKind {
    /// With its shape, and its leaves if it has any.
    Broadleaf(u32, Option<Ramp>),
    Conifer,
    /// With its flowers.
    Bush(Option<Ramp>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlantDesign {
    kind: PlantKind,
    scale_steps: u8,
    variant: u32,
}

/// The leaves of a broadleaf tree. Its `variation` runs from 0 to 1, as the shaders' does.
fn seasonal_leaves(variation: f32, mood: &PictureMood) -> Option<Ramp> {
    let delay = (variation * 17.0).fract();
    Some(match variation {
        ..BLOSSOM_SHARE if mood.blossom >= 0.5 => Ramp::Blossom,
        _ if mood.leaves < 0.2 + 0.6 * delay => return None,
        _ if mood.autumn * AUTUMN_PACE <= delay && delay < 0.45 => Ramp::Grass,
        _ if mood.autumn * AUTUMN_PACE <= delay => Ramp::Leaf,
        ..0.35 => Ramp::Ochre,
        0.35..0.7 => Ramp::Orange,
        _ => Ramp::Terracotta,
    })
}

impl PlantDesign {
    pub fn of(instance: &Instance, mood: &PictureMood) -> Option<Self> {
        let variation = instance.state.x;
        let in_flower = |ramp: Ramp| PlantKind::Bush((!mood.is_winter()).then_some(ramp));
        let kind = match instance.model {
            Model::Tree(shape) => PlantKind::Broadleaf(shape, seasonal_leaves(variation, mood)),
            Model::Conifer => PlantKind::Conifer,
            Model::Garden(GardenKind::Laurel) => PlantKind::Bush(None),
            Model::Garden(GardenKind::Rhododendron) => in_flower(Ramp::Rose),
            Model::Garden(GardenKind::Hydrangea) => in_flower(Ramp::Sky),
            Model::Garden(GardenKind::Spiraea) => in_flower(Ramp::White),
            Model::Garden(GardenKind::FlowerBed) => in_flower(Ramp::Red),
            _ => return None,
        };
        Some(Self {
            kind,
            scale_steps: (instance.scale / SCALE_STEP).round().max(2.0) as u8,
            variant: ((variation * 131.0).fract() * VARIANTS) as u32,
        })
    }

    fn scale(&self) -> f32 {
        f32::from(self.scale_steps) * SCALE_STEP
    }

    /// One of its own numbers from -1 to 1.
    fn jitter(&self, number: i32) -> f32 {
        (cell_hash(IVec2::splat(number), self.variant) % 201) as f32 / 100.0 - 1.0
    }

    pub fn draw(self, mood: &PictureMood) -> ArtGrid<Dot> {
        let shape = match self.kind {
            PlantKind::Broadleaf(shape, _) => &BROADLEAF_CROWNS[shape as usize % 3],
            PlantKind::Conifer => return self.conifer(mood),
            PlantKind::Bush(_) => &BUSH_CROWN,
        };
        let radii = shape.radii * self.scale();
        let centre = Vec2::NEG_Y * shape.centre_height * self.scale();
        let reach = (1.3 * radii + 3.0 - centre).as_ivec2();
        let mut dots = blank(reach.x, reach.y);
        match self.kind {
            PlantKind::Broadleaf(_, Some(leaves)) => {
                self.crown(&mut dots, centre, radii, leaves, mood);
                outline(&mut dots);
                self.trunk(&mut dots, centre.y as i32);
            }
            PlantKind::Bush(flowers) => {
                self.crown(&mut dots, centre, radii, Ramp::Leaf, mood);
                for (spot, ramp) in [[-0.5, 0.0], [0.2, -0.5], [0.6, 0.4]]
                    .into_iter()
                    .zip(flowers.into_iter().cycle())
                {
                    let foot = (centre + Vec2::from(spot) * radii).as_ivec2();
                    paint_stamp(&mut dots, BLOOM, foot, |_| ramp.at(LIGHT));
                }
                outline(&mut dots);
            }
            _ => {
                let fork = Vec2::Y * (centre.y + 0.9 * radii.y);
                for (lean, number) in [(-0.62, 1), (0.05, 2), (0.66, 3)] {
                    let limb = Vec2::from_angle(lean).rotate(Vec2::NEG_Y) * radii * 0.85;
                    self.branch(&mut dots, fork, limb, number, mood);
                }
                self.trunk(&mut dots, fork.y as i32);
            }
        }
        dots
    }

    /// Draws a trunk up to a row, behind whatever is drawn already.
    fn trunk(&self, dots: &mut ArtGrid<Dot>, top: i32) {
        let half_width = 1 + i32::from(self.scale() > 1.4);
        for y in top..=0 {
            let half_width = half_width + i32::from(y == 0);
            let is_under_crown = dots
                .get(IVec2::new(4, y - 3))
                .is_some_and(|dot| !dot.is_clear());
            for x in -half_width..=half_width {
                let tone = SHADE - x.signum() - i32::from(is_under_crown && x < 0);
                if dots[IVec2::new(x, y)].is_clear() {
                    paint(dots, IVec2::new(x, y), Ramp::Brown.at(tone));
                }
            }
        }
    }

    fn crown(
        &self,
        dots: &mut ArtGrid<Dot>,
        centre: Vec2,
        radii: Vec2,
        leaves: Ramp,
        mood: &PictureMood,
    ) {
        let boughs = Vec::from_iter(BOUGHS.iter().zip(0..).map(|(&middle, number)| {
            Vec2::from(middle)
                + 0.12 * Vec2::new(self.jitter(2 * number), self.jitter(2 * number + 1))
        }));
        let cells = (1.2 * radii / LEAF_PITCH.as_vec2()).ceil().as_ivec2();
        let mut clusters = Vec::new();
        for cell in ArtRect::new(-cells, 2 * cells + 1).pixels() {
            let hash = cell_hash(cell, self.variant);
            let offset = cell * LEAF_PITCH + IVec2::X * (2 * (cell.y & 1) - (hash & 1) as i32);
            let in_crown = offset.as_vec2() / radii;
            let mut in_boughs = boughs
                .iter()
                .map(|&middle| (in_crown - middle) / BOUGH_RADIUS);
            if let Some(in_bough) = in_boughs.rfind(|in_bough| in_bough.length() < 1.0) {
                let tone = match (0.62 * in_bough + 0.62 * in_crown).dot(TO_LIGHT) {
                    0.62.. => GLINT,
                    0.12.. => LIGHT,
                    -0.38.. => MID,
                    _ => SHADE,
                };
                clusters.push((tone, centre.as_ivec2() + offset + IVec2::Y, hash >> 8));
            }
        }
        clusters.sort_by_key(|&(tone, ..)| tone);
        let ink_for = |tone: i32| match tone {
            LIGHT.. if mood.has_snow => Ramp::Snow.at(tone - 1),
            _ => leaves.at(tone),
        };
        // A wider coat goes under the clusters, so that no gap shows between them.
        for &(tone, foot, _) in &clusters {
            paint_stamp(dots, UNDERCOAT, foot - IVec2::Y, |_| {
                ink_for(tone.min(LIGHT))
            });
        }
        for &(tone, foot, hash) in &clusters {
            let cluster = LEAF_CLUSTERS[hash as usize % LEAF_CLUSTERS.len()];
            paint_stamp(dots, cluster, foot, |_| ink_for(tone));
        }
        for &(tone, foot, _) in clusters.iter().filter(|(.., hash)| hash % 7 == 0) {
            paint_stamp(dots, LEAF_SHADOW, foot - IVec2::Y, |_| ink_for(tone - 1));
        }
        // The crown is round, so its middle is nearer than its trunk.
        for pixel in dots.rect.pixels() {
            let from_middle = ((pixel.as_vec2() - centre) / radii).length_squared();
            dots[pixel].height += 0.4 * radii.x * (1.0 - from_middle).max(0.0).sqrt();
        }
    }

    /// Draws a bare branch, which forks until it is a twig. `number` is doubled at each fork.
    fn branch(
        &self,
        dots: &mut ArtGrid<Dot>,
        root: Vec2,
        way: Vec2,
        number: i32,
        mood: &PictureMood,
    ) {
        const MIN_TWIG_PX: f32 = 2.6;
        const THICK_FROM_PX: f32 = 8.0;
        let length = way.length();
        if length < MIN_TWIG_PX {
            return;
        }
        for (side, turn) in [(0, -0.5), (1, 0.45)] {
            let number = 4 * number + side;
            let next = Vec2::from_angle(turn + 0.2 * self.jitter(number)).rotate(way) * 0.66;
            self.branch(dots, root + way, next, number, mood);
        }
        let is_thick = length > THICK_FROM_PX;
        for (pixel, _) in line(root.as_ivec2(), (root + way).as_ivec2()) {
            paint(
                dots,
                pixel,
                Ramp::Brown.at(if is_thick { DEEP } else { SHADE }),
            );
            if is_thick {
                let lit = if mood.has_snow {
                    Ramp::Snow
                } else {
                    Ramp::Brown
                };
                paint(dots, pixel - IVec2::X, lit.at(MID));
            }
        }
    }

    /// Draws tiers of boughs with ragged hems, each overhanging the one below.
    fn conifer(&self, mood: &PictureMood) -> ArtGrid<Dot> {
        const TIER_ROWS: i32 = 7;
        const TRUNK_ROWS: i32 = 5;
        let height = (46.0 * self.scale()) as i32;
        let mut dots = blank(height / 3 + 2, height + 2);
        for tier in (0..(height - TRUNK_ROWS) / TIER_ROWS).rev() {
            let top = tier * TIER_ROWS - height;
            let rows = TIER_ROWS + 4;
            let widest = 4 + 7 * tier / 4;
            for pixel in
                ArtRect::new(IVec2::new(-widest, 0), IVec2::new(2 * widest + 1, rows)).pixels()
            {
                let half_width = (widest - (rows - 3 - pixel.y) * 2 / 3).min(pixel.y + 2 * tier);
                let hem = rows - 1 - 3 * pixel.x.abs() / (widest + 1) - ((pixel.x + tier) >> 1 & 1);
                if pixel.x.abs() > half_width.min(widest) || pixel.y > hem {
                    continue;
                }
                let side = 3 * (pixel.x + (pixel.y >> 1 & 1)) / (half_width + 2);
                let is_overhung = tier > 0 && pixel.y < 5;
                let tone = (MID - side).clamp(SHADE, LIGHT) - i32::from(is_overhung);
                let ink = if mood.has_snow && !is_overhung && pixel.y < hem - 1 {
                    Ramp::Snow.at(tone)
                } else {
                    Ramp::Leaf.at(tone)
                };
                paint(&mut dots, pixel + IVec2::Y * top, ink);
            }
        }
        outline(&mut dots);
        self.trunk(&mut dots, -2 * TIER_ROWS.min(height / 2));
        dots
    }
}
