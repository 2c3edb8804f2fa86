//! Gives the panels any letter that their fonts lack, as soon as a text has it.

mod truetype;

use super::style;
use crate::base::glyph::{Glyph, GlyphBitmap};
use egui::{Context, FontData, FontId};
use std::collections::{BTreeMap, BTreeSet};

pub struct FallbackGlyphs {
    /// Draws a letter by other means than the fonts, if it can.
    rasterise: fn(char) -> Option<GlyphBitmap>,
    /// Each letter is looked for only once.
    seen: BTreeSet<char>,
}

impl FallbackGlyphs {
    pub fn new(rasterise: fn(char) -> Option<GlyphBitmap>) -> Self {
        Self {
            rasterise,
            seen: BTreeSet::new(),
        }
    }

    /// Adds a font with those letters of `texts` that egui's fonts lack. They appear with the next
    /// frame.
    pub fn add_missing_glyphs<'a>(
        &mut self,
        context: &Context,
        texts: impl Iterator<Item = &'a str>,
    ) {
        let mut glyphs: BTreeMap<char, Glyph> = BTreeMap::new();
        for letter in texts
            .flat_map(str::chars)
            .filter(|letter| !letter.is_ascii())
        {
            let is_new = self.seen.insert(letter);
            let is_missing =
                is_new && !context.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), letter));
            if is_missing && let Some(bitmap) = (self.rasterise)(letter) {
                glyphs.insert(letter, bitmap.trace());
            }
        }
        if glyphs.is_empty() {
            return;
        }
        let unique_name = format!("spare letters up to {}", self.seen.len());
        let font = FontData::from_owned(truetype::encode_font(&glyphs));
        style::add_fallback_font(context, &unique_name, font);
        context.request_repaint();
    }
}
