//! The principals: who they are, where they are, and what they say.

use super::portrait::paint_portrait;
use crate::sim::civic::{Principal, ward_of_building};
use crate::ui::common::style::{FAINT, TEXT};
use crate::ui::common::widgets::{
    labelled_row, note_label, section_heading, value_row, wrapped_label,
};
use crate::ui::hud::dossier::{find_label, request_to_find};
use crate::ui::{ExplorerStatus, Request};
use crate::world::World;
use egui::{Align2, Button, FontId, Rect, RichText, Sense, Ui, Vec2, vec2};

const THUMBNAIL_PT: f32 = 34.0;
const PORTRAIT_PT: f32 = 84.0;

#[derive(Default)]
pub struct PeoplePage {
    /// The one whose page is open, by their number.
    chosen: Option<u32>,
    /// What they said when they were last asked.
    remarks: Vec<String>,
}

impl PeoplePage {
    pub fn show(&mut self, ui: &mut Ui, status: &ExplorerStatus, requests: &mut Vec<Request>) {
        let world = status.world;
        let cast = world.simulation().cast(world.city());
        if let Some(principal) = self.chosen.and_then(|person| cast.principal(person)) {
            return self.show_principal(ui, world, principal, requests);
        }
        if cast.principals.is_empty() {
            note_label(ui, "The town is too small for anyone to hold a post.");
        }
        let mut principals = Vec::from_iter(&cast.principals);
        principals.sort_by_key(|principal| principal.post.title);
        for principal in principals {
            if show_entry(ui, world, principal) {
                self.choose(Some(principal.person));
            }
        }
    }

    fn choose(&mut self, person: Option<u32>) {
        self.chosen = person;
        self.remarks.clear();
    }

    fn show_principal(
        &mut self,
        ui: &mut Ui,
        world: &World,
        principal: &Principal,
        requests: &mut Vec<Request>,
    ) {
        let person = principal.person;
        let building = world.simulation().residents.current_building(person);
        ui.horizontal(|ui| {
            let (frame, _) = ui.allocate_exact_size(Vec2::splat(PORTRAIT_PT), Sense::hover());
            paint_principal(ui, frame, world, principal);
            ui.vertical(|ui| {
                ui.label(RichText::new(world.resident_name(person)).heading());
                wrapped_label(
                    ui,
                    building.map_or("Out in the streets".into(), |building| {
                        format!("In {}", world.venue_name(building))
                    }),
                );
                if let Some(mission) = world.mission_text(person) {
                    note_label(ui, mission);
                }
            });
        });
        ui.horizontal(|ui| {
            if ui
                .button("Ask")
                .on_hover_text("Ask what they know")
                .clicked()
            {
                self.remarks = world
                    .remarks_of(principal)
                    .into_iter()
                    .map(|(_, remark)| remark)
                    .collect();
            }
            if ui.button(find_label(world, person)).clicked() {
                requests.push(request_to_find(world, person));
            }
            if ui.button("Everyone").clicked() {
                self.choose(None);
            }
        });
        for remark in &self.remarks {
            wrapped_label(ui, format!("“{remark}”"));
        }
        section_heading(ui, "About them");
        for fact in world.principal_facts(principal) {
            match fact.person {
                Some(other)
                    if labelled_row(ui, fact.label, |ui| ui.link(&fact.value)).clicked() =>
                {
                    self.choose(Some(other.person_number()))
                }
                Some(_) => {}
                None => value_row(ui, fact.label, fact.value),
            }
        }
    }
}

/// A line of the list, with a face, a name, a post and where they are. Returns whether it was clicked.
fn show_entry(ui: &mut Ui, world: &World, principal: &Principal) -> bool {
    let button = Button::selectable(false, "").min_size(vec2(ui.available_width(), THUMBNAIL_PT));
    let response = ui.add(button);
    if ui.is_rect_visible(response.rect) {
        let frame = Rect::from_min_size(response.rect.min, Vec2::splat(THUMBNAIL_PT));
        paint_principal(ui, frame, world, principal);
        let start = frame.right_center() + vec2(8.0, 0.0);
        let painter = ui.painter();
        painter.text(
            start + vec2(0.0, 1.0),
            Align2::LEFT_BOTTOM,
            world.resident_name(principal.person),
            FontId::proportional(14.0),
            TEXT,
        );
        painter.text(
            start + vec2(0.0, 1.0),
            Align2::LEFT_TOP,
            principal.post.title,
            FontId::proportional(11.5),
            FAINT,
        );
        let whereabouts = match world
            .simulation()
            .residents
            .current_building(principal.person)
        {
            Some(building) => world.ward_name(ward_of_building(world.city(), building)),
            None => "In the streets",
        };
        let end = response.rect.right_center() - vec2(10.0, 0.0);
        painter.text(
            end,
            Align2::RIGHT_CENTER,
            whereabouts,
            FontId::proportional(11.5),
            FAINT,
        );
    }
    response.clicked()
}

/// They smile if the law is as they want it, and scowl at an ordinance that they are against.
fn paint_principal(ui: &Ui, frame: Rect, world: &World, principal: &Principal) {
    let simulation = world.simulation();
    let want = principal.post.want;
    let cheer = match (simulation.law.has(want.ordinance), want.is_in_favour) {
        (true, true) => 1.0,
        (true, false) => -1.0,
        (false, true) => 0.1,
        (false, false) => 0.5,
    };
    let age = simulation.residents.register.age_group(principal.person);
    paint_portrait(ui.painter(), frame, principal.person, age, cheer);
}
