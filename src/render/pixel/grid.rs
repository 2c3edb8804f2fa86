//! A value for each pixel of a rectangle, and the dots that a picture is made of.

use super::ink::{Ink, OUTLINE, Ramp};
use super::space::ArtRect;
use crate::base::id::ThingId;
use crate::mesh::Class;
use glam::IVec2;
use std::ops::{Index, IndexMut};

#[derive(Clone)]
pub struct ArtGrid<T> {
    pub rect: ArtRect,
    /// In rows from the top.
    pub values: Vec<T>,
}

/// One art pixel, with what it shows. Its ink and its id are always written together, so a click
/// finds exactly what is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dot {
    pub ink: Ink,
    /// Above the sea, in rows.
    pub height: f32,
    pub thing: ThingId,
    pub class: Class,
    pub effect: DotEffect,
    pub is_in_shadow: bool,
}

/// How a dot changes from frame to frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DotEffect {
    None,
    /// Ripples pass over it.
    Water,
    /// Glass, or a figure behind it. The room is lit once its building's level of light, out of
    /// 255, is above this rank.
    Pane(u8),
    Silhouette(u8),
    /// It shines after dusk, if it has power.
    Lamp,
    /// A sign that does so in its own colour.
    Neon,
}

impl Dot {
    /// What a sprite holds where it is clear.
    pub const CLEAR: Self = Self::new(Ramp::Iron.at(OUTLINE), f32::NEG_INFINITY);

    pub const fn new(ink: Ink, height: f32) -> Self {
        Self {
            ink,
            height,
            thing: ThingId::NOTHING,
            class: Class::Static,
            effect: DotEffect::None,
            is_in_shadow: false,
        }
    }

    pub fn is_clear(&self) -> bool {
        self.height == f32::NEG_INFINITY
    }

    /// Darkens it, unless it is in a shadow already. The ground takes the deepest shadows, and
    /// anything else keeps enough light to show its shape.
    pub fn fall_into_shadow(&mut self) {
        if !std::mem::replace(&mut self.is_in_shadow, true) {
            let is_ground = matches!(self.class, Class::Road | Class::Sidewalk | Class::Terrain);
            let tones = if is_ground { 2 } else { 1 };
            let room = (self.ink.tone() - 1).max(0);
            self.ink = self.ink.shifted(-room.min(tones));
        }
    }
}

impl<T: Copy> ArtGrid<T> {
    pub fn filled(rect: ArtRect, value: T) -> Self {
        Self {
            rect,
            values: vec![value; rect.size().element_product() as usize],
        }
    }

    pub fn from_fn(rect: ArtRect, value_at: impl FnMut(IVec2) -> T) -> Self {
        Self {
            rect,
            values: rect.pixels().map(value_at).collect(),
        }
    }

    fn offset(&self, pixel: IVec2) -> usize {
        let local = pixel - self.rect.min;
        (local.y * (self.rect.max.x - self.rect.min.x) + local.x) as usize
    }

    pub fn get(&self, pixel: IVec2) -> Option<&T> {
        self.rect.contains(pixel).then(|| &self[pixel])
    }

    pub fn get_mut(&mut self, pixel: IVec2) -> Option<&mut T> {
        self.rect.contains(pixel).then(|| &mut self[pixel])
    }

    /// Takes another grid's values where the two overlap.
    pub fn copy_from(&mut self, source: &Self) {
        let shared = self.rect.intersection(source.rect);
        let width = shared.size().x as usize;
        for y in (shared.min.y..shared.max.y).filter(|_| width > 0) {
            let start = IVec2::new(shared.min.x, y);
            let to = self.offset(start);
            self.values[to..to + width]
                .copy_from_slice(&source.values[source.offset(start)..][..width]);
        }
    }
}

impl ArtGrid<Dot> {
    /// Draws a dot, unless something nearer is at its pixel.
    pub fn plot(&mut self, pixel: IVec2, dot: Dot) {
        if let Some(old) = self.get_mut(pixel).filter(|old| old.height <= dot.height) {
            *old = dot;
        }
    }
}

impl<T: Copy> Index<IVec2> for ArtGrid<T> {
    type Output = T;

    fn index(&self, pixel: IVec2) -> &T {
        &self.values[self.offset(pixel)]
    }
}

impl<T: Copy> IndexMut<IVec2> for ArtGrid<T> {
    fn index_mut(&mut self, pixel: IVec2) -> &mut T {
        let offset = self.offset(pixel);
        &mut self.values[offset]
    }
}
