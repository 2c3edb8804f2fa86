//! The interface over the picture: panels that read the world and return requests.
//!
//! Lengths on the screen are in egui's points (`_pt`). A card is one of the dark rounded boxes
//! that hold widgets.

mod builder;
mod common;
mod hud;
mod layout;
mod map;
mod panels;
mod requests;
mod settings;
mod status;
#[cfg(test)]
mod tests;
mod tools;

pub use common::bindings::{Action, MODE_ACTIONS};
pub use common::fallback_glyphs::FallbackGlyphs;
pub use hud::touch_controls::{HeldStick, STICK_RADIUS_PT};
pub use panels::city::THUMBNAIL_SIZE_PT;
pub use panels::saves::{SaveList, SaveListEntry};
pub use requests::{MayorRequest, PhotoSettings, Request, SaveRequest, TimeRequest};
pub use settings::{QualityChoice, Settings};
pub use status::{BuildStatus, ExplorerStatus, Pace, RecipePreview, Selection};
pub use tools::{BuildTool, Drawing, Ghost, ToolChoice, ToolGroup};

use self::builder::toolbox::Toolbox;
use self::builder::{BuilderPage, BuilderPanel};
use crate::world::World;
use common::bindings::PANELS;
use common::key_caps::KeyboardLayout;
use common::notices::Notices;
use common::style;
use egui::Context;
use hud::dossier::DossierCard;
use hud::touch_controls::TouchControls;
use map::MapScreen;
use map::chart_view::ChartView;
use map::wayfinder::Wayfinder;
use panels::city::CityPanel;
use panels::export::ExportPanel;
use panels::intervene::IntervenePanel;
use panels::photo::PhotoPanel;
use panels::saves::SavesPanel;
use panels::time::TimePanel;
use panels::traffic::TrafficPanel;

/// The state of the whole interface.
pub struct GuiOverlay {
    pub settings: Settings,
    pub keyboard_layout: KeyboardLayout,
    pub notices: Notices,
    pub is_hidden: bool,
    /// The panel that is open, known by the action that opens it.
    pub open_panel: Option<Action>,
    /// The action that the next key will be bound to.
    pub rebinding: Option<Action>,
    /// Some while the map is open.
    pub map: Option<MapScreen>,
    pub wayfinder: Wayfinder,
    pub touch_controls: TouchControls,
    /// On a phone, whether the bar of panels is unfolded.
    is_menu_open: bool,
    dossier: DossierCard,
    chart: ChartView,
    builder_panel: BuilderPanel,
    toolbox: Toolbox,
    city_panel: CityPanel,
    export_panel: ExportPanel,
    intervene_panel: IntervenePanel,
    photo_panel: PhotoPanel,
    saves_panel: SavesPanel,
    time_panel: TimePanel,
    traffic_panel: TrafficPanel,
    /// How long a frame takes, averaged over about half a second.
    mean_frame_s: f64,
}

impl GuiOverlay {
    /// Gives `context` the interface's fonts and style, and starts with nothing open.
    pub fn new(context: &Context, world: &World, settings: Settings) -> Self {
        style::install(context);
        Self {
            settings,
            keyboard_layout: KeyboardLayout::default(),
            notices: Notices::default(),
            is_hidden: false,
            open_panel: None,
            rebinding: None,
            map: None,
            wayfinder: Wayfinder::default(),
            touch_controls: TouchControls::default(),
            is_menu_open: false,
            dossier: DossierCard::default(),
            chart: ChartView::new(world),
            builder_panel: BuilderPanel::default(),
            toolbox: Toolbox::default(),
            city_panel: CityPanel::new(world),
            export_panel: ExportPanel::default(),
            intervene_panel: IntervenePanel::default(),
            photo_panel: PhotoPanel::default(),
            saves_panel: SavesPanel::default(),
            time_panel: TimePanel::default(),
            traffic_panel: TrafficPanel::default(),
            mean_frame_s: 0.0,
        }
    }

    /// Drops the chart's tiles and the thumbnail, for a new graphics context that lacks them.
    pub fn drop_textures(&mut self, world: &World) {
        self.chart = ChartView::new(world);
        self.city_panel.drop_thumbnail();
        self.builder_panel.new_game.drop_thumbnails();
    }

    /// Drops all the state that belonged to the last city.
    fn reset_for_new_city(&mut self, world: &World) {
        self.chart = ChartView::new(world);
        self.city_panel = CityPanel::new(world);
        self.map = None;
        self.open_panel.take_if(|panel| *panel == Action::Build);
        self.wayfinder = Wayfinder::default();
        self.intervene_panel = IntervenePanel::default();
        self.traffic_panel = TrafficPanel::default();
    }

    /// Keeps up with a city that has been edited, or replaced by another.
    fn follow_city(&mut self, world: &World) {
        if self.chart.shows_revision_of(world) {
            self.chart.follow_edits(world);
            self.intervene_panel.follow_edit();
            self.wayfinder.directions = None;
            if let Some(map) = &mut self.map {
                map.search_again();
            }
        } else {
            self.reset_for_new_city(world);
        }
    }

