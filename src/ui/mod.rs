//! The overlay: panels that read the world and return requests.

mod bindings;
mod chart_view;
mod checks_panel;
mod city_panel;
mod compass;
mod export_panel;
mod help_panel;
mod hud;
mod map;
mod photo_panel;
mod settings;
mod settings_panel;
mod style;
#[cfg(test)]
mod tests;
mod time_panel;
mod traffic_panel;
mod wayfinder;
mod widgets;

pub use bindings::{Action, MODES};
pub use city_panel::THUMBNAIL;
pub use export_panel::Order;
pub use settings::Settings;

use crate::camera::{Camera, Rig};
use crate::chart::{Layer, Tints};
use crate::checks::Check;
use crate::city::Place;
use crate::recipe::Recipe;
use crate::render::Quality;
use crate::world::{Command, Subject, World};
use egui::{Align2, Context, Ui, vec2};
use std::sync::Arc;
use tiny_skia::Pixmap;
use widgets::card;

const PANEL_WIDTH: f32 = 384.0;
const PANELS: [(Action, &str); 7] = [
    (Action::Help, "Help"),
    (Action::City, "City"),
    (Action::Time, "Time"),
    (Action::Checks, "Checks"),
    (Action::Traffic, "Traffic"),
    (Action::Settings, "Settings"),
    (Action::Export, "Export"),
];

/// What the user has asked for.
#[derive(Clone, Debug)]
pub enum Request {
    Command(Command),
    /// Whatever its key does.
    Act(Action),
    GoTo(Place),
    GoToSpot(glam::Vec2),
    /// None for automatic.
    Quality(Option<Quality>),
    Build(Recipe),
    Thumbnail(Recipe),
    Checks,
    Layer(Option<Layer>),
    Optics(Optics),
    /// With so many pixels on its longer side.
    Photograph(u32),
    /// None cancels the one that is under way.
    Export(Option<Order>),
    Dismiss,
    CopyLink,
}

/// The photo camera's settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Optics {
    pub fov_deg: f32,
    /// Doublings of the light.
    pub stops: f32,
}

/// What the panels show.
pub struct Status<'a> {
    pub world: &'a World,
    pub rig: &'a Rig,
    pub camera: Camera,
    /// The player, or what the camera circles.
    pub focus: glam::Vec3,
    pub quality: Quality,
    pub is_automatic: bool,
    pub is_paused: bool,
    /// Some in photo mode.
    pub optics: Option<Optics>,
    pub checks: &'a [Check],
    /// How far the checks, a new city and an export have come while they are under way.
    pub checking: Option<f32>,
    pub building: Option<f32>,
    pub exporting: Option<f32>,
    pub thumbnail: Option<&'a (Recipe, Pixmap)>,
    pub tints: Option<&'a Arc<Tints>>,
    /// With whether its dossier is open.
    pub chosen: Option<(&'a Subject, bool)>,
}

pub struct Overlay {
    pub settings: Settings,
    pub is_hidden: bool,
    /// The action that opened it.
    pub panel: Option<Action>,
    /// The action that the next key will be bound to.
    pub rebinding: Option<Action>,
    pub map: Option<map::Map>,
    pub wayfinder: wayfinder::Wayfinder,
    chart: chart_view::ChartView,
    city: city_panel::CityPanel,
    traffic: traffic_panel::TrafficPanel,
    export: export_panel::ExportPanel,
    photo_side: u32,
    /// Each with the seconds for which it will still be shown.
    notices: Vec<(String, f64)>,
    /// Averaged over about half a second.
    frame_s: f64,
}

impl Overlay {
    pub fn new(context: &Context, world: &World, settings: Settings) -> Self {
        style::apply(context);
        Self {
            settings,
            is_hidden: false,
            panel: None,
            rebinding: None,
            map: None,
            wayfinder: Default::default(),
            chart: chart_view::ChartView::new(world),
            city: city_panel::CityPanel::new(world),
            traffic: Default::default(),
            export: Default::default(),
            photo_side: photo_panel::SIZES[0].0,
            notices: Vec::new(),
            frame_s: 0.0,
        }
    }

    pub fn count_frame(&mut self, seconds: f64) {
        self.frame_s += (seconds - self.frame_s) * (seconds / 0.5).min(1.0);
        self.notices.retain_mut(|(_, left_s)| std::mem::replace(left_s, *left_s - seconds.min(0.5)) > 0.0);
    }

    pub fn notify(&mut self, text: String) {
        self.notices.retain(|notice| notice.0 != text);
        let reading_s = 3.0 + text.len() as f64 / 25.0;
        self.notices.push((text, reading_s));
    }

    /// Whether something is open that Tab moves about in.
    pub fn has_widgets(&self, status: &Status) -> bool {
        !self.is_hidden && (self.panel.is_some() || self.map.is_some() || status.optics.is_some())
    }

