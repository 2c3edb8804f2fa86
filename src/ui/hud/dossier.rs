//! What is known of the selected building, vehicle or person, and why it is as it is.

use super::compass;
use super::hints::{Hint, show_hints};
use crate::base::id::{Thing, ThingId};
use crate::city::PlaceKind;
use crate::ui::common::style::ACCENT;
use crate::ui::common::widgets::{
    CARD_GAP_PT, SCREEN_MARGIN_PT, labelled_row, note_label, scroll_area, section_heading,
    show_card, title_with_close_button, value_row, wrapped_label,
};
use crate::ui::status::GuiFrame;
use crate::ui::{Action, ExplorerStatus, Request, Selection};
use crate::world::{Subject, World};
use egui::{Align2, Button, Rangef, Ui, vec2};

/// The height that the card's title, buttons and frame take beyond what scrolls in it.
const CHROME_HEIGHT_PT: f32 = 104.0;
const MAX_PHONE_SCROLL_HEIGHT_PT: f32 = 200.0;

#[derive(Default)]
pub struct DossierCard {
    /// The thing whose "Why?" or "Ask" button is on.
    explained: Option<ThingId>,
}

impl DossierCard {
    /// Shows the card at the right within `free_y`, if anything is selected. Until the dossier is
    /// opened, it has only a title and hints.
    pub fn show(&mut self, frame: &GuiFrame, free_y: Rangef, requests: &mut Vec<Request>) {
        let selection = frame.status.selection;
        if self.explained != selection.map(|selection| selection.subject.id) {
            self.explained = None;
        }
        let Some(Selection {
            subject,
            is_dossier_open: is_open,
        }) = selection
        else {
            return;
        };
        let mut scroll_height_pt = free_y.span() - CHROME_HEIGHT_PT;
        if frame.is_on_phone() {
            scroll_height_pt = scroll_height_pt.min(MAX_PHONE_SCROLL_HEIGHT_PT);
        }
        let inset = vec2(0.0, free_y.min - SCREEN_MARGIN_PT + CARD_GAP_PT);
        show_card(frame.context, "dossier", Align2::RIGHT_TOP, inset, |ui| {
            ui.set_width(compass::WIDTH_PT);
            ui.spacing_mut().item_spacing.y = 3.0;
            if title_with_close_button(ui, &subject.title) {
                requests.push(Request::Dismiss);
            }
            if is_open {
                self.show_body(ui, frame.status, subject, scroll_height_pt, requests);
            } else {
                let open = Hint::for_action(frame.keys, Action::Open, "open");
                let next = Hint::for_action(frame.keys, Action::Next, "next");
                show_hints(ui, &[open, next]);
            }
        });
    }

    /// The buttons, and under them either the subject's facts or the reasons for what is amiss.
    fn show_body(
        &mut self,
        ui: &mut Ui,
        status: &ExplorerStatus,
        subject: &Subject,
        scroll_height_pt: f32,
        requests: &mut Vec<Request>,
    ) {
        let world = status.world;
        let reasons = world.explain(subject.id);
        let cast = world.simulation().cast(world.city());
        let principal = cast
            .principal(subject.id.person_number())
            .filter(|_| subject.id.decode() == Thing::Person);
        ui.horizontal(|ui| {
            requests.extend(show_travel_button(ui, status, subject));
            if principal.is_some() {
                self.show_toggle(ui, "Ask", subject.id);
            } else if !reasons.is_empty() || self.explained.is_some() {
                self.show_toggle(ui, "Why?", subject.id);
            }
        });
        scroll_area(ui, ("dossier", subject.id), scroll_height_pt, |ui| {
            if let Some(principal) = principal.filter(|_| self.explained.is_some()) {
                for (_, remark) in world.remarks_of(principal) {
                    wrapped_label(ui, format!("“{remark}”"));
                }
            } else if self.explained.is_some() {
                let sentences = reasons.iter().map(|reason| world.statement_text(reason));
                show_reasons(ui, sentences.collect());
            } else {
                for fact in &subject.facts {
                    match fact.person {
                        Some(person) => {
                            let link = labelled_row(ui, fact.label, |ui| ui.link(&fact.value));
                            requests.extend(
                                link.on_hover_text("Find them")
                                    .clicked()
                                    .then(|| request_to_find(world, person.person_number())),
                            );
                        }
                        None => value_row(ui, fact.label, &fact.value),
                    }
                }
            }
        });
    }

    /// The button that switches between a thing's facts and its explanation, or what they say.
    fn show_toggle(&mut self, ui: &mut Ui, label: &str, id: ThingId) {
        let is_on = self.explained.is_some();
        if ui.add(Button::new(label).selected(is_on)).clicked() {
            self.explained = if is_on { None } else { Some(id) };
        }
    }
}

/// Shows "Go there" for a building, or "Follow" for a person or a vehicle. Returns what a click
/// asks for.
fn show_travel_button(ui: &mut Ui, status: &ExplorerStatus, subject: &Subject) -> Option<Request> {
    match subject.id.decode() {
        Thing::Building(index) => ui
            .button("Go there")
            .clicked()
            .then(|| request_to_visit(status.world, index)),
        Thing::Person | Thing::Vehicle => {
            // A driver is followed on from their car to the door.
            let target = status.world.traveller_of(subject.id).unwrap_or(subject.id);
            let is_followed = status.followed == Some(target);
            let button = ui.add(Button::new("Follow").selected(is_followed));
            let to_follow = if is_followed { None } else { Some(target) };
            button.clicked().then_some(Request::Follow(to_follow))
        }
        _ => None,
    }
}

fn request_to_visit(world: &World, building: usize) -> Request {
    let city = world.city();
    let view = city.place_for_building(&city.buildings[building]);
    Request::GoTo(view.named(world.building_name(building), PlaceKind::Building))
}

/// What a button says that makes a [`request_to_find`].
pub fn find_label(world: &World, person: u32) -> &'static str {
    match world.simulation().residents.current_building(person) {
        Some(_) => "Go to the door",
        None => "Follow",
    }
}

/// Asks to follow the person with a number, or to go to the building that they are in.
pub fn request_to_find(world: &World, person: u32) -> Request {
    match world.simulation().residents.current_building(person) {
        Some(building) => request_to_visit(world, building),
        None => Request::Follow(Some(ThingId::person(person))),
    }
}

/// A numbered list of why something is amiss, or a note that nothing is.
pub fn show_reasons(ui: &mut Ui, sentences: Vec<String>) {
    if sentences.is_empty() {
        note_label(ui, "Nothing is amiss with it now.");
        return;
    }
    section_heading(ui, "Why");
    for (sentence, number) in sentences.into_iter().zip(1..) {
        ui.horizontal_top(|ui| {
            ui.colored_label(ACCENT, format!("{number}"));
            wrapped_label(ui, sentence);
        });
    }
}
