//! The key to an overlay's colours.

use crate::chart::Layer;
use crate::ui::common::style;
use crate::ui::common::style::FAINT;
use egui::{RichText, Sense, Ui, vec2};

pub fn legend(ui: &mut Ui, layer: Layer) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.label(RichText::new(layer.name()).small());
        for &(name, color) in layer.legend() {
            let text =
                ui.painter()
                    .layout_no_wrap(name.into(), egui::FontId::proportional(12.0), FAINT);
            let (rect, _) = ui.allocate_exact_size(text.size() + vec2(17.0, 0.0), Sense::hover());
            ui.painter().circle_filled(
                rect.left_center() + vec2(8.0, 0.0),
                4.5,
                style::color(color),
            );
            ui.painter().galley(rect.min + vec2(16.0, 0.0), text, FAINT);
        }
    });
}
