//! The map: the chart over the whole screen, with a list of places.

mod canvas;
pub mod chart_view;
pub mod closures;
pub mod legend;
pub mod markers;
pub mod minimap;
pub mod search;
pub mod wayfinder;

use super::common::notices::Notices;
use super::common::style::FAINT;
use super::common::widgets::{
    CARD_GAP_PT, fitted_width, note_label, pick_option, scroll_area, section_heading, show_card,
    text_field,
};
use super::status::GuiFrame;
use super::{ExplorerStatus, Request};
use crate::base::math::exp;
use crate::camera::MAX_BEYOND_CITY_M;
use crate::chart::{Layer, MAX_SCALE, MIN_SCALE};
use crate::city::{City, Place};
use canvas::ChartCanvas;
use chart_view::ChartView;
use egui::{
    Align2, Area, Button, Context, Id, Order, Response, RichText, Sense, TextEdit, Ui, pos2, vec2,
};
use glam::{Vec2, Vec3};
use legend::show_legend;
use wayfinder::Wayfinder;

const SEARCH_FIELD_ID: &str = "map search";
const LIST_WIDTH_PT: f32 = 264.0;
/// In points per metre.
const INITIAL_SCALE: f32 = 0.25;
/// How fast a held key slides the map.
const KEY_PAN_PT_PER_S: f32 = 600.0;
/// How fast a held key changes the logarithm of the scale.
const KEY_LOG_ZOOM_PER_S: f32 = 1.6;
/// Scrolling this far multiplies the scale by e.
const SCROLL_PT_PER_LOG_ZOOM: f32 = 220.0;

pub struct MapScreen {
    /// The ground in the middle of the screen.
    centre: Vec2,
    /// Points per metre.
    pub scale: f32,
    search_text: String,
    results: Option<SearchResults>,
    pending_pinch: Option<Pinch>,
    /// Whether the finger that is down has been part of a pinch, so that lifting it is no tap.
    has_pinched: bool,
}

struct SearchResults {
    /// What was searched for.
    text: String,
    places: Vec<Place>,
}

/// What two fingers have done since the last frame.
#[derive(Clone, Copy)]
struct Pinch {
    /// What the scale is to be multiplied by.
    factor: f32,
    /// The point of the screen about which to zoom.
    pivot: Vec2,
}

pub fn focus_search_field(context: &Context) {
    context.memory_mut(|memory| memory.request_focus(Id::new(SEARCH_FIELD_ID)));
}

impl MapScreen {
    /// A map that is centred on the player or the camera's focus.
    pub fn new(status: &ExplorerStatus) -> Self {
        Self {
            centre: status.focus.truncate(),
            scale: INITIAL_SCALE,
            search_text: String::new(),
            results: None,
            pending_pinch: None,
            has_pinched: false,
        }
    }

    pub fn has_search_text(&self) -> bool {
        !self.search_text.is_empty()
    }

    /// Notes that the next frame is to zoom by a further `factor`, about a point of the screen.
    pub fn pinch(&mut self, factor: f32, pivot: Vec2) {
        let earlier_factor = self.pending_pinch.map_or(1.0, |pinch| pinch.factor);
        self.pending_pinch = Some(Pinch {
            factor: factor * earlier_factor,
            pivot,
        });
        self.has_pinched = true;
    }

    /// Moves the map as keys do that are held for `seconds`. The axes run from -1 to 1: x slides
    /// right, y slides up the page, and z zooms out.
    pub fn pan_and_zoom(&mut self, axes: Vec3, seconds: f32) {
        self.centre += axes.truncate() * KEY_PAN_PT_PER_S * seconds / self.scale;
        self.zoom(exp(-KEY_LOG_ZOOM_PER_S * axes.z * seconds), self.centre);
    }

    /// Multiplies the scale, within its limits. The ground at `anchor` stays where it is shown.
    fn zoom(&mut self, factor: f32, anchor: Vec2) {
        let scale_before = self.scale;
        self.scale = (scale_before * factor).clamp(MIN_SCALE, MAX_SCALE);
        self.centre = anchor.lerp(self.centre, scale_before / self.scale);
    }

