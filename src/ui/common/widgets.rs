//! The parts that cards and panels are made of.

use super::style::{self, ACCENT, DARK_GREY, FAINT, TEXT};
use egui::scroll_area::ScrollSource;
use egui::text::LayoutJob;
use egui::{
    Align, Align2, Area, Button, Color32, Context, FontId, Id, Key, Label, Layout, ProgressBar,
    Rect, Response, RichText, ScrollArea, Sense, Slider, SliderClamping, Stroke, StrokeKind,
    TextEdit, TextFormat, Ui, Vec2, vec2,
};
use std::hash::Hash;
use std::ops::RangeInclusive;

/// From a card to the screen's edge.
pub const SCREEN_MARGIN_PT: f32 = 12.0;
/// Between one card and the next below it.
pub const CARD_GAP_PT: f32 = 8.0;
const ROW_HEIGHT_PT: f32 = 18.0;

/// Shows a card at a corner or a side of the screen, `inset` further in than the margin. Returns
/// where it is.
pub fn show_card(
    context: &Context,
    id: &str,
    anchor: Align2,
    inset: Vec2,
    contents: impl FnOnce(&mut Ui),
) -> Rect {
    let area = Area::new(Id::new(id))
        .anchor(anchor, anchor_offset(anchor, inset))
        .sense(Sense::CLICK);
    let shown = area.show(context, |ui| style::card_frame().show(ui, contents));
    shown.response.rect
}

/// The offset that moves a card inwards from its anchor, by the margin and `inset`. A centred card
/// is moved right by `inset.x`.
fn anchor_offset(anchor: Align2, inset: Vec2) -> Vec2 {
    let inwards = -anchor.to_sign();
    let offset = inwards * (Vec2::splat(SCREEN_MARGIN_PT) + inset);
    if anchor.x() == Align::Center {
        vec2(inset.x, offset.y)
    } else {
        offset
    }
}

/// The width for a card's contents: as wanted, or as much as the screen has.
pub fn fitted_width(context: &Context, wanted_pt: f32) -> f32 {
    const MIN_WIDTH_PT: f32 = 160.0;
    let padding_pt = style::card_frame().total_margin().sum().x;
    let available_pt = context.content_rect().width() - 2.0 * SCREEN_MARGIN_PT - padding_pt;
    wanted_pt.min(available_pt).max(MIN_WIDTH_PT)
}

/// Outlines the widget that has the keyboard's focus.
pub fn draw_focus_ring(context: &Context) {
    let focused_id = context.memory(|memory| memory.focused());
    let Some(focused) = focused_id.and_then(|id| context.read_response(id)) else {
        return;
    };
    let stroke = Stroke::new(1.5_f32, ACCENT);
    let painter = context.layer_painter(focused.layer_id);
    painter.rect_stroke(focused.interact_rect, 6, stroke, StrokeKind::Outside);
}

/// A list that the wheel, a finger, Page Up, Page Down and the keyboard's focus all scroll.
pub fn scroll_area(ui: &mut Ui, id: impl Hash, height_pt: f32, contents: impl FnOnce(&mut Ui)) {
    const MIN_HEIGHT_PT: f32 = 40.0;
    /// Page Up and Page Down scroll by this share of the height.
    const PAGE_SHARE: f32 = 0.85;
    let height_pt = height_pt.max(MIN_HEIGHT_PT);
    let source = ScrollSource {
        drag: ui.input(|input| input.has_touch_screen()),
        ..Default::default()
    };
    let area = ScrollArea::vertical()
        .id_salt(id)
        .max_height(height_pt)
        .min_scrolled_height(height_pt)
        .scroll_source(source);
    area.show(ui, |ui| {
        contents(ui);
        let presses = |key: Key| ui.input(|input| input.num_presses(key)) as f32;
        let pages_up = presses(Key::PageUp) - presses(Key::PageDown);
        ui.scroll_with_delta(vec2(0.0, PAGE_SHARE * height_pt * pages_up));
        scroll_to_new_focus(ui);
    });
}

/// Scrolls to a widget of `ui` that has just taken the focus. It does so only once, so that the
/// wheel can then move on from it.
fn scroll_to_new_focus(ui: &Ui) {
    let Some(focused_id) = ui.memory(|memory| memory.focused()) else {
        return;
    };
    let storage_key = ui.id().with("followed");
    let last_focused_id = ui.data(|data| data.get_temp::<Id>(storage_key));
    if last_focused_id == Some(focused_id) {
        return;
    }
    let Some(focused) = ui.ctx().read_response(focused_id) else {
        return;
    };
    ui.data_mut(|data| data.insert_temp(storage_key, focused.id));
    let is_in_this_list = ui.min_rect().expand(2.0).contains_rect(focused.rect);
    if is_in_this_list {
        ui.scroll_to_rect(focused.rect.expand(30.0), None);
    }
}

/// A heading with a cross at its right. Returns whether that was clicked. Escape does the same, so
/// the cross takes no focus.
pub fn title_with_close_button(ui: &mut Ui, title: &str) -> bool {
    let mut is_clicked = false;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            let cross = Button::new(RichText::new("×").size(16.0).color(FAINT))
                .frame(false)
                .sense(Sense::CLICK)
                .min_size(Vec2::splat(ui.spacing().interact_size.y));
            is_clicked = ui.add(cross).clicked();
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.add(Label::new(RichText::new(title).heading()).wrap());
            });
        });
    });
    is_clicked
}

