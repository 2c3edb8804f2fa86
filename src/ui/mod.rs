//! The overlay: panels that read the world and return requests.

mod common;
mod hud;
mod map;
mod panels;
mod requests;
mod settings;
mod status;
#[cfg(test)]
mod tests;

pub use common::bindings::{Action, MODES};
pub use common::spare_letters::SpareLetters;
pub use hud::touch_controls::STICK_REACH;
pub use panels::city::THUMBNAIL;
pub use panels::saves::{Shelf, Stored};
pub use requests::{PhotoSettings, Request, SaveRequest, Timing};
pub use settings::{QualityChoice, Settings};
pub use status::{Pace, Status};

use crate::world::World;
use common::key_caps::{KeyCaps, KeyboardLayout};
use common::notices::Notices;
use common::widgets::{card, fitted};
use common::{style, widgets};
use egui::{Align2, Context, Ui, vec2};

const PANEL_WIDTH: f32 = 384.0;
const PANELS: [(Action, &str); 9] = [
    (Action::Help, "Help"),
    (Action::City, "City"),
    (Action::Time, "Time"),
    (Action::Checks, "Checks"),
    (Action::Traffic, "Traffic"),
    (Action::Settings, "Settings"),
    (Action::Export, "Export"),
    (Action::Intervene, "Intervene"),
    (Action::Saves, "Saves"),
];

pub struct Overlay {
    pub settings: Settings,
    pub layout: KeyboardLayout,
    pub notices: Notices,
    pub is_hidden: bool,
    /// The action that opened it.
    pub panel: Option<Action>,
    /// The action that the next key will be bound to.
    pub rebinding: Option<Action>,
    pub map: Option<map::Map>,
    pub wayfinder: map::wayfinder::Wayfinder,
    pub touch_controls: hud::touch_controls::TouchControls,
    /// On a phone, whether the bar of panels is unfolded.
    is_menu_open: bool,
    time: panels::time::TimePanel,
    intervene: panels::intervene::IntervenePanel,
    saves: panels::saves::SavesPanel,
    dossier: hud::dossier::Dossier,
    chart: map::chart_view::ChartView,
    city: panels::city::CityPanel,
    traffic: panels::traffic::TrafficPanel,
    export: panels::export::ExportPanel,
    photo_side: u32,
    /// Averaged over about half a second.
    frame_s: f64,
}

impl Overlay {
    pub fn new(context: &Context, world: &World, settings: Settings) -> Self {
        style::apply(context);
        Self {
            settings,
            layout: KeyboardLayout::default(),
            notices: Notices::default(),
            is_hidden: false,
            panel: None,
            rebinding: None,
            map: None,
            wayfinder: Default::default(),
            touch_controls: Default::default(),
            is_menu_open: false,
            time: Default::default(),
            intervene: Default::default(),
            saves: Default::default(),
            dossier: Default::default(),
            chart: map::chart_view::ChartView::new(world),
            city: panels::city::CityPanel::new(world),
            traffic: Default::default(),
            export: Default::default(),
            photo_side: panels::photo::SIZES[0].0,
            frame_s: 0.0,
        }
    }

    /// For a graphics context that has none of them.
    pub fn forget_pictures(&mut self, world: &World) {
        self.chart = map::chart_view::ChartView::new(world);
        self.city.thumbnail = None;
    }

    /// Drops all that was of the last city.
    fn change_city(&mut self, world: &World) {
        self.chart = map::chart_view::ChartView::new(world);
        self.city = panels::city::CityPanel::new(world);
        self.map = None;
        self.wayfinder = Default::default();
        self.intervene = Default::default();
        self.traffic = Default::default();
    }

    pub fn count_frame(&mut self, seconds: f64) {
        self.frame_s += (seconds - self.frame_s) * (seconds / 0.5).min(1.0);
        self.notices.count_frame(seconds);
    }

    /// Gives a key, by its web name, to the action that is waiting for one. None gives up.
    pub fn rebind(&mut self, key: Option<&str>) {
        let Some((action, key)) = self.rebinding.take().zip(key) else {
            return;
        };
        let bindings = &mut self.settings.keys;
        let owner = Action::all().find(|&other| other != action && bindings.key(other) == key);
        if !bindings.bind(action, key) {
            self.rebinding = Some(action);
            self.notices.add(format!(
                "{} cannot be bound. Press another key, or Esc.",
                self.layout.cap(key)
            ));
        } else if let Some(owner) = owner {
            let taken = self.layout.cap(key);
            let given = self.layout.cap(bindings.key(owner));
            self.notices.add(format!(
                "{taken} was the key for “{}”, which is now on {given}.",
                owner.meaning()
            ));
        }
    }

