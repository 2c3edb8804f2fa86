//! Version 1 of `plan`, from before cities could be edited.
//!
//! A seed keeps its streets and buildings, so the city is generated again from its recipe. Roads,
//! junctions, lanes and buildings keep their indices. Turns, berths, walks and doors are numbered
//! otherwise now, so all who name one are given its counterpart.

mod records;

use glam::Vec3;

pub use self::records::Plan;
use super::super::records::{Damage, ListLengths, Record, require};
use super::super::sections::{ABOUT, About, EDITS, LIFE, PLAN, SOLVER, SectionKind, Sections};
use super::super::{edits, life, plan};
use crate::base::job::Progress;
use crate::city::{BerthId, City, LaneId, WalkId};
use crate::generate::generate;
use crate::recipe::Recipe;
use crate::sim::crowd::WalkPhase;
use crate::sim::crowd::facts::PersonFacts;
use crate::sim::facts::Facts;
use crate::sim::traffic::Manoeuvre;
use crate::sim::traffic::facts::{TrafficFacts, VehicleFacts};
use crate::sim::traffic::state::{LaneTask, RightOfWay};

pub const PLAN_1: SectionKind = SectionKind { version: 1, ..PLAN };
const LOST: Damage = Damage("its streets are not those of its recipe");

/// Rewrites `plan` and `life`, adds `edits`, and drops `solver`.
pub async fn upgrade(sections: &mut Sections, progress: Progress) -> Result<(), Damage> {
    let about: About = sections.read(ABOUT)?;
    let recipe =
        Recipe::from_toml(&about.recipe).map_err(|_| Damage("its recipe cannot be read"))?;
    let old: Plan = sections.read(PLAN_1)?;
    let city = generate(&recipe, progress).await;
    let new = plan::Plan::from_city(&city);
    let lengths = new.list_lengths();
    let counts = [
        old.streets.junctions.len(),
        old.streets.roads.len(),
        old.network.lanes.len(),
        old.buildings.len(),
    ];
    require(
        counts
            == [
                lengths.junctions,
                lengths.roads,
                lengths.lanes,
                lengths.buildings,
            ],
        LOST.0,
    )?;
    let old_lengths = ListLengths {
        turns: old.network.turns.len(),
        berths: old.network.berths.len(),
        walks: old.walks.walks.len(),
        doors: old.walks.doors.len(),
        ..lengths
    };
    let mut facts = sections.read::<life::Life>(LIFE)?.into_live(&old_lengths)?;
    Renumbering {
        old: &old,
        city: &city,
    }
    .renumber(&mut facts)?;
    for kind in [PLAN, LIFE, SOLVER] {
        sections.remove(kind);
    }
    sections.write(PLAN, &new);
    sections.write(LIFE, &life::Life::from_live(&facts));
    sections.write(EDITS, &edits::Edits::default());
    Ok(())
}

struct Renumbering<'a> {
    old: &'a Plan,
    city: &'a City,
}

impl Renumbering<'_> {
    fn renumber(&self, facts: &mut Facts) -> Result<(), Damage> {
        self.renumber_traffic(&mut facts.traffic)?;
        for person in &mut facts.crowd.people {
            self.renumber_person(person)?;
        }
        for stall in facts
            .changes
            .market
            .iter_mut()
            .flat_map(|market| &mut market.stalls)
        {
            stall.walk = self.walk(stall.walk, stall.front)?;
        }
        Ok(())
    }

    /// The berth that an old one's lane has now.
    fn berth(&self, old: BerthId) -> Option<BerthId> {
        self.city
            .network
            .lanes
            .get(self.old.network.berths.get(old.index())?.lane as usize)?
            .berth
    }

    fn renumber_traffic(&self, traffic: &mut TrafficFacts) -> Result<(), Damage> {
        let network = &self.city.network;
        let old_parked =
            std::mem::replace(&mut traffic.parked, vec![None; network.berths.slot_count()]);
        for (index, body) in old_parked.into_iter().enumerate() {
            if let Some(berth) = self.berth(BerthId::new(index)) {
                traffic.parked[berth.index()] = body;
            }
        }
        traffic
            .vehicles
            .iter_mut()
            .try_for_each(|vehicle| self.renumber_vehicle(vehicle))
    }

    fn renumber_vehicle(&self, vehicle: &mut VehicleFacts) -> Result<(), Damage> {
        let network = &self.city.network;
        let lane = &network.lanes[vehicle.lane];
        let next_lane = LaneId(self.old.network.turns[vehicle.turn.index()].to);
        let same_turn = lane
            .turn_ids()
            .find(|&turn| network.turns[turn].to == next_lane);
        vehicle.turn = same_turn.or(lane.turn_ids().next()).ok_or(LOST)?;
        if same_turn.is_none() && vehicle.front_m < lane.length_m {
            vehicle.right_of_way = RightOfWay::Undecided;
        }
        vehicle.destination = vehicle.destination.and_then(|berth| self.berth(berth));
        if lane.berth.is_none() && matches!(vehicle.lane_task, LaneTask::Berth(_)) {
            vehicle.lane_task = LaneTask::None;
        }
        match (&mut vehicle.manoeuvre, lane.berth) {
            (Manoeuvre::Arriving(berth) | Manoeuvre::Leaving(berth), Some(new)) => *berth = new,
            (Manoeuvre::Arriving(_) | Manoeuvre::Leaving(_), None) => {
                vehicle.manoeuvre = Manoeuvre::InLane;
                vehicle.right_of_way = RightOfWay::Undecided;
                vehicle.front_m = vehicle.front_m.max(0.0).min(lane.length_m - 1.0);
            }
            (Manoeuvre::InLane | Manoeuvre::Swerving(_), _) => {}
        }
        Ok(())
    }

    /// The walk that now leads past a point as an old one did.
    fn walk(&self, old: WalkId, position: Vec3) -> Result<WalkId, Damage> {
        /// A path over a lawn may lie elsewhere now, and someone on it walks over to the nearest.
        const REACH_M: f32 = 200.0;
        let walks = &self.old.walks;
        let walk = &walks.walks[old.index()];
        let position_of = |node: u32| {
            walks
                .nodes
                .get(node as usize)
                .map(|node| Vec3::from(node.position))
                .ok_or(LOST)
        };
        let heading = (position_of(walk.to)? - position_of(walk.from)?).truncate();
        let (found, _) = self
            .city
            .walk_like(position, heading, walk.crossing.is_some(), REACH_M)
            .ok_or(LOST)?;
        Ok(found)
    }

    /// A door now has its building's index.
    fn door(&self, old: u32) -> Option<u32> {
        let building = self.old.walks.doors.get(old as usize)?.building;
        self.city
            .walks
            .doors
            .is_live(building as usize)
            .then_some(building)
    }

    fn renumber_person(&self, person: &mut PersonFacts) -> Result<(), Damage> {
        person.walk = self.walk(person.walk, person.position)?;
        person.destination_door = person.destination_door.and_then(|door| self.door(door));
        if matches!(
            person.phase,
            WalkPhase::ComingOut(_) | WalkPhase::GoingIn(_) | WalkPhase::ToDoor
        ) {
            match self.door(person.phase_value) {
                Some(door) => person.phase_value = door,
                None => person.phase = WalkPhase::Walking,
            }
        }
        Ok(())
    }
}
