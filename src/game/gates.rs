//! What a zoned lot needs to reach its next level, and to keep its present one.

use super::{Game, LotLife};
use crate::city::{City, Lot, LotCondition, LotId, MAX_MERGED_LOTS, Service, TOWER_LEVEL, Zone};
use crate::derive::is_at_kerb;
use crate::edit::merged_outline;
use glam::Vec2;

/// By level from 1, the land value that it takes.
const MIN_LAND_VALUES: [f32; 7] = [0.0, 0.2, 0.34, 0.52, 0.64, 0.73, 0.8];
/// By level from [`TOWER_LEVEL`], the education that it takes.
const MIN_EDUCATION: [f32; 4] = [0.35, 0.5, 0.62, 0.78];
const MIN_LEISURE_COVER: f32 = 0.3;
/// A level is kept down to this share of the land value that it took.
const KEEPING_SHARE: f32 = 0.7;
/// An inherited building is replaced once its land has gained this, or lost that.
const INHERITED_GAIN: f32 = 0.08;
const INHERITED_LOSS: f32 = 0.25;
/// A tower is choked by more congestion than this.
const CHOKING_CONGESTION: f32 = 0.7;
/// A tower takes at least this much ground.
const MIN_TOWER_AREA_M2: f32 = 700.0;

/// Something that keeps a lot from growing, or makes it decline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gate {
    Road,
    Power,
    Water,
    Demand,
    LandValue,
    Education,
    Leisure,
    /// It is too small or too odd for its next level, and has no neighbour to merge with.
    Room,
    /// A tower's road is jammed.
    Traffic,
    /// It has lately lost a level.
    Rest,
}

impl Gate {
    /// What is wrong, and what would mend it.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Road => "No road leads here from outside. Join its road to the others.",
            Self::Power => "No power to spare. Build a plant or a turbine on these roads.",
            Self::Water => "No water to spare. Build a water tower or a pump on these roads.",
            Self::Demand => "No demand for this zone. Zone more of the others, or lower the tax.",
            Self::LandValue => {
                "The land is too cheap. Bring services, parks and neighbours, and keep smoke away."
            }
            Self::Education => {
                "Too few are educated. Build schools, and for the tallest a university."
            }
            Self::Leisure => "Nothing to do near by. Build a park, a square or a theatre.",
            Self::Room => {
                "Too little ground. It needs built-up neighbours of its zone, in a straight row."
            }
            Self::Traffic => "Its road is jammed. Give the traffic another way, or a wider one.",
            Self::Rest => "It has lately declined, and nobody will build here yet.",
        }
    }
}

/// What growth has yet to use up in a round.
pub struct Headroom {
    /// By zone.
    pub demand: [i64; 3],
    /// By network of roads, power and water.
    pub utilities: Vec<[i64; 2]>,
}

/// The next step up for a lot.
pub struct Upgrade {
    pub level: u8,
    /// The lot and the neighbours that it merges with, from left to right; empty if it needs none.
    pub merging: Vec<LotId>,
    pub added_places: i64,
}

impl Game {
    pub(super) fn headroom(&self) -> Headroom {
        Headroom {
            demand: Zone::ALL.map(|zone| self.demand(zone)),
            utilities: self.census.spare_utilities.clone(),
        }
    }

    /// The first gate that keeps a lot from its next level. There is none for a lot that is making
    /// progress, has reached the top, or is not zoned.
    pub fn shut_gate(&self, city: &City, id: LotId) -> Option<Gate> {
        self.upgrade(city, id, &self.headroom(), |_| true)
            .err()
            .flatten()
    }

    /// A lot's next step up, or the gate that is shut. It merges only with lots that `is_free`.
    pub(super) fn upgrade(
        &self,
        city: &City,
        id: LotId,
        headroom: &Headroom,
        is_free: impl Fn(LotId) -> bool,
    ) -> Result<Upgrade, Option<Gate>> {
        let lot = &city.lots[id];
        let life = &self.lots[id.index()];
        let zone = lot.zone().ok_or(None)?;
        let network = supplied_network(life)?;
        let level = lot.level + 1;
        if level > zone.top_level() {
            return Err(None);
        }
        let [spare_power, spare_water] = headroom.utilities[network];
        require(spare_power > 0, Gate::Power)?;
        require(spare_water > 0, Gate::Water)?;
        require(headroom.demand[zone as usize] > 0, Gate::Demand)?;
        self.check_standing(lot, life, level)?;
        require(self.day >= life.resting_until_day, Gate::Rest)?;
        require(lot.can_be_built_on(), Gate::Room)?;
        require(!lot.is_inherited || is_at_kerb(city, lot), Gate::Road)?;
        let merging = if level == TOWER_LEVEL && lot.parts.is_empty() {
            row_to_merge(city, id, is_free)
        } else {
            Vec::new()
        };
        let ground = if merging.is_empty() {
            &[id]
        } else {
            &merging[..]
        };
        let area_m2: f32 = ground
            .iter()
            .map(|&part| city.lots[part].outline.area())
            .sum();
        require(
            level < TOWER_LEVEL || area_m2 >= MIN_TOWER_AREA_M2,
            Gate::Room,
        )?;
        let places: u32 = ground.iter().map(|&part| city.lots[part].places).sum();
        let added_places = i64::from(zone.places(level, area_m2)) - i64::from(places);
        require(spare_power >= added_places, Gate::Power)?;
        require(spare_water >= added_places, Gate::Water)?;
        Ok(Upgrade {
            level,
            merging,
            added_places,
        })
    }

