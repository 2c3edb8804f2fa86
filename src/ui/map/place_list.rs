//! The map's card of places: the search field, the city's places and the far territories.

use super::search;
use super::wayfinder::Wayfinder;
use crate::chart::{Territory, whereabouts};
use crate::city::{City, Place};
use crate::ui::Request;
use crate::ui::common::style::FAINT;
use crate::ui::common::widgets::{
    CARD_GAP_PT, note_label, pick_option, scroll_area, show_card, text_field,
};
use crate::ui::status::GuiFrame;
use egui::{Align2, Button, Context, Id, Response, RichText, TextEdit, Ui, vec2};
use glam::{DVec2, Vec2};

const SEARCH_FIELD_ID: &str = "map search";
pub const LIST_WIDTH_PT: f32 = 264.0;

#[derive(Default)]
pub struct PlaceList {
    search_text: String,
    results: Option<SearchResults>,
    /// The list that was asked for. Until one is, a phone shows none and a desk the city's.
    tab: Option<ListTab>,
}

#[derive(Clone, Copy, PartialEq)]
enum ListTab {
    City,
    Territories,
}

struct SearchResults {
    /// What was searched for.
    text: String,
    places: Vec<Place>,
}

/// Where the user has asked the chart to fly.
pub enum ListChoice {
    /// Back to the player or the camera's focus.
    Home,
    Place(Vec2),
    Territory(DVec2),
}

pub fn focus_search_field(context: &Context) {
    context.memory_mut(|memory| memory.request_focus(Id::new(SEARCH_FIELD_ID)));
}

impl PlaceList {
    pub fn has_search_text(&self) -> bool {
        !self.search_text.is_empty()
    }

    /// Forgets the places that were found, which an edit may have changed.
    pub fn search_again(&mut self) {
        self.results = None;
    }

    /// Shows the card under the bar. Returns what was chosen in it.
    pub fn show(
        &mut self,
        frame: &GuiFrame,
        territories: &[Territory],
        wayfinder: &mut Wayfinder,
        bar_height_pt: f32,
        requests: &mut Vec<Request>,
    ) -> Option<ListChoice> {
        let city = frame.status.world.city();
        let screen_height_pt = frame.screen().height();
        let mut choice = None;
        let inset = vec2(0.0, bar_height_pt + CARD_GAP_PT);
        show_card(frame.context, "places", Align2::LEFT_TOP, inset, |ui| {
            ui.set_width(LIST_WIDTH_PT);
            // On a touch screen the text comes all at once with its Enter, before any match has
            // been seen.
            let is_entered = self.show_search_field(ui) && !frame.status.uses_touch;
            let mut listed = search::matching_territories(territories, &self.search_text);
            let mut tab = Some(ListTab::City);
            if !self.has_search_text() {
                tab = self.show_tabs(ui, frame.is_on_phone(), &mut choice);
                listed.retain(|_| tab == Some(ListTab::Territories));
            }
            let places = match tab {
                None => return,
                Some(ListTab::City) => self.found_places(city),
                Some(ListTab::Territories) => &[],
            };
            match (places.first(), listed.first()) {
                (None, None) if territories.is_empty() => note_label(ui, "Surveying…"),
                (None, None) => note_label(ui, "This chart has no such place."),
                (Some(best), _) if is_entered => requests.push(Request::GoTo(best.clone())),
                (None, Some(best)) if is_entered => {
                    choice = Some(ListChoice::Territory(best.spot.ground))
                }
                _ => {}
            }
            let height_pt = match (frame.is_on_phone(), tab) {
                (true, Some(ListTab::City)) => 0.25 * screen_height_pt,
                _ => screen_height_pt - ui.cursor().top() - 34.0,
            };
            // An area of its own for each list, since one that has shrunk is slow to grow again.
            scroll_area(ui, ("places", places.is_empty()), height_pt, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                if let Some(waypoint) = show_place_rows(ui, places, wayfinder, requests) {
                    choice = Some(ListChoice::Place(waypoint));
                }
                for territory in listed {
                    if show_territory_row(ui, city, territory) {
                        choice = Some(ListChoice::Territory(territory.spot.ground));
                    }
                }
            });
        });
        // On a phone the list would hide where the chart flies.
        if choice.is_some() && frame.is_on_phone() {
            self.tab.take_if(|tab| *tab == ListTab::Territories);
        }
        choice
    }

    /// Returns whether Enter was just pressed in the field.
    fn show_search_field(&mut self, ui: &mut Ui) -> bool {
        let field = TextEdit::singleline(&mut self.search_text)
            .id(Id::new(SEARCH_FIELD_ID))
            .hint_text("Find a place or an address")
            .char_limit(100);
        text_field(ui, field)
    }

    /// Shows the choice of list, and the way back to the city. Returns the list to show.
    fn show_tabs(
        &mut self,
        ui: &mut Ui,
        is_on_phone: bool,
        choice: &mut Option<ListChoice>,
    ) -> Option<ListTab> {
        let default = (!is_on_phone).then_some(ListTab::City);
        let current = self.tab.or(default);
        let tabs = [
            (Some(ListTab::City), "The city"),
            (Some(ListTab::Territories), "Far away"),
        ];
        ui.horizontal(|ui| {
            if let Some(picked) = pick_option(ui, current, tabs) {
                // A second tap folds a phone's list away.
                self.tab = picked.filter(|_| !is_on_phone || picked != current);
            }
            if ui.button("Back to me").clicked() {
                *choice = Some(ListChoice::Home);
            }
        });
        self.tab.or(default)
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
fn show_place_rows(
    ui: &mut Ui,
    places: &[Place],
    wayfinder: &mut Wayfinder,
    requests: &mut Vec<Request>,
) -> Option<Vec2> {
    let mut new_waypoint = None;
    for place in places {
        let position = place.position.truncate();
        let is_waypoint = wayfinder.waypoint == Some(position);
        let kind = format!("{:?}", place.kind).to_lowercase();
        let row = show_row(ui, &place.name, kind, is_waypoint);
        if row.clicked() && is_waypoint {
            requests.push(Request::GoTo(place.clone()));
            wayfinder.waypoint = None;
        } else if row.clicked() {
            wayfinder.waypoint = Some(position);
            new_waypoint = Some(position);
        }
        if let Some(note) = &place.note {
            row.on_hover_text(note);
        }
    }
    new_waypoint
}

/// Shows a territory's name and whereabouts. Returns whether it was clicked.
fn show_territory_row(ui: &mut Ui, city: &City, territory: &Territory) -> bool {
    let row = show_row(
        ui,
        &territory.name,
        whereabouts(city, territory.spot.ground),
        false,
    );
    row.on_hover_text(territory.note(city)).clicked()
}

fn show_row(ui: &mut Ui, name: &str, detail: String, is_selected: bool) -> Response {
    let button = Button::selectable(is_selected, name)
        .right_text(RichText::new(detail).small().color(FAINT))
        .truncate()
        .min_size(vec2(ui.available_width(), 0.0));
    ui.add(button)
}
