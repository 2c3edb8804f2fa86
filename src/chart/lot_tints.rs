//! The overlays of what the builder's survey finds at each lot.

use super::ChartColor;
use super::tints::{Layer, LegendEntry, UNSUPPLIED, price_color};
use crate::city::{Lot, Service, Zone};
use crate::game::LotLife;

pub(super) const BENEFIT_LEGEND: [LegendEntry; 5] = [
    ("none", [190, 52, 52, 255]),
    ("poor", [236, 146, 72, 255]),
    ("fair", [244, 222, 120, 255]),
    ("good", [122, 190, 170, 255]),
    ("best", [36, 122, 168, 255]),
];
pub(super) const NUISANCE_LEGEND: [LegendEntry; 5] = [
    ("none", [236, 238, 222, 255]),
    ("slight", [244, 214, 120, 255]),
    ("some", [234, 146, 66, 255]),
    ("bad", [190, 64, 60, 255]),
    ("dire", [92, 26, 70, 255]),
];
pub(super) const LEVEL_LEGEND: [LegendEntry; 7] = [
    ("1", [240, 240, 190, 255]),
    ("2", [196, 226, 160, 255]),
    ("3", [126, 200, 164, 255]),
    ("4", [64, 168, 186, 255]),
    ("5", [38, 122, 180, 255]),
    ("6", [44, 76, 156, 255]),
    ("7", [40, 32, 104, 255]),
];

/// The colour of a legend for a share from 0 to 1.
fn graded(legend: [LegendEntry; 5], share: f32) -> ChartColor {
    const BREAKS: [f32; 4] = [0.1, 0.3, 0.55, 0.8];
    let (_, color) = legend[BREAKS.partition_point(|&limit| limit <= share)];
    color
}

impl Layer {
    /// The service whose cover it shows, if any.
    pub fn service(self) -> Option<Service> {
        Some(match self {
            Self::Power => Service::Power,
            Self::Water => Service::Water,
            Self::Waste => Service::Waste,
            Self::Police => Service::Police,
            Self::Fire => Service::Fire,
            Self::Health => Service::Health,
            Self::Schools => Service::Schools,
            Self::Leisure => Service::Leisure,
            _ => return None,
        })
    }

    /// The colour of a lot, where that differs from what its building would have with no mayor.
    pub fn lot_color(self, lot: &Lot, life: &LotLife) -> Option<ChartColor> {
        let reading = &life.reading;
        let benefit = |share: f32| Some(graded(BENEFIT_LEGEND, share));
        let nuisance = |share: f32| Some(graded(NUISANCE_LEGEND, share));
        let outage = |service: Service| {
            (reading.cover(service) == 0.0 && lot.road.is_some()).then_some(UNSUPPLIED)
        };
        match self {
            Self::Lots
            | Self::Use
            | Self::Traffic
            | Self::Transit
            | Self::Gas
            | Self::Drains
            | Self::Post
            | Self::Support => None,
            Self::Value => (!lot.is_inherited).then(|| price_color(reading.price_per_m2())),
            Self::Power => outage(Service::Power),
            Self::Water => outage(Service::Water),
            Self::Level => Some(LEVEL_LEGEND.get(usize::from(lot.level).checked_sub(1)?)?.1),
            Self::Happiness | Self::Education if lot.zone() != Some(Zone::Homes) => None,
            Self::Happiness => benefit(reading.happiness),
            Self::Education => benefit(life.schooling),
            Self::Pollution => nuisance(reading.pollution),
            Self::Noise => nuisance(reading.noise),
            Self::Congestion => nuisance(reading.congestion),
            Self::Crime => nuisance(reading.crime),
            Self::Waste
            | Self::Police
            | Self::Fire
            | Self::Health
            | Self::Schools
            | Self::Leisure => benefit(reading.cover(self.service()?)),
        }
    }
}