    /// Shows the chart behind all the cards, and the list of places under the bar.
    pub fn show(
        &mut self,
        frame: &GuiFrame,
        chart: &mut ChartView,
        wayfinder: &mut Wayfinder,
        bar_height_pt: f32,
        requests: &mut Vec<Request>,
    ) {
        let range = frame
            .status
            .world
            .city()
            .terrain
            .built_bounds
            .grown(MAX_BEYOND_CITY_M);
        self.centre = self.centre.clamp(range.min, range.max);
        let background = Area::new(Id::new("map"))
            .order(Order::Background)
            .fixed_pos(frame.screen().min)
            .sense(Sense::hover())
            .fade_in(false);
        background.show(frame.context, |ui| {
            self.show_chart(ui, frame, chart, wayfinder, requests);
        });
        self.show_places_card(frame, wayfinder, bar_height_pt, requests);
    }

    /// Draws the chart over the whole screen, and lets the pointer click, drag and zoom it.
    fn show_chart(
        &mut self,
        ui: &mut Ui,
        frame: &GuiFrame,
        chart: &mut ChartView,
        wayfinder: &mut Wayfinder,
        requests: &mut Vec<Request>,
    ) {
        let status = frame.status;
        let (rect, response) =
            ui.allocate_exact_size(frame.screen().size(), Sense::CLICK | Sense::DRAG);
        let canvas = ChartCanvas::new(ui.painter(), rect, self.centre, self.scale);
        chart.draw_tiles(&canvas, status);
        chart.draw_labels(&canvas);
        // After the labels, so that no name covers a sign.
        closures::draw_on_chart(&canvas, status.world);
        wayfinder.draw_on_chart(&canvas, status);
        canvas.draw_north_arrow(status.world.city(), 30.0);
        canvas.draw_scale_bar();

        if !self.has_pinched {
            wayfinder.handle_clicks(&canvas, &response, requests);
        }
        if !ui.input(|input| input.pointer.any_down()) {
            self.has_pinched = false;
        }
        self.handle_drag_and_zoom(ui, &canvas, &response);
    }

    /// Slides the map by this frame's drag, and zooms it by a pinch or else by the wheel.
    fn handle_drag_and_zoom(&mut self, ui: &Ui, canvas: &ChartCanvas, response: &Response) {
        let drag_pt = response.drag_delta();
        self.centre -= Vec2::new(drag_pt.x, -drag_pt.y) / self.scale;
        if let Some(Pinch { factor, pivot }) = self.pending_pinch.take() {
            // The canvas still has the centre from before the drag.
            let from_centre =
                canvas.screen_to_ground(pos2(pivot.x, pivot.y)) - canvas.viewport.centre;
            self.zoom(factor, self.centre + from_centre);
        } else if let Some(pointer) = response.hover_pos() {
            let factor = ui.input(|input| {
                exp(input.smooth_scroll_delta.y / SCROLL_PT_PER_LOG_ZOOM) * input.zoom_delta()
            });
            self.zoom(factor, canvas.screen_to_ground(pointer));
        }
    }

    /// Shows the search field, and under it the places that it finds.
    fn show_places_card(
        &mut self,
        frame: &GuiFrame,
        wayfinder: &mut Wayfinder,
        bar_height_pt: f32,
        requests: &mut Vec<Request>,
    ) {
        let list_height_pt = self.list_height_pt(frame, bar_height_pt);
        let inset = vec2(0.0, bar_height_pt + CARD_GAP_PT);
        show_card(frame.context, "places", Align2::LEFT_TOP, inset, |ui| {
            ui.set_width(LIST_WIDTH_PT);
            let is_entered = self.show_search_field(ui);
            let places = self.found_places(frame.status.world.city());
            let Some(best) = places.first() else {
                note_label(ui, "This city has no such place.");
                return;
            };
            // On a touch screen the text comes all at once with its Enter, before any match has
            // been seen.
            if is_entered && !frame.status.uses_touch {
                requests.push(Request::GoTo(best.clone()));
            }
            if let Some(height_pt) = list_height_pt
                && let Some(waypoint) = show_place_list(ui, places, height_pt, wayfinder, requests)
            {
                self.centre = waypoint;
            }
        });
    }

    /// The height of the list of places. On a phone the list would hide the chart, so there is
    /// none until something is typed.
    fn list_height_pt(&self, frame: &GuiFrame, bar_height_pt: f32) -> Option<f32> {
        let screen_height_pt = frame.screen().height();
        if frame.is_on_phone() {
            self.has_search_text().then_some(0.25 * screen_height_pt)
        } else {
            Some(screen_height_pt - bar_height_pt - 118.0)
        }
    }

