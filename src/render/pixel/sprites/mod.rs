//! Trees, people, vehicles and street furniture. Each is drawn once and then put down at whole
//! pixels, so it never shimmers as it moves.

mod figures;
mod fixtures;
mod models;
mod trees;
mod vehicles;

use super::edges::NEIGHBOURS;
use super::grid::{ArtGrid, Dot};
use super::ink::{Ink, OUTLINE, cell_hash};
use super::mood::PictureMood;
use super::recent::RecentCache;
use super::space::{ArtRect, ArtSpace, Flattening};
use super::stamp::Stamp;
use crate::base::id::ThingId;
use crate::base::math::atan2;
use crate::mesh::Class;
use crate::mesh::instances::Instance;
use crate::mesh::models::Model;
use figures::FigureDesign;
use fixtures::FixtureDesign;
use glam::{IVec2, Quat, Vec2, Vec3};
use models::ModelDesign;
pub use models::{model_faces, tint_ramp};
use std::f32::consts::TAU;
use std::rc::Rc;
use trees::PlantDesign;

const MAX_SPRITES: usize = 4000;
/// A sprite is drawn this many rows nearer than it is, so that no slope buries its feet.
const FOOT_BIAS: f32 = 2.0;

/// A drawing whose foot is at pixel 0, 0 and height 0.
pub struct Sprite {
    dots: ArtGrid<Dot>,
    /// The height of whatever casts each pixel of its shadow.
    shadow: ArtGrid<f32>,
    top: f32,
}

/// A sprite where it stands.
pub struct PlacedSprite {
    sprite: Rc<Sprite>,
    pub foot: Vec3,
    thing: ThingId,
    class: Class,
}

/// All that a sprite is drawn from, but for the side of the view and the mood.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SpriteDesign {
    Figure(FigureDesign),
    Fixture(FixtureDesign),
    Plant(PlantDesign),
    Model(ModelDesign),
}

/// A direction over the ground, rounded to some steps of a turn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SteppedHeading {
    step: u8,
    steps: u8,
}

/// The sprites for one side of the view and one mood.
pub struct SpriteSheet {
    space: ArtSpace,
    mood: PictureMood,
    sprites: RecentCache<SpriteDesign, Sprite>,
}

impl SteppedHeading {
    fn of(instance: &Instance, steps: u8) -> Self {
        let ahead = instance.rotation * Vec3::X;
        let step = (atan2(ahead.y, ahead.x) / TAU * f32::from(steps)).round() as i32;
        Self {
            step: step.rem_euclid(steps.into()) as u8,
            steps,
        }
    }

    fn rotation(self) -> Quat {
        Quat::from_rotation_z(TAU * f32::from(self.step) / f32::from(self.steps))
    }
}

impl SpriteSheet {
    pub fn new(space: ArtSpace, mood: PictureMood) -> Self {
        Self {
            space,
            mood,
            sprites: RecentCache::new(MAX_SPRITES),
        }
    }

    /// Returns an instance's sprite where it stands, unless it is too small to have one.
    pub fn place(&mut self, instance: &Instance) -> Option<PlacedSprite> {
        let Self { space, mood, .. } = *self;
        if matches!(
            instance.model,
            Model::Numeral(_) | Model::Wake | Model::Fire | Model::HoseJet
        ) {
            return None;
        }
        let design = (FigureDesign::of(instance, space).map(SpriteDesign::Figure))
            .or_else(|| PlantDesign::of(instance, &mood).map(SpriteDesign::Plant))
            .or_else(|| FixtureDesign::of(instance).map(SpriteDesign::Fixture))
            .unwrap_or_else(|| SpriteDesign::Model(ModelDesign::of(instance)));
        let sprite = self.sprites.get_or_make(design, || match design {
            SpriteDesign::Figure(figure) => Sprite::upright(figure.draw(), &mood),
            SpriteDesign::Fixture(fixture) => Sprite::upright(fixture.draw(space), &mood),
            SpriteDesign::Plant(plant) => Sprite::upright(plant.draw(&mood), &mood),
            SpriteDesign::Model(model) => model.draw(space, &mood),
        });
        Some(PlacedSprite {
            sprite,
            foot: space.to_art(instance.position),
            thing: instance.thing,
            class: Class::of_model(instance.model),
        })
    }
}

impl Sprite {
    fn new(dots: ArtGrid<Dot>, shadow: ArtGrid<f32>) -> Self {
        let top = dots.values.iter().map(|dot| dot.height).fold(0.0, f32::max);
        Self { dots, shadow, top }
    }

