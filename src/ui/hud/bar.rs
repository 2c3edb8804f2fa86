//! The bar at the top left, with a tab for each panel, the map, photo mode and the builder.

use crate::chart::ChartFont;
use crate::ui::Request;
use crate::ui::common::bindings::{Action, PANELS};
use crate::ui::common::style::{ACCENT, serif_font};
use crate::ui::common::widgets::{fitted_width, show_card, tab_button};
use crate::ui::status::GuiFrame;
use egui::{Align2, Rect, RichText, Ui, Vec2};

/// On a wider screen than this, the bar also has the program's name and each tab's key.
const FULL_WIDTH_PT: f32 = 1200.0;

/// Shows the bar with `open_tab` lit, and returns where it is. On a phone it folds into one button
/// unless `is_menu_open`.
pub fn show(
    frame: &GuiFrame,
    open_tab: Option<Action>,
    is_menu_open: &mut bool,
    requests: &mut Vec<Request>,
) -> Rect {
    let is_wide = is_screen_wide(frame);
    let is_folded = frame.is_on_phone() && !*is_menu_open;
    // Each layout has its own id, since a card starts from the size that it last had.
    let id = format!("bar {is_folded} {is_wide}");
    show_card(frame.context, &id, Align2::LEFT_TOP, Vec2::ZERO, |ui| {
        ui.set_max_width(fitted_width(frame.context, FULL_WIDTH_PT));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if frame.is_on_phone() {
                ui.spacing_mut().button_padding.y = 8.0;
                show_menu_button(ui, open_tab, is_menu_open, requests);
            } else if is_wide {
                show_program_name(ui);
            } else {
                ui.spacing_mut().button_padding.x = 4.0;
            }
            if !is_folded {
                show_tabs(ui, frame, open_tab, requests);
            }
        });
    })
}

fn is_screen_wide(frame: &GuiFrame) -> bool {
    frame.screen().width() > FULL_WIDTH_PT
}

/// The button that folds and unfolds the bar on a phone. It also closes the map, which has no
/// button of its own for that.
fn show_menu_button(
    ui: &mut Ui,
    open_tab: Option<Action>,
    is_menu_open: &mut bool,
    requests: &mut Vec<Request>,
) {
    let is_map_open = open_tab == Some(Action::Map);
    let label = if is_map_open { "Back" } else { "Menu" };
    if tab_button(ui, label, "", *is_menu_open) {
        if is_map_open {
            requests.push(Request::Act(Action::Map));
        }
        *is_menu_open = !*is_menu_open;
    }
}

fn show_program_name(ui: &mut Ui) {
    let font = serif_font(ChartFont::Italic, 19.0);
    ui.label(RichText::new("Isolario").font(font).color(ACCENT));
    ui.add_space(10.0);
}

/// A tab for each panel, the map, photo mode and the builder. On a wide screen each names its key.
fn show_tabs(ui: &mut Ui, frame: &GuiFrame, open_tab: Option<Action>, requests: &mut Vec<Request>) {
    for action in PANELS
        .into_iter()
        .chain([Action::Map, Action::Photo, Action::Build])
    {
        let is_building = action == Action::Build && frame.status.building.is_some();
        let is_open = open_tab == Some(action) || is_building;
        let cap = if !is_screen_wide(frame) {
            ""
        } else if is_open && action == Action::Map {
            // A letter is typed into the open map's search, and so cannot close it.
            "Esc"
        } else {
            frame.keys.cap(action)
        };
        if tab_button(ui, &action.tab_label(), cap, is_open) {
            requests.push(Request::Act(action));
        }
    }
}
