//! One frame of the interface: which cards are shown, and how they share the screen.

use super::builder::{adviser, marks};
use super::common::widgets::{self, CARD_GAP_PT, fitted_width, show_card};
use super::hud::{bar, compass, dock};
use super::map::{closures, minimap};
use super::panels::{checks, help, settings};
use super::requests::MayorRequest;
use super::status::{BuildStatus, GuiFrame};
use super::{Action, ExplorerStatus, GuiOverlay, Request};
use egui::{Align2, Color32, Context, LayerId, Rangef, Rect, Ui, Vec2, vec2};

const PANEL_WIDTH_PT: f32 = 384.0;
/// The height that a panel's title, frame and gaps take beyond what scrolls in it.
const PANEL_CHROME_HEIGHT_PT: f32 = 76.0;
/// The width that a panel's frame and gaps take beyond its contents.
const PANEL_CHROME_WIDTH_PT: f32 = 44.0;
/// A narrower screen than this has no room for the compass beside a panel.
const MIN_WIDTH_FOR_PANEL_AND_COMPASS_PT: f32 = PANEL_WIDTH_PT + compass::WIDTH_PT + 80.0;
/// On a phone a panel scrolls in at most this share of the height, so that some of the city stays
/// in view, to be tapped and watched.
const MAX_PHONE_PANEL_SHARE: f32 = 0.45;

