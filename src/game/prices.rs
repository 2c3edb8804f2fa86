//! What edits cost, with the land that they take, and what an undo gives back.

use super::{DAYS_PER_MONTH, Game, Incident, money_text};
use crate::base::text::with_commas;
use crate::city::{City, Control, Road, StructureKind, WorksKind};
use crate::edit::{Edit, Proposal, Refusal, line_through};
use glam::Vec2;
use serde::Serialize;
use std::collections::BTreeSet;

/// Land is bought in squares of this side, which lie along east and north.
pub const PARCEL_M: f32 = 400.0;
/// A new game owns this many parcels to each side of the origin.
const FIRST_PARCELS: i32 = 2;
const PARCEL_PRICE: i64 = 12_000;
/// Nothing is built that would leave less money than this.
const OVERDRAFT_LIMIT: i64 = -10_000;

/// For a square metre of asphalt or sidewalk.
const PAVING_PRICE: f32 = 0.6;
const BRIDGE_MULTIPLE: f32 = 8.0;
const TUNNEL_MULTIPLE: f32 = 14.0;
/// What a road costs a month, as a share of its price.
const ROAD_UPKEEP_SHARE: f32 = 0.04;
const PATH_PRICE_PER_M: f32 = 3.0;
const LOT_PRICE: i64 = 40;
const TREE_PRICE: i64 = 15;
/// For a stop in each direction. The fares pay for running the buses.
const BUS_STOP_PRICE: f32 = 600.0;
const DEMOLITION_PRICE_PER_M2: f32 = 0.15;
const FLOOR_PRICE_PER_M2: f32 = 4.0;
const EARTH_PRICE_PER_M3: f32 = 0.08;

/// The land that the mayor has bought, and what each edit that can be undone or redone has cost.
#[derive(Clone, Default, Serialize)]
pub struct Estate {
    /// A generated city comes with all its land.
    pub owns_all: bool,
    pub bought_parcels: Vec<[i32; 2]>,
    /// The latest of each belongs to the latest edit of the city's own lists.
    pub receipts: Vec<Receipt>,
    pub undone_receipts: Vec<Receipt>,
}

#[derive(Clone, Default, Serialize)]
pub struct Receipt {
    pub quote: Quote,
    pub day: u32,
}

/// What an edit would cost. For an undo, that is below 0.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Quote {
    pub price: i64,
    /// The land that it must buy first, which is included in the price.
    pub parcels: Vec<[i32; 2]>,
}

impl Estate {
    pub fn owns(&self, parcel: [i32; 2]) -> bool {
        let is_first = parcel
            .iter()
            .all(|index| (-FIRST_PARCELS..FIRST_PARCELS).contains(index));
        self.owns_all || is_first || self.bought_parcels.contains(&parcel)
    }
}

fn road_price(road: &Road) -> f32 {
    let multiple = |kind: StructureKind| match kind {
        StructureKind::Bridge | StructureKind::Cutting => BRIDGE_MULTIPLE,
        StructureKind::Tunnel => TUNNEL_MULTIPLE,
    };
    let structures = road.structures.iter();
    let extra_m: f32 = structures
        .map(|structure| structure.span.length_m() * (multiple(structure.kind) - 1.0))
        .sum();
    PAVING_PRICE * 2.0 * road.building_line_m() * (road.course.length_m() + extra_m)
}

/// What all of a city's roads cost a month.
pub(super) fn road_upkeep(city: &City) -> u64 {
    let total: f64 = city
        .streets
        .roads
        .iter()
        .map(|road| f64::from(road_price(road)))
        .sum();
    (total * f64::from(ROAD_UPKEEP_SHARE)) as u64
}

/// What the roads that an edit has touched are now worth beyond what they were. Rebuilding a road
/// as a cheaper one still costs a share of the new one, so no edit of a road earns anything.
fn price_of_roads(Proposal { city, former, .. }: &Proposal) -> f32 {
    const REBUILDING_SHARE: f32 = 0.3;
    let mut added = 0.0;
    let mut rebuilt = 0.0;
    for (id, old) in &former.roads {
        let new = city.streets.roads.get(id.index());
        added += new.map_or(0.0, road_price) - old.as_ref().map_or(0.0, road_price);
        if let (Some(old), Some(new)) = (old, new)
            && old.section != new.section
        {
            rebuilt += REBUILDING_SHARE * road_price(new);
        }
    }
    f32::max(added, 0.0) + rebuilt
}

