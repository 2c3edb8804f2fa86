//! The parts that panels are made of.

use super::style::{self, ACCENT, FAINT, INK, RULE};
use egui::text::LayoutJob;
use egui::{
    Align, Align2, Area, Button, Context, FontId, Id, Label, Layout, ProgressBar, Response,
    RichText, Sense, Slider, SliderClamping, Stroke, StrokeKind, TextEdit, TextFormat, Ui, Vec2,
    vec2,
};
use std::ops::RangeInclusive;

/// From a card to the window's edge, in points.
pub const MARGIN: f32 = 12.0;

/// A card at a corner or a side of the window, `inset` further in than the margin. Returns where it is.
pub fn card(
    context: &Context,
    name: &str,
    corner: Align2,
    inset: Vec2,
    contents: impl FnOnce(&mut Ui),
) -> egui::Rect {
    anchored(name, corner, inset)
        .show(context, |ui| style::card().show(ui, contents))
        .response
        .rect
}

/// The width for a card's contents: as wanted, or as much as the window has.
pub fn fitted(context: &Context, wanted: f32) -> f32 {
    wanted
        .min(context.content_rect().width() - 2.0 * MARGIN - style::card().total_margin().sum().x)
        .max(160.0)
}

fn anchored(name: &str, corner: Align2, inset: Vec2) -> Area {
    let offset = if corner.x() == Align::Center {
        vec2(inset.x, -corner.to_sign().y * (MARGIN + inset.y))
    } else {
        -corner.to_sign() * (Vec2::splat(MARGIN) + inset)
    };
    Area::new(Id::new(name))
        .anchor(corner, offset)
        .sense(Sense::CLICK)
}

/// Rings whatever has the keyboard.
pub fn show_focus(context: &Context) {
    if let Some(focused) = context
        .memory(|memory| memory.focused())
        .and_then(|id| context.read_response(id))
    {
        context.layer_painter(focused.layer_id).rect_stroke(
            focused.interact_rect,
            6,
            Stroke::new(1.5_f32, ACCENT),
            StrokeKind::Outside,
        );
    }
}

/// A list that the wheel, Page Up and Page Down, and the keyboard's focus all scroll.
pub fn scrolled(
    ui: &mut Ui,
    name: impl std::hash::Hash,
    height: f32,
    contents: impl FnOnce(&mut Ui),
) {
    let height = height.max(40.0);
    egui::ScrollArea::vertical()
        .id_salt(name)
        .max_height(height)
        .min_scrolled_height(height)
        .scroll_source(egui::scroll_area::ScrollSource {
            drag: ui.input(|input| input.has_touch_screen()),
            ..Default::default()
        })
        .show(ui, |ui| {
            contents(ui);
            let pages = ui.input(|input| {
                input.num_presses(egui::Key::PageUp) as f32
                    - input.num_presses(egui::Key::PageDown) as f32
            });
            ui.scroll_with_delta(vec2(0.0, 0.85 * height * pages));
            scroll_to_focus(ui);
        });
}

/// Once for each widget that takes the focus, so that the wheel can then move on from it.
fn scroll_to_focus(ui: &Ui) {
    let focused = ui.memory(|memory| memory.focused());
    let last_key = ui.id().with("followed");
    let is_new = ui.data(|data| data.get_temp::<Id>(last_key)) != focused;
    let Some(response) = focused
        .filter(|_| is_new)
        .and_then(|id| ui.ctx().read_response(id))
    else {
        return;
    };
    ui.data_mut(|data| data.insert_temp(last_key, response.id));
    if ui.min_rect().expand(2.0).contains_rect(response.rect) {
        ui.scroll_to_rect(response.rect.expand(30.0), None);
    }
}

/// A heading with a button that closes it; returns whether that was pressed. Escape does the same, so it takes
/// no focus.
pub fn title(ui: &mut Ui, text: &str) -> bool {
    let row = ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            let cross = Button::new(RichText::new("×").size(16.0).color(FAINT))
                .frame(false)
                .sense(Sense::CLICK);
            let is_closed = ui
                .add(cross.min_size(Vec2::splat(ui.spacing().interact_size.y)))
                .clicked();
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.add(Label::new(RichText::new(text).heading()).wrap())
            });
            is_closed
        })
    });
    row.inner.inner
}

pub fn section(ui: &mut Ui, name: &str) {
    ui.add_space(5.0);
    ui.label(
        RichText::new(name.to_uppercase())
            .size(11.0)
            .extra_letter_spacing(1.3)
            .color(ACCENT),
    );
}

pub fn remark(ui: &mut Ui, text: impl Into<String>) {
    ui.add(Label::new(RichText::new(text).small().color(FAINT)).wrap());
}

fn cell(ui: &mut Ui, width: f32, text: RichText) {
    ui.allocate_ui_with_layout(
        vec2(width, 18.0),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.set_min_width(width);
            ui.add(Label::new(text).truncate());
        },
    );
}

