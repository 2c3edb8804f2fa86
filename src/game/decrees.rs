//! What a mayor decides, other than what to build.

use super::{CalendarPace, Game, LOAN_MONTHS, Loan, money_text};
use crate::city::{City, Service};
use crate::edit::Refusal;
use crate::recipe::Difficulty;
use glam::Vec2;

/// The most that can be borrowed or repaid at once.
pub const MAX_AMOUNT: u32 = 100_000_000;
/// The most days that can be waiting to run: a thousand years.
pub const MAX_DAYS_TO_RUN: u32 = 360_000;
const MAX_LOANS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decree {
    /// Starts the game. Any other decree starts it too, at the recipe's difficulty.
    TakeOffice(Difficulty),
    Tax {
        percent: u8,
    },
    Fund {
        service: Service,
        percent: u8,
    },
    Borrow(u32),
    Repay(u32),
    /// Runs so many more days, at one a tick.
    RunDays(u32),
    SetPace(CalendarPace),
    /// Sets fire to the nearest zoned building.
    Ignite {
        near: Vec2,
    },
}

impl Game {
    /// Carries out a decree, and says what it does. One that is refused changes nothing.
    pub fn decree(
        &mut self,
        decree: Decree,
        city: &City,
        raw_tick: u64,
    ) -> Result<String, Refusal> {
        match decree {
            Decree::TakeOffice(_) => Err(Refusal::new("the city has a mayor already")),
            Decree::Tax { percent } => {
                set_percent(&mut self.rates.tax_percent, percent)?;
                Ok(format!("sets the tax to {percent}%"))
            }
            Decree::Fund { service, percent } => {
                set_percent(&mut self.rates.funding_percent[service as usize], percent)?;
                Ok(format!("funds {} at {percent}%", service.name()))
            }
            Decree::Borrow(amount) => self.borrow(amount.into()),
            Decree::Repay(amount) => self.repay(amount.into()),
            Decree::RunDays(0) => Err(Refusal::new("it runs no days")),
            Decree::RunDays(days) => {
                self.days_to_run = self.days_to_run.saturating_add(days).min(MAX_DAYS_TO_RUN);
                Ok(format!(
                    "runs the calendar to day {}",
                    self.day + self.days_to_run
                ))
            }
            Decree::SetPace(pace) => {
                self.pace = pace;
                Ok("sets the calendar's pace".into())
            }
            Decree::Ignite { near } => self.ignite_near(city, near, raw_tick),
        }
    }

    /// How much more the banks will lend. They lend more to a larger city.
    pub fn credit(&self) -> i64 {
        const BASE_CREDIT: i64 = 200_000;
        const CREDIT_PER_RESIDENT: i64 = 30;
        let limit = BASE_CREDIT + CREDIT_PER_RESIDENT * i64::from(self.census.population);
        (limit - self.books.debt()).max(0)
    }

    fn borrow(&mut self, amount: i64) -> Result<String, Refusal> {
        if !self.has_money() {
            return Err(Refusal::new("a sandbox has no money"));
        }
        if self.books.loans.len() >= MAX_LOANS {
            return Err(Refusal::new(format!(
                "the city has {MAX_LOANS} loans already"
            )));
        }
        if !(1..=self.credit()).contains(&amount) {
            return Err(Refusal::new(format!(
                "the banks lend from $1 to {}",
                money_text(self.credit())
            )));
        }
        let loan = Loan::new(amount, self.rules().yearly_interest_percent);
        self.books.borrow(loan);
        Ok(format!(
            "borrows {}, at {} a month for {LOAN_MONTHS} months",
            money_text(amount),
            money_text(loan.instalment)
        ))
    }

    fn repay(&mut self, amount: i64) -> Result<String, Refusal> {
        let amount = amount.min(self.books.debt());
        if amount == 0 {
            return Err(Refusal::new("there is nothing to repay"));
        }
        if amount > self.books.money {
            return Err(Refusal::new(format!(
                "the city has only {}",
                money_text(self.books.money)
            )));
        }
        self.books.repay(amount);
        Ok(format!("repays {}", money_text(amount)))
    }
}

fn set_percent(rate: &mut u8, percent: u8) -> Result<(), Refusal> {
    if std::mem::replace(rate, percent) == percent {
        return Err(Refusal::new(format!("it is {percent}% already")));
    }
    Ok(())
}