    /// Gives the keyboard to the map's search, and returns true, if the map is open and its search lacks it.
    pub fn focus_map_search(&self, context: &Context) -> bool {
        let is_needed = self.map.is_some() && !context.text_edit_focused();
        if is_needed {
            map::focus_search(context);
        }
        is_needed
    }

    fn toggle_hidden(&mut self) {
        self.is_hidden ^= true;
        self.map = None;
        if self.is_hidden {
            let key = self.layout.cap(self.settings.keys.key(Action::Hide));
            self.notices.add(format!(
                "The interface is hidden. {key} or Esc brings it back."
            ));
        }
    }

    /// Whether something is open that Tab moves about in.
    pub fn has_widgets(&self, status: &Status) -> bool {
        !self.is_hidden
            && (self.panel.is_some() || self.map.is_some() || status.photo_settings.is_some())
    }

    /// Does an action if it is the overlay's own, and otherwise returns what to ask of the explorer.
    pub fn act(&mut self, action: Action, status: &Status) -> Option<Request> {
        self.is_menu_open = false;
        match (action, status.photo_settings) {
            (Action::Hide, _) => self.toggle_hidden(),
            (Action::Open, Some(_)) => return Some(Request::Photograph(self.photo_side)),
            (Action::Map, None) => {
                self.map = self.map.is_none().then(|| map::Map::new(status));
                self.panel = None;
                self.is_hidden = false;
            }
            (Action::Photo, _) => {
                self.map = None;
                self.panel = None;
                self.is_hidden = false;
                return Some(Request::Act(action));
            }
            (_, None) if PANELS.iter().any(|panel| panel.0 == action) => {
                self.panel = (self.is_hidden || self.panel != Some(action)).then_some(action);
                self.map = None;
                self.is_hidden = false;
            }
            _ => return Some(Request::Act(action)),
        }
        self.rebinding = None;
        self.saves = Default::default();
        (self.panel == Some(Action::Saves)).then_some(Request::File(SaveRequest::List))
    }

    /// Closes the topmost thing, as Escape does.
    pub fn back(&mut self, status: &Status) -> Option<Request> {
        let was_own = std::mem::take(&mut self.is_hidden)
            || self.map.take().is_some()
            || self.panel.take().is_some();
        (!was_own).then(|| {
            if status.photo_settings.is_some() {
                Request::Act(Action::Photo)
            } else {
                Request::Dismiss
            }
        })
    }

    /// Makes chart tiles for as long as `has_time` allows. Returns whether there is more to do, or to stop showing.
    pub fn work(&mut self, context: &Context, has_time: &dyn Fn() -> bool) -> bool {
        self.chart.work(context, has_time) || !self.notices.is_empty()
    }

