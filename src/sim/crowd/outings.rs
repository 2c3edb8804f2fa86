//! Who comes out, and why. Doors are drawn by the appeal of their street, so the lively streets stay lively; whoever
//! comes out was really inside, and goes where their day takes them if that is within a walk.

use super::person::{Person, Purpose};
use super::{Crowd, CrowdContext};
use crate::base::id::ThingId;
use crate::base::math::KMH_PER_MPS;
use crate::base::random::Rng;
use crate::city::WalkId;
use crate::sim::residents::Residents;

const JOGGING_SHARE: f32 = 0.035;
const STROLLING_SHARE: f32 = 0.3;
/// A jogger's speed over a walker's.
const JOGGING: f32 = 2.0;
const LONGEST_WALK_M: f32 = 2000.0;
/// Within this distance of a market that is open, this share of outings go to it.
const MARKET_REACH_M: f32 = 600.0;
const MARKET_SHARE: f32 = 0.3;
/// Where a building has a guest, the chance that they are the first to be asked out.
const GUEST_FIRST: f32 = 0.7;
/// Visitors' numbers start again after this many, so that they stay within the ids of people.
const VISITOR_NUMBERS: u32 = 1 << 29;
/// People are looked for in so many buildings, with so many draws in each, before a visitor comes instead.
const BUILDINGS_TRIED: usize = 12;
const DRAWS: usize = 5;
/// An errand leads to one of a few buildings, which lie within this many ranks.
const ERRAND_CHOICES: usize = 5;
const ERRAND_RANKS: u32 = 260;

/// Someone who is about to step out, and the door that they are behind.
type Outing = (Person, u32);

impl Crowd {
    /// One of the first crowd, who came out of a building near a walk a while ago.
    pub(super) fn already_on(
        &mut self,
        context: &CrowdContext,
        residents: &mut Residents,
        walk: WalkId,
        rng: &mut Rng,
    ) -> Person {
        let near = residents.register.rank_near(
            context
                .city
                .walks
                .ends(&context.city.walks.walks[walk])
                .0
                .truncate(),
        );
        let outing = (0..BUILDINGS_TRIED).find_map(|attempt| {
            outing(
                context,
                residents,
                rank_around(residents, near, 8 << attempt, rng),
                None,
                rng,
            )
        });
        let mut person = outing.map_or_else(
            || self.visitor(context, residents, near, rng),
            |(person, _)| person,
        );
        residents.go_out(person.id.person_number());
        person.appear_on(context, walk, rng);
        person
    }

    /// None if every door that was tried is on a closed street.
    pub(super) fn next_out(
        &mut self,
        context: &CrowdContext,
        residents: &mut Residents,
        rng: &mut Rng,
    ) -> Option<Person> {
        let last = residents.register.premises.len() as u32 - 1;
        let rank = |attempt: usize, rng: &mut Rng| {
            let by_appeal = self.rank_by_appeal(context, residents, rng);
            if 2 * attempt < BUILDINGS_TRIED {
                by_appeal
            } else {
                rank_around(residents, by_appeal, last, rng)
            }
        };
        let found = (0..BUILDINGS_TRIED)
            .find_map(|attempt| outing(context, residents, rank(attempt, rng), None, rng));
        let (mut person, door) = found.or_else(|| {
            let rank = self.rank_by_appeal(context, residents, rng);
            open_door(context, residents, rank)
                .map(|door| (self.visitor(context, residents, rank, rng), door))
        })?;
        residents.go_out(person.id.person_number());
        person.come_out(context, door, rng);
        Some(person)
    }

    /// The building behind a door that is drawn by the appeal of its street. The city must have a door.
    fn rank_by_appeal(&self, context: &CrowdContext, residents: &Residents, rng: &mut Rng) -> u32 {
        let doors = &context.city.walks.doors;
        // The draw runs past the end if the weights have no finite sum above 0, as in a damaged save.
        let door = self.doors_by_appeal.draw(rng).min(doors.len() - 1);
        residents.register.ranks[doors[door].building]
    }

    /// Sends someone from a building near each stall to keep it.
    pub fn send_vendors(&mut self, context: &CrowdContext, residents: &mut Residents) {
        let rng = &mut self.arriving.rng_at(1, context.raw_tick);
        for (stall, number) in context.stalls.iter().zip(0..) {
            let mut nearest: Vec<u32> = (0..residents.register.premises.len() as u32).collect();
            nearest.sort_by_cached_key(|&rank| {
                residents.register.premises[rank as usize]
                    .position
                    .distance(stall.front.truncate()) as u32
            });
            let mut ranks = nearest.into_iter().skip(number.into());
            if let Some((mut person, door)) = ranks.find_map(|rank| {
                outing(
                    context,
                    residents,
                    rank,
                    Some(Purpose::Vending(number)),
                    rng,
                )
            }) {
                residents.go_out(person.id.person_number());
                person.come_out(context, door, rng);
                self.people.push(person);
            }
        }
    }

