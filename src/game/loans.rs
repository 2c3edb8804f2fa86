//! Loans, which are repaid in equal monthly instalments.

use super::MONTHS_PER_YEAR;
use serde::Serialize;

pub const LOAN_MONTHS: u32 = 10 * MONTHS_PER_YEAR;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Loan {
    /// What is still owed.
    pub balance: i64,
    pub instalment: i64,
    pub yearly_interest_percent: u8,
}

impl Loan {
    /// A loan with the least instalment that repays it in [`LOAN_MONTHS`], to the coin. That is
    /// found by bisection, since the interest is rounded each month.
    pub fn new(principal: i64, yearly_interest_percent: u8) -> Self {
        let with = |instalment: i64| Self {
            balance: principal,
            instalment,
            yearly_interest_percent,
        };
        let mut too_little = 0;
        let mut enough = 2 * principal;
        while enough - too_little > 1 {
            let middle = too_little.midpoint(enough);
            if with(middle).is_repaid_in_time() {
                enough = middle;
            } else {
                too_little = middle;
            }
        }
        with(enough)
    }

    fn is_repaid_in_time(mut self) -> bool {
        for _ in 0..LOAN_MONTHS {
            self.pay_month();
        }
        self.balance == 0
    }

    /// Adds a month's interest, to the nearest coin, and returns what is paid.
    pub fn pay_month(&mut self) -> i64 {
        let divisor = 100 * i64::from(MONTHS_PER_YEAR);
        self.balance +=
            (self.balance * i64::from(self.yearly_interest_percent) + divisor / 2) / divisor;
        let payment = self.instalment.min(self.balance);
        self.balance -= payment;
        payment
    }
}