fn price_of_demolition(Proposal { city, former, .. }: &Proposal) -> f32 {
    let gone = former
        .buildings
        .iter()
        .filter(|(index, _)| !city.buildings.is_live(**index));
    gone.filter_map(|(_, old)| old.as_ref())
        .map(|old| DEMOLITION_PRICE_PER_M2 * old.floor_area_m2())
        .sum()
}

/// The price of an edit's own work, apart from roads, demolition and land.
fn price_of_work(edit: &Edit, Proposal { city, former, .. }: &Proposal) -> f32 {
    match *edit {
        Edit::Zone { zone: Some(_), .. } => (LOT_PRICE * former.lots.len() as i64) as f32,
        Edit::Works { kind, .. } => kind.traits().price as f32,
        Edit::Plant { .. } => (TREE_PRICE * former.props.len() as i64) as f32,
        Edit::Control {
            control: Control::Signals,
            ..
        } => 2500.0,
        Edit::Control {
            control: Control::Roundabout,
            ..
        } => 4000.0,
        Edit::Control { .. } => 200.0,
        Edit::BusLine { ref stops } => BUS_STOP_PRICE * stops.len() as f32,
        Edit::Raise(_) | Edit::Level { .. } => {
            city.terrain.relief.mounds.last().map_or(0.0, |mound| {
                // A smooth mound holds about as much as a cone.
                EARTH_PRICE_PER_M3 * mound.height_m.abs() * mound.radius_m * mound.radius_m
            })
        }
        Edit::Floors { .. } => {
            let altered = former
                .buildings
                .iter()
                .filter_map(|(&index, old)| Some((&city.buildings[index], old.as_ref()?)));
            altered
                .map(|(new, old)| {
                    FLOOR_PRICE_PER_M2 * (new.floor_area_m2() - old.floor_area_m2()).abs()
                })
                .sum()
        }
        Edit::Build { .. } => {
            let new_paths = former
                .footways
                .iter()
                .filter(|(_, old)| old.is_none() && former.roads.is_empty());
            new_paths
                .map(|(&id, _)| PATH_PRICE_PER_M * city.footways[id].line.length_m())
                .sum()
        }
        Edit::Zone { zone: None, .. }
        | Edit::RemoveRoad { .. }
        | Edit::RemoveBuilding { .. }
        | Edit::RemoveBusLine { .. }
        | Edit::Undo
        | Edit::Redo => 0.0,
    }
}

/// The parcels under the roads and the lots that an edit has added. Joining an old road takes none.
fn parcels_taken(edit: &Edit, Proposal { city, former, .. }: &Proposal) -> BTreeSet<[i32; 2]> {
    const STEP_M: f32 = 40.0;
    let mut points: Vec<Vec2> = Vec::new();
    if let Edit::Build { points: drawn, .. } = edit
        && let Ok(line) = line_through(drawn)
    {
        points.extend(
            line.whole()
                .steps(STEP_M)
                .map(|along_m| line.point_at(along_m, 0.0)),
        );
    }
    let new_lots = former.lots.iter().filter(|(_, old)| old.is_none());
    points.extend(new_lots.map(|(&id, _)| city.lots[id].centre()));
    let parcel_at = |point: Vec2| {
        (city.compass().to_east_north(point) / PARCEL_M)
            .floor()
            .as_ivec2()
            .to_array()
    };
    points.into_iter().map(parcel_at).collect()
}

