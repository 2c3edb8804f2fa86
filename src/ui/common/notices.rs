//! What the user is told in passing. Notices are a part of whichever card is in use, so they never cover one.

use super::style::ACCENT;
use super::widgets::progress;
use egui::{Label, RichText, Ui};

/// A notice stays for this long, and a second more for so many characters.
const GLANCE_S: f64 = 3.0;
const CHARACTERS_PER_S: f64 = 25.0;
/// A longer frame than this was not spent reading.
const LONGEST_FRAME_S: f64 = 0.5;
/// Older ones make way, so that the card still fits a small window.
const MOST_SHOWN: usize = 3;

#[derive(Default)]
pub struct Notices {
    shown: Vec<Notice>,
    /// Those that have come since [`Self::take_new`].
    new: Vec<String>,
    /// How far a city that is being built has come.
    pub building: Option<f32>,
    /// In points, when they were last shown.
    height: f32,
}

struct Notice {
    text: String,
    left_s: f64,
}

impl Notices {
    /// It replaces any that opens with the same sentence.
    pub fn add(&mut self, text: String) {
        self.shown
            .retain(|notice| notice.text.split(". ").next() != text.split(". ").next());
        self.new.push(text.clone());
        self.shown.push(Notice {
            left_s: GLANCE_S + text.len() as f64 / CHARACTERS_PER_S,
            text,
        });
        self.shown
            .drain(..self.shown.len().saturating_sub(MOST_SHOWN));
    }

    pub fn take_new(&mut self) -> Vec<String> {
        std::mem::take(&mut self.new)
    }

    pub fn count_frame(&mut self, seconds: f64) {
        self.shown.retain(|notice| notice.left_s > 0.0);
        self.shown
            .iter_mut()
            .for_each(|notice| notice.left_s -= seconds.min(LONGEST_FRAME_S));
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty() && self.building.is_none()
    }

    /// The room that a card must leave for them.
    pub fn height(&self) -> f32 {
        if self.is_empty() { 0.0 } else { self.height }
    }

    /// In a column that is `width` wide.
    pub fn show(&mut self, ui: &mut Ui, width: f32) {
        if self.is_empty() {
            return;
        }
        let column = ui.vertical(|ui| {
            ui.set_width(width);
            for notice in &self.shown {
                ui.add(Label::new(RichText::new(&notice.text).color(ACCENT)).wrap());
            }
            if let Some(fraction) = self.building {
                ui.label("Getting the city ready");
                progress(ui, fraction);
            }
        });
        self.height = column.response.rect.height() + ui.spacing().item_spacing.y;
    }
}
