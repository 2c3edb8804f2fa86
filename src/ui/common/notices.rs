//! Messages that the user sees in passing. They are a part of whichever card is in use, so they
//! never cover one.

use super::style::ACCENT;
use super::widgets::progress_bar;
use egui::{Label, RichText, Ui};

/// A notice stays for this long, plus the time that it takes to read.
const BASE_DURATION_S: f64 = 3.0;
const CHARACTERS_READ_PER_S: f64 = 25.0;
/// Any more of a frame than this was not spent reading.
const MAX_FRAME_S: f64 = 0.5;
/// Older notices make way, so that the card still fits a small window.
const MAX_SHOWN: usize = 3;

#[derive(Default)]
pub struct Notices {
    /// The oldest first.
    shown: Vec<Notice>,
    /// The texts that have been added since [`Self::take_new`].
    new: Vec<String>,
    /// How far a city that is being built has come, from 0 to 1.
    pub build_progress: Option<f32>,
    /// How high the notices were when they were last shown.
    last_height_pt: f32,
}

struct Notice {
    text: String,
    remaining_s: f64,
}

fn first_sentence(text: &str) -> &str {
    text.split_once(". ").map_or(text, |(first, _)| first)
}

impl Notices {
    /// Shows a notice, in place of any that opens with the same sentence.
    pub fn add(&mut self, text: String) {
        self.shown
            .retain(|notice| first_sentence(&notice.text) != first_sentence(&text));
        self.new.push(text.clone());
        let remaining_s = BASE_DURATION_S + text.len() as f64 / CHARACTERS_READ_PER_S;
        self.shown.push(Notice { text, remaining_s });
        let excess = self.shown.len().saturating_sub(MAX_SHOWN);
        self.shown.drain(..excess);
    }

    /// The texts that have been added since the last call.
    pub fn take_new(&mut self) -> Vec<String> {
        std::mem::take(&mut self.new)
    }

    /// Drops the notices whose time ran out in an earlier frame, and counts this frame against
    /// the rest.
    pub fn age_by(&mut self, frame_s: f64) {
        self.shown.retain(|notice| notice.remaining_s > 0.0);
        for notice in &mut self.shown {
            notice.remaining_s -= frame_s.min(MAX_FRAME_S);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty() && self.build_progress.is_none()
    }

    /// The room that a card must leave for the notices.
    pub fn height_pt(&self) -> f32 {
        if self.is_empty() {
            0.0
        } else {
            self.last_height_pt
        }
    }

    /// Shows the notices, and the progress of any new city, in a column.
    pub fn show(&mut self, ui: &mut Ui, width_pt: f32) {
        if self.is_empty() {
            return;
        }
        let column = ui.vertical(|ui| {
            ui.set_width(width_pt);
            for notice in &self.shown {
                ui.add(Label::new(RichText::new(&notice.text).color(ACCENT)).wrap());
            }
            if let Some(fraction) = self.build_progress {
                ui.label("Getting the city ready");
                progress_bar(ui, fraction);
            }
        });
        self.last_height_pt = column.response.rect.height() + ui.spacing().item_spacing.y;
    }
}
