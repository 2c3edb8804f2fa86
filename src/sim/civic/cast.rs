//! The principals: some forty residents who hold posts, and the ties between them. All of it follows
//! from the seed and the register, so none of it is stored.

use super::posts::{POSTS, Post, Workplace};
use super::venues::{Venues, open_buildings_near};
use crate::city::{Building, City};
use crate::sim::residents::{AgeGroup, Register};

const MAX_PRINCIPALS: usize = 40;

pub struct Cast {
    pub venues: Venues,
    /// In the order of their workplaces' ranks, so that neighbours in it work near each other.
    pub principals: Vec<Principal>,
}

pub struct Principal {
    /// Their number as a resident.
    pub person: u32,
    pub post: &'static Post,
    /// The index of the building in which they really work.
    pub workplace: usize,
    pub ties: Vec<Tie>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tie {
    /// The other's number as a resident.
    pub person: u32,
    pub relation: Relation,
}

/// What the other is to them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Cousin,
    Friend,
    Creditor,
    Debtor,
    Rival,
}

impl Relation {
    fn converse(self) -> Self {
        match self {
            Self::Creditor => Self::Debtor,
            Self::Debtor => Self::Creditor,
            Self::Cousin | Self::Friend | Self::Rival => self,
        }
    }
}

impl Cast {
    pub fn new(city: &City, register: &Register) -> Self {
        let central = open_buildings_near(city, city.midtown().position);
        let mut cast = Self {
            venues: Venues::new(city, &central),
            principals: Vec::new(),
        };
        for post in &POSTS {
            if cast.principals.len() < MAX_PRINCIPALS {
                let principal = cast.appoint(register, &central, post);
                cast.principals.extend(principal);
            }
        }
        cast.principals
            .sort_by_key(|principal| register.ranks[principal.workplace]);
        cast.tie_together(city);
        cast
    }

    pub fn principal(&self, person: u32) -> Option<&Principal> {
        self.principals
            .iter()
            .find(|principal| principal.person == person)
    }

    pub fn editor(&self) -> Option<&Principal> {
        self.principals
            .iter()
            .find(|principal| principal.post.title == POSTS[0].title)
    }

    /// Finds a post its holder, among those who work in a building of its kind. Posts of one kind
    /// are spread over the wards.
    fn appoint(
        &self,
        register: &Register,
        central: &[(usize, &Building)],
        post: &'static Post,
    ) -> Option<Principal> {
        let peers = Vec::from_iter(
            self.principals
                .iter()
                .filter(|other| other.post.workplace == post.workplace),
        );
        let wards_of_peers = central
            .iter()
            .filter(|(index, _)| peers.iter().any(|peer| peer.workplace == *index));
        let taken_wards =
            Vec::from_iter(wards_of_peers.map(|(_, building)| building.district_index));
        let is_fit = |&&(index, building): &&(usize, &Building)| match post.workplace {
            Workplace::CityHall => self.venues.hall == Some(index),
            Workplace::Newspaper => self.venues.newspaper == Some(index),
            Workplace::Pub => {
                self.venues.pub_in(index).is_some()
                    && !taken_wards.contains(&building.district_index)
            }
            Workplace::Shop => building.has_shops,
            Workplace::Building(usage) => building.usage == usage,
        };
        let fit = central.iter().filter(is_fit);
        let in_new_wards = fit
            .clone()
            .filter(|(_, building)| !taken_wards.contains(&building.district_index));
        in_new_wards.chain(fit).find_map(|&(workplace, _)| {
            let mut staff = register.working_in(*register.ranks.get(workplace)?);
            let person = staff.find(|&person| {
                register.age_group(person) != AgeGroup::Child && self.principal(person).is_none()
            })?;
            Some(Principal {
                person,
                post,
                workplace,
                ties: Vec::new(),
            })
        })
    }

    /// Each is a friend of the next, so that news can reach them all, and the rival of the nearest
    /// who wants the opposite. Kin and debts fall by chance.
    fn tie_together(&mut self, city: &City) {
        const KIN_CHANCE: f32 = 0.35;
        const DEBT_CHANCE: f32 = 0.3;
        let count = self.principals.len();
        for index in 1..count {
            self.tie(index - 1, index, Relation::Friend);
        }
        let stream = city.recipe.root_seed().stream("principals");
        for index in 0..count {
            let want = self.principals[index].post.want;
            let opponents = (0..count).filter(|&other| {
                let theirs = self.principals[other].post.want;
                theirs.ordinance == want.ordinance && theirs != want
            });
            if let Some(rival) = opponents.min_by_key(|&other| other.abs_diff(index)) {
                self.tie(index, rival, Relation::Rival);
            }
            let rng = &mut stream.rng(index as u64);
            for (relation, chance) in [
                (Relation::Cousin, KIN_CHANCE),
                (Relation::Creditor, DEBT_CHANCE),
            ] {
                let other = rng.index_below(count);
                if rng.chance(chance) {
                    self.tie(index, other, relation);
                }
            }
        }
    }

    /// Ties the principals with two indices, unless they are tied already.
    fn tie(&mut self, one: usize, other: usize, relation: Relation) {
        let [first, second] = [one, other].map(|index| self.principals[index].person);
        if one != other
            && self.principals[one]
                .ties
                .iter()
                .all(|tie| tie.person != second)
        {
            self.principals[one].ties.push(Tie {
                person: second,
                relation,
            });
            self.principals[other].ties.push(Tie {
                person: first,
                relation: relation.converse(),
            });
        }
    }
}