    /// Takes a frame's length into the average, and ages the notices by it.
    pub fn record_frame_time(&mut self, seconds: f64) {
        const AVERAGING_S: f64 = 0.5;
        let weight = (seconds / AVERAGING_S).min(1.0);
        self.mean_frame_s += (seconds - self.mean_frame_s) * weight;
        self.notices.age_by(seconds);
    }

    /// Binds a key, by its web name, to the action that is waiting for one. None gives up.
    pub fn rebind(&mut self, key: Option<&str>) {
        let (Some(action), Some(key)) = (self.rebinding.take(), key) else {
            return;
        };
        let bindings = &mut self.settings.keys;
        let displaced = Action::all().find(|&other| other != action && bindings.key(other) == key);
        let cap = self.keyboard_layout.cap(key);
        let is_bound = bindings.bind(action, key);
        if !is_bound {
            self.rebinding = Some(action);
            self.notices
                .add(format!("{cap} cannot be bound. Press another key, or Esc."));
        } else if let Some(displaced) = displaced {
            let description = displaced.description();
            let new_cap = self.keyboard_layout.cap(bindings.key(displaced));
            self.notices.add(format!(
                "{cap} was the key for “{description}”, which is now on {new_cap}."
            ));
        }
    }

    /// Gives the keyboard to the map's search field, if the map is open and no text field has it.
    /// Returns whether it did.
    pub fn focus_map_search(&self, context: &Context) -> bool {
        let is_needed = self.map.is_some() && !context.text_edit_focused();
        if is_needed {
            map::focus_search_field(context);
        }
        is_needed
    }

    /// Whether something is open whose widgets Tab moves between.
    pub fn has_focusable_widgets(&self, status: &ExplorerStatus) -> bool {
        let is_something_open =
            self.open_panel.is_some() || self.map.is_some() || status.is_in_photo_mode();
        is_something_open && !self.is_hidden
    }

    /// Carries out an action if it is the interface's own. Returns what is left to ask of the
    /// explorer.
    pub fn handle_action(&mut self, action: Action, status: &ExplorerStatus) -> Option<Request> {
        self.is_menu_open = false;
        let is_in_photo_mode = status.is_in_photo_mode();
        match action {
            Action::Hide => self.toggle_hidden(),
            Action::Open if is_in_photo_mode => return Some(self.photo_panel.shutter_request()),
            Action::Map if !is_in_photo_mode => self.toggle_map(status),
            Action::Photo => {
                self.close_all_and_unhide();
                return Some(Request::Act(action));
            }
            Action::Build if is_in_photo_mode => {}
            Action::Build if status.world.game().is_none() => {
                self.builder_panel.page = BuilderPage::NewGame;
                self.toggle_panel(action)
            }
            Action::Build => {
                self.close_all_and_unhide();
                return Some(Request::Act(action));
            }
            _ if !is_in_photo_mode && PANELS.contains(&action) => self.toggle_panel(action),
            _ => return Some(Request::Act(action)),
        }
        // Whatever was waiting for a key or a confirmation is given up.
        self.rebinding = None;
        self.saves_panel = SavesPanel::default();
        let shows_saves = self.open_panel == Some(Action::Saves);
        shows_saves.then_some(Request::Saves(SaveRequest::List))
    }

    /// Hides or shows the interface. Hiding it leaves a notice of how to get it back.
    fn toggle_hidden(&mut self) {
        self.is_hidden = !self.is_hidden;
        self.map = None;
        if self.is_hidden {
            let cap = self
                .keyboard_layout
                .cap(self.settings.keys.key(Action::Hide));
            self.notices.add(format!(
                "The interface is hidden. {cap} or Esc brings it back."
            ));
        }
    }

    fn toggle_map(&mut self, status: &ExplorerStatus) {
        let was_open = self.map.is_some();
        self.close_all_and_unhide();
        if !was_open {
            self.map = Some(MapScreen::new(status));
        }
    }

    /// Closes a panel if it is on show, and otherwise opens it in place of whatever is.
    fn toggle_panel(&mut self, panel: Action) {
        let was_on_show = self.open_panel == Some(panel) && !self.is_hidden;
        self.close_all_and_unhide();
        if !was_on_show {
            self.open_panel = Some(panel);
        }
    }

    fn close_all_and_unhide(&mut self) {
        self.map = None;
        self.open_panel = None;
        self.is_hidden = false;
    }

    /// Undoes the topmost thing, as Escape does. Returns a request if that is the explorer's own:
    /// photo mode or the selection.
    pub fn close_topmost(&mut self, status: &ExplorerStatus) -> Option<Request> {
        if self.is_hidden {
            self.is_hidden = false;
        } else if self.map.is_some() {
            self.map = None;
        } else if self.open_panel.is_some() {
            self.open_panel = None;
        } else if status.is_in_photo_mode() {
            return Some(Request::Act(Action::Photo));
        } else {
            return Some(Request::Dismiss);
        }
        None
    }

    /// Renders chart tiles for as long as `has_time` allows. Returns whether more frames are
    /// needed, to show the tiles or to take a notice down.
    pub fn do_background_work(&mut self, context: &Context, has_time: &dyn Fn() -> bool) -> bool {
        let lacked_tiles = self.chart.render_missing_tiles(context, has_time);
        lacked_tiles || !self.notices.is_empty()
    }
}
