//! Lamps, signals, bicycles and the smallest furniture, whose meshes are thinner than a pixel.
//!
//! `k` is iron, `m` and `M` steel, `w` white, and `r`, `g`, `b` and `y` are paints, with capitals in
//! shade. `t` is the instance's own colour, `*` a lamp, and `1` to `3` the lenses of a signal.

use super::{SteppedHeading, blank, paint_stamp, tint_ramp};
use crate::city::{FurnitureKind, LAMP_REACH_M, SignKind};
use crate::mesh::instances::Instance;
use crate::mesh::models::{BodyStyle, Model};
use crate::render::pixel::grid::{ArtGrid, Dot, DotEffect};
use crate::render::pixel::ink::{DEEP, GLINT, Ink, LIGHT, MID, Ramp, SHADE};
use crate::render::pixel::raster::line;
use crate::render::pixel::space::{ArtSpace, Flattening};
use crate::render::pixel::stamp::Stamp;
use glam::{IVec2, Vec3};

const IRON: Ink = Ramp::Iron.at(SHADE);
const LAMP_GLASS: Ink = Ramp::Cream.at(GLINT);

const FOOT: Stamp = Stamp(&[".k.", "kmk", "kmk"]);
const LANTERN: Stamp = Stamp(&[".kkk.", "kmmmk", ".***."]);
const PARK_LANTERN: Stamp = Stamp(&["..k..", ".kkk.", "k***k", "k***k", ".kkk."]);
const BANNER: Stamp = Stamp(&[
    "....ttT", "....ttT", "....wwW", "....ttT", "....ttT", "....t.T",
]);
const SIGNAL_HEAD: Stamp = Stamp(&["kkkk", "k11k", "k11k", "k22k", "k33k", "k33k", "kkkk"]);
const NAME_PLATES: Stamp = Stamp(&["gg.....", "Gwgg.gg", "..GgggG", "...G..."]);
const STOP_SIGN: Stamp = Stamp(&[".rrr.", "rrrrR", "rwwwR", "rrrRR", ".RRR."]);
const GIVE_WAY_SIGN: Stamp = Stamp(&["rrrrr", "rwwwR", ".rwR.", "..R.."]);
const BLUE_SIGN: Stamp = Stamp(&[".bbb.", "bwwbB", "bwbwB", "bbwwB", ".BBB."]);
const WHEEL: Stamp = Stamp(&[".k.", "k.k", "k.k", ".k."]);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct FixtureDesign {
    model: Model,
    heading: SteppedHeading,
    tint: Ramp,
    /// The number of a signal's aspect.
    aspect: u8,
}

/// The drawing of a thing that looks the same from every side.
fn whole_stamp(model: Model) -> Option<Stamp> {
    use FurnitureKind::*;
    Some(Stamp(match model {
        Model::Hydrant => &[".r.", "rrR", ".r.", "rRR"],
        Model::Bin => &[".GG.", "gkkG", "ggGG", "ggGG", ".GG."],
        Model::Bollard => &["mk", "kk", "kk"],
        Model::Furniture(ParkingMeter) => &["mM", "wM", "MM", "k.", "k.", "k."],
        Model::Furniture(PostBox) => &[".bb.", "bbbB", "bkkB", "bbbB", "bwbB", "B..B"],
        Model::Furniture(RubbishBags) => &["..k....", ".kMk.k.", "kMkkkMk", ".kkkkkk"],
        Model::Furniture(WheelieBins) => &["ggGbbB", "GGGBBB", "ggGbbB", "ggGbbB", "k.kk.k"],
        Model::Furniture(NewspaperBoxes) => &["rrRyyY", "rwRywY", "rrRyyY", "k.kk.k"],
        Model::Furniture(Chalkboard) => &["YYY.", "kwkY", "kkkY", "Y..Y"],
        Model::Furniture(CafeTable) | Model::Parasol => &[
            "....twt....",
            "..ttwwwtT..",
            ".tttwwwtTT.",
            "ttTwwwWWTTT",
            ".TT.WWW.TT.",
            ".....k.....",
            ".....k.....",
            "Y..wwwww..Y",
            "Y..WWWWW..Y",
            "YYY..k..YYY",
            "k.k.kkk.k.k",
        ],
        _ => return None,
    }))
}

/// Draws in a model's own frame, in metres.
struct FixturePen<'a> {
    design: &'a FixtureDesign,
    space: ArtSpace,
    dots: ArtGrid<Dot>,
}

impl FixturePen<'_> {
    fn to_art(&self, point: [f32; 3]) -> Vec3 {
        let turned = self.design.heading.rotation() * Vec3::from(point);
        self.space.to_art(turned) + Vec3::new(0.5, 0.5, 0.0)
    }

    /// Joins some points with lines.
    fn bars(&mut self, points: &[[f32; 3]], ink: Ink) {
        for pair in points.windows(2) {
            let ends = [self.to_art(pair[0]), self.to_art(pair[1])];
            let [from, to] = ends.map(|end| Flattening::Picture.pixel_of(end));
            for (pixel, share) in line(from, to) {
                if let Some(dot) = self.dots.get_mut(pixel) {
                    *dot = Dot::new(ink, ends[0].lerp(ends[1], share).z);
                }
            }
        }
    }

    fn post(&mut self, height_m: f32) {
        self.bars(&[[0.0; 3], [0.0, 0.0, height_m]], IRON);
    }

    fn stamp(&mut self, stamp: Stamp, foot: [f32; 3]) {
        let foot = self.to_art(foot);
        let mut flat = blank(stamp.size().x, stamp.size().y);
        paint_stamp(&mut flat, stamp, IVec2::ZERO, |letter| {
            self.design.ink(letter)
        });
        let offset = Flattening::Picture.pixel_of(foot);
        for pixel in flat.rect.pixels().filter(|&pixel| !flat[pixel].is_clear()) {
            if let Some(dot) = self.dots.get_mut(pixel + offset) {
                *dot = flat[pixel];
                dot.height += foot.z;
                if dot.ink == LAMP_GLASS {
                    dot.effect = DotEffect::Lamp;
                }
            }
        }
    }
}

