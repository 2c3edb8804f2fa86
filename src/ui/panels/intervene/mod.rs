//! The place to govern: what can be done to a street, the laws and the petitions, how the wards take
//! it, and what the principals and the newspaper say.

mod laws;
mod paper;
mod people;
mod portrait;
mod street;
mod ward_map;
mod wards;

use crate::ui::common::widgets::edit_option;
use crate::ui::{ExplorerStatus, Request};
use egui::Ui;

#[derive(Clone, Copy, Default, PartialEq)]
enum IntervenePage {
    #[default]
    Street,
    Laws,
    Wards,
    People,
    Paper,
}

#[derive(Default)]
pub struct IntervenePanel {
    page: IntervenePage,
    street: street::StreetPage,
    wards: wards::WardsPage,
    people: people::PeoplePage,
    paper: paper::PaperPage,
}

impl IntervenePanel {
    pub fn show(&mut self, ui: &mut Ui, status: &ExplorerStatus, requests: &mut Vec<Request>) {
        let is_anyone_waiting = status.world.simulation().waiting_petition(None).is_some();
        let laws = if is_anyone_waiting {
            "Laws •"
        } else {
            "Laws"
        };
        let pages = [
            (IntervenePage::Street, "Street"),
            (IntervenePage::Laws, laws),
            (IntervenePage::Wards, "Wards"),
            (IntervenePage::People, "People"),
            (IntervenePage::Paper, "Paper"),
        ];
        edit_option(ui, &mut self.page, pages);
        match self.page {
            IntervenePage::Street => self.street.show(ui, status, requests),
            IntervenePage::Laws => laws::show(ui, status.world, requests),
            IntervenePage::Wards => self.wards.show(ui, status, requests),
            IntervenePage::People => self.people.show(ui, status, requests),
            IntervenePage::Paper => self.paper.show(ui, status.world),
        }
    }

    /// Forgets what was worked out from the city before it was edited.
    pub fn follow_edit(&mut self) {
        self.street = Default::default();
        self.wards.forget_map();
    }
}