    pub fn show(&mut self, ui: &mut Ui, status: &Status, is_captured: bool) -> Vec<Request> {
        let context = &ui.ctx().clone();
        let mut requests = Vec::new();
        if !self.chart.is_of(status.world) {
            self.change_city(status.world);
        }
        self.touch_controls.clear();
        self.wayfinder.follow(status);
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
            style.spacing.interact_size.y = if status.is_touched { 28.0 } else { 18.0 };
        });
        self.notices.building = status.building.filter(|_| self.panel != Some(Action::City));
        let keys = &self.layout.caps(&self.settings.keys);
        match status.photo_settings {
            _ if self.is_hidden => self.show_notices_alone(context),
            Some(_) => {
                panels::photo::show(
                    context,
                    status,
                    &mut self.photo_side,
                    keys,
                    &mut self.notices,
                    &mut requests,
                );
                self.touch_controls.show(context, status, None);
            }
            None => self.explore(context, status, keys, is_captured, &mut requests),
        }
        widgets::show_focus(context);
        self.map.take_if(|_| {
            requests
                .iter()
                .any(|request| matches!(request, Request::GoTo(_) | Request::GoToSpot(_)))
        });
        requests
    }

    fn show_notices_alone(&mut self, context: &Context) {
        if !self.notices.is_empty() {
            card(
                context,
                "notices",
                Align2::CENTER_BOTTOM,
                egui::Vec2::ZERO,
                |ui| self.notices.show(ui, fitted(context, PANEL_WIDTH)),
            );
        }
    }

    fn explore(
        &mut self,
        context: &Context,
        status: &Status,
        keys: &KeyCaps,
        is_captured: bool,
        requests: &mut Vec<Request>,
    ) {
        let open = self.panel.or(self.map.as_ref().map(|_| Action::Map));
        let is_on_phone = status.is_on_phone(context);
        let bar = hud::bar(
            context,
            keys,
            open,
            is_on_phone.then_some(&mut self.is_menu_open),
            requests,
        );
        if let Some(map) = &mut self.map {
            map.show(
                context,
                status,
                (&mut self.chart, &mut self.wayfinder),
                bar.height(),
                requests,
            );
            return map::legend_card(
                context,
                status,
                &mut self.wayfinder,
                &mut self.notices,
                requests,
            );
        }
        map::closures::mark_from_above(context, status);
        let screen = context.content_rect();
        let width = fitted(context, PANEL_WIDTH);
        // A phone on its side has no height to spare for the dock under a panel.
        let has_dock = !(is_on_phone && self.panel.is_some() && screen.aspect_ratio() > 1.0);
        let notices = self.panel.is_none().then_some(&mut self.notices);
        let dock =
            has_dock.then(|| hud::dock(context, status, keys, is_captured, notices, requests));
        let floor = dock
            .filter(|dock| dock.left() < width + 44.0)
            .map_or(screen.bottom(), |dock| dock.top());
        if let Some(panel) = self.panel {
            // Some of the city stays in view on a phone, to be tapped and watched.
            let most = if is_on_phone && has_dock {
                0.45 * screen.height()
            } else {
                f32::INFINITY
            };
            card(
                context,
                &format!("{panel:?}"),
                Align2::LEFT_TOP,
                vec2(0.0, bar.height() + 8.0),
                |ui| {
                    ui.set_width(width);
                    let height = (floor - bar.bottom() - 76.0 - self.notices.height()).min(most);
                    self.panel(ui, panel, height, status, keys, requests);
                    self.notices.show(ui, width);
                },
            );
        }
        let is_crowded = is_on_phone || screen.width() < PANEL_WIDTH + hud::compass::WIDTH + 80.0;
        if is_crowded && self.panel.is_some() || is_on_phone && self.is_menu_open {
            return;
        }
        let compass = hud::compass::show(context, status, self.wayfinder.waypoint, bar);
        let dock = dock.unwrap_or(screen);
        let minimap = self
            .wayfinder
            .show(context, status, &mut self.chart, dock, requests);
        let room = [
            compass.bottom(),
            minimap.map_or(dock.top(), |minimap| minimap.top()),
        ];
        if !(self.dossier.show(context, status, keys, room, requests) && is_on_phone) {
            self.touch_controls
                .show(context, status, Some(minimap.unwrap_or(dock)));
        }
        if is_captured && status.rig.is_within() {
            context
                .layer_painter(egui::LayerId::background())
                .circle_filled(
                    context.content_rect().center(),
                    1.5,
                    egui::Color32::from_white_alpha(150),
                );
        }
    }

    fn panel(
        &mut self,
        ui: &mut Ui,
        panel: Action,
        height: f32,
        status: &Status,
        keys: &KeyCaps,
        requests: &mut Vec<Request>,
    ) {
        if widgets::title(ui, panel.meaning().trim_end_matches(" panel")) {
            requests.push(Request::Act(panel));
        }
        widgets::scrolled(ui, panel, height, |ui| match panel {
            Action::City => self.city.show(ui, status, self.frame_s, requests),
            Action::Time => self.time.show(ui, status, requests),
            Action::Intervene => self.intervene.show(ui, status, requests),
            Action::Saves => self
                .saves
                .show(ui, status, &mut self.settings.autosave, requests),
            Action::Checks => panels::checks::show(ui, status, requests),
            Action::Traffic => self.traffic.show(ui, status, requests),
            Action::Export => self.export.show(ui, status, requests),
            Action::Settings => panels::settings::show(
                ui,
                &mut self.settings,
                &mut self.rebinding,
                status,
                keys,
                requests,
            ),
            _ => panels::help::show(ui, keys, status.is_touched),
        });
    }
}
