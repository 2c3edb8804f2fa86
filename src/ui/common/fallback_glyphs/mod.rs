//! Gives the panels any letter that their fonts lack, as soon as a text has it.

mod truetype;

use super::style;
use crate::base::glyph::{Bitmap, Glyph};
use egui::{Context, FontData, FontId};
use std::collections::{BTreeMap, BTreeSet};

pub struct SpareLetters {
    draw: fn(char) -> Option<Bitmap>,
    /// Each is looked for only once.
    seen: BTreeSet<char>,
}

impl SpareLetters {
    pub fn new(draw: fn(char) -> Option<Bitmap>) -> Self {
        Self {
            draw,
            seen: BTreeSet::new(),
        }
    }

    /// The letters appear with the next frame.
    pub fn supply<'a>(&mut self, context: &Context, texts: impl Iterator<Item = &'a str>) {
        let is_missing = |letter: &char| {
            !context.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), *letter))
        };
        let unseen = texts
            .flat_map(str::chars)
            .filter(|letter| !letter.is_ascii() && self.seen.insert(*letter));
        let glyphs: BTreeMap<char, Glyph> = unseen
            .filter(is_missing)
            .filter_map(|letter| Some((letter, (self.draw)(letter)?.trace())))
            .collect();
        if !glyphs.is_empty() {
            let name = format!("spare letters up to {}", self.seen.len());
            style::add_fallback(
                context,
                &name,
                FontData::from_owned(truetype::font(&glyphs)),
            );
            context.request_repaint();
        }
    }
}
