//! The city's money, in whole coins.

use super::loans::Loan;
use super::{DAYS_PER_MONTH, Game};
use crate::base::text::with_commas;
use crate::city::Service;
use serde::Serialize;

/// What a resident or a job earns in a month, on which the tax is paid.
const MONTHLY_WAGE: f64 = 56.0;
/// Commuters pay tax too, but works and factories with no town round them bring none.
const MAX_JOBS_PER_RESIDENT: u32 = 6;
/// The share of the running cost of works that keeps up their buildings, whatever their funding.
const UPKEEP_SHARE: f64 = 0.25;

/// One month's accounts. `closing` is `opening`, plus the next three, less the four after them.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Ledger {
    pub opening: i64,
    pub income: i64,
    pub grants: i64,
    pub borrowed: i64,
    pub upkeep: i64,
    pub services: i64,
    /// Repayments, with their interest.
    pub loans: i64,
    /// Construction, less any refunds.
    pub spent: i64,
    pub closing: i64,
}

/// The amounts that gather day by day, and are settled at the end of the month.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Accruals {
    pub income: i64,
    pub upkeep: i64,
    pub services: i64,
}

#[derive(Clone, Serialize)]
pub struct Books {
    pub money: i64,
    /// The month so far.
    pub ledger: Ledger,
    /// The sum, over the month's days so far, of what a whole month of such a day would bring.
    pub accrued: Accruals,
    /// From the oldest.
    pub loans: Vec<Loan>,
}

impl Books {
    pub fn opening_with(money: i64) -> Self {
        Self {
            money,
            ledger: Ledger {
                opening: money,
                ..Ledger::default()
            },
            accrued: Accruals::default(),
            loans: Vec::new(),
        }
    }

    pub(super) fn accrue_day(&mut self, monthly: Accruals) {
        self.accrued.income += monthly.income;
        self.accrued.upkeep += monthly.upkeep;
        self.accrued.services += monthly.services;
    }

    /// Pays for construction. An amount below 0 is a refund.
    pub(super) fn spend(&mut self, amount: i64) {
        self.money -= amount;
        self.ledger.spent += amount;
    }

    pub(super) fn receive_grant(&mut self, amount: i64) {
        self.money += amount;
        self.ledger.grants += amount;
    }

    pub fn borrow(&mut self, loan: Loan) {
        self.money += loan.balance;
        self.ledger.borrowed += loan.balance;
        self.loans.push(loan);
    }

    /// Pays off as much as `amount` early, from the oldest loan on.
    pub(super) fn repay(&mut self, mut amount: i64) {
        for loan in &mut self.loans {
            let part = amount.min(loan.balance);
            loan.balance -= part;
            amount -= part;
            self.money -= part;
            self.ledger.loans += part;
        }
        self.loans.retain(|loan| loan.balance > 0);
    }

    pub fn debt(&self) -> i64 {
        self.loans.iter().map(|loan| loan.balance).sum()
    }

    /// What the loans take each month.
    pub fn instalments(&self) -> i64 {
        self.loans.iter().map(|loan| loan.instalment).sum()
    }

    /// Settles what has accrued, pays the instalments, and returns the month's accounts.
    pub fn close_month(&mut self) -> Ledger {
        let accrued = std::mem::take(&mut self.accrued);
        let [income, upkeep, services] = [accrued.income, accrued.upkeep, accrued.services]
            .map(|sum| sum / i64::from(DAYS_PER_MONTH));
        let instalments: i64 = self.loans.iter_mut().map(Loan::pay_month).sum();
        self.loans.retain(|loan| loan.balance > 0);
        self.money += income - upkeep - services - instalments;
        let closed = Ledger {
            income,
            upkeep,
            services,
            loans: self.ledger.loans + instalments,
            closing: self.money,
            ..self.ledger
        };
        self.ledger = Ledger {
            opening: self.money,
            ..Ledger::default()
        };
        closed
    }
}

impl Game {
    /// What a month of days like today would bring and cost.
    pub fn monthly_forecast(&self) -> Accruals {
        let census = &self.census;
        let taxed_jobs = census
            .jobs
            .min(MAX_JOBS_PER_RESIDENT.saturating_mul(census.population));
        let taxpayers = f64::from(census.population) + f64::from(taxed_jobs);
        let tax_share = f64::from(self.rates.tax_percent) / 100.0;
        let works_cost: u64 = census.running_costs.iter().sum();
        let upkeep = census.road_upkeep as f64 + UPKEEP_SHARE * works_cost as f64;
        Accruals {
            income: (taxpayers
                * MONTHLY_WAGE
                * f64::from(self.wage_factor)
                * tax_share
                * self.rules().income) as i64,
            upkeep: (upkeep * self.rules().cost_factor(self.day)) as i64,
            services: Service::ALL
                .map(|service| self.monthly_funding(service))
                .iter()
                .sum(),
        }
    }

    /// What a service's funding costs a month.
    pub fn monthly_funding(&self, service: Service) -> i64 {
        let full = (1.0 - UPKEEP_SHARE) * self.census.running_costs[service as usize] as f64;
        let share = f64::from(self.rates.funding_percent[service as usize]) / 100.0;
        (full * share * self.rules().cost_factor(self.day)) as i64
    }

    /// What a month of days like today would add to the money, with no construction.
    pub fn monthly_balance(&self) -> i64 {
        let forecast = self.monthly_forecast();
        forecast.income - forecast.upkeep - forecast.services - self.books.instalments()
    }
}

/// An amount with commas between its thousands, such as "-$12,500".
pub fn money_text(amount: i64) -> String {
    let sign = if amount < 0 { "-" } else { "" };
    format!("{sign}${}", with_commas(amount.unsigned_abs()))
}
