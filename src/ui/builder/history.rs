//! Graphs of the city's months.

use crate::base::text::with_commas;
use crate::checks::AxisLabels;
use crate::game::{Game, MILESTONES, MONTHS_PER_YEAR, MonthRecord};
use crate::ui::common::plots::PanelPlot;
use crate::ui::common::widgets::{note_label, progress_bar, section_heading, wrapped_label};
use egui::Ui;

const PLOT_HEIGHT_PT: f32 = 128.0;
/// A long history is thinned to about this many points.
const MAX_POINTS: usize = 240;

struct Graph {
    title: &'static str,
    unit: &'static str,
    /// Whether a sandbox goes without it.
    is_of_money: bool,
    measure: fn(&MonthRecord) -> f64,
}

const fn graph(title: &'static str, unit: &'static str, measure: fn(&MonthRecord) -> f64) -> Graph {
    Graph {
        title,
        unit,
        is_of_money: false,
        measure,
    }
}

const fn money_graph(title: &'static str, measure: fn(&MonthRecord) -> f64) -> Graph {
    Graph {
        is_of_money: true,
        ..graph(title, "$1,000", measure)
    }
}

fn percent(share: f32) -> f64 {
    100.0 * f64::from(share)
}

const GRAPHS: [Graph; 9] = [
    graph("People", "thousands", |month| {
        f64::from(month.population) / 1e3
    }),
    graph("Jobs", "thousands", |month| f64::from(month.jobs) / 1e3),
    money_graph("Money", |month| month.ledger.closing as f64 / 1e3),
    money_graph("Tax less running costs, a month", |month| {
        (month.ledger.income - month.ledger.upkeep - month.ledger.services) as f64 / 1e3
    }),
    graph("Happiness", "%", |month| percent(month.wellbeing.happiness)),
    graph("Education", "%", |month| percent(month.wellbeing.education)),
    graph("Land value", "%", |month| {
        percent(month.wellbeing.land_value)
    }),
    graph("Crime", "%", |month| percent(month.wellbeing.crime)),
    graph("Pollution", "%", |month| percent(month.wellbeing.pollution)),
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
    for graph in GRAPHS
        .iter()
        .filter(|graph| game.has_money() || !graph.is_of_money)
    {
        let months = game
            .months
            .iter()
            .zip(1..)
            .step_by(game.months.len().div_ceil(MAX_POINTS));
        let line: Vec<[f64; 2]> = months
            .map(|(month, number)| {
                [
                    f64::from(number) / f64::from(MONTHS_PER_YEAR),
                    (graph.measure)(month),
                ]
            })
            .collect();
        section_heading(ui, graph.title);
        PanelPlot {
            height_pt: PLOT_HEIGHT_PT,
            axis_labels: Some(AxisLabels {
                x: "years in office",
                y: graph.unit,
            }),
            theory: &line,
            dots: &[],
        }
        .show(ui);
    }
}