impl Game {
    /// What an edit costs, if the mayor may make it.
    pub fn quote(&self, edit: &Edit, proposal: &Proposal) -> Result<Quote, Refusal> {
        let is_cleared = |fire: &&Incident| {
            proposal.city.lots[fire.lot]
                .building
                .is_some_and(|index| proposal.former.buildings.contains_key(&index))
                || proposal.former.lots.contains_key(&fire.lot)
        };
        if let Some(fire) = self.fires().find(is_cleared) {
            return Err(Refusal::at(
                proposal.city.lots[fire.lot].centre(),
                "a building there is on fire",
            ));
        }
        if !self.has_money() {
            return Ok(Quote::default());
        }
        self.check_unlocked(edit)?;
        let quote = self.price(edit, proposal);
        // A city in debt may still pull down what it cannot keep up.
        let is_demolition = matches!(
            edit,
            Edit::RemoveRoad { .. } | Edit::RemoveBuilding { .. } | Edit::Zone { zone: None, .. }
        );
        if quote.price > 0 && !is_demolition && self.books.money - quote.price < OVERDRAFT_LIMIT {
            return Err(Refusal::new(format!(
                "it costs {}, the city has {}, and an overdraft past {} stops building",
                money_text(quote.price),
                money_text(self.books.money),
                money_text(-OVERDRAFT_LIMIT)
            )));
        }
        Ok(quote)
    }

    pub fn check_unlocked(&self, edit: &Edit) -> Result<(), Refusal> {
        match *edit {
            Edit::Works { kind, .. } if !self.has_unlocked(kind) => {
                let population = with_commas(kind.traits().unlocked_at.into());
                Err(Refusal::new(format!(
                    "{} takes a city of {population} people",
                    kind.with_article()
                )))
            }
            _ => Ok(()),
        }
    }

    pub fn has_unlocked(&self, kind: WorksKind) -> bool {
        !self.has_money() || self.peak_population >= kind.traits().unlocked_at
    }

    /// Whether the money is so far below 0 that nothing can be built.
    pub fn is_broke(&self) -> bool {
        self.books.money < OVERDRAFT_LIMIT
    }

    fn price(&self, edit: &Edit, proposal: &Proposal) -> Quote {
        match edit {
            Edit::Undo => {
                // What has been in use for a month is no longer a slip of the hand.
                let recent = self
                    .estate
                    .receipts
                    .last()
                    .filter(|receipt| self.day - receipt.day < DAYS_PER_MONTH);
                recent.map_or(Quote::default(), |receipt| Quote {
                    price: -receipt.quote.price,
                    ..receipt.quote.clone()
                })
            }
            Edit::Redo => self
                .estate
                .undone_receipts
                .last()
                .map_or(Quote::default(), |receipt| receipt.quote.clone()),
            _ => {
                let mut parcels = Vec::from_iter(parcels_taken(edit, proposal));
                parcels.retain(|&parcel| !self.estate.owns(parcel));
                let work = price_of_roads(proposal)
                    + price_of_demolition(proposal)
                    + price_of_work(edit, proposal);
                Quote {
                    price: work.ceil() as i64 + PARCEL_PRICE * parcels.len() as i64,
                    parcels,
                }
            }
        }
    }

    /// Pays for an edit that has been made in `city`.
    pub fn pay_for(&mut self, edit: &Edit, quote: Quote, city: &City) {
        self.is_survey_due = true;
        self.books.spend(quote.price);
        let estate = &mut self.estate;
        estate
            .bought_parcels
            .retain(|parcel| !quote.parcels.contains(parcel));
        if *edit == Edit::Undo {
            // A redo costs what this has given back, and does not renew the month for refunds.
            let day = estate.receipts.pop().map_or(0, |receipt| receipt.day);
            estate.undone_receipts.push(Receipt {
                quote: Quote {
                    price: -quote.price,
                    ..quote
                },
                day,
            });
        } else {
            let redone = estate.undone_receipts.pop().filter(|_| *edit == Edit::Redo);
            estate.bought_parcels.extend(&quote.parcels);
            estate.receipts.push(Receipt {
                quote,
                day: redone.map_or(self.day, |receipt| receipt.day),
            });
        }
        // Those of the edits that the city has forgotten go too.
        for (receipts, changes) in [
            (&mut estate.receipts, &city.history.undo),
            (&mut estate.undone_receipts, &city.history.redo),
        ] {
            receipts.drain(..receipts.len().saturating_sub(changes.len()));
        }
    }
}
