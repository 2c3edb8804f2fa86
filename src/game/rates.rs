//! The tax and the funding that the mayor sets, and the averages of them that people feel.

use crate::city::{SERVICE_COUNT, Service};
use serde::Serialize;

pub const USUAL_TAX_PERCENT: u8 = 9;
pub const MAX_TAX_PERCENT: u8 = 100;
pub const MAX_FUNDING_PERCENT: u8 = 150;
/// A new rate is felt in about this many days. Since every day counts alike, no day is a better
/// one than another to cheat on.
const SETTLING_DAYS: f32 = 20.0;

#[derive(Clone, Serialize)]
pub struct Rates {
    pub tax_percent: u8,
    /// By service.
    pub funding_percent: [u8; SERVICE_COUNT],
    pub felt_tax_percent: f32,
    pub felt_funding_percent: [f32; SERVICE_COUNT],
}

impl Default for Rates {
    fn default() -> Self {
        Self {
            tax_percent: USUAL_TAX_PERCENT,
            funding_percent: [100; SERVICE_COUNT],
            felt_tax_percent: USUAL_TAX_PERCENT.into(),
            felt_funding_percent: [100.0; SERVICE_COUNT],
        }
    }
}

impl Rates {
    pub(super) fn pass_day(&mut self) {
        let settle = |felt: &mut f32, set: u8| *felt += (f32::from(set) - *felt) / SETTLING_DAYS;
        settle(&mut self.felt_tax_percent, self.tax_percent);
        for (felt, set) in self
            .felt_funding_percent
            .iter_mut()
            .zip(self.funding_percent)
        {
            settle(felt, set);
        }
    }

    /// What a service's capacity and reach are multiplied by. Money beyond the full amount does
    /// half as much.
    pub(super) fn effect(&self, service: Service) -> f32 {
        let share = self.felt_funding_percent[service as usize] / 100.0;
        share.min(1.0) + (share - 1.0).max(0.0) / 2.0
    }

    /// By how many points the tax that people feel is over the usual one.
    pub(super) fn excess_tax_percent(&self) -> f32 {
        self.felt_tax_percent - f32::from(USUAL_TAX_PERCENT)
    }
}
