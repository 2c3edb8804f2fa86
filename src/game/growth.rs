//! A round of growth: people come and go, sites are finished, and lots rise or fall a level.

use super::gates::{Gate, Headroom};
use super::{DAYS_PER_ROUND, Game, LotLife};
use crate::base::random::hashed_fraction;
use crate::city::{City, Lot, LotCondition, LotId, Service, TOWER_LEVEL, Zone};
use crate::edit::{Redevelopment, merged_outline};

/// By level from 1, for how long every gate must be open before building starts.
const PLANNING_DAYS: [f32; 7] = [15.0, 70.0, 120.0, 150.0, 170.0, 190.0, 210.0];
/// And how long it then takes.
const BUILDING_DAYS: [f32; 7] = [15.0, 20.0, 30.0, 45.0, 55.0, 65.0, 80.0];
/// A building loses a level after lacking something for between one and two times this.
const PATIENCE_DAYS: f32 = 150.0;
/// A large city in a slump empties no faster than this, which is also as fast as one is built.
const MAX_DECLINES_PER_ROUND: usize = 40;
/// Nothing is built on a lot for this long after it has declined. After a split that is twice as
/// long, and it doubles with each further one, so no tower merges and splits for ever.
const REST_DAYS: u32 = 360;
/// The share of the way to the schooling on offer that a household goes in a round.
const LEARNING_SHARE: f32 = 0.012;
/// The schooling that schools alone give. Universities give the rest.
const SCHOOLS_SHARE: f32 = 0.72;

/// A change to the plan that a round or a fire calls for.
pub enum LotChange {
    Rebuild {
        id: LotId,
        level: u8,
        condition: LotCondition,
    },
    /// The lots are in order, from left to right.
    Merge(Vec<LotId>),
    Split {
        id: LotId,
        level: u8,
        condition: LotCondition,
    },
}

impl LotChange {
    /// Takes a lot down to a level. A tower that falls below its first comes apart.
    pub fn lowering(id: LotId, lot: &Lot, level: u8, condition: LotCondition) -> Self {
        if level < TOWER_LEVEL && !lot.parts.is_empty() {
            Self::Split {
                id,
                level,
                condition,
            }
        } else {
            Self::Rebuild {
                id,
                level,
                condition,
            }
        }
    }

    fn lots(&self) -> &[LotId] {
        match self {
            Self::Rebuild { id, .. } | Self::Split { id, .. } => std::slice::from_ref(id),
            Self::Merge(parts) => parts,
        }
    }
}

/// A round in progress.
struct Round {
    headroom: Headroom,
    /// By lot, whether it is changing already.
    is_busy: Vec<bool>,
    changes: Vec<LotChange>,
}

impl Round {
    fn decide(&mut self, change: LotChange) {
        for id in change.lots() {
            self.is_busy[id.index()] = true;
        }
        self.changes.push(change);
    }
}

/// How much longer than usual a lot takes over things, so that neighbours do not keep in step.
fn delay_factor(id: LotId) -> f32 {
    const TRAIT_INDEX: u32 = 50;
    1.0 + hashed_fraction(id.0, TRAIT_INDEX)
}

impl Game {
    /// Runs a round on a fresh survey, and returns its changes. It leaves alone the lots of those
    /// that are `pending`, and any that are on fire.
    pub(super) fn run_round(&mut self, city: &City, pending: &[LotChange]) -> Vec<LotChange> {
        let mut round = Round {
            headroom: self.headroom(),
            is_busy: vec![false; self.lots.len()],
            changes: Vec::new(),
        };
        let pending_lots = pending
            .iter()
            .flat_map(|change| change.lots().iter().copied());
        for id in pending_lots.chain(self.fires().map(|fire| fire.lot)) {
            round.is_busy[id.index()] = true;
        }
        let mut ready = Vec::new();
        let mut distressed = Vec::new();
        for (id, lot) in city.lots.entries().filter(|(_, lot)| lot.zone().is_some()) {
            self.move_people(id, lot);
            if round.is_busy[id.index()] {
                continue;
            }
            if lot.condition == LotCondition::Rising {
                self.work_on_site(id, lot, &mut round);
            } else if self.counts_distress(id, lot, &round) {
                distressed.push(id);
            } else if self.makes_progress(city, id, &round) {
                ready.push(id);
            }
        }
        self.lower_the_worst(city, distressed, &mut round);
        self.start_sites(city, ready, &mut round);
        round.changes
    }

