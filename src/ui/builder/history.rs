//! Graphs of the city's months.

use crate::base::text::with_commas;
use crate::game::{Game, MILESTONES, MONTHS_PER_YEAR, MonthRecord};
use crate::ui::common::plots::PanelPlot;
use crate::ui::common::widgets::{note_label, progress_bar, section_heading, wrapped_label};
use egui::Ui;

const PLOT_HEIGHT_PT: f32 = 110.0;
/// A long history is thinned to about this many points.
const MAX_POINTS: usize = 240;

type Measure = fn(&MonthRecord) -> f64;

const OF_PEOPLE: [(&str, Measure); 7] = [
    ("People, in thousands", |month| {
        f64::from(month.population) / 1e3
    }),
    ("Jobs, in thousands", |month| f64::from(month.jobs) / 1e3),
    ("Happiness, %", |month| {
        100.0 * f64::from(month.wellbeing.happiness)
    }),
    ("Education, %", |month| {
        100.0 * f64::from(month.wellbeing.education)
    }),
    ("Land value, %", |month| {
        100.0 * f64::from(month.wellbeing.land_value)
    }),
    ("Crime, %", |month| 100.0 * f64::from(month.wellbeing.crime)),
    ("Pollution, %", |month| {
        100.0 * f64::from(month.wellbeing.pollution)
    }),
];
const OF_MONEY: [(&str, Measure); 2] = [
    ("Money, in thousands", |month| {
        month.ledger.closing as f64 / 1e3
    }),
    ("Tax less running costs, in thousands", |month| {
        (month.ledger.income - month.ledger.upkeep - month.ledger.services) as f64 / 1e3
    }),
];

pub fn show(ui: &mut Ui, game: &Game) {
    if let Some(next) = MILESTONES
        .iter()
        .find(|milestone| milestone.population > game.peak_population)
    {
        wrapped_label(
            ui,
            format!(
                "At {} people this will be a {}.",
                with_commas(next.population.into()),
                next.name
            ),
        );
        progress_bar(ui, game.census.population as f32 / next.population as f32);
    }
    if game.months.len() < 2 {
        return note_label(ui, "The graphs begin after two months.");
    }
    note_label(ui, "Each graph runs over the years since the start.");
    let of_money = OF_MONEY.iter().filter(|_| game.has_money());
    for &(title, measure) in OF_PEOPLE[..2].iter().chain(of_money).chain(&OF_PEOPLE[2..]) {
        let months = game
            .months
            .iter()
            .zip(1..)
            .step_by(game.months.len().div_ceil(MAX_POINTS));
        let line: Vec<[f64; 2]> = months
            .map(|(month, number)| {
                [
                    f64::from(number) / f64::from(MONTHS_PER_YEAR),
                    measure(month),
                ]
            })
            .collect();
        section_heading(ui, title);
        PanelPlot {
            height_pt: PLOT_HEIGHT_PT,
            axis_labels: None,
            theory: &line,
            dots: &[],
        }
        .show(ui);
    }
}
