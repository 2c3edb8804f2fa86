//! The overlay's colours and spacing.

use egui::{Color32, Context, CornerRadius, FontId, Frame, Stroke, TextStyle, Theme, vec2};

pub const ACCENT: Color32 = Color32::from_rgb(240, 184, 96);
pub const INK: Color32 = Color32::from_rgb(236, 234, 228);
pub const FAINT: Color32 = Color32::from_rgb(168, 174, 182);
pub const GOOD: Color32 = Color32::from_rgb(128, 206, 150);
pub const BAD: Color32 = Color32::from_rgb(246, 124, 108);
pub const MEASURED: Color32 = Color32::from_rgb(124, 184, 240);

pub fn card() -> Frame {
    Frame::new().fill(Color32::from_rgba_unmultiplied(16, 20, 26, 222)).corner_radius(8).inner_margin(12)
}

pub fn apply(context: &Context) {
    context.set_theme(Theme::Dark);
    context.all_styles_mut(|style| {
        for (text, size) in
            [(TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Small, 12.0), (TextStyle::Heading, 19.0)]
        {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.interaction.selectable_labels = false;
        (style.spacing.item_spacing, style.spacing.button_padding) = (vec2(6.0, 7.0), vec2(7.0, 3.0));
        let visuals = &mut style.visuals;
        visuals.extreme_bg_color = Color32::from_rgb(9, 12, 16);
        visuals.selection.bg_fill = Color32::from_rgb(112, 82, 36);
        visuals.selection.stroke = Stroke::new(1.0_f32, INK);
        visuals.widgets.noninteractive.fg_stroke.color = INK;
        let widgets = &mut visuals.widgets;
        for (widget, shade) in [(&mut widgets.inactive, 44), (&mut widgets.hovered, 62), (&mut widgets.active, 76)] {
            let fill = Color32::from_rgb(shade - 6, shade, shade + 10);
            (widget.bg_fill, widget.weak_bg_fill, widget.corner_radius) = (fill, fill, CornerRadius::same(5));
            widget.fg_stroke.color = INK;
        }
    });
}
