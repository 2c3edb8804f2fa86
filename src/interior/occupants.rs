//! Gives each of those who are in a building a storey, and a spot on it.

use super::furniture::Spot;
use super::{FloorPlan, Interior, Posture, RoomKind, StoreyUse};
use crate::base::math::pow;
use crate::base::random::hashed_fraction;
use glam::{Vec2, Vec3};

/// The first of a building's staff serve in its shops, so many to each.
const STAFF_PER_SHOP: usize = 1;

/// Why someone is in a building.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presence {
    /// With how far through the building's households theirs is, from 0 to 1.
    AtHome {
        share: f32,
        is_asleep: bool,
    },
    AtWork,
    Visiting,
}

/// Someone on a storey. Their places are in the grid frame.
#[derive(Clone, Copy, Debug)]
pub struct Occupant {
    pub person: u32,
    pub posture: Posture,
    pub feet: Vec3,
    pub facing: Vec2,
}

/// A spot that nobody has yet.
struct Vacancy {
    spot: Spot,
    room: RoomKind,
}

impl Vacancy {
    /// How badly it suits someone, from 0 for well.
    fn misfit(&self, presence: Presence, serves_in_shop: bool) -> u8 {
        let posture = self.spot.posture;
        let is_shop = matches!(self.room, RoomKind::Shop(_));
        let is_asleep = matches!(
            presence,
            Presence::AtHome {
                is_asleep: true,
                ..
            }
        );
        let is_in_place = match presence {
            Presence::AtHome { .. } => self.room.is_domestic(),
            Presence::AtWork => is_shop == serves_in_shop,
            Presence::Visiting => {
                is_shop || !self.room.is_domestic() && self.room != RoomKind::Office
            }
        };
        let is_in_posture = match (presence, posture) {
            (_, Posture::Lying) => is_asleep,
            (Presence::AtWork, Posture::Serving) => true,
            (_, Posture::Serving) => false,
            _ => !is_asleep && !serves_in_shop,
        };
        let is_idle = self.room.is_common()
            || presence == Presence::AtWork
                && posture == Posture::Standing
                && self.room == RoomKind::Office;
        4 * u8::from(!is_in_place) + 2 * u8::from(!is_in_posture) + u8::from(is_idle)
    }
}

impl FloorPlan {
    /// The spots at its furniture, from its best room on, and then places to stand in pairs along
    /// its routes.
    fn vacancies(&self) -> Vec<Vacancy> {
        const STANDING_PITCH_M: f32 = 1.1;
        let mut vacancies = Vec::new();
        let (last, first) = self.rooms.split_at(self.best_room(|_| true).unwrap_or(0));
        for room in first.iter().chain(last) {
            let spots = room.pieces.iter().flat_map(|piece| piece.spots());
            let within = spots.filter(|spot| room.outline.contains(spot.feet));
            vacancies.extend(within.map(|spot| Vacancy {
                spot,
                room: room.kind,
            }));
        }
        let is_walked = |kind: RoomKind| {
            !matches!(kind, RoomKind::Stairs | RoomKind::Lift | RoomKind::Bathroom)
        };
        for room in self.rooms.iter().filter(|room| is_walked(room.kind)) {
            let legs = room.routes.iter().flat_map(|route| route.windows(2));
            for leg in legs {
                let (direction, length_m) = (leg[1] - leg[0]).normalize_and_length();
                for step in 1..(length_m / STANDING_PITCH_M) as u32 {
                    let feet = leg[0] + direction * STANDING_PITCH_M * step as f32;
                    let is_free = vacancies
                        .iter()
                        .rev()
                        .take(200)
                        .all(|other| other.spot.feet.distance(feet) > 0.7);
                    let facing = if step % 2 == 1 { direction } else { -direction };
                    let spot = Spot {
                        posture: Posture::Standing,
                        feet,
                        facing,
                    };
                    vacancies.extend(is_free.then_some(Vacancy {
                        spot,
                        room: RoomKind::Corridor,
                    }));
                }
            }
        }
        vacancies
    }

