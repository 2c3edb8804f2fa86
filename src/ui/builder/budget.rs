//! The books, the tax, each service's funding, and the loans.

use crate::base::text::{capitalised, with_commas};
use crate::city::Service;
use crate::game::{Decree, Game, LOAN_MONTHS, Ledger, Loan, MAX_FUNDING_PERCENT, money_text};
use crate::ui::common::style::{BAD, FAINT, GOOD, TEXT};
use crate::ui::common::widgets::{labelled_row, note_label, section_heading, slider_row};
use crate::ui::requests::{MayorRequest, Request};
use egui::{Align, Grid, Layout, RichText, Ui};

/// Scripts may set a higher tax, which empties any city.
const MAX_DIAL_TAX_PERCENT: f32 = 25.0;
const LOAN_STEP: f32 = 10_000.0;

pub struct BudgetPage {
    /// How much the next loan or repayment is to be.
    amount: f32,
}

impl Default for BudgetPage {
    fn default() -> Self {
        Self {
            amount: 5.0 * LOAN_STEP,
        }
    }
}

impl BudgetPage {
    pub fn show(&mut self, ui: &mut Ui, game: &Game, requests: &mut Vec<Request>) {
        let mut decrees = Vec::new();
        let percent_text = |percent: f32| format!("{percent:.0}%");
        if game.has_money() {
            show_accounts(ui, game);
        }
        section_heading(ui, "Tax");
        let mut tax = f32::from(game.rates.tax_percent);
        slider_row(
            ui,
            "On wages",
            &mut tax,
            0.0..=MAX_DIAL_TAX_PERCENT,
            percent_text,
        );
        decrees.extend(
            (tax.round() as u8 != game.rates.tax_percent).then_some(Decree::Tax {
                percent: tax.round() as u8,
            }),
        );
        note_label(
            ui,
            "Each point over 9% drives some demand away, and each point under it brings some.",
        );
        section_heading(ui, "Funding");
        let cost_share = game.rules().cost_factor(game.day) / game.rules().cost_factor(u32::MAX);
        if game.has_money() && cost_share < 1.0 {
            note_label(
                ui,
                format!(
                    "Running costs are at {:.0}%, and rise to 100% over the first four years.",
                    100.0 * cost_share
                ),
            );
        }
        for service in Service::ALL {
            decrees.extend(show_funding(ui, game, service));
        }
        if game.has_money() {
            decrees.extend(self.show_loans(ui, game));
        }
        requests.extend(
            decrees
                .into_iter()
                .map(|decree| Request::Mayor(MayorRequest::Decree(decree))),
        );
    }

    fn show_loans(&mut self, ui: &mut Ui, game: &Game) -> Option<Decree> {
        section_heading(ui, "Loans");
        let debt = game.books.debt();
        let most = (game.credit().max(debt) as f32).max(LOAN_STEP);
        self.amount = ((self.amount / LOAN_STEP).round() * LOAN_STEP).clamp(LOAN_STEP, most);
        let amount = self.amount as u32;
        slider_row(ui, "Amount", &mut self.amount, LOAN_STEP..=most, |_| {
            money_text(amount.into())
        });
        let percent = game.rules().yearly_interest_percent;
        let instalment = money_text(Loan::new(amount.into(), percent).instalment);
        note_label(
            ui,
            format!(
                "At {percent}% a year that is {instalment} a month, for {LOAN_MONTHS} months. The \
                 city owes {}.",
                money_text(debt)
            ),
        );
        labelled_row(ui, "", |ui| {
            let borrows = ui
                .button("Borrow")
                .clicked()
                .then_some(Decree::Borrow(amount));
            let repays =
                (debt > 0 && ui.button("Repay").clicked()).then_some(Decree::Repay(amount));
            borrows.or(repays)
        })
    }
}

/// A service's dial, over how much of its capacity is in use. One that has no works has none.
fn show_funding(ui: &mut Ui, game: &Game, service: Service) -> Option<Decree> {
    const STEP_PERCENT: f32 = 5.0;
    let name = capitalised(service.name());
    if game.census.running_costs[service as usize] == 0 {
        labelled_row(ui, &name, |ui| ui.colored_label(FAINT, "Nothing built"));
        return None;
    }
    let set = game.rates.funding_percent[service as usize];
    let mut dial = f32::from(set);
    let has_moved = slider_row(
        ui,
        &name,
        &mut dial,
        0.0..=MAX_FUNDING_PERCENT.into(),
        |_| format!("{set}%"),
    )
    .changed();
    let supply = game.census.supplies[service as usize];
    let mut text = match service {
        Service::Trade => format!("Brings {} jobs", with_commas(supply.capacity.into())),
        _ => supply.describe(),
    };
    if game.has_money() {
        text += &format!(", for {}", money_text(game.monthly_funding(service)));
    }
    ui.add_space(-6.0);
    labelled_row(ui, "", |ui| {
        ui.label(
            RichText::new(text)
                .small()
                .color(if supply.spare() < 0 { BAD } else { FAINT }),
        )
    });
    let percent = ((dial / STEP_PERCENT).round() * STEP_PERCENT) as u8;
    (has_moved && percent != set).then_some(Decree::Fund { service, percent })
}

/// Last month's accounts, beside this month's if it goes on as it is.
fn show_accounts(ui: &mut Ui, game: &Game) {
    let forecast = game.monthly_forecast();
    let so_far = game.books.ledger;
    let present = Ledger {
        income: forecast.income,
        upkeep: forecast.upkeep,
        services: forecast.services,
        loans: so_far.loans + game.books.instalments(),
        closing: game.books.money + game.monthly_balance(),
        ..so_far
    };
    let last = game
        .months
        .last()
        .map_or(Ledger::default(), |month| month.ledger);
    let terms = |ledger: Ledger| {
        [
            ledger.opening,
            ledger.income,
            ledger.grants,
            ledger.borrowed,
            -ledger.upkeep,
            -ledger.services,
            -ledger.loans,
            -ledger.spent,
            ledger.closing,
        ]
    };
    let labels = [
        "Opening", "Tax", "Grants", "Borrowed", "Upkeep", "Services", "Loans", "Building",
        "Closing",
    ];
    let column_pt = (ui.available_width() - 12.0) / 3.0;
    Grid::new("accounts")
        .min_col_width(column_pt)
        .max_col_width(column_pt)
        .min_row_height(14.0)
        .spacing([4.0, 2.0])
        .show(ui, |ui| {
            let cell = |ui: &mut Ui, text: RichText| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(text))
            };
            for heading in ["", "Last month", "At this rate"] {
                cell(ui, RichText::new(heading).color(FAINT));
            }
            ui.end_row();
            for (row, label) in labels.into_iter().enumerate() {
                ui.colored_label(FAINT, label);
                for amount in [terms(last)[row], terms(present)[row]] {
                    let color = match amount {
                        0 => FAINT,
                        ..0 => BAD,
                        _ if row == 0 || row + 1 == labels.len() => TEXT,
                        _ => GOOD,
                    };
                    cell(ui, RichText::new(money_text(amount)).color(color));
                }
                ui.end_row();
            }
        });
}