    /// Does an action if it is the overlay's own, and otherwise returns what to ask of the explorer.
    pub fn act(&mut self, action: Action, status: &Status) -> Option<Request> {
        match (action, status.optics) {
            (Action::Hide, _) => (self.is_hidden, self.map) = (!self.is_hidden, None),
            (Action::Open, Some(_)) => return Some(Request::Photograph(self.photo_side)),
            (Action::Map, None) => {
                (self.map, self.panel, self.is_hidden) =
                    (self.map.is_none().then(|| map::Map::new(status)), None, false)
            }
            (Action::Photo, _) => {
                (self.map, self.panel, self.is_hidden) = (None, None, false);
                return Some(Request::Act(action));
            }
            (_, None) if PANELS.iter().any(|panel| panel.0 == action) => {
                (self.panel, self.map, self.is_hidden) =
                    (Some(action).filter(|_| self.is_hidden || self.panel != Some(action)), None, false)
            }
            _ => return Some(Request::Act(action)),
        }
        self.rebinding = None;
        None
    }

    /// Closes the topmost thing, as Escape does.
    pub fn back(&mut self, status: &Status) -> Option<Request> {
        let was_own = std::mem::take(&mut self.is_hidden) || self.map.take().is_some() || self.panel.take().is_some();
        (!was_own).then(|| if status.optics.is_some() { Request::Act(Action::Photo) } else { Request::Dismiss })
    }

    /// Makes chart tiles for as long as `has_time` allows. Returns whether there is more to do, or to stop showing.
    pub fn work(&mut self, context: &Context, has_time: &dyn Fn() -> bool) -> bool {
        self.chart.work(context, has_time) || !self.notices.is_empty()
    }

    pub fn show(&mut self, ui: &mut Ui, status: &Status, is_captured: bool) -> Vec<Request> {
        let (context, mut requests) = (&ui.ctx().clone(), Vec::new());
        if !self.chart.is_of(status.world) {
            (self.chart, self.wayfinder, self.map) =
                (chart_view::ChartView::new(status.world), Default::default(), None);
        }
        self.wayfinder.follow(status);
        // A slider must not grow under the hand that drags it.
        if !context.input(|input| input.pointer.any_down()) {
            context.set_zoom_factor(self.settings.interface_scale);
        }
        context.all_styles_mut(|style| style.animation_time = if self.settings.reduced_motion { 0.0 } else { 0.1 });
        match status.optics {
            _ if self.is_hidden => {}
            Some(optics) => {
                photo_panel::show(context, status, optics, &mut self.photo_side, &self.settings.keys, &mut requests)
            }
            None => self.explore(context, status, is_captured, &mut requests),
        }
        hud::notices(
            context,
            self.notices.iter().map(|notice| notice.0.as_str()),
            status.building.filter(|_| self.panel != Some(Action::City)),
        );
        widgets::show_focus(context);
        self.map.take_if(|_| requests.iter().any(|request| matches!(request, Request::GoTo(_) | Request::GoToSpot(_))));
        requests
    }

    fn explore(&mut self, context: &Context, status: &Status, is_captured: bool, requests: &mut Vec<Request>) {
        let open = self.panel.or(self.map.as_ref().map(|_| Action::Map));
        let bar = hud::bar(context, &self.settings.keys, open, requests);
        if let Some(map) = &mut self.map {
            return map.show(context, status, (&mut self.chart, &mut self.wayfinder), bar.height(), requests);
        }
        let dock = hud::dock(context, status, &self.settings.keys, is_captured, requests);
        if let Some(panel) = self.panel {
            let is_over_dock = dock.left() < PANEL_WIDTH + 44.0;
            let height = if is_over_dock { dock.top() } else { context.content_rect().bottom() } - bar.bottom() - 76.0;
            card(context, &format!("{panel:?}"), Align2::LEFT_TOP, vec2(0.0, bar.height() + 8.0), |ui| {
                self.panel(ui, panel, height, status, requests)
            });
        }
        let compass = compass::show(context, status, self.wayfinder.waypoint);
        self.wayfinder.show(context, status, &mut self.chart, dock, requests);
        hud::dossier(context, status, &self.settings.keys, compass.height() + 8.0, requests);
        if is_captured && status.rig.is_within() {
            context.layer_painter(egui::LayerId::background()).circle_filled(
                context.content_rect().center(),
                1.5,
                egui::Color32::from_white_alpha(150),
            );
        }
    }

    fn panel(&mut self, ui: &mut Ui, panel: Action, height: f32, status: &Status, requests: &mut Vec<Request>) {
        ui.set_width(PANEL_WIDTH);
        if widgets::title(ui, panel.meaning().trim_end_matches(" panel")) {
            requests.push(Request::Act(panel));
        }
        widgets::scrolled(ui, panel, height, |ui| match panel {
            Action::City => self.city.show(ui, status, self.frame_s, requests),
            Action::Time => time_panel::show(ui, status, requests),
            Action::Checks => checks_panel::show(ui, status, requests),
            Action::Traffic => self.traffic.show(ui, status, requests),
            Action::Export => self.export.show(ui, status, requests),
            Action::Settings => settings_panel::show(ui, &mut self.settings, &mut self.rebinding, status, requests),
            _ => help_panel::show(ui, &self.settings.keys),
        });
    }
}