pub fn section_heading(ui: &mut Ui, heading: &str) {
    let text = RichText::new(heading.to_uppercase())
        .size(11.0)
        .extra_letter_spacing(1.3)
        .color(ACCENT);
    ui.add_space(5.0);
    ui.label(text);
}

pub fn wrapped_label(ui: &mut Ui, text: impl Into<String>) {
    ui.add(Label::new(text.into()).wrap());
}

/// A small, faint text that wraps.
pub fn note_label(ui: &mut Ui, text: impl Into<String>) {
    ui.add(Label::new(RichText::new(text).small().color(FAINT)).wrap());
}

/// A label that takes exactly `width_pt`, and is cut short if it is longer.
fn fixed_width_label(ui: &mut Ui, width_pt: f32, text: RichText) {
    let size = vec2(width_pt, ROW_HEIGHT_PT);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(width_pt);
        ui.add(Label::new(text).truncate());
    });
}

/// A row with a label in the left column, followed by `contents`.
pub fn labelled_row<R>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    const LABEL_SHARE: f32 = 0.3;
    let label_width_pt = (LABEL_SHARE * ui.available_width()).round();
    let row = ui.horizontal(|ui| {
        fixed_width_label(ui, label_width_pt, RichText::new(label).color(FAINT));
        contents(ui)
    });
    row.inner
}

/// A row with a label and a text.
pub fn value_row(ui: &mut Ui, label: &str, value: impl Into<String>) {
    labelled_row(ui, label, |ui| wrapped_label(ui, value));
}

/// A row with a checkbox, which lines up with the contents of labelled rows.
pub fn checkbox_row(ui: &mut Ui, is_checked: &mut bool, text: &str) {
    labelled_row(ui, "", |ui| ui.checkbox(is_checked, text));
}

/// A row with a label, a slider and its value. A range of more than twentyfold is logarithmic.
pub fn slider_row(
    ui: &mut Ui,
    label: &str,
    value: &mut f32,
    range: RangeInclusive<f32>,
    format_value: impl Fn(f32) -> String,
) -> Response {
    const VALUE_WIDTH_PT: f32 = 74.0;
    let is_logarithmic = *range.start() > 0.0 && range.end() / range.start() > 20.0;
    labelled_row(ui, label, |ui| {
        ui.spacing_mut().slider_width = ui.available_width() - VALUE_WIDTH_PT - 8.0;
        let slider = Slider::new(value, range)
            .logarithmic(is_logarithmic)
            .show_value(false)
            .clamping(SliderClamping::Edits);
        let response = ui.add(slider);
        fixed_width_label(ui, VALUE_WIDTH_PT, RichText::new(format_value(*value)));
        response
    })
}

/// Shows named options side by side, with `current` lit. Returns the one that was just clicked.
pub fn pick_option<T: Copy + PartialEq, S: Into<String>>(
    ui: &mut Ui,
    current: T,
    options: impl IntoIterator<Item = (T, S)>,
) -> Option<T> {
    let mut picked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (option, name) in options {
            if ui
                .selectable_label(option == current, name.into())
                .clicked()
            {
                picked.get_or_insert(option);
            }
        }
    });
    picked
}

/// Shows named options side by side, and sets `value` to the one that is clicked.
pub fn edit_option<T: Copy + PartialEq, S: Into<String>>(
    ui: &mut Ui,
    value: &mut T,
    options: impl IntoIterator<Item = (T, S)>,
) {
    if let Some(picked) = pick_option(ui, *value, options) {
        *value = picked;
    }
}

/// Shows a text field as wide as its panel. Returns whether Enter was just pressed in it.
pub fn text_field(ui: &mut Ui, edit: TextEdit) -> bool {
    let field = ui.add(edit.margin(vec2(8.0, 6.0)).desired_width(f32::INFINITY));
    field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
}

pub fn progress_bar(ui: &mut Ui, fraction: f32) {
    ui.add(ProgressBar::new(fraction).desired_height(4.0));
}

/// Shows a tab with its key's cap, if any, after its label. Returns whether it was clicked. The key
/// is the way to it by keyboard, so it takes no focus.
pub fn tab_button(ui: &mut Ui, label: &str, cap: &str, is_selected: bool) -> bool {
    let format = |size_pt: f32, color: Color32| TextFormat {
        valign: Align::Center,
        ..TextFormat::simple(FontId::proportional(size_pt), color)
    };
    let gap_pt = if cap.is_empty() { 0.0 } else { 4.0 };
    let cap_color = if is_selected { TEXT } else { FAINT };
    let mut text = LayoutJob::default();
    text.append(label, 0.0, format(14.0, TEXT));
    text.append(cap, gap_pt, format(10.0, cap_color));
    ui.add(Button::selectable(is_selected, text).sense(Sense::CLICK))
        .clicked()
}

/// Shows the name of a key or a gesture on a small grey plate.
pub fn key_cap_label(ui: &mut Ui, cap: &str) {
    let text = ui
        .painter()
        .layout_no_wrap(cap.into(), FontId::proportional(11.5), TEXT);
    let width_pt = (text.size().x + 9.0).max(ROW_HEIGHT_PT);
    let (plate, _) = ui.allocate_exact_size(vec2(width_pt, ROW_HEIGHT_PT), Sense::hover());
    ui.painter().rect_filled(plate, 4, DARK_GREY);
    ui.painter()
        .galley(plate.center() - text.size() / 2.0, text, TEXT);
}

/// Such as "240 m" or "1.3 km".
pub fn distance_text(metres: f32) -> String {
    if metres < 995.0 {
        format!("{metres:.0} m")
    } else {
        format!("{:.1} km", metres / 1000.0)
    }
}
