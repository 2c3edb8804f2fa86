//! The newspaper, set as a sheet of newsprint.

use crate::chart::ChartFont;
use crate::ui::common::style::{CHART_INK, serif_font};
use crate::ui::common::widgets::note_label;
use crate::world::{Edition, World};
use egui::{Color32, Frame, Label, RichText, Sense, Stroke, Ui, vec2};

const NEWSPRINT: Color32 = Color32::from_rgb(238, 231, 214);
/// The paper is set afresh this often, so that it holds still to be read.
const RESET_TICKS: u64 = 100;

#[derive(Default)]
pub struct PaperPage {
    edition: Option<Edition>,
    /// The period of ticks in which it was set, and how many events had been logged.
    set_at: Option<(u64, u32)>,
}

impl PaperPage {
    pub fn show(&mut self, ui: &mut Ui, world: &World) {
        let now = Some((
            world.tick() / RESET_TICKS,
            world.simulation().causes.written,
        ));
        if std::mem::replace(&mut self.set_at, now) != now {
            self.edition = world.newspaper();
        }
        let Some(edition) = &self.edition else {
            return note_label(ui, "The town is too small to have a newspaper.");
        };
        Frame::new()
            .fill(NEWSPRINT)
            .corner_radius(3)
            .inner_margin(12)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.vertical_centered(|ui| {
                    print(
                        ui,
                        RichText::new(&edition.name).font(serif_font(ChartFont::Italic, 28.0)),
                    );
                    print(ui, RichText::new(&edition.date).size(11.0));
                });
                for (index, story) in edition.stories.iter().enumerate() {
                    let is_lead = index == 0;
                    rule(ui, if is_lead { 2.0 } else { 0.5 });
                    print(
                        ui,
                        RichText::new(&story.headline).font(serif_font(
                            ChartFont::Roman,
                            if is_lead { 22.0 } else { 16.5 },
                        )),
                    );
                    print(ui, RichText::new(&story.text).size(12.5));
                }
            });
    }
}

fn print(ui: &mut Ui, text: RichText) {
    ui.add(Label::new(text.color(CHART_INK)).wrap());
}

fn rule(ui: &mut Ui, width_pt: f32) {
    let (gap, _) = ui.allocate_exact_size(vec2(ui.available_width(), 10.0), Sense::hover());
    ui.painter().hline(
        gap.x_range(),
        gap.center().y,
        Stroke::new(width_pt, CHART_INK),
    );
}