impl FixtureDesign {
    pub fn of(instance: &Instance) -> Option<Self> {
        use Model::*;
        let model = instance.model;
        let is_drawn_in_lines = matches!(
            model,
            StreetLamp
                | BannerLamp
                | ParkLamp
                | Signal
                | LeftSignal
                | SignPost
                | TrafficSign(_)
                | Vehicle(BodyStyle::Cyclist)
                | WheeledBicycle
                | Furniture(FurnitureKind::BicycleStand)
        );
        (is_drawn_in_lines || whole_stamp(model).is_some()).then(|| Self {
            model,
            heading: SteppedHeading::of(instance, 8),
            tint: match tint_ramp(instance) {
                Ramp::Cream | Ramp::White => Ramp::Red,
                ramp => ramp,
            },
            aspect: instance.light_state(),
        })
    }

    fn ink(&self, letter: u8) -> Ink {
        const LENSES: [Ink; 3] = [Ink::RED_LIGHT, Ink::AMBER_LIGHT, Ink::GREEN_LIGHT];
        let ink = match letter.to_ascii_lowercase() {
            b'*' => LAMP_GLASS,
            lens @ b'1'..=b'3' if lens - b'1' == self.aspect => LENSES[usize::from(self.aspect)],
            b'1'..=b'3' => Ramp::Iron.at(DEEP),
            b'm' => Ramp::Concrete.at(MID),
            b'w' => Ramp::White.at(LIGHT),
            b'r' => Ramp::Red.at(LIGHT),
            b'g' => Ramp::Leaf.at(LIGHT),
            b'b' => Ramp::Blue.at(LIGHT),
            b'y' => Ramp::Yellow.at(LIGHT),
            b't' => self.tint.at(LIGHT),
            _ => IRON,
        };
        ink.shifted(-i32::from(letter.is_ascii_uppercase()))
    }

    pub fn draw(self, space: ArtSpace) -> ArtGrid<Dot> {
        let is_tall = self.model.radius_m() > 5.0;
        let mut pen = FixturePen {
            design: &self,
            space,
            dots: if is_tall { blank(26, 48) } else { blank(8, 22) },
        };
        if let Some(stamp) = whole_stamp(self.model) {
            pen.stamp(stamp, [0.0; 3]);
            return pen.dots;
        }
        match self.model {
            Model::StreetLamp | Model::BannerLamp => {
                const HEIGHT_M: f32 = 7.4;
                pen.post(HEIGHT_M);
                pen.bars(&[[0.0, 0.0, HEIGHT_M], [LAMP_REACH_M, 0.0, HEIGHT_M]], IRON);
                pen.stamp(FOOT, [0.0; 3]);
                pen.stamp(LANTERN, [LAMP_REACH_M, 0.0, HEIGHT_M - 0.3]);
                if self.model == Model::BannerLamp {
                    pen.stamp(BANNER, [0.0, 0.0, 4.2]);
                }
            }
            Model::ParkLamp => {
                pen.post(3.2);
                pen.stamp(FOOT, [0.0; 3]);
                pen.stamp(PARK_LANTERN, [0.0, 0.0, 3.2]);
            }
            Model::Signal | Model::LeftSignal => {
                const HEIGHT_M: f32 = 5.6;
                let reach_m = if self.model == Model::Signal {
                    -3.5
                } else {
                    3.5
                };
                pen.post(HEIGHT_M);
                pen.bars(&[[0.0, 0.0, HEIGHT_M], [0.0, reach_m, HEIGHT_M]], IRON);
                pen.stamp(FOOT, [0.0; 3]);
                pen.stamp(SIGNAL_HEAD, [0.0, reach_m, HEIGHT_M - 1.0]);
            }
            Model::SignPost | Model::TrafficSign(_) => {
                let plate = match self.model {
                    Model::TrafficSign(SignKind::Stop) => STOP_SIGN,
                    Model::TrafficSign(SignKind::GiveWay) => GIVE_WAY_SIGN,
                    Model::TrafficSign(_) => BLUE_SIGN,
                    _ => NAME_PLATES,
                };
                pen.post(2.5);
                pen.stamp(plate, [0.0, 0.0, 2.5]);
            }
            _ => {
                let frame = [[-0.6, 0.0, 0.3], [-0.2, 0.0, 0.75], [0.5, 0.0, 0.75]];
                pen.stamp(WHEEL, [-0.6, 0.0, 0.0]);
                pen.stamp(WHEEL, [0.6, 0.0, 0.0]);
                pen.bars(&frame, self.tint.at(MID));
            }
        }
        pen.dots
    }
}
