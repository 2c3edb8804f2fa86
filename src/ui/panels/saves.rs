//! Saving, recording a ride, and the list of what has been kept.

use crate::sim::environment::clock::{SECONDS_PER_DAY, duration_text};
use crate::ui::common::style::BAD;
use crate::ui::common::widgets::{note_label, section_heading};
use crate::ui::{ExplorerStatus, Request, SaveRequest};
use egui::{Button, Label, PointerButton, Pos2, Response, Ui};

const EXPLANATION: &str = "A save holds the city with everyone in it. \
    A ride opens where it began, and plays again exactly.";
/// The second click of a double click lands within this distance of the first.
const DOUBLE_CLICK_SLOP_PT: f32 = 4.0;

/// The saves that are kept, and where.
#[derive(Default)]
pub struct SaveList {
    /// The newest first.
    pub saves: Vec<SaveListEntry>,
    /// None if they are kept in a browser rather than as files.
    pub folder: Option<String>,
    /// Whether a file can be dropped on the window.
    pub accepts_drops: bool,
}

pub struct SaveListEntry {
    pub name: String,
    pub bytes: u64,
    pub age_s: f32,
}

#[derive(Default)]
pub struct SavesPanel {
    pending_deletion: Option<PendingDeletion>,
}

/// A deletion that waits to be confirmed.
struct PendingDeletion {
    name: String,
    /// Where the pointer was when Delete was pressed.
    clicked_at: Option<Pos2>,
}

impl SavesPanel {
    /// Shows the buttons that save and open, the autosave setting, and the list of saves.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        status: &ExplorerStatus,
        autosave: &mut bool,
        requests: &mut Vec<Request>,
    ) {
        let list = status.save_list;
        show_main_buttons(ui, status, requests);
        note_label(ui, EXPLANATION);
        ui.checkbox(autosave, "Save by itself as you play, and on leaving");

        section_heading(ui, "Kept");
        if list.saves.is_empty() {
            note_label(ui, "Nothing yet.");
        }
        let copy_label = if list.folder.is_some() {
            "Copy out"
        } else {
            "Download"
        };
        for save in &list.saves {
            if let Some(request) = self.show_save(ui, save, copy_label) {
                self.pending_deletion = None;
                requests.push(Request::Saves(request));
            }
        }
        ui.separator();
        note_label(ui, storage_text(list));
    }

    fn is_pending_deletion(&self, save: &SaveListEntry) -> bool {
        self.pending_deletion
            .as_ref()
            .is_some_and(|pending| pending.name == save.name)
    }

    /// Shows one save's name, buttons, age and size. Returns what a click asks for.
    fn show_save(
        &mut self,
        ui: &mut Ui,
        save: &SaveListEntry,
        copy_label: &str,
    ) -> Option<SaveRequest> {
        let name = &save.name;
        let mut request = None;
        ui.add(Label::new(name.trim_end_matches(".isolario")).truncate());
        ui.horizontal_wrapped(|ui| {
            if ui.button("Open").clicked() {
                request = Some(SaveRequest::Open(name.clone()));
            }
            if ui.button(copy_label).clicked() {
                request = Some(SaveRequest::CopyOut(name.clone()));
            }
            let delete = Button::new("Delete").selected(self.is_pending_deletion(save));
            if ui.add(delete).clicked() {
                self.pending_deletion = Some(PendingDeletion {
                    name: name.clone(),
                    clicked_at: ui.input(|input| input.pointer.interact_pos()),
                });
            }
            let megabytes = save.bytes as f64 / 1e6;
            note_label(
                ui,
                format!("{} old, {megabytes:.1} MB", age_text(save.age_s)),
            );
        });
        if self.is_pending_deletion(save) && self.confirm_deletion(ui) {
            request.get_or_insert(SaveRequest::Delete(name.clone()));
        }
        request
    }

    /// Asks whether to delete, and returns whether the user just agreed. The question has a line of
    /// its own, so that a double click or a second Enter on Delete confirms nothing.
    fn confirm_deletion(&mut self, ui: &mut Ui) -> bool {
        let first_click = self
            .pending_deletion
            .as_ref()
            .and_then(|pending| pending.clicked_at);
        let line = ui.horizontal_wrapped(|ui| {
            ui.colored_label(BAD, "Delete it for good?");
            if ui.button("Keep it").clicked() {
                self.pending_deletion = None;
            }
            let yes = ui.button("Yes, delete");
            // If a line above has closed, this one has moved up to where Delete was.
            yes.clicked() && !is_double_click(&yes, first_click)
        });
        line.inner
    }
}

/// Whether a button was just clicked with the pointer still where it was at `first_click`.
fn is_double_click(button: &Response, first_click: Option<Pos2>) -> bool {
    let (Some(first), Some(second)) = (first_click, button.interact_pointer_pos()) else {
        return false;
    };
    button.clicked_by(PointerButton::Primary) && second.distance(first) < DOUBLE_CLICK_SLOP_PT
}

/// The buttons that save, record a ride and open a file.
fn show_main_buttons(ui: &mut Ui, status: &ExplorerStatus, requests: &mut Vec<Request>) {
    let is_recording = status.pace.recording_from.is_some();
    ui.horizontal_wrapped(|ui| {
        if ui.add(Button::new("Save now").selected(true)).clicked() {
            requests.push(Request::Saves(SaveRequest::Save));
        }
        let record = ui.button(if is_recording {
            "End the ride"
        } else {
            "Record a ride"
        });
        if record.clicked() {
            // The keys are wanted for the ride.
            record.surrender_focus();
            requests.push(Request::Saves(SaveRequest::ToggleRecording));
        }
        if ui.button("Open a file…").clicked() {
            requests.push(Request::Saves(SaveRequest::PickFile));
        }
    });
}

/// A duration in words, and from two days on, in days.
fn age_text(age_s: f32) -> String {
    const DAY_S: f32 = SECONDS_PER_DAY as f32;
    if age_s < 2.0 * DAY_S {
        duration_text(age_s)
    } else {
        format!("{:.0} days", age_s / DAY_S)
    }
}

/// Says where saves are kept, and whether others can be dropped on the window.
fn storage_text(list: &SaveList) -> String {
    const BROWSER: &str = "this browser, until its data for this site is cleared";
    let place = list.folder.as_deref().unwrap_or(BROWSER);
    let mut text = format!("Saves are kept in {place}.");
    if list.accepts_drops {
        text += " Drop any other on the window to open it.";
    }
    text
}
