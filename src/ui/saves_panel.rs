//! Saving, recording a ride, and the list of what has been kept.

use super::widgets::{remark, section};
use super::{Filing, Request, Status};
use crate::sim::clock::{SECONDS_PER_DAY, duration_text};
use egui::{Button, Label, Ui};

const DAY_S: f32 = SECONDS_PER_DAY as f32;

#[derive(Default)]
pub struct Shelf {
    /// The newest first.
    pub saves: Vec<Stored>,
    /// None if they are not files.
    pub folder: Option<String>,
}

pub struct Stored {
    pub name: String,
    pub bytes: u64,
    pub age_s: f32,
}

#[derive(Default)]
pub struct SavesPanel {
    /// The save that one more click deletes.
    doomed: Option<String>,
}

impl SavesPanel {
    pub fn show(&mut self, ui: &mut Ui, status: &Status, autosave: &mut bool, requests: &mut Vec<Request>) {
        let (shelf, is_recording, mut filings) = (status.shelf, status.pace.recording_from.is_some(), Vec::new());
        ui.horizontal_wrapped(|ui| {
            filings.extend(ui.add(Button::new("Save now").selected(true)).clicked().then_some(Filing::Save));
            let ride = ui.button(if is_recording { "End the ride" } else { "Record a ride" });
            if ride.clicked() {
                // The keys are wanted for the ride.
                ride.surrender_focus();
                filings.push(Filing::Record);
            }
            filings.extend((shelf.folder.is_none() && ui.button("Open a file…").clicked()).then_some(Filing::Choose));
        });
        remark(ui, "A save holds the city with everyone in it. A ride opens where it began, and plays again exactly.");
        ui.checkbox(autosave, "Save after every two minutes of play");
        section(ui, "Kept");
        if shelf.saves.is_empty() {
            remark(ui, "Nothing yet.");
        }
        for stored in &shelf.saves {
            filings.extend(self.entry(ui, stored, if shelf.folder.is_some() { "Copy out" } else { "Download" }));
        }
        ui.separator();
        let place = shelf.folder.as_deref().unwrap_or("this browser, until its data for this site is cleared");
        remark(ui, format!("Saves are kept in {place}. Drop any other on the window to open it."));
        requests.extend(filings.into_iter().map(Request::File));
    }

    fn entry(&mut self, ui: &mut Ui, Stored { name, bytes, age_s }: &Stored, hand_over: &str) -> Option<Filing> {
        let age = if *age_s < 2.0 * DAY_S { duration_text(*age_s) } else { format!("{:.0} days", age_s / DAY_S) };
        let is_doomed = self.doomed.as_ref() == Some(name);
        ui.add(Label::new(name.trim_end_matches(".isolario")).truncate());
        let row = ui.horizontal_wrapped(|ui| {
            let presses = ["Open", hand_over, if is_doomed { "Really delete" } else { "Delete" }]
                .map(|verb| ui.button(verb).clicked());
            remark(ui, format!("{age} old, {:.1} MB", *bytes as f64 / 1e6));
            presses
        });
        let [opens, hands_over, deletes] = row.inner;
        if opens || hands_over || deletes {
            self.doomed = (deletes && !is_doomed).then(|| name.clone());
        }
        if opens {
            Some(Filing::Open(name.clone()))
        } else if hands_over {
            Some(Filing::HandOver(name.clone()))
        } else {
            (deletes && is_doomed).then(|| Filing::Delete(name.clone()))
        }
    }
}
