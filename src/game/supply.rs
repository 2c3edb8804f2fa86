//! Shares each service's capacity out along the roads.
//!
//! The works on one network of roads pool their capacity. Each lot draws on the nearest, so a
//! second station beside the first adds capacity and no cover.

use super::roads::{Reach, RoadAccess, RoadMap};
use crate::base::text::with_commas;
use crate::city::{Lot, LotId, RoadId, Service};
use serde::Serialize;
use std::collections::BTreeMap;

/// Cover fades from full to none over the last of a reach.
const FADE_S: f32 = 35.0;
/// Longer than any drive.
const ENDLESS_REACH_S: f32 = 1e5;

/// How many a service could serve, and how many it is asked to.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Supply {
    pub capacity: u32,
    pub load: u32,
}

impl Supply {
    pub fn spare(self) -> i64 {
        i64::from(self.capacity) - i64::from(self.load)
    }

    pub fn describe(self) -> String {
        let [load, capacity] = [self.load, self.capacity].map(|count| with_commas(count.into()));
        if self.spare() < 0 {
            format!("Overloaded: {load} need it, with room for {capacity}")
        } else {
            format!("Serves {load}, with room for {capacity}")
        }
    }
}

/// A lot, as a survey sees it.
pub struct Customer<'a> {
    pub id: LotId,
    pub lot: &'a Lot,
    pub access: Option<RoadAccess>,
    pub residents: u32,
    pub jobs: u32,
}

impl Customer<'_> {
    /// What it asks of a service. Power and water are laid on for all that it has room for.
    fn load(&self, service: Service) -> u32 {
        match service {
            Service::Power | Service::Water if self.lot.zone().is_some() => self.lot.places,
            Service::Health | Service::Schools | Service::Leisure => self.residents,
            Service::Trade => 0,
            _ => self.residents + self.jobs,
        }
    }
}

/// One service, shared out.
pub struct Sharing {
    pub service: Service,
    /// By customer, from 0 to 1.
    pub cover: Vec<f32>,
    /// By network.
    pub supplies: Vec<Supply>,
}

/// The works of one service.
struct Providers {
    /// By road, where each stands and how far it reaches.
    by_road: BTreeMap<RoadId, Vec<(RoadAccess, f32)>>,
    reach: Reach,
}

impl Providers {
    fn left_s(&self, access: &RoadAccess) -> f32 {
        let on_road = self.by_road.get(&access.road).into_iter().flatten();
        on_road
            .filter_map(|(works, reach_s)| Some(reach_s - works.drive_along_s(access)?))
            .fold(self.reach.left_s(access), f32::max)
    }
}

/// Shares a service out. `effect` is what its funding multiplies it by.
pub fn share_out(
    service: Service,
    effect: f32,
    customers: &[Customer],
    roads: &RoadMap,
) -> Sharing {
    let mut supplies = vec![Supply::default(); roads.is_main.len()];
    let mut by_road: BTreeMap<RoadId, Vec<(RoadAccess, f32)>> = BTreeMap::new();
    let is_piped = matches!(service, Service::Power | Service::Water);
    for customer in customers {
        if let (Some(kind), Some(access)) = (customer.lot.works(), customer.access)
            && kind.traits().service == service
        {
            let reach_s = if is_piped {
                ENDLESS_REACH_S
            } else {
                kind.traits().reach_s * effect.sqrt()
            };
            supplies[access.network].capacity +=
                (customer.lot.places as f32 * effect).round() as u32;
            by_road
                .entry(access.road)
                .or_default()
                .push((access, reach_s));
        }
    }
    let providers = Providers {
        reach: roads.reach_from(by_road.values().flatten().copied()),
        by_road,
    };
    let left_s: Vec<f32> = customers
        .iter()
        .map(|customer| {
            customer
                .access
                .map_or(0.0, |access| providers.left_s(&access))
        })
        .collect();
    for (customer, &left_s) in customers.iter().zip(&left_s) {
        if let Some(access) = customer.access.filter(|_| is_piped || left_s > 0.0) {
            supplies[access.network].load += customer.load(service);
        }
    }
    let cover = if is_piped {
        serve_nearest_first(service, customers, &left_s, &supplies)
    } else {
        spread_thinly(customers, &left_s, &supplies)
    };
    Sharing {
        service,
        cover,
        supplies,
    }
}

/// A shortage of power or water leaves the furthest lots with none.
fn serve_nearest_first(
    service: Service,
    customers: &[Customer],
    left_s: &[f32],
    supplies: &[Supply],
) -> Vec<f32> {
    let mut order: Vec<usize> = (0..customers.len()).collect();
    if supplies.iter().any(|supply| supply.spare() < 0) {
        order.sort_by(|&a, &b| left_s[b].total_cmp(&left_s[a]));
    }
    let mut remaining: Vec<i64> = supplies
        .iter()
        .map(|supply| supply.capacity.into())
        .collect();
    let mut cover = vec![0.0; customers.len()];
    for index in order {
        if let Some(access) = customers[index]
            .access
            .filter(|access| supplies[access.network].capacity > 0)
        {
            remaining[access.network] -= i64::from(customers[index].load(service));
            cover[index] = f32::from(remaining[access.network] >= 0);
        }
    }
    cover
}

/// A shortage of any other service makes it worse for all.
fn spread_thinly(customers: &[Customer], left_s: &[f32], supplies: &[Supply]) -> Vec<f32> {
    let cover_of = |(customer, left_s): (&Customer, &f32)| {
        let supply = customer
            .access
            .map_or(Supply::default(), |access| supplies[access.network]);
        let share_served = (supply.capacity as f32 / supply.load.max(1) as f32).min(1.0);
        (left_s / FADE_S).clamp(0.0, 1.0) * share_served
    };
    customers.iter().zip(left_s).map(cover_of).collect()
}