    /// The schooling that a lot's households reach in the end.
    pub(super) fn schooling_on_offer(&self, life: &LotLife) -> f32 {
        life.reading.cover(Service::Schools)
            * (SCHOOLS_SHARE + (1.0 - SCHOOLS_SHARE) * self.census.university_share)
    }

    /// Fills a building that is supplied, and slowly empties one that is not, or is too full.
    fn move_people(&mut self, id: LotId, lot: &Lot) {
        let on_offer = self.schooling_on_offer(&self.lots[id.index()]);
        let life = &mut self.lots[id.index()];
        life.schooling += LEARNING_SHARE * (on_offer - life.schooling);
        let leavers = life.occupants.div_ceil(50);
        let occupants = match lot.condition {
            LotCondition::Rising => life.occupants,
            LotCondition::Standing if !life.reading.is_supplied() => life
                .occupants
                .saturating_sub(leavers)
                .max(life.occupants.min(lot.places / 2)),
            LotCondition::Standing if life.occupants > lot.places => {
                (life.occupants - leavers).max(lot.places)
            }
            LotCondition::Standing => (life.occupants + lot.places.div_ceil(4)).min(lot.places),
            LotCondition::Vacant | LotCondition::Abandoned | LotCondition::Rubble => 0,
        };
        self.has_grown |= std::mem::replace(&mut life.occupants, occupants) != occupants;
    }

    fn work_on_site(&mut self, id: LotId, lot: &Lot, round: &mut Round) {
        let life = &mut self.lots[id.index()];
        life.progress_days += DAYS_PER_ROUND as f32;
        if life.progress_days >= BUILDING_DAYS[usize::from(lot.level.max(1)) - 1] {
            round.decide(LotChange::Rebuild {
                id,
                level: lot.level,
                condition: LotCondition::Standing,
            });
        }
    }

    /// What a zoned lot lacks for its present level, with the demand that is left in a round.
    fn lack_in(&self, id: LotId, lot: &Lot, round: &Round) -> Option<(Zone, Gate)> {
        let zone = lot.zone()?;
        let demand = round.headroom.demand[zone as usize];
        let gate = self.lack(lot, &self.lots[id.index()], demand).err()?;
        Some((zone, gate))
    }

    /// Counts the days for which a building lacks something. Returns whether it does now.
    fn counts_distress(&mut self, id: LotId, lot: &Lot, round: &Round) -> bool {
        let is_lacking = self.lack_in(id, lot, round).is_some();
        let days = &mut self.lots[id.index()].distress_days;
        *days = if is_lacking {
            *days + DAYS_PER_ROUND
        } else {
            days.saturating_sub(2 * DAYS_PER_ROUND)
        };
        is_lacking
    }

    /// Takes a level off the buildings that have lacked something for too long, the worst first.
    fn lower_the_worst(&mut self, city: &City, mut distressed: Vec<LotId>, round: &mut Round) {
        let overdue_days = |id: LotId| {
            self.lots[id.index()].distress_days as f32 - PATIENCE_DAYS * delay_factor(id)
        };
        distressed.retain(|&id| overdue_days(id) >= 0.0 && city.lots[id].can_be_built_on());
        distressed.sort_by(|&a, &b| overdue_days(b).total_cmp(&overdue_days(a)));
        let mut decline_count = 0;
        for id in distressed {
            if decline_count == MAX_DECLINES_PER_ROUND {
                break;
            }
            let lot = &city.lots[id];
            // A glut ends as buildings empty, so no more of them do than it takes.
            let Some((zone, gate)) = self.lack_in(id, lot, round) else {
                continue;
            };
            let level = lot.level - 1;
            if gate == Gate::Demand {
                round.headroom.demand[zone as usize] +=
                    i64::from(lot.places) - i64::from(zone.places(level, lot.outline.area()));
            }
            let condition = if level == 0 {
                LotCondition::Abandoned
            } else {
                LotCondition::Standing
            };
            self.lots[id.index()].resting_until_day = self.day + REST_DAYS;
            round.decide(LotChange::lowering(id, lot, level, condition));
            decline_count += 1;
        }
    }