    /// Checks the land value, and for a tower the education and the leisure, that a level takes.
    fn check_standing(&self, lot: &Lot, life: &LotLife, level: u8) -> Result<(), Gate> {
        let reading = &life.reading;
        // Industry spoils its own land.
        let is_exempt = lot.zone() == Some(Zone::Industry);
        require(
            is_exempt || reading.land_value >= MIN_LAND_VALUES[usize::from(level) - 1],
            Gate::LandValue,
        )?;
        require(
            !lot.is_inherited || reading.land_value >= life.inherited_value + INHERITED_GAIN,
            Gate::LandValue,
        )?;
        if let Some(tower_step) = level.checked_sub(TOWER_LEVEL) {
            require(
                self.census.wellbeing.education >= MIN_EDUCATION[usize::from(tower_step)],
                Gate::Education,
            )?;
            require(
                reading.cover(Service::Leisure) >= MIN_LEISURE_COVER,
                Gate::Leisure,
            )?;
            require(reading.congestion <= CHOKING_CONGESTION, Gate::Traffic)?;
        }
        Ok(())
    }

    /// What a zoned building lacks for its present level, if anything. `demand` is its zone's.
    pub(super) fn lack(&self, lot: &Lot, life: &LotLife, demand: i64) -> Result<(), Gate> {
        let Some(zone) = lot.zone().filter(|_| lot.level > 0) else {
            return Ok(());
        };
        supplied_network(life)?;
        require(demand >= self.glut_limit(zone), Gate::Demand)?;
        let min_value = if lot.is_inherited {
            life.inherited_value - INHERITED_LOSS
        } else {
            KEEPING_SHARE * MIN_LAND_VALUES[usize::from(lot.level) - 1]
        };
        require(
            zone == Zone::Industry || life.reading.land_value >= min_value,
            Gate::LandValue,
        )?;
        let can_choke = lot.level >= TOWER_LEVEL && !lot.is_inherited;
        require(
            !can_choke || life.reading.congestion <= CHOKING_CONGESTION,
            Gate::Traffic,
        )
    }

    /// Why a building is declining, if it is.
    pub fn cause_of_decline(&self, city: &City, id: LotId) -> Option<Gate> {
        let lot = &city.lots[id];
        self.lack(lot, &self.lots[id.index()], self.demand(lot.zone()?))
            .err()
    }
}

fn require(is_open: bool, gate: Gate) -> Result<(), Gate> {
    if is_open { Ok(()) } else { Err(gate) }
}

/// The network of a lot that has a road, power and water.
fn supplied_network(life: &LotLife) -> Result<usize, Gate> {
    let network = life.reading.network.ok_or(Gate::Road)?;
    require(life.reading.cover(Service::Power) > 0.0, Gate::Power)?;
    require(life.reading.cover(Service::Water) > 0.0, Gate::Water)?;
    Ok(network as usize)
}

/// A lot with as many of the neighbours along its road as can merge with it, from left to right.
/// It is empty if none can.
fn row_to_merge(city: &City, id: LotId, is_free: impl Fn(LotId) -> bool) -> Vec<LotId> {
    /// A neighbour is looked for this far beyond a lot's side, and this far behind its front.
    const PROBE_M: Vec2 = Vec2::new(2.0, 3.0);
    let lot = &city.lots[id];
    let can_join = |other_id: &LotId| {
        let other = &city.lots[*other_id];
        let is_alike = other.usage == lot.usage
            && other.road == lot.road
            && other.condition == LotCondition::Standing;
        is_alike && other.level < TOWER_LEVEL && other.parts.is_empty() && is_free(*other_id)
    };
    let mut row = vec![id];
    for side in [1.0, -1.0] {
        while row.len() < MAX_MERGED_LOTS {
            let (end, corner) = if side > 0.0 {
                (row.len(), city.lots[row[row.len() - 1]].front()[1])
            } else {
                (0, city.lots[row[0]].front()[0])
            };
            let probe = corner + lot.frame().along.rotate(PROBE_M * Vec2::new(side, 1.0));
            let Some(neighbour) = city
                .lot_at(probe)
                .filter(|other| can_join(other) && !row.contains(other))
            else {
                break;
            };
            row.insert(end, neighbour);
            if merged_outline(city, &row).is_none() {
                row.remove(end);
                break;
            }
        }
    }
    if row.len() > 1 { row } else { Vec::new() }
}
