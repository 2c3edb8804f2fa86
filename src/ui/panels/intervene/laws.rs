//! The petitions that await an answer, and the ordinances.

use crate::sim::civic::{Petition, PetitionStage};
use crate::sim::interventions::Intervention;
use crate::sim::ordinances::Ordinance;
use crate::ui::Request;
use crate::ui::common::style::{ACCENT, TEXT};
use crate::ui::common::widgets::{note_label, section_heading, wrapped_label};
use crate::ui::hud::dossier::{find_label, request_to_find};
use crate::world::{Command, World};
use egui::{Button, Ui, vec2};

const MAX_ANSWERED_SHOWN: usize = 3;
/// A petition keeps its place for this long after its answer, so that no button moves under the pointer.
const ANSWER_SHOWN_TICKS: u64 = 300;

pub fn show(ui: &mut Ui, world: &World, requests: &mut Vec<Request>) {
    let petitions = &world.simulation().civic.petitions;
    section_heading(ui, "Petitions");
    let is_on_show = |petition: &&Petition| {
        petition.is_open() || world.simulation().raw_tick < petition.since_tick + ANSWER_SHOWN_TICKS
    };
    if !petitions.iter().any(|petition| is_on_show(&petition)) {
        note_label(ui, "Nobody is asking for anything just now.");
    }
    for petition in petitions.iter().filter(is_on_show) {
        show_petition(ui, world, petition, requests);
    }
    section_heading(ui, "Ordinances");
    note_label(
        ui,
        "Each person obeys or defies them, and any of them can backfire.",
    );
    for ordinance in Ordinance::ALL {
        requests.extend(show_ordinance(ui, world, ordinance).map(intervene));
    }
    let answered = Vec::from_iter(
        petitions
            .iter()
            .rev()
            .filter(|petition| !is_on_show(petition))
            .take(MAX_ANSWERED_SHOWN),
    );
    if !answered.is_empty() {
        section_heading(ui, "Earlier petitions");
    }
    for petition in answered {
        note_label(ui, world.petition_text(petition));
    }
}

fn intervene(intervention: Intervention) -> Request {
    Request::Command(Command::Intervene(intervention))
}

/// A petition can be answered only once its petitioner is in the hall.
fn show_petition(ui: &mut Ui, world: &World, petition: &Petition, requests: &mut Vec<Request>) {
    wrapped_label(ui, world.petition_text(petition));
    ui.horizontal(|ui| {
        for (label, is_granted) in [("Grant", true), ("Refuse", false)] {
            let button =
                ui.add_enabled(petition.stage == PetitionStage::Waiting, Button::new(label));
            if button
                .on_disabled_hover_text("Only someone who is waiting in the hall can be answered")
                .clicked()
            {
                requests.push(intervene(Intervention::Answer {
                    petition: Some(petition.number),
                    is_granted,
                }));
            }
        }
        if ui.button(find_label(world, petition.petitioner)).clicked() {
            requests.push(request_to_find(world, petition.petitioner));
        }
    });
}

fn show_ordinance(ui: &mut Ui, world: &World, ordinance: Ordinance) -> Option<Intervention> {
    let wording = ordinance.wording();
    let (label, color, intervention) = if world.simulation().law.has(ordinance) {
        ("Repeal", ACCENT, Intervention::Repeal(ordinance))
    } else {
        ("Enact", TEXT, Intervention::Enact(ordinance))
    };
    let row = ui.horizontal(|ui| {
        let is_clicked = ui
            .add(Button::new(label).min_size(vec2(68.0, 0.0)))
            .clicked();
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.colored_label(color, wording.title);
            note_label(ui, wording.rule);
        });
        is_clicked
    });
    row.inner.then_some(intervention)
}
