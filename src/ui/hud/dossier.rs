//! What is known of the building, vehicle or person that was chosen, and why it is as it is.

use super::compass;
use super::hint_line;
use crate::base::id::{Thing, ThingId};
use crate::city::PlaceKind;
use crate::ui::common::bindings::Action;
use crate::ui::common::key_caps::KeyCaps;
use crate::ui::common::style::ACCENT;
use crate::ui::common::widgets::{MARGIN, card, fact, remark, scrolled, section, title};
use crate::ui::{Request, Status};
use crate::world::Subject;
use egui::{Align2, Context, Label, Ui, vec2};

/// Of the card, around what scrolls in it.
const FRAME_HEIGHT: f32 = 104.0;

#[derive(Default)]
pub struct Dossier {
    /// What "Why?" was last asked of.
    asked: Option<ThingId>,
}

impl Dossier {
    /// It stays between two heights on the screen. Returns whether anything is chosen.
    pub fn show(
        &mut self,
        context: &Context,
        status: &Status,
        keys: &KeyCaps,
        [top, bottom]: [f32; 2],
        requests: &mut Vec<Request>,
    ) -> bool {
        self.asked
            .take_if(|id| status.chosen.is_none_or(|(subject, _)| subject.id != *id));
        let Some((subject, is_open)) = status.chosen else {
            return false;
        };
        card(
            context,
            "dossier",
            Align2::RIGHT_TOP,
            vec2(0.0, top - MARGIN + 8.0),
            |ui| {
                ui.set_width(compass::WIDTH);
                ui.spacing_mut().item_spacing.y = 3.0;
                requests.extend(title(ui, &subject.title).then_some(Request::Dismiss));
                if !is_open {
                    return hint_line(
                        ui,
                        [
                            (keys.cap(Action::Open).into(), "open"),
                            (keys.cap(Action::Next).into(), "next"),
                        ],
                    );
                }
                let reasons = status.world.why(subject.id);
                self.buttons(ui, status, subject, !reasons.is_empty(), requests);
                let height = (bottom - top - FRAME_HEIGHT).min(if status.is_on_phone(context) {
                    200.0
                } else {
                    f32::INFINITY
                });
                scrolled(ui, ("dossier", subject.id), height, |ui| match self.asked {
                    None => subject
                        .facts
                        .iter()
                        .for_each(|(label, value)| fact(ui, label, value)),
                    Some(_) if reasons.is_empty() => remark(ui, "Nothing is amiss with it now."),
                    Some(_) => {
                        section(ui, "Why");
                        for (statement, number) in reasons.iter().zip(1..) {
                            ui.horizontal_top(|ui| {
                                ui.colored_label(ACCENT, format!("{number}"));
                                ui.add(Label::new(status.world.sentence(statement)).wrap());
                            });
                        }
                    }
                });
            },
        );
        true
    }

    fn buttons(
        &mut self,
        ui: &mut Ui,
        status: &Status,
        subject: &Subject,
        is_amiss: bool,
        requests: &mut Vec<Request>,
    ) {
        let city = status.world.city();
        let id = subject.id;
        ui.horizontal(|ui| {
            match id.thing() {
                Thing::Building(index) if ui.button("Go there").clicked() => {
                    requests.push(Request::GoTo(
                        city.view_of(&city.buildings[index])
                            .called(&subject.title, PlaceKind::Building),
                    ))
                }
                Thing::Person | Thing::Vehicle => {
                    let is_followed = status.followed == Some(id);
                    let button = ui.add(egui::Button::new("Follow").selected(is_followed));
                    requests.extend(
                        button
                            .clicked()
                            .then(|| Request::Follow((!is_followed).then_some(id))),
                    );
                }
                _ => {}
            }
            let is_asked = self.asked.is_some();
            if (is_amiss || is_asked)
                && ui
                    .add(egui::Button::new("Why?").selected(is_asked))
                    .clicked()
            {
                self.asked = (!is_asked).then_some(id);
            }
        });
    }
}