    /// Returns whether Enter was just pressed in the field.
    fn show_search_field(&mut self, ui: &mut Ui) -> bool {
        let field = TextEdit::singleline(&mut self.search_text)
            .id(Id::new(SEARCH_FIELD_ID))
            .hint_text("Find a place or an address")
            .char_limit(100);
        text_field(ui, field)
    }

    /// Forgets the places that were found, which an edit may have changed.
    pub fn search_again(&mut self) {
        self.results = None;
    }

    /// The places that match the search text. They are searched for again only when it changes.
    fn found_places(&mut self, city: &City) -> &[Place] {
        self.results
            .take_if(|results| results.text != self.search_text);
        let results = self.results.get_or_insert_with(|| SearchResults {
            text: self.search_text.clone(),
            places: search::find_places(city, &self.search_text),
        });
        &results.places
    }
}

/// Lists places. One click makes a place the waypoint, and a second asks to go there. Returns the
/// waypoint if it was just set.
fn show_place_list(
    ui: &mut Ui,
    places: &[Place],
    height_pt: f32,
    wayfinder: &mut Wayfinder,
    requests: &mut Vec<Request>,
) -> Option<Vec2> {
    let mut new_waypoint = None;
    scroll_area(ui, "places", height_pt, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for place in places {
            let position = place.position.truncate();
            let is_waypoint = wayfinder.waypoint == Some(position);
            let is_clicked = show_place_row(ui, place, is_waypoint);
            if is_clicked && is_waypoint {
                requests.push(Request::GoTo(place.clone()));
                wayfinder.waypoint = None;
            } else if is_clicked {
                wayfinder.waypoint = Some(position);
                new_waypoint = Some(position);
            }
        }
    });
    new_waypoint
}

/// Shows a place's name and kind, with its note as a tooltip. Returns whether it was clicked.
fn show_place_row(ui: &mut Ui, place: &Place, is_selected: bool) -> bool {
    let kind = format!("{:?}", place.kind).to_lowercase();
    let button = Button::selectable(is_selected, &place.name)
        .right_text(RichText::new(kind).small().color(FAINT))
        .truncate()
        .min_size(vec2(ui.available_width(), 0.0));
    let row = ui.add(button);
    let is_clicked = row.clicked();
    if let Some(note) = &place.note {
        row.on_hover_text(note);
    }
    is_clicked
}

/// Shows the card at the map's bottom right: notices, the routes to the waypoint or else how to set
/// one, and the overlays.
pub fn show_legend_card(
    frame: &GuiFrame,
    wayfinder: &mut Wayfinder,
    notices: &mut Notices,
    requests: &mut Vec<Request>,
) {
    const TOUCH_HELP: &str = "Drag and pinch. Tap for a waypoint.";
    const MOUSE_HELP: &str =
        "Type to search; Esc closes the map. Click for a waypoint; double click to go there.";
    let status = frame.status;
    show_card(
        frame.context,
        "ways",
        Align2::RIGHT_BOTTOM,
        egui::Vec2::ZERO,
        |ui| {
            let width_pt = fitted_width(frame.context, LIST_WIDTH_PT + 20.0);
            ui.set_width(width_pt);
            notices.show(ui, width_pt);
            wayfinder.show_route_table(ui, status, requests);
            if wayfinder.waypoint.is_none() {
                note_label(
                    ui,
                    if status.uses_touch {
                        TOUCH_HELP
                    } else {
                        MOUSE_HELP
                    },
                );
            }
            show_overlay_section(ui, status.layer(), requests);
        },
    );
}

/// The choice of overlay, and the legend of the one that is on.
fn show_overlay_section(ui: &mut Ui, current: Option<Layer>, requests: &mut Vec<Request>) {
    section_heading(ui, "Overlay");
    let mut options = vec![(None, "None".to_owned())];
    options.extend(Layer::ALL.map(|layer| (Some(layer), format!("{layer:?}"))));
    if let Some(picked) = pick_option(ui, current, options) {
        requests.push(Request::SetLayer(picked));
    }
    if let Some(layer) = current {
        show_legend(ui, layer);
    }
}
