//! The map: the endless chart over the whole screen, with a list of places.

mod canvas;
pub mod chart_view;
pub mod closures;
pub mod legend;
pub mod markers;
pub mod minimap;
mod place_list;
pub mod search;
pub mod wayfinder;

pub use place_list::focus_search_field;

use super::common::notices::Notices;
use super::common::widgets::{fitted_width, note_label, pick_option, section_heading, show_card};
use super::status::GuiFrame;
use super::{ExplorerStatus, Request};
use crate::base::math::exp;
use crate::camera::MAX_BEYOND_CITY_M;
use crate::chart::{
    ChartFlight, ChartViewport, Layer, MAX_REACH_M, MAX_SCALE, MIN_SCALE, Territory,
};
use canvas::ChartCanvas;
use chart_view::ChartView;
use egui::{Align2, Area, Id, Order, Rect, Response, Sense, Ui, pos2};
use glam::{DVec2, Vec2, Vec3};
use legend::show_legend;
use place_list::{LIST_WIDTH_PT, ListChoice, PlaceList};
use wayfinder::Wayfinder;

/// In points per metre.
const INITIAL_SCALE: f32 = 0.25;
/// How fast a held key slides the map.
const KEY_PAN_PT_PER_S: f32 = 600.0;
/// How fast a held key changes the logarithm of the scale.
const KEY_LOG_ZOOM_PER_S: f32 = 1.6;
/// Scrolling this far multiplies the scale by e.
const SCROLL_PT_PER_LOG_ZOOM: f32 = 220.0;
/// A double click on ground that nobody can go to multiplies the scale by this.
const DESCENT_FACTOR: f32 = 4.0;

pub struct MapScreen {
    /// The ground in the middle of the screen.
    centre: DVec2,
    /// Points per metre.
    pub scale: f32,
    /// Whether the chart jumps to a place, and does not fly.
    pub is_motion_reduced: bool,
    flight: Option<ChartFlight>,
    places: PlaceList,
    /// Where the card of overlays was in the last frame.
    legend_card: Rect,
    pending_pinch: Option<Pinch>,
    /// Whether the finger that is down has been part of a pinch, so that lifting it is no tap.
    has_pinched: bool,
}

/// What two fingers have done since the last frame.
#[derive(Clone, Copy)]
struct Pinch {
    /// What the scale is to be multiplied by.
    factor: f32,
    /// The point of the screen about which to zoom.
    pivot: Vec2,
}

impl MapScreen {
    /// A map that is centred on the player or the camera's focus.
    pub fn new(status: &ExplorerStatus) -> Self {
        Self {
            centre: status.focus.truncate().into(),
            scale: INITIAL_SCALE,
            is_motion_reduced: false,
            flight: None,
            places: PlaceList::default(),
            legend_card: Rect::NOTHING,
            pending_pinch: None,
            has_pinched: false,
        }
    }

    pub fn has_search_text(&self) -> bool {
        self.places.has_search_text()
    }

