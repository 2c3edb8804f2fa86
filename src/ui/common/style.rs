//! The overlay's colours, type and spacing.

use crate::chart::Face;
use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::style::{HandleShape, ScrollAnimation};
use egui::{
    Color32, Context, CornerRadius, FontData, FontFamily, FontId, Frame, Stroke, TextStyle, Theme,
    vec2,
};

pub const ACCENT: Color32 = Color32::from_rgb(240, 184, 96);
pub const INK: Color32 = Color32::from_rgb(236, 234, 228);
pub const FAINT: Color32 = Color32::from_rgb(168, 174, 182);
pub const GOOD: Color32 = Color32::from_rgb(128, 206, 150);
pub const BAD: Color32 = Color32::from_rgb(246, 124, 108);
pub const MEASURED: Color32 = Color32::from_rgb(124, 184, 240);
pub const RULE: Color32 = Color32::from_rgb(52, 60, 72);
/// For what is drawn on the chart's paper.
pub const CHART_INK: Color32 = Color32::from_rgb(58, 44, 36);

pub fn card() -> Frame {
    Frame::new()
        .fill(Color32::from_rgba_unmultiplied(16, 20, 26, 242))
        .corner_radius(10)
        .inner_margin(12)
}

pub fn color([red, green, blue, opacity]: crate::chart::Color) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
}

/// The chart's type.
pub fn serif(face: Face, size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(format!("{face:?}").into()))
}

/// For letters that no earlier font has, in any of the panels' types.
pub fn add_fallback(context: &Context, name: &str, font: FontData) {
    let families = [
        serif(Face::Roman, 1.0).family,
        serif(Face::Italic, 1.0).family,
        FontFamily::Proportional,
    ];
    let families = families.map(|family| InsertFontFamily {
        family,
        priority: FontPriority::Lowest,
    });
    context.add_font(FontInsert::new(name, font, families.into()));
}

pub fn apply(context: &Context) {
    for face in [Face::Roman, Face::Italic] {
        // It also has the signs and scripts that the plain type lacks.
        let families =
            [serif(face, 1.0).family, FontFamily::Proportional].map(|family| InsertFontFamily {
                family,
                priority: FontPriority::Lowest,
            });
        context.add_font(FontInsert::new(
            &format!("{face:?}"),
            FontData::from_static(face.font_file()),
            families.into(),
        ));
    }
    context.set_theme(Theme::Dark);
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // A press and its release are a frame apart, however long a frame takes.
        options.input_options.max_click_duration = f64::INFINITY;
    });
    context.all_styles_mut(|style| {
        for (text, size) in [
            (TextStyle::Body, 14.0),
            (TextStyle::Button, 14.0),
            (TextStyle::Small, 12.0),
        ] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style
            .text_styles
            .insert(TextStyle::Heading, serif(Face::Roman, 20.0));
        style.interaction.selectable_labels = false;
        style.scroll_animation = ScrollAnimation::none();
        style.spacing.item_spacing = vec2(6.0, 7.0);
        style.spacing.button_padding = vec2(8.0, 4.0);
        style.spacing.slider_rail_height = 4.0;
        style.spacing.scroll = egui::style::ScrollStyle {
            bar_width: 4.0,
            foreground_color: true,
            ..egui::style::ScrollStyle::solid()
        };
        let visuals = &mut style.visuals;
        visuals.extreme_bg_color = Color32::from_rgb(9, 12, 16);
        visuals.window_fill = Color32::from_rgb(16, 20, 26);
        visuals.selection.bg_fill = Color32::from_rgb(128, 92, 38);
        visuals.selection.stroke = Stroke::new(1.0_f32, INK);
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = HandleShape::Circle;
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = INK;
        widgets.noninteractive.bg_stroke.color = RULE;
        for (widget, shade) in [
            (&mut widgets.inactive, 46),
            (&mut widgets.hovered, 62),
            (&mut widgets.active, 76),
        ] {
            let fill = Color32::from_rgb(shade - 6, shade, shade + 10);
            widget.bg_fill = fill;
            widget.weak_bg_fill = fill;
            widget.corner_radius = CornerRadius::same(4);
            widget.fg_stroke.color = INK;
            widget.bg_stroke = Stroke::NONE;
            widget.expansion = 0.0;
        }
    });
}