    /// Adds places on whatever floor is free, until there are `count` in all or no floor is left.
    fn add_standing_room(&self, vacancies: &mut Vec<Vacancy>, count: usize) {
        const SHOULDERS_M: f32 = 0.55;
        let rooms = self
            .rooms
            .iter()
            .filter(|room| room.is_reached && room.kind != RoomKind::Stairs);
        for room in rooms {
            if vacancies.len() >= count {
                return;
            }
            for feet in room.standing_places(SHOULDERS_M / 2.0) {
                if vacancies
                    .iter()
                    .all(|other| other.spot.feet.distance(feet) > SHOULDERS_M)
                {
                    let facing = (room.hub - feet).normalize_or(Vec2::X);
                    vacancies.push(Vacancy {
                        spot: Spot {
                            posture: Posture::Standing,
                            feet,
                            facing,
                        },
                        room: RoomKind::Corridor,
                    });
                }
            }
        }
    }
}

impl Interior {
    /// The storey that someone is on. `place` counts those who are there for the same reason.
    fn storey_of(&self, person: u32, presence: Presence, place: usize) -> usize {
        const STOREY_TRAIT: u32 = 80;
        let floor_count = self.floor_count();
        let has_shops = !self.shops.is_empty();
        let lowest = usize::from(has_shops).min(floor_count - 1);
        let at_share =
            |lowest: usize, share: f32| lowest + (share * (floor_count - lowest) as f32) as usize;
        let own_share = hashed_fraction(person, STOREY_TRAIT);
        match presence {
            Presence::AtHome { is_asleep, .. } if self.storeys[0].usage == StoreyUse::House => {
                let lowest_bedroom = (lowest + 1).min(floor_count - 1);
                if is_asleep {
                    at_share(lowest_bedroom, own_share)
                } else {
                    lowest
                }
            }
            Presence::AtHome { share, .. } => at_share(lowest, share),
            Presence::AtWork if self.serves_in_shop(place) => 0,
            Presence::AtWork => at_share(lowest, own_share),
            Presence::Visiting if has_shops => 0,
            Presence::Visiting => at_share(0, own_share),
        }
    }

    fn serves_in_shop(&self, place: usize) -> bool {
        let has_only_shop_jobs = self.building.usage == crate::city::BuildingUse::Homes;
        !self.shops.is_empty() && (has_only_shop_jobs || place < STAFF_PER_SHOP * self.shops.len())
    }

    /// Those of all the `people` in the building who are on a storey. Each takes the best free spot
    /// that follows one of their own, so they stay put as others come and go. Where a storey has
    /// no floor left, the rest are left out.
    pub fn occupants(&self, plan: &FloorPlan, people: &[(u32, Presence)]) -> Vec<Occupant> {
        const SPOT_TRAIT: u32 = 81;
        let mut staff_count = 0;
        let mut here = Vec::new();
        for &(person, presence) in people {
            let place = staff_count;
            staff_count += usize::from(presence == Presence::AtWork);
            if self.storey_of(person, presence, place) == plan.storey.number {
                here.push((
                    person,
                    presence,
                    presence == Presence::AtWork && self.serves_in_shop(place),
                ));
            }
        }
        let mut vacancies = plan.vacancies();
        plan.add_standing_room(&mut vacancies, here.len());
        let mut vacancies: Vec<Option<Vacancy>> = vacancies.into_iter().map(Some).collect();
        let mut occupants = Vec::new();
        for (person, presence, serves) in here {
            let share_of_way = match presence {
                // A household's members start from the same spot, and so keep together.
                Presence::AtHome { share, .. } => hashed_fraction(share.to_bits(), SPOT_TRAIT),
                // The rest gather in the best room, and thin out from there.
                _ => pow(hashed_fraction(person, SPOT_TRAIT), 4.0),
            };
            let count = vacancies.len();
            let first = (share_of_way * count as f32) as usize;
            let best = (first..count)
                .chain(0..first)
                .filter_map(|index| {
                    Some((index, vacancies[index].as_ref()?.misfit(presence, serves)))
                })
                .min_by_key(|&(_, misfit)| misfit);
            if let Some(Vacancy { spot, .. }) = best.and_then(|(index, _)| vacancies[index].take())
            {
                occupants.push(Occupant {
                    person,
                    posture: spot.posture,
                    feet: self.frame.to_grid(spot.feet).extend(plan.storey.level_m),
                    facing: self.frame.x_axis.rotate(spot.facing),
                });
            }
        }
        occupants
    }
}