    /// Forgets the places that were found, which an edit may have changed.
    pub fn search_again(&mut self) {
        self.places.search_again();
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

    /// Moves the map as keys do that are held for `seconds`, or with none held flies it on. The axes
    /// run from -1 to 1: x slides right, y slides up the page, and z zooms out.
    pub fn pan_and_zoom(&mut self, axes: Vec3, seconds: f32) {
        self.slide(axes.truncate() * KEY_PAN_PT_PER_S * seconds);
        self.zoom(exp(-KEY_LOG_ZOOM_PER_S * axes.z * seconds), self.centre);
        if let Some(flight) = &mut self.flight {
            let viewport = flight.advance(seconds);
            self.centre = viewport.centre;
            self.scale = viewport.scale;
        }
        self.flight.take_if(|flight| flight.has_landed());
    }

    /// Moves the centre by so many points right and up the page, which ends any flight.
    fn slide(&mut self, offset_pt: Vec2) {
        if offset_pt != Vec2::ZERO {
            self.flight = None;
            let reach = DVec2::splat(MAX_REACH_M);
            self.centre = (self.centre + (offset_pt / self.scale).as_dvec2()).clamp(-reach, reach);
        }
    }

    /// Multiplies the scale, within its limits, which ends any flight. The ground at `anchor` stays
    /// where it is shown.
    fn zoom(&mut self, factor: f32, anchor: DVec2) {
        if factor != 1.0 {
            self.flight = None;
            let scale_before = self.scale;
            self.scale = (scale_before * factor).clamp(MIN_SCALE, MAX_SCALE);
            self.centre = anchor + (self.centre - anchor) * f64::from(scale_before / self.scale);
        }
    }

    /// Starts a flight to a place and a scale, or under reduced motion jumps there.
    fn fly_to(&mut self, frame: &GuiFrame, centre: DVec2, scale: f32) {
        let scale = scale.clamp(MIN_SCALE, MAX_SCALE);
        frame.context.request_repaint();
        if self.is_motion_reduced {
            self.centre = centre;
            self.scale = scale;
            return;
        }
        let from = ChartViewport {
            centre: self.centre,
            size: Vec2::new(frame.screen().width(), frame.screen().height()),
            scale: self.scale,
        };
        self.flight = Some(ChartFlight::new(
            from,
            ChartViewport {
                centre,
                scale,
                ..from
            },
        ));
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
        let background = Area::new(Id::new("map"))
            .order(Order::Background)
            .fixed_pos(frame.screen().min)
            .sense(Sense::hover())
            .fade_in(false);
        background.show(frame.context, |ui| {
            self.show_chart(ui, frame, chart, wayfinder, requests);
        });
        let street_scale = self.scale.max(INITIAL_SCALE);
        match self.places.show(
            frame,
            chart.territories(),
            wayfinder,
            bar_height_pt,
            requests,
        ) {
            Some(ListChoice::Home) => {
                self.fly_to(frame, frame.status.focus.truncate().into(), street_scale)
            }
            Some(ListChoice::Place(position)) => self.fly_to(frame, position.into(), street_scale),
            Some(ListChoice::Territory(centre)) => {
                self.fly_to(
                    frame,
                    centre,
                    frame.screen().size().max_elem() / Territory::SPAN_M,
                );
            }
            None => {}
        }
        if self.flight.is_some() {
            frame.context.request_repaint();
        }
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
        let city = status.world.city();
        let (rect, response) =
            ui.allocate_exact_size(frame.screen().size(), Sense::CLICK | Sense::DRAG);
        let canvas = ChartCanvas::new(ui.painter(), rect, self.centre, self.scale);
        chart.draw_tiles(&canvas, status);
        chart.draw_labels(&canvas);
        // After the labels, so that no name covers a sign.
        if canvas.viewport.shows_town_of(city) {
            closures::draw_on_chart(&canvas, status.world);
            wayfinder.draw_on_chart(&canvas, status);
        }
        canvas.draw_north_arrow(city, 30.0);
        // On a narrow screen the card of overlays would hide the scale bar.
        let is_under_card = self.legend_card.left() < rect.center().x + 90.0;
        let rise_pt = if is_under_card {
            rect.bottom() - self.legend_card.top()
        } else {
            0.0
        };
        canvas.draw_scale_bar(city, rise_pt);

        if !self.has_pinched {
            self.handle_clicks(frame, &canvas, &response, wayfinder, requests);
        }
        if !ui.input(|input| input.pointer.any_down()) {
            self.has_pinched = false;
        }
        self.handle_drag_and_zoom(ui, &canvas, &response);
    }

    /// Clicks near the city are for the waypoint. Further off, a double click descends.
    fn handle_clicks(
        &mut self,
        frame: &GuiFrame,
        canvas: &ChartCanvas,
        response: &Response,
        wayfinder: &mut Wayfinder,
        requests: &mut Vec<Request>,
    ) {
        let Some(pointer) = response.interact_pointer_pos() else {
            return;
        };
        let ground = canvas.screen_to_ground(pointer);
        let city = frame.status.world.city();
        let is_in_reach = canvas.viewport.shows_town_of(city)
            && city.terrain.built_bounds.distance_outside(ground.as_vec2()) < MAX_BEYOND_CITY_M;
        if is_in_reach || response.secondary_clicked() {
            wayfinder.handle_clicks(canvas, response, requests);
        } else if response.double_clicked() {
            self.fly_to(frame, ground, DESCENT_FACTOR * self.scale);
        }
    }

    /// Slides the map by this frame's drag, and zooms it by a pinch or else by the wheel.
    fn handle_drag_and_zoom(&mut self, ui: &Ui, canvas: &ChartCanvas, response: &Response) {
        let drag_pt = response.drag_delta();
        self.slide(Vec2::new(-drag_pt.x, drag_pt.y));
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

    /// Shows the card at the map's bottom right: notices, the routes to the waypoint or else how to set
    /// one, and the overlays.
    pub fn show_legend_card(
        &mut self,
        frame: &GuiFrame,
        wayfinder: &mut Wayfinder,
        notices: &mut Notices,
        requests: &mut Vec<Request>,
    ) {
        const TOUCH_HELP: &str = "Drag and pinch. Tap for a waypoint.";
        const MOUSE_HELP: &str = "Type to search; Esc closes the map. Near the city, click for a waypoint, or double click to go there.";
        let status = frame.status;
        self.legend_card = show_card(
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