impl GuiOverlay {
    /// Shows the interface for one frame, and returns what the user asked of the explorer.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        status: &ExplorerStatus,
        is_pointer_captured: bool,
    ) -> Vec<Request> {
        let context = &ui.ctx().clone();
        // A city that is being built changes all the time, and its chart is not on show.
        let can_wait = status.building.is_some()
            && self.map.is_none()
            && self.chart.shows_revision_of(status.world);
        if !self.chart.shows_city_of(status.world) && !can_wait {
            self.follow_city(status.world);
        }
        self.touch_controls.clear_buttons();
        self.wayfinder.update_routes(status);
        self.apply_settings_to_style(context, status);
        // The city panel has a progress bar of its own.
        let shows_city_panel = self.open_panel == Some(Action::City);
        self.notices.build_progress = status.build_progress.filter(|_| !shows_city_panel);

        let frame = &GuiFrame {
            context,
            status,
            keys: &self.keyboard_layout.caps(&self.settings.keys),
            is_pointer_captured,
        };
        let mut requests = Vec::new();
        if self.is_hidden {
            self.show_notices_alone(context);
        } else if status.is_in_photo_mode() {
            self.photo_panel
                .show(frame, &mut self.notices, &mut requests);
            self.touch_controls.show(context, status, None);
        } else {
            self.show_bar_and_view(frame, &mut requests);
        }
        widgets::draw_focus_ring(context);

        let is_go_to =
            |request: &Request| matches!(request, Request::GoTo(_) | Request::GoToSpot(_));
        if requests.iter().any(is_go_to) {
            self.map = None;
        }
        if requests
            .iter()
            .any(|request| matches!(request, Request::Mayor(MayorRequest::TakeOver(_))))
        {
            self.open_panel = None;
        }
        requests
    }

    /// Sets egui's zoom and animation from the settings, and makes widgets taller for fingers.
    fn apply_settings_to_style(&self, context: &Context, status: &ExplorerStatus) {
        // A slider must not grow under the hand that drags it.
        if !context.input(|input| input.pointer.any_down()) {
            context.set_zoom_factor(self.settings.interface_scale);
        }
        context.all_styles_mut(|style| {
            style.animation_time = if self.settings.reduced_motion {
                0.0
            } else {
                0.1
            };
            style.spacing.interact_size.y = if status.uses_touch { 28.0 } else { 18.0 };
        });
    }

    /// Gives the notices a card of their own, for when no other card is shown.
    fn show_notices_alone(&mut self, context: &Context) {
        if self.notices.is_empty() {
            return;
        }
        show_card(
            context,
            "notices",
            Align2::CENTER_BOTTOM,
            Vec2::ZERO,
            |ui| {
                self.notices.show(ui, fitted_width(context, PANEL_WIDTH_PT));
            },
        );
    }

    /// Shows the bar of panels, and with it either the map or all that stands around the city.
    fn show_bar_and_view(&mut self, frame: &GuiFrame, requests: &mut Vec<Request>) {
        let open_tab = self
            .open_panel
            .or(self.map.is_some().then_some(Action::Map));
        let bar = bar::show(frame, open_tab, &mut self.is_menu_open, requests);
        if let Some(map) = &mut self.map {
            map.is_motion_reduced = self.settings.reduced_motion;
            map.show(
                frame,
                &mut self.chart,
                &mut self.wayfinder,
                bar.height(),
                requests,
            );
            map.show_legend_card(frame, &mut self.wayfinder, &mut self.notices, requests);
        } else {
            self.show_over_city(frame, bar, requests);
        }
    }

    /// Shows the dock and the open panel, and where there is room, the cards on the right.
    fn show_over_city(&mut self, frame: &GuiFrame, bar: Rect, requests: &mut Vec<Request>) {
        let screen = frame.screen();
        let is_on_phone = frame.is_on_phone();
        let has_panel = self.open_panel.is_some();
        closures::draw_over_city(frame.context, frame.status);
        if let Some(building) = &frame.status.building {
            return self.show_build_mode(frame, building, bar, requests);
        }

        // A phone on its side has no height to spare for the dock under a panel.
        let is_phone_on_side = is_on_phone && screen.aspect_ratio() > 1.0;
        let dock = if is_phone_on_side && has_panel {
            None
        } else {
            // An open panel shows the notices itself.
            let notices = (!has_panel).then_some(&mut self.notices);
            Some(dock::show(frame, notices, requests))
        };
        if let Some(panel) = self.open_panel {
            self.show_panel_card(frame, panel, bar, dock, requests);
        }

        let is_narrow = is_on_phone || screen.width() < MIN_WIDTH_FOR_PANEL_AND_COMPASS_PT;
        let panel_fills_width = is_narrow && has_panel;
        let menu_fills_width = is_on_phone && self.is_menu_open;
        if panel_fills_width || menu_fills_width {
            return;
        }
        self.show_right_side(frame, bar, dock.unwrap_or(screen), requests);
        if frame.is_pointer_captured && frame.status.rig.is_first_person_view() {
            draw_crosshair(frame.context);
        }
    }

    /// Shows the toolbox and the marks over the city, with the open panel or else the adviser and
    /// any dossier.
    fn show_build_mode(
        &mut self,
        frame: &GuiFrame,
        building: &BuildStatus,
        bar: Rect,
        requests: &mut Vec<Request>,
    ) {
        marks::draw(frame, building);
        let screen = frame.screen();
        let mut page = None;
        // On a phone there is room for a panel or for the toolbox.
        let toolbox = (!frame.is_on_phone() || self.open_panel.is_none()).then(|| {
            let notices = self.open_panel.is_none().then_some(&mut self.notices);
            let (card, asked) = self.toolbox.show(frame, building, notices, requests);
            page = asked;
            card
        });
        if let Some(panel) = self.open_panel {
            self.show_panel_card(frame, panel, bar, toolbox, requests);
        } else {
            let is_crowded = self.is_menu_open
                || building.awaits_confirmation
                || frame.status.selection.is_some();
            if !(frame.is_on_phone() && is_crowded) {
                page = page.or(adviser::show(frame, building, bar, requests));
            }
            let free_y = Rangef::new(
                bar.bottom(),
                toolbox.map_or(screen.bottom(), |card| card.top()),
            );
            self.dossier.show(frame, free_y, requests);
        }
        if let Some(page) = page {
            let is_on_show =
                self.open_panel == Some(Action::Build) && self.builder_panel.page == page;
            self.open_panel = (!is_on_show).then_some(Action::Build);
            self.builder_panel.page = page;
        }
    }

    /// Shows a panel under the bar. It reaches down to the dock, if that is below it.
    fn show_panel_card(
        &mut self,
        frame: &GuiFrame,
        panel: Action,
        bar: Rect,
        dock: Option<Rect>,
        requests: &mut Vec<Request>,
    ) {
        let screen = frame.screen();
        let width_pt = fitted_width(frame.context, PANEL_WIDTH_PT);
        let dock_below = dock.filter(|dock| dock.left() < width_pt + PANEL_CHROME_WIDTH_PT);
        let bottom = dock_below.map_or(screen.bottom(), |dock| dock.top());
        let mut scroll_height_pt =
            bottom - bar.bottom() - PANEL_CHROME_HEIGHT_PT - self.notices.height_pt();
        if frame.is_on_phone() && dock.is_some() {
            scroll_height_pt = scroll_height_pt.min(MAX_PHONE_PANEL_SHARE * screen.height());
        }

        let card_id = format!("{panel:?}");
        let inset = vec2(0.0, bar.height() + CARD_GAP_PT);
        show_card(frame.context, &card_id, Align2::LEFT_TOP, inset, |ui| {
            ui.set_width(width_pt);
            let title = match panel {
                Action::Build => self.builder_panel.page.title().into(),
                _ => panel.panel_title(),
            };
            if widgets::title_with_close_button(ui, &title) {
                match panel {
                    Action::Build => self.open_panel = None,
                    _ => requests.push(Request::Act(panel)),
                }
            }
            widgets::scroll_area(
                ui,
                (panel, self.builder_panel.page),
                scroll_height_pt,
                |ui| {
                    self.show_panel_contents(ui, frame, panel, requests);
                },
            );
            self.notices.show(ui, width_pt);
        });
    }

    /// Shows what scrolls in the panel that an action opens.
    fn show_panel_contents(
        &mut self,
        ui: &mut Ui,
        frame: &GuiFrame,
        panel: Action,
        requests: &mut Vec<Request>,
    ) {
        let status = frame.status;
        match panel {
            Action::City => self
                .city_panel
                .show(ui, status, self.mean_frame_s, requests),
            Action::Time => self.time_panel.show(ui, status, requests),
            Action::Intervene => self.intervene_panel.show(ui, status, requests),
            Action::Saves => {
                self.saves_panel
                    .show(ui, status, &mut self.settings.autosave, requests)
            }
            Action::Build => self.builder_panel.show(ui, status, requests),
            Action::Checks => checks::show(ui, status, requests),
            Action::Traffic => self.traffic_panel.show(ui, status, requests),
            Action::Export => self.export_panel.show(ui, status, requests),
            Action::Settings => {
                settings::show(ui, frame, &mut self.settings, &mut self.rebinding, requests)
            }
            _ => help::show(ui, frame),
        }
    }

    /// Shows the compass, the minimap, the dossier between the two, and the touch controls.
    fn show_right_side(
        &mut self,
        frame: &GuiFrame,
        bar: Rect,
        dock: Rect,
        requests: &mut Vec<Request>,
    ) {
        let compass = compass::show(frame, self.wayfinder.waypoint, bar);
        self.wayfinder
            .draw_waypoint_over_city(frame.context, frame.status);
        let minimap = minimap::has_room(frame, dock)
            .then(|| minimap::show(frame, &mut self.chart, &mut self.wayfinder, requests));
        let bottom_card = minimap.unwrap_or(dock);

        let free_y = Rangef::new(compass.bottom(), bottom_card.top());
        self.dossier.show(frame, free_y, requests);
        let dossier_covers_controls = frame.status.selection.is_some() && frame.is_on_phone();
        if !dossier_covers_controls {
            self.touch_controls
                .show(frame.context, frame.status, Some(bottom_card));
        }
    }
}

/// A faint dot in the middle of the screen.
fn draw_crosshair(context: &Context) {
    let painter = context.layer_painter(LayerId::background());
    painter.circle_filled(
        context.content_rect().center(),
        1.5,
        Color32::from_white_alpha(150),
    );
}