/// A label in the left column, and whatever follows it.
pub fn row<R>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let width = (0.3 * ui.available_width()).round();
    ui.horizontal(|ui| {
        cell(ui, width, RichText::new(label).color(FAINT));
        contents(ui)
    })
    .inner
}

pub fn fact(ui: &mut Ui, label: &str, value: impl Into<String>) {
    row(ui, label, |ui| ui.add(Label::new(value.into()).wrap()));
}

/// A slider with its value in words. A range of more than twentyfold is logarithmic.
pub fn dial(
    ui: &mut Ui,
    label: &str,
    value: &mut f32,
    range: RangeInclusive<f32>,
    words: impl Fn(f32) -> String,
) -> Response {
    const VALUE_WIDTH: f32 = 74.0;
    row(ui, label, |ui| {
        ui.spacing_mut().slider_width = ui.available_width() - VALUE_WIDTH - 8.0;
        let is_wide = *range.start() > 0.0 && range.end() / range.start() > 20.0;
        let response = ui.add(
            Slider::new(value, range)
                .logarithmic(is_wide)
                .show_value(false)
                .clamping(SliderClamping::Edits),
        );
        cell(ui, VALUE_WIDTH, RichText::new(words(*value)));
        response
    })
}

/// A row of options; returns the one that was just picked.
pub fn choice<T: Copy + PartialEq, S: Into<String>>(
    ui: &mut Ui,
    present: T,
    options: impl IntoIterator<Item = (T, S)>,
) -> Option<T> {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let picks: Vec<T> = options
            .into_iter()
            .filter_map(|(option, name)| {
                ui.selectable_label(option == present, name.into())
                    .clicked()
                    .then_some(option)
            })
            .collect();
        picks.first().copied()
    })
    .inner
}

/// A row of options that sets `value`.
pub fn choose<T: Copy + PartialEq, S: Into<String>>(
    ui: &mut Ui,
    value: &mut T,
    options: impl IntoIterator<Item = (T, S)>,
) {
    *value = choice(ui, *value, options).unwrap_or(*value);
}

/// A field as wide as its panel; returns whether Enter was just pressed in it.
pub fn text_field(ui: &mut Ui, edit: TextEdit) -> bool {
    let field = ui.add(edit.margin(vec2(8.0, 6.0)).desired_width(f32::INFINITY));
    field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
}

pub fn progress(ui: &mut Ui, fraction: f32) {
    ui.add(ProgressBar::new(fraction).desired_height(4.0));
}

/// A name with its key after it, as a tab. The key is its way in by keyboard, so it takes no focus.
pub fn tab(ui: &mut Ui, name: &str, cap: &str, is_on: bool) -> bool {
    let format = |size: f32, color| TextFormat {
        valign: Align::Center,
        ..TextFormat::simple(FontId::proportional(size), color)
    };
    let mut text = LayoutJob::default();
    text.append(name, 0.0, format(14.0, INK));
    text.append(
        cap,
        if cap.is_empty() { 0.0 } else { 4.0 },
        format(10.0, if is_on { INK } else { FAINT }),
    );
    ui.add(Button::selectable(is_on, text).sense(Sense::CLICK))
        .clicked()
}

pub fn keycap(ui: &mut Ui, cap: &str) {
    let galley = ui
        .painter()
        .layout_no_wrap(cap.into(), FontId::proportional(11.5), INK);
    let (rect, _) = ui.allocate_exact_size(
        vec2((galley.size().x + 9.0).max(18.0), 18.0),
        Sense::hover(),
    );
    ui.painter().rect_filled(rect, 4, RULE);
    ui.painter()
        .galley(rect.center() - galley.size() / 2.0, galley, INK);
}

pub fn distance_text(metres: f32) -> String {
    if metres < 995.0 {
        format!("{metres:.0} m")
    } else {
        format!("{:.1} km", metres / 1000.0)
    }
}

/// Keeps Tab from stopping at a plot and its axes, without greying them.
pub fn unfocusable<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let scope = ui.scope(|ui| {
        let opacity = ui.opacity();
        ui.disable();
        ui.set_opacity(opacity);
        contents(ui)
    });
    scope.inner
}

/// A plot that only shows, and leaves the mouse to its panel.
pub fn plot_frame(name: &str, height: f32) -> egui_plot::Plot<'static> {
    let frame = egui_plot::Plot::new(name)
        .height(height)
        .grid_color(RULE)
        .grid_spacing(4.0..=40.0);
    let frame = frame
        .x_axis_formatter(|mark, _| axis_text(mark))
        .y_axis_formatter(|mark, _| axis_text(mark));
    frame
        .allow_scroll(false)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_axis_zoom_drag(false)
        .allow_boxed_zoom(false)
}

/// With as many decimals as the step has. egui_plot rounds the step's logarithm, and so gives a step of 0.5 none.
pub fn axis_text(mark: egui_plot::GridMark) -> String {
    // A step of 0.1 may come out a hair under that.
    let decimals = (-libm::log10(mark.step_size * 1.001).floor()).max(0.0) as usize;
    // Adding zero turns -0 into 0.
    format!("{:.decimals$}", mark.value + 0.0)
}