    /// From out of town, for when more are wanted outdoors than the residents can supply.
    fn visitor(
        &mut self,
        context: &CrowdContext,
        residents: &Residents,
        near: u32,
        rng: &mut Rng,
    ) -> Person {
        let number = residents.register.population() + self.visitors % VISITOR_NUMBERS;
        self.visitors = self.visitors.wrapping_add(1);
        let door = errand(context, residents, near, rng);
        self::person(
            context,
            number,
            if door.is_some() {
                Purpose::Errand
            } else {
                Purpose::Stroll
            },
            door,
            rng,
        )
    }
}

fn person(
    context: &CrowdContext,
    number: u32,
    purpose: Purpose,
    door: Option<u32>,
    rng: &mut Rng,
) -> Person {
    let haste = rng.between(0.82, 1.18)
        * if purpose == Purpose::Jog {
            JOGGING
        } else {
            1.0
        };
    let speed = context.city.recipe.parameters.walking_speed_kmh / KMH_PER_MPS * haste;
    Person::new(
        ThingId::person(number),
        purpose,
        door,
        speed,
        rng.between(-0.35, 1.0),
    )
}

fn rank_around(residents: &Residents, rank: u32, reach: u32, rng: &mut Rng) -> u32 {
    let first = rank.saturating_sub(reach);
    let last = (rank + reach).min(residents.register.premises.len().saturating_sub(1) as u32);
    first + rng.below((last - first + 1) as usize) as u32
}

fn open_door(context: &CrowdContext, residents: &Residents, rank: u32) -> Option<u32> {
    let door = residents.register.premises.get(rank as usize)?.door?;
    context
        .closures
        .barring(context.city.walks.doors[door as usize].walk)
        .is_none()
        .then_some(door)
}

/// A door not far off, the more likely the livelier its street.
fn errand(context: &CrowdContext, residents: &Residents, from: u32, rng: &mut Rng) -> Option<u32> {
    let walks = &context.city.walks;
    let premises = &residents.register.premises;
    let choices: [Option<(u32, f32)>; ERRAND_CHOICES] = std::array::from_fn(|_| {
        let rank =
            Some(rank_around(residents, from, ERRAND_RANKS, rng)).filter(|&rank| rank != from)?;
        let door = open_door(context, residents, rank)?;
        let is_near = premises[rank as usize]
            .position
            .distance(premises[from as usize].position)
            < LONGEST_WALK_M / 2.0;
        is_near.then(|| (door, walks.walks[walks.doors[door as usize].walk].appeal))
    });
    rng.weighted(choices.into_iter().flatten())
}

/// Of someone who is in a building, for a `given` purpose or for one of their own.
fn outing(
    context: &CrowdContext,
    residents: &Residents,
    rank: u32,
    given: Option<Purpose>,
    rng: &mut Rng,
) -> Option<Outing> {
    let door = open_door(context, residents, rank)?;
    let register = &residents.register;
    let here = register.premises[rank as usize].position;
    let guest = residents.guest_of(rank).filter(|_| rng.chance(GUEST_FIRST));
    let drawn: [Option<u32>; DRAWS] = std::array::from_fn(|_| residents.draw_inside(rank, rng));
    let mut inside = guest.into_iter().chain(drawn.into_iter().flatten());
    let anyone = inside.clone().next()?;
    let stall = rng.below(context.stalls.len());
    let is_drawn =
        context.stalls.get(stall).is_some_and(|stall| {
            stall.is_up && stall.front.truncate().distance(here) < MARKET_REACH_M
        }) && rng.chance(MARKET_SHARE);
    let leisure = match rng.unit() {
        _ if given.is_some() => given,
        _ if is_drawn => Some(Purpose::Browsing(stall as u8)),
        roll if roll < JOGGING_SHARE => Some(Purpose::Jog),
        roll if roll < JOGGING_SHARE + STROLLING_SHARE => Some(Purpose::Stroll),
        _ => None,
    };
    let planned = |resident: u32| {
        let activity = residents.due_at(resident, context.minute)?;
        let there = Some(register.activity(resident, activity)).filter(|&there| there != rank)?;
        let is_near = register.premises[there as usize].position.distance(here) < LONGEST_WALK_M;
        Some((
            resident,
            Purpose::Plan(activity),
            open_door(context, residents, there).filter(|_| is_near)?,
        ))
    };
    let (resident, purpose, end) = match leisure {
        Some(purpose) => (anyone, purpose, door),
        None => inside
            .find_map(planned)
            .or_else(|| {
                Some((
                    anyone,
                    Purpose::Errand,
                    errand(context, residents, rank, rng)?,
                ))
            })
            .unwrap_or((anyone, Purpose::Stroll, door)),
    };
    Some((person(context, resident, purpose, Some(end), rng), door))
}
