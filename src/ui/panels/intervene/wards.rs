//! How each ward takes what has been done: its support and its pressures, and the reasons for them.

use super::ward_map::WardMap;
use crate::chart::{Layer, ward_color};
use crate::city::district_index_at;
use crate::sim::civic::{Pressure, Ward, people_by_ward};
use crate::ui::common::style::{DARK_GREY, TEXT, to_color32};
use crate::ui::common::widgets::{note_label, section_heading};
use crate::ui::hud::dossier::show_reasons;
use crate::ui::map::legend::show_legend_named;
use crate::ui::{ExplorerStatus, Request};
use crate::world::{World, level_word, percent};
use egui::{Align, Button, Color32, Layout, RichText, Sense, Stroke, Ui, vec2};

/// What can be mapped and asked about.
#[derive(Clone, Copy, Default, PartialEq)]
enum WardMeasure {
    #[default]
    Support,
    Pressure(Pressure),
}

#[derive(Default)]
pub struct WardsPage {
    map: Option<WardMap>,
    /// Until one is chosen, it is the one that was last clicked in the city.
    ward: Option<u16>,
    measure: WardMeasure,
}

impl WardMeasure {
    fn name(self) -> &'static str {
        match self {
            Self::Support => "Support",
            Self::Pressure(pressure) => pressure.name(),
        }
    }

    fn level_in(self, ward: &Ward) -> f32 {
        match self {
            Self::Support => ward.support,
            Self::Pressure(pressure) => ward.level(pressure),
        }
    }
}

fn color_of(level: f32) -> Color32 {
    to_color32(ward_color(level))
}

impl WardsPage {
    pub fn forget_map(&mut self) {
        self.map = None;
    }

    pub fn show(&mut self, ui: &mut Ui, status: &ExplorerStatus, requests: &mut Vec<Request>) {
        let world = status.world;
        let city = world.city();
        if world.simulation().residents.register.population() == 0 {
            return note_label(ui, "Nobody lives here yet.");
        }
        let wards = &world.simulation().civic.wards;
        let clicked_ward = || {
            district_index_at(
                &city.districts,
                &city.terrain.mainland,
                status.clicked_point.truncate(),
            ) as u16
        };
        let chosen = self.ward.unwrap_or_else(clicked_ward);
        let colors = Vec::from_iter(
            wards
                .iter()
                .map(|ward| color_of(self.measure.level_in(ward))),
        );
        let map = self.map.get_or_insert_with(|| WardMap::new(city));
        let clicked = map.show(ui, &colors, chosen);
        show_legend_named(ui, self.measure.name(), Layer::Support);
        self.ward = clicked
            .or(show_ward_stepper(ui, world, chosen))
            .or(self.ward);
        let measures =
            std::iter::once(WardMeasure::Support).chain(Pressure::ALL.map(WardMeasure::Pressure));
        for measure in measures {
            if show_measure(
                ui,
                measure,
                &wards[usize::from(chosen)],
                measure == self.measure,
            ) {
                self.measure = measure;
            }
        }
        self.show_why(ui, world, chosen);
        section_heading(ui, "On the city");
        let mut is_shown = status.layer() == Some(Layer::Support);
        if ui
            .checkbox(&mut is_shown, "Tint the buildings by support")
            .changed()
        {
            requests.push(Request::SetLayer(is_shown.then_some(Layer::Support)));
        }
    }

    fn show_why(&self, ui: &mut Ui, world: &World, ward: u16) {
        let (chain, if_none) = match self.measure {
            WardMeasure::Support => (
                world.explain_support(ward),
                "Support moves when someone brings an opinion to a pub or to the newspaper. Nobody has yet.",
            ),
            WardMeasure::Pressure(pressure) => (
                world.explain_pressure(ward, pressure),
                "It is read on the hour, from what has happened to people. Nothing has moved it.",
            ),
        };
        if chain.is_empty() {
            note_label(ui, if_none);
        } else {
            show_reasons(
                ui,
                chain
                    .iter()
                    .map(|statement| world.statement_text(statement))
                    .collect(),
            );
        }
    }
}

/// The ward's name, with buttons for the previous and the next that has people in it.
fn show_ward_stepper(ui: &mut Ui, world: &World, ward: u16) -> Option<u16> {
    let mut step = None;
    ui.horizontal(|ui| {
        for (label, is_forward) in [("Previous", false), ("Next", true)] {
            step = step.or(ui.small_button(label).clicked().then_some(is_forward));
        }
        ui.label(RichText::new(world.ward_name(ward)).strong().color(TEXT));
    });
    let is_forward = step?;
    let people = people_by_ward(world.city(), &world.simulation().residents.register);
    let count = people.len();
    let stride = if is_forward { 1 } else { count - 1 };
    let mut others = (1..count).map(|steps| (usize::from(ward) + steps * stride) % count);
    others
        .find(|&other| people[other] > 0)
        .map(|other| other as u16)
}

/// A row with a measure's name, a bar and its level. Returns whether the name was clicked.
fn show_measure(ui: &mut Ui, measure: WardMeasure, ward: &Ward, is_selected: bool) -> bool {
    const NAME_WIDTH_PT: f32 = 72.0;
    const VALUE_WIDTH_PT: f32 = 92.0;
    let level = measure.level_in(ward);
    let value = match measure {
        WardMeasure::Support => format!("{}%", percent(level)),
        WardMeasure::Pressure(pressure) => {
            format!("{} {}", level_word(pressure, level), percent(level))
        }
    };
    let row = ui.horizontal(|ui| {
        let button =
            Button::selectable(is_selected, measure.name()).min_size(vec2(NAME_WIDTH_PT, 0.0));
        let is_clicked = ui
            .add(button)
            .on_hover_text("Map it, and say why")
            .clicked();
        let (track, _) = ui.allocate_exact_size(
            vec2(ui.available_width() - VALUE_WIDTH_PT, 8.0),
            Sense::hover(),
        );
        let painter = ui.painter();
        painter.rect_filled(track, 3, DARK_GREY);
        painter.rect_filled(
            track.with_max_x(track.left() + level * track.width()),
            3,
            color_of(level),
        );
        painter.vline(
            track.center().x,
            track.y_range().expand(2.0),
            Stroke::new(1.0_f32, TEXT),
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(value));
        is_clicked
    });
    row.inner
}