    /// Adds to a lot's progress if every gate is open. Returns whether it is ready to be built on.
    fn makes_progress(&mut self, city: &City, id: LotId, round: &Round) -> bool {
        let Ok(upgrade) = self.upgrade(city, id, &round.headroom, |_| true) else {
            return false;
        };
        let growth = self.rules().growth;
        let life = &mut self.lots[id.index()];
        life.progress_days += DAYS_PER_ROUND as f32 * growth / delay_factor(id);
        life.progress_days >= PLANNING_DAYS[usize::from(upgrade.level) - 1]
    }

    /// Starts as many sites as the builders can take on and the headroom allows. The dearest land
    /// comes first, which is what gives a town a centre.
    fn start_sites(&self, city: &City, mut ready: Vec<LotId>, round: &mut Round) {
        const MIN_SITES: usize = 8;
        const MAX_SITES: usize = 40;
        const LOTS_PER_SITE: usize = 80;
        /// Empty ground is cheaper to build on, which counts for this much land value.
        const VACANT_BONUS: f32 = 0.3;
        let value_of = |&id: &LotId| {
            self.lots[id.index()].reading.land_value
                + VACANT_BONUS * f32::from(city.lots[id].level == 0)
        };
        ready.sort_by(|a, b| value_of(b).total_cmp(&value_of(a)));
        let limit =
            round.changes.len() + (MIN_SITES + self.lots.len() / LOTS_PER_SITE).min(MAX_SITES);
        for id in ready {
            let is_free = |other: LotId| !round.is_busy[other.index()];
            if round.changes.len() < limit
                && is_free(id)
                && let Ok(upgrade) = self.upgrade(city, id, &round.headroom, is_free)
            {
                if let (Some(zone), Some(network)) =
                    (city.lots[id].zone(), self.lots[id.index()].reading.network)
                {
                    round.headroom.demand[zone as usize] -= upgrade.added_places;
                    for spare in &mut round.headroom.utilities[network as usize] {
                        *spare -= upgrade.added_places;
                    }
                }
                round.decide(if upgrade.merging.is_empty() {
                    LotChange::Rebuild {
                        id,
                        level: upgrade.level,
                        condition: LotCondition::Rising,
                    }
                } else {
                    LotChange::Merge(upgrade.merging)
                });
            }
        }
    }

    /// Makes a change in the plan, and takes the lots' lives along.
    pub(super) fn change_lot(&mut self, redevelopment: &mut Redevelopment, change: LotChange) {
        for id in change.lots() {
            let life = &mut self.lots[id.index()];
            life.progress_days = 0.0;
            life.distress_days = 0;
        }
        match change {
            LotChange::Rebuild {
                id,
                level,
                condition,
            } => redevelopment.rebuild(id, level, condition),
            LotChange::Merge(parts) => self.merge_lots(redevelopment, &parts),
            LotChange::Split {
                id,
                level,
                condition,
            } => {
                redevelopment.split(id, level, condition);
                self.share_among_parts(redevelopment.city(), id);
            }
        }
    }

    fn merge_lots(&mut self, redevelopment: &mut Redevelopment, parts: &[LotId]) {
        let Some(outline) = merged_outline(redevelopment.city(), parts) else {
            return;
        };
        let lives = parts.iter().map(|part| &self.lots[part.index()]);
        let merged = LotLife {
            occupants: lives.clone().map(|life| life.occupants).sum(),
            split_count: lives.map(|life| life.split_count).max().unwrap_or(0),
            ..self.lots[parts[0].index()]
        };
        let id = redevelopment.merge(parts, outline);
        self.lots.resize(id.index() + 1, merged);
    }

    /// Shares the occupants of a tower that has split among its lots, however crowded they are.
    fn share_among_parts(&mut self, city: &City, tower: LotId) {
        const MAX_DOUBLINGS: u8 = 12;
        let whole = self.lots[tower.index()];
        let parts = &city.lots[tower].parts;
        let split_count = (whole.split_count + 1).min(MAX_DOUBLINGS);
        for (part, index) in parts.iter().zip(0..) {
            self.lots[part.index()] = LotLife {
                occupants: (whole.occupants + index) / parts.len() as u32,
                resting_until_day: if city.lots[*part].is_in_use() {
                    self.day + (REST_DAYS << split_count)
                } else {
                    self.day
                },
                split_count,
                ..whole
            };
        }
    }
}
