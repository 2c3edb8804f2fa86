//! Saving, recording a ride, and the list of what has been kept.

use crate::sim::environment::clock::{SECONDS_PER_DAY, duration_text};
use crate::ui::common::style::BAD;
use crate::ui::common::widgets::{remark, section};
use crate::ui::{Request, SaveRequest, Status};
use egui::{Button, Label, PointerButton, Pos2, Ui};

const DAY_S: f32 = SECONDS_PER_DAY as f32;
/// The second click of a double click lands within so many points of the first.
const DOUBLE_CLICK_SLOP: f32 = 4.0;

#[derive(Default)]
pub struct Shelf {
    /// The newest first.
    pub saves: Vec<Stored>,
    /// None if they are not files.
    pub folder: Option<String>,
    /// Whether a file can be dropped on the window.
    pub takes_drops: bool,
}

pub struct Stored {
    pub name: String,
    pub bytes: u64,
    pub age_s: f32,
}

#[derive(Default)]
pub struct SavesPanel {
    /// The save whose deletion waits to be confirmed.
    doomed: Option<String>,
    /// Where the pointer was when Delete was last pressed.
    doomed_at: Option<Pos2>,
}

impl SavesPanel {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        status: &Status,
        autosave: &mut bool,
        requests: &mut Vec<Request>,
    ) {
        let shelf = status.shelf;
        let is_recording = status.pace.recording_from.is_some();
        let mut save_requests = Vec::new();
        ui.horizontal_wrapped(|ui| {
            save_requests.extend(
                ui.add(Button::new("Save now").selected(true))
                    .clicked()
                    .then_some(SaveRequest::Save),
            );
            let ride = ui.button(if is_recording {
                "End the ride"
            } else {
                "Record a ride"
            });
            if ride.clicked() {
                // The keys are wanted for the ride.
                ride.surrender_focus();
                save_requests.push(SaveRequest::Record);
            }
            save_requests.extend(
                ui.button("Open a file…")
                    .clicked()
                    .then_some(SaveRequest::Choose),
            );
        });
        remark(
            ui,
            "A save holds the city with everyone in it. A ride opens where it began, and plays again exactly.",
        );
        ui.checkbox(autosave, "Save by itself as you play, and on leaving");
        section(ui, "Kept");
        if shelf.saves.is_empty() {
            remark(ui, "Nothing yet.");
        }
        for stored in &shelf.saves {
            save_requests.extend(self.entry(
                ui,
                stored,
                if shelf.folder.is_some() {
                    "Copy out"
                } else {
                    "Download"
                },
            ));
        }
        ui.separator();
        let place = shelf
            .folder
            .as_deref()
            .unwrap_or("this browser, until its data for this site is cleared");
        let dropping = if shelf.takes_drops {
            " Drop any other on the window to open it."
        } else {
            ""
        };
        remark(ui, format!("Saves are kept in {place}.{dropping}"));
        requests.extend(save_requests.into_iter().map(Request::File));
    }

    fn entry(
        &mut self,
        ui: &mut Ui,
        Stored { name, bytes, age_s }: &Stored,
        hand_over: &str,
    ) -> Option<SaveRequest> {
        let age = if *age_s < 2.0 * DAY_S {
            duration_text(*age_s)
        } else {
            format!("{:.0} days", age_s / DAY_S)
        };
        let mut save_request = None;
        ui.add(Label::new(name.trim_end_matches(".isolario")).truncate());
        ui.horizontal_wrapped(|ui| {
            if ui.button("Open").clicked() {
                save_request = Some(SaveRequest::Open(name.clone()));
            }
            if ui.button(hand_over).clicked() {
                save_request = Some(SaveRequest::HandOver(name.clone()));
            }
            if ui
                .add(Button::new("Delete").selected(self.doomed.as_ref() == Some(name)))
                .clicked()
            {
                self.doomed = Some(name.clone());
                self.doomed_at = ui.input(|input| input.pointer.interact_pos());
            }
            remark(ui, format!("{age} old, {:.1} MB", *bytes as f64 / 1e6));
        });
        if self.doomed.as_ref() == Some(name) {
            save_request = save_request.or(self
                .confirm_deletion(ui)
                .then(|| SaveRequest::Delete(name.clone())));
        }
        self.doomed.take_if(|_| save_request.is_some());
        save_request
    }

    /// On a line of its own, so that a double click or a second Enter on Delete confirms nothing.
    fn confirm_deletion(&mut self, ui: &mut Ui) -> bool {
        let line = ui.horizontal_wrapped(|ui| {
            ui.colored_label(BAD, "Delete it for good?");
            if ui.button("Keep it").clicked() {
                self.doomed = None;
            }
            let yes = ui.button("Yes, delete");
            // If a line above has closed, this one has moved up to where Delete was.
            let clicks = yes.interact_pointer_pos().zip(self.doomed_at);
            let is_double =
                clicks.is_some_and(|(second, first)| second.distance(first) < DOUBLE_CLICK_SLOP);
            yes.clicked() && !(is_double && yes.clicked_by(PointerButton::Primary))
        });
        line.inner
    }
}