    /// A flat drawing, which casts the shadow that it would if each of its rows were a disc.
    fn upright(dots: ArtGrid<Dot>, mood: &PictureMood) -> Self {
        const MIN_FRAYED_RADIUS: f32 = 8.0;
        let rect = dots.rect;
        let length = mood.shadow_length.unwrap_or_default();
        let reach = IVec2::new((length * -rect.min.y as f32) as i32, 0);
        let half_depth = rect.size().x / 4 + 1;
        let shadow_rect = ArtRect {
            min: IVec2::new(rect.min.x, -half_depth),
            max: IVec2::new(rect.max.x, half_depth) + reach + 1,
        };
        let mut shadow = ArtGrid::filled(shadow_rect, f32::NEG_INFINITY);
        for y in (rect.min.y..=0).rev() {
            let is_drawn = |&x: &i32| {
                dots.get(IVec2::new(x, y))
                    .is_some_and(|dot| !dot.is_clear())
            };
            let columns = Vec::from_iter((rect.min.x..rect.max.x).filter(is_drawn));
            let height = -y as f32;
            let middle = columns.iter().sum::<i32>() as f32 / columns.len().max(1) as f32;
            let centre = Vec2::new(middle + length * height, 0.0);
            let radii = Vec2::new(1.0, 0.5) * (columns.len() as f32 / 2.0 + 0.1);
            for pixel in ArtRect::around([centre - radii, centre + radii]).pixels() {
                // A wide shadow is a tree's, and has a leafy edge.
                let fray = (cell_hash(pixel.with_x(pixel.x >> 2), 22) % 8) as f32 / 20.0;
                let limit = 1.0 - fray * f32::from(radii.x > MIN_FRAYED_RADIUS);
                if ((pixel.as_vec2() - centre) / radii).length_squared() < limit
                    && let Some(caster) = shadow.get_mut(pixel)
                {
                    *caster = height + FOOT_BIAS;
                }
            }
        }
        Self::new(dots, shadow)
    }
}

impl PlacedSprite {
    /// The height above the sea of its top, in rows.
    pub fn top(&self) -> f32 {
        self.foot.z + self.sprite.top + FOOT_BIAS
    }

    /// Draws it wherever nothing nearer is. `is_in_shadow` is asked about each dot that shows.
    pub fn draw(&self, onto: &mut ArtGrid<Dot>, mut is_in_shadow: impl FnMut(IVec2, f32) -> bool) {
        let foot = Flattening::Picture.pixel_of(self.foot);
        let dots = &self.sprite.dots;
        for pixel in dots.rect.moved(foot).intersection(onto.rect).pixels() {
            let mut dot = dots[pixel - foot];
            dot.height += self.foot.z + FOOT_BIAS;
            if dot.height >= onto[pixel].height {
                dot.thing = self.thing;
                dot.class = self.class;
                if is_in_shadow(pixel, dot.height) {
                    dot.fall_into_shadow();
                }
                onto[pixel] = dot;
            }
        }
    }

    /// Returns the pixels of its shadow on level ground, from its foot, each with the height above
    /// its foot of what casts it.
    pub fn shadow(&self) -> impl Iterator<Item = (IVec2, f32)> {
        let shadow = &self.sprite.shadow;
        let pixels = shadow.rect.pixels().zip(shadow.values.iter().copied());
        pixels.filter(|(_, height)| height.is_finite())
    }
}

/// An empty sheet for a drawing that reaches so far to each side and up, with room for an outline.
fn blank(half_width: i32, height: i32) -> ArtGrid<Dot> {
    let rect = ArtRect {
        min: IVec2::new(-half_width, -height),
        max: IVec2::new(half_width, half_width / 2) + 1,
    };
    ArtGrid::filled(rect.grown(2), Dot::CLEAR)
}

/// Paints over one pixel of a flat drawing.
fn paint(dots: &mut ArtGrid<Dot>, pixel: IVec2, ink: Ink) {
    if let Some(dot) = dots.get_mut(pixel) {
        *dot = Dot::new(ink, (-pixel.y).max(0) as f32);
    }
}

/// Paints a stamp with the middle of its lowest row at `foot`.
fn paint_stamp(dots: &mut ArtGrid<Dot>, stamp: Stamp, foot: IVec2, ink_of: impl Fn(u8) -> Ink) {
    let corner = foot - IVec2::new(stamp.size().x / 2, stamp.size().y - 1);
    for (pixel, letter) in stamp.letters() {
        paint(dots, corner + pixel, ink_of(letter));
    }
}

/// Draws a line round a drawing, in the darkest tone of whatever it touches. Parts that are one
/// pixel thin stay so.
fn outline(dots: &mut ArtGrid<Dot>) {
    let bare = dots.clone();
    let is_drawn = |pixel: IVec2| bare.get(pixel).is_some_and(|dot| !dot.is_clear());
    for pixel in bare.rect.pixels().filter(|&pixel| !is_drawn(pixel)) {
        let is_thick = |&step: &IVec2| is_drawn(pixel + step) && is_drawn(pixel + 2 * step);
        let has_width = |&step: &IVec2| {
            is_drawn(pixel + step + step.perp()) || is_drawn(pixel + step - step.perp())
        };
        if let Some(step) = NEIGHBOURS.into_iter().filter(is_thick).find(has_width) {
            let inside = bare[pixel + step];
            dots[pixel] = Dot::new(inside.ink.ramp.at(OUTLINE), inside.height);
        }
    }
}
