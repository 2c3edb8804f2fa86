//! The interface's colours, fonts and spacing.

use crate::chart::{ChartColor, ChartFont};
use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::style::{HandleShape, ScrollAnimation, ScrollStyle, Spacing, WidgetVisuals};
use egui::{
    Color32, Context, CornerRadius, FontData, FontFamily, FontId, Frame, Stroke, TextStyle, Theme,
    Visuals, vec2,
};

pub const ACCENT: Color32 = Color32::from_rgb(240, 184, 96);
pub const TEXT: Color32 = Color32::from_rgb(236, 234, 228);
pub const FAINT: Color32 = Color32::from_rgb(168, 174, 182);
pub const GOOD: Color32 = Color32::from_rgb(128, 206, 150);
pub const BAD: Color32 = Color32::from_rgb(246, 124, 108);
/// For measured values in a plot, beside the theory in the accent colour.
pub const MEASURED: Color32 = Color32::from_rgb(124, 184, 240);
/// For separators, grid lines and the backs of key caps.
pub const DARK_GREY: Color32 = Color32::from_rgb(52, 60, 72);
/// For what is drawn on the chart's paper.
pub const CHART_INK: Color32 = Color32::from_rgb(58, 44, 36);

/// The background, corners and padding of a card.
pub fn card_frame() -> Frame {
    Frame::new()
        .fill(Color32::from_rgba_unmultiplied(16, 20, 26, 242))
        .corner_radius(10)
        .inner_margin(12)
}

pub fn to_color32([red, green, blue, opacity]: ChartColor) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
}

/// The name under which egui knows one of the chart's fonts and its family.
fn font_name(font: ChartFont) -> &'static str {
    match font {
        ChartFont::Roman => "Roman",
        ChartFont::Italic => "Italic",
    }
}

fn serif_family(font: ChartFont) -> FontFamily {
    FontFamily::Name(font_name(font).into())
}

/// One of the chart's fonts at a size.
pub fn serif_font(font: ChartFont, size_pt: f32) -> FontId {
    FontId::new(size_pt, serif_family(font))
}

/// Adds a font to some families, as their last resort.
fn append_font(context: &Context, name: &str, font: FontData, families: &[FontFamily]) {
    let insertions = families.iter().map(|family| InsertFontFamily {
        family: family.clone(),
        priority: FontPriority::Lowest,
    });
    context.add_font(FontInsert::new(name, font, insertions.collect()));
}

/// Adds a font to every family in use, for the letters that no earlier font has.
pub fn add_fallback_font(context: &Context, name: &str, font: FontData) {
    let families = [
        serif_family(ChartFont::Roman),
        serif_family(ChartFont::Italic),
        FontFamily::Proportional,
    ];
    append_font(context, name, font, &families);
}

/// Adds the fonts of ordinary text. egui's monospace font is left out, to keep the site small.
fn add_text_fonts(context: &Context) {
    // The emoji are scaled to the height of the letters. A browser lends its own, which saves the
    // site half a megabyte.
    let fonts = [
        ("Text", epaint_default_fonts::UBUNTU_LIGHT, 1.0),
        #[cfg(not(target_arch = "wasm32"))]
        ("Emoji", epaint_default_fonts::NOTO_EMOJI_REGULAR, 0.81),
        #[cfg(not(target_arch = "wasm32"))]
        ("Icons", epaint_default_fonts::EMOJI_ICON, 0.9),
    ];
    for (name, file_bytes, scale) in fonts {
        let mut data = FontData::from_static(file_bytes);
        data.tweak.scale = scale;
        let families = [FontFamily::Proportional, FontFamily::Monospace];
        append_font(context, name, data, &families);
    }
}

/// Gives a context the interface's fonts, theme, input options and style.
pub fn install(context: &Context) {
    add_text_fonts(context);

    for font in [ChartFont::Roman, ChartFont::Italic] {
        // The chart's fonts also have the signs and scripts that the proportional font lacks.
        let families = [serif_family(font), FontFamily::Proportional];
        let data = FontData::from_static(font.file_bytes());
        append_font(context, font_name(font), data, &families);
    }
    context.set_theme(Theme::Dark);
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // A press and its release are a frame apart, however long a frame takes.
        options.input_options.max_click_duration = f64::INFINITY;
    });
    context.all_styles_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Body, FontId::proportional(14.0)),
            (TextStyle::Button, FontId::proportional(14.0)),
            (TextStyle::Small, FontId::proportional(12.0)),
            (TextStyle::Heading, serif_font(ChartFont::Roman, 20.0)),
        ]);
        style.interaction.selectable_labels = false;
        style.scroll_animation = ScrollAnimation::none();
        set_spacing(&mut style.spacing);
        set_visuals(&mut style.visuals);
    });
}

fn set_spacing(spacing: &mut Spacing) {
    spacing.item_spacing = vec2(6.0, 7.0);
    spacing.button_padding = vec2(8.0, 4.0);
    spacing.slider_rail_height = 4.0;
    spacing.scroll = ScrollStyle {
        bar_width: 4.0,
        foreground_color: true,
        ..ScrollStyle::solid()
    };
}

fn set_visuals(visuals: &mut Visuals) {
    visuals.extreme_bg_color = Color32::from_rgb(9, 12, 16);
    visuals.window_fill = Color32::from_rgb(16, 20, 26);
    visuals.selection.bg_fill = Color32::from_rgb(128, 92, 38);
    visuals.selection.stroke = Stroke::new(1.0_f32, TEXT);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = HandleShape::Circle;
    visuals.text_cursor.blink = false;

    let widgets = &mut visuals.widgets;
    widgets.noninteractive.fg_stroke.color = TEXT;
    widgets.noninteractive.bg_stroke.color = DARK_GREY;
    make_flat(&mut widgets.inactive, Color32::from_rgb(40, 46, 56));
    make_flat(&mut widgets.hovered, Color32::from_rgb(56, 62, 72));
    make_flat(&mut widgets.active, Color32::from_rgb(70, 76, 86));
}

/// Gives a widget's state a plain rounded fill, with no border and no growth.
fn make_flat(widget: &mut WidgetVisuals, fill: Color32) {
    widget.bg_fill = fill;
    widget.weak_bg_fill = fill;
    widget.corner_radius = CornerRadius::same(4);
    widget.fg_stroke.color = TEXT;
    widget.bg_stroke = Stroke::NONE;
    widget.expansion = 0.0;
}
