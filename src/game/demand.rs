//! How many more people and jobs would come, if there were room for them.
//!
//! Jobs bring residents, and residents bring jobs. Round that loop the gain is a little over 1 at
//! the usual tax, so a city of all three zones grows for as long as it is let. With any zone
//! missing, or under a heavy tax, the gain is below 1 and growth comes to an end.

use super::Game;
use crate::city::{Service, Zone};

/// By zone, what would come to empty land.
const PIONEERS: [f32; 3] = [320.0, 50.0, 130.0];
const RESIDENTS_PER_JOB: f32 = 2.0;
/// The jobs that a resident brings to shops and to industry, in a city with no schooling.
const SHOP_JOBS_PER_RESIDENT: f32 = 0.24;
const INDUSTRY_JOBS_PER_RESIDENT: f32 = 0.38;
/// Full schooling moves so many of those from industry to offices.
const EDUCATED_JOBS_PER_RESIDENT: f32 = 0.17;
/// The share of all demand that each point of tax over the usual drives away.
const LOSS_PER_TAX_POINT: f32 = 0.022;

impl Game {
    /// How many people or jobs a zone would hold, if it had room for all.
    fn wanted(&self, zone: Zone) -> f32 {
        let census = &self.census;
        let residents = census.population as f32;
        let educated_jobs = EDUCATED_JOBS_PER_RESIDENT * census.wellbeing.education;
        let trade_jobs = census.supplies[Service::Trade as usize].capacity as f32 / 2.0;
        let brought = match zone {
            Zone::Homes => {
                RESIDENTS_PER_JOB * census.jobs as f32 * (0.85 + 0.25 * census.wellbeing.happiness)
            }
            Zone::Shops => residents * (SHOP_JOBS_PER_RESIDENT + educated_jobs) + trade_jobs,
            Zone::Industry => residents * (INDUSTRY_JOBS_PER_RESIDENT - educated_jobs) + trade_jobs,
        };
        let at_usual_tax =
            PIONEERS[zone as usize] + brought + self.outside_demand[zone as usize] as f32;
        at_usual_tax * self.tax_factor()
    }

    /// What the tax multiplies all demand by.
    fn tax_factor(&self) -> f32 {
        (1.0 - LOSS_PER_TAX_POINT * self.rates.excess_tax_percent()).max(0.0)
    }

    /// How many more people or jobs a zone could fill than it has room for, sites included. It is
    /// below 0 in a glut.
    pub fn demand(&self, zone: Zone) -> i64 {
        self.wanted(zone) as i64 - i64::from(self.census.places[zone as usize])
    }

    /// A zone's buildings empty while its demand is below this.
    pub(super) fn glut_limit(&self, zone: Zone) -> i64 {
        // One tower may overshoot the demand by this much.
        const SLACK: f32 = 500.0;
        -((SLACK * self.tax_factor()) as i64 + i64::from(self.census.places[zone as usize]) / 8)
    }
}
