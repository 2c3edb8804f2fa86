//! The legend of an overlay's colours.

use crate::chart::Layer;
use crate::ui::common::style::{FAINT, to_color32};
use egui::{Color32, FontId, RichText, Sense, Ui, vec2};

/// Shows the overlay's name, followed by each of its colours with a caption.
pub fn show_legend(ui: &mut Ui, layer: Layer) {
    show_legend_named(ui, layer.name(), layer);
}

/// The same, for something else that is shown in an overlay's colours.
pub fn show_legend_named(ui: &mut Ui, name: &str, layer: Layer) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.label(RichText::new(name).small());
        for &(caption, color) in layer.legend() {
            show_swatch(ui, caption, to_color32(color));
        }
    });
}

/// A coloured dot and its caption as one widget, so that a line never breaks between them.
fn show_swatch(ui: &mut Ui, caption: &str, color: Color32) {
    let text = ui
        .painter()
        .layout_no_wrap(caption.into(), FontId::proportional(12.0), FAINT);
    let (rect, _) = ui.allocate_exact_size(text.size() + vec2(17.0, 0.0), Sense::hover());
    let dot_centre = rect.left_center() + vec2(8.0, 0.0);
    ui.painter().circle_filled(dot_centre, 4.5, color);
    ui.painter().galley(rect.min + vec2(16.0, 0.0), text, FAINT);
}
